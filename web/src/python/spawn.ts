/** Start a worker from the assets at the end of the page, and hand it each as soon as it has arrived. */
import { ASSETS, type Asset, fromBase64, type ToWorker } from "./worker/protocol";

/** Why Python cannot start. Each is the end of a string's key. */
export class CannotStart extends Error {
  constructor(readonly why: "no_wasm" | "wasm_blocked" | "truncated" | "damaged") {
    super(why);
  }
}

/** An asset is whole once the parser has gone on to the next element. */
async function asset(name: string): Promise<string> {
  for (;;) {
    const element = document.getElementById(`asset-${name}`);
    if (element?.nextElementSibling) return element.textContent ?? "";
    if (document.readyState !== "loading") throw new CannotStart("truncated");
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document.body, { childList: true });
      document.addEventListener("readystatechange", resolve, { once: true });
    });
  }
}

export async function scriptOf(name: "worker" | "frame" | "editor"): Promise<Blob> {
  const packed = await asset(name);
  try {
    // Streams from and to a Blob go by way of the browser's own process, and each reply waits for the parser.
    const unzipped = new Response(fromBase64(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
    return new Blob([await new Response(unzipped).arrayBuffer()], { type: "text/javascript" });
  } catch {
    throw new CannotStart("damaged");
  }
}

/** The empty module is valid everywhere, so only a policy can refuse it. The worker inherits that policy. */
function checkWebAssembly() {
  if (typeof WebAssembly !== "object") throw new CannotStart("no_wasm");
  try {
    new WebAssembly.Module(Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0));
  } catch {
    throw new CannotStart("wasm_blocked");
  }
}

let url: string | undefined;

export async function spawn(): Promise<Worker> {
  checkWebAssembly();
  // A page opened from disk can start a module worker only from a data: URL, which is slow at this length.
  url ??= URL.createObjectURL(await scriptOf("worker"));
  return new Worker(url);
}

export async function sendAssets(worker: Worker | MessagePort, assets: readonly Asset[] = ASSETS) {
  for (const name of assets)
    worker.postMessage({ kind: "asset", name, text: await asset(name) } satisfies ToWorker);
}
