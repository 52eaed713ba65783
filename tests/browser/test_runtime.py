"""The page's Python is small enough, and gives the same answers as the native one."""

import base64
import gzip
import json
import re
from typing import get_args

import pytest
from playwright.sync_api import expect
from pytest import approx

from tallyhill.formula import Model
from tallyhill.page import Bridge
from tallyhill.page.wire import OPERATIONS
from tests.browser.test_formula import write
from tests.paths import DATA, PAGE

RECORD = """{
  window.record = [];
  const text = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  window.Worker = class extends Worker {
    constructor(...rest) {
      super(...rest);
      this.addEventListener("message", ({ data }) => {
        const asked = data.kind === "reply" && record.find(({ id }) => id === data.id);
        if (asked && !data.text.startsWith('{"progress"')) asked.reply = [data.text, data.blocks.map(text)];
      });
    }
    postMessage(message) {
      if (message.kind === "ask") record.push({ ...message, blocks: message.blocks.map(([n, b]) => [n, text(b)]) });
      super.postMessage(message);
    }
  };
}"""


def asset(name):
    return re.search(b'id="asset-%b">([^<]*)' % name, PAGE.read_bytes())[1]


def test_the_page_is_under_its_size_limit():
    if b"lay_over" in gzip.decompress(base64.b64decode(asset(b"worker"))):
        pytest.skip("a quick build is barely compressed")
    assert PAGE.stat().st_size < 14.5e6


def test_damage_to_what_is_unpacked_late_is_told_as_damage(fresh, tmp_path):
    files = asset(b"files")
    spoilt = PAGE.read_bytes().replace(files, files[:4000] + b"A" * 400 + files[4400:])
    (tmp_path / "page.html").write_bytes(spoilt)
    page = fresh().page
    page.goto((tmp_path / "page.html").as_uri() + "?example=aids")
    expect(page.get_by_role("alert")).to_contain_text("damaged")


def assert_alike(ours, theirs, where):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours:
            assert_alike(ours[key], theirs[key], f"{where}.{key}")
    elif isinstance(ours, list):
        assert len(ours) == len(theirs), where
        for k, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_alike(*pair, f"{where}[{k}]")
    else:
        assert ours == (approx(theirs, rel=1e-6, abs=1e-6) if isinstance(theirs, float) else theirs), where


def tour(app):
    for path in sorted((DATA / "hard").glob("*.csv")):
        app.open(path.read_bytes()).model("negbin")
    app.open(b"x,n\n1,100000\n2,3000000000\n3,5000000000\n4,9000000000\n").example("zeros")
    for model in get_args(Model):
        app.model(model).tab("check")
    app.example("bikes").example("stall").option("Confidence and prediction bands").option(
        "Distributions along"
    )
    app.tab("climb").page.mouse.click(*app.within("hill", 0.3, 0.3))
    table = app.option("Least squares’ normal curve").table()
    app.page.mouse.move(*app.pixel(table["price"][0], table["cups"][0]))
    app["pointed-distribution"].wait_for()
    for name in ("tests", "predict", "arrivals", "compare", "score", "python"):
        app.tab(name)
    for name in ("R script", "statsmodels script"):
        app.download(name)
    app.tab("coefficients").page.get_by_label("Profile intervals").check()
    app.tab("terms", 0).tab("terms", 3).tab("fast", 3)
    app.tab("terms", 2).tab("terms", 1).press("Next row").tab("fast", 0).tab("fast", 1).tab("fast", 2)
    app.tab("simulate").press("Draw 100 samples").download("Scene file")
    app.example("doctors").tab("check", 1).tab("tests").press("Keep this model").tab("coefficients")
    write(app, "deaths ~ age + offset(log(person_years))").tab("tests")
    app.tab("table").press("Summary", "Histogram", "Means by group").tab("climb").example("nests")


def test_recorded_requests_give_the_same_results_natively(fresh):
    app, bridge, seen = fresh(RECORD).visit(), Bridge(), set()
    tour(app)
    for asked in json.loads(app.page.evaluate("JSON.stringify(record)")):
        for number, content in asked["blocks"]:
            bridge.receive(number, memoryview(base64.b64decode(content)))
        replies, op = bridge.answer(asked["text"]), json.loads(asked["text"])["op"]
        if "reply" in asked and op != "link":  # zlib's builds may pack the same bytes differently
            *_, (text, blocks) = replies
            assert_alike(json.loads(asked["reply"][0]), json.loads(text), f"{asked['id']} {op}")
            assert list(map(base64.b64decode, asked["reply"][1])) == blocks
            seen.add(op)
    assert len(seen) > len(OPERATIONS) / 2 and app.errors == []
