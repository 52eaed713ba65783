/** Edits to columns, which the view must follow: a role, a name, levels, or a new column. */
import type { Column, Role, Scene } from "../../core";
import { features, named, rowCount } from "./columns";
import { reconciled } from "./view";

const featureRole = (column: Column): Role => (column.kind === "text" ? "categorical" : "feature");

/** There is one count, one exposure and one weight, so a column that loses that role becomes a feature. */
export function withRoleOf(scene: Scene, changed: Column, role: Role): Scene {
  const isSole = role === "count" || role === "exposure" || role === "weight";
  const columns = scene.columns.map((column) => {
    if (column === changed) return { ...column, role };
    return isSole && column.role === role ? { ...column, role: featureRole(column) } : column;
  });
  const next = { ...scene, columns };
  const unchanged = Object.entries(scene.view.pins).filter(
    ([name]) => named(next, name) === named(scene, name),
  );
  const x = scene.view.x ?? features(next)[0]?.name ?? null;
  return reconciled({ ...next, view: { ...scene.view, x, pins: Object.fromEntries(unchanged) } });
}

/** All but the formulas, which only the core can read: see `work/edits/renaming.ts`. */
export function renamed(scene: Scene, from: string, to: string): Scene {
  const follow = <T>(name: T) => (name === from ? to : name);
  const { x, y, colour, pins, force, exclude, bases } = scene.view;
  const followPair = ([a, b]: [string, string]): [string, string] => [follow(a), follow(b)];
  const view = {
    ...scene.view,
    x: follow(x),
    y: follow(y),
    colour: follow(colour),
    bases: Object.fromEntries(Object.entries(bases).map(([name, level]) => [follow(name), level])),
    force: force.map(followPair),
    exclude: exclude.map(followPair),
    pins: Object.fromEntries(Object.entries(pins).map(([name, pin]) => [follow(name), pin])),
  };
  return { ...scene, view, columns: scene.columns.map((c) => (c.name === from ? { ...c, name: to } : c)) };
}

/** The same columns, with other cells, levels or kinds. A pin is a position in the levels, so it goes when they change. */
export function withColumns(scene: Scene, columns: Column[]): Scene {
  const next = { ...scene, columns };
  const coding = (column?: Column) => JSON.stringify([column?.kind, column?.levels]);
  const pins = Object.entries(scene.view.pins).filter(
    ([name]) => coding(named(next, name)) === coding(named(scene, name)),
  );
  const x = scene.view.x ?? (features(scene).length ? null : (features(next)[0]?.name ?? null));
  return reconciled({ ...next, view: { ...scene.view, x, pins: Object.fromEntries(pins) } });
}

export function unusedName(scene: Scene, wanted: string): string {
  let name = wanted;
  for (let k = 2; named(scene, name); k++) name = `${wanted} ${k}`;
  return name;
}

/** A second feature for painting a pair: the present rows are group A, and the brush is set to B. */
export function withGroupColumn(scene: Scene, wanted: string): Scene {
  const name = unusedName(scene, wanted);
  const values = new Float64Array(rowCount(scene));
  const group: Column = { name, kind: "text", role: "categorical", levels: ["A", "B"], range: null, values };
  const plotted = scene.view.x === null ? { x: name } : { colour: name };
  const view = { ...scene.view, ...plotted, pins: { ...scene.view.pins, [name]: 1 } };
  return { ...scene, columns: [...scene.columns, group], view };
}
