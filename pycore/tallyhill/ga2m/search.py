"""Greedy selection: fit the additive model, then add pairs one at a time for as long as the data support one."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Feature, binned, set_aside
from tallyhill.ga2m.evidence import Judge
from tallyhill.ga2m.ftest import Evidence, near, threshold
from tallyhill.ga2m.grouped import AllPairs, can_fit_all_pairs
from tallyhill.ga2m.links import LOG, LOGIT, Link
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.ranking import Ranking, Round
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note

MOST_PAIRS = 60
_TUNED_AFTER = (1, 2, 4, 8, 16, 32)
"""With this many pairs in, every term is tuned again."""
_UNSETTLED = 30
"""While a sweep gains this much log-likelihood, what it leaves could pass for a pair. Chosen on simulated tables."""


@dataclass(frozen=True)
class Progress:
    note: Note
    chosen: list[tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Search:
    data: Dataset
    additive: Backfit
    fit: Backfit
    model: Ga2m
    rounds: list[Round]
    evidence: dict[Key, Evidence]
    """A chosen pair's as it joined, and any other's at the end."""
    stopped: Note
    notes: list[Note]
    forced: tuple[Key, ...] = ()
    excluded: tuple[Key, ...] = ()

    @property
    def bar(self) -> float:
        """The p-value that one more pair had to be under."""
        return threshold(len(self.model.pairs), len(self.rounds[0].gains))

    @property
    def suggestive(self) -> list[Key]:
        """The pairs that came near the bar and were not chosen, the nearest first."""
        left = {pair: each.p for pair, each in self.evidence.items() if pair not in self.model.tables}
        return sorted((pair for pair in left if left[pair] < near(self.bar)), key=lambda pair: left[pair])

    @property
    def ranking(self) -> list[tuple[Key, float]]:
        return sorted(self.rounds[0].gains.items(), key=lambda item: -item[1])


def start(data: Dataset, link: Link) -> tuple[Backfit, list[Note]]:
    """The constant model over the binned features, and why any column was set aside."""
    if len(data) == 0:
        raise InputError("glm.no_rows", why=list(data.notes))
    reasons = [set_aside(column) for column in data.features]
    features = [binned(column) for column, why in zip(data.features, reasons, strict=True) if why is None]
    y = np.sign(data.counts) if link is LOGIT else data.counts
    fit = Backfit(features, y, data.offset, link)
    if can_fit_all_pairs(fit):
        fit.known_dispersion = AllPairs(fit).dispersion
    return fit, [why for why in reasons if why]


def settle(fit: Backfit, most_sweeps: int) -> Iterator[float]:
    """Sweep until little changes, and yield what each sweep gained."""
    for sweep in range(most_sweeps):
        gained = fit.sweep(tune=sweep < 3 or sweep % 3 == 0)
        yield gained
        if sweep and gained < 0.02 + 2e-4 * len(fit.y):
            return


def _settle_with_pairs(fit: Backfit) -> Iterator[float]:
    """A skewed feature's pairs can be tuned back and forth for ever. Once gains stop falling, two sweeps end it."""
    for before, gained in pairwise(settle(fit, 8)):
        yield gained
        if gained > 0.8 * before:
            yield from (fit.sweep() for _ in range(2))
            return


def join(fit: Backfit, pair: Key) -> None:
    """Add a pair, and let the other terms make room for it."""
    fit.add_pair(pair)
    fit.sweep([pair], tune=True)
    # With correlated features the shape functions already hold much of the pair, so it looks weak and would be
    # smoothed away. It is left free until they have given that part back.
    if fit.terms[pair].loosen():
        for _ in range(20):
            if fit.sweep([pair, pair[:1], pair[1:]]) < 0.05 + min(1e-4 * len(fit.y), 0.5):
                break
    fit.sweep([pair], tune=True)
    gained = fit.sweep([key for key in fit.terms if set(key) & set(pair)])
    if fit.pair_count in _TUNED_AFTER:
        gained = fit.sweep(tune=True)
    for _ in range(10):
        if gained < _UNSETTLED:
            break
        gained = fit.sweep()


