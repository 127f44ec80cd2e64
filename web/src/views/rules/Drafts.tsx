import { useWords } from "../../language";
import { RULES } from "../../language/views/rules";
import { type Address, go } from "../../state/address";
import { editsDraft, forget, isRefused, makeDraft, otherDrafts } from "../../state/drafts";
import { type FileKind, fileText } from "../../state/files";
import { recall } from "../../state/storage";

interface Props {
  address: Address;
  kind: FileKind;
}

export function OtherDrafts({ address, kind }: Props) {
  const t = useWords(RULES);
  const others = otherDrafts(kind);
  if (others.length === 0) return null;
  const start = (text: string) => text.trim().slice(0, 60).replace(/\s+/g, " ") || t.empty;
  return (
    <select
      class="picker"
      aria-label={t.others(others.length)}
      value={others.indexOf(fileText(address, kind))}
      onChange={(event) => go({ [kind]: others[Number(event.currentTarget.value)] })}
    >
      <option value={-1}>{t.others(others.length)}</option>
      {others.map((text, at) => (
        <option key={at} value={at}>
          {at + 1}. {start(text)}
        </option>
      ))}
    </select>
  );
}

/** Shown while the editor has another text than the stored draft. */
export function DraftNotice({ address, kind }: Props) {
  const t = useWords(RULES);
  const [text, isDraft] = [fileText(address, kind), editsDraft(address, kind)];
  if ((recall(kind) ?? text) === text || (isDraft && isRefused(kind, text))) return null;
  return (
    <p class="row guess">
      {isDraft ? t.earlier : t.notDraft}
      <button type="button" onClick={() => go({ [kind]: undefined })}>
        {t.backToDraft}
      </button>
      <button type="button" onClick={() => makeDraft(kind, text)}>
        {t.makeDraft}
      </button>
      {otherDrafts(kind).includes(text) && (
        <button type="button" onClick={() => forget(kind, text)}>
          {t.forget}
        </button>
      )}
    </p>
  );
}

/** Says where the text in the editor is kept. */
export function Saved({ address, kind }: Props) {
  const t = useWords(RULES);
  const text = fileText(address, kind);
  if (isRefused(kind, text)) {
    return (
      <p class="guess" role="alert">
        {t.notSaved}
      </p>
    );
  }
  if (recall(kind) === text) return <p class="quiet">{t.saved}</p>;
  return <p class="quiet">{otherDrafts(kind).includes(text) ? t.savedAside : "\u00a0"}</p>;
}
