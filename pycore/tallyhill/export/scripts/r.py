"""The regression in R."""

import re
from collections.abc import Sequence

from tallyhill.data.table import Column
from tallyhill.export.scripts.bases import bases_in_r
from tallyhill.export.scripts.common import (
    HEADING,
    REPEATING,
    UNSEEN,
    Language,
    cell,
    columns_to_write,
    estimates_of,
    listed,
    number,
    quoted,
    zero_addends,
)
from tallyhill.formula import Term
from tallyhill.formula.expressions import Call, Expression, Name, columns_of, is_factor, parts_of
from tallyhill.formula.functions import Bands
from tallyhill.formula.models import IN_R
from tallyhill.formula.writing import cell_text
from tallyhill.formula.writing import quoted as in_formula
from tallyhill.glm.design import Design, column_in_own_order, levels_of
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import notes
from tallyhill.notes import InputError

_CALLS = {
    "lm": "lm({formula}, data = d, tol = 1e-15)",
    "glm": "glm({formula}, family = {family}, data = d, control = glm.control(epsilon = 1e-12, maxit = 200))",
    "glm.nb": "MASS::glm.nb({formula}, data = d, init.theta = {theta},\n"
    "    control = glm.control(epsilon = 1e-10, maxit = 200))",
    "zeroinfl": 'pscl::zeroinfl({formula}, dist = "{family}", start = start, reltol = 1e-14)',
    "hurdle": 'pscl::hurdle({formula}, dist = "{family}", start = start, reltol = 1e-14)',
}
_MEANS_MORE = re.compile(r"(\.|\.\.\.|\.\.\d+|\((weights|offset|etastart|mustart)\))_*")
"""Names that R reads as more than a column, even in backticks."""


def _name(column: str) -> str:
    """As the page has it. Backticks take no \\u, so an unseen character goes in as its bytes."""
    name = in_formula(column.replace("\0", "") + "_" * bool(_MEANS_MORE.fullmatch(column)))
    name = name if name.isascii() or name.startswith("`") else f"`{name}`"
    return re.sub(f"[\x01-\x1f{UNSEEN}]", lambda c: "".join(f"\\x{b:02x}" for b in c[0].encode()), name)


def _band(bands: Bands, x: str) -> str:
    breaks = ", ".join(map(cell_text, bands.breaks))
    sides = f"right = {cell_text(bands.is_right_closed)}, include.lowest = {cell_text(bands.includes_end)}"
    return f"cut({x}, c({breaks}), labels = FALSE, {sides})"


_R = Language(
    _name,
    function="{name}({argument})",
    as_number="as.numeric({})",
    power="^",
    basis_column=lambda j: f"[, {j + 1}]",
    band=_band,
)


def r_script(fit: Fit, robust: bool = False) -> str:
    """On a boundary, it fits the simpler model that is enough."""
    columns, exposure = columns_to_write(fit)
    lines = [HEADING, f"d <- data.frame(row.names = 1:{len(columns[0].values)})"]
    lines += [f"d${_name(column.name)} <- {_values(fit, column)}" for column in columns]
    if fit.data.weight:
        lines += [REPEATING, f"d <- d[rep(seq_len(nrow(d)), d${_name(columns[-1].name)}), ]"]
    fitting = _with_zero_part if fit.problem.family.has_zero_part else _by_formula
    lines += ["", *bases_in_r(fit), *fitting(fit, exposure, robust), "print(summary(fit))"]
    if robust:
        lines += ['cat("Robust (HC0) standard errors:\\n")', "print(sqrt(diag(robust)))"]
    return "\n".join([*lines, "print(coef(fit), digits = 12)", ""])


def _values(fit: Fit, column: Column) -> str:
    values = f"c({listed(column)})"
    return f"factor({values},\n        levels = {_levels(fit, column)})" if column.is_categorical else values


def _levels(fit: Fit, column: Column) -> str:
    """With the base first."""
    levels = levels_of(column, dict(fit.spec.reference_levels).get(column.name))
    return f"c({', '.join(cell(column, level.value) for level in levels)})"


def _call(fit: Fit, response: str, terms: str) -> str:
    model = fit.problem.family
    in_r, formula = IN_R[model.name], f"{response}{' > 0' * model.is_binary} ~ {terms}"
    call = _CALLS["lm" if model.is_linear else in_r.function]
    return call.format(formula=formula, family=in_r.family, theta=number(fit.theta))


def _by_formula(fit: Fit, exposure: str | None, robust: bool) -> list[str]:
    design, before, after = fit.designs["count"], [], []
    if not design.notes and design.has_intercept and _is_coded_as_in_r(fit, fit.spec.terms):
        terms = [":".join(_variable(fit, variable) for variable in t.variables) for t in fit.spec.terms]
    else:
        terms = [f"I({_R.regressor(fit, regressor)})" for regressor in design.regressors]
        terms = terms if design.has_intercept else ["0", *terms]
        before = ["# Each coefficient's column is written out, so that R makes the same ones as the page."]
        after = [f"names(fit$coefficients) <- c({', '.join(map(quoted, design.names))})"]
    offsets = [f"offset(log({_name(exposure)}))"] if exposure else []
    call = _call(fit, _name(fit.data.target), " + ".join([*(terms or ["1"]), *offsets]))
    return [*before, f"fit <- {call}", *["robust <- sandwich::sandwich(fit)"] * robust, *after]


