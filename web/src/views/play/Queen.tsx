import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { useGrid } from "./keys";
import { optionsByKey, type PieceProps, upTo } from "./picture";

/** Two heaps as a queen on a board: the first is her column, and the second her row. */
export function Queen({ area, piece, hint, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const [across = 0, up = 0] = area.room;
  const places = upTo(up + 1).flatMap((row) => upTo(across + 1).map((x) => [x, up - row] as const));
  const queen = places.findIndex((place) => `${place}` === `${piece.numbers}`);
  const [grid, stop] = useGrid(piece.name, across + 1, queen);
  const options = optionsByKey(piece);
  const cell = ([x, y]: readonly [number, number], at: number) => {
    const place = `${x} ${y}`;
    const option = options.get(place);
    const label = option ? t.moveTo(place) : at === queen ? t.queen(place) : place;
    return (
      <button
        key={place}
        type="button"
        class={`cell ${(x + y) % 2 ? "" : "dark"} ${hint?.move.to[0] === place ? "hinted" : ""}`}
        {...stop(at)}
        aria-label={label}
        title={label}
        aria-disabled={!option}
        onClick={() => option && onMove(option.typed)}
      >
        {at === queen && "♛"}
      </button>
    );
  };
  return (
    <div class="board" {...grid}>
      {places.map(cell)}
    </div>
  );
}
