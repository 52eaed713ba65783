/** The fields for a step's answer: a choice, a number with a tolerance, or free text. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { ActivityStep } from "../../core";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { IconButton, Segments, Toggle } from "../../ui/controls";
import { NumberFields } from "./NumberFields";
import { wordsOf } from "./readiness";
import { BLANK_ANSWERS } from "./steps";

type Answer = ActivityStep["answer"];
interface Props<Kind> {
  answer: Extract<Answer, { kind: Kind }>;
  onChange(answer: Answer): void;
}

/** Characters that a choice can have, and still be read in half of the column. */
const SHORT_CHOICE = 18;

export function AnswerFields({ step, answer, onChange }: Props<Answer["kind"]> & { step: string }) {
  // Trying another kind of answer does not throw away what was typed for this one.
  const typed = useRef({ ...BLANK_ANSWERS }).current as Record<Answer["kind"], Answer>;
  typed[answer.kind] = answer;
  return (
    <div class="author-field">
      <div class="bar">
        <span class="author-label">{t("author.answer")}</span>
        <Segments label={t("author.answer")}>
          {(Object.keys(typed) as Answer["kind"][]).map((kind) => (
            <Toggle key={kind} pressed={kind === answer.kind} onClick={() => onChange(typed[kind])}>
              {t(`author.kind.${kind}`)}
            </Toggle>
          ))}
        </Segments>
      </div>
      {answer.kind === "choice" && <Choices answer={answer} onChange={onChange} />}
      {answer.kind === "number" && <NumberFields step={step} answer={answer} />}
      {answer.kind === "text" && <p class="hint">{t("author.text_hint")}</p>}
    </div>
  );
}

function Choices({ answer, onChange }: Props<"choice">) {
  const list = useRef<HTMLDivElement>(null);
  const { choices, right } = answer;
  const focus = (i: number) => list.current?.querySelectorAll<HTMLElement>("[type=text]")[i]?.focus();
  // As the list is drawn: a timer can come after the next key, which would go into the choice before.
  const toFocus = useRef(-1);
  useLayoutEffect(() => {
    focus(toFocus.current);
    toFocus.current = -1;
  });
  function add() {
    if (choices.length >= opening.activity_limits.choices) return;
    onChange({ ...answer, choices: [...choices, ""] });
    toFocus.current = choices.length;
  }
  function remove(i: number) {
    const moved = right === null || right === i ? null : right - Number(right > i);
    onChange({ ...answer, choices: choices.toSpliced(i, 1), right: moved });
    toFocus.current = Math.max(0, i - 1);
  }
  const isLong = choices.some((choice) => wordsOf(choice).length > SHORT_CHOICE);
  return (
    <div class={`author-choices ${isLong ? "long" : ""}`} ref={list}>
      {choices.map((choice, i) => (
        <div class="bar" key={i}>
          <input
            type="checkbox"
            checked={right === i}
            aria-label={t("author.choice_right", { n: i + 1 })}
            title={t("author.choice_right", { n: i + 1 })}
            onChange={() => onChange({ ...answer, right: right === i ? null : i })}
          />
          <input
            type="text"
            class="grow"
            dir="auto"
            maxLength={opening.activity_limits.text}
            aria-label={t("author.choice", { n: i + 1 })}
            placeholder={t("author.choice", { n: i + 1 })}
            value={wordsOf(choice)}
            onInput={(event) => onChange({ ...answer, choices: choices.with(i, event.currentTarget.value) })}
            onKeyDown={({ key, isComposing }) => {
              if (key !== "Enter" || isComposing) return;
              if (i + 1 < choices.length) focus(i + 1);
              else add();
            }}
          />
          {choices.length > 2 && (
            <IconButton
              icon="close"
              class="quiet"
              label={t("author.choice_remove", { n: i + 1 })}
              onClick={() => remove(i)}
            />
          )}
        </div>
      ))}
      {choices.length < opening.activity_limits.choices && (
        <div class="bar">
          <button type="button" class="link" onClick={add}>
            {t("author.choice_add")}
          </button>
        </div>
      )}
      {right === null && <p class="bar hint">{t("author.tick_right")}</p>}
    </div>
  );
}
