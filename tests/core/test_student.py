"""A student's code: its errors, the checks of its functions, and its climber."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from tallyhill import examples
from tallyhill.data.table import Column, Table, text_column
from tallyhill.scene.model import Scene
from tallyhill.student.given import given
from tests.asking import Asker, example, said
from tests.students import NEWTON, USUAL_MISTAKES, climber

FRAME = {"x": [1, 9], "exposure": 1}


def run(code, exercise="climber", scene=None):
    return Asker()("run_code", scene or examples.load("stall"), code=code, exercise=exercise)


def marks(ran):
    return {mark["name"]: (mark["verdict"], said(mark["note"])) for mark in ran["marks"]}


@pytest.mark.parametrize(
    "bodies",
    [
        {},
        {"step": NEWTON},
        {"rate": "list(np.exp(X @ beta + np.log(exposure)))", "score": "np.subtract(y, lam) @ X"},
        {
            "log_likelihood": "sum(k * np.log(m) - m - __import__('math').lgamma(k + 1) for k, m in zip(y, lam))"
        },
        {"step": "beta + score(X, y, (lam := rate(beta, X, exposure))) / (lam @ X**2) / 2"},
    ],
)
def test_right_functions_pass_however_they_are_written(bodies):
    assert [verdict for verdict, _ in marks(run(climber(**bodies))).values()] == ["right"] * 4


@pytest.mark.parametrize(
    ("name", "body", "hint"),
    [
        *USUAL_MISTAKES,
        ("rate", "X @ beta", "missing exp"),
        ("rate", "np.exp(X @ beta)", "leaves out the exposure"),
        ("rate", "np.exp(X @ beta + exposure)", "its log"),
        ("rate", "np.exp(X * beta)", "wrong shape"),
        ("score", "np.sum(y - lam)", "one number"),
        ("rate", "None", "return"),
        ("rate", "'one'", "str"),
        ("log_likelihood", "np.sum(lam - y * np.log(lam) + log_factorial(y))", "wrong sign"),
        ("log_likelihood", "np.sum(y * np.log(lam) - lam + log_factorial(y))", "sign on log y!"),
        ("log_likelihood", "np.sum(y * lam - lam - log_factorial(y))", "missing the log"),
        ("log_likelihood", "-1.5", "gives -1.5 on one input"),
        ("score", "y - lam", "wrong shape"),
        ("step", "0.0002 * score(X, y, rate(beta, X, exposure))", "move alone"),
        ("step", "beta", "does not move"),
        ("step", "beta + 0.1", "does not rest"),
        ("step", "beta / 0", "not finite"),
    ],
)
def test_a_mistake_gets_its_own_hint(name, body, hint):
    verdict, note = marks(run(climber(**{name: body})))[name]
    assert verdict == "wrong" and hint in note


@pytest.mark.parametrize("exercise", ["climber", "quadrants"])
def test_a_starter_runs_and_is_not_written_yet(exercise):
    ran = run(said({"key": f"code.starter.{exercise}", "args": {}}), exercise)
    assert {verdict for verdict, _ in marks(ran).values()} == {"unwritten"}
    assert ran["failure"] is ran["path"] is ran["of_race"] is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("a, C[i, -1] - a, C[-1, j] - a, C[-1, -1] - C[i, -1] - C[-1, j] + a", "agrees"),
        ("a, C[i, -1] - a, C[-1, j] - a, C[-1, -1] - C[i, -1] - C[-1, j]", "twice"),
        ("a, C[-1, j] - a, C[i, -1] - a, C[-1, -1] - C[i, -1] - C[-1, j] + a", "wrong way round"),
        ("a, C[i, -1], C[-1, j], C[-1, -1]", "subtract"),
        ("a, C[i, -1] - a, C[-1, j] - a, C[-1, -1] - a", "high_high"),
    ],
)
def test_the_four_sums_are_checked(body, expected):
    ran = run(f"def four_sums(C, i, j):\n    a = C[i, j]\n    return {body}", "quadrants")
    assert expected in marks(ran)["four_sums"][1]


def test_a_climber_reaches_statsmodels_maximum_with_an_exposure_and_races_ours():
    scene = example("doctors", added=(".",))
    path = run(climber(step=NEWTON), scene=scene)["path"]
    theirs, ours = Asker()("regression", scene, frame=FRAME, path=path)["climbs"]
    deaths, years, *others = (
        scene.table[name].values for name in ("deaths", "person_years", *scene.features)
    )
    best = sm.GLM(
        deaths, sm.add_constant(np.column_stack(others)), sm.families.Poisson(), exposure=years
    ).fit()
    assert theirs["steps"][-1]["loglik"] == approx(best.llf, abs=1e-5)
    assert (theirs["climber"], theirs["arrived"], ours["climber"]) == ("student", True, "scaled")
    assert theirs["steps"][0]["loglik"] == ours["steps"][0]["loglik"]


@pytest.mark.parametrize(
    ("step", "ending"),
    [
        ("beta", "stands still"),
        ("beta - 1e-7 * score(X, y, rate(beta, X, exposure))", "lower than it began"),
        ("beta + 1e-7 * score(X, y, rate(beta, X, exposure))", "crawls"),
        ("beta + score(X, y, rate(beta, X, exposure))", "breaks down"),
    ],
)
def test_a_failed_climb_is_told_as_it_went(step, ending):
    path = run(climber(step=step))["path"]
    theirs = Asker()("regression", examples.load("stall"), frame=FRAME, path=path)["climbs"][0]
    assert ending in said(theirs["explanation"]) and not theirs["arrived"]


def test_a_step_that_blows_up_keeps_a_short_equation():
    path = run(climber(step="beta + 0.01 * score(X, y, rate(beta, X, exposure))"))["path"]
    last = Asker()("regression", examples.load("stall"), frame=FRAME, path=path)["climbs"][0]["steps"][-1]
    b0, b1 = last["coef"]
    assert b1 > 1e6 and said(last["equation"]) == f"expected cups = exp(−{-b0:.3g} + {b1:.3g} × price)"


@pytest.mark.parametrize(
    ("scene", "why"), [(example("stall", model="negbin"), "Poisson"), (examples.load("empty"), "no hill")]
)
def test_with_no_poisson_hill_the_functions_are_still_checked(scene, why):
    ran = run(climber(), scene=scene)
    assert ran["path"] is None and why in said(ran["of_race"]) and len(ran["marks"]) == 4


@pytest.mark.parametrize(
    ("code", "lines", "message"),
    [
        ("x = 1\ndef f():\n    return y / 2\nf()", [4, 3], "NameError: name 'y'"),
        ("x = 1\nif x\n    pass", [2], "SyntaxError: expected ':'"),
        ("\ntallyhill.fit(table, 'cup')", [2], "InputError: There is no column"),
        ("def f(): f()\n\nf()", [3, 1], "RecursionError"),
        ("import no_such_thing", [1], "no module no_such_thing. It has numpy, tallyhill"),
        (climber(rate="X @ beta[:1]"), [2], "ValueError: matmul"),
    ],
)
def test_an_error_has_only_the_students_lines(code, lines, message):
    failure = run(code)["failure"]
    assert [line["number"] for line in failure["lines"]] == lines
    assert message in said(failure["message"]) and ".py" not in said(failure["message"])


@pytest.mark.parametrize(
    ("bodies", "advice"),
    [
        ({"rate": "exposure * np.exp(X * beta)"}, "wrong shapes"),
        ({"score": "X @ (y - lam)"}, "wrong shapes"),
        ({"rate": "__import__('math').exp(X @ beta)"}, "use np.exp"),
        ({"rate": "np.e ^ (X @ beta)"}, "power"),
        ({"rate": "exp(X @ beta)"}, "np.exp"),
        ({"log_likelihood": "__import__('math').factorial(y[0])"}, "log_factorial"),
        ({"step": "beta + 0.0002 * score"}, "Call it"),
    ],
)
def test_a_usual_error_gets_advice_and_leaves_the_other_functions_checked(bodies, advice):
    ran = run(climber(**bodies))
    assert advice in said(ran["failure"]["advice"]) and len(ran["marks"]) == 4
    assert [name for name, (verdict, _) in marks(ran).items() if verdict == "wrong"] == [*bodies]


def test_a_right_step_is_not_blamed_for_a_wrong_rate_but_is_told_of_its_length():
    assert "rate" in marks(run(climber(rate="np.exp(X @ beta)", step=NEWTON)))["step"][1]
    for size, advice in [("0.01", "shorter"), ("1e-7", "longer")]:
        assert advice in said(run(climber().replace("0.0002", size))["of_race"])


MOMENTUM = """
print("once")
velocity = 0
def step(beta, X, y, exposure):
    global velocity
    velocity = 0.5 * velocity + 0.0002 * score(X, y, rate(beta, X, exposure))
    return beta + velocity
