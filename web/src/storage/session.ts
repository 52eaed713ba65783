/** What one tab remembers over a reload. Unlike the store, it can be read before the first picture is drawn. */

import { withStorage } from "../ui/settings";

export const isReload =
  (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type ===
  "reload";

export const recall = (name: string) =>
  withStorage((storage) => storage.getItem(`tallyhill.${name}`), "sessionStorage") ?? null;

export const remember = (name: string, text: string) =>
  withStorage((storage) => storage.setItem(`tallyhill.${name}`, text), "sessionStorage");
