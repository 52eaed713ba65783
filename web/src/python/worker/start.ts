/** Unpack what a fit needs as it comes, and the other files on first use. The wasm compiles on other threads while the rest unpacks. */
import type { PyodideAPI } from "pyodide";
import { ZSTDDecoder } from "zstddec";
import { type Emscripten, type Files, unpackFiles, xorWithFreshMemory } from "./assets";
import { boot, compileLibraries, writeFiles } from "./boot";
import { type Asset, fromBase64 } from "./protocol";

/** Python that replaces the snapshot's core. Only a quick build has any: see tools/runtime/overlay.py. */
declare const OVERLAY: string | null;

export class Damaged extends Error {}

export const awaited = new Map<string, (text: string) => void>();
const arrival = (name: Asset | "english") => new Promise<string>((take) => awaited.set(name, take));

// The decoder fetches its own code from a data: URL, which a host's policy may forbid. It is answered from here.
globalThis.fetch = async (url) => new Response(fromBase64(String(url).split(",")[1] ?? ""));
const zstd = new ZSTDDecoder();

/** An asset is its unpacked size in four bytes, and then a Zstandard frame. */
function unpack(text: string): Uint8Array<ArrayBuffer> {
  try {
    const packed = fromBase64(text);
    const size = new DataView(packed.buffer).getUint32(0);
    const content = zstd.decode(packed.subarray(4), size);
    // The decoder throws no error. It gives back the wrong number of bytes.
    if (content.length === size) return content as Uint8Array<ArrayBuffer>;
  } catch (error) {
    if (error instanceof RangeError) throw error; // out of memory
  }
  throw new Damaged();
}

async function unpacked(name: Asset) {
  const [text] = await Promise.all([arrival(name), zstd.init()]);
  return unpack(text);
}

/** The page's own Python gives only the keys of its sentences. A student's prints them, so it gets the strings. */
async function studentsFiles(): Promise<Files> {
  const [extras, english] = await Promise.all([unpacked("extras"), arrival("english")]);
  return unpackFiles(extras).set("/library/tallyhill/locales/en/all.json", new TextEncoder().encode(english));
}

/** The examples, the core's source and the modules that are imported late are written when Python looks for one. */
function writeOnFirstUse(module: Emscripten, packed: string, onError: (error: unknown) => void) {
  const { FS } = module;
  const { lookupPath } = FS;
  FS.lookupPath = (path, options) => {
    if (/^\/(library|source)\b/.test(path)) {
      FS.lookupPath = lookupPath;
      try {
        writeFiles(module, unpackFiles(unpack(packed)));
      } catch (error) {
        onError(error);
      }
    }
    return lookupPath(path, options);
  };
}

export async function start(isSandbox: boolean, onError: (error: unknown) => void): Promise<PyodideAPI> {
  const numpy = unpacked("numpy").then(unpackFiles);
  const [wasm, files, libraries, snapshot, later, extras] = await Promise.all([
    unpacked("wasm").then((content) => WebAssembly.compile(content)),
    numpy,
    numpy.then(compileLibraries),
    unpacked("snapshot"),
    arrival("files"),
    isSandbox && studentsFiles(),
  ]);
  const python = await boot({
    wasm,
    files,
    libraries,
    snapshot,
    ...(isSandbox && { jsglobals: {} }),
    onFreshMemory: (memory) => xorWithFreshMemory(snapshot, memory),
  });
  const module = (python as unknown as { _module: Emscripten })._module;
  writeOnFirstUse(module, later, onError);
  if (extras) writeFiles(module, extras);
  if (OVERLAY) python.runPython(OVERLAY, { globals: python.toPy({}) });
  return python;
}
