import { useWords } from "../../language";
import { JUDGE } from "../../language/views/judge";
import { Link } from "../../parts/Link";
import type { ReadCase } from "../../solver/protocol";
import type { Address } from "../../state/address";

function short(text: string): string {
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

/** Each name with its numbers. */
export function Numbers({ fields }: { fields: [string, string][] }) {
  return (
    <span class="numbers">
      {fields.map(([name, numbers]) => (
        <span key={name}>
          <var>{name}</var> {numbers || "–"}{" "}
        </span>
      ))}
    </span>
  );
}

interface Props {
  /** The index of the first of these cases. Any of the lists may end before the others. */
  first: number;
  read: ReadCase[];
  answers: string[];
  expected: string[];
  address: Address;
}

/** For each case: the numbers that it takes, the position that they mean, and what is printed. */
export function Cases({ first, read, answers, expected, address }: Props) {
  const t = useWords(JUDGE);
  const row = (_: unknown, at: number) => {
    const [{ fields = [], position: p } = {}, answer, wanted] = [read[at], answers[at], expected[at]];
    const isCompared = answer !== undefined && wanted !== undefined;
    const differs = isCompared && answer !== wanted;
    return (
      <li key={first + at} class={differs ? "differs" : undefined}>
        <span class="index">#{first + at + 1}</span>
        <span class="case">
          <Numbers fields={fields} />
          {p && (
            <Link
              from={address}
              to={{ view: "solve", p, misere: address.misereCases }}
              title={t.explain(first + at + 1)}
            >
              {short(p)}
            </Link>
          )}
        </span>
        <span class="printed">
          {answer !== undefined && <samp>{short(answer)}</samp>}
          {isCompared && <small>{differs ? t.expectedOne(short(wanted)) : t.asExpected}</small>}
        </span>
      </li>
    );
  };
  return (
    <ol class="answers" start={first + 1}>
      {Array.from({ length: Math.max(read.length, answers.length) }, row)}
    </ol>
  );
}
