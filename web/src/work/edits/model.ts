/** Changes to the regression. Each is one step in the history, and is fitted at once. */
import type { EditModelArgs, Scene, SimpleTerm, Understood, View } from "../../core";
import { ask } from "../../python/query";
import { pairName } from "../../text/names";
import { regression } from "../fit/queries";
import { withAside } from "../scene/rowEdits";
import { reconciled } from "../scene/view";
import { now, scene, view } from "../state";
import { queueEdit } from "./queue";
import { changeScene } from "./scene";

export function termName({ kind, columns }: SimpleTerm): string {
  if (kind === "square") return `${pairName(columns)}²`;
  return kind === "log" ? `log(${pairName(columns)})` : pairName(columns);
}

export function changeModel(change: Partial<View>) {
  changeScene({ ...scene.value, view: { ...view.value, ...change } });
}

export const followPlot = () => changeModel({ formula: null, formula_exposure: null });

/** Gives whether the model is now the one that the text describes. Empty text lets the formula follow the plot again. */
export function setFormula(text: string) {
  const { origin } = now.work;
  return queueEdit(() => now.work.origin === origin && takeFormula(text.trim() || null));
}

async function takeFormula(formula: string | null): Promise<boolean> {
  const { origin } = now.work;
  if (formula === (view.value.formula ?? regression.value.value?.formula)) return true;
  if (formula === null) {
    followPlot();
    return true;
  }
  while (now.work.origin === origin) {
    const asked = scene.value;
    const { understood } = await ask("check_formula", { scene: asked, args: { text: formula } });
    if (scene.value === asked) return understood !== null && changeScene(asUnderstood(asked, understood));
  }
  return false;
}

/** The columns stay the same ones unless they change, so that a locked table still takes a formula. */
function asUnderstood(before: Scene, { view, roles, aside }: Understood): Scene {
  let { columns } = before;
  if (roles) columns = columns.map((column, k) => ({ ...column, role: roles[k] ?? column.role }));
  if (aside) columns = withAside(columns, aside);
  return reconciled({ ...before, columns, view });
}

/** The core rewrites the typed formula, or else the added terms. If the scene changes meanwhile, it is asked again. */
function rewrite(change: Partial<EditModelArgs>, also: Partial<View> = {}) {
  const args = { add: [], remove: [], offset: null, constant_zero: null, ...change };
  const { origin } = now.work;
  return queueEdit(async () => {
    while (now.work.origin === origin) {
      const asked = scene.value;
      const model = await ask("edit_model", { scene: asked, args });
      if (scene.value === asked) return changeModel({ ...also, ...model });
    }
  });
}

/** A square or a product brings its own columns with it, as `a * b` does in R. */
export const addTerms = (terms: SimpleTerm[]) => rewrite({ add: terms });

export const removeTerm = (label: string) => rewrite({ remove: [label] });

/** "." stands for every predictor. */
export function setAdjusted(isOn: boolean) {
  const others = view.value.added.filter((term) => term !== ".");
  changeModel({ added: isOn ? [".", ...others] : others });
}

export const setOffset = (offset: boolean) =>
  view.value.formula === null ? changeModel({ offset }) : rewrite({ offset }, { offset });

/** Whether the zero part has an intercept alone. `also` joins the same step. */
export function setConstantZero(isOn: boolean, also: Partial<View> = {}) {
  if (view.value.formula === null) changeModel({ ...also, zero_terms: isOn ? [] : null });
  else rewrite({ constant_zero: isOn }, also);
}
