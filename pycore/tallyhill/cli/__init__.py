"""The `tallyhill` command."""

import argparse
import io
import json
import os
import signal
import sys
from typing import get_args

from tallyhill.api.regression import Interval
from tallyhill.cli import fits, given, marks, page
from tallyhill.cli.files import choices_of
from tallyhill.cli.progress import progress_shown
from tallyhill.data.cells import DateOrder, Decimal
from tallyhill.formula import Model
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
    fit, ga2m = (
        commands.add_parser("fit", help="fit a regression"),
        commands.add_parser("ga2m", help="fit a GA²M"),
    )
    counts = fit.add_mutually_exclusive_group(required=True)
    counts.add_argument(
        "--formula",
        metavar="TEXT",
        help='as in R: "y ~ a * b + offset(log(t))", or a call such as "glm(y ~ x, poisson)"',
    )
    counts.add_argument("--target", metavar="COL", help="the response")
    ga2m.add_argument("--target", required=True, metavar="COL", help="the response")
    for command in (fit, ga2m):
        command.add_argument("file", metavar="FILE", help="CSV, TSV or xlsx")
        command.add_argument("--features", metavar="A,B", help="the predictors; default: all other columns")
        command.add_argument(
            "--categorical", default="", metavar="A,B", help="numbers to treat as categories"
        )
        command.add_argument("--exposure", metavar="COL")
        command.add_argument("--weights", metavar="COL", help="how many rows each row stands for")
        command.add_argument("--json", action="store_true", help="print JSON")
    for command in (fit, ga2m, opener):
        default = "a table" if command is opener else "the target"
        command.add_argument("--sheet", help=f"of a workbook; default: the first with {default}")
        command.add_argument("--encoding", help="of a text file, such as cp1252; default: a guess")
        command.add_argument(
            "--decimal", choices=get_args(Decimal), help="the decimal mark, where 1.234 is ambiguous"
        )
        command.add_argument(
            "--dates", choices=get_args(DateOrder), help="the order, where 01/02/2024 is ambiguous"
        )
        command.add_argument(
            "--header", type=int, metavar="LINE", help="the header's line, or 0 for none; default: a guess"
        )
        command.add_argument(
            "--na", action="append", metavar="TEXT", help="a missing value, such as 9999; may be repeated"
        )
        command.add_argument("--keep-totals", action="store_true", help="fit rows of totals as data")
    fit.epilog = "A feature may also be x^2, log(x) or a:b."
    fit.add_argument("--model", choices=get_args(Model), help="default: the call's, or else poisson")
    fit.add_argument("--zero-features", metavar="A,B|none", help="of the zero part; default: the predictors")
    fit.add_argument(
        "--base", action="append", default=[], metavar="COL=LEVEL", help="a reference level; may be repeated"
    )
    fit.add_argument("--robust", action="store_true", help="HC0 standard errors")
    fit.add_argument("--intervals", choices=get_args(Interval), default="wald")
    fit.add_argument("--drop1", action="store_true", help="add each term's test, as in R")
    fit.add_argument(
        "--check", action="store_true", help="add the diagnosis, and with --json the data of its plots"
    )
    fit.add_argument("--compare", action="store_true", help="add the models' AICs")
    ga2m.add_argument("--max-pairs", type=int, metavar="K")
    ga2m.add_argument(
        "--smoothing", type=float, default=1.0, metavar="S", help="multiply the penalty on each curve's bends"
    )
    for flag, meaning in (("--force", "put this pair in"), ("--exclude", "keep this pair out")):
        ga2m.add_argument(
            flag, action="append", default=[], metavar="A:B", help=f"{meaning}; may be repeated"
        )
    ga2m.add_argument("--test", metavar="FILE", help="report the mean deviance on these rows")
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
