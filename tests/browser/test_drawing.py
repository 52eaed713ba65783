"""The canvas while things move: the glide between iterates, a live drag, and an edit on a phone."""

from pytest import approx

from tests.browser.sight import painted

# The clock is the test's, so that each frame is seen however slow the machine is.
_FRAMES_OF_A_CLIMB = """async () => {
  const [frames, timers] = [new Map(), new Map()];
  let [time, lastId] = [performance.now(), 1e9];
  const wait = setTimeout.bind(window), seen = [];
  performance.now = () => time;
  window.requestAnimationFrame = (work) => (frames.set(++lastId, work), lastId);
  window.cancelAnimationFrame = (id) => frames.delete(id);
  window.setTimeout = (work, delay = 0) => (timers.set(++lastId, [time + delay, work]), lastId);
  window.clearTimeout = (id) => timers.delete(id);
  document.querySelector(".refit").click();
  do {
    time += 40;
    for (const [id, [due, work]] of [...timers]) if (due <= time && timers.delete(id)) work();
    for (const [id, work] of [...frames]) if (frames.delete(id)) work();
    await new Promise((next) => wait(next));
    const curves = [...document.querySelectorAll(".canvas .curve.lead")].map((path) => path.getAttribute("d"));
    seen.push([document.querySelector("[data-testid=loglik]").dataset.shown, curves]);
  } while (document.documentElement.dataset.state === "busy");
  return seen;
}"""


def test_curves_glide_and_part_before_the_figures_change(fresh):
    app = fresh().visit()
    at_rest = [path.get_attribute("d") for path in app.page.locator(".canvas .curve.lead").all()]
    frames = app.page.evaluate(_FRAMES_OF_A_CLIMB)
    drawn_with = {}
    for figure, curves in frames:
        drawn_with.setdefault(figure, []).append(tuple(curves))
    *earlier, last = drawn_with.values()
    assert len(set(earlier[0])) > 2, "the flat line passes through curves that are no iterate's"
    assert any(len(set(each[0])) == 1 and len(set(each[-1])) == 2 for each in earlier), "one curve parts"
    assert set(last) == {tuple(at_rest)}, "the final figure is shown only with the final curves"


def test_a_live_drag_refits_the_stage_that_is_shown(app):
    app.stage("ga2m").option("Live")
    before = app.shown_loglik
    app.page.mouse.move(*app.pixel(3.4, 32))
    app.page.mouse.down()
    app.page.mouse.move(*app.pixel(7, 45), steps=3)
    during = painted(app.ready()).shown_loglik
    assert app.page.locator("[data-testid=curves] :not(.stale) > .lead").count() == 2
    assert app.page.locator(".pairs-panel.stale").count() == 1
    app.page.mouse.up()
    assert during == approx(app.ready().loglik) and during < before - 10


def test_on_a_phone_the_canvas_holds_still_at_an_edit(fresh):
    app = fresh(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 844}).visit()
    for example in ("stall", "empty"):
        before = painted(app.example(example))["points"].bounding_box()
        app.page.touchscreen.tap(*app.within("points", 0.8, 0.2))
        assert app.ready().page.locator(".headline.stale").count() == 1
        assert painted(app)["points"].bounding_box() == approx(before, abs=0.5)
