"""`tallyhill fit` and `tallyhill ga2m`. Each gives its result as JSON and as text."""

import csv
import unicodedata
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace
from typing import get_args

from tallyhill.api.display import text_table
from tallyhill.api.features import term_of
from tallyhill.api.fitting import fit
from tallyhill.api.ga2m import fit_ga2m
from tallyhill.api.regression import Interval
from tallyhill.cli.files import add_reading_options, choices_of, content_of
from tallyhill.cli.progress import announce
from tallyhill.data import limits
from tallyhill.data.reader import Needs, Reading, read_table
from tallyhill.data.table import Table
from tallyhill.formula import Model
from tallyhill.formula.calls import read_call
from tallyhill.formula.tokens import names_in, response_in, tokens_of
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import Json, plain


def _add_table_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help="CSV, TSV or xlsx")
    add("--features", metavar="A,B", help="the predictors; default: all other columns")
    add("--categorical", default="", metavar="A,B", help="numbers to treat as categories")
    add("--exposure", metavar="COL")
    add("--weights", metavar="COL", help="how many rows each row stands for")
    add("--json", action="store_true", help="print JSON")
    add_reading_options(command, sheet_with="the target")


def add_fit_options(command: ArgumentParser) -> None:
    command.epilog = "A feature may also be x^2, log(x) or a:b."
    either, add = command.add_mutually_exclusive_group(required=True), command.add_argument
    in_r = 'as in R: "y ~ a * b + offset(log(t))", or a call such as "glm(y ~ x, poisson)"'
    either.add_argument("--formula", metavar="TEXT", help=in_r)
    either.add_argument("--target", metavar="COL", help="the response")
    _add_table_options(command)
    add("--model", choices=get_args(Model), help="default: the call's, or else poisson")
    add("--zero-features", metavar="A,B|none", help="of the zero part; default: the predictors")
    add("--base", action="append", default=[], metavar="COL=LEVEL", help="a reference level; may be repeated")
    add("--robust", action="store_true", help="HC0 standard errors")
    add("--intervals", choices=get_args(Interval), default="wald")
    add("--drop1", action="store_true", help="add each term's test, as in R")
    add("--check", action="store_true", help="add the diagnosis, and with --json the data of its plots")
    add("--compare", action="store_true", help="add the models' AICs")


def add_ga2m_options(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--target", required=True, metavar="COL", help="the response")
    _add_table_options(command)
    add("--max-pairs", type=int, metavar="K")
    add(
        "--smoothing", type=float, default=1.0, metavar="S", help="multiply the penalty on each curve's bends"
    )
    for flag, meaning in (("--force", "put this pair in"), ("--exclude", "keep this pair out")):
        add(flag, action="append", default=[], metavar="A:B", help=f"{meaning}; may be repeated")
    add("--test", metavar="FILE", help="report the mean deviance on these rows")


def regression(options: Namespace) -> tuple[Json, str]:
    features, zero_features = _names(options.features), _names(options.zero_features)
    formula = options.formula if options.formula is None else unicodedata.normalize("NFC", options.formula)
    needs = _needs(options, features, zero_features) if formula is None else _formula_needs(options, formula)
    reading = _read(options.file, options, replace(needs, glances_at_others=options.check))
    table = replace(
        reading.table, columns=tuple(c for c in reading.table.columns if c.name not in reading.doubts)
    )
    announce(Note("cli.fitting"))
    fitted = fit(
        table,
        formula or table[options.target].name,
        model=options.model,
        features=features,
        zero_features=zero_features,
        base=dict(_base(text, table) for text in options.base),
        robust=options.robust,
        **_roles(options),
    )
    fitted.notes.extend(map(str, reading.notes))
    announce(Note("cli.inferring"))
    result, text = fitted.to_dict(options.intervals), [fitted.summary(options.intervals, options.drop1)]
    if options.drop1:
        result["drop1"] = fitted.drop1()
    if options.check:
        announce(Note("cli.checking"))
        result["check"] = asdict(check := fitted.check())
        remedy = f" Try --model {check.use_model}." if check.use_model else ""
        if check.add_terms and formula:
            terms = (term_of(term, table.names).text for term in check.add_terms)
            remedy += f" Add {' + '.join(terms)} to the formula."
        elif check.add_terms:
            remedy += f" Add the features {','.join(check.add_terms)}."
        text += ["", check.text + remedy]
    if options.compare:
        announce(Note("cli.comparing"))
        result["compare"] = fitted.compare()
        text += ["", *text_table(["model", "AIC"], result["compare"].items())]
    return result, "\n".join(text)


def ga2m(options: Namespace) -> tuple[Json, str]:
    features = _names(options.features)
    reading = _read(options.file, options, _needs(options, features))
    test = options.test and _read(options.test, options, _needs(options, features))
    force, exclude = ([_pair(text) for text in texts] for texts in (options.force, options.exclude))
    announce(Note("cli.fitting"))
    fitted = fit_ga2m(
        reading.table,
        options.target,
        features=features,
        max_pairs=options.max_pairs,
        smoothing=options.smoothing,
        force=force,
        exclude=exclude,
        **_roles(options),
    )
    fitted.notes.extend(map(str, reading.notes))
    result, text = fitted.to_dict(), fitted.summary()
    if test:
        deviance = fitted.deviance(test.table)
        result["test_deviance"] = plain(deviance)
        text += f"\n\nMean Poisson deviance on {options.test}: {deviance:.6g}"
    return result, text


def _pair(text: str) -> list[str]:
    """A:B. A name that holds a colon goes in double quotes."""
    return [name.strip() for name in next(csv.reader(text.splitlines(), delimiter=":"), [])]


def _base(text: str, table: Table) -> tuple[str, str]:
    """COL=LEVEL. Either may hold an = of its own, so the cut is the first that follows a column's name."""
    text = unicodedata.normalize("NFC", text)
    cuts = [(text[:at].strip(), text[at + 1 :].strip()) for at, mark in enumerate(text) if mark == "="]
    if not cuts:
        raise InputError("api.bad_base", text=text)
    return next((cut for cut in cuts if cut[0] in table.names), cuts[0])


def _roles(options: Namespace) -> Json:
    return {
        "categorical": _names(options.categorical),
        "exposure": options.exposure,
        "weights": options.weights,
    }


def _names(text: str | None) -> list[str] | None:
    """A name that holds a comma goes in double quotes."""
    if text is None:
        return None
    names = next(
        csv.reader([unicodedata.normalize("NFC", " ".join(text.splitlines()))], skipinitialspace=True), []
    )
    return [] if text == "none" else [name.strip() for name in names if name.strip()]


def _needs(options: Namespace, features: list[str] | None, more: list[str] | None = None) -> Needs:
    named = [*(features or []), *(more or []), *filter(None, [options.exposure, options.weights])]
    return Needs(options.target, named, _names(options.categorical) or [], all_others=features is None)


def _formula_needs(options: Namespace, formula: str) -> Needs:
    """The reader is told which columns matter before the formula can be parsed, since that takes the table."""
    call = read_call(formula)
    response, _ = response_in(call.formula)
    names = [token.text for token in names_in(call.formula)]
    in_call = [
        token.text
        for node in (*call.subsets, call.weights)
        if node
        for token in names_in(node.source[slice(*node.span)])
    ]
    has_dot = any(token.kind == "." for token in tokens_of(call.formula))
    return replace(_needs(options, names[1:], in_call), target=response.text, all_others=has_dot)


def _read(path: str, options: Namespace, needs: Needs) -> Reading:
    return read_table(content_of(path, limits.BYTES), choices_of(options), needs)
