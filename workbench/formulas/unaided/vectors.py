"""Norms, bars, inner products and gradients. One norm keeps its laws, and the others are opaque."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from workbench.formulas import arithmetic
from workbench.formulas.appearances import USUALLY_FUNCTIONS, is_capital
from workbench.formulas.mentions import symbols_in
from workbench.formulas.objects import NORM_MARKS, norm_of
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    COMPARISONS,
    SEPARATORS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import Template, is_unexplained, opaque_term
from workbench.formulas.unaided.reach import reach_of
from workbench.formulas.unaided.spelling import scripted, spliced
from workbench.formulas.unaided.symbols import function_of
from workbench.formulas.unaided.unknowns import Opaque, expanded
from workbench.formulas.vocabulary import function_word
from workbench.kernel import term as t
from workbench.kernel.objects.properties import gradient
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import BANACH, COMPLEX, REAL, Sort
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, texts

_OVER_THE_DOMAIN = {(r"_{\Omega }",), (r"_{\Omega }", "x"), (r"_{\Omega }", "xbf")}


def unraised(piece: Piece) -> tuple[Token, ...]:
    return tuple(token for token in piece.tokens if token is not piece.upper)


MAY_BE_A_LIST = "angle brackets may hold the entries of a vector"


def _values(a: Attempt, g: Parser, parts: Sequence[Sequence[Piece]]) -> list[Term]:
    """Under a norm, a function's name stands for the function. Empty unless all are read."""
    points = [point._replace(keeps_sorts=True) for point in a.points if not point.is_shown]
    with a.at_points(points):
        values = [Template(a, g).value_of(part, is_pointwise=True) for part in parts]
    return [value for value in values if value] if all(values) else []


def _is_fixed(a: Attempt, g: Parser, piece: Piece) -> bool:
    """Whether the subscript names one norm throughout the step."""
    symbols = symbols_in(piece.below)
    is_bound = any(a.is_bound(g, symbol) for symbol in symbols)
    is_hidden = any(a.survey.hidden.get(s, set()) & a.variables.bound for s in symbols)
    a.fixed |= symbols
    is_drawn = any(p.lower and a.survey.key(p) in a.randomness.keys for p in pieces(piece.below))
    return not (is_bound or is_hidden or is_drawn)


def _other(a: Attempt, g: Parser, piece: Piece, values: list[Term], role: str) -> Term:
    """An opaque norm or product: of its vectors if they were read, and else of their text."""
    least = 0 if role != "inner" else None
    if not values or any(value.sort in (REAL, COMPLEX) for value in values):
        about = Opaque(unraised(piece), least=least)
        points = [point._replace(keeps_sorts=True) for point in a.points]
        with a.at_points(points):
            return opaque_term(a, g, about, prefix=role)
    dot = piece.head._replace(text=r"\cdot", args=())
    places = [dot, dot._replace(text=","), dot] if values[1:] else [dot]
    tokens = (piece.head, *places, *unraised(piece)[len(piece.inside) + 1 :])
    mark = "*" * piece.is_starred + flat_text(piece.below)
    is_norm = role != "inner" and a.survey.is_norm(mark)
    about = Opaque(tokens, least=least, norm=mark if is_norm else None)
    of = partial(opaque_term, a, g, about, role=role)
    is_bilinear = role == "inner" and (piece.lower or piece.head.text != "(")
    return expanded(of, *values) if is_bilinear else of(*values)


def norm(a: Attempt, g: Parser, piece: Piece) -> Term:
    if a.survey.own.has_integrals and (integral := _as_integral(a, g, piece)):
        return integral
    survey, mark, values = a.survey, flat_text(piece.below), _values(a, g, [piece.inner])
    x = values[0] if values else t.ZERO
    is_lettered = any(p.kind != "number" and p.head.text != r"\infty" for p in pieces(piece.below))
    if piece.primes or x.sort in (REAL, COMPLEX) or _scales_by_a_function(a, x):
        return _other(a, g, piece, [], "norm")
    if piece.is_starred:
        return _other(a, g, piece, values, "norm")
    if x.sort.kind == "matrix":
        if mark == "2" or mark in NORM_MARKS:
            return norm_of(g, x, piece.lower, piece.head)
    elif x.sort is BANACH:
        if mark == survey.norm and survey.is_norm(mark) and _is_fixed(a, g, piece):
            a.guess("the norm is taken to be any norm, though it may be Euclidean")
            return written("Norm", x)
    elif survey.is_euclidean(mark) and _is_fixed(a, g, piece):
        return written("Norm", x)
    elif x.sort.kind == "euclidean" and survey.has_entries and piece.lower:
        if not is_lettered and survey.is_norm(mark):
            return norm_of(g, x, piece.lower, piece.head)
    return _other(a, g, piece, values, "norm")


def _scales_by_a_function(a: Attempt, x: Term) -> bool:
    """A cut-off function cannot be taken out of a norm, as a number can."""
    weights = (node.args[0] for node in t.subterms(x) if node.op == "scale")
    return any(a.survey.is_called(name, "function") for weight in weights for name in weight.free)


