"""The manual's examples run, its links lead somewhere, and its figures are the core's."""

import json
import math
import re
import shlex
from dataclasses import fields

import pytest

import tallyhill
from tallyhill import cli, examples
from tallyhill.lessons import activity_reader
from tallyhill.lessons.facts import Facts
from tallyhill.lessons.judging import judge
from tallyhill.report.fitted import FittedScene
from tallyhill.report.searched import find_pairs
from tallyhill.scene.model import View
from tallyhill.scene.storage import from_file
from tallyhill.steps import finish
from tests.paths import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


def blocks(language, *texts):
    found = re.findall(rf"```{language}\n(.*?)```", "".join(texts or sorted(PAGES.values())), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split()[1])
def test_the_python_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("command", "".join(blocks("sh")).splitlines())
def test_the_commands_run(command, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    cli.main(shlex.split(command)[1:])
    assert re.search("loglik|pairs chosen|step1_mark", capsys.readouterr().out)


def test_the_sample_scene_opens_and_every_view_field_is_described():
    assert len(from_file(blocks("json", page("formats"))[0].encode()).table) == 4
    assert [field.name for field in fields(View) if f"`{field.name}`" not in page("formats")] == []


def test_every_public_name_is_described():
    results = (tallyhill.Regression, tallyhill.Check, tallyhill.Ga2mResult)
    names = {name for result in results for name in [*vars(result), *result.__annotations__]}
    assert [n for n in names if not n.startswith("_") and not re.search(rf"`{n}[`(]", page("api"))] == []


def test_the_sample_lesson_can_be_passed():
    step = activity_reader.from_document(json.loads(blocks("json", page("teaching"))[0]), True)["steps"][0]
    for example, passes in (("aids", False), ("stall", True)):
        scene = examples.load(example)
        facts = Facts(FittedScene(scene), finish(find_pairs(scene)), {"edited": False})
        assert judge(step["check"], [], facts)["passed"] == passes


def test_links_lead_to_files_and_headings():
    for path, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / name).resolve() if name else path
            assert target.exists(), (path, name)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, "").lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, (path, anchor)


def test_the_exercises_answers_are_the_cores():
    def fit(example, **options):
        scene = examples.load(example)
        return tallyhill.fit(scene.table, scene.named("count")[0], **options)

    growth = fit("aids").coef["quarter"]
    doctors = fit("doctors", exposure="person_years")
    mended = fit("doctors", exposure="person_years", features=["age", "age^2", "smoker", "age:smoker"])
    smoking = map(math.exp, (doctors.coef["smoker[yes]"], *doctors.intervals()["smoker[yes]"]))
    ratio, low, high = smoking
    frogs, zeros = fit("spread").compare(), fit("zeros").check().diagnostics["zeros"]
    odds = math.exp(fit("zeros", model="zip", zero_features=[]).zero_coef["(Intercept)"])
    expected = f"""
        1 {math.exp(growth):.2f} 2 {math.exp(growth):.2f} {math.log(2) / growth:.1f}
        2 {ratio:.2f} 95 {low:.2f} {high:.2f}
        3 {doctors.deviance:.1f} {mended.deviance:.2f}
        4 {frogs["negbin"]:.1f} {frogs["poisson"]:.1f}
        5 {zeros["expected"]:.1f} {zeros["observed"]} {100 * odds / (1 + odds):.0f}
        6"""
    answers = page("teaching").split("### Answers")[1].split("##")[0]
    assert re.findall(r"\d+(?:\.\d+)?", answers) == expected.split()
    assert doctors.check().verdict == "shape"
