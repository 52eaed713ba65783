"""A regression as a notebook shows it."""

from collections.abc import Sequence

from tallyhill.api import display
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import estimates, statistic_name
from tallyhill.notes import Note
from tallyhill.report.coefficients import Coefficient, coefficients
from tallyhill.strict_json import Json

_SYMBOLS = {"loglik": "log-likelihood", "aic": "AIC", "deviance": "deviance", "df_resid": "residual df"}
_SPREADS = {"dispersion": "dispersion", "theta": "θ"}


def regression_html(fit: Fit, robust: bool, title: str, notes: Sequence[str], figures: Json) -> str:
    """`figures` are those of `Regression.to_dict`."""
    named = list(zip(estimates(fit), coefficients(fit, robust), strict=True))
    tables = []
    for part in dict.fromkeys(estimate.part for estimate, _ in named):
        rows = [(estimate.name, row) for estimate, row in named if estimate.part == part]
        is_odds = part == "zero" or fit.model.is_binary
        first = f"api.part.{fit.model.zero_part if part == 'zero' else part}"
        header = [
            Note(first if fit.model.has_zero_part else "coefficients.head.term"),
            *(Note("coefficients.head.estimate"), Note("coefficients.head.se"), "2.5%", "97.5%"),
            *(statistic_name(fit), "p"),
        ]
        if not fit.model.is_linear:
            header.append(Note("coefficients.head.odds_ratio" if is_odds else "coefficients.head.rate_ratio"))
        tables.append(display.table(header, [_cells(name, row) for name, row in rows]))
    return display.block(display.heading(title), display.paragraph(*notes), *tables, _footer(figures))


def _cells(name: str, row: Coefficient) -> list[object]:
    cells: list[object] = [
        name,
        row["estimate"],
        row["se"],
        row["low"],
        row["high"],
        row["statistic"],
        display.p_value(row["p"]),
    ]
    if row["ratio"] is None:
        return cells
    # exp() of the intercept is a rate or an odds, and no ratio.
    ratio = "" if row["change"] is None else f"{display.written(row['ratio'][0])} {row['unit'] or ''}"
    return [*cells, display.Figure(ratio.strip())]


def _footer(figures: Json) -> str:
    def shown(key: str) -> object:
        is_plain = key in _SPREADS or key == "df_resid"
        return display.written(figures[key]) if is_plain else display.to_two_decimals(figures[key])

    labels = _SYMBOLS | _SPREADS
    return display.paragraph(
        " · ".join(f"{label} {shown(key)}" for key, label in labels.items() if figures.get(key) is not None)
    )
