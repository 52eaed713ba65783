/** A step's question, and the three ways to answer it. */

import { useRef, useState } from "preact/hooks";
import type { ActivityStep, Note } from "../../core";
import { say, t } from "../../text/language";
import { editUnderWay } from "../../work/busy";
import { draft, given, phase, step as present, readNumber, submit } from "./answers";
import { inWords, worded } from "./wording";

const LONGEST_ANSWER = 2000;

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
    const found = await readNumber(typed);
    if (latest.current !== typed || present.value !== step || phase.value !== "ask") return;
    if (typeof found === "number") {
      setMistake(null);
      return (isFinal ? submit : draft)(found);
    }
    // Half of a number is no mistake yet.
    setMistake(isFinal || found.key === "player.two_readings" ? found : null);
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
