import { useState } from "preact/hooks";
import { useWords } from "../../language";
import { OpenFile } from "../../parts/OpenFile";
import { Select } from "../../parts/Select";
import { Status } from "../../parts/Status";
import { TextField } from "../../parts/TextField";
import type { Faults } from "../../solver/useAnswer";
import { useOpenText } from "../../solver/useOpenText";
import { type Address, go } from "../../state/address";
import { triedPosition } from "../../state/files";
import { FIELD_OF, NO_OPTIONS } from "../../state/graph";

/** The position takes the file's ending, which may tell its format. */
export function OpenGraph({ address }: { address: Address }) {
  const [open, work] = useOpenText((graph, name) => {
    const ending = /\.[a-z\d]+$/i.exec(name)?.[0] ?? ".txt";
    const position = triedPosition(address).replaceAll(/:graph\.\w+/g, `:graph${ending}`);
    go({ ...NO_OPTIONS, edit: "graph", graph, try: position });
  });
  return (
    <>
      <OpenFile onOpen={open} />
      <Status work={work} address={address} />
    </>
  );
}

export function GraphForm({ address, faults }: { address: Address; faults: Faults }) {
  const t = useWords().graph;
  const [isOpen, setIsOpen] = useState(false);
  const choice = (name: keyof typeof t.values) => (
    <Select
      label={t.options[name]}
      value={address[FIELD_OF[name]] ?? "auto"}
      options={Object.entries({ auto: t.auto, ...t.values[name] })}
      onChange={(value) => go({ [FIELD_OF[name]]: value === "auto" ? undefined : value })}
    />
  );
  const text = (name: keyof typeof t.hints) => (
    <TextField
      label={t.options[name]}
      hint={t.hints[name]}
      fault={faults[name]}
      value={address[FIELD_OF[name]] ?? ""}
      onInput={(value) => go({ [FIELD_OF[name]]: value || undefined }, "type")}
    />
  );
  return (
    <details
      open={isOpen || !!(faults.columns ?? faults.number)}
      onToggle={(event) => setIsOpen(event.currentTarget.open)}
    >
      <summary>{t.howRead}</summary>
      <div class="layout">
        {choice("format")}
        {choice("header")}
        {text("columns")}
        {choice("direction")}
        {choice("both_ways")}
        {text("number")}
      </div>
    </details>
  );
}
