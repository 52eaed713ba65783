/** Renaming columns. The core rewrites the formulas, and then the names and the formulas change as one step. */
import type { Column, Scene, View } from "../../core";
import { ask } from "../../python/query";
import { columnLabel } from "../../text/labels";
import { note } from "../../text/language";
import { complain } from "../messages";
import { renamed } from "../scene/columnEdits";
import { columnId } from "../scene/ids";
import { now, scene, update } from "../state";
import { queueEdit } from "./queue";
import { changeScene } from "./scene";

export interface Renaming {
  /** The formulas that were rewritten are still those on screen. */
  isCurrent(): boolean;
  /** Changes to `next` under the new names. Gives whether that was done. */
  apply(next: Scene): boolean;
}

export const isCalled = ({ name }: Pick<Column, "name">, text: string) =>
  [name, columnLabel(name)].includes(text);

/** Each old name with its new one, or null if a name is taken. */
function changedNames(columns: Column[], typed: Map<number, string>): [string, string][] | null {
  const names = columns.map(({ name }) => name);
  const changes: [string, string][] = [];
  for (const [j, column] of columns.entries()) {
    const wanted = typed.get(columnId(column))?.trim().normalize();
    if (!wanted || isCalled(column, wanted)) continue;
    if (names.some((name) => isCalled({ name }, wanted))) {
      complain(note("table.name_taken", { column: wanted }));
      return null;
    }
    names[j] = wanted;
    changes.push([column.name, wanted]);
  }
  return changes;
}

/** `typed` has the new names, by column id. Gives null if they are refused. */
export async function renamingOf(columns: Column[], typed: Map<number, string>): Promise<Renaming | null> {
  const names = changedNames(columns, typed);
  if (!names) return null;
  if (!names.length) return { isCurrent: () => true, apply: changeScene };
  const [{ view }, { baseline }] = [scene.value, now];
  const views = [{ ...view }, { ...baseline?.view }, { formula: baseline?.formula ?? null }];
  const [model, baselineModel, baselineText] = await ask("rename_in_models", { args: { views, names } });
  const withNames = (old: Scene, formulas?: Partial<View>) =>
    names.reduce((each, [from, to]) => renamed(each, from, to), {
      ...old,
      view: { ...old.view, ...formulas },
    });
  return {
    isCurrent: () => scene.value.view === view && now.baseline === baseline,
    apply(next) {
      if (!changeScene(withNames(next, model))) return false;
      if (!baseline) return true;
      const newNames = new Map(names);
      const roles = Object.entries(baseline.roles).map(([name, role]) => [newNames.get(name) ?? name, role]);
      update({
        baseline: {
          view: withNames({ ...next, view: baseline.view }, baselineModel).view,
          roles: Object.fromEntries(roles),
          formula: String(baselineText?.formula ?? ""),
        },
      });
      return true;
    },
  };
}

/** A column that has been deleted by the time its turn comes is passed over. */
export function renameColumn(column: Column, name: string) {
  const { origin } = now.work;
  return queueEdit(async () => {
    while (now.work.origin === origin) {
      const found = scene.value.columns.find((each) => columnId(each) === columnId(column));
      if (!found || isCalled(found, name.trim().normalize())) return;
      const before = scene.value;
      const renaming = await renamingOf(before.columns, new Map([[columnId(found), name]]));
      if (!renaming) return;
      if (scene.value === before && renaming.isCurrent()) return renaming.apply(before);
    }
  });
}
