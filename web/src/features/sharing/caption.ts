/** What stands round a figure on the screen, and must go with it into a picture. */

import { GROUP_STYLES } from "../../plot/marks";
import { say, t } from "../../text/language";
import { isolated } from "../../text/names";
import { heldAt, regressionName, shown } from "../../work/fit/shown";
import { levels, named } from "../../work/scene/columns";
import { groupName } from "../../work/scene/groupNames";
import { titleOf } from "../../work/scene/title";
import { now, type Shown, scene, view } from "../../work/state";

export interface Caption {
  title: string;
  /** The table's name, and how to read the figure. */
  lines: string[];
  /** A mark's group is NaN for rows that have none, and null for an entry of text alone. */
  key: { group: number | null; text: string }[];
}

/** The marks repeat, so a longer key would tell nothing more. */
const LONGEST_KEY = 3 * GROUP_STYLES;

function keyToGroups(canvas: HTMLElement): Caption["key"] {
  const column = named(scene.value, view.value.colour);
  const groups = column && levels(column);
  if (!column || !groups) return [];
  // A level outlasts its rows on screen, but a picture is not to name what was deleted.
  const inUse = new Set(column.values);
  const entries = groups.flatMap((level, group) =>
    inUse.has(level.value) ? [{ group, text: groupName(column, level) }] : [],
  );
  return [
    ...entries.slice(0, LONGEST_KEY),
    ...(entries.length > LONGEST_KEY ? [{ group: null, text: "…" }] : []),
    ...(canvas.querySelector(".point.group-none") ? [{ group: Number.NaN, text: t("app.missing") }] : []),
  ];
}

/** The model that is drawn, with its step if the climb is under way. */
function modelDrawn({ kind, fit, number, later }: Shown): string {
  const stage = say(later ? later.model.name : regressionName(fit));
  if (kind === "hand") return `${stage} · ${t("climb.by_hand")}`;
  if (later && !later.isLast) return t("stages.step", { stage, step: later.index + 1 });
  return kind === "iterate" ? t("stages.step", { stage, step: number }) : stage;
}

/** The model, and the values at which it holds the exposure and the unplotted columns. */
function aboutFit(): string[] {
  const moment = shown.value;
  if (!(moment?.later || moment?.step) || now.fitHidden) return [];
  const held = heldAt(moment);
  return [modelDrawn(moment), held ? say(held) : ""];
}

export function captionOf(figure: HTMLElement): Caption {
  const around = figure.closest(".captioned")?.querySelector(".caption");
  const [heading, hint] = ["strong", ".hint"].map((part) => around?.querySelector(part)?.textContent?.trim());
  const isCanvas = figure.matches(".canvas");
  return {
    title: figure.dataset.heading || heading || figure.dataset.figure || "",
    lines: [isolated(titleOf(scene.value)), ...(isCanvas ? aboutFit() : [hint])].flatMap(
      (line) => line || [],
    ),
    key: isCanvas && view.value.y === null ? keyToGroups(figure) : [],
  };
}
