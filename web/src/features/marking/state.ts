/** What the state holds of hand-ins: a student's name and opened file, and the class that a teacher has read. */

import type { Activity, HandedFile, Note, Resumed, Scene } from "../../core";
import { declareSlice, type State } from "../../work/state";

/** The teacher's copy of an activity, and where it came from: a file's name, or a note. */
export interface Copy {
  activity: Activity;
  source: string | Note;
}

export interface Handed extends HandedFile {
  /** As it was read, whatever has happened to the file since. */
  content: Blob;
}

export interface Visit {
  /** The student's position among the class's files, and the step's in the activity. */
  source: number;
  step: number;
  scene: Scene;
  /** What was on screen before, and the lesson that was left. */
  aside: Pick<State, "work" | "tab" | "part" | "stage" | "fitHidden">;
  lesson: State["studying"];
}

export interface Marking {
  files: Handed[];
  unread: { file: string; why: Note }[];
  /** The first for each activity is the one that counts. */
  copies: Copy[];
  /** The id of the activity that the teacher has picked, among several. */
  chosen: string | null;
  /** Second files from one name that are counted all the same. */
  namesakes: number[];
  shows: "students" | "questions";
  which: "latest" | "first";
  trouble: Note | null;
  visit: Visit | null;
  /** The cell that the table is to come back to. */
  returnTo: Pick<Visit, "source" | "step"> | null;
}

export interface Handing {
  name: string;
  /** A hand-in that would replace other answers in this browser. */
  waiting: { file: File; name: string; activity: Activity; resumed: Resumed } | null;
}

declare module "../../work/slices" {
  interface State {
    handing: Handing;
    marking: Marking;
    /** How far the reading of a class's files has come. */
    classReading: { done: number; all: number } | null;
  }
}

export const NO_CLASS: Marking = {
  files: [],
  unread: [],
  copies: [],
  chosen: null,
  namesakes: [],
  shows: "students",
  which: "latest",
  trouble: null,
  visit: null,
  returnTo: null,
};

declareSlice({
  handing: { initial: { name: "", waiting: null } },
  marking: { initial: NO_CLASS },
  classReading: { initial: null },
});
