"""Editing cells, changing a column's kind, and the order in which levels are shown."""

import csv
import io
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

import tallyhill
from tallyhill import InputError
from tallyhill.data.table import Column, Table, text_column
from tallyhill.export.tables import lookup_tables
from tallyhill.report.searched import find_pairs
from tallyhill.scene.editing import as_form, block_of, with_cells
from tallyhill.steps import finish
from tests.asking import Asker, example

AGES, GROUPS = ["<25", "25-29", "30-35", ">35"], ["<1l", "1-1.5l", "1.5-2l", ">2l"]


@pytest.mark.parametrize(
    "expected",
    [
        "Jan|Feb|Mar|Apr|May|June|Sept.|DECEMBER|unknown",
        "Nov 2023|Dec 2023|Jan 2024",
        "Q3 2019|Q4 2019|Q1 2020",
        "Mon|Tuesday|Wed|Thurs|Fri|Sat|Sun",
        "월|화|수|목|금|토|일",
        "월요일|금요일|일요일",
        "1월|2월|10월|12월",
        "0-4|5-9|10-14|15-19|100+",
        "0 - 4|5 - 9|10 - 14",
        "under 18|18 to 64|65 and over",
        "20세 미만|20~39세|40세 이상",
        "<$5,000|$5,000-$9,999|$10,000-$99,999|>$99,999",
        "(-Inf,-5]|(-5,50]|(50,100]|(100,1e+03]",
        "-10|-2|0,25|0,5|3",
        "ward 2|Ward 10|west",
        "Ann|Bob|May|Zoe",
        "|".join(AGES),
        "|".join(GROUPS),
    ],
)
def test_levels_are_shown_in_natural_order(expected):
    column = text_column("x", expected.split("|"))
    assert [column.levels[k] for k in column.shown] == expected.split("|")


def test_a_summary_is_in_natural_order_and_the_first_level_is_the_reference():
    fitted = tallyhill.fit({"m": ["Jan", "Feb", "Mar", "Apr"], "y": [2, 4, 6, 8]}, "y")
    assert list(fitted.coef) == ["(Intercept)", "m[Feb]", "m[Mar]", "m[Apr]"]
    rows = [line.split()[:2] for line in fitted.summary().splitlines() if line.startswith("m[")]
    assert [name for name, _ in rows] == ["m[Feb]", "m[Mar]", "m[Apr]"]
    assert [float(value) for _, value in rows] == pytest.approx(np.log([4 / 2, 6 / 2, 8 / 2]), abs=1e-5)


def pictures(scene):
    """The order of each picture's levels, and its figures by the levels' names."""
    ask, frame = Asker(), {"x": [-0.5, 3.5], "exposure": 1.0}
    ages, groups = ([c.levels[k] for k in c.shown] for c in (scene.table["Age"], scene.table["Group"]))
    fit = ask("regression", scene, frame=frame, start=None, quick=False, raw=False, bell=False)
    figures = {row["name"]: row["estimate"] for row in fit["coefficients"]}
    assert fit["final"]["coef"] == pytest.approx([*figures.values()])
    ga2m = ask("stage", scene, stage="ga2m", frame=frame)["steps"][-1]
    for name, curves in (("glm", fit["final"]["curves"]), ("ga2m", ga2m["curves"])):
        figures |= {(name, groups[g], ages[a]): value for (g, a), value in np.ndenumerate(curves)}
    surface = ask("surface", scene, pair=["Group", "Age"])
    across, up = surface["across"]["labels"], surface["up"]["labels"]
    figures |= {(across[i], up[j]): value for (i, j), value in np.ndenumerate(surface["multipliers"])}
    shape = next(term["shape"] for term in ask("ga2m_terms", scene)["terms"] if term["names"] == ["Age"])
    figures |= dict(zip(shape["axis"]["labels"], shape["multipliers"], strict=True))
    lookup = lookup_tables(finish(find_pairs(scene)).found.model).decode()
    rows = [row for row in csv.reader(io.StringIO(lookup)) if row[0] == "Age"]
    figures |= {("lookup", row[2]): float(row[-1]) for row in rows}
    return [up, shape["axis"]["labels"], [row[2] for row in rows]], figures


