import { useId } from "preact/hooks";
import { useWords } from "../../language";
import { PROOF } from "../../language/views/proof";
import { Scroller } from "../../parts/Scroller";
import type { Automaton as Data } from "../../solver/protocol";

const RADIUS = 15;
const LETTER = 7.5;
/** Symbols past these are only in the table of edges. */
const MOST_SHOWN = 3;

type Point = [x: number, y: number];

function moved([x, y]: Point, angle: number, length: number): Point {
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/** The states stand on a ring. An edge bends to its right, so that it misses the one that comes back. */
function edge(from: Point, to: Point): { path: string; label: Point } {
  if (from === to) {
    const out = Math.atan2(from[1], from[0]);
    const at = (turn: number, length: number) => moved(from, out + turn, length);
    return {
      path: `M${at(-0.5, RADIUS)}C${at(-0.6, 58)} ${at(0.6, 58)} ${at(0.5, RADIUS)}`,
      label: at(0, 62),
    };
  }
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const bend = moved(moved(from, angle, length / 2), angle + Math.PI / 2, 30);
  const near = (end: Point) => moved(end, Math.atan2(bend[1] - end[1], bend[0] - end[0]), RADIUS);
  // Off the middle, where the labels of crossing edges would meet.
  const label = moved(moved(from, angle, 0.38 * length), angle + Math.PI / 2, 14);
  return { path: `M${near(from)}Q${bend} ${near(to)}`, label };
}

export function Automaton({ automaton: { accepting, edges }, names }: { automaton: Data; names: string[] }) {
  const t = useWords(PROOF);
  const arrow = useId();
  const shown = (symbols: string[]) =>
    symbols.length > MOST_SHOWN ? `${symbols.slice(0, MOST_SHOWN - 1).join(" ")} …` : symbols.join(" ");
  const widest = LETTER * Math.max(0, ...edges.map(([, , symbols]) => shown(symbols).length));
  const count = accepting.length;
  const ring = count === 1 ? 1 : Math.max(70, (count * (70 + widest)) / (2 * Math.PI));
  const places = accepting.map((_, state) => moved([0, 0], Math.PI * (1 + (2 * state) / count), ring));
  const place = (state: number): Point => places[state] ?? [0, 0];
  const drawn = edges.map(([from, to, symbols]) => ({ ...edge(place(from), place(to)), symbols }));
  const [halfWidth, halfHeight] = [ring + 70 + widest / 2, count > 2 ? ring + 75 : 50];
  const hasValue = edges.some(([, , symbols]) => symbols[0]?.includes("/"));
  return (
    <>
      <p class="prose quiet">{t.reading(names.join(", "), hasValue)}</p>
      <Scroller label={t.automaton}>
        <svg
          class="automaton"
          role="img"
          aria-label={t.automaton}
          width={2 * halfWidth}
          viewBox={`${-halfWidth} ${-halfHeight} ${2 * halfWidth} ${2 * halfHeight}`}
        >
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="8"
            markerHeight="8"
            orient="auto"
          >
            <path class="head" d="M0 0L8 4L0 8z" />
          </marker>
          {drawn.map(({ path }) => (
            <path key={path} d={path} marker-end={`url(#${arrow})`} />
          ))}
          {places.map(([x, y], state) => (
            <g key={state} class={state === 0 ? "start" : undefined}>
              <circle cx={x} cy={y} r={RADIUS} />
              {accepting[state] && <circle cx={x} cy={y} r={RADIUS - 3.5} />}
              <text x={x} y={y}>
                {state}
              </text>
            </g>
          ))}
          {drawn.map(({ path, label: [x, y], symbols }) => (
            <text key={path} class="label" x={x} y={y}>
              {shown(symbols)}
            </text>
          ))}
        </svg>
      </Scroller>
      <details>
        <summary>{t.edges}</summary>
        <pre>{edges.map(([from, to, symbols]) => `${from} → ${to}: ${symbols.join(" ")}`).join("\n")}</pre>
      </details>
    </>
  );
}
