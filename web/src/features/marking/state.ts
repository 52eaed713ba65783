/** What the state holds of hand-ins: a student's opened file, and the class that a teacher has read. */

import type { Activity, HandedFile, Note, Resumed, Scene } from "../../core";
import type { SuspendedWork } from "../../work/screen/screen";
import { declareSlice } from "../../work/state";
import type { Studying } from "../lessons";

/** The teacher's copy of an activity, and where it came from: a file's name, or a note. */
export interface Copy {
  activity: Activity;
  source: string | Note;
}

export const isDropped = ({ source }: Copy) => typeof source === "string";

export interface Handed extends HandedFile {
  /** As it was read, whatever has happened to the file since. */
  content: Blob;
}

/** Whether an entry differs, in its file's name or its substance, from all the earlier ones. */
export function newTo<T extends { file: string }>(earlier: T[], substance: (entry: T) => unknown) {
  const text = (entry: T) => JSON.stringify(substance(entry));
  return (entry: T) => !earlier.some((each) => each.file === entry.file && text(each) === text(entry));
}

export interface Visit {
  /** The student's position among the class's files, and the step's in the activity. */
  source: number;
  step: number;
  scene: Scene;
  /** What was on screen before, and the lesson that was left. */
  own: SuspendedWork;
  lesson: Studying | null;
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

export interface OpenedHandIn {
  file: File;
  name: string;
  activity: Activity;
  resumed: Resumed;
}

declare module "../../work/slices" {
  interface State {
    /** A hand-in that would replace other answers in this browser. */
    waitingHandIn: OpenedHandIn | null;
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
  waitingHandIn: { initial: null },
  marking: { initial: NO_CLASS },
  classReading: { initial: null },
});
