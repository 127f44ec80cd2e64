// Numbers, games and positions.

export const notation = {
  "a board needs at least one row and one column": "棋盘至少要有一行一列",
  "a board may have at most {most_cells} cells": "棋盘至多有 {most_cells} 格",
  "expected ROWSxCOLUMNS, as in `3x4`, not `{word}`": "这里应是“行数x列数”，如 `3x4`，而不是 `{word}`",
  "expected a board: ROWSxCOLUMNS, as in `3x4`, or its rows, with `o` for a free cell and `.` for one that is gone, as in `ooo/o.o`":
    "这里应是棋盘：写“行数x列数”，如 `3x4`；或逐行写出，用 `o` 表示空格、`.` 表示已去掉的格，如 `ooo/o.o`",
  "row {at} has {count} cell(s), and row 1 has {other}; write `.` for a cell that is gone":
    "第 {at} 行有 {count} 格，而第 1 行有 {other} 格；已去掉的格请写作 `.`",
  "expected the rows and the columns of a board, and perhaps its cells as bits":
    "这里应是棋盘的行数和列数，其后还可以按二进制位给出各格",
  "a row cannot be longer than the one before; the poisoned row comes first":
    "每一行都不能比上一行长；有毒的那一行写在最前面",
  "the poisoned cell stays, so the first row has at least 1": "有毒的一格不能吃，所以第一行至少有 1 格",
  "a bar may have at most {most_side} rows and {most_side} columns":
    "一块巧克力至多有 {most_side} 行 {most_side} 列",
  "the lengths of rows make a term of their own; put `+ chomp` between bars":
    "按各行长度写的巧克力要单独成为一项；请在两块之间写上 `+ chomp`",
  "a bar has no holes: all beyond an eaten cell is eaten":
    "巧克力上不能有洞：吃掉一格，它右下方的格也一起吃掉",
  "the bar has too many shapes for any table": "这块巧克力的形状太多，任何表都放不下",
  "a board of Notakto is square, and this one is {rows}x{columns}":
    "Notakto 的棋盘必须是正方形，而这一块是 {rows}x{columns}",
  "this game needs a graph": "此游戏需要一个图",
  "there is no game `{name}`; did you mean `{usage}`?": "没有叫 `{name}` 的游戏；你是不是想写 `{usage}`？",
  "there is no game `{name}`; expected a number, or a game such as `nim`":
    "没有叫 `{name}` 的游戏；这里应是一个数，或 `nim` 这样的游戏名",
  "the table of its values needs more memory than any machine has": "它的数值表所需的内存超过了任何机器",
  "each head needs an x and a y; this one has no y": "每枚正面硬币都需要 x 和 y；这一枚缺少 y",
  "places are counted from 1": "位置从 1 开始编号",
  "the place {place} is given twice; it holds one coin": "位置 {place} 写了两次；一个位置只能有一枚硬币",
  "turning the coins {first} to {last} leaves too many heads to list":
    "翻转 {first} 到 {last} 的硬币会留下太多正面硬币，无法列出",
  "a move turns at least 1 coin": "每一步至少翻转 1 枚硬币",
  "its value would have over 100,000 digits": "它的值会超过 100,000 位",
  "a value past 2^64 is too large to search": "超过 2^64 的值太大，无法搜索",
  "a heap of a run has an infinite value; list such heaps one by one":
    "连续多堆中有一堆的值是无穷；请把这样的堆逐个写出",
  "with no proved law or period, a run is solved heap by heap":
    "没有已证明的规律或周期，连续多堆只能逐堆求解",
  "play goes far beyond the table, and may have no end; it is followed further only under a time limit":
    "棋局远远超出了表的范围，也可能永不结束；只有设了时间限制才会继续搜索",
  "a move leaves {count} parts, which are too many to write out":
    "有一步留下 {count} 个部分，太多了，无法写出",
  "a move leaves 2^64 copies or more, which are too many to tell apart":
    "有一步留下 2^64 份以上，太多了，无法区分",
  "by the rule's `where`, there is no position {position}": "按规则中的 `where`，局面 {position} 不存在",
  "who wins is proved, but not the values": "胜负已得到证明，但 SG 值还没有",
  "expected a row of `o` and `.`, such as `oo.ooo`": "这里应是由 `o` 和 `.` 组成的一行，如 `oo.ooo`",
  "a place is 0 or 1": "每个位置只能是 0 或 1",
  "edge {edge} is chosen twice": "第 {edge} 条边选了两次",
  "edge {edge} shares a vertex with edge {other}, which is chosen":
    "第 {edge} 条边与已选的第 {other} 条边有公共顶点",
  "over {most} pairs of its edges share a vertex, which is too many to search":
    "有公共顶点的边超过 {most} 对，太多了，无法搜索",
  "expected the number of an edge, not `{word}`": "这里应是边的编号，而不是 `{word}`",
  "the walk has been at `{at}` before": "这条路径已经到过 `{at}`",
  "no arc leads from `{from}` to `{to}`": "没有从 `{from}` 到 `{to}` 的弧",
  "no edge joins `{from}` and `{to}`": "`{from}` 和 `{to}` 之间没有边",
  "{missing}; the words are one token's walk": "{missing}；这些词表示同一枚棋子走过的路径",
  "edge {edge} is cut twice": "第 {edge} 条边删了两次",
  "after the ground, expected the number of an edge that is cut": "地面顶点之后应是已删去的边的编号",
  "`{number}` is chosen twice": "`{number}` 选了两次",
  "`{number}` is next to `{other}`, which is chosen": "`{number}` 与已选的 `{other}` 相邻",
  "there is no edge {edge}; they are 1 to {count}": "没有第 {edge} 条边；边的编号是 1 到 {count}",
  "the graph has no vertex `{name}`": "图中没有顶点 `{name}`",
  "there is no set `{set}`; expected amounts such as `1,3..5,9..`, or one of squares, fibonacci, primes, prime-powers and powers-of-K":
    "没有叫 `{set}` 的集合；这里应是 `1,3..5,9..` 这样的个数，或 squares、fibonacci、primes、prime-powers、powers-of-K 之一",
  "the base of the powers must be at least 1": "幂的底数至少为 1",
  "Bash takes from 1 to M stones, so M must be at least 1": "巴什博弈每次取 1 到 M 个，所以 M 至少为 1",
  "counting the primes up to the heap": "统计不超过石子数的质数时",
  "a run needs its first heap and its last, as in `5..9`": "连续多堆要写出第一堆和最后一堆，如 `5..9`",
  "the run from {first} to {last} is empty": "从 {first} 到 {last} 的范围内一堆也没有",
  "a rule with `where` has no runs, as some of their heaps might not exist":
    "带 `where` 的规则不能写连续多堆，因为其中有的堆可能不存在",
  "a `+` must come before the game `{text}`": "游戏 `{text}` 之前要有一个 `+`",
  "K must be at least 1": "K 至少为 1",
  "this game has one heap: expected `heap` or `heap limit`":
    "此游戏只有一堆：请写石子数，其后还可以写下一步最多可取的个数",
  "a move takes from 1 to K heaps, so K must be at least 1": "每一步从 1 到 K 堆中取，所以 K 至少为 1",
  "a stair past 2^64 is too large to search": "一级台阶上超过 2^64 个石子，太多了，无法搜索",
  "is negative; expected a whole number from 0 up": "是负数；这里应是非负整数",
  "is too large; a number may have up to 100,000 digits": "太大了；一个数至多有 100,000 位",
  "is not a number; expected one such as 42, 1_000_000, 1e18 or 2^64-1":
    "不是数；数可以写成 42、1_000_000、1e18 或 2^64-1",
  "is a range; expected one whole number": "是一个范围；这里应是一个整数",
  "may have been rounded by a spreadsheet; write it in full, or in the form 1e18":
    "可能已被电子表格舍入；请写出全部数位，或写成 1e18 的形式",
  "is a fraction; expected a whole number": "是小数或分数；这里应是整数",
  "has a stray `+`; a `+` between games stands alone, as in `5 + 7`":
    "中多了一个 `+`；连接游戏的 `+` 两边要有空格，如 `5 + 7`",
  "is arithmetic, which only a power may have (1e9+7); to add games, write `5 + 7`":
    "是算式，而只有乘方之后才能加减（1e9+7）；若要把游戏相加，请写 `5 + 7`",
  "is a malformed number; expected one such as 42, 1_000_000, 1e18 or 2^64-1":
    "不是正确的数；数可以写成 42、1_000_000、1e18 或 2^64-1",
  "expected a game or a number, as in `5 7 9` or `nim 5 + wythoff 3 5`":
    "这里应是游戏或数，如 `5 7 9` 或 `nim 5 + wythoff 3 5`",
  "`{name}` is a fraction, or a code with no heap after it; a heap is a whole number":
    "`{name}` 是小数，或是后面没有石子数的八进制码；石子数必须是整数",
  "expected the ground vertex after `{name}`": "`{name}` 之后应是地面顶点",
  "expected a board after `{name}`, such as `3x4`": "`{name}` 之后应是棋盘，如 `3x4`",
  "expected the token's vertex after `{name}`": "`{name}` 之后应是棋子所在的顶点",
  "expected the numbers of a position after `{name}`": "`{name}` 之后应是局面的各个数",
  "`{name}` takes its numbers {size} at a time, which leaves {spare} over":
    "`{name}` 每 {size} 个数为一组，这里多出了 {spare} 个",
  "component {index}": "第 {index} 个子游戏",
  "component {index} ({value})": "第 {index} 个子游戏（{value}）",
  "`{written}` may be one number with thousands marks, or several; use underscores for one (`{other}`), or spaces for several (`{written2}`)":
    "`{written}` 可能是带千位分隔符的一个数，也可能是几个数；一个数请用下划线（`{other}`），几个数请用空格（`{written2}`）",
  "expected an amount or a range, with no space, as in `take:1,3..5,9..`":
    "这里应是个数或范围，中间不加空格，如 `take:1,3..5,9..`",
  "taking 0 is no move; an amount must be at least 1": "取 0 个不算一步；可取的个数至少为 1",
  "the range `{item}` is empty; expected the smaller end first": "范围 `{item}` 是空的；较小的一端应写在前面",
  "in the code `{code}`, {cause}": "在八进制码 `{code}` 中，{cause}",
  "nothing may follow the repeating digits": "循环的数位之后不能再有内容",
  "the point must follow one of 0, 4, 8 and C, as taking nothing has to break the heap (a heap itself is a whole number, never a fraction)":
    "小数点之前只能是 0、4、8 或 C，因为不取石子就必须拆分（石子数本身是整数，不能是小数）",
  "a `!` must follow a digit": "`!` 必须紧跟在一个数位之后",
  "expected a digit from 0 to F, not `{found}`": "这里应是 0 到 F 的数位，而不是 `{found}`",
  "expected a point and a digit after it": "这里应有小数点，且其后要有数位",
};
