/** What the IndexedDB stores of saved work, drafts and progress have in common. */

import { getMany, keys, type UseStore } from "idb-keyval";

/** The entries whose keys have this prefix, the newest first. Blocked storage holds none. */
export async function newestFirst<T extends { time: number }>(store: () => UseStore, prefix: string) {
  try {
    const names = (await keys<string>(store())).filter((key) => key.startsWith(prefix));
    const found = await getMany<T | undefined>(names, store());
    return found.filter((entry) => entry !== undefined).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}
