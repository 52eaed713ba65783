"""The file that a student hands in. docs/handing-in.md describes it."""

import json
import re
import zlib
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Final, Literal, NotRequired, TypedDict, cast, get_args

from tallyhill import examples
from tallyhill.data import limits
from tallyhill.export.outgoing import NOTHING, Outgoing, Ticked, outgoing
from tallyhill.lessons.activity import MOST_CHOICES, MOST_STEPS, Activity, ActivityStep, Wording
from tallyhill.lessons.activity_outgoing import outgoing_tables
from tallyhill.lessons.judging_answers import Given
from tallyhill.lessons.screen import Screen
from tallyhill.lessons.screen_reader import read_screen
from tallyhill.marking import scenes as handin_scenes
from tallyhill.notes import InputError
from tallyhill.scene.document import SceneDocument, from_document, to_document
from tallyhill.scene.model import Scene
from tallyhill.scene.storage import is_scene_file
from tallyhill.schema import Format, is_number
from tallyhill.strict_json import Json, from_json

FORMAT: Final = "tallyhill-hand-in"
VERSION = 1
_HAND_IN = Format(FORMAT, VERSION, "marks.not_a_hand_in", "marks.newer", "marks.damaged")
_require = _HAND_IN.require
BYTES = 5_000_000
NAME = 100
"""Characters."""
TEXT = 10_000
"""Characters of any other text. A spreadsheet's cell holds 32,767."""

_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""What would steer a terminal or turn the words around it, and halves of characters."""


Phase = Literal["ask", "do", "why"]
"""The question, the task, or the explanation."""


class Attempt(TypedDict):
    """What a student did at one step."""

    first: Given
    answer: Given
    done: bool
    scene: NotRequired[SceneDocument]
    figures: NotRequired[Json]
    """What the explanation quoted when the step was done."""
    phase: NotRequired[Phase]
    screen: NotRequired[Screen]
    """Like `scene`, only if the student changed it."""


class HandedStep(TypedDict):
    kind: str
    question: str
    """A digest of the question and its task, as the student had them."""
    choices: list[str]
    first: Given
    answer: Given
    done: bool
    has_scene: bool


class HandIn(TypedDict):
    """All that a hand-in says, without its scenes."""

    activity: str
    title: str
    name: str
    time: str
    at: str
    """The step that the student was on."""
    restarts: int | None
    """How often the answers were cleared to start afresh. Null if the file does not say."""
    steps: dict[str, HandedStep]


def plain_text(text: str) -> str:
    return _NOT_TEXT.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def one_line(text: str) -> str:
    return " ".join(plain_text(text).split())


def wording(text: Wording) -> str:
    """The same in every language: a built-in lesson's text goes by its key."""
    return plain_text(text if isinstance(text, str) else text["key"])


def choices_of(step: ActivityStep) -> list[Wording]:
    return step["answer"]["choices"] if step["answer"]["kind"] == "choice" else []


def question_digest(step: ActivityStep) -> str:
    words = [one_line(wording(text)) for text in (step["ask"], step.get("task", ""))]
    return f"{zlib.crc32(json.dumps(words).encode()):08x}"


def to_file(
    activity: Activity,
    title: str,
    name: str,
    at: str,
    attempts: Mapping[str, Attempt],
    time: datetime,
    restarts: int = 0,
    ticked: Ticked = NOTHING,
) -> tuple[bytes, list[int]]:
    """Also the steps, from 1, whose scenes are left out: past the limit the largest go, and the answers stay."""
    # A step that was not reached is listed too, which tells it from one that the teacher adds later.
    untouched: Attempt = {"first": None, "answer": None, "done": False}
    steps = {
        step["id"]: _written(activity, step, attempts.get(step["id"], untouched), ticked)
        for step in activity["steps"]
    }
    document = {
        "format": FORMAT,
        "version": VERSION,
        "activity": {"id": activity["id"], "title": title},
        "name": _name(name),
        "time": _stamp(time),
        "at": at,
        "restarts": restarts,
        "steps": steps,
    }
    sizes = {key: len(_encoded(entry["scene"])) for key, entry in steps.items() if "scene" in entry}
    numbers = {step["id"]: number for number, step in enumerate(activity["steps"], 1)}
    left_out = []
    while len(content := _encoded(document)) > BYTES and sizes:
        largest = max(sizes, key=sizes.__getitem__)
        del sizes[largest], steps[largest]["scene"]
        steps[largest].pop("screen", None)
        left_out.append(numbers[largest])
    from_file(content)  # what the teacher's page would refuse is refused while the student can mend it
    return content, sorted(left_out)


