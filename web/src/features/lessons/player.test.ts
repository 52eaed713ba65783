import { IDBFactory } from "fake-indexeddb";
import { beforeEach, expect, test, vi } from "vitest";
import { newTab } from "../../../testing/tabs";
import type { Activity, ActivityStep } from "../../core";
// The first import is the slow one, and must not count towards a test's time.
import "./player";

beforeEach(() => vi.stubGlobal("indexedDB", new IDBFactory()));

async function arrive(isReload = false) {
  const page = await newTab(isReload);
  const [player, answers] = [await import("./player"), await import("./answers")];
  (await import("./savingProgress")).followProgress();
  async function start(...steps: Partial<ActivityStep>[]) {
    const activity: Activity = {
      format: "tallyhill-activity",
      version: 2,
      id: "moths",
      title: "Moths",
      scenes: [page.table("moths", 8)],
      steps: steps.map((step, k) => ({
        id: `${k}`,
        scene: 0,
        ask: "Well?",
        answer: { kind: "text" },
        ...step,
      })),
    };
    await player.startActivity(activity);
    await page.atRest();
  }
  const said = () => page.now.messages.flatMap(({ notes }) => notes());
  return { ...page, ...player, ...answers, start, said };
}

test("a prediction locks the data against every switch, and the fit stays hidden for the task to reveal", async () => {
  const page = await arrive();
  await page.start({ task: "Refit.", hide_fit: true });
  page.update({ locked: false, fitHidden: false });
  expect([page.phase.value, page.now.locked, page.now.fitHidden]).toEqual(["ask", true, true]);
  page.submit("It rises.");
  expect([page.phase.value, page.now.locked, page.now.fitHidden]).toEqual(["do", false, true]);
  page.explain({ done: true });
  expect([page.phase.value, page.now.fitHidden]).toEqual(["why", false]);
});

test("each step keeps its own scene and screen, and leaving brings back the student's", async () => {
  const page = await arrive();
  page.openFile("mine.csv", 5);
  page.update({ tab: "table", selectedRow: 2, locked: true });
  await page.start({ bell: true }, { tab: "check" });
  expect([page.rows(), page.now.tab, page.now.normalShown, page.now.locked]).toEqual([
    8,
    "climb",
    true,
    false,
  ]);
  page.addRow();
  page.update({ tab: "tests", normalShown: false });
  await page.moveBy(1);
  expect([page.rows(), page.now.tab]).toEqual([8, "check"]);
  await page.moveBy(-1);
  expect([page.rows(), page.now.tab, page.now.normalShown]).toEqual([9, "tests", false]);
  page.leaveLesson();
  expect([page.rows(), page.now.tab, page.now.selectedRow, page.now.locked]).toEqual([5, "table", 2, true]);
});

test("a step rests at Regression, wherever its example opens, unless it names a stage", async () => {
  const page = await arrive();
  const [{ resting }, example] = [await import("../../work/fit/stages"), page.now.work.scene];
  vi.spyOn(await import("../../work/loading"), "readExample").mockResolvedValue(example);
  expect(resting.value).toBe("ga2m");
  const steps: Partial<ActivityStep>[] = [{}, { tab: "pairs" }, { rung: "gam" }, { view: { stage: "ga2m" } }];
  await page.start(...steps.map((step) => ({ ...step, scene: undefined, example: "stall" })));
  for (const stage of ["regression", "regression", "gam", "ga2m"]) {
    expect(resting.value).toBe(stage);
    await page.moveBy(1);
  }
});

test("a teacher's step keeps the stage on screen and the flexibility", async () => {
  await arrive();
  const [{ viewOfPage }, { restAt }, { openTab }] = [
    await import("../authoring/stepViews"),
    await import("../../work/fit/playback"),
    await import("../../work/screen/places"),
  ];
  restAt("linear");
  (await import("../../work/edits/scene")).setView({ smoothing: 0.01 });
  expect(viewOfPage()).toMatchObject({ rung: "linear", view: { smoothing: 0.01 } });
  openTab("pairs");
  expect(viewOfPage().rung).toBe("ga2m");
});

