/** The packed forms of the runtime's files and snapshot. The build writes them and the worker reads them. */

export type Files = Map<string, Uint8Array>;

/** The parts of Emscripten's module that are used here. */
export interface Emscripten {
  HEAPU8: Uint8Array;
  FS: {
    lookupPath(path: string, options?: object): unknown;
    mkdirTree(path: string): void;
    writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
  };
  ___stack_low: number;
  ___stack_high: number;
  wasmTable: WebAssembly.Table;
  /** Each symbol's address. */
  GOT: Record<string, { value: number }>;
  growMemory(size: number): void;
  _sbrk(increment: number): number;
  _malloc(size: number): number;
  _free(address: number): void;
  preloadedWasm: Record<string, unknown>;
  loadWebAssemblyModule(library: WebAssembly.Module, flags: object, path: string): unknown;
}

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

/** A snapshot is Pyodide's header, and then the memory. */
export const headerOf = (snapshot: Uint8Array) =>
  snapshot.subarray(0, new DataView(snapshot.buffer).getUint32(4, true));

/** The memory in use. The stack, which is empty between calls, and all above the heap are left out. */
export function memoryOf(module: Emscripten): [statics: Uint8Array, heap: Uint8Array] {
  const { HEAPU8, ___stack_low, ___stack_high } = module;
  return [HEAPU8.subarray(0, ___stack_low), HEAPU8.subarray(___stack_high, module._sbrk(0))];
}

/**
 * XOR a snapshot with fresh memory, in place; doing it twice undoes it. What the wasm files already hold
 * becomes zeros, and so is not shipped twice.
 */
export function xorWithFreshMemory(snapshot: Uint8Array, memory: Uint8Array[]): void {
  let at = headerOf(snapshot).length;
  for (const part of memory) {
    const fresh = new Int32Array(part.buffer, part.byteOffset, part.length >> 2);
    const words = new Int32Array(snapshot.buffer, at, fresh.length);
    for (let i = 0; i < fresh.length; i++) words[i] = (words[i] as number) ^ (fresh[i] as number);
    at += part.length;
  }
}

export function restoreMemory(module: Emscripten, snapshot: Uint8Array): void {
  const { ___stack_low, ___stack_high } = module;
  const memory = snapshot.subarray(headerOf(snapshot).length);
  const top = memory.length + ___stack_high - ___stack_low;
  if (top > module.HEAPU8.length) module.growMemory(top);
  module.HEAPU8.set(memory.subarray(0, ___stack_low));
  module.HEAPU8.set(memory.subarray(___stack_low), ___stack_high);
}
