import { expect, test, vi } from "vitest";
import { opening } from "../python/opening";
import { editRows, setView } from "./changes";
import { followFits, pairs } from "./fits";
import { shown } from "./moment";
import { withCells } from "./scene/rows";
import { followStages, heldOutOf, later } from "./stages";
import { scene, update } from "./state";
import { isStale, shownIsStale } from "./status";

type Job = { request: { op: string; text: string }; onReply(reply: object): void };
const jobs = vi.hoisted((): Job[] => []);
vi.mock("../python/client", async (original) => ({
  ...(await original<object>()),
  submit(job: Job) {
    jobs.push(job);
    return () => {};
  },
}));

test("a live drag refits the stage on the canvas, and whatever does not follow it is stale", () => {
  vi.useFakeTimers();
  setView({ live: true });
  followFits();
  followStages();
  // Answer what the change of view has asked again.
  for (const { request, onReply } of jobs) {
    const { stage } = JSON.parse(request.text).args;
    onReply({ result: stage ? opening.stages[stage] : opening[request.op] });
  }
  expect([shown.value?.stage, isStale(pairs), !!heldOutOf("ga2m")]).toEqual(["ga2m", false, true]);

  jobs.length = 0;
  update({ dragging: true });
  editRows(withCells(scene.value.columns, 0, new Map([["cups", 99]])));
  const asked = jobs.map(({ request }) => JSON.parse(request.text).args.stage ?? request.op);
  expect(asked.sort()).toEqual(["ga2m", "regression"]);
  expect([shown.value?.stage, shownIsStale.value]).toEqual(["ga2m", false]);
  expect([isStale(pairs), isStale(later.gam), heldOutOf("ga2m")]).toEqual([true, true, undefined]);

  vi.advanceTimersByTime(1000);
  expect(shownIsStale.value).toBe(true);
});
