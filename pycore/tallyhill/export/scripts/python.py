"""The regression in statsmodels."""

from tallyhill.data.table import Column
from tallyhill.export.scripts.bases import bases_in_python
from tallyhill.export.scripts.common import (
    HEADING,
    REPEATING,
    Language,
    columns_to_write,
    estimates_of,
    listed,
    number,
    quoted,
    zero_addends,
)
from tallyhill.formula import Model
from tallyhill.formula.functions import Bands
from tallyhill.glm.design import Design
from tallyhill.glm.fit import Fit


def _band(bands: Bands, x: str) -> str:
    breaks = ", ".join(map(number, bands.breaks[1:-1]))
    return f"(1.0 + np.digitize({x}, [{breaks}], right={bands.is_right_closed}))"


_PYTHON = Language(
    lambda name: f"data[{quoted(name)}]",
    function="np.{name}({argument})",
    as_number="({}).astype(float)",
    power="**",
    basis_column=lambda j: f"[:, {j}]",
    band=_band,
)
_CALLS: dict[Model, str] = {
    "poisson": "sm.GLM(y, X, family=sm.families.Poisson(){offset})",
    "quasipoisson": "sm.GLM(y, X, family=sm.families.Poisson(){offset})",
    "negbin": "sm.GLM(y, X, family=sm.families.NegativeBinomial(alpha=alpha){offset})",
    "zip": "sm.ZeroInflatedPoisson(y, X, exog_infl=Z{offset})",
    "zinb": "sm.ZeroInflatedNegativeBinomialP(y, X, exog_infl=Z{offset})",
    "hurdle": "truncated_model.TruncatedLFPoisson(y, X{offset})",
    "hurdle_negbin": "truncated_model.TruncatedLFNegativeBinomialP(y, X{offset})",
    "ols": "sm.GLM(y, X, family=sm.families.Gaussian())",
    "logistic": "sm.GLM((y > 0).astype(float), X, family=sm.families.Binomial())",
}
_WHITENER = '''

def whitener(columns):
    """Years and incomes defeat the search. Times this, the columns are uncorrelated and of size 1."""
    return np.linalg.inv(np.linalg.qr(columns, mode="r")) * len(columns) ** 0.5

'''
_BY_QR = '''

def fit_by_qr(model, **options):
    """By default statsmodels takes a column of very large values, such as a squared income, for a collinear one."""
    rows, columns = model.exog.shape
    model.df_model, model.df_resid = columns - 1, rows - columns
    return model.fit(tol=1e-12, wls_method="qr", **options)

'''
_SANDWICH = """# The robust errors are R's. statsmodels' own HC0 would use the observed information.
influence = {0}.model.score_obs({0}.params, scale=1) @ np.asarray({0}.normalized_cov_params)
{0}._results.cov_params_default, {0}._results.cov_type = influence.T @ influence, "HC0"
"""
_NEWTON = 'method="newton", maxiter=200, disp=0'


def statsmodels_script(fit: Fit, robust: bool = False) -> str:
    """On a boundary, it fits the simpler model that is enough."""
    (columns, exposure), family = columns_to_write(fit), fit.problem.family
    lines = [HEADING, "import numpy as np", "import pandas as pd", "import statsmodels.api as sm"]
    if family.has_zero_part:
        lines += ["from scipy.linalg import block_diag"]
        lines += ["from statsmodels.discrete import truncated_model"] * (family.zero_part == "any")
        lines += ["from statsmodels.tools.numdiff import approx_fprime, approx_hess"]
    lines += [*bases_in_python(fit), "", "data = pd.DataFrame({", *map(_column, columns), "})"]
    if fit.data.weight:
        times = f"data[{quoted(columns[-1].name)}].astype(int)"
        lines += [REPEATING, f"data = data.loc[data.index.repeat({times})].reset_index(drop=True)"]
    lines += [f"y = data[{quoted(fit.data.target)}]", *_matrix("X", fit, fit.designs["count"])]
    offset = f", offset=np.log(data[{quoted(exposure)}].to_numpy())" if exposure else ""
    call = _CALLS[family.name].format(offset=offset)
    if addends := zero_addends(fit):
        lines.append(f"zero_offset = ({' + '.join(map(_PYTHON.expression, addends))}).to_numpy()")
    if family.has_zero_part:
        lines += _with_zero_part(fit, call, robust)
    else:
        options = ', scale="X2", use_t=True' if fit.model.estimates_dispersion else ""
        lines += [*(_alpha(fit, offset) if fit.block("spread") else []), *_glm("fit", call + options, robust)]
    lines.append("print(fit.summary())")
    if family.zero_part == "any" and not fit.data.counts.all():
        binary = _CALLS["logistic"].replace("X", "Z, offset=zero_offset" if addends else "Z")
        lines += [*_glm("zero_fit", binary, robust), "print(zero_fit.summary())"]
    return "\n".join([*lines, "print(fit.params.to_string(float_format='{:.12g}'.format))", ""])