def test_every_picture_follows_the_order_and_no_figure_does():
    scene = example("insurance", bases={"Age": "25-29", "Group": "1-1.5l"})
    coded = [replace(c, order=(0, 1, 2, 3)) if c.levels else c for c in scene.table.columns]
    orders, figures = pictures(scene)
    own_orders, own_figures = pictures(replace(scene, table=Table(tuple(coded))))
    assert orders == [AGES] * 3 and own_orders == [sorted(AGES)] * 3
    assert figures == pytest.approx(own_figures)
    assert [name for name in figures if name[:4] == "Age["] == ["Age[<25]", "Age[30-35]", "Age[>35]"]


def test_cells_are_read_as_their_column_is_and_a_bad_one_is_named():
    counts, days = Column("y", np.zeros(3)), Column("day", np.zeros(3), "date")
    assert with_cells(counts, "count", {0: " 1,200 ", 2: "7"})[0].values.tolist() == [1200, 0, 7]
    assert with_cells(days, "ignored", {0: "1970-01-03"})[0].values[0] == 2
    for text, words in [("2.5", "2.5 is not a whole"), ("-1", "-1 is negative"), ("many", "“many” is not a")]:
        with pytest.raises(InputError, match=f"“y”, row 3: {words}"):
            with_cells(counts, "count", {0: "1", 2: text})
    with pytest.raises(InputError, match="Write it as"):
        with_cells(days, "feature", {0: "01/02/2024"})
    assert block_of('1\t"a\nb"\r\n\r\n5"\t\r\n') == [["1", "a\nb"], [""], ['5"', ""]]


def test_editing_keeps_the_base_and_the_users_order():
    column = Column("g", np.array([0.0, 1, 2]), "text", ("z", "b", "c"), (2, 1, 0))
    changed, _ = with_cells(column, "categorical", {1: "a"})
    assert changed.levels[0] == "z" and [changed.levels[k] for k in changed.shown] == ["c", "z", "a"]


def test_mending_the_last_stray_cell_makes_a_feature():
    column = text_column("weight", ["60", "72", "7o", "81", "6b", "59"])
    column, role = with_cells(column, "ignored", {2: "70"})
    assert role == "ignored"
    column, role = with_cells(column, role, {4: "66"})
    assert (role, column.values.tolist()) == ("feature", [60, 72, 70, 81, 66, 59])


@pytest.mark.parametrize(
    ("form", "cells", "first", "unread"),
    [
        ("point", ["1.250", "x", "-", None], 1.25, [1]),
        ("comma", ["1.250", "2,5", "1.5"], 1250, [2]),
        ("dmy", ["01/02/2024", "01/13/2024", "soon"], (date(2024, 2, 1) - date(1970, 1, 1)).days, [1, 2]),
        ("mdy", ["01/02/2024", "01/13/2024"], (date(2024, 1, 2) - date(1970, 1, 1)).days, []),
    ],
)
def test_text_is_read_again_as_the_user_says(form, cells, first, unread):
    column, role, rows = as_form(text_column("x", cells), "ignored", form)
    assert (column.values[0], role, rows) == (first, "feature", unread)
    with pytest.raises(InputError, match="No cell"):
        as_form(text_column("x", ["a", "b"]), "categorical", form)


def test_a_typed_number_with_two_readings_is_refused_where_the_column_suggests_the_other():
    people, degrees = (
        Column("people", np.array([1200.0, 950, 2400])),
        Column("degrees", np.array([1.5, 3, 2])),
    )
    assert with_cells(degrees, "feature", {0: "1.200"})[0].values[0] == 1.2
    assert with_cells(people, "feature", {0: "1,200"})[0].values[0] == 1200
    for column, text in [(people, "1.200"), (degrees, "1,250")]:
        with pytest.raises(InputError, match="could be"):
            with_cells(column, "feature", {0: text})
