"""The forest plot, and the other kinds of interval."""

from playwright.sync_api import expect
from pytest import approx


def test_a_row_is_selected_by_mouse_and_by_keyboard(app):
    table = app.example("doctors").tab("coefficients")["coefficients-count"]
    expect(app["coefficient-words"]).to_contain_text("For each +1 in age")
    table.locator("tbody .strip").last.click()
    expect(app["coefficient-words"]).to_contain_text("the rate is 50% higher")
    table.get_by_role("radio", name="smoker[yes]").press("ArrowUp")
    expect(app["coefficient-words"]).to_contain_text("For each +1 in age")


def test_profile_intervals_and_robust_errors_are_rs(app):
    """From confint and sandwich, of glm(deaths ~ age + smoker, poisson, offset = log(person_years))."""
    row = app.example("doctors").tab("coefficients")["coefficients-count"].locator("tr").last
    app.page.get_by_label("Profile intervals").check()
    expect(row).to_contain_text("0.2014 to 0.622")
    app.page.get_by_label("Robust standard errors").check()
    expect(row).to_contain_text("0.197")
    expect(app.tab("climb")["region"]).to_be_visible()


def test_the_table_and_the_forest_plot_go_into_a_report(fresh):
    """R gives smoker[yes] an estimate of 0.4064, with z = 3.791."""
    app = fresh(permissions=["clipboard-read", "clipboard-write"]).visit()
    app.example("doctors").tab("coefficients").pick("copy-table", "document")
    expect(app.page.get_by_text("The table is copied.")).to_be_attached()
    head, *_, last = (
        line.split("\t") for line in app.page.evaluate("navigator.clipboard.readText()").splitlines()
    )
    row = dict(zip(head, last, strict=True))
    assert [float(row["estimate"]), float(row["z"])] == approx([0.4064, 3.791], rel=1e-3)
    assert app.download("Forest plot").startswith(b"\x89PNG")
