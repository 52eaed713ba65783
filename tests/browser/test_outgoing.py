"""Marked text in a deleted row, an ignored column and the host's query leaves the page by no way."""

import base64
import json
import re
import zlib

from playwright.sync_api import expect

from tests.browser.test_writing import begin, downloaded, field, fill, saved

DELETED, IGNORED, TOKEN = b"zq-deleted", b"zq-ignored", b"zq-token"
TABLE = b"dose,ward,remark,visits\n" + b"".join(
    b"%d,%s,%s-%d,%d\n" % (row % 7, ward, IGNORED, row % 2, 2 + row % 7 + row % 3)
    for row, ward in enumerate([DELETED, b"zq-student", *[b"east", b"west"] * 8])
)
ALL_RECORDS = """async () => {
  const result = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const found = [];
  for (const { name } of await indexedDB.databases()) {
    const base = await result(indexedDB.open(name));
    for (const store of base.objectStoreNames)
      found.push(await result(base.transaction(store).objectStore(store).getAll()));
    base.close();
  }
  return JSON.stringify(found);
}"""


def decoded(text):
    """A link or embed code, and what is packed in it."""
    packed = re.search(r"#\w+=([\w-]+)", text)[1]
    return text.encode() + zlib.decompress(base64.urlsafe_b64decode(packed + "=="))


def arriving(app, name):
    return app.page.expect_download(lambda file: file.suggested_filename == name)


def marks_in(content):
    assert b"west" in content
    return {mark for mark in (DELETED, IGNORED, TOKEN) if mark in content}


def test_marked_text_is_in_no_link_page_activity_or_hand_in(fresh, site, tmp_path):
    teacher = fresh().visit(f"{site}?verifier={TOKEN.decode()}").open(TABLE, "visits.csv").tab("table")
    teacher.menu("column remark").get_by_label("Role of remark").select_option("ignored")
    teacher.page.keyboard.press("Escape")
    teacher.press("Delete row 1", "Share")
    link = field(teacher, "A link to this scene")
    expect(teacher["contents"]).to_have_text("visits.csv, 17 points: dose, ward, visits")
    expect(teacher.page.locator("dialog")).to_contain_text("may not open for others")
    embed = field(teacher, "HTML that embeds this scene in another page")
    page = downloaded(teacher, "Save as page").path().read_bytes()
    for content in (decoded(link.input_value()), decoded(embed.input_value()), page):
        assert marks_in(content) == set()
    field(teacher, "remark (an ignored column)").check()
    expect(teacher.ready()["contents"]).to_contain_text("remark")
    assert marks_in(decoded(link.input_value())) == {IGNORED}
    for own in ("Scene file", "Table with fitted values"):
        assert marks_in(downloaded(teacher, own).path().read_bytes()) == {IGNORED}
    teacher.page.keyboard.press("Escape")

    begin(teacher, "Wards")
    teacher.press("Use this view as a step", "A number")
    fill(teacher, {"Question": "How many?", "Right answer": "4321", "Explanation (optional)": "zq-because"})
    assert marks_in(saved(teacher.ready()).page.evaluate(ALL_RECORDS).encode()) == {IGNORED}
    teacher.press("Hand out…", "Without answers")
    own_name = "Wards (teacher’s copy).tallyhill-activity.json"
    with arriving(teacher, "Wards (without answers).html") as theirs, arriving(teacher, own_name) as own:
        teacher.press("Save as page")
    theirs.value.save_as(tmp_path / "class.html")
    page, link = (
        (tmp_path / "class.html").read_bytes(),
        field(teacher, "A link to this activity").input_value(),
    )
    for content in (page, decoded(link)):
        assert marks_in(content) == set() and b"zq-because" not in content
    own.value.save_as(tmp_path / "own.json")
    assert json.loads((tmp_path / "own.json").read_bytes())["steps"][0]["answer"]["value"] == 4321
    assert teacher.faults() == []
    teacher.page.close()

    student = fresh(offline=True).visit((tmp_path / "class.html").as_uri()).press("Delete row 1")
    field(student, "Your answer").fill("4321")
    expect(student.press("Answer")["lesson"]).to_contain_text("4321")
    field(student.press("Hand in"), "Your name").fill("Ana")
    expect(student["contents"]).to_contain_text("16 points: dose, ward, visits")
    downloaded(student, "Download answers").save_as(tmp_path / "Ana.json")
    content = (tmp_path / "Ana.json").read_bytes()
    assert marks_in(content) == set() and b"zq-student" in page and b"zq-student" not in content

    # The class's page cannot mark, until the teacher's copy is dropped on it.
    student.page.keyboard.press("Escape")
    student["open-file"].set_input_files([tmp_path / "Ana.json", tmp_path / "Ana.json"])
    expect(student.page.locator("dialog")).to_contain_text("“Wards” was handed out without its answers")
    student["open-file"].set_input_files(tmp_path / "own.json")
    expect(student["class-table"].locator("tbody .number")).to_have_text(["1"])
    assert student.faults() == []


def test_a_cleared_table_keeps_no_name_and_no_value_and_still_takes_points(app):
    rows = b"".join(b"%d.25,zq-%d,%d\n" % (1017 + 13 * row, row % 3, row % 5) for row in range(12))
    content = app.open(b"x,name,count\n" + rows).option("Clear all points").download("Scene file")
    assert not re.search(rb"zq-|1017|1160\.25", content)
    app.open(content, "cleared.json").click((1100, 2))
    assert [len(values) for values in app.ready().table().values() if None not in values] == [1, 1, 1]
