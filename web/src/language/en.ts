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
  solveIt: (position: string) => `Solve ${position}`,

  outcomes: { first: "The first player wins", second: "The second player wins", draw: "It is a draw" },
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

  play: {
    outcomes: { first: "The player to move wins", second: "The player to move loses", draw: "It is a draw" },
    opponent: "Opponent",
    solver: "Against the solver",
    friend: "Against a friend",
    starter: "Who starts",
    youStart: "I start",
    solverStarts: "The solver starts",
    yourTurn: "Your move",
    stuck: "The solver could not move",
    bothSides: "Move for both sides",
    thinking: "The solver is thinking…",
    turnOf: (player: number) => `Player ${player} to move`,
    youWin: "You win!",
    solverWins: "The solver wins",
    playerWins: (player: number) => `Player ${player} wins!`,
    last: "Last move: ",
    hint: "Hint",
    undo: "Undo",
    restart: "Start again",
    prospects: {
      first: "You can win:",
      second: "You cannot win against best play. To hold out:",
      draw: "You can hold the draw:",
    },
    how: {
      list: "Pick a move from the list.",
      limit: "A second number is the most that may be taken next.",

      stones: "Pick a stone to take it and all to its right.",
      pins: "Pick the first pin to knock down and then the last, which may be the same one.",
      cuts: "Pick a dashed gap to split a row.",
      queen:
        "Pick a dot to move the queen left, down or diagonally. Her column is heap 1, and her row heap 2.",
      coins: "Heads are gold. Pick the coins to turn over; the rightmost must be a head.",
      run: "Heads are gold. Pick the first coin to turn over, then the last; the rightmost must be a head.",
      corners: "Heads are gold. Pick two opposite corners of a rectangle that has a head at its top right.",
      slide: "Pick a coin, then an empty cell to its left.",
      jump: "Pick a coin, then any empty cell to its left.",
      bush: "Pick an edge to cut it. All that no longer reaches the ground falls.",
      walk: "Pick the vertex to step to.",
      vertices: "Pick a free vertex. That blocks its neighbours.",
      edges: "Pick a free edge. That blocks the edges that meet it.",
      crosses: "Mark a free cell. A board with a whole row, column or long diagonal marked is finished.",
      dominoes: "Pick a free cell and then one next to it, to cover both.",
      discs: "Pick a free cell. It goes, and so do its four neighbours.",
      queens: "Pick a free cell for a queen. All that she attacks goes.",
      bar: "Pick a cell to eat it and all that is below it and to its right. The poisoned cell, marked ×, stays.",
    },
    faces: {
      head: (place: string) => `Head at ${place}`,
      tail: (place: string) => `Tail at ${place}`,
      coin: (place: string) => `Coin on ${place}`,
      empty: (place: string) => `Empty cell ${place}`,
    },
    states: {
      free: "free",
      gone: "gone",
      covered: "covered",
      chosen: "chosen",
      blocked: "blocked",
      marked: "marked",
      poisoned: "poisoned",
    },
    cell: (row: number, column: number, state: string) => `Row ${row}, column ${column}: ${state}`,
    refused: "That is not a move",
    vertex: (name: string, state: string) => `Vertex ${name}: ${state}`,
    edge: (edge: string, from: string, to: string, state: string) =>
      `Edge ${edge}, from ${from} to ${to}: ${state}`,
    turnOver: "Turn over",
    cutEdge: (edge: string, from: string, to: string) => `Cut edge ${edge}, from ${from} to ${to}`,
    take: (count: number, name: string) => `Take ${count} from ${name}`,
    pin: (place: number, name: string) => `Pin ${place} of ${name}`,
    cut: (left: number, right: number) => `Split into ${left} and ${right}`,
    moveTo: (place: string) => `Move to ${place}`,
    queen: (place: string) => `The queen, at ${place}`,
    suchAs: (typed: string) => `such as ${typed}`,
    allMoves: "List of moves",
    leave: "There are more moves. Type what to leave",
    submit: "Move",
    noMove: "no move",
  },

  explore: {
    game: "Game",
    to: "Up to",
    gameHint: "such as kayles or 0.137",
    soFar: (last: string) => `This is the table as far as ${last}.`,
    rows: ["Earlier rows", "Later rows"] as [string, string],
    columns: ["Earlier columns", "Later columns"] as [string, string],
    plot: "Plot. The arrow keys move the pointer, and + and − zoom.",
    zoomIn: "Zoom in",
    zoomOut: "Zoom out",
    showAll: "Show all",
    pointHint: "Point at the plot to read a value. Drag to move, and scroll with Ctrl to zoom.",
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
    download: "Download",
  },

  proof: {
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
  },

  list: {
    about: "Which positions does the player to move lose? Or give a Grundy value, and see which have it.",
    value: "Grundy value",
    found: (count: string) => `Positions: ${count}`,
    soFar: (count: string) => `Positions so far: ${count}`,
    first: (count: string) => `These are the first ${count}. The command line lists them all.`,
  },

  tally: {
    about:
      "Among all positions within some bounds, how many does each player win? Or add up a weight over them.",
    heaps: "Heaps",
    least: "Each from",
    most: "Each up to",
    mod: "Modulo",
    optional: "optional",
    upTo: (most: string) => `Count up to ${most}`,
    order: "Whether the order of the heaps counts",
    orders: ["Order counts", "Order does not count"] as [string, string],
    where: "Only where",
    whereHint: "such as a < b",
    sum: "Add up",
    sumHint: "such as a + b",
    ways: {
      table: "By a table of the game.",
      period: "By a proved period of the values.",
      automaton: "By the automaton of a proved law.",
      floors: "By sums of floors, as the lost positions lie between lines of golden slope.",
      sieve: "By a sieve: each lost position marks the lines of moves that lead to it.",
      quotient: "By products in the misère quotient.",
      guess: "By a guessed law.",
    },
    picture: "Lost positions",
    drawn: (first: string, last: string) =>
      `The player to move loses. Each number runs from ${first} to ${last}:`,
    inRows: (length: number) => `${length} to a row, from the top left.`,
    inSquare: (across: string, up: string) => `${across} to the right, and ${up} up.`,
    inSquares: (across: string, up: string, layer: string) =>
      `${across} to the right and ${up} up, in a square for each ${layer}.`,
    lostCount: (count: number) => `Lost positions: ${count}`,
    wins: { first: "The first player wins: ", second: "The second player wins: " },
  },

  judge: {
    problem: "Problem",
    custom: "Another layout",
    problems: {
      "HDU 1850": "winning moves in Nim",
      "HDU 1907": "misère Nim",
      "HDU 1846": "Bash's game",
      "HDU 1527": "Wythoff's game",
      "HDU 1848": "take a Fibonacci number",
      "HDU 3032": "Lasker's Nim",
    },
    layout: "Layout",
    answer: "Print",
    answers: { count: "the number of winning moves", winner: "the winner" },
    cases: "The cases end",
    endings: {
      zero: "at a 0",
      counted: "after a count that comes first",
      eof: "with the input",
      once: "after one",
    },
    preamble: "Numbers that come once, before the cases",
    line: "The line of each answer",
    separator: "Between answers",
    help: {
      cases: "Such as a last line `0`, or a first line with the number of cases.",
      case: "Name them in the order that they come. `n m` is two numbers, `n heaps[n]` a count and then so many heaps, and `n (x k)[n]` so many pairs.",
      position:
        "As in Solve, with those names in braces: `{heaps}` is Nim, and `bash:{m} {n}` a heap of n where a move takes 1 to m.",
      answer: "Such as `3` for three winning moves, or `Yes` for a win.",
      words:
        "What to print if the first player wins, and if not, such as `Yes,No`. A third word is for a draw.",
      line: "`{answer}` is the answer, and `{case}` the number of its case, as in `Case {case}: {answer}`.",
      separator:
        "Empty for a line break. A space puts all on one line, and `\\n\\n` an empty line between them.",
      preamble:
        "Mostly empty. Name them as those of a case, such as `k amounts[k]` for `take:{amounts} {heaps}`.",
    },
    use: (position: string) => `Use ${position}`,
    mendLayout: "There is no output until the layout is mended.",
    about: "Paste a problem’s sample input and output, and set the layout until they agree.",
    expected: "Expected output",
    expectedHint: "Paste it here, to compare.",
    once: "Before the cases:",
    agrees: (count: string) => `The output is as expected in every case (${count}).`,
    agreesSoFar: (count: string) => `The output is as expected in the cases so far (${count}).`,
    differs: (first: string, count: string) =>
      `The output first differs in case ${first}. Cases that differ: ${count}.`,
    uneven: (cases: string, answers: string) =>
      `Cases in the input: ${cases}. Answers in the expected output: ${answers}.`,
    show: (index: string) => `Show case ${index}`,
    print: (win: string, loss: string) => `Print ${win} for a win, and ${loss} for a loss`,
    asExpected: "✓ as expected",
    expectedOne: (answer: string) => `✗ expected ${answer}`,
    soFar: (count: string) => `Cases answered so far: ${count}`,
    case: "The numbers of a case",
    position: "The position that they mean",
    words: "Words for a win and a loss",
    input: "Input",
    drop: "Paste it here, or drop a file.",
    large: (name: string, size: string) => `${name} (${size} bytes) is too large to show here.`,
    clear: "Clear",
    output: "Output",
    total: (count: string) => `Cases: ${count}`,
    shift: (index: number, line: number, column: number) =>
      `Case ${index} begins in mid-line (line ${line}, column ${column}), unlike the others. Look for a number too many or too few before it.`,
    explain: (index: number) => `Explain case ${index}`,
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

  rules: {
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
    notSaved:
      "The browser’s storage is full or turned off, so this text is not kept. Copy it somewhere safe.",
    try: "Try a position",
    printed: "Printed",
    useIn: "Use in",
  },
};
