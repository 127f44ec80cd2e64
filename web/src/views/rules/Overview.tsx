import { useAnswer } from "../../solver/useAnswer";
import type { Address } from "../../state/address";
import { hurried, question } from "../../state/files";
import { Values } from "../explore/Values";
import { Law } from "../law/Law";

interface Props {
  game: string;
  /** The text of its rule. */
  rule: string;
  address: Address;
}

/** The law of the rule in the editor; and for one number or two, its picture and its table. */
export function Overview({ game, rule, address }: Props) {
  const names = /([^;\n]*)->/.exec(rule.replace(/#.*/g, ""))?.[1]?.split(/[,，]/) ?? [];
  const to = ["99", "19"][names.length - 1];
  const request = { to: to ?? "", misere: address.misere === "1" };
  const work = useAnswer(to ? hurried(question(address, "table", game, request)) : undefined);
  return (
    <>
      <Law game={game} address={address} />
      <Values table={work.answer} asked={work.asked} />
    </>
  );
}