test("an activity that is handed out again keeps a choice by its words", async () => {
  const offering = (...choices: string[]): Partial<ActivityStep> => ({
    answer: { kind: "choice", choices, right: choices.indexOf("Rises") },
  });
  let page = await arrive();
  await page.start(offering("Rises", "Falls", "Stays"));
  page.submit(1);
  for (const [choices, expected] of [
    [
      ["Stays", "Rises", "Falls"],
      [2, "why"],
    ],
    [
      ["Stays", "Wavers", "Rises"],
      [null, "ask"],
    ],
  ] as const) {
    await page.start(offering(...choices));
    expect([page.given.value.answer, page.phase.value]).toEqual(expected);
    page = await arrive(true);
    await page.startLesson("moths");
    expect([page.given.value.answer, page.phase.value]).toEqual(expected);
  }
});

test("the next student is told whose answers these are, and starts with no name and no restart", async () => {
  const first = await arrive();
  await first.start({});
  first.submit("It rises.");
  if (first.now.studying) first.update({ studying: { ...first.now.studying, name: "Ada" } });
  await first.atRest();

  const reloaded = await arrive(true);
  await reloaded.start({});
  expect(reloaded.said()).toEqual([]);

  const next = await arrive();
  await next.start({});
  expect(next.said()).toMatchObject([{ key: "player.answers_of", args: { name: "Ada" } }]);
  await next.now.messages[0]?.action?.run();
  expect(next.now.studying).toMatchObject({ name: "", restarts: 0 });
  expect(next.given.value.answer).toBeNull();
  await next.now.messages[0]?.action?.run();
  expect([next.now.studying?.name, next.now.studying?.answers[0]?.answer]).toEqual(["Ada", "It rises."]);
});

test("an answer that is given while the next step is being read still counts", async () => {
  const page = await arrive();
  await page.start({}, { scene: undefined, example: "stall" });
  vi.spyOn(await import("../../work/loading"), "readExample").mockImplementation(async () => {
    page.submit("It rises.");
    return page.table("stall", 9);
  });
  await page.moveBy(1);
  expect([page.rows(), page.now.studying?.answers[0]?.answer]).toEqual([9, "It rises."]);
});

test("a number that is still being read when the card is closed is kept", async () => {
  const page = await arrive();
  await page.start({ answer: { kind: "number", value: 3, tolerance: 0 } });
  const done = (await import("../../work/busy")).editUnderWay();
  const closing = page.closeCard();
  page.draft(3);
  done();
  await closing;
  expect(page.now.studying).toBeNull();
  expect((await page.storedProgress("moths")).progress?.answers[0]?.answer).toBe(3);
});

test("two tabs keep each other's answers, and the name that was given in one", async () => {
  const [one, other] = [await arrive(), await arrive()];
  for (const page of [one, other]) await page.start({}, {});
  one.submit("It rises.");
  one.update({ studying: { ...one.now.studying, name: "Ada" } });
  await one.atRest();
  await other.moveBy(1);
  other.submit("It falls.");
  await other.atRest();
  expect((await one.storedProgress("moths")).progress).toMatchObject({
    name: "Ada",
    answers: { 0: { answer: "It rises." }, 1: { answer: "It falls." } },
  });
});

test("an activity that another tab took off the list can be opened again once it is answered here", async () => {
  const page = await arrive();
  await page.start({});
  await (await import("./records")).savedProgress.remove("moths");
  page.submit("It rises.");
  await page.atRest();
  expect((await (await arrive()).activityCalled("moths"))?.title).toBe("Moths");
});

test("a step keeps its edited scene while the student looks at another table", async () => {
  const page = await arrive();
  await page.start({});
  page.addRow();
  page.openFile("mine.csv", 5);
  await page.atRest();
  expect((await page.storedProgress("moths")).progress?.answers[0]?.scene?.columns[0].values).toHaveLength(9);
  await page.moveBy(0);
  expect(page.rows()).toBe(9);
});

test("an answer is called saved once it is written, and stays so while the student looks around", async () => {
  const page = await arrive();
  const { statusOfAnswers } = await import("./savingProgress");
  await page.start({});
  page.submit("It rises.");
  expect(statusOfAnswers(page.now.studying)).toBe("saving");
  await page.atRest();
  page.update({ selectedRow: 3 });
  expect(statusOfAnswers(page.now.studying)).toBe("saved");
});
