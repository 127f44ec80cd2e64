import { useMemo } from "preact/hooks";
import { useWords } from "../../language";
import { JUDGE } from "../../language/views/judge";
import { grouped } from "../../parts/numbers";
import type { Judge, Judged } from "../../solver/protocol";
import { answersFrom, fittingLine, fittingWords } from "./output";
import { changeLayout } from "./problems";

interface Props {
  judged: Judged;
  request: Judge;
  /** Whether `judged` has only the first cases. */
  isPart: boolean;
  expected: string[];
  /** Turns to the page of a case, counted from 0. */
  onShow(index: number): void;
}

/** Whether the output is the expected one, and if not, where it first differs. */
export function Comparison({ judged, request, isPart, expected, onShow }: Props) {
  const t = useWords(JUDGE);
  const ours = useMemo(() => answersFrom(judged, 0, expected.length), [judged, expected]);
  const differs = (answer: string, at: number) => answer !== expected[at];
  const first = ours.findIndex(differs);
  const isUneven = !isPart && judged.count !== expected.length;
  if (first < 0 && !isUneven) {
    return (
      ours.length > 0 && <p class="comparison">{(isPart ? t.agreesSoFar : t.agrees)(grouped(ours.length))}</p>
    );
  }
  const differing = ours.filter(differs).length;
  const line = fittingLine(expected, request);
  const [win, loss] = (line ? undefined : fittingWords(ours, expected, request)) ?? [];
  return (
    <div class="comparison differs">
      {first >= 0 && <p>{t.differs(grouped(first + 1), grouped(differing))}</p>}
      {isUneven && <p>{t.uneven(grouped(judged.count), grouped(expected.length))}</p>}
      <div class="row">
        {first >= 0 && (
          <button type="button" onClick={() => onShow(first)}>
            {t.show(grouped(first + 1))}
          </button>
        )}
        {line && (
          <button type="button" onClick={() => changeLayout({ line })}>
            {t.printAs(line)}
          </button>
        )}
        {win && loss && (
          <button type="button" onClick={() => changeLayout({ answer: "winner", words: `${win},${loss}` })}>
            {t.print(win, loss)}
          </button>
        )}
      </div>
    </div>
  );
}
