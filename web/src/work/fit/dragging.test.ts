import { beforeAll, expect, test, vi } from "vitest";
import { opening } from "../../python/opening";
import { editRows, setView } from "../edits/scene";
import { withCells } from "../scene/rowEdits";
import { scene, THE_FIT, update } from "../state";
import { refit } from "./playback";
import { followFits, pairs } from "./queries";
import { shown } from "./shown";
import { followStages, heldOutOf, later } from "./stages";
import { isStale, shownIsStale } from "./staleness";

type Job = { request: { op: string; text: string }; onReply(reply: object): void };
const jobs = vi.hoisted((): Job[] => []);
vi.mock("../../python/client", async (original) => ({
  ...(await original<object>()),
  submit(job: Job) {
    jobs.push(job);
    return () => {};
  },
}));

/** Answers every open request with the opening's result, and those that follow from the answers. */
function answer(except?: string) {
  for (let at = 0; at < jobs.length; at++) {
    if (jobs[at].request.op === except) continue;
    const [{ request, onReply }] = jobs.splice(at--, 1);
    const { stage } = JSON.parse(request.text).args;
    onReply({ result: structuredClone(stage ? opening.stages[stage] : opening[request.op]) });
  }
}

beforeAll(() => {
  vi.useFakeTimers();
  followFits();
  followStages();
});

test("after Refit the old curves are stale while they stay, even if their stage is answered first", () => {
  const old = shown.value?.later?.model;
  editRows(withCells(scene.value.columns, 0, new Map([["cups", 98]])));
  refit();
  answer("regression");
  expect([later.ga2m.fresh.value, shown.value?.later?.model === old]).toEqual([true, true]);
  expect(shownIsStale.value).toBe(true);

  answer();
  update({ moment: THE_FIT });
  expect(shownIsStale.value).toBe(false);
});

test("a live drag refits the stage on the canvas, and whatever does not follow it is stale", () => {
  setView({ live: true });
  answer();
  expect([shown.value?.stage, isStale(pairs), !!heldOutOf("ga2m")]).toEqual(["ga2m", false, true]);

  update({ dragging: true });
  editRows(withCells(scene.value.columns, 0, new Map([["cups", 99]])));
  const asked = jobs.map(({ request }) => JSON.parse(request.text).args.stage ?? request.op);
  expect(asked.sort()).toEqual(["ga2m", "regression"]);
  expect([shown.value?.stage, shownIsStale.value]).toEqual(["ga2m", false]);
  expect([isStale(pairs), isStale(later.gam), heldOutOf("ga2m")]).toEqual([true, true, undefined]);

  vi.advanceTimersByTime(1000);
  expect(shownIsStale.value).toBe(true);
});

test("a stroke on a map at the last stage asks for that stage alone, and at the first for the regression", () => {
  const askedByDrag = (count: number) => {
    answer();
    update({ dragging: true });
    editRows(withCells(scene.value.columns, 0, new Map([["cups", count]])));
    const asked = jobs.map(({ request }) => JSON.parse(request.text).args.stage ?? request.op);
    update({ dragging: false });
    return asked;
  };
  update({ dragging: false });
  setView({ y: "temperature" });
  expect(askedByDrag(97)).toEqual(["ga2m"]);
  setView({ stage: "regression" });
  expect(askedByDrag(96)).toEqual(["regression"]);
});
