"""Hand-ins: what a file keeps, and the marks that a class gets from the teacher's copy."""

import copy
import csv
import io
import json
import os
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from tallyhill import cli, examples, lessons
from tallyhill.data.table import Table
from tallyhill.lessons import activity_storage
from tallyhill.marking import handin
from tallyhill.marking.histograms import histogram
from tallyhill.marking.marks import mark_class
from tallyhill.marking.resuming import resume
from tallyhill.notes import InputError
from tallyhill.scene.document import to_document
from tallyhill.scene.storage import to_file
from tests.paths import DATA

ACTIVITY_FILE = DATA / "activities" / "v1.json"
ACTIVITY = activity_storage.from_file(ACTIVITY_FILE.read_bytes())
"""Its steps: `shape`, whose second choice is right; `total`, 50 ± 0.5, with a task; and `words`, free text."""
SAMPLE = (DATA / "hand-ins" / "v1.json").read_bytes()


def written(name, activity=ACTIVITY, minute=0, scenes=(), **answers):
    attempts = {step: {"first": given, "answer": given, "done": True} for step, given in answers.items()}
    for step, scene in dict(scenes).items():
        attempts[step]["scene"] = to_document(scene)
    time = datetime(2026, 3, 2, 9, minute, tzinfo=UTC)
    return handin.to_file(activity, "Moths", name, "", attempts, time)[0]


def marked(activity, *contents, namesakes=()):
    files = [{"file": f"{k}.json", "hand_in": handin.from_file(each)} for k, each in enumerate(contents)]
    return mark_class(activity, files, namesakes)


def command(capsysbinary, folder, files, *flags):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    cli.main(["marks", *(str(folder / name) for name in files), *flags])
    out, err = capsysbinary.readouterr()
    assert out.startswith(b"\xef\xbb\xbf") and b"\x1b" not in out + err
    return list(csv.DictReader(io.StringIO(out.decode("utf-8-sig")))), err.decode().splitlines()


def test_restarts_reach_the_csv_and_are_carried_on_and_a_file_may_not_say(capsysbinary, tmp_path):
    again = handin.to_file(ACTIVITY, "Moths", "Again", "", {}, datetime.now(UTC), restarts=2)[0]
    files = {"again.json": again, "once.json": written("Once"), "sample.json": SAMPLE}
    rows, _ = command(capsysbinary, tmp_path, files, "--activity", str(ACTIVITY_FILE))
    assert [row["restarts"] for row in rows] == ["2", "0", ""]
    assert [resume(content, ACTIVITY)["restarts"] for content in files.values()] == [2, 0, 0]


def test_the_sample_opens_whole():
    found = resume(SAMPLE, ACTIVITY)
    scene = found["answers"]["total"].pop("scene")
    assert (found["at"], found["incomplete"]) == (2, [])
    assert found["answers"]["shape"] == {"first": 0, "answer": 1, "done": True, "figures": {}}
    assert found["answers"]["total"] == {
        "first": 48,
        "answer": 50.25,
        "done": True,
        "figures": {"fitted_total": 50},
    }
    assert scene["columns"][2]["values"].tolist() == [1, 2, 2, 4, 5, 9, 11, 16, 0, 0]
    assert scene["code"] == {"free": "print(table['moths'].sum())\n"}


def test_an_edited_table_comes_back_exactly_from_a_file_much_smaller_than_itself():
    start, rng = examples.load("bikes"), np.random.default_rng(1)
    activity = {**ACTIVITY, "steps": [{**ACTIVITY["steps"][2], "example": "bikes"}]}
    rows = np.r_[np.delete(np.arange(len(start.table)), [0, 300, 301]), 5]
    columns = [replace(column, values=column.values[rows]) for column in start.table.columns]
    columns[-1].values[rng.choice(len(rows), 2)] = np.nan, 7
    edited = replace(start, table=Table(tuple(columns)))
    content = written("a", activity, scenes={"words": edited}, words="x")
    assert len(content) < len(to_file(edited)) / 4
    assert to_file(handin.Workings(content, activity).scene("words")) == to_file(edited)
    # Without the table that it differs from, the scene is refused, and the answer still comes back.
    with pytest.raises(InputError, match="no longer has"):
        handin.Workings(content, ACTIVITY).scene("words")
    found = resume(content, ACTIVITY)
    assert (found["answers"]["words"]["answer"], found["incomplete"]) == ("x", [3])


