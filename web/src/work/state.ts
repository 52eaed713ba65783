/**
 * The page's one state. Input calls `update`, the worker is asked about the result, and panels derive from both.
 * What must be forgotten when something else changes is decided here, in `outdated`, and nowhere else.
 */

import { computed, signal } from "@preact/signals";
import type {
  Activity,
  ActivityStep,
  Column,
  FileSource,
  Note,
  Operations,
  Place,
  Ran,
  ReadOptions,
  Regression,
  Sample,
  Scene,
  Step,
  Truth,
  Watch,
  Working,
} from "../core";
import { type Handing, type Marking, NO_CLASS } from "../features/marking/state";
import { opening } from "../python/opening";
import { labelExample } from "../text/labels";
import { beforeReload, urlOptions } from "../ui/settings";
import { plotted } from "./scene/axes";
import { rowCount } from "./scene/columns";
import { modelOf } from "./scene/view";
import { heldBy } from "./step";
import { begun, type Work } from "./work";

export type Pair = [string, string];
export type Tool = "edit" | "add" | "select";

/** A place that a point can take: x on its step, and a whole count from 0. */
export interface Spot {
  x: number;
  count: number;
}

/** What a click would do where the pointer or the keyboard's cursor is. */
export type Intent = { does: "add"; spot: Spot } | { does: "delete" | "select" | "move"; row: number };

/** One set of coefficients, and the result that it belongs to. Every panel describes this. */
export interface Shown {
  kind: "fit" | "iterate" | "hand";
  fit: Regression;
  /** Null when the model has no best fit. */
  step: Step | null;
  /** The number of the iterate, from 0 at the start. Null outside a climb. */
  number: number | null;
}

/** What is asked to be shown. `meanwhile` stays on screen until the core has answered. */
export type Moment =
  | { kind: "fit" }
  | { kind: "starting"; meanwhile: Shown | null }
  | { kind: "climb"; position: number; playing: boolean }
  | { kind: "hand"; at: Place; meanwhile: Shown | null };

export interface Message {
  /** A message takes the place of an earlier one on its topic. */
  topic: "trouble" | "opened" | "storage";
  /** Those of its sentences that are true of the present state. With none left, it is gone for good. */
  notes(): Note[];
  isError: boolean;
  action?: { label: string; run(): void };
}

/** A choice's position, a number, free text, or no answer. */
export type Given = number | string | null;

/** The question, the task, or the explanation. */
export type Phase = "ask" | "do" | "why";

export interface StepAnswer {
  /** The first prediction, and the latest answer. */
  first: Given;
  answer: Given;
  /** Whether the task was done. A step with no task is done once it is answered. */
  done: boolean;
  /** Only if the student changed it. */
  scene?: Scene;
  phase?: Phase;
  /** What the explanation quoted when the step was done. */
  figures?: Note["args"];
  /** Once the step is explained: the rest of the screen, as the student left it. */
  look?: Look;
}

export type Look = Pick<State, "tab" | "part" | "rung" | "bell" | "raw" | "arrivals" | "moment" | Explored>;
type Explored = "worked" | "cuts" | "pickedPair" | "scoreStep" | "selectedRow" | "kept" | "isRaceAsked";

/** By the steps' ids. */
export type Answers = Record<string, StepAnswer>;

export interface Studying {
  activity: Activity;
  /** The step's position. One past the last is the ending. */
  number: number;
  /** A preview stores no progress. */
  isPreview: boolean;
  answers: Answers;
  /** How often the answers were cleared to start afresh. A hand-in says so. */
  restarts: number;
  /** The scene as the step sets it up. */
  origin: Scene;
  /** For the length of a lesson, the user's own work and switches wait here. */
  aside: Pick<State, "work" | "tab" | "part" | "rung" | "tool" | "bell" | "raw" | "arrivals" | Switch>;
}

/** What a step can hold on. */
export type Switch = "fitHidden" | "diagnosisHidden" | "locked";

/** A step by itself, with its own table in the place of a position among the activity's. */
export type LooseStep = Omit<ActivityStep, "scene"> & { table?: Scene };

/** The activity that a teacher is writing. */
export interface Writing {
  id: symbol;
  activity: Activity;
  /** The activity as it was last saved. Null until there is something to save. */
  kept: Activity | "failed" | null;
  /** The step whose fields are shown. */
  open: string | null;
  /** The page as it was when it last showed a step's view. */
  onScreen: { step: string; columns: Column[]; look: string } | null;
  /** While one of the pieces in `visits` shows a step's table, the teacher's own work waits here. */
  aside: (Pick<State, "work" | "tab" | "part"> & { visits: symbol[] }) | null;
  /** Steps as they were before they were deleted or lost a part, the latest last. */
  earlier: { said: Note; step: LooseStep; position: number }[];
}

