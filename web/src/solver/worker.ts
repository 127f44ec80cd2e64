// The worker: the Rust solver, and Lua if a question needs it.

import initBasic, { Session as BasicSession } from "../../generated/sprague_basic";
import initFull, { Session } from "../../generated/sprague_web";
import { type FromWorker, failure, type Question, type ToWorker, TYPED_TEXT } from "./protocol";

const PROGRESS_INTERVAL = 100;
/** Parts of an answer come no oftener than this, and take a tenth of the time at most. */
const PART_INTERVAL = 250;
/** A rule file may print without end. */
const MAX_PRINTED = 40;

let session: Promise<Session> | undefined;
let reported = 0;
let printed = 0;
let partDue = 0;
let partBegun = 0;
/** Those of the table that is about to be sent. */
let entries: Uint32Array | undefined;

function send(message: FromWorker): void {
  postMessage(message, { transfer: entries ? [entries.buffer] : [] });
  entries = undefined;
}

/** TypeScript has a field that is absent where Rust has `None`. */
function parse(json: string) {
  return JSON.parse(json, (_, value) => value ?? undefined);
}

function withEntries(answer: object): object {
  return entries ? { ...answer, entries } : answer;
}

/** What the solver calls. `web/answers/src/host.rs` declares it. */
const host = {
  progress(done: number, total?: number): void {
    if (performance.now() < reported + PROGRESS_INTERVAL) return;
    reported = performance.now();
    send({ progress: { done, total } });
  },
  wantsPart(): boolean {
    partBegun = performance.now();
    return partBegun > partDue;
  },
  part(json: string): void {
    send({ part: withEntries(parse(json)) });
    partDue = performance.now() + Math.max(PART_INTERVAL, 10 * (performance.now() - partBegun));
  },
  entries(inMemory: Uint32Array): void {
    entries = inMemory.slice();
  },
  print(line: string): void {
    if (++printed <= MAX_PRINTED) send({ printed: line.slice(0, 300) });
  },
  openLua: undefined as unknown,
};
Object.assign(globalThis, { host });

/** Fetches what the question needs besides the solver. It gives the way to make its input UTF-8. */
async function prepare({ input, settings }: Question): Promise<(bytes: Uint8Array) => Uint8Array> {
  if (settings.rules !== undefined) host.openLua ??= await (await import("./lua")).load(host.print);
  return input && input.type !== TYPED_TEXT ? (await import("./decoder")).decode : (bytes) => bytes;
}

async function answer(question: Question, solver: Session): Promise<void> {
  const { input, ...rest } = question;
  const decode = await prepare(question).catch(() => undefined);
  if (!decode) return send(failure("unfetched"));
  const bytes = decode(new Uint8Array((await input?.arrayBuffer()) ?? []));
  if (question.ask === "decode") return send({ answer: new TextDecoder().decode(bytes) });
  [reported, printed, partDue] = [performance.now(), 0, performance.now() + PART_INTERVAL];
  const result = parse(solver.ask(JSON.stringify(rest), bytes));
  send(result.answer ? { answer: withEntries(result.answer) } : result);
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      const [init, Kind] = data.build === "full" ? [initFull, Session] : [initBasic, BasicSession];
      session = init({ module_or_path: data.module }).then(() => new Kind());
    } else if (session) {
      await answer(data.question, await session);
    }
  } catch (error) {
    console.error(error);
    send(failure("broken"));
  }
});
