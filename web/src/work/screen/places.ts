/** Moving between the places and their tabs. */

import { computed } from "@preact/signals";
import { isInPairs } from "../fit/chosenStage";
import { playing } from "../fit/playback";
import { hasClimb } from "../fit/shown";
import { isTemporary, now, THE_FIT, update } from "../state";
import { MOVED, PLACES, type PlaceName, type Tab } from "./tabs";

export const PLACE_NAMES = Object.keys(PLACES) as PlaceName[];

export const tabsOf = (name: PlaceName): readonly Tab[] => PLACES[name];
export const placeOf = (tab: Tab) => PLACE_NAMES.find((name) => tabsOf(name).includes(tab)) ?? "climb";
export const place = computed(() => placeOf(now.tab));

/** Stored steps and addresses name a tab and a part that have since moved. */
function currentNames(name: string | null | undefined, part = ""): [typeof name, string] {
  const former = [`${name}/${part}`, `${name}`].find((key) => Object.hasOwn(MOVED, key));
  return MOVED[former ?? ""] ?? [name, part];
}

/** A place's name stands for its first tab, and any other text for the first screen. */
export function tabNamed(given: string | null | undefined, part?: string): Tab {
  const [name] = currentNames(given, part);
  const tabs = PLACE_NAMES.flatMap(tabsOf);
  return tabs.find((tab) => tab === name) ?? tabs.find((tab) => placeOf(tab) === name) ?? "climb";
}

/** Where the panel is about one row, a click on the canvas selects. */
const selects = (tab: Tab, part: string) =>
  tab === "table" ||
  tab === "predict" ||
  (tab === "terms" && part === "point") ||
  (tab === "check" && part === "residuals");

/** The exercise that was last changed stands last. */
const latestExercise = () => Object.keys(now.work.scene.code ?? {}).at(-1);

/** A student who has code goes back to it. */
export const openPlace = (name: PlaceName) => openTab(name === "python" && latestExercise() ? "code" : name);

/** A climb ends when its trace is left. */
export function openTab(name: string, partName = (name === "code" && latestExercise()) || "") {
  const [tab, [, part]] = [tabNamed(name, partName), currentNames(name, partName)];
  const crossesPairs = isInPairs(tab) !== isInPairs();
  update({
    tab,
    part,
    tabBefore: tab === now.tab ? now.tabBefore : now.tab,
    enlarged: null,
    // Pairs opens with the GA²M, and leaves the scene resting where it did.
    ...((crossesPairs || now.part === "backfitting") && !isTemporary.value && { chosenStage: null }),
    ...(crossesPairs && now.moment.kind === "climb" && { moment: THE_FIT }),
    ...(part === "backfitting" && { chosenStage: null }),
    tool: selects(tab, part) ? "select" : selects(now.tab, now.part) ? "edit" : now.tool,
    ...(!hasClimb(tab, part) && playing.value && { moment: THE_FIT, refits: now.refits + 1 }),
  });
}
