// What the page asks the solver, and what it gets back. `web/build` makes the types of each question
// from those in Rust.

import type * as Solver from "../../generated/solver";

export type * from "../../generated/solver";
export { GAMES, GRAPH_GAMES } from "../../generated/solver";

/** For each question: its request, and its answer. */
interface Questions extends Omit<Solver.Questions, "table"> {
  table: [Solver.Heaps, Entries];
  decode: [object, string];
}

export type Ask = keyof Questions;
export type Request<A extends Ask> = Questions[A][0];
export type Answer<A extends Ask> = Questions[A][1];

export interface Question<A extends Ask = Ask> {
  ask: A;
  /** A position or a game, or for judge input the template of a position. */
  subject: string;
  request: Request<A>;
  settings: Solver.Settings;
  input?: Blob;
}

/** The type of an `input` that needs no decoding. */
export const TYPED_TEXT = "text/plain;charset=utf-8";

export interface Entries extends Solver.TableFigures {
  /** Values; in misère play 0 where the player to move loses, and otherwise 1. */
  entries: Uint32Array;
}

/** The entry for an infinite value, or a draw. */
export const ENDLESS = 0xffffffff;
/** The entry for a position that does not exist. */
export const ABSENT = ENDLESS - 1;

export interface Progress {
  done: number;
  total?: number;
}

/** The basic module has only exact Solve and Play, of built-in games. The full one has everything. */
export type Build = "basic" | "full";

export type ToWorker = { module: WebAssembly.Module; build: Build } | { question: Question };
export type Result<T> = { answer: T } | { failure: Failure };
export type FromWorker =
  Result<unknown> | { needsFull: true } | { part: unknown } | { progress: Progress } | { printed: string };

/** The solver's own, or one of the page. */
export interface Failure extends Omit<Solver.Problem, "cause"> {
  cause: Solver.Problem["cause"] | "stopped" | "hung" | "broken" | "unfetched";
}

export function failure(cause: Failure["cause"]): { failure: Failure } {
  return { failure: { cause, messages: [], hints: [], remedies: [] } };
}
