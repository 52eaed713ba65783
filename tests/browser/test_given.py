"""`tallyhill.show` and `tallyhill open` write a page that opens on the user's table."""

import json
import stat
import sys
import webbrowser

import numpy as np
import pandas as pd
import polars as pl
import pytest
from playwright.sync_api import expect
from pytest import approx

import tallyhill
from tallyhill import cli
from tests.oracles import poisson_by_scipy
from tools.driver import App


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """The addresses that a browser was asked to open, in an empty home folder."""
    addresses = []
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(cli.page, "SNAP_BROWSERS", ["browser"])
    monkeypatch.setattr(cli.page, "_SECONDS_TO_LOAD", 0)
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


def test_the_page_opens_on_each_table_and_keeps_the_work_before_it(fresh, opened, tmp_path):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 2, 5000)
    y, sizes = rng.poisson(np.exp(1 + x / 2)), ["small", "</script>", "large"]
    size = pl.Series(rng.choice(sizes, len(x)), dtype=pl.Enum(sizes))
    tallyhill.show(pl.DataFrame({"x": x, "size": size, "visits": y}))
    app = fresh(offline=True).visit(opened[0])
    assert (app.count, app.loglik) == (5000, approx(poisson_by_scipy(x, y)[-1]))
    expect(app["message"]).to_contain_text("visits")
    expect(app.button("File options")).to_have_count(0)
    app.page.keyboard.press("Control+z")
    columns = json.loads(app.ready().download("Scene file"))["columns"]
    assert columns[0]["values"] == x.tolist()
    assert [columns[1]["levels"][k] for k in columns[1]["order"]] == sizes
    expect(app["saved"]).to_have_attribute("data-value", "saved")

    file = tmp_path / "방문.csv"
    file.write_bytes("거리;건수\n1.000;2\n2.000;3\n3.000;7\n4.000;8\n".encode("cp949"))
    cli.main(["open", str(file), "--encoding", "cp949", "--decimal", "comma"])
    assert opened[1] == opened[0]
    app = App(app.page.context.new_page()).visit(opened[1])
    assert app.table() == {"거리": [1000, 2000, 3000, 4000], "건수": [2, 3, 7, 8]}
    app.click((2500, 5))
    assert app.ready().reload().count == 5
    assert app.press("Start afresh").count == 4
    expect(app.saved_work().filter(has_text="5,000")).to_have_count(1)
    assert app.errors == []


@pytest.mark.parametrize("has_snap", [False, True])
def test_the_copy_is_private_and_within_the_browsers_reach(opened, tmp_path, has_snap):
    (tmp_path / "snap" / ("browser" if has_snap else "editor")).mkdir(parents=True)
    tallyhill.show({"x": [1, 2], "y": [3, 4]})
    copy = tmp_path / ("tallyhill-table.html" if has_snap else ".tallyhill/table.html")
    assert opened == [copy.as_uri()] and [path for path in tmp_path.rglob("*") if path.is_file()] == [copy]
    assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_what_the_page_would_refuse_starts_no_browser(opened, tmp_path, capsys, monkeypatch):
    for name, content, words in [
        ("none.csv", None, "Cannot read"),
        ("empty.csv", b"", "empty"),
        ("cut.xlsx", b"PK\x03\x04cut", "damaged"),
        ("other.json", b'{"a": 1}', "scene"),
        ("other.html", b"<!doctype html>", "page"),
    ]:
        if content is not None:
            (tmp_path / name).write_bytes(content)
        with pytest.raises(SystemExit, match="2"):
            cli.main(["open", str(tmp_path / name)])
        assert words in capsys.readouterr().err
    for data, words in [
        (pd.DataFrame(), "empty"),
        ({"x": [1, np.inf]}, "row 2: inf is too large"),
        (np.ones((2, 1001)), "the limit is 1,000"),
        (tmp_path / "none.csv", "Cannot read"),
    ]:
        with pytest.raises(tallyhill.InputError, match=words):
            tallyhill.show(data)
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(tallyhill.InputError, match="inside the page"):
        tallyhill.show({"y": [1]})
    assert opened == []
