/** The worker: restores Python from its snapshot, then carries requests to the bridge a step at a time. */
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { beginRun, confine } from "./confine";
import { type FromWorker, SANDBOX, type ToWorker } from "./protocol";
import { awaited, Damaged, start } from "./start";

let python: PyodideAPI;
let bridge: PyProxy;
/** Each unfinished request's replies. The newest goes first, so that a long search holds nothing up. */
const running = new Map<number, PyProxy>();
/** The requests that go on only while no other is waiting. */
const background = new Set<number>();
/** A message to ourselves lets a cancel in between two steps, and unlike a timer is never throttled. */
const turn = new MessageChannel();
let scheduled = false;

function send(message: FromWorker, transfer: Transferable[] = []) {
  postMessage(message, { transfer });
}

const isSandbox = self.name === SANDBOX.name;

start(isSandbox, fail).then((started) => {
  python = started;
  if (isSandbox) confine(python, (text) => send({ kind: "printed", text }));
  bridge = python.runPython("from tallyhill.page import Bridge; Bridge()");
  send({ kind: "ready" });
}, fail);

function ask(id: number, text: string, blocks: [number, Uint8Array][]) {
  for (const [number, content] of blocks) {
    const copy = python.toPy(content);
    bridge.receive(number, copy);
    copy.destroy();
  }
  beginRun();
  running.set(id, bridge.answer(text));
  step(id);
}

function step(id: number) {
  send({ kind: "working" });
  const reply: PyProxy = running.get(id)?.next().value;
  const [text, blocks]: [string, Uint8Array[]] = reply.toJs();
  reply.destroy();
  send(
    { kind: "reply", id, text, blocks },
    blocks.map((block) => block.buffer),
  );
  if (!text.startsWith('{"progress"')) drop(id);
  else if (text.startsWith('{"progress": {"background"')) background.add(id);
  if (running.size > 0 && !scheduled) {
    scheduled = true;
    turn.port2.postMessage(null);
  }
}

function drop(id: number) {
  running.get(id)?.destroy();
  running.delete(id);
  background.delete(id);
}

function fail(error: unknown) {
  send(error instanceof Damaged ? { kind: "damaged" } : { kind: "failed", reason: String(error) });
}

/** Out of memory and other fatal errors leave Python unusable, and the page then replaces this worker. */
const guarded = (handle: (event: MessageEvent) => void) => (event: MessageEvent) => {
  try {
    handle(event);
  } catch (error) {
    fail(error);
  }
};

turn.port1.onmessage = guarded(() => {
  scheduled = false;
  const ids = [...running.keys()];
  const newest = ids.findLast((id) => !background.has(id)) ?? ids.at(-1);
  if (newest !== undefined) step(newest);
});

self.onmessage = guarded(({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "asset") awaited.get(data.name)?.(data.text);
  else if (data.kind === "ask") ask(data.id, data.text, data.blocks);
  else {
    drop(data.id);
    send({ kind: "dropped", id: data.id });
  }
});

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});
// The loader only warns when the wasm cannot be compiled, and then waits for ever.
console.warn = (warning: unknown) => warning instanceof Error && fail(warning);
