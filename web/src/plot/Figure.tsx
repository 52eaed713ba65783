/** A box that measures itself and holds one SVG. Every picture in the page is one of these. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import "./Figure.css";
import "./marks.css";

export interface Size {
  width: number;
  height: number;
  /** The size of the figure's text, in pixels. */
  em: number;
}

export interface FigureProps {
  /** A short title. It names the picture when it is saved. A picture with none is only the face of a control. */
  name: string;
  /** The title over the saved picture, where the name alone would not say what it shows. */
  heading?: string;
  /** What the picture shows, in words, from the result. */
  description: string;
  class?: string;
}

interface Props extends FigureProps {
  /** Gives the SVG's content, and HTML to lay over it. */
  children(size: Size): [ComponentChildren, ComponentChildren?];
}

export function Figure({ name, heading, description, class: extra = "", children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const measure = () => {
      const { width, height } = element.getBoundingClientRect();
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      if (width > 0 && height > 0) setSize({ width, height, em });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const [picture, overlay] = size ? children(size) : [];
  return (
    <div class={`figure ${extra}`} ref={box} data-figure={name || undefined} data-heading={heading}>
      {size && (
        <svg
          width={size.width}
          height={size.height}
          role="img"
          aria-hidden={!name || undefined}
          aria-label={`${name}. ${description}`}
        >
          {picture}
        </svg>
      )}
      {overlay}
    </div>
  );
}
