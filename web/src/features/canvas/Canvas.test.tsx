import { render } from "preact";
import { act } from "preact/test-utils";
import { beforeEach, expect, test } from "vitest";
import type { Area } from "../../plot/Plot";
import { scaleFor } from "../../plot/scales";
import { setView } from "../../work/edits/scene";
import { beginWith } from "../../work/loading";
import { rowCount } from "../../work/scene/columns";
import { now, scene, update } from "../../work/state";
import "./state";
import { Brush } from "./Brush";
import { pointerHandlers } from "./input/pointer";
import { stillRows } from "./layers/Points";
import { pixelOf, plotted, xAxis, yAxis } from "./layout";

const stall = scene.value;
const [x, y] = [scaleFor(xAxis.value, [0, 600]), scaleFor(yAxis.value, [400, 0])];
const area: Area = { x, y, width: 600, height: 400, em: 16 };
const EMPTY_CORNER = [560, 40];

function mouse(does: "Down" | "Move" | "Up", [clientX, clientY]: number[], keys = {}) {
  const currentTarget = { getBoundingClientRect: () => ({ left: 0, top: 0 }), setPointerCapture() {} };
  const event = { button: 0, isPrimary: true, pointerId: 1, pointerType: "mouse", currentTarget, ...keys };
  pointerHandlers(area)[`onPointer${does}`]({ ...event, clientX, clientY } as never);
}

function click(at: number[], keys = {}) {
  mouse("Down", at, keys);
  mouse("Up", at, keys);
}

beforeEach(() => {
  beginWith(stall);
  update({ fitHidden: false, presenting: false });
});

test("with the fit hidden a click neither adds nor deletes, and Shift still adds", () => {
  update({ fitHidden: true });
  click(EMPTY_CORNER);
  click(pixelOf(area, 0));
  expect(scene.value.columns).toBe(stall.columns);
  click(EMPTY_CORNER, { shiftKey: true });
  expect(rowCount(scene.value)).toBe(121);
});

test("a new point is explained only once the pointer has been away", () => {
  click(EMPTY_CORNER);
  mouse("Move", pixelOf(area, 120));
  expect([rowCount(scene.value), now.pointed]).toEqual([121, null]);
  mouse("Move", [450, 20]);
  mouse("Move", pixelOf(area, 120));
  expect(now.pointed).toBe(120);
});

test("a drag moves its point at once, and leaves the others' layer alone until it ends", () => {
  click(EMPTY_CORNER);
  mouse("Down", pixelOf(area, 120));
  mouse("Move", [500, 60]);
  const others = stillRows.value;
  mouse("Move", [300, 60]);
  expect(Math.abs(pixelOf(area, 120)[0] - 300)).toBeLessThan(5);
  expect(stillRows.value).toBe(others);
  expect(others.xs[120]).toBeNaN();
  mouse("Up", [300, 60]);
  expect(stillRows.value).toBe(plotted.value);
});

test.each([false, true])("what is pinned is marked beside Refit (presenting: %s)", (presenting) => {
  const bar = document.createElement("div");
  const marked = () =>
    [...bar.querySelectorAll(".icon-pin")].map((pin) => pin.parentElement?.textContent?.trim());
  update({ presenting });
  act(() => render(<Brush />, bar));
  expect(marked()).toEqual([]);
  act(() => setView({ pins: { weekend: 1, holiday: 1 } }));
  expect(marked()).toEqual(["weekend", expect.stringMatching(/holiday.*yes/)]);
  render(null, bar);
});
