"""The class's marks as a spreadsheet, with a row for each hand-in."""

from collections.abc import Callable

from tallyhill.export.tables import csv_file, inert
from tallyhill.lessons.activity import Activity, ActivityStep, Wording
from tallyhill.marking.handin import choices_of, plain_text
from tallyhill.marking.marks import ClassMarks, MarkedAnswer, MarkedStep, Student

Say = Callable[[Wording], str]


def to_csv(activity: Activity, marks: ClassMarks, say: Say) -> bytes:
    """`say` puts a built-in lesson's choices into the reader's language."""
    rows = [_row(activity, marks, student, say) for student in marks["students"]]
    return csv_file(list(rows[0]) if rows else ["name"], [list(row.values()) for row in rows])


def _row(activity: Activity, marks: ClassMarks, student: Student, say: Say) -> dict[str, object]:
    row: dict[str, object] = {
        "name": inert(student["name"]),
        "right": student["right"],
        "first_right": student["first_right"],
        "out_of": marks["out_of"],
        "tasks_reported": student["done"],
    }
    for number, (step, marked) in enumerate(zip(activity["steps"], student["steps"], strict=True), 1):
        row |= {f"step{number}_{head}": cell for head, cell in _cells(step, marked, say).items()}
    changed = [f"step{number}" for number, marked in enumerate(student["steps"], 1) if marked["reworded"]]
    return row | {
        "changed_since": " ".join(changed),
        "time": student["time"],
        "file": inert(student["file"]),
        "restarts": "" if student["restarts"] is None else student["restarts"],
    }


def _cells(step: ActivityStep, marked: MarkedStep, say: Say) -> dict[str, object]:
    cells: dict[str, object] = {
        "answer": _written(step, marked["latest"], say),
        "mark": marked["latest"]["mark"],
        "first": _written(step, marked["first"], say),
        "first_mark": marked["first"]["mark"],
    }
    return cells if marked["done"] is None else cells | {"task_reported": int(marked["done"])}


def _written(step: ActivityStep, answer: MarkedAnswer, say: Say) -> str:
    given = answer["given"]
    if given is None or isinstance(given, str):
        return inert(given or "")
    if answer["mark"] != "outdated" and (choices := choices_of(step)):
        return inert(plain_text(say(choices[int(given)])))
    return repr(given).removesuffix(".0")
