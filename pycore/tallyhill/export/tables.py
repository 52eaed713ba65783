"""CSV files that a spreadsheet opens as data, and never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.table import Column, Table, unused_name
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search
from tallyhill.glm import influence
from tallyhill.glm.fit import Fit
from tallyhill.scene.model import Scene
from tallyhill.scene.prediction import prediction_for

_SIGN = "[-=+@＝＋－＠]"
_FORMULA_START = re.compile(rf'^(?=[\s"]*{_SIGN})|(?<=[;|\t\r\n])(?=(?:[^\S\t\r\n]|")*{_SIGN})')
"""Where a cell could begin with a formula. A spreadsheet that splits at another separator than the comma
does not see our quotation marks as such, so it also begins a cell after each separator or line break in a text."""


@np.errstate(all="ignore")
def fitted_table(scene: Scene, fitted: Fit) -> bytes:
    """Every row of the table. One that the fit left out has no fitted value, but may have a prediction."""
    table, data = scene.table, fitted.data
    figures = {
        "fitted": data.in_table(fitted.moments[0], table),
        "predicted": prediction_for(scene, fitted, table).mean(),
        **{name: data.in_table(measure(fitted), table) for name, measure in influence.MEASURES.items()},
    }
    if not fitted.has_fitted_values:
        figures = dict.fromkeys(figures, np.full(len(table), np.nan))
    is_aside = np.zeros(len(table))
    is_aside[list(scene.aside)] = 1
    return _with_columns(table, figures | {"set_aside": is_aside})


def ga2m_table(table: Table, found: Search) -> bytes:
    """Every row with FAST's μ, the GA²M's prediction, and the bins, counted from 1, between which FAST cuts."""
    offset = found.data.offset
    added = {"gam_mu": found.rounds[0].model.predict(offset), "ga2m_fitted": found.model.predict(offset)}
    added |= {f"bin of {feature.name}": feature.coarse.codes + 1.0 for feature in found.model.features}
    return _with_columns(table, {name: found.data.in_table(known, table) for name, known in added.items()})


def _with_columns(table: Table, added: Mapping[str, Vector]) -> bytes:
    """The added columns give way to the table's own names."""
    columns = list(table.columns)
    for name, values in added.items():
        columns.append(Column(unused_name(name, [column.name for column in columns]), values))
    cells = (map(inert if c.is_categorical else str, map(c.label, c.values.tolist())) for c in columns)
    return csv_file([inert(column.name) for column in columns], zip(*cells, strict=True))


def lookup_tables(model: Ga2m) -> bytes:
    """A row's prediction is the base rate, times its exposure, times its one multiplier from each term."""
    rows: list[Sequence[object]] = [["(base rate)", *[""] * 8, np.exp(model.intercept)]]
    for key, table in model.tables.items():
        sides = [_bins(bins) for bins in model.bins(key)] + [[("", "", "", "")]] * (2 - len(key))
        term = inert(" × ".join(model.names(key)))
        on_display = table[np.ix_(*(bins.shown for bins in model.bins(key)))]
        rows += [
            [term, *a, *b, value]
            for (a, b), value in zip(product(*sides), np.exp(on_display).ravel(), strict=True)
        ]
    heads = [f"{head}_{side}" for side in (1, 2) for head in ("column", "level", "from", "below")]
    return csv_file(["term", *heads, "multiplier"], rows)


def _bins(bins: Bins) -> list[tuple[str, str, str, str]]:
    """The end bins are open: values out of range fall into them."""
    name, label = inert(bins.name), Column(bins.name, bins.edges, bins.kind).label
    if bins.kind == "text":
        found = [(name, inert(bins.labels[k]), "", "") for k in bins.order]
    else:
        edges = ["", *map(label, bins.edges[1:-1]), ""]
        found = [(name, "", edges[k], edges[k + 1]) for k in range(len(bins.centres))]
    return found + [(name, "(missing)", "", "")] * bins.has_missing


def inert(text: str) -> str:
    return _FORMULA_START.sub("'", text)


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, which Excel needs to read UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")
