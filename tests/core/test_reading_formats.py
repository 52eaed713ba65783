"""Files from other programs, missing-value codes, wide tables, and input that must be refused quickly."""

import gzip
import io
import json
import pickle
import zipfile

import openpyxl
import pandas as pd
import pytest
from pytest import approx

from tallyhill import InputError
from tallyhill.data.reader import Options, read_table
from tallyhill.lessons import activity_storage
from tallyhill.marking import handin
from tallyhill.scene import storage
from tests.core.test_reading_faults import cells, opened, read
from tests.paths import DATA

FAULTS = DATA / "faults"


@pytest.mark.parametrize(
    ("name", "formula", "more", "loglik"),
    [
        ("rownames_shift.txt", "nests ~ hours", [], -44.4619),
        ("xlsx_text_thousands.xlsx", "nests ~ height + offset(log(hours))", [], -39.7593),
        ("dot_in_category.csv", "nests ~ height + wood", [], -32.2673),
        ("missing_code.csv", "nests ~ height", ["--na", "9999", "--na", "-1"], -39.9114),
        ("rownames_padded.txt", "nests ~ height", [], -44.4606),
        ("tabs_and_spaces.dat", "nests ~ height", [], -44.4606),
        ("spaces_and_thousands.dat", "nests ~ height", [], -44.4606),
        ("wide.csv", "nests ~ height", [], -44.4606),
        ("wide.csv", "nests ~ height", ["--check"], -44.4606),
        ("table_json.json", "nests ~ height", [], -44.4606),
        ("table_gz.txt.gz", "nests ~ height", [], -44.4606),
        ("factor_of_mixed.csv", "nests ~ factor(wood)", [], -108.0993),
    ],
)
def test_the_command_gives_the_clean_tables_log_likelihood(command, name, formula, more, loglik):
    status, result, err = command("fit", FAULTS / name, "--formula", formula, "--json", *more)
    assert status == 0, err
    assert result["loglik"] == approx(loglik, abs=5e-5)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("Falls by ward\nward\tn\nWard 1\t5\nWard 2\t6\nSource: the hospital\n", ["ward", "n"]),
        ("Nest counts\nsite name,n\nNorth Wood,3\nSouth Wood,4\n", ["site name", "n"]),
        ("x\t\tg\tn\n1\ta\t2\n20\t\tb\t3\n3 c 4\n4\t\t\td\t5\n", ["x", "g", "n"]),
        ("x n\n1,5 2\n2,5 3\n3,5 4\n", ["x", "n"]),
        ("x\tg\tn\n1\t\t2\n2\tb\t3\n\tc\t4\n", ["x", "g", "n"]),
    ],
)
def test_spaces_part_cells_only_where_they_are_the_delimiter(source, names):
    assert read(source).table.names == names


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("blank_subtotals.csv", (5, 9, 10)),
        ("range_total.csv", (12,)),
        ("mean_and_sd.csv", (8, 9, 10)),
        ("g,n\na,2\n,2\nb,3\nb,4\nb,1\n,8\n,10\n", (3, 7, 8)),
        ("g,n\na,2\n,9\na,4\n,15\nb,3\nb,4\nb,5\n,12\n", (5, 9)),
        ("g,n\na,2\nb,5\nc,9\nMin,2\nMedian,5\nMax,9\n", (5, 6, 7)),
        ("g,n\na,2\nb,3\n,5\nc,1\nd,4\n,2\n", ()),
        ("smokes,n\nY,4\nY,1\nY,7\nN,3\nN,3\n", ()),
        ("name,n\nAnn,4\nBo,9\nMax,9\n", ()),
        ("state,n\nND,4\nMN,9\nSD,5\nTotal,18\n", (5,)),
    ],
)
def test_a_row_is_a_summary_if_its_numbers_say_so(source, lines):
    reading = read(source)
    assert reading.totals == lines
    assert [note.key for note in reading.notes] == ["data.totals_skipped"] * bool(lines)


