/** The Arrivals tab's clock. It lets the first minutes pass one by one, and then hurries. */

import { effect } from "@preact/signals";
import { now, type State, update } from "../../../work/state";

export const RATES = { min: 0.5, max: 12, step: 0.5 };
export const MOST_MINUTES = 1000;
/** So many minutes pass slowly enough to be counted aloud. */
export const SLOW_MINUTES = 5;
const [SLOW_MILLISECONDS, QUICK_MILLISECONDS, GROWTH] = [600, 70, 1.15];

export const setArrivals = (change: Partial<State["arrivals"]>) =>
  update({ arrivals: { ...now.arrivals, ...change } });

function tick() {
  const { minutes } = now.arrivals;
  const next = Math.min(MOST_MINUTES, Math.max(minutes + 1, Math.round(minutes * GROWTH)));
  setArrivals({ minutes: next, playing: next < MOST_MINUTES });
}

/** The clock runs until the returned function is called. */
export function runClock(): () => void {
  const stop = effect(() => {
    const { minutes, playing } = now.arrivals;
    if (!playing) return;
    const timer = setTimeout(
      tick,
      minutes > 0 && minutes <= SLOW_MINUTES ? SLOW_MILLISECONDS : QUICK_MILLISECONDS,
    );
    return () => clearTimeout(timer);
  });
  return () => {
    stop();
    setArrivals({ playing: false });
  };
}
