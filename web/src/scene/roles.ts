/** Changes to a column's role, name or levels, which the view must follow. */
import { features, levels, named } from "./columns";
import type { Column, Role, Scene } from "./types";

const featureRole = (column: Column): Role => (column.kind === "text" ? "categorical" : "feature");

/** There is one count and one exposure, so a column that loses that role becomes a feature. */
export function withRoleOf(scene: Scene, changed: Column, role: Role): Scene {
  const isSole = role === "count" || role === "exposure";
  const columns = scene.columns.map((column) => {
    if (column === changed) return { ...column, role };
    return isSole && column.role === role ? { ...column, role: featureRole(column) } : column;
  });
  const next = { ...scene, columns };
  const names = features(next).map((column) => column.name);
  const { x: oldX, colour: oldColour, terms, pins } = scene.view;
  const x = names.find((name) => name === oldX) ?? names[0] ?? null;
  const colour = features(next).find((c) => c.name === oldColour && c.name !== x && levels(c))?.name ?? null;
  const isNumber = (name: string) => named(next, name)?.role === "feature";
  const canStay = ({ kind, columns: used }: (typeof terms)[number]) =>
    used.every((name) => (kind === "square" || kind === "log" ? isNumber(name) : names.includes(name)));
  const unchanged = Object.entries(pins).filter(([name]) => named(next, name) === named(scene, name));
  return {
    ...next,
    view: { ...scene.view, x, colour, terms: terms.filter(canStay), pins: Object.fromEntries(unchanged) },
  };
}

export function renamed(scene: Scene, from: string, to: string): Scene {
  const follow = <T>(name: T) => (name === from ? to : name);
  const { x, colour, terms, pins } = scene.view;
  const view = {
    ...scene.view,
    x: follow(x),
    colour: follow(colour),
    terms: terms.map((term) => ({ ...term, columns: term.columns.map(follow) })),
    pins: Object.fromEntries(Object.entries(pins).map(([name, pin]) => [follow(name), pin])),
  };
  return { ...scene, view, columns: scene.columns.map((c) => (c.name === from ? { ...c, name: to } : c)) };
}

/** A pin is a position in the levels, so it goes when they change. */
export function withLevelsOf(scene: Scene, column: Column): Scene {
  const pins = Object.fromEntries(Object.entries(scene.view.pins).filter(([name]) => name !== column.name));
  const columns = scene.columns.map((old) => (old.name === column.name ? column : old));
  return { ...scene, columns, view: { ...scene.view, pins } };
}
