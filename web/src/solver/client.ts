// Puts questions to a worker, one at a time. Work is stopped by ending the worker.

import basic from "../../generated/sprague_basic_bg.wasm?url";
import full from "../../generated/sprague_web_bg.wasm?url";
import {
  type Answer,
  type Ask,
  type Build,
  type FromWorker,
  failure,
  type Progress,
  type Question,
  type Result,
} from "./protocol";

/** How long unwanted work may go on. It is mostly done by then, and the worker keeps its tables. */
const PATIENCE = 120;
/** How long work with a `priority` waits for other work, before it gets a worker of its own. */
const LONGEST_WAIT = 250;
export const DEFAULT_SECONDS = 20;

/**
 * Work that must not wait for long work of another kind. What the user has clicked for is `urgent`,
 * and goes first. What a view shows beside its main answer is `aside`, and goes last.
 */
export type Priority = "urgent" | "aside";

export interface Watcher {
  signal?: AbortSignal;
  priority?: Priority;
  /** Gets the answer so far, if its beginning is worth showing. */
  onPart?(part: unknown): void;
  onProgress?(progress: Progress): void;
  onPrint?(line: string): void;
}

interface Job extends Watcher {
  question: Question;
  /** The basic module has passed it on. */
  isPassedOn?: boolean;
  settle(result: Result<unknown>): void;
}

const BASIC_ASKS: Ask[] = ["solve", "board", "bestMove"];

const compiled: Partial<Record<Build, WebAssembly.Module>> = {};

function rank({ priority }: Job): number {
  return ["urgent", undefined, "aside"].indexOf(priority);
}

function needsFull({ question, isPassedOn }: Job): boolean {
  if (isPassedOn) return true;
  const { ask, request, settings } = question;
  const guesses = "trust_guess" in request && request.trust_guess;
  return (
    !BASIC_ASKS.includes(ask) || guesses || (settings.rule ?? settings.rules ?? settings.graph) !== undefined
  );
}

async function compile(build: Build): Promise<WebAssembly.Module> {
  const response = await fetch({ basic, full }[build]);
  // Not every static server gives the content type that compiling a stream needs.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A worker, and the questions that wait for it. */
class Lane {
  private running?: Job;
  private queue: Job[] = [];
  private worker?: Promise<Worker>;
  private build: Build = "basic";
  private watchdog = 0;
  /** The job that is running, once that has taken long. */
  private slow?: Job;

  /** A lane that `keepsTables` keeps its worker while it is idle. */
  constructor(private keepsTables: boolean) {}

  add(job: Job): void {
    const { queue } = this;
    queue.splice(queue.filter((other) => rank(other) <= rank(job)).length, 0, job);
    job.signal?.addEventListener("abort", () => {
      if (queue.includes(job)) queue.splice(queue.indexOf(job), 1)[0]?.settle(failure("stopped"));
    });
    // The questions that a view asks together choose one module.
    queueMicrotask(() => this.runNext());
    this.relieve();
  }

  /** Moves what must not wait for the slow job to the lane of its priority. */
  private relieve(): void {
    const { running, queue } = this;
    if (!running || running !== this.slow || running.signal?.aborted) return;
    if (running.priority === "aside" && queue.some(({ priority }) => !priority)) {
      // The main answer keeps the main worker, and this starts again in another.
      clearTimeout(this.watchdog);
      this.endWorker();
      this.running = undefined;
      spare.aside.add(running);
      this.runNext();
      return;
    }
    for (const job of [...queue]) {
      if (!job.priority || job.priority === running.priority) continue;
      queue.splice(queue.indexOf(job), 1);
      spare[job.priority].add(job);
    }
  }

  private async startWorker(build: Build): Promise<Worker> {
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    // The worker catches its own errors, so this is its script that has not come.
    started.onerror = () => this.running && this.abandon(this.running, failure("unfetched"));
    started.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      this.running && this.receive(this.running, data);
    try {
      compiled[build] ??= await compile(build);
    } catch (error) {
      started.terminate();
      throw error;
    }
    started.postMessage({ module: compiled[build], build });
    return started;
  }

  private endWorker(): void {
    const end = (old: Worker) => {
      old.onmessage = null;
      old.terminate();
    };
    this.worker?.then(end, () => {});
    this.worker = undefined;
  }

  private receive(job: Job, message: FromWorker): void {
    if ("progress" in message) {
      this.watch(job);
      job.onProgress?.(message.progress);
    } else if ("part" in message) {
      this.watch(job);
      job.onPart?.(message.part);
    } else if ("printed" in message) {
      job.onPrint?.(message.printed);
    } else if ("needsFull" in message) {
      clearTimeout(this.watchdog);
      this.running = undefined;
      this.queue.unshift({ ...job, isPassedOn: true });
      this.runNext();
    } else if ("failure" in message && ["broken", "unfetched"].includes(message.failure.cause)) {
      this.abandon(job, message);
    } else {
      this.finish(job, message);
    }
  }

  /** The solver keeps its own limits, except inside Lua's library. There it also reports no progress. */
  private watch(job: Job): void {
    clearTimeout(this.watchdog);
    const seconds = 10 + (job.question.settings.seconds ?? DEFAULT_SECONDS);
    this.watchdog = setTimeout(() => this.abandon(job, failure("hung")), 1000 * seconds);
  }

  private finish(job: Job, result: Result<unknown>): void {
    clearTimeout(this.watchdog);
    this.running = undefined;
    if (!this.keepsTables && this.queue.length === 0) this.endWorker();
    job.settle(result);
    this.runNext();
  }

  private abandon(job: Job, result: Result<unknown>): void {
    if (this.running !== job) return;
    this.endWorker();
    this.finish(job, result);
  }

  private runNext(): void {
    const job = this.running ? undefined : this.queue.shift();
    if (!job) return;
    this.running = job;
    const wanted = compiled.full || [job, ...this.queue].some(needsFull) ? "full" : "basic";
    if (wanted !== this.build) this.endWorker();
    this.build = wanted;
    this.worker ??= this.startWorker(wanted);
    const stop = () => this.abandon(job, failure("stopped"));
    const send = (ready: Worker) => {
      if (this.running !== job) return;
      if (job.signal?.aborted) return this.finish(job, failure("stopped"));
      job.signal?.addEventListener("abort", () => setTimeout(stop, PATIENCE));
      this.watch(job);
      setTimeout(() => {
        if (this.running !== job) return;
        this.slow = job;
        this.relieve();
      }, LONGEST_WAIT);
      ready.postMessage({ question: job.question });
    };
    this.worker.then(send, () => this.abandon(job, failure("unfetched")));
  }
}

const main = new Lane(true);
const spare: Record<Priority, Lane> = { urgent: new Lane(false), aside: new Lane(false) };

export function ask<A extends Ask>(question: Question<A>, watcher: Watcher = {}): Promise<Result<Answer<A>>> {
  return new Promise((settle) => {
    main.add({ ...watcher, question: question as Question, settle: settle as Job["settle"] });
  });
}

/** The question for the text of a file in any encoding. */
export function decoding(input: Blob): Question<"decode"> {
  return { ask: "decode", subject: "", request: {}, settings: {}, input };
}
