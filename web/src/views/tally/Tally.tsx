import { useWords } from "../../language";
import { TALLY } from "../../language/views/tally";
import { CopyButton } from "../../parts/CopyButton";
import { ExactOnly, Guessed, useGuessOffer } from "../../parts/Guessed";
import { type Bound, RangeForm } from "../../parts/RangeForm";
import { Status } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import type { Failure } from "../../solver/protocol";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { hurried, question } from "../../state/files";
import { LostPicture } from "./LostPicture";
import "../../styles/tools.css";

/** A longer number is shown by its ends. */
const LONGEST = 400;

function abridged(digits: string): string {
  return digits.length > LONGEST ? `${digits.slice(0, LONGEST / 2)}…${digits.slice(-LONGEST / 2)}` : digits;
}

/** The bound that a refusal says would work. */
function reachOf(failure?: Failure): string | undefined {
  const advice = failure?.messages.find(({ template }) => template.startsWith("numbers up to about {last}"));
  return advice?.values.find(([name]) => name === "last")?.[1].toString();
}

export function Tally({ address }: { address: Address }) {
  const words = useWords();
  const t = useWords(TALLY);
  const { game = "kayles", heaps = "3", least = "0", most = "100", mod = "", where = "", sum = "" } = address;
  const request = {
    heaps,
    from: least,
    to: most,
    modulus: mod.trim() || undefined,
    condition: where.trim() || undefined,
    sum: sum.trim() || undefined,
    explain: true,
    sorted: address.sorted === "1",
    misere: address.misere === "1",
    trust_guess: address.guess === "1",
  };
  const isFilled = [game, heaps, least, most].every((text) => text.trim());
  const work = useAnswer(isFilled ? question(address, "tally", game, request) : undefined);
  const { laws = [], ...tally } = work.answer ?? {};
  const [faults, rest] = byField(work, "subject", "heaps", "from", "to", "modulus", "where", "sum");
  const offers = useGuessOffer(work, game, address);
  const reach = reachOf(work.failure);
  if (reach) offers.push([t.upTo(reach), () => go({ most: reach })]);
  const isDrawn = isFilled && work.failure?.cause !== "input";
  const picture = useAnswer(
    isDrawn ? hurried(question(address, "lost", game, { ...request, sum: undefined })) : undefined,
    "aside",
  );
  const bounds: Bound[] = [
    ["heaps", t.heaps, heaps, faults.heaps],
    ["least", t.least, least, faults.from],
    ["most", t.most, most, faults.to],
    ["mod", t.mod, mod, faults.modulus, t.optional],
  ];
  return (
    <>
      <p class="prose quiet">{t.about}</p>
      <RangeForm address={address} game={game} fault={faults.subject} having="tally" bounds={bounds}>
        <div class="row fields">
          <TextField
            label={t.where}
            hint={t.whereHint}
            value={where}
            fault={faults.where}
            onInput={(text) => go({ where: text || undefined }, "type")}
          />
          <TextField
            label={t.sum}
            hint={t.sumHint}
            value={sum}
            fault={faults.sum}
            onInput={(text) => go({ sum: text || undefined }, "type")}
          />
        </div>
      </RangeForm>
      <Status work={rest} address={address} offers={offers} />
      <div aria-live="polite" aria-busy={work.isBusy}>
        {work.answer && (
          <div class="verdict tally">
            <div class="figures">
              {(["first", "second"] as const).map((player) => (
                <p key={player}>
                  {t.wins[player]}
                  <b>{abridged(work.answer?.[player] ?? "")}</b>
                </p>
              ))}
            </div>
            {work.answer.way && <p class="quiet">{t.ways[work.answer.way]}</p>}
            <Guessed laws={laws} />
          </div>
        )}
      </div>
      <p class="row">
        {work.answer && <CopyButton label={words.copyJson} text={() => JSON.stringify(tally)} />}
        <ExactOnly address={address} />
      </p>
      {picture.answer && <LostPicture lost={picture.answer} />}
    </>
  );
}
