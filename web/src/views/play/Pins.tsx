import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import type { Piece } from "../../solver/protocol";
import { moveFocus } from "./keys";
import { keyOf, optionsByKey, type PictureProps, upTo } from "./picture";

function endOf(row: Piece): number {
  return row.offset + (row.numbers?.[0] ?? 0);
}

/** A row, and the rows that are left of it. A move knocks down a run of pins, given by its ends, or cuts at a gap. */
export function Pins({ area, hint, picked: [pickedPin], onPick, onMove }: PictureProps) {
  const t = useWords(PLAY);
  const [room = 0] = area.room;
  const picked = pickedPin === undefined ? undefined : Number(pickedPin);
  const options = new Map(area.pieces.map((row) => [row, optionsByKey(row)]));
  const rowOf = (pin: number) => area.pieces.find((row) => row.offset <= pin && pin < endOf(row));
  /** The move that knocks down the pins from `start` up to `end`, as it is typed. */
  const clearing = (start: number, end: number) => {
    const row = rowOf(start);
    if (!row || end > endOf(row)) return undefined;
    const parts = [start - row.offset, endOf(row) - end];
    const option = options.get(row)?.get(keyOf(parts));
    // Both parts are typed, as that tells which end an only one is at.
    return option && (keyOf(parts) ? `${row.index + 1} ${parts.join(" + ")}` : option.typed);
  };
  const run = (one: number, other: number) => clearing(Math.min(one, other), Math.max(one, other) + 1);
  const endsFrom = (pin: number) => upTo(room).filter((other) => run(pin, other));
  const pick = (pin: number) => {
    const ends = endsFrom(pin);
    // Where a pin can fall in only one way, pointing once is enough.
    const typed = picked === undefined ? ends.length === 1 && run(pin, ends[0] ?? pin) : run(picked, pin);
    onPick(typed || pin === picked ? [] : [`${pin}`]);
    if (typed) onMove(typed);
  };
  const hinted =
    hint && hint.move.to.length < 3 && area.pieces.find(({ index }) => index === hint.move.index);
  const [left = 0, right = 0] = hint?.move.to.map(Number) ?? [];
  const [hintStart, hintEnd] = hinted ? [hinted.offset + left, endOf(hinted) - right] : [-1, -1];
  let stops = 0;
  const pin = (at: number) => {
    const row = rowOf(at);
    if (!row) return <span class="pin gone" />;
    const isHinted = at >= hintStart && at < hintEnd;
    const look = `pin ${isHinted ? "hinted" : ""} ${picked !== undefined && run(picked, at) ? "end" : ""}`;
    if (endsFrom(at).length === 0) return <span class={look} />;
    return (
      <button
        type="button"
        class={look}
        tabIndex={stops++ ? -1 : 0}
        aria-label={t.pin(at + 1, row.name)}
        aria-pressed={at === picked}
        onClick={() => pick(at)}
      />
    );
  };
  const gap = (at: number) => {
    const [before, row] = [rowOf(at - 1), rowOf(at)];
    const typed = row === before && clearing(at, at);
    if (!row || !typed) return <span class={before && row && row !== before ? "gap cut" : "gap"} />;
    const label = t.cut(at - row.offset, endOf(row) - at);
    return (
      <button
        type="button"
        class={at === hintStart && at === hintEnd ? "gap hinted" : "gap"}
        tabIndex={stops++ ? -1 : 0}
        aria-label={label}
        title={label}
        onClick={() => onMove(typed)}
      />
    );
  };
  return (
    <div
      class={area.cuts ? "pins spaced" : "pins"}
      role="toolbar"
      aria-label={area.game}
      onKeyDown={moveFocus}
    >
      {upTo(room).map((at) => [at > 0 && gap(at), pin(at)])}
    </div>
  );
}
