/** Opening the shipped examples. */

import type { Scene } from "../core";
import { opening } from "../python/opening";
import { ask, Refusal } from "../python/query";
import { t } from "../text/language";
import { editsDone, openScene } from "./changes";
import { complain } from "./messages";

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
  if (title || example === null) return title || t("app.your_table");
  return t(opening.examples.includes(example) ? `examples.${example}.title` : "examples.simulated");
}

/** Opens the scene when it comes, unless another has been asked for since. */
export function openWhenRead(
  reading: Promise<Scene>,
  open: (scene: Scene) => void = openScene,
): Promise<void> {
  const isLatest = inTurn();
  return reading.then(async (scene) => {
    await editsDone();
    if (isLatest()) open(scene);
  }, report);
}

export const readExample = (name: string) => ask("example", { args: { name } });
export const openExample = (name: string) => openWhenRead(readExample(name));
