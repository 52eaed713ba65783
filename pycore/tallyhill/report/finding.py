"""What a pair says, in one sentence."""

from collections.abc import Sequence

from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.inspection.effects import contrast
from tallyhill.ga2m.search import Search
from tallyhill.notes import Note


def finding(found: Search, pair: Key) -> Note:
    """The pair is in the order in which it is drawn."""
    model = found.model
    first, second = model.names(pair)
    if tuple(sorted(pair)) not in model.tables:
        return Note("report.finding.not_chosen", first=first, second=second)
    for number, grouping in (pair, pair[::-1]):
        if difference := contrast(model, number, grouping):
            x, group = model.names((number, grouping))
            levels = _levels(found, grouping)
            level, other = levels[difference.level], levels[1 - difference.level]
            if difference.kind == "weaker":
                where = Note("names.where", group=group, level=level, column=str(group), text=str(level))
                return Note("report.finding.weaker", x=x, where=where)
            return Note("report.finding.opposite", x=x, group=group, level=level, other=other)
    return Note("report.finding.depends", first=first, second=second)


def _levels(found: Search, feature: int) -> Sequence[str]:
    bins = found.model.features[feature].coarse
    return bins.labels or [*map(found.data.feature(bins.name).label, bins.centres.tolist())]
