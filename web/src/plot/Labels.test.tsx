import { render } from "preact";
import { expect, test } from "vitest";
import type { Pixel } from "./input";
import { type Label, Labels } from "./Labels";
import { type Box, boxAround } from "./occupancy";
import { widthInEms } from "./textWidth";

const size = { width: 400, height: 300, em: 16 };
const line = (text: string, left: number, right = left): Label => ({
  text,
  class: "",
  of: [
    [0, left],
    [400, right],
  ],
});
const meet = (a: Box, b: Box) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function placed(labels: Label[], solid: Box[] = []) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  render(<Labels size={size} labels={labels} solid={solid} />, picture);
  return [...picture.querySelectorAll("g")].map((group) => {
    const [text, words] = [group.querySelector("text"), group.textContent];
    const centre: Pixel = [Number(text?.getAttribute("x")), Number(text?.getAttribute("y"))];
    const box = boxAround(centre, (widthInEms(words) * size.em) / 2, size.em / 2);
    return { words, ...box, leader: group.querySelector(".leader")?.getAttribute("d") };
  });
}

test("a label stands beside its line's right end, with no leader", () => {
  const [label] = placed([line("Poisson", 150)]);
  expect(label.leader).toBeUndefined();
  expect(label.right).toBeGreaterThan(350);
  const gap = Math.max(label.top - 150, 150 - label.bottom);
  expect(gap).toBeGreaterThan(0);
  expect(gap).toBeLessThan(size.em);
});

test("a label that must stand off has a leader from its line", () => {
  const [label] = placed([line("Poisson", 150)], [{ left: 0, top: 120, right: 400, bottom: 180 }]);
  expect(label.leader).toMatch(/^M[\d.]+,150L/);
});

test("a label leaves a gap between points for the open, where it touches none", () => {
  const points = [
    { left: 200, top: 0, right: 400, bottom: 119 },
    { left: 200, top: 150, right: 400, bottom: 300 },
  ];
  const [label] = placed([line("Poisson", 150)], points);
  expect(label.right).toBeLessThan(195);
});

test("a label with no room, or whose line is out of view, is left out", () => {
  expect(placed([line("Poisson", 150)], [boxAround([200, 150], 200)])).toEqual([]);
  expect(placed([line("Poisson", -50)])).toEqual([]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "among random points and lines, no label covers anything (seed %i)",
  (seed) => {
    const random = (most: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return (most * seed) / 2_147_483_647;
    };
    const points = Array.from({ length: 80 }, () => boxAround([random(400), random(300)], 4));
    const labels = placed(
      ["one", "second", "the third", "four"].map((text) => line(text, random(300), random(300))),
      points,
    );
    expect(labels).toHaveLength(4);
    labels.forEach((label, k) => {
      expect([...points, ...labels.slice(k + 1)].filter((other) => meet(label, other))).toEqual([]);
      expect(label.left >= 0 && label.top >= 0 && label.right <= 400 && label.bottom <= 300).toBe(true);
    });
  },
);