@pytest.mark.parametrize("path", sorted((DATA / "counts").glob("*.csv")), ids=lambda path: path.stem)
def test_a_real_table_loses_no_row_whichever_column_leads_and_sorts_it(path):
    table = pd.read_csv(path)
    for column in table:
        for ascending in (True, False):
            reading = read(table.set_index(column).sort_index(ascending=ascending).to_csv())
            assert len(reading.table) == len(table)


def test_a_missing_value_code_holds_in_numbers_and_in_text():
    table = read("x;g;n\n-99,0;a;1\n2,5;-99;2\nnone;none;3\n99;b;4\n", na=["-99", "none"]).table
    assert (cells(table["x"]), cells(table["g"])) == (["", "2.5", "", "99"], ["a", "", "", "b"])


def test_a_no_break_space_makes_no_second_level():
    assert read("g,n\nNorth Wood,1\nNorth\xa0Wood,2\n").table["g"].levels == ("North Wood",)


def test_decimal_commas_between_commas_show_the_thousands_separator():
    assert cells(read('x,t\n"1,4",4.251\n"2,5",820\n').table["t"]) == ["4251", "820"]


@pytest.mark.parametrize("source", ["censored_cell.csv", "x;count\n1;1.200\n2;3.400\n3;900\n"])
def test_no_other_column_stands_in_for_a_count_that_cannot_be_read(source):
    scene, notes = opened(source)
    assert scene.named("count") == () and notes["scene.count_unreadable"].args["column"] == "count"
    assert any(note.args.get("value") in ("<5", "1.200") for note in notes.values())


def test_the_note_says_which_encodings_are_guessed():
    assert "Only UTF-8, UTF-16, Windows-1252 and CP949" in str(read("cp932.csv").notes[-1])
    western = read_table("town;n\nMünchen;1\nKöln;2\nDüsseldorf;3\n".encode("cp1252"), Options())
    assert "read as Windows-1252." in str(western.notes[-1])
    assert "東京" in read("cp932.csv", encoding="cp932").table["city"].levels


def test_a_hidden_column_is_ignored_unless_it_is_named_and_a_hidden_row_is_noted(command):
    scene, notes = opened("hidden_cells.xlsx")
    assert (scene.roles["salary"], len(scene.table)) == ("ignored", 8)
    assert "“salary”" in str(notes["data.hidden_column"]) and "Row 3" in str(notes["data.hidden_rows"])
    file = FAULTS / "hidden_cells.xlsx"
    result = command("fit", file, "--formula", "count ~ . - name", "--json")[1]
    assert list(result["coef"]) == ["(Intercept)", "x"] and "“salary”" in " ".join(result["notes"])
    assert "salary" in command("fit", file, "--formula", "count ~ salary", "--json")[1]["coef"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("table_dta.dta", "Stata .* CSV, with export delimited"),
        ("table_sav.sav", "SPSS .* CSV"),
        ("table_rda.rda", r" R .* write\.csv"),
        ("table_ods.ods", "OpenDocument .* CSV"),
        ("strict.xlsx", "Strict Open XML .* CSV"),
    ],
)
def test_another_format_is_named(name, words):
    with pytest.raises(InputError, match=words):
        read(name)


def zipped():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("table.csv", "x,n\n1,2\n")
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (zipped, "ZIP"),
        (lambda: gzip.compress(b"x,n\n1,2\n")[:-9], "gzip file is damaged"),
        (lambda: gzip.compress(bytes(60_000_001), 1), "60 MB"),
        (lambda: b'{"x": [1, 2]}', "JSON .* CSV"),
        (lambda: b"1," * 5_000_000, "Line 1 is longer"),
        (lambda: (b"1," * 1001 + b"\n") * 2, "1,001 columns"),
        (lambda: b"[" * 100_000 + b"]" * 100_000, "nested"),
    ],
)
def test_what_holds_no_table_is_refused_with_the_cause(make, words):
    with pytest.raises(InputError, match=words):
        read_table(make(), Options())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("from_file", [storage.from_file, activity_storage.from_file, handin.from_file])