/** The latest table file, so that it can be read again in another way. */
export interface TableFile {
  file: File;
  options: ReadOptions;
  /** How it was read, and what it gave. Left out if it has never opened. */
  read?: { found: FileSource; scene: Scene };
}

export type Sheet = Operations["run_code"]["args"]["sheet"];

/** One press of Run. */
export interface Run {
  sheet: Sheet;
  code: string;
  stage: "starting" | "running" | "ended";
  printed: string;
  /** Left out until it ends, and if it was stopped or Python failed. */
  ran?: Ran;
  trouble?: Note;
}

/** What the class has done with the open work. Opening other work clears it. */
interface Exploring {
  moment: Moment;
  /** Where the last Refit started from, if that was the hand's place. */
  start: Place | null;
  /** The steps that the student's climber took on this hill. */
  path: Ran["path"];
  /** The fit as it was before the latest edit, with the table and the exposure that it was drawn for. */
  ghost: { fit: Regression; columns: Column[]; exposure: number } | null;
  /** What the class drew while the fit was hidden: strokes in the axes' units, each after so many steps of the history. */
  guess: { stroke: [number, number][]; after: number }[];
  selectedRow: number | null;
  /** The row under the pointer or the keyboard's cursor. */
  pointed: number | null;
  /** The cells that the user has given the probe, by column name. */
  probe: Record<string, number>;
  /** What stands in the field for new points' exposure, while that is no number above 0. */
  refusedExposure: string | null;
  /** The model that the present one is tested against. It is fitted again to the table as that changes. */
  kept: { view: Scene["view"]; roles: Record<string, Column["role"]>; formula: string } | null;
  pickedPair: Pair | null;
  /** The selected row of the forest plot, by its part and name. */
  pickedCoefficient: string | null;
  /** FAST's two cuts, as the last bins on their low sides. */
  cuts: { pair: Pair; cut: [number, number] } | null;
  worked: Working;
  /** The sweep of the GAM's fitting that is shown. Null at its end. */
  sweep: { step: number; playing: boolean } | null;
  /** The Newton step shown for the three regressions. */
  scoreStep: number;
  /** How many Refits, and whether a race against the exhaustive search, have run to their end. */
  refits: number;
  raced: boolean;
  /** A lesson wants the race begun. */
  isRaceAsked: boolean;
}

export interface State extends Exploring {
  work: Work;
  /** Which model the Pairs place puts on the canvas. */
  rung: "line" | "gam" | "ga2m";
  tool: Tool;
  intent: Intent | null;
  dragging: boolean;
  tab: string;
  /** Of a tab that has several. */
  part: string;
  tabBefore: string;
  enlarged: string | null;
  presenting: boolean;
  /** Lets the class predict before it sees the answer. */
  fitHidden: boolean;
  /** For an exercise: the plots and the ranking show, but nothing says what to make of them. */
  diagnosisHidden: boolean;
  /** Nothing can change the table. */
  locked: boolean;
  /** Least squares' bell is drawn beside the distributions. */
  bell: boolean;
  /** The hill's axes are the equation's own two coefficients. */
  raw: boolean;
  dialog:
    | "help"
    | "share"
    | "reading"
    | "saved"
    | "drafts"
    | "handOut"
    | "handIn"
    | "carryOn"
    | "class"
    | null;
  handing: Handing;
  marking: Marking;
  /** How far the reading of a class's files has come. */
  classReading: { done: number; all: number } | null;
  studying: Studying | null;
  /** The address names an activity that has yet to start. */
  isAwaitingActivity: boolean;
  /** The page is doing a step's task itself. */
  isShowing: boolean;
  /** In a lesson, the pointer or an arrow key is held down. */
  pressing: boolean;
  writing: Writing | null;
  simulation: { truth: Truth; seed: number; drawn: Sample | null };
  arrivals: Watch & { playing: boolean };
  source: TableFile | null;
  run: Run | null;
  /** Each sheet's code that "Start again" has replaced, the latest first. */
  replacedCode: Partial<Record<Sheet, string[]>>;
  messages: Message[];
  /** How the latest saving of a scene ended. */
  keeping: { scene: Scene; outcome: "saved" | "failed" | "deleted" } | null;
  /** How many edits are being typed, or are waiting for the core to read them. */
  editsUnderWay: number;
  /** How many of the user's own pieces of work could not be saved. */
  unsaved: number;
  /** Whether some answers, or some draft, could not be saved. */
  isProgressUnsaved: boolean;
  isDraftUnsaved: boolean;
  /** Read out by a screen reader. */
  announcement: string;
  /** How much work that is not Python's is under way. */
  waits: number;
}

