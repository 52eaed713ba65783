/** Reading the pointer and the arrow keys on a plot's overlay. */

import type { Area } from "./Plot";

export type Pixel = [number, number];

export function pointerAt(event: MouseEvent): Pixel {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** An arrow key as steps [rightward, upward], five at a time with Shift. The key then scrolls nothing. */
export function arrowSteps(event: KeyboardEvent): [number, number] | null {
  const arrow = ARROWS[event.key];
  if (!arrow || event.altKey || event.metaKey) return null;
  event.preventDefault();
  return event.shiftKey ? [5 * arrow[0], 5 * arrow[1]] : arrow;
}

/** Handlers for an element on which one thing is moved, by dragging or with the arrow keys. */
export function dragHandlers(moveTo: (at: Pixel) => void, stepBy: (steps: [number, number]) => void) {
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      moveTo(pointerAt(event));
    },
    onPointerMove(event: PointerEvent) {
      if ((event.currentTarget as Element).hasPointerCapture(event.pointerId)) moveTo(pointerAt(event));
    },
    onKeyDown(event: KeyboardEvent) {
      const steps = arrowSteps(event);
      if (steps) stepBy(steps);
    },
  };
}

/** The index of the nearest point within `reach` pixels that passes the test. Of equal points it is the last. */
export function nearestPoint(
  area: Area,
  { xs, ys }: { xs: Float64Array | number[]; ys: Float64Array | number[] },
  [px, py]: Pixel,
  reach: number,
  passes: (index: number) => boolean = () => true,
): number | null {
  const [left, right] = [area.x.invert(px - reach), area.x.invert(px + reach)];
  let [best, least]: [number | null, number] = [null, reach];
  xs.forEach((x, index) => {
    if (!(x >= left && x <= right)) return;
    const distance = Math.hypot(area.x(x) - px, area.y(ys[index] ?? Number.NaN) - py);
    if (distance <= least && passes(index)) [best, least] = [index, distance];
  });
  return best;
}