def test_deep_json_is_refused_before_it_is_parsed(from_file, encoding):
    with pytest.raises(InputError, match="nested more than 100"):
        from_file(('{"a\\"]":' * 10_000 + "1" + "}" * 10_000).encode(encoding))


def test_brackets_in_a_string_are_no_nesting():
    document = {"title": '\\"' + "[" * 500}
    assert storage.parsed(json.dumps(document).encode()) == document


def test_a_table_of_1000_columns_has_60_in_use_and_can_be_saved():
    names = [*(f"q{j}" for j in range(999)), "visits"]
    scene, notes = opened("\n".join(map(",".join, [names, ["1"] * 1000, ["3"] * 1000])))
    assert (scene.features, scene.count) == (tuple(names[:59]), "visits")
    assert notes["scene.ignored_beyond"].args["n"] == 940
    assert storage.from_file(storage.to_file(scene)).roles == scene.roles


def test_an_accent_that_is_stored_apart_makes_no_second_level_in_a_workbook_or_in_records():
    rows, workbook = pd.DataFrame({"site": ["Caf\u00e9", "Cafe\u0301", "Bar"], "n": [1, 2, 3]}), io.BytesIO()
    rows.to_excel(workbook, index=False)
    for content in (workbook.getvalue(), rows.to_json(orient="records").encode()):
        assert read_table(content, Options()).table["site"].levels == ("Bar", "Caf\u00e9")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (pickle.dumps(pd.DataFrame({"n": [1, 2]})), "pickle .* CSV"),
        (pd.DataFrame({"n": [1, 2]}).to_html().encode(), "HTML.* CSV"),
        (b'<?xml version="1.0"?>\n<Workbook>\n</Workbook>', "XML .* CSV"),
        (b"SQLite format 3\0\x10\0", "SQLite .* CSV"),
    ],
    ids=["pickle", "html", "xml", "sqlite"],
)
def test_a_programs_own_store_is_named(content, words):
    with pytest.raises(InputError, match=words):
        read(content)


@pytest.mark.parametrize("remarks", [["checked"] * 5, [None, "checked", None, None, None]])
def test_a_workbooks_column_with_no_name_shifts_no_column_and_costs_no_row(remarks):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["x", "n"])
    for x, remark in enumerate(remarks):
        book.active.append([x, 2 * x + 1, remark])
    book.save(out)
    table = read(out.getvalue()).table
    assert (list(table["x"].values), list(table["n"].values)) == ([0, 1, 2, 3, 4], [1, 3, 5, 7, 9])


REGIONS = "".join(f"r{k},{900 + 37 * k * k},{3 + k * k % 7}\n" for k in range(9))
"""In R, the sums are 15648 and 42, and the means are 1738.667 and 4.667."""


@pytest.mark.parametrize(
    ("last", "totals"),
    [("Average,1739,5\n", (11,)), ("Average,1739,4\n", ()), ("Average,1739,5\n" * 2, ())],
)
def test_a_mean_may_be_rounded_to_whole_numbers(last, totals):
    assert read("region,people,n\n" + REGIONS + last).totals == totals


@pytest.mark.parametrize(
    ("rows", "is_named"),
    [
        ("Ruritania,15648,42\n" + REGIONS, True),
        (REGIONS + "Ruritania,15648,42\n", True),
        (REGIONS + "Ruritania,15000,42\n", False),
    ],
)
def test_a_row_that_sums_the_rest_under_a_name_of_its_own_is_kept_with_a_note(rows, is_named):
    reading = read("region,people,n\n" + rows)
    assert len(reading.table) == 10
    assert [note.key for note in reading.notes] == ["data.like_total"] * is_named


def test_no_decimal_comma_is_claimed_for_a_column_that_has_no_mark():
    reading = read("x;people\n1,5;1 076\n2,5;4 556\n")
    assert (list(reading.table["people"].values), reading.notes) == ([1076, 4556], ())
