/** A marked answer in words. */

import type { ActivityStep, MarkedAnswer } from "../../core";
import { t } from "../../text/language";
import { isolated } from "../../text/names";
import { Icon } from "../../ui/Icon";
import { inWords } from "../lessons";

export const givenInWords = (step: ActivityStep, given: MarkedAnswer["given"]) =>
  typeof given === "string" ? isolated(given) : inWords(step, given);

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
