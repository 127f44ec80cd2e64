import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { grouped } from "../../parts/numbers";
import { ABSENT, ENDLESS, type Entries } from "../../solver/protocol";
import { Plot } from "./Plot";
import { Sheet } from "./Sheet";
import type { Point } from "./window";

interface Props {
  table?: Entries;
  isMisere: boolean;
  /** Goes between the plot and the table. */
  children?: ComponentChildren;
}

/** The plot and the table, which follows the point that was last picked. */
export function Values({ table, isMisere, children }: Props) {
  const t = useWords(EXPLORE);
  const [pick, setPick] = useState<{ table: Entries; point: Point }>();
  const picked = table && pick?.table === table ? pick.point : undefined;
  const onPick = (point: Point) => table && setPick({ table, point });
  const write = (entry: number) => {
    if (entry === ABSENT) return "–";
    if (!isMisere) return entry === ENDLESS ? "∞" : String(entry);
    return t.letters[entry === ENDLESS ? "draw" : entry ? "first" : "second"];
  };
  return (
    <>
      {table && (
        <>
          <Plot table={table} write={write} onPick={onPick} />
          <p class="quiet">
            <span class="swatch" />
            {t.figures(grouped(table.losing), isMisere ? undefined : grouped(table.max))}
          </p>
        </>
      )}
      {children}
      {table && (
        <>
          <h2>{t.table}</h2>
          <Sheet table={table} write={write} picked={picked} onPick={onPick} />
        </>
      )}
    </>
  );
}
