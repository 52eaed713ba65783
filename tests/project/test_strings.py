"""Every string exists in every language, with the same blanks."""

import json
import random
import re

import pytest

from tallyhill import examples, lessons
from tallyhill.checks.simulator import Truth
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


def test_a_string_is_in_the_file_that_its_key_names():
    keys = {(file.stem, key) for file in LOCALES.glob("*/*.json") for key in json.loads(file.read_bytes())}
    assert [key for stem, key in keys if not key.startswith(f"{stem}.")] == []


def test_every_key_in_the_source_has_a_string():
    calls = r"""(?:\bt|[nN]ote|InputError)\(\s*["'](\w+\.[\w.]+)["'](?! \+)"""
    used = set(re.findall(calls, SOURCE))
    assert len(used) > 200 and used - set(STRINGS["en"]) == set()


def test_there_is_no_string_that_nothing_can_use():
    """A key is written whole, or fits a template such as `app.tab.${name}` with a name that the source has."""
    # The lessons' files, the examples' tables and the build name these.
    named_elsewhere = ("lessons.", "labels.", "examples.", "app.gate.")
    names = {*re.findall(r"""["']([\w.]+)["']""", SOURCE), *re.findall(r"[{,]\s+(\w+): ", SOURCE)}
    templates = re.findall(r"`([\w.]+)\$\{[^}]*\}(\w*)`", SOURCE)
    usable = names | {start + name + end for start, end in templates for name in names}
    # The core builds some keys from several blanks, so only their beginnings are known.
    built = re.findall(r'f"(\w+\.[\w.]*)\{', SOURCE)
    assert [
        key for key in STRINGS["en"] if key not in usable and not key.startswith((*named_elsewhere, *built))
    ] == []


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


def korean():
    return {
        key: text if isinstance(text, str) else "\n".join(text.values())
        for key, text in STRINGS["ko"].items()
    }


def test_no_korean_sentence_needs_a_choice_of_particle():
    """These particles change with the last sound of the word before them, which a blank leaves open."""
    both_forms = r"[은는이가을를과와]\([은는이가을를과와]\)|\([으이]\)|은/는|이/가|을/를|과/와"
    after_blank = r"\}[*”’\"')\]]*(?:[은는이가을를과와로나라란랑며면고든야여였예다]|으)"
    # After an aside in brackets, a particle agrees with the word before the brackets.
    texts = {key: re.sub(r"(?<=[가-힣])\(\{\w+\}\)", "", text) for key, text in korean().items()}
    assert [key for key, text in texts.items() if re.search(f"{both_forms}|{after_blank}", text)] == []


def test_korean_has_one_term_for_each_concept():
    instead = {
        "횟수": "빈도",
        "데이터": "자료",
        "모델": "모형",
        "우도": "가능도",
        "로그가능도": "로그 가능도",
        "과분산|과대산포": "과산포",
        "상호작용": "교호작용",
        "종속변수|반응 변수": "반응변수",
        "영 부분": "0 부분",
        "열지도": "히트맵",
        "꼭대기": "정상",
        "특성|설명 변수": "설명변수",
        "노출(?!량)": "노출량",
        "푸아송": "포아송",
    }
    strays = {
        key: term
        for key, text in korean().items()
        for other, term in instead.items()
        if re.search(rf"\b(?:{other})", text)
    }
    assert strays == {}


def test_the_labels_are_of_the_examples_columns_and_levels_and_leave_none_in_english():
    scenes = {path.stem: examples.load(path.stem) for path in (LOCALES.parent / "examples").glob("*.json")}
    tables = {name: scene.table for name, scene in scenes.items()}
    tables["simulated"] = Truth(1, 0, 4, 0, 0, 0).sample(random.Random(1))
    stored = {}
    for name, table in tables.items():
        for column in table.columns:
            stored[f"labels.{name}.{column.name}"] = column.name
            stored |= {f"labels.{name}.{column.name}[{level}]": level for level in column.levels}
    labels = {key: text for key, text in STRINGS["ko"].items() if key.startswith("labels.")}
    assert {re.sub(r"\]\.(group|where)$", "]", key) for key in labels} <= set(stored)
    assert [key for key, text in (stored | labels).items() if re.search("[A-Za-z]{2}", text)] == []
