/** What a tab shows of a query: its answer, marked when stale, or else why there is none. */

import type { ComponentChildren } from "preact";
import type { Note } from "../../core";
import type { Query } from "../../python/query";
import type { Op, Result } from "../../python/wire";
import { note, t } from "../../text/language";
import { Notes, Placeholder } from "../../ui/Notes";
import { isStale } from "../fit/staleness";
import { whyFitIsHidden } from "../screen/visibility";
import { edited, now } from "../state";
import "./Answer.css";

interface Props<O extends Op> {
  query: Query<O>;
  children(answer: Result<O>): ComponentChildren;
}

export function Answer<O extends Op>({ query, children }: Props<O>) {
  const answer = query.value.value;
  if (answer !== null && !now.fitHidden) {
    return (
      <div class={`answer ${isStale(query) ? "stale" : ""}`}>
        {edited.value && <p class="warning">{t("canvas.stale")}</p>}
        {children(answer)}
      </div>
    );
  }
  const progress = query.progress.value as { note: Note } | null;
  return <NoAnswer why={[query.error.value ?? progress?.note ?? note("app.working")]} />;
}

/** Why a panel has nothing to show. A reason that was found for other points than those on the canvas is not given. */
export function NoAnswer({
  why,
  children,
}: {
  why: (Note | null | undefined)[];
  children?: ComponentChildren;
}) {
  const instead = now.fitHidden ? whyFitIsHidden() : edited.value ? note("app.refit_first") : null;
  return (
    <Placeholder>
      <Notes notes={instead ? [instead] : why} />
      {children}
    </Placeholder>
  );
}