def _written(activity: Activity, step: ActivityStep, attempt: Attempt, ticked: Ticked) -> Json:
    entry: Json = {"kind": step["answer"]["kind"], "question": question_digest(step)}
    if choices := choices_of(step):
        entry["choices"] = list(map(wording, choices))
    entry |= {"first": attempt["first"], "answer": attempt["answer"], "done": attempt["done"]}
    if attempt["first"] is None and attempt["answer"] is not None:
        # The teacher marks what is only typed so far. For the student who carries on, it is no first answer yet.
        entry |= {"first": attempt["answer"], "typed": True}
    if "phase" in attempt:
        entry["phase"] = attempt["phase"]
    if attempt.get("figures"):
        entry["figures"] = attempt["figures"]
    if "scene" in attempt or "screen" in attempt:
        start = _start_of(activity, step)
        work = outgoing_work(activity, step, attempt.get("scene") or to_document(start), ticked)
        if "scene" in attempt:
            entry["scene"] = handin_scenes.packed(work.scene, start)
        if "screen" in attempt:
            entry["screen"] = work.screen({**attempt["screen"]})
    return entry


def outgoing_work(activity: Activity, step: ActivityStep, work: SceneDocument, ticked: Ticked) -> Outgoing:
    """A level that had no rows as the step began is the teacher's, for the student to add points to."""
    start = outgoing(_start_of(activity, step), ticked).contents
    declared = [label for _, labels in start["empty_levels"] for label in labels]
    return outgoing(from_document(work), ticked, declared=declared)


def _start_of(activity: Activity, step: ActivityStep) -> Scene:
    return (
        examples.load(step["example"])
        if "example" in step
        else from_document(activity["scenes"][step["scene"]])
    )


def _encoded(document: Any) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"


def is_hand_in(content: bytes) -> bool:
    """Whether it says that it is one. It may yet be damaged."""
    return is_scene_file(content) and bool(re.search(rb'"format"\s*:\s*"tallyhill-hand-in"', content[:BYTES]))


def from_file(content: bytes) -> HandIn:
    document = _document(content)
    about, steps = document.get("activity", {}), document["steps"]
    _require(isinstance(about, dict) and isinstance(about.get("id"), str) and about["id"], "activity")
    restarts = document.get("restarts")
    _require(restarts is None or (type(restarts) is int and 0 <= restarts <= limits.COUNT), "restarts")
    return {
        "activity": _text(about["id"], "activity"),
        "title": one_line(_text(about.get("title", ""), "activity")),
        "name": _name(document.get("name")),
        "time": _time(document.get("time")),
        "at": _text(document.get("at", ""), "at"),
        "restarts": restarts,
        "steps": {_text(key, "steps"): _step(entry) for key, entry in steps.items()},
    }


