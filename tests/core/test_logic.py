"""A formula and a subset work out comparisons and logic alike, as R does."""

import numpy as np
import pytest

import tallyhill

ROWS = {"x": [-1, -1, 0.5, 0.5, 3, 3, 4, 4], "z": [0, 0, 0, 1, 0, 1, 0, 1], "y": [2, 7, 1, 4, 3, 9, 5, 6]}


@pytest.mark.parametrize(
    ("condition", "true", "false"),
    [
        # log(-1) is NaN. In R, NA & FALSE is FALSE and NA | TRUE is TRUE.
        ("log(x) > 0 & z == 1", [9, 6], [2, 7, 1, 4, 3, 5]),
        ("log(x) > 0 | z == 0", [2, 7, 1, 3, 9, 5, 6], [4]),
    ],
)
def test_one_side_may_settle_a_condition_whose_other_side_is_unknown(condition, true, false):
    chosen = tallyhill.fit(ROWS, f"lm(y ~ 1, subset = {condition})")
    assert list(chosen.coef.values()) == pytest.approx([np.mean(true)])
    term = tallyhill.fit(ROWS, f"lm(y ~ I({condition}))")
    assert list(term.coef.values()) == pytest.approx([np.mean(false), np.mean(true) - np.mean(false)])
