"""Is the mean right? Try what the model lacks: a column, curvature, or a pair."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.checks import significance
from tallyhill.checks.added_variables import AddedVariableTests, Candidate, Names
from tallyhill.checks.finding import Kind, Verdict
from tallyhill.checks.significance import p_in_words
from tallyhill.formula import Term
from tallyhill.ga2m.search import join, settle, start
from tallyhill.ga2m.significance.evidence import PairTests
from tallyhill.glm.fit import Fit
from tallyhill.glm.models.poisson import POISSON
from tallyhill.notes import Note
from tallyhill.special import chi2_tail

_MOST_PAIRS = 80
_MENDED = 0.5
"""Terms are offered only if they win this share of the drop in deviance that showed the fault."""
_UNLIKE_EXPOSURE = 0.01
"""Below this p, the counts are not in proportion to a column."""


def _together(fit: Fit) -> list[set[str]]:
    """The columns of each term."""
    return [set(term.columns) for term in fit.spec.terms]


def wrong_mean(fit: Fit) -> Verdict | None:
    """A missing column is named before a pair, since its pairs would bring it along."""
    tests, together = AddedVariableTests(fit), _together(fit)
    features = tests.data.features
    absent: dict[Names, Matrix] = {
        (c.name,): tests.of_terms(Term.column(c.name)) for c in features if {c.name} not in together
    }
    pairs = [(a.name, b.name) for a, b in combinations(features, 2)]
    present = [pair for pair in pairs if set(pair) in together]
    n_families = max(1, bool(absent) + (bool(together) and len(pairs) > len(present)))
    omission = tests.best_candidate(absent, significance.LEFT_OUT, n_families)

    cubics: dict[Names, Matrix] = {
        (c.name,): tests.polynomial(c.name, 3)
        for c in features
        if {c.name} in together and not c.is_categorical
    }
    shape = tests.best_candidate(cubics, significance.SHAPE, 1 + bool(present))
    shape = shape or tests.best_candidate(
        {pair: tests.surface(pair) for pair in present}, significance.SHAPE, 2
    )

    if omission and not (shape and shape.p <= omission.p):
        term = Term.column(*omission.names)
        lacks = Note("checks.column_left_out", term=term.label, p=p_in_words(omission.p))
        hint = [Note("checks.like_exposure")] if _acts_as_exposure(tests, omission) else []
        return _with_remedy("left_out", [lacks, *hint], (term,))
    if not omission and (
        pair := pair_left_out(tests, min(significance.LEFT_OUT, shape.p if shape else 1), n_families)
    ):
        return pair
    return _wrong_shape(tests, shape) if shape else None


def _acts_as_exposure(tests: AddedVariableTests, candidate: Candidate) -> bool:
    """With its coefficient fixed at 1, the column's log does about as well as a free log or the column itself."""
    column = tests.data.feature(*candidate.names)
    if column.is_categorical or column.kind != "number" or column.values.min() <= 0:
        return False
    if tests.fit.problem.offset.any():
        return False
    free = max(candidate.drop, tests.drop(tests.addition(tests.of_terms(Term.log(*candidate.names)))))
    return chi2_tail(max(free - tests.drop_as_offset(column.values), 0), 1) > _UNLIKE_EXPOSURE


def _with_remedy(kind: Kind, evidence: list[Note], terms: tuple[Term, ...]) -> Verdict:
    if terms:
        return Verdict(kind, (*evidence, Note("checks.mean_first")), "terms", terms)
    return Verdict(kind, (*evidence, Note("checks.beyond_terms")), "ga2m")


def _wrong_shape(tests: AddedVariableTests, candidate: Candidate) -> Verdict:
    """The remedy is the simplest that the model lacks and that mends the shape."""
    names, p = candidate.names, p_in_words(candidate.p)
    if len(names) == 2:
        product = Term.product(*names)
        seen, remedies = Note("checks.pair_shape", term=product.label, p=p), [[product]]
    else:
        seen = Note("checks.shape", x=names[0], p=p)
        plain, square, log = Term.column(*names), Term.square(*names), Term.log(*names)
        remedies = [[plain], [plain, square], [log], [plain, square, log]]
    for terms in map(tests.unspanned, remedies):
        if terms and tests.drop(tests.addition(tests.of_terms(*terms))) >= _MENDED * candidate.drop:
            return _with_remedy("shape", [seen], terms)
    return replace(_with_remedy("shape", [seen], ()), explained=candidate.drop / len(tests.data))


def pair_left_out(tests: AddedVariableTests, level: float, n_families: int = 1) -> Verdict | None:
    """The likeliest pair that the model lacks, on the evidence by which the GA²M chooses its pairs."""
    fit, together = tests.fit, _together(tests.fit)
    if len(fit.data.features) < 2:
        return None
    curves, _ = start(fit.data, POISSON)
    used = set().union(*together)
    names = [feature.name for feature in curves.features]
    pairs = {(i, j): (names[i], names[j]) for i, j in combinations(range(len(names)), 2)}
    present = [key for key, pair in pairs.items() if any(set(pair) <= columns for columns in together)]
    tried = [key for key, pair in pairs.items() if set(pair) & used and key not in present][:_MOST_PAIRS]
    if not tried:
        return None
    list(settle(curves, 30))
    for key in present:
        join(curves, key)
    pair_tests = PairTests(curves)
    test_of = pair_tests.given(curves)
    least, best = min((test_of(key).p, key) for key in tried)
    p = least * len(tried) * n_families
    if p >= level:
        return None
    product = Term.product(*pairs[best])
    lacks = Note("checks.pair_left_out", term=product.label, p=p_in_words(p))
    terms = (
        tests.unspanned([*map(Term.column, pairs[best]), product]) if _product_mends(tests, product) else ()
    )
    return _with_remedy("left_out", [lacks, *pair_tests.notes], terms)


def _product_mends(tests: AddedVariableTests, product: Term) -> bool:
    """A product tilts a slope one way, so it cannot fit a pair that is a hump."""
    own = np.hstack([tests.polynomial(name, 2) for name in product.columns])
    plain = tests.of_terms(*map(Term.column, product.columns), product)
    alone, tilted, curved = (
        tests.addition(np.hstack([own, *more]))
        for more in ([], [plain], [plain, tests.surface(product.columns)])
    )
    if tilted.df in (alone.df, curved.df):
        return tilted.df > alone.df
    before = tests.drop(alone)
    won = tests.drop(tilted) - before
    return chi2_tail(won, tilted.df - alone.df) < 0.05 and won >= _MENDED * (tests.drop(curved) - before)
