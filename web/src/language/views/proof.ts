const en = {
  title: "Theorem",
  verdicts: { proved: "Proved for every position", refuted: "Refuted", unproved: "Not proved" },
  losesWhen: "The player to move loses exactly when",
  value: "The Grundy value is",
  follows: { values: "The values follow ", winner: "Who wins is told by " },
  wrongAt: (position: string, truth: string) => `The law is wrong at ${position}: there ${truth}.`,
  outcomes: {
    first: "the player to move wins",
    second: "the player to move loses",
    draw: "play is a draw",
  } as Record<string, string>,
  valueIs: (value: string) => `the value is ${value}`,
  because: "Why not: ",
  apply: (position: string) => `Solve ${position} by this law`,
  heldUpTo: (last: string) => `The law holds at every position whose numbers go up to ${last}.`,
  guess: (last: string) => `A guess, which holds up to ${last}:`,
  automaton: "The automaton",
  edges: "All its edges",
  reading: (names: string, hasValue: boolean) =>
    `Start at 0, and read one digit of ${names} at a time, from the lowest. ${
      hasValue
        ? "After each slash is a digit of the value. A position and its value end at a double circle."
        : "A lost position ends at a double circle."
    }`,
  emit: "As code",
  copy: "Copy the code",
  own: "Check your own law",
  about: "What your law gives",
  kinds: { lost: "Who loses", value: "The value" },
  hints: {
    lost: (name: string) => `such as ${name} % 3 == 0`,
    value: (name: string) => `such as ${name} % 3`,
  },
};

const zh: typeof en = {
  title: "定理",
  verdicts: { proved: "已对所有局面证明", refuted: "不成立", unproved: "未能证明" },
  losesWhen: "轮到走的一方必败，当且仅当",
  value: "SG 值等于",
  follows: { values: "SG 值的规律：", winner: "胜负的规律：" },
  wrongAt: (position, truth) => `这条规律在 ${position} 处不成立：那里${truth}。`,
  outcomes: { first: "轮到走的一方必胜", second: "轮到走的一方必败", draw: "是平局" },
  valueIs: (value) => `的值为 ${value}`,
  because: "原因：",
  apply: (position) => `用这条规律求解 ${position}`,
  heldUpTo: (last) => `这条规律对各数都不超过 ${last} 的所有局面成立。`,
  guess: (last) => `一个猜测，它在 ${last} 以内成立：`,
  automaton: "自动机",
  edges: "全部转移",
  reading: (names, hasValue) =>
    `从状态 0 出发，从最低位起每次读入 ${names} 的一位。${
      hasValue ? "斜线后是 SG 值的一位。局面连同它的值会停在双圈上。" : "必败局面会停在双圈上。"
    }`,
  emit: "生成代码",
  copy: "复制代码",
  own: "检验你自己的规律",
  about: "你的规律给出什么",
  kinds: { lost: "何时必败", value: "SG 值" },
  hints: { lost: (name) => `例如 ${name} % 3 == 0`, value: (name) => `例如 ${name} % 3` },
};

export const PROOF = { en, zh };
