/** Text that reserves the height of its longest version, so that nothing under it moves. Past its greatest height it scrolls, by keyboard too. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./StableText.css";

interface Props {
  class: string;
  room?: string;
  children: ComponentChildren;
}

export function StableText({ class: extra, room = "", children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setScrolls(element.scrollHeight > element.clientHeight + 2));
    for (const each of [element, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class={`stable-text ${extra}`} data-room={room} tabIndex={scrolls ? 0 : undefined}>
      <div>{children}</div>
    </div>
  );
}
