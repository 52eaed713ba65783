/** Keys that work anywhere. They go by a key's place, so that they work with a Korean layout too. */
import { moveBy, place } from "../lessons/progress";
import { openTab } from "../panels/tabs";
import { position, refit, seek, stepBy } from "../state/playback";
import { enlarged, fitHidden, PANELS, presenting } from "../state/settings";
import { redo, undo } from "../state/store";
import { helpIsOpen } from "./Help";

const TYPING = "textarea, input:not([type=checkbox], [type=range], [type=radio], [type=file])";

/** A clicker's two buttons step through a lesson. Outside one, forward shows a hidden fit, then walks the climb from its start. */
function click(forward: boolean) {
  if (place.value) moveBy(forward ? 1 : -1);
  else if (forward && fitHidden.value) fitHidden.value = false;
  else if (forward && position.value === null) seek(0);
  else stepBy(forward ? 1 : -1);
}

function enlarge(panel: (typeof PANELS)[number] | undefined) {
  const next = !panel || enlarged.value === panel ? null : panel;
  if (next && next !== "canvas") openTab("climb");
  enlarged.value = next;
}

function actionFor(event: KeyboardEvent, target: Element): (() => unknown) | undefined {
  const flip = (flag: { value: boolean }) => () => {
    flag.value = !flag.value;
  };
  if (event.ctrlKey || event.metaKey) {
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    return { Z: event.shiftKey ? redo : undo, Y: redo }[letter];
  }
  if (event.key === "PageDown" || event.key === "PageUp") {
    const scrolls =
      document.documentElement.scrollHeight > innerHeight + 1 || target.closest("[data-scrolls]");
    return presenting.value || !scrolls ? () => click(event.key === "PageDown") : undefined;
  }
  if (target.matches("select")) return undefined;
  if (event.key === "?") return flip(helpIsOpen);
  if (event.key === "Escape" && enlarged.value) return () => enlarge(undefined);
  if (/^Digit[123]$/.test(event.code)) return () => enlarge(PANELS[Number(event.code.slice(5)) - 1]);
  return { KeyR: refit, KeyH: flip(fitHidden), KeyP: flip(presenting) }[event.code];
}

export function followShortcuts() {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.altKey || target.matches(TYPING) || target.closest("dialog")) return;
    const action = actionFor(event, target);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
