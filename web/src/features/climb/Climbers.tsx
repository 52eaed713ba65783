/** The choice of climber, and the learning rate of the one that has a fixed step. */

import { batch } from "@preact/signals";
import type { View } from "../../core";
import { t } from "../../text/language";
import { formatFigure } from "../../text/numbers";
import { Slider } from "../../ui/controls";
import { Item, Menu } from "../../ui/popups";
import { setView } from "../../work/edits/scene";
import { climbAgain } from "../../work/fit/playback";
import { CLIMBERS } from "../../work/scene/view";
import { openTab } from "../../work/screen/places";
import { now, view } from "../../work/state";
import { raceWith } from "./race";

export function LearningRate() {
  const { climber, race, learning_rate: rate } = view.value;
  if (climber !== "fixed" && !race) return null;
  return (
    <Slider
      label={t("climb.rate")}
      min={-12}
      max={0}
      step={0.1}
      value={Math.log10(rate)}
      text={formatFigure(rate, 2)}
      onChange={(power) => setView({ learning_rate: Number((10 ** power).toPrecision(2)) })}
    />
  );
}

export const ClimberMenu = () => (
  <Menu label={t("climb.optimiser")} name="climber">
    <Climbers />
  </Menu>
);

function Climbers() {
  const replay = (change: Partial<View>) =>
    batch(() => {
      climbAgain();
      setView(change);
    });
  return (
    <>
      <h2>{t("climb.optimiser_hint")}</h2>
      {CLIMBERS.map((climber) => (
        <Item
          key={climber}
          value={climber}
          current={climber === view.value.climber}
          onClick={() => replay({ climber })}
        >
          <span>
            {t(`climb.method.${climber}`)}
            <span class="hint">{t(`climb.steps_by.${climber}`)}</span>
          </span>
        </Item>
      ))}
      <hr />
      <Item value="race" current={view.value.race} onClick={() => replay({ race: !view.value.race })}>
        {t("climb.race_all")}
      </Item>
      {now.studentPath && (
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
