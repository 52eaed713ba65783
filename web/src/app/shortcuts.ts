/** Keys that work anywhere. They go by a key's place, so that they work with a Korean layout too. */

import { click as clickInLesson } from "../features/lessons";
import { plotsInView } from "../plot/Enlargeable";
import { historyCommand } from "../ui/keys";
import { openMenu } from "../ui/popups";
import { redo, undo } from "../work/edits/undo";
import { nextStop, refit } from "../work/fit/playback";
import { hasClimb } from "../work/fit/shown";
import { openTab } from "../work/screen/places";
import { isPredicting, stepOnScreen } from "../work/screen/visibility";
import { flip, now, update } from "../work/state";

const TYPING =
  "textarea, [contenteditable], input:not([type=checkbox], [type=range], [type=radio], [type=file])";
const NUMBERED = ["canvas", "hill", "pairs"];
const SWITCHES = {
  KeyH: "fitHidden",
  KeyP: "presenting",
  KeyL: "locked",
  KeyG: "normalShown",
  KeyW: "unstandardised",
} as const;

/** A presenter's clicker steps through a lesson. Outside one, forward shows a hidden fit, refits, or goes to the next stop. */
function click(forward: boolean) {
  if (now.studying) clickInLesson(forward);
  else if (now.fitHidden) update({ fitHidden: !forward });
  else if (hasClimb()) nextStop(forward);
  else openTab("climb");
}

function enlarge(id: string | undefined) {
  if (!id || now.enlarged === id) return update({ enlarged: null });
  const isInView = plotsInView().some((plot) => plot.id === id);
  if (!isInView && stepOnScreen.value?.shows) return;
  if (!isInView) openTab("climb");
  update({ enlarged: id });
}

/** The enlarged plot, or else the one under the pointer, or the one in focus, or the canvas. */
const plotAtHand = () =>
  [".enlarged", ":hover", ":focus-within", "*"]
    .map((selector) => plotsInView().find(({ element }) => element.matches(selector)))
    .find(Boolean)?.id;

function actionFor(event: KeyboardEvent, target: Element): (() => unknown) | undefined {
  const { key, code } = event;
  if (event.ctrlKey || event.metaKey) {
    const command = historyCommand(event);
    return command && { undo, redo }[command];
  }
  if (key === "PageDown" || key === "PageUp") {
    // To a student these keys scroll, and must not give an answer away.
    if (now.studying && !now.presenting) return undefined;
    if (now.studying && event.repeat) return () => null;
    const scrolls =
      document.documentElement.scrollHeight > innerHeight + 1 || target.closest("[data-scrolls]");
    return now.presenting || !scrolls ? () => click(key === "PageDown") : undefined;
  }
  if (key === "?") return () => update({ dialog: "help" });
  if (key === "Escape") return now.enlarged && !openMenu() ? () => enlarge(undefined) : undefined;
  if (isPredicting.value && code !== "KeyP") return undefined;
  if (/^Digit[123]$/.test(code)) return () => enlarge(NUMBERED[Number(code.slice(5)) - 1]);
  if (code in SWITCHES) return () => flip(SWITCHES[code as keyof typeof SWITCHES]);
  return { KeyR: refit, KeyF: () => enlarge(plotAtHand()) }[code];
}

export function startShortcuts() {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    // A clicker also works from the field in which a lesson's answer is typed.
    const isClicker = event.key.startsWith("Page") && target.closest(".lesson");
    if (
      event.defaultPrevented ||
      event.altKey ||
      (target.matches(TYPING) && !isClicker) ||
      target.closest("dialog")
    )
      return;
    const action = actionFor(event, target);
    if (!action) return;
    // This also keeps a list that still has the focus from jumping to the option with that first letter.
    event.preventDefault();
    action();
  });
}
