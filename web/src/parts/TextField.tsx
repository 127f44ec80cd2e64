import { useId } from "preact/hooks";
import type { Failure } from "../solver/protocol";
import { type Action, Refusal } from "./Status";

interface Props {
  label: string;
  /** A few words beside the label. */
  hint?: string;
  /** A sentence or two below the field. */
  help?: string;
  value: string;
  class?: string;
  /** What is wrong with its text, and the ways to mend that. */
  fault?: Failure;
  actions?: Action[];
  onInput(value: string): void;
}

export function TextField({ label, hint, help, value, fault, actions, onInput, class: kind = "" }: Props) {
  const id = useId();
  // A link may hold line breaks. The field would drop them, and so join the numbers around them.
  const line = value.replace(/[\r\n]/g, " ");
  const described = [fault && `${id}-fault`, help && `${id}-help`].filter(Boolean).join(" ");
  return (
    <>
      <div class={`field ${kind}`}>
        <label for={id}>
          {label} {hint && <small>{hint}</small>}
        </label>
        <input
          id={id}
          type="text"
          value={line}
          aria-invalid={fault !== undefined}
          aria-describedby={described || undefined}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        {help && <Help id={`${id}-help`} text={help} />}
      </div>
      {fault && <Refusal id={`${id}-fault`} failure={fault} actions={actions} />}
    </>
  );
}

/** What `text` has in backticks is shown as code. */
export function Help({ id, text }: { id: string; text: string }) {
  return (
    <p id={id} class="help">
      {text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
    </p>
  );
}
