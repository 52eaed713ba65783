/** A figure as a PNG for slides, under its title and its key. */

import { groupClass, markerPath } from "../../plot/marks";
import { Refusal } from "../../python/query";
import { note } from "../../text/language";
import { type Caption, captionOf } from "./caption";

const WIDTH = 2400;
const MARGIN = WIDTH / 40;
/** The size of the caption's text, in the picture's pixels. */
const EM = WIDTH / 48;
/** A bounding box leaves out strokes, which reach this many of the screen's pixels beyond it. */
const STROKE = 4;
const STYLES = `fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap
  stroke-linejoin opacity stop-color stop-opacity paint-order vector-effect font-family font-size font-style font-weight`.split(
  /\s+/,
);

/** The page's style sheet does not reach into an image, so each element takes its looks along. */
function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((element, i) => {
    const looks = getComputedStyle(element);
    for (const name of STYLES) copies[i]?.style.setProperty(name, looks.getPropertyValue(name));
  });
  for (const cursor of copy.querySelectorAll(".cursor")) cursor.remove();
  return new XMLSerializer().serializeToString(copy);
}

type Pen = OffscreenCanvasRenderingContext2D;

/** The colour that the style sheet gives to a group's points. */
function colourOf(group: number, svg: SVGSVGElement): string {
  const sample = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
  sample.setAttribute("class", `point ${groupClass(group)}`);
  const { fill } = getComputedStyle(sample);
  sample.remove();
  return fill;
}

/** Writes the caption from the top left, wrapped to the canvas, and gives the height that it took. */
function write(pen: Pen, { title, lines, key }: Caption, svg: SVGSVGElement): number {
  const { color, fontFamily } = getComputedStyle(document.body);
  const room = pen.canvas.width - 2 * MARGIN;
  const words = (text: string) => text.split(" ").map((word) => ({ group: null, text: word }));
  const paragraphs = [
    { weight: "bold", size: 1.3 * EM, gap: 0.3, parts: words(title) },
    ...lines.map((line) => ({ weight: "normal", size: EM, gap: 0.3, parts: words(line) })),
    { weight: "normal", size: EM, gap: 1, parts: key },
  ];
  let bottom = 0;
  pen.textBaseline = "middle";
  for (const { weight, size, gap, parts } of paragraphs) {
    pen.font = `${weight} ${size}px ${fontFamily}`;
    let left = Number.POSITIVE_INFINITY;
    for (const { group, text } of parts) {
      const indent = group === null ? 0 : 1.1 * size;
      const width = Math.min(room, indent + pen.measureText(text).width);
      if (left + width > room) [left, bottom] = [0, bottom + 1.4 * size];
      const [x, y] = [MARGIN + left, MARGIN + bottom - 0.7 * size];
      if (group !== null) {
        pen.fillStyle = colourOf(group, svg);
        pen.fill(new Path2D(markerPath(group, 0.33 * size, [x + 0.45 * size, y])));
      }
      pen.fillStyle = color;
      pen.fillText(text, x + indent, y, room - indent);
      left += width + gap * size;
    }
  }
  return bottom + EM / 2;
}

export async function pictureOf(svg: SVGSVGElement): Promise<Blob> {
  const [box, drawn] = [svg.getBoundingClientRect(), svg.getBBox()];
  // A figure need not fill its box, and the picture ends where the drawing does.
  const width = Math.min(box.width, drawn.x + drawn.width + STROKE);
  const height = Math.min(box.height, drawn.y + drawn.height + STROKE);
  const scale = WIDTH / Math.max(width, height);
  const caption = captionOf(svg.parentElement as HTMLElement);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(standalone(svg))}`;
  await image.decode().catch(() => {
    throw new Refusal(note("share.picture_blocked"));
  });
  const canvas = new OffscreenCanvas(scale * width + 2 * MARGIN, 1);
  const pen = canvas.getContext("2d") as Pen;
  // The first writing only measures: a change of height clears the canvas.
  const top = MARGIN + write(pen, caption, svg);
  canvas.height = top + scale * height + MARGIN;
  pen.fillStyle = getComputedStyle(document.body).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(pen, caption, svg);
  pen.drawImage(image, MARGIN, top, scale * box.width, scale * box.height);
  return canvas.convertToBlob();
}
