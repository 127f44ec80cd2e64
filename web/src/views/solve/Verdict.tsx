import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { Guessed } from "../../parts/Guessed";
import type { Known, Solved } from "../../solver/protocol";

export function Verdict({ solved, isInPlay }: { solved: Solved; isInPlay?: boolean }) {
  const t = useWords();
  const known = (part: Known) => (part.is === "given" ? <b>{part.text}</b> : <i>{t.known[part.is]}</i>);
  return (
    <div
      class={`verdict ${solved.outcome}`}
      data-json={solved.json.length < 100_000 ? solved.json : undefined}
    >
      <h2>{(isInPlay ? t.inPlay : t.outcomes)[solved.outcome]}</h2>
      <div class="figures">
        <p>
          {t.value}
          {known(solved.value)}
        </p>
        <p>
          {t.count}
          {known(solved.count)}
        </p>
      </div>
      {solved.unlisted && (
        <p class="quiet">
          <Say of={solved.unlisted} isWhole />
        </p>
      )}
      {solved.isCut && <p class="quiet">{t.cut}</p>}
      <Guessed laws={solved.laws} />
    </div>
  );
}
