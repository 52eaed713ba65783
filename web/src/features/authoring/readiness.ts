/** What a draft still lacks, and the activity that it makes as it stands. */

import type { Activity, ActivityStep, Note, Wording } from "../../core";
import { note, t } from "../../text/language";
import { asWritten } from "../lessons";
import { without } from "./steps";

export const wordsOf = (words: Wording | undefined) => asWritten(words ?? "");
const trimmed = (words: Wording | undefined) => wordsOf(words).trim();

export const titleOfDraft = ({ title }: Pick<Activity, "title">) => trimmed(title) || t("author.untitled");

/** A draft keeps text that is no number, so that it is mended and not taken for an empty field. */
export type NumberAnswer = Extract<ActivityStep["answer"], { kind: "number" }> & {
  unread_value?: string;
  unread_tolerance?: string;
};

export function lacksOf({ ask, answer, task, check }: ActivityStep, position: number): Note[] {
  const choices = answer.kind === "choice" ? answer.choices.map(trimmed) : null;
  const filled = choices?.filter(Boolean) ?? [];
  const number: NumberAnswer | null = answer.kind === "number" ? answer : null;
  const lacks = {
    ask: !trimmed(ask),
    choices: choices && filled.length < 2,
    right: answer.kind === "choice" && answer.right !== null && !choices?.[answer.right],
    distinct: new Set(filled).size < filled.length,
    unread_value: number?.unread_value,
    unread_tolerance: number?.unread_tolerance,
    tolerance: number && number.tolerance < 0,
    task: task !== undefined && !trimmed(task) && check?.length,
  };
  return Object.entries(lacks).flatMap(([name, is]) =>
    is ? note(`author.lacks.${name}`, { n: position + 1 }) : [],
  );
}

/** Whether the teacher may have forgotten to give the right answer. */
export const isUnmarked = ({ answer }: ActivityStep) =>
  answer.kind === "choice" ? answer.right === null : answer.kind === "number" && answer.value === null;

/** Spare choices are left out. */
function playableAnswer(answer: ActivityStep["answer"]): ActivityStep["answer"] {
  if (answer.kind === "number")
    return { kind: "number", value: answer.value, tolerance: Math.abs(answer.tolerance) };
  if (answer.kind === "text") return answer;
  const all = answer.choices.map((choice, i) => ({ text: trimmed(choice), i }));
  const isTooFew = all.filter(({ text }) => text).length < 2;
  const kept = all.filter(({ text, i }) => text || isTooFew || i === answer.right);
  return {
    kind: "choice",
    choices: kept.map(({ text, i }) => text || t("author.choice", { n: i + 1 })),
    right: answer.right === null ? null : kept.findIndex(({ i }) => i === answer.right),
  };
}

/** Optional words that were left empty are left out. */
function tidied<T extends object, K extends keyof T>(whole: T, ...names: K[]): T {
  const empty = names.filter((name) => !trimmed(whole[name] as Wording | undefined));
  return without(whole, empty) as T;
}

/** What is lacking gets a stand-in, so that any draft can be previewed, or downloaded for safe keeping. */
export const playable = (draft: Activity): Activity => ({
  ...tidied(draft, "ending"),
  title: titleOfDraft(draft),
  steps: draft.steps.map((step) => ({
    ...tidied(step, "why", "task"),
    ask: trimmed(step.ask) || t("author.no_question"),
    answer: playableAnswer(step.answer),
    ...(step.check && { check: step.check.map((condition) => tidied(condition, "hint")) }),
  })),
});
