"""R's notation: what a text means, and what is said of one that means nothing."""

import formulaic
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tallyhill.data.formulas import formula_dataset, read_formula
from tallyhill.data.table import Column, Table, text_column
from tallyhill.formula.tokens import FormulaError
from tallyhill.glm.fit import designs_for, fit
from tallyhill.notes import InputError

CHANCE = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "y": CHANCE.poisson(4, 400),
        "x": CHANCE.uniform(1, 3, 400),
        "my z": CHANCE.uniform(1, 3, 400),
        "k": CHANCE.integers(1, 4, 400),
        "a": CHANCE.choice(["p", "q", "r"], 400),
        "b": CHANCE.choice(["u", "v"], 400),
    }
)
TABLE = Table(
    tuple(
        text_column(name, cells.tolist()) if name in ("a", "b") else Column(name, cells.to_numpy(float))
        for name, cells in FRAME.items()
    )
)


def design_of(text, table=TABLE, **bases):
    formula = read_formula(text, table)
    return designs_for(formula_dataset(table, formula), formula.spec("poisson", bases))[1]["count"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("a:b + x + a", "x a a:b"),
        ("(a + b + x)^2", "a b x a:b a:x b:x"),
        ("a * b * x - a:b:x - b", "a x a:b a:x b:x"),
        ("b + a:b + b:a", "b b:a"),
        ("(a + b):(x + k)", "a:x a:k b:x b:k"),
        ("a/b + x^2", "a x a:b"),
        ("-x + a + 1", "a"),
        ("-a * b + x", "x"),
        ("a + x %in% a", "a a:x"),
        (". - `my z` + I(x ** 2/(k+1))", "x k a b I(x^2/(k+1))"),
    ],
)
def test_terms_are_named_and_ordered_as_in_r(text, labels):
    """From attr(terms(…), "term.labels")."""
    terms = read_formula(f"y ~ {text}", TABLE).count.terms
    assert [str(term).replace(" ", "") for term in terms] == labels.split()


def test_a_factor_keeps_its_base_level_in_a_product_that_lacks_its_margin():
    assert design_of("y ~ b:x").names[1:] == ["b[u]:x", "b[v]:x"]
    assert design_of("y ~ x + x:b").names[1:] == ["x", "x:b[v]"]
    assert design_of("y ~ factor(k) + a", k="2", a="r").names[1:] == [
        *("factor(k)[1]", "factor(k)[3]"),
        *("a[p]", "a[q]"),
    ]


def test_a_row_needs_every_column_that_is_named_even_if_its_term_is_taken_out():
    table = Table((*TABLE.columns, Column("gaps", np.where(np.arange(400) < 7, np.nan, 1))))
    sizes = [len(design_of(text, table).matrix) for text in ("y ~ x", "y ~ . - gaps")]
    assert sizes == [400, 393]


IN_FORMULAIC = {
    **{name: name for name in ("x", "`my z`", "a", "b")},
    "factor(k)": "C(k)",
    "log(x)": "np.log(x)",
    "sqrt(k)": "np.sqrt(k)",
    "I(-x^2/(k + 1))": "I(-x**2/(k + 1))",
}
SIDES = st.recursive(
    st.sampled_from(list(IN_FORMULAIC.items())),
    lambda sides: st.one_of(
        st.builds(
            lambda left, sign, right: tuple(
                f"{one} {sign} {other}" for one, other in zip(left, right, strict=True)
            ),
            sides,
            st.sampled_from("++-**:"),
            sides,
        ),
        st.builds(
            lambda side, power: tuple(f"({text}){power}" for text in side), sides, st.sampled_from(["", "^2"])
        ),
    ).map(lambda side: side if side[0].count("^2") < 2 else tuple(f"({text})" for text in side)),
    max_leaves=6,
)


def loses_columns_in_r(terms):
    """R takes a margin to be there when a term merely holds it, as a:x holds a. Formulaic does not follow it."""
    sets = [set(term.variables) for term in terms]
    return any(
        len(term.variables) > 1
        and variable not in term.full_coding
        and set(term.variables) - {variable} not in sets
        for term in terms
        for variable in term.variables
    )


def basis(matrix):
    left, sizes, _ = np.linalg.svd(matrix / np.linalg.norm(matrix, axis=0), full_matrices=False)
    return left[:, sizes > 1e-11]


@pytest.mark.slow
@settings(max_examples=200, deadline=None, derandomize=True)
@given(SIDES)
def test_the_design_spans_what_formulaics_does(side):
    ours, theirs = side
    assume(not loses_columns_in_r(read_formula(f"y ~ {ours}", TABLE).count.terms))
    expected = basis(formulaic.model_matrix(theirs, FRAME, context={"np": np}).to_numpy(float))
    found = basis(design_of(f"y ~ {ours}").matrix)
    assert found.shape == expected.shape
    assert np.abs(found - expected @ (expected.T @ found)).max() < 1e-6


WORDS = [*"+-*:^./()|~`\"' 01xaky", "2", "1e308", "==", '"p"', "`my z`", "I(", "log(", "factor(", "offset("]


@pytest.mark.slow
@settings(max_examples=600, deadline=None, derandomize=True)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=9).map(lambda words: "y ~ " + "".join(words)))
def test_any_text_gives_a_model_or_a_clear_error(text):
    try:
        formula = read_formula(text, TABLE)
        fitted = fit(formula_dataset(TABLE, formula), formula.spec("poisson", {}))
    except InputError as refusal:
        assert str(refusal).endswith((".", "?"))
        if isinstance(refusal, FormulaError):
            assert 0 <= refusal.span[0] <= refusal.span[1] <= len(text)
    else:
        assert fitted.moments[0].sum() == pytest.approx(FRAME.y.sum())


@pytest.mark.parametrize(
    ("text", "key", "marked"),
    [
        ("y ~ my z", "did_you_mean", "my"),
        ("y ~ x k", "no_sign", "x k"),
        ("y ~ x +", "unfinished", "+"),
        ("y ~ log(x", "unclosed", "("),
        ("y ~ lo(x, 2)", "no_such_function", "lo"),
        ("y ~ log(poly(x, 2))", "not_inside", "poly"),
        ("y ~ as.numeric(factor(k))", "not_inside", "factor"),
        ("y ~ log(a)", "not_a_number", "a"),
        ("y ~ x + y", "count_on_right", "y"),
        ("y ~ 2 * x", "number", "2"),
        ("y ~ x^0.5", "power", "x^0.5"),
        ("y ~ a:offset(x)", "offset_place", "offset(x)"),
        ("y ~ a | a:offset(x)", "offset_place", "offset(x)"),
        ("~ x", "no_count", "~"),
        ("y ~ " + "(" * 999, "too_deep", "("),
    ],
)
def test_a_mistake_is_pointed_at(text, key, marked):
    with pytest.raises(FormulaError) as refusal:
        read_formula(text, TABLE)
    assert (refusal.value.note.key, text[slice(*refusal.value.span)]) == (f"formula.{key}", marked)


@pytest.mark.parametrize(
    ("right", "key"),
    [
        ("x + " * 6000 + "x", "too_long"),
        ("I(" + "x + " * 2000 + "x)", "long_term"),
        ("I(" + "-" * 2000 + "x)", "long_term"),
        (" * ".join(f"I(x^{power})" for power in range(40)), "too_many_terms"),
    ],
    ids=["length", "sum", "signs", "terms"],
)
def test_a_formula_has_limits(right, key):
    with pytest.raises(FormulaError) as refusal:
        read_formula(f"y ~ {right}", TABLE)
    assert refusal.value.note.key == f"formula.{key}"
