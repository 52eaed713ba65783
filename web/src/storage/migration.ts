/**
 * Progress and drafts once had a database each. An open tab or a saved page of that release may still write
 * to them, so they are left as they are, and each visit copies the records that have changed since the last.
 */

import { promisifyRequest, type UseStore } from "idb-keyval";
import type { Baseline, Clock, Cuts, Screen, Working } from "../core";
import { type Keyed, putAll } from "./transaction";

type Head = { time: number };
type Entries = Record<string, unknown>;

/** Of one earlier record: its time when it was last copied, and the id that the copy has. */
interface Copied {
  time: number;
  id: string;
}

interface Earlier {
  database: string;
  store: string;
  head: string;
  others: string[];
  /** `changed` is the record in the one store, if that has been written to since the last copy. */
  convert(id: string, earlier: Entries, changed: Entries | null): [id: string, entries: Entries];
}

/** The screen of a step, as it was stored before it had a declared format. */
interface Look {
  tab: Screen["tab"];
  part: string;
  rung: Screen["rung"];
  bell: boolean;
  raw: boolean;
  arrivals: Clock;
  moment: { kind: string; at?: [number, number]; position?: number };
  worked: Working;
  cuts: Cuts | null;
  pickedPair: [string, string] | null;
  scoreStep: number;
  selectedRow: number | null;
  kept: Baseline | null;
  isRaceAsked: boolean;
}

function screenOf(look: Look): Screen {
  const { tab, part, rung, bell, raw, arrivals, worked, moment } = look;
  const renamed = {
    hand: moment.at,
    climb: moment.position,
    cut: look.cuts,
    pair: look.pickedPair,
    score_step: look.scoreStep,
    row: look.selectedRow,
    baseline: look.kept,
    race: look.isRaceAsked,
  };
  const given = Object.entries(renamed).filter(([, value]) => value !== null && value !== undefined);
  return { version: 1, tab, part, rung, bell, raw, arrivals, worked, ...Object.fromEntries(given) };
}

type Progress = { answers: Record<string, { look?: Look }> };

/** Where both releases have answers, each step has those of the later record that has any. */
function convertProgress(id: string, earlier: Entries, changed: Entries | null): [string, Entries] {
  const progress = earlier.progress as Progress;
  const answers = Object.entries(progress.answers).map(([step, { look, ...answer }]) => [
    step,
    look ? { ...answer, screen: screenOf(look) } : answer,
  ]);
  const converted: Entries = { ...earlier, progress: { ...progress, answers: Object.fromEntries(answers) } };
  if (!changed) return [id, converted];
  const isLater = (changed.summary as Head).time > (earlier.summary as Head).time;
  const [first, last] = isLater ? [converted, changed] : [changed, converted];
  const [before, after] = [first.progress as Progress, last.progress as Progress];
  return [
    id,
    { ...first, ...last, progress: { ...after, answers: { ...before.answers, ...after.answers } } },
  ];
}

/** A draft that both releases have changed becomes two. */
function convertDraft(id: string, earlier: Entries, changed: Entries | null): [string, Entries] {
  const words = earlier.words as Head;
  const key = changed ? `${id}-${words.time}` : id;
  return [key, { ...earlier, words: { ...words, key } }];
}

const EARLIER: Earlier[] = [
  {
    database: "tallyhill-progress",
    store: "activities",
    head: "summary",
    others: ["progress", "activity"],
    convert: convertProgress,
  },
  { database: "tallyhill-drafts", store: "drafts", head: "words", others: ["tables"], convert: convertDraft },
];

/** Runs `use` on an earlier store, if this browser has it. */
async function inEarlier<T>(
  { database, store }: Earlier,
  mode: IDBTransactionMode,
  use: (entries: IDBObjectStore) => Promise<T>,
): Promise<T | undefined> {
  const request = indexedDB.open(database);
  // Opening would otherwise make the database, without the store that the earlier release expects in it.
  request.onupgradeneeded = () => request.transaction?.abort();
  // Firefox reports an error event that is not cancelled as an error of the page.
  request.addEventListener("error", (event) => event.preventDefault());
  const base = await promisifyRequest(request).catch(() => undefined);
  return base && use(base.transaction(store, mode).objectStore(store)).finally(() => base.close());
}

const read = (entries: IDBObjectStore, key: string) => promisifyRequest(entries.get(key));

async function readRecord(entries: IDBObjectStore, { head, others }: Earlier, id: string): Promise<Entries> {
  const found = await Promise.all(
    [head, ...others].map(async (name) => [name, await read(entries, `${name}:${id}`)]),
  );
  return Object.fromEntries(found.filter(([, entry]) => entry !== undefined));
}

/** The record and the note that it has been copied are one transaction, so an interruption leaves both or neither. */
async function copy(entries: IDBObjectStore, kind: Earlier, id: string, earlier: Entries) {
  const [noteKey, { time }] = [`copied:${kind.head}:${id}`, earlier[kind.head] as Head];
  const last: Copied | undefined = await read(entries, noteKey);
  if (last?.time === time) return;
  const present = await readRecord(entries, kind, last?.id ?? id);
  const head = present[kind.head] as Head | undefined;
  const isChanged = head !== undefined && head.time !== last?.time;
  const [target, converted] = kind.convert(last?.id ?? id, earlier, isChanged ? present : null);
  const keyed = Object.entries(converted).map(([name, entry]): Keyed => [`${name}:${target}`, entry]);
  await putAll(entries, [...keyed, [noteKey, { time, id: target } satisfies Copied]]);
}

export async function copyEarlierStores(store: UseStore) {
  for (const kind of EARLIER) {
    const prefix = `${kind.head}:`;
    const keys =
      (await inEarlier(kind, "readonly", (entries) => promisifyRequest(entries.getAllKeys()))) ?? [];
    for (const key of keys.map(String).filter((each) => each.startsWith(prefix))) {
      const last: Copied | undefined = await store("readonly", (entries) => read(entries, `copied:${key}`));
      const id = key.slice(prefix.length);
      const earlier = await inEarlier(kind, "readonly", async (entries) => {
        const head: Head | undefined = await read(entries, key);
        return head && head.time !== last?.time ? readRecord(entries, kind, id) : undefined;
      });
      // One record that does not fit must not hold back the others.
      if (earlier) await store("readwrite", (entries) => copy(entries, kind, id, earlier)).catch(() => null);
    }
  }
}

/** What the user deletes must not stay behind in an earlier store. */
export async function removeFromEarlierStores(head: string, keys: string[]) {
  for (const kind of EARLIER.filter((each) => each.head === head))
    await inEarlier(kind, "readwrite", (entries) => {
      for (const key of keys) entries.delete(key);
      return promisifyRequest(entries.transaction);
    });
}
