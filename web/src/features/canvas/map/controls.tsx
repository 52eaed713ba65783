/** The map's controls: its brush under the canvas, and its part of Options. */

import { say, t } from "../../../text/language";
import { Segments, Toggle } from "../../../ui/controls";
import { Item } from "../../../ui/popups";
import { isProbing } from "../../../work/fit/probe";
import { isPredicting, shows } from "../../../work/screen/visibility";
import { now, update } from "../../../work/state";
import { clickOrTap } from "../input/editing";
import { canPaint, clearMap, startFrom } from "./painting";
import { layout } from "./squares";

const SHAPES = ["cluster", "two_clusters", "ring", "cross", "chance"] as const;

/** What a click will do, or why it will not paint. */
function hint(): string {
  const click = clickOrTap();
  if (!layout.value) return "";
  if (isProbing.value) return t("canvas.hint.probe", { click });
  if (isPredicting.value) return t("canvas.hint.predict");
  if (now.locked) return t("canvas.hint.locked");
  if (layout.value.unpaintable) return say(layout.value.unpaintable);
  if (!canPaint()) return t("paint.hint.select", { click });
  return t(now.erasing ? "paint.hint.erase" : "paint.hint.add", { click });
}

export function MapBrush() {
  return (
    <div class="bar brush map-brush">
      {canPaint() && shows("brush") && (
        <Segments label={t("canvas.tool", { click: clickOrTap() })}>
          <Toggle pressed={!now.erasing} onClick={() => update({ erasing: false })}>
            {t("canvas.add")}
          </Toggle>
          <Toggle pressed={now.erasing} onClick={() => update({ erasing: true })}>
            {t("paint.erase")}
          </Toggle>
        </Segments>
      )}
      <p class="instruction" data-testid="instruction">
        {hint()}
      </p>
    </div>
  );
}

export function Shapes() {
  return (
    <fieldset disabled={now.locked}>
      <h2>{t("paint.start_from")}</h2>
      {SHAPES.map((shape) => (
        <Item key={shape} value={shape} onClick={() => startFrom(shape)}>
          {t(`map.shape.${shape}`)}
        </Item>
      ))}
      <Item onClick={clearMap}>{t("paint.clear")}</Item>
    </fieldset>
  );
}
