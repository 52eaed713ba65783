import { render } from "preact";
import { act } from "preact/test-utils";
import { expect, test, vi } from "vitest";
import { Plot } from "./Plot";

function squarePlot(width: number, height: number) {
  vi.spyOn(Element.prototype, "getBoundingClientRect").mockReturnValue({ width, height } as DOMRect);
  const box = document.body.appendChild(document.createElement("div"));
  box.style.fontSize = "20px";
  const axis = { domain: [0, 12] as [number, number], label: "east" };
  const plot = (
    <Plot
      name=""
      description=""
      x={axis}
      y={axis}
      above={2}
      square={{ width: 7, height: 3, title: 4 }}
      titles={["x", "y"]}
      overlay={() => null}
    >
      {() => null}
    </Plot>
  );
  act(() => render(plot, box));
  const pixels = (part: string, name: "left" | "width") =>
    Number.parseFloat(box.querySelector<HTMLElement>(part)?.style[name] ?? "");
  return {
    side: pixels(".overlay", "width"),
    title: pixels(".under-plot", "left") - pixels(".overlay", "left"),
  };
}

test("a low square plot has its title at the axis's end, and takes the line that this frees", () => {
  const { side, title } = squarePlot(600, 260);
  expect(side).toBeGreaterThan(180);
  expect(title).toBeGreaterThan(side);
});

test("a high one has its title under it", () => {
  expect(squarePlot(900, 500).title).toBe(0);
});
