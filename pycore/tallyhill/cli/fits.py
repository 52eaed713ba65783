"""`tallyhill fit` and `tallyhill ga2m`. Each gives its result as JSON and as text."""

import csv
import unicodedata
from argparse import Namespace
from dataclasses import asdict, replace

from tallyhill.api.features import term_of
from tallyhill.api.fitting import fit
from tallyhill.api.ga2m import fit_ga2m
from tallyhill.api.inputs import text_table
from tallyhill.cli.files import choices_of, content_of
from tallyhill.cli.progress import announce
from tallyhill.data import limits
from tallyhill.data.reader import Needs, Reading, read_table
from tallyhill.data.table import Table
from tallyhill.formula.calls import read_call
from tallyhill.formula.tokens import names_in, response_in, tokens_of
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import Json, plain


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
