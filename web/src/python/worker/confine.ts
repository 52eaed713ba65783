/** Limits on what a student's code can use up. What it can reach is limited by the frame that its worker is in. */
import type { PyodideAPI } from "pyodide";
import { SANDBOX } from "./protocol";

const PAGE_BYTES = 65_536;
const FILE_BYTES = 32e6;

/** How many more characters of this run's output may be sent. */
let room = 0;

/** Little more is sent than the page shows: enough for it to see that there was more. */
export function beginRun() {
  room = SANDBOX.characters + 1;
}

export function confine(python: PyodideAPI, print: (text: string) => void) {
  capMemory();
  capFiles(python);
  capOutput(python, print);
  python.setStdin({ stdin: () => null });
  // The snapshot holds one state of the random numbers, which every start would share.
  python.runPython(`
import random, sys, tallyhill.page.code.sandbox
random.seed()
sys.unraisablehook = lambda ignored: None
sys.stdout.reconfigure(line_buffering=True, errors="replace")`);
}

/** Emscripten takes a refusal to grow as the end of memory, and Python raises MemoryError. */
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > SANDBOX.megabytes * 2 ** 20) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Files are kept in the browser's memory, outside Python's. */
function capFiles(python: PyodideAPI) {
  const { FS, ERRNO_CODES } = python;
  const { write } = FS as typeof FS & { write(...given: unknown[]): number };
  let written = 0;
  FS.write = (...given: [{ node: { mode: number } }, Int8Array, number, number]) => {
    const [stream, , , length] = given;
    if (FS.isFile(stream.node.mode)) {
      written += length;
      if (written > FILE_BYTES) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC as number);
    }
    return write(...given);
  };
}

function capOutput(python: PyodideAPI, print: (text: string) => void) {
  const decoder = new TextDecoder();
  function write(bytes: Uint8Array): number {
    const text = room > 0 ? decoder.decode(bytes, { stream: true }).slice(0, room) : "";
    room -= text.length;
    if (text) print(text);
    return bytes.length;
  }
  python.setStdout({ write });
  python.setStderr({ write });
}
