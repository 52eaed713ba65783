"""Pointwise 95% bands of the shape functions, from the joint posterior covariance (Wahba 1983; Wood 2006)."""

from itertools import combinations_with_replacement

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit
from tallyhill.ga2m.bins import cells_of, histogram
from tallyhill.special import t_95

_MOST_JOINT = 600
"""Inverting the information takes time as the cube of this. Any further coefficients count as uncorrelated."""
_EXTRA_PRIOR = 40
"""The prior variances are only estimates: a curve that was shrunk to nothing is not known to be flat. So the smoothest
coefficient's is raised by this many times its sampling variance. Tuned on the benchmarks' simulation of coverage."""


@np.errstate(all="ignore")
def half_widths(fit: Backfit) -> list[Vector]:
    """For each shape function, t × its standard error in each bin, on the link's scale."""
    if not fit.features:
        return []
    bases = [_scaled_basis(fit, i) for i in range(len(fit.features))]
    # With every prior variance 1, a coefficient's information says how much the data add to the prior.
    alone = [fit.histograms((i,))[1][:, 0] @ basis**2 / fit.dispersion for i, basis in enumerate(bases)]
    cutoff = np.sort(np.append(np.concatenate(alone), 0))[::-1][: _MOST_JOINT + 1][-1]
    is_joint = [information > cutoff * (1 + 1e-6) for information in alone]
    joint = [basis[:, used] for basis, used in zip(bases, is_joint, strict=True)]

    information = _information(fit, joint)
    covariance = np.linalg.inv(information + np.eye(len(information)))
    widths, end, quantile = [], 0, t_95(fit.df_resid)
    for basis, used, own in zip(bases, is_joint, alone, strict=True):
        start, end = end, end + int(used.sum())
        variance = ((basis[:, used] @ covariance[start:end, start:end]) * basis[:, used]).sum(axis=1)
        variance += basis[:, ~used] ** 2 @ (1 / (1 + own[~used]))
        widths.append(quantile * np.sqrt(np.abs(variance)))
    return widths


def _scaled_basis(fit: Backfit, feature: int) -> Matrix:
    """Each basis function times its coefficient's prior standard deviation."""
    term = fit.terms[(feature,)]
    assert term.variances is not None
    variances = term.variances + _EXTRA_PRIOR * term.noise * term.profiles[-1]
    return term.across * np.sqrt(variances[:, 0])


def _information(fit: Backfit, bases: list[Matrix]) -> Matrix:
    """XᵀWX / dispersion for all the shape functions together. Centring X allows for the fitted intercept."""
    weights, bins = fit.weights, [feature.fine for feature in fit.features]
    centred = [
        basis - np.average(basis, axis=0, weights=np.bincount(each.codes, weights, each.size))
        for basis, each in zip(bases, bins, strict=True)
    ]
    blocks = {}
    for i, j in combinations_with_replacement(range(len(bins)), 2):
        crossed = histogram(cells_of(bins[i], bins[j]), weights, (bins[i].size, bins[j].size))
        blocks[i, j] = centred[i].T @ crossed @ centred[j]
        blocks[j, i] = blocks[i, j].T
    return np.block([[blocks[i, j] for j in range(len(bins))] for i in range(len(bins))]) / fit.dispersion
