"""Standard errors that rely on the model's mean, but not on its variance."""

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.glm.fit import Fit


@np.errstate(all="ignore")
def robust_covariance(fit: Fit) -> Matrix:
    """The HC0 sandwich (XᵀWX)⁻¹ Xᵀ diag((y − λ)²) X (XᵀWX)⁻¹, of the standardised coefficients.

    No dispersion is to be applied to it. As in R's `sandwich`, θ is taken as known. A fit with no
    residual degrees of freedom leaves nothing to measure the spread by, and gives NaN.
    """
    problem = fit.problem
    if fit.df_resid <= 0:
        return np.full_like(fit.covariance, np.nan)
    # `fit.covariance` is before any dispersion, so least squares' scores must be too.
    family = fit.model if fit.model.is_linear else problem.family
    slopes = family.rows(problem.counts, *fit.predictors).slope
    influences = sum(
        (design * slope[:, None]) @ fit.covariance[block]
        for part, design, slope, block in zip(
            family.parts, problem.dense, slopes, problem.blocks, strict=True
        )
        if part != "spread"
    )
    return np.transpose(influences) @ influences
