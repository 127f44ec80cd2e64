import { useWords } from "../../language";
import { JUDGE } from "../../language/views/judge";
import { Ending } from "../../parts/Choice";
import { Select } from "../../parts/Select";
import type { Action } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import type { Failure } from "../../solver/protocol";
import type { Faults } from "../../solver/useAnswer";
import { type Address, go } from "../../state/address";
import { changeLayout, choose, formatOf, type ProblemName, problemOf } from "./problems";

export function Problems({ address }: { address: Address }) {
  const t = useWords(JUDGE);
  const problems = Object.entries(t.problems).map(([name, what]): [string, string] => [
    name,
    `${name} — ${what}`,
  ]);
  return (
    <Select
      label={t.problem}
      value={problemOf(address) ?? ""}
      options={[...problems, ["", t.custom]]}
      onChange={(name) => go(choose((name as ProblemName) || undefined, address))}
    />
  );
}

interface Props {
  address: Address;
  faults: Faults;
  /** A position that the numbers of a case would fill. */
  plainPosition?: string;
}

/** The options of `count` and `winner`. */
export function Layout({ address, faults, plainPosition }: Props) {
  const t = useWords(JUDGE);
  const format = formatOf(address);
  const text = (
    field: "preamble" | "case" | "position" | "words" | "line",
    fault?: Failure,
    actions?: Action[],
  ) => (
    <TextField
      label={t[field]}
      help={t.help[field]}
      value={format[field]}
      fault={fault}
      actions={actions}
      onInput={(value) => changeLayout({ [field]: value }, "type")}
    />
  );
  const choice = (field: "cases" | "answer", options: Record<string, string>) => (
    <Select
      label={t[field]}
      help={t.help[field]}
      value={format[field]}
      options={Object.entries(options)}
      onChange={(value) => changeLayout({ [field]: value })}
    />
  );
  const mending: Action[] =
    plainPosition && plainPosition !== format.position
      ? [[t.use(plainPosition), () => changeLayout({ position: plainPosition })]]
      : [];
  return (
    <section class="form judge-layout">
      <h2>{t.layout}</h2>
      {choice("cases", t.endings)}
      {text("case", faults.case)}
      {text("position", faults.subject, mending)}
      <Ending address={address} field="misereCases" change={changeLayout} />
      {choice("answer", t.answers)}
      {format.answer === "winner" && text("words", faults.words)}
      {text("line", faults.line)}
      <TextField
        label={t.separator}
        help={t.help.separator}
        value={format.separator ?? ""}
        onInput={(value) => changeLayout({ separator: value || undefined }, "type")}
      />
      {text("preamble", faults.preamble)}
    </section>
  );
}
