"""Your own Python: the editor, the climber, and the sandbox that the code runs in."""

import json

import pytest
from playwright.sync_api import expect
from pytest import approx

from tallyhill import examples
from tallyhill.student.running import MODULES
from tests.oracles import poisson_by_scipy
from tests.paths import PAGE
from tests.students import RIGHT, USUAL_MISTAKES, climber

STALL = examples.load("stall").table
WHAT_A_WORKER_REACHES = """async (address) => {
  const outcome = async (attempt) => { try { await attempt(); return "reached"; } catch { return "refused"; } };
  return {
    origin,
    saved: await outcome(() => indexedDB.open("tallyhill")),
    network: await outcome(() => { const ask = new XMLHttpRequest(); ask.open("GET", address, false); ask.send(); }),
  };
}"""


def run(app, code):
    app["code"].fill(code)
    return app.press("Run")["code-output"]


def test_a_typed_climber_gets_its_hints_and_reaches_scipys_maximum(fresh):
    app = fresh(offline=True).visit(f"{PAGE.as_uri()}?tab=code").press("Write a climber")
    keys = app.page.keyboard
    expect(app.press("Run")["code-output"].get_by_text("is not written yet")).to_have_count(4)
    for name, body, hint in USUAL_MISTAKES:
        expect(run(app, climber(**{name: body})).locator(f"[data-function={name}]")).to_contain_text(hint)
    expect(app["hill-notes"]).to_contain_text("Your climber breaks down")

    app["code"].fill("")
    for head, body in RIGHT.items():
        # The editor indents after a colon, and Backspace takes one level away.
        keys.type(f"def {head}:\nreturn {body}\n")
        keys.press("Backspace")
    heights = app.watch_climb(lambda: keys.press("Control+Enter"))
    *coefficients, top = poisson_by_scipy(STALL["price"].values, STALL["cups"].values)
    expect(app.page.locator("[data-verdict=right]")).to_have_count(4)
    expect(app["hill-notes"]).to_contain_text("Your climber reached the maximum likelihood")
    climbed = heights[heights.index(min(heights)) :]
    assert len(climbed) > 8 and climbed == sorted(climbed) and climbed[-2:] == approx([top] * 2, abs=0.01)
    assert [*app.coefficients.values()] == approx(coefficients, rel=1e-6)

    app.tab("climb").page.locator(".scrubber input").fill("1")
    # One step of 0.0002 × the score from the flat curve, whose score along the standardised price is Σ z y.
    price, cups = STALL["price"].values, STALL["cups"].values
    slope = 0.0002 * (price - price.mean()) @ cups / price.var()
    assert app.ready().coefficients["price"] == approx(slope)
    for plot in (".canvas", ".hill"):
        expect(app.page.locator(plot)).to_contain_text("Your climber")
        expect(app.page.locator(plot)).to_contain_text("Scaled ascent")
    app.click((5, 40))
    expect(app.press("Refit").page.locator("main")).not_to_contain_text("Your climber")
    assert app.faults() == []


def test_no_code_costs_the_student_their_work_or_the_stage(fresh):
    app = fresh(offline=True).visit(f"{PAGE.as_uri()}?tab=code")
    output = app["code-output"]
    expect(app.press("Run")["code-output"]).to_contain_text("-0.362163")
    app["code"].fill("print('begun')\nwhile True: pass")
    app.button("Run").click()
    expect(output).to_contain_text("begun")
    before = app.loglik
    app.click((5, 40))
    app.button("Refit").click()
    expect(app["loglik"]).not_to_have_attribute("data-value", str(before))
    expect(app.press("Stop")["code-output"]).to_contain_text("Stopped")
    expect(run(app, "len(table['cups']), int(table['cups'].sum())")).to_have_text("(121, 1674)")

    expect(run(app, "for i in range(200_000): print('<b>', i)")).to_contain_text("Only the first 20,000")
    assert output.inner_text().startswith("<b> 0") and output.locator("b").count() == 0
    expect(run(app, "kept = []\nwhile True: kept.append(np.ones(10**6))")).to_contain_text("MemoryError")
    expect(run(app, "import os\nos._exit(1)")).to_contain_text("Run starts another")
    expect(run(app, "import pandas")).to_contain_text("no module pandas. It has numpy")
    drawn = "np.random.default_rng(0).poisson(3, 5).tolist()"
    expect(run(app, f"import {', '.join(MODULES)}\n{drawn}")).to_have_text("[2, 0, 7, 1, 4]")

    run(app, "x = 1\ndef f():\n    return tallyhill.fit(table, 'cup')\nf()")
    expect(app.page.locator(".error-line")).to_contain_text("return tallyhill.fit")
    assert "Line 3" in output.inner_text() and ".py" not in output.inner_text()
    assert app.count == 121 and app.errors == []


