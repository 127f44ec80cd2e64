import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { useGrid } from "./keys";
import { type PieceProps, upTo } from "./picture";

/** A row or a grid of coins. The user picks those to turn, or the two ends of a run or a move. */
export function Coins({ area, piece, hint, picked, onPick, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const [{ picture, room }, { verb, numbers = [] }] = [area, piece];
  const [isGrid, slides] = [picture === "corners", verb !== "turn"];
  const start = picture === "jump" ? 0 : 1;
  const placesOf = (words: (string | number)[]) =>
    isGrid ? upTo(words.length / 2).map((at) => `${words[2 * at]} ${words[2 * at + 1]}`) : words.map(String);
  const [heads, hinted] = [placesOf(numbers), placesOf(hint?.objects ?? [])];
  const end = (axis: number) => Math.max(0, ...room.filter((_, at) => !isGrid || at % 2 === axis));
  const places = isGrid
    ? upTo(end(1) + 1).flatMap((row) => upTo(end(0) + 1).map((x) => `${x} ${end(1) - row}`))
    : upTo(end(0) + 1 - start).map((at) => `${start + at}`);
  const first = Math.max(0, places.indexOf(heads.at(-1) ?? ""));
  const [grid, stop] = useGrid(piece.name, isGrid ? end(0) + 1 : places.length, first);
  const play = (action: string) => {
    onPick([]);
    onMove(`${piece.index + 1} ${action}`);
  };
  const byEnds = isGrid || slides || picture === "run";
  const pick = (place: string) => {
    const [other] = picked;
    if (picture === "run" && other) play(`turn ${other}..${place}`);
    else if (picked.includes(place)) onPick(picked.filter((own) => own !== place));
    else if (byEnds && other) play(`${verb} ${other} ${place}`);
    else onPick([...picked, place]);
  };
  const coin = (place: string, at: number) => {
    const face = heads.includes(place) ? (slides ? "coin" : "head") : slides ? "empty" : "tail";
    return (
      <button
        key={place}
        type="button"
        class={`coin is-${face} ${hinted.includes(place) ? "hinted" : ""}`}
        {...stop(at)}
        aria-label={t.faces[face](place)}
        aria-pressed={picked.includes(place)}
        onClick={() => pick(place)}
      >
        {place}
      </button>
    );
  };
  if (room.length === 0) return <span class="quiet">{t.noMove}</span>;
  return (
    <div class="row">
      <div class={isGrid ? "coins grid" : "coins"} {...grid}>
        {places.map(coin)}
      </div>
      {!byEnds && (
        <button
          type="button"
          aria-disabled={picked.length === 0}
          onClick={() => picked.length > 0 && play(`turn ${picked.join(" ")}`)}
        >
          {t.turnOver}
        </button>
      )}
    </div>
  );
}
