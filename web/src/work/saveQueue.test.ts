import { expect, test, vi } from "vitest";
import { failedSaves, SaveQueue, saveBeforeLeaving } from "./saveQueue";
import { now } from "./state";

function queueOfWords() {
  const store = { written: [] as string[], isFull: false };
  const queue = new SaveQueue<string, string>({
    async write(word) {
      if (store.isFull) throw new DOMException("", "QuotaExceededError");
      store.written.push(word);
    },
    matters: (word) => word !== "",
    warning: () => [{ key: "saved.no_storage", args: {} }],
  });
  return { queue, store };
}

saveBeforeLeaving();
const asksOnLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
const warnings = () => now.messages.flatMap(({ notes }) => notes());

test("of the changes within a pause only the last is written, and leaving does not wait for the pause", async () => {
  vi.useFakeTimers();
  const { queue, store } = queueOfWords();
  for (const word of ["m", "mo", "moth"]) {
    queue.add("a", word, 100);
    await vi.advanceTimersByTimeAsync(90);
  }
  expect([store.written, queue.status("a")]).toEqual([[], "saving"]);
  await vi.advanceTimersByTimeAsync(10);
  expect([store.written, queue.status("a"), asksOnLeaving()]).toEqual([["moth"], "saved", false]);

  queue.add("a", "moths", 100);
  expect(asksOnLeaving()).toBe(true);
  await vi.advanceTimersByTimeAsync(0);
  expect(store.written).toEqual(["moth", "moths"]);
  vi.useRealTimers();
});

test("what could not be written is warned of if it matters, and is written with the next change", async () => {
  const { queue, store } = queueOfWords();
  store.isFull = true;
  queue.add("empty", "");
  await queue.flush();
  expect([failedSaves(), warnings(), asksOnLeaving()]).toEqual([[], [], false]);
  queue.add("a", "moth");
  await queue.flush();
  expect([failedSaves(), warnings().length, asksOnLeaving()]).toEqual([["a"], 1, true]);
  await queue.flush();

  store.isFull = false;
  queue.add("b", "nest");
  await queue.flush();
  expect([store.written, failedSaves(), warnings()]).toEqual([["nest", "moth", ""], [], []]);
});
