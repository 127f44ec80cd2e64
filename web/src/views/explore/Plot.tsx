import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { grouped } from "../../parts/numbers";
import { ENDLESS, type Entries, type Question } from "../../solver/protocol";
import { heights, paintHeatMap, paintScatter, rise } from "./paint";
import { clamp, entryAt, moved, type Point, pointAt, ticks, type Window, whole, zoomed } from "./window";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Props {
  table: Entries;
  asked?: Question<"table">;
  write(entry: number): string;
  onPick(point: Point): void;
}

interface State {
  asked?: Question<"table">;
  /** With none, it shows all of a table that grows. */
  window?: Window;
  pointer?: Point;
}

/** A scatter plot, or for a grid a heat map, that can be zoomed, moved and pointed at. */
export function Plot({ table, asked, write, onPick }: Props) {
  const t = useWords(EXPLORE);
  const canvas = useRef<HTMLCanvasElement>(null);
  const grabbed = useRef<{ at: Point; window: Window }>(undefined);
  const [last, setState] = useState<State>({});
  const state: State = last.asked === asked ? last : { asked };
  const all = useMemo(() => whole(table), [table]);
  const { window = all, pointer } = state;
  const change = (next: State) => setState({ ...state, ...next });
  const { max, top } = useMemo(
    () => (table.isGrid ? { max: 1, top: 1 } : heights(table, window)),
    [table, window],
  );

  useEffect(() => {
    const own = canvas.current;
    if (!own) return;
    const paint = () => {
      [own.width, own.height] = [own.clientWidth * devicePixelRatio, own.clientHeight * devicePixelRatio];
      if (table.isGrid) paintHeatMap(own, table, window);
      else paintScatter(own, table, window, top);
    };
    // It calls `paint` once at the start.
    const observer = new ResizeObserver(paint);
    observer.observe(own);
    addEventListener("themechange", paint);
    return () => {
      observer.disconnect();
      removeEventListener("themechange", paint);
    };
  }, [table, window, top]);

  const partsAt = ({
    clientX,
    clientY,
    currentTarget,
  }: MouseEvent & { currentTarget: HTMLElement }): Point => {
    const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (bottom - clientY) / height];
  };
  const partsOf = ([x, y]: Point): Point => [
    (x + 0.5 - window.start[0]) / window.size,
    table.isGrid ? (y + 0.5 - window.start[1]) / window.size : rise(entryAt(table, [x, y]), top),
  ];
  const isInView = pointer && partsOf(pointer).every((part) => part >= 0 && part <= 1);
  const zoom = (factor: number, fixed: Point = isInView ? partsOf(pointer) : [0.5, 0.5]) =>
    change({ window: zoomed(table, window, factor, fixed) });
  const drag = (at: Point) => {
    const from = grabbed.current;
    if (!from) return change({ pointer: pointAt(table, window, at) });
    change({
      window: moved(table, from.window, [
        (from.at[0] - at[0]) * window.size,
        (from.at[1] - at[1]) * window.size,
      ]),
    });
  };
  const press = (event: KeyboardEvent) => {
    const [arrow, factor] = [ARROWS[event.key], { "+": 2, "=": 2, "-": 0.5 }[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || factor)) return;
    event.preventDefault();
    if (!arrow) return zoom(factor ?? 1);
    const [from, step] = [pointer ?? pointAt(table, window, [0, 0]), Math.ceil(window.size / 200)];
    const along = (axis: 0 | 1) => clamp(from[axis] + arrow[axis] * step, 0, table.side - 1);
    const to: Point = [along(0), table.isGrid ? along(1) : 0];
    const beyond = (axis: 0 | 1) =>
      to[axis] - clamp(to[axis], window.start[axis], window.start[axis] + window.size - 1);
    change({
      pointer: to,
      ...((beyond(0) || beyond(1)) && { window: moved(table, window, [beyond(0), beyond(1)]) }),
    });
    onPick(to);
  };

  const along = (axis: 0 | 1) => ticks(window.start[axis], window.start[axis] + window.size - 1, 5);
  const upward: [string, number][] = table.isGrid
    ? along(1).map((y) => [String(y), partsOf([0, y])[1]])
    : [...ticks(0, max, 6), ...(top > max ? [ENDLESS] : [])].map((entry) => [write(entry), rise(entry, top)]);
  const percent = (part: number) => `${100 * part}%`;
  const reading = (point: Point) => {
    const [place, entry] = [
      table.isGrid ? `(${point[1]}, ${point[0]})` : grouped(point[0]),
      entryAt(table, point),
    ];
    return t.reading(place, entry ? write(entry) : `${write(entry)} (${t.losing})`);
  };
  return (
    <figure class={table.isGrid ? "plot square" : "plot"}>
      <div
        class={window.size < table.side ? "area zoomed" : "area"}
        role="application"
        aria-label={t.plot}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
        tabIndex={0}
        onKeyDown={press}
        onWheel={(event) => {
          // The wheel alone scrolls the page. A pinch on a touchpad comes as Ctrl and the wheel.
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          zoom(Math.exp(-clamp(event.deltaY, -200, 200) / 300), partsAt(event));
        }}
        onPointerDown={(event) => {
          const point = pointAt(table, window, partsAt(event));
          event.currentTarget.setPointerCapture(event.pointerId);
          grabbed.current = { at: partsAt(event), window };
          change({ pointer: point });
          onPick(point);
        }}
        onPointerMove={(event) => drag(partsAt(event))}
        onLostPointerCapture={() => {
          grabbed.current = undefined;
        }}
      >
        {upward.map(([text, part]) => (
          <span key={text} class="tick up" style={{ bottom: percent(part) }} data-text={text} />
        ))}
        {along(0).map((x) => (
          <span key={x} class="tick along" style={{ left: percent(partsOf([x, 0])[0]) }} data-text={x} />
        ))}
        <canvas ref={canvas} />
        {isInView && (
          <span
            class="ring"
            style={{ left: percent(partsOf(pointer)[0]), bottom: percent(partsOf(pointer)[1]) }}
          />
        )}
      </div>
      <figcaption class="row">
        <output>{pointer ? reading(pointer) : <span class="quiet">{t.pointHint}</span>}</output>
        <button type="button" aria-label={t.zoomIn} onClick={() => zoom(2)}>
          +
        </button>
        <button type="button" aria-label={t.zoomOut} onClick={() => zoom(0.5)}>
          −
        </button>
        <button type="button" onClick={() => change({ window: undefined })}>
          {t.showAll}
        </button>
      </figcaption>
    </figure>
  );
}
