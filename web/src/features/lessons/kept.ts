/** Progress in IndexedDB, by the activity's id: `summary:ID`, `progress:ID`, and for a teacher's activity `activity:ID`. */

import { createStore, delMany, get, promisifyRequest, type UseStore } from "idb-keyval";
import type { Activity, Wording } from "../../core";
import { newestFirst } from "../../storage/stores";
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

export const allSummaries = () => newestFirst<Summary>(store, "summary:");

/** Writes what `decide` makes of the stored progress in one transaction, so that no other tab can come between. */
export function keep(
  id: string,
  decide: (stored: Progress | undefined) => { summary: Summary; progress: Progress; activity?: Activity },
): Promise<void> {
  return store()("readwrite", async (entries) => {
    const parts = decide(await promisifyRequest(entries.get(`progress:${id}`)));
    for (const [name, part] of Object.entries(parts)) entries.put(part, `${name}:${id}`);
    await promisifyRequest(entries.transaction);
  });
}

export const forget = (id: string) =>
  delMany(
    ["summary", "progress", "activity"].map((name) => `${name}:${id}`),
    store(),
  );
