import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import type { Piece } from "../../solver/protocol";
import { moveFocus } from "./keys";
import { keyOf, optionsByKey, type PictureProps, upTo } from "./picture";

function endOf(row: Piece): number {
  return row.offset + (row.numbers?.[0] ?? 0);
}

/** Both parts are typed, as that tells which end an only one is at. */
function leaving(row: Piece, start: number, end: number): string {
  return `${row.index + 1} ${start - row.offset} + ${endOf(row) - end}`;
}

/** A row, and the rows that are left of it. A move knocks down a run of pins, given by its ends, or cuts at a gap. */
export function Pins({ area, hint, last, picked: [pickedPin], onPick, onMove }: PictureProps) {
  const t = useWords(PLAY);
  const [room = 0] = area.room;
  const picked = pickedPin === undefined ? undefined : Number(pickedPin);
  const options = new Map(area.pieces.map((row) => [row, optionsByKey(row)]));
  const rowOf = (pin: number) => area.pieces.find((row) => row.offset <= pin && pin < endOf(row));
  /** The move that knocks down the pins from `start` up to `end`, as it is typed. */
  const clearing = (start: number, end: number) => {
    const row = rowOf(start);
    if (!row || end > endOf(row)) return undefined;
    const left = keyOf([start - row.offset, endOf(row) - end]);
    const option = options.get(row)?.get(left);
    return option && (left ? leaving(row, start, end) : option.typed);
  };
  const run = (one: number, other: number) => clearing(Math.min(one, other), Math.max(one, other) + 1);
  const endsFrom = (pin: number) => upTo(room).filter((other) => run(pin, other));
  const pick = (pin: number) => {
    const [row, ends] = [rowOf(pin), endsFrom(pin)];
    const isFirst = picked === undefined || rowOf(picked) !== row;
    // Where a pin can fall in only one way, pointing once is enough.
    const other = isFirst ? ends.length === 1 && ends[0] : picked;
    onPick(other === false ? [`${pin}`] : []);
    if (!row || other === false || other === undefined) return;
    const [start, end] = [Math.min(pin, other), Math.max(pin, other) + 1];
    // A run that may not fall goes to the solver all the same, to be refused.
    onMove(clearing(start, end) ?? leaving(row, start, end));
  };
  const advised =
    hint?.move.deed.is === "knock" && hint.move.deed.left.length < 3 ? hint.move.deed : undefined;
  const [hintStart, hintEnd] = advised ? [advised.after, advised.after + advised.amount] : [-1, -1];
  let stops = 0;
  const pin = (at: number) => {
    const row = rowOf(at);
    const hasJustFallen = last?.is === "knock" && at >= last.after && at < last.after + last.amount;
    if (!row) return <span class={hasJustFallen ? "pin gone last" : "pin gone"} />;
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
