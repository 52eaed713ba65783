"""What a lesson can check or quote about the GA²M, its pairs and FAST."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

from tallyhill.data.table import Column
from tallyhill.ga2m.inspection.histograms import Histograms
from tallyhill.lessons.facts import Facts, fact
from tallyhill.names import column_name, product_name
from tallyhill.notes import InputError
from tallyhill.report.breakdown import Product, breakdown
from tallyhill.report.fast import Tree, worked_case
from tallyhill.report.numbers import confirmed, in_full


@fact
def pairs(facts: Facts) -> int:
    return len(facts.search.found.model.pairs)


@fact
def candidates(facts: Facts) -> int:
    return len(facts.search.found.ranking)


def _first_pair(facts: Facts) -> list[str]:
    if not candidates(facts):
        raise InputError("ga2m.needs_two")
    return list(facts.search.found.model.names(facts.search.found.ranking[0][0]))


@fact
def first_pair(facts: Facts) -> str:
    return product_name(map(column_name, _first_pair(facts)))


@fact
def correlation(facts: Facts) -> float:
    columns = (facts.search.found.data.feature(name).values.tolist() for name in _first_pair(facts))
    return statistics.correlation(*columns)


def _plotted(facts: Facts) -> Column:
    if facts.regression.scene.view.x is None:
        raise InputError("lessons.no_x")
    return facts.search.found.data.feature(facts.regression.scene.view.x)


@fact
def rows_at_least_x(facts: Facts) -> int:
    """How many rows share the least value of the plotted column."""
    values = _plotted(facts).values
    return int((values == np.nanmin(values)).sum())


@fact
def factor_at_least_x(facts: Facts) -> float:
    """What the plotted column's curve multiplies the rate by there."""
    found, column = facts.search.found, _plotted(facts)
    product = breakdown(found, int(found.data.rows[np.nanargmin(column.values)]))
    return next(f["multiplier"] for f in product["factors"] if list(f["names"]) == [column.name])


@fact
def selected_row(facts: Facts) -> int:
    """Counted from 1, as on screen."""
    if facts.doing["selected"] is None:
        raise InputError("lessons.no_point")
    return facts.doing["selected"] + 1


def _selected(facts: Facts) -> Product:
    return breakdown(facts.search.found, selected_row(facts) - 1)


@fact
def selected_factors(facts: Facts) -> str:
    """With the digits that a calculator needs to reach `selected_prediction`."""
    product = _selected(facts)
    values = [product["base"], product["exposure"], *(f["multiplier"] for f in product["factors"])]
    known = [value for value in values if value is not None and not math.isnan(value)]
    return " × ".join(map(in_full, confirmed(known, math.prod)))


@fact
def selected_prediction(facts: Facts) -> float:
    return _selected(facts)["prediction"]


def _histograms(facts: Facts, names: Sequence[str]) -> Histograms:
    return Histograms.of(facts.search.found, facts.search.key(names))


@fact
def best_gain(facts: Facts) -> float:
    """Of the first pair."""
    return float(_histograms(facts, _first_pair(facts)).gains.max())


@fact
def cut_pair(facts: Facts) -> str | None:
    """The pair on which the student has moved the cuts."""
    return facts.doing["cut"] and ":".join(sorted(facts.doing["cut"]["pair"]))


@fact
def gain(facts: Facts) -> float:
    """Of the student's cuts."""
    cut = facts.doing["cut"]
    if not cut:
        return 0.0
    sums = _histograms(facts, cut["pair"])
    return float(sums.gains[sums.within(*cut["cut"])])


@fact
def share_of_best_gain(facts: Facts) -> float:
    """Of the best on the same pair."""
    cut = facts.doing["cut"]
    best = float(_histograms(facts, cut["pair"]).gains.max()) if cut else 0.0
    return gain(facts) / best if best > 0 else 0.0


@fact
def worked_stage(facts: Facts) -> str:
    return facts.doing["worked"]["stage"]


@fact
def worked_cuts_left(facts: Facts) -> int:
    """How many cuts the sweep has not reached. It goes row by row."""
    (across, up), side = facts.doing["worked"]["at"], len(worked_case()["trees"])
    return side * side - 1 - (up * side + across)


def _worked_tree(facts: Facts) -> Tree:
    trees = worked_case()["trees"]
    across, up = (min(at, len(trees) - 1) for at in facts.doing["worked"]["at"])
    return trees[across][up]


@fact
def worked_lookups(facts: Facts) -> list[str]:
    return [in_full(corner) for corner in _worked_tree(facts)["corners"]]


@fact
def worked_sums(facts: Facts) -> list[str]:
    return [in_full(quadrant["target"]) for quadrant in _worked_tree(facts)["quadrants"]]


@fact
def worked_best_gain(facts: Facts) -> float:
    return max(tree["gain"] for column in worked_case()["trees"] for tree in column)


@fact
def worked_middle_gain(facts: Facts) -> float:
    trees = worked_case()["trees"]
    return trees[len(trees) // 2][len(trees) // 2]["gain"]
