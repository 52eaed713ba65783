import { expect, test, vi } from "vitest";
import type { View } from "../../core";
import { opening } from "../../python/opening";
import { beginWith } from "../loading";
import { named } from "../scene/columns";
import { scene, view } from "../state";
import { changeModel } from "./model";
import { queueEdit } from "./queue";
import { renameColumn } from "./renaming";
import { undo } from "./undo";

// The core's part is to rewrite the formula. It answers in a later task, as the worker does.
vi.mock("../../python/query", async (original) => ({
  ...(await original()),
  async ask(_: "rename_in_models", { args }: { args: { views: View[]; names: [string, string][] } }) {
    await new Promise((next) => setTimeout(next));
    return args.views.map(({ formula }) => (formula ? { formula: formula.replace(...args.names[0]) } : {}));
  },
}));

const begin = () =>
  beginWith({ ...opening.scene, example: null, view: { ...opening.scene.view, formula: "cups ~ price" } });

test("a formula that is typed while a column is being renamed gets the new name too", async () => {
  begin();
  const renaming = renameColumn(named(scene.value, "price"), "cost");
  await Promise.resolve();
  changeModel({ formula: "cups ~ log(price)" });
  await renaming;
  expect([view.value.x, view.value.formula]).toEqual(["cost", "cups ~ log(cost)"]);
});

test("Undo straight after a renaming takes back the name and the formula together", async () => {
  begin();
  changeModel({ model: "negbin" });
  renameColumn(named(scene.value, "price"), "cost");
  undo();
  await queueEdit(() => {});
  expect(view.value).toMatchObject({ model: "negbin", x: "price", formula: "cups ~ price" });
  expect(named(scene.value, "cost")).toBeUndefined();
});
