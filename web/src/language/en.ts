import type { Verdict } from "../solver/protocol";

const verdicts: Record<Verdict["is"], string> = {
  searched:
    "Grundy values need not decide misère play of these games, so the whole sum was searched. A position is won if some move leaves a lost one, lost if every move leaves a won one, and otherwise drawn.",
  inP: "The product is in P, so the player to move loses: every move leads out of P.",
  outsideP: "The product is not in P, so the player to move wins.",
  draw: "An infinite value means that play can circle there. No move leaves only finite values with XOR 0, and some move denies the opponent one too.",
  infiniteWins: "One value is infinite, but that component has a move to the XOR of the others.",
  differs:
    "A value marked ? is out of reach. The winner needs less: only whether it equals the XOR of the others, and it does not.",
  equals:
    "A value marked ? is out of reach. The winner needs less: only whether it equals the XOR of the others, and it does.",
  unfinished: "The values marked ? were not found within the limit, so the argument is not whole.",
  noMoveLeft: "No move is left, so the player to move has won.",
  endingWins: "No value is above 1 and the number of 1s is even, so the player to move wins.",
  endingLoses: "No value is above 1 and the number of 1s is odd, so the player to move loses.",
  oneLargeValue:
    "Only one value is above 1. The player to move wins by making it 0 or 1, whichever leaves an odd number of 1s.",
  misereXorIsZero:
    "The XOR is 0, and any move changes it. The opponent makes it 0 again, unless only one value is then above 1. The opponent makes that value 0 or 1, whichever leaves an odd number of 1s.",
  xorIsZero:
    "The XOR is 0: every column has an even number of 1s. Any move changes one value, and so the XOR; the opponent then restores it.",
  xorIsNotZero:
    "The XOR is not 0, and its highest 1 is the deciding bit. A value with a 1 in that column gets smaller when XORed with it, and a component has a move to every smaller value.",
};

function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

function cell([row, column]: string[]): string {
  return `row ${row}, column ${column}`;
}

