"""Taylor models on many boxes at once, in floating point with every rounding accounted for.

A model is a polynomial in coordinates u that run over [-1, 1], and a radius: all over the box, the
function is defined and within the radius of the polynomial. A radius of nan says nothing. Arrays
have one column a box.

Only +, -, * and / are taken from numpy. One operation on models rounds fewer than 2^14 times on the
way to any number, each time by at most 2^-53 of the sizes that it adds up, so `SLACK` times those
sizes covers it all. Sizes stay below `HUGE`, so `TINY` covers underflow. Functions come from Arb.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from math import comb, nan

import numpy as np
from flint import arb
from numpy.typing import NDArray

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.ball import Ball, Program
from workbench.kernel.errors import Rejected, require
from workbench.kernel.term import Term

Array = NDArray[np.float64]
SLACK, TINY, HUGE = 2.0**-38, 2.0**-600, 2.0**100
MAX_MONOMIALS, MAX_PARTS = 500, 2_000
ARGUMENT = t.var("y")
_LENGTH = 8  # of a function's own Taylor polynomial, which is longer than any model's


def up(size: Array) -> Array:
    """An upper bound on a size that was computed from other sizes."""
    return size * (1 + SLACK) + TINY


def as_floats(value: Ball) -> tuple[float, float]:
    """A float, and a bound on its distance from any number in the ball."""
    if not abs(value) < HUGE:
        return 0.0, nan
    middle = float(value.mid())
    return middle, float(abs(value - middle).upper()) * (1 + SLACK) + TINY


class Basis:
    """The monomials up to some degree, lowest first."""

    def __init__(self, variables: int, order: int) -> None:
        require(1 <= order < _LENGTH, "the order is out of range")
        require(comb(variables + order, order) <= MAX_MONOMIALS, "there are too many monomials")
        self.variables, self.order = variables, order
        self.monomials = [
            monomial
            for degree in range(order + 1)
            for monomial in combinations_with_replacement(range(variables), degree)
        ]
        self.starts = [0, *(comb(variables + degree, degree) for degree in range(order + 1))]
        self.exponents = np.array([[m.count(i) for i in range(variables)] for m in self.monomials])
        place = {monomial: row for row, monomial in enumerate(self.monomials)}
        # For each monomial, the rows of its products with all those that keep within the order.
        self.products = [
            np.array([place[tuple(sorted(m + n))] for n in self.monomials if len(m + n) <= order])
            for m in self.monomials
        ]


class Model:
    """`rows` holds the coefficients up to `degree`. `error` need not be rounded up."""

    def __init__(self, basis: Basis, degree: int, rows: Array, error: Array) -> None:
        self.basis, self.degree, self.rows = basis, degree, rows
        sizes, starts = np.abs(rows), basis.starts
        self.sizes = [sizes[starts[j] : starts[j + 1]].sum(axis=0) for j in range(degree + 1)]
        self.spread: Array = sum(self.sizes[1:], np.zeros_like(error))
        self.size: Array = self.sizes[0] + self.spread
        self.radius: Array = np.where(self.size + error < HUGE, up(error), nan)

    def __mul__(self, other: Model) -> Model:
        basis, starts = self.basis, self.basis.starts
        degree = min(basis.order, self.degree + other.degree)
        rows = np.zeros((starts[degree + 1], len(self.radius)))
        # Each pair of monomials is taken from the side of the lower degree, and a tie from ours.
        for tie, (a, b) in enumerate(((self, other), (other, self))):
            for low in range(a.degree + 1):
                first, last = low + tie, min(b.degree, degree - low)
                span = slice(starts[first], starts[last + 1]) if first <= last else None
                for row in range(starts[low], starts[low + 1]) if span else ():
                    if not low or a.rows[row].any():
                        rows[basis.products[row][span] if low else span] += (
                            a.rows[row] * b.rows[span]
                        )
        error = self.radius * (other.size + other.radius)
        error += self.size * (other.radius + SLACK * other.size)
        for i, size in enumerate(self.sizes):
            error += size * sum(other.sizes[degree - i + 1 :])
        return Model(basis, degree, rows, error)


def coordinate(basis: Basis, place: int, centre: Array, reach: Array) -> Model:
    """The variable centre + reach*u."""
    rows = np.zeros((basis.starts[2], len(centre)))
    rows[0], rows[1 + place] = centre, reach
    return Model(basis, 1, rows, np.zeros_like(centre))


Weight = tuple[float | Array, float | Array]  # a value and its radius


def combination(constant: Weight, weights: Sequence[Weight], parts: Sequence[Model]) -> Model:
    require(0 < len(parts) <= MAX_PARTS, "the sum is too long")
    widest = max(parts, key=lambda part: part.degree)
    rows, error = np.zeros_like(widest.rows), np.zeros_like(widest.radius)
    rows[0] = constant[0]
    error += constant[1] + SLACK * np.abs(constant[0])
    for (weight, doubt), part in zip(weights, parts, strict=True):
        rows[: len(part.rows)] += weight * part.rows
        size = np.abs(weight)
        error += (size + doubt) * part.radius + (doubt + SLACK * size) * part.size
    return Model(widest.basis, widest.degree, rows, error)


class Table:
    """A function of `ARGUMENT`, with Arb's Taylor polynomial on each cell that was asked for.

    Cells lie on a coarse grid, so that many boxes share one.
    """

    def __init__(self, function: Term) -> None:
        self.program = Program(function)
        self.cells: dict[complex, list[float]] = {}

    def on_cell(self, middle: float, reach: float) -> list[float]:
        """c0, c1, ..., e and r: at middle + reach*v it is within e + r*|v|^length of the sum."""
        cell = arb(middle, reach)
        with ball.precision(64, _LENGTH + 1):
            with suppress(Rejected):
                last = self.program.taylor(ARGUMENT.value, cell)[-1] * arb(reach) ** _LENGTH
                series = self.program.taylor(ARGUMENT.value, arb(middle))[:-1]
                found = [as_floats(c * arb(reach) ** j) for j, c in enumerate(series)]
                error, rest = sum(doubt for _, doubt in found), as_floats(abs(last).upper())
                return [*(value for value, _ in found), error, sum(rest)]
            value, error = 0.0, nan
            with suppress(Rejected):  # At a kink, a ball still shows that it is defined.
                value, error = as_floats(self.program({ARGUMENT.value: cell}))
        return [value, *[0.0] * (_LENGTH - 1), error, 0.0]

    def columns(self, middle: Array, reach: Array) -> Array:
        cells, places = np.unique(middle + 1j * reach, return_inverse=True)
        for cell in (listed := cells.tolist()):
            if cell not in self.cells:
                self.cells[cell] = self.on_cell(cell.real, cell.imag)
        return np.array([self.cells[cell] for cell in listed]).T[:, places]

    def __call__(self, y: Model) -> Model:
        is_known = y.radius >= 0
        centre = np.where(is_known, y.rows[0], 1.0)
        spread = np.where(is_known, up(y.spread + y.radius), 0.0)
        step = np.ldexp(0.25, np.frexp(spread + np.abs(centre) * 2.0**-30 + 1 / HUGE)[1])
        middle, reach = np.rint(centre / step) * step, np.ceil(spread / step + 0.51) * step
        offset, width = (centre - middle) / reach, up(spread / reach)
        far = up(np.abs(offset) + width)
        columns = self.columns(middle, reach)
        *weights, error, rest = columns
        error = error + SLACK * np.abs(columns[:_LENGTH]).sum(axis=0)
        for start in range(_LENGTH):  # The polynomial in v becomes one in v - offset.
            rest = rest * far
            for j in range(_LENGTH - 2, start - 1, -1):
                weights[j] = weights[j] + offset * weights[j + 1]
        order, tail = y.basis.order, np.zeros_like(error)
        for j in range(_LENGTH - 1, 0, -1):
            tail = (tail + np.abs(weights[j]) if j > order else tail) * width
        error = np.where(is_known & (far <= 1), up(error + rest + tail), nan)
        rows = y.rows / reach
        rows[0] = 0
        powers = [Model(y.basis, y.degree, rows, (y.radius + SLACK * y.spread) / reach)]
        while len(powers) < order:
            powers.append(powers[-1] * powers[0])
        return combination((weights[0], error), [(w, 0.0) for w in weights[1 : order + 1]], powers)
