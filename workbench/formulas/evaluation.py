r"""Values at a point, `F|_{x=a}`, and differences between two, `[F]_a^b` and `F \Big|_a^b`."""

from __future__ import annotations

from collections.abc import Sequence

from workbench.formulas.antiderivatives import ANTIDERIVATIVE, differentials
from workbench.formulas.cursor import letter, lone_name
from workbench.formulas.decimals import estimate
from workbench.formulas.ends import end_point
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Factors, Parser
from workbench.formulas.roots import is_nonnegative, nonnegative_variables
from workbench.formulas.tidy import EVALUATED, like, split
from workbench.formulas.vocabulary import COUNTERS
from workbench.kernel import term as t
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.parser import minus
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, Tokens, texts

_USUAL_VARIABLES = frozenset("rstuvwxyz") | {"theta", "rho", "phi", "varphi"}


def under_bar(g: Parser, bar: Token, factors: Factors, earlier: Sequence[Term]) -> Factors:
    """The product once its bar is read. `earlier` holds the terms of the sum before it."""
    unclear = LatexError(
        r"it is unclear where the substitution starts: use \left. and \right|", bar
    )
    is_bare = texts(bar.args[1]) != [r"\right|"]
    if upper := g.cursor.accept("^"):
        if is_bare and earlier:
            if not g.scope.unaided:
                raise unclear
            g.scope.unaided.guess("the bar is taken to apply to the last term alone")
        start = 0 if is_bare else -1
        return [*factors[:start], (bar, between(g, g.multiplied(factors[start:]), bar, upper))]
    name, _ = _named(bar.args[0])
    if not name and g.scope.unaided and (derivative := _at_a_bare_point(g, factors[-1][1], bar)):
        return [*factors[:-1], (bar, derivative)]
    if not name:
        raise LatexError(r"write a substitution as \left. f \right|_{x=a}", bar)
    *before, last = (term for _, term in factors)
    if is_bare and any(name in g.scope.free(term) for term in (*earlier, *before)):
        raise unclear
    return [*factors[:-1], (bar, at_point(g, last, bar))]


def _at_a_bare_point(g: Parser, term: Term, bar: Token) -> Term | None:
    """The bar of `d/dz f(z) |_a` names the value of z."""
    if term.op != "Derivative" or term.args[2] is not t.var(term.args[0].value[0]):
        return None
    return Term("Derivative", (*term.args[:2], g.value(bar.args[0], bar)))


def bracket_sum_under_bar(g: Parser) -> None:
    r"""In `x^2 + x \Big|_1^2` the bar applies to the whole sum, whose x means nothing else."""
    cursor = g.cursor
    rest = cursor.tokens[cursor.position :]
    if EVALUATED not in texts(rest):
        return
    ahead = split(rest, EVALUATED)[0]
    *others, last = split(ahead, "+", "-")
    is_bare = len(ahead) < len(rest) and texts(rest[len(ahead)].args[1]) != [r"\right|"]
    start = 2 * (texts(ahead[:2]) == [r"\lim", "_"])
    terms = ahead[start:]
    is_plain = not {r"\int", r"\sum", r"\lim"} & {*texts(terms)} and not cursor.position
    moving = symbols_in(last) - symbols_in(ahead[1].args[0][:1] if start else ())
    if is_bare and is_plain and any(symbols_in(term) & moving for term in others):
        cursor.tokens[start : len(ahead)] = [*like(ahead[0], "("), *terms, *like(ahead[0], ")")]


def names_point(lower: Token) -> bool:
    return bool(_named(lower.args[0])[0])


def at_point(g: Parser, body: Term, lower: Token) -> Term:
    """The value where `x=a`, as the script or the bar says."""
    name, point = _named(lower.args[0])
    return _put_in(g, g.scope.bind((name or "",), lower, body), g.value(point, lower))


