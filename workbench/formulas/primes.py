r"""Primes that mean a derivative in a variable which is not written: `(x^2 \sin x)'` and `y'`."""

from __future__ import annotations

import re

from workbench.formulas import dependence
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, every_piece, pieces
from workbench.formulas.tidy import every_token, like
from workbench.formulas.vocabulary import function_word
from workbench.tex.tokens import Token, Tokens, texts

_NAMES_A_VARIABLE = re.compile(r"(?:respect to|function of|depends on) \$\\?(\w+)\$")
_VARIABLES = ("x", "t", "theta")


def as_derivatives(g: Parser, side: Tokens) -> Tokens:
    r"""With \frac{d}{dx} for the primes on a formula in x. Others may be names or transposes."""
    unaided = g.scope.unaided
    if not unaided or not unaided.is_claim or "'" not in texts(side):
        return side
    result: list[Token] = []
    for piece in pieces(side):
        body = _differentiated(g, piece)
        variables = [x for x in every_token(body) if x.text.lstrip("\\") in _VARIABLES]
        are_numbers = all(unaided.kind(name) == "number" for name in symbols_in(body))
        if len({*texts(variables)}) != 1 or not are_numbers:
            result += piece.tokens
            continue
        unaided.guess("a prime is taken for a derivative")
        for _ in range(piece.primes):
            (d,), (fraction,) = like(piece.head, r"\mathrm{d}"), like(piece.head, r"\frac")
            sign = fraction._replace(args=((d,), (d, variables[0])))
            body = [*like(d, "("), sign, *like(d, "("), *body, *like(d, ")", ")")]
        result += [*body, *filter(None, [piece.upper])]
    return result


def _differentiated(g: Parser, piece: Piece) -> Tokens:
    """The formula that the primes stand on; empty if there is none."""
    if not 0 < piece.primes < 5 or piece.lower or piece.is_starred:
        return ()
    if piece.stem:
        formula = dependence.with_parameters(g).get(piece.stem)
        if piece.bracket or not formula or dependence.has_its_own_meaning(g, piece):
            return ()
        return () if _may_have_another_variable(g, formula.body) else dependence.used(g, formula)
    is_formula = any(
        token.text in ("^", r"\frac", r"\sqrt", "(") or function_word(token.text)
        for token in piece.inside
    )
    return piece.inside if piece.head.text in ("(", "[") and is_formula else ()


def _may_have_another_variable(g: Parser, body: Tokens) -> bool:
    """As after "differentiating with respect to t", or where x is itself a formula in t."""
    assert g.scope.unaided
    step, symbols = g.scope.unaided.step, symbols_in(body)
    said = (words.text for words in step.context.unread if words.is_near)
    named = {x for text in said for x in _NAMES_A_VARIABLE.findall(text)}
    if any(p.primes and p.stem in symbols for p in every_piece(pieces(step.tokens))):
        return True
    return not named <= symbols or not symbols.isdisjoint(dependence.formulas(g))
