import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { useWords } from "../language";
import { deedOf } from "../language/deeds";
import type { MoveText } from "../solver/protocol";

/** In a game in progress each component keeps the label that it began with. */
export const Labels = createContext<string[]>([]);

export function Index({ of }: { of: number }) {
  return <span class="index">#{useContext(Labels)[of] ?? of + 1}</span>;
}

/** What a move does in words, or else what it leaves. */
export function Deed({ move }: { move: MoveText }) {
  const t = useWords();
  const words = deedOf(t, move);
  return <span class={words ? "deed" : undefined}>{words ?? `→ ${move.to.join(" + ") || t.nothing}`}</span>;
}

export function MoveName({ move }: { move: MoveText }) {
  return (
    <span class="move">
      <Index of={move.index} /> {move.from}{" "}
      <b>
        <Deed move={move} />
      </b>
    </span>
  );
}
