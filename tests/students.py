"""What students write: the climber's four functions, and the usual mistakes in them."""

RIGHT = {
    "rate(beta, X, exposure)": "exposure * np.exp(X @ beta)",
    "log_likelihood(y, lam)": "np.sum(y * np.log(lam) - lam - log_factorial(y))",
    "score(X, y, lam)": "X.T @ (y - lam)",
    "step(beta, X, y, exposure)": "beta + 0.0002 * score(X, y, rate(beta, X, exposure))",
}
NEWTON = "beta + np.linalg.solve((X.T * (lam := rate(beta, X, exposure))) @ X, score(X, y, lam))"
USUAL_MISTAKES = [
    ("rate", "exposure * (X @ beta)", "missing exp"),
    ("log_likelihood", "np.sum(y * np.log(lam) - lam)", "missing log y!"),
    ("log_likelihood", "y * np.log(lam) - lam - log_factorial(y)", "wrong shape"),
    ("score", "X.T @ (lam - y)", "wrong sign"),
    ("score", "X.T * (y - lam)", "wrong shape"),
    ("step", "beta - 0.0002 * score(X, y, rate(beta, X, exposure))", "wrong sign"),
]


def climber(**bodies):
    """The right functions, but for those that are given."""
    return "".join(
        f"def {head}:\n    return {bodies.get(head.partition('(')[0], body)}\n"
        for head, body in RIGHT.items()
    )
