import { expect, test } from "vitest";
import type { Range } from "../../core";
import { layOut } from "../../plot/layout";
import { multiplierAxis } from "./axes";

const ticksOf = (domain: Range) =>
  layOut(
    { x: { domain: [0, 1] }, y: multiplierAxis(domain) },
    { width: 300, height: 170, em: 14 },
    false,
  ).yTicks.map(({ at }) => at);

test.each<[Range, number[]]>([
  [
    [0.6, 1.95],
    [0.67, 1, 1.5],
  ],
  [
    [0.78, 1.3],
    [0.8, 1, 1.25],
  ],
  [
    [0.45, 2.1],
    [0.5, 1, 2],
  ],
  [
    [0.06, 3.5],
    [0.1, 1, 3],
  ],
])("a multiplier that runs over %j has ticks near both ends, and at 1", (domain, expected) => {
  expect(ticksOf(domain).filter((at) => expected.includes(at))).toEqual(expected);
});
