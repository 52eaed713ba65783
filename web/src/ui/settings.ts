/** Choices that belong to the viewer and not to the scene. The URL sets them, and the browser remembers them. */
// biome-ignore lint/style/noRestrictedImports: the viewer's settings lie under the state
import { type Signal, signal } from "@preact/signals";

export const urlOptions = new URLSearchParams(location.search);

/** Storage may be blocked, as it often is in an iframe. A choice then lasts until the page is closed. */
export function withStorage<T>(
  use: (storage: Storage) => T,
  which: "localStorage" | "sessionStorage" = "localStorage",
): T | undefined {
  try {
    return use(window[which]);
  } catch {
    return undefined;
  }
}

export function setting<T extends string>(name: string, choices: readonly T[], otherwise: T): Signal<T> {
  const key = `tallyhill.${name}`;
  const asked = [urlOptions.get(name), withStorage((storage) => storage.getItem(key))];
  const chosen = signal(asked.find((value): value is T => choices.includes(value as T)) ?? otherwise);
  let last = chosen.peek();
  chosen.subscribe((value) => {
    if (value !== last) withStorage((storage) => storage.setItem(key, value));
    last = value;
  });
  return chosen;
}

const dark = matchMedia("(prefers-color-scheme: dark)").matches;
export const theme = setting("theme", ["light", "dark"], dark ? "dark" : "light");
export const coarsePointer = matchMedia("(pointer: coarse)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const isEmbedded = urlOptions.has("embed");
