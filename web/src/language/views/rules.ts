const en = {
  file: "Kind of game",
  kinds: { rule: "Formulas", rules: "Rules in Lua", graph: "A graph" },
  help: {
    rule: "Write each kind of move as a line, such as n -> n - i for i in 1..3 if i != 2. A position may have several numbers, as in a, b -> a - 1, b, and split(p, q) leaves several parts. Expressions are Python's, with xor for ^. The line parameters k names the number in rule:3.",
    rules:
      "Define moves(n), with one parameter for each number of a position. In it, call move(…) for each move, or split(…, …) for a move that leaves several parts. The numbers after the colon in rules.lua:3,5 are args. sprague.hints { … } can speed up the search, as in cram.lua.",
    graph:
      "Write one arc a line, as a -> b, or an edge as a <-> b; or open a file in a usual format. In graph:graph.txt a move pushes a token along an arc, and cycles are allowed. hackenbush:graph.txt, geography:graph.txt, node-kayles:graph.txt and arc-kayles:graph.txt are played on the same graph.",
  },
  editor: "Editor. Press Escape and then Tab to leave it.",
  example: "Open an example…",
  notDraft:
    "This is not your draft, which is kept as it was. A changed copy of this is kept among your other drafts.",
  earlier:
    "This is an earlier state of your draft. If you change it, the latest is kept among your other drafts.",
  backToDraft: "Back to my draft",
  makeDraft: "Replace my draft with this",
  others: (count: number) => `Other drafts (${count})…`,
  empty: "(empty)",
  forget: "Delete this one",
  saved: "Your draft is kept in this browser.",
  savedAside: "This is kept in this browser, among your other drafts.",
  notSaved: "The browser’s storage is full or turned off, so this text is not kept. Copy it somewhere safe.",
  try: "Try a position",
  printed: "Printed",
  useIn: "Use in",
};

const zh: typeof en = {
  file: "游戏类型",
  kinds: { rule: "公式", rules: "Lua 规则", graph: "图" },
  help: {
    rule: "每行写一类走法，如 n -> n - i for i in 1..3 if i != 2。局面可以有多个数，如 a, b -> a - 1, b；split(p, q) 留下多个部分。表达式与 Python 相同，只是异或写作 xor。写一行 parameters k，k 就是 rule:3 中的数。",
    rules:
      "定义 moves(n)，局面有几个数就写几个参数。在其中每一步调用一次 move(…)；留下多个部分的走法用 split(…, …)。rules.lua:3,5 冒号后的数就是 args。sprague.hints { … } 可以加快搜索，见 cram.lua。",
    graph:
      "每行写一条弧，如 a -> b，或一条无向边，如 a <-> b；也可以打开常见格式的图文件。在 graph:graph.txt 中，每一步沿一条弧移动一枚棋子，允许有环。hackenbush:graph.txt、geography:graph.txt、node-kayles:graph.txt 和 arc-kayles:graph.txt 用的是同一个图。",
  },
  editor: "编辑器。按 Esc 再按 Tab 可离开。",
  example: "打开示例…",
  notDraft: "这不是你的草稿，草稿保持原样。这一份修改后会保存在“其他草稿”中。",
  earlier: "这是你的草稿较早的版本。修改后，最新的版本会保存在“其他草稿”中。",
  backToDraft: "回到我的草稿",
  makeDraft: "用它替换我的草稿",
  others: (count) => `其他草稿（${count}）…`,
  empty: "（空）",
  forget: "删除这一份",
  saved: "你的草稿保存在这个浏览器中。",
  savedAside: "它保存在这个浏览器的“其他草稿”中。",
  notSaved: "浏览器的存储已满或被关闭，这段文字没有保存。请把它复制到别处。",
  try: "试一个局面",
  printed: "打印内容",
  useIn: "用于",
};

export const RULES = { en, zh };
