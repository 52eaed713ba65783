"""Serve a quick build with source maps, and reload it whenever the source changes."""

import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Thread
from typing import Any

from tools import page
from tools.setup import ROOT

WATCHED = ("pycore/**/*", "web/src/**/*", "web/index.html", "web/formulas.json")
_RELOAD = """const builds = new EventSource("/builds");
const shown = document.currentScript.dataset.build;
builds.onmessage = ({ data }) => data === shown || location.reload();"""


class DevServer(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.built, self.build_id, self.html = Condition(), "", b""

    def publish(self, html: str) -> None:
        """Only this copy of the page may run the reloading script, and connect to this server."""
        build_id = str(time.time_ns())
        allowed = f"connect-src 'self'; script-src {page.script_source(_RELOAD)}"
        script = f'<script data-build="{build_id}">{_RELOAD}</script></head>'
        html = html.replace("script-src", allowed, 1).replace("</head>", script, 1)
        with self.built:
            self.build_id, self.html = build_id, html.encode()
            self.built.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: DevServer

    def do_GET(self) -> None:
        server, is_listener = self.server, self.path == "/builds"
        with server.built:
            server.built.wait_for(lambda: server.html)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if is_listener else "text/html")
        self.end_headers()
        try:
            while is_listener:
                with server.built:
                    self.wfile.write(f"data: {server.build_id}\n\n".encode())
                    server.built.wait()
            self.wfile.write(server.html)
        except ConnectionError:
            pass  # the tab has been closed or reloaded

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the builds' errors."""


def serve(port: int) -> None:
    server, seen = DevServer(port), None
    Thread(target=server.serve_forever, daemon=True).start()
    print(f"Serving http://127.0.0.1:{server.server_port}/ until you press Ctrl+C.", flush=True)
    while True:
        try:
            if (now := _modification_times()) != seen:
                seen, began = now, time.monotonic()
                server.publish(page.assemble(quick=True, source_maps=True))
                print(f"Built in {time.monotonic() - began:.1f} s.", flush=True)
        except (SystemExit, OSError, ValueError) as failure:  # the next change may mend it
            print(failure, flush=True)
        time.sleep(0.1)


def _modification_times() -> dict[object, int]:
    paths = (path for pattern in WATCHED for path in ROOT.glob(pattern) if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}
