import type { Scene } from "../../core";
import { opening } from "../../python/opening";
import { t } from "../../text/language";

/** What a table is called on screen. */
export function titleOf({ title, example }: Pick<Scene, "title" | "example">): string {
  if (title || example === null) return title || t("app.your_table");
  return t(opening.examples.includes(example) ? `examples.${example}.title` : "examples.simulated");
}
