import { expect, test } from "vitest";
import { newTab } from "../../../testing/tabs";
// The first import is the slow one, and must not count towards a test's time.
import "./savedClass";

async function openClass() {
  const page = await newTab();
  const { NO_CLASS } = await import("./state");
  await (await import("./savedClass")).loadClass();
  function hold(...names: string[]) {
    const files = names.map((name) => ({ file: `${name}.json`, hand_in: { name } }));
    page.update({ marking: { ...NO_CLASS, files } });
    return page.atRest();
  }
  return { hold, names: page.now.marking.files.map(({ hand_in }) => hand_in.name) };
}

test("hand-ins that were read in two tabs are one class, until either tab clears it", async () => {
  const [one, other] = [await openClass(), await openClass()];
  await one.hold("Ada", "Ben");
  await other.hold("Ben", "Cai");
  expect((await openClass()).names).toEqual(["Ben", "Cai", "Ada"]);
  await other.hold();
  expect((await openClass()).names).toEqual([]);
});
