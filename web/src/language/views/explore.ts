const en = {
  game: "Game",
  solveIt: (position: string) => `Solve ${position}`,
  to: "Up to",
  gameHint: "such as kayles or 0.137",
  soFar: (last: string) => `This is the table as far as ${last}.`,
  downloadPart: (last: string) => `Download as far as ${last}`,
  rows: ["Earlier rows", "Later rows"] as [string, string],
  columns: ["Earlier columns", "Later columns"] as [string, string],
  plot: "Plot. The arrow keys move the pointer, and + and − zoom.",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  showAll: "Show all",
  pointHint:
    "Point at the plot to read a value. Drag to move, and zoom with + and − or with Ctrl and the wheel.",
  reading: (place: string, entry: string) => `At ${place}: ${entry}`,
  losing: "the player to move loses",
  letters: { first: "W", second: "L", draw: "D" },
  figures: (losing: string, max?: string) =>
    `Losing positions: ${losing}${max ? `. Largest value: ${max}` : ""}`,
  table: "Table",
  heap: "Heap",
  period: "Period",
  proved: "Proved",
  repeats: (period: string, start: string) =>
    `The values repeat with period ${period}, from heap ${start} on.`,
  gains: (saltus: string) => ` Each period adds ${saltus}.`,
  noPeriod: (searched: string) => `The values up to heap ${searched} prove no period.`,
  noTheorem: "No theorem here can prove a period of this game.",
  quotient: "Misère quotient",
  order: (order: number) =>
    `A sum is lost exactly when the product of its heaps' elements is in P. The order is ${order}. `,
  complete: (period: string, start: string) =>
    `The elements repeat with period ${period}, from heap ${start} on.`,
  partial: (heaps: number) => `It is verified up to heap ${heaps}, and larger heaps may add to it.`,
  genus: "Genus",
  genusEnds: (last: number) => `The page lists them up to heap ${last}. The command line goes further.`,
  genusSoFar: (last: number) => `These are the symbols as far as heap ${last}.`,
  law: "Law",
  guess: "A guess, not proved",
  lawOf: { values: "Of the values:", winner: "Of who wins:" },
  checked: (checked: string, tested: string) =>
    tested === checked
      ? `It holds everywhere up to ${checked}, and could not be tested beyond.`
      : `It holds everywhere up to ${checked}, and passed tests at scattered positions up to ${tested}.`,
  noLaw: (checked: string) => `No law was found in the table up to ${checked}.`,
  dropped: "One law fits the table, but fails further out.",
};

const zh: typeof en = {
  game: "游戏",
  solveIt: (position) => `求解 ${position}`,
  to: "算到",
  gameHint: "例如 kayles 或 0.137",
  soFar: (last) => `这是算到 ${last} 为止的表。`,
  downloadPart: (last) => `下载到 ${last} 为止的部分`,
  rows: ["前面的行", "后面的行"],
  columns: ["前面的列", "后面的列"],
  plot: "图。用方向键移动指针，用 + 和 − 缩放。",
  zoomIn: "放大",
  zoomOut: "缩小",
  showAll: "显示全部",
  pointHint: "指向图中任意位置可读出数值。拖动可平移，用 + 和 − 或按住 Ctrl 滚动可缩放。",
  reading: (place, entry) => `${place} 处：${entry}`,
  losing: "轮到走的一方必败",
  letters: { first: "胜", second: "负", draw: "和" },
  figures: (losing, max) => `${losing} 个必败局面${max ? `；最大值为 ${max}` : ""}`,
  table: "数值表",
  heap: "石子数",
  period: "周期",
  proved: "已证明",
  repeats: (period, start) => `从 ${start} 起，这些值以 ${period} 为周期重复。`,
  gains: (saltus) => `每过一个周期增加 ${saltus}。`,
  noPeriod: (searched) => `算到 ${searched} 仍不能证明有周期。`,
  noTheorem: "这里没有定理能证明此游戏的周期。",
  quotient: "反常商",
  order: (order) => `当且仅当各堆元素的乘积属于 P 时必败。它的阶为 ${order}。`,
  complete: (period, start) => `从 ${start} 起，各堆的元素以 ${period} 为周期重复。`,
  partial: (heaps) => `已验证到 ${heaps}，更大的堆可能带来新的元素。`,
  genus: "属（genus）",
  genusEnds: (last) => `页面只列到 ${last}，命令行可以算得更远。`,
  genusSoFar: (last) => `这是算到 ${last} 为止的结果。`,
  law: "规律",
  guess: "猜测，未经证明",
  lawOf: { values: "关于 SG 值：", winner: "关于胜负：" },
  checked: (checked, tested) =>
    tested === checked
      ? `它在 ${checked} 以内处处成立，更远处无法检验。`
      : `它在 ${checked} 以内处处成立，并通过了直到 ${tested} 的抽查。`,
  noLaw: (checked) => `在 ${checked} 以内的表中没有找到规律。`,
  dropped: "有一条规律与表相符，但在更远处不成立。",
};

export const EXPLORE = { en, zh };
