/** After a step, the right answer and why. After the last step, how the whole went. */

import type { ActivityStep } from "../../core";
import { t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { now } from "../../work/state";
import { given, reopen, submit } from "./answers";
import { marks } from "./judging";
import { goTo, startAfresh } from "./player";
import { phaseOf, type Studying } from "./state";
import { Link } from "./Task";
import { inFull, inWords, quotedIn, worded } from "./wording";

export function rightAnswer(step: ActivityStep): string | null {
  const { answer } = step;
  if (answer.kind === "choice") return answer.right === null ? null : inWords(step, answer.right);
  if (answer.kind === "text" || answer.value === null) return null;
  return inFull(answer.value) + (answer.tolerance ? ` ± ${inFull(answer.tolerance)}` : "");
}

export function Explanation({ step }: { step: ActivityStep }) {
  const [{ answer, done, figures }, right] = [given.value, rightAnswer(step)];
  const isRight = marks.value.value?.right[now.studying?.number ?? 0];
  if ((right !== null && !marks.fresh.value) || (!figures && quotedIn(step.why).length > 0))
    return <p class="soft">{t("app.working")}</p>;
  // Its figures would describe something that has not happened.
  const isUnfounded =
    !done &&
    !!step.task &&
    !!step.check?.length &&
    quotedIn(step.why).some((name) => name in (figures ?? {}));
  const told =
    right === null
      ? ""
      : isRight
        ? t("lessons.right")
        : t("lessons.answer", { answer: right.replace(/\.$/, "") });
  return (
    <>
      {!step.why && <p dir="auto">{worded(step.ask)}</p>}
      {(told || step.why) && (
        <p>
          {told && <strong>{told}</strong>}{" "}
          <bdi>{isUnfounded ? t("player.not_done") : worded(step.why ?? "", figures)}</bdi>
          {isUnfounded && (
            <>
              {" "}
              <Link text="player.to_task" onClick={() => submit(answer)} />
            </>
          )}
        </p>
      )}
      {answer !== null && (!isRight || !step.why) && (right === null || !step.task || !step.why) && (
        <p class="lesson-footnote">
          <span>{t("lessons.you_said", { guess: inWords(step, answer) })}</span>
          {right === null && <Link text="player.change" onClick={reopen} />}
        </p>
      )}
    </>
  );
}

const ICONS = { right: "right", wrong: "close", answered: null, shown: null, open: "unwritten" } as const;

export function Ending({ activity, answers }: Studying) {
  const right = (marks.fresh.value && marks.value.value?.right) || [];
  const outcomes = activity.steps.map((step, at): keyof typeof ICONS => {
    const isOver = phaseOf(step, answers[step.id]) === "why";
    const hasAnswer = (answers[step.id]?.answer ?? null) !== null;
    if (!isOver) return "open";
    if (typeof right[at] === "boolean") return right[at] ? "right" : "wrong";
    return hasAnswer ? "answered" : "shown";
  });
  const open = outcomes.filter((outcome) => outcome === "open").length;
  // As in the teacher's table, the score is out of every question that has a right answer.
  const score = {
    right: right.filter(Boolean).length,
    marked: activity.steps.filter((step) => rightAnswer(step) !== null).length,
  };
  const isScored = right.some((mark) => mark !== null);
  return (
    <>
      <p>
        <strong>{open ? t("player.unfinished", { n: open }) : t("player.finished")}</strong>{" "}
        <bdi>{worded(activity.ending ?? "")}</bdi>
      </p>
      <div class="lesson-footnote lesson-summary" data-testid="lesson-summary">
        {outcomes.map((outcome, at) => {
          const [name, icon] = [t(`player.step.${outcome}`, { step: at + 1 }), ICONS[outcome]];
          return (
            <button
              key={at}
              type="button"
              class={outcome}
              aria-label={name}
              title={name}
              onClick={() => goTo(at)}
            >
              {at + 1}
              {icon && <Icon name={icon} />}
            </button>
          );
        })}
        {isScored && <span>{t("player.score", score)}</span>}
        <Link text="player.afresh" onClick={() => startAfresh(activity)} />
      </div>
    </>
  );
}
