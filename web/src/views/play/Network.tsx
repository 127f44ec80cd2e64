import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { moveFocus } from "./keys";
import { drawing, linesOf, type Point, standingAt } from "./layers";
import type { PieceProps } from "./picture";

/** A graph that grows from its first word. The user picks an edge to cut, or a vertex to step to. */
export function Network({ area, piece, hint, width: room, onMove }: PieceProps) {
  const t = useWords(PLAY);
  const { edges = [], words = [], hasArrows } = piece.graph ?? {};
  const [root = ""] = words;
  const isWalk = area.picture === "walk";
  const drawn = drawing(root, edges, room, true);
  const { width, height, points } = drawn;
  const options = new Map(piece.options.map((option) => [option.objects?.[0], option]));
  let stops = 0;
  const target = (name: string, point: Point, label: string) => (
    <button
      key={name}
      type="button"
      class={hint?.objects?.[0] === name ? "hinted" : undefined}
      style={standingAt(point)}
      tabIndex={stops++ ? -1 : 0}
      aria-label={label}
      title={label}
      onClick={() => onMove(options.get(name)?.typed ?? "")}
    >
      {name}
    </button>
  );
  const lines = linesOf(drawn, edges).map((line) => {
    const [a, b] = line.ends;
    const steps = words.includes(a) && words.includes(b) ? words.indexOf(b) - words.indexOf(a) : 0;
    const isWalked = steps === 1 || (steps === -1 && !hasArrows);
    const look = isWalk ? (isWalked ? "walked" : "") : options.has(line.name) ? "standing" : "gone";
    return { ...line, look };
  });
  const cuts = lines.filter(({ look }) => look === "standing");
  const vertexLook = (vertex: string) => {
    if (isWalk) return vertex === words.at(-1) ? "token" : words.includes(vertex) ? "passed" : "";
    return vertex === root ? "token" : cuts.some(({ ends }) => ends.includes(vertex)) ? "joint" : "fallen";
  };
  return (
    <div class="network" role="toolbar" aria-label={piece.name} onKeyDown={moveFocus}>
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {lines.map(({ name, look, path }) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: the button on it does the same by keyboard
            <path
              key={name}
              class={look}
              d={path}
              onClick={() => look === "standing" && onMove(options.get(name)?.typed ?? "")}
            />
          ))}
          {hasArrows &&
            lines.map(({ name, arrowhead }) => <path key={name} class="arrowhead" d={arrowhead} />)}
        </svg>
        {[...points].map(([vertex, point]) =>
          isWalk && options.has(vertex) ? (
            target(vertex, point, t.moveTo(vertex))
          ) : (
            <span key={vertex} class={vertexLook(vertex)} style={standingAt(point)}>
              {(isWalk || vertex === root) && vertex}
            </span>
          ),
        )}
        {cuts.map(({ name, spot, ends }) => target(name, spot, t.cutEdge(name, ...ends)))}
      </div>
    </div>
  );
}
