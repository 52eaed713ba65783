import { expect, test } from "vitest";
import { newTab } from "../../../testing/tabs";
// The first import is the slow one, and must not count towards a test's time.
import "./writing";

async function withTwoSteps() {
  const page = await newTab();
  await import("./state");
  const writing = await import("./writing");
  await writing.startDraft();
  for (const rows of [8, 12]) {
    page.openFile("for a step", rows);
    await writing.addStep();
  }
  const open = (k: number) => writing.openStep(page.now.writing.activity.steps[k].id);
  return { ...page, ...writing, open };
}

test("the teacher's own table comes back, though a step's table was edited on the way", async () => {
  const page = await withTwoSteps();
  page.openFile("mine.csv", 5);
  await page.open(0);
  page.addRow();
  await page.open(1);
  expect(page.rows()).toBe(12);
  page.stopWriting();
  expect([page.scene.value.title, page.rows()]).toEqual(["mine.csv", 5]);
});

test("a step's table that the teacher has kept as their own comes back with its latest edit", async () => {
  const page = await withTwoSteps();
  await page.open(0);
  page.addRow();
  const { id, activity } = page.now.writing;
  page.startWriting(id, activity);
  await page.open(1);
  page.undo();
  page.addRow();
  await page.open(1);
  page.stopWriting();
  expect(page.rows()).toBe(10);
});
