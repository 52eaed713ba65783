/**
 * The teacher's drafts, in IndexedDB. A draft is two entries: `words:KEY`, which is written at every key press,
 * and `tables:KEY`, which is written only when a step brings another table.
 */

import { createStore, delMany, getMany, promisifyRequest, type UseStore } from "idb-keyval";
import type { Activity } from "../../core";
import { newId } from "../../storage/records";
import { newestFirst } from "../../storage/stores";

export interface Draft {
  /** Not the activity's id, as two drafts may be versions of one activity. */
  key: string;
  /** Changes with each writing, so that a tab can tell whether another has written since. */
  stamp: string;
  time: number;
  words: Omit<Activity, "scenes">;
}

let opened: UseStore | undefined;
const store = () => {
  opened ??= createStore("tallyhill-drafts", "drafts");
  return opened;
};

export const allDrafts = () => newestFirst<Draft>(store, "words:");

/** A draft and its activity as they are stored now, if they still are. */
export async function readDraft(key: string): Promise<[Draft, Activity] | undefined> {
  const [draft, scenes] = await getMany([`words:${key}`, `tables:${key}`], store());
  return draft && [draft, { ...draft.words, scenes }];
}

/**
 * Writes over `last`, in one transaction. If another tab has written to that draft since,
 * its work stays, and this takes a new key.
 */
export async function writeDraft({ scenes, ...words }: Activity, last?: [Draft, Activity]): Promise<Draft> {
  return store()("readwrite", async (entries) => {
    const stored = last && (await promisifyRequest<Draft | undefined>(entries.get(`words:${last[0].key}`)));
    const isMine = stored !== undefined && stored.stamp === last?.[0].stamp;
    const draft = { key: isMine ? stored.key : newId(), stamp: newId(), time: Date.now(), words };
    if (!isMine || last?.[1].scenes !== scenes) entries.put(scenes, `tables:${draft.key}`);
    entries.put(draft, `words:${draft.key}`);
    await promisifyRequest(entries.transaction);
    return draft;
  });
}

export const removeDraft = async (key: string) => delMany([`words:${key}`, `tables:${key}`], store());
