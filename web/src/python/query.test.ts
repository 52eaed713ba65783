import { signal } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { Query } from "./query";

const worker = vi.hoisted(() => ({
  jobs: [] as { request: { text: string }; onReply(reply: object): void }[],
  withdrawn: 0,
}));
vi.mock("./client", () => ({
  submit(job: never) {
    worker.jobs.push(job);
    return () => worker.withdrawn++;
  },
}));

beforeEach(() => {
  Object.assign(worker, { jobs: [], withdrawn: 0 });
  vi.useFakeTimers();
});

function following(isDrag: boolean) {
  const position = signal(0);
  const question = () => ({ args: { seed: position.value } });
  const query = new Query("add_noise", question, null, () => isDrag);
  query.follow();
  return { position, query };
}

const asked = () => worker.jobs.map(({ request }) => JSON.parse(request.text).args.seed);
const reply = (content: object) => worker.jobs.at(-1).onReply(content);

test("a drag's request is left to finish, and the next is for the latest position alone", () => {
  const { position, query } = following(true);
  reply({ progress: {} });
  for (const place of [1, 2, 3, 4, 5]) position.value = place;
  reply({ result: "first" });
  expect([asked(), worker.withdrawn, query.value.value]).toEqual([[0, 5], 0, "first"]);
  expect([query.fresh.value, query.keepsUp.value]).toEqual([false, true]);
});

test("outside a drag, outdated work that reports progress is dropped", () => {
  const { position, query } = following(false);
  reply({ progress: {} });
  position.value = 1;
  expect([asked(), worker.withdrawn, query.keepsUp.value]).toEqual([[0, 1], 1, false]);
});

test("a slow fit does not keep up with a drag until it has the present position", () => {
  const { position, query } = following(true);
  position.value = 1;
  vi.advanceTimersByTime(1000);
  expect(query.keepsUp.value).toBe(false);
  reply({ result: "first" });
  expect(query.keepsUp.value).toBe(false);
  vi.advanceTimersByTime(1000);
  reply({ result: "second" });
  expect(query.keepsUp.value).toBe(true);
});
