/** Each piece of work is saved to a record of its own as it changes. Only the user deletes one of their own. */

import { effect, untracked } from "@preact/signals";
import type { Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { allRecords, evictOldLooks, newId, rewrite, type Saved, sceneOf } from "../../storage/records";
import { note } from "../../text/language";
import { askBeforeLeaving } from "../../ui/leaving";
import { urlOptions, withStorage } from "../../ui/settings";
import { editsDone, openAsItIs } from "../../work/changes";
import { inTurn, report } from "../../work/examples";
import { tell } from "../../work/messages";
import { rowCount } from "../../work/scene/columns";
import { modelOf, searchOf } from "../../work/scene/view";
import { staged } from "../../work/shows";
import { now, scene, showsDraftsTable, update } from "../../work/state";
import { whileBusy } from "../../work/status";
import { newPiece, type Piece, readersNotes, type Work } from "../../work/work";
import { hasGivenFile } from "../opening/given";
import { linkedText } from "../opening/opening";
import { ownCopy } from "../sharing/outgoing";

const CELLS_PER_MILLISECOND = 2000;

/** For each piece of this tab, its record and its scene as they were when it was last read or written. */
const known = new Map<Piece["id"], { record: Saved; scene: Scene }>();
/** The pieces that have changed since, or whose saving has failed. */
const waiting = new Map<Piece["id"], { work: Work; place: string }>();
/** Tells the other tabs that a record has changed under them. Where storage is blocked, so is this. */
const otherTabs = withStorage(() => new BroadcastChannel("tallyhill"));
/** What the address itself gives. A reload gives it again, so until something changes there is nothing to save. */
let addressed: Scene | null = opening.scene;
let writing = Promise.resolve();
let hasAskedToPersist = false;

const placeNow = () =>
  JSON.stringify([location.pathname, opening.saved ?? null, linkedText() ?? urlOptions.get("example")]);
const inSession = <T>(use: (storage: Storage) => T) => withStorage(use, "sessionStorage");
/** A reload brings back the user's own scene, and not a lesson's. */
const isLessons = () => staged.peek() !== undefined;

export function needingNoSaving(given: Scene): Scene {
  addressed = given;
  return given;
}

export async function recordToResume(): Promise<Saved | undefined> {
  const place = placeNow();
  const mine = inSession((storage) => storage.getItem(`tallyhill.${place}`));
  await save();
  const all = await allRecords();
  // A link or a given file that is new to this tab opens as it was sent.
  const isSent = linkedText() || hasGivenFile;
  return all.find(({ id }) => id === mine) ?? (isSent ? undefined : all.find((each) => each.place === place));
}

/** The core checks the scene, and brings it up to the present format. Gives whether the record could be read. */
export async function openSaved(record: Saved, open = openAsItIs): Promise<boolean> {
  const isLatest = inTurn();
  const stored = await whileBusy(sceneOf(record).catch(() => undefined));
  const restored = await ask("restore", { scene: stored, args: {} }).catch(report);
  if (!restored) return false;
  await editsDone();
  const piece = newPiece(!record.isLook, record.notes);
  known.set(piece.id, { record, scene: restored });
  if (isLatest()) open(restored, piece);
  return true;
}

export const isOpen = ({ id }: Saved) => known.get(now.work.piece.id)?.record.id === id;

async function write(work: Work, place: string): Promise<"saved" | "deleted"> {
  const { piece, scene, origin } = work;
  const last = known.get(piece.id);
  const substance = ({ view, code }: Scene) => JSON.stringify([modelOf(view), searchOf(view), code]);
  const isAsItWas = last?.scene.columns === scene.columns && substance(last.scene) === substance(scene);
  const copy = await ownCopy(scene, origin);
  let isDeleted = false;
  const written = await rewrite(last?.record.id ?? "", (stored) => {
    isDeleted = !stored && isAsItWas;
    // If another tab has written to the record, that work stays, and this takes a new record.
    const mine = stored?.stamp === last?.record.stamp ? stored : undefined;
    if (isDeleted || (mine && last?.scene === scene)) return null;
    const { title, example } = scene;
    const stamp = mine && isAsItWas ? mine.stamp : newId();
    const about = {
      place,
      time: Date.now(),
      title,
      example,
      rows: rowCount(scene),
      isLook: !piece.isOwn,
      stamp,
    };
    const isEdited = last?.record.isEdited || scene.columns !== origin.columns;
    return [{ id: mine?.id ?? newId(), ...about, isEdited, notes: readersNotes(work) }, copy];
  });
  if (!written) return isDeleted ? "deleted" : "saved";
  known.set(piece.id, { record: written, scene });
  otherTabs?.postMessage(written.id);
  if (written.isLook && written.id !== last?.record.id) await evictOldLooks();
  return "saved";
}

async function writeWhatWaits() {
  const failed = new Set<Piece["id"]>();
  for (const [id, entry] of [...waiting].reverse()) {
    const { work, place } = entry;
    const outcome = await write(work, place).catch(() => "failed" as const);
    if (outcome === "failed" && work.piece.isOwn) failed.add(id);
    else if (waiting.get(id) === entry) waiting.delete(id);
    if (id !== now.work.piece.id) continue;
    update({ lastSave: { scene: work.scene, outcome } });
    const record = outcome === "saved" && !isLessons() && known.get(id)?.record;
    if (record) inSession((storage) => storage.setItem(`tallyhill.${place}`, record.id));
  }
  const isNews = failed.size > now.unsaved;
  update({ unsaved: failed.size });
  if (isNews)
    tell({ topic: "storage", isError: true, notes: () => (now.unsaved ? [note("saved.no_storage")] : []) });
}

/** Ends when all that has changed is written, or has failed. */
export function save(): Promise<void> {
  writing = writing.then(writeWhatWaits);
  return writing;
}

function markForSaving() {
  const { work } = now;
  if (work.scene === addressed || (isLessons() && !work.piece.isOwn)) return;
  if (showsDraftsTable.value) return;
  addressed = null;
  waiting.set(work.piece.id, { work, place: placeNow() });
  if (work.piece.isOwn && !hasAskedToPersist) {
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

export function followAutosave() {
  effect(() => {
    // Copying a large table takes a while, so it waits for a pause.
    const cells = rowCount(scene.value) * scene.value.columns.length;
    untracked(markForSaving);
    if (now.dragging || waiting.size === 0) return;
    const timer = setTimeout(save, Math.min(2000, cells / CELLS_PER_MILLISECOND));
    return () => clearTimeout(timer);
  });
  otherTabs?.addEventListener("message", ({ data }) => {
    if (known.get(now.work.piece.id)?.record.id === data && now.work.piece.isOwn) checkSaved();
  });
  // WebKit freezes a page that is left, and a transaction begun just then would lock the store for the next one.
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : checkSaved()));
  addEventListener("beforeunload", (event) => {
    if (!now.editsUnderWay && ![...waiting.values()].some(({ work }) => work.piece.isOwn)) return;
    save();
    askBeforeLeaving(event);
  });
}
