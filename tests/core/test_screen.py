"""A screen is read by its declared types, and goes in a hand-in without naming anything that stays behind."""

import json
from dataclasses import asdict, replace
from datetime import UTC, datetime

import pytest

from tallyhill.data.table import Table
from tallyhill.lessons import activity_storage
from tallyhill.lessons.screen_reader import read_screen
from tallyhill.marking import handin
from tallyhill.marking.resuming import resume
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document, to_document
from tallyhill.strict_json import plain
from tests.paths import DATA

ACTIVITY = activity_storage.from_file((DATA / "activities" / "v1.json").read_bytes())
MOTHS = from_document(ACTIVITY["scenes"][0])
DONE = {"first": 1, "answer": 1, "done": True, "phase": "why"}


def baseline(formula="moths ~ lamps", site="categorical", **view):
    roles = {"lamps": "feature", "site": site, "moths": "count"}
    return {"view": plain(asdict(MOTHS.view)) | view, "roles": roles, "formula": formula}


def handed_in(**attempts):
    return handin.to_file(ACTIVITY, "Moths", "Ada", "shape", attempts, datetime.now(UTC))[0]


def test_a_steps_phase_and_screen_come_back_and_a_half_typed_number_stays_half_typed():
    screen = {"version": 1, "tab": "tests", "row": 7, "hand": [1.5, 2], "baseline": baseline()}
    screen |= {"guess": [[[1, 2], [3, 4]]], "arrivals": {"rate": 3, "minutes": 1000, "seed": 2}}
    attempts = {
        "shape": DONE | {"screen": screen},
        "total": {"first": None, "answer": 11, "done": False, "phase": "ask"},
    }
    content = handed_in(**attempts)
    assert plain(resume(content, ACTIVITY)["answers"]) == attempts
    assert handin.from_file(content)["steps"]["total"]["first"] == 11


def test_unknown_fields_are_passed_over():
    assert read_screen({"bell": True, "later": 1, "arrivals": {"later": 1}, "row": None}, MOTHS) == {
        "bell": True,
        "arrivals": {},
    }


@pytest.mark.parametrize(
    "screen, part",
    [
        ({"row": 8}, "row"),
        ({"row": True}, "row"),
        ({"hand": [1]}, "hand"),
        ({"guess": [[["a", 1]]]}, "guess"),
        ({"cut": {"pair": ["lamps", "none"], "cut": [0, 0]}}, "pair"),
        ({"baseline": {"view": {}, "roles": {"site": "none"}, "formula": ""}}, "roles"),
        ({"version": 2}, "version"),
        ([], "screen"),
    ],
)
def test_a_damaged_screen_is_named_and_costs_a_hand_in_no_answer(screen, part):
    with pytest.raises(InputError) as refusal:
        read_screen(screen, MOTHS)
    assert refusal.value.note.args == {"part": part}
    document = json.loads(handed_in(shape=DONE))
    document["steps"]["shape"]["screen"] = screen
    resumed = resume(json.dumps(document).encode(), ACTIVITY)
    assert (resumed["answers"], resumed["incomplete"]) == ({"shape": DONE}, [1])


@pytest.mark.parametrize("kept", [baseline("moths ~ site"), baseline(site="ignored")])
def test_a_screen_names_no_ignored_column(kept):
    scene = replace(MOTHS, roles=MOTHS.roles | {"site": "ignored"})
    screen = {"pair": ["lamps", "site"], "cut": {"pair": ["lamps", "site"], "cut": [0, 0]}, "baseline": kept}
    content = handed_in(shape=DONE | {"scene": to_document(scene), "screen": screen})
    assert b"site" not in content
    assert (b"baseline" in content) == (kept["roles"]["site"] == "ignored")


@pytest.mark.parametrize("kept", [baseline('moths ~ I(site == "wood")'), baseline(bases={"site": "wood"})])
def test_a_screen_names_no_level_whose_rows_were_deleted(kept):
    fields = Table(tuple(replace(column, values=column.values[::2]) for column in MOTHS.table.columns))
    scene = to_document(replace(MOTHS, table=fields))
    assert b"wood" not in handed_in(shape=DONE | {"scene": scene, "screen": {"baseline": kept}})
