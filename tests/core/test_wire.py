"""Real replies have the types that the page is told they have."""

import json
from dataclasses import asdict, replace
from typing import get_args

import pytest
from pydantic import TypeAdapter, ValidationError

from tallyhill import examples
from tallyhill.data.table import Table
from tallyhill.formula import Model
from tallyhill.lessons import activity_storage
from tallyhill.marking import handin
from tallyhill.page.opening import Opening, opening
from tallyhill.page.wire import OPERATIONS
from tallyhill.report import fitted
from tallyhill.scene.model import Scene
from tallyhill.scene.storage import to_link
from tallyhill.strict_json import plain
from tests.asking import Asker, declared, example
from tests.core.test_class_zip import zipped
from tests.paths import DATA
from tools.wire.forms import on_wire

STALL = examples.load("stall")
FRAME = {"x": [1, 9], "exposure": 1}
PAIR = ["price", "weekend"]
TRUTH = {"intercept": 1, "slope": 0.2, "n": 30, "dispersion": 0, "zeros": 0, "pair": 0}
ACTIVITY = json.loads((DATA / "activities" / "v1.json").read_bytes())
DOING = {
    "edited": False,
    "refitted": True,
    "raced": False,
    "tab": "fast",
    "hand": [2, 0],
    "score_step": 0,
    "rung": "line",
    "pointed": None,
    "selected": None,
    "worked": {"stage": "sweep", "at": [0, 0]},
    "arrival_rate": 3,
    "minutes": 0,
    "part": "",
    "seed": 1,
}
HAND_IN = (DATA / "hand-ins" / "v1.json").read_bytes()
QUESTIONS = {**ACTIVITY, "scenes": []}
CLASS = {
    "activity": QUESTIONS,
    "files": [{"file": "a", "hand_in": handin.from_file(HAND_IN)}],
    "namesakes": [],
}
ONE_STEP = {**QUESTIONS, "steps": ACTIVITY["steps"][2:]}
TICKED = {"ticked": {"columns": [], "levels": []}}
ARGS = {
    **dict.fromkeys(("link", "scene_contents", "outgoing_scene"), TICKED),
    **{op: {"activity": ONE_STEP, **TICKED} for op in ("activity_contents", "outgoing_draft")},
    "hand_in_contents": {"activity": ONE_STEP, "answers": {}, **TICKED},
    "write_hand_in": {
        "activity": QUESTIONS,
        "title": "",
        "name": "a",
        "at": "",
        "answers": {},
        "time": "2026-03-02",
        "restarts": 0,
        **TICKED,
    },
    "read_class_file": {"content": HAND_IN},
    "unpack_class": {"content": zipped({"a.json": HAND_IN, "b.zip": b""})},
    "resume_hand_in": {"content": HAND_IN, "activity": ONE_STEP},
    "students_scene": {"content": HAND_IN, "activity": ONE_STEP, "step": "total"},
    "class_marks": CLASS,
    "class_csv": CLASS | {"words": {}},
    "regression": {"frame": FRAME, "start": [2, 0], "raw": True, "bell": True},
    "probe": {"cells": {}, "exposure": 1},
    "residuals": {"most": 20, "also": None},
    "likelihood": {"beta": [2, 0], "cells": {"price": 3, "cups": 9}, "frame": FRAME, "bell": True},
    "check_formula": {"text": "cups ~ price^2"},
    "rename_in_models": {"views": [{"formula": "cups ~ price"}], "names": [["price", "cost"]]},
    "edit_model": {"add": [], "remove": ["price"], "offset": None, "constant_zero": True},
    "by_hand": {"frame": FRAME, "at": [2, 0]},
    "surface": {"pair": PAIR},
    "stage": {"stage": "ga2m", "frame": FRAME},
    "additive_likelihood": {"stage": "linear", "step": 1, "row": 0},
    "example": {"name": "doctors"},
    "open_file": {"content": b"x,count\n1,2\n2,5\n3,4\n", "name": "few", "options": {"decimal": "point"}},
    "open_link": {"text": to_link(STALL)},
    "set_cells": {"rows": [0], "texts": [["3"]]},
    "set_kind": {"form": "text"},
    "split_block": {"text": "1\t2"},
    "baseline_test": {
        "view": plain(asdict(STALL.view)),
        "roles": dict(STALL.roles),
    },
    "add_noise": {"seed": 1},
    "watch_arrivals": {"watch": {"rate": 3, "minutes": 20, "seed": 1}},
    "compare": {"frame": FRAME},
    "simulate": {"truth": TRUTH, "seed": 1, "model": "poisson"},
    "samples": {"truth": TRUTH, "seed": 1, "model": "poisson"},
    "flexibility": {"smoothings": [1e12, 1]},
    "breakdown": {"row": 3},
    "replay": {"number": 1, "pair": None},
    "square": {"at": [2, 3], "stage": "ga2m", "step": 1, "beta": None},
    "map_shape": {"shape": "ring", "seed": 1},
    "fast_map": {"pair": PAIR},
    "fast_cut": {"pair": PAIR, "cut": [5, 0]},
    "run_code": {"code": "1 / 0", "exercise": "climber"},
    "running_source": {"panel": "pairs"},
    "activity_file": {"activity": ONE_STEP, "with_answers": True, **TICKED},
    "activity_link": {"activity": ONE_STEP, "with_answers": False, **TICKED},
    "open_draft": {"content": activity_storage.to_file(ACTIVITY)},
    "read_activity": {"document": ACTIVITY},
    "open_activity_link": {"text": activity_storage.to_link(ACTIVITY)},
    "mark_answers": {"answers": [{"kind": "number", "value": 2, "tolerance": 0.5}], "given": [2.5]},
    "read_number": {"text": "1,5"},
    "lesson_step": {
        "check": [{"fact": "gain", "relation": "at least", "value": 1}],
        "quotes": ["gain"],
        "doing": DOING | {"cut": {"pair": PAIR, "cut": [15, 0]}},
    },
}


