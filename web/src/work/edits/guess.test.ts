import { beforeEach, expect, test } from "vitest";
import { newTab } from "../../../testing/tabs";
// The first import is the slow one, and must not count towards a test's time.
import "./scene";

let page: Awaited<ReturnType<typeof newTab>>;
let draw: () => void;
beforeEach(async () => {
  page = await newTab();
  const { beginStroke, extendStroke } = await import("./guess");
  draw = () => {
    beginStroke([1, 2]);
    extendStroke([3, 4]);
  };
});

const rowsAndStrokes = () => `${page.rows()} ${page.now.guess.length}`;
const after = (...actions: (() => void)[]) =>
  actions.map((action) => {
    action();
    return rowsAndStrokes();
  });

test("Undo and Redo go through strokes and edits in the order in which they were made", () => {
  const { addRow, undo, redo } = page;
  expect(after(addRow, draw, addRow)).toEqual(["121 0", "121 1", "122 1"]);
  expect(after(undo, undo, undo)).toEqual(["121 1", "121 0", "120 0"]);
  expect(after(redo, redo, redo)).toEqual(["121 0", "121 1", "122 1"]);
});

test("Redo after undoing a stroke brings the stroke, and never an edit that was undone before it", () => {
  const { addRow, undo, redo } = page;
  expect(after(addRow, undo, draw, undo, redo, redo).slice(-3)).toEqual(["120 0", "120 1", "120 1"]);
});

test("an edit leaves no stroke to redo", () => {
  const { addRow, undo } = page;
  after(addRow, draw, undo, undo, addRow);
  expect(page.canRedo()).toBe(false);
});
