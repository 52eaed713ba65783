"""The scene format, as a file and as a link."""

import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhill import InputError, examples
from tallyhill.scene import storage
from tallyhill.scene.document import VERSION
from tallyhill.scene.editing import with_cell
from tallyhill.views.frame import Frame
from tallyhill.views.regression import RegressionView
from tests.paths import DATA

SAMPLE = (DATA / "scenes" / "v1.json").read_bytes()


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_each_version_opens_whole(version):
    content, link = ((DATA / "scenes" / f"v{version}.{kind}").read_bytes() for kind in ("json", "link"))
    for scene in (storage.from_file(content), storage.from_link(link.decode().strip())):
        assert json.loads(storage.to_file(scene)) == json.loads(content)


def test_a_scene_survives_a_link_and_an_editor_that_adds_a_byte_order_mark():
    scene = examples.load("stall")
    content = storage.to_file(scene)
    assert storage.to_file(storage.from_link(storage.to_link(scene))) == content
    assert storage.to_file(storage.from_file(content.decode().encode("utf-16"))) == content
    assert storage.to_link(examples.load("bikes")) is None


def test_damaged_newer_and_huge_scenes_are_refused_by_name():
    link = storage.to_link(storage.from_file(SAMPLE))
    for opener, given_, words in [
        (storage.from_file, SAMPLE[:-20], "damaged"),
        (storage.from_file, SAMPLE.replace(b'"version":1', b'"version":99'), "newer"),
        (storage.from_file, b'{"a": 1}', "not a Tallyhill scene"),
        (storage.from_link, link[:-9], "cut short"),
        (storage.from_link, "ü%", "damaged"),
        (storage.from_link, base64.urlsafe_b64encode(zlib.compress(bytes(10**7))).decode(), "limit"),
    ]:
        with pytest.raises(InputError, match=words):
            opener(given_)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "dose", "ward", "text", "count", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["kind", "ward"]), inner),
    max_leaves=3,
)


@settings(max_examples=700)
@given(st.integers(0, len(list(places(json.loads(SAMPLE)))) - 1), JUNK)
def test_any_spoiled_scene_ends_in_a_picture_or_a_clear_refusal(position, junk):
    document = json.loads(SAMPLE)
    holder, key = list(places(document))[position]
    holder[key] = junk
    try:
        scene = storage.from_file(json.dumps(document).encode())
        assert storage.to_file(storage.from_file(storage.to_file(scene))) == storage.to_file(scene)
        RegressionView(scene).draw(Frame((0, 10)), quick=True)
    except InputError as refusal:
        assert str(refusal).endswith(".")


def test_a_typed_cell_is_read_as_its_column_is():
    table = storage.from_file(SAMPLE).table
    assert with_cell(table["visits"], "count", 0, " 1,200 ").values[0] == 1200
    assert with_cell(table["day"], "ignored", 0, "1970-01-03").values[0] == 2
    assert with_cell(table["ward"], "categorical", 0, "annex").levels == ("annex", "east", "서관")
    for text, words in [("2.5", "row 3: 2.5 is not a whole"), ("-1", "negative"), ("many", "not a number")]:
        with pytest.raises(InputError, match=words):
            with_cell(table["visits"], "count", 2, text)
