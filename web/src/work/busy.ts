/** What is under way outside Python, so that the page can say that it is busy, and others can wait for it. */

import { effect } from "@preact/signals";
import { now, update } from "./state";

/** For work that is not Python's, such as reading a file. */
export function whileBusy<T>(work: Promise<T>): Promise<T> {
  update({ tasksUnderWay: now.tasksUnderWay + 1 });
  return work.finally(() => update({ tasksUnderWay: now.tasksUnderWay - 1 }));
}

/** Call this as an edit begins that is not yet in the table, and what it returns as that ends. */
export function editUnderWay(): () => void {
  const count = (by: number) => update({ editsUnderWay: now.editsUnderWay + by });
  count(1);
  return () => count(-1);
}

/** Ends once a condition on the state holds. */
export const until = (holds: () => boolean) =>
  new Promise<void>((resolve) => {
    const stop = effect(() => {
      if (holds()) queueMicrotask(() => resolve(stop()));
    });
  });

/** Ends once whatever was being typed is in the table. */
export function editsDone(): Promise<void> {
  if (now.editsUnderWay) (document.activeElement as HTMLElement).blur();
  return until(() => !now.editsUnderWay);
}
