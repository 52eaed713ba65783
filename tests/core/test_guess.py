"""The roles that a table opens with."""

from pathlib import Path

import pytest

from tallyhill.data.columns import as_table
from tallyhill.data.reader import Options
from tallyhill.files import read_file
from tallyhill.notes import InputError
from tallyhill.scene.editing import with_cells
from tallyhill.scene.guess import guess_scene

COUNTS = Path(__file__).parents[1] / "data" / "counts"


def opened(header, first=(1, 2, 3, 4, 5)):
    rest = ("2.5,4", "1.5,0", "4,7", "3,2", "6,4")
    lines = [header, *(f"{value},{cells}" for value, cells in zip(first, rest, strict=True))]
    return read_file("\n".join(lines).encode(), "", Options()).scene


@pytest.mark.parametrize(
    "name",
    [
        *("id", "ID", "host_id", "hostID", "userid", "Idnum", "caseNo", "case number", "No.", "row", "index"),
        *("zip code", "ZIP", "번호", "환자번호", "X", "...1", "Unnamed: 0.1", "obs"),
    ],
)
@pytest.mark.parametrize("values", [(1, 2, 3, 4, 5), (2539, 17, 3647, 80, 5022)])
def test_an_identifier_has_no_role(name, values):
    scene = opened(f"{name},price,eggs", values)
    assert (scene.named("ignored"), scene.count, scene.view.x) == ((name,), "eggs", "price")


def test_an_unnamed_column_has_no_role_unless_none_has_a_name():
    assert opened(",price,eggs", (1, 1, 2, 2, 3)).features == ("price",)
    assert opened("7,2.5,3").features == ("column 1", "column 2")


def test_an_identifier_is_not_the_response_even_as_the_only_whole_numbers():
    assert read_file(b"id,width\n4,1.5\n9,2.5\n11,3.5", "", Options()).scene.named("count") == ()


@pytest.mark.parametrize("name", ["quarter", "Year", "dose", "week no", "x", "연도"])
def test_consecutive_times_and_doses_are_plotted(name):
    assert opened(f"{name},price,eggs").view.x == name


@pytest.mark.parametrize("name", ["humid", "acid", "heat_index", "no_of_rooms", "smoker_no", "rows planted"])
def test_a_name_that_only_resembles_an_identifier_is_a_predictor(name):
    assert opened(f"{name},price,eggs", (1, 0, 1, 1, 0)).view.x == name


def test_x_beside_y_is_a_variable_and_a_row_number_of_any_name_is_plotted_last():
    assert opened("X,Z,Y").view.x == "X"
    assert opened("crab,width,satellites").view.x == "width"


@pytest.mark.parametrize(
    ("name", "roles"),
    [("doctors", ("deaths", "age", "person_years")), ("insurance", ("Claims", "District", "Holders"))],
)
def test_those_at_risk_are_the_exposure(name, roles):
    scene = read_file((COUNTS / f"{name}.csv").read_bytes(), "", Options()).scene
    assert (scene.count, scene.view.x, scene.exposure) == roles


def test_a_code_for_populations_is_no_exposure():
    assert opened("population,price,eggs", (1, 1, 2, 2, 3)).exposure is None


def test_a_typed_date_with_two_readings_is_called_ambiguous():
    dates = read_file(b"day,n\n2023-01-05,1\n2023-01-06,2", "", Options()).scene.table["day"]
    with pytest.raises(InputError, match="day or the month first"):
        with_cells(dates, "feature", {0: "02/03/2023"})
    with pytest.raises(InputError, match="is not a date"):
        with_cells(dates, "feature", {0: "32/13/2023"})


@pytest.mark.parametrize(
    "others",
    [
        {"rooms": [3, 4, 4, 5, 3, 4, 6, 5]},
        {"height": [171, 165, 180, 158, 174, 169, 190, 162]},
        {"y": [0, 1, 0, 1, 1, 1, 1, 0]},
        {"batch": [1, 2, 3, 4, 1, 2, 3, 4]},
        {"day_of_week": [0, 1, 1, 2, 2, 3, 6, 0]},
    ],
    ids=["a narrow range", "a measurement", "yes or no", "a balanced design", "named as a time"],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_with_no_telling_name_the_response_is_the_column_that_is_shaped_like_counts(others, is_first):
    eggs = {"eggs": [0, 2, 0, 1, 9, 3, 1, 0]}
    assert guess_scene(as_table(eggs | others if is_first else others | eggs), "")[0].count == "eggs"


@pytest.mark.parametrize(
    ("cells", "role"),
    [(("", "wet grass", "", "", "late"), "ignored"), (("", "yes", "", "", "yes"), "categorical")],
)
def test_scattered_remarks_are_no_predictor_but_a_flag_is(cells, role):
    assert opened("extra,price,eggs", cells).roles["extra"] == role
