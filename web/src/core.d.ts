// Generated from the core's declarations by `python build.py types`. Do not edit.

export type Wording = string | StringKey;
export type Role = "count" | "feature" | "categorical" | "exposure" | "weight" | "ignored";
export type Range = [number, number];
export type Model =
  "poisson" | "quasipoisson" | "negbin" | "zip" | "zinb" | "hurdle" | "hurdle_negbin" | "ols" | "logistic";
export type Climber = "scaled" | "newton" | "fixed";
export type Figure = number | null;
export type Argument = string | number | Note | (string | Note)[] | null;
export type Place = [number, number];
export type Outcome =
  "converged" | "overshot" | "capped" | "closing" | "crawls" | "oscillates" | "overflows" | "lower_peak";

export interface Operations {
  activity_contents: {
    args: ActivityContentsArgs;
    result: Contents[];
    progress: never;
  };
  activity_file: {
    args: ActivityFileArgs;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  activity_link: {
    args: ActivityLinkArgs;
    result: Link;
    progress: never;
  };
  add_noise: {
    args: AddNoiseArgs;
    result: Float64Array;
    progress: never;
  };
  additive_likelihood: {
    args: AdditiveLikelihoodArgs;
    result: Likelihood;
    progress: PairsProgress;
  };
  baseline_test: {
    args: BaselineTestArgs;
    result: BaselineTest;
    progress: never;
  };
  breakdown: {
    args: BreakdownArgs;
    result: Product;
    progress: PairsProgress;
  };
  by_hand: {
    args: ByHandArgs;
    result: HandStep;
    progress: never;
  };
  check: {
    args: Record<string, never>;
    result: Verdict;
    progress: never;
  };
  check_formula: {
    args: CheckFormulaArgs;
    result: FormulaCheck;
    progress: never;
  };
  class_csv: {
    args: ClassCsvArgs;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  class_marks: {
    args: ClassMarksArgs;
    result: ClassView;
    progress: never;
  };
  column_summaries: {
    args: Record<string, never>;
    result: ColumnSummaries;
    progress: never;
  };
  compare: {
    args: CompareArgs;
    result: Comparison;
    progress: ComparisonSoFar;
  };
  diagnosis: {
    args: Record<string, never>;
    result: Diagnosis;
    progress: never;
  };
  edit_model: {
    args: EditModelArgs;
    result: ModelFields;
    progress: never;
  };
  example: {
    args: ExampleArgs;
    result: Scene;
    progress: never;
  };
  fast_cut: {
    args: FastCutArgs;
    result: CutSums;
    progress: PairsProgress;
  };
  fast_map: {
    args: FastMapArgs;
    result: GainMap;
    progress: PairsProgress;
  };
  fast_worked: {
    args: Record<string, never>;
    result: WorkedCase;
    progress: never;
  };
  fitted_table: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  flexibility: {
    args: FlexibilityArgs;
    result: FlexibilityStop[];
    progress: BackgroundProgress;
  };
  ga2m_table: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: PairsProgress;
  };
  ga2m_terms: {
    args: Record<string, never>;
    result: Terms;
    progress: PairsProgress;
  };
  group_means: {
    args: Record<string, never>;
    result: GroupMeans;
    progress: never;
  };
  hand_in_contents: {
    args: HandInContentsArgs;
    result: Contents[];
    progress: never;
  };
  held_out: {
    args: Record<string, never>;
    result: HeldOutStages;
    progress: BackgroundProgress;
  };
  lesson_step: {
    args: LessonStepArgs;
    result: Judgement;
    progress: PairsProgress;
  };
  level_effects: {
    args: Record<string, never>;
    result: LevelEffects[];
    progress: never;
  };
  likelihood: {
    args: LikelihoodArgs;
    result: Likelihood;
    progress: never;
  };
  link: {
    args: LinkArgs;
    result: Link;
    progress: never;
  };
  lookup_tables: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: PairsProgress;
  };
  map_shape: {
    args: MapShapeArgs;
    result: Float64Array;
    progress: never;
  };
  mark_answers: {
    args: MarkAnswersArgs;
    result: Marked;
    progress: never;
  };
  model_outline: {
    args: Record<string, never>;
    result: ModelOutline;
    progress: never;
  };
  open_activity_link: {
    args: OpenActivityLinkArgs;
    result: Activity;
    progress: never;
  };
  open_draft: {
    args: OpenDraftArgs;
    result: Activity;
    progress: never;
  };
  open_file: {
    args: OpenFileArgs;
    result: Opened | OpenedActivity;
    progress: never;
  };
  open_link: {
    args: OpenLinkArgs;
    result: Scene;
    progress: never;
  };
  outgoing_draft: {
    args: OutgoingDraftArgs;
    result: Activity;
    progress: never;
  };
  outgoing_scene: {
    args: OutgoingSceneArgs;
    result: Scene;
    progress: never;
  };
  pairs: {
    args: Record<string, never>;
    result: Pairs;
    progress: PairsProgress;
  };
  probe: {
    args: ProbeArgs;
    result: Probe;
    progress: never;
  };
  profile: {
    args: Record<string, never>;
    result: ProfileInterval[];
    progress: Progress;
  };
  r_script: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  race: {
    args: Record<string, never>;
    result: Race;
    progress: PairsProgress | Progress;
  };
  read_activity: {
    args: ReadActivityArgs;
    result: Activity;
    progress: never;
  };
  read_class_file: {
    args: ReadClassFileArgs;
    result: ClassFile;
    progress: never;
  };
  read_number: {
    args: ReadNumberArgs;
    result: TypedNumber;
    progress: never;
  };
  regression: {
    args: RegressionArgs;
    result: Regression;
    progress: never;
  };
  rename_in_models: {
    args: RenameInModelsArgs;
    result: ModelFields[];
    progress: never;
  };
  replay: {
    args: ReplayArgs;
    result: Round;
    progress: PairsProgress;
  };
  residuals: {
    args: ResidualsArgs;
    result: Residuals;
    progress: never;
  };
  response_histogram: {
    args: Record<string, never>;
    result: ResponseHistogram;
    progress: never;
  };
  restore: {
    args: Record<string, never>;
    result: Scene;
    progress: never;
  };
  resume_hand_in: {
    args: ResumeHandInArgs;
    result: Resumed;
    progress: never;
  };
  run_code: {
    args: RunCodeArgs;
    result: Ran;
    progress: never;
  };
  running_source: {
    args: RunningSourceArgs;
    result: Running;
    progress: PairsProgress;
  };
  samples: {
    args: SamplesArgs;
    result: Samples;
    progress: Progress;
  };
  scene_contents: {
    args: SceneContentsArgs;
    result: Contents[];
    progress: never;
  };
  scene_file: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  set_cells: {
    args: SetCellsArgs;
    result: Edited;
    progress: never;
  };
  set_kind: {
    args: SetKindArgs;
    result: Edited;
    progress: never;
  };
  shared_score: {
    args: Record<string, never>;
    result: Scored[];
    progress: never;
  };
  simulate: {
    args: SimulateArgs;
    result: Sample;
    progress: never;
  };
  split_block: {
    args: SplitBlockArgs;
    result: string[][];
    progress: never;
  };
  square: {
    args: SquareArgs;
    result: Square;
    progress: PairsProgress;
  };
  stage: {
    args: StageArgs;
    result: LaterStage;
    progress: PairsProgress;
  };
  statsmodels_script: {
    args: Record<string, never>;
    result: Uint8Array<ArrayBuffer>;
    progress: never;
  };
  students_scene: {
    args: StudentsSceneArgs;
    result: Scene;
    progress: never;
  };
  surface: {
    args: SurfaceArgs;
    result: Surface;
    progress: PairsProgress;
  };
  sweeps: {
    args: Record<string, never>;
    result: Sweeps;
    progress: PairsProgress;
  };
  term_tests: {
    args: Record<string, never>;
    result: TermTests;
    progress: Progress;
  };
  unpack_class: {
    args: UnpackClassArgs;
    result: Unpacked;
    progress: never;
  };
  watch_arrivals: {
    args: WatchArrivalsArgs;
    result: Arrivals;
    progress: never;
  };
  write_hand_in: {
    args: WriteHandInArgs;
    result: WrittenHandIn;
    progress: never;
  };
}
export interface ActivityContentsArgs {
  activity: Activity;
  ticked: Ticked;
}
export interface Activity {
  format: "tallyhill-activity";
  version: number;
  id: string;
  title: Wording;
  ending?: Wording;
  /** It was handed out without its answers, so nothing is marked against it. */
  stripped?: boolean;
  scenes: Scene[];
  steps: ActivityStep[];
}
/** A string in `locales/`. Only a built-in lesson has these. */
export interface StringKey {
  key: string;
}
export interface Scene {
  format: "tallyhill-scene";
  version: number;
  title: string;
  example: string | null;
  columns: Column[];
  view: View;
  /** The student's Python, by the name of its exercise. */
  code?: {
    [k: string]: string;
  };
}
export interface Column {
  name: string;
  /** Text is a position in `levels`, and a date is days since 1970-01-01. NaN is a missing cell. */
  kind: "number" | "text" | "date";
  role: Role;
  levels: string[];
  /** The user's own order of display, as positions in `levels`. */
  order?: number[];
  /** The order of display otherwise. It is worked out for the page, and is never stored or read. */
  natural?: number[];
  /** Rows that are set aside. A row is, if any column lists it. */
  aside?: number[];
  range: Range | null;
  values: Float64Array;
}
export interface View {
  x: string | null;
  colour: string | null;
  /** A second predictor, which makes the canvas a map. The regression then takes it too. */
  y: string | null;
  model: Model;
  /** Terms that the regression has besides x, as a formula writes them. "." is every predictor. */
  added: string[];
  /** The zero part's terms, written likewise. With None it has the count part's. */
  zero_terms: string[] | null;
  /** As the user has typed it. The regression then no longer follows x, `added`, `zero_terms` and `offset`. */
  formula: string | null;
  /** The t of an offset(log(t)) in `formula`. It is worked out for the page, and is never read. */
  formula_exposure: string | null;
  /** The reference level of a categorical column, by its label, where that is not the first shown. */
  bases: {
    [k: string]: string;
  };
  /** Standard errors are HC0's. */
  robust: boolean;
  /** Profile-likelihood intervals stand beside Wald's, and the 95% region is on the hill. */
  profile: boolean;
  offset: boolean;
  rates: boolean;
  log_axis: boolean;
  log_x: boolean;
  show_line: boolean;
  show_distributions: boolean;
  show_bands: boolean;
  show_ga2m: boolean;
  /** A map shows residuals in place of the fitted mean. */
  show_residuals: boolean;
  /** Where Refit climbs to, and the scene rests. */
  stage: "regression" | "linear" | "gam" | "ga2m";
  climber: Climber;
  race: boolean;
  learning_rate: number;
  live: boolean;
  /** Pairs that the GA²M takes whatever their evidence. */
  force: [string, string][];
  /** Pairs that it may not take. */
  exclude: [string, string][];
  max_pairs: number | null;
  /** Multiplies the penalty that the data choose for each term's nonlinear part. */
  smoothing: number;
  /** The brush: new points take these values. For a text column the value is a position in its levels. */
  pins: {
    [k: string]: number;
  };
}
export interface ActivityStep {
  version?: number;
  tab?:
    | "climb"
    | "score"
    | "model"
    | "coefficients"
    | "tests"
    | "check"
    | "predict"
    | "simulate"
    | "pairs"
    | "terms"
    | "fast"
    | "table"
    | "python"
    | "code"
    | "arrivals"
    | "compare"
    | "curves"
    | "points";
  part?: string;
  hide_fit?: boolean;
  hide_diagnosis?: boolean;
  lock?: boolean;
  /** The stage that the canvas shows. */
  rung?: "line" | "linear" | "gam" | "ga2m";
  /** Least squares' normal density is drawn. */
  bell?: boolean;
  /** The hill's axes are the unstandardised coefficients. */
  raw?: boolean;
  pair?: [string, string];
  /** The selected row, from 0. */
  row?: number;
  /** A place on the hill: the intercept and the slope, for standardised columns. */
  hand?: [number, number];
  /** The place that the climb set out from, if that was the hand's. */
  start?: [number, number];
  /** The position at which the climb is paused. */
  climb?: number;
  /** The strokes that were drawn while the fit was hidden, in the axes' units. */
  guess?: [number, number][][];
  baseline?: Baseline;
  arrivals?: Clock;
  score_step?: number;
  worked?: Working;
  cut?: Cuts;
  /** FAST races against the exhaustive search. */
  race?: boolean;
  view?: ViewChanges;
  id: string;
  example?: string;
  /** A position in the activity's `scenes`. A step has this or `example`. */
  scene?: number;
  /** Only these panels and controls. Without it, all. */
  shows?: (
    | "canvas"
    | "hill"
    | "pairs"
    | "panel"
    | "places"
    | "tabs"
    | "model"
    | "switch"
    | "climber"
    | "axes"
    | "brush"
    | "options"
    | "refit"
    | "standing"
  )[];
  ask: Wording;
  answer: ChoiceAnswer | NumberAnswer | TextAnswer;
  /** With a task, the answer is a prediction, made before the task is shown. */
  task?: Wording;
  /** The task is done when all of these hold. Without any, the student says when. */
  check?: Condition[];
  show_me?: StepAction[];
  /** It may quote a fact, as {ratio}. So may a hint. */
  why?: Wording;
}
/** The model that the present one is tested against. It is fitted again to the table as that changes. */
export interface Baseline {
  view: View;
  roles: {
    [k: string]: Role;
  };
  formula: string;
}
/** Of the Arrivals tab. */
export interface Clock {
  rate?: number;
  minutes?: number;
  seed?: number;
  playing?: boolean;
}
/** Where the student is in FAST's worked case. */
export interface Working {
  stage: "histogram" | "cumulative" | "lookups" | "sweep";
  at: [number, number];
}
/** FAST's two cuts, as the last bins on their low sides. */
export interface Cuts {
  pair: [string, string];
  cut: [number, number];
}
export interface ViewChanges {
  x?: string | null;
  colour?: string | null;
  /** A second predictor, which makes the canvas a map. The regression then takes it too. */
  y?: string | null;
  model?: Model;
  /** Terms that the regression has besides x, as a formula writes them. "." is every predictor. */
  added?: string[];
  /** The zero part's terms, written likewise. With None it has the count part's. */
  zero_terms?: string[] | null;
  /** As the user has typed it. The regression then no longer follows x, `added`, `zero_terms` and `offset`. */
  formula?: string | null;
  /** The t of an offset(log(t)) in `formula`. It is worked out for the page, and is never read. */
  formula_exposure?: string | null;
  /** The reference level of a categorical column, by its label, where that is not the first shown. */
  bases?: {
    [k: string]: string;
  };
  /** Standard errors are HC0's. */
  robust?: boolean;
  /** Profile-likelihood intervals stand beside Wald's, and the 95% region is on the hill. */
  profile?: boolean;
  offset?: boolean;
  rates?: boolean;
  log_axis?: boolean;
  log_x?: boolean;
  show_line?: boolean;
  show_distributions?: boolean;
  show_bands?: boolean;
  show_ga2m?: boolean;
  /** A map shows residuals in place of the fitted mean. */
  show_residuals?: boolean;
  /** Where Refit climbs to, and the scene rests. */
  stage?: "regression" | "linear" | "gam" | "ga2m";
  climber?: Climber;
  race?: boolean;
  learning_rate?: number;
  live?: boolean;
  /** Pairs that the GA²M takes whatever their evidence. */
  force?: [string, string][];
  /** Pairs that it may not take. */
  exclude?: [string, string][];
  max_pairs?: number | null;
  /** Multiplies the penalty that the data choose for each term's nonlinear part. */
  smoothing?: number;
  /** The brush: new points take these values. For a text column the value is a position in its levels. */
  pins?: {
    [k: string]: number;
  };
}
export interface ChoiceAnswer {
  kind: "choice";
  choices: Wording[];
  /** A position in `choices`. Null if the question is not marked. */
  right: number | null;
}
export interface NumberAnswer {
  kind: "number";
  /** Null if the question is not marked. */
  value: number | null;
  tolerance: number;
}
export interface TextAnswer {
  kind: "text";
}
export interface Condition {
  fact: string;
  relation: "is" | "is not" | "at least" | "at most" | "one of";
  value: unknown;
  /** Shown when this is the first condition that fails. */
  hint?: Wording;
}
/** One move of a task. Its keys take effect in this order, and the next move waits for the page to rest. */
export interface StepAction {
  version?: number;
  tab?:
    | "climb"
    | "score"
    | "model"
    | "coefficients"
    | "tests"
    | "check"
    | "predict"
    | "simulate"
    | "pairs"
    | "terms"
    | "fast"
    | "table"
    | "python"
    | "code"
    | "arrivals"
    | "compare"
    | "curves"
    | "points";
  part?: string;
  hide_fit?: boolean;
  hide_diagnosis?: boolean;
  lock?: boolean;
  /** The stage that the canvas shows. */
  rung?: "line" | "linear" | "gam" | "ga2m";
  /** Least squares' normal density is drawn. */
  bell?: boolean;
  /** The hill's axes are the unstandardised coefficients. */
  raw?: boolean;
  pair?: [string, string];
  /** The selected row, from 0. */
  row?: number;
  /** A place on the hill: the intercept and the slope, for standardised columns. */
  hand?: [number, number];
  /** The place that the climb set out from, if that was the hand's. */
  start?: [number, number];
  /** The position at which the climb is paused. */
  climb?: number;
  /** The strokes that were drawn while the fit was hidden, in the axes' units. */
  guess?: [number, number][][];
  baseline?: Baseline;
  arrivals?: Clock;
  score_step?: number;
  worked?: Working;
  cut?: Cuts;
  /** FAST races against the exhaustive search. */
  race?: boolean;
  view?: ViewChanges;
  /** New rows, as cells by column name. A level is given by its name. Other cells are the brush's. */
  add?: {
    [k: string]: number | string;
  }[];
  /** A map's counts become this shape's simulated events. */
  shape?: "cluster" | "two_clusters" | "ring" | "cross" | "chance";
  /** Keep the present model, to test the next against it. */
  keep?: boolean;
  /** Point at this row. */
  point?: number;
  sweep?: number;
  refit?: boolean;
}
/** What would stay behind, and is to go all the same. */
export interface Ticked {
  /** Ignored columns. */
  columns: string[];
  /** Levels that no row has, by their labels. */
  levels: string[];
}
/** What a dialog says of one table. */
export interface Contents {
  title: string;
  example: string | null;
  rows: number;
  /** Those that go. */
  columns: string[];
  /** The columns that go only if they are ticked. */
  ignored: string[];
  /** For columns that go, the levels that go only if they are ticked. */
  empty_levels: [string, string[]][];
  has_code: boolean;
}
export interface ActivityFileArgs {
  activity: Activity;
  ticked: Ticked;
  with_answers: boolean;
}
export interface ActivityLinkArgs {
  activity: Activity;
  ticked: Ticked;
  with_answers: boolean;
}
export interface Link {
  /** Null if the scene is too large for a link. */
  text: string | null;
}
export interface AddNoiseArgs {
  seed: number;
}
export interface AdditiveLikelihoodArgs {
  stage: "linear" | "gam" | "ga2m";
  step: number;
  row: number;
}
/** In counts, for the row's own exposure and other columns. */
export interface Likelihood {
  expected: Figure;
  bars: [number, number, number][];
  /** For least squares, a density. */
  probability: Figure;
  log: Figure;
  bell: Bell | null;
  /** Two short lines, or one sentence on why there is nothing to show. */
  says: Note[];
}
/** Least squares' normal about its line. Its σ is the same everywhere, and it may spill below zero. */
export interface Bell {
  ys: number[];
  /** Per count, as the bars are. */
  density: number[];
}
/** A sentence from the core: a key into `locales/`, and the values for its blanks. */
export interface Note {
  key: string;
  args: {
    [k: string]: Argument;
  };
}
export interface PairsProgress {
  note: Note;
  chosen: [string, string][];
}
export interface BaselineTestArgs {
  view: View;
  roles: {
    [k: string]: Role;
  };
}
export interface BaselineTest {
  /** The baseline model, and then the present one. */
  models: ComparedModel[];
  /** Otherwise it is their log-likelihoods that stand side by side. */
  by_deviance: boolean;
  /** The test, or why there is none. */
  finding: Note[];
  p: Figure;
}
export interface ComparedModel {
  model: Model;
  coefficients: number;
  deviance: Figure;
  loglik: Figure;
  /** Null unless the two AICs can be compared. */
  aic: Figure;
}
export interface BreakdownArgs {
  row: number;
}
export interface Product {
  base: number;
  exposure: Figure;
  factors: Factor[];
  prediction: number;
  count: number;
}
export interface Factor {
  names: string[];
  values: string[];
  multiplier: number;
}
export interface ByHandArgs {
  frame: Frame;
  at: Place;
}
/** The canvas's range of x, and the exposure that curves are drawn at. */
export interface Frame {
  x: Range;
  exposure: number;
}
export interface HandStep {
  at: [Figure, Figure];
  /** Every coefficient of the standardised columns. Null if one is not finite. */
  beta: number[] | null;
  theta: Figure;
  loglik: Figure;
  /** The mean along the grid, for each group. */
  curves: Figure[][];
  /** In real units, in the order of `Regression.coefficients`. */
  coef: Figure[];
  /** With enough digits to give the curve back. */
  equation: Note;
  /** x's effect in words, and whether it holds the other columns fixed or ignores them. */
  effect: Note | null;
  fitted_total: Figure;
  deviance_per_df: Figure;
  map: Field | null;
  /** Along the standardised intercept and slope. */
  score: [Figure, Figure];
  /** The few rows of the table that are least probable here, the worst first. */
  costliest: number[];
}
export interface Field {
  /** [across][up]. Null where the model can say nothing. */
  mean: Figure[][];
  /** Pearson's, of each square's total: (Σy − Σμ) / √ΣVar. Null where no row is fitted. */
  residuals: Figure[][];
  /** What each axis's own terms multiply the mean by, across and up. Null without the log link, or an estimate. */
  margins: [Figure[], Figure[]] | null;
  /** FAST's best on a GAM's residuals, across and up: 3 lies after the third square. A category's can be in pieces. */
  cuts: [number[], number[]] | null;
  /** Says where the other columns are held. */
  held: Note | null;
}
export interface Verdict {
  kind: "fine" | "left_out" | "shape" | "spread" | "zeros" | "tidy" | "too_few" | "not_checked";
  headline: Note;
  step: "terms" | "model" | "set_aside" | "ga2m" | "residuals" | "table" | "coefficients";
  terms: SimpleTerm[];
  model: Model | null;
  constant_zero: boolean;
  row: number | null;
  evidence: Note[];
  /** φ, where the model estimates one. */
  dispersion: Figure;
  deviance: Figure;
  df: number;
  caveat: Note | null;
  plots: Diagnostics | null;
}
/** What a button asks for: a column, its square or its log, or the product of two. */
export interface SimpleTerm {
  kind: "column" | "square" | "log" | "product" | "other";
  columns: string[];
}
export interface Diagnostics {
  rootogram: Rootogram;
  residuals: QuantileResiduals;
  variance: VarianceByMean;
  zeros: Zeros;
}
/** The band is for the bars' bottoms. */
export interface Rootogram {
  low: number[];
  high: number[];
  /** Which bars or dots lie outside the band from `low` to `high`. */
  outside: number[];
  flagged: boolean;
  edges: number[];
  observed: number[];
  expected: number[];
  top: number[];
  bottom: number[];
}
export interface QuantileResiduals {
  low: number[];
  high: number[];
  /** Which bars or dots lie outside the band from `low` to `high`. */
  outside: number[];
  flagged: boolean;
  normal: number[];
  sorted: number[];
  edge: number;
  beyond: number;
}
export interface VarianceByMean {
  low: number[];
  high: number[];
  /** Which bars or dots lie outside the band from `low` to `high`. */
  outside: number[];
  flagged: boolean;
  mean: number[];
  observed: number[];
  model: number[];
}
export interface Zeros {
  observed: number;
  expected: number;
  /** Holds 95% of samples. */
  range: Range;
  low: number;
  high: number;
  flagged: boolean;
}
export interface CheckFormulaArgs {
  text: string;
}
export interface FormulaCheck {
  mistake: FormulaMistake | null;
  offer: FormulaOffer | null;
  understood: Understood | null;
}
/** `start` and `end` count UTF-16 units, as the page's strings do. */
export interface FormulaMistake {
  note: Note;
  start: number;
  end: number;
}
export interface FormulaOffer {
  note: Note;
  /** The whole formula, as it may have been meant. */
  text: string;
}
/** What the text makes of the scene. None stands for no change. */
export interface Understood {
  view: View;
  /** Of each column. */
  roles: Role[] | null;
  aside: number[] | null;
}
export interface ClassCsvArgs {
  activity: Activity;
  files: HandedFile[];
  namesakes: number[];
  words: {
    [k: string]: string;
  };
}
export interface HandedFile {
  file: string;
  hand_in: HandIn;
}
/** All that a hand-in says, without its scenes. */
export interface HandIn {
  activity: string;
  title: string;
  name: string;
  time: string;
  /** The step that the student was on. */
  at: string;
  /** How often the answers were cleared to start afresh. Null if the file does not say. */
  restarts: number | null;
  steps: {
    [k: string]: HandedStep;
  };
}
export interface HandedStep {
  kind: string;
  /** A digest of the question and its task, as the student had them. */
  question: string;
  choices: string[];
  first: number | string | null;
  answer: number | string | null;
  done: boolean;
  has_scene: boolean;
}
export interface ClassMarksArgs {
  activity: Activity;
  files: HandedFile[];
  namesakes: number[];
}
export interface ClassView {
  students: Student[];
  out_of: number;
  tasks: number;
  problems: FileProblem[];
  /** How the teacher's copy differs from what the students had. */
  edits: Note[];
  first: Histogram[];
  latest: Histogram[];
}
export interface Student {
  /** The file's position among those given. */
  source: number;
  file: string;
  name: string;
  time: string;
  restarts: number | null;
  steps: MarkedStep[];
  right: number;
  first_right: number;
  done: number;
}
export interface MarkedStep {
  first: MarkedAnswer;
  latest: MarkedAnswer;
  /** As the student's page reported it. Null for a step with no task. */
  done: boolean | null;
  /** The student had another question, task or set of choices than the teacher's copy has. */
  reworded: boolean;
  has_scene: boolean;
}
export interface MarkedAnswer {
  mark: "right" | "wrong" | "unmarked" | "blank" | "outdated" | "not_asked";
  /** A choice is its position in the teacher's copy. An outdated one is its text. */
  given: number | string | null;
}
export interface FileProblem {
  source: number;
  file: string;
  why: Note;
  /** Another file has its name, so it may be a namesake's. */
  is_second: boolean;
}
export interface Histogram {
  bars: AnswerBar[];
  answered: number;
  /** Null if the question has no right answer. */
  right: number | null;
  blank: number;
  outdated: number;
}
export interface AnswerBar {
  /** The choice, number or text that it counts. Null for a bin. */
  given: number | string | null;
  low: number | null;
  /** A bin holds from `low` to below `high`. An open end is null. */
  high: number | null;
  count: number;
  right: number;
}
export interface ColumnSummaries {
  n: number;
  numbers: NumberSummary[];
  categories: LevelSummary[];
  notes: Note[];
}
export interface NumberSummary {
  column: string;
  is_date: boolean;
  missing: number;
  /** With the minimum before them, and the maximum after. */
  quartiles: Figure[];
  mean: Figure;
  sd: Figure;
}
export interface LevelSummary {
  column: string;
  missing: number;
  levels: [string, number][];
  /** The rows of the levels that are not listed. */
  others: number;
}
export interface CompareArgs {
  frame: Frame;
}
export interface Comparison {
  grid: number[];
  /** For each curve, the colour level that it is drawn for, or null for all the points. */
  groups: (number | null)[];
  /** Says where the other columns are held, and the exposure if the axis does not. */
  held: Note | null;
  models: ModelWithCurves[];
  zero_part: Note;
  remedy: Remedy;
  advised: Model | null;
  advice: Note;
}
export interface ModelWithCurves {
  model: Model;
  loglik: Figure;
  aic: Figure;
  /** How much higher its AIC is than the lowest. */
  delta_aic: Figure;
  remark: Note | null;
  curves: Figure[][];
}
export interface Remedy {
  kind: "fine" | "left_out" | "shape" | "spread" | "zeros" | "tidy" | "too_few" | "not_checked";
  headline: Note;
  step: "terms" | "model" | "set_aside" | "ga2m" | "residuals" | "table" | "coefficients";
  terms: SimpleTerm[];
  model: Model | null;
  constant_zero: boolean;
  row: number | null;
}
export interface ComparisonSoFar {
  note: Note;
  models: RankedModel[];
}
export interface RankedModel {
  model: Model;
  loglik: Figure;
  aic: Figure;
  /** How much higher its AIC is than the lowest. */
  delta_aic: Figure;
  remark: Note | null;
}
export interface Diagnosis {
  kind: "fine" | "left_out" | "shape" | "spread" | "zeros" | "tidy" | "too_few" | "not_checked";
  headline: Note;
}
export interface EditModelArgs {
  add: SimpleTerm[];
  remove: string[];
  offset: boolean | null;
  constant_zero: boolean | null;
}
/** Those of a view's fields that an edit changes. */
export interface ModelFields {
  added?: string[];
  zero_terms?: string[];
  formula?: string;
  formula_exposure?: string | null;
}
export interface ExampleArgs {
  name: string;
}
export interface FastCutArgs {
  pair: string[];
  cut: number[];
}
export interface CutSums {
  cut: [number, number];
  splits: [Note, Note];
  quadrants: Quadrant[];
  /** The cumulative sums at the cuts' crossing, above it, to its right, and of everything. */
  corners: [number, number, number, number];
  gain: number;
  rss_before: number;
  rss: number;
}
export interface Quadrant {
  target: number;
  weight: number;
  value: Figure;
}
export interface FastMapArgs {
  pair: string[] | null;
}
export interface GainMap {
  pair: [string, string];
  residuals: Heatmap;
  /** Each cut's gain as a share of the best, [across][up]. */
  shades: number[][];
  /** Where the cuts stand until they are moved. */
  opening: [number, number];
  best: [number, number];
  best_gain: number;
  score: number;
}
export interface Heatmap {
  across: Axis;
  up: Axis;
  /** [across bin][up bin] */
  multipliers: number[][];
  /** 0 where a cell has no data behind it, to 1 where it has enough. */
  support: number[][];
  /** The colour scale runs from ×1/reach to ×reach. */
  reach: number;
  /** Up to 400 rows, in bin units: 2.5 is the middle of the third bin. */
  points: [number, number][];
  description: Note;
}
/** A feature's bins, in real units. */
export interface Axis {
  name: string;
  kind: "number" | "text" | "date";
  /** For numbers and dates, one more edge than there are bins. */
  edges: number[];
  /** For categories, each bin's name. */
  labels: string[];
  /** Whether one more bin, after these, holds the missing cells. */
  missing: boolean;
}
export interface WorkedCase {
  mean: number;
  counts: number[][];
  histogram: number[][];
  cumulative: number[][];
  gains: number[][];
  /** One for each cut. Like the tables, [across][up]. */
  trees: Tree[][];
  best: [number, number];
}
export interface Tree {
  cut: [number, number];
  splits: [Note, Note];
  quadrants: Quadrant[];
  /** The cumulative sums at the cuts' crossing, above it, to its right, and of everything. */
  corners: [number, number, number, number];
  gain: number;
}
export interface FlexibilityArgs {
  smoothings: number[];
}
export interface FlexibilityStop {
  smoothing: number;
  df: number;
  fitted: Figure;
  held_out: Figure;
}
export interface BackgroundProgress {
  /** It comes first, where the worker looks for it. */
  background: true;
  note: Note;
}
export interface Terms {
  base: number;
  terms: RankedTerm[];
}
export interface RankedTerm {
  names: string[];
  importance: number;
  shape: Shape | null;
}
export interface Shape {
  axis: Axis;
  rows: number[];
  density: number[];
  low: number[];
  multipliers: number[];
  high: number[];
}
export interface GroupMeans {
  response: string;
  exposure: string | null;
  by: string | null;
  is_categorical: boolean;
  is_date: boolean;
  groups: GroupMoments[];
  notes: Note[];
}
export interface GroupMoments {
  /** The group's level or value, or the least and the greatest value in its band. Empty for all the rows. */
  ends: string[];
  /** The mean of the predictor in the group, or a level's place among the groups. */
  at: number;
  n: number;
  mean: number;
  variance: Figure;
  exposure: number;
  rate: number;
  log_rate: Figure;
  dispersion: Figure;
  /** Dispersion × mean: the variance, less what unequal exposures add to it. */
  adjusted_variance: Figure;
}
export interface HandInContentsArgs {
  activity: Activity;
  answers: {
    [k: string]: Attempt;
  };
  ticked: Ticked;
}
/** What a student did at one step. */
export interface Attempt {
  first: number | string | null;
  answer: number | string | null;
  done: boolean;
  scene?: Scene;
  /** What the explanation quoted when the step was done. */
  figures?: {
    [k: string]: unknown;
  };
  phase?: "ask" | "do" | "why";
  /** Like `scene`, only if the student changed it. */
  screen?: Screen;
}
/** A field that is left out has its default, and one that is not known is passed over. */
export interface Screen {
  version?: number;
  tab?:
    | "climb"
    | "score"
    | "model"
    | "coefficients"
    | "tests"
    | "check"
    | "predict"
    | "simulate"
    | "pairs"
    | "terms"
    | "fast"
    | "table"
    | "python"
    | "code"
    | "arrivals"
    | "compare"
    | "curves"
    | "points";
  part?: string;
  hide_fit?: boolean;
  hide_diagnosis?: boolean;
  lock?: boolean;
  /** The stage that the canvas shows. */
  rung?: "line" | "linear" | "gam" | "ga2m";
  /** Least squares' normal density is drawn. */
  bell?: boolean;
  /** The hill's axes are the unstandardised coefficients. */
  raw?: boolean;
  pair?: [string, string];
  /** The selected row, from 0. */
  row?: number;
  /** A place on the hill: the intercept and the slope, for standardised columns. */
  hand?: [number, number];
  /** The place that the climb set out from, if that was the hand's. */
  start?: [number, number];
  /** The position at which the climb is paused. */
  climb?: number;
  /** The strokes that were drawn while the fit was hidden, in the axes' units. */
  guess?: [number, number][][];
  baseline?: Baseline;
  arrivals?: Clock;
  score_step?: number;
  worked?: Working;
  cut?: Cuts;
  /** FAST races against the exhaustive search. */
  race?: boolean;
}
export interface HeldOutStages {
  stages: HeldOutStage[];
  rows: number;
  left_out: number;
  folds: number;
}
export interface HeldOutStage {
  stage: "regression" | "linear" | "gam" | "ga2m";
  loglik: Figure;
  is_better: boolean | null;
}
export interface LessonStepArgs {
  check: Condition[];
  quotes: string[];
  doing: Doing;
}
/** What the student is doing, which only the page knows. */
export interface Doing {
  edited: boolean;
  refitted: boolean;
  raced: boolean;
  tab: string;
  part: string;
  hand: Place | null;
  cut: Cuts | null;
  score_step: number;
  rung: string;
  pointed: number | null;
  selected: number | null;
  worked: Working;
  arrival_rate: number;
  minutes: number;
  seed: number;
}
export interface Judgement {
  passed: boolean;
  /** The position of the first condition that fails. */
  missing: number | null;
  /** Why the task cannot be judged as the scene stands. */
  obstacle: Note | null;
  /** Its arguments are those of the quoted facts that have a value. */
  figures: Note;
}
export interface LevelEffects {
  term: Note;
  reference: Note;
  levels: Note[];
  /** What each level adds to the count part's predictor, with its Wald interval. The reference level adds 0. */
  changes: [Figure, Figure, Figure][];
  /** Another term has the column too, so these hold only where that term is 0. */
  interacts: boolean;
}
export interface LikelihoodArgs {
  beta: number[];
  cells: {
    [k: string]: number | null;
  };
  frame: Frame;
  bell: boolean;
}
export interface LinkArgs {
  ticked: Ticked;
}
export interface MapShapeArgs {
  shape: "cluster" | "two_clusters" | "ring" | "cross" | "chance";
  seed: number;
}
export interface MarkAnswersArgs {
  answers: (ChoiceAnswer | NumberAnswer | TextAnswer)[];
  given: (number | string | null)[];
}
export interface Marked {
  /** Null where there is nothing to mark. */
  right: (boolean | null)[];
}
/** What the model's controls show. It needs no fit, so a term that cannot be fitted can still be taken out. */
export interface ModelOutline {
  /** Each term's label, and how to show it. */
  removable: [string, Note][];
  /** The typed formula ends in | 1. */
  is_zero_constant: boolean;
  /** Each column, and how a formula writes it. */
  quoted_names: [string, string][];
}
export interface OpenActivityLinkArgs {
  text: string;
}
export interface OpenDraftArgs {
  content: Uint8Array<ArrayBuffer>;
}
export interface OpenFileArgs {
  content: Uint8Array<ArrayBuffer>;
  name: string;
  options: ReadOptions;
}
/** What the user has said about a file. None leaves it to the reader. */
export interface ReadOptions {
  sheet?: string | null;
  encoding?: string | null;
  decimal?: ("point" | "comma") | null;
  dates?: ("dmy" | "mdy") | null;
  /** The header's line, from 1. With 0 there is no header, and the columns are numbered. */
  header?: number | null;
  /** True keeps the rows of totals. */
  totals?: boolean | null;
  /** Further ways in which the file writes a missing value. */
  na?: string[] | null;
}
export interface Opened {
  scene: Scene;
  notes: Note[];
  /** Null for a scene file. */
  source: FileSource | null;
}
export interface FileSource {
  encoding: string | null;
  sheet: string | null;
  sheets: string[];
  /** The header's line, or 0 if there is none. */
  header: number;
  /** The first rows that hold anything, with long cells cut short. */
  first_lines: FileLine[];
  /** The lines that are totals or subtotals, whether they were kept or not. */
  totals: number[];
}
export interface FileLine {
  line: number;
  cells: string[];
}
export interface OpenedActivity {
  activity: Activity;
}
export interface OpenLinkArgs {
  text: string;
}
export interface OutgoingDraftArgs {
  activity: Activity;
  ticked: Ticked;
}
export interface OutgoingSceneArgs {
  ticked: Ticked;
}
export interface Pairs {
  features: string[];
  n: number;
  cells: SearchedCell[];
  /** Why the selection stopped, or why there could be none. */
  stopped: Note;
  notes: Note[];
}
export interface SearchedCell {
  /** From 1, in the order of choosing. */
  order: number | null;
  verdict: "chosen" | "suggestive" | "left" | "forced_in" | "forced_out";
  why: Note;
  /** In `features`, the smaller first. */
  pair: [number, number];
  gain: number;
  /** 0 to 1, on a scale where noise stays near 0. */
  strength: number;
  /** By FAST's first score, before any pair joined. */
  first_strength: number;
}
export interface ProbeArgs {
  cells: {
    [k: string]: number;
  };
  exposure: number;
}
export interface Probe {
  /** x, the model's other columns and the exposure, as the table would hold them. */
  cells: [string, Figure][];
  predicted: Predicted | null;
  notes: Note[];
  blank: Blank;
}
export interface Predicted {
  says: Note;
  /** What an axis of rates divides these figures by. */
  exposure: number;
  eta: Figure;
  eta_se: Figure;
  symbol: string;
  mean: Figure;
  /** 95%, of the mean. */
  interval: [Figure, Figure];
  /** 95%, of a new count. */
  count: [Figure, Figure];
  zero: Figure;
}
export interface Blank {
  n: number;
  listed: BlankRow[];
}
export interface BlankRow {
  row: number;
  cells: Note[];
  mean: Figure;
  interval: [Figure, Figure];
}
/** Of one of the count part's coefficients, on the same three scales. */
export interface ProfileInterval {
  ends: [Figure, Figure];
  change: [Figure, Figure];
  ratio: [Figure, Figure];
  /** Which ends are infinite. */
  is_infinite: [boolean, boolean];
}
export interface Progress {
  note: Note;
}
export interface Race {
  fast: Racer;
  exhaustive: Racer;
  summary: Note[];
}
export interface Racer {
  seconds: number;
  top: [string[], number][];
}
export interface ReadActivityArgs {
  document: {
    [k: string]: unknown;
  };
}
export interface ReadClassFileArgs {
  content: Uint8Array<ArrayBuffer>;
}
/** One or the other. */
export interface ClassFile {
  hand_in?: HandIn;
  activity?: Activity;
}
export interface ReadNumberArgs {
  text: string;
}
export interface TypedNumber {
  value: number;
}
export interface RegressionArgs {
  frame: Frame;
  start?: Place | null;
  quick?: boolean;
  raw?: boolean;
  bell?: boolean;
  path?: Figure[][] | null;
}
export interface Regression {
  grid: number[];
  /** For each curve, the colour level that it is drawn for, or null for all the points. */
  groups: (number | null)[];
  /** Says where the other columns are held, and the exposure if the axis does not. */
  held: Note | null;
  status: ("ok" | "boundary" | "no_mle") | "empty";
  notes: Note[];
  model: Model;
  terms: string[];
  term_labels: Note[];
  /** The model in R's notation. Typed back, it gives the same fit. */
  formula: string;
  /** The column with the role of exposure, if the model's offset is its log. */
  exposure: string | null;
  n: number;
  /** The converged fit. Null when there is no answer to show. */
  final: Step | null;
  observed_total: number;
  theta: Figure;
  aic: Figure;
  coefficients: Coefficient[];
  references: ReferenceLevel[];
  line: Line | null;
  /** For each group, when the view shows them. */
  bands: Band[] | null;
  distributions: Distribution[];
  /** Each row's expected count, when an exposure takes the rows off the curve and the table is small. */
  expected: Expected | null;
  /** Those of its climb, beginning with this one. */
  stages: ("regression" | "linear" | "gam" | "ga2m")[];
  /** Whether it climbs the same log-likelihood as the later stages. */
  is_poisson: boolean;
  /** When the canvas is a map. */
  squares: Layout | null;
  hill: Hill | null;
  /** A student's climber first, if there is one; then the view's, and the other two when they race. */
  climbs: Climb[];
}
/** The model at one set of coefficients. */
export interface Step {
  at: [Figure, Figure];
  /** Every coefficient of the standardised columns. Null if one is not finite. */
  beta: number[] | null;
  theta: Figure;
  loglik: Figure;
  /** The mean along the grid, for each group. */
  curves: Figure[][];
  /** In real units, in the order of `Regression.coefficients`. */
  coef: Figure[];
  /** With enough digits to give the curve back. */
  equation: Note;
  /** x's effect in words, and whether it holds the other columns fixed or ignores them. */
  effect: Note | null;
  fitted_total: Figure;
  deviance_per_df: Figure;
  map: Field | null;
}
export interface Coefficient {
  name: string;
  /** The name, to be read. */
  label: Note;
  part: "count" | "zero";
  estimate: Figure;
  se: Figure;
  low: Figure;
  high: Figure;
  statistic: Figure;
  statistic_name: "z" | "t";
  p: Figure;
  /** The step in the term that `change` and `ratio` are for, unless it is 1. */
  unit: Note | null;
  /** What that step adds to the predictor, with its interval. Null for the intercept. */
  change: [Figure, Figure, Figure] | null;
  /** exp(change), or exp(intercept): a rate ratio or an odds ratio. Null for least squares. */
  ratio: [Figure, Figure, Figure] | null;
  words: Note | null;
  /** What qualifies the words. */
  remarks: Note[];
}
export interface ReferenceLevel {
  column: string;
  level: string;
  /** The levels that the fitted rows have, in the order of display. */
  choices: string[];
}
/** The least-squares line, the ranges of x where it is negative, and its lowest prediction for a row. */
export interface Line {
  curves: Figure[][];
  negative: Range[];
  lowest: Point;
  /** A square, a spline or a category of x bends it. */
  is_straight: boolean;
  /** With an exposure it is fitted to the rates, where the model “Least squares” is fitted to the counts. */
  is_of_rates: boolean;
}
export interface Point {
  x: number;
  y: number;
}
/** One group's 95% bands, each as [low, high]. */
export interface Band {
  mean: [Figure[], Figure[]];
  count: [Figure[], Figure[]] | null;
}
/** Of a count at one x. */
export interface Distribution {
  x: number;
  group: number;
  bars: [number, number, number][];
  bell: Bell | null;
}
export interface Expected {
  rows: number[];
  counts: Figure[];
}
export interface Layout {
  across: Axis;
  up: Axis;
  /** [across][up]: how many of the fitted rows each square has. */
  rows: number[][];
  /** Null if a square is one row of the table. */
  unpaintable: Note | null;
  /** The headline of a map with no events, or with one. */
  too_few: Note | null;
}
/** Places and the grid's ranges are for standardised columns. `across` and `up` say where they are drawn. */
export interface Hill {
  b0: Range;
  b1: Range;
  size: number;
  /** size × size, with b0 along each row, from the ranges' low ends to their high ends. */
  heights: Figure[];
  /** Round log-likelihoods to draw contours at, rising. */
  levels: number[];
  /** The levels as text. */
  labels: string[];
  peak: Place;
  /** Whether the axes are the equation's own intercept and slope. */
  raw: boolean;
  across: HillAxis;
  up: HillAxis;
  /** Says so when the model has more than these two parameters. */
  slice: Note | null;
  notes: Note[];
  /** The 95% likelihood region, if it was asked for. */
  region: Region | null;
}
export interface HillAxis {
  title: Note;
  /** The coordinate u is labelled as exp(u). */
  log: boolean;
  /** The coordinates to show. */
  window: Range;
  /** [c, m0, m1]: the place (b0, b1) is drawn at the coordinate c + m0·b0 + m1·b1. */
  of: [number, number, number];
}
export interface Region {
  outline: Place[];
  label: Note;
  note: Note;
}
export interface Climb {
  climber: "scaled" | "newton" | "fixed" | "student";
  /** Real iterates. A long climb is thinned. */
  steps: ClimbStep[];
  outcome: Outcome;
  /** The last step is the best fit, to within 0.005 of log-likelihood or its rounding error. */
  arrived: boolean;
  explanation: Note;
}
export interface ClimbStep {
  at: [Figure, Figure];
  /** Every coefficient of the standardised columns. Null if one is not finite. */
  beta: number[] | null;
  theta: Figure;
  loglik: Figure;
  /** The mean along the grid, for each group. */
  curves: Figure[][];
  /** In real units, in the order of `Regression.coefficients`. */
  coef: Figure[];
  /** With enough digits to give the curve back. */
  equation: Note;
  /** x's effect in words, and whether it holds the other columns fixed or ignores them. */
  effect: Note | null;
  fitted_total: Figure;
  deviance_per_df: Figure;
  map: Field | null;
  /** From 0 at the start. */
  number: number;
}
export interface RenameInModelsArgs {
  views: {
    [k: string]: unknown;
  }[];
  names: [string, string][];
}
export interface ReplayArgs {
  number: number;
  pair: string[] | null;
}
export interface Round {
  cells: PairCell[];
  pair: [number, number];
  residuals: Heatmap;
  notes: Note[];
}
export interface PairCell {
  /** From 1, in the order of choosing. */
  order: number | null;
  verdict: "chosen" | "suggestive" | "left" | "forced_in" | "forced_out";
  why: Note;
  /** In `features`, the smaller first. */
  pair: [number, number];
  gain: number;
  /** 0 to 1, on a scale where noise stays near 0. */
  strength: number;
}
export interface ResidualsArgs {
  most: number;
  also: number | null;
}
export interface Residuals {
  says: Note[];
  kind: "deviance" | "pearson";
  /** The first row that `says` names. */
  foremost: number | null;
  /** Positions in the table. Each list below has a figure for each. */
  rows: number[];
  xs: Figure[];
  fitted: Figure[];
  residuals: Figure[];
  leverage: Figure[];
  cooks: Figure[];
}
export interface ResponseHistogram {
  response: string;
  exposure: string | null;
  starts: number[];
  observed: number[];
  expected: number[];
  rate: number;
  notes: Note[];
}
export interface ResumeHandInArgs {
  content: Uint8Array<ArrayBuffer>;
  activity: Activity;
}
export interface Resumed {
  answers: {
    [k: string]: Attempt;
  };
  /** The position of the step that the student was on. */
  at: number;
  restarts: number;
  /** The steps, from 1, whose work has not all come back. */
  incomplete: number[];
}
export interface RunCodeArgs {
  code: string;
  exercise: "free" | "climber" | "quadrants";
}
export interface Ran {
  failure: Failure | null;
  marks: Mark[];
  /** The coefficients of the standardised columns, at the flat start and after each of the student's steps. */
  path: Figure[][] | null;
  /** Why a step that is right had no race, or what to change if it did not reach the top. */
  of_race: Note | null;
}
export interface Failure {
  /** The student's own calls that led to the error, the innermost last. */
  lines: Line1[];
  message: Note;
  advice: Note | null;
  is_out_of_memory: boolean;
}
export interface Line1 {
  number: number;
  text: string;
}
export interface Mark {
  name: string;
  verdict: "right" | "wrong" | "unwritten";
  note: Note;
}
export interface RunningSourceArgs {
  panel: string;
}
export interface Running {
  functions: Listing[];
  values: [Note, Figure[]][];
}
export interface Listing {
  name: string;
  file: string;
  /** In runs, each with its kind of token. */
  code: [string, string][];
}
export interface SamplesArgs {
  truth: Truth;
  seed: number;
  model: Model;
}
/** log λ = intercept + slope · x, and in group B also pair · (x − 5)/10. */
export interface Truth {
  intercept: number;
  slope: number;
  n: number;
  /** 1/θ. */
  dispersion: number;
  /** The share of extra zeros. */
  zeros: number;
  /** The log of the ratio between the groups' end-to-end rate ratios. */
  pair: number;
}
export interface Samples {
  hill: Hill;
  truth: Place;
  samples: SampleEstimate[];
  covered: number;
  /** How many samples have no best fit, and so no estimate. */
  failed: number;
  summary: Note;
}
export interface SampleEstimate {
  at: Place;
  covers: boolean;
}
export interface SceneContentsArgs {
  ticked: Ticked;
}
export interface SetCellsArgs {
  rows: number[];
  texts: (string | null)[][];
}
export interface Edited {
  columns: Column[];
  notes: Note[];
}
export interface SetKindArgs {
  form: "text" | "point" | "comma" | "dmy" | "mdy";
}
export interface Scored {
  model: Model;
  xs: number[];
  ys: number[];
  steps: ScoreStep[];
  why_none: Note | null;
  ignores_exposure: boolean;
}
export interface ScoreStep {
  mean: number[];
  score: [number, number];
}
export interface SimulateArgs {
  truth: Truth;
  seed: number;
  model: Model;
}
export interface Sample {
  grid: number[];
  curves: number[][];
  scene: Scene;
}
export interface SplitBlockArgs {
  text: string;
}
export interface SquareArgs {
  at: number[];
  stage: "regression" | "linear" | "gam" | "ga2m";
  step: number;
  beta: number[] | null;
}
export interface Square {
  /** The total of its fitted rows. Null if it has none. */
  count: Figure;
  /** Its colour. */
  expected: Figure;
  /** They multiply to `expected`. There are none without the log link. */
  factors: [Note, number][];
  /** The same in words: the count and the expected count, and then the product. */
  notes: Note[];
}
export interface StageArgs {
  stage: "linear" | "gam" | "ga2m";
  frame: Frame;
}
export interface LaterStage {
  n: number;
  /** Real iterates. The last is the finished fit. */
  steps: StageStep[];
}
export interface StageStep {
  grid: number[];
  /** For each curve, the colour level that it is drawn for, or null for all the points. */
  groups: (number | null)[];
  /** Says where the other columns are held, and the exposure if the axis does not. */
  held: Note | null;
  /** For each group, the mean along the grid, with the unplotted predictors averaged on the log scale. */
  curves: Figure[][];
  loglik: Figure;
  /** How many have joined. */
  pairs: number;
  finding: Note;
  name: Note;
  map: Field | null;
}
export interface StudentsSceneArgs {
  content: Uint8Array<ArrayBuffer>;
  activity: Activity;
  step: string;
}
export interface SurfaceArgs {
  pair: string[];
}
/** A pair's rate multiplier. For a pair that was not chosen it is what a fit to the residuals would be. */
export interface Surface {
  across: Axis;
  up: Axis;
  /** [across bin][up bin] */
  multipliers: number[][];
  /** 0 where a cell has no data behind it, to 1 where it has enough. */
  support: number[][];
  /** The colour scale runs from ×1/reach to ×reach. */
  reach: number;
  /** Up to 400 rows, in bin units: 2.5 is the middle of the third bin. */
  points: [number, number][];
  description: Note;
  /** How many rows each cell holds. */
  rows: number[][];
  /** One sentence, for a heading. */
  finding: Note;
}
export interface Sweeps {
  /** Sweep 0 is the constant model. */
  last: number;
  /** Those whose curves end up largest, the largest first. */
  columns: SweptColumn[];
}
export interface SweptColumn {
  axis: Axis;
  /** The middles of its bins. For categories, their places on display. */
  xs: number[];
  /** For each sweep, its multiplier at those. */
  curves: number[][];
  dot_xs: number[];
  /** For each sweep, the multiplier that each group of rows asks for, given the other columns' curves. */
  dots: Figure[][];
}
export interface TermTests {
  finding: Note;
  terms: TermTest[];
  is_f: boolean;
  method: Note[];
  /** The null deviance beside the model's own. */
  null: Note | null;
  goodness: Note[];
}
export interface TermTest {
  term: string;
  label: Note;
  df: number;
  drop: Figure;
  statistic: Figure;
  p: Figure;
  has_evidence: boolean;
}
export interface UnpackClassArgs {
  content: Uint8Array<ArrayBuffer>;
}
export interface Unpacked {
  files: Member[];
  unread: Unread[];
}
export interface Member {
  file: string;
  content: Uint8Array<ArrayBuffer>;
  /** When it was saved, in seconds since 1970. */
  time: number;
}
export interface Unread {
  file: string;
  why: Note;
}
export interface WatchArrivalsArgs {
  watch: Watch;
}
/** So many minutes of arrivals, at `rate` a minute on average. */
export interface Watch {
  rate: number;
  minutes: number;
  seed: number;
}
export interface Arrivals {
  rate: number;
  minutes: number;
  latest: Minute[];
  /** How many minutes had 0, 1, 2… arrivals. */
  tally: number[];
  expected: number[];
  counted: Moments;
  poisson: Moments;
}
export interface Minute {
  number: number;
  count: number;
  /** As shares of the minute. */
  times: number[];
}
export interface Moments {
  mean: Figure;
  variance: Figure;
  skewness: Figure;
}
export interface WriteHandInArgs {
  activity: Activity;
  title: string;
  name: string;
  at: string;
  answers: {
    [k: string]: Attempt;
  };
  time: string;
  restarts: number;
  ticked: Ticked;
}
export interface WrittenHandIn {
  content: Uint8Array<ArrayBuffer>;
  /** The steps, from 1, whose scenes did not fit. */
  left_out: number[];
}
export interface Limits {
  rows: number;
  columns: number;
  columns_in_use: number;
  levels: number;
  bytes: number;
  scene_bytes: number;
  hand_ins: number;
  hand_in_bytes: number;
  code: number;
}
export interface ActivityLimits {
  steps: number;
  choices: number;
  title: number;
  text: number;
}
/** The scene that the page opens with, and its fits. The page turns each column's list into an array. */
export interface Opening {
  examples: string[];
  lessons: Activity[];
  /** What a page that was handed out begins with. */
  activity?: Activity;
  limits: Limits;
  activity_limits: ActivityLimits;
  /** When the page was saved with this scene. Its autosaves are kept apart from any other page's. */
  saved?: number;
  scene: Scene;
  regression: Regression | null;
  diagnosis: Diagnosis | null;
  pairs: Pairs | null;
  surface: Surface | null;
  stages: {
    [k: string]: LaterStage | null;
  };
  held_out: HeldOutStages | null;
}
