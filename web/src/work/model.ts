/** Changes to the regression. Each is one step in the history, and is fitted at once. */
import type { EditFormulaArgs, Term, View } from "../core";
import { ask } from "../python/query";
import { pairName } from "../text/names";
import { changeScene } from "./changes";
import { report } from "./examples";
import { regression } from "./fits";
import { features, withRole } from "./scene/columns";
import { now, scene, view } from "./state";

export function termName({ kind, columns }: Term): string {
  if (kind === "square") return `${pairName(columns)}²`;
  return kind === "log" ? `log(${pairName(columns)})` : pairName(columns);
}

export function changeModel(change: Partial<View>) {
  changeScene({ ...scene.value, view: { ...view.value, ...change } });
}

/** Gives whether the model is now the one that the text describes. Empty text lets the formula follow the plot again. */
export async function setFormula(text: string): Promise<boolean> {
  const [{ origin }, formula] = [now.work, text.trim() || null];
  if (formula === (view.value.formula ?? regression.value.value?.formula)) return true;
  const found =
    formula === null
      ? null
      : await ask("check_formula", { scene: scene.value, args: { text: formula } }).catch(report);
  if (found === undefined || found?.mistake || now.work.origin !== origin) return false;
  changeModel({ formula, ...(found && withRole(scene.value, "exposure") && { offset: found.has_exposure }) });
  return true;
}

let rewriting: Promise<unknown> = Promise.resolve();

/** Once the user has edited the formula, the buttons have the core rewrite it. Each builds on the one before. */
function rewrite(change: Partial<EditFormulaArgs>, also: Partial<View> = {}) {
  const args = { add: [], remove: [], offset: null, constant_zero: null, ...change };
  const { origin } = now.work;
  rewriting = rewriting
    .then(() => ask("edit_formula", { scene: scene.value, args }))
    .then(
      (formula) =>
        now.work.origin === origin &&
        changeModel({ ...also, formula, ...(args.offset !== null && { offset: args.offset }) }),
      report,
    );
}

export const removeFromFormula = (label: string) => rewrite({ remove: [label] });

/** Whether the exposure is used, or the zero part has an intercept alone. `also` joins the same step. */
export function setPart(field: "offset" | "constant_zero", isOn: boolean, also: Partial<View> = {}) {
  if (view.value.formula === null) changeModel({ ...also, [field]: isOn });
  else rewrite({ [field]: isOn }, also);
}

/** A square or a product brings its own columns with it, as `a * b` does in R. */
export function addTerms(terms: Term[]) {
  if (view.value.formula !== null) return rewrite({ add: terms });
  const { adjust, x } = view.value;
  const order = features(scene.value).map((column) => column.name);
  const wanted = terms.flatMap((term): Term[] => {
    const columns = order.filter((name) => term.columns.includes(name));
    const missing = term.kind === "log" ? [] : columns.filter((name) => !adjust && name !== x);
    const plain = missing.map((name): Term => ({ kind: "column", columns: [name] }));
    return term.kind === "column" ? plain : [...plain, { kind: term.kind, columns }];
  });
  const distinct = new Map(
    [...view.value.terms, ...wanted].map((term) => [JSON.stringify([term.kind, term.columns]), term]),
  );
  changeModel({ terms: [...distinct.values()] });
}
