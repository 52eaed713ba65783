/** The messages between the page and the worker. */

/** In the order of the page. */
export const ASSETS = ["wasm", "numpy", "snapshot", "files"] as const;
/** A student's worker also gets the modules that only students use. */
export const SANDBOX_ASSETS = [...ASSETS, "extras"] as const;
export type Asset = (typeof SANDBOX_ASSETS)[number];

/** The name of a student's worker, and its limits. */
export const SANDBOX = { name: "sandbox", megabytes: 512, characters: 20_000 };

export type ToWorker =
  | { kind: "asset"; name: Asset | "english"; text: string }
  | { kind: "ask"; id: number; text: string; blocks: [number, Uint8Array][] }
  | { kind: "cancel"; id: number };

export type FromWorker =
  | { kind: "damaged" | "ready" | "working" }
  | { kind: "reply"; id: number; text: string; blocks: Uint8Array[] }
  | { kind: "printed"; text: string }
  | { kind: "dropped"; id: number }
  | { kind: "failed"; reason: string };

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const { fromBase64: native } = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (native) return native(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
