/** A view holds both the model and how it is displayed. This tells them apart. */
import type { Climber, Model, Scene, View } from "../../core";
import { features, labelsAsFactor, levels, named } from "./columns";
import { TRAITS } from "./models";

/** In the order in which the page offers them. */
export const MODELS = Object.keys(TRAITS) as Model[];
export const CLIMBERS: Climber[] = ["scaled", "newton", "fixed"];

/** The fields that decide which regression is fitted. */
export const modelOf = ({ x, y, model, added, zero_terms, offset, formula, bases }: View) => ({
  formula,
  bases,
  x,
  y,
  model,
  added,
  zero_terms,
  offset,
});

/** The fields that decide which GA²M is fitted. */
export const searchOf = ({ offset, force, exclude, max_pairs, smoothing }: View) => ({
  offset,
  force,
  exclude,
  max_pairs,
  smoothing,
});

/** The scene, with its view cleared of whatever its columns no longer allow. The core does that for its terms. */
export function reconciled(scene: Scene): Scene {
  const names = features(scene).map((column) => column.name);
  const { view } = scene;
  const x = view.x === null || names.includes(view.x) ? view.x : (names[0] ?? null);
  const y = names.find((name) => name === view.y && x !== null && name !== x) ?? null;
  const colour =
    features(scene).find((c) => c.name === view.colour && c.name !== x && levels(c))?.name ?? null;
  const pins = Object.entries(view.pins).filter(([name, pin]) => {
    const column = named(scene, name);
    return column && (column.kind !== "text" || pin < column.levels.length);
  });
  const [force = [], exclude = []] = [view.force, view.exclude].map((pairs) =>
    pairs.filter((pair) => pair.every((name) => names.includes(name))),
  );
  const bases = Object.entries(view.bases).filter(([name, level]) => {
    const column = named(scene, name);
    return column && labelsAsFactor(column).includes(level);
  });
  return {
    ...scene,
    view: {
      ...view,
      x,
      y,
      colour,
      force,
      exclude,
      bases: Object.fromEntries(bases),
      pins: Object.fromEntries(pins),
    },
  };
}
