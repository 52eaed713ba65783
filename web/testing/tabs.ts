/** For tests of what is stored: the page's modules, loaded afresh as in another tab, with the store left as it is. */
import { vi } from "vitest";
import type { Scene } from "../src/core";

/** There is no Python here. These two operations only check a document, so a sound one comes back as it is. */
async function ask(op: string, { scene, args }: { scene?: Scene; args: { document?: unknown } }) {
  if (op === "restore") return scene;
  if (op === "read_activity") return args.document;
  throw new Error(`A unit test cannot run ${op}.`);
}

/** With `isReload` it is the same tab again, which keeps its session. */
export async function newTab(isReload = false) {
  if (!isReload) sessionStorage.clear();
  vi.resetModules();
  vi.spyOn(performance, "getEntriesByType").mockReturnValue([
    { type: isReload ? "reload" : "navigate" },
  ] as never);
  vi.doMock("../src/python/query", async (original) => ({ ...(await original<object>()), ask }));
  await import("../src/features/regression/state");
  await import("../src/features/pairs/state");
  const state = await import("../src/work/state");
  const changes = await import("../src/work/edits/scene");
  const loading = await import("../src/work/loading");
  const { until } = await import("../src/work/busy");
  const { newWorkInfo } = await import("../src/work/history");
  const { withRow } = await import("../src/work/scene/rowEdits");
  const example = state.scene.value;
  /** The first example's first rows, under another name. */
  const table = (title: string, rows: number): Scene => ({
    ...example,
    title,
    example: null,
    columns: example.columns.map((column) => ({ ...column, values: column.values.slice(0, rows) })),
  });
  return {
    ...state,
    ...changes,
    ...loading,
    ...(await import("../src/work/edits/undo")),
    ...(await import("../src/work/screen/screen")),
    table,
    rows: () => state.scene.value.columns[0]?.values.length,
    openFile: (title: string, rows: number) => loading.openScene(table(title, rows), newWorkInfo(true)),
    addRow() {
      const { columns } = state.scene.value;
      changes.editRows(withRow(columns, new Map(columns.map(({ name }) => [name, 1]))));
    },
    atRest: () => until(() => state.now.tasksUnderWay === 0),
  };
}
