"""Frames, series and arrays of every kind are read rightly, or refused with the cause."""

import os
import pickle
import signal
import subprocess
import sys
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx

import tallyhill
from tallyhill.api.inputs import table_of
from tests.oracles import poisson_by_scipy
from tests.paths import ROOT

X, Y = [3, 1, 2, 5, 4, 6], [7, 2, 3, 15, 8, 19]
NAN = float("nan")
SIZES = ["small", "medium", "large"]
CELLS = ["large", None, "small", "medium"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "pycore")}


def read(values):
    column = table_of({"c": values})["c"]
    return column.kind, [column.label(value) for value in column.values]


def structured(columns):
    return np.rec.fromarrays(list(columns.values()), names=list(columns))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, pa.record_batch, structured, dict])
def test_a_frame_keeps_its_names_and_its_target_is_no_feature(make):
    frame = make({"dose": X, "y": Y})
    for target in ("y", frame["y"]):
        fit = tallyhill.fit(frame, target)
        assert list(fit.coef) == ["(Intercept)", "dose"]
        assert [*fit.coef.values(), fit.loglik] == approx(poisson_by_scipy(X, Y))
    intercept, slope, _ = poisson_by_scipy(X, Y)
    assert fit.predict(frame) == approx(np.exp(intercept + slope * np.array(X)), rel=1e-5)
    assert list(tallyhill.fit_ga2m(frame, frame["y"]).contributions(frame)) == [("dose",)]


def test_a_feature_that_merely_equals_the_target_stays():
    assert list(tallyhill.fit({"x": X, "z": Y}, list(Y)).coef) == ["(Intercept)", "x", "z"]


@pytest.mark.parametrize(
    "series", [pd.Series, pl.Series, pa.array, lambda cells: pa.chunked_array([cells]), list]
)
def test_each_type_of_cell_is_read_and_a_null_is_missing(series):
    for cell, kind, label in [
        (2, "number", "2"),
        (2.5, "number", "2.5"),
        (True, "number", "1"),
        (Decimal("1.25"), "number", "1.25"),
        (timedelta(hours=36), "number", "1.5"),
        (time(1, 30), "number", "1.5"),
        ("a", "text", "a"),
        (date(2024, 2, 29), "date", "2024-02-29"),
        (datetime(2024, 2, 29, 5), "date", "2024-02-29 05:00:00"),
        (pd.Timestamp("2024-02-29 05:00", tz="Asia/Seoul").to_pydatetime(), "date", "2024-02-29 05:00:00"),
    ]:
        assert read(series([cell, None])) == (kind, [label, ""]), cell


def test_numpys_and_pandas_own_types():
    for values, kind, label in [
        (np.array([2160, "NaT"], "m8[m]"), "number", "1.5"),
        ([np.timedelta64(36, "h"), None], "number", "1.5"),
        (pd.to_timedelta(["36h", None]), "number", "1.5"),
        (pd.Series(pd.PeriodIndex(["2019Q3", None], freq="Q")), "date", "2019-07-01"),
        (pd.array([2, None], "Int64"), "number", "2"),
        (pd.Series([True, None], dtype="boolean"), "number", "1"),
        (pd.Series([2, None], dtype="int8[pyarrow]"), "number", "2"),
        (pd.Series([2, NAN], dtype="Sparse"), "number", "2"),
        (pd.Categorical([2, None]), "text", "2"),
        (pd.cut(pd.Series([1, 9]), [0, 5]), "text", "(0, 5]"),
        ([Decimal(2), Decimal("NaN")], "number", "2"),
        (np.ma.array([2, -999], mask=[0, 1]), "number", "2"),
        (np.ma.array(["a", "?"], mask=[0, 1]), "text", "a"),
        (np.ma.array([b"a", b"?"], mask=[0, 1]), "text", "a"),
    ]:
        assert read(values) == (kind, [label, ""]), values
    masked = np.ma.masked_equal([[1, 2], [-9, 4]], -9)
    records = np.ma.array([(1, 2), (0, 4)], [("x1", int), ("x2", int)], mask=[(0, 0), (1, 0)])
    for data in (masked, records, [{"x1": 1, "x2": 2}, {"x2": 4}]):
        np.testing.assert_equal([c.values for c in table_of(data).columns], [[1, NAN], [2, 4]])
    assert [c.kind for c in table_of([[1, "a"], [2, "b"]]).columns] == ["number", "text"]


