/** Adding a column to a scene. */
import type { Column, Scene } from "../../core";
import { named, rowCount } from "./columns";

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
