"""Expected values that owe nothing to the code under test."""

import numpy as np
from scipy import optimize, special, stats


def poisson_by_scipy(x, y):
    """The intercept, the slope and the log-likelihood."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    design = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()])
    found = optimize.minimize(
        lambda b: -stats.poisson.logpmf(y, np.exp(design @ b)).sum(), [np.log(y.mean()), 0], method="BFGS"
    )
    top = optimize.root(lambda b: design.T @ (y - np.exp(design @ b)), found.x, tol=1e-13).x
    slope = top[1] / x.std()
    return top[0] - slope * x.mean(), slope, stats.poisson.logpmf(y, np.exp(design @ top)).sum()


def poisson_prediction_interval(eta, se):
    """The 2.5% and 97.5% points of a Poisson count whose log mean is normal, by summing over that normal."""
    rates = np.exp(np.asarray(eta)[:, None] + np.outer(se, stats.norm.ppf(np.arange(0.5, 200) / 200)))
    counts = np.arange(2 * rates.max() + 20)
    below = np.array([special.pdtr(counts[:, None], row).mean(axis=1) for row in rates])
    return np.array([(below < share).sum(axis=1) for share in (0.025, 0.975)])
