/** Keep a model, change it, and see the test between the two. */
import type { BaselineTest } from "../../../core";
import { useQuery } from "../../../python/query";
import { note, t } from "../../../text/language";
import { isolated } from "../../../text/names";
import { formatFixed } from "../../../text/numbers";
import { Notes } from "../../../ui/Notes";
import { Table } from "../../../ui/tables";
import { until } from "../../../work/busy";
import { regression, settled, settledModel } from "../../../work/fit/queries";
import { isStale } from "../../../work/fit/staleness";
import { now, update } from "../../../work/state";

const presentFormula = () => regression.value.value?.formula ?? "";

/** A formula that has just been typed is fitted first. */
export async function keepAsBaseline() {
  const { origin } = now.work;
  await until(() => !now.editsUnderWay && regression.fresh.value);
  if (now.work.origin !== origin) return;
  const roles = Object.fromEntries(settled.value.columns.map(({ name, role }) => [name, role]));
  update({ baseline: { view: settled.value.view, roles, formula: presentFormula() } });
}

export function BaselineModel() {
  const { baseline } = now;
  const query = useQuery(
    "baseline_test",
    () =>
      now.baseline && {
        scene: settledModel.value,
        args: { view: now.baseline.view, roles: now.baseline.roles },
      },
  );
  const found = query.value.value;
  return (
    <section class="baseline">
      <div class="bar">
        <button type="button" onClick={keepAsBaseline}>
          {t("tests.keep")}
        </button>
        {baseline ? (
          <button type="button" onClick={() => update({ baseline: null })}>
            {t("tests.forget")}
          </button>
        ) : (
          <span class="hint">{t("tests.keep_hint")}</span>
        )}
      </div>
      {baseline && (
        <div class={`answer ${isStale(query) ? "stale" : ""}`} data-testid="anova" data-p={found?.p}>
          <Notes class="callout" notes={found?.finding ?? [query.error.value ?? note("app.working")]} />
          {found && <SideBySide {...found} formulas={[baseline.formula, presentFormula()]} />}
        </div>
      )}
    </section>
  );
}

function SideBySide({ models, by_deviance, formulas }: BaselineTest & { formulas: string[] }) {
  const isOneKind = new Set(models.map(({ model }) => model)).size === 1;
  const hasAic = models.some(({ aic }) => aic !== null);
  const nameOf = ({ model }: BaselineTest["models"][number], k: number) => (
    <>
      <strong>{t(k ? "tests.present" : "tests.kept")}</strong>{" "}
      {!isOneKind && `${t(`regression.model.${model}`)}, `}
      <span lang="en">{isolated(formulas[k] ?? "")}</span>
    </>
  );
  return (
    <Table
      class="test-table"
      rows={models}
      columns={[
        [t("regression.model"), nameOf],
        [t("tests.head.coefficients"), ({ coefficients }) => coefficients],
        by_deviance && [t("tests.head.deviance"), ({ deviance }) => formatFixed(deviance, 2)],
        !by_deviance && [t("climb.loglik"), ({ loglik }) => formatFixed(loglik, 2)],
        hasAic && ["AIC", ({ aic }) => formatFixed(aic, 1)],
      ]}
    />
  );
}
