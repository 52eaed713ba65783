// Generated from pycore/tallyhill/lessons/places.py by `python build.py types`. Do not edit.
// biome-ignore format: a place keeps to one line, however many tabs it has
export const PLACES = {
  climb: ["climb", "score"],
  model: ["coefficients", "tests", "check", "points", "compare", "simulate", "arrivals"],
  pairs: ["pairs", "terms", "fast"],
  table: ["table"],
  python: ["python", "code"],
} as const;

export type PlaceName = keyof typeof PLACES;
export type Tab = (typeof PLACES)[PlaceName][number];
