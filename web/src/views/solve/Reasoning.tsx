import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { Say } from "../../language/Say";
import { MoveName } from "../../parts/MoveName";
import type { Explanation, MoveText, Reason, Solved } from "../../solver/protocol";
import { Columns } from "./Columns";
import { Product } from "./Product";

/** The moves, and the explanation, which shows what the chosen move does. */
export function Reasoning({ solved, onListMore }: { solved: Solved; onListMore?(): void }) {
  const t = useWords();
  const { explanation, moves, drawingMoves } = solved;
  const [choice, setChoice] = useState({ of: solved.json, at: 0 });
  if (!explanation) return null;
  const { elements } = explanation;
  const chosen = choice.of === solved.json ? choice.at : 0;
  const [move, reason] = [moves[chosen], explanation.reasons[chosen]];
  const item = (one: MoveText, at: number) => (
    <li key={at}>
      {one !== moves[at] || !(explanation.reasons[at] ?? elements?.after[at]) ? (
        <MoveName move={one} />
      ) : (
        <button type="button" aria-pressed={at === chosen} onClick={() => setChoice({ of: solved.json, at })}>
          <MoveName move={one} />
        </button>
      )}
    </li>
  );
  const remarks = explanation.rows.flatMap(({ index, name, remark }) =>
    remark ? [{ index, name, remark }] : [],
  );
  return (
    <>
      {moves.length + drawingMoves.length > 0 && (
        <>
          <h3>{moves.length > 0 ? t.winningMoves : t.drawingMoves}</h3>
          <ul class="moves">
            {[...moves, ...drawingMoves].map(item)}
            {solved.hasMoreMoves && onListMore && (
              <li>
                <button type="button" onClick={onListMore}>
                  {t.listMore}
                </button>
              </li>
            )}
          </ul>
          {solved.hasMoreMoves && !onListMore && <p class="quiet">{t.firstMoves(moves.length)}</p>}
        </>
      )}
      <h3>{t.why}</h3>
      {elements && <Product explanation={explanation} elements={elements} chosen={move && [move, chosen]} />}
      {!elements && explanation.rows.length > 0 && (
        <>
          <p class="prose">{t.principles[explanation.method]}</p>
          <div class="pair">
            <Columns explanation={explanation} />
            {move && reason?.after && <Columns explanation={explanation} played={{ move, reason }} />}
          </div>
        </>
      )}
      <p class="prose">
        {explanation.method === "law" ? t.principles.law : t.verdicts[explanation.verdict.is]}
      </p>
      {move && reason && <Effect move={move} reason={reason} explanation={explanation} />}
      {remarks.length > 0 && (
        <dl class="remarks prose">
          {remarks.map(({ index, name, remark }) => (
            <div key={index}>
              <dt>{name}</dt>{" "}
              <dd>
                <Say of={[remark]} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

function Effect({ move, reason, explanation }: { move: MoveText; reason: Reason; explanation: Explanation }) {
  const { effects } = useWords();
  const own = explanation.rows.find((row) => row.index === move.index)?.value?.text ?? "";
  const [xor, after] = [explanation.xor?.text ?? "", reason.after?.text ?? ""];
  const text = {
    clearsXor: effects.clears(own, xor, after),
    leavesOddOnes: effects.oddOnes(after),
    matchesOthers: effects.matches,
  };
  return (
    <p class="prose effect">
      <MoveName move={move} />
      {text[reason.effect]}
    </p>
  );
}