def search(
    data: Dataset,
    link: Link = LOG,
    max_pairs: int | None = None,
    force: Iterable[Sequence[str]] = (),
    exclude: Iterable[Sequence[str]] = (),
) -> Generator[Progress, None, Search]:
    """Forced pairs join first, in order, even past the cap. Excluded ones never join."""
    fit, notes = start(data, link)
    forced, excluded = _pairs_named(fit.features, force), _pairs_named(fit.features, exclude)
    for pair in set(forced) & set(excluded):
        raise InputError("ga2m.forced_and_excluded", pair=product_name(fit.features[i].name for i in pair))
    pairs: list[Key] = list(combinations(range(len(fit.features)), 2))
    most = MOST_PAIRS if max_pairs is None else max_pairs
    rounds: list[Round] = []
    evidence: dict[Key, Evidence] = {}

    def progress(key: str) -> Progress:
        chosen = [tuple(fit.features[i].name for i in term) for term in fit.terms if len(term) == 2]
        return Progress(Note(key, n=len(chosen) + 1), chosen)

    for _ in settle(fit, 30):
        yield progress("ga2m.fitting_shapes")
    additive, stopped = fit.copy(), _nothing_to_search(fit, pairs)
    ranking, judge = Ranking(pairs, forced, excluded), Judge(fit, excluded)
    while True:
        for scored, _ in enumerate(ranking.rescore(fit)):
            if scored % max(1, 3_000_000 // len(data)) == 0:
                yield progress("ga2m.scoring")
        bar = threshold(len(rounds), len(pairs))
        ranked = ranking.queue(fit, evidence, bar)
        chosen, wider = None, fit
        if len(rounds) < len(forced):
            chosen, wider = forced[len(rounds)], fit.copy()
            join(wider, chosen)
        elif not stopped and len(rounds) >= most and (ranked or not rounds):
            stopped = Note("ga2m.stopped_at_cap", n=most)
            evidence = {pair: evidence[pair] for pair in evidence if pair in fit.terms}
        elif not stopped:
            weigh = judge.given(fit, near(bar))
            for tried, (pair, weighed, joined) in enumerate(forward_step(fit, ranked, weigh, bar), 1):
                evidence[pair] = weighed
                if joined:
                    chosen, wider = pair, joined
                    break
                ranking.failed(fit, pair)
                if tried % max(1, 300_000 // len(data)) == 0:
                    yield progress("ga2m.scoring")
        rounds.append(ranking.end_round(fit, chosen))
        if chosen is None:
            break
        fit = wider
    if len(rounds) > 1:
        for _ in _settle_with_pairs(fit) if fit.known_dispersion is None else settle(fit, 60):
            yield progress("ga2m.refitting")
    model, notes = Ga2m.of(fit).purified(), [*notes, *(judge.notes if evidence else ()), *data.notes]
    why = stopped or Note("ga2m.no_more" if len(model.pairs) < len(pairs) else "ga2m.all_kept")
    found = Search(data, additive, fit, model, rounds, evidence, why, notes, forced, excluded)
    return found if stopped or model.pairs else replace(found, stopped=_why_none(found))


def forward_step(
    fit: Backfit,
    ranked: list[Key],
    test: Callable[[Key], Evidence],
    bar: float,
) -> Iterator[tuple[Key, Evidence, Backfit | None]]:
    """Test the pairs in FAST's order. The first with p < bar joins.

    The search then ranks the rest on the new residuals,
    and takes another step, until no pair joins.
    """
    for pair in ranked:
        evidence = test(pair)
        wider = _with_surface(fit, pair) if evidence.p < bar else None
        yield pair, evidence, wider
        if wider:
            return


def _why_none(found: Search) -> Note:
    """“No pair helps” is said only if a notable pair would have been chosen, wherever one could be tested."""
    if found.suggestive:
        return Note("ga2m.suggestive", pair=product_name(found.model.names(found.suggestive[0])))
    if found.excluded:
        return Note("ga2m.none_but_excluded")
    reach = [each.p_if_notable for each in found.evidence.values() if each.p_if_notable is not None]
    return Note("ga2m.none_helps" if reach and max(reach) < found.bar else "ga2m.too_few_to_tell")


def _pairs_named(features: Sequence[Feature], pairs: Iterable[Sequence[str]]) -> tuple[Key, ...]:
    keys = []
    for names in pairs:
        if isinstance(names, str) or len(names) != 2 or names[0] == names[1]:
            raise InputError("ga2m.not_a_pair", value=str(names))
        keys.append(features_named(features, *names))
    return tuple(dict.fromkeys(keys))


def _with_surface(fit: Backfit, pair: Key) -> Backfit | None:
    """The fit with this pair joined, unless smoothing leaves next to nothing of the pair."""
    wider = fit.copy()
    join(wider, pair)
    return wider if wider.terms[pair].degrees_of_freedom > 0.5 else None


def _nothing_to_search(fit: Backfit, pairs: list[Key]) -> Note | None:
    if not pairs:
        return Note("ga2m.needs_two")
    return None if np.ptp(fit.y) else Note("ga2m.no_variation")


def features_named(features: Sequence[Feature], *names: str) -> Key:
    known = [feature.name for feature in features]
    for name in names:
        if name not in known:
            raise InputError("data.no_such_column", column=name, columns=known)
    return tuple(sorted(map(known.index, names)))
