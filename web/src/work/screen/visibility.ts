/** Which panels and controls are on screen. Outside a lesson, all of them. */

import { computed } from "@preact/signals";
import type { ActivityStep } from "../../core";
import { note } from "../../text/language";
import { edited, now } from "../state";
import { place, placeOf, tabNamed } from "./places";
import { awaitsPrediction, switchesForcedBy } from "./stepRules";

type Part = NonNullable<ActivityStep["shows"]>[number];

export const stepOnScreen = computed(() => now.activeStep?.step);
export const isPredicting = computed(() => awaitsPrediction(now.activeStep));
export const forcedSwitches = computed(() => switchesForcedBy(now.activeStep));

/** Beyond the step's own list comes whatever the student needs so as not to be stranded. */
export function shows(part: Part): boolean {
  const { shows: listed, tab, part: partOfTab } = stepOnScreen.value ?? {};
  if (!listed || listed.includes(part)) return true;
  const hasMoved = now.tab !== tabNamed(tab, partOfTab);
  if (part === "canvas") return !showsPlace();
  if (part === "refit") return edited.value || listed.includes("climber");
  if (part === "places") return place.value !== placeOf(tabNamed(tab));
  if (part === "hill") return hasMoved && !listed.includes("pairs");
  return (part === "panel" || part === "tabs") && hasMoved;
}

/** For a control that presenter mode moves into a menu. It stays put in a step that lists it, whose task says where it is. */
export const showsInPlace = (part: Part): boolean =>
  now.presenting ? !!stepOnScreen.value?.shows?.includes(part) : shows(part);

export const showsPlace = (): boolean =>
  now.tab === "climb" ? shows("hill") || shows("pairs") : shows("panel");

export function whyFitIsHidden() {
  if (!forcedSwitches.value.fitHidden) return note("canvas.fit_is_hidden");
  return note(isPredicting.value ? "player.hidden_to_predict" : "player.hidden_for_step");
}

export function whyLocked() {
  if (!forcedSwitches.value.locked) return note("canvas.is_locked");
  return note(isPredicting.value ? "player.predict_first" : "player.locked_for_step");
}
