// A picture knows no rules. It finds, among the moves that the solver has listed, the one that
// leaves what the user points at; or it tells the solver what was pointed at, to be judged there.

import type { Area, Deed, Offer, Piece } from "../../solver/protocol";

export interface PictureProps {
  area: Area;
  /** The hinted move, if it is here. */
  hint?: Offer;
  /** What the last move did, if it was made here. */
  last?: Deed;
  /** What has been pointed at here, of a move that is not yet whole. */
  picked: string[];
  /** The pixels that it has across the page. */
  width: number;
  onPick(picked: string[]): void;
  onMove(typed: string): void;
}

/** For a picture whose area always has just one piece. */
export interface PieceProps extends PictureProps {
  piece: Piece;
}

export type Place = [row: number, column: number];

/** The cells of a list of rows and columns in turn. */
export function placesOf(numbers: (string | number)[]): Place[] {
  return upTo(numbers.length / 2).map((at) => [Number(numbers[2 * at]), Number(numbers[2 * at + 1])]);
}

/** The same for any order of the same parts. */
export function keyOf(parts: (string | number)[]): string {
  return parts
    .map(String)
    .filter((part) => part !== "0")
    .sort()
    .join("+");
}

export function optionsByKey(piece?: Piece): Map<string, Offer> {
  return new Map(piece?.options.map((option) => [keyOf(option.move.to), option]));
}

/** 0, 1, …, `length` − 1. */
export function upTo(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}
