import { beforeEach, expect, test } from "vitest";
import { newTab } from "../../testing/tabs";
// The first import is the slow one, and must not count towards a test's time.
import "./edits/scene";

let page: Awaited<ReturnType<typeof newTab>>;
beforeEach(async () => {
  page = await newTab();
});

const changeView = (view: object) =>
  page.changeScene({ ...page.scene.value, view: { ...page.view.value, ...view } });

test("a place on the hill outlasts a change of climber, and a position in the climb does not", () => {
  page.update({ moment: { kind: "hand", at: [1, 2], meanwhile: null } });
  page.setView({ climber: "newton" });
  expect(page.now.moment.kind).toBe("hand");
  page.update({ moment: { kind: "climb", position: 2, playing: false } });
  page.setView({ climber: "fixed" });
  expect(page.now.moment.kind).toBe("fit");
});

test("another model forgets the hand's place and keeps the selected row, and other work keeps only the settings", () => {
  page.update({ moment: { kind: "hand", at: [1, 2], meanwhile: null }, selectedRow: 3, normalShown: true });
  changeView({ model: "negbin" });
  expect([page.now.moment.kind, page.now.selectedRow]).toEqual(["fit", 3]);
  page.openFile("other", 200);
  expect([page.now.selectedRow, page.now.normalShown]).toEqual([null, true]);
});

test("Undo takes back the model and leaves a later display option, and Redo brings the model again", () => {
  changeView({ model: "negbin" });
  page.setView({ log_axis: true });
  page.undo();
  expect(page.view.value).toMatchObject({ model: "poisson", log_axis: true });
  page.redo();
  expect(page.view.value).toMatchObject({ model: "negbin", log_axis: true });
});

test("an edit leaves the fit stale, and while the data are locked neither an edit nor Undo is made", () => {
  page.addRow();
  expect([page.rows(), page.edited.value]).toEqual([121, true]);
  page.update({ locked: true });
  page.addRow();
  page.undo();
  expect(page.rows()).toBe(121);
});

test("undoing a simulation brings back the model that was kept, and leaves the tab alone", () => {
  const baseline = { view: page.view.value, roles: {}, formula: "cups ~ 1" };
  page.update({ baseline });
  page.openScene(page.table("sample", 9));
  page.update({ tab: "check", selectedRow: 4 });
  expect(page.now.baseline).toBeNull();
  page.undo();
  expect([page.now.baseline, page.now.tab, page.now.selectedRow]).toEqual([baseline, "check", null]);
  page.redo();
  expect([page.now.baseline, page.now.selectedRow]).toEqual([null, 4]);
});

test("a screen is stored as it was shown, missing fields have their defaults, and unknown ones are passed over", () => {
  const screen = {
    version: 1,
    tab: "fast",
    part: "worked",
    rung: "gam",
    bell: true,
    row: 0,
    hand: [1, 2],
    guess: [[[0, 1]]],
    arrivals: { rate: 5, minutes: 1000, seed: 2 },
    worked: { stage: "sweep", at: [0, 2] },
    race: true,
  };
  page.showScreen({ ...screen, from_a_later_release: 1 } as never);
  expect(page.stepScreen.value).toEqual(screen);
  page.showScreen({ raw: true });
  expect(page.stepScreen.value).toEqual({ version: 1, raw: true });
});

test("a reload keeps the tab and a hidden fit, and a new tab has neither", async () => {
  page.keepSettingsOverReloads();
  page.update({ tab: "tests", fitHidden: true });
  for (const [isReload, expected] of [
    [true, ["tests", true]],
    [false, ["climb", false]],
  ] as const) {
    const next = await newTab(isReload);
    next.keepSettingsOverReloads();
    expect([next.now.tab, next.now.fitHidden]).toEqual(expected);
  }
});
