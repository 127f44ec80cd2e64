// Judge input and its layout.

export const judge = {
  "the last case": "最后一组数据",
  "a case": "一组数据",
  "expected {count} cases, but the input ends after {read}":
    "应有 {count} 组数据，但输入在 {read} 组之后就结束了",
  "the final 0": "结尾的 `0`",
  "the final case of zeros": "结尾全为 0 的那一组",
  "by the preamble a case has no number, so none can be read":
    "按开头的那些数，每组数据一个数也没有，所以无法读入",
  "the preamble": "只出现一次的那些数",
  "ends after the preamble": "在只出现一次的那些数之后就结束了",
  "is empty": "是空的",
  "expected {what}, but the input {input}": "这里应是{what}，但输入{input}",
  "the number of cases": "数据的组数",
  "in this case `{source}` is {count}, which cannot count `{name}`; expected a list of 0 to {absurd} numbers":
    "这组数据中 `{source}` 是 {count}，不能作为 `{name}` 的长度；列表应有 0 到 {absurd} 个数",
  "this case": "这组数据",
  number: "个数",
  numbers: "个数",
  "{part} is cut off: expected {length} {numbers} for `{name}`, but the input ends after {found}":
    "{part}不完整：`{name}` 应有 {length} {numbers}，但只读到 {found} 个，输入就结束了",
  "a list of {length} numbers for `{name}`": "`{name}` 的 {length} 个数",
  "ignored the text after {last}": "已忽略{last}之后的内容",
  "--case names no number; expected a template such as 'n heaps[n]'":
    "请给一组数据中的各个数起名字，如 `n heaps[n]`",
  "expected a group of single numbers and how often it comes, such as `(x k)[n]`":
    "这里应是一组单个的数及其重复的次数，如 `(x k)[n]`",
  "expected a name such as `n`, or a list such as `heaps[n]`": "这里应是名字，如 `n`，或列表，如 `heaps[n]`",
  "the name `{name}` is used twice": "名字 `{name}` 用了两次",
  "expected a length such as `3`, `n`, `n-1` or `2*n`, where `n` is an earlier single number":
    "这里应是长度，如 `3`、`n`、`n-1` 或 `2*n`，其中 `n` 是前面的一个单个的数",
  "expected {case} or {answer}; a plain `{` is written `{{`":
    "花括号里应是 `{case}` 或 `{answer}`；普通的 `{` 请写作 `{{`",
  "expected {answer} in it, as in 'Case {case}: {answer}'": "其中应有 `{answer}`，如 `Case {case}: {answer}`",
  "--case has no `{name}`; expected one of: {names}": "一组数据中没有叫 `{name}` 的数；现有的名字是：{names}",
  "the lists in one expression must have the same length": "同一个表达式中的各个列表必须一样长",
  "in `{expression}`": "在 `{expression}` 中",
  "a `{` has no `}`": "有一个 `{` 没有对应的 `}`",
  "skipped the title line `{shown}`": "已跳过标题行 `{shown}`",
  "--case names no `heaps`, so it is not clear what position a case means":
    "一组数据中没有叫 `heaps` 的数，所以不清楚它表示什么局面",
  "this field is a list, but the game takes one number after its colon":
    "这是一个列表，但此游戏的冒号之后只能有一个数",
  "a list may be the heaps of a term, or the set of `take:{amounts}`; for numbers that come in pairs, write a group, as in `n (x k)[n]`":
    "列表可以作为一项的各堆，或作为 `take:{amounts}` 的集合；成对出现的数请写成一组，如 `n (x k)[n]`",
  "expected the numbers of a term, such as `{heaps}`": "这里应是一项的各个数，如 `{heaps}`",
  "a term can repeat with only one group": "一项只能随一组数重复",
  "a word is empty": "有一个词是空的",
  "expected two or three words with commas between, such as Yes,No":
    "这里应是用逗号隔开的两个或三个词，如 `Yes,No`",
  "`{cell}` is a spreadsheet's error cell; mend it there, and save again":
    "`{cell}` 是电子表格中出错的单元格；请在那里改正后重新保存",
  "read `{several}` as several numbers, but it may be one number; for that, write `{one}`":
    "已把 `{several}` 读作几个数，但它也可能是一个数；如果是一个数，请写作 `{one}`",
  "this line runs past 256 MiB with no break; is the input text?":
    "这一行超过 256 MiB 仍没有换行；输入的是文本吗？",
  "the page holds 64 MiB of output; the command line goes further":
    "页面至多容纳 64 MiB 的输出；命令行没有这个限制",
};
