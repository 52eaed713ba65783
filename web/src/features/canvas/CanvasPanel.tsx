/** The left of the screen: the equation, the canvas, and under it what a click adds, Refit and the trace. */

import type { ComponentChildren } from "preact";
import { Enlargeable } from "../../plot/Enlargeable";
import { t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { Menu } from "../../ui/popups";
import { canRedo, canUndo, redo, undo } from "../../work/edits/undo";
import { refit } from "../../work/fit/playback";
import { rowCount } from "../../work/scene/columns";
import { forcedSwitches, isPredicting, shows, showsPlace } from "../../work/screen/visibility";
import { edited, now, scene } from "../../work/state";
import { Brush } from "./Brush";
import { Canvas } from "./Canvas";
import { Headline } from "./Headline";
import { MapBrush } from "./map/controls";
import { MapCanvas } from "./map/MapCanvas";
import { isMap } from "./map/squares";
import { Options } from "./Options";
import "./CanvasPanel.css";

export function CanvasPanel({ trace }: { trace: ComponentChildren }) {
  const isInColumn = now.presenting && isMap.value && trace && showsPlace();
  return (
    <Enlargeable id="canvas" title={t("app.panel.canvas")} class="canvas-panel">
      <Headline />
      {isMap.value ? <MapCanvas /> : <Canvas />}
      <div class={`actions ${isInColumn ? "in-column" : ""}`}>
        <Actions hasRefit={!trace} />
        {trace && (
          <div class="bar">
            <Refit />
            {now.enlarged !== "hill" && trace}
          </div>
        )}
      </div>
    </Enlargeable>
  );
}

function Refit() {
  if (!shows("refit")) return null;
  return (
    <button
      type="button"
      class={`primary refit ${edited.value ? "needs-refit" : ""}`}
      disabled={forcedSwitches.value.fitHidden && !isPredicting.value && !edited.value}
      onClick={refit}
    >
      {t("canvas.refit")}
    </button>
  );
}

function Actions({ hasRefit }: { hasRefit: boolean }) {
  const n = rowCount(scene.value);
  return (
    <div class="bar">
      {hasRefit && <Refit />}
      {isMap.value ? <MapBrush /> : <Brush />}
      <span class="visually-hidden" data-testid="point-count" data-value={n}>
        {t("canvas.points", { n })}
      </span>
      {/* Both keep their room, so that neither moves under the pointer when the other appears. */}
      {!now.presenting && !now.locked && (
        <span class="history">
          <IconButton
            icon="undo"
            class={canUndo() ? "" : "invisible"}
            label={t("canvas.undo")}
            onClick={undo}
          />
          <IconButton
            icon="redo"
            class={canRedo() ? "" : "invisible"}
            label={t("canvas.redo")}
            onClick={redo}
          />
        </span>
      )}
      {shows("options") && (
        <Menu label={t("canvas.options")} name="options" class="wide">
          <Options />
        </Menu>
      )}
    </div>
  );
}
