/** Edits that wait for the core are carried out one at a time, in the order in which they were made. */

import { editUnderWay } from "../busy";
import { showRefusal } from "../messages";
import { now } from "../state";

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

function enqueue<T>(edit: () => T | Promise<T>): Promise<T> {
  waiting++;
  const done = last.then(edit).finally(() => waiting--);
  last = done.catch(() => {});
  return done;
}

/** An edit that needs the core. Whatever saves or leaves the work waits for it. */
export const queueEdit = <T>(edit: () => T | Promise<T>) =>
  enqueue(edit).catch(showRefusal).finally(editUnderWay());

/** For Undo and its like, which act on the edit that was just made: at once, unless that is still waiting. */
export function afterAnyEdits(action: () => void) {
  const { origin } = now.work;
  if (waiting) enqueue(() => now.work.origin === origin && action());
  else action();
}
