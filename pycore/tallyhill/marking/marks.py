"""A class's hand-ins, marked against the teacher's copy of the activity. No file has a say in its own marks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, TypedDict

from tallyhill.lessons.activity import Activity, ActivityStep
from tallyhill.lessons.activity_outgoing import require_answers
from tallyhill.lessons.judging_answers import Given, mark
from tallyhill.marking.handin import HandedStep, HandIn, choices_of, one_line, question_digest, wording
from tallyhill.notes import Note

FILES = 1000
"""In one class."""

Mark = Literal["right", "wrong", "unmarked", "blank", "outdated", "not_asked"]
"""`unmarked` is an answer to a question with no right answer, and `outdated` one that the question no longer takes.
`not_asked` is a step that the student's copy lacked."""


class HandedFile(TypedDict):
    file: str
    hand_in: HandIn


class MarkedAnswer(TypedDict):
    mark: Mark
    given: Given
    """A choice is its position in the teacher's copy. An outdated one is its text."""


class MarkedStep(TypedDict):
    first: MarkedAnswer
    latest: MarkedAnswer
    done: bool | None
    """As the student's page reported it. Null for a step with no task."""
    reworded: bool
    """The student had another question, task or set of choices than the teacher's copy has."""
    has_scene: bool


class Student(TypedDict):
    source: int
    """The file's position among those given."""
    file: str
    name: str
    time: str
    restarts: int | None
    steps: list[MarkedStep]
    right: int
    first_right: int
    done: int


class FileProblem(TypedDict):
    source: int
    file: str
    why: Note
    is_second: bool
    """Another file has its name, so it may be a namesake's."""


class ClassMarks(TypedDict):
    students: list[Student]
    out_of: int
    tasks: int
    problems: list[FileProblem]
    edits: list[Note]
    """How the teacher's copy differs from what the students had."""


def mark_class(
    activity: Activity, files: Sequence[HandedFile], namesakes: Collection[int] = ()
) -> ClassMarks:
    """Of two files with one name the later counts, unless the other is among the `namesakes`."""
    require_answers(activity)
    files = [{**each, "file": one_line(each["file"])} for each in files]
    counted, problems = _sifted(activity["id"], files, namesakes)
    students = [_student(activity, source, files[source]) for source in counted]
    students.sort(key=lambda student: _natural(student["name"]))
    return {
        "students": students,
        "out_of": sum(map(has_right_answer, activity["steps"])),
        "tasks": sum("task" in step for step in activity["steps"]),
        "problems": sorted(problems, key=lambda problem: problem["source"]),
        "edits": _edits(activity, [files[source]["hand_in"] for source in counted], students),
    }


def has_right_answer(step: ActivityStep) -> bool:
    answer = step["answer"]
    return answer.get("right", answer.get("value")) is not None


def marked_step(step: ActivityStep, handed: HandedStep | None) -> MarkedStep:
    return {
        "first": _marked(step, handed, "first"),
        "latest": _marked(step, handed, "answer"),
        "done": bool(handed and handed["done"]) if "task" in step else None,
        "reworded": handed is not None and _is_reworded(step, handed),
        "has_scene": bool(handed and handed["has_scene"]),
    }


def _marked(step: ActivityStep, handed: HandedStep | None, which: Literal["first", "answer"]) -> MarkedAnswer:
    given = handed[which] if handed else None
    if handed is None or given is None:
        return {"mark": "blank" if handed else "not_asked", "given": None}
    if handed["kind"] == "choice":
        # A choice goes by its words, so that reordering the choices changes no mark.
        position, choices = int(given), list(map(wording, choices_of(step)))
        chosen = handed["choices"][position]
        if chosen not in choices:
            return {"mark": "outdated", "given": chosen}
        given = position if choices[position : position + 1] == [chosen] else choices.index(chosen)
    elif handed["kind"] != step["answer"]["kind"]:
        return {"mark": "outdated", "given": given}
    if not has_right_answer(step):
        return {"mark": "unmarked", "given": given}
    return {"mark": "right" if mark(step["answer"], given) else "wrong", "given": given}


def _is_reworded(step: ActivityStep, handed: HandedStep) -> bool:
    ours = step["answer"]["kind"], question_digest(step), set(map(wording, choices_of(step)))
    return (handed["kind"], handed["question"], set(handed["choices"])) != ours


def _student(activity: Activity, source: int, handed: HandedFile) -> Student:
    hand_in = handed["hand_in"]
    steps = [marked_step(step, hand_in["steps"].get(step["id"])) for step in activity["steps"]]
    return {
        "source": source,
        "file": handed["file"],
        "name": hand_in["name"],
        "time": hand_in["time"],
        "restarts": hand_in["restarts"],
        "steps": steps,
        "right": sum(step["latest"]["mark"] == "right" for step in steps),
        "first_right": sum(step["first"]["mark"] == "right" for step in steps),
        "done": sum(bool(step["done"]) for step in steps),
    }


def _sifted(
    activity: str, files: Sequence[HandedFile], namesakes: Collection[int]
) -> tuple[list[int], list[FileProblem]]:
    counted: list[int] = []
    problems: list[FileProblem] = []
    by_person: defaultdict[str, list[HandedFile]] = defaultdict(list)
    for source, handed in sorted(enumerate(files), key=lambda each: each[1]["hand_in"]["time"], reverse=True):
        hand_in, why = handed["hand_in"], None
        if hand_in["activity"] != activity:
            why = Note("marks.other_activity", name=hand_in["name"], title=hand_in["title"])
        else:
            later = by_person[_person(hand_in["name"])]
            if same := next((each for each in later if each["hand_in"] == hand_in), None):
                why = Note("marks.copy", name=hand_in["name"], other=same["file"])
            elif later and source not in namesakes:
                why = Note("marks.second", name=hand_in["name"], other=later[0]["file"])
            later.append(handed)
        if why:
            is_second = why.key == "marks.second"
            problems.append({"source": source, "file": handed["file"], "why": why, "is_second": is_second})
        else:
            counted.append(source)
    return counted, problems


def _person(name: str) -> str:
    """The same whatever the case, the spaces, the invisible characters and the Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def _natural(name: str) -> list[str | int]:
    """Student 2 comes before student 10, and É beside E."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return [int(run) if k % 2 else run for k, run in enumerate(re.split(r"(\d+)", bare))]


def _edits(activity: Activity, hand_ins: Sequence[HandIn], students: Sequence[Student]) -> list[Note]:
    notes = []
    for k, step in enumerate(activity["steps"]):
        cells = [student["steps"][k] for student in students]
        if n := sum(step["id"] not in hand_in["steps"] for hand_in in hand_ins):
            notes.append(Note("marks.added", step=k + 1, n=n))
        if n := sum(cell["reworded"] for cell in cells):
            notes.append(Note("marks.reworded", step=k + 1, n=n))
        if n := sum("outdated" in (cell["first"]["mark"], cell["latest"]["mark"]) for cell in cells):
            notes.append(Note("marks.outdated", step=k + 1, n=n))
    ours = {step["id"] for step in activity["steps"]}
    if n := sum(not hand_in["steps"].keys() <= ours for hand_in in hand_ins):
        notes.append(Note("marks.removed", n=n))
    return notes
