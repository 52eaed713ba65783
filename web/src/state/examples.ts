/** Opening the shipped examples. */
import { ask, Refusal } from "../python/query";
import type { Scene } from "../scene/types";
import { complain, message } from "./messages";
import { openScene } from "./store";

let latest = 0;

/** Show a refusal from the core. Anything else is a fault, and goes on up. */
export function report(error: unknown) {
  if (!(error instanceof Refusal)) throw error;
  complain(error.note);
}

export function openExample(name: string): Promise<void> {
  const mine = ++latest;
  return ask<Scene>("example", { args: { name } }).then((example) => {
    if (mine !== latest) return;
    message.value = null;
    openScene(example);
  }, report);
}
