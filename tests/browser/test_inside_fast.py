"""Inside FAST, in the page."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pytest import approx


def test_both_cuts_move_and_their_sums_follow_from_the_download(app):
    def shown():
        return json.loads(app.ready()["quadrants"].get_attribute("data-value"))

    app.tab("fast", 0)
    across, up = shown()["cut"]
    for key in ("ArrowLeft", "ArrowUp"):
        app["cuts"].first.press(key)
    sums = shown()
    assert sums["cut"] == [across - 1, up + 1]
    rows = pd.read_csv(io.BytesIO(app.download("Table with GA²M predictions")))
    questions = app["quadrants"].locator(".question").all_inner_texts()[:2]
    cuts = [re.fullmatch(r"\W*(\w+)\W* ≤ ([\d.]+)\W*", question).groups() for question in questions]
    right, above = (rows[column] > float(value) for column, value in cuts)
    targets = np.bincount(2 * right + above, rows.cups - rows.gam_mu)
    assert [leaf["target"] for leaf in sums["quadrants"]] == approx(targets)
    expect(app["quadrants"].locator(".leaf")).to_have_count(4)


def test_the_worked_case_steps_to_its_best_cut(app):
    worked = app.tab("fast", 1)["worked"]
    expect(worked).to_contain_text("8 − 10 = −2")
    app.press("2. Cumulative sums")
    expect(worked).to_contain_text("5 − 1 + 6 − 2 = 8")
    app.press("3. Four lookups")
    expect(worked.locator(".leaf").last).to_contain_text("0 − (−3) − (−1) + 8")
    app.press("4. Every cut")
    worked.get_by_role("slider").press("End")
    expect(worked).to_contain_text("x₁ ≤ 2 and x₂ ≤ 1, with a gain of 22.0")
    gains = worked.locator(".number-grid").last.locator("td")
    every = gains.all_inner_texts()
    gains.get_by_text("22.0").click()
    expect(worked.locator(".working")).to_contain_text("= 22.0")
    assert gains.all_inner_texts() == every and "·" not in every


@pytest.mark.exhaustive
def test_a_cancelled_race_starts_again(app):
    app.example("bikes").tab("fast", 3).button("Start the race").evaluate("""async (start) => {
      start.click();
      // In the page, since the race can be over before Cancel has faded in.
      do await new Promise((next) => setTimeout(next));
      while (!document.querySelector(".progress button"));
      document.querySelector(".progress button").click();
    }""")
    expect(app.page.get_by_role("tabpanel")).to_contain_text("Cancelled")
    expect(app.press("Start the race")["race"]).to_contain_text("times as quick")


def test_long_names_are_whole_in_a_list_of_bars(app):
    rng = np.random.default_rng(0)
    names = [f"average_reading_of_the_sensor_{k}_over_the_previous_seven_days" for k in "abc"]
    frame = pd.DataFrame(rng.integers(0, 9, (60, 3)), columns=names).assign(count=rng.poisson(5, 60))
    app.open(frame.to_csv(index=False).encode(), "long.csv")
    app.tab("fast", 3).press("Start the race")
    bars = app.page.locator(".bar-list svg").first.locator("g").all_text_contents()
    assert len(bars) == 3 and all(sum(name in bar for name in names) == 2 for bar in bars)