def _put_in(g: Parser, scope: Term, point: Term) -> Term:
    """Written out, a value shows the referee where it is defined."""
    value = Term("Subs", (scope, point))
    return t.body_at(value, point) if g.scope.unaided and ANTIDERIVATIVE not in scope.ops else value


def between(g: Parser, body: Term, lower: Token, upper: Token) -> Term:
    """F(b) - F(a). With no integral before it, [x]_0^1 may as well be x cut off at 0 and 1."""
    ends = [_named(script.args[0]) for script in (lower, upper)]
    names = {name for name, _ in ends if name} or g.scope.integrated & _loose(g, body)
    if len(names) != 1 and not any(name for name, _ in ends):
        names = _evident_variable(g, body, [tokens for _, tokens in ends])
    if len(names) != 1:
        raise LatexError("say which variable runs between these ends, as in _{x=a}^{b}", lower)
    scope = g.scope.bind(tuple(names), lower, body)
    a, b = (end_point(g, tokens, lower) for _, tokens in ends)
    positive = nonnegative_variables(g.scope.facts)
    downwards = (b is t.ZERO and is_nonnegative(a, positive)) or (
        a.op == b.op == "num" and a.value > b.value
    )
    first, last = "-+" if downwards else "+-"
    return Term("add", (_at(g, scope, b, last), minus(_at(g, scope, a, first))))


def _loose(g: Parser, body: Term) -> frozenset[str]:
    """The variable of an integral around the bar runs between other ends."""
    free = frozenset(g.scope.free(body))
    ahead = differentials(g.cursor.tokens[g.cursor.position :]) if g.integrals else ()
    behind = differentials(g.cursor.tokens[: g.cursor.position])
    around = {*map(letter, ahead), *g.scope.bound.intersection(map(letter, behind))}
    return free if free.isdisjoint(around) else free - around & _USUAL_VARIABLES


def _evident_variable(g: Parser, body: Term, ends: list[Tokens]) -> set[str]:
    """That of an integral in the chain, or else the one letter that is not in the ends."""
    if not (unaided := g.scope.unaided):
        return set()
    step, free = unaided.step, _loose(g, body) - symbols_in([*ends[0], *ends[1]])
    for tokens in (step.tokens, step.before, *(fact.tokens for fact in step.context.facts[:6])):
        if names := [name for name in map(letter, differentials(tokens)) if name in free]:
            return {names[0]}  # that of the innermost integral
    if body.op == "var" or body.symbols or lone_name(ends[0]) in COUNTERS:  # or an entry
        return set()
    unaided.guess("it is not said which variable runs between the ends")
    return set(free if len(free) == 1 else free & {"x", "t", "u"})


def _named(tokens: Tokens) -> tuple[str | None, Tokens]:
    """The x and the a of `x=a`."""
    parts = split(tokens, "=")
    name = lone_name(parts[0]) if len(parts) == 2 else None
    return name, parts[1] if name else tokens


def _at(g: Parser, scope: Term, end: Term, side: str) -> Term:
    r"""A limit where the end may be improper, as 0 is in [x \log x]_0^1."""
    if end.op == "oo":
        return Term("Limit", (scope, end), "+-")
    if not end.free and _may_have_hole(scope):
        value = _put_in(g, scope, end)
        if not g.scope.unaided or (estimate(value) is None and (end is t.ZERO or not value.free)):
            return Term("Limit", (scope, end), side)
    return _put_in(g, scope, end)


def _has_singularities(node: Term) -> bool:
    record = FUNCTIONS.get(node.op)
    return bool(record and record.is_analytic and record.domain(*node.args) is not t.TRUE)


def _may_have_hole(scope: Term) -> bool:
    return any(
        part.op == "call"
        or _has_singularities(part)
        or (part.op == "pow" and not is_nonnegative(part.args[1], frozenset()))
        for part in t.subterms(scope.args[0])
        if part.args and (scope.value[0] in part.args[0].free or part.op == "call")
    )
