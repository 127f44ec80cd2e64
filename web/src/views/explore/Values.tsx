import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { grouped } from "../../parts/numbers";
import { ABSENT, ENDLESS, type Entries, type Question } from "../../solver/protocol";
import { Plot } from "./Plot";
import { Sheet } from "./Sheet";
import type { Point } from "./window";

interface Props {
  table?: Entries;
  /** Its question. The pick and the zoom last while the answer to one grows. */
  asked?: Question<"table">;
  /** Goes between the plot and the table. */
  children?: ComponentChildren;
}

/** The plot and the table, which follows the point that was last picked. */
export function Values({ table, asked, children }: Props) {
  const t = useWords(EXPLORE);
  const [pick, setPick] = useState<{ asked: typeof asked; point: Point }>();
  const picked = pick?.asked === asked ? pick?.point : undefined;
  const isMisere = asked?.request.misere === true;
  const onPick = (point: Point) => setPick({ asked, point });
  const write = (entry: number) => {
    if (entry === ABSENT) return "–";
    if (!isMisere) return entry === ENDLESS ? "∞" : String(entry);
    return t.letters[entry === ENDLESS ? "draw" : entry ? "first" : "second"];
  };
  return (
    <>
      {table && (
        <>
          <Plot table={table} asked={asked} write={write} onPick={onPick} />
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
