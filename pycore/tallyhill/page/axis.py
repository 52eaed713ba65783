"""One side of a heatmap or a map."""

from collections.abc import Sequence
from typing import TypedDict

from tallyhill.data.table import Kind
from tallyhill.ga2m.bins import Bins
from tallyhill.strict_json import Numbers


class Axis(TypedDict):
    """A feature's bins, in real units."""

    name: str
    kind: Kind
    edges: Numbers
    """For numbers and dates, one more edge than there are bins."""
    labels: Sequence[str]
    """For categories, each bin's name."""
    missing: bool
    """Whether one more bin, after these, holds the missing cells."""


def axis_of(bins: Bins) -> Axis:
    return {
        "name": bins.name,
        "kind": bins.kind,
        "edges": bins.edges,
        "labels": [bins.labels[k] for k in bins.order] or bins.labels,
        "missing": bins.has_missing,
    }
