/** The left of the screen: the canvas, with the model above it and the brush and Refit below. */
import { rowCount } from "../../scene/columns";
import { withNoRows } from "../../scene/rows";
import { refit } from "../../state/playback";
import { canRedo, canUndo, edited, editRows, redo, reset, scene, undo } from "../../state/store";
import { t } from "../../text/language";
import { IconButton, Segments, Toggle } from "../../ui/controls";
import { Menu } from "../../ui/layers";
import { Panel } from "../../ui/Panel";
import { Brush, PlottedColumns } from "./Brush";
import { Canvas } from "./Canvas";
import { TOOLS, tool } from "./editing";
import { ModelBar, Reach, ViewCheck } from "./ModelBar";

export function CanvasPanel() {
  return (
    <Panel name="canvas" tools={<ModelBar />}>
      <Canvas />
      <div class="bar plotted">
        <PlottedColumns />
        <Menu label={t("page.axes")}>
          <Reach />
        </Menu>
        <span class="grow" />
        <PointCount />
      </div>
      <Brush />
      <Actions />
    </Panel>
  );
}

function PointCount() {
  const n = rowCount(scene.value);
  return (
    <span class="count">
      {edited.value && <em>{t("page.stale")} · </em>}
      <span data-testid="point-count" data-value={n}>
        {t("page.points", { n })}
      </span>
    </span>
  );
}

function Actions() {
  return (
    <div class="bar actions">
      <button type="button" class={`refit ${edited.value ? "due" : ""}`} onClick={refit}>
        {t("page.refit")}
      </button>
      <ViewCheck field="live" />
      <span class="grow" />
      <Segments label={t("page.tool")}>
        {TOOLS.map((name) => (
          <Toggle
            key={name}
            pressed={tool.value === name}
            title={t(`page.tool.${name}_hint`)}
            onClick={() => {
              tool.value = name;
            }}
          >
            {t(`page.tool.${name}`)}
          </Toggle>
        ))}
      </Segments>
      <Segments label={t("page.history")}>
        <IconButton icon="undo" label={t("page.undo")} disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label={t("page.redo")} disabled={!canRedo.value} onClick={redo} />
      </Segments>
      <button
        type="button"
        disabled={rowCount(scene.value) === 0}
        onClick={() => editRows(withNoRows(scene.value.columns))}
      >
        {t("page.clear")}
      </button>
      <button type="button" onClick={reset}>
        {t("page.reset")}
      </button>
    </div>
  );
}
