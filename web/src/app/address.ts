/** What the page's address asks for. docs/formats.md lists the options. */
import type { Activity, Scene } from "../core";
import { activityCalled, builtIn, openBeforeReload, startActivity } from "../features/lessons";
import { hasGivenFile, linkedText, openGivenFile } from "../features/opening";
import { needingNoSaving, openSaved, recordToResume } from "../features/saving";
import { opening } from "../python/opening";
import { ask } from "../python/query";
import { note } from "../text/language";
import { urlOptions } from "../ui/settings";
import { whileBusy } from "../work/busy";
import { beginLoading, beginWith, openWhenRead, readExample } from "../work/loading";
import { showRefusal, tell } from "../work/messages";
import { openTab } from "../work/screen/places";
import { keepSettingsOverReloads } from "../work/screen/screen";
import { now, update } from "../work/state";

function readAsAddressed(): Promise<Scene> | null {
  const [text, example] = [linkedText(), urlOptions.get("example") ?? ""];
  if (text !== null) return ask("open_link", { args: { text } });
  return opening.examples.includes(example) ? readExample(example) : null;
}

function startAfresh() {
  const reading = readAsAddressed();
  return !reading && hasGivenFile ? openGivenFile() : openWhenRead(reading ?? Promise.resolve(opening.scene));
}

/** Brings back this tab's work, or else the latest done at this address, or else what the address names. */
async function arrive() {
  const isLatest = beginLoading();
  const record = await recordToResume();
  if (!isLatest()) return;
  if (record && (await openSaved(record, beginWith))) {
    const { scene } = now.work;
    const notes = () =>
      !record.isLook && now.work.scene.columns === scene.columns ? [note("saved.restored")] : [];
    return tell({
      topic: "opened",
      isError: false,
      notes,
      action: { label: "saved.start_afresh", run: startAfresh },
    });
  }
  const reading = readAsAddressed();
  if (reading) await openWhenRead(reading, (addressed) => beginWith(needingNoSaving(addressed)));
  else if (hasGivenFile) await openGivenFile(beginWith);
}

const linkedActivity = () => new URLSearchParams(location.hash.slice(1)).get("activity");

/** A link's activity, or else a lesson that is named, or else the one that the page was handed out with. */
async function addressedActivity(): Promise<Activity | undefined> {
  const [text, lesson] = [linkedActivity(), builtIn(urlOptions.get("lesson") ?? "")];
  if (text !== null) return ask("open_activity_link", { args: { text } }).catch(showRefusal);
  if (lesson || !opening.activity || linkedText() !== null) return lesson;
  return ask("read_activity", { args: { document: { ...opening.activity } } }).catch(showRefusal);
}

/** A reload brings back the activity that was open. */
async function firstActivity(): Promise<Activity | undefined> {
  // The page itself may have brought a newer version than the one that is stored.
  const addressed = await addressedActivity();
  if (openBeforeReload === null || addressed?.id === openBeforeReload) return addressed;
  return (await activityCalled(openBeforeReload)) ?? addressed;
}

/** Unless something else has been opened while it was being read. */
async function startWhenRead(reading: Promise<Activity | undefined>) {
  const isLatest = beginLoading();
  const activity = await reading;
  if (activity && isLatest()) await startActivity(activity);
}

async function arriveFirst() {
  const isNamed =
    linkedActivity() !== null || !!opening.activity || !!builtIn(urlOptions.get("lesson") ?? "");
  const isAwaited = openBeforeReload === null ? isNamed : openBeforeReload !== "";
  update({ isAwaitingActivity: isAwaited });
  try {
    await arrive();
    if (isAwaited) await startWhenRead(firstActivity());
  } finally {
    update({ isAwaitingActivity: false });
  }
}

export async function followAddress() {
  openTab(urlOptions.get("tab") ?? "");
  keepSettingsOverReloads();
  addEventListener("hashchange", () =>
    whileBusy(linkedActivity() === null ? arrive() : startWhenRead(addressedActivity())),
  );
  await whileBusy(arriveFirst());
}
