"""What a call of one of R's fitting functions asks for: a model, a formula, weights and rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tallyhill.formula.functions import FUNCTIONS, OfNumbers
from tallyhill.formula.models import IN_R, Model
from tallyhill.formula.pasted import as_typed, outside_brackets, without_prompts
from tallyhill.formula.syntax import Node, parse, parse_statements
from tallyhill.formula.tokens import FormulaError, Span, tokens_of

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

_SOLVERS = ("glm.fit", "glm.fit2", "qr", "BFGS", "Nelder-Mead", "CG", "L-BFGS-B")
_MIXED = ("glmer", "glmer.nb", "lmer", "lme", "glmmPQL", "glmmTMB", "glmmadmb")
_WITH_ZERO_PART = ("zeroinfl", "hurdle")
_LEARNT_FROM_ROWS = [name for name, row in FUNCTIONS.items() if isinstance(row, OfNumbers)]
_NEIGHBOURS = ("library", "require", "attach", "data", "summary", "print")
"""A book's lines around the call. Each is passed over if it is of one name, as in library(MASS)."""

Arguments = Mapping[str, Node]


@dataclass(frozen=True)
class ModelCall:
    """A bare formula is one with no `model`, and leaves the rest as it is."""

    formula: str
    """With the same meaning as a bare formula, so it holds every offset."""
    places: Sequence[int]
    """Where each of the formula's characters stood in the text."""
    model: Model | None = None
    weights: Node | None = None
    subsets: tuple[Node, ...] = ()
    """Each chooses among the rows that those before it have left."""

    def span_in_text(self, span: Span) -> Span:
        places = self.places[slice(*span)]
        return (min(places), max(places) + 1) if places else span


def is_call_or_formula(text: str) -> bool:
    return any(tilde in text for tilde in "~∼˜") or any(f"{name}(" in text for name in FORMALS)


def read_call(text: str) -> ModelCall:
    """Raises `FormulaError`, which points at the mistake, or at what Tallyhill does not fit."""
    text = as_typed(text)
    if _is_bare_formula(text):
        return ModelCall(text.rstrip(), range(len(text)))
    statement, formulas = _only_call(parse_statements(without_prompts(text)))
    call, subsets = _unwrapped(statement)
    function = call.function
    if function in _MIXED:
        raise FormulaError("calls.random_effects", call.token.span, text=f"{function}()")
    if function not in FORMALS:
        raise FormulaError("calls.function", call.span, text=function or str(call), known=list(FORMALS))
    given = _arguments(call, *FORMALS[function].split())
    model, formula = _model(function, given), _formula(given.get("formula", call), formulas)
    _refuse_other_estimators(given)
    in_data = _rows_of(given.get("data"))
    _refuse_whole_columns(formula, in_data)
    subsets += in_data
    _refuse_bases_on_part(formula, subsets)
    if "subset" in given:
        subsets += (given["subset"],)
    joined = _joined(_with_offsets(function, model, formula, given.get("offset")))
    return replace(joined, model=model, weights=_weights(given.get("weights")), subsets=subsets)


def _is_bare_formula(text: str) -> bool:
    tokens = tokens_of(text)
    called = [token.text for token, after in pairwise(tokens) if after.kind == "("]
    has_tilde = any(token.kind == "~" for token in outside_brackets(tokens))
    return not called or (has_tilde and not FORMALS.keys() & called)


def _arguments(call: Node, *formals: str) -> Arguments:
    given, stray = call.arguments(formals)
    if stray is None:
        return given
    name = stray.operands[0] if stray.kind == "=" else stray
    is_known = stray.kind == "=" and any(formal.startswith(str(name.word)) for formal in formals)
    key = "calls.unclear_argument" if is_known else "calls.unknown_argument"
    raise FormulaError(key, name.span, function=str(call.function), argument=str(name))


def _only_call(statements: Sequence[Node]) -> tuple[Node, Arguments]:
    """The one statement that matters, and the formulas that were given a name before it."""
    formulas, calls = {}, []
    for statement in statements:
        if statement.kind in ("<-", "=") and _unquoted(statement.operands[1]).kind == "~":
            formulas[str(statement.operands[0])] = statement.operands[1]
        elif not (statement.function in _NEIGHBOURS and statement.operands[0].word):
            calls.append(statement)
    if len(calls) > 1:
        fits = [call for call in calls if any(node.function in FORMALS for node in call.walk())]
        raise FormulaError("calls.one_call", next(c for c in calls if c not in fits[:1]).span)
    return (calls or statements)[0], formulas


def _unwrapped(node: Node) -> tuple[Node, tuple[Node, ...]]:
    """The call within an assignment, brackets, summary() or with(), and the rows that the last of these chooses."""
    while node.kind in ("<-", "=", "->", "("):
        node = node.operands[0 if node.kind == "->" else -1]
    if node.function in ("summary", "print") and (inside := _arguments(node, "object").get("object")):
        return _unwrapped(inside)
    if node.function == "with" and "expr" in (given := _arguments(node, "data", "expr")):
        call, subsets = _unwrapped(given["expr"])
        return call, (*_rows_of(given.get("data")), *subsets)
    return node, ()


def _model(function: str, given: Arguments) -> Model:
    if function == "lm" or (function == "glm" and "family" not in given):
        return "ols"
    models = {in_r.family: model for model, in_r in IN_R.items() if in_r.function == function}
    if function == "glm":
        return _family(given["family"], models)
    if (zero := given.get("zero.dist")) and not "binomial".startswith(zero.word or "?"):
        raise FormulaError("calls.zero_dist", zero.span, text=str(zero))
    # As in R, the default is the first, and a name may be cut short.
    dist = given.get("dist")
    word = (dist.word or "?") if dist else ""
    for name, model in models.items():
        if name.startswith(word):
            return _with_link(model, given.get("link"))
    assert dist
    key = "calls.fixed_theta" if "geometric".startswith(word) else "calls.family"
    raise FormulaError(key, dist.span, text=str(dist), known=list(models))


