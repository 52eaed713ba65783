/** The response's mean, its variance and the log of its mean, by group or by bands of a predictor. */

import { useSignal } from "@preact/signals";
import type { GroupMeans as Found, GroupMoments, Range } from "../../../core";
import { CaptionedPlot } from "../../../plot/Captioned";
import { Labels, labelOf } from "../../../plot/Labels";
import { Dots, linePath } from "../../../plot/marks";
import { boxAround } from "../../../plot/occupancy";
import { type AxisSpec, extent } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { columnLabel, levelLabel } from "../../../text/labels";
import { t } from "../../../text/language";
import { formatFigure } from "../../../text/numbers";
import { Select } from "../../../ui/controls";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Table } from "../../../ui/tables";
import { features } from "../../../work/scene/columns";
import { scene, view } from "../../../work/state";
import { aboutTable, Summary } from "./Summary";

export function GroupMeans() {
  /** The empty name is all the rows. Until one is chosen, the groups follow the canvas. */
  const chosen = useSignal<string | null>(null);
  const names = () => ["", ...features(scene.value).map(({ name }) => name)];
  const by = () => names().find((name) => name === chosen.value) ?? view.value.x ?? "";
  const query = useQuery("group_means", () => aboutTable({ x: by() || null }));
  return (
    <>
      <Select
        label={t("summaries.by")}
        value={by()}
        options={names().map((name) => [name, name ? columnLabel(name) : t("summaries.all")])}
        onChange={(name) => {
          chosen.value = name;
        }}
      />
      <Summary query={query}>
        {(found) => (
          <>
            {found.by !== null && (
              <div class="plots two">
                <LogMeans {...found} />
                <Variances {...found} />
              </div>
            )}
            <Notes notes={found.notes} />
            <Moments {...found} />
            {found.groups.some(({ ends }) => ends.length > 1) && <p class="hint">{t("summaries.bands")}</p>}
            {found.exposure !== null && <p class="hint">{t("summaries.with_exposure")}</p>}
          </>
        )}
      </Summary>
    </>
  );
}

function groupName(by: string | null, { ends: [low = "", high] }: GroupMoments): string {
  if (by === null) return t("summaries.all");
  return high === undefined ? levelLabel(by, low) : t("summaries.band", { low, high });
}

/** The hint, and how many groups could not be drawn. */
const withLeftOut = (hint: string, key: string, n: number) => (n > 0 ? `${hint} ${t(key, { n })}` : hint);

/** One value alone gives an axis no length. */
function around(values: number[]): Range {
  const [low, high] = extent(values) ?? [0, 0];
  return low < high ? [low, high] : [low - 1, high + 1];
}

function LogMeans({ response, exposure, by, is_categorical, is_date, groups }: Found) {
  const drawn = groups.filter(({ log_rate }) => log_rate !== null);
  const [xs, ys] = [drawn.map(({ at }) => at), drawn.map(({ log_rate }) => log_rate ?? 0)];
  const [low = null, high = null] = extent(ys) ?? [];
  const x: AxisSpec = is_categorical
    ? { domain: [-0.5, groups.length - 0.5], names: groups.map((group) => groupName(by, group)) }
    : { domain: around(groups.map(({ at }) => at)), kind: is_date ? "date" : "value", inset: 0.6 };
  const hint = t(is_categorical ? "summaries.log_hint_levels" : "summaries.log_hint");
  return (
    <CaptionedPlot
      title={t(exposure === null ? "summaries.log_mean_title" : "summaries.log_rate_title", {
        column: columnLabel(response),
      })}
      hint={withLeftOut(hint, "summaries.no_log", groups.length - drawn.length)}
      description={t("summaries.log_description", { low, high })}
      x={{ ...x, label: columnLabel(by ?? "") }}
      y={{
        domain: around(ys),
        label: t(exposure === null ? "summaries.log_mean" : "summaries.log_rate"),
        inset: 0.6,
      }}
    >
      {(area) => <Dots area={area} xs={xs} ys={ys} />}
    </CaptionedPlot>
  );
}

function Variances({ exposure, groups }: Found) {
  const drawn = groups.filter(({ adjusted_variance }) => adjusted_variance !== null);
  const [xs, ys] = [drawn.map(({ mean }) => mean), drawn.map((group) => group.adjusted_variance ?? 0)];
  const means: Range = [0, Math.max(0, ...groups.map(({ mean }) => mean)) || 1];
  const line = { text: t("summaries.poisson"), class: "", xs: means, ys: means };
  const above = drawn.filter(({ dispersion }) => (dispersion ?? 0) > 1).length;
  return (
    <CaptionedPlot
      title={t("summaries.variance_title")}
      hint={withLeftOut(t("summaries.variance_hint"), "summaries.no_variance", groups.length - drawn.length)}
      description={t("summaries.variance_description", { above, n: drawn.length })}
      x={{ domain: means, label: t("summaries.mean"), inset: 0.6 }}
      y={{
        domain: [0, Math.max(means[1], ...ys)],
        label: t(exposure === null ? "summaries.variance" : "summaries.adjusted_variance"),
        inset: 0.6,
      }}
    >
      {(area) => (
        <g class="model-poisson">
          <path class="curve" d={linePath(area, means, means)} />
          <Dots area={area} xs={xs} ys={ys} />
          <Labels
            size={area}
            labels={[labelOf(area, line)]}
            solid={xs.map((x, i) => boxAround([area.x(x), area.y(ys[i] ?? 0)], 0.4 * area.em))}
          />
        </g>
      )}
    </CaptionedPlot>
  );
}

function Moments({ exposure, by, groups }: Found) {
  const figure = (name: Exclude<keyof GroupMoments, "ends">) => (group: GroupMoments) =>
    formatFigure(group[name], 4);
  const hasExposure = exposure !== null;
  return (
    <Scroller label={t("app.part.means")}>
      <Table
        class="summary-table"
        testId="group-means"
        rows={groups}
        columns={[
          [columnLabel(by ?? ""), (group) => groupName(by, group)],
          [t("summaries.n"), figure("n")],
          [t("summaries.mean"), figure("mean")],
          [t("summaries.variance"), figure("variance")],
          [t(hasExposure ? "summaries.dispersion" : "summaries.ratio"), figure("dispersion")],
          hasExposure && [t("summaries.exposure"), figure("exposure")],
          hasExposure && [t("summaries.rate"), figure("rate")],
          [t(hasExposure ? "summaries.log_rate" : "summaries.log_mean"), figure("log_rate")],
        ]}
      />
    </Scroller>
  );
}
