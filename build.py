"""Set up, build, serve, test and measure Tallyhill. Run `python build.py --help`."""

import argparse
import sys
import webbrowser
from contextlib import suppress

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tallyhill needs Python 3.11 or later: get it from https://www.python.org/downloads/.")

from tools import checks, dev, page, setup


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="write dist/index.html")
    build.add_argument(
        "--quick", action="store_true", help="keep the last snapshot of Python, to try a change"
    )
    commands.add_parser("serve", help="build the page and open it")
    serving = commands.add_parser("dev", help="serve the page with source maps, and reload it on a change")
    serving.add_argument("--port", type=int, default=8000)
    commands.add_parser("check", help="run the linters, the type checkers and the quick tests")
    commands.add_parser("test", help="build the page and run every check; further arguments go to pytest")
    commands.add_parser("types", help="write web/src/core.d.ts from the core's declarations")
    commands.add_parser("browsers", help="run the main loop in Firefox and WebKit")
    commands.add_parser("animation", help="record the README's animation")
    commands.add_parser("pictures", help="take the manual's pictures")
    commands.add_parser("bench", help="print the benchmarks; see `bench --help`", add_help=False)
    options, rest = parser.parse_known_args()
    if rest and options.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")

    if options.command == "dev":
        with suppress(KeyboardInterrupt):
            dev.serve(options.port)
    elif options.command == "check":
        checks.run_quick()
    elif options.command == "test":
        checks.run_all(rest)
    elif options.command == "types":
        setup.run(setup.python_environment(), "-m", "tools.wire")
    else:
        build_and_use(options.command, getattr(options, "quick", False), rest)


def build_and_use(command: str, quick: bool, rest: list[str]) -> None:
    built = page.build(quick)
    print(f"Built {built} ({built.stat().st_size / 1e6:.1f} MB)", flush=True)
    if command == "serve" and not webbrowser.open(built.as_uri()):
        print("Open that file in a browser. It needs no server.")
    elif command == "browsers":
        checks.run_in_other_browsers()
    elif command in ("animation", "pictures"):
        setup.run(setup.python_environment(), "-m", f"tools.{command}")
    elif command == "bench":
        setup.run(setup.python_environment(), "-m", "tools.bench", *rest)


if __name__ == "__main__":
    main()
