"""The grammar's guide through a step that has no comment: a factor is read, or else is opaque."""

from __future__ import annotations

import re
from collections.abc import Callable

from workbench.formulas.appearances import (
    bound_names,
    head_key,
    is_call,
    is_capital,
    is_differential,
    is_transposed,
    mean_word,
)
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    ADDITIONS,
    BIG_OPERATORS,
    COMPARISONS,
    INTEGRALS,
    SEPARATORS,
    Piece,
    cut,
    every_piece,
    has_sign,
    joined,
    pieces,
    with_bracket,
)
from workbench.formulas.unaided import (
    conditions,
    information,
    integrals,
    means,
    operators,
    symbols,
    vectors,
)
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import evident_sort, opaque_term
from workbench.formulas.unaided.pointwise import pointwise
from workbench.formulas.unaided.reach import Reach, reach_of
from workbench.formulas.unaided.unknowns import Opaque
from workbench.formulas.vocabulary import function_word
from workbench.kernel.sorts import REAL, IllSorted, Sort
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, Tokens, commands, texts

MAX_WORK = 5_000  # factors, with those that are tried again
_WITHOUT_TERMS = commands("lim limsup liminf sup inf max min")  # where a constant would be idle
_COUNTS = commands("dim deg gcd #")  # whole numbers, whatever they are of
_NUMBERS = re.compile(r"\\(det|arg|Re|Im)|\\(mathrm|text)\{([Tt]r|[Tt]race|det|Re|Im|arg)\}")
_OPERATORS = re.compile(r"\\mathbb\{[ABDG-MOS-UWXY]\}|\\mathsf\{[A-Z]\}")
_STARTERS = frozenset({*_COUNTS, *BIG_OPERATORS, *means.INDICATORS}) | commands("det partial")


class TooLong(Exception):
    """No term is made opaque for this."""


