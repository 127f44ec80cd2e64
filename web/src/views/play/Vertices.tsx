import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { moveFocus } from "./keys";
import { curve, type Drawing, drawings, type Point, standingAt } from "./layers";
import type { PieceProps } from "./picture";

/** A graph, one connected part after another. The user picks a vertex. */
export function Vertices({ piece, hint, width: room, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const { edges = [], words: chosen = [] } = piece.graph ?? {};
  const options = new Map(piece.options.map((option) => [option.objects?.[0] ?? "", option]));
  // A vertex with no edge is known only from the moves. Sorting keeps it in its place once it is chosen.
  const vertices = [...edges.flat(), ...[...options.keys(), ...chosen].sort()];
  const stop = vertices.find((vertex) => options.has(vertex)) ?? vertices[0];

  const target = ([vertex, point]: [string, Point]) => {
    const option = options.get(vertex);
    const state = option ? "free" : chosen.includes(vertex) ? "chosen" : "blocked";
    const label = t.vertex(vertex, t.states[state]);
    return (
      <button
        key={vertex}
        type="button"
        class={`is-${state} ${hint?.objects?.[0] === vertex ? "hinted" : ""}`}
        style={standingAt(point)}
        tabIndex={vertex === stop ? 0 : -1}
        aria-label={label}
        title={label}
        aria-disabled={!option}
        onClick={() => option && onMove(option.typed)}
      >
        {vertex}
      </button>
    );
  };
  const part = ({ width, height, points, through }: Drawing) => {
    const line = ([a, b]: [string, string]) => {
      const [from, to] = [points.get(a), points.get(b)];
      const look = options.has(a) && options.has(b) ? undefined : "spent";
      return from && to && a !== b && <path class={look} d={curve(from, through(a, b, 0), to)} />;
    };
    return (
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.map(line)}
        </svg>
        {[...points].map(target)}
      </div>
    );
  };
  return (
    <div class="network vertices" role="toolbar" aria-label={piece.name} onKeyDown={moveFocus}>
      {drawings(vertices, edges, room).map(part)}
    </div>
  );
}
