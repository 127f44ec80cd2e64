import { useWords } from "../language";
import type { Failure } from "../solver/protocol";
import { useAnswer } from "../solver/useAnswer";
import { type Address, pageOf } from "../state/address";
import { question } from "../state/files";
import { Link } from "./Link";
import { Pager } from "./Pager";
import { Status } from "./Status";

const PAGE = 20;

export function hasManyGraphs(failure?: Failure): boolean {
  return failure?.settings?.some(({ name }) => name === "number") ?? false;
}

/** A short answer for each graph of a file that has several. Each leads to the whole answer. */
export function EachGraph({ address, position }: { address: Address; position: string }) {
  const t = useWords();
  const [first, turn] = pageOf(address);
  const work = useAnswer(
    question(address, "eachGraph", position, { misere: address.misere === "1", first, count: PAGE }),
  );
  const { rows = [], hasMore = false } = work.answer ?? {};
  return (
    <>
      <h2>{t.graph.several}</h2>
      <Status work={work} address={address} />
      <ul class="graphs" aria-busy={work.isBusy}>
        {rows.map(({ number, outcome, value, failure }) => (
          <li key={number}>
            <Link from={address} to={{ graphNumber: `${number}` }}>
              {t.graph.numbered(number)}
            </Link>
            <span>{outcome ? t.outcomes[outcome] : t.causes[failure?.cause ?? "input"]}</span>
            {value && value.is !== "none" && (
              <span>
                {t.value} {value.is === "given" ? <b>{value.text}</b> : <i>{t.known[value.is]}</i>}
              </span>
            )}
          </li>
        ))}
      </ul>
      <Pager first={first} size={PAGE} total={first + rows.length + Number(hasMore)} onTurn={turn} />
    </>
  );
}
