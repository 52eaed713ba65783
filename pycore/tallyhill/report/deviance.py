"""The analysis of deviance in words: each term's test, and one model against a baseline."""

import math
from collections.abc import Generator
from typing import TypedDict

from tallyhill.formula import Model, Term
from tallyhill.glm import nested
from tallyhill.glm.fit import Fit
from tallyhill.glm.nested import Drop
from tallyhill.names import as_note
from tallyhill.notes import InputError, Note
from tallyhill.report.goodness import goodness_of_fit
from tallyhill.report.numbers import p_in_words
from tallyhill.strict_json import Figure

_LEVEL = 0.05
"""The textbook's. The sentences name it."""


class TermTest(TypedDict):
    term: str
    label: Note
    df: int
    drop: Figure
    statistic: Figure
    p: Figure
    has_evidence: bool


class TermTests(TypedDict):
    finding: Note
    terms: list[TermTest]
    is_f: bool
    method: list[Note]
    null: Note | None
    """The null deviance beside the model's own."""
    goodness: list[Note]


class ComparedModel(TypedDict):
    model: Model
    coefficients: int
    deviance: Figure
    loglik: Figure
    aic: Figure
    """Null unless the two AICs can be compared."""


class BaselineTest(TypedDict):
    models: list[ComparedModel]
    """The baseline model, and then the present one."""
    by_deviance: bool
    """Otherwise it is their log-likelihoods that stand side by side."""
    finding: list[Note]
    """The test, or why there is none."""
    p: Figure


def term_tests(fit: Fit) -> Generator[Note, None, TermTests]:
    tested: list[tuple[Term, Drop]] = []
    for test in nested.drop1(fit):
        tested.append(test)
        yield Note("tests.progress", done=len(tested), all=len(nested.droppable(fit)))
    return {
        "finding": _finding(tested),
        "terms": [
            {
                "term": str(term),
                "label": as_note(term.label),
                "df": drop.df,
                "drop": drop.deviance,
                "statistic": drop.statistic,
                "p": drop.p,
                "has_evidence": drop.p < _LEVEL,
            }
            for term, drop in tested
        ],
        "is_f": fit.model.estimates_dispersion,
        "method": term_method(fit, tested),
        "null": _null(fit),
        "goodness": goodness_of_fit(fit),
    }


def _finding(tested: list[tuple[Term, Drop]]) -> Note:
    if not tested:
        return Note("tests.no_terms")
    if all(math.isnan(drop.p) for _, drop in tested):
        return Note("tests.none_testable")
    needed = [term.label for term, drop in tested if drop.p < _LEVEL]
    return Note("tests.evidence_for", terms=needed) if needed else Note("tests.no_evidence")


def term_method(fit: Fit, tested: list[tuple[Term, Drop]]) -> list[Note]:
    """How the terms were tested, and why any was not."""
    if not tested:
        return []
    notes = [Note("tests.each_term"), *_reference(nested.term_scale(fit))]
    if fit.model.takes_theta_as_known:
        notes.append(Note("tests.theta_held"))
    if fit.model.has_zero_part:
        notes.append(Note("tests.both_parts"))
    if inside := [term.label for term in fit.terms if term not in dict(tested)]:
        notes.append(Note("tests.marginal", terms=inside))
    if aliased := [term.label for term, drop in tested if drop.df == 0]:
        notes.append(Note("tests.aliased", terms=aliased))
    return notes + _cautions(fit)


def _reference(scale: nested.Scale | None) -> list[Note]:
    if scale is None:
        return [Note("tests.chi2_assumes")]
    if math.isnan(scale.value):
        return [Note("tests.no_scale")]
    return [Note(f"tests.scale_{scale.name}", value=scale.value)]


def _cautions(*fits: Fit) -> list[Note]:
    return [Note("tests.runs_off")] if any(fit.status == "no_mle" for fit in fits) else []


def _null(fit: Fit) -> Note | None:
    null = nested.null_deviance(fit)
    if math.isnan(null):
        return None
    plain, with_offset = "tests.null", "tests.null_with_offset"
    if not fit.spec.has_intercept:
        plain, with_offset = "functions.null", "functions.null_with_offset"
    return Note(
        plain if fit.data.exposure is None else with_offset,
        null=f"{null:,.2f}",
        null_df=len(fit.data) - fit.spec.has_intercept,
        deviance=f"{fit.deviance:,.2f}",
        df=fit.df_resid,
    )


def in_figures(drop: Drop, by_deviance: bool) -> list[Note]:
    """A test between two models, with what it assumes."""
    key = "tests.drop" if by_deviance else "tests.rise"
    notes = [Note(key, drop=f"{drop.deviance:,.2f}", df=drop.df)]
    if not math.isnan(drop.p):
        p = p_in_words(drop.p)
        if drop.scale is None:
            notes.append(Note("tests.chi2_gives", p=p))
        else:
            notes.append(Note("tests.f_gives", f=drop.statistic, df=drop.df, df_left=drop.scale.df, p=p))
    return notes + (_reference(drop.scale) if drop.scale else [])


def baseline_test(baseline: Fit, present: Fit) -> BaselineTest:
    is_one_model = baseline.model is present.model
    by_deviance = is_one_model and nested.deviances_compare(present)
    is_ranked = nested.has_same_rows(baseline, present) and (
        is_one_model or (baseline.model.is_comparable and present.model.is_comparable)
    )
    models: list[ComparedModel] = [
        {
            "model": fit.spec.model,
            "coefficients": nested.size(fit),
            "deviance": fit.deviance,
            "loglik": fit.log_likelihood if fit.model.has_likelihood else math.nan,
            "aic": fit.aic if is_ranked and fit.model.has_likelihood else math.nan,
        }
        for fit in (baseline, present)
    ]
    try:
        drop = nested.anova(baseline, present)
    except InputError as refusal:
        return {"models": models, "by_deviance": by_deviance, "finding": [refusal.note], "p": math.nan}
    larger = "kept" if nested.size(baseline) > nested.size(present) else "present"
    lead = (
        [] if math.isnan(drop.p) else [Note(f"tests.{larger}_{'better' if drop.p < _LEVEL else 'unproven'}")]
    )
    finding = [*lead, *in_figures(drop, by_deviance), *_cautions(baseline, present)]
    return {"models": models, "by_deviance": by_deviance, "finding": finding, "p": drop.p}
