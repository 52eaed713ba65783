"""`tallyhill marks`: the class's CSV on standard output, and what was not counted on standard error."""

import sys
from collections import Counter
from collections.abc import Sequence

from tallyhill import lessons
from tallyhill.cli.files import content_of
from tallyhill.lessons import marks_files
from tallyhill.lessons.activity import FILE_BYTES, Activity, Wording
from tallyhill.lessons.handin import one_line
from tallyhill.lessons.marks import FILES, HandedFile, mark_class
from tallyhill.lessons.marks_csv import to_csv
from tallyhill.notes import InputError, Note


def print_marks(paths: Sequence[str], activity_path: str | None) -> None:
    named = activity_path and marks_files.teachers_copy(content_of(activity_path, FILE_BYTES))
    files, copies = _read(paths)
    if activity_path and named:
        copies = {activity_path: named} | {
            path: copy for path, copy in copies.items() if path != activity_path
        }
    if not files:
        raise InputError("marks.none_read")
    source, activity = next(iter(copies.items())) if copies else ("", _lesson_of(files))
    if source and not named:
        _warn(source, Note("marks.copy_used"))
    for unused in list(copies)[1:]:
        _warn(unused, Note("marks.copy_unused", other=source))
    marks = mark_class(activity, files)
    for problem in marks["problems"]:
        _warn(problem["file"], problem["why"])
    for edit in marks["edits"]:
        _warn(edit)
    if not marks["students"]:
        raise InputError("marks.none_read")
    sys.stdout.buffer.write(to_csv(activity, marks, _in_english))
    sys.stdout.flush()


def _read(paths: Sequence[str]) -> tuple[list[HandedFile], dict[str, Activity]]:
    files: list[HandedFile] = []
    copies = {}
    for path in paths:
        try:
            found = marks_files.read(content_of(path, FILE_BYTES))
        except InputError as refusal:
            _warn(path, refusal.note)
            continue
        if "activity" in found:
            copies[path] = found["activity"]
        elif len(files) == FILES:
            _warn(path, Note("marks.too_many", most=FILES))
        else:
            files.append({"file": path, "hand_in": found["hand_in"]})
    return files, copies


def _lesson_of(files: Sequence[HandedFile]) -> Activity:
    """The one that most of the class answered."""
    built_in = {lesson["id"]: lesson for lesson in lessons.load_all()}
    counts = Counter(each["hand_in"]["activity"] for each in files)
    commonest = max(counts, key=lambda activity: (counts[activity], activity in built_in))
    if commonest not in built_in:
        title = next(each["hand_in"]["title"] for each in files if each["hand_in"]["activity"] == commonest)
        raise InputError("marks.needs_flag", title=title)
    return built_in[commonest]


def _in_english(text: Wording) -> str:
    return text if isinstance(text, str) else str(Note(text["key"]))


def _warn(*parts: str | Note) -> None:
    print(one_line(": ".join(map(str, ("tallyhill", *parts)))), file=sys.stderr)
