/** The script of the sandboxed frame. It starts the student's worker, which so gets the frame's opaque origin. */
import { type FromWorker, SANDBOX } from "./protocol";

addEventListener("message", ({ source, data, ports: [port] }: MessageEvent<Blob>) => {
  if (source !== parent || !port) return;
  const worker = new Worker(URL.createObjectURL(data), { name: SANDBOX.name });
  port.onmessage = (event) => worker.postMessage(event.data);
  worker.onmessage = (event) => port.postMessage(event.data);
  worker.onerror = ({ message = "" }) =>
    port.postMessage({ kind: "failed", reason: message } satisfies FromWorker);
});
