"""A fit at other rows than its own."""

from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.glm.design import Values
from tallyhill.glm.distribution import Distributions
from tallyhill.glm.families import Counts, Family
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import reach_95
from tallyhill.glm.models.negbin import NEGBIN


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
    offset: Vector | float

    @classmethod
    def at(cls, fit: Fit, values: Values, n: int, exposure: Vector | float = 1.0) -> "Prediction":
        designs = tuple(fit.designs[part].at(values, n) for part in fit.problem.family.parts)
        return cls(fit, designs, np.log(exposure_for(fit, values, exposure)))

    def take(self, rows: slice) -> "Prediction":
        offset = np.broadcast_to(self.offset, len(self.designs[0]))
        return Prediction(self.fit, tuple(design[rows] for design in self.designs), offset[rows])

    def predictors(self, coefficients: Vector | None = None) -> list[Vector]:
        whole = self.fit.coefficients if coefficients is None else coefficients
        first, *others = (
            d @ whole[block] for d, block in zip(self.designs, self.fit.problem.blocks, strict=True)
        )
        return [first + self.offset, *others]

    def mean(self, coefficients: Vector | None = None) -> Vector:
        return self.fit.problem.family.moments(*self.predictors(coefficients))[0]

    def log_probability(self, counts: Vector, coefficients: Vector) -> Vector:
        """What each row would add to the log-likelihood."""
        return self.fit.problem.family.rows(Counts(counts), *self.predictors(coefficients)).log_probability

    def runs_off(self) -> Mask:
        """The rows whose η has no finite estimate."""
        other_parts = len(self.fit.coefficients) - self.designs[0].shape[1]
        return self.fit.is_undefined(np.pad(self.designs[0], ((0, 0), (0, other_parts))))

    def link_se(self) -> Vector:
        """√(xᵀ Cov(β) x): the standard error of the count part's η."""
        fit, design, block = self.fit, self.designs[0], self.fit.problem.blocks[0]
        variance = np.einsum("ij,ij->i", design @ fit.covariance[block, block], design) * fit.dispersion
        return np.sqrt(np.abs(variance))

    def mean_interval(self) -> tuple[Vector, Vector]:
        """95%, formed on the predictor's scale. With a zero part, on the log of the mean by the delta method."""
        fit, predictors, moments = self.fit, self.predictors(), self.fit.problem.family.moments
        slopes = [np.ones_like(predictors[0]), *(np.zeros_like(other) for other in predictors[1:])]
        if fit.block("zero"):
            nudges = 1e-6 * np.eye(len(predictors))[:, :, None]
            slopes = [np.log(moments(*(predictors + nudge))[0] / self.mean()) / 1e-6 for nudge in nudges]
        gradient = np.hstack(
            [design * slope[:, None] for design, slope in zip(self.designs, slopes, strict=True)]
        )
        variance = np.einsum("ij,ij->i", gradient @ fit.covariance, gradient) * fit.dispersion
        reach = reach_95(fit) * np.sqrt(np.abs(variance))
        if fit.block("zero"):
            return self.mean() * np.exp(-reach), self.mean() * np.exp(reach)
        low, high = (moments(predictors[0] + side * reach, *predictors[1:])[0] for side in (-1, 1))
        return low, high

    def count_interval(self) -> tuple[Vector, Vector] | None:
        """Where 95% of new counts fall, with the fit taken as exact. Least squares also allows for its error."""
        fit, (low, high) = self.fit, self.mean_interval()
        if fit.model.is_binary:
            return None
        if fit.model.is_linear:
            half_width = np.hypot((high - low) / 2, reach_95(fit) * np.sqrt(fit.dispersion))
            return self.mean() - half_width, self.mean() + half_width
        if self._is_stretched:
            found = [Distributions.of(*self.distribution_of(row)) for row in range(len(low))]
        else:
            found = [Distributions.of(fit.problem.family, self.predictors())]

        def quantile(share: float) -> Vector:
            counts = np.concatenate([each.quantile(np.full(len(each.edges), share)) for each in found])
            return np.where(np.isfinite(low), counts, np.nan)

        return quantile(0.025), quantile(0.975)

    def distribution_of(self, row: int) -> tuple[Family, list[Vector]]:
        """Quasi-Poisson has no distribution. The negative binomial with its mean and variance stands in."""
        predictors = [predictor[row : row + 1] for predictor in self.predictors()]
        if self._is_stretched:
            return NEGBIN, [predictors[0], np.clip(predictors[0], -30, 35) - np.log(self.fit.dispersion - 1)]
        return self.fit.problem.family, predictors

    @property
    def _is_stretched(self) -> bool:
        return not self.fit.model.has_likelihood and self.fit.dispersion > 1.001
