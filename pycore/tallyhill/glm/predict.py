"""A fit at other rows than its own."""

from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.formula.expressions import Values
from tallyhill.glm.distribution import LARGEST_ETA, Distributions
from tallyhill.glm.families import Counts, Family, Part
from tallyhill.glm.fit import Fit, zero_offset_at
from tallyhill.glm.intervals.uncertainty import critical_value, penalised
from tallyhill.glm.models.negbin import NEGBIN
from tallyhill.special import normal_tail

_ROWS_AT_ONCE = 2000
"""A row's distribution takes hundreds of cells, so a long table's intervals are worked out in batches."""
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)[:, None]
"""Places round an ellipse. With so many, an interval is short by at most 0.12%."""
_NUDGE = 1e-3
"""Of a linear predictor, for a central difference."""


def exposure_for(fit: Fit, values: Values, given: Vector | float) -> Vector | float:
    """1 if the fit has none. The one given, unless a formula's offset can be worked out from these columns."""
    if fit.data.exposure is None:
        return 1.0
    settled = fit.spec.exposure_at(values)
    return given if settled is None else np.where(settled > 0, settled, np.nan)


@dataclass(frozen=True, eq=False)
class Prediction:
    fit: Fit
    designs: tuple[Matrix, ...]
    """One for each part of the model, even a part that has gone to its boundary."""
    offset: Vector | float
    zero_offset: Vector | float

    @classmethod
    def at(cls, fit: Fit, values: Values, n: int, exposure: Vector | float = 1.0) -> "Prediction":
        designs = tuple(fit.designs[part].at(values, n) for part in fit.model.parts)
        return cls(
            fit, designs, np.log(exposure_for(fit, values, exposure)), zero_offset_at(fit.spec, values)
        )

    def _design(self, part: Part) -> Matrix:
        return self.designs[self.fit.model.parts.index(part)]

    def _batches(self) -> list["Prediction"]:
        n = len(self.designs[0])
        offset, zero_offset = np.broadcast_to(self.offset, n), np.broadcast_to(self.zero_offset, n)
        runs = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, max(n, 1), _ROWS_AT_ONCE))
        return [
            Prediction(self.fit, tuple(d[rows] for d in self.designs), offset[rows], zero_offset[rows])
            for rows in runs
        ]

    def predictors(self, coefficients: Vector | None = None) -> list[Vector]:
        whole = self.fit.coefficients if coefficients is None else coefficients
        family = self.fit.problem.family
        products: list[Vector] = [self._design(part) @ whole[self.fit.block(part)] for part in family.parts]
        return family.with_offsets(products, self.offset, self.zero_offset)

    def mean(self, coefficients: Vector | None = None) -> Vector:
        return self.fit.problem.family.moments(*self.predictors(coefficients))[0]

    def log_probability(self, counts: Vector, coefficients: Vector) -> Vector:
        """What each row would add to the log-likelihood."""
        return self.fit.problem.family.rows(Counts(counts), *self.predictors(coefficients)).log_probability

    def diverges(self) -> Mask:
        """The rows whose η has no finite estimate, or where θ goes to 0, whose η − τ has none."""
        other_parts = len(self.fit.coefficients) - self.designs[0].shape[1]
        combinations = np.pad(self.designs[0], ((0, 0), (0, other_parts)))
        if self.fit.is_logarithmic:
            combinations[:, self.fit.block("spread")] = -1
        return self.fit.is_undefined(combinations)

    def link_se(self) -> Vector:
        """√(xᵀ Cov(β) x): the standard error of the count part's η."""
        return np.where(self.fit.is_logarithmic, np.nan, np.sqrt(np.abs(self._covariance("count", "count"))))

    @np.errstate(all="ignore")
    def _se_with_theta(self) -> Vector:
        """That of η + kτ, where a step in τ moves the mean as k steps in η do. If the mean ignores θ, k is 0."""
        variance = self._covariance("count", "count")
        if self.fit.block("spread"):
            eta, tau, *others = self.predictors()

            def change(in_eta: float, in_tau: float) -> Vector:
                moments = self.fit.problem.family.moments
                above, below = (moments(eta + s * in_eta, tau + s * in_tau, *others)[0] for s in (1, -1))
                return above - below

            k = np.nan_to_num(change(0, _NUDGE) / change(_NUDGE, 0), posinf=0, neginf=0)
            variance = variance + k * (
                2 * self._covariance("count", "spread") + k * self._covariance("spread", "spread")
            )
        return np.sqrt(np.abs(variance))

    def _covariance(self, first: Part, second: Part) -> Vector:
        """Of two parts' predictors, in each row."""
        fit = self.fit
        block = fit.covariance[fit.block(first), fit.block(second)] * fit.dispersion
        return np.einsum("ij,ij->i", self._design(first) @ block, self._design(second))

    def mean_interval(self) -> tuple[Vector, Vector]:
        """95%: the range of the mean over the interval of η, or with a zero part over the ellipse of η and ζ."""
        at = replace(self, fit=penalised(self.fit))
        low, high = np.hstack([batch._range_of_mean() for batch in at._batches()])
        return np.minimum(low, self.mean()), np.maximum(high, self.mean())

    def _range_of_mean(self) -> Matrix:
        predictors, se, reach = self.predictors(), self._se_with_theta(), critical_value(self.fit)
        if self.fit.model.has_zero_part:
            # Cholesky's factor of the covariance takes a circle to the ellipse.
            with_eta = self._covariance("count", "zero") / np.maximum(se, 1e-300)
            alone = np.sqrt(np.abs(self._covariance("zero", "zero") - with_eta**2))
            predictors[0] = predictors[0] + reach * se * np.cos(_ANGLES)
            predictors[-1] = predictors[-1] + reach * (with_eta * np.cos(_ANGLES) + alone * np.sin(_ANGLES))
        else:
            predictors[0] = predictors[0] + reach * se * np.array([[-1], [1]])
        means = self.fit.problem.family.moments(*predictors)[0]
        return np.array([means.min(axis=0), means.max(axis=0)])

    def count_interval(self) -> tuple[Vector, Vector] | None:
        """The 95% prediction interval: a count's own noise and the fit's error, added in quadrature."""
        fit = self.fit
        if fit.model.is_binary:
            return None
        if fit.model.is_linear:
            half_width = critical_value(fit) * np.hypot(self.link_se(), np.sqrt(fit.dispersion))
            return self.mean() - half_width, self.mean() + half_width
        if len(self.designs[0]) == 0:
            return np.empty(0), np.empty(0)
        at = replace(self, fit=penalised(fit))
        low, high = np.hstack([batch._range_of_count() for batch in at._batches()])
        return low, high

    @np.errstate(all="ignore")
    def _range_of_count(self) -> Matrix:
        """The two add on the scale of log(y + ½), which is the link's but holds a count of 0."""
        reach, eta, se = critical_value(self.fit), self.predictors()[0], self._se_with_theta()
        centre, distributions = np.exp(eta) + 0.5, self._distributions()
        # For φ < 1 the distribution is Poisson's, whose standard deviation is too large by 1/√φ.
        tail = normal_tail(reach * np.sqrt(np.fmin(self.fit.dispersion, 1)))
        ends = []
        for side, share in ((-1, tail), (1, 1 - tail)):
            quantile = np.hstack([d.continuous_quantile(np.full(len(d.edges), share)) for d in distributions])
            noise = np.abs(np.log(np.maximum(quantile, 1e-300) / centre))
            error = np.log((np.exp(eta + side * reach * se) + 0.5) / centre)
            ends.append(np.floor(quantile * np.exp(side * (np.hypot(noise, error) - noise))))
        return np.where(eta <= LARGEST_ETA, ends, np.nan)

    def _distributions(self) -> list[Distributions]:
        """Of the rows' counts, with the chance of a zero averaged over its error."""
        predictors = self.predictors()
        if self._is_overdispersed:
            return [Distributions.of(*self.distribution_of(row)) for row in range(len(predictors[0]))]
        if self.fit.model.has_zero_part:
            # The probit approximation: E sigmoid(ζ) ≈ sigmoid(E ζ / √(1 + π Var ζ / 8)).
            predictors[-1] /= np.sqrt(1 + np.pi * np.abs(self._covariance("zero", "zero")) / 8)
        return [Distributions.of(self.fit.problem.family, predictors)]

    def distribution_of(self, row: int) -> tuple[Family, list[Vector]]:
        """Quasi-Poisson has no distribution. The negative binomial with its mean and variance stands in."""
        predictors = [predictor[row : row + 1] for predictor in self.predictors()]
        if self._is_overdispersed:
            return NEGBIN, [
                predictors[0],
                np.clip(predictors[0], -30, LARGEST_ETA) - np.log(self.fit.dispersion - 1),
            ]
        return self.fit.problem.family, predictors

    @property
    def _is_overdispersed(self) -> bool:
        return not self.fit.model.has_likelihood and self.fit.dispersion > 1.001
