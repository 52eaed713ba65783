"""What a host, a frame or an old browser blocks is named, with a way out."""

import base64
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.paths import PAGE, ROOT

INLINE = "script-src 'unsafe-inline'"
LEAST = f"default-src 'none'; {INLINE} 'wasm-unsafe-eval'; style-src 'unsafe-inline'; worker-src blob:"
OLDEST = "Chrome 114, Edge 114, Firefox 125, Safari 17"


class Host(BaseHTTPRequestHandler):
    """Serves the page, or the query's `html`, under the query's `policy` or `report`."""

    def do_GET(self):
        asked = {name: value for name, (value,) in parse_qs(urlsplit(self.path).query).items()}
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        for name, ending in (("policy", ""), ("report", "-Report-Only")):
            if name in asked:
                self.send_header(f"Content-Security-Policy{ending}", asked[name])
        self.end_headers()
        self.wfile.write(asked["html"].encode() if "html" in asked else PAGE.read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def hosts():
    """Two origins: the page's, and a course site's."""
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), Host) for _ in range(2)]
    for server in servers:
        Thread(target=server.serve_forever, daemon=True).start()
    yield [f"http://127.0.0.1:{server.server_port}/" for server in servers]
    for server in servers:
        server.shutdown()
        server.server_close()


def alert_says(page, words):
    expect(page.get_by_role("alert").first).to_contain_text(words, use_inner_text=True)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ("script-src 'self' 'unsafe-eval' 'unsafe-inline'", "blocks the worker"),
        (f"{INLINE} blob:", "blocks WebAssembly"),
        ("script-src 'self'", "script or its styles are blocked"),
        ("default-src 'self'", "script or its styles are blocked"),
        ("style-src 'self'", "script or its styles are blocked"),
    ],
)
def test_a_policy_that_stops_the_page_is_named_with_a_way_out(fresh, hosts, policy, cause):
    page = fresh().page
    page.goto(f"{hosts[0]}?policy={quote(policy)}")
    alert_says(page, cause)
    alert_says(page, "Download this page")
    assert not re.search("memory|too old|incomplete", page.inner_text("body"))


def test_python_needs_no_more_than_the_manual_says_and_a_link_drops_the_hosts_query(fresh, hosts):
    theirs = f"policy={quote(LEAST)}&report={quote('worker-src https:')}&verifier=a%2Fb+c~&flag"
    app = fresh().visit(f"{hosts[0]}?example=aids&{theirs}&tab=climb").press("Share")
    link = app.page.get_by_label("A link to this scene").input_value()
    assert link.startswith(f"{hosts[0]}#scene=")
    app.page.locator("dialog .bar").last.get_by_role("button").first.click()
    alert_says(app.page.locator("dialog"), "img-src data:")


def test_a_frame_says_what_it_blocks_and_the_embed_code_blocks_nothing(fresh, hosts):
    page = fresh(permissions=["clipboard-write"]).page  # as a browser gives every page; the shell does not
    frame = page.frame_locator("iframe")

    def share_within(html):
        page.goto(f"{hosts[1]}?html={quote(html)}")
        expect(frame.locator("html")).to_have_attribute("data-state", "ready")
        frame.get_by_role("button", name="Share", exact=True).click()
        frame.get_by_role("button", name="Copy", exact=True).click()

    share_within(f'<iframe src="{hosts[0]}?id=7&example=aids" sandbox="allow-scripts" width=1200 height=600>')
    alert_says(frame.locator("dialog"), "press Ctrl+C")
    link = frame.get_by_label("A link to this scene")
    assert link.evaluate("(e) => e === document.activeElement && e.selectionEnd - e.selectionStart") > 100
    frame.get_by_role("button", name="Scene file").click()
    expect(frame.get_by_text("blocks downloads")).to_be_in_viewport()

    share_within(frame.get_by_label("HTML that embeds").input_value())
    expect(frame.get_by_role("button", name="Copied")).to_be_visible()
    expect(frame.get_by_test_id("point-count")).to_have_attribute("data-value", "14")
    with page.expect_download():
        frame.get_by_role("button", name="Scene file").click()


@pytest.mark.parametrize(
    "feature", ["window.DecompressionStream", "Array.prototype.toSorted", "HTMLElement.prototype.showPopover"]
)
def test_an_old_browser_is_told_the_oldest_that_are_supported(fresh, feature):
    app = fresh(f"delete {feature}")
    app.page.goto(PAGE.as_uri())
    alert_says(app.page, OLDEST)
    assert app.errors == [] and not re.search("blocked|incomplete", app.page.inner_text("body"))
    assert OLDEST in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_a_saved_page_tells_a_browser_that_cannot_parse_its_script(app, fresh, tmp_path):
    saved = app.download("Save as page").replace(b'<script id="script">', b'<script id="script">@', 1)
    (tmp_path / "saved.html").write_bytes(saved)
    page = fresh("delete Array.prototype.toSorted").page
    page.goto((tmp_path / "saved.html").as_uri())
    alert_says(page, OLDEST)


WATCH_PEN = """() => {
  const [written, pen] = [new Set(), OffscreenCanvasRenderingContext2D.prototype];
  const { fillText } = pen;
  pen.fillText = function (text, ...rest) { written.add(text); fillText.call(this, text, ...rest); };
  return () => ((pen.fillText = fillText), [...written].join(" ").replace(/[\\u2066-\\u2069]/g, ""));
}"""
COLOURS_AT_TOP = """async (png) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const pen = new OffscreenCanvas(image.width, 360).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, 360).data.buffer);
  return [...new Set(pixels)].map((p) => `rgb(${p & 255}, ${(p >> 8) & 255}, ${(p >> 16) & 255})`);
}"""


def picture(app, figure):
    stop = app.page.evaluate_handle(WATCH_PEN)
    png = app.download(app.page.locator(figure).first.get_attribute("data-figure"))
    return png, stop.evaluate("(stop) => stop()")


def test_a_picture_has_its_title_and_a_key_in_the_points_colours(app):
    png, words = picture(app, ".figure.canvas")
    assert "Lemonade stall" in words and "weekday" in words
    points = app.page.locator(".canvas .point").evaluate_all(
        "(all) => all.map((e) => getComputedStyle(e).fill)"
    )
    assert len(set(points)) == 2
    assert set(points) <= set(app.page.evaluate(COLOURS_AT_TOP, base64.b64encode(png).decode()))


def test_a_shape_plots_picture_is_named(app):
    app.tab("terms", 0)
    assert "Multiplier of the mean by price" in picture(app, "[data-figure=price]")[1]