def _as_integral(a: Attempt, g: Parser, piece: Piece) -> Term | None:
    r"""The norm of L^p(\Omega), in a step whose integrals it is to be compared with."""
    space, *rest = pieces(piece.below) or [piece]
    is_lebesgue = space.stem == "L" and space.upper and not space.lower
    exponent = space.above if is_lebesgue else piece.below
    if a.points or len(exponent) != 1 or texts(exponent) in ([r"\infty"], ["0"]):
        return None
    if any(p.bracket and p.stem and a.survey.applies(p) for p in piece.inner):
        return None
    at, named = piece.head, rest[0].inner if is_lebesgue and rest == [space.bracket] else []
    is_weighted = any(p.stem in ("mu", "nu", "w") for p in named)
    if named and not has_sign(named, SEPARATORS) and not is_weighted:
        before, after = scripted(at, "_", joined(named)), list[Token]()
    elif not rest and (own := _whole_space(a, piece, is_lebesgue=bool(is_lebesgue))):
        before, after = own
    else:
        return None
    size = spliced(at, r"\lvert", piece.inside, r"\rvert")
    power = scripted(at, "^", exponent) if texts(exponent) != ["1"] else []
    total = g.value(spliced(at, r"\int", before, size, power, after), at)
    return total ** (1 / g.value(exponent, at)) if total.op == "Expect" else None


def _whole_space(
    a: Attempt, norm: Piece, *, is_lebesgue: bool
) -> tuple[list[Token], list[Token]] | None:
    r"""The subscript and the differential that the step's integrals share, if they cover all.

    Over a domain, \|u\|_2 may be a Sobolev norm.
    """
    runs = [side for side in cut(a.survey.own.pieces, COMPARISONS) for side in _tails(side)]
    reaches = [(run[0], reach_of(run)) for run in runs if run[0].head.text == r"\int"]
    shapes = {
        (flat_text(sign.tokens[1:]), *(p.stem for p in reach.differential[1:2]))
        for sign, reach in reaches
    }
    held = frozenset[str]().union(*(symbols_in(joined(reach.body)) for _, reach in reaches))
    is_function = not symbols_in(norm.inside).isdisjoint(held & (USUALLY_FUNCTIONS | {"u", "v"}))
    is_letter = is_lebesgue or texts(norm.below)[0] in "123456789pq"
    if len(shapes) != 1 or not is_function or not is_letter:
        return None
    sign, reach = reaches[0]
    if shapes == {("", "mu")}:
        return [], joined(reach.differential[:2])
    return (sign.tokens[1:], []) if is_lebesgue and shapes <= _OVER_THE_DOMAIN else None


def _tails(found: list[Piece]) -> Iterator[list[Piece]]:
    for position, piece in enumerate(found):
        yield found[position:]
        for part in piece.held:
            yield from _tails(part)


def bars(a: Attempt, g: Parser, piece: Piece) -> Term:
    """An absolute value, the length of a vector, or the size of a set."""
    capitals = [p for p in piece.inner if is_capital(p.stem) and is_unexplained(a, p)]
    if piece.lower or piece.primes or piece.is_starred:
        return _other(a, g, piece, _values(a, g, [piece.inner]), "seminorm")
    if len(capitals) > 1 and not _are_numbers(a, capitals):
        raise LatexError("these bars may count the members of a set", piece.head)
    x = g.value(piece.inside, piece.head)
    if not arithmetic.is_vector(x):
        return arithmetic.function_of("Abs", x)
    is_pointwise = any(not point.keeps_sorts for point in a.points)
    if x.sort is BANACH or (a.survey.own.norms and not is_pointwise):
        return _other(a, g, piece, [x], "length")
    return written("Norm", x)


def _are_numbers(a: Attempt, capitals: list[Piece]) -> bool:
    """Whether each shares some bars with a sum or a function's value, as no set does."""
    held = (p.inner for p in every_piece(pieces(a.tokens)) if p.kind == "bars")
    shown = {flat_text(p.tokens) for inner in held if _has_a_number(a, inner) for p in inner}
    return all(flat_text(capital.tokens) in shown for capital in capitals)


def _has_a_number(a: Attempt, found: list[Piece]) -> bool:
    if any(p.head.text in (r"\sum", r"\int", r"\frac") for p in every_piece(found)):
        return True
    return any(p.stem.islower() and a.survey.applies(p) for p in found)


