"""`tallyhill marks`: the class's CSV on standard output, and what was not counted on standard error."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from tallyhill import lessons
from tallyhill.cli.files import content_of
from tallyhill.data import limits
from tallyhill.lessons.activity import FILE_BYTES, Activity, Wording
from tallyhill.marking import archive
from tallyhill.marking import files as marks_files
from tallyhill.marking.archive import Member
from tallyhill.marking.handin import one_line
from tallyhill.marking.marks import FILES, HandedFile, mark_class
from tallyhill.marking.spreadsheet import to_csv
from tallyhill.notes import InputError, Note


def print_marks(paths: Sequence[str], activity_path: str | None) -> None:
    named = {activity_path: _named_copy(activity_path)} if activity_path else {}
    files, copies = _read([file for path in paths for file in _files_at(path)])
    if not files:
        raise InputError("marks.none_read")
    source, activity = next(iter(named.items())) if named else _copy_for(files, copies)
    if source and not named:
        _warn(source, Note("marks.copy_used"))
    for path, copy in copies.items():
        if copy["id"] != activity["id"]:
            _warn(path, Note("marks.copy_other"))
        elif Path(path).resolve() != Path(source).resolve():
            _warn(path, Note("marks.copy_unused", other=source))
    marks = mark_class(activity, files)
    for problem in marks["problems"]:
        _warn(problem["file"], problem["why"])
    for edit in marks["edits"]:
        _warn(edit)
    if not marks["students"]:
        raise InputError("marks.none_read")
    sys.stdout.buffer.write(to_csv(activity, marks, _in_english))
    sys.stdout.flush()


def _named_copy(path: str) -> Activity:
    content = content_of(path, FILE_BYTES)
    try:
        return marks_files.teachers_copy(content)
    except InputError as refusal:
        raise InputError("marks.in_file", file=path, why=refusal.note) from None


def _files_at(path: str) -> list[str]:
    """A course site gives a folder, often with one inside it for each student. Hidden files are passed over."""
    folder = Path(path)
    if not folder.is_dir():
        return [path]
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return [str(file) for file in files if not archive.is_hidden(file.relative_to(folder).parts)]


def _members(path: str) -> list[Member]:
    """The file itself, or those in it if it is a zip."""
    try:
        if not archive.is_zip(path):
            return [
                {"file": path, "content": content_of(path, FILE_BYTES), "time": Path(path).stat().st_mtime}
            ]
        found = archive.unpack(content_of(path, limits.BYTES))
    except InputError as refusal:
        _warn(path, refusal.note)
        return []
    for unread in found["unread"]:
        _warn(f"{path}/{unread['file']}", unread["why"])
    return [{**member, "file": f"{path}/{member['file']}"} for member in found["files"]]


def _read(paths: Sequence[str]) -> tuple[list[HandedFile], dict[str, Activity]]:
    """The hand-ins, and the activities in the order in which they were saved."""
    files: list[HandedFile] = []
    copies = []
    for member in chain.from_iterable(map(_members, paths)):
        path = member["file"]
        try:
            found = marks_files.read(member["content"])
        except InputError as refusal:
            _warn(path, refusal.note)
            continue
        if "activity" in found:
            copies.append((member["time"], path, found["activity"]))
        elif len(files) == FILES:
            _warn(path, Note("marks.too_many", most=FILES))
        else:
            files.append({"file": path, "hand_in": found["hand_in"]})
    return files, {path: copy for _, path, copy in sorted(copies, key=lambda each: each[0])}


def _copy_for(files: Sequence[HandedFile], copies: Mapping[str, Activity]) -> tuple[str, Activity]:
    """As in the page: an activity whose file is given comes first, and then the one that most files answer.

    Of several files of one activity, the last to be saved counts. A built-in lesson has no path.
    """
    given = {copy["id"]: (path, copy) for path, copy in copies.items()}
    at_hand = {lesson["id"]: ("", lesson) for lesson in lessons.load_all()} | given
    counts = Counter(each["hand_in"]["activity"] for each in files)
    chosen = max(counts, key=lambda activity: (activity in given, counts[activity], activity in at_hand))
    if chosen not in at_hand:
        title = next(each["hand_in"]["title"] for each in files if each["hand_in"]["activity"] == chosen)
        raise InputError("marks.needs_flag", title=title)
    return at_hand[chosen]


def _in_english(text: Wording) -> str:
    return text if isinstance(text, str) else str(Note(text["key"]))


def _warn(*parts: str | Note) -> None:
    print(one_line(": ".join(map(str, ("tallyhill", *parts)))), file=sys.stderr)
