/** A piece of work: its scene, its history, and the table that the fit belongs to. Each change gives a new one. */

import type { Column, Note, Scene, Screen, View } from "../core";
import { type Axes, axesFor, holdsEveryPoint, plotted } from "./scene/axes";
import { named, rowCount } from "./scene/columns";
import { reconciled } from "./scene/view";

/** Which work this is, through all its edits. Opening another table gives another id, and so another saved record. */
export interface WorkInfo {
  id: symbol;
  /** It was opened from a file, or has been edited. An example that was only looked at is not the user's own. */
  isOwn: boolean;
  /** It shows a step of the activity that is being written, or a student's scene. */
  shownFor?: "draft" | "visit";
  /** What the reader said of the file that it came from. */
  notes: Note[];
}

export const newWorkInfo = (isOwn = false, notes: Note[] = []): WorkInfo => ({ id: Symbol(), isOwn, notes });

/** After Clear or Reset, other work begins. A temporary table is still shown for the same reason. */
export const restarted = ({ shownFor }: WorkInfo): WorkInfo => ({ ...newWorkInfo(), shownFor });

/** A note about a column goes once its kind or its role has changed, or the cell that it names is gone. */
export function readersNotes({ info, origin, scene }: Work): Note[] {
  const traits = (of: Scene, { column: name, value }: Note["args"]) => {
    const column = named(of, String(name));
    return [column?.kind, column?.role, column?.values.includes(column.levels.indexOf(String(value)))].join();
  };
  return info.notes.filter(({ args }) => traits(origin, args) === traits(scene, args));
}

/** One step of the history, as the way back from it. */
interface HistoryEntry {
  /** Undoing `rows` leaves the fit stale. Undoing `opened` brings back another scene, whole. */
  kind: "rows" | "changed" | "opened";
  scene: Scene;
  origin: Scene;
  info: WorkInfo;
  /** The fields of the view that this step set. Whatever was set since, such as a display option, stays. */
  fields: (keyof View)[];
  /** Of `opened`: what had been done with that scene. */
  screenOfWork?: Screen;
}

export interface Work {
  info: WorkInfo;
  scene: Scene;
  /** What Reset goes back to. */
  origin: Scene;
  /** The columns as of the last Refit. */
  fitted: Column[];
  axes: Axes;
  past: HistoryEntry[];
  future: HistoryEntry[];
}

const HISTORY = { steps: 500, cells: 40e6 };

export const newWork = (scene: Scene, info = newWorkInfo()): Work => ({
  info,
  scene,
  origin: scene,
  fitted: scene.columns,
  axes: axesFor(scene),
  past: [],
  future: [],
});

export const refitted = (work: Work): Work => ({ ...work, fitted: work.scene.columns });

/** Another view of the same table. This is no step in the history. */
export const withView = (work: Work, change: Partial<View>): Work =>
  withScene(work, { ...work.scene, view: { ...work.scene.view, ...change } });

/** Points added, moved or deleted. With `continuing`, the edit joins the last one, as the moves of a drag do. */
export function withRows(work: Work, columns: Column[], continuing: boolean): Work {
  const next = withScene(continuing ? work : withHistoryEntry(work, "rows"), { ...work.scene, columns });
  // Clearing the table begins other work, so that the full one stays saved.
  const isCleared = rowCount(next.scene) === 0 && rowCount(work.scene) > 1;
  return isCleared ? { ...next, info: restarted(work.info) } : markedAsOwn(next);
}

export const markedAsOwn = (work: Work): Work => ({ ...work, info: { ...work.info, isOwn: true } });

export const retitled = (work: Work, title: string): Work => ({ ...work, scene: { ...work.scene, title } });

/** The editor has a history of its own, so this is no step in the page's. */
export const withCode = (work: Work, code: Scene["code"]): Work =>
  markedAsOwn({ ...work, scene: { ...work.scene, code } });

/** Other columns, roles or another model, fitted at once. */
export function changed(work: Work, scene: Scene): Work {
  const names = Object.keys(scene.view) as (keyof View)[];
  const fields = names.filter(
    (name) => JSON.stringify(scene.view[name]) !== JSON.stringify(work.scene.view[name]),
  );
  return widened(
    refitted(withScene(withHistoryEntry(work, "changed", fields), { ...scene, code: work.scene.code })),
  );
}

/** Another scene, as one step in the history. */
export const opened = (work: Work, scene: Scene, info: WorkInfo, screenOfWork?: Screen): Work => ({
  ...newWork(scene, info),
  past: withHistoryEntry(work, "opened", [], screenOfWork).past,
});

/** Another scene in the place of the one just opened, as the same work and the same step. */
export const reopened = (work: Work, scene: Scene, notes: Note[]): Work => ({
  ...newWork(scene, { ...work.info, notes }),
  past: work.past,
});

/** Undo takes a step from the past, and Redo one from the future. */
export function steppedThrough(work: Work, from: "past" | "future", screenOfWork?: Screen): Work {
  const step = work[from].at(-1);
  if (!step) return work;
  const to = from === "past" ? "future" : "past";
  const history = {
    [from]: work[from].slice(0, -1),
    [to]: [...work[to], { ...step, scene: work.scene, origin: work.origin, info: work.info, screenOfWork }],
  };
  if (step.kind === "opened") return { ...newWork(step.scene, step.info), origin: step.origin, ...history };
  const view = {
    ...work.scene.view,
    ...Object.fromEntries(step.fields.map((name) => [name, step.scene.view[name]])),
  };
  const { title, code } = work.scene;
  const info = step.info.id === work.info.id ? work.info : step.info;
  const back = widened(
    withScene({ ...work, ...history, info }, reconciled({ ...step.scene, title, code, view })),
  );
  return step.kind === "rows" ? back : refitted(back);
}

/** Makes room for points that came from elsewhere than the pointer. */
export const widened = (work: Work): Work =>
  holdsEveryPoint(work.axes, work.scene) ? work : { ...work, axes: axesFor(work.scene) };

function withHistoryEntry(
  work: Work,
  kind: HistoryEntry["kind"],
  fields: HistoryEntry["fields"] = [],
  screenOfWork?: Screen,
): Work {
  const { scene, origin, info } = work;
  const room = Math.min(
    HISTORY.steps,
    Math.ceil(HISTORY.cells / (1 + rowCount(scene) * scene.columns.length)),
  );
  return {
    ...work,
    past: [...work.past.slice(-room), { kind, scene, origin, info, fields, screenOfWork }],
    future: [],
  };
}

const withScene = (work: Work, scene: Scene): Work => ({
  ...work,
  scene,
  fitted: scene.view.live ? scene.columns : work.fitted,
  axes: plotted(scene) === plotted(work.scene) ? work.axes : axesFor(scene),
});
