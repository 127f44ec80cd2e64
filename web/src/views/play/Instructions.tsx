import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { PLAY } from "../../language/views/play";
import { GameRules } from "../../parts/GamePicker";
import type { Area, Failure } from "../../solver/protocol";
import { howToPlay } from "./AreaView";

/** In a game with a name, such as Kayles, the rule says all if any run of the right length may fall. */
function isWorthTelling(game: string, code: Area["code"]): boolean {
  return code.length > 0 && (game.includes(".") || code.some(([, rows]) => rows.length !== 3));
}

/** The rule of each game, and how its moves are made here. */
export function Instructions({ areas }: { areas: Area[] }) {
  const [play, { marks }] = [useWords(PLAY), useWords()];
  return (
    <div class="instructions">
      <GameRules text={[...new Set(areas.map(({ game }) => game))].join(" ")} />
      {[...new Map(areas.map(({ game, code }) => [game, code]))].map(
        ([game, code]) =>
          isWorthTelling(game, code) && (
            <p key={game} class="quiet">
              {play.code(game, code)}
            </p>
          ),
      )}
      <p>{howToPlay(areas, play.how).join(marks.space)}</p>
    </div>
  );
}

/** It stays in view, and moves nothing on the board. */
export function NoMove({ area, failure }: { area: Area; failure: Failure }) {
  return (
    <div class="problem input refused" role="alert">
      <strong>{useWords(PLAY).refused}</strong>
      {area.picture ? (
        <Instructions areas={[area]} />
      ) : (
        <>
          <p>
            <Say of={failure.messages} isWhole />
          </p>
          <GameRules text={area.game} />
        </>
      )}
    </div>
  );
}
