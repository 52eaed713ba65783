/** Keeps one Python running and carries requests to it. A worker that dies is replaced, and asked again. */

// biome-ignore lint/style/noRestrictedImports: the worker's status lies under the state
import { batch, signal } from "@preact/signals";
import type { Note } from "../core";
import { note } from "../text/language";
import { CannotStart, sendAssets, spawn } from "./spawn";
import { decode, type Encoded, type Reply } from "./wire";
import type { FromWorker, ToWorker } from "./worker/protocol";

export const pythonStatus = signal<"arriving" | "starting" | "ready" | "failed">("arriving");
export const failure = signal<Note | null>(null);

interface Job {
  request: Encoded;
  onReply(reply: Reply): void;
}

/** Milliseconds of silence after which a worker counts as dead. A larger table lengthens the wait. */
const TIMEOUTS = { starting: 90_000, idle: 4000, working: 20_000, perByte: 0.02, cancelled: 300 };

export const jobs = signal<ReadonlyMap<number, Job>>(new Map());
/** The jobs that were under way when a worker died. One that kills two workers is given up. */
const crashedOnce = new WeakSet<Job>();
let worker: Worker | undefined;
let held = new Set<number>();
let lastId = 0;
let working = false;
let watchdog: number | undefined;

export async function startPython() {
  stopWorker();
  failure.value = null;
  pythonStatus.value = "arriving";
  document.addEventListener("securitypolicyviolation", onPolicyViolation);
  try {
    worker = await spawn();
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => onWorkerLost(event.message ?? "");
    await sendAssets(worker);
    if (failure.peek()) return;
    pythonStatus.value = "starting";
    setWatchdog(TIMEOUTS.starting);
  } catch (error) {
    giveUp(error instanceof CannotStart ? note(`python.${error.why}`) : crashed(String(error)));
  }
}

/** A worker that the host's policy refuses fails with no reason given. This event gives it, before or after the failure. */
function onPolicyViolation({ disposition, blockedURI }: SecurityPolicyViolationEvent) {
  if (disposition === "enforce" && blockedURI.startsWith("blob") && pythonStatus.peek() !== "ready")
    giveUp(note("python.worker_blocked"));
}

/** Returns a function that withdraws the job. */
export function submit(job: Job): () => void {
  const id = ++lastId;
  jobs.value = new Map(jobs.peek()).set(id, job);
  if (pythonStatus.peek() === "ready") send(id, job);
  return () => {
    if (forget(id) && pythonStatus.peek() === "ready") post({ kind: "cancel", id });
  };
}

/** Python cannot be interrupted, so a worker that is deep in one long step is replaced. */
export function cancelAll() {
  for (const [id, job] of jobs.peek()) {
    if (pythonStatus.peek() === "ready") post({ kind: "cancel", id });
    finish(id, job, { error: note("python.cancelled") });
  }
  if (working) setWatchdog(TIMEOUTS.cancelled);
}

const post = (message: ToWorker) => worker?.postMessage(message);
const crashed = (reason: string) => note("python.crashed", { reason: reason.trim().slice(-160) });

function send(id: number, { request }: Job) {
  const blocks = [...request.blocks].filter(([number]) => !held.has(number));
  held = new Set(request.blocks.keys());
  post({ kind: "ask", id, text: request.text, blocks });
  if (watchdog === undefined) resetWatchdog();
}

function receive(message: FromWorker) {
  if (message.kind === "failed") return onWorkerLost(message.reason);
  if (message.kind === "damaged") return giveUp(note("python.damaged"));
  working = message.kind === "working";
  if (message.kind === "ready") {
    for (const [id, job] of jobs.peek()) send(id, job);
    pythonStatus.value = "ready";
  }
  const job = message.kind === "reply" && jobs.peek().get(message.id);
  if (job) {
    const reply = decode(message.text, message.blocks);
    if (reply.fault) console.error(reply.fault);
    if ("progress" in reply) job.onReply(reply);
    else finish(message.id, job, reply);
  }
  resetWatchdog();
}

function finish(id: number, job: Job, reply: Reply) {
  batch(() => {
    forget(id);
    job.onReply(reply);
  });
}

function forget(id: number): boolean {
  const rest = new Map(jobs.peek());
  const known = rest.delete(id);
  jobs.value = rest;
  return known;
}

/** A killed worker sends no event, so silence is the only sign. An idle page keeps no timer. */
function resetWatchdog() {
  const blocks = [...jobs.peek().values()].flatMap((job) => [...job.request.blocks.values()]);
  const bytes = blocks.reduce((sum, block) => sum + block.length, 0);
  const timeout = (working ? TIMEOUTS.working : TIMEOUTS.idle) + bytes * TIMEOUTS.perByte;
  setWatchdog(working || jobs.peek().size > 0 ? timeout : null);
}

function setWatchdog(timeout: number | null) {
  clearTimeout(watchdog);
  watchdog = timeout === null ? undefined : window.setTimeout(() => onWorkerLost(""), timeout);
}

function onWorkerLost(reason: string) {
  if (pythonStatus.peek() !== "ready") return giveUp(reason ? crashed(reason) : note("python.silent"));
  const unfinished = jobs.peek();
  startPython();
  for (const [id, job] of unfinished) {
    if (crashedOnce.has(job)) finish(id, job, { error: note("python.too_much") });
    crashedOnce.add(job);
  }
}

function giveUp(why: Note) {
  stopWorker();
  failure.value = why;
  pythonStatus.value = "failed";
}

function stopWorker() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  held = new Set();
  working = false;
  setWatchdog(null);
}
