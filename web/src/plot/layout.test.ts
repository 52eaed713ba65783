import { expect, test } from "vitest";
import { layOut } from "./layout";

const categories = (names: string[]) => ({ domain: [-0.5, names.length - 0.5] as [number, number], names });
const HAIR = ["black hair", "brown hair", "red hair", "blond hair"];
const WEATHER = ["clear", "cloudy/misty", "heavy rain/snow"];

const mapOf = (width: number, height: number) =>
  layOut(
    { x: categories(HAIR), y: categories(WEATHER), square: { width: 6, height: 3, title: 4 } },
    { width, height, em: 16 },
    true,
  );

test.each([
  [900, 260],
  [660, 420],
  [366, 430],
])("a map of %i by %i pixels writes each level's name whole", (width, height) => {
  const { xTicks, yTicks } = mapOf(width, height);
  expect(xTicks.map(({ text }) => text)).toEqual(HAIR);
  expect(yTicks.map(({ lines }) => lines.join(" "))).toEqual(WEATHER);
});

test("a map grows wider for its names before it gives them a second row", () => {
  const rows = (width: number, height: number) => mapOf(width, height).xTicks.map(({ row }) => row);
  expect([rows(900, 260), rows(366, 430)]).toEqual([
    [0, 0, 0, 0],
    [0, 1, 0, 1],
  ]);
});
