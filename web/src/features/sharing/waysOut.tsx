/** What the dialogs Share and Hand out have in common: a download's button and outcome, and a link that the core packs. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../core";
import { noteOf, type Query } from "../../python/query";
import { say, t } from "../../text/language";
import { Icon } from "../../ui/Icon";
import { editsDone } from "../../work/busy";

/** A button with the line that says what its file is. It stands in a grid of the class `downloads`. */
export function Download({
  name,
  hint,
  ...button
}: {
  name: string;
  hint?: string;
  class?: string;
  onClick(): void;
}) {
  return (
    <>
      <button type="button" {...button}>
        <Icon name="download" />
        {name}
      </button>
      {hint && <p class="hint">{hint}</p>}
    </>
  );
}

/** `attempt` runs a download, and `outcome` says how it went. In a frame it shows the string `framed`. */
export function useDownloads(framed: string) {
  const [ending, setEnding] = useState<Note | "sent" | null>(null);
  async function attempt(send: () => Promise<void>) {
    setEnding(null);
    try {
      await editsDone();
      await send();
      setEnding("sent");
    } catch (error) {
      setEnding(noteOf(error));
    }
  }
  const outcome = (
    <div class="outcome">
      <p class="warning" role="alert">
        {ending && ending !== "sent" && say(ending)}
      </p>
      {/* A sandbox drops a download with no sign that a script could see. */}
      <p role="status">{ending === "sent" && window.top !== window && t(framed)}</p>
    </div>
  );
  return { attempt, outcome };
}

/** Only a fresh link is shown, as the last may hold the answers, or a column that is no longer ticked. */
export function withLink(
  query: Query<"link"> | Query<"activity_link">,
  tooLarge: string,
  show: (text: string) => VNode,
) {
  const text = query.fresh.value ? query.value.value?.text : undefined;
  if (text === undefined) return <p>{query.error.value ? say(query.error.value) : t("app.working")}</p>;
  return text === null ? <p data-testid="no-link">{t(tooLarge)}</p> : show(text);
}
