"""An equation between matrices that are written out, as one equation for each entry."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from itertools import chain, takewhile
from typing import NamedTuple

from workbench.formulas.appearances import USUALLY_FUNCTIONS, is_capital, is_turned
from workbench.formulas.pieces import COMPARISONS, Piece, cut, every_piece, joined, pieces
from workbench.formulas.tidy import every_token, like, split
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.spelling import spliced
from workbench.tex.tokens import LatexError, Token, Tokens, commands, texts

Matrix = list[list[Tokens]]

MAX_SIZE, MAX_TOKENS = 4, 2_000
_BRACKETED = {rf"\begin{{{kind}matrix}}" for kind in "pb"}
_BARE = {rf"\begin{{{name}}}" for name in ("matrix", "smallmatrix", "array")}
_DETERMINANT = r"\begin{vmatrix}"
_WRITTEN = {*_BRACKETED, *_BARE, _DETERMINANT}
_GAPS = commands("dots vdots ddots ast star cdot") | {"*"}
_POWERS = {"2": 2, "3": 3, "4": 4}
_OTHER_ARITHMETIC = re.compile(
    r"\b(?:(?:non-?|anti-?)commut|ring\b|(?<!linear )(?<!matrix )(?:an?|the)(?: \S+)? algebra\b"
    r"|(?:max|min)-plus|tropical|boolean|(?:entry|element|component)-?wise|hadamard product"
    r"|permutations?\b(?! matri)|binomial|stirling|gaussian coefficient)"
)


class _Scalar(NamedTuple):
    """That multiple of the identity, whose size the other terms give."""

    number: Tokens
    size: str = ""  # as in I_3


class _Unfit(Exception):
    """The formula is more than arithmetic with such matrices."""


def entry_by_entry(a: Attempt, tokens: Tokens) -> list[Tokens]:
    """Any other formula comes back as it is."""
    if not _has_matrix(tokens):
        return [tokens]
    if any(_OTHER_ARITHMETIC.search(words.text) for words in a.step.context.unread):
        return [tokens]
    arithmetic = _Arithmetic(a, tokens[0])
    try:
        plain: Tokens = arithmetic.without_determinants(pieces(tokens))
        found = arithmetic.equations(plain) if _has_matrix(plain) else [plain]
    except _Unfit:
        return [tokens]
    if doubt := _doubt(tokens):
        a.guess(doubt)
    return found


def _has_matrix(tokens: Tokens) -> bool:
    return any(token.text in _WRITTEN for token in every_token(tokens))


def _may_be_operator(entry: Tokens) -> bool:
    """As d/dx is, which does not commute with x."""
    found = [*every_piece(pieces(entry))]
    tops = (texts(p.head.args[0][:2]) for p in found if p.head.text == r"\frac")
    is_partial = any(p.head.text in (r"\partial", r"\nabla") for p in found)
    return is_partial or any(top in (["d"], ["d", "^"]) for top in tops)


def _without_columns(entry: Tokens, width: int) -> Tokens:
    """The first entry of an array starts with its `cc`."""
    layout = [*takewhile(lambda token: token.text in ("l", "c", "r", "|"), entry)]
    if sum(token.text != "|" for token in layout) != width:
        raise _Unfit
    return entry[len(layout) :]


def _doubt(tokens: Tokens) -> str:
    written = [token for token in every_token(tokens) if token.text in _WRITTEN]
    marks = {token.text for token in every_token(tokens)} - _WRITTEN - {"&", "\\\\"}
    is_bare = all(len(pieces(side)) == 1 for side in split(tokens, "="))
    if is_bare and len(written) == 2 and not marks & {"^"}:
        return "the matrices may only be equivalent"
    if marks <= {*"01=+^T()[]", r"\cdot", r"\top", r"\det"}:
        return "its arithmetic may be modulo 2"
    if any("." in mark for mark in marks):
        return "its entries may be rounded"
    shapes = {(x.text, *(texts(x.args[0]).count(m) for m in ("\\\\", "&"))) for x in written}
    return "these may be binomial coefficients" * (shapes == {(r"\begin{pmatrix}", 1, 0)})


class _Arithmetic:
    """On tokens, so that each entry is then read like any other formula."""

    def __init__(self, a: Attempt, at: Token) -> None:
        self.a, self.at = a, at

    def equations(self, tokens: Tokens) -> list[Tokens]:
        found = pieces(tokens)
        if [p.head.text for p in found if p.head.text in COMPARISONS] != ["="]:
            raise _Unfit
        sides = cut(found, "=")
        left, right = self._alike([*map(self._side, sides)])
        pairs = zip(chain(*left), chain(*right), strict=True)
        return [spliced(self.at, one, "=", other) for one, other in pairs]

    def without_determinants(self, found: list[Piece]) -> list[Token]:
        tokens: list[Token] = []
        rest = iter(found)
        for piece in rest:
            if piece.head.text == _DETERMINANT and len(piece.tokens) == 1:
                if len(entries := self._entries(piece.head)) == 1:
                    raise _Unfit  # It may be an absolute value.
                tokens += self._determinant(entries)
            elif piece.head.text == r"\det" and len(piece.tokens) == 1:
                operand = next(rest, piece)
                if len(operand.tokens) > len(operand.inside) + 2 or operand.upper:
                    raise _Unfit  # The power may be that of the determinant.
                if any(_has_matrix(p.tokens) for p in found[found.index(operand) + 1 :][:1]):
                    raise _Unfit  # The determinant may be that of the product.
                tokens += self._determinant(self._factor(operand))
            else:
                tokens += piece.tokens
        return tokens

    def _side(self, found: list[Piece]) -> Matrix | _Scalar:
        """A row times a column is a number."""
        is_other = any(p.stem == "I" for p in found) or texts(joined(found)) == ["0"]
        return self._sum(found) if is_other or _has_matrix(joined(found)) else [[joined(found)]]

    def _sum(self, found: list[Piece]) -> Matrix | _Scalar:
        starts = [0, *(i for i, p in enumerate(found) if i and p.head.text in ("+", "-"))]
        parts = [found[i:j] for i, j in zip(starts, [*starts[1:], None], strict=True)]
        if len(parts) == 1:
            return self._product(parts[0])
        terms = self._alike([*map(self._product, parts)])
        return [[*map(self._added, zip(*rows, strict=True))] for rows in zip(*terms, strict=True)]

    def _product(self, found: list[Piece]) -> Matrix | _Scalar:
        sign = found[0].head.text if found and found[0].head.text in ("+", "-") else ""
        found = [p for p in found[bool(sign) :] if p.head.text != r"\cdot" or p.head.args]
        if texts(joined(found)) == ["0"]:
            return _Scalar(found[0].tokens)
        first = next((i for i, p in enumerate(found) if _has_matrix(p.tokens)), len(found) - 1)
        if not found or not all(map(self._is_coefficient, found[:first])):
            raise _Unfit
        number = spliced(self.at, sign, joined(found[:first]) or "1")
        if found[first].stem == "I" and not found[first].upper:
            return _Scalar(number, "".join(texts(found[first].below)))
        product = reduce(self._times, map(self._factor, found[first:]))
        if not first and not sign:
            return product
        return [[self._multiplied(number, entry) for entry in row] for row in product]

    def _factor(self, piece: Piece) -> Matrix:
        inner = piece.inner if piece.kind == "group" and piece.head.text in "([" else []
        if piece.head.text in _BRACKETED:
            matrix = self._entries(piece.head)
        elif len(inner) == 1 == len(inner[0].tokens) and inner[0].head.text in _BARE:
            matrix = self._entries(inner[0].head)
        elif _has_matrix(joined(inner)):
            (matrix,) = self._alike([self._sum(inner)])
        else:
            raise _Unfit
        if piece.lower or piece.primes or piece.is_starred:
            raise _Unfit
        return self._raised(matrix, piece) if piece.upper else matrix

    def _raised(self, matrix: Matrix, piece: Piece) -> Matrix:
        exponent = "".join(texts(piece.above))
        if is_turned(piece):
            return [[*column] for column in zip(*matrix, strict=True)]
        if exponent in _POWERS:
            return reduce(self._times, [matrix] * _POWERS[exponent])
        if exponent != "-1" or len(matrix) == 1:
            raise _Unfit
        whole, places = self._determinant(matrix), range(len(matrix))
        return [
            [spliced(self.at, "(", self._cofactor(matrix, j, i), ") /", whole) for j in places]
            for i in places
        ]

    def _entries(self, written: Token) -> Matrix:
        rows = [split(row, "&") for row in split(written.args[0], "\\\\") if row]
        if not rows or any(len(row) != len(rows[0]) for row in rows):
            raise _Unfit
        if written.text == r"\begin{array}":
            rows[0][0] = _without_columns(rows[0][0], len(rows[0]))
        if max(len(rows), len(rows[0])) > MAX_SIZE:
            raise LatexError(f"a matrix is past the limit of {MAX_SIZE} rows or columns", written)
        for entry in chain(*rows):
            names = (p for p in every_piece(pieces(entry)) if p.stem)
            if not {*texts(entry)} - _GAPS or not all(map(self._is_number, names)):
                raise _Unfit
            if _may_be_operator(entry):
                raise _Unfit
        return rows

    def _is_number(self, name: Piece) -> bool:
        """A capital may be a block."""
        survey = self.a.survey
        is_bold = name.head.text.startswith((r"\mathbf", r"\boldsymbol"))
        return survey.kind(survey.key(name)) == "number" and not (is_capital(name.stem) or is_bold)

    def _is_coefficient(self, piece: Piece) -> bool:
        """And no function, as in f of a column."""
        names = [p for p in every_piece([piece]) if p.stem]
        is_plain = piece.kind in ("number", "name") or piece.head.text in ("(", r"\frac", r"\sqrt")
        is_derivative = piece.head.text == r"\frac" and [p.stem for p in names[:1]] == ["d"]
        is_function = is_derivative or piece.stem in USUALLY_FUNCTIONS
        return is_plain and not is_function and all(map(self._is_number, names))

    def _alike(self, values: list[Matrix | _Scalar]) -> list[Matrix]:
        shapes = {(len(x), len(x[0])) for x in values if not isinstance(x, _Scalar)}
        if len(shapes) != 1:
            raise _Unfit
        (shape,) = shapes
        if any(
            isinstance(x, _Scalar) and x.size.isdigit() and int(x.size) != shape[0] for x in values
        ):
            raise _Unfit
        return [self._diagonal(x.number, *shape) if isinstance(x, _Scalar) else x for x in values]

    def _diagonal(self, number: Tokens, height: int, width: int) -> Matrix:
        if height != width and texts(number) != ["0"]:
            raise _Unfit
        zero = like(self.at, "0")
        return [[number if i == j else zero for j in range(width)] for i in range(height)]

    def _times(self, left: Matrix, right: Matrix) -> Matrix:
        if len(left[0]) != len(right):
            raise _Unfit
        columns = [*zip(*right, strict=True)]
        return [
            [self._added([*map(self._multiplied, row, column)]) for column in columns]
            for row in left
        ]

    def _determinant(self, matrix: Matrix) -> list[Token]:
        if any(len(row) != len(matrix) for row in matrix):
            raise _Unfit
        if not matrix:
            return [*like(self.at, "1")]
        terms = (self._multiplied(x, self._cofactor(matrix, 0, j)) for j, x in enumerate(matrix[0]))
        return spliced(self.at, "(", self._added([*terms]), ")")

    def _cofactor(self, matrix: Matrix, i: int, j: int) -> list[Token]:
        minor = [row[:j] + row[j + 1 :] for row in matrix[:i] + matrix[i + 1 :]]
        return spliced(self.at, "-" * ((i + j) % 2), self._determinant(minor))

    def _multiplied(self, left: Tokens, right: Tokens) -> list[Token]:
        if texts(right) == ["1"]:
            return [*left]
        return spliced(self.at, "(", left, r") \cdot (", right, ")")

    def _added(self, terms: Sequence[Tokens]) -> list[Token]:
        total = [x for term in terms for x in spliced(self.at, "+ (", term, ")")][1:]
        if len(total) > MAX_TOKENS:
            raise LatexError(f"an entry is past the limit of {MAX_TOKENS} tokens", self.at)
        return total
