"""What a call of one of R's fitting functions asks for: a model, a formula, weights and rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tallyhill.formula.functions import FUNCTIONS, Elementwise, OfLevels
from tallyhill.formula.pasted import Code, as_typed, without_continuations
from tallyhill.formula.terms import Model
from tallyhill.formula.tokens import FormulaError, Span

_GLM_CONTROL = "epsilon maxit trace"
_PSCL_CONTROL = "method maxit trace EM separate start reltol hessian"
FORMALS = {
    "glm": "formula family data weights subset na.action start etastart mustart offset control model method x y"
    f" singular.ok contrasts ... {_GLM_CONTROL}",
    "glm.nb": "formula data weights subset na.action start etastart mustart control method model x y contrasts"
    f" ... init.theta link offset {_GLM_CONTROL}",
    "zeroinfl": f"formula data subset na.action weights offset dist link control model y x ... {_PSCL_CONTROL}",
    "hurdle": "formula data subset na.action weights offset dist zero.dist link control model y x"
    f" ... {_PSCL_CONTROL}",
    "lm": "formula data subset weights na.action method model x y qr singular.ok contrasts offset ... tol",
}
"""Each function's arguments, in R's order. Those that nothing here reads only steer the solver."""

_FAMILIES: dict[str, tuple[Model, str]] = {
    "poisson": ("poisson", "log"),
    "quasipoisson": ("quasipoisson", "log"),
    "binomial": ("logistic", "logit"),
    "gaussian": ("ols", "identity"),
}
_DISTS: dict[str, dict[str, Model]] = {
    "zeroinfl": {"poisson": "zip", "negbin": "zinb"},
    "hurdle": {"poisson": "hurdle", "negbin": "hurdle_negbin"},
}
_SOLVERS = ("glm.fit", "glm.fit2", "qr", "BFGS", "Nelder-Mead", "CG", "L-BFGS-B")
_MIXED = ("glmer", "glmer.nb", "lmer", "lme", "glmmPQL", "glmmTMB", "glmmadmb")
_LEARNT_FROM_ROWS = [name for name, row in FUNCTIONS.items() if not isinstance(row, Elementwise | OfLevels)]
_PROMPT_AND_NAME = re.compile(r"[\s;]*(R?>\s*)*(([\w.$]+|`[^`]*`)\s*(<<?-|=))?")
_AFTERMATH = re.compile(r"(library|require|attach|summary|print) ?\( ?[\w.\"']+ ?\)|-> ?[\w.]+|")

Arguments = Mapping[str, Code]


@dataclass(frozen=True)
class ModelCall:
    """A bare formula is one with no `model`, and leaves the rest as it is."""

    formula: str
    """With the same meaning as a bare formula, so it holds every offset."""
    places: Sequence[int]
    """Where each of the formula's characters stood in the text."""
    model: Model | None = None
    weights: Code | None = None
    subsets: tuple[Code, ...] = ()
    """Each chooses among the rows that those before it have left."""

    def span_in_text(self, span: Span) -> Span:
        places = self.places[slice(*span)]
        return (min(places), max(places) + 1) if places else span


def is_call_or_formula(text: str) -> bool:
    return any(tilde in text for tilde in "~∼˜") or any(f"{name}(" in text for name in FORMALS)


def read_call(text: str) -> ModelCall:
    """Raises `FormulaError`, which points at the mistake, or at what Tallyhill does not fit."""
    code = Code.of(as_typed(text))
    if code.places_of("~") or "(" not in code.kinds:
        _refuse_random_effects(code)
        return ModelCall(code.source.rstrip(), range(len(text)))
    code.require_balanced()
    call, subsets = _unwrapped(_only_statement(Code.of(without_continuations(code.source))))
    function = call.function
    if function in _MIXED:
        raise FormulaError("calls.random_effects", call[:1].span, text=f"{function}()")
    if function not in FORMALS:
        raise FormulaError("calls.function", call.span, text=function or str(call), known=list(FORMALS))
    given = call.arguments(FORMALS[function].split())
    model, formula = _model(function, given), _formula(call, given)
    _refuse_other_estimators(given)
    subsets += _rows_of(given.get("data"))
    _refuse_bases_on_part(formula, subsets)
    if "subset" in given:
        subsets += (given["subset"],)
    joined = _joined(_with_offsets(function, model, formula, given.get("offset")))
    return replace(joined, model=model, weights=_weights(given.get("weights")), subsets=subsets)


