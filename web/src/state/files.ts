// The user's three files. Those in the address are in force, and otherwise the drafts.

import graph from "../../../examples/loop.txt?raw";
import { preferredLanguage } from "../language";
import { DEFAULT_SECONDS } from "../solver/client";
import { type Ask, GAMES, GRAPH_GAMES, type Question, type Request, type Settings } from "../solver/protocol";
import type { Address, Fields } from "./address";
import { graphOptions } from "./graph";
import { recall, recallAsSeen } from "./storage";

/** Formulas, Lua, and a graph. */
export type FileKind = "rule" | "rules" | "graph";
export const KINDS: FileKind[] = ["rule", "rules", "graph"];

/** How a position names each. */
export const GAME_OF: Record<FileKind, string> = {
  rule: "rule",
  rules: "rules.lua",
  graph: "graph:graph.txt",
};
export const FIRST_TRIES: Record<FileKind, string> = {
  rule: `${GAME_OF.rule} 10`,
  rules: `${GAME_OF.rules} 10`,
  graph: `${GAME_OF.graph} a`,
};
export const LONG_SECONDS = 600;

/** Where a game on a graph shares its name with a built-in one, the colon tells them apart. */
const GRAPH_NAMES = GRAPH_GAMES.map(({ usage }) => usage.replace(":FILE", ""))
  .map((name) => (GAMES.some(({ usage }) => usage === name) ? `${name}[:：]` : name))
  .join("|");

/** The word `rule`, which neither `ruler` nor `rules.lua` is. */
const RULE_WORD = /(?<![\w.])rule(?![\w.])/i;

/** The first line of each file, until the user has written one. */
const COMMENTS = {
  en: {
    rule: "# Take at least one stone, and at most half of the heap.",
    rules: "-- Take one stone, or cut an even heap into halves.",
    graph: "# A token on a or b can circle for ever.",
  },
  "zh-Hans": {
    rule: "# 至少取一颗石子，至多取这一堆的一半。",
    rules: "-- 取走一颗石子，或把偶数个的一堆平分。",
    graph: "# a 或 b 上的棋子可以永远绕圈。",
  },
}[preferredLanguage()];

const FIRST_TEXTS = {
  rule: `${COMMENTS.rule}
n -> n - i for i in 1..n // 2
`,
  rules: `${COMMENTS.rules}
function moves(n)
  if n > 0 then move(n - 1) end
  if n > 0 and n % 2 == 0 then split(n // 2, n // 2) end
end
`,
  graph: graph.replace(/#.*/, COMMENTS.graph),
};

export function fileText(address: Address, kind: FileKind): string {
  return address[kind] ?? recallAsSeen(kind) ?? FIRST_TEXTS[kind];
}

/** Whether the text in force is the draft, or an earlier state of it that Back has led to. */
export function isOwn(address: Address, kind: FileKind): boolean {
  const text = address[kind];
  return text === undefined || text === recall(kind) || address.own?.includes(kind) === true;
}

/** The files that `games` names. */
function named(address: Address, games: string): Pick<Settings, FileKind> {
  const text = (kind: FileKind, mark: RegExp) =>
    mark.test(games.normalize("NFKC")) ? fileText(address, kind) : undefined;
  return {
    rule: text("rule", RULE_WORD),
    rules: text("rules", /lua/i),
    graph: text("graph", new RegExp(GRAPH_NAMES, "i")),
  };
}

/** Whether `position` may stand under the editor of `kind`: it names that file, or none. */
export function suits(address: Address, position: string, kind: FileKind): boolean {
  const files = named(address, position);
  return files[kind] !== undefined || KINDS.every((own) => files[own] === undefined);
}

/** The position or the game that the view is about. */
function subjectOf(address: Address): string {
  const { view, p, game, position } = address;
  const subjects = {
    solve: p,
    play: p,
    explore: game,
    list: game,
    tally: game,
    judge: position,
    rules: `${triedPosition(address)} ${GAME_OF[editedFile(address)]}`,
  };
  return subjects[view] ?? "";
}

/** With the files that the view uses and no others, as a link to it carries them. */
export function withFiles(address: Address): Address {
  const own = KINDS.filter((kind) => isOwn(address, kind));
  return { ...address, ...named(address, subjectOf(address)), own };
}

export function names(address: Address, games: string, kind: FileKind): boolean {
  return named(address, games)[kind] !== undefined;
}

/** The change that opens Own rules at the file that the present view is about, if there is one. */
export function toOwnRules(address: Address): Fields {
  const { view, p, try: tried, otherTry } = address;
  const edit = [editedFile(address), ...KINDS].find((kind) => names(address, subjectOf(address), kind));
  if (!edit || view === "rules") return {};
  const position = view === "solve" || view === "play" ? p : undefined;
  if (tried !== undefined && edit === editedFile(address)) return { edit, try: position ?? tried };
  return { edit, try: position, otherTry: tried ?? otherTry };
}

/** The file that a position starts with. */
export function fileOf(position: string): FileKind {
  if (new RegExp(`^\\s*(${GRAPH_NAMES})`, "i").test(position)) return "graph";
  return RULE_WORD.test(position) ? "rule" : "rules";
}

/** The file in the editor. A link that does not say means that of the position under it, or else the Lua that it has. */
export function editedFile(address: Address): FileKind {
  const named = KINDS.find((kind) => kind === address.edit);
  if (named || address.try !== undefined) return named ?? fileOf(address.try ?? "");
  // A draft in Lua is not hidden from someone who has written no formula.
  const has = (kind: FileKind) => address[kind] !== undefined;
  if (has("rule") || has("rules")) return has("rule") ? "rule" : "rules";
  return recall("rules") !== undefined && recall("rule") === undefined ? "rules" : "rule";
}

/** The position under the editor. */
export function triedPosition(address: Address): string {
  return address.try ?? FIRST_TRIES[editedFile(address)];
}

export function limits(address: Address): { seconds: number; steps?: number } {
  const seconds = Math.min(Math.max(Number(address.seconds) || DEFAULT_SECONDS, 0.1), LONG_SECONDS);
  const steps = Math.min(Math.floor(Number(address.steps)), Number.MAX_SAFE_INTEGER);
  return { seconds, steps: steps > 0 ? steps : undefined };
}

/** A question about `subject`, with the files that it names and the limits of the address. */
export function question<A extends Ask>(
  address: Address,
  ask: A,
  subject: string,
  request: Request<A>,
): Question<A> {
  const files = named(address, subject);
  const options = files.graph === undefined ? undefined : JSON.stringify(graphOptions(address));
  return { ask, subject, request, settings: { ...files, graphOptions: options, ...limits(address) } };
}

/** Who wins `position`, and why. */
export function solving(
  address: Address,
  position: string,
  { most = 20, guess = false } = {},
): Question<"solve"> {
  const request = { misere: address.misere === "1", explain: true, max_moves: `${most}`, trust_guess: guess };
  return question(address, "solve", position, request);
}

/** For work that would otherwise go on to the limit. */
export function hurried<A extends Ask>(whole: Question<A>): Question<A> {
  return {
    ...whole,
    settings: { ...whole.settings, seconds: (whole.settings.seconds ?? DEFAULT_SECONDS) / 8 },
  };
}
