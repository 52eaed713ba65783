/** Unpack each asset as it comes. The wasm compiles on other threads while the rest unpacks. */
import type { PyodideAPI } from "pyodide";
import { ZSTDDecoder } from "zstddec";
import { unpackFiles, xorWithFreshMemory } from "./assets";
import { boot, compileLibraries, type Files } from "./boot";
import { type Asset, fromBase64 } from "./protocol";

/** Python that replaces the snapshot's core. Only a quick build has any: see tools/runtime/overlay.py. */
declare const OVERLAY: string | null;

export class Damaged extends Error {}

export const awaited = new Map<string, (text: string) => void>();
const arrival = (name: Asset | "english") => new Promise<string>((take) => awaited.set(name, take));

// The decoder fetches its own code from a data: URL, which a host's policy may forbid. It is answered from here.
globalThis.fetch = async (url) => new Response(fromBase64(String(url).split(",")[1] ?? ""));
const zstd = new ZSTDDecoder();

async function unpacked(name: Asset): Promise<Uint8Array<ArrayBuffer>> {
  const [text] = await Promise.all([arrival(name), zstd.init()]);
  try {
    const content = zstd.decode(fromBase64(text));
    // The decoder gives nothing back when a checksum fails.
    if (content.length > 0) return content as Uint8Array<ArrayBuffer>;
  } catch (error) {
    if (error instanceof RangeError) throw error; // out of memory
  }
  throw new Damaged();
}

/** The page's own Python gives only the keys of its sentences. A student's prints them, so it gets the strings. */
async function filesFor(isSandbox: boolean): Promise<Files> {
  if (!isSandbox) return unpackFiles(await unpacked("files"));
  const [files, extras, english] = await Promise.all([
    unpacked("files"),
    unpacked("extras"),
    arrival("english"),
  ]);
  const strings = new TextEncoder().encode(english);
  return new Map([
    ...unpackFiles(files),
    ...unpackFiles(extras),
    ["/library/tallyhill/locales/en/all.json", strings],
  ]);
}

export async function start(isSandbox: boolean): Promise<PyodideAPI> {
  const unpackedFiles = filesFor(isSandbox);
  const [wasm, files, libraries, snapshot] = await Promise.all([
    unpacked("wasm").then((content) => WebAssembly.compile(content)),
    unpackedFiles,
    unpackedFiles.then(compileLibraries),
    unpacked("snapshot"),
  ]);
  const python = await boot({
    wasm,
    files,
    libraries,
    snapshot,
    ...(isSandbox && { jsglobals: {} }),
    onFreshMemory: (memory) => xorWithFreshMemory(snapshot, memory),
  });
  if (OVERLAY) python.runPython(OVERLAY, { globals: python.toPy({}) });
  return python;
}
