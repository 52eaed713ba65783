/**
 * The one store, in IndexedDB. A record is a few entries with the keys `NAME:ID`. Its head is small enough
 * to be listed and has the record's version, and the other entries hold the tables.
 */

import { createStore, delMany, getMany, keys, promisifyRequest, type UseStore } from "idb-keyval";
import { copyEarlierStores, removeFromEarlierStores } from "./migration";
import { type Keyed, putAll } from "./transaction";

/** Heads from before there was one store have no version, and are read as version 1. */
const VERSION = 1;

/** A saved page of a later release may share this store. What it wrote is neither read nor overwritten. */
const isReadable = (head: { version?: number } | undefined) => (head?.version ?? 1) <= VERSION;

let opening: Promise<UseStore> | undefined;

async function open(): Promise<UseStore> {
  // These are the names that saved work has always had, so its tables need not be copied.
  const store = createStore("tallyhill", "autosaves");
  // A copy that fails has changed nothing, and is made at the next visit.
  await copyEarlierStores(store).catch(() => null);
  return store;
}

function theStore() {
  opening ??= open();
  return opening;
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** One kind of record. Where storage is blocked, reading finds nothing and writing rejects. */
export class Records<Entries extends Record<Head, { time: number }>, Head extends keyof Entries & string> {
  constructor(
    private readonly head: Head,
    private readonly others: (keyof Entries & string)[] = [],
  ) {}

  /** Every record's head, the newest first. */
  async list(): Promise<Entries[Head][]> {
    try {
      const store = await theStore();
      const names = (await keys<string>(store)).filter((key) => key.startsWith(`${this.head}:`));
      const heads = await getMany(names, store);
      return heads.filter((head) => head && isReadable(head)).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** A record's head, and those of its other entries that are named. */
  async read(id: string, ...others: (keyof Entries & string)[]): Promise<Partial<Entries>> {
    const names = [this.head, ...others];
    const wanted = names.map((name) => `${name}:${id}`);
    const found = await theStore()
      .then((store) => getMany(wanted, store))
      .catch(() => []);
    const entries = isReadable(found[0]) ? names.map((name, k) => [name, found[k]]) : [];
    return Object.fromEntries(entries);
  }

  /**
   * Reads one entry of a record and writes what `decide` makes of it, under the id that it gives.
   * Both happen in one transaction, so that no other tab can come between.
   */
  async rewrite<Name extends keyof Entries & string>(
    id: string,
    name: Name,
    decide: (stored: Entries[Name] | undefined) => [id: string, entries: Partial<Entries>] | null,
  ): Promise<void> {
    const store = await theStore();
    await store("readwrite", async (entries) => {
      const [head, stored] = await Promise.all(
        [this.head, name].map((each) => promisifyRequest(entries.get(`${each}:${id}`))),
      );
      if (!isReadable(head)) throw new Error("The record belongs to a later release.");
      const [target, written = {}] = decide(stored) ?? [];
      const keyed = Object.entries<object>(written).map(
        ([each, entry]): Keyed => [
          `${each}:${target}`,
          each === this.head ? { ...entry, version: VERSION } : entry,
        ],
      );
      await putAll(entries, keyed);
    });
  }

  async remove(...ids: string[]): Promise<void> {
    const names = ids.flatMap((id) => [this.head, ...this.others].map((name) => `${name}:${id}`));
    await delMany(names, await theStore());
    await removeFromEarlierStores(this.head, names);
  }
}
