/** Reading a class's files, one at a time, and asking the core for their marks. */

import { computed } from "@preact/signals";
import type { ClassFile, Member } from "../../core";
import { opening } from "../../python/opening";
import { ask, noteOf, Query } from "../../python/query";
import { note } from "../../text/language";
import { whileBusy } from "../../work/busy";
import { bytesOf } from "../../work/loading";
import { now, update } from "../../work/state";
import { copyAtHand } from "./activityCopies";
import { loadClass } from "./savedClass";
import { type Copy, type Handed, isDropped, type Marking, newTo } from "./state";

export const changeClass = (change: Partial<Marking>) => update({ marking: { ...now.marking, ...change } });
export const showClass = () => update({ dialog: "class" });

export async function readClassFile(file: File): Promise<ClassFile & { content: Uint8Array<ArrayBuffer> }> {
  const content = await bytesOf(file, opening.limits.bytes);
  return { ...(await ask("read_class_file", { args: { content } })), content };
}

export const isZip = (file: File) => /\.zip$/i.test(file.name);

/** The files in a zip, named by their paths in it, and those that cannot be read. */
export async function unpack(zip: File) {
  const content = await bytesOf(zip, opening.limits.bytes);
  const { files, unread } = await ask("unpack_class", { args: { content } });
  const asFile = ({ file, content, time }: Member) =>
    new File([content], file, { lastModified: 1000 * time });
  return { files: files.map(asFile), unread };
}

async function withZipsUnpacked(given: File[]) {
  const batch = given.filter((file) => !isZip(file));
  const unread: Marking["unread"] = [];
  for (const zip of given.filter(isZip)) {
    try {
      const found = await unpack(zip);
      batch.push(...found.files);
      unread.push(...found.unread);
    } catch (error) {
      unread.push({ file: zip.name, why: noteOf(error) });
    }
  }
  const { done = 0, all = 0 } = now.classReading ?? {};
  update({ classReading: { done, all: all + batch.length - given.length } });
  return { batch, unread };
}

/** So many files are with the core at once. The page is drawn between two groups. */
const GROUP = 5;
let reading = Promise.resolve();

/** A batch waits for the one before it, however that ends. */
export function readClass(files: File[]): Promise<void> {
  const { done, all } = now.classReading ?? { done: 0, all: 0 };
  update({ dialog: "class", classReading: { done, all: all + files.length } });
  const read = () => readBatch(files);
  const mine = reading.then(read, read).finally(() => reading === mine && update({ classReading: null }));
  reading = mine;
  return whileBusy(mine);
}

async function readBatch(given: File[]) {
  await loadClass();
  const { batch, unread } = await withZipsUnpacked(given);
  const files = [...now.marking.files];
  // A folder is dropped again when late files arrive. What it gave the first time is passed over in silence.
  const isNew = newTo(now.marking.files, ({ hand_in }) => hand_in);
  const dropped: [time: number, copy: Copy][] = [];
  const most = opening.limits.hand_ins;
  for (let at = 0; at < batch.length; at += GROUP) {
    const group = batch.slice(at, at + GROUP);
    for (const [k, outcome] of (await Promise.allSettled(group.map(readClassFile))).entries()) {
      const { name: file, lastModified } = group[k] as File;
      if (outcome.status === "rejected") {
        unread.push({ file, why: noteOf(outcome.reason) });
        continue;
      }
      const { hand_in, activity, content } = outcome.value;
      if (activity) dropped.unshift([lastModified, { activity, source: file }]);
      const handed = hand_in && { file, hand_in, content: new Blob([content]) };
      if (!handed || !isNew(handed)) continue;
      if (files.length === most) unread.push({ file, why: note("marks.too_many", { most }) });
      else files.push(handed);
    }
    const { done = 0, all = 0 } = now.classReading ?? {};
    update({ classReading: { done: done + group.length, all } });
  }
  // By the time of saving, as a browser's "Moths (1)" is newer than "Moths" and is listed before it.
  const copies = dropped.sort(([a], [b]) => b - a).map(([, copy]) => copy);
  const stays = ({ source, activity }: Copy) =>
    !copies.some((copy) => copy.source === source && copy.activity.id === activity.id);
  changeClass({
    files,
    unread: [...now.marking.unread, ...unread.filter(newTo(now.marking.unread, ({ why }) => why))],
    copies: [...copies, ...now.marking.copies.filter(stays)],
    trouble: null,
  });
  if (dropped.length) changeClass({ chosen: null });
  await lookForCopies();
}

/** A draft may have been edited, or an activity opened, since the files were read. */
export async function lookForCopies() {
  await loadClass();
  const found = await Promise.all(answered.value.map(({ id }) => copyAtHand(id, true)));
  const { copies } = now.marking;
  const isReplaced = ({ activity }: Copy) => found.some((copy) => copy?.activity.id === activity.id);
  const left = copies.filter((copy) => !isDropped(copy) && !isReplaced(copy));
  changeClass({ copies: [...copies.filter(isDropped), ...found.flatMap((copy) => copy ?? []), ...left] });
}

const handed = computed(() => now.marking.files);
const copyOf = (id: string) => now.marking.copies.find(({ activity }) => activity.id === id);

/** The activities that the hand-ins answer. First is one whose file was dropped, and then the commonest. */
export const answered = computed(() => {
  const found = new Map<string, { id: string; title: string; n: number; copy?: Copy }>();
  for (const { activity: id, title } of handed.value.map(({ hand_in }) => hand_in))
    found.set(id, { id, title, n: (found.get(id)?.n ?? 0) + 1, copy: copyOf(id) });
  const isGiven = (copy?: Copy) => Number(!!copy && isDropped(copy));
  const nearness = (copy?: Copy) => (copy ? (opening.lessons.includes(copy.activity) ? 1 : 2) : 0);
  return [...found.values()].sort(
    (a, b) => isGiven(b.copy) - isGiven(a.copy) || b.n - a.n || nearness(b.copy) - nearness(a.copy),
  );
});

export const marked = computed(
  () => answered.value.find(({ id }) => id === now.marking.chosen) ?? answered.value[0],
);

/** Activity files that were dropped, and that the marks do not come from. */
export function unusedCopies(): Marking["unread"] {
  const used = marked.value?.copy;
  if (!marked.value) return [];
  return now.marking.copies
    .filter((copy) => isDropped(copy) && copy !== used)
    .map(({ source, activity }) => ({
      file: String(source),
      why:
        used?.activity.id === activity.id
          ? note("marks.copy_unused", { other: used.source })
          : note("marks.copy_other"),
    }));
}

const withoutContent = ({ file, hand_in }: Handed) => ({ file, hand_in });

/** Marking needs no tables. */
export function classArguments() {
  const activity = marked.value?.copy?.activity;
  const { namesakes } = now.marking;
  return (
    activity && { activity: { ...activity, scenes: [] }, files: handed.value.map(withoutContent), namesakes }
  );
}

export const classMarks = new Query("class_marks", () => {
  const args = classArguments();
  return args ? { args } : null;
});