def inner_product(a: Attempt, g: Parser, piece: Piece) -> Term:
    parts, survey = cut(piece.inner, ","), a.survey
    if any(p.lower and survey.has(f"{p.stem}vec") for p in piece.inner if p.stem):
        raise LatexError("a list of a vector's entries is no inner product", piece.head)
    if piece.head.text == r"\langle" and _may_be_entries(parts):
        a.guess(MAY_BE_A_LIST)
    values = _values(a, g, parts) if len(parts) == 2 else []
    sorts = {value.sort for value in values}
    if (
        len(sorts) == 1
        and sorts.isdisjoint((REAL, COMPLEX, BANACH))
        and not survey.is_complex_space
    ):
        is_pair = piece.head.text == "(" and not piece.lower and not survey.inner_product
        is_main = flat_text(piece.below) == (survey.inner_product or "")
        is_own_kind = is_pair or piece.head.text == survey.inner_bracket
        if is_main and is_own_kind and _is_fixed(a, g, piece):
            return arithmetic.inner(*values)
    if survey.is_complex_space:
        raise LatexError("cannot tell what sort of thing this pair is", piece.head)
    if piece.head.text == "(" and not piece.lower and not values and len(parts) != 2:
        raise LatexError("a list in brackets is no number", piece.head)
    return _other(a, g, piece, values, "inner")


def _may_be_entries(parts: Sequence[Sequence[Piece]]) -> bool:
    marks = [[flat_text(p.below) for p in part if p.lower] for part in parts]
    has_a_number = any(function_word(p.head.text) for part in parts for p in part[:2])
    is_numeral = any(not symbols_in(joined(part)) for part in parts)
    return marks == [["1"], ["2"]] or has_a_number or is_numeral


def differential_operator(a: Attempt, g: Parser, run: list[Piece]) -> Term:
    r"""\nabla or \partial, with what it acts on."""
    end = next((i for i, p in enumerate(run) if p.head.text not in _PREFIXES), len(run))
    if end == len(run) or run[end].kind not in ("name", "group"):
        raise LatexError(f"cannot tell what {run[0].head.text} acts on", run[0].head)
    signs, operand = run[:end], run[end]
    is_applied = operand.bracket and (not operand.stem or a.survey.applies(operand))
    whole = run[: end + 1 + bool(is_applied)]
    g.cursor.position += len(joined(whole))
    upper = whole[-1].upper
    is_outer = upper and (is_applied or texts(upper.args[0]) in ([r"\top"], ["T"]))
    tokens = tuple(x for x in joined(whole) if not (is_outer and x is upper))
    sort = _sort_of_derivative(a, signs, operand)
    if (
        operand.kind == "group"
        and not is_applied
        and len(operand.tokens) == len(operand.inside) + 2
    ):
        if linear := _of_each_summand(a, g, signs, operand):
            return linear
    if len(signs[0].tokens) == len(signs) == 1 and signs[0].head.text == r"\nabla" and is_applied:
        if found := _gradient(a, g, operand, whole[-1]):
            return g.scripted(found, None, upper)
    term = opaque_term(a, g, Opaque(tokens), sort=sort)
    return g.scripted(term, None, upper if is_outer else None)


_PREFIXES = (r"\nabla", r"\partial", r"\cdot")


def _sort_of_derivative(a: Attempt, signs: list[Piece], operand: Piece) -> Sort:
    survey, words = a.survey, [sign.head.text for sign in signs]
    if words == [r"\nabla", r"\cdot"] and not signs[1].head.args:
        return REAL
    if words == [r"\nabla"] and not signs[0].upper:
        return survey.space
    if words == [r"\nabla"] and texts(signs[0].above) == ["2"] and survey.space.parameters:
        return Sort("matrix", *survey.space.parameters * 2)
    is_set = operand.stem and survey.kind(survey.key(operand)) in ("thing", "matrix", "operator")
    if {*words} != {r"\partial"} or is_set or not all(sign.lower for sign in signs):
        raise LatexError(f"cannot tell what sort of thing {words[0]} gives here", signs[0].head)
    is_pointwise = any(not point.keeps_sorts for point in a.points)
    if survey.holds_vector([operand]) and not is_pointwise:
        return survey.space
    return COMPLEX if survey.holds_complex([operand]) else REAL


def _of_each_summand(a: Attempt, g: Parser, signs: list[Piece], group: Piece) -> Term | None:
    r"""\nabla (u - v) is \nabla u - \nabla v."""
    summands = cut(group.inner, "+-")
    if len(summands) < 2 or any(len(summand) != 1 or not summand[0].stem for summand in summands):
        return None
    tokens = [x for p in group.inner for x in (p.tokens if not p.stem else joined([*signs, p]))]
    return g.value(tokens, group.head)


def _gradient(a: Attempt, g: Parser, name: Piece, bracket: Piece) -> Term | None:
    if not name.stem or has_sign(bracket.inner, SEPARATORS) or bracket.lower:
        return None
    x = Template(a, g).value_of(bracket.inner, is_pointwise=True)
    if not x or x.sort.kind not in ("euclidean", "hilbert"):
        return None
    f = function_of(a, g, name.tokens, x.sort)
    if not f or f.args[0].sort is not REAL:
        return None
    if f.args[0].op != "application":
        about = Opaque((name.head._replace(text=r"\nabla", args=()), *name.tokens))
        return opaque_term(a, g, about, x, role="gradient", sort=x.sort)
    return gradient(f, x)
