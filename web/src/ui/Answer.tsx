/** What a tab shows of a query: its answer, marked when stale, or else why there is none. */
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Note } from "../results/common";
import { note } from "../state/messages";
import { fitHidden } from "../state/settings";
import { isStale } from "../state/status";
import { Instead, Notes } from "./Panel";

interface Props<T> {
  query: {
    value: ReadonlySignal<T | null>;
    error: ReadonlySignal<Note | null>;
    progress: ReadonlySignal<{ note: Note } | null>;
    fresh: ReadonlySignal<boolean>;
  };
  children(answer: T): ComponentChildren;
}

export function Answer<T>({ query, children }: Props<T>) {
  const answer = query.value.value;
  if (answer !== null && !fitHidden.value)
    return <div class={`answer ${isStale(query) ? "stale" : ""}`}>{children(answer)}</div>;
  const why = query.error.value ?? query.progress.value?.note ?? note("page.working");
  return (
    <Instead>
      <Notes notes={[fitHidden.value ? note("page.fit_is_hidden") : why]} />
    </Instead>
  );
}
