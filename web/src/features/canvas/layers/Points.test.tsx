import { render } from "preact";
import { expect, test } from "vitest";
import type { Column } from "../../../core";
import type { Area } from "../../../plot/Plot";
import { scaleFor } from "../../../plot/scales";
import { beginWith } from "../../../work/loading";
import { scene } from "../../../work/state";
import "../state";
import { addPoint } from "../input/editing";
import { usePoints } from "./Points";

const column = (name: string, role: Column["role"], values: number[]): Column => ({
  name,
  role,
  kind: "number",
  levels: [],
  range: null,
  values: Float64Array.from(values),
});
const [x, y] = [scaleFor({ domain: [0, 5] }, [0, 600]), scaleFor({ domain: [0, 9] }, [400, 0])];
const area: Area = { x, y, width: 600, height: 400, em: 16 };

function Stacks() {
  const { picture, stacks } = usePoints(area);
  return <svg aria-label={stacks.map((stack) => stack.text).join()}>{picture}</svg>;
}

test("a point says how many rows it stands for, and a new one stands for one", () => {
  beginWith({
    ...scene.value,
    view: { ...scene.value.view, x: "x", colour: null, pins: {} },
    columns: [
      column("x", "feature", [1, 2, 2, 3]),
      column("y", "count", [1, 4, 4, 6]),
      column("w", "weight", [109, 3, 4, 0]),
    ],
  });
  addPoint({ x: 4, count: 8 });
  expect([...(scene.value.columns[2]?.values ?? [])]).toEqual([109, 3, 4, 0, 1]);
  const place = document.createElement("div");
  render(<Stacks />, place);
  expect(place.firstElementChild?.getAttribute("aria-label")).toBe("×109,×7");
  expect(place.querySelectorAll(".aside")).toHaveLength(1);
});
