// Moves that are typed, or come in a link.

export const moves = {
  "`turn 0 1 2 3` turns the rectangle from (0, 1) to (2, 3)":
    "`turn 0 1 2 3` 表示翻转从 (0, 1) 到 (2, 3) 的矩形的四角",
  "`turn 2 5` turns those coins, and `turn 2..5` a run":
    "`turn 2 5` 表示翻转这两枚硬币，`turn 2..5` 表示翻转连续的一段",
  "`slide 9 4` slides the coin on 9 to 4": "`slide 9 4` 表示把 9 处的硬币滑到 4",
  "`move 9 4` moves the coin on 9 to 4": "`move 9 4` 表示把 9 处的硬币移到 4",
  "`choose 3` chooses edge 3": "`choose 3` 表示选第 3 条边",
  "`mark 2 3` marks the free cell in row 2, column 3, on a board with no whole line marked":
    "`mark 2 3` 表示在还没有画满一条线的棋盘上，标记第 2 行第 3 列的空格",
  "`cut 3` cuts edge 3": "`cut 3` 表示删去第 3 条边",
  "`cover 1 2 1 3` covers the free cells in row 1, columns 2 and 3":
    "`cover 1 2 1 3` 表示盖住第 1 行的第 2 列和第 3 列这两个空格",
  "`choose 2 3` chooses the free cell in row 2, column 3": "`choose 2 3` 表示选第 2 行第 3 列的空格",
  "`choose b` chooses the vertex b": "`choose b` 表示选顶点 b",
  "`eat 2 3` eats the cell in row 2, column 3, and all beyond it; the poisoned cell stays":
    "`eat 2 3` 表示吃掉第 2 行第 3 列及其右下方的所有格；有毒的一格不能吃",
  "`step b` steps to b": "`step b` 表示走到 b",
  "a place is given twice": "有一个位置写了两次",
  "that run leaves too many heads to write down": "翻转这一段会留下太多正面硬币，无法写出",
  "is off the board, which is {rows}x{columns}": "不在 {rows}x{columns} 的棋盘上",
  "is not free": "不是空格",
  "row {row}, column {column} {cause}": "第 {row} 行第 {column} 列{cause}",
  "the two cells must be side by side, in a row or a column": "两格必须在同一行或同一列中相邻",
  "expected a component's number and what you leave of it, as in `2 5`":
    "这里应是子游戏的序号和要留下的局面，如 `2 5`",
  "no component can do that; put the number of one before `{verb}` to see why":
    "没有哪个子游戏能这样走；在 `{verb}` 前写上子游戏的序号可以看到原因",
  "several components can do that; put the number of one before `{verb}`":
    "有几个子游戏都能这样走；请在 `{verb}` 前写上其中一个的序号",
  "expected a component from 1 to {count}, not `{number}`":
    "子游戏的序号应是 1 到 {count}，而不是 `{number}`",
  "one move is {one}": "可以走的一步是 `{one}`",
  "{from} cannot become {left} (the rule: {rule}); {example}": "`{from}` 不能变成 `{left}`；{example}",
  "{from} cannot become {left}; {example}": "`{from}` 不能变成 `{left}`；{example}",
  "that component is no heap; type what you leave of it": "这个子游戏不是一堆石子；请输入要留下的局面",
  "that heap has only {abridge}": "这一堆只有 {abridge} 个",
  "the solver found no move": "求解器没有找到可走的一步",
};
