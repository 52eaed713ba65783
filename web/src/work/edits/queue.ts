/** Edits that wait for the core are carried out one at a time, in the order in which they were made. */

import { editUnderWay } from "../busy";
import { showRefusal } from "../messages";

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

/** At once, unless an edit is waiting. */
export const afterAnyEdits = (action: () => void) => (waiting ? void enqueue(action) : action());
