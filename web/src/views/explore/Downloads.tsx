import { useEffect, useState } from "preact/hooks";
import { useWords } from "../../language";
import { Status } from "../../parts/Status";
import { save } from "../../parts/save";
import type { Question, TableFormat } from "../../solver/protocol";
import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { limits } from "../../state/files";

const FORMATS = [
  ["csv", "CSV"],
  ["bfile", "b-file"],
  [undefined, "SVG"],
] as const;

interface Props {
  /** The question of the table that is shown. */
  table: Question<"table">;
  /** The last heap that it has reached, if it has ended short. */
  last?: number;
  address: Address;
}

/** One click, which lasts until its file is saved or, if that fails, until the next click. */
interface Order {
  id: number;
  question: Question<"download">;
  name: string;
  hasFailed?: boolean;
}

let orderCount = 0;

export function Downloads({ table, last, address }: Props) {
  const t = useWords();
  const [orders, setOrders] = useState<Order[]>([]);
  const add = (format?: TableFormat) => {
    const request = {
      ...table.request,
      from: "0",
      to: `${last ?? table.request.to}`,
      format,
      genus: false,
      summary: false,
    };
    const name = [table.subject, request.misere && "misere", last !== undefined && `to-${last}`]
      .filter(Boolean)
      .join("-");
    const order: Order = { id: orderCount++, name, question: { ...table, ask: "download", request } };
    setOrders((old) => [...old.filter(({ hasFailed }) => !hasFailed), order]);
  };
  const remove = (order: Order) => setOrders((old) => old.filter((other) => other !== order));
  return (
    <>
      <p class="row">
        {t.download}
        {FORMATS.map(([format, name]) => (
          <button key={name} type="button" onClick={() => add(format)}>
            {name}
          </button>
        ))}
      </p>
      {orders.map((order) => (
        <Download key={order.id} order={order} address={address} onSaved={() => remove(order)} />
      ))}
    </>
  );
}

function Download({ order, address, onSaved }: { order: Order; address: Address; onSaved(): void }) {
  const { request, settings } = order.question;
  const { format = "svg" } = request;
  // A limit that is raised applies to this order too.
  const work = useAnswer({ ...order.question, settings: { ...settings, ...limits(address) } }, "urgent");
  useEffect(() => {
    order.hasFailed = work.failure !== undefined;
    if (work.answer === undefined) return;
    save(`${order.name}.${format === "bfile" ? "txt" : format}`, work.answer);
    onSaved();
  }, [work.answer, work.failure]);
  return <Status work={work} address={address} />;
}
