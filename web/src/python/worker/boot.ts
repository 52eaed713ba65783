/** Start Pyodide from bytes in memory. The build uses this to take the snapshot, and the worker to restore it. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "../../../node_modules/pyodide/pyodide-lock.json";
import { type Emscripten, type Files, headerOf, memoryOf, restoreMemory } from "./assets";

interface Start {
  /** The interpreter, or under Node the folder that holds it. */
  wasm: WebAssembly.Module | string;
  files: Files;
  libraries: Map<string, WebAssembly.Module>;
  /** Sees the memory as the wasm files initialise it, before any code has run. */
  onFreshMemory(memory: Uint8Array[]): void;
  snapshot?: Uint8Array;
  /** What Python sees as the module `js`. */
  jsglobals?: object;
}

/**
 * A snapshot holds memory but no code, so NumPy's libraries are linked before anything else allocates.
 * That gives them the same addresses when the snapshot is taken and when it is restored.
 */
const LINKED_FIRST = /\/(_multiarray_umath|_umath_linalg)\.[^/]*\.so$/;
const ADDRESSES = "/library/addresses";
const NOWHERE = "https://pyodide.invalid/";
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));

/** Whether a file is needed to restore the snapshot. */
export const isLinked = (path: string) => LINKED_FIRST.test(path) || path === ADDRESSES;

export function writeFiles({ FS }: Pick<Emscripten, "FS">, files: Files) {
  for (const [path, content] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    // Importing a library copies its file into memory, and so into the snapshot, even if it is linked already.
    FS.writeFile(path, LINKED_FIRST.test(path) ? new Uint8Array() : content, { canOwn: true });
  }
}

export async function compileLibraries(files: Files): Promise<Start["libraries"]> {
  const linked = [...files].filter(([path]) => LINKED_FIRST.test(path));
  const compiled = linked.map(
    async ([path, code]) => [path, await WebAssembly.compile(code as BufferSource)] as const,
  );
  return new Map(await Promise.all(compiled));
}

/**
 * Emscripten finds a function's address by its identity in the table. WebKit makes separate objects for a table's
 * entry and for the export, so every address would differ from the snapshot's. Both are named by the function's index.
 */
function withExportsInTable(instance: WebAssembly.Instance): WebAssembly.Instance {
  const table = instance.exports.__indirect_function_table as WebAssembly.Table;
  const functions = Object.values(instance.exports).filter((each) => typeof each === "function");
  const exported = new Map(functions.map((each) => [each.name, each]));
  for (let address = 0; address < table.length; address++) {
    const same = exported.get(table.get(address)?.name);
    if (same) table.set(address, same);
  }
  return instance;
}

/** The snapshot is full of addresses. If they were not the build's, Python could call the wrong function. */
function checkAddresses(module: Emscripten, files: Files) {
  const sum = Object.values(module.GOT).reduce((total, { value }) => total + value, 0);
  const found = new TextEncoder().encode(String(sum));
  if (!files.has(ADDRESSES)) files.set(ADDRESSES, found);
  if (files.get(ADDRESSES)?.join() !== found.join())
    throw new Error("This browser links WebAssembly differently.");
}

export function boot({
  wasm,
  files,
  libraries,
  onFreshMemory,
  snapshot,
  jsglobals,
}: Start): Promise<PyodideAPI> {
  // The loader would fetch a standard library and stream the interpreter. Both are answered from here.
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  if (typeof wasm !== "string")
    WebAssembly.instantiateStreaming = async (_, imports) => ({
      module: wasm,
      instance: withExportsInTable(await WebAssembly.instantiate(wasm, imports)),
    });

  function prepare(module: Emscripten) {
    // Some engines have by now added a function of their own, which would shift NumPy's.
    module.wasmTable.grow(1024 - (module.wasmTable.length % 1024));
    writeFiles(module, files);
    for (const [path, library] of libraries)
      module.preloadedWasm[path] = module.loadWebAssemblyModule(library, {}, path);
    checkAddresses(module, files);
    onFreshMemory(memoryOf(module));
  }

  return loadPyodide({
    indexURL: typeof wasm === "string" ? wasm : NOWHERE,
    stdLibURL: `${NOWHERE}empty.zip`,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONPATH: "/library", PYTHONHASHSEED: "0" },
    jsglobals: jsglobals ?? globalThis,
    _sysExecutable: "/python",
    async createPyodideModule(settings) {
      const module = await createPyodideModule({ ...settings, preRun: [...settings.preRun, prepare] });
      if (snapshot) restoreMemory(module, snapshot);
      return module;
    },
    ...(snapshot ? { _loadSnapshot: headerOf(snapshot) } : { _makeSnapshot: true }),
  } as Parameters<typeof loadPyodide>[0]);
}
