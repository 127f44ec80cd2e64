import { useWords } from "../language";
import { Say } from "../language/Say";
import type { Failure } from "../solver/protocol";
import type { Work } from "../solver/useAnswer";
import { type Address, go } from "../state/address";
import { LONG_SECONDS, limits } from "../state/files";
import { FIELD_OF } from "../state/graph";
import { settingText } from "./Notices";
import { grouped } from "./numbers";

export type Action = [label: string, act: () => void];

interface Props {
  work: Work;
  address: Address;
  /** The view's own ways to an answer. They are offered at once, while the work is still slow. */
  offers?: Action[];
  /** The user has not asked for this work, so it is no mistake if it does not apply. */
  isAside?: boolean;
}

/** The progress of long work with a way to stop it, or why it failed with what might help. */
export function Status({ work, address, offers = [], isAside }: Props) {
  const t = useWords();
  const { progress, failure } = work;
  if (work.isSlow) {
    const { done = 0, total = 0 } = progress ?? {};
    return (
      <div class="row working">
        <span role="status">{t.working}</span>
        <progress aria-label={t.working} {...(total > 0 && { max: total, value: done })} />
        <span class="quiet">
          {done > 0 && t.positionsDone(grouped(done), total > 0 ? grouped(total) : "")}
        </span>
        <Actions actions={[[t.stop, work.stop], ...offers]} />
      </div>
    );
  }
  if (!failure) return null;
  if (isAside && failure.cause === "input") {
    return (
      <p class="quiet">
        <Say of={failure.messages} isWhole />
      </p>
    );
  }
  const { cause, remedies, settings = [] } = failure;
  const when = (applies: boolean, ...action: Action) => (applies ? [action] : []);
  const mayTakeLonger = remedies.includes("time") && limits(address).seconds < LONG_SECONDS;
  const actions = [
    ...when(["stopped", "broken", "unfetched"].includes(cause), t.again, work.retry),
    ...when(mayTakeLonger, t.moreTime, () => go({ seconds: `${LONG_SECONDS}` })),
    ...when(remedies.includes("steps"), t.moreSteps, () => go({ steps: undefined })),
    ...offers,
    ...settings.map((one): Action => [settingText(t, one), () => go({ [FIELD_OF[one.name]]: one.value })]),
  ];
  return <Refusal failure={failure} actions={actions} />;
}

export function Refusal({
  id,
  failure,
  actions = [],
}: {
  id?: string;
  failure: Failure;
  actions?: Action[];
}) {
  const t = useWords();
  const { cause, messages, hints, shown, field } = failure;
  const advice = cause === "limit" ? actions.length === 0 && t.advice.limit : t.advice[cause];
  return (
    <div id={id} class={`problem ${cause}`} role="alert">
      <strong>{t.causes[cause]}</strong>
      {shown && (shown.parts.join("") || !field) && (
        <p class="excerpt">
          {shown.source && !field && <span class="quiet">{t.atLine(shown.source, shown.line)}</span>}
          <code>
            {shown.parts[0]}
            <mark>{shown.parts[1] || "\u00a0"}</mark>
            {shown.parts[2]}
          </code>
        </p>
      )}
      {[messages, ...hints.map((hint) => [hint])].map(
        (sentences, at) =>
          sentences.length > 0 && (
            <p key={at} class={at ? "quiet" : "reason"}>
              <Say of={sentences} isWhole />
            </p>
          ),
      )}
      {advice && <p class="quiet">{advice}</p>}
      {actions.length > 0 && (
        <div class="row">
          <Actions actions={actions} />
        </div>
      )}
    </div>
  );
}

function Actions({ actions }: { actions: Action[] }) {
  return actions.map(([label, act]) => (
    <button key={label} type="button" onClick={act}>
      {label}
    </button>
  ));
}
