/** Saved work in IndexedDB. A record is two entries: `scene:ID`, and `about:ID` for listing it without reading it. */

import { createStore, delMany, get, promisifyRequest, type UseStore } from "idb-keyval";
import type { Note, Scene } from "../core";
import { newestFirst } from "./stores";

export interface Saved {
  id: string;
  /** The page, and the link or example that it was opened at. */
  place: string;
  time: number;
  title: string;
  example: string | null;
  rows: number;
  /** Kept only so that a reload finds it. It is listed apart, and later looks evict it. */
  isLook?: boolean;
  /** Changes whenever the table or the model does, so that a tab can tell whether another has written since. */
  stamp?: string;
  isEdited?: boolean;
  /** What the reader said of its file, as far as that still holds. */
  notes?: Note[];
}

const MOST_LOOKS = 12;

let opened: UseStore | undefined;
const store = () => {
  opened ??= createStore("tallyhill", "autosaves");
  return opened;
};

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const allRecords = () => newestFirst<Saved>(store, "about:");

export const sceneOf = ({ id }: Saved) => get<Scene>(`scene:${id}`, store());

/**
 * Reads what is stored under an id and writes what `decide` makes of it, in one transaction,
 * so that no other tab can come between. Gives the record that was written, if any.
 */
export function rewrite(
  id: string,
  decide: (stored: Saved | undefined) => [Saved, Scene] | null,
): Promise<Saved | undefined> {
  return store()("readwrite", async (entries) => {
    const [record, scene] = decide(await promisifyRequest(entries.get(`about:${id}`))) ?? [];
    if (record) {
      entries.put(scene, `scene:${record.id}`);
      entries.put(record, `about:${record.id}`);
    }
    await promisifyRequest(entries.transaction);
    return record;
  });
}

export const remove = (records: Saved[]) =>
  delMany(
    records.flatMap(({ id }) => [`scene:${id}`, `about:${id}`]),
    store(),
  );

export const evictOldLooks = async () =>
  remove((await allRecords()).filter(({ isLook }) => isLook).slice(MOST_LOOKS));
