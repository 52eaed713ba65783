/** Edits that wait for the core are carried out one at a time, in the order in which they were made. */

let last: Promise<unknown> = Promise.resolve();
let waiting = 0;

export function enqueue<T>(edit: () => T | Promise<T>): Promise<T> {
  waiting++;
  const done = last.then(edit).finally(() => waiting--);
  last = done.catch(() => {});
  return done;
}

/** At once, unless an edit is waiting. */
export const afterAnyEdits = (action: () => void) => (waiting ? void enqueue(action) : action());
