import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Priority } from "./client";
import type { Answer, Ask, Failure, FieldAtFault, Progress, Question } from "./protocol";

/** Work that ends sooner than this shows no sign of itself. */
const QUIET_TIME = 300;

export interface Work {
  isBusy: boolean;
  isSlow: boolean;
  progress?: Progress;
  failure?: Failure;
  printed: string[];
  stop(): void;
  retry(): void;
}

interface State<A extends Ask> extends Pick<Work, "isSlow" | "progress" | "failure" | "printed"> {
  answer?: Answer<A>;
  asked?: Question<A>;
  /** The question that the answer or the failure belongs to. */
  settled?: string;
  /** The question that the answer is only a part of. */
  partOf?: string;
}

const blobs = new WeakMap<Blob, number>();
let blobCount = 0;

function identify(_: string, value: unknown): unknown {
  if (!(value instanceof Blob)) return value;
  if (!blobs.has(value)) blobs.set(value, blobCount++);
  return blobs.get(value);
}

/**
 * Asks `question` whenever it changes. While that is quick, `answer` stays the last one, so that the
 * page does not flicker as the user types. `asked` is the question that it answers.
 * An answer that grows is there while the work goes on, and after it has failed: `isPart` tells.
 */
export function useAnswer<A extends Ask>(
  question: Question<A> | undefined,
  priority?: Priority,
): Work & Pick<State<A>, "answer" | "asked"> & { isPart: boolean } {
  const [state, setState] = useState<State<A>>({ isSlow: false, printed: [] });
  const [attempt, setAttempt] = useState(0);
  const control = useRef(new AbortController());
  const key = question && `${attempt}${JSON.stringify(question, identify)}`;

  // The key stands for the question.
  useEffect(() => {
    if (!question) return setState({ isSlow: false, printed: [] });
    const own = new AbortController();
    const printed: string[] = [];
    let isCurrent = true;
    const change = (next: (old: State<A>) => State<A>) => isCurrent && setState(next);
    const partIn = ({ answer, asked, partOf }: State<A>) => partOf === key && { answer, asked, partOf };
    const timer = setTimeout(
      () => change((old) => ({ isSlow: true, progress: old.progress, printed, ...partIn(old) })),
      QUIET_TIME,
    );
    const watcher = {
      signal: own.signal,
      priority,
      onProgress: (progress: Progress) => change((old) => ({ ...old, progress })),
      onPart: (answer: Answer<A>) =>
        change((old) => ({ ...old, answer, asked: question, partOf: key, failure: undefined })),
      onPrint: (line: string) => printed.push(line),
    };
    control.current = own;
    void ask(question, watcher).then((result) => {
      clearTimeout(timer);
      const ended = { ...result, isSlow: false, printed, asked: question, settled: key };
      change((old) => ({ ...ended, ...("failure" in result && partIn(old)) }));
    });
    return () => {
      isCurrent = false;
      own.abort();
    };
  }, [key]);

  const stop = () => control.current.abort();
  const retry = () => setAttempt(attempt + 1);
  const shown: State<A> = question ? state : { isSlow: false, printed: [] };
  const isBusy = key !== undefined && state.settled !== key;
  return { ...shown, isBusy, isPart: shown.partOf !== undefined, stop, retry };
}

export type Faults = Partial<Record<FieldAtFault, Failure>>;

/** Takes a mistake in one of the `fields` that a view has out of `work`, to be shown at that field. */
export function byField(work: Work, ...fields: FieldAtFault[]): [Faults, Work] {
  const { failure } = work;
  const field = failure?.cause === "input" && fields.find((own) => own === failure.field);
  return field ? [{ [field]: failure }, { ...work, failure: undefined }] : [{}, work];
}
