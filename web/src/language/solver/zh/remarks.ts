// Why a component has its value.

export const remarks = {
  "it has no move": "它没有任何可走的着法",
  "any move can be answered by its mirror image": "对方的任何一步都可以用对称的一步来应对",
  "by a search of its independent parts": "通过搜索它的各个独立部分求得",
  "the row and the column of the poisoned cell are two Nim heaps": "毒格所在的行和列相当于两堆 Nim 石子",
  "alone, it is won by leaving a row and a column of one length": "单看它，留下等长的一行和一列即可获胜",
  "alone, it is won: if eating one cell lost, the reply to that would win at once":
    "单看它是必胜的：假如只吃一格会输，那么一开始就走对手的应着便能获胜",
  "from a table of every shape that fits in it": "由它所能容纳的所有形状的表查得",
  "the value is the XOR over the heads, where the head at (x, y) has the nim product of x and y: the least number that no three other corners XOR to":
    "值是各正面硬币的异或和，(x, y) 处的值是 x 与 y 的 Nim 积：不等于另外三个角的异或和的最小数",
  "the value is the XOR over the heads, where each has the largest power of two that divides its place: 1, 2, 1, 4, 1, 2, 1, 8, …, like the marks on a ruler":
    "值是各正面硬币的异或和，每枚的值是整除其位置的最大的 2 的幂：1、2、1、4、1、2、1、8…，就像尺上的刻度",
  "pair the coins from the right, a spare one with the edge; a gap that is widened can be closed again at once, so the value is the XOR of the gaps inside the pairs":
    "从右起把硬币两两配对，多出的一枚与边界配对；被拉开的间隔可以立即补回，所以值是各对内部间隔的异或和",
  "each head is one move, so only their number counts: it is odd or even":
    "每枚正面硬币就是一步，所以只看它们的个数是奇数还是偶数",
  "a head at place n acts as a Nim heap of n, since turning it and a coin to its left is a take; so the value is the XOR of the places":
    "位置 n 的正面硬币相当于一堆 n 个的 Nim 石子，因为翻转它和左边的一枚就是一次取子；所以值是各位置的异或和",
  "the value is the XOR over the heads, where the head at place n has the nth number with an odd count of 1 bits: 1, 2, 4, 7, 8, 11, …":
    "值是各正面硬币的异或和，位置 n 的值是第 n 个二进制中有奇数个 1 的数：1、2、4、7、8、11…",
  "the value is the XOR over the heads, where each place has the least number that is no XOR of up to {others} earlier places' values":
    "值是各正面硬币的异或和，每个位置的值是不能写成前面至多 {others} 个位置的值的异或和的最小数",
  "by Welter's formula, the value is the XOR of the cells and, for each pair of them, of 2p − 1, where p is the largest power of 2 that divides their difference":
    "由 Welter 公式，值是各格编号的异或和，再对每一对硬币异或上 2p − 1，其中 p 是整除两者之差的最大的 2 的幂",
  "from heap {start} the values have the proved period {period}, with a gain of {saltus} each time":
    "已证明从 {start} 起这些值以 {period} 为周期，每个周期增加 {saltus}",
  "its value follows from a law that is proved for every position": "它的值由一条已对所有局面证明的规律给出",
  "whether it is lost follows from a law that is proved for every position":
    "它是否必败由一条已对所有局面证明的规律给出",
  "its value is the XOR of the values of all its heaps": "它的值是其中所有堆的 SG 值的异或和",
  "where f(n) is the most that may be taken, a heap has the value f(n) if f rises there, and otherwise that of heap n - f(n) - 1":
    "设 f(n) 为最多可取的个数；若 f 在 n 处增加，则值为 f(n)，否则与 n - f(n) - 1 的值相同",
  "its rule is that of `{game}`": "它的规则就是 `{game}`",
  "its rule is that of Maximum Nim": "它的规则就是最大值 Nim（Maximum Nim）",
  "with the numbers that no move changes held fixed, {remark}": "把不随走法改变的数看作常数，{remark}",
  "the player to move wins this walk alone exactly when every maximum matching of what is left covers the token, and does so by always stepping along a matched edge":
    "单看这条路径，当且仅当剩余部分的每个最大匹配都覆盖棋子所在顶点时，轮到走的一方必胜，只需始终沿匹配边走",
  "a stalk of n edges is a Nim heap of n, so a vertex has the XOR of its branches, each 1 more than the vertex above it; a cycle may first be fused into one vertex, where each of its edges is a loop of value 1":
    "n 条边的链相当于一堆 n 个的 Nim 石子，所以顶点的值是各分支的异或和，每个分支比它上端顶点的值大 1；环可以先缩成一个顶点，环上每条边成为值为 1 的自环",
  "the value is {heap} div {least}": "值为 {heap} 整除 {least} 的商",
  "any take can be answered to make {period} in all, so the value is the remainder {heap} mod {period} = {rest}":
    "无论对方取多少，都能应对成一共取 {period} 个，所以值是余数 {heap} mod {period} = {rest}",
  "any take can be answered to make {period} in all, so the value is the remainder {heap} mod {period} = {rest}, divided by {least}":
    "无论对方取多少，都能应对成一共取 {period} 个，所以值是余数 {heap} mod {period} = {rest} 再整除 {least}",
  "the value is the heap, except that 4k + 3 and 4k + 4 swap": "值等于石子数，只是 4k + 3 与 4k + 4 互换",
  "every amount is 1 or -1 modulo {period}, so the value follows from the remainder, {rest}":
    "可取的个数模 {period} 都是 1 或 -1，所以值由余数 {rest} 决定",
  "1 to 5 may be taken and no multiple of 6, so the value is {heap} mod 6":
    "可以取 1 到 5 个，但不能取 6 的倍数，所以值是 {heap} mod 6",
  "its value is the least that none of its options has, found heap by heap from 0":
    "它的值是所有后继局面都没有的最小值（mex），从 0 起逐堆求得",
  "from heap {start} the values have the proved period {period}, so it has the value of heap {like}":
    "已证明从 {start} 起这些值以 {period} 为周期，所以它与 {like} 的值相同",
  "from heap {start} the values have the proved period {period}, so it has the value of heap {like}, plus {saltus} for each of {turns} periods":
    "已证明从 {start} 起这些值以 {period} 为周期，所以它的值等于 {like} 的值，再为 {turns} 个周期各加 {saltus}",
  "the value follows from the quotients of Euclid's algorithm, read from the last to the first":
    "值由辗转相除法的各个商从后往前推得",
  "as a sum of losing heaps, each over K times the next, it loses exactly when the least is above the limit":
    "把它写成若干必败堆之和，每一项都超过下一项的 K 倍；当且仅当最小的一项大于可取上限时必败",
  "it loses exactly when each binary column of its heaps holds a multiple of K + 1 ones":
    "当且仅当各堆的每个二进制位上 1 的个数都是 K + 1 的倍数时必败",
  "what comes onto an odd stair can be passed on at once, so the value is the XOR of stairs 1, 3, 5, …":
    "移到奇数级的石子可以立即再往下移，所以值是第 1、3、5… 级的异或和",
  "the losing pairs are (⌊kφ⌋, ⌊kφ⌋ + k), and this is k = {k}": "必败局面是 (⌊kφ⌋, ⌊kφ⌋ + k)，这里 k = {k}",
  "the losing pairs are (⌊kφ⌋, ⌊kφ⌋ + k); the nearest are {first} with the same first heap, {second} with the same second heap, and {both} with the same difference":
    "必败局面是 (⌊kφ⌋, ⌊kφ⌋ + k)；其中第一堆相同的是 {first}，第二堆相同的是 {second}，差相同的是 {both}",
  "by a guessed law: {law}": "依据猜测的规律：{law}",
  "{recognised}: {remark}": "{recognised}：{remark}",
};
