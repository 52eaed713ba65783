"""From opening a file to a first look at it."""

import io

from PIL import Image
from playwright.sync_api import expect

TABLE = b"id,age,nights,eggs,visits\n11,30,2,5,1\n12,30,1,1,3\n13,40,4,2,4\n14,40,2,2,8\n15,40,1,0,3\n"


def test_the_guesses_are_changed_in_the_strip_and_the_summaries_follow(app):
    canvas = app.page.locator(".canvas-panel").bounding_box()
    strip = app.open(TABLE)["message"]
    expect(strip.get_by_label("Response")).to_have_value("visits")
    expect(strip.get_by_label("Predictor")).to_have_value("age")
    place = app.page.locator(".place").bounding_box()
    assert strip.bounding_box()["y"] >= place["y"] + place["height"]
    assert app.page.locator(".canvas-panel").bounding_box() == canvas

    app.choose("Response", "eggs").choose("Exposure", "nights").tab("table")
    expect(strip).to_have_count(0)
    rows = app.press("Means by group")["group-means"].locator("tbody tr")
    # At age 30 there are 6 eggs in 3 nights, where the rate 2 expects 4 and 2.
    expect(rows.first.locator("th, td")).to_have_text(["30", "2", "3", "8", "0.75", "3", "2", "0.6931"])
    expect(app.press("Summary")["number-summaries"]).to_contain_text("nights")
    picture = Image.open(io.BytesIO(app.press("Histogram").download("Histogram of eggs")))
    assert len(picture.getcolors(2**24)) > 2


def test_a_title_keeps_what_is_no_file_ending(app):
    app.open(TABLE, "Week 3.2").button("Share").click()
    with app.page.expect_download() as download:
        app.page.locator("dialog").get_by_role("button", name="R script", exact=True).click()
    assert download.value.suggested_filename == "Week 3.2.R"
