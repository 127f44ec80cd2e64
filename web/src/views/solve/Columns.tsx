import { useWords } from "../../language";
import { Deed, Index } from "../../parts/MoveName";
import { Scroller } from "../../parts/Scroller";
import type { Binary, Explanation, MoveText, Reason } from "../../solver/protocol";

/** Columns up to this place are headed by their weight, and higher ones by a power of 2. */
const WEIGHTS = 7;

interface Props {
  explanation: Explanation;
  played?: { move: MoveText; reason: Reason };
}

/** The values in binary with their XOR, as they are now or after a move. */
export function Columns({ explanation, played }: Props) {
  const t = useWords();
  const { rows, places, leftOut } = explanation;
  const deciding = played ? undefined : explanation.deciding;
  const xor = played ? played.reason.xorAfter : explanation.xor;
  const title = played ? t.columns.after : t.columns.now;
  const bits = (value?: Binary, before?: Binary) =>
    places.map((place, at) => {
      const bit = value?.bits[at];
      const isFlipped = before !== undefined && before.bits[at] !== bit;
      return (
        <td key={place} class={place === deciding ? "bit deciding" : "bit"}>
          {bit && <span class={`${bit === "1" ? "one" : "zero"} ${isFlipped ? "flipped" : ""}`}>{bit}</span>}
        </td>
      );
    });
  const row = ({ index, name, value, isInfinite }: Explanation["rows"][number]) => {
    const moved = played?.move.index === index ? played : undefined;
    const shown = moved ? moved.reason.after : value;
    return (
      <tr key={index} class={moved && "moved"}>
        <th scope="row">
          <Index of={index} /> {moved ? <Deed move={moved.move} /> : name}
        </th>
        <td class="number">{shown?.text ?? (isInfinite ? "∞" : "?")}</td>
        {bits(shown, moved && value)}
      </tr>
    );
  };
  return (
    <Scroller label={title}>
      <table class={places.length > 12 ? "columns dense" : "columns"}>
        <caption>
          {title}
          {explanation.hasMorePlaces && <small class="quiet"> {t.columns.only(places.length)}</small>}
        </caption>
        <thead>
          <tr>
            <th scope="col">{t.columns.component}</th>
            <th scope="col" class="number">
              {t.columns.value}
            </th>
            {places.map((place) => (
              <th key={place} scope="col" class={place === deciding ? "bit deciding" : "bit"}>
                {place < WEIGHTS ? 2 ** place : ["2", <sup key="place">{place}</sup>]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(row)}
          {leftOut > 0 && (
            <tr>
              <td class="quiet" colSpan={2 + places.length}>
                {t.more(leftOut)}
              </td>
            </tr>
          )}
        </tbody>
        {xor && (
          <tfoot>
            <tr>
              <th scope="row">{t.columns.xor}</th>
              <td class="number">{xor.text}</td>
              {bits(xor)}
            </tr>
            {deciding !== undefined && (
              <tr class="pointer">
                <td colSpan={3 + places.indexOf(deciding)}>
                  {t.decidingBit} <span>↑</span>
                </td>
              </tr>
            )}
          </tfoot>
        )}
      </table>
    </Scroller>
  );
}
