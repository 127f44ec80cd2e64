import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { PLAY } from "../../language/views/play";
import { GameRules } from "../../parts/GamePicker";
import type { Area, Failure } from "../../solver/protocol";
import { howToPlay } from "./AreaView";

/** The rule of each game, and how its moves are made here. */
export function Instructions({ areas }: { areas: Area[] }) {
  const [play, { marks }] = [useWords(PLAY), useWords()];
  return (
    <div class="instructions">
      <GameRules text={[...new Set(areas.map(({ game }) => game))].join(" ")} />
      <p>{howToPlay(areas, play.how).join(marks.space)}</p>
    </div>
  );
}

/** It stays in view, and moves nothing on the board. */
export function NoMove({ area, failure }: { area: Area; failure: Failure }) {
  return (
    <div class="problem input refused" role="alert">
      <strong>{useWords(PLAY).refused}</strong>
      {!area.picture && (
        <p>
          <Say of={failure.messages} isWhole />
        </p>
      )}
      {area.picture ? <Instructions areas={[area]} /> : <GameRules text={area.game} />}
    </div>
  );
}