@pytest.mark.parametrize("op", sorted(OPERATIONS))
def test_every_operation_answers_as_it_is_declared(op):
    one_column = Scene(Table((STALL.table["price"],)), {"price": "feature"})
    scenes = dict.fromkeys(("set_cells", "set_kind"), one_column)
    scenes |= dict.fromkeys(("square", "map_shape"), examples.load("nests"))
    assert "result" in Asker().reply(op, scenes.get(op, STALL), **ARGS.get(op, {}))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["empty", "doctors", "ships", "zeros"])
@pytest.mark.parametrize("model", get_args(Model))
def test_every_model_is_drawn_as_declared_even_when_a_climb_overflows(name, model):
    scene, ask = examples.load(name), Asker()
    view = replace(
        scene.view, model=model, show_bands=True, show_distributions=True, race=True, learning_rate=1
    )
    assert ask("regression", replace(scene, view=view), frame=FRAME)["model"] == model
    assert ("result" in ask.reply("check", replace(scene, view=view))) == (name != "empty")


def test_the_opening_is_as_declared():
    first = opening()
    for column in first["scene"]["columns"]:
        column["values"] = {"$numbers": 0}
    TypeAdapter(on_wire(Opening)).validate_json(json.dumps(first), strict=True)


@pytest.mark.parametrize("wrong", [{}, {"text": 1}, {"text": "a", "more": 1}])
def test_a_reply_of_another_shape_is_caught(wrong):
    with pytest.raises(ValidationError):
        declared("link", "result").validate_json(json.dumps(wrong), strict=True)


def calls_to(name, monkeypatch):
    calls, real = [], getattr(fitted, name)
    monkeypatch.setattr(fitted, name, lambda *args: calls.append(args) or real(*args))
    return calls


def test_a_display_option_does_not_refit_but_the_model_and_the_table_do(monkeypatch):
    ask, fits = Asker(), calls_to("fit", monkeypatch)
    assert ask("regression", example("doctors"), frame=FRAME)["bands"] is None
    assert ask("regression", example("doctors", show_bands=True, climber="newton"), frame=FRAME)["bands"]
    assert len(fits) == 1
    changes = [{"offset": False}, {}, {"added": ()}, {}, {"model": "negbin"}, {}]
    for scene in [*(example("doctors", **change) for change in changes), example("aids")]:
        ask("regression", scene, frame=FRAME)
    assert len(fits) == 8


def test_the_diagnosis_and_the_check_share_one_verdict(monkeypatch):
    ask, verdicts = Asker(), calls_to("verdict", monkeypatch)
    diagnosis, check = ask("diagnosis", STALL), ask("check", example("stall", log_axis=True))
    assert diagnosis == {"kind": "left_out", "headline": check["headline"]} and len(verdicts) == 1
    assert opening()["diagnosis"] == diagnosis
