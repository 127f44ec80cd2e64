import { useWords } from "../../language";
import { LIST } from "../../language/views/list";
import { TALLY } from "../../language/views/tally";
import { CopyButton } from "../../parts/CopyButton";
import { Link } from "../../parts/Link";
import { grouped } from "../../parts/numbers";
import { Pager } from "../../parts/Pager";
import { type Bound, RangeForm } from "../../parts/RangeForm";
import { Status } from "../../parts/Status";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, pageOf } from "../../state/address";
import { question } from "../../state/files";
import "../../styles/tools.css";

const PAGE = 120;

export function List({ address }: { address: Address }) {
  const words = useWords();
  const [t, range] = [useWords(LIST), useWords(TALLY)];
  const { game = "wythoff", least = "0", most = "100", value = "" } = address;
  const misere = address.misere === "1";
  const request = {
    from: least,
    to: most,
    value: (!misere && value.trim()) || undefined,
    sorted: address.sorted === "1",
    misere,
    json: false,
  };
  const isFilled = [game, least, most].every((text) => text.trim());
  const work = useAnswer(isFilled ? question(address, "list", game, request) : undefined);
  const { positions = [], hasMore = false } = work.answer ?? {};
  const [faults, rest] = byField(work, "subject", "from", "to", "value");
  const [turned, turn] = pageOf(address);
  const counted = work.isPart ? t.soFar : hasMore ? t.first : t.found;
  const first = turned < positions.length ? turned : 0;
  const bounds: Bound[] = [
    ["least", range.least, least, faults.from],
    ["most", range.most, most, faults.to],
  ];
  if (!misere) bounds.push(["value", t.value, value, faults.value, range.optional]);
  return (
    <>
      <p class="prose quiet">{t.about}</p>
      <RangeForm address={address} game={game} fault={faults.subject} having="table" bounds={bounds} />
      <Status work={rest} address={address} />
      {work.answer && (
        <>
          <p class="row">
            <span role="status">{counted(grouped(positions.length))}</span>
            <CopyButton label={words.copy} text={() => positions.map((own) => `${own}\n`).join("")} />
          </p>
          <ol class="listed">
            {positions.slice(first, first + PAGE).map((numbers) => (
              <li key={numbers}>
                <Link from={address} to={{ view: "solve", p: `${work.asked?.subject} ${numbers}` }}>
                  {numbers}
                </Link>
              </li>
            ))}
          </ol>
          <Pager first={first} size={PAGE} total={positions.length} onTurn={turn} />
        </>
      )}
    </>
  );
}
