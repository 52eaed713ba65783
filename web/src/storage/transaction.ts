import { promisifyRequest } from "idb-keyval";

export type Keyed = [key: string, entry: unknown];

/** Writes every entry or none, and ends with the transaction. */
export async function putAll(entries: IDBObjectStore, keyed: Keyed[]): Promise<void> {
  try {
    for (const [key, entry] of keyed) entries.put(entry, key);
  } catch (error) {
    // A put that throws would leave the earlier ones to be committed.
    entries.transaction.abort();
    throw error;
  }
  await promisifyRequest(entries.transaction);
}
