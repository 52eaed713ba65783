/** Reading the pointer and the arrow keys on a plot's overlay. */

export type Pixel = [number, number];

export function pointerAt(event: {
  clientX: number;
  clientY: number;
  currentTarget: EventTarget | null;
}): Pixel {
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
