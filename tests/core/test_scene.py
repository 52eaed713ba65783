"""The scene format, as a file and as a link."""

import base64
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallyhill import InputError, examples
from tallyhill.page.regression.summary import summary
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tallyhill.scene import storage
from tallyhill.scene.document import VERSION
from tests.paths import DATA

SAMPLE = (DATA / "scenes" / "v2.json").read_bytes()


def assert_holds(written, sample):
    """Nothing in the sample is lost, though keys may have been added."""
    if isinstance(sample, dict):
        for key, value in sample.items():
            assert_holds(written[key], value)
    elif isinstance(sample, list):
        for pair in zip(written, sample, strict=True):
            assert_holds(*pair)
    else:
        assert written == sample


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_each_version_opens_whole(version):
    content, link = ((DATA / "scenes" / f"v{version}.{kind}").read_bytes() for kind in ("json", "link"))
    sample = json.loads(content) | {"version": VERSION}
    if version < 4:
        terms = [{"kind": "column", "columns": ["ward"]}, {"kind": "square", "columns": ["dose"]}]
        assert [sample["view"].pop(name) for name in ("adjust", "terms", "constant_zero")] == [
            False,
            terms,
            True,
        ]
        sample["view"] |= {"added": ["ward", "I(dose^2)"], "zero_terms": []}
    for scene in (storage.from_file(content), storage.from_link(link.decode().strip())):
        assert_holds(json.loads(storage.to_file(scene)), sample)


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
        (storage.from_file, SAMPLE.replace(b'"version":2', b'"version":99'), "newer"),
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


@pytest.mark.slow
@settings(max_examples=700)
@given(st.integers(0, len(list(places(json.loads(SAMPLE)))) - 1), JUNK)
def test_any_spoiled_scene_ends_in_a_picture_or_a_clear_refusal(position, junk):
    document = json.loads(SAMPLE)
    holder, key = list(places(document))[position]
    holder[key] = junk
    try:
        scene = storage.from_file(json.dumps(document).encode())
        assert storage.to_file(storage.from_file(storage.to_file(scene))) == storage.to_file(scene)
        summary(FittedScene(scene), Frame((0, 10)), quick=True)
    except InputError as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize("order", [[0], [0, 0], [1, 2], [1.0, 0], "10"])
def test_an_order_must_hold_each_level_once_and_version_1_has_none(order):
    document = json.loads(SAMPLE)
    document["columns"][1]["order"] = order
    with pytest.raises(InputError, match="order"):
        storage.from_file(json.dumps(document).encode())
    assert storage.from_file(json.dumps(document | {"version": 1}).encode()).table["ward"].order is None


@pytest.mark.parametrize("code", ["print(1)", {"free": 1}, {"other": ""}, {"free": "#" * 100_001}])
def test_code_is_text_on_known_sheets_but_version_2_passed_over_the_key(code):
    assert storage.from_file(json.dumps(json.loads(SAMPLE) | {"code": code}).encode()).code == {}
    with pytest.raises(InputError, match="code"):
        storage.from_file(json.dumps(json.loads(SAMPLE) | {"code": code, "version": 3}).encode())
