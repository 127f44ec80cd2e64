import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { moveFocus } from "./keys";
import { type Drawing, drawings, linesOf, standingAt } from "./layers";
import type { PieceProps } from "./picture";

/** A graph, one connected part after another. The user picks an edge. */
export function Edges({ piece, hint, width: room, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const { edges = [], words: chosen = [] } = piece.graph ?? {};
  const options = new Map(piece.options.map((option) => [option.objects?.[0] ?? "", option]));
  const [stop = "1"] = options.keys();
  const covered = new Set(chosen.flatMap((name) => edges[Number(name) - 1] ?? []));

  const part = (drawn: Drawing) => {
    const { width, height, points } = drawn;
    const own = linesOf(drawn, edges).map(({ name, ends, path, spot }) => {
      const state = options.has(name) ? "free" : chosen.includes(name) ? "chosen" : "blocked";
      return { name, state, spot, path, label: t.edge(name, ...ends, t.states[state]) };
    });
    return (
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {own.map(({ name, state, path }) => (
            <path
              key={name}
              class={state === "chosen" ? "walked" : state === "free" ? "" : "gone"}
              d={path}
            />
          ))}
        </svg>
        {[...points].map(([vertex, point]) => (
          <span
            key={vertex}
            class={covered.has(vertex) ? "joint passed" : "joint"}
            style={standingAt(point)}
          />
        ))}
        {own.map(({ name, state, spot, label }) => (
          <button
            key={name}
            type="button"
            class={`is-${state} ${hint?.objects?.[0] === name ? "hinted" : ""}`}
            style={standingAt(spot)}
            tabIndex={name === stop ? 0 : -1}
            aria-label={label}
            title={label}
            aria-disabled={state !== "free"}
            onClick={() => state === "free" && onMove(options.get(name)?.typed ?? "")}
          >
            {name}
          </button>
        ))}
      </div>
    );
  };
  return (
    <div class="network vertices edges" role="toolbar" aria-label={piece.name} onKeyDown={moveFocus}>
      {drawings(edges.flat(), edges, room).map(part)}
    </div>
  );
}
