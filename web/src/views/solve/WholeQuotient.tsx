import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { Presentation } from "../../parts/Quotient";
import { Status } from "../../parts/Status";
import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { question } from "../../state/files";

/** The generators and relations of a position's misère quotient, worked out when they are asked for. */
export function WholeQuotient({ address, position }: { address: Address; position: string }) {
  const t = useWords().product;
  const [isOpen, setIsOpen] = useState(false);
  const work = useAnswer(isOpen ? question(address, "quotientOfPosition", position, {}) : undefined);
  return (
    <details class="quotient" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{t.whole}</summary>
      <Status work={work} address={address} />
      {work.answer && (
        <>
          <p>{(work.answer.complete ? t.covers : t.coversPart)(work.answer.names.length)}</p>
          <Presentation quotient={work.answer} />
        </>
      )}
    </details>
  );
}
