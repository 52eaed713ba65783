/**
 * The way from one iterate to the next. The marks travel at the end of a step, and the moment shown, with every
 * figure, changes as they arrive. So a figure is never of a curve that the class has yet to see.
 */

// biome-ignore lint/style/noRestrictedImports: it changes with every frame, and is no part of the state
import { signal } from "@preact/signals";
import type { Pixel } from "../../plot/input";
import { clamp } from "../../plot/scales";

/** Each iterate stands still for at least a fifth of its step. */
const SHARE_OF_STEP = 0.8;
const LONGEST_MILLISECONDS = 300;

/** The position that the climb is moving to, and how much of the way is done. Null while an iterate stands. */
export const glide = signal<{ towards: number; share: number } | null>(null);

/** Glide so as to arrive when the step is due. Gives the function that ends it. */
export function glideTo(towards: number, due: number, stepMilliseconds: number): () => void {
  const duration = Math.min(SHARE_OF_STEP * stepMilliseconds, LONGEST_MILLISECONDS);
  let frame = requestAnimationFrame(function advance() {
    const elapsed = clamp(1 - (due - performance.now()) / duration, 0, 1);
    if (elapsed > 0) glide.value = { towards, share: (1 - Math.cos(Math.PI * elapsed)) / 2 };
    frame = requestAnimationFrame(advance);
  });
  return () => {
    cancelAnimationFrame(frame);
    glide.value = null;
  };
}

/** Where a mark is now, given its pixel at the moment shown and at any other position. */
export function glided(from: Pixel, pixelAt: (position: number) => Pixel | undefined): Pixel {
  if (!glide.value) return from;
  const { towards, share } = glide.value;
  const to = pixelAt(towards) ?? from;
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}
