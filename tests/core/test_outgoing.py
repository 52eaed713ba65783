"""Nothing of a deleted row or an ignored column leaves the page, and what does leave is the same model."""

import base64
import csv
import io
import json
import zlib
from dataclasses import asdict, replace
from datetime import UTC, datetime

import numpy as np
import pytest
from pytest import approx

from tallyhill import InputError, cli, examples, lessons
from tallyhill.data.table import Column, Table, text_column
from tallyhill.export import tables
from tallyhill.export.outgoing import NOTHING, Ticked, outgoing
from tallyhill.lessons import activity, activity_storage
from tallyhill.lessons.activity_outgoing import handed_out
from tallyhill.marking import files as marks_files
from tallyhill.marking import handin
from tallyhill.marking.marks import mark_class
from tallyhill.report.fitted import FittedScene
from tallyhill.scene import storage
from tallyhill.scene.document import to_document
from tallyhill.scene.model import Scene, View
from tallyhill.strict_json import plain
from tests.asking import Asker

N = 41
RNG = np.random.default_rng(0)
WHOLE = Table(
    (
        Column("x", RNG.uniform(1, 5, N)),
        text_column("ward", ["SECRET ward", *["west", "east"] * (N // 2)]),
        text_column("SECRET name", [f"SECRET {k}" for k in range(N)]),
        Column("y", RNG.poisson(6, N).astype(float)),
    )
)
ROLES = {"x": "feature", "ward": "categorical", "SECRET name": "ignored", "y": "count"}
BASES = {"ward": "SECRET ward", "SECRET name": "SECRET 3"}
VIEW = View("x", "ward", added=(".",), pins={"ward": 0, "SECRET name": 3}, bases=BASES)


def with_rows(scene, rows):
    """As the page deletes rows: the levels stay."""
    return replace(scene, table=Table(tuple(column.take(rows) for column in scene.table.columns)))


def with_view(scene, **view):
    return replace(scene, view=replace(scene.view, **view))


SCENE = with_rows(Scene(WHOLE, ROLES, VIEW), np.arange(1, N))


def sent(scene, ticked=NOTHING):
    return storage.from_file(storage.to_file(outgoing(scene, ticked).scene))


def activity_on(scene, **step):
    answer = {"kind": "number", "value": 271.828, "tolerance": 3.14159}
    return {
        "format": activity.FORMAT,
        "version": activity.VERSION,
        "id": "wards",
        "title": "Wards",
        "scenes": [to_document(scene)],
        "steps": [{"id": "a", "scene": 0, "ask": "?", "answer": answer, "view": asdict(scene.view), **step}],
    }


def hand_in(of, scene, ticked=NOTHING):
    attempts = {"a": {"first": 1, "answer": 1, "done": True, "scene": to_document(scene)}}
    return handin.to_file(of, "", "Ana", "a", attempts, datetime.now(UTC), ticked=ticked)[0]


def decoded(link):
    return zlib.decompress(base64.urlsafe_b64decode(link + "=="))


@pytest.mark.parametrize("rows", [np.arange(1, N), np.arange(0)], ids=["one deleted", "cleared"])
@pytest.mark.parametrize("formula", [None, "y ~ .", 'y ~ x + I(x * (ward == "SECRET ward"))'])
def test_marked_text_is_in_no_link_page_activity_or_hand_in(rows, formula):
    scene = with_rows(Scene(WHOLE, ROLES, replace(VIEW, formula=formula)), rows)
    moves = [{"add": [{"x": 1, "SECRET name": "SECRET 5"}], "view": {"pins": {"ward": 0}, "bases": BASES}}]
    draft = activity_on(scene, pair=["x", "SECRET name"], task="!", show_me=moves)
    written = [
        decoded(Asker()("link", scene, ticked=plain(asdict(NOTHING)))["text"]),
        storage.to_file(sent(scene)),
        activity_storage.to_file(handed_out(draft, NOTHING, True)),
        decoded(activity_storage.to_link(handed_out(draft, NOTHING, False))),
        hand_in(activity_on(Scene(WHOLE, ROLES)), scene),
    ]
    assert storage.to_file(scene).count(b"SECRET") > N
    assert [(b"SECRET" in content, b'"ward"' in content) for content in written] == [(False, True)] * 5


@pytest.mark.parametrize(
    "formula", [None, 'y ~ ward + I(x * (ward == "SECRET ward")) + I(x * (ward == "west"))']
)
def test_what_is_sent_has_the_same_cells_and_the_same_fit(formula):
    scene = with_view(SCENE, formula=formula, pins={"ward": WHOLE["ward"].levels.index("west")})
    got = sent(scene)
    ward = got.table["ward"]
    assert list(map(ward.label, ward.values)) == ["west", "east"] * (N // 2)
    assert ward.label(got.view.pins["ward"]) == "west"
    assert FittedScene(got).fit.moments[0] == approx(FittedScene(scene).fit.moments[0])


def test_a_reference_level_that_has_rows_goes():
    assert sent(with_view(SCENE, bases=BASES | {"ward": "west"})).view.bases == {"ward": "west"}


def test_the_contents_say_whether_code_goes():
    for scene, goes in ((SCENE, False), (replace(SCENE, code={"free": "print(1)"}), True)):
        assert outgoing(scene, NOTHING).contents["has_code"] == bool(sent(scene).code) == goes


def test_the_levels_that_are_left_keep_their_order():
    months = text_column("x", ["unknown", "Jan", "Feb", "Mar"])
    for column in (months, replace(months, order=(2, 3, 0, 1))):
        got = sent(with_rows(Scene(Table((column,)), {"x": "categorical"}), np.arange(1, 4))).table["x"]
        before = [column.levels[k] for k in column.shown if column.levels[k] != "unknown"]
        assert [got.levels[k] for k in got.shown] == before


def test_an_ignored_column_goes_if_it_is_ticked_or_in_the_formula_but_never_its_deleted_cells():
    assert outgoing(SCENE, NOTHING).contents["columns"] == sent(SCENE).table.names == ["x", "ward", "y"]
    for got in (sent(SCENE, Ticked(["SECRET name"])), sent(with_view(SCENE, formula="y ~ `SECRET name`"))):
        assert set(got.table["SECRET name"].levels) == {f"SECRET {k}" for k in range(1, N)}
    draft = activity_on(SCENE, view={"formula": "y ~ `SECRET name`"})
    assert len(handed_out(draft, NOTHING, True)["scenes"][0]["columns"]) == 4
    # The step has a formula of its own, so the table's is in no model.
    draft = activity_on(with_view(SCENE, formula="y ~ `SECRET name`"), view={"formula": "y ~ x"})
    assert b"SECRET" not in activity_storage.to_file(handed_out(draft, NOTHING, True))
    with pytest.raises(InputError, match="Every column"):
        sent(Scene(WHOLE, dict.fromkeys(ROLES, "ignored")))


def test_a_deleted_value_of_a_category_of_numbers_is_not_named_by_the_view():
    table = Table((Column("id", np.array([1.0, 2.0])), Column("y", np.ones(2))))
    view = View("id", pins={"id": 987654}, bases={"id": "987654"}, formula="y ~ I(1 * (id == 987654))")
    assert b"987654" not in storage.to_file(sent(Scene(table, {"id": "categorical", "y": "count"}, view)))


def test_levels_that_were_declared_on_purpose_stay():
    empty, doctors = examples.load("empty"), with_rows(examples.load("doctors"), np.arange(0))
    for scene in (empty, replace(empty, example=None), doctors):
        assert storage.to_file(sent(scene)) == storage.to_file(scene)
    cleared = with_rows(SCENE, np.arange(0))
    assert sent(cleared).table["ward"].levels == ("A", "B")
    assert sent(cleared, Ticked(levels=["east", "west"])).table["ward"].levels == ("east", "west")
    # A teacher's empty groups come back in a hand-in.
    given = handed_out(activity_on(cleared), Ticked(levels=["east", "west"]), True)
    start = sent(cleared, Ticked(levels=["east", "west"]))
    assert handin.Workings(hand_in(given, start), given).scene("a").table["ward"].levels == ("east", "west")


def test_a_students_scene_opens_with_the_draft_whose_table_had_more_levels():
    draft, start = activity_on(SCENE), sent(SCENE)
    content = hand_in(handed_out(draft, NOTHING, False), start)
    assert "base" in json.loads(content)["steps"]["a"]["scene"]["columns"][1]
    assert storage.to_file(handin.Workings(content, draft).scene("a")) == storage.to_file(start)


def test_a_copy_without_answers_holds_none_and_asks_the_same_questions():
    def in_words(value):
        return json.loads(json.dumps(plain(value)), object_hook=lambda entry: entry.get("key", entry))

    for draft in (*map(in_words, lessons.load_all()), activity_on(SCENE, why="Because")):
        content = activity_storage.to_file(handed_out(draft, NOTHING, False))
        steps = activity_storage.from_file(content)["steps"]
        for word in (b'"why"', b'"hint"', b'"check":', b'"show_me"', b"271.828", b"3.14159"):
            assert word not in content
        assert {step["answer"].get("right", step["answer"].get("value")) for step in steps} == {None}
        assert list(map(handin.question_digest, steps)) == list(map(handin.question_digest, draft["steps"]))


def test_marking_refuses_a_copy_without_answers_by_name(tmp_path, capsys):
    stripped = handed_out(activity_on(SCENE), NOTHING, False)
    copy, answers = tmp_path / "class.json", tmp_path / "ana.json"
    copy.write_bytes(activity_storage.to_file(stripped))
    answers.write_bytes(hand_in(stripped, sent(SCENE)))
    for marking in (lambda: marks_files.read(copy.read_bytes()), lambda: mark_class(stripped, [])):
        with pytest.raises(InputError, match="“Wards” was handed out without its answers"):
            marking()
    for words in ([answers, "--activity", copy], [tmp_path]):
        with pytest.raises(SystemExit, match="2"):
            cli.main(["marks", *map(str, words)])
        assert "class.json: This copy of “Wards”" in capsys.readouterr().err


@pytest.mark.parametrize("separator", ",;\t|")
def test_text_stays_text_at_any_separator(separator):
    texts = ["yes;=1+1;", "a\t+1", "a|@SUM(1)|", "a\n=1+1", "a\r-1+1", 'a;"=1+1', "a; =1", "\t=1", "a,=1+1,"]
    content = tables.csv_file(["n", "answer"], [[k, tables.inert(text)] for k, text in enumerate(texts)])
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []
    assert [tables.inert(text) for text in ("y = 2; x - 1", "(-2,-1]")] == ["y = 2; x - 1", "(-2,-1]"]
