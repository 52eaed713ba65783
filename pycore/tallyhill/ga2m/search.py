"""Greedy selection: fit the additive model, then add pairs one at a time for as long as the data support one."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.ga2m import bands
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Feature, binned, set_aside
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.order import level_orders, rounded
from tallyhill.ga2m.outliers import Deletion, deletions, outliers
from tallyhill.ga2m.ranking import Ranking, Round
from tallyhill.ga2m.significance.evidence import PairTests
from tallyhill.ga2m.significance.ftest import STRICT_PAIRS, Evidence, significance_level, suggestive_level
from tallyhill.ga2m.significance.grouped import AllPairs, can_fit_all_pairs, is_grouped
from tallyhill.glm.families import ExponentialFamily
from tallyhill.glm.models.poisson import POISSON
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note

MOST_PAIRS = 60
_TUNED_AFTER = (1, 2, 4, 8, 16)
"""With this many pairs in, every term is tuned again."""
_UNSETTLED = 30
"""While a sweep gains this much log-likelihood, what it leaves could pass for a pair. Chosen on simulated tables."""
_LAST_SWEEPS, _LAST_SWEEPS_IF_GROUPED = 6, 60
"""A grouped table is small, and is fitted to the end."""
_CLEAR = 1e-4
"""With a p-value under this share of its level, a pair's discount would be less than 1%."""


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
    def level(self) -> float:
        """The p-value that one more pair had to be under."""
        return significance_level(len(self.model.pairs), len(self.rounds[0].gains))

    @property
    def suggestive(self) -> list[Key]:
        """The pairs that came near the significance level and were not chosen, the nearest first."""
        left = {pair: each.p for pair, each in self.evidence.items() if pair not in self.model.tables}
        return sorted(
            (pair for pair in left if left[pair] < suggestive_level(self.level)),
            key=lambda pair: rounded(left[pair]),
        )

    @property
    def ranking(self) -> list[tuple[Key, float]]:
        gains = self.rounds[0].gains
        return [
            (pair, gains[pair]) for pair in sorted(self.fit.in_order(gains), key=lambda p: -rounded(gains[p]))
        ]

    @cached_property
    def half_widths(self) -> list[Vector]:
        """Of each shape function's 95% band."""
        return bands.half_widths(self.fit)


def start(data: Dataset, family: ExponentialFamily) -> tuple[Backfit, list[Note]]:
    """The constant model over the binned features, and why any column was set aside."""
    if len(data) == 0:
        raise InputError("glm.no_rows", why=list(data.notes))
    reasons = [set_aside(column) for column in data.features]
    columns = [column for column, why in zip(data.features, reasons, strict=True) if why is None]
    y = np.sign(data.counts) if family.is_binary else data.counts
    levels = level_orders(columns, y, data.offset)
    fit = Backfit([binned(column, levels.get(column.name, ())) for column in columns], y, data.offset, family)
    if can_fit_all_pairs(fit):
        fit.known_dispersion = AllPairs(fit).dispersion
    return fit, [why for why in reasons if why]


def settle(fit: Backfit, most_sweeps: int) -> Iterator[float]:
    """Sweep until little changes, and yield what each sweep gained."""
    if fit.degrees_of_freedom == 1:  # still the constant model
        fit.fit_lines()
    for sweep in range(most_sweeps):
        gained = fit.sweep(tune=sweep < 3 or sweep % 3 == 0)
        yield gained
        if sweep and gained < 0.02 + 2e-4 * len(fit.y):
            return


def join(fit: Backfit, pair: Key) -> None:
    """Add a pair, and let the other terms make room for it."""
    fit.add_pair(pair)
    brought = fit.sweep([pair], tune=True)
    # The later pairs of a table full of them are slight, and not worth the time.
    if fit.pair_count <= STRICT_PAIRS:
        _take_back_from_shapes(fit, pair, brought)
    gained = fit.sweep(fit.in_order(key for key in fit.terms if set(key) & set(pair)))
    if fit.pair_count in _TUNED_AFTER:
        gained = fit.sweep(tune=True)
    for _ in range(10):
        if gained < _UNSETTLED:
            break
        gained = fit.sweep()