export const THE_FIT: Moment = { kind: "fit" };

export const NO_ARRIVALS = { rate: 3, minutes: 0, seed: 1, playing: false };

export const UNEXPLORED: Exploring = {
  moment: THE_FIT,
  start: null,
  path: null,
  ghost: null,
  guess: [],
  selectedRow: null,
  pointed: null,
  probe: {},
  refusedExposure: null,
  kept: null,
  pickedPair: null,
  pickedCoefficient: null,
  cuts: null,
  worked: { stage: "histogram", at: [1, 1] },
  sweep: null,
  scoreStep: 0,
  refits: 0,
  raced: false,
  isRaceAsked: false,
};

const state = signal<State>({
  ...UNEXPLORED,
  work: begun(opening.scene),
  rung: "line",
  tool: "edit",
  intent: null,
  dragging: false,
  tab: "climb",
  part: "",
  tabBefore: "climb",
  enlarged: null,
  presenting: urlOptions.has("present"),
  fitHidden: beforeReload("fitHidden"),
  diagnosisHidden: beforeReload("diagnosisHidden"),
  locked: beforeReload("locked"),
  bell: false,
  raw: false,
  dialog: null,
  handing: { name: "", waiting: null },
  marking: NO_CLASS,
  classReading: null,
  studying: null,
  isAwaitingActivity: false,
  isShowing: false,
  pressing: false,
  writing: null,
  simulation: {
    truth: { intercept: 1, slope: 0.15, n: 100, dispersion: 0, zeros: 0, pair: 0 },
    seed: 1,
    drawn: null,
  },
  arrivals: NO_ARRIVALS,
  source: null,
  run: null,
  replacedCode: {},
  messages: [],
  keeping: null,
  editsUnderWay: 0,
  unsaved: 0,
  isProgressUnsaved: false,
  isDraftUnsaved: false,
  announcement: "",
  waits: 0,
});

/** The state, to read. Whoever reads a field follows that field alone. */
export const now = {} as Readonly<State>;
for (const name of Object.keys(state.peek()) as (keyof State)[]) {
  const field = computed(() => state.value[name]);
  Object.defineProperty(now, name, { get: () => field.value });
}

export function update(change: Partial<State>) {
  const before = state.peek();
  const after = { ...before, ...(change.work && outdated(before, change.work)), ...change };
  // What a lesson's step holds on, no key or menu turns off. It goes off when the step lets go.
  const [was, is] = [heldBy(before), heldBy(after)];
  for (const name of Object.keys(is) as Switch[])
    after[name] = is[name] || (change[name] ?? (after[name] && !was[name]));
  state.value = after;
}

export const flip = (name: { [K in keyof State]: State[K] extends boolean ? K : never }[keyof State]) =>
  update({ [name]: !state.peek()[name] });

/** What no longer holds once the work has changed: a place means nothing on another hill, or a step in another climb. */
function outdated({ work: before, moment }: State, after: Work): Partial<State> {
  const differ = (describe: (shown: Scene) => unknown) =>
    JSON.stringify(describe(before.scene)) !== JSON.stringify(describe(after.scene));
  const otherModel = differ(({ view }) => modelOf(view));
  const otherClimb = differ(({ view }) => [view.climber, view.race, view.learning_rate]);
  return {
    ...(before.origin !== after.origin && UNEXPLORED),
    ...((otherModel || before.fitted !== after.fitted) && { moment: THE_FIT, start: null, path: null }),
    ...(before.fitted !== after.fitted && { sweep: null }),
    ...(otherClimb && moment.kind === "climb" && { moment: THE_FIT }),
    ...((otherModel || differ(({ view }) => view.colour)) && { ghost: null }),
    ...(differ(({ columns }) =>
      columns.map(({ name, kind, role, levels }) => [name, kind, role, levels]),
    ) && { probe: {} }),
    ...(differ(plotted) && { ghost: null, guess: [] }),
    ...(rowCount(after.scene) < rowCount(before.scene) && { selectedRow: null, pointed: null, intent: null }),
  };
}

const example = computed(() => now.work.scene.example);
export const scene = computed(() => now.work.scene);
labelExample(() => example.value);
export const view = computed(() => now.work.scene.view);
export const axes = computed(() => now.work.axes);
/** Whether the page shows the table of a step that is being written, with no edit that would make it work to keep. */
export const showsDraftsTable = computed(
  () => !now.work.piece.isOwn && (now.writing?.aside?.visits.includes(now.work.piece.id) ?? false),
);
/** Whether rows have changed since the last Refit. */
export const edited = computed(() => now.work.fitted !== now.work.scene.columns);
