/** Text that keeps room for the longest that it may become. Past its greatest height it scrolls, by keyboard too. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./Overflowing.css";

interface Props {
  class: string;
  room?: string;
  children: ComponentChildren;
}

export function Overflowing({ class: extra, room = "", children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setScrolls(element.scrollHeight > element.clientHeight + 2));
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class={`overflowing ${extra}`} data-room={room} tabIndex={scrolls ? 0 : undefined}>
      <div>{children}</div>
    </div>
  );
}
