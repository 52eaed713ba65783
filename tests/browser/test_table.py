"""The Table as a small spreadsheet."""

import pytest
from playwright.sync_api import expect
from pytest import approx

TABLE = b"dose,weight,count\n1,60,2\n2,72,4\n3,7o,5\n4,81,9\n"
PASTE = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def sheet(app):
    return app.open(TABLE).tab("table")


def cell(app, column, row):
    return app.page.get_by_label(f"{column}, row {row}", exact=True)


def test_a_block_fills_from_its_cell_as_one_step_or_not_at_all(sheet):
    before = sheet.table()
    for text, words in [("1\t2\n3\t2.5", "“count”, row 5: 2.5"), ("1\t2\t3", "3 columns")]:
        cell(sheet, "weight", 4).evaluate(PASTE, text)
        expect(sheet.page.locator("[data-topic=trouble]")).to_contain_text(words)
    assert sheet.table() == before
    cell(sheet, "dose", 3).evaluate(PASTE, "7\t70\t1\r\n8\t80\t2\r\n9\t90\t3\r\n")
    expect(cell(sheet, "count", 5)).to_have_value("3")
    assert sheet.table() == {
        "dose": [1, 2, 7, 8, 9],
        "weight": [60, 72, 70, 80, 90],
        "count": [2, 4, 1, 2, 3],
    }
    cell(sheet, "dose", 1).press("Control+z")
    assert sheet.ready().table() == before


def paste(app, text):
    """By the real clipboard, so that the browser chooses where it goes."""
    copy = """(text) => {
      const put = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      addEventListener("copy", put, { once: true });
    }"""
    app.page.evaluate(copy, text)
    app.page.keyboard.press("ControlOrMeta+c")
    app.page.keyboard.press("ControlOrMeta+v")
    return app.ready()


def test_a_paste_fills_the_row_or_column_that_was_added_or_pressed(app):
    app.open(b"dose,count\n1,2\n2,4\n").tab("table")
    paste(app.press("+ Row"), "3\t5\n4\t9\n")
    paste(app.press("+ Row"), "dose\tcount\n5\t12\n")
    paste(app.press("+ Number column"), "age\n30\n40\n")
    app.menu("column dose")
    paste(app, "NA\n20\n30\n40\n50\n")
    before = app.table()
    assert before == {"dose": [None, 20, 30, 40, 50], "count": [2, 4, 5, 9, 12], "age": [30, 40, 0, 0, 0]}
    app.menu("column age")
    assert paste(app, "2024\n1\n2\n3\n4\n5\n").table()["2024"] == [1, 2, 3, 4, 5]
    assert app.press("Undo").table() == before


def test_a_clicked_cell_is_replaced_and_a_double_click_deletes_one_row(sheet):
    cell(sheet, "count", 1).click()
    sheet.page.keyboard.type("7")
    cell(sheet, "count", 2).click()
    paste(sheet, "8").page.keyboard.press("Enter")
    cell(sheet, "count", 3).click()
    sheet.page.keyboard.type("6\n")
    sheet.ready().button("Delete row 2").dblclick()
    assert sheet.ready().table()["count"] == [7, 6, 9]
    cell(sheet, "count", 1).dblclick()
    sheet.page.keyboard.press("End")
    sheet.page.keyboard.type("0\n")
    assert sheet.ready().table()["count"] == [70, 6, 9]


def test_keys_move_between_cells_and_undo_for_real(sheet):
    keys = sheet.page.keyboard
    cell(sheet, "count", 1).fill("30")
    keys.press("Enter")
    keys.press("Control+z")
    expect(cell(sheet, "count", 2)).to_be_focused()
    keys.press("ArrowLeft")
    keys.press("ArrowDown")
    expect(cell(sheet, "weight", 3)).to_be_focused()
    assert sheet.ready().table()["count"] == [2, 4, 5, 9]
    cell(sheet, "count", 1).press("Control+y")
    expect(cell(sheet, "count", 1)).to_have_value("30")
    cell(sheet, "weight", 3).fill("70")
    keys.press("Enter")
    expect(sheet.page.locator("[data-topic=trouble]")).to_contain_text("“weight” is now a predictor")
    expect(sheet.page.get_by_text("is not a number")).to_have_count(0)


def test_a_head_sorts_reads_again_and_removes(sheet):
    sheet.option("Sort, highest first", "column count")
    expect(sheet["table"].locator("tbody th")).to_have_text(["4", "3", "2", "1"])
    cell(sheet, "count", 4).evaluate(PASTE, "10\n20")
    expect(cell(sheet, "count", 3)).to_have_value("20")
    sheet.pick("column weight", "point")
    expect(sheet.page.locator("[data-topic=trouble]")).to_contain_text("1 cell of “weight” could not be read")
    sheet.option("Remove this column", "column dose")
    assert sheet.table() == {"weight": [60, 72, None, 81], "count": [2, 4, 20, 10]}


def test_levels_are_reordered_by_keyboard_and_the_first_becomes_the_reference(app):
    loglik = app.example("insurance").tab("table").loglik
    before, ticks = app.coefficients, app.page.locator(".tick text", has_text="5").filter(has_not_text="0")
    expect(ticks.filter(has_text="2")).to_contain_text(["<25", "25-29"])
    menu = app.menu("column Age")
    menu.get_by_label("Move <25 down").press("Enter")
    expect(menu.locator("li")).to_have_text(["25-29", "<25", "30-35", ">35"])
    app.page.keyboard.press("Enter")
    expect(menu.locator("li")).to_have_text(["25-29", "30-35", "<25", ">35"])
    app.page.keyboard.press("Escape")
    expect(ticks.filter(has_text="2")).to_contain_text(["25-29", "<25"])
    after, step = app.ready().coefficients, before["Age[25-29]"]
    assert app.loglik == approx(loglik) and after["Age[<25]"] == approx(-step)
    assert after["(Intercept)"] == approx(before["(Intercept)"] + step)
