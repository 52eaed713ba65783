/** The packed forms of the runtime's files and snapshot. The build writes them and the worker reads them. */
import type { Files } from "./boot";

/** One line of JSON with each file's path and size, then the contents end to end. */
export function packFiles(files: Files): Blob {
  const index = [...files].map(([path, content]) => [path, content.length]);
  return new Blob([`${JSON.stringify(index)}\n`, ...(files.values() as Iterable<BlobPart>)]);
}

export function unpackFiles(packed: Uint8Array): Files {
  let at = packed.indexOf(10) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(packed.subarray(0, at)));
  return new Map(
    index.map(([path, size]) => {
      at += size;
      return [path, packed.subarray(at - size, at)];
    }),
  );
}

/**
 * XOR a snapshot with fresh memory, in place; doing it twice undoes it. What the wasm file already holds
 * becomes zeros, and so is not shipped twice.
 */
export function xorWithFreshMemory(snapshot: Uint8Array, memory: Uint8Array): void {
  const header = new DataView(snapshot.buffer).getUint32(4, true);
  const fresh = new Uint32Array(memory.buffer, 0, memory.length >> 2);
  const words = new Uint32Array(snapshot.buffer, header);
  const length = Math.min(fresh.length, words.length);
  for (let i = 0; i < length; i++) words[i] = (words[i] as number) ^ (fresh[i] as number);
}
