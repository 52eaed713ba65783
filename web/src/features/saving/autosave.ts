/** Each piece of work is saved to a record of its own as it changes. Only the user deletes one of their own. */

import { batch, computed, effect, untracked } from "@preact/signals";
import type { Scene, Screen } from "../../core";
import { opening } from "../../python/opening";
import { ask } from "../../python/query";
import { isReload, recall, remember } from "../../storage/session";
import { newId } from "../../storage/store";
import { note } from "../../text/language";
import { urlOptions, withStorage } from "../../ui/settings";
import { editsDone, whileBusy } from "../../work/busy";
import { newWorkInfo, readersNotes, retitled, type Work, type WorkInfo } from "../../work/history";
import { beginLoading, openAsItIs } from "../../work/loading";
import { showRefusal } from "../../work/messages";
import { SaveQueue } from "../../work/saveQueue";
import { rowCount } from "../../work/scene/columns";
import { isSameTable } from "../../work/scene/sameTable";
import { modelOf, searchOf } from "../../work/scene/view";
import { changeScreen, screenOfWork } from "../../work/screen/screen";
import { isTemporary, now, scene, update } from "../../work/state";
import { hasGivenFile, linkedText } from "../opening";
import { ownCopy } from "../sharing";
import { createdAt, evictOldUnedited, type Saved, savedWork, sceneOf } from "./records";

/** Copying a large table takes a while, so it waits for a pause in the edits. */
const CELLS_PER_MILLISECOND = 2000;
const LONGEST_PAUSE_MILLISECONDS = 2000;

/** The work as it was on screen. */
interface Snapshot {
  work: Work;
  address: string;
  /** Left out for a temporary table, which is not the one to come back to. */
  shown?: { seen: number; screen: Screen };
}

/** A work's record and its scene, as this tab last read or wrote them. */
interface Known {
  record: Saved;
  scene: Scene;
  isDeleted?: boolean;
}

const known = new Map<WorkInfo["id"], Known>();
/** The work that a reload is to bring back. */
let lastShown: WorkInfo["id"] | undefined;
/** When the user last did anything in this tab, or came back to it. A new tab shows the work with the latest. */
let seen = 0;
/** Tells the other tabs that a record has changed under them. Where storage is blocked, so is this. */
const otherTabs = withStorage(() => new BroadcastChannel("tallyhill"));
/** What the address itself gives. A reload gives it again, so until something changes there is nothing to save. */
let addressed: Scene | null = opening.scene;
let hasAskedToPersist = false;

const addressNow = () =>
  JSON.stringify([location.pathname, opening.saved ?? null, linkedText() ?? urlOptions.get("example")]);

export function needingNoSaving(given: Scene): Scene {
  addressed = given;
  return given;
}