def test_past_the_limit_the_largest_scene_goes_and_the_answers_stay(monkeypatch):
    monkeypatch.setattr(handin, "BYTES", 5000)
    attempts = {
        step: {"first": 1, "answer": 1, "done": True, "scene": to_document(examples.load(name))}
        for step, name in (("shape", "aids"), ("total", "bikes"))
    }
    content, left_out = handin.to_file(ACTIVITY, "", "a", "", attempts, datetime.now(UTC))
    steps = handin.from_file(content)["steps"].values()
    assert left_out == [2] and [(s["answer"], s["has_scene"]) for s in steps] == [
        (1, True),
        (1, False),
        (None, False),
    ]


@pytest.mark.slow
def test_any_damage_is_refused_or_harmless():
    def places(value):
        for key in (
            value if isinstance(value, dict) else range(min(2, len(value))) if isinstance(value, list) else ()
        ):
            yield value, key
            yield from places(value[key])

    document, refused = json.loads(SAMPLE), 0
    for holder, key in list(places(document)):
        sound = holder[key]
        for holder[key] in (None, True, -1, 10**400, float("nan"), "\ud800\x1b", [], [[0, 10**9]], {"a": {}}):
            try:
                content = json.dumps(document).encode()
                json.dumps(
                    marked(ACTIVITY, content)["students"], allow_nan=False, ensure_ascii=False
                ).encode()
                resume(content, ACTIVITY)
            except InputError:
                refused += 1
        holder[key] = sound
    assert refused > 150
    for content in (b"", SAMPLE[:-30], b"[" * 100_000, b"\xff\x00\x01", SAMPLE + b" " * handin.BYTES):
        with pytest.raises(InputError):
            handin.from_file(content)


def test_marks_follow_the_teachers_copy_through_its_edits():
    contents = [written("a", shape=1, total=50, words="x"), written("b", shape=0, total=50.6)]
    edited = copy.deepcopy(ACTIVITY)
    shape, total, words = edited["steps"]

    def table():
        marks = marked(edited, *contents)
        cells = [[step["latest"]["mark"] for step in student["steps"]] for student in marks["students"]]
        return cells, [(edit.key.removeprefix("marks."), *edit.args.values()) for edit in marks["edits"]]

    assert table() == ([["right", "right", "unmarked"], ["wrong", "wrong", "blank"]], [])
    edited["steps"] = [total, shape, words]
    shape["answer"] |= {"choices": shape["answer"]["choices"][::-1], "right": 0}
    total["answer"]["tolerance"] = 0.6
    assert table() == ([["right", "right", "unmarked"], ["right", "wrong", "blank"]], [])
    assert resume(contents[0], edited)["answers"]["shape"]["answer"] == 0
    shape["answer"]["choices"][0] = "By chance"
    total["ask"] = "What is half of it?"
    edited["steps"][2] = {**words, "id": "new"}
    assert table() == (
        [["right", "outdated", "not_asked"], ["right", "wrong", "not_asked"]],
        [("reworded", 1, 2), ("reworded", 2, 2), ("outdated", 2, 1), ("added", 3, 2), ("removed", 2)],
    )
    # A choice's position is not a number, nor the reverse.
    shape["answer"], total["answer"] = {"kind": "number", "value": 1, "tolerance": 1}, shape["answer"]
    assert table()[0] == [["outdated", "outdated", "not_asked"]] * 2


@pytest.mark.parametrize(
    "one, other",
    [
        ("Student A", " student   a"),
        ("학생 일", unicodedata.normalize("NFD", "학생일")),
        ("Weiß 1", "ＷEISS\u200b 1"),
    ],
)
def test_the_later_file_from_one_name_counts_and_the_other_is_named(one, other):
    contents = written(one, minute=5, shape=1), written(other, minute=1, shape=0)
    for order in (contents, contents[::-1]):
        marks = marked(ACTIVITY, *order)
        assert [student["right"] for student in marks["students"]] == [1]
        assert [problem["source"] for problem in marks["problems"]] == [order.index(contents[1])]
    assert len(marked(ACTIVITY, *contents, namesakes=[1])["students"]) == 2
    # The namesake's file, sent twice, is not a third student.
    marks = marked(ACTIVITY, *contents, contents[1], namesakes=[1, 2])
    assert len(marks["students"]) == 2 and [p["is_second"] for p in marks["problems"]] == [False]


