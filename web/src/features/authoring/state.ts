/** The slice of the state that holds the activity being written. */

import type { Activity, ActivityStep, Column, Note, Scene } from "../../core";
import type { SuspendedWork } from "../../work/screen/screen";
import { declareSlice } from "../../work/state";

/** A step by itself, with its own table in the place of a position among the activity's. */
export type StepWithTable = Omit<ActivityStep, "scene"> & { table?: Scene };

/** The activity that a teacher is writing. */
export interface Writing {
  id: symbol;
  activity: Activity;
  /** The step whose fields are shown. */
  open: string | null;
  /** The page as it was when it last showed a step's view. */
  onScreen: { step: string; columns: Column[]; screen: string } | null;
  /** While the page shows a step's table, the teacher's own work waits here. */
  own: SuspendedWork | null;
  /** Steps as they were before they were deleted or lost a part, the latest last. */
  earlier: { said: Note; step: StepWithTable; position: number }[];
}

declare module "../../work/slices" {
  interface State {
    writing: Writing | null;
  }
}

declareSlice({
  writing: { initial: null },
});
