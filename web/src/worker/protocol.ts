/** The messages between the page and the worker. */

export interface Assets {
  wasm: string;
  snapshot: string;
  files: string;
}

export type ToWorker =
  | { kind: "start"; assets: Assets }
  | { kind: "ask"; id: number; text: string; blocks: [number, Uint8Array][] }
  | { kind: "cancel"; id: number };

export type FromWorker =
  | { kind: "damaged" | "unpacked" | "ready" | "working" }
  | { kind: "reply"; id: number; text: string; blocks: Uint8Array[] }
  | { kind: "dropped"; id: number }
  | { kind: "failed"; reason: string };

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
