/** The player of lessons and activities: the card, the answers, and the progress. */

import "./state";
import { followJudging } from "./judging";
import { restControlsDuringPredictions } from "./predicting";
import { followProgress } from "./savingProgress";

export { answersSoFar, hasBegun, readNumber } from "./answers";
export { LessonCard } from "./Card";
export { click } from "./clicker";
export { LessonList } from "./LessonList";
export { activityCalled, builtIn, leaveLesson, sceneOfStep, startActivity, storedProgress } from "./player";
export { openBeforeReload, statusOfAnswers } from "./savingProgress";
export type { Answers, Studying } from "./state";
export { asWritten, inFull, inWords, worded } from "./wording";

export function startLessons() {
  followJudging();
  followProgress();
  restControlsDuringPredictions();
}
