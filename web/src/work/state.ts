/** The slice of the state that every feature shares: the open work, the moment shown, and where the user is. */

import { computed } from "@preact/signals";
import type { FunctionComponent } from "preact";
import type {
  ActivityStep,
  Column,
  Note,
  Place,
  Ran,
  Regression,
  Screen,
  StageStep,
  Step,
  View,
} from "../core";
import { opening } from "../python/opening";
import { labelExample } from "../text/labels";
import { urlOptions } from "../ui/settings";
import { newWork } from "./history";
import type { Tab } from "./screen/tabs";
import { declareSlice, now } from "./slices";

export { declareRule, declareSlice, flip, now, outdatedBy, type State, update } from "./slices";

export type Pair = [string, string];
export type Tool = "edit" | "add" | "select";

/** One set of coefficients, and the result that it belongs to. Every panel describes this. */
export interface Shown {
  kind: "fit" | "iterate" | "hand";
  fit: Regression;
  /** Null when the model has no best fit. */
  step: Step | null;
  /** The number of the iterate, from 0 at the start. Null outside a climb. */
  number: number | null;
  stage: View["stage"];
  /** The model on the canvas at a later stage. The other fields then describe the finished regression. */
  later: LaterShown | null;
}

export interface LaterShown {
  which: Exclude<View["stage"], "regression">;
  model: StageStep;
  /** Among its stage's iterates. */
  index: number;
  isLast: boolean;
}

/** What is asked to be shown. `meanwhile` stays on screen until the core has answered. */
export type Moment =
  | { kind: "fit" }
  | { kind: "starting"; meanwhile: Shown | null }
  | { kind: "climb"; position: number; playing: boolean; hasArrived?: boolean }
  | { kind: "hand"; at: Place; meanwhile: Shown | null };

export interface Message {
  /** A message takes the place of an earlier one on its topic. */
  topic: "trouble" | "opened" | "storage";
  /** Those of its sentences that are true of the present state. With none left, it is gone for good. */
  notes(): Note[];
  isError: boolean;
  action?: { label: string; run(): void };
  /** What stands under the sentences, for acting on them. */
  Controls?: FunctionComponent;
}

/** The question, the task, or the explanation. */
export type Phase = "ask" | "do" | "why";

/** What a step can hold on. */
export type Switch = "fitHidden" | "diagnosisHidden" | "locked";

declare module "./slices" {
  interface State {
    moment: Moment;
    /** Where the last Refit started from, if that was the hand's place. */
    climbStart: Place | null;
    /** The steps that the student's climber took on this hill. */
    studentPath: Ran["path"];
    /** How many Refits have run to their end. */
    refits: number;
    /** Where the climb rests in Pairs, or in a step, if not at their default. */
    chosenStage: View["stage"] | null;
    /** The fit as it was before the latest edit, with the table and the exposure that it was drawn for. */
    ghost: { fit: Regression; columns: Column[]; exposure: number } | null;
    /** What the class drew while the fit was hidden: strokes in the axes' units, each after so many steps of the history. */
    guess: { stroke: [number, number][]; after: number }[];
    selectedRow: number | null;
    /** The row under the pointer or the keyboard's cursor. */
    pointed: number | null;
    pickedPair: Pair | null;
    /** The cells that the user has given the probe, by column name. */
    probe: Record<string, number>;
    tool: Tool;
    dragging: boolean;
    tab: Tab;
    /** Of a tab that has several. */
    part: string;
    tabBefore: Tab;
    enlarged: string | null;
    presenting: boolean;
    /** Lets the class predict before it sees the answer. */
    fitHidden: boolean;
    /** For an exercise: the plots and the ranking show, but nothing says what to make of them. */
    diagnosisHidden: boolean;
    /** Nothing can change the table. */
    locked: boolean;
    /** Least squares' normal density is drawn beside the distributions. */
    normalShown: boolean;
    /** The hill's axes are the equation's own two coefficients. */
    unstandardised: boolean;
    /** The activity's step that the open table belongs to, and how far the student has got with it. */
    activeStep: { step: ActivityStep; phase: Phase } | null;
    dialog:
      | "help"
      | "share"
      | "fileOptions"
      | "saved"
      | "drafts"
      | "handOut"
      | "handIn"
      | "carryOn"
      | "class"
      | null;
    messages: Message[];
    /** Read out by a screen reader. */
    announcement: string;
    /** How many edits are being typed, or are waiting for the core to read them. */
    editsUnderWay: number;
    /** How much work that is not Python's is under way. */
    tasksUnderWay: number;
  }
}

