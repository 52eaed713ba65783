/** What the page's address asks for. docs/formats.md lists the options. */
import { opening } from "../embedded";
import { startLesson } from "../lessons/progress";
import { openTab } from "../panels/tabs";
import { openExample } from "../state/examples";
import { message, note } from "../state/messages";
import { urlOptions } from "../state/settings";
import { whileBusy } from "../state/status";
import { openScene } from "../state/store";
import { resume } from "./autosave";
import { linkedText, openLink } from "./opening";

function openAsAddressed() {
  const [text, example] = [linkedText(), urlOptions.get("example") ?? ""];
  if (text !== null) return openLink(text);
  return opening.examples.includes(example) ? openExample(example) : null;
}

function startAfresh() {
  message.value = null;
  return openAsAddressed() ?? openScene(opening.scene);
}

async function arrive() {
  if (await whileBusy(resume(openAsAddressed))) {
    const action = { label: "share.start_afresh", run: startAfresh };
    message.value = { notes: [note("share.restored")], isError: false, action };
  }
}

export async function followAddress() {
  openTab(urlOptions.get("tab") ?? "");
  addEventListener("hashchange", arrive);
  await arrive();
  startLesson(urlOptions.get("lesson") ?? "");
}
