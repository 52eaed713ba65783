/** The page's state as the document shows it: `<html data-state>`, the theme, the language, and announcements. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { jobs, stage } from "../python/client";
import { language, say, t } from "../text/language";
import { pairs, regression } from "./fits";
import { announcement } from "./messages";
import { awaitingClimb, playing, refits } from "./playback";
import { isEmbedded, presenting, theme } from "./settings";
import { dragging, edited } from "./store";

const waits = signal(0);

/** For work that is not Python's, such as reading a file. */
export function whileBusy<T>(work: Promise<T>): Promise<T> {
  waits.value++;
  return work.finally(() => waits.value--);
}

export const state = computed(() => {
  if (stage.value === "failed") return "error";
  if (playing.value || awaitingClimb.value) return "busy";
  if (stage.value !== "ready") return "loading";
  return jobs.value.size + waits.value > 0 ? "busy" : "ready";
});

/** Whether what a query shows belongs to other points or another model than those on screen. */
export const isStale = (query: { fresh: { value: boolean } }) => edited.value || !query.fresh.value;

/** The regression of a live drag is a frame behind the pointer, which is as fresh as it can be. */
export const regressionIsStale = computed(() => (dragging.value ? edited.value : isStale(regression)));

function fitInWords(): string {
  const [fit, found] = [regression.value.value, pairs.value.value];
  const notes = [regression.error.value, fit?.final?.effect, ...(fit?.notes ?? []), found?.stopped];
  return [t("page.fit_done"), ...notes.flatMap((note) => (note ? say(note) : []))].join(" ");
}

export function followStatus() {
  const root = document.documentElement;
  effect(() => {
    root.dataset.state = state.value;
  });
  effect(() => {
    root.lang = language.value;
    root.dataset.theme = theme.value;
    root.classList.toggle("presenting", presenting.value);
    root.classList.toggle("embedded", isEmbedded);
  });
  let announced = 0;
  effect(() => {
    if (awaitingClimb.value) announcement.value = "";
    if (state.value !== "ready" || refits.value === announced) return;
    announced = refits.value;
    announcement.value = untracked(fitInWords);
  });
}
