/** The messages between the page and the worker. */

/** In the order of the page. */
export const ASSETS = ["wasm", "files", "snapshot"] as const;
export type Asset = (typeof ASSETS)[number];

export type ToWorker =
  | { kind: "asset"; name: Asset; text: string }
  | { kind: "ask"; id: number; text: string; blocks: [number, Uint8Array][] }
  | { kind: "cancel"; id: number };

export type FromWorker =
  | { kind: "damaged" | "ready" | "working" }
  | { kind: "reply"; id: number; text: string; blocks: Uint8Array[] }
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
