/** What the browser does with work once the page is closed. */

/** An iPhone or iPad never asks, so `SavedMark` also stands for as long as there is unsaved work. */
export function askBeforeLeaving(event: BeforeUnloadEvent) {
  event.preventDefault();
  // Chrome before 119 heeds only this.
  event.returnValue = true;
}

function isTopOfAnotherOrigin(): boolean {
  try {
    return window.top?.origin !== window.origin;
  } catch {
    return true;
  }
}

/** Safari empties such a frame's storage when it quits, and no script can tell whether a browser will. */
export const isInForeignFrame = isTopOfAnotherOrigin();
