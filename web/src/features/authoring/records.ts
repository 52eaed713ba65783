/** The records of the teacher's drafts. `words` is written at every key press, and `tables` only when they change. */

import type { Activity, Scene } from "../../core";
import { newId, Records } from "../../storage/store";

export interface Draft {
  /** Not the activity's id, as two drafts may be versions of one activity. */
  key: string;
  /** Changes with each writing, so that a tab can tell whether another has written since. */
  stamp: string;
  time: number;
  words: Omit<Activity, "scenes">;
}

export const savedDrafts = new Records<{ words: Draft; tables: Scene[] }, "words">("words", ["tables"]);

/** A draft and its activity as they are stored now, if they still are. */
export async function readDraft(key: string): Promise<[Draft, Activity] | undefined> {
  const { words: draft, tables = [] } = await savedDrafts.read(key, "tables");
  return draft && [draft, { ...draft.words, scenes: tables }];
}

/** Writes over `last`. If another tab has written to that draft since, its work stays, and this takes a new key. */
export async function writeDraft({ scenes, ...words }: Activity, last?: [Draft, Activity]): Promise<Draft> {
  const draft = { key: newId(), stamp: newId(), time: Date.now(), words };
  await savedDrafts.rewrite(last?.[0].key ?? "", "words", (stored) => {
    const isMine = stored !== undefined && stored.stamp === last?.[0].stamp;
    if (isMine) draft.key = stored.key;
    return [
      draft.key,
      isMine && last?.[1].scenes === scenes ? { words: draft } : { words: draft, tables: scenes },
    ];
  });
  return draft;
}