def _glm(name: str, arguments: str, robust: bool) -> list[str]:
    return [_BY_QR, f"{name} = fit_by_qr({arguments})", *[_SANDWICH.format(name)] * robust]


def _column(column: Column) -> str:
    values = f"[{listed(column)}]"
    return f"    {quoted(column.name)}: {values if column.is_categorical else f'np.array({values}, float)'},"


def _matrix(name: str, fit: Fit, design: Design) -> list[str]:
    columns = ["np.ones(len(data))"] * design.has_intercept
    columns += [_PYTHON.regressor(fit, regressor) for regressor in design.regressors]
    named = (f"    {quoted(key)}: {column}," for key, column in zip(design.names, columns, strict=True))
    return [f"{name} = pd.DataFrame({{", *named, "})"]


def _alpha(fit: Fit, offset: str) -> list[str]:
    return [
        _WHITENER,
        "# α = 1/θ. From its own start statsmodels often stops short, so it starts from Tallyhill's.",
        "A = whitener(X)",
        f"start = [*np.linalg.solve(A, [{estimates_of(fit, 'count')}]), {number(1 / fit.theta)}]",
        f'alpha = sm.NegativeBinomial(y, X @ A{offset}).fit(start, {_NEWTON}).params["alpha"]',
        'print("theta:", 1 / alpha)',
        "# As in R's glm.nb, the standard errors take θ as known, and use the expected information.",
    ]


def _with_zero_part(fit: Fit, call: str, robust: bool) -> list[str]:
    """statsmodels puts a zero-inflated model's zero part first and α last. A hurdle's two parts are fitted apart."""
    blocks, start = ["A"], [estimates_of(fit, "count")]
    if fit.model.zero_part == "extra":
        blocks, start = ["B", *blocks], [estimates_of(fit, "zero"), *start]
    if fit.block("spread"):
        blocks, start = [*blocks, "1"], [*start, number(1 / fit.theta)]
    body = [f"    return {call}"]
    if zero_addends(fit) and fit.model.zero_part == "extra":
        body = [
            f"    inflated = {call}",
            "    # statsmodels has no argument for the zero part's offset.",
            "    inflated.model_infl = sm.Logit(np.zeros(len(y)), np.asarray(Z), offset=zero_offset)",
            "    return inflated",
        ]
    sandwich = [
        "scores = approx_fprime(scaled.params, scaled.model.loglikeobs, centered=True)",
        *["scores[:, -1] = 0  # The robust errors take θ as known."] * bool(fit.block("spread")),
        "covariance = covariance @ scores.T @ scores @ covariance",
    ]
    return [
        *_matrix("Z", fit, fit.designs["zero"]),
        _WHITENER,
        "def model(y, X, Z):",
        *body,
        "",
        "",
        "A, B = whitener(X), whitener(Z)",
        f"back = block_diag({', '.join(blocks)})",
        "# The likelihood may have several peaks, so the search starts from Tallyhill's.",
        f"start = np.linalg.solve(back, [{', '.join(start)}])",
        "scaled = model(y.to_numpy(), X.to_numpy() @ A, Z.to_numpy() @ B)",
        'scaled = scaled.fit(start, method="bfgs", maxiter=200, gtol=1e-6, disp=0)',
        "# The page's standard errors come from the whole Hessian of the log-likelihood.",
        "covariance = np.linalg.inv(-approx_hess(scaled.params, scaled.model.loglike))",
        *sandwich * robust,
        "",
        "# The same fit in the columns' own units: no further step is taken.",
        "fit = model(y, X, Z).fit(",
        '    back @ scaled.params, method="bfgs", gtol=np.inf, skip_hessian=True, disp=0',
        ")",
        "fit._results.normalized_cov_params = back @ covariance @ back.T",
    ]
