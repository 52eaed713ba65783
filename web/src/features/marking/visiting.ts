/** Looking at a student's scene. The teacher's own work waits, and the student's code is only shown. */

import { batch } from "@preact/signals";
import { ask, noteOf } from "../../python/query";
import { note } from "../../text/language";
import { editsDone } from "../../work/busy";
import { newWork, newWorkInfo } from "../../work/history";
import { beginLoading, bytesOf } from "../../work/loading";
import { returnTo, showScreen, snapshotOfWork, switches } from "../../work/screen/screen";
import { now, update } from "../../work/state";
import { answersSoFar, leaveLesson, startActivity } from "../lessons";
import { changeClass, marked, showClass } from "./classFiles";

/** The visit, unless something else has been opened in its place. */
export function visitOnScreen() {
  const { visit } = now.marking;
  return visit && !now.studying && now.work.origin.columns === visit.scene.columns ? visit : null;
}

export async function visitScene(source: number, step: number) {
  const [activity, file] = [marked.value?.copy?.activity, now.marking.files[source]];
  const activityStep = activity?.steps[step];
  if (!activity || !activityStep || !file) return;
  const isLatest = beginLoading();
  try {
    const content = await bytesOf(new File([file.content], file.file), Infinity);
    const scene = await ask("students_scene", { args: { content, activity, step: activityStep.id } });
    await editsDone();
    if (!isLatest()) return;
    batch(() => {
      const earlier = visitOnScreen();
      const lesson = earlier?.lesson ?? (now.studying && { ...now.studying, answers: answersSoFar() });
      // A lesson would take the student's scene for the teacher's own attempt.
      leaveLesson();
      const own = earlier?.own ?? snapshotOfWork();
      update({ work: newWork(scene, { ...newWorkInfo(), shownFor: "visit" }), dialog: null });
      showScreen({ ...activityStep, ...switches(), hide_fit: false });
      changeClass({ visit: { source, step, scene, own, lesson }, trouble: null });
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
    if (visit) returnTo(visit.own);
    changeClass({ visit: null });
  });
  if (!visit?.lesson) return;
  const { activity, number: at, answers, isPreview } = visit.lesson;
  // Only a preview has no stored answers, which another tab may have added to.
  startActivity(activity, { at, isPreview, ...(isPreview && { answers }) });
}