def test_categories_keep_their_order_and_the_first_is_the_reference():
    declared = pd.Categorical(CELLS, [*SIZES, "unused"], ordered=True)
    for values in (
        declared,
        pd.Series(declared.as_unordered()),
        pl.Series(CELLS, dtype=pl.Enum(SIZES)),
        pa.array(declared),
        pd.Series(pd.arrays.ArrowExtensionArray(pa.array(declared))),
    ):
        column = table_of({"c": values})["c"]
        assert [column.levels[k] for k in column.shown] == SIZES
        assert read(values) == ("text", ["large", "", "small", "medium"])
    summary = tallyhill.fit({"c": declared}, [1, 2, 3, 4]).summary()
    assert summary.index("c[medium]") < summary.index("c[large]") and "c[small]" not in summary
    for values in (
        pd.Series(["Apr", "Jan"], dtype="category"),
        pl.Series(["Apr", "Jan"], dtype=pl.Categorical),
    ):
        assert table_of({"c": values})["c"].shown == (1, 0)
    assert table_of({"c": pd.Categorical([1, 2, 10], [10, 2, 1])})["c"].shown == (2, 1, 0)


def test_an_exposure_may_be_durations_or_any_single_number():
    fit = tallyhill.fit({"y": Y, "t": pd.to_timedelta(np.array(X) * 24, "h")}, "y", exposure="t")
    assert fit.notes == ["The durations in “t” were read as days, so 36 hours is 1.5."]
    for two in (
        2,
        np.int64(2),
        np.float32(2),
        np.array(2),
        Decimal(2),
        timedelta(2),
        pd.Timedelta("48h"),
        np.timedelta64(2, "D"),
    ):
        assert fit.predict({"x": [0]}, exposure=two) == approx([2 * sum(Y) / sum(X)]), two
    assert tallyhill.fit({"y": Y}, "y", exposure=np.int64(2)).coef["(Intercept)"] == approx(
        np.log(np.mean(Y) / 2)
    )


def test_rows_under_different_indexes_are_refused():
    frame = pd.DataFrame({"x": X, "y": Y, "t": 1.0})
    moved = frame.sort_values("x")
    fit = tallyhill.fit(moved[["x"]], moved.y, exposure=moved.t)
    assert [*fit.coef.values(), fit.loglik] == approx(poisson_by_scipy(X, Y))
    for attempt in (
        lambda: tallyhill.fit(moved[["x"]], frame.y),
        lambda: tallyhill.fit(moved.x, frame.y),
        lambda: tallyhill.fit_ga2m(moved[["x"]], frame.y),
        lambda: tallyhill.fit(moved, "y ~ x", exposure=frame.t),
        lambda: tallyhill.fit({"x": moved.x, "y": frame.y}, "y"),
        lambda: tallyhill.fit(X, moved.y, exposure=frame.t),
        lambda: fit.predict(moved, exposure=frame.t),
    ):
        with pytest.raises(tallyhill.InputError, match="different indexes"):
            attempt()
    assert b"pandas" not in pickle.dumps(table_of(frame))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (pl.LazyFrame({"x": X}), "Collect it first"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "Two columns are named “a”"),
        (pa.table([[1], [2]], names=["a", "a"]), "Two columns are named “a”"),
        ({"x": np.array(X, "m8[M]")}, "no length in days"),
        ([np.timedelta64(1, "M"), np.timedelta64(1, "D")], "no length in days"),
        ([10**400], "too large"),
        ({"x": pd.Series(X) * 1j}, "complex"),
        ({"x": pl.DataFrame({"x": X})}, "not one column"),
        ([[1, 2], [3]], "not all of one length"),
        ("table.csv", "This str is none"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, words):
    with pytest.raises(tallyhill.InputError, match=words):
        tallyhill.fit(data, Y)


def test_plain_values_import_no_frame_library():
    code = """
import sys, numpy as np, tallyhill
data = {"x": np.arange(4.0), "g": list("abab"), "y": np.array([1, 2, 4, 7])}
tallyhill.fit(data, data["y"], exposure=np.ones(4)).predict(data, 2)
tallyhill.fit_ga2m(np.eye(4), range(4))
print({"narwhals", "sklearn", "pandas"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT, text=True) == "set()\n"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and a named pipe")
def test_a_long_command_shows_progress_on_a_terminal_alone_and_ctrl_c_is_quiet(tmp_path):
    """The command reads a named pipe that is never closed, so it lasts for as long as the test needs."""
    ours, terminal = os.openpty()
    commands = []
    for name, errors in (("piped", subprocess.PIPE), ("watched", terminal)):
        os.mkfifo(tmp_path / name)
        arguments = [sys.executable, "-m", "tallyhill", "ga2m", tmp_path / name, "--target", "y"]
        command = subprocess.Popen(
            arguments,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=errors,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        commands.append((command, (tmp_path / name).open("w")))
    assert os.read(ours, 1000).decode().startswith("\rReading the file… ")
    for command, writer in commands:
        with writer:
            command.send_signal(signal.SIGINT)
            assert not any(command.communicate()) and command.returncode == 130
    rest = os.read(ours, 10_000).decode()
    assert "\n" not in rest and rest.endswith(" \r") and rest.split("\r")[-2].isspace()
    os.close(ours)
    os.close(terminal)
