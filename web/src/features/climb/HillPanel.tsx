/** The climb: the regression's log-likelihood, its hill, and what happened on it. */

import { useLayoutEffect } from "preact/hooks";
import type { Hill, Note } from "../../core";
import { Enlargeable } from "../../plot/Enlargeable";
import { note, t } from "../../text/language";
import { Notes, Placeholder } from "../../ui/Notes";
import { NoAnswer } from "../../work/components/Answer";
import { Equation, LogLikelihood, Totals } from "../../work/components/Figures";
import { climbing, position } from "../../work/fit/playback";
import { regression } from "../../work/fit/queries";
import { regressionName, shown, timeline } from "../../work/fit/shown";
import { stages } from "../../work/fit/stages";
import { regressionIsStale } from "../../work/fit/staleness";
import { shows } from "../../work/screen/visibility";
import { now, type Shown, view } from "../../work/state";
import { ClimberMenu, LearningRate } from "./Climbers";
import { HillPlot } from "./HillPlot";
import { StepPlot } from "./StepPlot";
import { hasTrace, Trace } from "./Trace";
import "./HillPanel.css";

export function HillPanel() {
  const moment = shown.value;
  const hill = now.fitHidden ? null : moment?.fit.hill;
  const isWaiting = now.dragging && view.value.live;
  useBothInView();
  return (
    <Enlargeable
      id="hill"
      title={t("app.panel.hill")}
      class={`hill-panel ${regressionIsStale.value ? "stale" : ""}`}
    >
      {now.enlarged !== "canvas" && <Header moment={moment} />}
      {moment && hill ? (
        <>
          <div class="hill-body">
            <HillPlot hill={hill} moment={moment} />
            {now.enlarged === "hill" && (
              <div class="beside-hill">
                <StepPlot moment={moment} />
                {hasTrace() && <Trace />}
              </div>
            )}
          </div>
          {shows("climber") && <LearningRate />}
          {now.enlarged !== "hill" && !shows("canvas") && hasTrace() && <Trace />}
          <Explanation moment={moment} hill={hill} />
        </>
      ) : (
        <div class="hill-body no-hill">
          {isWaiting ? (
            <Placeholder>{t("climb.hill.waits")}</Placeholder>
          ) : (
            <NoAnswer why={[whyNoHill(moment)]} />
          )}
        </div>
      )}
    </Enlargeable>
  );
}

/** At a later stage the canvas has that stage's figures, and the regression's equation stands here. Its sentence always keeps its room. */
function Header({ moment }: { moment: Shown | null }) {
  const isLater = moment?.later && !now.fitHidden;
  const name = moment ? regressionName(moment.fit) : note("stages.name.regression");
  const effect = !now.presenting && moment?.fit.final?.effect;
  const isLong = (moment?.fit.coefficients.length ?? 0) > 2;
  return (
    <div class="hill-header">
      <div class={`hill-title ${isLong ? "long" : ""}`}>{isLater ? <Equation /> : <LogLikelihood />}</div>
      {shows("climber") && <ClimberMenu />}
      {stages.value.length > 1 && !now.fitHidden && (
        <Notes
          class={isLater ? "" : "invisible"}
          notes={[effect ? note("stages.regression_says", { name, effect }) : name]}
        />
      )}
      {!isLater && <Totals />}
    </div>
  );
}

/** The canvas's headline explains a failed fit, so this says only that there is no hill. */
function whyNoHill(moment: Shown | null): Note {
  if (!regression.fresh.value || now.moment.kind === "starting") return note("app.working");
  const hasMaximum = moment?.fit.final && moment.fit.status !== "no_mle";
  return note(hasMaximum ? "climb.hill.none" : "climb.hill.no_fit");
}

/** In one column the hill lies under the canvas. When a climb begins, the page scrolls until both are seen. */
function useBothInView() {
  const isClimbing = climbing.value;
  useLayoutEffect(() => {
    const [canvas, hill] = [".canvas", ".hill-body"].map((name) =>
      document.querySelector(name)?.getBoundingClientRect(),
    );
    if (!isClimbing || now.tab !== "climb" || now.enlarged || !canvas || !hill) return;
    const [top, bottom] = [Math.min(canvas.top, hill.top), Math.max(canvas.bottom, hill.bottom)];
    scrollBy(0, Math.min(top, Math.max(0, bottom - innerHeight)));
  }, [isClimbing]);
}

function sentences({ kind, fit, number }: Shown, hill: Hill): Note[] {
  if (kind === "hand") return [note(shows("refit") ? "climb.hill.score" : "player.score_arrow")];
  if (number !== null && position.value < timeline.value.length - 1)
    return hill.slice ? [] : [note("climb.hill.key")];
  const told = fit.climbs.map((climb) => climb.explanation);
  if (number === null && !fit.climbs[0]?.arrived) return [note("climb.hill.planned"), ...told];
  if (now.unstandardised && kind === "fit" && told.length === 1) return [...told, note("climb.hill.raw")];
  // That Poisson's hill has one peak can be seen, and is said only where there is room.
  const hasRemarks = now.enlarged === "hill" || (fit.model !== "poisson" && told.length === 1);
  return hasRemarks ? [...told, ...hill.notes] : told;
}

function Explanation({ moment, hill }: { moment: Shown; hill: Hill }) {
  const { kind, fit } = moment;
  const isRoutine = kind !== "hand" && fit.climbs.length === 1 && fit.climbs[0]?.arrived && !hill.region;
  return (
    <div class={`hill-notes ${isRoutine ? "routine" : ""}`} data-testid="hill-notes">
      <Notes
        notes={[
          ...sentences(moment, hill),
          hill.slice && kind === "iterate" ? note("climb.hill.shadow") : (hill.region?.note ?? hill.slice),
        ]}
      />
    </div>
  );
}
