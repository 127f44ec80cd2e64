import { useEffect, useState } from "preact/hooks";
import type { Sentence } from "../solver/protocol";
import { useWords } from ".";
import * as english from "./solver/en";
import { type Phrasebook, type Run, textOf, wording } from "./wording";

let chinese: Phrasebook | undefined;

/** The first load has no room for the Chinese one. Until it comes there is none; if it fails, English serves. */
function usePhrasebook(isNeeded: boolean): Phrasebook | undefined {
  const isEnglish = useWords().tag === "en";
  const [hasEnded, setHasEnded] = useState(false);
  useEffect(() => {
    if (isEnglish || chinese || !isNeeded) return;
    void import("./solver/zh")
      .catch(() => undefined)
      .then((fetched) => {
        chinese ??= fetched;
        setHasEnded(true);
      });
  }, [isEnglish, isNeeded]);
  return isEnglish ? english : (chinese ?? (hasEnded ? english : undefined));
}

function useRuns(sentences: Sentence[], between: string): Run[] {
  const book = usePhrasebook(sentences.length > 0);
  if (!book) return [];
  return sentences.flatMap((one, at) => [{ text: at ? between : "" }, ...wording(book, one)]);
}

/** What the solver says, from the outside in, as plain text. */
export function useSaying(sentences: Sentence[]): string {
  return textOf(useRuns(sentences, useWords().marks.colon));
}

interface Props {
  of: Sentence[];
  /** Without it, each sentence leads to the next. */
  between?: string;
  /** It stands by itself, and so has a capital and a full stop. */
  isWhole?: boolean;
}

export function Say({ of, between, isWhole }: Props) {
  const { marks } = useWords();
  const runs = useRuns(of, between ?? marks.colon).filter(({ text }) => text);
  const shown = runs.map(({ text, isCode, isValue }, at) => {
    if (isCode) return <code key={at}>{text}</code>;
    return isWhole && at === 0 && !isValue ? text.replace(/^[a-z]/, (first) => first.toUpperCase()) : text;
  });
  const last = runs.at(-1);
  const needsStop = isWhole && last && (last.isCode || !/[.?!。？]$/.test(last.text));
  return (
    <>
      {shown}
      {needsStop && marks.stop}
    </>
  );
}