export const en = {
  marks: { colon: ": ", semicolon: "; ", stop: ".", space: " " },
  tagline: "Who wins, by which moves, and why",
  views: {
    solve: "Solve",
    play: "Play",
    explore: "Explore",
    list: "List",
    tally: "Tally",
    judge: "Judge input",
    rules: "Own rules",
  },
  sections: "Sections",
  theme: { light: "Switch to light colours", dark: "Switch to dark colours" },
  copyLink: "Copy link",
  copy: "Copy",
  download: "Download",
  copied: "Copied",
  notInLink: "This is too long for a link to carry.",
  copyByHand: "The page has no clipboard here. The whole text is selected: copy it.",
  close: "Close",
  lost: {
    link: "A part of this was too long for the link. Ask its sender for the text.",
    reload: "Your text was too large to keep when the page was loaded again. Open or paste it once more.",
  },
  timeLimit: (seconds: number) => `Time limit: ${seconds} s`,
  stepLimit: (steps: string) => `Limit on steps: ${steps}`,
  reset: "Reset",
  footer:
    "Everything runs in your browser. Every answer is exact, or marked as a guess, or refused with the reason.",

  position: "Position",
  positionHint: "Heaps of Nim, or games joined by +",
  examples: "Examples",
  pickGame: "Choose a game…",
  ending: { legend: "Who takes the last move", normal: "Last move wins", misere: "Last move loses (misère)" },
  /** Which of a game's rules the catalog has in this language. */
  tag: "en" as "en" | "zh",
  ownRules: { rule: "your own formulas", rules: "your own rules in Lua" },
  nothing: "nothing",
  more: (count: number) => `and ${count.toLocaleString("en")} more`,
  openFile: "Open a file",
  previous: "Previous",
  next: "Next",

  working: "Working…",
  positionsDone: (done: string, total: string) => (total ? `${done} of ${total}` : `${done} positions`),
  stop: "Stop",
  again: "Try again",
  causes: {
    input: "That cannot be read",
    limit: "That is out of reach",
    stopped: "Stopped",
    hung: "That is out of reach",
    broken: "The solver broke down",
    unfetched: "A part of the page could not be fetched",
  },
  /** What to do about each, where no button does it. */
  advice: {
    input: "",
    limit: "Try something smaller. The command line can be given more time and memory than a page.",
    stopped: "",
    hung: "One call ran past the time limit. In a rule file, look for a slow pattern or sort.",
    broken: "It may have run out of memory. Close other tabs, or try something smaller.",
    unfetched: "Check the connection.",
  },
  atLine: (source: string, line: number) => `${source === "input" ? "Input" : source}, line ${line}`,
  moreTime: "Allow ten minutes",
  moreSteps: "Lift the limit on steps",
  useGuess: "Answer by a guessed law",

  outcomes: { first: "The first player wins", second: "The second player wins", draw: "It is a draw" },
  inPlay: { first: "The player to move wins", second: "The player to move loses", draw: "It is a draw" },
  value: "Grundy value: ",
  count: "Winning moves: ",
  known: { infinite: "infinite", none: "not used in misère play", beyond: "out of reach" },
  winningMoves: "Winning moves",
  drawingMoves: "Moves that hold the draw",
  listMore: "List more",
  firstMoves: (count: number) => `These are the first ${count} winning moves. The page lists no more.`,
  guessed: "This is a guess. It rests on a law that is not proved:",
  cut: "The limit cut this answer short. All that it gives was finished.",
  exactOnly: "Exact answers only",
  playIt: "Play this position",
  copyJson: "Copy as JSON",
  why: "Why",
  principles: {
    normal:
      "Each component acts as a Nim heap the size of its Grundy value. Write the values in binary: the player to move loses exactly when every column has an even number of 1s, that is, when their XOR is 0.",
    tame: "In misère play of these games the player to move loses when the XOR of the Grundy values is 0, with one exception: once no value is above 1, that player loses when the XOR is 1.",
    search: "",
    law: "Grundy values do not decide misère play of this game. For one component, a law of who wins has been proved for every position, and Explore shows it.",
    quotient: "",
  },
  product: {
    principle: (order: number) =>
      `Grundy values need not decide misère play of these games, but their misère quotient does. Each component is one of its ${order} elements, and the player to move loses exactly when their product is in the set P.`,
    element: "Element",
    product: "Product",
    becomes: "The product becomes ",
    whole: "The misère quotient of these components",
    ofHeaps: "The element of each heap:",
    ofComponents: "The element of each component, and of those that the generators stand for:",
    coversPart: (order: number) =>
      `The limit ended the work, so it covers only a part of what play can reach. Its order so far is ${order}.`,
    covers: (order: number) =>
      `It covers every sum of these components, and of all that play can make of them. Its order is ${order}.`,
  },
  verdicts,
  columns: {
    only: (count: number) => `… only ${count} of the columns`,
    now: "Now",
    after: "After",
    component: "Component",
    value: "Value",
    xor: "XOR",
  },
  decidingBit: "deciding bit",
  effects: {
    clears: (own: string, xor: string, after: string) =>
      `Its value becomes ${own} xor ${xor} = ${after}, so every column is even and the XOR is 0.`,
    oddOnes: (after: string) =>
      `Its value becomes ${after}, which leaves an odd number of 1s and nothing larger.`,
    matches: "Its value becomes the XOR of the others.",
  },
  /** What a move does. */
  deeds: {
    take: (amount: string, left: string[]) =>
      `take ${amount}${left.length > 0 ? `, leaving ${listed(left)}` : ""}`,
    split: (parts: string[]) => `split into ${listed(parts)}`,
    knock: (first: number, last: number, left: string[]) =>
      `knock down ${first < last ? `pins ${first} to ${last}` : `pin ${first}`}${left.length > 0 ? `, leaving ${listed(left)}` : ""}`,
    splitAfter: (pin: number, parts: string[]) => `split after pin ${pin}, into ${listed(parts)}`,
    takeEach: (amounts: [heap: number, amount: string][]) =>
      `take ${listed(amounts.map(([heap, amount]) => `${amount} from heap ${heap}`))}`,
    lower: (amount: string, stair: number) => `move ${amount} from stair ${stair} to stair ${stair - 1}`,
    /** By the picture of the game. */
    at: {
      coins: (places: string[]) => `turn over ${places.length > 1 ? "coins" : "coin"} ${listed(places)}`,
      run: (ends: string[]) => `turn over ${ends.length > 1 ? "coins" : "coin"} ${ends.join(" to ")}`,
      corners: ([x, y, u, v]: string[]) => `turn over the corners from (${x}, ${y}) to (${u}, ${v})`,
      slide: ([from, to]: string[]) => `slide the coin from ${from} to ${to}`,
      jump: ([from, to]: string[]) => `move the coin from ${from} to ${to}`,
      bush: ([edge]: string[]) => `cut edge ${edge}`,
      walk: ([vertex]: string[]) => `step to ${vertex}`,
      vertices: ([vertex]: string[]) => `choose vertex ${vertex}`,
      edges: ([edge]: string[]) => `choose edge ${edge}`,
      dominoes: (cells: string[]) => `cover ${cell(cells)} and ${cell(cells.slice(2))}`,
      discs: (cells: string[]) => `choose ${cell(cells)}`,
      queens: (cells: string[]) => `put a queen on ${cell(cells)}`,
      bar: (cells: string[]) => `eat from ${cell(cells)}`,
      crosses: (cells: string[]) => `mark ${cell(cells)}`,
    },
  },

  graph: {
    howRead: "How the graph is read",
    auto: "As the text says",
    reset: "Read the graph as its text says",
    options: {
      format: "Format",
      header: "First line",
      columns: "Columns of the ends",
      direction: "Direction",
      both_ways: "An edge listed both ways",
      number: "Graph number",
    },
    values: {
      format: {
        edges: "An edge a line",
        csv: "CSV",
        dot: "Graphviz",
        graph6: "graph6",
        sparse6: "sparse6",
        digraph6: "digraph6",
        graphml: "GraphML",
        gml: "GML",
        pajek: "Pajek",
        dimacs: "DIMACS",
        adjacency: "Adjacency lists",
        matrix: "Adjacency matrix",
      },
      header: { true: "A header", false: "No header or title anywhere" },
      direction: {
        directed: "From the first end",
        undirected: "Both ways",
        drawn: "As the arrows are drawn",
      },
      both_ways: { once: "Counts once", twice: "Counts twice" },
    },
    hints: { columns: "such as 2,3", number: "in a file of several" },
    setting: (option: string, value: string) => `${option}: ${value}`,
    several: "The file has several graphs",
    numbered: (number: number) => `Graph ${number}`,
  },
};
