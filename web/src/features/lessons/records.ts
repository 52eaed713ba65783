/** The records of progress, by the activity's id. A built-in lesson's has no `activity`. */

import type { Activity, Wording } from "../../core";
import { Records } from "../../storage/store";
import type { Answers } from "./state";

/** Enough to list an activity without reading its tables. */
export interface Summary {
  id: string;
  title: Wording;
  time: number;
  /** How many steps have been gone through, and how many there are. */
  finished: number;
  steps: number;
}

export interface Progress {
  /** The step's id, which outlasts a change of order. Null at the ending. */
  at: string | null;
  answers: Answers;
  restarts?: number;
  /** As the student gave it to hand in. */
  name?: string;
}

type Entries = { summary: Summary; progress: Progress; activity: Activity };

export const savedProgress = new Records<Entries, "summary">("summary", ["progress", "activity"]);
