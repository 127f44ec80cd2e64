import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { useGrid } from "./keys";
import { type PieceProps, type Place, placesOf, upTo } from "./picture";

/** A board or a bar. The user picks a cell, or two to cover. Rows and columns count from 1. */
export function Cells({ area, piece, hint, last, picked: [pickedCell], onPick, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const [{ played, picture, room }, { verb, cells: left = [] }] = [area, piece];
  // A bar keeps the size that it had.
  const cells = verb === "eat" ? room.map((_, row) => upTo(room[0] ?? 0).map((at) => left[row]?.[at])) : left;
  const columns = cells[0]?.length ?? 0;
  const indexOf = ([row, column]: Place) => (row - 1) * columns + column - 1;
  const placeOf = (at: number): Place => [1 + Math.floor(at / columns), 1 + (at % columns)];
  const covered = new Set(played.flatMap(placesOf).map(indexOf));
  const states = cells.flat().map((isFree, at) => {
    if (verb === "eat" && at === 0) return "poisoned";
    if (isFree) return verb === "mark" && !piece.canMove ? "blocked" : "free";
    if (verb === "mark") return "marked";
    return covered.has(at) && verb !== "eat" ? (verb === "cover" ? "covered" : "chosen") : "gone";
  });
  const hinted = placesOf(hint?.objects ?? []).map(indexOf);
  const picked = pickedCell === undefined ? undefined : Number(pickedCell);
  const [grid, stop] = useGrid(piece.name, columns, Math.max(0, states.indexOf("free")));

  const pick = (at: number) => {
    if (states[at] !== "free") return;
    const isFirst = verb === "cover" && picked === undefined;
    onPick(isFirst ? [`${at}`] : []);
    if (isFirst || at === picked) return;
    const pointed = picked === undefined ? [at] : [picked, at];
    onMove(`${piece.index + 1} ${verb} ${pointed.flatMap(placeOf).join(" ")}`);
  };
  /** What a move has put on the board, over the cells that were pointed at. */
  const counter = (numbers: number[], at: number) => {
    if (numbers.length === 0) return null;
    const span = (axis: 0 | 1) => {
      const lines = placesOf(numbers).map((place) => place[axis]);
      return `${Math.min(...lines)} / ${Math.max(...lines) + 1}`;
    };
    const look = verb === "cover" ? "domino" : picture === "queens" ? "queen" : "disc";
    return (
      <span
        key={numbers.join()}
        class={`counter ${look} ${last && at === played.length - 1 ? "last" : ""}`}
        style={{ gridRow: span(0), gridColumn: span(1) }}
        aria-hidden="true"
      >
        {look === "queen" && "♛"}
      </span>
    );
  };
  return (
    <div class={verb === "eat" ? "cells bar" : verb === "mark" ? "cells crosses" : "cells"} {...grid}>
      {states.map((state, at) => {
        const label = t.cell(...placeOf(at), t.states[state]);
        return (
          <button
            key={at}
            type="button"
            class={`is-${state} ${hinted.includes(at) ? "hinted" : ""}`}
            {...stop(at)}
            aria-label={label}
            title={label}
            aria-disabled={state !== "free"}
            aria-pressed={verb === "cover" && state === "free" ? at === picked : undefined}
            onClick={() => pick(at)}
          />
        );
      })}
      {verb !== "eat" && verb !== "mark" && played.map(counter)}
    </div>
  );
}
