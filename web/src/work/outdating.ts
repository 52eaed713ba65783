/** The kinds of change to the work, by which a field of the state says what outdates it. */

import type { Scene } from "../core";
import type { Work } from "./history";
import { plotted } from "./scene/axes";
import { rowCount } from "./scene/columns";
import { modelOf } from "./scene/view";

const differIn = (describe: (scene: Scene) => unknown) => (before: Work, after: Work) =>
  JSON.stringify(describe(before.scene)) !== JSON.stringify(describe(after.scene));

const CHANGES = {
  /** Other work has been opened. */
  opened: (before: Work, after: Work) => before.origin !== after.origin,
  /** The fit belongs to other rows. */
  refitted: (before: Work, after: Work) => before.fitted !== after.fitted,
  rowsDeleted: (before: Work, after: Work) => rowCount(after.scene) < rowCount(before.scene),
  model: differIn(({ view }) => modelOf(view)),
  climber: differIn(({ view }) => [view.climber, view.race, view.learning_rate]),
  stage: differIn(({ view }) => view.stage),
  colour: differIn(({ view }) => view.colour),
  columns: differIn(({ columns }) =>
    columns.map(({ name, kind, role, levels }) => [name, kind, role, levels]),
  ),
  /** The canvas plots something else. */
  axes: differIn(plotted),
};

export type Change = keyof typeof CHANGES;

export const changesBetween = (before: Work, after: Work) =>
  (Object.keys(CHANGES) as Change[]).filter((name) => CHANGES[name](before, after));
