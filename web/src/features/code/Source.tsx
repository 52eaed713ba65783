/** The Python: the source that is running for a panel, beside its formulas and present values. */

import { useSignal } from "@preact/signals";
import type { Figure } from "../../core";
import { useQuery } from "../../python/query";
import { say, t } from "../../text/language";
import { formatFigure } from "../../text/numbers";
import { Select } from "../../ui/controls";
import { Formula } from "../../ui/Formula";
import { Scroller } from "../../ui/Scroller";
import { FigureList } from "../../ui/tables";
import { Answer } from "../../work/components/Answer";
import { settled } from "../../work/fit/queries";
import { tabNamed } from "../../work/screen/places";
import { now } from "../../work/state";
import "./Source.css";

const PANELS = ["climb", "pairs", "coefficients", "check", "compare", "score", "simulate", "terms", "fast"];
const TITLES: Record<string, string> = {
  climb: "app.panel.hill",
  pairs: "app.panel.pairs",
  compare: "app.part.compare",
};
const titleOf = (name: string) => t(TITLES[name] ?? `app.tab.${name}`);
const listed = (figures: Figure[]) => figures.map((figure) => formatFigure(figure, 4)).join(", ");

export function Source() {
  const panel = useSignal(PANELS.find((name) => tabNamed(name) === now.tabBefore) ?? "climb");
  const query = useQuery("running_source", () => ({
    scene: settled.value,
    args: { panel: panel.value },
  }));
  return (
    <>
      <Select
        label={t("code.viewer.behind")}
        value={panel.value}
        options={PANELS.map((name) => [name, titleOf(name)])}
        onChange={(name) => {
          panel.value = name;
        }}
      />
      <Answer query={query}>
        {({ functions, values }) => (
          <Scroller label={t("code.viewer.source")} class="source">
            <FigureList
              testId="present-values"
              entries={values.map(([name, figures]) => [say(name), listed(figures)])}
            />
            {functions.map(({ name, file, code }) => (
              <article key={name}>
                <div class="bar">
                  <Formula name={name} />
                  <span class="grow" />
                  <span class="hint" lang="en">
                    {file}
                  </span>
                </div>
                <pre lang="en" data-file={file}>
                  {code.map(([kind, text], i) => (
                    <span key={i} class={kind}>
                      {text}
                    </span>
                  ))}
                </pre>
              </article>
            ))}
          </Scroller>
        )}
      </Answer>
    </>
  );
}