def _bare(code: Code) -> Code:
    """Without a prompt, and without the name that it is assigned to."""
    start, end = code.span
    lead = _PROMPT_AND_NAME.match(code.source, start, end)
    return Code.of(code.source, lead.end(), end) if lead and code else code


def _only_statement(code: Code) -> Code:
    """A book's neighbouring lines, such as library(MASS) and summary(m), are passed over."""
    cuts = [0, *(k + 1 for k in code.places_of(")")), len(code)]
    statements = (_bare(code[start:end]) for start, end in pairwise(cuts))
    first, *others = [each for each in statements if each and not _AFTERMATH.fullmatch(str(each))] or [code]
    if others:
        raise FormulaError("calls.one_call", others[0].span)
    return first


def _unwrapped(code: Code) -> tuple[Code, tuple[Code, ...]]:
    """The call within brackets, summary() or with(), and the rows that the last of these chooses."""
    if inside := code.inside():
        return _unwrapped(_bare(inside))
    if code.function in ("summary", "print"):
        return _unwrapped(_bare(code.arguments(["object"]).get("object", code[:1])))
    if code.function == "with":
        given = code.arguments(["data", "expr"])
        call, subsets = _unwrapped(given.get("expr", code[:1]))
        return call, (*_rows_of(given.get("data")), *subsets)
    return code, ()


def _model(function: str, given: Arguments) -> Model:
    if function == "lm":
        return "ols"
    if function == "glm":
        return _family(given["family"]) if "family" in given else "ols"
    if function == "glm.nb":
        _require_link(given.get("link"), "log")
        return "negbin"
    _require_link(given.get("link"), "logit")
    if (zero := given.get("zero.dist")) and not "binomial".startswith(zero.word or "?"):
        raise FormulaError("calls.zero_dist", zero.span, text=str(zero))
    dist, models = given.get("dist"), _DISTS[function]
    word = (dist.word or "?") if dist else "poisson"
    for name, model in models.items():
        if name.startswith(word):
            return model
    assert dist
    key = "calls.fixed_theta" if "geometric".startswith(word) else "calls.family"
    raise FormulaError(key, dist.span, text=str(dist), known=list(models))


def _family(code: Code) -> Model:
    name = code.function or code.word
    if name in ("negative.binomial", "neg.bin"):
        raise FormulaError("calls.fixed_theta", code.span, text=str(code))
    if name == "quasi" and code.function:
        given = code.arguments(["link", "variance"])
        if "variance" in given and given["variance"].word == "mu":
            if "link" not in given:
                raise FormulaError("calls.link", code.span, link="identity", own="log")
            _require_link(given["link"], "log")
            return "quasipoisson"
    if name not in _FAMILIES:
        raise FormulaError("calls.family", code.span, text=str(code), known=list(_FAMILIES))
    model, link = _FAMILIES[name]
    if code.function:
        _require_link(code.arguments(["link"]).get("link"), link)
    return model


def _require_link(code: Code | None, own: str) -> None:
    if code and code.word != own:
        raise FormulaError("calls.link", code.span, link=code.word or str(code), own=own)


def _refuse_other_estimators(given: Arguments) -> None:
    for name, code in given.items():
        if name == "contrasts" or (name == "method" and code.word not in _SOLVERS):
            raise FormulaError("calls.other_estimates", code.span, text=f"{name} = {code}")


