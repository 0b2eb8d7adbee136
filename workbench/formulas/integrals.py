r"""Integrals between limits or against a declared measure, and their differentials."""

from __future__ import annotations

from collections.abc import Collection
from itertools import islice, takewhile

from workbench.formulas import dependence
from workbench.formulas.antiderivatives import ANTIDERIVATIVE, differentials, speed
from workbench.formulas.cursor import letter, lone_name, take_name
from workbench.formulas.ends import end_point, in_square_brackets
from workbench.formulas.mentions import symbols_in
from workbench.formulas.objects import enclosed
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import ADDITIONS, COMPARISONS, SEPARATORS, joined, pieces
from workbench.formulas.tidy import every_token, split
from workbench.kernel import term as t
from workbench.kernel.sorts import REAL, Symbol
from workbench.kernel.term import Term
from workbench.notation import measures
from workbench.tex.tokens import THIN, LatexError, Token, Tokens, texts


def read(g: Parser, sign: Token) -> Term:
    lower, upper = g.cursor.scripts()
    if not lower and not upper and (against := _against_a_measure(g, sign)):
        return against
    if lower:
        ends = _limits(g, sign, lower, upper)
    elif upper or not (g.scope.takes_antiderivatives or g.scope.unaided):
        raise LatexError(f"{sign.text} needs its range written out", sign)
    start = g.cursor.position
    body, name = _integrand(g, sign)
    if lower and name not in t.variables_of(*ends):
        _refuse_variable_ahead(g, name, ADDITIONS | SEPARATORS)
    if g.scope.unaided and not g.integrals:
        tokens = g.cursor.tokens[start : g.cursor.position]
        if lower and (by_parts := _in_a_third_variable(g, tokens, name)):
            g.scope.unaided.guess(f"the limits are taken for those of {by_parts[1]}")
            return Term("Integral", (g.scope.bind(by_parts[1:], sign, by_parts[0]), *ends))
        if (plain := dependence.written_out(g, tokens, {name})) != tokens:
            g.scope.unaided.guess(f"the letters that the text ties to {name} are taken to vary")
            body = g.within(plain, sign, lambda: _integrand(g, sign)[0])
    scope = g.scope.bind((name,), sign, body)
    if not lower and g.scope.takes_antiderivatives:
        return t.call(ANTIDERIVATIVE, body, t.var(name))
    if not lower:
        ends = _whole_line(g, body, sign)
    g.scope.integrated.add(name)
    return Term("Integral", (scope, *ends))


def _in_a_third_variable(g: Parser, tokens: Tokens, name: str) -> tuple[Term, str] | None:
    r"""The body and the variable of \int_a^b u\,dv, where the text has u and v in terms of x."""
    known, letters = dependence.formulas(g), symbols_in(tokens[:-2])
    shared = {x for u in letters & known.keys() for x in symbols_in(known[u])} - {"e", "pi"}
    if name in letters or letter(tokens[-1]) != name or len(shared) != 1:
        return None
    (x,), at = shared, tokens[0]
    slope = dependence.slope(g, name, x)
    if not slope and x not in symbols_in(known.get(name, ())):
        return None
    with g.scope.binding({x: None}):
        u = g.value(dependence.written_out(g, tokens[:-2], [x]), at)
        dv = g.value(slope, at) if slope else speed(g.value(known[name], at), x)
    return Term("mul", (u, dv)), x


def _limits(g: Parser, sign: Token, lower: Token, upper: Token | None) -> tuple[Term, Term]:
    if upper:
        first, last = (split(script.args[0], "=")[-1] for script in (lower, upper))
        if {len(lower.args[0]) - len(first), len(upper.args[0]) - len(last)} - {0}:
            _refuse_other_variable(g, lower, upper)
        return end_point(g, first, lower), end_point(g, last, upper)
    if texts(lower.args[0]) == [r"\mathbb{R}"]:
        return t.MINUS_INFINITY, t.INFINITY
    if len(interval := in_square_brackets(lower.args[0])) == 2:
        return end_point(g, interval[0], lower), end_point(g, interval[1], lower)
    raise LatexError(r"write the integral with both its limits, as in \int_0^1", sign)


def _refuse_other_variable(g: Parser, *scripts: Token) -> None:
    r"""In \int_{x=0}^{x=1} \dots du, the limits are not those of u."""
    own = next(differentials(g.cursor.tokens[g.cursor.position :]), None)
    for script in scripts:
        name, *value = split(script.args[0], "=")
        if value and (not own or value[1:] or lone_name(name) != letter(own)):
            raise LatexError("this limit is not that of the integral's variable", script)


def _whole_line(g: Parser, body: Term, sign: Token) -> tuple[Term, Term]:
    unaided = g.scope.unaided
    if not unaided or not (body.symbols or unaided.is_claim):
        raise LatexError(f"{sign.text} needs its range written out", sign)
    unaided.guess("an integral with no limits is taken over the whole line")
    return t.MINUS_INFINITY, t.INFINITY


