"""Files as people save them, files that are ambiguous, and files past the limits."""

import io
import zipfile
from contextlib import suppress

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tallyhill import InputError
from tallyhill.data.reader import Options, read_table
from tallyhill.scene.guess import guess_scene
from tests.forms import FORMS, ROWS, TABLE, workbook


@pytest.fixture
def fit(command, tmp_path):
    def run(content, *more, target="visits"):
        (tmp_path / "table").write_bytes(content)
        return command("fit", tmp_path / "table", "--target", target, "--json", *more)

    return run


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_log_likelihood(fit, form):
    design = [[1, x, group == "Zürich"] for x, group, _ in ROWS]
    expected = sm.GLM([row[2] for row in ROWS], np.array(design, float), sm.families.Poisson()).fit().llf
    status, result, err = fit(FORMS[form])
    assert status == 0, err
    assert (result["n"], result["loglik"]) == (len(ROWS), approx(expected, rel=1e-9))


@pytest.mark.parametrize(
    ("form", "name"), [("Windows-1252", "région[Zürich]"), ("CP949", "지역[서울특별시]")]
)
def test_names_keep_their_letters(fit, form, name):
    assert name in fit(FORMS[form])[1]["coef"]


def test_the_sheet_and_the_encoding_can_be_chosen(fit):
    book = workbook(First=TABLE, Second=TABLE[:6])
    assert [fit(book, *more)[1]["n"] for more in ([], ["--sheet", "Second"])] == [8, 5]
    assert "First, Second" in fit(book, "--sheet", "Third")[2]
    assert "доза" in fit("доза,visits\n1,2\n2,5\n".encode("cp1251"), "--encoding", "cp1251")[1]["coef"]


@pytest.mark.parametrize("form", ["2024-01-{}", "{}.01.2024", "1/{}/2024", "2024. 1. {}.", "{} Jan 2024"])
def test_dates_become_days(form):
    content = "day;n\n" + "\n".join(f"{form.format(day)};1" for day in (13, 15))
    column = read_table(content.encode(), Options()).table["day"]
    assert (column.values.tolist(), column.label(column.values[0])) == ([19735, 19737], "2024-01-13")


@pytest.mark.parametrize(
    ("content", "words", "option"),
    [
        ("x;visits\n1.234;1\n2.500;3\n", "Column “x”, row 1", ["--decimal", "point"]),
        ("x,visits\n01/02/2024,1\n03/04/2024,3\n", "Column “x”, row 1", ["--dates", "dmy"]),
        ("x,visits\n1,1\n2,3\nabout 3,4\n4,2\n", "Column “x”, row 3", ["--categorical", "x"]),
        ("x,visits\n2024-01-05,1\n2024-02-30,3\n2024-03-01,4\n", "Column “x”, row 2", ["--categorical", "x"]),
    ],
)
def test_an_ambiguous_file_names_the_cell_and_an_option_settles_it(fit, content, words, option):
    status, out, err = fit(content.encode())
    assert (status, out) == (2, "") and words in err and err.count("\n") == 1
    assert fit(content.encode(), *option)[0] == 0


def test_levels_that_look_alike_are_pointed_out(fit):
    assert "“North” and “north”" in " ".join(fit(b"x,visits\nnorth,1\nNorth,3\nsouth,2")[1]["notes"])


def test_rows_left_out_are_counted(fit):
    assert sum("1 row is left out" in note for note in fit(FORMS["NA and blanks"])[1]["notes"]) == 2


def bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101_000_000))
    return out.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"x,visits\n" + b"1,2\n" * 250_001, "250,000 rows"),
        (lambda: b"".join(b"c%d," % j for j in range(61)) + b"visits\n" + b"1," * 61 + b"1", "limit is 60"),
        (lambda: bytes(60_000_001), "60 MB"),
        (bomb, "unpacks to more than"),
        (lambda: b"name,visits\n" + b"".join(b"n%d,1\n" % (i % 3000) for i in range(6000)), "many levels"),
    ],
)
def test_input_past_a_limit_is_refused(fit, make, words):
    status, _, err = fit(make())
    assert status == 2 and words in err


def test_the_likely_count_is_picked():
    scene, _ = guess_scene(
        read_table(b"id,cases,year,temp\n1,4,2001,3.5\n2,0,2002,4\n3,7,2003,1\n4,2,2004,2", Options()).table,
        "",
    )
    assert (scene.named("count"), scene.view.x) == (("cases",), "year")


CELLS = st.sampled_from(
    ["", "1", "2,5", "1.234", "-3", "1e999", "NA", "x", '"', "2024-02-30", "1/2/3", "٣", "Total", " "]
)
GRIDS = st.builds(
    lambda rows, mark: "\n".join(map(mark.join, rows)).encode(),
    st.lists(st.lists(CELLS | st.text(max_size=3), max_size=4), max_size=7),
    st.sampled_from(",;\t "),
)
SPOILED = st.builds(
    lambda content, at, junk: content[: at % len(content)] + junk + content[at % len(content) + 1 :],
    st.sampled_from([FORMS[name] for name in FORMS if "cover" not in name]),
    st.integers(0, 9999),
    st.binary(max_size=3),
)


@pytest.mark.slow
@settings(max_examples=600)
@given(GRIDS | SPOILED | st.binary(max_size=60))
def test_any_bytes_end_in_a_table_or_a_clear_refusal(content):
    try:
        table = read_table(content, Options()).table
        assert len({len(column.values) for column in table.columns}) <= 1
        scene, notes = guess_scene(table, "")
        assert all(map(str, notes))
        with suppress(InputError):
            scene.dataset()
    except InputError as refusal:
        assert str(refusal).endswith(".")
