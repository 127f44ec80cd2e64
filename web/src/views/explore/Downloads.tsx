import { useEffect, useState } from "preact/hooks";
import { useWords } from "../../language";
import { EXPLORE } from "../../language/views/explore";
import { grouped } from "../../parts/numbers";
import { Status } from "../../parts/Status";
import { save } from "../../parts/save";
import type { Question, TableFormat } from "../../solver/protocol";
import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { limits } from "../../state/files";

/** Each with its name, and the ending of its file. */
const FORMATS = [
  ["csv", "CSV", "csv"],
  ["bfile", "b-file", "txt"],
  [undefined, "SVG", "svg"],
] as const;

interface Props {
  /** The question of the table that is shown. Without one, the orders so far go on. */
  table?: Question<"table">;
  /** The last heap that it has reached, unless it is whole. */
  last?: number;
  address: Address;
}

/** One click, which lasts until its file is saved or, if that fails, until the next click. */
interface Order {
  id: number;
  question: Question<"download">;
  name: string;
}

let orderCount = 0;

export function Downloads({ table, last, address }: Props) {
  const [words, t] = [useWords(), useWords(EXPLORE)];
  const [orders, setOrders] = useState<Order[]>([]);
  const [failed] = useState(new Set<Order>());
  const add = (format: TableFormat | undefined, ending: string) => {
    if (!table) return;
    const { to, misere } = table.request;
    const request = { from: "0", to: `${last ?? to}`, misere, format, genus: false, summary: false };
    const marks = [table.subject, misere && "misere", last !== undefined && `to-${last}`].filter(Boolean);
    const question = { ...table, ask: "download" as const, request };
    const order = { id: orderCount++, name: `${marks.join("-")}.${ending}`, question };
    setOrders((old) => [...old.filter((other) => !failed.has(other)), order]);
  };
  return (
    <>
      {table && (
        <p class="row">
          {last === undefined ? words.download : t.downloadPart(grouped(last))}
          {FORMATS.map(([format, name, ending]) => (
            <button key={name} type="button" onClick={() => add(format, ending)}>
              {name}
            </button>
          ))}
        </p>
      )}
      {orders.map((order) => (
        <Download
          key={order.id}
          order={order}
          address={address}
          onFailure={(hasFailed) => (hasFailed ? failed.add(order) : failed.delete(order))}
          onSaved={() => setOrders((old) => old.filter((other) => other !== order))}
        />
      ))}
    </>
  );
}

interface OneProps {
  order: Order;
  address: Address;
  onFailure(hasFailed: boolean): void;
  onSaved(): void;
}

function Download({ order: { question, name }, address, onFailure, onSaved }: OneProps) {
  // A limit that is raised applies to this order too.
  const work = useAnswer({ ...question, settings: { ...question.settings, ...limits(address) } }, "urgent");
  useEffect(() => {
    onFailure(work.failure !== undefined);
    if (work.answer === undefined) return;
    save(name, work.answer);
    onSaved();
  }, [work.answer, work.failure]);
  return <Status work={work} address={address} />;
}
