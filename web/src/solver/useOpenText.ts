import { useEffect, useState } from "preact/hooks";
import { decoding } from "./client";
import { useAnswer, type Work } from "./useAnswer";

/** The way to open a file as text in any encoding, and the work on that, which may fail. */
export function useOpenText(onOpen: (text: string, name: string) => void): [(file: File) => void, Work] {
  const [file, setFile] = useState<File>();
  const work = useAnswer(file && decoding(file), "urgent");
  const text = work.isBusy ? undefined : work.answer;
  useEffect(() => {
    if (!file || text === undefined) return;
    setFile(undefined);
    onOpen(text, file.name);
  }, [text]);
  return [setFile, work];
}
