import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../language";

interface Props {
  title: string;
  children: ComponentChildren;
  onClose(): void;
}

/** It is open while it is drawn. Any button in it closes it, and a text box in it is selected. */
export function Dialog({ title, children, onClose }: Props) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("textarea")?.select();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <form method="dialog">
        <div class="row">
          <strong id={id}>{title}</strong>
          <button type="submit">{useWords().close}</button>
        </div>
        {children}
      </form>
    </dialog>
  );
}
