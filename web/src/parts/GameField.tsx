import { useWords } from "../language";
import { EXPLORE } from "../language/views/explore";
import type { Failure } from "../solver/protocol";
import { go } from "../state/address";
import { gamesIn } from "./GamePicker";
import type { Action } from "./Status";
import { TextField } from "./TextField";

/** For a view about one game as a whole. A game that has no table is offered to Solve. */
export function GameField({ game, fault }: { game: string; fault?: Failure }) {
  const t = useWords(EXPLORE);
  const listed = gamesIn(game).find(({ table }) => !table);
  // An example on a graph may name a vertex that the user's has not.
  const p = listed && (listed.usage.includes(":") ? game : listed.example);
  const actions: Action[] = p ? [[t.solveIt(p), () => go({ view: "solve", p })]] : [];
  return (
    <TextField
      class="large"
      label={t.game}
      hint={t.gameHint}
      value={game}
      fault={fault}
      actions={actions}
      onInput={(text) => go({ game: text }, "type")}
    />
  );
}
