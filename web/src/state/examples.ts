/** Opening the shipped examples. */
import { opening } from "../embedded";
import { ask, Refusal } from "../python/query";
import type { Scene } from "../scene/types";
import { t } from "../text/language";
import { complain, message } from "./messages";
import { openScene } from "./store";

let latest = 0;

/** Call this on asking for a scene. What it returns tells whether no other has been asked for since. */
export function inTurn(): () => boolean {
  const mine = ++latest;
  return () => mine === latest;
}

/** Show a refusal from the core. Anything else is a fault, and goes on up. */
export function report(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
  complain(error.note);
}

export function titleOf({ title, example }: Pick<Scene, "title" | "example">): string {
  if (example === null) return title || t("page.your_table");
  return t(opening.examples.includes(example) ? `examples.${example}.title` : "examples.simulated");
}

export function openExample(name: string): Promise<void> {
  const isLatest = inTurn();
  return ask<Scene>("example", { args: { name } }).then((example) => {
    if (!isLatest()) return;
    message.value = null;
    openScene(example);
  }, report);
}
