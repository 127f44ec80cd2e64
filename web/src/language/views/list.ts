const en = {
  about: "Which positions does the player to move lose? Or give a Grundy value, and see which have it.",
  value: "Grundy value",
  found: (count: string) => `Positions: ${count}`,
  soFar: (count: string) => `Positions so far: ${count}`,
  first: (count: string) => `These are the first ${count}. The command line lists them all.`,
};

const zh: typeof en = {
  about: "哪些局面是轮到走的一方必败？也可以给出一个 SG 值，看看哪些局面取这个值。",
  value: "SG 值",
  found: (count) => `共 ${count} 个局面`,
  soFar: (count) => `目前找到 ${count} 个局面`,
  first: (count) => `这里是前 ${count} 个。命令行可以列出全部。`,
};

export const LIST = { en, zh };
