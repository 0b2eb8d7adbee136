"""Integrals over a domain or against a measure."""

from __future__ import annotations

from workbench.formulas.appearances import bound_names, is_capital, is_differential
from workbench.formulas.integrals import at_differential
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    COMPARISONS,
    INTEGRALS,
    Piece,
    every_piece,
    has_sign,
    joined,
    natural_name,
    pieces,
)
from workbench.formulas.tidy import like
from workbench.formulas.unaided.attempt import Attempt, Point
from workbench.formulas.unaided.conditions import condition
from workbench.formulas.unaided.opaque import Template
from workbench.formulas.unaided.reach import Reach
from workbench.formulas.unaided.spelling import spliced, spoken, tokens_of
from workbench.kernel import term as t
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL, Sort, Symbol
from workbench.kernel.term import Term
from workbench.notation import measures
from workbench.tex.tokens import LatexError, Token, texts

_MEASURES = frozenset({"mu", "nu", "P", "Q", "pi", "lambda", "sigma", "rho", "m"})
_OF_BOUNDARIES = frozenset({"s", "S", "A", "sigma", "Gamma"})  # their ds is no dx
_CURVES = ("gamma", "C", "Ccal")


def point_of(a: Attempt, sign: Piece, reach: Reach) -> Point:
    """That of an integral, a limit or a bound."""
    if sign.head.text not in INTEGRALS:
        names = [natural_name(name) for name in bound_names(sign.below)]
        variable = names[0] if names and names[0] else "n"
    else:
        variable = reach.variable or _differential_in_fraction(reach.body) or _unnamed(a, reach)
    shown = {natural_name(p) for p in every_piece(reach.body) if p.stem}
    if sign.head.text not in INTEGRALS:
        if any(is_capital(name.stem) and name.lower for name in bound_names(sign.below)):
            shown = set()  # A law such as P_X bears on terms that do not name it.
        elif not shown.isdisjoint(names) or symbols_in(joined(reach.body)) & {*names}:
            shown.add(variable)
    return Point(variable, variable in shown, keeps_sorts=sign.head.text not in INTEGRALS)


def _differential_in_fraction(body: list[Piece]) -> str:
    for top in (pieces(p.head.args[0]) for p in body if p.head.text == r"\frac"):
        if len(top) > 1 and is_differential(top, len(top) - 2) and top[-1].stem:
            return natural_name(top[-1])
    return ""


def _unnamed(a: Attempt, reach: Reach) -> str:
    """A variable for an integral that has no differential, and that captures nothing."""
    taken = {*symbols_in(joined(reach.body)), *(point.variable for point in a.points)}
    return next((name for name in ("x", "y", "xi", "omega", "chi") if name not in taken), "iota")


def with_differential(a: Attempt, sign: Piece, reach: Reach) -> list[Token] | None:
    r"""The tokens of \int_a^b f, with a variable that nothing else has."""
    if sign.head.text != r"\int" or not sign.upper or not reach.body or reach.differential:
        return None
    every = [*every_piece(reach.body)]
    if any(p.stem == "d" or p.head.text in (r"\mathrm{d}", r"\int") for p in every):
        return None
    if any(p.stem and p.bracket and a.survey.applies(p) for p in every):
        return None
    name = next((x for x in ("x", "t", "xi", "chi") if not a.survey.has(x)), "iota")
    a.guess("the integral names no variable")
    tokens = sign.tokens, "(", joined(reach.body), r") \mathrm{d}", tokens_of(name, sign.head)
    return spliced(sign.head, *tokens)


def is_over_a_domain(sign: Piece, reach: Reach) -> bool:
    r"""Otherwise it has limits, or is a primitive. [a, b] and \mathbb{R} count as limits."""
    if sign.head.text != r"\int" or sign.upper:
        return False
    measure = reach.differential[1].stem if reach.differential else ""
    if measure in ("mu", "nu", "P") or (measure in _MEASURES and reach.differential[2:]):
        return True
    has_differential = reach.differential or _differential_in_fraction(reach.body)
    below = texts(sign.below)
    is_interval = below == [r"\mathbb{R}"] or (below[:1] == ["["] and below[-1:] == ["]"])
    return not has_differential or bool(below and not is_interval)


def over_a_domain(a: Attempt, g: Parser, sign: Piece, reach: Reach, point: Point) -> Term:
    """A fixed domain with no named measure has one of its own. Any other is an indicator."""
    at, name, differential = sign.head, point.variable, reach.differential
    measure = differential[1] if differential else None
    is_named = measure and (differential[2:] or not reach.variable)
    if measure and is_named and measure.stem not in _MEASURES:
        raise LatexError(f"d{measure.stem} may be no positive measure", measure.head)
    if (differential[2:] and not reach.variable) or _differential_in_fraction(reach.body):
        raise LatexError("cannot tell the variable of this integral", at)
    if (sign.below and pieces(sign.below)[0].stem in _CURVES) or name == "z":
        raise LatexError("this may be an integral along a curve", at)
    if not differential and not sign.lower and any(p.stem in ("mu", "nu") for p in reach.body):
        raise LatexError("cannot tell the measure of this integral", at)
    if not differential and any(
        p.bracket and p.bracket.inside[:1] and is_differential(p.bracket.inner, 0)
        for p in reach.body
    ):
        raise LatexError("cannot tell the measure of this integral", at)
    a.note_bound([name])
    domain, own = Template(a, g), Template(a, g)
    below = pieces(sign.below)
    is_condition = has_sign(below, COMPARISONS) or name in symbols_in(sign.below)
    if measure and (is_named or measure.stem in _OF_BOUNDARIES):
        own.add_text([measure] if is_named else [])
        own.finish()
        own.key += measure.stem * (not is_named)
    if not is_named and not is_condition:
        domain.add_text(below)
        domain.finish()
    if own.args or own.is_random or domain.is_random:
        raise LatexError("the measure of this integral varies", at)
    with g.scope.binding({name: None}), a.at_points([*a.points, point]):
        body = g.value(joined(reach.body), at) if reach.body else t.ONE
        if body.sort is not REAL:
            raise LatexError("only real functions are integrated over a domain", at)
        # A measure is not zero, but a domain may be null, which only a strict relation can tell.
        is_strict = has_sign(a.survey.own.pieces, ("<", ">", r"\ne"))
        if below and (is_named or is_condition or domain.args or is_strict):
            tokens = (
                sign.below
                if is_condition
                else [*tokens_of(name, at), *like(at, r"\in"), *sign.below]
            )
            with a.at_points(()):
                body = Term("mul", (written("Indicator", condition(a, g, tokens)), body))
    key = f"measure:{domain.key}:{own.key}"
    symbol = a.unknowns.variable(
        key, Sort("random", REAL), lambda: spoken(own.key + " " + domain.key, "measure")
    )
    a.guess("an integral over a domain is taken against any measure")
    g.cursor.position += len(joined([sign, *reach.body, *differential]))
    if not reach.body and g.at_factor() and not at_differential(g):
        raise LatexError("the integrand may follow its differential", at)
    place = Symbol(measures.point_name(t.name_of(symbol)), Sort("random", REAL))
    return measures.integral(Term("lambda", (body,), (name,)), place)
