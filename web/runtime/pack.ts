/**
 * Make the page's Python under Node: compile the modules in use, import the core, and snapshot the memory.
 * Run from the project's root, with the output folder and the level of compression as the arguments.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import {
  type Emscripten,
  type Files,
  headerOf,
  memoryOf,
  packFiles,
  xorWithFreshMemory,
} from "../src/python/worker/assets";
import { boot, compileLibraries, isLinked } from "../src/python/worker/boot";

const PYODIDE = "web/node_modules/pyodide/";
const [out, level] = process.argv.slice(2);
// Node would print the whole line of minified source that threw.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const stock = await loadPyodide({ indexURL: PYODIDE, createPyodideModule });

stock.mountNodeFS("/wheels", ".cache/wheels");
stock.mountNodeFS("/pycore", "pycore");
stock.mountNodeFS("/runtime", "tools/runtime");

/** Every file that has been compiled once this Python has run. */
function compiledAfter(python: string): Files {
  stock.runPython(python);
  const paths: string[] = stock.runPython("sorted(str(p) for p in OUT.rglob('*') if p.is_file())").toJs();
  return new Map(paths.map((path) => [path.slice("/out".length), stock.FS.readFile(path)]));
}

/** Pyodide brings its own Zstandard, so the build needs no other. `unpack`, in the worker, reads this. */
function writeAsset(name: string, content: Uint8Array) {
  stock.FS.writeFile("/asset", content);
  const packed = stock.runPython(`
from compression.zstd import CompressionParameter as P, compress
content = Path("/asset").read_bytes()
len(content).to_bytes(4) + compress(content, options={P.compression_level: ${level}, P.window_log: 25, P.checksum_flag: 1})`);
  writeFileSync(`${out}/${name}`, packed.toJs());
}

/** Freed memory keeps its old bytes, which would not compress. Claim every gap, clear it and free it again. */
function clearFreedMemory(module: Emscripten) {
  const top = module._sbrk(0);
  const claimed: number[] = [];
  for (let size = 1 << 16; size >= 4; size >>= 1) {
    for (let at = 0; at + size < top; ) {
      at = module._malloc(size);
      module.HEAPU8.fill(0, at, at + size);
      claimed.push(at);
    }
  }
  for (const at of claimed) module._free(at);
}

const files = compiledAfter(readFileSync("tools/runtime/compile_modules.py", "utf8"));
const extras = new Map([...compiledAfter("compile_for_students()")].filter(([path]) => !files.has(path)));
let fresh: Uint8Array[] = [];
const python = await boot({
  wasm: PYODIDE,
  files,
  libraries: await compileLibraries(files),
  onFreshMemory: (memory) => {
    fresh = memory.map((part) => part.slice());
  },
});
const report = JSON.parse(python.runPython(readFileSync("tools/runtime/warm_up.py", "utf8")));
const inside = python as unknown as { _module: Emscripten; makeMemorySnapshot(): Uint8Array };
clearFreedMemory(inside._module);
const snapshot = new Uint8Array(
  Buffer.concat([headerOf(inside.makeMemorySnapshot()), ...memoryOf(inside._module)]),
);
xorWithFreshMemory(snapshot, fresh);

// What the snapshot has imported needs no file, but its folder must exist for submodules imported later.
for (const path of report.imported) if (path.endsWith(".pyc")) files.set(path, new Uint8Array());
writeAsset("wasm", readFileSync(`${PYODIDE}pyodide.asm.wasm`));
writeAsset("snapshot", snapshot);
for (const [name, part] of Object.entries({
  numpy: [...files].filter(([path]) => isLinked(path)),
  files: [...files].filter(([path]) => !isLinked(path)),
  extras,
}))
  writeAsset(name, new Uint8Array(await packFiles(new Map(part)).arrayBuffer()));
writeFileSync(`${out}/opening.json`, JSON.stringify(report.opening));
