/** The hill's contours, filled ever darker towards the top. */

import { contours } from "d3-contour";
import { useMemo } from "preact/hooks";
import type { Hill, Place, Range } from "../../core";
import type { Pixel } from "../input";
import { ACROSS, type Label } from "../Labels";
import type { Area } from "../Plot";
import { pixelOfPlace } from "./coordinates";
import "./Contours.css";

/** For each level, its rings in pixels. A ring that meets the edge of the grid runs along it. */
export function useRings(hill: Hill, area: Area): Pixel[][][] {
  const places = useMemo(() => {
    const { levels, size, b0, b1 } = hill;
    const floor = (levels[0] ?? 0) - 10 * ((levels.at(-1) ?? 0) - (levels[0] ?? 0));
    const along = ([low, high]: Range, cell = 0) => low + ((high - low) * (cell - 0.5)) / (size - 1);
    return contours()
      .size([size, size])
      .thresholds(levels)(hill.heights.map((height) => Math.max(height ?? floor, floor)))
      .map(({ coordinates }) =>
        coordinates.flat().map((ring) => ring.map(([i, j]): Place => [along(b0, i), along(b1, j)])),
      );
  }, [hill]);
  return useMemo(
    () => places.map((rings) => rings.map((ring) => ring.map((at) => pixelOfPlace(hill, area, at)))),
    [places, area.width, area.height],
  );
}

export function Contours({ rings, area }: { rings: Pixel[][][]; area: Area }) {
  const outline = (ring: Pixel[]) => `M${ring.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L")}z`;
  return useMemo(
    () => (
      <g>
        <rect class="ground" width={area.width} height={area.height} />
        {rings.map((level, k) => (
          <path key={k} class="contour" d={level.map(outline).join("")} />
        ))}
      </g>
    ),
    [rings],
  );
}

/** Every second contour is labelled, on the side of the peak that has more room. */
export function contourLabels(hill: Hill, rings: Pixel[][][], area: Area): Label[] {
  const [x, y] = pixelOfPlace(hill, area, hill.peak);
  const labels = rings.map(
    (level, k): Label => ({
      text: (rings.length - k) % 2 ? "" : (hill.labels[k] ?? ""),
      class: "contour-label",
      of: level.flatMap((ring) => [...ring, null]),
      gaps: [ACROSS, 1.5, 3],
      near: [
        x < area.width * 0.4 ? area.width : 0,
        y < area.height * 0.4 ? area.height * 0.7 : area.height * 0.3,
      ],
    }),
  );
  return labels.reverse();
}
