"""A pair as a heatmap of its rate multiplier."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import scattered
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.inspection.effects import table_if_added
from tallyhill.ga2m.inspection.support import support_of
from tallyhill.notes import Note
from tallyhill.page.axis import axis_of
from tallyhill.page.pairs.heatmap import Heatmap
from tallyhill.report.finding import finding
from tallyhill.report.searched import SearchedScene
from tallyhill.strict_json import NumberRows

_SCATTER = (0.7548776662, 0.5698402910)
"""The steps of the R2 sequence, which fills a cell evenly and makes no diagonal."""
_UNCHOSEN_SHARE = 1 / 3
"""How much of its colour scale a pair outside the model takes. Over all of it, noise would look like a finding."""


class Surface(Heatmap):
    """A pair's rate multiplier. For a pair that was not chosen it is what a fit to the residuals would be."""

    rows: NumberRows
    """How many rows each cell holds."""
    finding: Note
    """One sentence, for a heading."""


@np.errstate(all="ignore")
def surface(view: SearchedScene, names: list[str]) -> Surface:
    pair, model = view.key(names), view.found.model
    across, up = model.bins(pair)
    table = model.tables[pair] if pair in model.tables else table_if_added(view.found, pair)
    if model.is_transposed(pair):
        across, up, table = up, across, table.T
    counts = histogram(cells_of(across, up), None, (across.size, up.size))
    support = support_of(counts, across, up)
    on_display = np.ix_(across.shown, up.shown)
    table, support, counts = table[on_display], support[on_display], counts[on_display]
    sizes = np.sort(np.abs(table[support >= 0.5]))
    log_reach = sizes[int(0.98 * len(sizes))] / (1 if pair in model.tables else _UNCHOSEN_SHARE)
    seen = table[support >= 0.5]
    shown = scattered(len(view.found.data), 400)
    places = [_places(view, bins, step)[shown] for bins, step in zip((across, up), _SCATTER, strict=True)]
    described = "pairs.surface" if pair in model.tables else "pairs.surface_if_added"
    return {
        "across": axis_of(across),
        "up": axis_of(up),
        "rows": counts,
        "finding": finding(view.found, pair[::-1] if model.is_transposed(pair) else pair),
        "multipliers": np.exp(np.clip(table, -30, 30)).round(4),
        "support": np.ceil(100 * support) / 100,
        "reach": _round_reach(math.exp(min(log_reach, 30))),
        "points": np.column_stack(places).round(2),
        "description": Note(
            "pairs.surface_flat" if np.ptp(seen) < 0.02 else described,
            first=across.name,
            second=up.name,
            low=np.exp(seen.min()),
            high=np.exp(seen.max()),
        ),
    }


def _places(view: SearchedScene, bins: Bins, step: float) -> Vector:
    """Each row in bin units. Rows that share a value are spread over their bin."""
    column = view.found.data.feature(bins.name)
    spread = 0.5 + 0.7 * (np.arange(len(bins.codes)) * step % 1 - 0.5)
    if bins.kind == "text" or bins.size < 20:
        return np.argsort(bins.shown)[bins.codes] + spread
    return np.where(
        np.isnan(column.values),
        bins.codes + spread,
        np.interp(column.values, bins.edges, range(len(bins.edges))),
    )


def _round_reach(reach: float) -> float:
    return next((nice for nice in (1.25, 1.5, 2, 2.5, 3, 4, 5, 8, 10, 20, 50) if nice >= reach), 100)
