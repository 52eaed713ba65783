/** The page's state as the document shows it: `<html data-state>`, the theme, the language, and announcements. */

import { computed, effect, untracked } from "@preact/signals";
import { jobs, pythonStatus } from "../python/client";
import type { Op } from "../python/wire";
import { language, note, say } from "../text/language";
import { isEmbedded, theme } from "../ui/settings";
import { playing } from "./fit/playback";
import { pairs, regression } from "./fit/queries";
import { shown } from "./fit/shown";
import { whatItAdded } from "./fit/stageGain";
import { announce } from "./messages";
import { isAnyBusy } from "./slices";
import { now } from "./state";

const status = computed(() => {
  if (pythonStatus.value === "failed") return "error";
  if (isAnyBusy()) return "busy";
  if (pythonStatus.value !== "ready") return "loading";
  return jobs.value.size + now.tasksUnderWay > 0 ? "busy" : "ready";
});

const CROSS_VALIDATING: Op[] = ["held_out", "flexibility"];

/** Every fit is on screen, and only the held-out figures are to come. On a large table they take far the longest. */
const isOnlyValidating = computed(
  () =>
    status.value === "busy" &&
    !isAnyBusy() &&
    !now.tasksUnderWay &&
    [...jobs.value.values()].every(({ request }) => CROSS_VALIDATING.includes(request.op)),
);

const BRINGING_A_TABLE: Op[] = ["example", "open_file", "open_link", "open_activity_link", "restore"];
let wasAwaiting = false;

/** A table was asked for while Python was starting, and has yet to take the place of the one on screen. */
export const isAwaitingTable = computed(() => {
  const isAsked = [...jobs.value.values()].some(({ request }) => BRINGING_A_TABLE.includes(request.op));
  const isStarting = pythonStatus.value !== "ready";
  wasAwaiting = isAsked && (isStarting || wasAwaiting);
  return wasAwaiting;
});

function fitInWords(): string {
  const moment = shown.value;
  const { kind, fit, step, later } = moment ?? {};
  const ending = kind === "iterate" ? fit?.climbs[0]?.explanation : note("canvas.fit_done");
  const notes = [
    ending,
    regression.error.value,
    ...(moment && later ? [later.model.finding, whatItAdded(moment, later)] : [step?.effect]),
    ...(fit?.notes ?? []),
    now.presenting && later?.which !== "ga2m" ? null : pairs.value.value?.stopped,
  ];
  return [...new Set(notes.flatMap((each) => (each ? say(each) : [])))].join(" ");
}

export function followStatus() {
  const root = document.documentElement;
  effect(() => {
    root.dataset.state = status.value;
    root.classList.toggle("validating", isOnlyValidating.value);
  });
  effect(() => {
    root.lang = language.value;
    root.dataset.theme = theme.value;
    root.classList.toggle("presenting", now.presenting);
    root.classList.toggle("enlarging", now.enlarged !== null);
    root.classList.toggle("embedded", isEmbedded);
  });
  effect(() => {
    root.classList.toggle("playing", playing.value);
  });
  let announced = 0;
  effect(() => {
    if (status.value !== "ready" || now.refits === announced) return;
    announced = now.refits;
    if (announced && !now.fitHidden) announce(untracked(fitInWords));
  });
}
