"""Which way a pair goes: how a number's whole effect differs between two groups."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.purify import density, purified
from tallyhill.ga2m.search import Search

_RETREAT = 0.15
"""An effect is near monotone if it never turns back by this share of its change from end to end."""
_CLEARLY_LESS = 0.8
"""One effect is called weaker than another only below this share of it."""
_SLIGHT = 0.25
"""Below this share of the other group's, an effect is too slight for its direction to be named."""


@dataclass(frozen=True)
class Contrast:
    """The number's effect is weaker in the group `level`, or it rises there and falls in the other."""

    kind: Literal["weaker", "opposite"]
    level: int


def contrast(model: Ga2m, number: int, grouping: int) -> Contrast | None:
    """None unless the features are a number and two groups, and the difference between them is plain."""
    bins, groups = model.features[number].coarse, model.features[grouping].coarse
    if bins.kind == "text" or len(groups.centres) != 2:
        return None
    members = [(groups.codes == level) & (bins.codes < len(bins.centres)) for level in (0, 1)]
    if not all(rows.any() for rows in members):
        return None
    # The groups are compared only over the stretch where both have rows.
    first = max(bins.codes[rows].min() for rows in members)
    last = min(bins.codes[rows].max() for rows in members)
    if first >= last:
        return None
    return _compared([_whole_effect(model, number, rows)[first : last + 1] for rows in members])


def _whole_effect(model: Ga2m, number: int, rows: Mask) -> Vector:
    """A feature's shape plus its pairs, averaged over these rows' other features.

    It is given for the coarse bins, since between fine ones a pair's steps would look like ups and downs.
    """
    feature = model.features[number]
    totals = np.bincount(feature.coarse_of_fine, model.tables[(number,)] * feature.fine.rows)
    pairs = (model.averaged(pair, pair.index(number), rows) for pair in model.pairs if number in pair)
    return sum(pairs, totals / feature.coarse.rows)


def _compared(effects: list[Vector]) -> Contrast | None:
    changes = [float(effect[-1] - effect[0]) for effect in effects]
    weak = int(abs(changes[1]) < abs(changes[0]))
    strong = 1 - weak
    share = np.ptp(effects[weak]) / max(abs(changes[strong]), 1e-300)
    if not _is_monotone(effects[strong]):
        return None
    if share < _SLIGHT:
        return Contrast("weaker", weak)
    if not _is_monotone(effects[weak]):
        return None
    if changes[0] * changes[1] < 0:
        return Contrast("opposite", int(changes[1] > 0))
    return Contrast("weaker", weak) if share < _CLEARLY_LESS else None


def _is_monotone(effect: Vector) -> bool:
    rising = effect if effect[-1] > effect[0] else -effect
    retreat = (np.maximum.accumulate(rising) - rising).max()
    return bool(retreat < _RETREAT * (rising[-1] - rising[0]))


def table_if_added(found: Search, pair: Key) -> Matrix:
    """A pair that was not chosen, fitted to the model's residuals."""
    trial = found.fit.copy()
    trial.add_pair(pair)
    trial.sweep([pair, pair])
    return purified(trial.terms[pair].table, density(*found.model.bins(pair)))[0]
