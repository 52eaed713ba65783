/** What the page's address asks for. docs/formats.md lists the options. */
import type { Scene } from "../core";
import { startLesson } from "../lessons/progress";
import { opening } from "../python/opening";
import { ask } from "../python/query";
import { beginWith } from "../state/changes";
import { inTurn, openWhenRead, readExample } from "../state/examples";
import { tell } from "../state/messages";
import { openTab } from "../state/places";
import { now } from "../state/state";
import { whileBusy } from "../state/status";
import { note } from "../text/language";
import { urlOptions } from "../ui/settings";
import { needingNoSaving, openSaved, recordToResume } from "./autosave";
import { hasGivenFile, openGivenFile } from "./given";
import { linkedText } from "./opening";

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
  const isLatest = inTurn();
  const record = await recordToResume();
  if (!isLatest()) return;
  if (record && (await openSaved(record, beginWith))) {
    const { id } = now.work.piece;
    const notes = () => (!record.isLook && now.work.piece.id === id ? [note("saved.restored")] : []);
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

export async function followAddress() {
  openTab(urlOptions.get("tab") ?? "");
  addEventListener("hashchange", () => whileBusy(arrive()));
  await whileBusy(arrive());
  startLesson(urlOptions.get("lesson") ?? "");
}
