"""`tallyhill.anova` and its result."""

from dataclasses import dataclass, field, fields

from tallyhill.api import display
from tallyhill.api.regression import Regression
from tallyhill.glm import nested
from tallyhill.notes import InputError
from tallyhill.report.deviance import in_figures
from tallyhill.strict_json import Json, plain


@dataclass(frozen=True)
class Anova:
    """None stands for what is undefined, or does not apply to the model."""

    test: str
    deviance: float
    df: int
    statistic: float | None
    p: float | None
    dispersion: float | None
    aic: tuple[float | None, float | None]
    _text: str = field(repr=False)

    def __repr__(self) -> str:
        statistic, p = ("undefined" if v is None else f"{v:.4g}" for v in (self.statistic, self.p))
        return f"<Anova: {self.test} {statistic}, df {self.df}, p {p}>"

    def _repr_html_(self) -> str:
        cells: dict[str, object] = {
            "drop in deviance": display.to_two_decimals(self.deviance),
            "df": self.df,
            "F" if self.test == "F" else "χ²": self.statistic,
            "p": display.p_value(self.p),
        }
        for which, aic in zip(("smaller", "larger"), self.aic, strict=True):
            if aic is not None:
                cells[f"AIC of the {which}"] = display.to_two_decimals(aic)
        return display.block(
            display.table(list(cells), [list(cells.values())]), display.paragraph(self._text)
        )

    def to_dict(self) -> Json:
        return plain({f.name: getattr(self, f.name) for f in fields(self) if f.repr})

    def summary(self) -> str:
        return self._text


def anova(smaller: Regression, larger: Regression) -> Anova:
    """Test a model against a larger one that contains it, as R's `anova` does.

    Raises `InputError` unless they are nested, of one kind, and fitted to the same rows.
    """
    if not (isinstance(smaller, Regression) and isinstance(larger, Regression)):
        raise InputError("api.not_fits")
    drop = nested.anova(smaller._fit, larger._fit)
    statistic, p, dispersion = plain([drop.statistic, drop.p, drop.scale.value if drop.scale else None])
    text = " ".join(map(str, in_figures(drop, nested.deviances_compare(larger._fit)))).replace("\u00a0", " ")
    test = "F" if drop.scale else "chi2"
    return Anova(test, drop.deviance, drop.df, statistic, p, dispersion, (smaller.aic, larger.aic), text)
