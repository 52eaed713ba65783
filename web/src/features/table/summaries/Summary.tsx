/** A summary is of the table as it stands, so it needs no Refit, and shows while the fit is hidden. */

import type { ComponentChildren } from "preact";
import type { View } from "../../../core";
import type { Query } from "../../../python/query";
import type { Op, Result } from "../../../python/wire";
import { note } from "../../../text/language";
import { Notes, Placeholder } from "../../../ui/Notes";
import { now, scene, view } from "../../../work/state";
import "./summaries.css";

/** The question waits for a drag to end. */
export const aboutTable = (more: Partial<View> = {}) =>
  now.dragging
    ? null
    : { scene: { ...scene.value, code: {}, view: { offset: view.value.offset, ...more } }, args: {} };

interface Props<O extends Op> {
  query: Query<O>;
  children(answer: Result<O>): ComponentChildren;
}

export function Summary<O extends Op>({ query, children }: Props<O>) {
  const answer = query.value.value;
  if (answer !== null)
    return <div class={`answer summary ${query.fresh.value ? "" : "stale"}`}>{children(answer)}</div>;
  return (
    <Placeholder>
      <Notes notes={[query.error.value ?? note("app.working")]} />
    </Placeholder>
  );
}
