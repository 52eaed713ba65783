/** The coefficients: the selected one in words, over a table that is also their forest plot. */

import { useId } from "preact/hooks";
import type { Coefficient, ProfileInterval, Range, Regression } from "../../../core";
import { useQuery } from "../../../python/query";
import { note, say, t } from "../../../text/language";
import { formatFigure, formatFixed, formatP } from "../../../text/numbers";
import { CopyTable } from "../../../ui/copying/CopyTable";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { Totals } from "../../../work/components/Figures";
import { ViewCheck } from "../../../work/components/ViewCheck";
import { regression, settledModel } from "../../../work/fit/queries";
import { TRAITS } from "../../../work/scene/models";
import { now, update, view } from "../../../work/state";
import { ModelTitle } from "../ModelTitle";
import { ForestAxis, ForestStrip, forestDomain } from "./Forest";
import { ForestPicture } from "./ForestPicture";
import { between, cellsOf, digitsFor } from "./figures";
import { LevelPlots } from "./LevelPlots";
import "./coefficients.css";

const keyOf = ({ part, name }: Coefficient) => `${part} ${name}`;
const sentenceOf = ({ words, remarks }: Coefficient) =>
  [...(words ? [words] : []), ...remarks].map(say).join(" ");

function effectName({ model }: Regression, part: Coefficient["part"]): string {
  if (TRAITS[model].is_linear) return t("coefficients.change");
  return t(
    part === "zero" || TRAITS[model].is_binary
      ? "coefficients.head.odds_ratio"
      : "coefficients.head.rate_ratio",
  );
}

export function Coefficients() {
  const profiles = useQuery("profile", () =>
    view.value.profile ? { scene: settledModel.value, args: {} } : null,
  );
  // The profiles stand beside the fit that they belong to, and no other.
  const isCurrent = view.value.profile && profiles.fresh.value && regression.fresh.value && !now.dragging;
  const status =
    profiles.error.value ??
    profiles.progress.value?.note ??
    (regression.value.value?.hill?.region && note("coefficients.profile_note"));
  return (
    <Answer query={regression}>
      {(fit) => {
        const rows = fit.coefficients;
        const selected =
          rows.find((row) => keyOf(row) === now.pickedCoefficient) ??
          rows.find((row) => row.change) ??
          rows[0];
        return (
          <>
            <div class="bar spread">
              <ModelTitle />
              <Totals />
            </div>
            <Notes notes={fit.notes} />
            <LevelPlots effect={effectName(fit, "count")} isLog={!TRAITS[fit.model].is_linear} />
            {selected && (
              <p class="coefficient-words" data-testid="coefficient-words">
                {sentenceOf(selected)}
              </p>
            )}
            <Scroller label={t("coefficients.head.table")}>
              <Part
                fit={fit}
                part="count"
                selected={selected}
                profiles={isCurrent ? profiles.value.value : null}
              />
              <Part fit={fit} part="zero" selected={selected} profiles={null} />
            </Scroller>
            <div class="bar">
              <ViewCheck field="profile" />
              <ViewCheck field="robust" />
              <ViewCheck field="show_bands" />
              <ViewCheck field="show_distributions" />
            </div>
            {view.value.profile && status && <p class="hint">{say(status)}</p>}
            {view.value.profile && TRAITS[fit.model].has_zero_part && (
              <p class="hint">{t("coefficients.profile_parts")}</p>
            )}
            {view.value.robust && <p class="hint">{t("coefficients.robust_note")}</p>}
          </>
        );
      }}
    </Answer>
  );
}

interface PartProps {
  fit: Regression;
  part: Coefficient["part"];
  selected?: Coefficient;
  profiles: ProfileInterval[] | null;
}

function Part({ fit, part, selected, profiles }: PartProps) {
  const rows = fit.coefficients.filter((row) => row.part === part);
  if (rows.length === 0) return null;
  const isLog = rows[0]?.ratio !== null;
  const hasParts = TRAITS[fit.model].has_zero_part;
  const head = {
    term: t(hasParts ? `coefficients.head.${part}_part` : "coefficients.head.term"),
    effect: effectName(fit, part),
    se: t(view.value.robust ? "coefficients.robust_se" : "coefficients.head.se"),
    statistic: rows[0]?.statistic_name ?? "",
  };
  const picture = t("coefficients.plot") + (hasParts ? ` (${head.term})` : "");
  const share = part === "zero" && rows[0]?.words;
  const domain = forestDomain(
    rows.flatMap(({ change }, i) => (change ? [...change, ...(profiles?.[i]?.change ?? [])] : [])),
  );
  const kinds = (
    <>
      <div>{t("coefficients.wald")}</div>
      {profiles && <div class="profile">{t("coefficients.profile")}</div>}
    </>
  );
  return (
    <>
      <table class="forest" data-testid={`coefficients-${part}`}>
        {share && <caption>{say(share)}</caption>}
        <thead>
          <tr>
            <th>
              {head.term}
              <CopyTable cells={() => cellsOf(rows, profiles, head)} />
            </th>
            <th class="strip">
              <span class="visually-hidden">{t("coefficients.plot")}</span>
              {rows.length > 1 && <ForestAxis domain={domain} isLog={isLog} />}
            </th>
            <th class="number">
              {head.effect}
              {kinds}
            </th>
            <th class="number">
              {t("coefficients.head.estimate")}
              {kinds}
            </th>
            <th class="number">
              {head.se}
              <div>{t("coefficients.head.statistic", { name: head.statistic })}</div>
            </th>
            <th class="number">{t("coefficients.head.p")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <Row
              key={row.name}
              row={row}
              profile={profiles?.[i]}
              domain={domain}
              isSelected={row === selected}
            />
          ))}
        </tbody>
      </table>
      <ForestPicture name={picture} effect={head.effect} {...{ rows, profiles, domain }} />
    </>
  );
}

interface RowProps {
  row: Coefficient;
  profile?: ProfileInterval;
  domain: Range;
  isSelected: boolean;
}

function Row({ row, profile, domain, isSelected }: RowProps) {
  const id = useId();
  const select = () => update({ pickedCoefficient: keyOf(row) });
  const [effect = null, ...wald] = row.ratio ?? row.change ?? [];
  const digits = digitsFor(row);
  return (
    <tr class={isSelected ? "selected" : ""} onClick={select}>
      <th scope="row">
        <label>
          <input
            type="radio"
            name="coefficient"
            checked={isSelected}
            onChange={select}
            aria-describedby={id}
          />
          <span>
            {say(row.label)}
            {row.unit && <span class="unit">{say(row.unit)}</span>}
          </span>
        </label>
        <span id={id} hidden>
          {sentenceOf(row)}
        </span>
      </th>
      <td class="strip">
        {row.change && <ForestStrip domain={domain} change={row.change} profile={profile} />}
      </td>
      <td class="number">
        <strong>{formatFigure(effect, digits)}</strong>
        <div>{between(wald, digits)}</div>
        {profile && (row.ratio || row.change) && (
          <div class="profile">
            {between(row.ratio ? profile.ratio : profile.change, digits, profile.is_infinite)}
          </div>
        )}
      </td>
      <td class="number">
        {formatFigure(row.estimate, 5)}
        <div>{between([row.low, row.high], 4)}</div>
        {profile && <div class="profile">{between(profile.ends, 4, profile.is_infinite)}</div>}
      </td>
      <td class="number">
        {formatFigure(row.se, 4)}
        <div>{formatFixed(row.statistic, 2)}</div>
      </td>
      <td class="number">{formatP(row.p, 2)}</td>
    </tr>
  );
}
