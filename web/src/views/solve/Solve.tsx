import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { CopyButton } from "../../parts/CopyButton";
import { EachGraph, hasManyGraphs } from "../../parts/EachGraph";
import { GameRules } from "../../parts/GamePicker";
import { ExactOnly, useGuessOffer } from "../../parts/Guessed";
import { Link } from "../../parts/Link";
import { PositionForm, positionOf } from "../../parts/PositionForm";
import { Status } from "../../parts/Status";
import { byField, useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { solving } from "../../state/files";
import { Reasoning } from "./Reasoning";
import { Verdict } from "./Verdict";
import { WholeQuotient } from "./WholeQuotient";

const EXAMPLES = ["3 5 7", "1 2 3", "bash:3 10 20", "wythoff 3 6", "kayles 9 + nim 5", "kayles 10^18"];
const MOVES = [20, 200];

export function Solve({ address }: { address: Address }) {
  const t = useWords();
  const position = positionOf(address);
  const [listedInFull, setListedInFull] = useState<string>();
  const most = MOVES[Number(listedInFull === position)] ?? 0;
  const question = solving(address, position, { most, guess: address.guess === "1" });
  const work = useAnswer(position.trim() ? question : undefined);
  const solved = work.answer;
  const [faults, rest] = byField(work, "subject");
  const offers = useGuessOffer(work, position, address);
  return (
    <>
      <PositionForm address={address} fault={faults.subject} />
      <p class="examples">
        <span class="quiet">{t.examples}</span>
        {EXAMPLES.map((p) => (
          <Link key={p} from={address} to={{ p }}>
            {p}
          </Link>
        ))}
      </p>
      <GameRules text={position} />
      {hasManyGraphs(work.failure) ? (
        <EachGraph address={address} position={position} />
      ) : (
        <Status work={rest} address={address} offers={offers} />
      )}
      <div aria-live="polite">{solved && <Verdict solved={solved} />}</div>
      {solved && (
        <div aria-busy={work.isBusy}>
          <Reasoning
            solved={solved}
            onListMore={most === MOVES[0] ? () => setListedInFull(position) : undefined}
          />
          {address.misere === "1" && <WholeQuotient address={address} position={position} />}
          <p class="row">
            <Link class="button primary" from={address} to={{ view: "play" }}>
              {t.playIt}
            </Link>
            <CopyButton label={t.copyJson} text={() => solved.json} />
            <ExactOnly address={address} />
          </p>
        </div>
      )}
    </>
  );
}
