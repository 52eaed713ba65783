"""Tables coming in, and scenes going out and coming back."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

from tallyhill.scene.document import VERSION, from_document
from tests.forms import FORMS, ROWS, TABLE, text, workbook
from tests.oracles import poisson_by_scipy
from tests.paths import DATA, PAGE
from tools.driver import App

CLEAN = poisson_by_scipy([row[0] for row in ROWS], [row[2] for row in ROWS])[2]
HOSTILE = text(
    [["</script><b>", 'a"b<!--', "=1+1"], *([x, f"<img src={g}>", y] for x, g, y in ROWS)]
).encode()


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.exhaustive
def test_every_form_gives_the_clean_log_likelihood(app, form):
    assert app.open(FORMS[form]).loglik == approx(CLEAN, rel=1e-9)


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_cells_can_be_pasted_or_dropped_and_undone(app, way):
    app.page.evaluate(
        """([way, text]) => {
          const data = new DataTransfer();
          way === "paste" ? data.setData("text/plain", text) : data.items.add(new File([text], "a.tsv"));
          const init = { clipboardData: data, dataTransfer: data, bubbles: true };
          document.body.dispatchEvent(new (way === "paste" ? ClipboardEvent : DragEvent)(way, init));
        }""",
        [way, text(delimiter="\t")],
    )
    expect(app["message"]).to_contain_text("8 rows were read")
    assert app.ready().loglik == approx(CLEAN) and app.press("Undo").count == 120


def test_the_sheet_the_encoding_and_the_decimal_mark_can_be_chosen(app):
    for content, label, choice, check in [
        (workbook(A=TABLE, B=TABLE[:5]), "Sheet", "B", lambda: app.count == 4),
        ("доза,n\n1,2\n2,5\n".encode("cp1251"), "Encoding", "cp1251", lambda: "доза" in app.coefficients),
        (b"x;n\n1.234;1\n2.500;3\n", "Decimal mark", "comma", lambda: app.table()["x"] == [1234, 2500]),
    ]:
        app.open(content).press("File options").choose(label, choice)
        app.page.keyboard.press("Escape")
        assert check()


def test_the_sheet_can_still_be_chosen_once_the_notice_is_closed(app):
    app.open(workbook(A=TABLE, B=TABLE[:5]))["message"].get_by_role("button", name="Close").click()
    app.option("Read the last file another way", "data").choose("Sheet", "B")
    app.page.keyboard.press("Escape")
    assert app.count == 4


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"format":"tallyhill-scene","version":99}', "newer Tallyhill"),
        (b'{"format":"tallyhill-sc', "damaged"),
        (b"PK\x03\x04 not a workbook", "damaged"),
        (b"x,n\n" + b"1,2\n" * 250_001, "250,000 rows"),
    ],
    ids=["newer", "cut off", "workbook", "too long"],
)
def test_a_refused_file_changes_nothing(app, content, words):
    before = app.loglik
    expect(app.open(content)["message"]).to_contain_text(words)
    assert (app.count, app.loglik) == (120, before)


def test_a_scene_comes_back_through_a_link_a_file_a_saved_page_and_a_reload(fresh, site, tmp_path):
    app = fresh().visit(site).open(HOSTILE).model("negbin")
    scene, loglik = app.download("Scene file"), app.loglik
    (tmp_path / "saved.html").write_bytes(app.download("Save as page"))
    link = app.press("Share").page.get_by_label("A link to this scene").input_value()
    expect(app["qr"]).to_be_visible()
    app.page.reload()
    for back in (
        lambda: app.ready(),
        lambda: fresh().visit(link),
        lambda: app.example("aids").open(scene, "scene.json"),
        lambda: fresh(offline=True).visit((tmp_path / "saved.html").as_uri()),
    ):
        other = back()
        assert (other.download("Scene file"), other.loglik) == (scene, approx(loglik, rel=1e-12))
        assert other.tab("table").page.locator("#app :is(img, script)").count() == 0 and other.errors == []


def test_a_saved_page_shows_its_fit_before_python_starts(app, fresh, tmp_path):
    (tmp_path / "saved.html").write_bytes(app.example("doctors").download("Save as page"))
    other = fresh("delete window.WebAssembly")
    other.page.goto((tmp_path / "saved.html").as_uri())
    assert other.loglik == app.loglik and other.page.locator(".stale").count() == 0


def test_the_first_format_opens_in_the_page(app):
    sample = (DATA / "scenes" / "v1.json").read_bytes()
    old, new = json.loads(sample), json.loads(app.open(sample, "v1.json").download("Scene file"))
    assert new == old | {"version": VERSION, "view": new["view"]}
    assert from_document(new).view == from_document(old).view


def test_where_a_link_will_not_do_the_page_says_so(app):
    expect(app.press("Share")["no-qr"]).to_contain_text("opened from disk")
    app.page.keyboard.press("Escape")
    expect(app.example("bikes").press("Share")["no-link"]).to_contain_text("too large for a link")


def test_scripts_tables_and_pictures_download(app):
    assert b"glm(cups ~ price" in app.download("R script")
    assert b"sm.GLM" in app.download("statsmodels script")
    assert app.download("Table with fitted values").count(b"\n") == 121
    assert "price × weekend" in app.download("GA²M lookup tables").decode()
    picture = Image.open(io.BytesIO(app.download("The points and the fit"))).convert("RGB")
    poisson_blue = dict(map(reversed, picture.getcolors(1 << 20))).get((0x1A, 0x5A, 0xA8), 0)
    assert picture.width > 2000 and poisson_blue > 10_000


def test_a_picture_says_what_exposure_its_curves_are_drawn_for(app):
    app.example("insurance")
    on_screen = re.search(r"Drawn for .*?\.(?!\d)", app.page.inner_text(".interpretation"))[0]
    stop = app.page.evaluate_handle("""() => {
      const [pen, words] = [OffscreenCanvasRenderingContext2D.prototype, []];
      const { fillText } = pen;
      pen.fillText = function (...given) { words.push(given[0]); fillText.apply(this, given); };
      return () => ((pen.fillText = fillText), words.join(" "));
    }""")
    app.download("The points and the fit")
    assert on_screen in stop.evaluate("(stop) => stop()")


def test_tabs_and_links_leave_each_others_work_alone(fresh):
    first = fresh().visit().example("aids")
    second = App(first.page.context.new_page()).visit()
    assert second.count == 14  # as after a crash
    second.example("doctors")
    link = (DATA / "scenes" / "v1.link").read_text().strip()
    assert "visits" in first.visit(f"{PAGE.as_uri()}#scene={link}").table()
    first.page.goto("about:blank")
    second.page.reload()
    assert (first.visit().count, second.ready().count) == (14, 10)
    expect(first.visit(f"{PAGE.as_uri()}#scene={link[:-20]}")["message"]).to_contain_text("cut short")
    assert first.count == 14


def test_the_embedded_page_works_with_storage_blocked(fresh, site):
    app = fresh()
    app.page.goto(f"{site}../LICENSE.missing")
    app.page.set_content(
        f'<iframe sandbox="allow-scripts" width=1200 height=680 src="{site}?embed&example=aids">'
    )
    frame = app.page.frame_locator("iframe")
    expect(frame.get_by_test_id("point-count")).to_have_attribute("data-value", "14")
    frame.get_by_test_id("points").click(position={"x": 60, "y": 30})
    expect(frame.get_by_test_id("message")).to_contain_text("Autosave is off")
    expect(frame.get_by_test_id("point-count")).to_have_attribute("data-value", "15")
