/** The slice of the state that remembers the latest table file. */

import type { FileSource, ReadOptions, Scene } from "../../core";
import { declareSlice } from "../../work/state";

/** The latest table file, so that it can be read again in another way. */
interface TableFile {
  file: File;
  options: ReadOptions;
  /** How it was read, and what it gave. Left out if it has never opened. */
  read?: { found: FileSource; scene: Scene };
}

declare module "../../work/slices" {
  interface State {
    source: TableFile | null;
  }
}

declareSlice({
  source: { initial: null },
});
