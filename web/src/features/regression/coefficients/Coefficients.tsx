/** The coefficients: the selected one in words, over a table that is also their forest plot. */

import { useId } from "preact/hooks";
import type { Coefficient, Figure, ProfileInterval, Range, Regression } from "../../../core";
import { clamp } from "../../../plot/scales";
import { useQuery } from "../../../python/query";
import { note, say, t } from "../../../text/language";
import { formatFigure, formatP } from "../../../text/numbers";
import { Notes } from "../../../ui/Notes";
import { Scroller } from "../../../ui/Scroller";
import { Answer } from "../../../work/components/Answer";
import { Totals } from "../../../work/components/Figures";
import { ViewCheck } from "../../../work/components/ViewCheck";
import { regression, settledModel } from "../../../work/fits";
import { TRAITS } from "../../../work/scene/models";
import { now, update, view } from "../../../work/state";
import { ModelTitle } from "../ModelTitle";
import { ForestAxis, ForestStrip, forestDomain } from "./Forest";
import "./coefficients.css";

const keyOf = ({ part, name }: Coefficient) => `${part} ${name}`;
const sentenceOf = ({ words, remarks }: Coefficient) =>
  [...(words ? [words] : []), ...remarks].map(say).join(" ");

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
  const ratio = part === "zero" || TRAITS[fit.model].is_binary ? "odds_ratio" : "rate_ratio";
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
    <table class="forest" data-testid={`coefficients-${part}`}>
      {share && <caption>{say(share)}</caption>}
      <thead>
        <tr>
          <th>{t(part === "zero" ? "coefficients.head.zero_part" : "coefficients.head.term")}</th>
          <th class="strip">
            <span class="visually-hidden">{t("coefficients.plot")}</span>
            {rows.length > 1 && <ForestAxis domain={domain} isLog={isLog} />}
          </th>
          <th class="number">
            {t(isLog ? `coefficients.head.${ratio}` : "coefficients.change")}
            {kinds}
          </th>
          <th class="number">
            {t("coefficients.head.estimate")}
            {kinds}
          </th>
          <th class="number">{t(view.value.robust ? "coefficients.robust_se" : "coefficients.head.se")}</th>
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
  const digits = row.ratio ? digitsFor(row.ratio) : 3;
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
      <td class="number">{formatFigure(row.se, 4)}</td>
      <td class="number">{formatP(row.p, 2)}</td>
    </tr>
  );
}

/** Enough digits to tell a ratio from the ends of its interval, and those from 1. */
function digitsFor([, low = null, high = null]: Figure[]): number {
  if (!low || !high) return 3;
  const fromOne = clamp(Math.ceil(1 - Math.log10(Math.min(Math.abs(low - 1), Math.abs(high - 1)))), 3, 5);
  return clamp(Math.ceil(1.5 - Math.log10(high / low - 1)), fromOne, 8);
}

function between(ends: Figure[], digits: number, runsOff: boolean[] = []): string {
  if (ends.every((end, side) => end === null && !runsOff[side])) return "";
  const [low = "", high = ""] = ends.map((end, side) =>
    end === null && runsOff[side] ? `${side ? "" : "−"}∞` : formatFigure(end, digits),
  );
  // It may fold after its first end, and nowhere else.
  return t("app.between", { low, high }).replace(/ (?=\S+$)/, "\u00a0");
}
