"""The activity's format, the judging of a task, and the marking of an answer."""

import json

import pytest

from tallyhill import examples
from tallyhill.lessons import activity_storage as storage
from tallyhill.lessons.activity_reader import from_document
from tallyhill.lessons.facts import Facts
from tallyhill.lessons.judging import judge
from tallyhill.lessons.judging_answers import mark, typed_number
from tallyhill.notes import InputError
from tallyhill.report.fitted import FittedScene
from tallyhill.scene import storage as scenes
from tallyhill.strict_json import plain
from tests.paths import DATA

SAMPLE = (DATA / "activities" / "v1.json").read_bytes()


def changed(path, value):
    document = part = json.loads(SAMPLE)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return document


def test_the_sample_opens_whole_from_a_file_a_link_and_a_page():
    read = storage.from_file(SAMPLE)
    assert plain(read["steps"]) == json.loads(SAMPLE)["steps"]
    assert read["scenes"][0]["columns"][2]["values"].tolist() == [1, 2, 2, 4, 5, 9, 11, 16]
    opening = json.dumps({"activity": json.loads(SAMPLE)}).replace("<", "\\u003c")
    others = [
        storage.from_link((DATA / "activities" / "v1.link").read_text().strip()),
        storage.from_link(storage.to_link(read)),
        storage.found_in(storage.to_file(read)),
        storage.found_in(json.dumps(dict(reversed(json.loads(SAMPLE).items()))).encode("utf-8-sig")),
        storage.found_in(
            f'<!doctype html><script type="application/json" id="opening">{opening}</script>'.encode()
        ),
    ]
    assert [plain(each) for each in others] == [plain(read)] * 5
    assert storage.found_in(scenes.to_file(examples.load("aids"))) is None
    assert storage.found_in(b"tallyhill-activity,n\n1,2\n") is None


def test_the_sample_of_version_2_opens_whole_and_without_answers():
    content = (DATA / "activities" / "v2.json").read_bytes()
    link = (DATA / "activities" / "v2.link").read_text().strip()
    for read in (storage.from_file(content), storage.from_link(link)):
        assert plain(read["steps"]) == json.loads(content)["steps"]
        assert read["stripped"] and read["steps"][0]["answer"]["right"] is None
        assert read["scenes"][0]["columns"][2]["values"].tolist() == [1, 2, 2, 4, 5, 9, 11, 16]


@pytest.mark.parametrize(
    "path, value, words",
    [
        (["version"], 99, "newer Tallyhill"),
        (["title"], {"key": "canvas.refit"}, "“title”"),
        (["steps"], [], "no steps"),
        (["steps"], [{}] * 101, "limit is 100"),
        (["steps", 1, "id"], "shape", "“id”"),
        (["steps", 1, "id"], "constructor", "Step 2.*“id”"),
        (["steps", 0, "ask"], "?" * 5001, "longer than 5,000"),
        (["steps", 0, "scene"], 1, "Step 1.*“scene”"),
        (["steps", 0, "answer", "right"], 2, "“right”"),
        (["steps", 1, "answer", "tolerance"], -1, "“tolerance”"),
        (["steps", 1, "view"], {"x": "nowhere"}, "Step 2.*x"),
        (["steps", 1, "check", 0, "fact"], "regression", "no fact called"),
        (["steps", 1, "show_me", 0, "add"], [{"site": "moor"}], "“add”"),
        (["steps", 2, "example"], "../lessons/1-line", "no example called"),
        (["steps", 1, "tab"], "coeficients", "Step 2.*no tab called “coeficients”.*coefficients"),
        (["steps", 1, "show_me", 0, "tab"], "Table", "Step 2.*no tab called “Table”"),
    ],
)
def test_a_refusal_names_its_cause(path, value, words):
    with pytest.raises(InputError, match=words):
        from_document(changed(path, value))


def test_every_released_name_of_a_place_or_a_tab_is_read():
    places = "climb model pairs table python"
    tabs = "score coefficients tests check points compare simulate arrivals curves terms fast code"
    for name in f"{places} {tabs}".split():
        assert from_document(changed(["steps", 1, "tab"], name))["steps"][1]["tab"] == name


@pytest.mark.slow
def test_a_wrong_value_anywhere_is_refused_or_can_be_written_again():
    def paths(part, path=()):
        for key, item in enumerate(part) if isinstance(part, list) else part.items():
            yield (*path, key)
            if isinstance(item, list | dict) and key != "values":
                yield from paths(item, (*path, key))

    refused = 0
    for path in paths(json.loads(SAMPLE)):
        for value in (None, True, -1, float("nan"), 10**400, "\ud800", [], [[]], {}, {"kind": []}):
            try:
                read = from_document(changed(path, value))
            except InputError as refusal:
                refused += bool(str(refusal).encode())
            else:
                assert plain(storage.from_file(storage.to_file(read))) == plain(read), path
    assert refused > 500


def test_a_number_is_read_as_it_is_typed():
    typed = {"1,5": 1.5, "1.5": 1.5, "−2": -2, " 1 000 ": 1000, "0,125": 0.125, "1.250": 1.25, ".5": 0.5}
    typed |= {"1,234.5": 1234.5, "1.234,5": 1234.5, "1,000,000": 1e6, "2e-3": 0.002, "１２": 12, "+3": 3}
    assert {text: typed_number(text) for text in typed} == typed
    for text, words in {"1,500": "1500 or 1.5", "50%": "50 or 0.5"}.items():
        with pytest.raises(InputError, match=words):
            typed_number(text)
    for text in ("", "two", "1 2", "1e999", "nan", "%"):
        with pytest.raises(InputError, match="Type one number"):
            typed_number(text)


def test_the_ends_of_a_tolerance_are_right_and_text_is_not_marked():
    number = {"kind": "number", "value": 1.0, "tolerance": 0.1}
    assert [mark(number, given) for given in (0.9, 1.1, 1.1001, "1", None)] == [
        True,
        True,
        False,
        False,
        None,
    ]
    choice = {"kind": "choice", "choices": ["a", "b"], "right": 0}
    assert [mark(choice, given) for given in (0, 1, False, None)] == [True, False, False, None]
    unmarked = [choice | {"right": None}, number | {"value": None}, {"kind": "text"}]
    assert [mark(answer, 0) for answer in unmarked] == [None] * 3


def test_the_first_condition_that_fails_is_the_one_that_is_missing():
    def judged(least, edited=False):
        check = [("model", "is", "poisson"), ("points", "at least", least), ("force", "is", [])]
        conditions = [dict(zip(("fact", "relation", "value"), each, strict=True)) for each in check]
        facts = Facts(FittedScene(examples.load("aids")), None, {"edited": edited})
        found = judge(conditions, ["points", "x", "braces"], facts)
        assert found["figures"].args == {"points": 14}
        return found["passed"], found["missing"], "Refit" in str(found["obstacle"])

    assert [judged(14), judged(15), judged(14, True)] == [
        (True, None, False),
        (False, 1, False),
        (False, None, True),
    ]
