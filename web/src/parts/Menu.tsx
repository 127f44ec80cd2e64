import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";

export interface Item {
  name: string;
  about?: string;
  onPick(): void;
}

/** For a choice that replaces what was typed. In a `select`, one arrow key would make it. */
export function Menu({ label, items }: { label: string; items: Item[] }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setIsOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setIsOpen(false)}>
          <ul class="menu">
            {items.map(({ name, about, onPick }) => (
              <li key={name}>
                <button type="submit" onClick={onPick}>
                  <code>{name}</code> <span class="quiet">{about}</span>
                </button>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}
