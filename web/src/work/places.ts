/** The five places, each with its tabs, and moving between them. The page's address names a tab. */

import { computed } from "@preact/signals";
import { hasHill } from "./moment";
import { playing } from "./playback";
import { now, THE_FIT, update } from "./state";

export const PLACES: Record<string, string[]> = {
  climb: ["climb", "score"],
  model: ["coefficients", "tests", "check", "points", "compare", "simulate", "arrivals"],
  pairs: ["pairs", "curves", "terms", "fast"],
  table: ["table"],
  python: ["python", "code"],
};

const placeOf = (tab: string) => Object.keys(PLACES).find((name) => PLACES[name]?.includes(tab));
export const place = computed(() => placeOf(now.tab) ?? "climb");

/** Where the panel is about one row, a click on the canvas selects. */
const selects = (tab: string, part: string) =>
  tab === "table" || (tab === "terms" && part === "point") || tab === "points";

/** The sheet of code that was last changed stands last. */
const latestSheet = () => Object.keys(now.work.scene.code ?? {}).at(-1);

/** A student who has code goes back to it. */
export const openPlace = (name: string) => openTab(name === "python" && latestSheet() ? "code" : name);

/** A place's name opens its first tab. A climb ends when the hill is left. */
export function openTab(name: string, part = (name === "code" && latestSheet()) || "") {
  const tab = Object.hasOwn(PLACES, name) ? PLACES[name]?.[0] : name;
  if (!tab || !placeOf(tab)) return;
  update({
    tab,
    part,
    tabBefore: tab === now.tab ? now.tabBefore : now.tab,
    enlarged: null,
    sweep: null,
    // The sweeps are the GAM's, and the terms the GA²M's.
    stage: tab === "curves" ? "gam" : tab === "terms" && now.stage === "gam" ? "ga2m" : now.stage,
    tool: selects(tab, part) ? "select" : selects(now.tab, now.part) ? "edit" : now.tool,
    ...(!hasHill(tab, part) && playing.value && { moment: THE_FIT, refits: now.refits + 1 }),
  });
}
