/** Saving each draft as it changes. One that cannot be saved stays here for as long as the page is open. */

import { effect, untracked } from "@preact/signals";
import type { Activity, Scene } from "../../core";
import { recall, remember } from "../../storage/session";
import { note } from "../../text/language";
import { askBeforeLeaving } from "../../ui/leaving";
import { tell } from "../../work/messages";
import { now, update } from "../../work/state";
import { ownDraft } from "../sharing";
import { playable } from "./readiness";
import { type Draft, readDraft, savedDrafts, writeDraft } from "./records";

/** A draft that this tab has had open: as it is, and as it was when it was last read or written. */
export interface Held {
  activity: Activity;
  last?: [Draft, Activity];
}

const held = new Map<symbol, Held & { opened: Scene[] }>();
let saving = Promise.resolve();

const OPEN_DRAFT = `draft.${location.pathname}`;
export const draftToResume = () => recall(OPEN_DRAFT);
export const resumeAfterReload = (key = "") => remember(OPEN_DRAFT, key);

const isUnsaved = ({ activity, last }: Held) =>
  last ? last[1] !== activity : activity.steps.length > 0 || Boolean(activity.title || activity.ending);

export const unsavedDrafts = () => [...held].filter(([, draft]) => isUnsaved(draft));
export const keyOf = (id: symbol) => held.get(id)?.last?.[0].key;

export function forget(id: symbol) {
  held.delete(id);
  saveDrafts();
}

export function hold(draft: Held): symbol {
  const id = Symbol();
  held.set(id, { ...draft, opened: draft.activity.scenes });
  return id;
}

async function writeWhatWaits() {
  let isDraftUnsaved = false;
  for (const [id, draft] of unsavedDrafts()) {
    const { activity, last, opened } = draft;
    const written = await ownDraft(activity, opened)
      .then((copy) => writeDraft(copy, last))
      .catch(() => null);
    if (written) draft.last = [written, activity];
    else isDraftUnsaved = true;
    if (now.writing?.id !== id) continue;
    update({ writing: { ...now.writing, saved: written ? activity : "failed" } });
    if (written) resumeAfterReload(written.key);
    if (
      written &&
      last &&
      written.key !== last[0].key &&
      (await savedDrafts.list()).some(({ key }) => key === last[0].key)
    ) {
      const notes = () => (now.writing?.id === id ? [note("author.forked")] : []);
      tell({ topic: "opened", isError: false, notes });
    }
  }
  update({ isDraftUnsaved });
}

/** Ends when all that has changed is written, or has failed. */
export function saveDrafts(): Promise<void> {
  saving = saving.then(writeWhatWaits);
  return saving;
}

/** The teacher's latest copy of an activity, from among the drafts, as it would be handed out. */
export async function draftOfActivity(id: string): Promise<Activity | null> {
  await saveDrafts();
  const unsaved = unsavedDrafts().findLast(([, { activity }]) => activity.id === id)?.[1].activity;
  const stored = (await savedDrafts.list()).find(({ words }) => words.id === id);
  const activity = unsaved ?? (stored && (await readDraft(stored.key))?.[1]);
  return activity?.steps.length ? playable(activity) : null;
}

export function followDrafts() {
  effect(() => {
    const { writing } = now;
    const draft = writing && held.get(writing.id);
    if (!draft) return;
    const isNews = draft.activity !== writing.activity;
    draft.activity = writing.activity;
    if (isNews) untracked(saveDrafts);
  });
  addEventListener("beforeunload", (event) => unsavedDrafts().length > 0 && askBeforeLeaving(event));
}