def _integrand(g: Parser, sign: Token) -> tuple[Term, str]:
    """And the variable of its differential."""
    cursor = g.cursor
    g.integrals += 1
    start = cursor.position
    body = t.ONE if at_differential(g) else g.sum()
    g.integrals -= 1
    if not at_differential(g):
        if cursor.peek().text.startswith("\\"):
            raise cursor.unexpected()
        raise LatexError(r"the integral has no differential such as \,dx", sign)
    before = cursor.tokens[start : cursor.position]
    leads = not before or (len(before) == 1 and cursor.peek() in every_token(before))
    cursor.take()
    name = take_name(cursor)
    is_applied = cursor.peek().text in ("(", "[") and (
        not g.scope.unaided or cursor.peek().gap < THIN
    )
    if is_applied or (at_differential(g) and not g.integrals):
        raise LatexError(
            f"it is unclear what follows d{name}: only plain differentials are read, one for each "
            "integral sign",
            cursor.peek(),
        )
    if leads and cursor.peek().text in ("/", r"\cdot", r"\times"):
        cursor.tokens.insert(cursor.position, cursor.peek()._replace(text="1"))
    if leads and g.at_factor() and not at_differential(g):  # as in \int \frac{dk}{2\pi} f(k)
        with g.scope.binding({name: None}):
            rest = g.multiplied(g.factors())
        body = rest if body is t.ONE else Term("mul", (body, rest))
        _refuse_variable_ahead(g, name, SEPARATORS)
    return body, name


def _refuse_variable_ahead(g: Parser, name: str, ends: Collection[str]) -> None:
    r"""The integrand of `\int_0^1 r^2 dr\, f(r)` goes on after its differential."""
    ahead = pieces(g.cursor.tokens[g.cursor.position :]) if g.scope.unaided else []
    ends = {*ends, *COMPARISONS, ")", "]", r"\}"}
    tokens = joined([*takewhile(lambda piece: piece.head.text not in ends, ahead)])
    if name in symbols_in(tokens) - {*map(letter, differentials(tokens))}:
        raise LatexError("it is unclear where the integrand ends", tokens[0])


def at_differential(g: Parser) -> bool:
    d, name = g.cursor.peek(), g.cursor.peek(1)
    if d.text != "d":
        return d.text == r"\mathrm{d}"
    powered = "^" in (g.cursor.peek(2).text, g.cursor.peek(2 + (g.cursor.peek(2).text == "_")).text)
    return bool(letter(name)) and name.gap < THIN and not powered and not _upright_d_follows(g)


def _upright_d_follows(g: Parser) -> bool:
    r"""Whether this integral ends in \mathrm{d}, which makes a plain d a variable."""
    ahead = (token.text for token in islice(g.cursor.tokens, g.cursor.position, None))
    return next((text for text in ahead if text in (r"\int", r"\mathrm{d}")), "") == r"\mathrm{d}"


def without_differential(g: Parser, fraction: Token) -> Tokens:
    r"""The numerator. The dx of \frac{x\,dx}{1+x} moves to after the fraction."""
    top = fraction.args[0]
    if not g.integrals or len(split(top[1:], "+", "-")) > 1 or r"\int" in texts(top):
        return top
    marks = (r"\mathrm{d}",) if _upright_d_follows(g) or r"\mathrm{d}" in texts(top) else ("d",)
    starts = [i for i, token in enumerate(top) if token.text in marks and lone_name(top[i + 1 :])]
    if not starts:
        return top
    g.cursor.tokens[g.cursor.position : g.cursor.position] = top[starts[0] :]
    return top[: starts[0]] or [fraction._replace(text="1", args=())]


def _against_a_measure(g: Parser, sign: Token) -> Term | None:
    r"""`\int f(x) \,d\mu(x)`. The differential is read first, as it gives x its sort."""
    cursor, start, open_integrals = g.cursor, g.cursor.position, 1
    while open_integrals and cursor.peek().text:
        open_integrals += (cursor.peek().text == r"\int") - at_differential(g)
        cursor.take()
    end = cursor.position - 1
    point = (
        g.scope.objects.get(measures.point_name(take_name(cursor))) if not open_integrals else None
    )
    if not point:
        cursor.position = start
        return None
    if cursor.peek().text != "(" or not (name := lone_name(enclosed(g))):
        raise LatexError(r"name the variable of this integral, as in \int f(x) \,d\mu(x)", sign)
    space = point.sort.parameters[0]
    x = None if space is REAL else Symbol(name, space)
    with g.scope.binding({name: x}):
        body = g.value(cursor.tokens[start:end], sign)
    g.scope.check_bound((name,), sign, body)
    # The notation names the variable of such an integral x, x_1 and so on.
    g.scope.refuse_hidden(lambda own: own == name or own.partition("_")[0] == "x", sign, body)
    return measures.integral(Term("lambda", (body,), (x or name,)), point)