class Guide(Attempt):
    work = 0

    def starts_factor(self, token: Token) -> bool:
        return token.text in _STARTERS or bool(_OPERATORS.fullmatch(token.text))

    def name(self, g: Parser) -> Term:
        return symbols.read(self, g)

    def opaque(
        self,
        g: Parser,
        tokens: Tokens,
        *args: Term,
        role: str = "",
        sort: Sort = REAL,
        least: int | None = None,
        most: int | None = None,
        whole: bool = False,
    ) -> Term:
        about = Opaque(tuple(tokens), least, most, whole)
        return opaque_term(self, g, about, *args, role=role, sort=sort)

    def proposition(self, g: Parser, tokens: Tokens) -> Term:
        return conditions.proposition(self, g, tokens)

    def condition(self, g: Parser, tokens: Tokens) -> Term:
        return conditions.condition(self, g, tokens)

    def function(self, g: Parser, tokens: Tokens) -> Term | None:
        found = pieces(tokens)
        if len(found) != 1 or not found[0].stem or not self.survey.is_function(head_key(found[0])):
            return None
        return symbols.function_of(self, g, tokens, self.survey.domain(found[0].stem))

    def factor(self, g: Parser, strictly: Callable[[], Term]) -> Term:
        cursor = g.cursor
        self.work += 1
        if self.work > MAX_WORK:
            raise TooLong
        self.scoped |= g.scope.bound
        if cursor.position >= len(cursor.tokens):
            return strictly()
        if cursor.peek().text.isdigit() and cursor.peek(1).text != "_":
            return strictly()
        piece = with_bracket(cursor.tokens, cursor.position)
        if mean_word(piece):
            return means.mean(self, g, _run(g))
        if standard := information.read(self, g, piece):
            return standard
        if _is_operator(piece):
            return operators.of_operator(self, g, piece)
        if means.is_indicator(piece):
            return means.indicator(self, g, _run(g))
        if piece.kind in ("number", "sign") or (piece.stem and not _NUMBERS.match(piece.head.text)):
            return strictly()
        try:
            with self.undone_on_failure(g):
                return self._read(g, piece, strictly)
        except (LatexError, IllSorted) as error:
            if (term := self._instead(g, _run(g), str(error))) is None:
                raise
            return term

    def _read(self, g: Parser, piece: Piece, strictly: Callable[[], Term]) -> Term:
        text = piece.head.text
        is_pair = text == r"\langle" or (text == "(" and has_sign(piece.inner, ","))
        if piece.bracket and (applied := pointwise(self.survey, piece, piece.bracket)):
            g.cursor.position += len(piece.tokens) + len(piece.bracket.tokens)
            return g.value(applied, piece.head)
        if piece.kind in ("norm", "bars") or (piece.kind == "group" and is_pair):
            rule = {"norm": vectors.norm, "bars": vectors.bars}.get(piece.kind)
            term = (rule or vectors.inner_product)(self, g, piece)
            g.cursor.position += len(piece.tokens)
            return g.scripted(term, None, piece.upper)
        if text in (r"\nabla", r"\partial"):
            return vectors.differential_operator(self, g, _run(g))
        if text in INTEGRALS or (text in _WITHOUT_TERMS and piece.lower):
            reach = reach_of(_run(g))
            point = integrals.point_of(self, piece, reach)
            if reach.differential and is_capital(point.variable) and not point.is_shown:
                raise LatexError(f"d{point.variable} may be no plain differential", piece.head)
            if integrals.is_over_a_domain(piece, reach):
                return integrals.over_a_domain(self, g, piece, reach, point)
            if completed := integrals.with_differential(self, piece, reach):
                g.cursor.position += len(joined([piece, *reach.body]))
                return g.value(completed, piece.head)
            with self.at_points([*self.points, point]):
                return strictly()
        if text == r"\frac" and all(_is_variation(part) for part in piece.head.args):
            raise LatexError("this may be a variational derivative", piece.head)
        if _may_be_a_symbol(g, piece):
            raise LatexError("these brackets may be a Legendre symbol or a cycle", piece.head)
        if piece.kind == "group" and self._is_applied(piece):
            raise LatexError("this may be a function, with its argument after it", piece.head)
        return strictly()

    def _is_applied(self, group: Piece) -> bool:
        """As (f + g)(x) is, and (n + 1)(n) is not."""
        if not group.bracket or not is_call(group) or group.bracket.head.text != "(":
            return False
        if has_sign(group.bracket.inner, SEPARATORS):
            return True
        survey = self.survey
        names = [p for p in every_piece(group.inner) if p.stem and not p.bracket]
        if any(
            survey.is_function(head_key(p)) or survey.kind(head_key(p)) != "number" for p in names
        ):
            return True
        is_number = any(p.kind == "number" for p in (*group.inner, *group.bracket.inner))
        return not is_number and not any(survey.is_real(head_key(name)) for name in names)

    def _instead(self, g: Parser, run: list[Piece], cause: str) -> Term | None:
        """The opaque term for a factor that was not read, if its extent and sort are evident."""
        first, text = run[0], run[0].head.text
        used, sort, least, is_whole = [first], None, None, False
        if first.kind == "bars":
            is_matrix = any(
                self.survey.kind(self.survey.key(p)) == "matrix" for p in first.inner if p.stem
            )
            about = Opaque(vectors.unraised(first), None if is_matrix else 0, cause=cause)
            term = opaque_term(self, g, about, prefix="size")
            g.cursor.position += len(first.tokens)
            return g.scripted(term, None, first.upper)
        if text in BIG_OPERATORS and (first.lower or text not in (r"\max", r"\min")):
            reach = reach_of(run)
            used += [*reach.body, *reach.differential]
            sort = self._sort_under(first, reach)
        elif text in _COUNTS or _NUMBERS.fullmatch(text):
            used += _operand(run)
            sort, least, is_whole = REAL, 0 if text in (r"\#", r"\dim") else None, text in _COUNTS
        elif function_word(text):
            used += _operand(run)
            sort = evident_sort(self, [p for piece in used[1:] for p in piece.inner or [piece]])
        elif first.kind == "group" and self._is_applied(first):
            used, sort = run[:2], evident_sort(self, run[1].inner) and REAL
        elif (
            first.kind == "group"
            and text != r"\{"
            and not has_sign(first.inner, SEPARATORS | COMPARISONS)
        ):
            is_plain = not any(is_capital(p.stem) and not p.bracket for p in first.inner)
            sort = evident_sort(self, first.inner) if is_plain and first.inner else None
        elif text == r"\frac" and _is_derivative(first):
            is_closed = any(p.stem and p.stem != "d" for p in pieces(first.head.args[0]))
            points = [p for p in run[1:2] if p.head.text == "("]
            used += points if is_closed else _operand(run)
            sort = evident_sort(self, used)
        elif text in (r"\sqrt", r"\binom"):
            sort = evident_sort(self, used)
        if sort is None or (len(used) == 1 and not first.head.args and not first.inside):
            return None
        tokens = tuple(joined(used))
        g.cursor.position += len(tokens)
        # The powers of a determinant are those of its matrix.
        upper = used[1].upper if "det" in text and used[1:2] == used[-1:] else None
        upper = upper if upper and used[1].kind == "group" and not is_transposed(used[1]) else None
        about = Opaque(tuple(x for x in tokens if x is not upper), least, None, is_whole, cause)
        return g.scripted(opaque_term(self, g, about, sort=sort), None, upper)

    def _sort_under(self, sign: Piece, reach: Reach) -> Sort | None:
        text = sign.head.text
        if text in (r"\bigcup", r"\bigcap"):
            return None
        if text in (r"\argmin", r"\argmax"):
            return evident_sort(self, bound_names(sign.below)[:1])
        if text in (r"\sup", r"\inf", r"\max", r"\min"):
            return REAL
        points = [integrals.point_of(self, sign, reach)] if text in INTEGRALS else []
        with self.at_points([*self.points, *points]):
            return evident_sort(self, reach.body)


