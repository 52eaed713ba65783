/** The student's own Python: its text, which is part of the scene, and running it. Only `run` ever does that. */

import { batch, computed, effect, untracked } from "@preact/signals";
import { closeSandbox, runInSandbox } from "../../python/sandbox";
import { note, t } from "../../text/language";
import { fitPresentRows } from "../../work/edits/scene";
import { fitted } from "../../work/fit/queries";
import { type Work, withCode } from "../../work/history";
import { dismiss, tell } from "../../work/messages";
import { withRole } from "../../work/scene/columns";
import { modelOf } from "../../work/scene/view";
import { openTab } from "../../work/screen/places";
import { now, scene, update } from "../../work/state";
import { raceWith } from "../climb";
import type { Exercise, Run } from "./state";

export const EXERCISES: Exercise[] = ["free", "climber", "quadrants"];
/** A flood of lines is drawn this often, and not line by line. */
const PRINTING_MILLISECONDS = 60;
/** A run that takes longer than this may never end. */
const SLOW_MILLISECONDS = 3000;

export const isRunning = computed(() => now.run !== null && now.run.status !== "ended");

/** The first exercise's starter ends by fitting the table that is open. A JSON string is also a Python one. */
function starterOf(exercise: Exercise): string {
  const [text, count] = [t(`code.starter.${exercise}`), withRole(scene.value, "count")];
  if (exercise !== "free" || !count) return text;
  const [{ x, model }, exposure] = [scene.value.view, withRole(scene.value, "exposure")];
  const options = Object.entries({
    features: x === null ? [] : [x],
    exposure: exposure?.name,
    model: model !== "poisson" && model,
  })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const call = `tallyhill.fit(${["table", JSON.stringify(count.name), ...options].join(", ")})`;
  return `${text}\nresult = ${call}\nprint(result.summary())\n`;
}

export const codeOf = (exercise: Exercise) => scene.value.code?.[exercise] ?? starterOf(exercise);

/** With null, the exercise goes back to its starter. */
export function setCode(exercise: Exercise, text: string | null) {
  if (text === codeOf(exercise)) return;
  const { [exercise]: _, ...others } = scene.value.code ?? {};
  update({ work: withCode(now.work, text === null ? others : { ...others, [exercise]: text }) });
}

export const replacedCodeOf = (exercise: Exercise) => now.replacedCode[exercise] ?? [];
const setReplaced = (exercise: Exercise, texts: string[]) =>
  update({ replacedCode: { ...now.replacedCode, [exercise]: texts } });

export function startAgain(exercise: Exercise) {
  setReplaced(exercise, [codeOf(exercise), ...replacedCodeOf(exercise)]);
  setCode(exercise, null);
}

/** What has been typed since goes to the end of the line, so that it can be brought back in its turn. */
export function bringCodeBack(exercise: Exercise) {
  const [latest = null, ...earlier] = replacedCodeOf(exercise);
  setReplaced(exercise, earlier.concat(scene.value.code?.[exercise] ?? []));
  setCode(exercise, latest);
}

/** Code that comes with a scene is out of sight, so the page says that it is there. */
export function startCode() {
  let before: Work | undefined;
  effect(() => {
    const [last, { work }] = [before, now];
    const { code } = work.scene;
    before = work;
    if (!code || last?.origin === work.origin || last?.scene.code === code || Object.keys(code).length === 0)
      return;
    const notes = () => (now.work.origin === work.origin && now.tab !== "code" ? [note("code.arrived")] : []);
    untracked(() =>
      tell({
        topic: "opened",
        isError: false,
        notes,
        action: { label: "code.show", run: () => openTab("code") },
      }),
    );
  });
}

let printed = "";
let printing: number | undefined;
let slowing: number | undefined;

function showRun(change: Partial<Run> = {}) {
  clearTimeout(printing);
  printing = undefined;
  if (change.status) clearTimeout(slowing);
  if (change.status === "running")
    slowing = window.setTimeout(() => showRun({ status: "slow" }), SLOW_MILLISECONDS);
  if (now.run) update({ run: { ...now.run, printed, ...change } });
}

export function stop() {
  if (!isRunning.value) return;
  closeSandbox();
  showRun({ status: "ended", trouble: note("code.stopped") });
}

export function run(exercise: Exercise) {
  stop();
  fitPresentRows();
  // It would cover the output.
  dismiss("opened");
  const [asked, code] = [fitted.value, codeOf(exercise)];
  const modelText = JSON.stringify(modelOf(asked.view));
  const isSameHill = () =>
    scene.value.columns === asked.columns && JSON.stringify(modelOf(scene.value.view)) === modelText;
  // The last run's climb would pass for this one's.
  if (exercise === "climber") raceWith(null);
  printed = "";
  update({ run: { exercise, code, status: "starting", printed } });
  runInSandbox(
    { scene: asked, args: { code, exercise } },
    {
      onStarted: () => showRun({ status: "running" }),
      onPrinted(text) {
        printed += text;
        printing ??= window.setTimeout(showRun, PRINTING_MILLISECONDS);
      },
      onEnded: (outcome) =>
        batch(() => {
          showRun({ status: "ended", ...outcome });
          if ("ran" in outcome && outcome.ran.path && isSameHill()) raceWith(outcome.ran.path);
        }),
    },
  );
}
