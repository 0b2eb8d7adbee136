"""The sizes that names must have beside a matrix of known size, as y and b have in y = X b."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise

from workbench.formulas.appearances import is_turned
from workbench.formulas.pieces import ADDITIONS, COMPARISONS, SEPARATORS, Piece, cut

Size = int | str
Sizes = dict[str, tuple[Size, ...]]
_PASSES = 3


def with_fitting_sizes(
    known: Sizes, vectors: set[str], key: Callable[[Piece], str], formulas: Iterable[list[Piece]]
) -> Sizes:
    """A wrong guess only makes the formula ill formed."""
    fitting = _Fitting({**known}, vectors, key)
    for found in [*formulas] * _PASSES:
        fitting.visit(found)
    return fitting.sizes


class _Fitting:
    def __init__(self, sizes: Sizes, vectors: set[str], key: Callable[[Piece], str]) -> None:
        self.sizes, self.vectors, self.key = sizes, vectors, key

    def visit(self, found: list[Piece]) -> None:
        for formula in cut(found, SEPARATORS):
            terms = self._terms(formula)
            height, width = self._height(formula), self._width(formula)
            for term in terms:
                if len(term) == 1 and not is_turned(term[0]):
                    self._fit(term[0], height, width)
                for left, right in pairwise(term):
                    if not is_turned(right):
                        self._fit(right, self._shape(left)[1])
                    if is_turned(left):
                        self._fit(left, self._shape(right)[0])
        for part in (part for piece in found for part in piece.held):
            self.visit(part)

    def _terms(self, found: list[Piece]) -> list[list[Piece]]:
        """Each with only its vectors and matrices."""
        terms = ([*filter(self._is_array, term)] for term in cut(found, ADDITIONS | COMPARISONS))
        return [*filter(None, terms)]

    def _is_array(self, piece: Piece) -> bool:
        if piece.head.text == "(":
            return any(map(self._is_array, piece.inner))
        return bool(piece.stem) and self.key(piece) in self.sizes

    def _fit(self, piece: Piece, size: Size | None, width: Size | None = None) -> None:
        if piece.head.text == "(":
            for term in self._terms(piece.inner):
                self._fit(term[0], size if len(term) == 1 and not is_turned(term[0]) else None)
        elif size and not self.sizes[key := self.key(piece)]:
            self.sizes[key] = (size,) if key in self.vectors else (size, width) if width else ()

    def _height(self, found: list[Piece]) -> Size | None:
        return next(filter(None, (self._shape(term[0])[0] for term in self._terms(found))), None)

    def _width(self, found: list[Piece]) -> Size | None:
        return next(filter(None, (self._shape(term[-1])[1] for term in self._terms(found))), None)

    def _shape(self, piece: Piece) -> tuple[Size | None, Size | None]:
        """Its rows and columns. A vector has no number of columns."""
        if piece.head.text == "(":
            rows, columns = self._height(piece.inner), self._width(piece.inner)
        else:
            rows, columns = (*self.sizes[self.key(piece)], None, None)[:2]
        return (columns, rows) if is_turned(piece) else (rows, columns)
