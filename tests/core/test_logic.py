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


@pytest.mark.parametrize(
    ("term", "slope"),
    # R's lm, after read.csv.
    [("I(flag * x)", 0.3255814), ("as.numeric(flag)", 2.0), ("I(!flag)", -2.0), ('I(x == "3")', 3.2)],
)
def test_a_files_true_and_false_are_numbers_and_quoted_digits_find_a_number(command, tmp_path, term, slope):
    path = tmp_path / "flags.csv"
    path.write_text("x,flag,y\n1,TRUE,4\n2,FALSE,1\n3,TRUE,6\n4,FALSE,3\n5,TRUE,3\n6,FALSE,3\n")
    status, result, err = command("fit", path, "--formula", f"lm(y ~ {term})", "--json")
    assert status == 0, err
    assert list(result["coef"].values())[1] == pytest.approx(slope)
