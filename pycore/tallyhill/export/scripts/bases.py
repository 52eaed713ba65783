"""A fit's polynomials and splines, as functions in each script."""

from collections.abc import Iterable

from tallyhill.export.scripts.common import bases_of, number
from tallyhill.formula.bases import Basis, BSplines, NaturalSplines, OrthogonalPolynomials, Powers
from tallyhill.glm.fit import Fit

_WHY = "# Each basis keeps the knots or the scaling that it has from the whole table."


def _listed(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def bases_in_r(fit: Fit) -> list[str]:
    lines = [f"basis{k} <- function(x) {_in_r(basis)}" for k, basis in enumerate(bases_of(fit), 1)]
    return [_WHY, *lines] if lines else []


def _in_r(basis: Basis) -> str:
    match basis:
        case Powers(size):
            return f"outer(x, 1:{size}, `^`)"
        case OrthogonalPolynomials(alpha, norm2):
            coefs = f"list(alpha = c({_listed(alpha)}), norm2 = c({_listed(norm2)}))"
            return f"poly(x, degree = {basis.size},\n    coefs = {coefs})"
        case BSplines():
            return f"splines::bs(x, degree = {basis.degree}, {_knots_in_r(basis)})"
        case NaturalSplines(cubic):
            return f"splines::ns(x, {_knots_in_r(cubic)})"


def _knots_in_r(splines: BSplines) -> str:
    knots = f"knots = c({_listed(splines.interior)}), Boundary.knots = c({_listed(splines.boundary)})"
    return knots + ", intercept = TRUE" * splines.has_intercept


def bases_in_python(fit: Fit) -> list[str]:
    bases, lines = bases_of(fit), []
    if any(isinstance(basis, BSplines | NaturalSplines) for basis in bases):
        lines.append("from scipy.interpolate import BSpline")
    for k, basis in enumerate(bases, 1):
        body = ["x = np.asarray(x)", *_in_python(basis)]
        lines += ["", "", *[_WHY] * (k == 1), f"def basis{k}(x):", *(f"    {line}" for line in body)]
    return [*lines, ""] if lines else []


def _in_python(basis: Basis) -> list[str]:
    match basis:
        case Powers(size):
            return [f"return x[:, None] ** np.arange(1, {size + 1})"]
        case OrthogonalPolynomials(alpha, norm2):
            return [
                f"alpha, norm2 = [{_listed(alpha)}], np.array([{_listed(norm2)}], float)",
                "P = [0 * x, 1 + 0 * x]",
                "for k in range(len(alpha)):",
                "    P.append((x - alpha[k]) * P[-1] - norm2[k + 1] / norm2[k] * P[-2])",
                "return np.column_stack(P[2:]) / np.sqrt(norm2[2:])",
            ]
        case BSplines():
            return [f"return {_splines_in_python(basis)}(x)"]
        case NaturalSplines(cubic):
            return [
                f"cubic, ends = {_splines_in_python(cubic)}, [{_listed(cubic.boundary)}]",
                'unbent = np.linalg.qr(cubic(ends, 2).T + 0.0, mode="complete")[0][:, 2:]',
                "inside = np.clip(x, *ends)",
                "return (cubic(inside) + (x - inside)[:, None] * cubic(inside, 1)) @ unbent",
            ]


def _splines_in_python(splines: BSplines) -> str:
    each = f"np.eye({splines.size})" if splines.has_intercept else f"np.eye({splines.size + 1})[:, 1:]"
    return f"BSpline([{_listed(splines.knots)}], {each}, {splines.degree})"
