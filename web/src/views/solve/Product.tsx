import { useWords } from "../../language";
import { MoveName } from "../../parts/MoveName";
import { Element, Elements } from "../../parts/Quotient";
import { Scroller } from "../../parts/Scroller";
import type { Explanation, MoveText } from "../../solver/protocol";

interface Props {
  explanation: Explanation;
  elements: NonNullable<Explanation["elements"]>;
  /** The winning move that is chosen, with its index. */
  chosen?: [MoveText, number];
}

/** Each heap's element of the misère quotient, their product, and what the chosen move makes of it. */
export function Product({ explanation, elements, chosen }: Props) {
  const words = useWords();
  const t = words.product;
  const after = chosen && elements.after[chosen[1]];
  return (
    <>
      <p class="prose">{t.principle(elements.order)}</p>
      <Scroller label={t.element}>
        <table class="sheet elements">
          <thead>
            <tr>
              <th scope="col">{words.columns.component}</th>
              <th scope="col">{t.element}</th>
            </tr>
          </thead>
          <tbody>
            {explanation.rows.map(({ index, name, element: own }) => (
              <tr key={index}>
                <th scope="row">{name}</th>
                <td>
                  <Element name={own} />
                </td>
              </tr>
            ))}
            {explanation.leftOut > 0 && (
              <tr>
                <td colSpan={2}>{words.more(explanation.leftOut)}</td>
              </tr>
            )}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{t.product}</th>
              <td>
                <Element name={elements.product} />
              </td>
            </tr>
          </tfoot>
        </table>
      </Scroller>
      <p class="prose">
        P = {"{ "}
        <Elements names={elements.losing} />
        {" }"}
      </p>
      {after && (
        <p class="prose effect">
          <MoveName move={chosen[0]} />
          {t.becomes}
          <Element name={after[1]} /> ∈ P
        </p>
      )}
    </>
  );
}