def _is_coded_as_in_r(fit: Fit, terms: Sequence[Term]) -> bool:
    """R drops a factor's base level from a term only if the rest of that term lies within an earlier one."""
    earlier: list[set[Expression]] = [set()]
    for term in sorted(terms, key=lambda term: len(term.variables)):
        variables = set(term.variables)
        if len(variables) < len(term.variables):
            return False
        for variable in term.variables:
            if _is_settled_by_the_page(variable):
                return False
            has_margin = any(variables - {variable} <= other for other in earlier)
            if _has_levels(fit, variable) and (variable in term.full_coding) == has_margin:
                return False
        earlier.append(variables)
    return True


def _is_settled_by_the_page(variable: Expression) -> bool:
    """It has learnt from the table, whose rows may be more than the script's, or has levels of its own making."""
    has_learnt = any(isinstance(part, Call) and part.learnt for part in parts_of(variable))
    return has_learnt or (is_factor(variable) and not column_in_own_order(variable))


def _has_levels(fit: Fit, variable: Expression) -> bool:
    return is_factor(variable) or (
        isinstance(variable, Name) and fit.data.feature(variable.column).is_categorical
    )


def _variable(fit: Fit, variable: Expression) -> str:
    column = fit.data.feature(columns_of(variable)[0])
    if is_factor(variable) and not column.is_categorical and column.name in dict(fit.spec.reference_levels):
        return f"factor({_name(column.name)}, levels = {_levels(fit, column)})"
    if is_factor(variable):
        return f"factor({_name(column.name)})"
    return "I" * (isinstance(variable, Call) and variable.function in ("I", "as.numeric")) + _R.expression(
        variable
    )


def _matrix(fit: Fit, design: Design) -> str:
    ones = [f"rep(1, {len(fit.data)})"] * design.has_intercept
    cells = ",\n    ".join([*ones, *(_R.regressor(fit, regressor) for regressor in design.regressors)])
    return f"with(d, cbind(\n    {cells}))"


def _with_zero_part(fit: Fit, exposure: str | None, robust: bool) -> list[str]:
    if fit.data.counts.all():
        raise InputError("share.no_script", why=notes(fit)[0])
    lines = [f"y <- d${_name(fit.data.target)}", *([f"exposure <- d${_name(exposure)}"] if exposure else [])]
    for name, design in (("X", fit.designs["count"]), ("Z", fit.designs["zero"])):
        lines.append(f"{name} <- {_matrix(fit, design)}")
        lines.append(f"colnames({name}) <- c({', '.join(map(quoted, design.names))})")
    theta = f",\n    theta = {number(fit.theta)}" if fit.block("spread") else ""
    terms = f"0 + QX{' + offset(log(exposure))' if exposure else ''} | 0 + QZ"
    if addends := zero_addends(fit):
        lines.append(f"zero_offset <- with(d, {' + '.join(map(_R.expression, addends))})")
        terms += " + offset(zero_offset)"
    return [
        *lines,
        "",
        "# pscl differentiates numerically, which fails on columns such as years or incomes.",
        "# So it is given uncorrelated columns of size 1: QX = X A, and QZ = Z B.",
        "whitener <- function(M) backsolve(qr.R(qr(M, tol = 0)), diag(sqrt(nrow(M)), ncol(M)))",
        "A <- whitener(X)",
        "B <- whitener(Z)",
        "QX <- X %*% A",
        "QZ <- Z %*% B",
        "# The likelihood may have several peaks, so the search starts from Tallyhill's.",
        f"start <- list(count = backsolve(A, c({estimates_of(fit, 'count')})),",
        f"    zero = backsolve(B, c({estimates_of(fit, 'zero')})){theta})",
        f"scaled <- {_call(fit, 'y', terms)}",
        "",
        "# The same fit in the columns' own units. To predict, multiply new rows of X and Z by its coefficients.",
        "fit <- scaled",
        "fit$terms <- NULL",
        "fit$x <- list(count = X, zero = Z)",
        'fit$coefficients$count <- setNames(drop(A %*% coef(scaled, "count")), colnames(X))',
        'fit$coefficients$zero <- setNames(drop(B %*% coef(scaled, "zero")), colnames(Z))',
        "back <- rbind(cbind(A, matrix(0, ncol(X), ncol(Z))), cbind(matrix(0, ncol(Z), ncol(X)), B))",
        "rownames(back) <- names(coef(fit))",
        "fit$vcov <- back %*% vcov(scaled) %*% t(back)",
        *["robust <- back %*% sandwich::sandwich(scaled) %*% t(back)"] * robust,
    ]
