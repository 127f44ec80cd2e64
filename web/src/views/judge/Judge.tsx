import { useMemo } from "preact/hooks";
import { useWords } from "../../language";
import { JUDGE } from "../../language/views/judge";
import { Status } from "../../parts/Status";
import { type Ending, TYPED_TEXT } from "../../solver/protocol";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, pageOf } from "../../state/address";
import { question } from "../../state/files";
import { heldFile } from "../../state/held";
import { Answers, PAGE } from "./Answers";
import { Layout, Problems } from "./Layout";
import { expectedOf, formatOf, sampleOf } from "./problems";
import { Texts } from "./Texts";
import "../../styles/judge.css";

export function Judge({ address }: { address: Address }) {
  const t = useWords(JUDGE);
  const [text, expected] = [address.input ?? sampleOf(address)?.input ?? "", expectedOf(address)];
  const typed = useMemo(() => new File([text], t.input, { type: TYPED_TEXT }), [text, t.input]);
  const input = heldFile(address.held) ?? typed;
  const { answer, position, words, cases, ...layout } = formatOf(address);
  const request = {
    ...layout,
    // A word that means nothing goes to the solver as it is, to be refused.
    cases: cases as Ending,
    words: answer === "winner" ? words : undefined,
    misere: address.misereCases === "1",
  };
  const [first] = pageOf(address);
  const work = useAnswer({ ...question(address, "judge", position, request), input });
  const page = { of: request, first, count: PAGE };
  const reading = useAnswer({ ...question(address, "cases", position, page), input }, "aside");
  const [faults, rest] = byField(work, "subject", "preamble", "case", "line", "words");
  const isInInput = rest.failure?.cause === "input" && rest.failure.shown?.source === "input";
  const hasLayoutFault = Object.keys(faults).length > 0;
  return (
    <div class="judge">
      <div class="form">
        <p class="quiet">{t.about}</p>
        <Problems address={address} />
        <Texts
          address={address}
          text={text}
          input={input}
          expected={expected}
          fault={isInInput ? rest.failure : undefined}
        />
      </div>
      <section class="output">
        <h2>{t.output}</h2>
        {!isInInput && <Status work={rest} address={address} />}
        {hasLayoutFault && <p class="quiet">{t.mendLayout}</p>}
        <Answers
          request={work.asked?.request ?? request}
          judged={work.answer}
          isPart={work.isPart}
          read={reading.answer}
          first={reading.asked?.request.first ?? first}
          expectedText={expected}
          address={address}
        />
      </section>
      <Layout address={address} faults={faults} plainPosition={reading.answer?.plainPosition} />
    </div>
  );
}
