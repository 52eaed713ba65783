"""A class's hand-ins in the zip that a course site gives."""

import io
import random
import struct
import tracemalloc
import zipfile
from contextlib import suppress

import pytest

from tallyhill import cli
from tallyhill.marking.archive import unpack
from tallyhill.notes import InputError
from tests.core.test_marks import ACTIVITY_FILE, command, written

FLAGS, SIZE = 8, 24
"""Where an entry of the central directory has these, by the format's specification."""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_field(content, field, value):
    at = content.index(b"PK\x01\x02") + field
    return content[:at] + value + content[at + len(value) :]


def test_a_zip_gets_the_marks_of_its_files_and_the_others_are_named(capsysbinary, tmp_path):
    files = {"ann.json": written("Ann", shape=1), "bo.json": written("Bo", shape=0)}
    loose, _ = command(capsysbinary, tmp_path, files, "--activity", str(ACTIVITY_FILE))
    site = {
        "Ann_1/": b"",
        "Ann_1/answers.json": files["ann.json"],
        "Ann_1/.DS_Store": b"\0",
        "Bo_2\\answers.json": files["bo.json"],
        "Bo_2/essay.docx": zipped({"word/document.xml": b""}),
        "Cy_3/mine.ZIP": zipped({"cy.json": written("Cy")}),
        "__MACOSX/Ann_1/answers.json": b"\0",
        "moths.json": ACTIVITY_FILE.read_bytes(),
    }
    rows, problems = command(capsysbinary, tmp_path, {"class.zip": zipped(site)})
    assert [row | {"file": ""} for row in rows] == [row | {"file": ""} for row in loose]
    assert [(row["file"], row["right"]) for row in rows] == [
        (f"{tmp_path / 'class.zip'}/Ann_1/answers.json", "1"),
        (f"{tmp_path / 'class.zip'}/Bo_2/answers.json", "0"),
    ]
    said = dict(line.split("class.zip/")[1].split(": ", 1) for line in problems)
    assert set(said) == {"Bo_2/essay.docx", "Cy_3/mine.ZIP", "moths.json"}
    assert "inside another" in said["Cy_3/mine.ZIP"] and "marks come from it" in said["moths.json"]


ONE = zipped({"a.json": b"{}"})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ONE[:-30], "damaged"),
        (lambda: zipped({"__MACOSX/._a": b""}), "no files"),
        (lambda: with_field(ONE, FLAGS, b"\1"), "password"),
        (lambda: with_field(ONE, SIZE, struct.pack("<I", 100_000_001)), "100 MB"),
        (lambda: zipped(dict.fromkeys(map(str, range(10_001)), b""), zipfile.ZIP_STORED), "10,000"),
        (lambda: zipped({"a.json": b"{}"}, zipfile.ZIP_BZIP2), "compressed in a way"),
    ],
)
def test_a_zip_that_cannot_be_read_is_named_with_the_cause(make, words, tmp_path, capsys):
    (tmp_path / "class.zip").write_bytes(make())
    with suppress(SystemExit):
        cli.main(["marks", str(tmp_path / "class.zip")])
    out, err = capsys.readouterr()
    assert out == "" and "class.zip" in err and words in err.replace(str(tmp_path), "")


def test_a_file_that_is_larger_than_it_says_is_not_unpacked_and_the_next_is():
    content = with_field(zipped({"a": bytes(20_000_000), "b": b"{}"}), SIZE, struct.pack("<I", 10))
    tracemalloc.start()
    found, peak = unpack(content), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [(each["file"], each["why"].key) for each in found["unread"]] == [("a", "marks.damaged_file")]
    assert [each["content"] for each in found["files"]] == [b"{}"] and peak < 2_000_000


@pytest.mark.parametrize(
    ("name", "encoding"), [("김민수", "utf_8"), ("김민수", "cp949"), ("Müller", "cp437")]
)
def test_a_name_is_read_in_the_encoding_that_the_zip_does_not_state(name, encoding):
    stand_in = "Q" * len(name.encode(encoding))
    content = zipped({stand_in: b""}).replace(stand_in.encode(), name.encode(encoding))
    assert unpack(content)["files"][0]["file"] == name


def test_damage_to_any_byte_gives_a_refusal_or_no_other_content():
    rng = random.Random(0)
    for at in [*range(len(ONE))] * 5:
        with suppress(InputError):
            found = unpack(ONE[:at] + rng.randbytes(1) + ONE[at + 1 :])
            assert [each["content"] for each in found["files"]] in ([], [b"{}"])
