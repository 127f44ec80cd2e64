import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { PLAY } from "../../language/views/play";
import { Deed } from "../../parts/MoveName";
import { TextField } from "../../parts/TextField";
import { moveFocus } from "./keys";
import type { PieceProps } from "./picture";

const FIRST_LISTED = 24;

/** Serves any game: its first moves as buttons, and a field for the others. */
export function MoveList({ piece, hint, onMove }: PieceProps) {
  const words = useWords();
  const t = useWords(PLAY);
  const [typed, setTyped] = useState("");
  const [listed, setListed] = useState(FIRST_LISTED);
  const submit = (event: Event) => {
    event.preventDefault();
    if (typed.trim()) onMove(`${piece.index + 1} ${typed}`);
  };
  const example = piece.options.find(({ typed }) => typed.length < 30)?.typed;
  const hasMore = piece.hasMoreOptions || piece.options.length > listed;
  if (piece.options.length === 0 && !hasMore) return <span class="quiet">{t.noMove}</span>;
  return (
    <>
      <div class="options" role="toolbar" aria-label={`${t.allMoves}: ${piece.name}`} onKeyDown={moveFocus}>
        {piece.options.slice(0, listed).map((option, at) => (
          <button
            key={option.typed}
            type="button"
            class={hint?.typed === option.typed ? "hinted" : undefined}
            tabIndex={at ? -1 : 0}
            onClick={() => onMove(option.typed)}
          >
            <Deed move={option.move} />
          </button>
        ))}
      </div>
      {hasMore && (
        <form class="row" onSubmit={submit}>
          <TextField
            label={t.leave}
            hint={example && t.suchAs(example.slice(example.indexOf(" ") + 1))}
            value={typed}
            onInput={setTyped}
          />
          <button type="submit">{t.submit}</button>
          {piece.options.length > listed && (
            <button type="button" onClick={() => setListed(piece.options.length)}>
              {words.listMore}
            </button>
          )}
        </form>
      )}
    </>
  );
}
