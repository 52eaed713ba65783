"""Is the mean right? Try what the model lacks: a column, curvature, or a pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.checks import significance
from tallyhill.checks.finding import Kind, Verdict
from tallyhill.checks.significance import p_in_words
from tallyhill.formula import Term
from tallyhill.ga2m.search import join, settle, start
from tallyhill.ga2m.significance.evidence import PairTests
from tallyhill.glm.design import design_for
from tallyhill.glm.design.coded import side_by_side
from tallyhill.glm.design.projection import Projection
from tallyhill.glm.fit import Fit
from tallyhill.glm.influence import pearson_residuals
from tallyhill.glm.models.poisson import POISSON
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.glm.optimisation.solver import Step, climb
from tallyhill.notes import InputError, Note
from tallyhill.special import chi2_tail

_MOST_PAIRS = 80
_MOST_PAIR_CELLS = 5_000_000
"""Rows × columns. A pair that needs more is left to the GA²M."""
_MENDED = 0.5
"""Terms are offered only if they win this share of the drop in deviance that showed the fault."""
_UNLIKE_EXPOSURE = 0.01
"""Below this p, the counts are not in proportion to a column."""

Names = tuple[str, ...]


def _root_weights(fit: Fit) -> Vector:
    """W½ = μ/√V(μ), for W the weights of IRLS with a log link."""
    mean, variance = fit.moments
    return mean / np.sqrt(np.maximum(variance, 1e-300))


def hat_matrix(fit: Fit) -> Projection:
    return Projection(fit.problem.designs[0], _root_weights(fit))


def unfitted_share(fit: Fit) -> float:
    """(n − p)/n where θ is estimated. Its estimate ignores the coefficients fitted, and so inflates every test."""
    return max(fit.df_resid, 1) / len(fit.data) if fit.block("spread") else 1.0


@dataclass(frozen=True, eq=False)
class Addition:
    """Columns that the model does not span."""

    columns: Matrix
    score: float
    """The score statistic: about the drop in deviance that they would bring."""

    @property
    def df(self) -> int:
        return int(self.columns.shape[1])


@dataclass(frozen=True)
class Candidate:
    """The likeliest of several additions."""

    names: Names
    drop: float
    p: float
    """Corrected for the number tried."""


class AddedVariableTests:
    """Score and likelihood-ratio tests of columns added to a fit."""

    def __init__(self, fit: Fit) -> None:
        self.fit, self.data = fit, fit.data.filled()
        self._roots, self.hat = _root_weights(fit), hat_matrix(fit)
        self._residuals = pearson_residuals(fit)

    def addition(self, columns: Matrix) -> Addition:
        weighted = columns * self._roots[:, None]
        orthogonal = self.hat.residuals(weighted)
        eigenvalues, eigenvectors = np.linalg.eigh(orthogonal.T @ orthogonal)
        new = eigenvalues > 1e-10 * np.vdot(weighted, weighted)
        whitening = eigenvectors[:, new] / np.sqrt(eigenvalues[new])
        added = columns @ whitening
        score = float(((self._residuals @ orthogonal @ whitening) ** 2).sum())
        return Addition(added / np.sqrt((added**2).mean(axis=0)), score)

    def fitted_with(self, addition: Addition) -> Step:
        """The maximum of the model with these columns, whose coefficients come first."""
        problem = self.fit.problem
        designs = (side_by_side(addition.columns, problem.designs[0]), *problem.designs[1:])
        coefficients = np.concatenate([np.zeros(addition.df), self.fit.coefficients])
        return _maximised(replace(problem, designs=designs).at(coefficients))

    def drop(self, addition: Addition) -> float:
        """Twice the log-likelihood that the columns add."""
        return self.drop_to(self.fitted_with(addition))

    def drop_as_offset(self, values: Vector) -> float:
        """Twice the log-likelihood that is gained by taking the values as the exposure."""
        logs = np.log(values)
        problem = replace(self.fit.problem, offset=logs - logs.mean())
        return self.drop_to(_maximised(problem.at(self.fit.coefficients)))

    def drop_to(self, other: Step) -> float:
        """The likelihood-ratio statistic of another model's maximum against the fit."""
        return 2 * (other.log_likelihood - self.fit.log_likelihood) * unfitted_share(self.fit)

    def best_candidate(
        self, candidates: dict[Names, Matrix], level: float, n_families: int = 1
    ) -> Candidate | None:
        """Score tests pick two candidates, and the likelihood ratio decides.

        Bonferroni's correction is for the candidates, and for the `n_families` of tests that share `level`.
        """
        every = ((names, self.addition(columns)) for names, columns in candidates.items())
        new = [(names, added) for names, added in every if 0 < added.df < self.fit.df_resid]
        new.sort(key=lambda each: (chi2_tail(each[1].score, each[1].df), -each[1].score))
        tested = []
        for names, added in new[:2]:
            drop = self.drop(added)
            tested.append(Candidate(names, drop, chi2_tail(drop, added.df) * len(new) * n_families))
        significant = [candidate for candidate in tested if candidate.p < level]
        return min(significant, key=lambda candidate: candidate.p, default=None)

    def of_terms(self, *terms: Term) -> Matrix:
        """Without the intercept. Terms with too many levels to fit give no columns."""
        try:
            return design_for(self.data, terms).matrix[:, 1:]
        except InputError:
            return np.empty((len(self.data), 0))

    def unspanned(self, terms: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(term for term in terms if self.addition(self.of_terms(term)).df)

    def polynomial(self, name: str, degree: int) -> Matrix:
        """z, z², … for a number, and the indicators of a category's levels."""
        linear = self.of_terms(_column(name))
        if self.data.feature(name).is_categorical:
            return linear
        return np.hstack([linear**power for power in range(1, degree + 1)])

    def surface(self, names: Names) -> Matrix:
        """The products of two columns' quadratics."""
        first, second = (self.polynomial(name, 2) for name in names)
        if first.size * second.shape[1] > _MOST_PAIR_CELLS:
            return first[:, :0]
        return (first[:, :, None] * second[:, None, :]).reshape(len(first), -1)


def _maximised(start: Step) -> Step:
    """By Newton's method, as closely as a test needs."""
    *_, last = start, *islice(climb(start, quick_newton, enough=1e-3), 30)
    return last


def _column(name: str) -> Term:
    return Term.column(name)


def _together(fit: Fit) -> list[set[str]]:
    """The columns of each term."""
    return [set(term.columns) for term in fit.spec.terms]


def wrong_mean(fit: Fit) -> Verdict | None:
    """A missing column is named before a pair, since its pairs would bring it along."""
    tests, together = AddedVariableTests(fit), _together(fit)
    features = tests.data.features
    absent: dict[Names, Matrix] = {
        (c.name,): tests.of_terms(_column(c.name)) for c in features if {c.name} not in together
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
        term = _column(*omission.names)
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
        plain, square, log = _column(*names), Term.square(*names), Term.log(*names)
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
    terms = tests.unspanned([*map(_column, pairs[best]), product]) if _product_mends(tests, product) else ()
    return _with_remedy("left_out", [lacks, *pair_tests.notes], terms)


def _product_mends(tests: AddedVariableTests, product: Term) -> bool:
    """A product tilts a slope one way, so it cannot fit a pair that is a hump."""
    own = np.hstack([tests.polynomial(name, 2) for name in product.columns])
    plain = tests.of_terms(*map(_column, product.columns), product)
    alone, tilted, curved = (
        tests.addition(np.hstack([own, *more]))
        for more in ([], [plain], [plain, tests.surface(product.columns)])
    )
    if tilted.df in (alone.df, curved.df):
        return tilted.df > alone.df
    before = tests.drop(alone)
    won = tests.drop(tilted) - before
    return chi2_tail(won, tilted.df - alone.df) < 0.05 and won >= _MENDED * (tests.drop(curved) - before)
