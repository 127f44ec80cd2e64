import { useEffect, useState } from "preact/hooks";
import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { PROOF } from "../../language/views/proof";
import { Options } from "../../parts/Choice";
import { CopyButton } from "../../parts/CopyButton";
import { Status } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import type { Language, Proved } from "../../solver/protocol";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { question } from "../../state/files";
import { ApplyLaw } from "./ApplyLaw";
import { Automaton } from "./Automaton";

const LANGUAGES: [Language, string][] = [
  ["python", "Python"],
  ["cpp", "C++"],
  ["dot", "Graphviz"],
  ["walnut", "Walnut"],
];

interface Props {
  game: string;
  address: Address;
}

/** The law that is found and proved, or the verdict on the user's own. */
export function Law({ game, address }: Props) {
  const t = useWords(PROOF);
  const misere = address.misere === "1";
  const [own, kind] = [address.law ?? "", address.lawOf === "value" && !misere ? "value" : "lost"] as const;
  const request = { misere, ...(own.trim() && { [kind]: own }) };
  const work = useAnswer(question(address, "prove", game, request), "aside");
  const [faults, rest] = byField(work, "law");
  const [emit, setEmit] = useState<Language>();
  const proof = work.answer;
  const isProved = proof?.verdict === "proved";
  const emitting = useAnswer(
    emit && isProved && !work.isBusy ? question(address, "prove", game, { ...request, emit }) : undefined,
  );
  useEffect(() => setEmit(undefined), [game]);
  const code = emitting.answer?.emitted;
  return (
    <section class="proof" aria-busy={work.isBusy}>
      <h2>
        {t.title}{" "}
        {proof && <span class={isProved ? "badge" : "badge guess"}>{t.verdicts[proof.verdict]}</span>}
      </h2>
      <Status work={rest} address={address} isAside />
      <div aria-live="polite">{proof && <Findings proof={proof} />}</div>
      {isProved && (misere || address.view === "rules") && (
        <ApplyLaw game={game} width={proof.names.length} isGuess={false} address={address} />
      )}
      {proof?.automaton && (
        <details open={!proof.is_expression}>
          <summary>{t.automaton}</summary>
          <Automaton automaton={proof.automaton} names={proof.names} />
        </details>
      )}
      {isProved && (
        <p class="row">
          {t.emit}
          {LANGUAGES.map(([language, name]) => (
            <button
              key={language}
              type="button"
              aria-pressed={emit === language}
              onClick={() => setEmit(emit === language ? undefined : language)}
            >
              {name}
            </button>
          ))}
          {code && <CopyButton label={t.copy} text={() => code} />}
        </p>
      )}
      <Status work={emitting} address={address} />
      {code && <textarea class="emitted" aria-label={t.emit} rows={12} wrap="off" readOnly value={code} />}
      <div class="row own">
        <TextField
          label={t.own}
          hint={t.hints[kind](proof?.names[0] ?? "n")}
          value={own}
          fault={faults.law}
          onInput={(law) => go({ law: law || undefined }, "type")}
        />
        {!misere && (
          <Options
            legend={t.about}
            options={(["lost", "value"] as const).map((one) => [one, t.kinds[one]])}
            chosen={kind}
            onChange={(one) => go({ lawOf: one === "value" ? one : undefined })}
          />
        )}
      </div>
    </section>
  );
}

function Findings({ proof }: { proof: Proved }) {
  const words = useWords();
  const t = useWords(PROOF);
  const { verdict, kind, names, law, lost, counterexample, truth = "", checked } = proof;
  const sentence = <Say of={proof.sentence ? [proof.sentence] : []} />;
  if (counterexample) {
    const position = names.map((name, at) => `${name} = ${counterexample[at]}`).join(", ");
    return <p>{t.wrongAt(position, t.outcomes[truth] ?? t.valueIs(truth === "infinite" ? "∞" : truth))}</p>;
  }
  if (verdict === "unproved") {
    return (
      <>
        <p>
          {t.because}
          {sentence}
          {words.marks.stop}
        </p>
        {law && checked && <p class="quiet">{t.heldUpTo(checked)}</p>}
        {proof.guess && checked && (
          <>
            <p class="quiet">{t.guess(checked)}</p>
            <pre>
              <Say of={proof.lines} between={"\n"} />
            </pre>
          </>
        )}
      </>
    );
  }
  return (
    <>
      {lost && (
        <p>
          {t.losesWhen} <code class="formula">{lost}</code>
        </p>
      )}
      {kind === "values" && proof.is_expression && (
        <p>
          {t.value} <code class="formula">{law}</code>
        </p>
      )}
      {kind && !proof.is_expression && (
        <p>
          {t.follows[kind]}
          {sentence}
          {words.marks.stop}
        </p>
      )}
    </>
  );
}
