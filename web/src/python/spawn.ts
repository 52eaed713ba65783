/** Start a worker from the assets at the end of the page. */
import { type Assets, fromBase64, type ToWorker } from "../worker/protocol";

/** Why Python cannot start. Each is the end of a string's key. */
export class CannotStart extends Error {
  constructor(readonly why: "no_wasm" | "truncated" | "damaged") {
    super(why);
  }
}

export const pageArrived = new Promise<void>((resolve) => {
  addEventListener("DOMContentLoaded", () => resolve());
  // A download that is cut off ends the loading without that event.
  document.addEventListener("readystatechange", () => document.readyState === "complete" && resolve());
});

const asset = (name: string) => document.getElementById(`asset-${name}`)?.textContent ?? "";

async function workerSource(): Promise<string> {
  try {
    const zipped = new Blob([fromBase64(asset("worker"))]).stream();
    return await new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).text();
  } catch {
    throw new CannotStart("damaged");
  }
}

export async function spawn(): Promise<Worker> {
  if (typeof WebAssembly !== "object") throw new CannotStart("no_wasm");
  await pageArrived;
  if (!document.getElementById("complete")) throw new CannotStart("truncated");
  // A page opened from disk may start a module worker only from a data: URL.
  const url = `data:text/javascript,${encodeURI(await workerSource()).replaceAll("#", "%23")}`;
  const worker = new Worker(url, { type: "module" });
  const assets: Assets = { wasm: asset("wasm"), snapshot: asset("snapshot"), files: asset("files") };
  worker.postMessage({ kind: "start", assets } satisfies ToWorker);
  return worker;
}
