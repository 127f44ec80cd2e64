import { useLayoutEffect, useState } from "preact/hooks";
import { useWords } from "../../language";
import { JUDGE } from "../../language/views/judge";
import { grouped } from "../../parts/numbers";
import { OpenFile } from "../../parts/OpenFile";
import { Refusal, Status } from "../../parts/Status";
import { type Failure, TYPED_TEXT } from "../../solver/protocol";
import { useOpenText } from "../../solver/useOpenText";
import { type Address, go, type Step } from "../../state/address";
import { heldFile, hold } from "../../state/held";
import { sampleOf, withoutSampleOutput } from "./problems";

/** A text box with more bytes than this makes the page slow. */
const LARGEST_SHOWN = 100_000;

interface Props {
  address: Address;
  /** The input as it is typed, and as the solver gets it. */
  text: string;
  input: File;
  expected: string;
  fault?: Failure;
}

/** Returns the file that is dropped, and keeps the browser from opening it. */
function dropped(event: DragEvent): File | undefined {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  return event.dataTransfer?.files[0];
}

/** The input, and the output that is expected of it. */
export function Texts({ address, text, input, expected, fault }: Props) {
  const t = useWords(JUDGE);
  const give = (change: Partial<Address>, step?: Step) =>
    go({ ...withoutSampleOutput(address), ...change }, step);
  const [openSmall, opening] = useOpenText((input) => give({ input }));
  const [openExpected, openingExpected] = useOpenText((expected) => go({ expected }));
  const open = (file: File) =>
    file.size <= LARGEST_SHOWN ? openSmall(file) : give({ input: "", held: hold(file) });
  const [isTooLong, setTooLong] = useState(false);
  // A file may be dropped anywhere. It is the input, unless it lands on the expected output.
  useLayoutEffect(() => {
    const drop = (event: DragEvent) => {
      const [file, isExpected] = [dropped(event), (event.target as Element).id === "expected"];
      if (!file) return;
      setTooLong(isExpected && file.size > LARGEST_SHOWN);
      if (!isExpected) open(file);
      else if (file.size <= LARGEST_SHOWN) openExpected(file);
    };
    const listening = new AbortController();
    addEventListener("dragover", dropped, listening);
    addEventListener("drop", drop, listening);
    return () => listening.abort();
  });
  const paste = (event: ClipboardEvent) => {
    const clip = event.clipboardData?.getData("text") ?? "";
    if (clip.length <= LARGEST_SHOWN) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    const parts = [value.slice(0, selectionStart), clip, value.slice(selectionEnd)];
    open(new File(sampleOf(address) ? [clip] : parts, t.input, { type: TYPED_TEXT }));
  };
  const box = { rows: 7, wrap: "off", spellcheck: false };
  return (
    <div class="texts">
      <div class="field">
        <label for="input">{t.input}</label>
        {input.size > 4 * LARGEST_SHOWN || heldFile(address.held) ? (
          <p>{t.large(input.name, grouped(input.size))}</p>
        ) : (
          <textarea
            id="input"
            {...box}
            placeholder={t.drop}
            value={text}
            aria-invalid={fault !== undefined}
            aria-describedby={fault && "input-fault"}
            onPaste={paste}
            onInput={(event) => give({ input: event.currentTarget.value }, "type")}
          />
        )}
      </div>
      <div class="field">
        <label for="expected">{t.expected}</label>
        <textarea
          id="expected"
          {...box}
          placeholder={t.expectedHint}
          value={expected}
          onInput={(event) => go({ expected: event.currentTarget.value }, "type")}
        />
      </div>
      {fault && <Refusal id="input-fault" failure={fault} />}
      {isTooLong && (
        <p class="problem" role="alert">
          {t.tooLong}
        </p>
      )}
      <Status work={opening} address={address} />
      <Status work={openingExpected} address={address} />
      <div class="row">
        <OpenFile onOpen={open} />
        <button type="button" onClick={() => go({ input: "", expected: undefined })}>
          {t.clear}
        </button>
        <span class="help">{t.drop}</span>
      </div>
    </div>
  );
}
