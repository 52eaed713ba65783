/** Saving each draft as it changes. One that cannot be saved stays in the queue for as long as the page is open. */

import { effect, untracked } from "@preact/signals";
import type { Activity, Scene } from "../../core";
import { recall, remember } from "../../storage/session";
import { note } from "../../text/language";
import { tell } from "../../work/messages";
import { SaveQueue } from "../../work/saveQueue";
import { now } from "../../work/state";
import { ownDraft } from "../sharing";
import { playable } from "./readiness";
import { type Draft, readDraft, savedDrafts, writeDraft } from "./records";

/** For each draft that this tab has had open: its tables as they were opened, and the draft as it was last read or written. */
const known = new Map<symbol, { opened: Scene[]; last?: [Draft, Activity] }>();

const OPEN_DRAFT = `draft.${location.pathname}`;
export const draftToResume = () => recall(OPEN_DRAFT);
export const resumeAfterReload = (key = "") => remember(OPEN_DRAFT, key);

/** The key of the draft's record, once it has one. */
export const keyOf = (id: symbol) => known.get(id)?.last?.[0].key;

const hasContent = ({ steps, title, ending }: Activity) => steps.length > 0 || Boolean(title || ending);

async function write(activity: Activity, id: symbol) {
  const [{ opened = [], last } = {}, keyBefore] = [known.get(id), keyOf(id)];
  const written = await writeDraft(await ownDraft(activity, opened), last);
  known.set(id, { opened, last: [written, activity] });
  if (now.writing?.id !== id) return;
  resumeAfterReload(written.key);
  const isForked = keyBefore && keyBefore !== written.key && (await savedDrafts.read(keyBefore)).words;
  const notes = () => (now.writing?.id === id ? [note("author.forked")] : []);
  if (isForked) tell({ topic: "opened", isError: false, notes });
}

export const draftQueue = new SaveQueue<symbol, Activity>({ write, matters: hasContent });

/** A new draft gets no record until something is in it. */
function queueIfChanged(id: symbol, activity: Activity) {
  const last = known.get(id)?.last;
  const isChanged = last ? last[1] !== activity : hasContent(activity);
  if (isChanged || draftQueue.unwritten.has(id)) draftQueue.add(id, activity);
}

/** Begins to save a draft, and gives its id in this tab. `last` is what was read, if it came from the store. */
export function trackDraft(activity: Activity, last?: [Draft, Activity]): symbol {
  const id = Symbol();
  known.set(id, { opened: activity.scenes, last });
  queueIfChanged(id, activity);
  return id;
}

/** Null until there is something saved, or that could not be. */
export function statusOfDraft(id: symbol) {
  const status = draftQueue.status(id);
  return status === "failed" || keyOf(id) ? status : null;
}

/** The teacher's latest copy of an activity, from among the drafts, as it would be handed out. */
export async function draftOfActivity(id: string): Promise<Activity | null> {
  await draftQueue.flush();
  const unsaved = [...draftQueue.unwritten.values()].findLast((activity) => activity.id === id);
  const stored = (await savedDrafts.list()).find(({ words }) => words.id === id);
  const activity = unsaved ?? (stored && (await readDraft(stored.key))?.[1]);
  return activity?.steps.length ? playable(activity) : null;
}

export function followDrafts() {
  effect(() => {
    const { writing } = now;
    if (writing) untracked(() => queueIfChanged(writing.id, writing.activity));
  });
}
