/** While a prediction is awaited the controls rest, for the keyboard as the style sheet has it for the pointer. */

import { isPredicting } from "../../work/screen/visibility";

const RESTING = ".place, .places, .switch, .canvas-panel :is(button, input, select)";
const HARMLESS = /^(Tab|Escape|Page(Up|Down)|F\d+|[pP?])$/;

export function restControlsDuringPredictions() {
  const rests = ({ target }: Event) => isPredicting.value && (target as Element).closest?.(RESTING);
  const stop = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => rests(event) && stop(event), true);
  addEventListener(
    "keydown",
    (event) => rests(event) && !HARMLESS.test(event.key) && !event.ctrlKey && !event.metaKey && stop(event),
    true,
  );
}
