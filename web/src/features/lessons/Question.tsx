/** A step's question, and the three ways to answer it. */

import { useRef, useState } from "preact/hooks";
import type { ActivityStep, Note } from "../../core";
import { ask, Refusal } from "../../python/query";
import { say, t } from "../../text/language";
import { editUnderWay } from "../../work/busy";
import { draft, given, phase, step as present, submit } from "./answers";
import type { Given } from "./state";
import { worded } from "./wording";

const LONGEST_ANSWER = 2000;

/** With all of its digits, as it was typed. */
export const inFull = (value: number) => String(value).replace(/^-/, "−");

export function inWords({ answer }: ActivityStep, value: Given): string {
  if (typeof value !== "number") return value ?? "";
  return answer.kind === "choice" ? worded(answer.choices[value] ?? "") : inFull(value);
}

export function Question({ step }: { step: ActivityStep }) {
  const { answer } = step;
  return (
    <>
      <p id="lesson-question">
        {step.task && <strong>{t("lessons.ask")}</strong>} <bdi>{worded(step.ask)}</bdi>
      </p>
      {answer.kind === "choice" ? (
        <fieldset class="bar" aria-labelledby="lesson-question">
          {answer.choices.map((choice, at) => (
            <button key={at} type="button" dir="auto" onClick={() => submit(at)}>
              {worded(choice)}
            </button>
          ))}
        </fieldset>
      ) : answer.kind === "number" ? (
        <NumberField step={step} />
      ) : (
        <TextField />
      )}
    </>
  );
}

function NumberField({ step }: { step: ActivityStep }) {
  const [text, setText] = useState(inWords(step, given.value.answer));
  const [mistake, setMistake] = useState<Note | null>(null);
  const latest = useRef(text);
  async function read(typed: string, isFinal: boolean) {
    latest.current = typed;
    const found = await ask("read_number", { args: { text: typed } }).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (latest.current !== typed || present.value !== step || phase.value !== "ask") return;
    if (!(found instanceof Refusal)) {
      setMistake(null);
      return (isFinal ? submit : draft)(found.value);
    }
    // Half of a number is no mistake yet.
    setMistake(isFinal || found.note.key === "player.two_readings" ? found.note : null);
    draft(null);
  }
  return (
    <div class="bar lesson-field">
      <input
        type="text"
        autocomplete="off"
        maxLength={40}
        aria-label={t("player.your_answer")}
        aria-describedby="lesson-question"
        aria-invalid={mistake !== null}
        placeholder={t("player.a_number")}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          read(value, false).finally(editUnderWay());
        }}
        onKeyDown={(event) => event.key === "Enter" && read(text, true)}
      />
      <button type="button" class="primary" onClick={() => read(text, true)}>
        {t("player.submit")}
      </button>
      <span class="warning" role="alert">
        {mistake && say(mistake)}
      </span>
    </div>
  );
}

function TextField() {
  const [text, setText] = useState(String(given.value.answer ?? ""));
  const answer = text.trim();
  return (
    <div class="bar lesson-field">
      <textarea
        rows={2}
        dir="auto"
        maxLength={LONGEST_ANSWER}
        aria-label={t("player.your_answer")}
        aria-describedby="lesson-question"
        placeholder={t("player.your_answer")}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          draft(value.trim() || null);
        }}
      />
      <button type="button" class="primary" disabled={!answer} onClick={() => submit(answer)}>
        {t("player.submit")}
      </button>
    </div>
  );
}
