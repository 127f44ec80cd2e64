import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { JUDGE } from "../../language/views/judge";
import { CopyButton } from "../../parts/CopyButton";
import { grouped } from "../../parts/numbers";
import { Pager } from "../../parts/Pager";
import { save } from "../../parts/save";
import type { Judge, Judged, ReadCases } from "../../solver/protocol";
import { type Address, pageOf } from "../../state/address";
import { Cases, Numbers } from "./Cases";
import { Comparison } from "./Comparison";
import { answersFrom, expectedAnswers } from "./output";

export const PAGE = 10;

interface Props {
  request: Judge;
  judged?: Judged;
  /** Whether `judged` has only the first cases. */
  isPart: boolean;
  /** The page that starts at the case `first`. */
  read?: ReadCases;
  first: number;
  expectedText: string;
  address: Address;
}

export function Answers({ request, judged, isPart, read, first, expectedText, address }: Props) {
  const words = useWords();
  const t = useWords(JUDGE);
  const [asked, turn] = pageOf(address);
  const { line, separator } = request;
  const expected = useMemo(
    () => expectedAnswers(expectedText, request, judged),
    [expectedText, line, separator, judged],
  );
  const { cases = [], preamble = [], hasMore = false } = read ?? {};

  const list = useRef<HTMLDivElement>(null);
  const [sought, setSought] = useState<number>();
  useLayoutEffect(() => {
    const row = sought !== undefined && list.current?.querySelectorAll("li")[sought - first];
    if (!row) return;
    row.scrollIntoView({ block: "center" });
    setSought(undefined);
  });
  const show = (index: number) => {
    turn(index - (index % PAGE));
    setSought(index);
  };
  return (
    <div ref={list}>
      <div aria-live="polite">
        {judged && expected.length > 0 && (
          <Comparison judged={judged} request={request} isPart={isPart} expected={expected} onShow={show} />
        )}
      </div>
      {judged?.shift && (
        <p class="guess" role="note">
          {t.shift(judged.shift.case, judged.shift.line, judged.shift.column)}
        </p>
      )}
      {judged?.notes.map(([line, note], at) => (
        <p key={at} class="quiet">
          {line && words.atLine("input", line) + words.marks.colon}
          <Say of={[note]} />
        </p>
      ))}
      {preamble.length > 0 && (
        <p>
          {t.once} <Numbers fields={preamble} />
        </p>
      )}
      <Cases
        first={first}
        read={cases}
        answers={judged ? answersFrom(judged, first, PAGE) : []}
        expected={expected.slice(first, first + PAGE)}
        address={address}
      />
      <Pager
        first={asked}
        size={PAGE}
        total={Math.max(judged?.count ?? 0, first + cases.length + Number(hasMore))}
        onTurn={turn}
      />
      {judged && (
        <p class="row">
          <span role="status">{(isPart ? t.soFar : t.total)(grouped(judged.count))}</span>
          <CopyButton label={words.copy} text={() => judged.output} />
          <button type="button" onClick={() => save("output.txt", judged.output)}>
            {words.download}
          </button>
        </p>
      )}
    </div>
  );
}
