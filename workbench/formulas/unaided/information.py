"""Entropies and laws of several variables, in terms of joint ones with their variables in order.

So `H(X|Y)` is `H(X, Y) - H(Y)`, and `P_{X|Y}` is `P_{XY} / P_Y`. The joint ones stay opaque.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from workbench.formulas.appearances import is_capital
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    COMPARISONS,
    Piece,
    cut,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.tidy import like
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import opaque_term
from workbench.formulas.unaided.unknowns import Opaque
from workbench.kernel import term as t
from workbench.kernel.parser import minus
from workbench.kernel.term import Term
from workbench.tex.tokens import Token, texts

_HEAD = re.compile(r"([HI])|\\math(?:rm|bb|sf|bf)\{([HI])\}")
_GIVEN = ("|", r"\mid")
_LAWS = ("P", "p", "Q", "q")

Listed = list[list[Token]]


def read(a: Attempt, g: Parser, piece: Piece) -> Term | None:
    if piece.stem in _LAWS and piece.lower and len(piece.tokens) == 2:
        return _law(a, g, piece)
    if not _is_information(piece) or not piece.bracket or not _speaks_of_entropy(a):
        return None
    if a.survey.is_said_to_be(piece.stem, "indicator|heaviside|hamiltonian|integral"):
        return None
    said, *given = cut(piece.bracket.inner, _GIVEN)
    lists = [_variables(a, part) for part in (*cut(said, (";", ":")), *given)]
    wanted = 1 if "H" in piece.head.text else 2
    if len(given) > 1 or len(lists) != wanted + len(given) or not all(lists):
        return None
    known = lists.pop() if given else []
    whole = _entropy(a, g, piece, *lists, known)
    if wanted == 1:
        parts = [whole, *[minus(_entropy(a, g, piece, known))] * bool(known)]
        if known:
            a.presume(t.rel(t.add(*parts), "<=", _entropy(a, g, piece, *lists)))
    else:
        parts = [*(_entropy(a, g, piece, each, known) for each in lists), minus(whole)]
        parts += [minus(_entropy(a, g, piece, known))] if known else []
        a.presume(t.rel(t.add(*parts), ">=", 0))
    g.cursor.position += 1 + len(piece.bracket.tokens)
    return g.scripted(t.add(*parts), piece.bracket.lower, piece.bracket.upper)


def _is_information(piece: Piece) -> bool:
    """Whether it is a bare H or I of variables, and not of laws, as a cross entropy is."""
    if not piece.bracket or len(piece.tokens) > 1 or not _HEAD.fullmatch(piece.head.text):
        return False
    inner = piece.bracket.inner
    names = [p.stem for p in inner if p.stem]
    are_variables = all(is_capital(name) and name[0] not in "PQ" for name in names)
    is_plain = not (piece.bracket.primes or piece.bracket.is_starred)
    return bool(names) and are_variables and is_plain and not has_sign(inner, COMPARISONS)


def _terms(a: Attempt) -> list[list[Piece]]:
    """The arguments of each H and I in the step and its facts."""
    return [p.bracket.inner for p in a.survey.pieces if p.bracket and _is_information(p)]


def _speaks_of_entropy(a: Attempt) -> bool:
    if any(piece.head.text == r"\mathbb{H}" for piece in a.survey.pieces):
        return True
    return any(has_sign(inner, (*_GIVEN, ";", ":")) for inner in _terms(a))


def _variables(a: Attempt, found: list[Piece]) -> Listed:
    """XY lists two, unless the text lists with commas. A run with dots counts as one."""
    if any(p.head.text == r"\dots" for p in found):
        return [joined(found)]
    has_commas = any(
        has_sign(inner, ",") and r"\dots" not in texts(joined(inner)) for inner in _terms(a)
    )
    if not has_commas and all(p.stem and not p.bracket for p in found):
        return [p.tokens for p in found]
    parts = cut(found, ",")
    return (
        [joined(part) for part in parts] if all(parts) and not has_sign(found, (";", ":")) else []
    )


def _entropy(a: Attempt, g: Parser, head: Piece, *lists: Listed) -> Term:
    if not any(lists):
        return t.ZERO
    distinct = {flat_text(variable): variable for listed in lists for variable in listed}
    sign, opener, closer = like(head.head, "H", "(", ")")
    inside = _with_commas([distinct[text] for text in sorted(distinct)], sign)
    return opaque_term(a, g, Opaque((sign, opener, *inside, closer)), is_sure=True)


def _with_commas(parts: Sequence[Sequence[Token]], at: Token) -> list[Token]:
    return [token for part in parts for token in (*like(at, ","), *part)][1:]


def _law(a: Attempt, g: Parser, name: Piece) -> Term | None:
    """None for a joint law that is in order already, and for what is no law."""
    assert name.lower
    sides = [[p for p in side if p.head.text != ","] for side in cut(pieces(name.below), _GIVEN)]
    variables = [p for side in sides for p in side]
    order = [flat_text(p.tokens) for p in variables]
    is_listed = (
        all(sides) and all(is_capital(p.stem) for p in variables) and len({*order}) == len(order)
    )
    is_in_order = len(sides) == 1 and order == sorted(order) and "," not in texts(name.below)
    if not is_listed or len(sides) > 2 or is_in_order or not _speaks_of_laws(a, name):
        return None
    bracket = name.bracket if a.survey.applies(name) else None
    values = [cut(side, ",") for side in cut(bracket.inner, _GIVEN)] if bracket else []
    if bracket and (
        [*map(len, values)] != [*map(len, sides)] or len(bracket.tokens) > len(bracket.inside) + 2
    ):
        return None
    at = dict(zip(order, (joined(value) for side in values for value in side), strict=False))

    def joint(listed: list[Piece]) -> Term:
        listed = sorted(listed, key=lambda p: flat_text(p.tokens))
        tokens = [name.head, name.tokens[1]._replace(args=(tuple(joined(listed)),))]
        if bracket:
            opener, closer = like(name.head, "(", ")")
            tokens += [
                opener,
                *_with_commas([at[flat_text(p.tokens)] for p in listed], opener),
                closer,
            ]
        return g.value(tokens, name.head)

    term = joint(variables) / joint(sides[1]) if sides[1:] else joint(variables)
    g.cursor.position += 2 + (len(bracket.tokens) if bracket else 0)
    return term


def _speaks_of_laws(a: Attempt, name: Piece) -> bool:
    """Elsewhere P_{AB} may be a transition from A to B."""
    own = (p for p in (name, *a.survey.pieces) if p.stem == name.stem)
    return any(not {*_GIVEN}.isdisjoint(texts(p.below)) for p in own)