def _take_back_from_shapes(fit: Backfit, pair: Key, brought: float) -> None:
    """With correlated features the shape functions already hold much of a pair, so it would be smoothed away.

    It is left free until they have given that part back, and then tuned again.
    """
    if fit.terms[pair].loosen():
        keys, little = [pair, *fit.in_order([pair[:1], pair[1:]])], 0.05 + min(1e-4 * len(fit.y), 0.5)
        for _ in range(20):
            if fit.sweep(keys) < max(little, brought / 100):
                break
    fit.sweep([pair], tune=True)


def search(
    data: Dataset,
    family: ExponentialFamily = POISSON,
    max_pairs: int | None = None,
    force: Iterable[Sequence[str]] = (),
    exclude: Iterable[Sequence[str]] = (),
) -> Generator[Progress, None, Search]:
    """Forced pairs join first, in order, even past the cap. Excluded ones never join."""
    fit, notes = start(data, family)
    forced, excluded = _pairs_named(fit.features, force), _pairs_named(fit.features, exclude)
    for pair in set(forced) & set(excluded):
        raise InputError("ga2m.forced_and_excluded", pair=product_name(fit.features[i].name for i in pair))
    most = MOST_PAIRS if max_pairs is None else max_pairs
    for _ in settle(fit, 30):
        yield Progress(Note("ga2m.fitting_shapes"), [])

    suspects = deletions(data, fit, _additive_counts)
    if far := outliers(suspects):
        # The pairs are chosen without the outliers, and then fitted to every row.
        tested = yield from _select(far[-1].rest, far[-1].fit, most, forced, excluded)
        found = yield from _select(data, fit, 0, tuple(tested.model.pairs), excluded, tested.evidence)
        notes += [*map(_outlier_note, far), *tested.notes]
        found = replace(found, evidence=tested.evidence, stopped=tested.stopped, forced=forced)
    else:
        found = yield from _select(data, fit, most, forced, excluded)
        notes += found.notes
        if suspects and found.evidence and len(found.model.pairs) < most:
            found = yield from _naming_what_hides_a_pair(found, suspects[0])
    return replace(found, notes=[*notes, *data.notes])


def _naming_what_hides_a_pair(found: Search, suspect: Deletion) -> Generator[Progress, None, Search]:
    """A small table can be too small to prove a row an outlier, and yet lose a pair by it."""
    chosen = found.model.pairs
    if chosen and not is_grouped(suspect.fit):
        return found
    without = yield from _select(suspect.rest, suspect.fit, len(chosen) + 1, found.forced, found.excluded)
    if len(without.model.pairs) <= len(chosen):
        return found
    hidden = next(pair for pair in without.model.pairs if pair not in chosen)
    why = Note("ga2m.row_prevents", row=suspect.row + 1, pair=product_name(found.model.names(hidden)))
    return replace(found, stopped=why)


def _additive_counts(data: Dataset) -> Backfit:
    fit, _ = start(data, POISSON)
    list(settle(fit, 30))
    return fit


def _outlier_note(outlier: Deletion) -> Note:
    return Note("ga2m.outlier", row=outlier.row + 1, count=int(outlier.count), expected=outlier.expected)


