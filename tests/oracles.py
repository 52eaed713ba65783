"""Expected values that owe nothing to the code under test."""

import numpy as np
from scipy import optimize, stats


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
