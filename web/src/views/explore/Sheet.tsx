import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { Pager } from "../../parts/Pager";
import { Scroller } from "../../parts/Scroller";
import type { Entries } from "../../solver/protocol";
import { entryAt, type Point } from "./window";

interface Props {
  table: Entries;
  write(entry: number): string;
  picked?: Point;
  onPick(point: Point): void;
}

/** The page of the table that has the picked point. */
export function Sheet({ table, write, picked, onPick }: Props) {
  const t = useWords(EXPLORE);
  const { side, isGrid } = table;
  const [x, y] = picked ?? [0, 0];
  const [columns, size] = isGrid ? [16, 16] : [10, 100];
  const [left, first] = isGrid ? [x - (x % size), y - (y % size)] : [0, x - (x % size)];
  const steps = (from: number, count: number, step = 1) =>
    Array.from({ length: count }, (_, at) => from + at * step).filter((number) => number < side);
  const [rows, heads] = [
    steps(first, isGrid ? size : size / columns, isGrid ? 1 : columns),
    steps(left, columns),
  ];
  const cell = (row: number, column: number) => {
    const point: Point = isGrid ? [column, row] : [row + column, 0];
    if (point[0] >= side) return <td key={column} />;
    const [entry, isPicked] = [entryAt(table, point), picked && point[0] === x && point[1] === y];
    return (
      <td key={column} class={`${entry ? "" : "losing"} ${isPicked ? "picked" : ""}`}>
        {write(entry)}
      </td>
    );
  };
  return (
    <>
      <Scroller label={t.table}>
        <table class="sheet">
          <thead>
            <tr>
              <th scope="col">{isGrid ? "a \\ b" : t.heap}</th>
              {heads.map((column) => (
                <th key={column} scope="col">
                  {isGrid ? column : `+${column}`}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row}>
                <th scope="row">{row}</th>
                {heads.map((column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {isGrid ? (
        <div class="row">
          <Pager first={first} size={size} total={side} labels={t.rows} onTurn={(to) => onPick([left, to])} />
          <Pager
            first={left}
            size={size}
            total={side}
            labels={t.columns}
            onTurn={(to) => onPick([to, first])}
          />
        </div>
      ) : (
        <Pager first={first} size={size} total={side} onTurn={(to) => onPick([to, 0])} />
      )}
    </>
  );
}
