/** The frame of a panel, and the parts that tell what its query is doing. */
import type { ComponentChildren } from "preact";
import type { Note } from "../results/common";
import { enlarged, type PANELS } from "../state/settings";
import { say, t } from "../text/language";
import { IconButton } from "./controls";

interface Props {
  name: (typeof PANELS)[number];
  tools: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, tools, children }: Props) {
  const [title, isLarge] = [t(`page.panel.${name}`), enlarged.value === name];
  return (
    <section class={`panel ${name}-panel`} aria-label={title}>
      <div class="bar panel-bar">
        <h2 class={name === "canvas" ? "unseen" : ""}>{title}</h2>
        {tools}
        <IconButton
          icon={isLarge ? "shrink" : "enlarge"}
          label={t(isLarge ? "page.shrink" : "page.enlarge", { panel: title })}
          onClick={() => {
            enlarged.value = isLarge ? null : name;
          }}
        />
      </div>
      {children}
    </section>
  );
}

/** Sentences from the core, as one paragraph. Long ones scroll, so it can take focus. */
export function Notes({ notes, class: extra = "" }: { notes: (Note | null | undefined)[]; class?: string }) {
  const text = [...new Set(notes.flatMap((note) => (note ? say(note) : [])))].join(" ");
  return (
    <p class={`notes ${extra}`} tabIndex={text.length > 80 ? 0 : undefined}>
      {text}
    </p>
  );
}

/** Stands in the place of a picture that cannot be drawn, and says why. */
export function Instead({ children }: { children: ComponentChildren }) {
  return <div class="instead">{children}</div>;
}
