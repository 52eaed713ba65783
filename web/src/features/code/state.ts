/** The editor's slice of the state. */

import type { Note, Operations, Ran } from "../../core";
import { declareSlice } from "../../work/state";

export type Exercise = Operations["run_code"]["args"]["exercise"];

/** One press of Run. */
export interface Run {
  exercise: Exercise;
  code: string;
  status: "starting" | "running" | "slow" | "ended";
  printed: string;
  /** Left out until it ends, and if it was stopped or Python failed. */
  ran?: Ran;
  trouble?: Note;
}

declare module "../../work/slices" {
  interface State {
    run: Run | null;
    /** Each exercise's code that "Start again" has replaced, the latest first. */
    replacedCode: Partial<Record<Exercise, string[]>>;
  }
}

declareSlice({
  run: { initial: null, isBusy: (run) => run !== null && run.status !== "ended" },
  replacedCode: { initial: {} },
});
