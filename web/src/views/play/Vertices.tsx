import { useWords } from "../../language";
import { curve, layers, middle, type Point, SPACING } from "./layers";
import { moveFocus, type PictureProps } from "./picture";

/** A graph, one connected part after another. The user picks a vertex. */
export function Vertices({ piece, hintedObjects, onMove }: PictureProps) {
  const t = useWords().play;
  const { edges = [], words: chosen = [] } = piece.graph ?? {};
  const options = new Map(piece.options.map((option) => [option.objects?.[0] ?? "", option]));
  // A vertex with no edge is known only from the moves. Sorting keeps it in its place once it is chosen.
  const vertices = [...edges.flat(), ...[...options.keys(), ...chosen].sort()];
  const parts: ReturnType<typeof layers>[] = [];
  for (const root of vertices) {
    if (!parts.some(({ points }) => points.has(root))) parts.push(layers(root, edges));
  }
  const stop = vertices.find((vertex) => options.has(vertex)) ?? vertices[0];

  const target = (vertex: string, [left, top]: Point) => {
    const option = options.get(vertex);
    const state = option ? "free" : chosen.includes(vertex) ? "chosen" : "blocked";
    const label = t.vertex(vertex, t.states[state]);
    return (
      <button
        key={vertex}
        type="button"
        class={`is-${state} ${hintedObjects?.[0] === vertex ? "hinted" : ""}`}
        style={{ left: `${left}px`, top: `${top}px` }}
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
  const part = ({ points, widest }: (typeof parts)[number]) => {
    const depth = 1 + Math.max(...[...points.values()].map(([, layer]) => layer));
    // The longer side goes across the page.
    const turned = ([x, y]: Point): Point => (depth > widest ? [y, x] : [x, y]);
    const [width, height] = turned([SPACING * widest, SPACING * depth]);
    const place = (vertex: string): Point => {
      const [x, layer] = points.get(vertex) ?? [0, 0];
      return [SPACING * x * widest, SPACING * (layer + 0.5)];
    };
    const line = ([a, b]: [string, string]) => (
      <path
        class={options.has(a) && options.has(b) ? undefined : "spent"}
        d={curve(turned(place(a)), turned(middle(place(a), place(b), 0)), turned(place(b)))}
      />
    );
    return (
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.filter(([a, b]) => points.has(a) && a !== b).map(line)}
        </svg>
        {[...points.keys()].map((vertex) => target(vertex, turned(place(vertex))))}
      </div>
    );
  };
  return (
    <div class="network vertices" role="toolbar" aria-label={piece.name} onKeyDown={moveFocus}>
      {parts.map(part)}
    </div>
  );
}
