"""File options, wide tables, and the formats that need more of the page's Python."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.paths import DATA

FAULTS = DATA / "faults"


def type_formula(app, text):
    field = app.tab("coefficients").page.get_by_role("textbox", name="Formula")
    field.fill(text)
    field.press("Enter")
    app.ready()
    return field


def test_the_formula_and_the_model_outlast_file_options(app):
    field = type_formula(app.open((FAULTS / "missing_code.csv").read_bytes()), "nests ~ height + hours")
    app.model("negbin").option("Read the last file another way", "data")
    app.page.get_by_label("Missing values").fill("9999")
    app.page.keyboard.press("Enter")
    app.ready().choose("Encoding", "cp1254").page.keyboard.press("Escape")
    expect(field).to_have_value("nests ~ height + hours")
    expect(app.page.locator(".model-bar select").first).to_have_value("negbin")
    type_formula(app.model("poisson"), "nests ~ height")
    assert app.loglik == approx(-39.9114, abs=5e-5) and app.errors == []


def test_a_formula_follows_its_columns_into_another_encoding(app):
    app.open("доза,n\n1,2\n2,5\n3,5\n4,9\n".encode("cp1251"))
    garbled = list(app.coefficients)[1]
    assert garbled != "доза"
    field = type_formula(app, f"n ~ log(`{garbled}`)")
    app.option("Read the last file another way", "data").choose("Encoding", "cp1251")
    app.page.keyboard.press("Escape")
    expect(field).to_have_value("n ~ log(доза)")


@pytest.mark.exhaustive
def test_a_wide_table_opens_and_reloads_with_60_columns_in_use(fresh):
    app = fresh().visit().open((FAULTS / "wide.csv").read_bytes())
    app.tab("table").menu("column nests").get_by_label("Role of nests").select_option("count")
    app.page.keyboard.press("Escape")
    type_formula(app, "nests ~ height")
    assert app.reload().loglik == approx(-44.4606, abs=5e-5)
    app.tab("table").press("+ Number column")
    expect(app.page.get_by_role("alert").get_by_test_id("message")).to_contain_text("the limit is 60")
    assert len(app.table()) == 62


def test_deep_json_is_refused_and_gzip_is_read(app):
    deep = b'{"a":' * 100_000 + b"1" + b"}" * 100_000
    expect(app.open(deep, "scene.json")["message"]).to_contain_text("nested more than 100")
    hand_in = b'{"format":"tallyhill-hand-in","a":' + deep + b"}"
    expect(app.open(hand_in, "answers.json")["message"]).to_contain_text("nested more than 100")
    assert app.open((FAULTS / "table_gz.txt.gz").read_bytes()).count == 14 and app.errors == []
