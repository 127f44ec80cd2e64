// What takes the place of Grundy values in misère play.

import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { Presentation } from "../../parts/Quotient";
import { Status } from "../../parts/Status";
import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { hurried, question } from "../../state/files";

interface Props {
  game: string;
  address: Address;
}

export function MisereQuotient({ game, address }: Props) {
  const t = useWords(EXPLORE);
  const work = useAnswer(hurried(question(address, "quotient", game, {})), "aside");
  const quotient = work.answer;
  return (
    <section class="quotient">
      <h2>
        {t.quotient} {quotient?.period && <span class="badge">{t.proved}</span>}
      </h2>
      <Status work={work} address={address} isAside />
      {quotient && (
        <>
          <p>
            {t.order(quotient.names.length)}
            {quotient.period
              ? t.complete(quotient.period, quotient.preperiod ?? "")
              : t.partial(Number(quotient.heaps))}
          </p>
          <Presentation quotient={quotient} />
        </>
      )}
    </section>
  );
}

export function Genus({ game, to, address }: Props & { to: string }) {
  const t = useWords(EXPLORE);
  const work = useAnswer(hurried(question(address, "genus", game, { to, misere: true })), "aside");
  const { symbols = [], hasMore } = work.answer ?? {};
  return (
    <section class="genus">
      <h2>{t.genus}</h2>
      <dl class="symbols">
        {symbols.map((symbol, heap) => (
          <div key={heap}>
            <dt>{heap}</dt>
            <dd>
              {symbol.split("^")[0]}
              <sup>{symbol.split("^")[1]}</sup>
            </dd>
          </div>
        ))}
      </dl>
      {(hasMore || work.isPart) && (
        <p class="quiet">{(work.isPart ? t.genusSoFar : t.genusEnds)(symbols.length - 1)}</p>
      )}
      <Status work={work} address={address} isAside />
    </section>
  );
}
