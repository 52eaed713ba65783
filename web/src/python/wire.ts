/** Requests and replies as text. Columns and files travel beside the text as numbered blocks of bytes. */
import type { Note, Operations, Scene, View } from "../core";

/** The core declares each operation's question and answer, and `core.d.ts` is generated from that. */
export type Op = keyof Operations;
export type Result<O extends Op> = Operations[O]["result"];
export type ProgressOf<O extends Op> = Operations[O]["progress"];

export interface Question<O extends Op> {
  /** View fields that are left out take their defaults, and so cannot cause a needless refit. */
  scene?: Omit<Scene, "view"> & { view: Partial<View> };
  args: Operations[O]["args"];
}

export interface Encoded {
  op: Op;
  /** Equal only for equal requests, since an array is never changed in place and has its own number. */
  text: string;
  blocks: Map<number, Uint8Array>;
}

export interface Reply {
  progress?: unknown;
  result?: unknown;
  error?: Note;
  fault?: string;
}

const numbers = new WeakMap<object, number>();
let lastNumber = 0;

export function encode<O extends Op>(op: O, { scene, args }: Question<O>): Encoded {
  const blocks = new Map<number, Uint8Array>();
  const body = JSON.stringify({ op, scene, args }, (_, value) => {
    if (!(value instanceof Float64Array || value instanceof Uint8Array)) return value;
    const number = numbers.get(value) ?? ++lastNumber;
    numbers.set(value, number);
    blocks.set(number, new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return { [value instanceof Float64Array ? "$numbers" : "$bytes"]: number };
  });
  return { op, text: `{"holds":[${[...blocks.keys()]}],${body.slice(1)}`, blocks };
}

export function decode(text: string, blocks: Uint8Array[]): Reply {
  if (blocks.length === 0) return JSON.parse(text);
  return JSON.parse(text, (_, value) => {
    if (typeof value?.$bytes === "number") return blocks[value.$bytes];
    const block = typeof value?.$numbers === "number" && blocks[value.$numbers];
    return block ? new Float64Array(block.buffer, block.byteOffset, block.length / 8) : value;
  });
}
