/** Sentences in a panel. */
import type { ComponentChildren } from "preact";
import type { Note } from "../core";
import { say, stressed } from "../text/language";
import "./Notes.css";

/** A sentence from the core, with the words that it marks in bold. */
export const NoteText = ({ note: said }: { note: Note }) => (
  <>{stressed(said).map((run, i) => (i % 2 ? <strong key={i}>{run}</strong> : run))} </>
);

/** Sentences from the core, as one paragraph. */
export function Notes({ notes, class: extra = "" }: { notes: (Note | null | undefined)[]; class?: string }) {
  const distinct = new Map(notes.flatMap((each) => (each ? [[say(each), each] as const] : [])));
  return (
    <p class={`notes ${extra}`}>
      {[...distinct].map(([text, each]) => (
        <NoteText key={text} note={each} />
      ))}
    </p>
  );
}

/** Stands in the place of a picture that cannot be drawn, and says why. */
export function Placeholder({ children }: { children: ComponentChildren }) {
  return <div class="placeholder">{children}</div>;
}
