"""Set up, build, serve, test and measure Tallyhill. Run `python build.py --help`."""

import argparse
import sys
import webbrowser
from concurrent.futures import ThreadPoolExecutor

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Tallyhill needs Python 3.11 or later: get it from https://www.python.org/downloads/.")

from tools import checks, page, setup


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="write dist/index.html")
    build.add_argument("--quick", action="store_true", help="compress less, for trying a change")
    commands.add_parser("serve", help="build the page and open it")
    commands.add_parser("test", help="run every check; further arguments go to pytest")
    commands.add_parser("types", help="write web/src/core.d.ts from the core's declarations")
    commands.add_parser("browsers", help="run the main loop in Firefox and WebKit")
    commands.add_parser("animation", help="record the README's animation")
    commands.add_parser("pictures", help="take the manual's pictures")
    commands.add_parser("bench", help="print the benchmarks; see `bench --help`", add_help=False)
    options, rest = parser.parse_known_args()
    if rest and options.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")

    if options.command == "types":
        setup.run(setup.python_environment(), "-m", "tools.wire")
        return
    with ThreadPoolExecutor() as meanwhile:
        if options.command == "test":
            setup.wasm_wheels()  # which may need the same environment, so it goes first
            meanwhile.submit(setup.python_environment)  # a failure comes again in the checks, which report it
        built = page.build(quick=getattr(options, "quick", False))
    print(f"Built {built} ({built.stat().st_size / 1e6:.1f} MB)", flush=True)
    if options.command == "serve" and not webbrowser.open(built.as_uri()):
        print("Open that file in a browser. It needs no server.")
    elif options.command == "test":
        checks.run_all(rest)
    elif options.command == "browsers":
        checks.run_in_other_browsers()
    elif options.command in ("animation", "pictures"):
        setup.run(setup.python_environment(), "-m", f"tools.{options.command}")
    elif options.command == "bench":
        setup.run(setup.python_environment(), "-m", "tools.bench", *rest)


if __name__ == "__main__":
    main()
