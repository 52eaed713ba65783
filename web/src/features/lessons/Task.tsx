/** A step's task. Once the student has tried something, or seems stuck, it says what is missing. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { ActivityStep, Judgement } from "../../core";
import { say, t } from "../../text/language";
import { now } from "../../work/state";
import { explain, given, reopen } from "./answers";
import { isPausedIn, showMe } from "./clicker";
import { judgement } from "./judging";
import { restartStep } from "./player";
import { inWords, worded } from "./wording";

const STUCK_MILLISECONDS = 25_000;

function hintFor({ check = [] }: ActivityStep, { obstacle, missing, figures }: Judgement): string | null {
  if (obstacle) return say(obstacle);
  const condition = check[missing ?? -1];
  if (!condition) return null;
  if (condition.hint) return worded(condition.hint, figures.args);
  return t(condition.fact === "refitted" ? "player.press_refit" : "player.not_yet");
}

type Asked = typeof judgement.question.value;

/** A pointer that passes over the points has tried nothing. */
function differ(one: Asked, other: Asked): boolean {
  const moves = (asked: Asked) =>
    JSON.stringify([asked?.scene?.view, { ...asked?.args.doing, pointed: null }]);
  return one?.scene?.columns !== other?.scene?.columns || moves(one) !== moves(other);
}

export function Task({ step }: { step: ActivityStep }) {
  const [isAsked, setAsked] = useState(false);
  const [question, isChecked] = [judgement.question.value, !!step.check?.length];
  const atStart = useRef<Asked>(null);
  if (judgement.fresh.value) atStart.current ??= question;
  const found = atStart.current && judgement.value.value;
  const isNeeded = isAsked || (differ(question, atStart.current) && !isPausedIn(step));
  const hint = found && isNeeded && !now.isShowing ? hintFor(step, found) : null;
  // A class that is watching a teacher is not stuck.
  useEffect(() => {
    if (now.presenting) return;
    const timer = setTimeout(() => setAsked(true), STUCK_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [now.presenting]);
  const { answer } = given.value;
  return (
    <>
      <p>
        <strong>{t("lessons.do")}</strong> <bdi>{worded(step.task ?? "")}</bdi>
      </p>
      <p class="lesson-footnote">
        {hint ? (
          <bdi class="lesson-hint" data-testid="lesson-hint">
            {hint}
          </bdi>
        ) : (
          answer !== null && (
            <>
              <span>{t("lessons.you_said", { guess: inWords(step, answer) })}</span>
              <Link text="player.change" onClick={reopen} />
            </>
          )
        )}
        {isChecked && !hint && <Link text="player.hint" onClick={() => setAsked(true)} />}
        {hint && found?.obstacle && found.obstacle.key !== "player.refit" && (
          <Link text="player.restart" onClick={restartStep} />
        )}
        {step.show_me && (hint || !isChecked) && <Link text="player.show_me" onClick={showMe} />}
        {!isChecked && (
          <button type="button" class="primary" onClick={() => explain({ done: true })}>
            {t("player.done")}
          </button>
        )}
      </p>
    </>
  );
}

export const Link = ({ text, onClick }: { text: string; onClick(): void }) => (
  <button type="button" class="link" disabled={now.isShowing} onClick={() => onClick()}>
    {t(text)}
  </button>
);