def test_bins_hold_what_a_count_by_hand_finds_and_one_wild_answer_flattens_nothing():
    rng = np.random.default_rng(0)
    for scale in (1e-7, 0.1, 1, 1e9):
        numbers = [float(f"{x * scale:.2g}") for x in rng.normal(0.3, 1, 80)] + [1e100, -1e50]
        answers = [{"given": x, "mark": "right" if x > 0 else "wrong"} for x in numbers]
        bars = histogram(ACTIVITY["steps"][1], answers)["bars"]
        for bar in bars:
            held = [
                x
                for x in numbers
                if (bar["low"] is None or x >= bar["low"]) and (bar["high"] is None or x < bar["high"])
            ]
            assert (bar["count"], bar["right"]) == (len(held), sum(x > 0 for x in held))
        assert sum(bar["count"] for bar in bars) == 82 and 6 <= len(bars) <= 11
        assert bars[0]["count"] == bars[-1]["count"] == 1


def test_the_command_names_what_it_cannot_count_and_keeps_text_as_text(capsysbinary, tmp_path):
    forged = json.loads(written("=cmd|x\x1b[2J", shape=0, total=-3, words='@SUM(1),"a"\nb\x1b'))
    forged["steps"]["shape"] |= {"right": 0, "mark": "right"}
    files = {
        "sample.json": SAMPLE,
        "cut.json": SAMPLE[:200],
        "forged.json": json.dumps(forged | {"right": 2}).encode(),
        "again.json": written("학생1", shape=0),
        "lesson.json": written("c\x1b", lessons.load_all()[0]),
        "table.csv": b"a,b\n1,2\n",
    }
    rows, problems = command(capsysbinary, tmp_path, files, "--activity", str(ACTIVITY_FILE))
    heads = [
        "name",
        "right",
        "first_right",
        "out_of",
        "step1_first",
        "step2_answer",
        "step2_task_reported",
        "step3_first",
    ]
    amount = "By a constant <i>amount</i>"
    assert [[row[head] for head in heads] for row in rows] == [
        ["'=cmd|x\ufffd[2J", "0", "0", "2", amount, "-3", "1", '\'@SUM(1),"a"\nb\ufffd'],
        ["학생 1", "2", "0", "2", amount, "50.25", "1", "'=1+1"],
    ]
    expected = {"cut.json": "damaged", "table.csv": "not a", "again.json": "second", "lesson.json": "another"}
    for line, (name, why) in zip(problems, expected.items(), strict=True):
        assert name in line and why in line
    with pytest.raises(SystemExit, match="2"):
        cli.main(["marks", str(tmp_path / "sample.json")])
    assert b"--activity" in capsysbinary.readouterr().err


def test_a_built_in_lesson_needs_no_activity(capsysbinary, tmp_path):
    lesson = lessons.load_all()[0]
    rights = {step["id"]: step["answer"].get("right") for step in lesson["steps"]}
    files = {"a.json": written("a", lesson, **rights), "b.json": written("b", lesson)}
    rows, problems = command(capsysbinary, tmp_path, files)
    assert [int(row["right"]) for row in rows] == [sum(right is not None for right in rights.values()), 0]
    assert problems == [] and "lessons." not in str(rows)
    same, (stray,) = command(capsysbinary, tmp_path, {"moths.json": ACTIVITY_FILE.read_bytes(), **files})
    assert same == rows and "moths.json: It is another activity" in stray


@pytest.mark.parametrize("newer", ["moths (1).json", "new moths.json"])
def test_a_folder_is_marked_by_the_last_saved_copy_of_the_activity_that_it_answers(
    capsysbinary, tmp_path, newer
):
    mended = copy.deepcopy(ACTIVITY)
    mended["steps"][1]["answer"]["value"] = 70
    oldest_first = {
        "moths.json": ACTIVITY_FILE.read_bytes(),
        newer: activity_storage.to_file(mended),
        "another.json": activity_storage.to_file({**ACTIVITY, "id": "another"}),
        "Ana/answers.json": written("Ana", total=70),
        "Bo/answers.json": written("Bo", total=50),
        "Bo/.DS_Store": b"\0",
    }
    for time, (name, content) in enumerate(oldest_first.items()):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
        os.utime(tmp_path / name, (time, time))
    rows, problems = command(capsysbinary, tmp_path, {}, str(tmp_path))
    assert [(row["name"], row["right"]) for row in rows] == [("Ana", "1"), ("Bo", "0")]
    assert len(problems) == 3 and f"{newer}: It is an activity, and the marks come from it" in problems[0]
    rows, _ = command(capsysbinary, tmp_path, {}, str(tmp_path), "--activity", str(tmp_path / "moths.json"))
    assert [row["right"] for row in rows] == ["0", "1"]
