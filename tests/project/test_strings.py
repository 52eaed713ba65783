"""Every string exists in every language, with the same blanks."""

import json
import re

import pytest

from tallyhill import lessons
from tallyhill.lessons.facts import FACTS
from tests.paths import ROOT

LOCALES = ROOT / "pycore" / "tallyhill" / "locales"
STRINGS = {
    folder.name: {
        key: text for file in folder.glob("*.json") for key, text in json.loads(file.read_bytes()).items()
    }
    for folder in LOCALES.iterdir()
}

SOURCE = "\n".join(
    file.read_text(encoding="utf-8")
    for file in [*(ROOT / "pycore").rglob("*.py"), *(ROOT / "web" / "src").rglob("*.ts*")]
)


def blanks(text):
    return set(re.findall(r"\{(\w+)\}", text if isinstance(text, str) else text["other"]))


@pytest.mark.parametrize("language", sorted(set(STRINGS) - {"en"}))
def test_no_translation_is_missing(language):
    assert {k: blanks(t) for k, t in STRINGS[language].items()} == {
        k: blanks(t) for k, t in STRINGS["en"].items()
    }
    copied = [
        k
        for k, t in STRINGS[language].items()
        if t == STRINGS["en"][k] and re.search(r"[a-z]{3} [a-z]{3}", str(t))
    ]
    assert copied == []


def test_every_key_in_the_source_has_a_string():
    areas = "|".join(file.stem for file in (LOCALES / "en").iterdir())
    calls = rf'(?:\bt|[nN]ote|InputError)\(\s*"((?:{areas})\.[\w.]+)"(?! \+)'
    used = set(re.findall(calls, SOURCE))
    assert len(used) > 200 and used - set(STRINGS["en"]) == set()


def test_the_page_has_no_string_that_nothing_can_use():
    """A key is written whole, or fits a template such as `page.tab.${name}` with a name that the source has."""
    areas = ("page.", "tabs.", "share.")
    names = {*re.findall(r'"([\w.]+)"', SOURCE), *re.findall(r"[{,]\s+(\w+): ", SOURCE)}
    templates = re.findall(r"`([\w.]+)\$\{[^}]*\}(\w*)`", SOURCE)
    usable = names | {start + name + end for start, end in templates for name in names}
    assert [key for key in STRINGS["en"] if key.startswith(areas) and key not in usable] == []


def test_a_lesson_quotes_only_figures_that_the_core_computes():
    for lesson in lessons.load_all():
        for step in lesson["steps"]:
            quoting = [step.get("why"), *(condition.get("hint") for condition in step.get("check", []))]
            for key in re.findall(r'"key": "([^"]+)"', json.dumps(step)):
                text = STRINGS["en"][key]
                assert blanks(text) <= (set(FACTS) if {"key": key} in quoting else set()), key
                assert not re.search(r"\d\.?\d|[2-9]", re.sub(r"\{\w+\}", "", text)), key


@pytest.mark.parametrize("language", sorted(STRINGS))
def test_a_lesson_names_only_controls_that_the_page_has(language):
    strings = STRINGS[language]
    labels = {str(text) for key, text in strings.items() if not key.startswith("lessons.")}
    told = " ".join(text for key, text in strings.items() if key.startswith("lessons."))
    named = set(re.findall("“([^”]+)”", told))
    assert len(named) > 20 and named - labels == set()


def test_the_korean_lessons_have_no_english_word():
    told = " ".join(text for key, text in STRINGS["ko"].items() if key.startswith("lessons."))
    assert set(re.findall("[A-Za-z]{2,}", re.sub(r"\{\w+\}", "", told))) <= {"exp", "GAM", "GA", "FAST"}
