import { IDBFactory } from "fake-indexeddb";
import { beforeEach, expect, test, vi } from "vitest";
import { newTab } from "../../../testing/tabs";
// The first import is the slow one, and must not count towards a test's time.
import "./autosave";

beforeEach(() => {
  vi.stubGlobal("indexedDB", new IDBFactory());
  // The tabs of earlier tests are still in memory, and must not hear of this one's records.
  vi.stubGlobal("BroadcastChannel", undefined);
});

async function arrive(isReload = false) {
  const page = await newTab(isReload);
  const [saving, { savedWork }] = [await import("./autosave"), await import("./records")];
  const save = () => saving.workQueue.flush();
  saving.startSaving();
  const record = await saving.recordToResume();
  if (record) await saving.openSaved(record, page.beginWith);
  await save();
  const own = async () => (await save().then(() => savedWork.list())).filter(({ isLook }) => !isLook);
  return { ...page, ...saving, save, own };
}

test("a new tab shows the table that was last on screen, though an example was saved after it", async () => {
  const page = await arrive();
  page.openFile("mine.csv", 5);
  const [mine] = await page.own();
  page.openScene(page.table("example", 9));
  await page.save();
  if (mine) await page.openSaved(mine);
  await page.save();
  expect((await arrive()).scene.value.title).toBe("mine.csv");
});

test("a paste that was undone does not come back, and stays among the saved work", async () => {
  const page = await arrive();
  for (const title of ["mine.csv", "pasted"]) {
    page.openFile(title, 5);
    await page.save();
  }
  page.undo();
  expect(await page.own()).toHaveLength(2);
  expect((await arrive()).scene.value.title).toBe("mine.csv");
});

test("one file opened twice is one record, until one of the two is edited", async () => {
  const page = await arrive();
  for (const _ of [1, 2]) {
    page.openFile("mine.csv", 5);
    expect(await page.own()).toHaveLength(1);
  }
  page.addRow();
  await page.save();
  page.openFile("mine.csv", 5);
  expect((await page.own()).map(({ rows, isEdited }) => [rows, isEdited]).sort()).toEqual([
    [5, false],
    [6, true],
  ]);
});

test.each([
  { work: "an example", isReload: true, isBack: true },
  { work: "an example", isReload: false, isBack: false },
  { work: "a file", isReload: false, isBack: true },
])(
  "a kept model and a guess on $work: after a reload $isReload, back $isBack",
  async ({ work, isReload, isBack }) => {
    const page = await arrive();
    if (work === "a file") page.openFile("mine.csv", 5);
    const baseline = { view: page.view.value, roles: {}, formula: "cups ~ 1" };
    page.update({ baseline, guess: [{ stroke: [[1, 2]], after: 0 }] });
    await page.atRest();
    const { now } = await arrive(isReload);
    expect([now.baseline, now.guess.length]).toEqual(isBack ? [baseline, 1] : [null, 0]);
  },
);

test("the browser is asked to keep the storage once there is work", async () => {
  const persist = vi.fn(async () => true);
  Object.defineProperty(navigator, "storage", { value: { persist }, configurable: true });
  const page = await arrive();
  page.openScene(page.table("example", 9));
  expect(persist).toHaveBeenCalledTimes(0);
  page.addRow();
  page.addRow();
  expect(persist).toHaveBeenCalledTimes(1);
});

test("a guess is saved with its table, though another is opened straight after it", async () => {
  const page = await arrive();
  page.openFile("mine.csv", 5);
  page.update({ guess: [{ stroke: [[1, 2]], after: 0 }] });
  page.openScene(page.table("example", 9));
  const [mine] = await page.own();
  await page.openSaved(mine);
  expect([page.scene.value.title, page.now.guess.length]).toEqual(["mine.csv", 1]);
});

test("a name that was given in the list outlasts Undo to that work, and an edit", async () => {
  const page = await arrive();
  page.openFile("mine.csv", 5);
  page.openScene(page.table("example", 9));
  const [{ id }] = await page.own();
  const { savedWork } = await import("./records");
  await savedWork.rewrite(id, "about", (about) => [id, { about: { ...about, title: "Week 3" } }]);
  page.undo();
  page.addRow();
  await page.atRest();
  expect((await page.own()).map(({ title, rows }) => [title, rows])).toEqual([["Week 3", 6]]);
  expect(page.scene.value.title).toBe("Week 3");
});

test("a student's scene is not saved as the teacher's work by Reset or Clear", async () => {
  const page = await arrive();
  const { savedWork } = await import("./records");
  const { withNoRows } = await import("../../work/scene/rowEdits");
  page.beginWith(page.table("Ada's", 5), { id: Symbol(), isOwn: false, notes: [], shownFor: "visit" });
  page.reset();
  page.editRows(withNoRows(page.scene.value.columns));
  await page.save();
  expect(await savedWork.list()).toEqual([]);
});

test("a tab that lay idle keeps its older version, which does not pass for the latest", async () => {
  const listeners: ((event: { data: string }) => void)[] = [];
  const sent: string[] = [];
  vi.stubGlobal(
    "BroadcastChannel",
    class {
      postMessage = (id: string) => sent.push(id);
      addEventListener = (_: string, listener: (typeof listeners)[number]) => listeners.push(listener);
    },
  );
  let time = 0;
  vi.spyOn(Date, "now").mockImplementation(() => ++time);
  const idle = await arrive();
  idle.openFile("mine.csv", 5);
  await idle.save();
  const busy = await arrive();
  busy.addRow();
  await busy.save();
  listeners[0]({ data: sent.at(-1) });
  expect((await idle.own()).map(({ rows }) => rows)).toEqual([6, 5]);
  expect((await arrive()).rows()).toBe(6);
});

test("records of one name keep their numbers, whichever is edited last", async () => {
  let time = 0;
  vi.spyOn(Date, "now").mockImplementation(() => ++time);
  const page = await arrive();
  const { copyNumber } = await import("./records");
  for (const [title, rows] of Object.entries({ "other.csv": 3, "mine.csv": 5 })) {
    page.openFile(title, rows);
    await page.save();
  }
  page.openFile("mine.csv", 8);
  await page.save();
  page.undo();
  page.addRow();
  const all = await page.own();
  expect(all.map((record) => [record.rows, copyNumber(record, all)])).toEqual([
    [6, 1],
    [8, 2],
    [3, null],
  ]);
});
