import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { EXPLORE } from "../../language/views/explore";
import { Status } from "../../parts/Status";
import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { hurried, question } from "../../state/files";
import { ApplyLaw } from "../law/ApplyLaw";

interface Props {
  game: string;
  address: Address;
}

export function Period({ game, address }: Props) {
  const t = useWords(EXPLORE);
  const work = useAnswer(hurried(question(address, "period", game, {})), "aside");
  const period = work.answer;
  return (
    <section class="period">
      <h2>
        {t.period} {period?.proved && <span class="badge">{t.proved}</span>}
      </h2>
      <Status work={work} address={address} isAside />
      {period && "searched" in period && (
        <p>{"reason" in period ? t.noTheorem : t.noPeriod(period.searched)}</p>
      )}
      {period && "period" in period && (
        <p>
          {t.repeats(period.period, period.preperiod)}
          {period.saltus !== "0" && t.gains(period.saltus)}
        </p>
      )}
    </section>
  );
}

/** The law that fits the table, whose positions have `width` numbers. It may then have been proved. */
export function Guess({ game, width, address }: Props & { width: number }) {
  const t = useWords(EXPLORE);
  const work = useAnswer(question(address, "guess", game, {}), "aside");
  const guess = work.answer;
  return (
    <section class="law">
      <h2>
        {t.law}{" "}
        {guess?.law && (
          <span class={guess.proved ? "badge" : "badge guess"}>{guess.proved ? t.proved : t.guess}</span>
        )}
      </h2>
      <Status work={work} address={address} isAside />
      {guess && !guess.law && <p>{guess.dropped ? t.dropped : t.noLaw(guess.checked)}</p>}
      {guess?.kind && (
        <>
          <p>{t.lawOf[guess.kind]}</p>
          <pre>
            <Say of={guess.lines} between={"\n"} />
          </pre>
          {!guess.proved && <p class="quiet">{t.checked(guess.checked, guess.tested)}</p>}
          <ApplyLaw game={game} width={width} isGuess={!guess.proved} address={address} />
        </>
      )}
    </section>
  );
}
