"""What a lesson can quote about a map."""

from tallyhill.arrays import Vector
from tallyhill.ga2m.model import Ga2m
from tallyhill.lessons.facts import Facts, fact
from tallyhill.report.squares import Squares


def _off_diagonal(facts: Facts, values: Vector) -> float:
    """The total in the top left and bottom right quarters."""
    squares = Squares.required(facts.regression.scene)
    across, up = squares.places
    is_off = (across < squares.across.size / 2) != (up < squares.up.size / 2)
    return float(squares.totals(facts.search.found.data, values)[is_off].sum())


@fact
def count_off_diagonal(facts: Facts) -> int:
    return int(_off_diagonal(facts, facts.search.found.data.counts))


@fact
def gam_off_diagonal(facts: Facts) -> int:
    found = facts.search.found
    return round(_off_diagonal(facts, Ga2m.of(found.additive).predict(found.data.offset)))


@fact
def ga2m_off_diagonal(facts: Facts) -> int:
    found = facts.search.found
    return round(_off_diagonal(facts, found.model.predict(found.data.offset)))


@fact
def largest_count(facts: Facts) -> int:
    return int(facts.fit.data.counts.max())
