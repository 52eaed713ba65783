/** A box that may scroll, and so must be reachable by keyboard. */
import type { ComponentChildren } from "preact";
import "./Scroller.css";

interface Props {
  label: string;
  class?: string;
  children: ComponentChildren;
}

export function Scroller({ label, class: extra = "", children }: Props) {
  return (
    <section class={`scroller ${extra}`} aria-label={label} tabIndex={0} data-scrolls>
      {children}
    </section>
  );
}
