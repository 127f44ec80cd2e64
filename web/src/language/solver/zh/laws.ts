// Periods, quotients, and laws that are guessed or proved.

export const laws = {
  "the player to move loses exactly when {lost}": "轮到走的一方必败，当且仅当 {lost}",
  "{law}, which `prove` can emit": "{law}；在“定理”中可以生成它的代码",
  "give a law of who wins or of the values, not both": "请只给出关于胜负或关于 SG 值的规律中的一种",
  "play from {numbers} can cycle, so it has no genus": "从 {numbers} 出发的棋局可以循环，所以它没有属",
  "the number of trailing zero bits of n": "n 的二进制末尾 0 的个数",
  "the number of times that 3 divides n": "n 所含因子 3 的个数",
  "the number of 1 bits of n": "n 的二进制中 1 的个数",
  "the number of bits of n": "n 的二进制位数",
  "n less its top bit": "n 去掉二进制最高位后的数",
  "the number of prime factors of n, with repeats": "n 的质因数个数（重复的也算）",
  "the number of distinct prime factors of n": "n 的不同质因数的个数",
  "the largest t with t(t + 1)/2 <= n": "满足 t(t + 1)/2 <= n 的最大的 t",
  "n less the largest triangular number up to n": "n 减去不超过 n 的最大三角形数",
  "{equation}, where d is {derived}": "{equation}，其中 d = {derived}",
  "{seen}; beyond that, f was not seen": "{seen}；再往后的 f 没有出现过",
  "the player to move loses only at {positions}": "轮到走的一方只在 {positions} 处必败",
  "the player to move loses exactly at the heaps x(i)": "轮到走的一方必败，当且仅当石子数是某个 x(i)",
  "x starts {first}": "x 的开头是 {first}",
  "x(i) = {next} from there": "此后 x(i) = {next}",
  "the player to move loses exactly when, for a whole number k,": "轮到走的一方必败，当且仅当存在整数 k 使得",
  "|a - b| = {difference} and min(a, b) = floor(({numerator}) / 2)":
    "|a - b| = {difference} 且 min(a, b) = floor(({numerator}) / 2)",
  "here and there up to {tested}": "并抽查到了 {tested}",
  "not beyond": "更远处没有检验",
  "for {game}, {law} (checked everywhere up to {checked}, and {beyond})":
    "对于 {game}，{law}（已在 {checked} 以内逐个检验，{beyond}）",
  "laws are guessed for normal play only": "只在走最后一步者胜的规则下猜测规律",
  "{equation} for {x} >= {start}": "当 {x} >= {start} 时 {equation}",
  "{name}(0..{last}) as in the table": "{name}(0..{last}) 见数值表",
  "for {largest} >= {start}:": "当 {largest} >= {start} 时：",
  "{name} as in the table where both are below {side}": "两个数都小于 {side} 时，{name} 见数值表",
  "laws are guessed for games of one number or two": "只对一个数或两个数的游戏猜测规律",
  "the guessed law tells only who wins, and without it": "猜测的规律只能判断胜负，而不用它的话",
  "no law was found to guess by in the table up to {last}, and without one":
    "在 {last} 以内的表中没有找到可供猜测的规律，而没有规律的话",
  "the guessed law was dropped, as {why}; and without it": "猜测的规律已被放弃，因为{why}；而不用它的话",
  "has value {value}": "的值为 {value}",
  loses: "是必败的",
  wins: "是必胜的",
  "so does its option nothing": "它一步走到的空局面也是如此",
  "so does its option {left}": "它一步走到的 {left} 也是如此",
  "none of its options loses": "它没有必败的后继局面",
  "none of its options has value {missing}": "它没有值为 {missing} 的后继局面",
  "it fails at {at}, which by the law {has}, but {but}": "它在 {at} 处不成立：按规律这个局面{has}，但{but}",
  "it is not shown to hold where another law failed": "在另一条规律失效的地方，未能确认它成立",
  "it was fitted up to {end}, before the amount {amount} comes into play":
    "它只在 {end} 以内拟合，那时还不能取 {amount} 个",
  "a period belongs to a game on one heap in normal play, not to `{name}`":
    "只有走最后一步者胜的单堆游戏才有周期，`{name}` 不是这样的游戏",
  "the law is wrong at {position}, so there is nothing to emit":
    "这条规律在 {position} 处不成立，所以没有代码可以生成",
  "no law is proved, so there is nothing to emit": "没有已证明的规律，所以没有代码可以生成",
  "only a rule in formulas can be proved, or a built-in game that formulas can state":
    "只能证明用公式写的规则，或能用公式表述的内置游戏",
  "`{name}` is not a game on one heap, so its quotient is that of a position; give one":
    "`{name}` 不是单堆游戏，所以只有具体的局面才有反常商；请在“求解”中给出一个局面",
  "play can return to a position, and only a game that ends has a quotient":
    "棋局可以回到之前的局面，而只有必定结束的游戏才有反常商",
  "the guessed law gives them one by one": "猜测的规律只能逐个给出这些值",
  "an automaton would read too many numbers at once": "自动机要同时读入的数太多",
  "an automaton would have over 2^25 transitions": "自动机的转移会超过 2^25 条",
  "base {base}": "{base} 进制",
  "Zeckendorf's numeration": "齐肯多夫（斐波那契）表示",
  "the places {places}, …": "位权为 {places}, … 的记数法",
  "an automaton cannot multiply or divide by over 2^16": "自动机不能乘以或除以大于 2^16 的数",
  "an automaton cannot count past 2^16": "自动机的计数不能超过 2^16",
  "there is no end to these numbers": "这些数没有上界",
  "a proof would have over 1024 cases": "证明会有 1024 种以上的情形",
  "`{text}` is outside the logic of the prover": "`{text}` 超出了证明器的逻辑",
  "a `split` into a varying list of parts is outside the logic of the prover":
    "份数可变的 `split` 超出了证明器的逻辑",
  "the rule splits, and no law of its values was found that can be added up":
    "规则含有拆分，而没有找到可以求异或和的 SG 值规律",
  "the rule splits, and in misère play no law of one part tells who wins a sum":
    "规则含有拆分，而在反常规则下单个部分的规律不能决定总和的胜负",
  "`{text}` is an error at some positions": "`{text}` 在某些局面上会出错",
  "no measure was found that each move lowers, so play may never end":
    "没有找到每走一步都减小的量，所以游戏可能永不结束",
  "its moves leave too many parts for an automaton to list": "它的走法留下的部分太多，自动机无法列出",
  "its values are logarithms, so the moves of a run cannot be counted":
    "它的值按对数增长，所以无法统计连续多堆的走法数",
  "no small automaton fits the positions just below {top}": "没有小的自动机与 {top} 之下的局面相符",
  "a law fits the table up to {checked}, but {failure}": "有一条规律与 {checked} 以内的表相符，但{failure}",
  "no table of it is within reach to learn a law from": "在限制之内算不出可供学习规律的表",
  "no small automaton fits the table up to {checked}": "没有小的自动机与 {checked} 以内的表相符",
  "it could not be checked: {cause}": "无法检验它：{cause}",
  "it fails further on": "它在更远处不成立",
  "it fails at {position}": "它在 {position} 处不成立",
  "its values are too many to count each by its law": "它的值太多，无法按规律逐一计数",
  "a quotient needs moves that leave smaller heaps, and one from {size} does not":
    "求反常商要求每一步都留下更小的堆，而从 {size} 出发有一步不是这样",
  "the rules gave other moves when asked again; the moves must depend on the position alone":
    "再次调用时规则给出了不同的走法；走法必须只取决于局面",
  "the next candidate has over {most_order} elements": "下一个候选的反常商有超过 {most_order} 个元素",
  "the next candidate would have too many elements": "下一个候选的反常商的元素太多",
  "the law is a period that is too long to be made an automaton": "这条规律的周期太长，无法做成自动机",
  "Walnut has no name for the numeration of this law": "Walnut 不支持这条规律所用的记数法",
  "the rule has a part that cannot be written for Walnut": "规则中有一部分无法写成 Walnut 的形式",
  "a period of {period} from heap {start}": "从 {start} 起以 {period} 为周期",
  "a period of {period} from heap {start}, with a gain of {saltus} each time":
    "从 {start} 起以 {period} 为周期，每个周期增加 {saltus}",
  "{repeats}; the first values are {values}": "{repeats}；最初的值为 {values}",
  "an automaton that reads {numeration} from the lowest digit (states: {states})":
    "一个从最低位起读入{numeration}的自动机（{states} 个状态）",
  "no guessed law applies to this": "没有适用于此的猜测规律",
  "this is within the table of the guessed law, which is not used there":
    "这在猜测规律所依据的表的范围内，那里不使用猜测",
  "looking for a law": "寻找规律时",
  "the guessed law does not tell this, and without it": "猜测的规律不能给出这个结果，而不用它的话",
  "{line}; {rest}": "{line}；{rest}",
};
