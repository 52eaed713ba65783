import { beforeEach, expect, test, vi } from "vitest";
import type { Axis, Column, Layout, Scene } from "../../../core";
import type { Area } from "../../../plot/Plot";
import { scaleFor } from "../../../plot/scales";
import { setView } from "../../../work/edits/scene";
import { beginWith } from "../../../work/loading";
import { renamed, withRoleOf } from "../../../work/scene/columnEdits";
import { now, scene, update } from "../../../work/state";
import "../state";
import { clearMap, keyboardHandlers, pointerHandlers } from "./painting";
import { contentsOf } from "./squares";

const { squares } = vi.hoisted(() => {
  const across: Axis = {
    name: "east",
    kind: "number",
    edges: [0.5, 1.5, 2.5, 3.5],
    labels: [],
    missing: false,
  };
  const up: Axis = { name: "side", kind: "text", edges: [], labels: ["south", "north"], missing: false };
  const rows = [0, 1, 2].map(() => [1, 1]);
  return { squares: { across, up, rows, unpaintable: null, too_few: null } as Layout };
});
vi.mock("../../../work/fit/queries", async (original) => ({
  ...(await original()),
  onCanvas: () => ({ squares, climbs: [] }),
}));

const column = (name: string, role: Column["role"], values: number[], levels: string[] = []): Column => ({
  name,
  role,
  levels,
  kind: levels.length ? "text" : "number",
  range: null,
  values: Float64Array.from(values),
});
// The northern row of squares comes first in the table, and second on the map.
const map: Scene = {
  ...scene.value,
  view: { ...scene.value.view, x: "east", y: "side", colour: null, pins: {} },
  columns: [
    column("east", "feature", [1, 2, 3, 1, 2, 3]),
    column("side", "categorical", [0, 0, 0, 1, 1, 1], ["north", "south"]),
    column("nests", "count", [0, 0, 0, 5, 0, Number.NaN]),
  ],
};
const [x, y] = [scaleFor({ domain: [0, 3] }, [0, 300]), scaleFor({ domain: [0, 2] }, [200, 0])];
const area: Area = { x, y, width: 300, height: 200, em: 16 };
const counts = () => [...(scene.value.columns[2]?.values ?? [])];

function press(path: number[][], { held = 0, ...more } = {}) {
  const currentTarget = { getBoundingClientRect: () => ({ left: 0, top: 0 }), setPointerCapture() {} };
  const common = { button: 0, isPrimary: true, pointerId: 1, pointerType: "mouse", currentTarget, ...more };
  const at = ([clientX, clientY]: number[] = [], timeStamp = 0) =>
    ({ ...common, clientX, clientY, timeStamp }) as never;
  const handlers = pointerHandlers(area);
  handlers.onPointerDown(at(path[0]));
  for (const pixel of path.slice(1)) handlers.onPointerMove(at(pixel));
  handlers.onPointerUp(at(path.at(-1), held));
}

const key = (name: string, repeat = false) =>
  keyboardHandlers.onKeyDown(new KeyboardEvent("keydown", { key: name, repeat }));

beforeEach(() => {
  beginWith(map);
  update({ locked: false });
});

test("a click adds one event to its square's row, even if the mouse slips", () => {
  press([
    [150, 50],
    [158, 53],
  ]);
  expect(counts()).toEqual([0, 1, 0, 5, 0, Number.NaN]);
});

test.each([
  ["quick", [20, 290]],
  ["slow", Array.from({ length: 28 }, (_, k) => 20 + 10 * k)],
])("a %s stroke leaves two events in each square that it crosses, as one step", (_, xs) => {
  press(xs.map((across) => [across, 50]));
  expect(counts().slice(0, 3)).toEqual([2, 2, 2]);
  expect([now.work.past.length, now.dragging]).toEqual([1, false]);
});

test("a stroke paints nothing while it is off the map", () => {
  press([
    [280, 50],
    [600, 50],
    [600, -300],
  ]);
  expect(counts()).toEqual([0, 0, 1, 5, 0, Number.NaN]);
});

test("the eraser stops at 0, leaves a blank, and makes no step where there is nothing to erase", () => {
  update({ erasing: true });
  press([
    [20, 50],
    [290, 50],
  ]);
  expect(now.work.past).toEqual([]);
  press([
    [290, 150],
    [20, 150],
  ]);
  expect([counts(), now.work.past.length]).toEqual([[0, 0, 0, 3, 0, Number.NaN], 1]);
  clearMap();
  expect(counts()).toEqual([0, 0, 0, 0, 0, Number.NaN]);
});

test("a tap paints, and a finger that rests only asks", () => {
  press([[50, 50]], { pointerType: "touch", held: 600 });
  expect([counts()[0], now.square]).toEqual([0, [0, 1]]);
  press([[50, 50]], { pointerType: "touch", held: 80 });
  expect([counts()[0], now.square]).toEqual([1, null]);
});

test("on a locked map a click selects its row, and nothing changes the table", () => {
  update({ locked: true });
  press([[50, 150]]);
  press([
    [20, 50],
    [290, 50],
  ]);
  key("Delete");
  expect([now.selectedRow, scene.value.columns]).toEqual([3, map.columns]);
});

test("the keys paint, a held key is one step, and the square is read out", () => {
  update({ square: [1, 0] });
  for (const name of ["ArrowLeft", "ArrowLeft", "Delete"]) key(name);
  expect(now.announcement).toBe("east = 1, side = south. Count 4.");
  key("ArrowUp");
  for (const repeat of [false, true, true]) key("Enter", repeat);
  expect([counts().slice(0, 4), now.work.past.length]).toEqual([[3, 0, 0, 4], 2]);
});

test("a square of several rows has their mean count, and a row off the map is in none", () => {
  const columns = [
    column("east", "feature", [1, 1.2, 0.9, 9, Number.NaN]),
    column("side", "categorical", [0, 0, 0, 0, 0], ["south"]),
    column("nests", "count", [2, 7, Number.NaN, 100, 100]),
  ];
  const filled = contentsOf({ ...map, columns }, squares)
    .flat()
    .filter(({ rows }) => rows.length);
  expect(filled).toEqual([{ rows: [0, 1, 2], count: 4.5 }]);
});

test("the map follows its column's new name, and ends when that is no predictor", () => {
  expect(renamed(map, "side", "bank").view.y).toBe("bank");
  expect(withRoleOf(map, map.columns[1] as Column, "ignored").view.y).toBeNull();
});

test("back on the ordinary canvas, the axis reaches what was painted", () => {
  for (let k = 0; k < 30; k++) press([[50, 150]]);
  setView({ y: null });
  expect(now.work.axes.top).toBeGreaterThanOrEqual(35);
});
