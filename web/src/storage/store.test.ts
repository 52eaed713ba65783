import { IDBFactory, IDBObjectStore } from "fake-indexeddb";
import { createStore, keys, set, setMany } from "idb-keyval";
import { beforeEach, expect, test, vi } from "vitest";

beforeEach(() => {
  vi.restoreAllMocks();
  vi.stubGlobal("indexedDB", new IDBFactory());
});

type Draft = { words: { key: string; time: number; title: string }; tables: string[] };
type Progress = { summary: { time: number }; progress: { answers: object } };

async function visit() {
  vi.resetModules();
  const { Records } = await import("./store");
  return {
    drafts: new Records<Draft, "words">("words", ["tables"]),
    progress: new Records<Progress, "summary">("summary", ["progress"]),
  };
}

// An old tab writes these, and never closes its connections.
const oldDrafts = () => createStore("tallyhill-drafts", "drafts");
const writeOldDraft = (time: number, title: string) =>
  setMany(Object.entries({ "words:a": { key: "a", time, title }, "tables:a": [title] }), oldDrafts());
const writeOldProgress = (time: number, answers: object) =>
  setMany(
    Object.entries({ "summary:line": { time }, "progress:line": { answers } }),
    createStore("tallyhill-progress", "activities"),
  );
const titles = async () => (await (await visit()).drafts.list()).map(({ title }) => title);

test("a browser that has no earlier databases is given none", async () => {
  expect(await titles()).toEqual([]);
  expect((await indexedDB.databases()).map(({ name }) => name)).toEqual(["tallyhill"]);
});

test("a step's earlier look becomes a screen", async () => {
  const kept = { view: {}, roles: { y: "count" }, formula: "y ~ 1" };
  const moment = { kind: "hand", at: [1, 2], meanwhile: null };
  const look = { tab: "tests", rung: "gam", kept, moment, selectedRow: 0, cuts: null, isRaceAsked: true };
  await writeOldProgress(1, { one: { answer: 2, look } });
  expect((await (await visit()).progress.read("line", "progress")).progress?.answers).toEqual({
    one: {
      answer: 2,
      screen: { version: 1, tab: "tests", rung: "gam", baseline: kept, hand: [1, 2], row: 0, race: true },
    },
  });
});

test.each([1, 2, 3])(
  "a copy that fails at its write number %i leaves nothing, and is made at the next visit",
  async (n) => {
    await writeOldDraft(1, "Moths");
    const { put } = IDBObjectStore.prototype;
    let writes = 0;
    vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(function (this: IDBObjectStore, ...given) {
      if (++writes === n) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, given);
    });
    expect(await titles()).toEqual([]);
    expect(await keys(createStore("tallyhill", "autosaves"))).toEqual([]);
    expect((await (await visit()).drafts.read("a", "tables")).tables).toEqual(["Moths"]);
  },
);

test("an old tab's later edit arrives, and a draft that both releases changed becomes two", async () => {
  await writeOldDraft(1, "first");
  expect(await titles()).toEqual(["first"]);
  await writeOldDraft(2, "second");
  expect(await titles()).toEqual(["second"]);
  await (await visit()).drafts.rewrite("a", "words", () => [
    "a",
    { words: { key: "a", time: 3, title: "new" } },
  ]);
  expect(await titles()).toEqual(["new"]);
  await writeOldDraft(4, "old");
  expect(await titles()).toEqual(["old", "new"]);
  await writeOldDraft(5, "old again");
  expect(await titles()).toEqual(["old again", "new"]);
});

test("answers that were given in both releases are joined, the later one first", async () => {
  await writeOldProgress(1, { one: { answer: 1 } });
  const mine = { summary: { time: 2 }, progress: { answers: { one: { answer: 2 }, two: { answer: 2 } } } };
  await (await visit()).progress.rewrite("line", "progress", () => ["line", mine]);
  await writeOldProgress(3, { one: { answer: 3 }, three: { answer: 3 } });
  const { progress } = await (await visit()).progress.read("line", "progress");
  expect(progress?.answers).toEqual({ one: { answer: 3 }, two: { answer: 2 }, three: { answer: 3 } });
});

test("a deleted draft is gone from both stores, and does not come back", async () => {
  await writeOldDraft(1, "Moths");
  await (await visit()).drafts.remove("a");
  expect([await titles(), await keys(oldDrafts())]).toEqual([[], []]);
});

test("a later release's record is neither listed nor overwritten", async () => {
  await set("words:a", { version: 2, time: 1 }, createStore("tallyhill", "autosaves"));
  const { drafts } = await visit();
  expect([await drafts.list(), await drafts.read("a")]).toEqual([[], {}]);
  await expect(drafts.rewrite("a", "words", () => ["a", { tables: [] }])).rejects.toThrow("later release");
});
