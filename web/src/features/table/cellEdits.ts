/** Edits that the core must read. They wait their turn, and then find their cells wherever those have gone. */

import type { Column, Edited, Scene, SetKindArgs } from "../../core";
import { opening } from "../../python/opening";
import { ask, Refusal } from "../../python/query";
import { levelMeant } from "../../text/labels";
import { note } from "../../text/language";
import { queueEdit } from "../../work/edits/queue";
import { isCalled, type Renaming, renamingOf } from "../../work/edits/renaming";
import { editRows, widenAxes } from "../../work/edits/scene";
import { complain, tell } from "../../work/messages";
import { withColumns } from "../../work/scene/columnEdits";
import { columnId, findRows, rowIds, succeeding } from "../../work/scene/ids";
import { withRow } from "../../work/scene/rowEdits";
import { now, scene } from "../../work/state";

export type Form = SetKindArgs["form"];

/** The ids of the rows and columns that an edit fills, from its first cell on, in the table that was open. */
export interface Target {
  origin: Scene;
  rows: number[];
  columns: number[];
  /** It begins at a column's head, so the first line of a block may hold new names. */
  isAtHead?: boolean;
}

/** A question for the core about `asked`, some of `columns`. */
interface Plan {
  columns: Column[];
  asked: Column[];
  answer: Promise<Edited>;
  /** New names, by column id. */
  names?: Map<number, string>;
}

const sceneOf = (columns: Column[]) => ({ ...scene.value, columns, view: {} });
const withId = (columns: Column[], id: number | undefined) => columns.find((c) => columnId(c) === id);

/** An answer about columns that have changed since is of no use, so the question is put again. */
async function runEdit(origin: Scene, plan: (columns: Column[]) => Plan | undefined) {
  while (now.work.origin === origin) {
    const before = scene.value.columns;
    const planned = plan(before);
    if (!planned) return;
    const edited = await planned.answer;
    const renaming = await renamingOf(planned.columns, planned.names ?? new Map());
    if (!renaming) return;
    if (scene.value.columns === before && renaming.isCurrent()) return apply(planned, edited, renaming);
  }
  complain(note("table.too_late"));
}

const signatureOf = ({ kind, role, levels }: Column) => JSON.stringify([kind, role, levels]);

function apply({ columns, asked, names = new Map() }: Plan, edited: Edited, renaming: Renaming) {
  let isReshaped = names.size > 0;
  const next = columns.map((old) => {
    const read = edited.columns[asked.indexOf(old)];
    if (!read) return old;
    if (signatureOf(read) !== signatureOf(old)) isReshaped = true;
    else if (read.values.every((value, row) => Object.is(value, old.values[row]))) return old;
    return succeeding(old, read, rowIds(columns));
  });
  if (!isReshaped && next.every((column, j) => column === scene.value.columns[j])) return;
  if (!(isReshaped ? renaming.apply(withColumns(scene.value, next)) : editRows(next))) return;
  widenAxes();
  const after = scene.value.columns;
  const said = names.size > 0 ? [note("table.names_pasted"), ...edited.notes] : edited.notes;
  const notes = () => (scene.value.columns === after ? said : []);
  if (said.length) tell({ topic: "trouble", isError: false, notes });
}

function fill(target: Target, block: string[][], header: string[] = []) {
  const names = new Map(target.columns.slice(0, header.length).map((id, j) => [id, header[j] ?? ""]));
  const width = block.reduce((most, line) => Math.max(most, line.length), 0);
  if (width > target.columns.length)
    return complain(note("table.too_wide", { n: width, most: target.columns.length }));
  return runEdit(target.origin, (present) => {
    const [n, added] = [rowIds(present).length, Math.max(0, block.length - target.rows.length)];
    if (n + added > opening.limits.rows) {
      complain(note("data.too_many_rows", { most: opening.limits.rows }));
      return;
    }
    const columns = added ? withRow(present, new Map(), added) : present;
    const places = findRows(present, target.rows.slice(0, block.length));
    // What was meant for a row or a column that has been deleted since goes with it.
    const lines = block
      .map((cells, k) => ({ cells, row: places[k] ?? n + k - places.length }))
      .filter(({ row }) => row >= 0);
    const asked = target.columns.slice(0, width).flatMap((id) => withId(columns, id) ?? []);
    if (!asked.length || !lines.length) return;
    const texts = asked.map((column) => {
      const j = target.columns.indexOf(columnId(column));
      return lines.map(({ cells }) => (cells[j] === undefined ? null : levelMeant(column, cells[j])));
    });
    const args = { rows: lines.map(({ row }) => row), texts };
    return { columns, asked, names, answer: ask("set_cells", { scene: sceneOf(asked), args }) };
  });
}

export const typeInto = (target: Target, text: string) => queueEdit(() => fill(target, [[text]]));

/** Whether the line has words that these columns would refuse as cells. */
async function hasWordsAmongValues(columns: Column[], line: string[]): Promise<boolean> {
  const texts = columns.map((_, j) => [/\p{L}/u.test(line[j] ?? "") ? (line[j] ?? null) : null]);
  const args = { rows: [rowIds(columns).length], texts };
  try {
    await ask("set_cells", { scene: sceneOf(withRow(columns, new Map())), args });
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

/** A first line that repeats the columns' names is passed over. At a head, one that is no row gives new names. */
async function paste(target: Target, text: string) {
  const block = await ask("split_block", { args: { text } });
  const [first = [], ...rest] = block;
  const columns = target.columns
    .slice(0, first.length)
    .flatMap((id) => withId(scene.value.columns, id) ?? []);
  if (rest.length === 0 || columns.length < first.length) return fill(target, block);
  if (columns.every((column, j) => isCalled(column, first[j]?.trim() ?? ""))) return fill(target, rest);
  const hasNames =
    target.isAtHead && (rest.length === target.rows.length || (await hasWordsAmongValues(columns, first)));
  return hasNames ? fill(target, rest, first) : fill(target, block);
}

export const pasteInto = (target: Target, text: string) => queueEdit(() => paste(target, text));

export function setKind(column: Column, form: Form) {
  const { origin } = now.work;
  return queueEdit(() =>
    runEdit(origin, (columns) => {
      const found = withId(columns, columnId(column));
      if (!found) return;
      return {
        columns,
        asked: [found],
        answer: ask("set_kind", { scene: sceneOf([found]), args: { form } }),
      };
    }),
  );
}