def test_the_editor_takes_korean_and_a_paste_and_lets_the_keyboard_go(fresh):
    app = fresh(offline=True, permissions=["clipboard-read", "clipboard-write"]).visit().tab("code")
    page, keys = app.page, app.page.keyboard
    app["code"].fill("")
    keys.type("print('")
    method = page.context.new_cdp_session(page)
    for stages in (("ㅎ", "하", "한"), ("ㄱ", "그", "글")):
        for text in stages:
            method.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
        expect(app["saved"]).to_have_attribute("data-value", "saved")
        method.send("Input.insertText", {"text": stages[-1]})
    keys.type("')\n")
    page.evaluate("navigator.clipboard.writeText('h, r = 1, 2\\nprint(h, r)')")
    keys.press("Control+v")
    keys.press("Escape")
    expect(app.button("Run")).to_be_focused()
    keys.press("Enter")
    expect(app["code-output"]).to_have_text("한글\n1 2")
    assert app.count == 120

    app.click((5, 40))
    app["code"].fill("print('mine')")
    expect(app.press("Undo")["code"]).to_have_text("print('mine')")
    expect(app.example("aids")["code"]).to_have_text("print('mine')")
    expect(app.press("Start again")["code"]).to_contain_text('tallyhill.fit(table, "cases"')
    app.press("Write a climber")["code"].fill("print('my climber')")
    app.press("Run").tab("code", 0)
    expect(app.press("Bring my code back")["code"]).to_have_text("print('mine')")
    app.reload().tab("code", 1)
    expect(app["code"]).to_have_text("print('my climber')")
    expect(app.press("Share")["contents"]).to_contain_text("The Python code in the editor")


@pytest.mark.parametrize("where", ["file", "server"])
def test_code_that_arrives_waits_for_run_and_then_reaches_nothing(fresh, site, where, tmp_path):
    address = PAGE.as_uri() if where == "file" else site
    author = fresh().visit(f"{address}?tab=code")
    author["code"].fill("print('it', 'ran')")
    scene, page = author.download("Scene file"), tmp_path / "saved.html"
    page.write_bytes(author.download("Save as page"))
    link = author.press("Share").page.get_by_label("A link to this scene").input_value()
    assert json.loads(scene)["code"] == {"free": "print('it', 'ran')"}

    app = fresh()
    for arrive in (
        lambda: app.visit(page.as_uri()),
        lambda: app.visit(link),
        lambda: app.open(scene, "theirs.tallyhill.json"),
        app.reload,
    ):
        expect(arrive().tab("code").press("Refit")["code"]).to_have_text("print('it', 'ran')")
        expect(app["code-output"]).to_contain_text("Nothing runs until")
        assert (len(app.page.workers), len(app.page.frames)) == (1, 1)

    app.tab("climb").open(scene, "theirs.tallyhill.json").press("Show the code")
    ours = app.page.workers[0]
    expect(app.press("Run")["code-output"]).to_have_text("it ran")
    expect(run(app, "import js\njs.indexedDB")).to_contain_text("AttributeError")
    # Hiding names is no isolation. This is what any script could do, had it found a way into the worker.
    (theirs,) = (worker for worker in app.page.workers if worker is not ours)
    assert ours.evaluate(WHAT_A_WORKER_REACHES, site)["saved"] == "reached"
    assert theirs.evaluate(WHAT_A_WORKER_REACHES, site) == {
        "origin": "null",
        "saved": "refused",
        "network": "refused",
    }
