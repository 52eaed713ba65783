"""The scripts of a fit with frequency weights."""

import numpy as np
import pytest

from tallyhill.data.columns import as_table
from tallyhill.export import scripts
from tallyhill.glm.fit import fit
from tallyhill.glm.inference import estimates
from tallyhill.scene.model import Scene, View
from tests.core.test_scripts import DATA, ROLES, N, assert_same, r  # noqa: F401 (r is a fixture)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["quasipoisson", "hurdle_negbin"])
def test_both_scripts_hold_each_weighted_row_once_and_repeat_it(model, r, tmp_path):  # noqa: F811
    weights = np.arange(N) % 3
    view = View(model=model, formula="y ~ x + h + offset(log(t))")
    scene = Scene(as_table(DATA | {"w": weights}), ROLES | {"w": "weight"}, view)
    fitted, ran = fit(scene.dataset(), scene.spec()), {}
    ours, errors = np.array([(estimate.value, estimate.se) for estimate in estimates(fitted)]).T
    exec(scripts.statsmodels_script(fitted), ran)
    assert_same(ours[:3], errors[:3], ran["fit"].params.to_numpy()[:3], ran["fit"].bse.to_numpy()[:3])
    (tmp_path / "fit.R").write_text(script := scripts.r_script(fitted), encoding="utf-8")
    assert f"row.names = 1:{np.count_nonzero(weights)})" in script
    assert_same(ours, errors, *np.reshape(r(tmp_path / "fit.R")[1:], (2, -1)))
