import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  hint?: string;
  children: ComponentChildren;
}

/** A figure under its title, with a hint on how to read it. */
export function Captioned({ title, hint, children }: Props) {
  return (
    <figure class="captioned">
      <figcaption>
        <strong>{title}</strong> <span class="hint">{hint}</span>
      </figcaption>
      {children}
    </figure>
  );
}
