"""The rows' residuals and influence, for the plots that are linked to the canvas."""

from typing import Literal, TypedDict

import numpy as np

from tallyhill.arrays import Vector, rising_order
from tallyhill.data.dataset import scattered
from tallyhill.glm import inference, influence
from tallyhill.glm.fit import Fit
from tallyhill.notes import InputError, Note
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Figures, Numbers


class Residuals(TypedDict):
    says: list[Note]
    kind: Literal["deviance", "pearson"]
    foremost: int | None
    """The first row that `says` names."""
    rows: Numbers
    """Positions in the table. Each list below has a figure for each."""
    xs: Figures
    fitted: Figures
    residuals: Figures
    leverage: Figures
    cooks: Figures


def residuals_of(scene: Scene, fit: Fit, most: int, also: int | None) -> Residuals:
    if not fit.has_fitted_values:
        raise InputError("points.no_fit", why=inference.status_of_other_rows(fit))
    once = fit.data.is_first_copy
    rows, residuals = fit.data.rows[once], influence.deviance_residuals(fit)[once]
    has_deviance = not np.isnan(residuals).all()
    if not has_deviance:
        residuals = influence.pearson_residuals(fit)[once]
    leverage, cooks = influence.leverage(fit)[once], influence.cooks_distance(fit)[once]
    is_exact = bool(np.allclose(fit.response, fit.moments[0], rtol=1e-7, atol=1e-7))
    says, named = [], []
    if is_exact:
        residuals, cooks = 0 * residuals, 0 * cooks
        says.append(Note("points.exact"))
    else:
        for key, figures in (("points.largest_cooks", cooks), ("points.largest_residual", residuals)):
            if not np.isnan(figures).all():
                k = rising_order(-np.abs(figures))[0]
                named.append(int(rows[k]))
                says.append(Note(key, row=named[-1] + 1, value=float(figures[k])))
        if (leverage == 1).any():
            says.append(Note("points.full_leverage", n=int((leverage == 1).sum())))
    if np.isnan(leverage).all():
        says.append(Note("points.no_leverage"))
    is_shown = rows == also
    is_shown[scattered(len(rows), most)] = True
    for figures in (residuals, leverage, cooks):
        is_shown[rising_order(-np.abs(figures))[: most // 10]] = True
    if not is_shown.all():
        says.append(Note("points.sample", n=len(rows)))
    return {
        "says": says,
        "kind": "deviance" if has_deviance else "pearson",
        "foremost": named[0] if named else None,
        "rows": rows[is_shown],
        "xs": _places(scene, fit)[once][is_shown],
        "fitted": fit.moments[0][once][is_shown],
        "residuals": residuals[is_shown],
        "leverage": leverage[is_shown],
        "cooks": cooks[is_shown],
    }


def _places(scene: Scene, fit: Fit) -> Vector:
    """Where each fitted row stands along the canvas's x."""
    if scene.view.x is None:
        return np.zeros(len(fit.data))
    x = fit.data.feature(scene.view.x)
    return x.recoded(np.argsort(x.shown)) if x.is_categorical else x.values
