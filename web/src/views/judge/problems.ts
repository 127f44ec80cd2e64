import type { JUDGE } from "../../language/views/judge";
import { type Address, currentAddress, type Fields, go, type Step } from "../../state/address";

export type ProblemName = keyof typeof JUDGE.en.problems;

const WINNER = { answer: "winner", cases: "counted" };

/** How each differs from HDU 1850, and its sample input and output. */
export const PROBLEMS: Record<ProblemName, Fields> = {
  "HDU 1850": { input: "3\n5 7 9\n0\n", expected: "1\n" },
  "HDU 1907": {
    ...WINNER,
    misereCases: "1",
    words: "John,Brother",
    input: "2\n3\n3 5 1\n1\n1\n",
    expected: "John\nBrother\n",
  },
  "HDU 1846": {
    ...WINNER,
    case: "n m",
    position: "bash:{m} {n}",
    input: "2\n23 2\n4 3\n",
    expected: "first\nsecond\n",
  },
  "HDU 1527": {
    ...WINNER,
    cases: "eof",
    case: "a b",
    position: "wythoff {a} {b}",
    words: "1,0",
    input: "2 1\n8 4\n4 7\n",
    expected: "0\n1\n0\n",
  },
  "HDU 1848": {
    answer: "winner",
    case: "heaps[3]",
    position: "take:fibonacci {heaps}",
    words: "Fibo,Nacci",
    input: "1 1 1\n1 4 1\n0 0 0\n",
    expected: "Fibo\nNacci\n",
  },
  "HDU 3032": {
    ...WINNER,
    position: "lasker {heaps}",
    words: "Alice,Bob",
    input: "2\n3\n2 2 3\n2\n3 3\n",
    expected: "Alice\nBob\n",
  },
};

const LAYOUT = [
  "answer",
  "cases",
  "preamble",
  "case",
  "position",
  "words",
  "line",
  "separator",
  "misereCases",
  "layout",
] as const;

export function formatOf(fields: Fields) {
  const { cases = "zero", position = "{heaps}", words = "first,second,draw" } = fields;
  const { preamble = "", line = "{answer}", separator } = fields;
  const answer = fields.answer === "winner" ? "winner" : "count";
  return { answer, cases, preamble, case: fields.case ?? "n heaps[n]", position, words, line, separator };
}

export function problemOf(address: Address): ProblemName | undefined {
  const matches = (name: ProblemName) => LAYOUT.every((field) => PROBLEMS[name][field] === address[field]);
  return (Object.keys(PROBLEMS) as ProblemName[]).find(matches);
}

/** The problem whose sample the input is, unless it is the user's. */
export function sampleOf(address: Address): Fields | undefined {
  return Object.values(PROBLEMS).find(({ input }) => input === (address.input ?? input));
}

/** The expected output. Unless the user has given one, a problem's sample has its own. */
export function expectedOf(address: Address): string {
  const [name, sample] = [problemOf(address), sampleOf(address)];
  return address.expected ?? (name && PROBLEMS[name] === sample ? sample.expected : undefined) ?? "";
}

/** What is expected stays in view. */
export function changeLayout(change: Fields, step?: Step): void {
  go({ ...change, expected: expectedOf(currentAddress()) || undefined }, step);
}

/** A sample's output goes with its input, and the user's own stays. */
export function withoutSampleOutput(address: Address): Fields {
  return address.expected === sampleOf(address)?.expected ? { expected: undefined } : {};
}

/** The user's own layout, while a problem's is in its place. */
let setAside: Fields = {};

/** The change of address to a problem's layout, or with no name to the user's own. Their input stays. */
export function choose(name: ProblemName | undefined, address: Address): Fields {
  const layoutOf = (fields: Fields) => Object.fromEntries(LAYOUT.map((field) => [field, fields[field]]));
  if (!name) return { ...setAside, layout: "own", expected: expectedOf(address) || undefined };
  if (!problemOf(address)) setAside = layoutOf(address);
  return {
    ...layoutOf(PROBLEMS[name]),
    ...withoutSampleOutput(address),
    ...(sampleOf(address) && { input: PROBLEMS[name].input }),
  };
}
