"""Every string exists in every language, with the same blanks."""

import json
import re

import pytest

from tallyhill import lessons
from tests.paths import ROOT

LOCALES = ROOT / "pycore" / "tallyhill" / "locales"
STRINGS = {
    folder.name: {
        key: text for file in folder.glob("*.json") for key, text in json.loads(file.read_bytes()).items()
    }
    for folder in LOCALES.iterdir()
}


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
    files = [*(ROOT / "pycore").rglob("*.py"), *(ROOT / "web" / "src").rglob("*.ts*")]
    calls = rf'(?:\bt|[nN]ote|InputError)\(\s*"((?:{areas})\.[\w.]+)"(?! \+)'
    used = {key for file in files for key in re.findall(calls, file.read_text(encoding="utf-8"))}
    assert len(used) > 200 and used - set(STRINGS["en"]) == set()


def test_a_lesson_quotes_only_figures_that_the_core_computes():
    for lesson in lessons.load_all():
        for number, step in enumerate(lesson["steps"], 1):
            texts = [
                STRINGS["en"][f"lessons.{lesson['name']}.{number}.{part}"]
                for part in ("why", "ask", "do", *"abc")
            ]
            assert blanks(texts[0]) == set(step["figures"])
            assert not re.search(r"\d\.?\d|[2-9]", re.sub(r"\{\w+\}", "", " ".join(texts)))
