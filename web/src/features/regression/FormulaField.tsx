/** The model in R's notation, as a formula or a whole call. A mistake is pointed at, and the last good model stays. */

import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import type { Scene } from "../../core";
import { useQuery } from "../../python/query";
import { columnLabel } from "../../text/labels";
import { say, t } from "../../text/language";
import { IconButton } from "../../ui/controls";
import { editUnderWay } from "../../work/busy";
import { followPlot, setFormula } from "../../work/edits/model";
import { regression, settled } from "../../work/fit/queries";
import { now, view } from "../../work/state";
import "./FormulaField.css";

/** A pasted call keeps its line breaks, since they end its comments. */
const MOST_LINES = 5;

export function FormulaField({ quotedNames }: { quotedNames: [string, string][] }) {
  const id = useId();
  /** What is being typed, until the work or its formula changes in some other way. */
  const draft = useSignal<{ text: string; origin: Scene; over: string | null; isRefused: boolean } | null>(
    null,
  );
  const typed = () =>
    draft.value?.origin === now.work.origin && draft.value.over === view.value.formula ? draft.value : null;
  const check = useQuery("check_formula", () => {
    const text = typed()?.isRefused ? typed()?.text : view.value.formula;
    return text ? { scene: settled.value, args: { text } } : null;
  });
  const text = typed()?.text ?? view.value.formula ?? regression.value.value?.formula ?? "";
  const { mistake, offer } = (check.question.value?.args.text === text && check.value.value) || {};

  async function take() {
    const sent = typed();
    if (!sent) return;
    const isTaken = await setFormula(sent.text).finally(editUnderWay());
    if (draft.value === sent) draft.value = isTaken ? null : { ...sent, isRefused: true };
  }
  return (
    <div class="formula-field">
      <div class="bar">
        <textarea
          class="grow"
          rows={Math.min(text.split("\n").length, MOST_LINES)}
          wrap="off"
          lang="en"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-label={t("formula.field.label")}
          aria-invalid={!!mistake}
          aria-describedby={id}
          value={text}
          onInput={({ currentTarget }) => {
            draft.value = {
              text: currentTarget.value,
              origin: now.work.origin,
              over: view.value.formula,
              isRefused: typed()?.isRefused ?? false,
            };
          }}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.isComposing) {
              event.preventDefault();
              take();
            }
            if (event.key === "Escape") draft.value = null;
          }}
          onBlur={take}
        />
        {view.value.formula !== null && (
          <IconButton
            icon="undo"
            label={t("formula.field.follow")}
            onClick={() => {
              draft.value = null;
              followPlot();
            }}
          />
        )}
      </div>
      <div id={id} role="status" data-testid="formula-note">
        {mistake && (
          <>
            <p class="quoted" lang="en">
              {text.slice(0, mistake.start)}
              <mark>{text.slice(mistake.start, mistake.end) || "\u00a0"}</mark>
              {text.slice(mistake.end)}
            </p>
            <p class="warning">
              {say(mistake.note)} {typed() && t("formula.field.stays")}
            </p>
          </>
        )}
        {!mistake && typed() && <p class="hint typing">{t("formula.field.enter")}</p>}
        {!typed() && offer && (
          <p class="hint">
            {say(offer.note)}{" "}
            <button type="button" class="link" onClick={() => setFormula(offer.text)}>
              {t("formula.field.use", { formula: offer.text })}
            </button>
          </p>
        )}
      </div>
      <StoredNames quotedNames={quotedNames} isNeeded={!!mistake} />
    </div>
  );
}

/** A formula takes the stored names, so wherever a column is shown under a label both are listed. */
function StoredNames({ quotedNames, isNeeded }: { quotedNames: [string, string][]; isNeeded: boolean }) {
  const names = quotedNames.filter(([name]) => columnLabel(name) !== name);
  if (!names.length) return null;
  return (
    <details class="stored-names hint" open={isNeeded}>
      <summary>{t("names.in_formulas")}</summary>
      <ul>
        {names.map(([name, quoted]) => (
          <li key={name}>
            {columnLabel(name)} <code lang="en">{quoted}</code>
          </li>
        ))}
      </ul>
    </details>
  );
}
