/** Each piece of work is saved to a record of its own as it changes. Only the user deletes one of their own. */

import { batch, computed, effect, untracked } from "@preact/signals";
import type { Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { isReload, recall, remember } from "../../storage/session";
import { newId } from "../../storage/store";
import { note } from "../../text/language";
import { askBeforeLeaving } from "../../ui/leaving";
import { urlOptions, withStorage } from "../../ui/settings";
import { editsDone, whileBusy } from "../../work/busy";
import { newWorkInfo, readersNotes, type Work, type WorkInfo } from "../../work/history";
import { beginLoading, openAsItIs } from "../../work/loading";
import { showRefusal, tell } from "../../work/messages";
import { rowCount } from "../../work/scene/columns";
import { isSameTable } from "../../work/scene/sameTable";
import { modelOf, searchOf } from "../../work/scene/view";
import { changeScreen, screenOfWork } from "../../work/screen/screen";
import { isTemporary, now, scene, update } from "../../work/state";
import { hasGivenFile, linkedText } from "../opening";
import { ownCopy } from "../sharing";
import { evictOldLooks, type Saved, savedWork, sceneOf } from "./records";

const CELLS_PER_MILLISECOND = 2000;

/** For each piece of this tab, its record and its scene as they were when it was last read or written. */
const known = new Map<WorkInfo["id"], { record: Saved; scene: Scene }>();
/** The address at which each piece was last on screen. */
const places = new Map<WorkInfo["id"], string>();
/** The pieces that have changed since, or whose saving has failed. */
const waiting = new Map<WorkInfo["id"], Work>();
/** Tells the other tabs that a record has changed under them. Where storage is blocked, so is this. */
const otherTabs = withStorage(() => new BroadcastChannel("tallyhill"));
/** What the address itself gives. A reload gives it again, so until something changes there is nothing to save. */
let addressed: Scene | null = opening.scene;
let writing = Promise.resolve();
let hasAskedToPersist = false;

const placeNow = () =>
  JSON.stringify([location.pathname, opening.saved ?? null, linkedText() ?? urlOptions.get("example")]);
const placeOf = ({ info }: Work) => places.get(info.id) ?? placeNow();

export function needingNoSaving(given: Scene): Scene {
  addressed = given;
  return given;
}

export async function recordToResume(): Promise<Saved | undefined> {
  const place = placeNow();
  const mine = recall(place);
  await save();
  const all = (await savedWork.list()).sort((a, b) => (b.seen ?? b.time) - (a.seen ?? a.time));
  // A link or a given file that is new to this tab opens as it was sent.
  const isSent = linkedText() || hasGivenFile;
  return all.find(({ id }) => id === mine) ?? (isSent ? undefined : all.find((each) => each.place === place));
}

/** The core checks the scene, and brings it up to the present format. Gives whether the record could be read. */
export async function openSaved(record: Saved, open = openAsItIs): Promise<boolean> {
  const isLatest = beginLoading();
  const stored = await whileBusy(sceneOf(record));
  const restored = await ask("restore", { scene: stored, args: {} }).catch(showRefusal);
  if (!restored) return false;
  await editsDone();
  const info = newWorkInfo(!record.isLook, record.notes);
  known.set(info.id, { record, scene: restored });
  if (!isLatest()) return true;
  batch(() => {
    open(restored, info);
    // A new visit finds an example as it ships, and not as it was left in the middle of a class.
    if (!record.isLook || isReload) changeScreen(record.screen ?? {});
  });
  return true;
}

export const isOpen = ({ id }: Saved) => known.get(now.work.info.id)?.record.id === id;

const substance = ({ view, code }: Scene) => JSON.stringify([modelOf(view), searchOf(view), code ?? {}]);

/** The record of a file that was opened before and has not been changed since, if this is the same again. */
async function twinOf({ info, scene }: Work) {
  if (!info.isOwn) return undefined;
  for (const record of await savedWork.list()) {
    const isAlike = record.title === scene.title && record.rows === rowCount(scene);
    const stored = isAlike && !record.isLook && !record.isEdited && (await sceneOf(record));
    if (stored && isSameTable(stored, scene) && substance(stored) === substance(scene))
      return { record, scene: { ...scene } };
  }
}

async function write(work: Work): Promise<"saved" | "deleted"> {
  const { info, scene, origin } = work;
  const last = known.get(info.id) ?? (await twinOf(work));
  const isAsItWas = last?.scene.columns === scene.columns && substance(last.scene) === substance(scene);
  const isEdited = scene.columns !== origin.columns || substance(scene) !== substance(origin);
  const copy = await ownCopy(scene, origin);
  let isDeleted = false;
  let written: Saved | undefined;
  await savedWork.rewrite(last?.record.id ?? "", "about", (stored) => {
    isDeleted = !stored && isAsItWas;
    // If another tab has written to the record, that work stays, and this takes a new record.
    const mine = stored?.stamp === last?.record.stamp ? stored : undefined;
    if (isDeleted || (mine && last?.scene === scene)) return null;
    written = {
      id: mine?.id ?? newId(),
      place: placeOf(work),
      time: Date.now(),
      title: scene.title,
      example: scene.example,
      rows: rowCount(scene),
      isLook: !info.isOwn,
      stamp: mine && isAsItWas ? mine.stamp : newId(),
      isEdited: last?.record.isEdited || isEdited,
      notes: readersNotes(work),
    };
    return [written.id, { about: written, scene: copy }];
  });
  if (!written) return isDeleted ? "deleted" : "saved";
  known.set(info.id, { record: written, scene });
  otherTabs?.postMessage(written.id);
  if (written.isLook && written.id !== last?.record.id) await evictOldLooks();
  return "saved";
}

async function writeWhatWaits() {
  const failed = new Set<WorkInfo["id"]>();
  for (const [id, work] of [...waiting].reverse()) {
    const outcome = await write(work).catch(() => "failed" as const);
    if (outcome === "failed" && work.info.isOwn) failed.add(id);
    else if (waiting.get(id) === work) waiting.delete(id);
    if (id !== now.work.info.id) continue;
    update({ lastSave: { scene: work.scene, outcome } });
  }
  const isNews = failed.size > now.unsaved;
  update({ unsaved: failed.size });
  if (isNews)
    tell({ topic: "storage", isError: true, notes: () => (now.unsaved ? [note("saved.no_storage")] : []) });
}

/** The record of the work on screen gets its screen, and is the one that a reload or a new tab comes back to. */
async function markAsSeen() {
  const { record } = known.get(now.work.info.id) ?? {};
  if (!record || isTemporary.value || waiting.has(now.work.info.id)) return;
  const seen = { seen: Date.now(), place: placeOf(now.work), screen: screenOfWork.value };
  await savedWork
    .rewrite(record.id, "about", (stored) => {
      if (!stored || stored.stamp !== record.stamp) return null;
      remember(seen.place, record.id);
      return [record.id, { about: { ...stored, ...seen } }];
    })
    // The work itself is saved, and it is that which the page speaks of.
    .catch(() => null);
}

/** Ends when all that has changed is written, or has failed. */
export function save(): Promise<void> {
  writing = writing.then(writeWhatWaits).then(markAsSeen);
  return writing;
}

function markForSaving() {
  const { work } = now;
  const isUnexplored = Object.keys(screenOfWork.value).every((name) => name === "version");
  if ((work.scene === addressed && isUnexplored) || (isTemporary.value && !work.info.isOwn)) return;
  addressed = null;
  waiting.set(work.info.id, work);
  places.set(work.info.id, placeNow());
  if (work.info.isOwn && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => false);
  }
}

