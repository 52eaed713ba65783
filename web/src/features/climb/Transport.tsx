/** Under the hill: play, the trace of the log-likelihood as the scrubber, and the climber. */

import { batch } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Climb, View } from "../../core";
import { Figure, type Size } from "../../plot/Figure";
import type { Pixel } from "../../plot/input";
import { clamp } from "../../plot/scales";
import { t } from "../../text/language";
import { formatFigure } from "../../text/numbers";
import { IconButton, Slider } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { setView } from "../../work/changes";
import { shown, stepsUpTo, timeline } from "../../work/moment";
import { pause, play, playing, position, refit, seek } from "../../work/playback";
import { CLIMBERS } from "../../work/scene/choices";
import { openTab } from "../../work/screen/places";
import { now, type Shown, view } from "../../work/state";
import { raceWith } from "./race";
import { traceRange } from "./Trace";
import "./Transport.css";

function stepInWords({ kind, fit, number }: Shown): string {
  if (kind === "hand") return t("climb.by_hand");
  const last = timeline.value.at(-1) ?? 0;
  if (number === null && !fit.climbs[0]?.arrived) return t("climb.best_fit");
  return t("climb.step_number", { step: number ?? last, last });
}

export function Transport({ moment }: { moment: Shown }) {
  const { climber, race, learning_rate: rate } = view.value;
  const text = stepInWords(moment);
  return (
    <>
      <div class="bar transport">
        <IconButton
          icon={playing.value ? "pause" : "play"}
          class="play"
          label={t(playing.value ? "climb.pause" : "climb.play")}
          onClick={playing.value ? pause : moment.kind === "hand" ? refit : play}
        />
        <Scrubber moment={moment} text={text} />
        <span class="step" aria-hidden="true" data-testid="step">
          {text}
        </span>
        <ClimberMenu />
      </div>
      {(climber === "fixed" || race) && (
        <Slider
          label={t("climb.rate")}
          min={-12}
          max={0}
          step={0.1}
          value={Math.log10(rate)}
          text={formatFigure(rate, 2)}
          onChange={(power) => setView({ learning_rate: Number((10 ** power).toPrecision(2)) })}
        />
      )}
    </>
  );
}

function Scrubber({ moment, text }: { moment: Shown; text: string }) {
  const { kind, fit, number } = moment;
  const [numbers, [low, high]] = [timeline.value, traceRange(fit)];
  function draw({ width, height, em }: Size): [ComponentChildren] {
    const inset = 0.5 * em;
    const pixel = (step: Climb["steps"][number]): Pixel => [
      inset + ((width - 2 * inset) * numbers.indexOf(step.number)) / Math.max(numbers.length - 1, 1),
      inset + (height - 2 * inset) * clamp((high - (step.loglik ?? low)) / (high - low), 0, 1),
    ];
    const outline = (steps: Climb["steps"]) => (steps.length ? `M${steps.map(pixel).join("L")}` : "");
    const isOn = (climb: Climb) => kind !== "hand" && (number !== null || climb.arrived);
    const [lead] = fit.climbs;
    const reached = lead && isOn(lead) && stepsUpTo(lead, number).at(-1);
    // In a race the knob goes on, level, after the first climber has stopped.
    const latest = reached && { ...reached, number: numbers[position.value] ?? 0 };
    return [
      <>
        {fit.climbs.toReversed().map((climb) => (
          <g key={climb.climber} class={`climber-${climb.climber}`}>
            <path class="curve ahead" d={outline(climb.steps)} />
            {isOn(climb) && <path class="curve" d={outline(stepsUpTo(climb, number))} />}
          </g>
        ))}
        {latest && (
          <circle
            class={`iterate climber-${lead.climber}`}
            cx={pixel(latest)[0]}
            cy={pixel(latest)[1]}
            r={0.45 * em}
          />
        )}
      </>,
    ];
  }
  return (
    <div class="scrubber">
      <Figure name="" description="">
        {draw}
      </Figure>
      <input
        type="range"
        min={0}
        max={Math.max(numbers.length - 1, 0)}
        value={position.value}
        aria-label={t("climb.step")}
        aria-valuetext={text}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function ClimberMenu() {
  const { climber, race } = view.value;
  const isRace = race || (shown.value?.fit.climbs.length ?? 0) > 1;
  return (
    <Menu label={t(isRace ? "canvas.view.race" : `climb.climber.${climber}`)} name="climber">
      <Climbers />
    </Menu>
  );
}

function Climbers() {
  const replay = (change: Partial<View>) =>
    batch(() => {
      refit();
      setView(change);
    });
  return (
    <>
      {CLIMBERS.map((climber) => (
        <Item
          key={climber}
          value={climber}
          current={climber === view.value.climber}
          onClick={() => replay({ climber })}
        >
          {t(`climb.method.${climber}`)}
        </Item>
      ))}
      <hr />
      <Item value="race" current={view.value.race} onClick={() => replay({ race: !view.value.race })}>
        {t("climb.race_all")}
      </Item>
      {now.path && (
        <Item value="student" onClick={() => raceWith(null)}>
          {t("code.race.leave")}
        </Item>
      )}
      <Item value="score" onClick={() => openTab("score")}>
        {t("app.tab.score")}
      </Item>
    </>
  );
}
