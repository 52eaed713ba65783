/** A marked answer in words. */

import type { ActivityStep, MarkedAnswer } from "../../core";
import { t } from "../../text/language";
import { isolated } from "../../text/names";
import { Icon } from "../../ui/Icon";
import { worded } from "../lessons";

/** Every digit that was typed. */
export const typed = (value: number) => String(value).replace("-", "−");

export function givenInWords({ answer }: ActivityStep, given: MarkedAnswer["given"]): string {
  if (typeof given !== "number") return isolated(given ?? "");
  return answer.kind === "choice" ? worded(answer.choices[given] ?? "") : typed(given);
}

export function answerInWords(step: ActivityStep, { mark, given }: MarkedAnswer): string {
  if (given === null) return t(`marks.mark.${mark}`);
  if (mark !== "outdated") return givenInWords(step, given);
  return `${isolated(String(given))} (${t("marks.mark.outdated")})`;
}

export function MarkSign({ mark }: Pick<MarkedAnswer, "mark">) {
  if (mark !== "right" && mark !== "wrong") return null;
  return (
    <>
      <Icon name={mark === "right" ? "right" : "close"} />
      <span class="visually-hidden">{t(`marks.mark.${mark}`)}: </span>
    </>
  );
}