/** Looks whether the present work is still as it was saved. */
export function checkSaved(): Promise<void> {
  markForSaving();
  return save();
}

/** Call this on deleting or renaming a record. */
export const tellOtherTabs = ({ id }: Saved) => otherTabs?.postMessage(id);

export function startSaving() {
  effect(() => {
    // Copying a large table takes a while, so it waits for a pause.
    const cells = rowCount(scene.value) * scene.value.columns.length;
    untracked(markForSaving);
    if (now.dragging || waiting.size === 0) return;
    const timer = setTimeout(save, Math.min(2000, cells / CELLS_PER_MILLISECOND));
    return () => clearTimeout(timer);
  });
  const exploredText = computed(() => JSON.stringify(screenOfWork.value));
  effect(() => {
    void exploredText.value;
    if (now.dragging) return;
    untracked(() => {
      if (addressed) markForSaving();
      whileBusy(save());
    });
  });
  otherTabs?.addEventListener("message", ({ data }) => {
    if (known.get(now.work.info.id)?.record.id === data && now.work.info.isOwn) checkSaved();
  });
  // WebKit freezes a page that is left, and a transaction begun just then would lock the store for the next one.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) checkSaved();
    else if (waiting.size > 0) save();
  });
  addEventListener("beforeunload", (event) => {
    if (!now.editsUnderWay && ![...waiting.values()].some(({ info }) => info.isOwn)) return;
    save();
    askBeforeLeaving(event);
  });
}
