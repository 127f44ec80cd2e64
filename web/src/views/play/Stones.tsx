import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { moveFocus } from "./keys";
import { keyOf, optionsByKey, type PictureProps, upTo } from "./picture";

/** A heap. Pointing at a stone takes it and all to its right, and their places stay empty. */
export function Stones({ area, hint, last, onMove }: PictureProps) {
  const t = useWords(PLAY);
  const [[piece], [room = 0]] = [area.pieces, area.room];
  const [heap = 0] = piece?.numbers ?? [];
  const name = piece?.name ?? area.game;
  const options = optionsByKey(piece);
  const taken = last?.is === "take" ? Number(last.amount) : 0;
  const stop = upTo(heap).findLast((left) => options.has(keyOf([left])));
  const stone = (left: number) => {
    if (left >= heap)
      return <span key={left} class={left < heap + taken ? "stone gone last" : "stone gone"} />;
    const option = options.get(keyOf([left]));
    const look = hint && left >= Number(hint.move.to[0] ?? 0) ? "stone hinted" : "stone";
    if (!option) return <span key={left} class={look} />;
    const label = t.take(heap - left, name);
    return (
      <button
        key={left}
        type="button"
        class={look}
        tabIndex={left === stop ? 0 : -1}
        aria-label={label}
        title={label}
        onClick={() => onMove(option.typed)}
      />
    );
  };
  return (
    <div class="stones" role="toolbar" aria-label={name} onKeyDown={moveFocus}>
      {upTo(room).map(stone)}
    </div>
  );
}
