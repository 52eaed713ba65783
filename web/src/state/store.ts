/** The scene, its history, and the table that the fit on screen belongs to. Every change goes through here. */
import { batch, computed, signal } from "@preact/signals";
import { opening } from "../embedded";
import { type Axes, axesFor, heights, showsRates, xPlaces } from "../scene/axes";
import { extent, rowCount } from "../scene/columns";
import type { Column, Scene, View } from "../scene/types";

interface Moment {
  scene: Scene;
  /** What Reset goes back to. */
  origin: Scene;
  /** Only rows changed, so undoing keeps the present view and leaves the fit stale. */
  rowsOnly: boolean;
}

const HISTORY = { steps: 500, cells: 40e6 };

const current = signal<Scene>(opening.scene);
const fittedColumns = signal<Column[]>(opening.scene.columns);
const past = signal<Moment[]>([]);
const future = signal<Moment[]>([]);
let origin = opening.scene;

export const scene = computed(() => current.value);
export const view = computed(() => current.value.view);
export const axes = signal<Axes>(axesFor(opening.scene));
export const selectedRow = signal<number | null>(null);
export const dragging = signal(false);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** The scene as of the last Refit, in the present view. Panels ask the core about this one. */
export const fitted = computed<Scene>(() => ({ ...current.value, columns: fittedColumns.value }));
/** Whether rows have changed since the last Refit. */
export const edited = computed(() => fittedColumns.value !== current.value.columns);

export function fitPresentRows() {
  fittedColumns.value = current.peek().columns;
}

/** Change the view. This is not a step in the history. */
export function setView(change: Partial<View>) {
  const before = current.peek();
  show({ ...before, view: { ...before.view, ...change } }, before.columns !== fittedColumns.peek());
}

/** Add, move or delete points. With `continuing`, the edit joins the last one, as the moves of a drag do. */
export function editRows(columns: Column[], continuing = false) {
  if (columns === current.peek().columns) return;
  batch(() => {
    if (!continuing) remember(true);
    show({ ...current.peek(), columns }, true);
  });
}

/** Change columns, roles or the model, as one step in the history, and fit at once. */
export function changeScene(next: Scene) {
  batch(() => {
    remember(false);
    show(next, false);
    widenAxes();
  });
}

/** Bring in another scene, as one step in the history. */
export function openScene(next: Scene) {
  batch(() => {
    remember(false);
    amendScene(next);
  });
}

/** Put another scene in the place of the one just opened, with no further step in the history. */
export const amendScene = (next: Scene) => arrive({ scene: next, origin: next, rowsOnly: false });

/** For the length of a lesson, the user's scene and its history wait here. */
const aside = signal<{ now: Moment; past: Moment[]; future: Moment[] } | null>(null);
export const ownScene = computed(() => aside.value?.now.scene ?? current.value);

export function putOwnSceneAside() {
  if (aside.peek()) return;
  aside.value = {
    now: { scene: current.peek(), origin, rowsOnly: false },
    past: past.peek(),
    future: future.peek(),
  };
  past.value = future.value = [];
}

export function takeOwnSceneBack() {
  const own = aside.peek();
  if (!own) return;
  batch(() => {
    arrive(own.now);
    [past.value, future.value, aside.value] = [own.past, own.future, null];
  });
}

export const reset = () => openScene(origin);
export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Make room for points that came from elsewhere than the pointer. */
export function widenAxes() {
  const [now, needed] = [axes.peek(), axesFor(current.peek())];
  const [low, high] = extent(xPlaces(current.peek()), now.x) ?? now.x;
  const top = extent(heights(current.peek(), now.per))?.[1] ?? 0;
  if (low < now.x[0] || high > now.x[1] || top > now.top) axes.value = needed;
}

function remember(rowsOnly: boolean) {
  const now = current.peek();
  const room = Math.min(HISTORY.steps, Math.ceil(HISTORY.cells / (1 + rowCount(now) * now.columns.length)));
  past.value = [...past.peek().slice(-room), { scene: now, origin, rowsOnly }];
  future.value = [];
}

function travel(from: typeof past, to: typeof past) {
  const moment = from.peek().at(-1);
  if (!moment || dragging.peek()) return;
  batch(() => {
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { scene: current.peek(), origin, rowsOnly: moment.rowsOnly }];
    if (moment.rowsOnly) show({ ...current.peek(), columns: moment.scene.columns }, true);
    else arrive(moment);
    widenAxes();
  });
}

function arrive(moment: Moment) {
  origin = moment.origin;
  show(moment.scene, false);
  selectedRow.value = null;
  axes.value = axesFor(moment.scene);
}

/** What the axes depend on, apart from the points. */
function plotted(shown: Scene): string {
  const roles = shown.columns.map((c) => c.role !== "ignored" && [c.role, c.kind, c.levels.length]);
  return JSON.stringify([shown.view.x, showsRates(shown), shown.view.model === "logistic", roles]);
}

function show(next: Scene, keepOldFit: boolean) {
  const before = current.peek();
  batch(() => {
    current.value = next;
    if (!keepOldFit || next.view.live) fitPresentRows();
    if (rowCount(next) < rowCount(before)) selectedRow.value = null;
    if (plotted(next) !== plotted(before)) axes.value = axesFor(next);
  });
}