export async function recordToResume(): Promise<Saved | undefined> {
  const address = addressNow();
  const mine = recall(address);
  await workQueue.flush();
  const all = (await savedWork.list()).sort((a, b) => (b.seen ?? b.time) - (a.seen ?? a.time));
  // A link or a given file that is new to this tab opens as it was sent.
  const isSent = linkedText() || hasGivenFile;
  return (
    all.find(({ id }) => id === mine) ?? (isSent ? undefined : all.find((each) => each.place === address))
  );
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
async function twinOf({ info, scene }: Work): Promise<Known | undefined> {
  if (!info.isOwn) return undefined;
  for (const record of await savedWork.list()) {
    const isAlike = record.title === scene.title && record.rows === rowCount(scene);
    const stored = isAlike && !record.isLook && !record.isEdited && (await sceneOf(record));
    if (stored && isSameTable(stored, scene) && substance(stored) === substance(scene))
      return { record, scene: { ...scene } };
  }
}

/** Where the scene is already stored, only the small head is written. Gives nothing if another tab has changed the record. */
async function writeHead({ address, shown }: Snapshot, record: Saved): Promise<Saved | undefined> {
  let written: Saved | undefined;
  try {
    await savedWork.rewrite(record.id, "about", (stored) => {
      if (!stored || stored.stamp !== record.stamp) return null;
      written = { ...stored, place: address, ...shown };
      return [record.id, { about: written }];
    });
    return written;
  } catch {
    // The work itself is saved, and it is that which the page speaks of.
    return record;
  }
}

/** Gives nothing if the user has deleted the record, and has changed nothing since. */
async function writeWhole({ work, address, shown }: Snapshot, last?: Known): Promise<Saved | undefined> {
  const { info, scene, origin } = work;
  const isAsItWas = last?.scene.columns === scene.columns && substance(last.scene) === substance(scene);
  const isEdited = scene.columns !== origin.columns || substance(scene) !== substance(origin);
  const copy = await ownCopy(scene, origin);
  let written: Saved | undefined;
  await savedWork.rewrite(last?.record.id ?? "", "about", (stored) => {
    if (!stored && isAsItWas) return null;
    // If another tab has written to the record, that work stays, and this takes a new record.
    const mine = stored?.stamp === last?.record.stamp ? stored : undefined;
    // The list of saved work may have given it another name.
    const title = mine && last?.scene.title === scene.title ? mine.title : scene.title;
    written = {
      id: mine?.id ?? newId(),
      place: address,
      created: mine ? createdAt(mine) : Date.now(),
      time: last?.scene === scene ? last.record.time : Date.now(),
      title,
      example: scene.example,
      rows: rowCount(scene),
      isLook: !info.isOwn,
      stamp: mine && isAsItWas ? mine.stamp : newId(),
      isEdited: last?.record.isEdited || isEdited,
      notes: readersNotes(work),
      ...shown,
    };
    return [written.id, { about: written, scene: { ...copy, title } }];
  });
  if (written) tellOtherTabs(written);
  return written;
}

async function write(snapshot: Snapshot) {
  const { info, scene } = snapshot.work;
  const last = known.get(info.id) ?? (await twinOf(snapshot.work));
  const isStored = last?.scene === scene && !last.isDeleted;
  const record = (isStored && (await writeHead(snapshot, last.record))) || (await writeWhole(snapshot, last));
  if (!record) {
    if (last) known.set(info.id, { ...last, scene, isDeleted: true });
    return;
  }
  known.set(info.id, { record, scene });
  if (info.id === lastShown) remember(snapshot.address, record.id);
  if (record.title !== scene.title && now.work.scene === scene)
    update({ work: retitled(now.work, record.title) });
  if (record.isLook && record.id !== last?.record.id) await evictOldUnedited();
}

export const workQueue = new SaveQueue<WorkInfo["id"], Snapshot>({
  // An example that was only looked at is not tried again.
  write: (snapshot) => (snapshot.work.info.isOwn ? write(snapshot) : write(snapshot).catch(() => {})),
  matters: ({ work }) => work.info.isOwn,
  warning: () => [note("saved.no_storage")],
});

/** Of the open work's scene. A change of its screen alone is not worth a word. */
export function statusOfWork(): "saved" | "saving" | "failed" | "deleted" {
  const { info, scene } = now.work;
  const [status, last] = [workQueue.status(info.id), known.get(info.id)];
  if (status === "failed") return status;
  if (last?.scene !== scene) return "saving";
  return last.isDeleted ? "deleted" : "saved";
}

function pauseFor({ info, scene }: Work): number {
  if (now.dragging) return LONGEST_PAUSE_MILLISECONDS;
  const cells = known.get(info.id)?.scene === scene ? 0 : rowCount(scene) * scene.columns.length;
  return Math.min(LONGEST_PAUSE_MILLISECONDS, Math.floor(cells / CELLS_PER_MILLISECOND));
}

function queueOpenWork() {
  const [{ work }, screen] = [now, screenOfWork.value];
  const isAsAddressed = work.scene === addressed && Object.keys(screen).every((name) => name === "version");
  if (isAsAddressed || (isTemporary.value && !work.info.isOwn)) return;
  addressed = null;
  const shown = isTemporary.value ? undefined : { seen, screen };
  if (shown) lastShown = work.info.id;
  workQueue.add(work.info.id, { work, address: addressNow(), shown }, pauseFor(work));
  if (work.info.isOwn && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => false);
  }
}

/** Looks whether the open work is still as it was saved. */
export function checkSaved(): Promise<void> {
  queueOpenWork();
  return workQueue.flush();
}

/** Call this on writing, deleting or renaming a record. */
export const tellOtherTabs = ({ id }: Saved) => otherTabs?.postMessage(id);

export function startSaving() {
  const screenText = computed(() => JSON.stringify(screenOfWork.value));
  effect(() => {
    void [scene.value, screenText.value, now.dragging];
    seen = Date.now();
    untracked(queueOpenWork);
  });
  otherTabs?.addEventListener("message", ({ data }) => {
    if (known.get(now.work.info.id)?.record.id === data && now.work.info.isOwn) checkSaved();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    seen = Date.now();
    checkSaved();
  });
}
