/** An activity's words. A teacher's are shown as they were typed, and a lesson's in the reader's language. */

import type { ActivityStep, Note, Wording } from "../../core";
import { t, template, written } from "../../text/language";

const BLANK = /\{(\w+)\}/g;

/** With its blanks unfilled. */
export const asWritten = (words: Wording) =>
  typeof words === "string" ? words : template(words.key).replaceAll("**", "");

/** The names between braces. The core says which of them are facts. */
export const quotedIn = (words: Wording | undefined) =>
  [...asWritten(words ?? "").matchAll(BLANK)].map(([, name]) => name as string);

/** In a teacher's text, braces around anything but one of the figures stay as they are. */
export function worded(words: Wording, figures: Note["args"] = {}): string {
  if (typeof words !== "string") return t(words.key, figures);
  return words.replace(BLANK, (blank, name: string) =>
    Object.hasOwn(figures, name) ? written(figures[name] ?? null) : blank,
  );
}

/** With all of its digits, as it was typed. */
export const inFull = (value: number) => String(value).replace(/^-/, "−");

/** An answer to a step: the choice's words, the number, or the text. */
export function inWords({ answer }: ActivityStep, value: number | string | null): string {
  if (typeof value !== "number") return value ?? "";
  return answer.kind === "choice" ? worded(answer.choices[value] ?? "") : inFull(value);
}