def _may_be_a_symbol(g: Parser, piece: Piece) -> bool:
    """Whether round brackets hold a fraction over a prime, or a whole side that needs none."""
    if piece.head.text != "(" or len(piece.inner) != 1 or piece.upper:
        return False
    (inner,), is_whole = piece.inner, len(piece.tokens) == len(g.cursor.tokens) and g.depth == 0
    if inner.head.text == r"\frac" and not inner.upper:
        return is_whole or (texts(inner.head.args[1]) == ["p"] and not g.cursor.peek(-1).text[1:])
    return is_whole and inner.kind == "number"


def _is_operator(piece: Piece) -> bool:
    r"""As \mathbb{H}[X] and \mathbb{I}[X : Y] are."""
    if not piece.bracket or not _OPERATORS.fullmatch(piece.head.text):
        return False
    inner = piece.bracket.inner
    is_between = has_sign(inner, (":", ";")) and not has_sign(inner, COMPARISONS)
    return is_between or not means.is_indicator(piece)


def _run(g: Parser) -> list[Piece]:
    """The pieces from the cursor to the end of the bracket that it is in."""
    found = pieces(g.cursor.tokens[g.cursor.position :])
    for position, piece in enumerate(found):
        if piece.kind == "other" and piece.head.text in (")", "]", r"\}", r"\rfloor", r"\rceil"):
            return found[: max(position, 1)]
    return found


def _operand(run: list[Piece]) -> list[Piece]:
    """The rest of the product, or a bracket that nothing could go on with."""
    product = cut(run[1:], ADDITIONS | COMPARISONS | SEPARATORS)[0]
    ends = [
        i
        for i, piece in enumerate(product)
        if is_differential(product, i) or (i and _NUMBERS.fullmatch(piece.head.text))
    ]
    is_closed = product and product[0].head.text in ("(", "[", r"\{") and not product[0].bracket
    return product[:1] if is_closed else product[: ends[0]] if ends else product


def _is_variation(part: Tokens) -> bool:
    return len(part) == 2 and part[0].text == r"\delta" and bool(pieces(part[1:])[0].stem)


def _is_derivative(fraction: Piece) -> bool:
    heads = {part[0].text if part else "" for part in fraction.head.args}
    return len(heads) == 1 and heads <= {"d", r"\mathrm{d}", r"\partial"}
