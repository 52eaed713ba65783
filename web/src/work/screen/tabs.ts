// Generated from pycore/tallyhill/lessons/places.py by `python build.py types`. Do not edit.
// biome-ignore format: a place keeps to one line, however many tabs it has
export const PLACES = {
  climb: ["climb", "score"],
  model: ["coefficients", "tests", "check", "predict", "simulate"],
  pairs: ["pairs", "terms", "fast"],
  table: ["table"],
  python: ["python", "code"],
} as const;

export type PlaceName = keyof typeof PLACES;
export type Tab = (typeof PLACES)[PlaceName][number];

// biome-ignore format: every name is quoted alike
export const MOVED: Record<string, [tab: Tab, part: string]> = {
  "arrivals": ["simulate", "arrivals"],
  "compare": ["tests", "compare"],
  "curves": ["terms", "backfitting"],
  "points": ["predict", ""],
  "points/residuals": ["check", "residuals"],
  "terms/ladder": ["terms", "importance"],
};
