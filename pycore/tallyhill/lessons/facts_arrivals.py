"""What a lesson can check or quote about the Arrivals tab."""

from tallyhill.arrays import Vector
from tallyhill.checks.arrivals import Watch, moments, probabilities
from tallyhill.lessons.facts import Facts, fact
from tallyhill.notes import InputError
from tallyhill.report.numbers import to_hundredths


def _watch(facts: Facts) -> Watch:
    return Watch(facts.doing["arrival_rate"], facts.doing["minutes"], facts.doing["seed"])


def _counts(facts: Facts) -> Vector:
    counts = _watch(facts).counts
    if len(counts) < 2:
        raise InputError("lessons.hint.watch")
    return counts


@fact
def arrival_rate(facts: Facts) -> float:
    return _watch(facts).rate


@fact
def minutes(facts: Facts) -> int:
    return facts.doing["minutes"]


@fact
def minutes_at_rate(facts: Facts) -> int:
    """How many minutes had exactly λ arrivals."""
    return int((_counts(facts) == arrival_rate(facts)).sum())


@fact
def chance_of_rate(facts: Facts) -> float:
    """P(y = λ), which is 0 unless λ is whole."""
    rate = arrival_rate(facts)
    return float(probabilities(rate, int(rate))[-1]) if rate % 1 == 0 else 0.0


@fact
def quiet_minutes(facts: Facts) -> int:
    return int((_counts(facts) == 0).sum())


@fact
def fewest_arrivals(facts: Facts) -> int:
    return int(_counts(facts).min())


@fact
def most_arrivals(facts: Facts) -> int:
    return int(_counts(facts).max())


@fact
def arrivals_mean(facts: Facts) -> str:
    return to_hundredths(moments(_counts(facts))["mean"] or 0.0)


@fact
def arrivals_variance(facts: Facts) -> str:
    return to_hundredths(moments(_counts(facts))["variance"] or 0.0)
