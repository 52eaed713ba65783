"""The result of `tallyhill.fit`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from tallyhill.api.check import Check as Check
from tallyhill.api.display import Columns, NamedMatrix, shortened, text_table
from tallyhill.api.features import as_feature
from tallyhill.api.inputs import exposure_of, names_of, require_choice, require_exposure, table_of
from tallyhill.api.model_frame import ModelFrame
from tallyhill.api.pickles import dataset_to_keep, table_to_keep
from tallyhill.api.plotting import require_matplotlib
from tallyhill.api.regression_html import regression_html
from tallyhill.arrays import Vector
from tallyhill.checks.compare import compare
from tallyhill.checks.diagnostics import diagnostics
from tallyhill.checks.verdict import verdict
from tallyhill.data.table import Column, Table
from tallyhill.formula import Model, Term
from tallyhill.formula.models import model_label
from tallyhill.formula.terms import Offset
from tallyhill.glm import inference, influence, nested
from tallyhill.glm.fit import Fit, as_used
from tallyhill.glm.intervals.profile import profile_intervals
from tallyhill.glm.models import MODELS
from tallyhill.glm.predict import Prediction, exposure_for
from tallyhill.notes import InputError, Note
from tallyhill.report.deviance import term_method
from tallyhill.report.goodness import goodness_of_fit
from tallyhill.report.meaning import meaning
from tallyhill.scene.prediction import coded
from tallyhill.steps import finish
from tallyhill.strict_json import Json, plain

if TYPE_CHECKING:
    from tallyhill.plot.figure import NotebookFigure

Coefficients = dict[str, float | None]
Interval = Literal["wald", "profile"]
Residual = Literal["deviance", "pearson", "response"]
Coverage = Literal["confidence", "prediction"]
PlotKind = Literal["fit", "checks"]

_RESIDUALS = {
    "deviance": influence.deviance_residuals,
    "pearson": influence.pearson_residuals,
    "response": influence.response_residuals,
}


@dataclass(frozen=True, eq=False)
class Regression:
    """None stands for what is undefined, or does not apply to the model."""

    model: Model
    status: str
    notes: list[str]
    n: int
    loglik: float | None
    aic: float | None
    coef: Coefficients
    se: Coefficients
    p: Coefficients
    deviance: float | None
    null_deviance: float | None
    df_resid: int
    pearson_chi2: float | None
    dispersion: float | None
    theta: float | None
    zero_coef: Coefficients | None
    zero_se: Coefficients | None
    _fit: Fit = field(repr=False)
    _frame: ModelFrame = field(repr=False)
    _robust: bool = field(repr=False)

    def __getstate__(self) -> dict[str, Any]:
        fitted, frame = self._fit, self._frame
        data = dataset_to_keep(fitted.data, fitted.spec.columns)
        exposure = None if data.exposure is None else frame.exposure
        table = table_to_keep(frame.table, {*fitted.spec.columns, data.target, exposure}, data.rows)
        categorical = tuple(name for name in frame.categorical if name in table.names)
        frame = replace(frame, table=table, categorical=categorical, exposure=exposure, data=data)
        state = {f.name: getattr(self, f.name) for f in fields(self)}
        return state | {"_fit": replace(fitted, data=data), "_frame": frame}

    def __repr__(self) -> str:
        spec = self._fit.spec
        formula = f"{self._fit.data.target} ~ {_side(map(str, spec.terms), spec.has_intercept)}"
        if self.zero_coef is not None:
            formula += f" | {_side(map(str, spec.zero_terms), spec.has_zero_intercept)}"
        parts = [self.model, shortened(formula)]
        parts += [f"exposure {shortened(self._exposure)}"] if self._exposure else []
        parts += [f"{self.n:,} row{'s' * (self.n != 1)}"] + [self.status] * (self.status != "ok")
        return f"<Regression: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        return regression_html(
            self._fit, self._robust, self._title, [*self._parts, *self.notes], self.to_dict()
        )

    @property
    def _exposure(self) -> str | None:
        """Its column, or what a formula's offset makes of the columns."""
        offset = self._fit.spec.offset
        return None if self._fit.data.exposure is None else offset.label if offset else self._frame.exposure

    @property
    def _title(self) -> str:
        title = f"{model_label(self.model)}: {self._fit.data.target}, {Note('api.rows', n=self.n)}"
        return f"{title}, {Note('api.exposure', name=self._exposure)}" if self._exposure else title

    @property
    def _parts(self) -> list[str]:
        """Each part's formula, if there are two. It shows which of them has an offset."""
        if self.zero_coef is None:
            return []
        spec, exposure = self._fit.spec, self._frame.exposure
        offset = spec.offset or (Offset.of_exposure(exposure) if exposure else None)

        count = _side((term.text for term in spec.terms), spec.has_intercept, offset)
        zero = _side((term.text for term in spec.zero_terms), spec.has_zero_intercept, spec.zero_offset)
        return [str(Note("api.parts", count=count, zero=zero))]

    def to_dict(self, intervals: Interval = "wald") -> Json:
        """What `tallyhill fit --json` prints."""
        applies = {
            "deviance": self.zero_coef is None,
            "dispersion": self._fit.model.estimates_dispersion,
            "theta": "spread" in self._fit.model.parts,
            "zero_coef": self.zero_coef is not None,
            "zero_se": self.zero_coef is not None,
        }
        figures = {
            f.name: getattr(self, f.name) for f in fields(self) if f.repr and applies.get(f.name, True)
        }
        return {**figures, "intervals": plain(self.intervals(intervals))}

    def intervals(self, method: Interval = "wald") -> dict[str, tuple[float, float] | None]:
        """95% intervals for `coef`: Wald's, from `se`, or those of the profile likelihood."""
        require_choice(method, Interval)
        wald = (inference.wald_interval(self._fit, estimate) for estimate in self._estimates)
        ends = self._profile if method == "profile" else wald
        return {
            name: None if math.isnan(low) and math.isnan(high) else (float(low), float(high))
            for name, (low, high) in zip(self.coef, ends, strict=False)
        }

    def coefficients(self, intervals: Interval = "wald") -> Columns:
        """A row for each coefficient: the count part's, then the zero part's, whose intervals are always Wald's."""
        require_choice(intervals, Interval)
        found = self._estimates
        ends = np.array([inference.wald_interval(self._fit, estimate) for estimate in found])
        if intervals == "profile":
            ends[: len(self._profile)] = self._profile
        return Columns(
            part=np.array([e.part for e in found]),
            term=np.array([e.name for e in found]),
            estimate=np.array([e.value for e in found]),
            se=np.array([e.se for e in found]),
            statistic=np.array([e.statistic for e in found]),
            p=np.array([inference.p_value(self._fit, e) for e in found]),
            low=ends[:, 0],
            high=ends[:, 1],
        )

    @np.errstate(all="ignore")
    def covariance(self, robust: bool | None = None) -> NamedMatrix:
        """Of the coefficients, as R's `vcov` gives it. It is HC0 if the fit is robust, unless `robust` says otherwise.

        With a zero part, the names begin with `count_` or `zero_`, as in pscl.
        """
        matrix = inference.covariance_of_estimates(self._fit, self._robust if robust is None else robust)
        names = [e.name if self.zero_coef is None else f"{e.part}_{e.name}" for e in self._estimates]
        rows = (dict(zip(names, row, strict=True)) for row in matrix.tolist())
        return NamedMatrix(zip(names, rows, strict=True))

    @cached_property
    def _estimates(self) -> list[inference.Estimate]:
        return inference.estimates(self._fit, self._robust)

    @cached_property
    def _profile(self) -> list[tuple[float, float]]:
        return [(low, high) for low, high in profile_intervals(self._fit)]

    @cached_property
    def _dropped(self) -> list[tuple[Term, nested.Drop]]:
        return list(nested.drop1(self._fit))

    def drop1(self) -> list[Json]:
        """The test of each term that no interaction holds, as R's `drop1` gives it."""
        return [
            plain({"term": str(term), "df": d.df, "statistic": d.statistic, "p": d.p})
            for term, d in self._dropped
        ]

    def residuals(self, kind: Residual | None = None) -> Vector:
        """One for each row of the data, and NaN in a row that was not fitted.

        As in R, the default is the deviance residual, or Pearson's for a model with a zero part.
        """
        has_deviance = self.zero_coef is None
        if kind is None:
            kind = "deviance" if has_deviance else "pearson"
        require_choice(kind, Residual)
        if kind == "deviance" and not has_deviance:
            raise InputError("api.no_deviance")
        return self._fit.data.in_table(_RESIDUALS[kind](self._fit), self._frame.table)

    def influence(self) -> Columns:
        """Columns with a value for each row of the data, which is NaN in a row that was not fitted."""
        fit, table = self._fit, self._frame.table
        return Columns(
            {name: fit.data.in_table(measure(fit), table) for name, measure in influence.MEASURES.items()}
        )

    @np.errstate(all="ignore")
    def predict(self, data: Any = None, exposure: Any = None) -> Vector:
        """The expected count of each row. NaN where a feature is missing, or has a level that the fit never saw.

        Without `data`, the rows are those that `fit` was given.
        """
        return self._prediction(data, exposure).mean()

    @np.errstate(all="ignore")
    def predictions(
        self, data: Any = None, exposure: Any = None, *, interval: Coverage = "confidence"
    ) -> Columns:
        """`predict` with a 95% interval, and the count part's linear predictor with its standard error.

        The interval is for the mean, or with "prediction" for a new count.
        """
        require_choice(interval, Coverage)
        found = self._prediction(data, exposure)
        ends = found.mean_interval() if interval == "confidence" else found.count_interval()
        if ends is None:
            raise InputError("api.no_count_interval")
        # Where the predictor runs off to infinity, its uncertainty cannot be told from the curvature.
        diverges = found.diverges()
        low, high, se = (np.where(diverges, np.nan, column) for column in (*ends, found.link_se()))
        return Columns(mean=found.mean(), low=low, high=high, link=found.predictors()[0], link_se=se)

    def _prediction(self, data: Any, exposure: Any) -> Prediction:
        table, fitted = self._frame.table if data is None else table_of(data), self._fit
        names = as_used(fitted.spec).columns_besides_exposure
        if fitted.data.exposure is None:
            return Prediction.at(fitted, self._values(table, names), len(table))
        exposures, own = self._exposures(table, exposure), self._frame.exposure
        # An exposure that is given stands for its column in the zero part's offset too.
        is_shared = fitted.spec.zero_offset is not None and own in fitted.spec.zero_offset.columns
        given = {own: exposures + np.zeros(len(table))} if own and is_shared else {}
        values = self._values(table, (name for name in names if name not in given)) | given
        return replace(Prediction.at(fitted, values, len(table)), offset=np.log(exposures))

    def _values(self, table: Table, names: Iterable[str]) -> dict[str, Vector]:
        return {name: _like(table[name], self._fit.data.feature(name)) for name in names}

    def _exposures(self, table: Table, given: Any) -> Vector | float:
        """Those given, or else the exposure's column, or else what a formula's offset makes of its columns."""
        offset = self._fit.spec.offset
        if given is not None or offset is None or offset.column:
            return exposure_of(table, given, str(self._exposure))
        require_exposure(table, offset.columns)
        return exposure_for(self._fit, self._values(table, offset.columns), 1.0)

    def check(self) -> Check:
        data = self._fit.data
        whole = replace(self._fit, data=replace(data, features=(*data.features, *self._frame.left_out())))
        found = verdict(whole)
        text = " ".join([f"{found.headline}.", *map(str, found.evidence)])
        plots = None if found.kind == "not_checked" else plain(diagnostics(self._fit))
        return Check(found.kind, text, [str(as_feature(term)) for term in found.terms], found.model, plots)

    def plot(
        self, kind: PlotKind = "fit", *, x: str | Iterable[str] | None = None, by: str | None = None
    ) -> "NotebookFigure":
        """A matplotlib figure of the fit along each of its columns, or of `check()`.

        `x` names the columns to draw along, and `by` the one whose groups each get a colour and a curve.
        """
        require_matplotlib()
        from tallyhill.plot.fit import fit_figure

        require_choice(kind, PlotKind)
        if kind == "checks":
            return self.check().plot()
        return fit_figure(self._fit, self._title, self._exposure, None if x is None else names_of(x), by)

    def compare(self) -> dict[str, float]:
        """The AIC of each model that can be ranked on these rows and terms, the best first."""
        models = [name for name, model in MODELS.items() if model.is_comparable]
        ranking = finish(compare(self._fit.data, self._fit.spec, models))
        return {
            ranked.fit.spec.model: ranked.fit.aic for ranked in ranking if not math.isnan(ranked.delta_aic)
        }

    @np.errstate(all="ignore")
    def summary(self, intervals: Interval = "wald", drop1: bool = False) -> str:
        """What `tallyhill fit` prints."""
        fitted = self._fit
        table = self.coefficients(intervals)
        lines = [self._title, *self._parts, *self.notes]
        kind = intervals if intervals == "wald" or self.zero_coef is None else "mixed"
        lines.append(str(Note(f"api.intervals.{kind}")))
        keys = ("term", "estimate", "se", "low", "high", "statistic", "p")
        headings = ["estimate", "std. error", "2.5%", "97.5%", inference.statistic_name(fitted), "p"]
        for part in ("count", "zero") if self.zero_coef is not None else ("count",):
            found = [estimate for estimate in self._estimates if estimate.part == part]
            rows = zip(*(table[key][table["part"] == part] for key in keys), strict=True)
            title = "" if self.zero_coef is None else f"{part} part"
            lines += ["", *text_table([title, *headings], rows), ""]
            lines += dict.fromkeys(str(said) for estimate in found if (said := meaning(fitted, estimate)))
        if drop1:
            header = ["term", "df", "F" if fitted.model.estimates_dispersion else "χ²", "p"]
            method = term_method(fitted, self._dropped) or [Note("tests.no_terms")]
            lines += [
                "",
                *text_table(header, (test.values() for test in self.drop1())),
                "",
                *map(str, method),
            ]
        if goodness := goodness_of_fit(fitted):
            lines += ["", *map(str, goodness)]
        figures = {k: v for k, v in self.to_dict().items() if isinstance(v, float) or k == "df_resid"}
        return "\n".join([*lines, "", "   ".join(f"{name} {value:.8g}" for name, value in figures.items())])


def _side(terms: Iterable[str], has_intercept: bool, offset: Offset | None = None) -> str:
    """One side of a formula."""
    addends = ["0"] * (not has_intercept) + [*terms]
    return " + ".join([*(addends or ["1"]), *([offset.text] if offset else [])])


def _like(column: Column, fitted: Column) -> Vector:
    """New values, coded as the fit's own column is."""
    column.require_like(fitted.kind)
    return coded(column, fitted)
