// A group of buttons is one stop for Tab, and the arrow keys move inside it.

import { useState } from "preact/hooks";

type Press = KeyboardEvent & { currentTarget: HTMLElement };

function focusBy(event: Press, stepFrom: (at: number) => number | undefined): void {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const step = stepFrom(at);
  if (step === undefined) return;
  event.preventDefault();
  buttons[at + step]?.focus();
}

/** For buttons in a row. */
export function moveFocus(event: Press): void {
  focusBy(event, () => ({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 })[event.key]);
}

/** The attributes of a grid whose cells are all buttons, and those of its cell `at`. Tab leads to `start`. */
export function useGrid(label: string, columns: number, start: number) {
  const [visited, setVisited] = useState<{ start: number; at: number }>();
  const stop = visited?.start === start ? visited.at : start;
  const onKeyDown = (event: Press) =>
    focusBy(event, (at) => {
      const column = at % columns;
      return {
        ArrowLeft: column > 0 ? -1 : 0,
        ArrowRight: column < columns - 1 ? 1 : 0,
        ArrowUp: -columns,
        ArrowDown: columns,
        Home: -column,
        End: columns - 1 - column,
      }[event.key];
    });
  const grid = { role: "toolbar" as const, "aria-label": label, style: { "--columns": columns }, onKeyDown };
  const cell = (at: number) => ({ tabIndex: at === stop ? 0 : -1, onFocus: () => setVisited({ start, at }) });
  return [grid, cell] as const;
}
