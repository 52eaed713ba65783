/** Where an opened hand-in goes: one alone is carried on from, and several are a class's. */

import type { Activity, Scene } from "../../core";
import { opening } from "../../python/opening";
import { ask, noteOf } from "../../python/query";
import { note } from "../../text/language";
import { beginLoading } from "../../work/loading";
import { complain, dismiss, tell } from "../../work/messages";
import { now, update } from "../../work/state";
import type { Answers } from "../lessons";
import { answersSoFar, leaveLesson, startActivity, storedProgress } from "../lessons";
import { copyAtHand } from "./activityCopies";
import { isZip, readClass, readClassFile, unpack } from "./classFiles";
import type { OpenedHandIn } from "./state";
import { endVisit } from "./visiting";

/** Whether the file says that it is a hand-in. The core finds whether it is a sound one. */
async function isHandIn(file: File): Promise<boolean> {
  const textOf = (bytes: number) =>
    file
      .slice(0, bytes)
      .text()
      .catch(() => "");
  if (!/^\s*\{/.test(await textOf(64))) return false;
  return /"format"\s*:\s*"tallyhill-hand-in"/.test(await textOf(opening.limits.hand_in_bytes));
}

/** A zip of other files may hold a table, which the reader of tables has its own advice for. */
async function isClassZip(zip: File): Promise<boolean> {
  const { files, unread } = await unpack(zip);
  for (const file of files) if (await isHandIn(file)) return true;
  return unread.length > 0;
}

/** Gives whether the files were taken. While the class's table is open, it takes any. */
export async function openHandIns(files: File[]): Promise<boolean> {
  if (now.dialog !== "class") {
    let found: File | undefined;
    for (const file of files) found ??= (await isHandIn(file)) ? file : undefined;
    if (found && files.length === 1 && now.marking.files.length === 0) return openOne(found).then(() => true);
    for (const zip of files.filter(isZip)) {
      try {
        found ??= (await isClassZip(zip)) ? zip : undefined;
      } catch (error) {
        complain(note("marks.in_file", { file: zip.name, why: noteOf(error) }));
        return true;
      }
    }
    if (!found) return false;
  }
  await readClass(files);
  return true;
}

export async function openOne(file: File) {
  const isLatest = beginLoading();
  try {
    const { hand_in, content } = await readClassFile(file);
    if (!hand_in) return complain(note("marks.not_a_hand_in"));
    const { name, title } = hand_in;
    const activity = (await copyAtHand(hand_in.activity))?.activity;
    if (!activity)
      return complain(note("marks.needs_activity", { name, title }), {
        label: "marks.mark_instead",
        run: () => readClass([file]),
      });
    const resumed = await ask("resume_hand_in", { args: { content, activity } });
    const before = await answersHere(activity);
    if (!isLatest()) return;
    const waiting = { file, name, activity, resumed };
    if (wouldLose(before, resumed.answers as Answers)) update({ waitingHandIn: waiting, dialog: "carryOn" });
    else await carryOn(waiting);
  } catch (error) {
    complain(note("marks.in_file", { file: file.name, why: noteOf(error) }));
  }
}

async function answersHere({ id }: Activity): Promise<Answers> {
  return now.studying?.activity.id === id
    ? answersSoFar()
    : ((await storedProgress(id)).progress?.answers ?? {});
}

/** What a student can change of a scene, whichever way it was stored. */
const substance = (scene?: Scene) =>
  JSON.stringify([scene?.code, scene?.view.formula, scene?.columns.map(({ values }) => values.join())]);

const wouldLose = (here: Answers, inFile: Answers) =>
  Object.entries(here).some(([id, { answer, done, scene }]) => {
    const other = inFile[id];
    const given = typeof answer === "string" ? answer.trim() || null : answer;
    return (
      (given !== null && given !== other?.answer) ||
      (done && !other?.done) ||
      (scene && substance(scene) !== substance(other?.scene))
    );
  });

export async function carryOn({ file, name, activity, resumed }: OpenedHandIn) {
  const { answers, at, restarts, incomplete } = resumed;
  const { progress } = await storedProgress(activity.id);
  const before = {
    answers: await answersHere(activity),
    restarts: progress?.restarts ?? 0,
    name: progress?.name ?? "",
  };
  endVisit();
  dismiss("trouble");
  update({ dialog: null, waitingHandIn: null });
  await startActivity(activity, { at, answers: answers as Answers, restarts, name });
  const lost = incomplete.length
    ? [note("marks.not_carried", { n: incomplete.length, steps: incomplete.map(String) })]
    : [];
  const isThere = () => now.studying?.activity.id === activity.id && now.studying.number === at;
  const carried = now.studying?.answers;
  /** The file's answers were not the user's own after all, so those come back. */
  async function markInstead() {
    if (now.studying?.answers === carried) await startActivity(activity, before);
    leaveLesson();
    readClass([file]);
  }
  tell({
    topic: "opened",
    isError: false,
    notes: () => (isThere() ? [note("marks.carrying_on", { name }), ...lost] : []),
    action: { label: "marks.mark_instead", run: markInstead },
  });
}
