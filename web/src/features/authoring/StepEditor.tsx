/** The open step's question, answer and explanation, and what may be done with the step. */

import type { ActivityStep } from "../../core";
import { opening } from "../../python/opening";
import { t } from "../../text/language";
import { Check, IconButton } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { AnswerFields } from "./AnswerFields";
import { wordsOf } from "./readiness";
import type { Writing } from "./state";
import {
  changeStep,
  deleteStep,
  foldStep,
  isOnScreen,
  moveStep,
  openStep,
  removeTask,
  replaceView,
  showEverything,
} from "./writing";

interface WordsProps {
  label: string;
  text: ActivityStep["why"];
  onChange(text: string): void;
  placeholder?: string;
  id?: string;
}

export function Words({ label, text, onChange, ...field }: WordsProps) {
  return (
    <label class="author-field">
      <span>{label}</span>
      <textarea
        {...field}
        rows={2}
        dir="auto"
        maxLength={opening.activity_limits.text}
        aria-label={label}
        value={wordsOf(text)}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function StepEditor({ writing, number }: { writing: Writing; number: number }) {
  const { steps } = writing.activity;
  const step = steps[number] as ActivityStep;
  const { id } = step;
  const change = (fields: Partial<ActivityStep>) => changeStep(id, fields);
  const toggle = (name: "lock" | "hide_fit" | "hide_diagnosis") => (
    <Check
      label={t(`author.${name}`)}
      value={step[name] ?? false}
      onChange={(on) => change({ [name]: on })}
    />
  );
  return (
    <fieldset class="author-step" aria-label={t("author.step", { n: number + 1 })}>
      <Words id="author-ask" label={t("author.ask")} text={step.ask} onChange={(ask) => change({ ask })} />
      <AnswerFields step={id} answer={step.answer} onChange={(answer) => change({ answer })} />
      <Words
        label={t("author.why")}
        placeholder={t("author.why_placeholder")}
        text={step.why}
        onChange={(why) => change({ why })}
      />
      <div class="bar">
        {toggle("lock")}
        {toggle("hide_fit")}
        {toggle("hide_diagnosis")}
        <TaskMenu step={step} />
        <div class="bar author-view">
          {isOnScreen(id) ? (
            <span class="soft">{t("author.view_is_shown")}</span>
          ) : (
            <>
              <button type="button" onClick={() => openStep(id)}>
                {t("author.view_show")}
              </button>
              <button type="button" onClick={() => replaceView(id)}>
                {t("author.view_replace")}
              </button>
            </>
          )}
        </div>
        <div class="bar author-order">
          <IconButton
            icon="back"
            label={t("author.earlier")}
            disabled={number === 0}
            onClick={() => moveStep(id, number - 1)}
          />
          <IconButton
            icon="forward"
            label={t("author.later")}
            disabled={number === steps.length - 1}
            onClick={() => moveStep(id, number + 1)}
          />
          <button type="button" onClick={() => deleteStep(id)}>
            {t("author.delete")}
          </button>
          <button type="button" onClick={foldStep}>
            {t("author.done")}
          </button>
        </div>
      </div>
    </fieldset>
  );
}

/** Any step can set a task. One from a lesson also has checks, which are carried as they are, and hints. */
function TaskMenu({ step: { id, task, check = [], shows } }: { step: ActivityStep }) {
  const hinted = check.filter(({ hint }) => hint !== undefined);
  return (
    <Menu label={t(hinted.length > 0 ? "author.task_and_hints" : "author.task_menu")} name="task">
      <Words label={t("author.task")} text={task} onChange={(text) => changeStep(id, { task: text })} />
      {hinted.map((one, i) => (
        <Words
          key={i}
          label={t("author.hint", { n: i + 1 })}
          text={one.hint}
          onChange={(hint) =>
            changeStep(id, { check: check.map((each) => (each === one ? { ...one, hint } : each)) })
          }
        />
      ))}
      {check.length > 0 && (
        <>
          <p class="hint">{t("author.checks_carried")}</p>
          <Item onClick={() => removeTask(id)}>{t("author.task_remove")}</Item>
        </>
      )}
      {shows && (
        <>
          <hr />
          <p class="hint">{t("author.shows_few")}</p>
          <Item onClick={() => showEverything(id)}>{t("author.show_all")}</Item>
        </>
      )}
    </Menu>
  );
}
