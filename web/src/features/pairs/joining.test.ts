import { expect, test } from "vitest";
import { opening } from "../../python/opening";
import { setView } from "../../work/edits/scene";
import { restAt, seek } from "../../work/fit/playback";
import { update } from "../../work/state";
import { cellAt, isWhole } from "./joining";

const cells = opening.pairs?.cells ?? [];
const at = (scored: boolean, joined: number) => cells.map((cell) => cellAt(cell, { scored, joined }));

test("before the last stage the six cells give nothing away", () => {
  expect(at(false, 0).map(({ order, strength }) => [order, strength])).toEqual(Array(6).fill([null, 0]));
});

test("the scores come before the number, and the pair that will join is the darkest", () => {
  const darkest = at(true, 0).toSorted((a, b) => b.strength - a.strength)[0];
  const lit = at(true, 1).filter((cell) => cell.order);
  expect(darkest?.order).toBeNull();
  expect(lit.map((cell) => cell.pair)).toEqual([darkest?.pair]);
  expect(lit[0]?.strength).toBeGreaterThan(darkest?.strength ?? 1);
});

test("at rest the cells are the search's own", () => {
  expect(at(true, Number.POSITIVE_INFINITY)).toEqual(cells);
});

test("the pairs are not told in the middle of a climb, nor to a class before their stop", () => {
  restAt("regression");
  expect(isWhole.value).toBe(true);
  seek(1);
  expect(isWhole.value).toBe(false);

  update({ presenting: true });
  const told = (["regression", "gam", "ga2m"] as const).map((stage) => {
    restAt(stage);
    return isWhole.value;
  });
  expect(told).toEqual([false, false, true]);

  restAt("regression");
  setView({ show_ga2m: true });
  expect(isWhole.value).toBe(true);
});