def _family(node: Node, models: Mapping[str, Model]) -> Model:
    name = str(node.word or node.function)
    if name in ("negative.binomial", "neg.bin"):
        raise FormulaError("calls.fixed_theta", node.span, text=str(node))
    if node.function == "quasi":
        given = _arguments(node, "link", "variance")
        if "variance" in given and given["variance"].word == "mu":
            if "link" not in given:
                raise FormulaError("calls.link", node.span, link="identity", own="log")
            return _with_link("quasipoisson", given["link"])
    if name not in models:
        raise FormulaError("calls.family", node.span, text=str(node), known=list(models))
    return _with_link(models[name], None if node.word else _arguments(node, "link").get("link"))


def _with_link(model: Model, link: Node | None) -> Model:
    if link and link.word != IN_R[model].link:
        raise FormulaError("calls.link", link.span, link=link.word or str(link), own=IN_R[model].link)
    return model


def _refuse_other_estimators(given: Arguments) -> None:
    for name, node in given.items():
        if name == "contrasts" or (name == "method" and node.word not in _SOLVERS):
            raise FormulaError("calls.other_estimates", node.span, text=f"{name} = {node}")


def _unquoted(node: Node) -> Node:
    """What stands within brackets, formula() and quotation marks."""
    while (node.kind == "(" or node.function in ("formula", "as.formula")) and len(node.operands) == 1:
        node = node.operands[0]
    is_formula = node.kind == "text" and "~" in node.token.text
    return parse(node.source, node.span[0] + 1, node.span[1] - 1) if is_formula else node


def _formula(node: Node, named: Arguments) -> Node:
    node = _unquoted(named.get(str(node), node))
    if not node.is_between("~") or node.operands[0].kind == "~":
        raise FormulaError("calls.no_formula", node.span)
    return node


def _with_offsets(function: str, model: Model, formula: Node, offset: Node | None) -> list[Node | str]:
    """pscl copies a formula that has no |, offsets and all. Its argument `offset` is the count part's alone."""
    right = formula.operands[1]
    count, *zero = right.operands if right.kind == "|" else [right]
    if zero and function not in _WITH_ZERO_PART:
        raise FormulaError("calls.no_zero_part", (right.token.span[0], right.span[1]), function=function)
    written = [node for node in count.walk() if node.function == "offset"]
    if model in ("ols", "logistic") and (offset or written):
        raise FormulaError("calls.no_offset", offset.span if offset else written[0].token.span)
    parts: list[Node | str] = [replace(formula, span=(formula.span[0], count.span[1]))]
    if offset:
        inside = offset.operands[0] if offset.function == "offset" else offset
        # A formula counts a repeated offset once, and R adds the argument even so. Brackets tell the two apart.
        is_repeated = _squeezed(inside) in (_squeezed(each.operands[0]) for each in written)
        parts += [" + offset((", inside, "))"] if is_repeated else [" + offset(", inside, ")"]
    if zero or (written and function in _WITH_ZERO_PART):
        parts += [" | ", zero[0] if zero else count]
    return parts


def _squeezed(node: Node) -> list[str]:
    return [token.text for token in tokens_of(node.source, *node.span)]


def _joined(parts: Sequence[Node | str]) -> ModelCall:
    """On one line."""
    text = ""
    places: list[int] = []
    for part in parts:
        if isinstance(part, str):
            text += part
            places += places[-1:] * len(part)
            continue
        done = part.span[0]
        for start, end in (token.span for token in tokens_of(part.source, *part.span)):
            if start > done:
                text += " "
                places.append(done)
            text += part.source[start:end]
            places += range(start, end)
            done = end
    return ModelCall(text, places)


def _weights(node: Node | None) -> Node | None:
    if node and not node.is_name:
        key = "calls.offset_as_weights" if node.function == "offset" else "calls.weights"
        raise FormulaError(key, node.span, text=str(node))
    return node


def _rows_of(data: Node | None) -> tuple[Node, ...]:
    """A table's name stands for the table in hand. subset(d, rows) and d[rows, ] choose among its rows."""
    if data is None or data.word:
        return ()
    if data.function in ("subset", "filter", "droplevels"):
        given = _arguments(data, "x", *["subset"] * (data.function != "droplevels"))
        return _rows_of(given.get("x")) + ((given["subset"],) if "subset" in given else ())
    match data.kind, data.operands:
        case "[", (table, rows, Node(kind="empty")) if table.word and rows.kind != "empty":
            return (rows,)
    raise FormulaError("calls.data", data.span, text=str(data))


def _refuse_whole_columns(formula: Node, in_data: Sequence[Node]) -> None:
    """In R, d$x is the whole of d's column, whichever rows `data` has."""
    for node in formula.walk() if in_data else ():
        if node.token.frame:
            raise FormulaError("calls.whole_column", node.token.span, text=str(node))


def _refuse_bases_on_part(formula: Node, subsets: Sequence[Node]) -> None:
    """R takes knots and scales from all of `data`, whatever `subset` says. Here that is the whole table."""
    for node in formula.walk() if subsets else ():
        if node.function in _LEARNT_FROM_ROWS:
            raise FormulaError("calls.basis_on_part", node.token.span, name=node.token.text)
