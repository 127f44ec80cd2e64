// Puts questions to the worker, one at a time. Work is stopped by ending the worker.

import basic from "../../generated/sprague_basic_bg.wasm?url";
import full from "../../generated/sprague_web_bg.wasm?url";
import type { Answer, Ask, Build, Failure, FromWorker, Progress, Question, Result } from "./protocol";

/** How long unwanted work may go on. It is mostly done by then, and the worker keeps its tables. */
const PATIENCE = 120;
const HUNG = "one call ran past the time limit; in a rule file, look for a slow pattern or sort";
export const DEFAULT_SECONDS = 20;

export interface Watcher {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onPrint?(line: string): void;
}

interface Job extends Watcher {
  question: Question;
  settle(result: Result<unknown>): void;
}

const BASIC_ASKS: Ask[] = ["catalog", "solve", "board", "bestMove"];

const compiled: Partial<Record<Build, WebAssembly.Module>> = {};
const queue: Job[] = [];
let running: Job | undefined;
let worker: Promise<Worker> | undefined;
let build: Build = "basic";
let watchdog = 0;

function failure(cause: Failure["cause"], message = ""): Result<never> {
  return { failure: { cause, message, remedies: [] } };
}

function needsFull({ question }: Job): boolean {
  return !BASIC_ASKS.includes(question.ask) || (question.rules ?? question.graph) !== undefined;
}

async function compile(build: Build): Promise<WebAssembly.Module> {
  const response = await fetch({ basic, full }[build]);
  // Not every static server gives the content type that compiling a stream needs.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function startWorker(build: Build): Promise<Worker> {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.onerror = (event) => running && abandon(running, failure("broken", event.message));
  started.onmessage = ({ data }: MessageEvent<FromWorker>) => running && receive(running, data);
  try {
    compiled[build] ??= await compile(build);
  } catch (error) {
    started.terminate();
    throw error;
  }
  started.postMessage({ module: compiled[build], build });
  return started;
}

function endWorker(): void {
  const end = (old: Worker) => {
    old.onmessage = null;
    old.terminate();
  };
  worker?.then(end, () => {});
  worker = undefined;
}

function receive(job: Job, message: FromWorker): void {
  if ("progress" in message) {
    watch(job);
    job.onProgress?.(message.progress);
  } else if ("printed" in message) {
    job.onPrint?.(message.printed);
  } else if ("failure" in message && message.failure.cause === "broken") {
    abandon(job, message);
  } else {
    finish(job, message);
  }
}

/** The solver keeps its own limits, except inside Lua's library. There it also reports no progress. */
function watch(job: Job): void {
  clearTimeout(watchdog);
  const seconds = 10 + (job.question.seconds ?? DEFAULT_SECONDS);
  watchdog = setTimeout(() => abandon(job, failure("limit", HUNG)), 1000 * seconds);
}

function finish(job: Job, result: Result<unknown>): void {
  clearTimeout(watchdog);
  running = undefined;
  job.settle(result);
  runNext();
}

function abandon(job: Job, result: Result<unknown>): void {
  if (running !== job) return;
  endWorker();
  finish(job, result);
}

function runNext(): void {
  const job = running ? undefined : queue.shift();
  if (!job) return;
  running = job;
  const wanted = compiled.full || [job, ...queue].some(needsFull) ? "full" : "basic";
  if (wanted !== build) endWorker();
  build = wanted;
  worker ??= startWorker(build);
  const send = (ready: Worker) => {
    if (job.signal?.aborted) return finish(job, failure("stopped"));
    job.signal?.addEventListener("abort", () => setTimeout(abandon, PATIENCE, job, failure("stopped")));
    watch(job);
    ready.postMessage({ question: job.question });
  };
  worker.then(send, (error: unknown) => abandon(job, failure("broken", String(error))));
}

export function ask<A extends Ask>(question: Question<A>, watcher: Watcher = {}): Promise<Result<Answer<A>>> {
  return new Promise((settle) => {
    const job = { ...watcher, question: question as Question, settle: settle as Job["settle"] };
    queue.push(job);
    job.signal?.addEventListener("abort", () => {
      if (queue.includes(job)) queue.splice(queue.indexOf(job), 1)[0]?.settle(failure("stopped"));
    });
    // The questions that a view asks together choose one module.
    queueMicrotask(runNext);
  });
}
