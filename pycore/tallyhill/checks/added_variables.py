"""Score and likelihood-ratio tests of columns that a fit lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.formula import Term
from tallyhill.glm.design import design_for
from tallyhill.glm.design.coded import side_by_side
from tallyhill.glm.design.projection import Projection
from tallyhill.glm.fit import Fit
from tallyhill.glm.influence import pearson_residuals
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.glm.optimisation.solver import Step, climb
from tallyhill.notes import InputError
from tallyhill.special import chi2_tail

_MOST_PAIR_CELLS = 5_000_000
"""Rows × columns. A pair that needs more is left to the GA²M."""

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
        self, candidates: dict[Names, Matrix], level: float, n_families: int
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
        linear = self.of_terms(Term.column(name))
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
