import { example } from "./site";

/** Links to every view in its main states, each with what shows that it is complete. */
export const SCENES: [Record<string, string>, string][] = [
  [{ p: "kayles 9 + nim 5 + bash:3 10" }, ".verdict"],
  [{ p: "nim 10^30 7" }, ".verdict"],
  [{ p: "nim 3 + kales 4" }, "mark"],
  [{ view: "play", p: "nim 30 + lasker 6 + wythoff 9 14 + euclid 25 7 + nim 10^9" }, ".pieces"],
  [{ view: "play", p: "turtles 3 14 + corners 1 1 9 2 + silver-dollar 2 5" }, ".coins"],
  [{ view: "play", p: "hackenbush:graph.txt a 3 + geography:graph.txt a b" }, ".network"],
  [{ view: "play", p: "cram 16x16", friend: "1", moves: "1 cover 2 2 2 3\n1 cover 5 9 6 9" }, ".domino"],
  [
    {
      view: "play",
      p: "queens 6x6 + chomp 5 5 3 + node-kayles ooo.o/ooooo + node-kayles:graph.txt",
      friend: "1",
      moves: "1 choose 2 3\n3 choose 2 2\n4 choose a\n1 choose 5 5",
      graph: `${example("bush.txt")}x y\nz`,
    },
    ".vertices",
  ],
  [{ view: "explore", game: "kayles" }, ".law pre"],
  [{ view: "explore", game: "wythoff", to: "60" }, ".sheet"],
  [{ p: "kayles 10^18 25 + nim 2", misere: "1" }, ".elements"],
  [{ view: "explore", game: "0.123", to: "20", misere: "1" }, ".genus dd"],
  [{ view: "tally", heaps: "300" }, ".tally"],
  [{ view: "list" }, ".listed a"],
  [{ view: "judge" }, ".answers a"],
  [{ view: "judge", input: "3\n5 7 9 4\n2\n1 1\n0" }, "[role=note]"],
  [{ view: "judge", answer: "winner", input: "2 1 1\n1 5\n0", expected: "No\nYes" }, ".differs"],
  [{ view: "judge", case: "n m", input: "3 4\n5 x" }, ".problem button"],
  [{ view: "explore", game: "cram" }, ".problem button"],
  [{ view: "explore", game: "wythoff", to: "99", misere: "1" }, ".automaton"],
  [{ view: "tally", where: "a ^ b" }, ".reason"],
  [{ view: "play", friend: "1", p: "3 5 + kayles 7 + grundy 8", moves: "1 0\n2 5 + 1\n4 3 + 5" }, ".cut"],
  [{ p: "fibonacci-nim 17 + corners 1 1 2 3 + cram 2x3" }, ".deed"],
  [{ p: "node-kayles:graph.txt", graph: "Bg\nBw" }, ".graphs b"],
  [{ view: "rules", try: "graph:graph.txt 1", graph: "3 2\n1 2\n2 3" }, ".problem button"],
  [{ view: "rules" }, ".verdict"],
  [{ view: "rules", edit: "rules" }, ".verdict"],
];

/** For a page that has axe. */
export const VIOLATIONS = `axe.run().then(({ violations }) =>
  violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ": " + node.html)))`;
