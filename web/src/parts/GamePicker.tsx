import { useWords } from "../language";
import type { GameInfo } from "../solver/protocol";
import { useAnswer } from "../solver/useAnswer";
import { FIRST_TRIES, GAME_OF } from "../state/files";

let catalog: GameInfo[] | undefined;

/** Every game of the catalog, and the user's own. It gives an example of the one that is picked. */
export function GamePicker({ onPick }: { onPick(example: string): void }) {
  const t = useWords();
  catalog = useAnswer(catalog ? undefined : { ask: "catalog" }).answer ?? catalog;
  const own = [
    { usage: GAME_OF.rules, rule: t.ownFiles.rules, example: FIRST_TRIES.rules },
    { usage: GAME_OF.graph, rule: t.ownFiles.graph, example: FIRST_TRIES.graph },
    ...(["hackenbush", "geography"] as const).map((name) => ({
      usage: `${name}:graph.txt`,
      rule: t.ownFiles[name],
      example: `${name}:graph.txt a`,
    })),
    { usage: "node-kayles:graph.txt", rule: t.ownFiles.nodeKayles, example: "node-kayles:graph.txt" },
  ];
  const pick = (select: HTMLSelectElement) => {
    if (select.value) onPick(select.value);
  };
  return (
    <select class="picker" aria-label={t.pickGame} onChange={(event) => pick(event.currentTarget)}>
      <option value="">{t.pickGame}</option>
      {[...(catalog ?? []), ...own].map(({ usage, rule, example }) => (
        <option key={usage} value={example}>
          {usage} — {t.gameRules[usage] ?? rule}
        </option>
      ))}
    </select>
  );
}
