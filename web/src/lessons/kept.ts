/** Progress in IndexedDB, by the activity's id: `progress:ID`, and for a teacher's activity `activity:ID`. */

import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from "idb-keyval";
import type { Activity, Wording } from "../core";
import type { Answers } from "../state/state";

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
}

let opened: UseStore | undefined;
const store = () => {
  opened ??= createStore("tallyhill-progress", "activities");
  return opened;
};

/** Blocked storage holds nothing. */
async function orNothing<T>(read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch {
    return undefined;
  }
}

export const keptProgress = (id: string) => orNothing(() => get<Progress>(`progress:${id}`, store()));
export const keptActivity = (id: string) => orNothing(() => get<Activity>(`activity:${id}`, store()));

/** The latest first. */
export async function allSummaries(): Promise<Summary[]> {
  const found = await orNothing(async () => {
    const names = (await keys<string>(store())).filter((key) => key.startsWith("summary:"));
    return getMany<Summary>(names, store());
  });
  return (found ?? []).filter((summary) => summary !== undefined).sort((a, b) => b.time - a.time);
}

export async function keep(summary: Summary, progress: Progress, activity?: Activity) {
  const parts = Object.entries({ summary, progress, ...(activity && { activity }) });
  await setMany(
    parts.map(([name, part]) => [`${name}:${summary.id}`, part]),
    store(),
  );
}

export const forget = (id: string) =>
  delMany(
    ["summary", "progress", "activity"].map((name) => `${name}:${id}`),
    store(),
  );
