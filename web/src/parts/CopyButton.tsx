import { useState } from "preact/hooks";
import { useWords } from "../language";
import { Dialog } from "./Dialog";

export function CopyButton({ label, text }: { label: string; text(): string }) {
  const t = useWords();
  const [isDone, setDone] = useState(false);
  const [uncopied, setUncopied] = useState<string>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setDone(true);
      setTimeout(setDone, 1500, false);
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      setUncopied(text());
    }
  };
  return (
    <>
      <button type="button" onClick={copy} aria-live="polite">
        {isDone ? t.copied : label}
      </button>
      {uncopied !== undefined && (
        <Dialog title={t.copyByHand} onClose={() => setUncopied(undefined)}>
          <textarea aria-label={t.copyByHand} rows={6} readOnly value={uncopied} />
        </Dialog>
      )}
    </>
  );
}
