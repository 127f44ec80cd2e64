import { useWords } from "../language";
import { Say } from "../language/Say";
import type { Sentence } from "../solver/protocol";
import type { Work } from "../solver/useAnswer";
import { type Address, go } from "../state/address";
import { names } from "../state/files";
import type { Action } from "./Status";

/** The mark of an answer that rests on guessed `laws`, if it does. */
export function Guessed({ laws }: { laws: Sentence[] }) {
  const t = useWords();
  if (laws.length === 0) return null;
  return (
    <p class="guess">
      <strong>{t.guessed}</strong> <Say of={laws} between={t.marks.semicolon} />
    </p>
  );
}

/** The offer of an answer by a guessed law: at once for a user's own rules, and otherwise if a refusal advises it. */
export function useGuessOffer(work: Work, subject: string, address: Address): Action[] {
  const label = useWords().useGuess;
  const isOwn = names(address, subject, "rule") || names(address, subject, "rules");
  const isWaiting = work.isSlow || work.failure?.cause === "stopped";
  const mayHelp = work.failure?.remedies.includes("guess") || (isOwn && isWaiting && !address.misere);
  return mayHelp && !address.guess ? [[label, () => go({ guess: "1" })]] : [];
}

export function ExactOnly({ address }: { address: Address }) {
  const t = useWords();
  if (!address.guess) return null;
  return (
    <button type="button" onClick={() => go({ guess: undefined })}>
      {t.exactOnly}
    </button>
  );
}