def _select(
    data: Dataset,
    additive: Backfit,
    most: int,
    forced: tuple[Key, ...],
    excluded: tuple[Key, ...],
    known: Mapping[Key, Evidence] | None = None,
) -> Generator[Progress, None, Search]:
    """Forward selection, from the fitted additive model. `known` is the evidence of pairs that another search chose."""
    fit = additive.copy()
    pairs = fit.in_order(combinations(range(len(fit.features)), 2))
    rounds: list[Round] = []
    evidence = dict(known or {})

    def progress(key: str) -> Progress:
        chosen = [tuple(fit.features[i].name for i in term) for term in fit.pairs]
        return Progress(Note(key, n=len(chosen) + 1), chosen)

    stopped = _nothing_to_search(fit, pairs)
    ranking, pair_tests = Ranking(pairs, forced, excluded), PairTests(fit, excluded)
    while True:
        for scored, _ in enumerate(ranking.rescore(fit)):
            if scored % max(1, 3_000_000 // len(data)) == 0:
                yield progress("ga2m.scoring")
        level = significance_level(len(rounds), len(pairs))
        ranked = ranking.queue(fit, evidence, level)
        chosen, wider = None, fit
        if len(rounds) < len(forced):
            chosen, wider = forced[len(rounds)], fit.copy()
            join(wider, chosen)
        elif not stopped and len(rounds) >= most and (ranked or not rounds):
            stopped = Note("ga2m.stopped_at_cap", n=most)
            evidence = {pair: evidence[pair] for pair in evidence if pair in fit.terms}
        elif not stopped:
            test = pair_tests.given(fit, suggestive_level(level))
            for tried, (pair, result, joined) in enumerate(forward_step(fit, ranked, test, level), 1):
                evidence[pair] = result
                if joined:
                    chosen, wider = pair, joined
                    break
                ranking.failed(fit, pair, result.p < level)
                if tried % max(1, 300_000 // len(data)) == 0:
                    yield progress("ga2m.scoring")
        rounds.append(ranking.end_round(fit, chosen))
        if chosen is None:
            break
        fit = wider
    _discount_for_selection(fit, evidence, len(pairs))
    if len(rounds) > 1:
        for _ in settle(fit, _LAST_SWEEPS if fit.known_dispersion is None else _LAST_SWEEPS_IF_GROUPED):
            yield progress("ga2m.refitting")
    model, notes = Ga2m.of(fit).purified(), pair_tests.notes if evidence else []
    why = stopped or Note("ga2m.no_more" if len(model.pairs) < len(pairs) else "ga2m.all_kept")
    found = Search(data, additive, fit, model, rounds, evidence, why, notes, forced, excluded)
    return found if stopped or model.pairs else replace(found, stopped=_why_none(found))


def _discount_for_selection(fit: Backfit, evidence: Mapping[Key, Evidence], candidates: int) -> None:
    """Pairs that only just passed owe much of their size to the luck that made them pass (the winner's curse).

    One clear pair shows that this table's features do interact, and the others are then taken as they are.
    """
    tested = [(k, pair) for k, pair in enumerate(fit.pairs) if pair in evidence]
    nearness = min((evidence[pair].p / significance_level(k, candidates) for k, pair in tested), default=0)
    if nearness > _CLEAR:
        for _, pair in tested:
            fit.terms[pair].discount(1 - math.sqrt(nearness))


def forward_step(
    fit: Backfit,
    ranked: list[Key],
    test: Callable[[Key], Evidence],
    level: float,
) -> Iterator[tuple[Key, Evidence, Backfit | None]]:
    """Test the pairs in FAST's order. The first with p < level joins.

    The search then ranks the rest on the new residuals,
    and takes another step, until no pair joins.
    """
    for pair in ranked:
        evidence = test(pair)
        passes = evidence.p < level
        wider = _with_surface(fit, pair) if passes else None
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
    return Note("ga2m.none_helps" if reach and max(reach) < found.level else "ga2m.too_few_to_tell")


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
    if not np.ptp(fit.y):
        return Note("ga2m.no_variation")
    # The lines alone could fit every row, and the shape functions all but do: no residual is left to test a pair on.
    rows = len(fit.y)
    is_saturated = len(fit.features) >= rows and fit.degrees_of_freedom > 2 * rows / 3
    return Note("ga2m.too_few_to_tell") if is_saturated else None


def features_named(features: Sequence[Feature], *names: str) -> Key:
    known = [feature.name for feature in features]
    for name in names:
        if name not in known:
            raise InputError("data.no_such_column", column=name, columns=known)
    return tuple(sorted(map(known.index, names)))
