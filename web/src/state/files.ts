// The user's two files. Those in the address are in force; the drafts are theirs alone to change.

import graph from "../../../examples/loop.txt?raw";
import { DEFAULT_SECONDS } from "../solver/client";
import type { Files, Settings } from "../solver/protocol";
import type { Address } from "./address";
import { recall } from "./storage";

export type FileKind = keyof Files;

/** How a position names each. */
export const GAME_OF: Record<FileKind, string> = { rules: "rules.lua", graph: "graph:graph.txt" };
export const FIRST_TRIES: Record<FileKind, string> = {
  rules: `${GAME_OF.rules} 10`,
  graph: `${GAME_OF.graph} a`,
};
export const LONG_SECONDS = 600;

/** The games on a graph. Without its colon, `node-kayles` is played on a board. */
const ON_GRAPH = /graph|hackenbush|node-kayles:/i;

const rules = `-- Take one stone, or cut an even heap into halves.
function moves(n)
  if n > 0 then move(n - 1) end
  if n > 0 and n % 2 == 0 then split(n // 2, n // 2) end
end
`;

export function fileText(address: Address, kind: FileKind): string {
  return address[kind] ?? recall(kind) ?? { rules, graph }[kind];
}

/** The files that `games` names. */
function named(address: Address, games: string): Files {
  const text = (kind: FileKind, mark: RegExp) =>
    mark.test(games.normalize("NFKC")) ? fileText(address, kind) : undefined;
  return { rules: text("rules", /lua/i), graph: text("graph", ON_GRAPH) };
}

/** With the files that the view uses and no others, as a link to it carries them. */
export function withFiles(address: Address): Address {
  const { view, p, game, position, try: tried = FIRST_TRIES.rules } = address;
  const games = {
    solve: p,
    play: p,
    explore: game,
    judge: position,
    rules: `${tried} ${GAME_OF[editedFile(tried)]}`,
  };
  return { ...address, ...named(address, games[view] ?? "") };
}

/** The editor shows the file of the position under it. */
export function editedFile(tried: string): FileKind {
  return /^\s*(graph|hackenbush|geography|node-kayles[:：])/i.test(tried) ? "graph" : "rules";
}

/** What every question about `games` carries. */
export function settings(address: Address, games: string): Settings {
  const seconds = Math.min(Math.max(Number(address.seconds) || DEFAULT_SECONDS, 0.1), LONG_SECONDS);
  return { ...named(address, games), seconds, misere: address.misere === "1" };
}
