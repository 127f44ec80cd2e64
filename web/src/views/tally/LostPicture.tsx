import { useWords } from "../../language";
import { TALLY } from "../../language/views/tally";
import type { Lost } from "../../solver/protocol";

/** Heaps are drawn in rows of so many. */
const ROW = 20;

type Cell = [across: number, up: number];

/** The lost positions at the start of the range: in rows, in a square, or in a square for each third number. */
export function LostPicture({ lost: { names, from, side, positions } }: { lost: Lost }) {
  const t = useWords(TALLY);
  const number = (offset: number) => `${BigInt(from) + BigInt(offset)}`;
  const [first = "", second = "", third = ""] = names;
  const cells = (all: number[][]) => all.map(([x = 0, y = 0]): Cell => [x, y]);
  const about = [t.inRows(ROW), t.inSquare(first, second), t.inSquares(first, second, third)][
    names.length - 1
  ];
  const rows = Math.ceil(side / ROW);
  return (
    <>
      <h2>{t.picture}</h2>
      <p class="prose quiet">
        <span class="swatch" />
        {t.drawn(from, number(side - 1))} {about}
      </p>
      <div class={`lost of-${names.length}`}>
        {names.length === 1 && (
          <Grid
            size={[ROW, rows]}
            cells={positions.map(([heap = 0]) => [heap % ROW, rows - 1 - Math.floor(heap / ROW)])}
          />
        )}
        {names.length === 2 && <Grid size={[side, side]} cells={cells(positions)} />}
        {names.length === 3 &&
          Array.from({ length: side }, (_, layer) => (
            <figure key={layer}>
              <Grid size={[side, side]} cells={cells(positions.filter((own) => own[2] === layer))} />
              <figcaption>{`${third} = ${number(layer)}`}</figcaption>
            </figure>
          ))}
      </div>
    </>
  );
}

function Grid({ size: [width, height], cells }: { size: [number, number]; cells: Cell[] }) {
  const t = useWords(TALLY);
  const lines = (count: number, line: (at: number) => string) =>
    Array.from({ length: count + 1 }, (_, at) => line(at)).join("");
  return (
    <svg role="img" aria-label={t.lostCount(cells.length)} viewBox={`0 0 ${width} ${height}`}>
      <path class="filled" d={cells.map(([x, y]) => `M${x} ${height - 1 - y}h1v1h-1z`).join("")} />
      <path
        class="lines"
        d={lines(width, (x) => `M${x} 0v${height}`) + lines(height, (y) => `M0 ${y}h${width}`)}
      />
    </svg>
  );
}
