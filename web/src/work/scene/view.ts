/** A view holds both the model and how it is displayed. This tells them apart. */
import type { Scene, View } from "../../core";
import { features, labelsAsFactor, levels, named } from "./columns";

/** The fields that decide which regression is fitted. */
export const modelOf = ({ x, model, adjust, terms, offset, constant_zero, formula, bases }: View) => ({
  formula,
  bases,
  x,
  model,
  adjust,
  terms,
  offset,
  constant_zero,
});

/** The fields that decide which GA²M is fitted. */
export const searchOf = ({ offset, force, exclude, max_pairs }: View) => ({
  offset,
  force,
  exclude,
  max_pairs,
});

/** The scene, with its view cleared of whatever its columns no longer allow. */
export function reconciled(scene: Scene): Scene {
  const names = features(scene).map((column) => column.name);
  const { view } = scene;
  const x = view.x === null || names.includes(view.x) ? view.x : (names[0] ?? null);
  const colour =
    features(scene).find((c) => c.name === view.colour && c.name !== x && levels(c))?.name ?? null;
  const isNumber = (name: string) => named(scene, name)?.role === "feature";
  const terms = view.terms.filter(({ kind, columns }) =>
    columns.every((name) => (kind === "square" || kind === "log" ? isNumber(name) : names.includes(name))),
  );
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
      colour,
      terms,
      force,
      exclude,
      bases: Object.fromEntries(bases),
      pins: Object.fromEntries(pins),
    },
  };
}