class Workings:
    """The parts of a hand-in that marking has no use for. Each is checked as it is taken."""

    def __init__(self, content: bytes, activity: Activity) -> None:
        self._steps, self._activity = _document(content)["steps"], activity
        whole = Ticked([column["name"] for scene in activity["scenes"] for column in scene["columns"]])
        starts = {(step.get("example"), step.get("scene")): step for step in activity["steps"]}
        self._bases = handin_scenes.bases_of(_start_of(activity, step).table for step in starts.values())
        # The class had a draft's tables without their empty levels, and so with other codes for the rest.
        self._bases |= handin_scenes.bases_of(sent.table for sent in outgoing_tables(activity, whole))

    def scene(self, step: str) -> Scene:
        scene = self._steps.get(step, {}).get("scene")
        _require(isinstance(scene, dict), "scene")
        return handin_scenes.unpacked(scene, self._bases)

    def screen(self, step: ActivityStep, scene: Scene | None) -> Screen | None:
        """`scene` is the student's own, if they changed the step's."""
        screen = self._steps[step["id"]].get("screen")
        if screen is None:
            return None
        return cast(Screen, read_screen(screen, scene or _start_of(self._activity, step)))

    def phase(self, step: str) -> Phase | None:
        phase = self._steps[step].get("phase")
        _require(phase in (None, *get_args(Phase)), "phase")
        return cast(Phase | None, phase)

    def is_only_typed(self, step: str) -> bool:
        return self._steps[step].get("typed") is True

    def figures(self, step: str) -> Json:
        figures = self._steps[step].get("figures", {})
        _require(isinstance(figures, dict) and _is_quotable(list(figures.values())), "figures")
        return dict(figures)


def _is_quotable(value: Any, depth: int = 8) -> bool:
    """Whether it could be an argument of a note."""
    match value:
        case list():
            return depth > 0 and all(_is_quotable(each, depth - 1) for each in value)
        case {"key": str(key), "args": dict(args)}:
            return "." in key and _is_quotable(list(args.values()), depth)
    return value is None or isinstance(value, str | int | float)


def _document(content: bytes) -> Json:
    if len(content) > BYTES:
        raise InputError("marks.too_large", most=BYTES // 1_000_000)
    is_cut = content.lstrip().startswith(b"{") or not content
    document = from_json(content, "marks.damaged_file" if is_cut else "marks.not_a_hand_in")
    steps = _HAND_IN.opened(document).get("steps")
    _require(isinstance(steps, dict) and len(steps) <= MOST_STEPS, "steps")
    _require(all(isinstance(entry, dict) for entry in document["steps"].values()), "steps")
    return document


def _step(entry: Json) -> HandedStep:
    kind, choices = entry.get("kind"), entry.get("choices", [])
    _require(kind in ("choice", "number", "text"), "kind")
    _require(isinstance(choices, list) and len(choices) <= MOST_CHOICES, "choices")
    _require(isinstance(entry.get("done", False), bool), "done")
    return {
        "kind": entry["kind"],
        "question": _text(entry.get("question"), "question"),
        "choices": [_text(choice, "choices") for choice in choices],
        "first": _given(entry, "first"),
        "answer": _given(entry, "answer"),
        "done": entry.get("done", False),
        "has_scene": entry.get("scene") is not None,
    }


def _given(entry: Json, part: str) -> Given:
    given = entry.get(part)
    if given is None:
        return None
    if entry["kind"] == "text":
        return _text(given, part).strip() or None
    if entry["kind"] == "choice":
        _require(type(given) is int and 0 <= given < len(entry.get("choices", [])), part)
        return int(given)
    _require(is_number(given), part)
    return float(given)


def _text(value: Any, part: str) -> str:
    _require(isinstance(value, str) and len(value) <= TEXT, part)
    return plain_text(value)


def _name(value: Any) -> str:
    name = one_line(_text(value, "name"))
    if len(name) > NAME or not any(letter.isalnum() for letter in name):
        raise InputError("marks.bad_name", most=NAME)
    return name


def _time(value: Any) -> str:
    try:
        time = datetime.fromisoformat(value)
        return _stamp(time.replace(tzinfo=time.tzinfo or UTC))
    except (TypeError, ValueError, OverflowError):
        raise InputError("marks.damaged", part="time") from None


def _stamp(time: datetime) -> str:
    """Stamps sort as their times do."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
