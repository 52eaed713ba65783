/** Looking at a student's scene. The teacher's own work waits aside, and the student's code is only shown. */

import { batch } from "@preact/signals";
import { ask } from "../../python/query";
import { note } from "../../text/language";
import { editsDone } from "../../work/changes";
import { inTurn } from "../../work/examples";
import { openTab } from "../../work/places";
import { now, outdatedBy, update } from "../../work/state";
import { whileBusy } from "../../work/status";
import { begun } from "../../work/work";
import { answersSoFar, leaveLesson, startActivity } from "../lessons/progress";
import { needingNoSaving } from "../saving/autosave";
import { changeClass, marked, noteOf, showClass } from "./classFiles";

/** The visit, unless something else has been opened in its place. */
export function visitOnScreen() {
  const { visit } = now.marking;
  return visit && !now.studying && now.work.origin.columns === visit.scene.columns ? visit : null;
}

export async function visitScene(source: number, step: number) {
  const [activity, file] = [marked.value?.copy?.activity, now.marking.files[source]];
  const staging = activity?.steps[step];
  if (!activity || !staging || !file) return;
  const isLatest = inTurn();
  try {
    const content = new Uint8Array(await whileBusy(file.content.arrayBuffer()));
    const scene = await ask("students_scene", { args: { content, activity, step: staging.id } });
    await editsDone();
    if (!isLatest()) return;
    batch(() => {
      const earlier = visitOnScreen();
      const lesson = earlier?.lesson ?? (now.studying && { ...now.studying, answers: answersSoFar() });
      // A lesson would take the student's scene for the teacher's own attempt.
      leaveLesson();
      const { work, tab, part, stage, fitHidden } = now;
      const aside = earlier?.aside ?? { work, tab, part, stage, fitHidden };
      update({
        ...outdatedBy("opened"),
        work: begun(needingNoSaving(scene)),
        fitHidden: false,
        dialog: null,
      });
      update({ tab: "climb", part: "", stage: staging.rung ?? "line" });
      openTab(staging.tab ?? "climb", staging.part);
      changeClass({ visit: { source, step, scene, aside, lesson }, trouble: null });
    });
  } catch (error) {
    changeClass({
      trouble: note("marks.no_scene", { name: file.hand_in.name, step: step + 1, why: noteOf(error) }),
    });
    showClass();
  }
}

/** Brings back what was on screen before the visit. */
export function endVisit() {
  const visit = visitOnScreen();
  batch(() => {
    if (visit) update({ ...outdatedBy("opened"), ...visit.aside });
    changeClass({ visit: null });
  });
  if (!visit?.lesson) return;
  const { activity, number: at, answers, isPreview } = visit.lesson;
  startActivity(activity, { at, answers, isPreview });
}
