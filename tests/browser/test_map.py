"""A map is painted, shows the API's predictions at every stage, and goes wherever a scene does."""

import io

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

import tallyhill
from tests.browser.test_writing import begin, downloaded, field, fill
from tools.page import PAGE

SIDE = 12


def middle(app, east, north):
    return app.within("points", (east - 0.5) / SIDE, 1 - (north - 0.5) / SIDE)


def dots(app):
    return set(app["events"].get_attribute("d").split("M")[1:])


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=float)


def means_by_the_key(app, table):
    """Each row's colour, from a corner of its square where no dot lies, as the value that the key gives it."""
    app.page.mouse.move(0, 0)
    screen, box = pixels(app.page.screenshot()), app["points"].bounding_box()
    bar = app["map-key"].locator("rect").bounding_box()
    columns = np.arange(np.ceil(bar["x"]), np.floor(bar["x"] + bar["width"]))
    key = screen[int(bar["y"] + bar["height"] / 2), columns.astype(int)]
    left = box["x"] + (np.array(table["east"]) - 0.9) / SIDE * box["width"]
    top = box["y"] + (1 - (np.array(table["north"]) - 0.1) / SIDE) * box["height"]
    colours = screen[top.astype(int), left.astype(int)]
    nearest = np.linalg.norm(colours[:, None] - key, axis=2).argmin(axis=1)
    highest = float(app["map-key"].locator("text").last.text_content())
    return highest * ((columns[nearest] + 0.5 - bar["x"]) / bar["width"]) ** 2


def test_a_painted_map_has_the_apis_colours_and_survives_every_way_out(fresh, tmp_path):
    app = fresh(offline=True).visit(f"{PAGE.as_uri()}?example=map")
    app.drag(middle(app, 1, 1), middle(app, 12, 12))
    first = dots(app.ready())
    app.drag(middle(app, 2, 1), middle(app, 12, 11))
    assert dots(app.ready()) > first and dots(app.press("Undo")) == first
    app.press("Redo").drag(middle(app, 1, 2), middle(app, 9, 10))
    for tool in ("Add", "Add", "Erase"):
        app.ready().press(tool).page.mouse.click(*middle(app, 9, 2))
    painted, table = dots(app.ready().press("Refit")), app.table()
    row = list(zip(table["east"], table["north"], strict=True)).index((9, 2))
    assert len(painted) == sum(table["nests"]) and table["nests"][row] == 1 and app.pairs == ["east,north"]

    models = {
        "regression": tallyhill.fit(table, "nests ~ east + north"),
        "gam": tallyhill.fit_ga2m(table, "nests", max_pairs=0),
        "ga2m": tallyhill.fit_ga2m(table, "nests"),
    }
    for stage, model in models.items():
        expected = model.predict(table)
        # A pixel of the key is 0.02 on this scale, and its gradient is straight between nine colours.
        np.testing.assert_allclose(
            np.sqrt(means_by_the_key(app.stage(stage), table)), np.sqrt(expected), atol=0.06
        )
        app.page.mouse.move(*middle(app, 9, 2))
        expect(app["square"]).to_contain_text(f"Count 1.Expected count {expected[row]:.3g}.")

    # No square is as dark as the end of the key, so only the key can put that colour in the picture.
    darkest = app["map-key"].locator("stop").last.get_attribute("stop-color")
    assert np.abs(pixels(app.download("The map")) - ImageColor.getrgb(darkest)).max(axis=2).min() <= 2
    loglik = app.loglik
    assert dots(app.reload()) == painted and app.loglik == loglik
    link = field(app.press("Share"), "A link to this scene").input_value()
    downloaded(app, "Save as page").save_as(tmp_path / "map.html")
    app.page.keyboard.press("Escape")
    begin(app, "Nests")
    fill(app.press("Use this view as a step", "Free text"), {"Question": "Where do they lie?"})
    downloaded(app.press("Hand out…"), "Save as page").save_as(tmp_path / "activity.html")
    for address in (link, (tmp_path / "map.html").as_uri(), (tmp_path / "activity.html").as_uri()):
        other = fresh(offline=True).visit(address)
        expect(other.page.get_by_role("img", name="A map of nests over east and north")).to_be_visible()
        assert len(dots(other)) == len(painted) and other.loglik == loglik and other.faults() == []
        other.page.close()
