// Tables and tallies.

export const tables = {
  "--from is past --to, so the table is empty": "起点大于终点，所以表是空的",
  "genus symbols": "属的符号",
  "a summary": "汇总",
  "a b-file holds a sequence of integers, and not {what}": "b-file 只能存放整数序列，不能存放{what}",
  "the number of heaps must be below 2^64": "堆数必须小于 2^64",
  "a draw": "平局",
  infinite: "无穷",
  "a b-file holds only integers, and entry {index} is {what}; CSV holds any table":
    "b-file 只能存放整数，而第 {index} 项是{what}；CSV 可以存放任何表",
  "the plot would take years, as it needs each entry and no period repeats them":
    "画这张图要用好几年，因为它需要每一项，而这些值没有周期",
  "a position has {width} numbers, and a table shows one or two; ask for a summary, or for the list of losing positions":
    "一个局面有 {width} 个数，而表只能显示一个或两个；可以在“列举”中查看必败局面",
  "by the rule's `where`, the range has no position": "按规则中的 `where`，这个范围内没有局面",
  "a checkpoint holds the Grundy sequence of a code or a subtraction set that has no formula, and this table of `{name}` is not computed from one":
    "检查点只保存没有公式的八进制码或减法游戏的 SG 序列，而 `{name}` 的这张表不是这样算出的",
  "an entry is no number below 2^64": "有一项不是小于 2^64 的数",
  "it needs more memory than there is": "所需的内存超过了现有的内存",
  "a table of {game} to {to}": "计算 {game} 到 {to} 的表时",
  "{game} at {position}": "计算 {game} 在 {position} 处的结果时",
  "`{name}` has no table, as its positions are not numbers": "`{name}` 的局面不是数，所以它没有数值表",
  "a position of `{name}` has no numbers": "`{name}` 的局面里没有数",
  "the range from {from} to {to} is empty": "从 {from} 到 {to} 的范围是空的",
  "counting tuples of {heaps} heaps (a modulus helps, unless they are sorted)":
    "对 {heaps} 堆的组合计数时（若区分顺序，取模会有帮助）",
  "the values of {game} up to {heaps}": "计算 {game} 到 {heaps} 的值时",
  "solving each sum of the tally": "逐个求解要计数的局面时",
  "its misère quotient, verified to heap {builder}": "它的反常商已验证到 {builder}",
  "its positions have too many numbers to go through": "它的局面中的数太多，无法逐个枚举",
  "`{position}` is a draw, and a tally needs a winner": "`{position}` 是平局，而计数需要分出胜负",
  "numbers up to about {last} are within these limits, but not up to {end}":
    "在当前的限制内大约能算到 {last}，但算不到 {end}",
  "a tally needs a game whose components have a fixed count of numbers":
    "计数要求每个子游戏都由固定个数的数组成",
  "a tally needs a range that is not empty": "计数的范围不能是空的",
  "a tally needs a modulus of at least 1": "模数至少为 1",
  "a condition or a weight names the numbers from `a` to `z`, so they must be from 1 to 26":
    "条件和权值用 `a` 到 `z` 表示各个数，所以数的个数须在 1 到 26 之间",
  "play from {position} can go on for ever, and a tally needs finite values":
    "从 {position} 出发的棋局可以永不结束，而计数需要有限的 SG 值",
  "`{game}` has no table, as its positions are not numbers; it can be solved and played":
    "`{game}` 的局面不是数，所以它没有数值表；可以求解它，或用它对弈",
  "the range has no vertex; they go from {least} to {most}": "这个范围内没有顶点；顶点是从 {least} 到 {most}",
  "the page draws this table up to {most}; the command line goes further":
    "页面至多把这张表画到 {most}；命令行可以算得更远",
};