"""


def test_a_step_with_momentum_starts_each_table_at_rest(capsys):
    ran = run(climber() + MOMENTUM)
    assert [verdict for verdict, _ in marks(ran).values()] == ["right"] * 4
    assert ran["failure"] is ran["of_race"] is None and capsys.readouterr().out == "once\n"
    downhill = run(climber() + MOMENTUM.replace("beta + velocity", "beta - velocity"))
    assert "wrong sign" in marks(downhill)["step"][1]


@pytest.mark.parametrize(("reason", "message"), [("", "SystemExit"), ("'no rows'", "SystemExit: no rows")])
def test_an_exit_is_told_with_its_line(reason, message):
    failure = run(f"import sys\nsys.exit({reason})\nprint(1)", "free")["failure"]
    assert [line["number"] for line in failure["lines"]] == [2] and said(failure["message"]) == message
    assert "nothing after it has run" in said(failure["advice"])


def test_the_table_is_arrays_that_fit_takes_and_that_are_the_students_to_spoil(capsys):
    columns = (
        Column("n", np.array([1.0, 4, 2, 7])),
        text_column("town", ["b", None, "a", "b"]),
        Column("day", np.array([0, 1.5, np.nan, 3]), "date"),
    )
    table = given(Table(columns))["table"]
    assert table["town"].tolist() == ["b", None, "a", "b"]
    assert table["day"].astype(str).tolist()[1:3] == ["1970-01-02T12:00:00", "NaT"]
    scene = Scene(Table(columns), {"n": "count", "town": "categorical", "day": "feature"})
    code = "print(tallyhill.fit(table, 'n ~ town').n, tallyhill.fit(table, 'n ~ day').n)\ntable['n'][:] = 0\n1 + 1"
    assert run(code, "free", scene)["failure"] is None
    assert capsys.readouterr().out == "3 3\n2\n" and columns[0].values.sum() == 14
