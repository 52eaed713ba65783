/** The climb: the hill, the log-likelihood by step, and the choice of climber. */
import { CLIMBERS } from "../../scene/types";
import { byHand, hand, regression, shownRegression } from "../../state/fits";
import { note } from "../../state/messages";
import { climbs, refit, shownStep } from "../../state/playback";
import { fitHidden } from "../../state/settings";
import { regressionIsStale } from "../../state/status";
import { dragging, setView, view } from "../../state/store";
import { t } from "../../text/language";
import { formatFigure, formatFixed } from "../../text/numbers";
import { Check, Select, Slider } from "../../ui/controls";
import { Instead, Notes, Panel } from "../../ui/Panel";
import { HillPlot } from "./HillPlot";
import { Trace, Transport } from "./Trace";

export function HillPanel() {
  const fit = shownRegression.value;
  return (
    <Panel name="hill" tools={<Climbers />}>
      {fit?.hill && !fitHidden.value ? (
        <>
          <div class={`hill-body ${regressionIsStale.value ? "stale" : ""}`}>
            <HillPlot hill={fit.hill} />
            <div class="trace">
              <LogLikelihood />
              <Trace />
              <Transport />
            </div>
          </div>
          <Explanation />
        </>
      ) : (
        <Instead>
          {fitHidden.value && <p>{t("page.fit_is_hidden")}</p>}
          {!fitHidden.value && dragging.value && view.value.live && <p>{t("page.hill.waits")}</p>}
          {!fitHidden.value && <Notes notes={[regression.error.value, ...(fit?.notes ?? [])]} />}
          {!fitHidden.value && <LogLikelihood />}
        </Instead>
      )}
    </Panel>
  );
}

function LogLikelihood() {
  const step = shownStep.value;
  return (
    <p class="loglik">
      {t("page.loglik")} <strong>{formatFixed(step?.loglik ?? null, 2)}</strong>
    </p>
  );
}

function Climbers() {
  const { climber, race, learning_rate: rate } = view.value;
  const replay = (change: Parameters<typeof setView>[0]) => {
    setView(change);
    refit();
  };
  return (
    <>
      <span class="grow" />
      {(climber === "fixed" || race) && (
        <Slider
          label={t("page.rate")}
          min={-12}
          max={0}
          step={0.1}
          value={Math.log10(rate)}
          text={formatFigure(rate, 2)}
          onChange={(power) => setView({ learning_rate: Number((10 ** power).toPrecision(2)) })}
        />
      )}
      <Select
        bare
        label={t("page.climber")}
        value={climber}
        options={CLIMBERS.map((name) => [name, t(`page.climber.${name}`)])}
        onChange={(name) => replay({ climber: name })}
      />
      <Check label={t("page.view.race")} value={race} onChange={(on) => replay({ race: on })} />
    </>
  );
}

function Explanation() {
  const [b0 = null, b1 = null] = byHand.value.value?.score ?? [];
  const told = hand.value
    ? [note("page.hill.score", { b0, b1 })]
    : climbs.value.map((climb) => climb.explanation);
  const style = view.value.race ? "hill-notes of-race" : "hill-notes";
  return <Notes class={style} notes={[...told, ...(shownRegression.value?.hill?.notes ?? [])]} />;
}
