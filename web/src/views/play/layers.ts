// Lays a graph out in layers, by the distance from one vertex.

export type Point = [x: number, y: number];

/** The pixels between two layers, and between two vertices of one. */
const SPACING = 76;
/** A narrow page may bring them this close, if their names are short. */
const LEAST_SPACING = 44;
/** What a loop may reach past the last vertex. */
const MARGIN = 16;
/** The width of the button on an edge. */
const BUTTON = 32;

/** Where each vertex that `root` reaches goes: x from 0 to 1, and y the number of its layer. */
function layers(root: string, edges: [string, string][]): { points: Map<string, Point>; widest: number } {
  const points = new Map<string, Point>();
  let widest = 0;
  for (let layer = [root], depth = 0; layer.length > 0; depth++) {
    for (const [at, vertex] of layer.entries()) points.set(vertex, [(at + 0.5) / layer.length, depth]);
    widest = Math.max(widest, layer.length);
    // Taking the next layer in the order of this one keeps a tree's edges from crossing.
    const next = layer.flatMap((vertex) => edges.filter((ends) => ends.includes(vertex)).flat());
    layer = [...new Set(next)].filter((vertex) => !points.has(vertex));
  }
  return { points, widest };
}

/** The point that an edge passes through. A loop, a level edge and a repeated one bow aside. */
function middle([x, y]: Point, [u, v]: Point, repeats: number): Point {
  if (x === u && y === v) return [x + 34 + 28 * repeats, y - 12];
  const length = Math.hypot(u - x, v - y);
  const bow = y === v ? 22 + 28 * repeats : 28 * Math.ceil(repeats / 2) * (-1) ** repeats;
  const side = Math.sign(u - x || v - y);
  return [(x + u) / 2 + (side * bow * (v - y)) / length, (y + v) / 2 - (side * bow * (u - x)) / length];
}

export function curve([x, y]: Point, [a, b]: Point, [u, v]: Point): string {
  if (x === u && y === v) return `M${x} ${y}Q${a} ${b - 30} ${a} ${b}T${x} ${y}`;
  return `M${x} ${y}Q${2 * a - (x + u) / 2} ${2 * b - (y + v) / 2} ${u} ${v}`;
}

/** A triangle at a point of an edge, pointing to its second end. */
function arrowhead([x, y]: Point, [a, b]: Point, [u, v]: Point): string {
  const length = Math.hypot(u - x, v - y);
  const [across, down] = length ? [(5 * (u - x)) / length, (5 * (v - y)) / length] : [0, 5];
  const back = `${a - across + down} ${b - down - across}L${a - across - down} ${b - down + across}`;
  return `M${a + across} ${b + down}L${back}Z`;
}

/** A connected part of a graph, in pixels. */
export interface Drawing {
  width: number;
  height: number;
  points: Map<string, Point>;
  /** The point that an edge passes through, if `repeats` earlier ones have its ends. */
  through(a: string, b: string, repeats: number): Point;
}

/**
 * The part that has `root`, within `room` pixels across if it can be. One that `grows` has its root at
 * the bottom, and any other its longer side across the page; but either is turned if it is then too wide.
 */
export function drawing(root: string, edges: [string, string][], room: number, grows = false): Drawing {
  const { points, widest } = layers(root, edges);
  const depth = 1 + Math.max(...[...points.values()].map(([, layer]) => layer));
  const least = [...points.keys()].some((name) => name.length > 3) ? SPACING : LEAST_SPACING;
  const isLong = !grows && depth > widest;
  const isTurned = (isLong ? depth : widest) * least > room - MARGIN ? depth < widest : isLong;
  const across = Math.min(Math.max((room - MARGIN) / (isTurned ? depth : widest), least), SPACING);
  const turned = ([x, y]: Point): Point => (isTurned ? [y, x] : [x, y]);
  const [inLayer, betweenLayers] = turned([across, SPACING]);
  const [width, height] = turned([inLayer * widest, betweenLayers * depth]);
  const place = (vertex: string): Point => {
    const [x, layer] = points.get(vertex) ?? [0, 0];
    return [inLayer * x * widest, betweenLayers * ((grows && !isTurned ? depth - 1 - layer : layer) + 0.5)];
  };
  return {
    width,
    height,
    points: new Map([...points.keys()].map((vertex) => [vertex, turned(place(vertex))])),
    through: (a, b, repeats) => turned(middle(place(a), place(b), repeats)),
  };
}

/** The parts that have these vertices. */
export function drawings(vertices: string[], edges: [string, string][], room: number): Drawing[] {
  const all: Drawing[] = [];
  for (const root of vertices) {
    if (!all.some(({ points }) => points.has(root))) all.push(drawing(root, edges, room));
  }
  return all;
}

/** An edge as it is drawn, with its number from 1. */
export interface Line {
  name: string;
  ends: [string, string];
  path: string;
  arrowhead: string;
  /** Where its button stands, clear of the others. */
  spot: Point;
}

/** Those of `edges` that a part has. */
export function linesOf({ points, through }: Drawing, edges: [string, string][]): Line[] {
  const taken = [...points.values()];
  return edges.flatMap((ends, index) => {
    const [from, to] = ends.map((vertex) => points.get(vertex));
    if (!from || !to) return [];
    const course = [from, through(...ends, repeatsOf(edges, index)), to] as const;
    const spot = clearSpot(...course, taken);
    taken.push(spot);
    return [
      { name: `${index + 1}`, ends, path: curve(...course), arrowhead: arrowhead(from, spot, to), spot },
    ];
  });
}

/** How many edges before that at `index` have its ends. */
function repeatsOf(edges: [string, string][], index: number): number {
  const [a, b] = edges[index] ?? [];
  return edges.slice(0, index).filter(([c, d]) => (a === c && b === d) || (a === d && b === c)).length;
}

/** The style of what stands at a point. */
export function standingAt([x, y]: Point): { left: string; top: string } {
  return { left: `${x}px`, top: `${y}px` };
}

/** A point of an edge for its button: the middle, or else one that is clear of those `taken`. */
function clearSpot(from: Point, through: Point, to: Point, taken: Point[]): Point {
  const room = ([x, y]: Point) => Math.min(BUTTON, ...taken.map(([u, v]) => Math.hypot(u - x, v - y)));
  const along = (share: number): Point => {
    const bowed = (axis: 0 | 1) =>
      from[axis] +
      share * (to[axis] - from[axis]) +
      4 * share * (1 - share) * (through[axis] - (from[axis] + to[axis]) / 2);
    return [bowed(0), bowed(1)];
  };
  return [0.5, 0.65, 0.35, 0.75, 0.25, 0.58, 0.42]
    .map(along)
    .reduce((best, own) => (room(own) > room(best) ? own : best));
}
