import { useWords } from "../../language";
import { useSaying } from "../../language/Say";
import { RULES } from "../../language/views/rules";
import { Ending, Options } from "../../parts/Choice";
import { EachGraph, hasManyGraphs } from "../../parts/EachGraph";
import { useGuessOffer } from "../../parts/Guessed";
import { lazy } from "../../parts/lazy";
import { Menu } from "../../parts/Menu";
import { type Action, Status } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import type { Shown } from "../../solver/protocol";
import { byField, useAnswer } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { edit } from "../../state/drafts";
import {
  editedFile,
  type FileKind,
  fileOf,
  fileText,
  GAME_OF,
  KINDS,
  solving,
  suits,
  triedPosition,
} from "../../state/files";
import { Verdict } from "../solve/Verdict";
import { DraftNotice, OtherDrafts, Saved } from "./Drafts";
import { EXAMPLES, positionFor } from "./examples";
import { GraphForm, OpenGraph } from "./GraphForm";
import { Overview } from "./Overview";
import { gameOf, ownTerm, Uses } from "./Uses";
import "../../styles/tools.css";

const Editor = lazy(async () => (await import("./Editor")).Editor);

export function Rules({ address }: { address: Address }) {
  const t = useWords(RULES);
  const [kind, position] = [editedFile(address), triedPosition(address)];
  const text = fileText(address, kind);
  const switchKind = (edit: FileKind) => {
    const waiting = address.otherTry !== undefined && suits(address, address.otherTry, edit);
    go({ edit, try: waiting ? address.otherTry : undefined, otherTry: address.try ?? address.otherTry });
  };
  const examples = [...EXAMPLES[kind]].map(([name, own]) => ({
    name,
    onPick: () => go({ [kind]: own, edit: kind, try: positionFor(kind, own) }),
  }));

  const work = useAnswer(position.trim() ? solving(address, position) : undefined);
  const { shown, messages = [] } = work.failure ?? {};
  const [faults, rest] = byField(work, "subject", "columns", "number");
  const message = useSaying(messages);
  const offers = useGuessOffer(work, position, address).map(
    ([label]): Action => [label, () => go({ view: "solve", p: position, guess: "1" })],
  );
  const isInEditor =
    shown?.source &&
    !work.failure?.field &&
    (KINDS.find((own) => GAME_OF[own] === shown.source) ?? "graph") === kind;
  const span = ({ column, parts }: Shown): [number, number] => [
    column - 1,
    column - 1 + [...parts[1]].length,
  ];
  const fault =
    isInEditor && !work.isBusy
      ? {
          line: shown.line,
          span: kind === "rule" ? span(shown) : undefined,
          message,
        }
      : undefined;
  const status = <Status work={rest} address={address} offers={offers} />;
  const term = ownTerm(address, position);
  return (
    <>
      <div class="row">
        <Options
          legend={t.file}
          options={KINDS.map((own) => [own, t.kinds[own]])}
          chosen={kind}
          onChange={switchKind}
        />
        {examples.length > 0 && <Menu label={t.example} items={examples} />}
        {kind === "graph" && <OpenGraph address={address} />}
        <OtherDrafts address={address} kind={kind} />
      </div>
      <p class="prose quiet">{t.help[kind]}</p>
      <DraftNotice address={address} kind={kind} />
      <div class="editor">
        <Editor
          key={kind}
          text={text}
          kind={kind}
          label={t.editor}
          fault={fault}
          onEdit={(before, after) => edit(kind, before, after)}
        />
      </div>
      {isInEditor && !hasManyGraphs(work.failure) && status}
      <Saved address={address} kind={kind} />
      <div class="form">
        {kind === "graph" && <GraphForm address={address} faults={faults} />}
        <TextField
          class="large"
          label={t.try}
          value={position}
          fault={faults.subject}
          onInput={(value) => go({ edit: kind, try: value }, "type")}
        />
        <div class="row">
          <Ending address={address} />
          <Uses address={address} position={position} />
        </div>
      </div>
      {hasManyGraphs(work.failure) ? (
        <EachGraph address={address} position={position} />
      ) : (
        !isInEditor && status
      )}
      {work.answer && <Verdict solved={work.answer} />}
      {kind === "rule" && fileOf(term) === "rule" && work.failure?.cause !== "input" && (
        <Overview game={gameOf(term)} rule={text} address={address} />
      )}
      {work.printed.length > 0 && (
        <>
          <h2>{t.printed}</h2>
          <pre>{work.printed.join("\n")}</pre>
        </>
      )}
    </>
  );
}
