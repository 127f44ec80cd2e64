import { useWords } from "../language";
import type { en } from "../language/en";
import type { GraphSetting } from "../solver/protocol";
import { type Address, go, omittedFields } from "../state/address";
import { limits, withFiles } from "../state/files";
import { FIELD_OF, NO_OPTIONS, OPTIONS } from "../state/graph";
import { grouped } from "./numbers";

export function settingText({ graph }: typeof en, { name, value }: GraphSetting): string {
  const values: Record<string, Record<string, string> | undefined> = graph.values;
  return graph.setting(graph.options[name], values[name]?.[value] ?? value);
}

/** Says why a field is empty. It goes above the view, where it cannot be missed. */
export function Loss({ address }: { address: Address }) {
  const t = useWords();
  if (!address.lost) return null;
  return (
    <p class="guess" role="alert">
      {t.lost[address.lost]}
    </p>
  );
}

/** What the address holds, or cannot hold, that no view shows. */
export function Notices({ address }: { address: Address }) {
  const t = useWords();
  const { steps } = limits(address);
  const reading = OPTIONS.flatMap((name) => {
    const value = address[FIELD_OF[name]];
    return value ? [settingText(t, { name, value })] : [];
  });
  return (
    <>
      {reading.length > 0 && (
        <p class="row quiet">
          {reading.join(" · ")}
          <button type="button" onClick={() => go(NO_OPTIONS)}>
            {t.graph.reset}
          </button>
        </p>
      )}
      {omittedFields(withFiles(address)).length > 0 && <p class="quiet">{t.notInLink}</p>}
      {address.seconds && (
        <p class="row quiet">
          {t.timeLimit(limits(address).seconds)}
          <button type="button" onClick={() => go({ seconds: undefined })}>
            {t.reset}
          </button>
        </p>
      )}
      {steps && (
        <p class="row quiet">
          {t.stepLimit(grouped(steps))}
          <button type="button" onClick={() => go({ steps: undefined })}>
            {t.reset}
          </button>
        </p>
      )}
    </>
  );
}
