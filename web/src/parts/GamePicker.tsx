import { useWords } from "../language";
import { GAMES, GRAPH_GAMES } from "../solver/protocol";
import { FIRST_TRIES, GAME_OF } from "../state/files";
import { Menu } from "./Menu";

/** The page has one graph, whose first vertex is `a`. */
const ON_OWN_GRAPH = GRAPH_GAMES.map((game) => {
  const usage = game.usage.replace("FILE", "graph.txt");
  return { ...game, usage, example: game.example.includes(" ") ? `${usage} a` : usage };
});

interface Props {
  /** What the games must have. The user's own rules may. */
  having?: "table" | "tally";
  onPick(example: string): void;
}

/** The games of the catalog, and the user's own. It gives an example of the one that is picked. */
export function GamePicker({ having, onPick }: Props) {
  const t = useWords();
  const own = (["rule", "rules"] as const).map((kind) => {
    const text = t.ownRules[kind];
    return { usage: GAME_OF[kind], example: FIRST_TRIES[kind], en: text, zh: text, table: true, tally: true };
  });
  const games = [...GAMES, ...own, ...ON_OWN_GRAPH].filter((game) => !having || game[having]);
  const items = games.map((game) => ({
    name: game.usage,
    about: game[t.tag],
    onPick: () => onPick(game.example),
  }));
  return <Menu label={t.pickGame} items={items} />;
}

/** Such as `0.137`. */
const CODE = /(?<!\S)[048c]!?\.[\da-f![\]]{1,30}/i;

/** The entries of the games that `text` names. */
export function gamesIn(text: string): typeof GAMES {
  const words = text.slice(0, 1000).toLowerCase().split(/\s+/);
  const isNamed = (usage: string, word: string) =>
    usage === "CODE" ? CODE.test(word) : usage.replace(/:.*/, ":") === word.replace(/:.*/, ":");
  return [...GAMES, ...ON_OWN_GRAPH].filter(({ usage }) => words.some((word) => isNamed(usage, word)));
}

/** What a move is, in each game that `text` names. */
export function GameRules({ text }: { text: string }) {
  const { tag } = useWords();
  const games = gamesIn(text);
  if (games.length === 0) return null;
  return (
    <dl class="remarks rules">
      {games.map((game) => (
        <div key={game.usage}>
          <dt>{game.usage === "CODE" ? CODE.exec(text)?.[0] : game.usage}</dt> <dd>{game[tag]}</dd>
        </div>
      ))}
    </dl>
  );
}
