"""A GA²M's terms as tables, with a row for each bin or cell."""

import numpy as np

from tallyhill.api.display import Columns
from tallyhill.data.table import SECONDS_IN_A_DAY
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.search import Search


def term_table(found: Search, key: Key) -> Columns:
    bins, table = found.model.bins(key), found.model.tables[key]
    if len(key) == 1:
        shown = bins[0].shown
        values, reach = table[shown], found.half_widths[key[0]][shown]
        rows = bins[0].rows[shown].astype(np.int64)
        return Columns(
            **_described(bins[0]), rows=rows, value=values, low=values - reach, high=values + reach
        )
    first, second = bins
    cells = np.ix_(first.shown, second.shown)
    counts = histogram(cells_of(first, second), None, (first.size, second.size))
    return Columns(
        **{f"{name}_1": np.repeat(column, second.size) for name, column in _described(first).items()},
        **{f"{name}_2": np.tile(column, first.size) for name, column in _described(second).items()},
        rows=counts[cells].ravel().astype(np.int64),
        value=table[cells].ravel(),
    )


def _described(bins: Bins) -> Columns:
    """Each bin's `level`, or its `start` and `end`. The bin of missing cells comes last, and has none."""
    if bins.kind == "text":
        levels = [*bins.labels, None]
        return Columns(level=np.array([levels[k] for k in bins.shown], dtype=object))
    ends = Columns(
        start=np.append(bins.edges[:-1], np.nan)[: bins.size],
        end=np.append(bins.edges[1:], np.nan)[: bins.size],
    )
    if bins.kind == "date":
        return Columns(
            {k: np.rint(days * SECONDS_IN_A_DAY * 1000).astype("datetime64[ms]") for k, days in ends.items()}
        )
    return ends