export const THE_FIT: Moment = { kind: "fit" };

/** A climb that runs or has arrived comes back as the fit. So does any moment of a fit to rows that have changed. */
function savedMoment(moment: Moment): Screen {
  if (edited.value) return {};
  if (moment.kind === "hand") return { hand: moment.at };
  return moment.kind === "climb" && !moment.playing && !moment.hasArrived ? { climb: moment.position } : {};
}

function loadedMoment({ hand, climb }: Screen): Moment | undefined {
  if (hand) return { kind: "hand", at: hand, meanwhile: null };
  return climb === undefined ? undefined : { kind: "climb", position: climb, playing: false };
}

/** In the stored formats a stage is a `rung`, and the regression is "line". */
type Rung = NonNullable<Screen["rung"]>;
export const savedStage = (stage: View["stage"]): Rung => (stage === "regression" ? "line" : stage);
export const loadedStage = (rung: Rung): View["stage"] => (rung === "line" ? "regression" : rung);

declareSlice({
  work: { initial: newWork(opening.scene) },
  moment: {
    initial: THE_FIT,
    // A place means nothing on another hill, or a step in another climb.
    outdatedBy: ({ kind }) =>
      kind === "climb"
        ? ["opened", "model", "refitted", "climber", "stage"]
        : ["opened", "model", "refitted"],
    storedAs: { save: savedMoment, load: loadedMoment },
    isBusy: (moment) => moment.kind === "starting" || (moment.kind === "climb" && moment.playing),
  },
  climbStart: { initial: null, storedAs: "start", outdatedBy: ["opened", "model", "refitted"] },
  studentPath: { initial: null, outdatedBy: ["opened", "model", "refitted"] },
  refits: { initial: 0, outdatedBy: ["opened"] },
  chosenStage: {
    initial: null,
    storedAs: {
      save: (stage) => (stage ? { rung: savedStage(stage) } : {}),
      load: ({ rung }) => rung && loadedStage(rung),
    },
    outdatedBy: ["stage"],
  },
  ghost: { initial: null, outdatedBy: ["opened", "model", "colour", "axes"] },
  guess: {
    initial: [],
    outdatedBy: ["opened", "axes"],
    storedAs: {
      save: (guess) => (guess.length ? { guess: guess.map(({ stroke }) => stroke) } : {}),
      load: ({ guess }) => guess?.map((stroke) => ({ stroke, after: now.work.past.length })),
    },
  },
  selectedRow: { initial: null, storedAs: "row", outdatedBy: ["opened", "rowsDeleted"] },
  pointed: { initial: null, outdatedBy: ["opened", "rowsDeleted"] },
  pickedPair: { initial: null, storedAs: "pair", outdatedBy: ["opened", "columns"] },
  probe: { initial: {}, outdatedBy: ["opened", "columns"] },
  tool: { initial: "edit" },
  dragging: { initial: false },
  tab: { initial: "climb", storedAs: "tab" },
  part: { initial: "", storedAs: "part" },
  tabBefore: { initial: "climb" },
  enlarged: { initial: null },
  presenting: { initial: urlOptions.has("present") },
  fitHidden: { initial: false, storedAs: "hide_fit" },
  diagnosisHidden: { initial: false, storedAs: "hide_diagnosis" },
  locked: { initial: false, storedAs: "lock" },
  normalShown: { initial: false, storedAs: "bell" },
  unstandardised: { initial: false, storedAs: "raw" },
  activeStep: { initial: null },
  dialog: { initial: null },
  messages: { initial: [] },
  announcement: { initial: "", outdatedBy: ["opened"] },
  editsUnderWay: { initial: 0 },
  tasksUnderWay: { initial: 0 },
});

const example = computed(() => now.work.scene.example);
export const scene = computed(() => now.work.scene);
labelExample(() => example.value);
export const view = computed(() => now.work.scene.view);
export const axes = computed(() => now.work.axes);
/** Whether rows have changed since the last Refit. */
export const edited = computed(() => now.work.fitted !== now.work.scene.columns);
/** Whether the open table is a step's, or an unedited one of a draft or a student, and so not the user's own choice. */
export const isTemporary = computed(
  () => now.activeStep !== null || (!!now.work.info.shownFor && !now.work.info.isOwn),
);
