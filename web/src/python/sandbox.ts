/**
 * A second Python, for a student's code. Its worker belongs to a sandboxed frame, whose origin is opaque:
 * it has no storage, and no way to the page but one port. It inherits the page's policy, which allows no request.
 */

import type { Note, Ran } from "../core";
import { note, STRINGS } from "../text/language";
import { CannotStart, scriptOf, sendAssets } from "./spawn";
import { decode, encode, type Question } from "./wire";
import { type FromWorker, SANDBOX_ASSETS, type ToWorker } from "./worker/protocol";

interface Listener {
  onStarted(): void;
  onPrinted(text: string): void;
  onEnded(outcome: { ran: Ran } | { trouble: Note }): void;
}

interface Sandbox {
  frame: HTMLIFrameElement;
  port: MessagePort;
  isReady: boolean;
}

let sandbox: Sandbox | null = null;

/** Taking the frame away ends its worker, whatever that is doing. The next run starts another. */
export function closeSandbox() {
  if (sandbox) sandbox.port.onmessage = null;
  sandbox?.port.close();
  sandbox?.frame.remove();
  sandbox = null;
}

async function open(frame: HTMLIFrameElement, { port1, port2 }: MessageChannel) {
  const [script, worker] = await Promise.all([scriptOf("frame"), scriptOf("worker")]);
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.srcdoc = `<script>${await script.text()}</script>`;
  if (sandbox?.frame !== frame) return;
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  frame.contentWindow?.postMessage(worker, "*", [port2]);
  port1.postMessage({ kind: "asset", name: "english", text: JSON.stringify(STRINGS.en) } satisfies ToWorker);
  await sendAssets(port1, SANDBOX_ASSETS);
}

export function runInSandbox(question: Question<"run_code">, listener: Listener) {
  function giveUp(trouble: Note) {
    closeSandbox();
    listener.onEnded({ trouble });
  }
  if (!sandbox) {
    const [frame, channel] = [document.createElement("iframe"), new MessageChannel()];
    sandbox = { frame, port: channel.port1, isReady: false };
    open(frame, channel).catch((error) =>
      giveUp(note(error instanceof CannotStart ? `python.${error.why}` : "code.cannot_start")),
    );
  }
  const mine = sandbox;
  function send() {
    const { text, blocks } = encode("run_code", question);
    mine.isReady = true;
    mine.port.postMessage({ kind: "ask", id: 0, text, blocks: [...blocks] } satisfies ToWorker);
    listener.onStarted();
  }
  mine.port.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (data.kind === "ready") send();
    else if (data.kind === "printed") listener.onPrinted(data.text);
    else if (data.kind === "damaged") giveUp(note("python.damaged"));
    else if (data.kind === "failed") giveUp(note(mine.isReady ? "code.crashed" : "code.cannot_start"));
    else if (data.kind === "reply") {
      const ran = decode(data.text, data.blocks).result as Ran | undefined;
      if (!ran) return giveUp(note("code.crashed"));
      // WebAssembly never gives memory back.
      if (ran.failure?.is_out_of_memory) closeSandbox();
      listener.onEnded({ ran });
    }
  };
  if (mine.isReady) send();
}