def _formula(call: Code, given: Arguments) -> Code:
    code = given.get("formula", call[:1])
    while inside := code.inside() or (code.function in ("formula", "as.formula") and code[2:-1]):
        code = inside
    if code.kinds == ("text",):
        code = Code.of(code.source, code.span[0] + 1, code.span[1] - 1)
    sides = code.split("~")
    if len(sides) != 2 or not all(sides):
        raise FormulaError("calls.no_formula", code.span)
    _refuse_random_effects(code)
    return code


def _refuse_random_effects(formula: Code) -> None:
    """They are written (1 | g). In a function's own brackets a | means "or"."""
    kinds, opened = formula.kinds, []
    for k, kind in enumerate(kinds):
        if kind == "(":
            opened.append(k)
        elif kind == ")" and opened:
            start = opened.pop()
            is_term = not opened and kinds[start - 1] != "name"
            if is_term and formula[start + 1 : k].places_of("|"):
                term = formula[start : k + 1]
                raise FormulaError("calls.random_effects", term.span, text=str(term))


def _with_offsets(function: str, model: Model, formula: Code, offset: Code | None) -> list[Code | str]:
    """pscl copies a formula that has no |, offsets and all. Its argument `offset` is the count part's alone."""
    count, *zero = formula.split("|")
    if zero and function not in _DISTS:
        raise FormulaError("calls.no_zero_part", formula[len(count) :].span, function=function)
    written = [count[k : k + 1] for k in _calls_in(count, "offset")]
    if model in ("ols", "logistic") and (offset or written):
        raise FormulaError("calls.no_offset", (offset or written[0]).span)
    parts: list[Code | str] = [count]
    if offset:
        parts += [" + ", offset] if offset.function == "offset" else [" + offset(", offset, ")"]
    if zero:
        parts += [" | ", formula[len(count) + 1 :]]
    elif written and function in _DISTS:
        parts += [" | ", count.split("~")[-1]]
    return parts


def _calls_in(code: Code, *functions: str) -> list[int]:
    pairs = enumerate(pairwise(code.tokens))
    return [k for k, (token, after) in pairs if token.text in functions and after.kind == "("]


def _joined(parts: Sequence[Code | str]) -> ModelCall:
    """On one line."""
    text = ""
    places: list[int] = []
    for part in parts:
        if isinstance(part, str):
            text += part
            places += places[-1:] * len(part)
            continue
        done = part.span[0]
        for start, end in (token.span for token in part.tokens):
            if start > done:
                text += " "
                places.append(done)
            text += part.source[start:end]
            places += range(start, end)
            done = end
    return ModelCall(text, places)


def _weights(code: Code | None) -> Code | None:
    if code and code.kinds not in (("name",), ("quoted",)):
        key = "calls.offset_as_weights" if code.function == "offset" else "calls.weights"
        raise FormulaError(key, code.span, text=str(code))
    return code


def _rows_of(data: Code | None) -> tuple[Code, ...]:
    """A table's name stands for the table in hand. subset(d, rows) and d[rows, ] choose among its rows."""
    if data is None or data.word:
        return ()
    if data.function in ("subset", "filter"):
        given = data.arguments(["x", "subset"])
        return _rows_of(given.get("x")) + ((given["subset"],) if "subset" in given else ())
    if data.function == "droplevels":
        return _rows_of(data[2:-1])
    rows, *columns = (data[1:].inside("[") or data[:0]).split(",")
    if not rows or len(columns) != 1 or columns[0]:
        raise FormulaError("calls.data", data.span, text=str(data))
    return (rows,)


def _refuse_bases_on_part(formula: Code, subsets: Sequence[Code]) -> None:
    """R takes knots and scales from all of `data`, whatever `subset` says. Here that is the whole table."""
    if subsets and (found := _calls_in(formula, *_LEARNT_FROM_ROWS)):
        token = formula.tokens[found[0]]
        raise FormulaError("calls.basis_on_part", token.span, name=token.text)
