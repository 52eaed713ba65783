import { expect, test, vi } from "vitest";
import type { Column, Scene } from "../../core";
import { opening } from "../../python/opening";
import { queueEdit } from "../../work/edits/queue";
import { editRows, reset } from "../../work/edits/scene";
import { undo } from "../../work/edits/undo";
import { beginWith, openScene } from "../../work/loading";
import { columnId, rowIds } from "../../work/scene/ids";
import { withoutRow } from "../../work/scene/rowEdits";
import { now, scene } from "../../work/state";
import { typeInto } from "./cellEdits";

// The core's part is to read the typed number. It answers in a later task, as the worker does.
vi.mock("../../python/query", async (original) => ({
  ...(await original()),
  async ask(_: "set_cells", { scene, args }: { scene: Scene; args: { rows: number[]; texts: string[][] } }) {
    await new Promise((next) => setTimeout(next));
    const [column] = scene.columns;
    const values = column.values.with(args.rows[0], Number(args.texts[0][0]));
    return { columns: [{ ...column, values }], notes: [] };
  },
}));

function table(xs: number[], counts: number[]): Scene {
  const { view, columns } = opening.scene;
  const like = (column: Column | undefined, values: number[]) => ({
    ...column,
    values: Float64Array.from(values),
  });
  const [x, count] = [
    columns.find(({ name }) => name === view.x),
    columns.find(({ role }) => role === "count"),
  ];
  return {
    ...opening.scene,
    example: null,
    view: { ...view, colour: null },
    columns: [like(x, xs), like(count, counts)],
  };
}

const cells = () => scene.value.columns.map(({ values }) => [...values]);
const deleteRow = (row: number) => editRows(withoutRow(scene.value.columns, row));

function type(column: number, row: number, text: string) {
  const { columns } = scene.value;
  return typeInto(
    { origin: now.work.origin, rows: [rowIds(columns)[row]], columns: [columnId(columns[column])] },
    text,
  );
}

test("edits find their cells, whatever is deleted meanwhile", async () => {
  beginWith(table([1, 2, 3, 4], [2, 4, 5, 9]));
  const first = type(1, 2, "50");
  await Promise.resolve();
  deleteRow(0);
  const second = type(0, 2, "40");
  deleteRow(0);
  await Promise.all([first, second]);
  expect(cells()).toEqual([
    [3, 40],
    [50, 9],
  ]);
});

test("Undo waits for the edit that was typed before it, and takes back that one", async () => {
  beginWith(table([1, 2, 3], [2, 4, 5]));
  deleteRow(0);
  type(1, 1, "50");
  undo();
  await type(0, 0, "20");
  expect(cells()).toEqual([
    [20, 3],
    [4, 5],
  ]);
});

test("an edit goes with a row that is deleted meanwhile", async () => {
  beginWith(table([1, 2, 3], [2, 4, 5]));
  const edit = type(1, 1, "50");
  await Promise.resolve();
  deleteRow(1);
  await edit;
  expect(cells()).toEqual([
    [1, 3],
    [2, 5],
  ]);
});

test("an edit never lands in another table", async () => {
  beginWith(table([1, 2, 3], [2, 4, 5]));
  const edit = type(1, 0, "50");
  await Promise.resolve();
  openScene(table([7, 8], [1, 3]));
  await edit;
  expect(cells()).toEqual([
    [7, 8],
    [1, 3],
  ]);
});

test("Reset straight after typing leaves that edit within reach of Undo", async () => {
  beginWith(table([1, 2, 3], [2, 4, 5]));
  type(1, 0, "50");
  reset();
  await queueEdit(() => {});
  expect(cells()[1]).toEqual([2, 4, 5]);
  undo();
  expect(cells()[1]).toEqual([50, 4, 5]);
});
