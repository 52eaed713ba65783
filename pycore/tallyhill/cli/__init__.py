"""The `tallyhill` command."""

import argparse
import io
import json
import os
import signal
import sys

from tallyhill.cli import fits, given, marks, page
from tallyhill.cli.files import add_reading_options, choices_of
from tallyhill.cli.progress import progress_shown
from tallyhill.notes import InputError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "tallyhill", description="Regression on counts. With no command, opens the page."
    )
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("page", help="write the page").add_argument("--out", required=True, metavar="FILE")
    opener = commands.add_parser("open", help="open the page on a file")
    opener.add_argument(
        "file", metavar="FILE", help="CSV, TSV, xlsx, or a scene, activity or page that Tallyhill saved"
    )
    marker = commands.add_parser("marks", help="mark a class's hand-ins, and print a CSV")
    marker.add_argument("files", nargs="+", metavar="FILE", help="the hand-ins, or a folder or zip of them")
    marker.add_argument(
        "--activity", metavar="FILE", help="your copy, as its file or its page; a built-in lesson needs none"
    )
    add_reading_options(opener, sheet_with="a table")
    fits.add_fit_options(commands.add_parser("fit", help="fit a regression"))
    fits.add_ga2m_options(commands.add_parser("ga2m", help="fit a GA²M"))
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if options.command is None:
            page.open_page()
        elif options.command == "page":
            page.write_page(options.out)
        elif options.command == "open":
            given.open_file(options.file, choices_of(options))
        elif options.command == "marks":
            marks.print_marks(options.files, options.activity)
        else:
            with progress_shown():
                result, text = (fits.regression if options.command == "fit" else fits.ga2m)(options)
            print(json.dumps(result, indent=2, allow_nan=False) if options.json else text, flush=True)
    except InputError as refusal:
        print(f"tallyhill: {refusal}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
