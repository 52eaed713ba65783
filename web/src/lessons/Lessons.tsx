/** The list of lessons, and the card that leads through one: predict, do, and hear why. */

import { opening } from "../python/opening";
import { now } from "../state/state";
import { t } from "../text/language";
import { IconButton } from "../ui/controls";
import { closeMenu } from "../ui/layers";
import { ReadHandIns } from "./marks/Class";
import { HandInButton } from "./marks/HandIn";
import { leaveLesson, moveBy, predict, startLesson } from "./progress";
import { worded } from "./wording";

export function LessonList() {
  return (
    <>
      <p class="hint">{t("lessons.intro")}</p>
      {opening.lessons.map(({ id: name, title }, i) => (
        <a
          key={name}
          class="item"
          href={`?lesson=${name}`}
          onClick={(event) => {
            if (event.ctrlKey || event.metaKey) return;
            event.preventDefault();
            closeMenu();
            startLesson(name);
          }}
        >
          {i + 1}. {worded(title)}
        </a>
      ))}
      <hr />
      <ReadHandIns />
    </>
  );
}

export function LessonCard() {
  const { studying } = now;
  const step = studying?.activity.steps[studying.number];
  if (!studying || !step) return null;
  const { activity, number, origin, answers } = studying;
  const given = answers[step.id];
  const phase = given?.done ? "why" : given ? "do" : "ask";
  return (
    <section class="lesson" aria-label={t("lessons.title")} data-testid="lesson" data-phase={phase}>
      <div class="lesson-title">
        <h2>{worded(activity.title)}</h2>
        <p class="hint">{t("lessons.step", { step: number + 1, last: activity.steps.length })}</p>
      </div>
      <div class="lesson-words" aria-live="polite">
        <p>{worded({ ask: step.ask, do: step.task, why: step.why }[phase] ?? "", given?.figures)}</p>
        {phase === "ask" && step.answer.kind === "choice" && (
          <div class="bar">
            {step.answer.choices.map((choice, at) => (
              <button key={at} type="button" disabled={!origin} onClick={() => predict(at)}>
                {worded(choice)}
              </button>
            ))}
          </div>
        )}
      </div>
      <div class="bar lesson-moves">
        <button type="button" disabled={number === 0} onClick={() => moveBy(-1)}>
          {t("lessons.back")}
        </button>
        <button type="button" class={phase === "why" ? "primary" : ""} onClick={() => moveBy(1)}>
          {t(phase === "why" ? "lessons.next" : "lessons.skip")}
        </button>
        <HandInButton />
        <IconButton icon="close" label={t("lessons.leave")} onClick={leaveLesson} />
      </div>
    </section>
  );
}
