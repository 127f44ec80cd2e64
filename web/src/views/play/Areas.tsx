import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board, Offer } from "../../solver/protocol";
import { AreaView } from "./AreaView";

/** A second tap this soon after a move and this near to it, in pixels, is a part of the first. */
const DOUBLE_TAP = { milliseconds: 400, distance: 20 };

interface Props {
  board: Board;
  hint?: Offer;
  isWaiting: boolean;
  isBusy: boolean;
  /** Whenever it changes, all that was picked is let go. */
  turn: string;
  onMove(typed: string): void;
}

/** The areas of a board. Only one of them at a time has something picked. */
export function Areas({ board, hint, isWaiting, isBusy, turn, onMove }: Props) {
  const [pick, setPick] = useState<{ label: string; picked: string[] }>();
  useLayoutEffect(() => setPick(undefined), [turn]);
  useLayoutEffect(() => {
    const release = (event: KeyboardEvent) => event.key === "Escape" && setPick(undefined);
    addEventListener("keydown", release);
    return () => removeEventListener("keydown", release);
  }, []);

  const list = useRef<HTMLOListElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  const clicks = useRef<{ latest?: MouseEvent; moving?: MouseEvent; turn?: string }>({}).current;
  const dropSecondTap = (event: MouseEvent) => {
    const { moving } = clicks;
    const isSecond =
      moving &&
      clicks.turn !== turn &&
      event.timeStamp - moving.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.pageX - moving.pageX, event.pageY - moving.pageY) < DOUBLE_TAP.distance;
    // A click by a key has no count.
    clicks.latest = event.detail > 0 ? event : undefined;
    if (!isSecond) clicks.moving = undefined;
    if (!isSecond || !clicks.latest) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const move = (typed: string) => {
    [clicks.moving, clicks.turn] = [clicks.latest, turn];
    onMove(typed);
  };
  return (
    <ol
      ref={list}
      class={isWaiting ? "pieces waiting" : "pieces"}
      aria-busy={isBusy}
      onClickCapture={dropSecondTap}
    >
      {board.areas.map((area) => (
        <AreaView
          key={area.label}
          area={area}
          hint={hint && board.labels[hint.move.index] === area.label ? hint : undefined}
          last={board.last?.[0] === area.label ? board.last[1].deed : undefined}
          picked={pick?.label === area.label ? pick.picked : []}
          width={width}
          onPick={(picked) => setPick({ label: area.label, picked })}
          onMove={move}
        />
      ))}
    </ol>
  );
}
