"""Conditions on the signs of polynomials in positive variables, and the cutting of their orthant.

Everything here is about generic points: those outside finitely many algebraic hypersurfaces.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from workbench.kernel.errors import require
from workbench.kernel.rational import MAX_MONOMIALS, Polynomial

MAX_EXPONENT = 64

# A sign is -1 or 1, or a tuple that says how to find it at a point:
#   ("of", k)             the sign of polynomial number k
#   ("product", *signs)
#   ("all", *signs)       1 if each is 1, and otherwise -1
#   ("if", test, a, b)    a where the test is 1, and b where it is -1
Sign = int | tuple[Any, ...]


def combined(op: str, *parts: Sign) -> Sign:
    """The tuple, or something simpler that has the same value."""
    if op == "if":
        test, above, below = parts
        return above if test == 1 or above == below else below if test == -1 else (op, *parts)
    known = [part for part in parts if isinstance(part, int)]
    rest = [part for part in parts if not isinstance(part, int)]
    value = prod(known) if op == "product" else min(known, default=1)
    if not rest or (op == "all" and value == -1):
        return value
    if value == -1:
        return op, value, *rest
    return (op, *rest) if rest[1:] else rest[0]


def given(sign: Sign, known: Mapping[int, int]) -> Sign:
    """The sign, once those of some polynomials are known."""
    if isinstance(sign, int):
        return sign
    if sign[0] == "of":
        return known.get(sign[1], sign)
    return combined(sign[0], *(given(part, known) for part in sign[1:]))


def _mentioned(sign: Sign) -> Iterator[int]:
    if not isinstance(sign, int):
        yield from sign[1:] if sign[0] == "of" else (k for s in sign[1:] for k in _mentioned(s))


def evident_sign(polynomial: Polynomial) -> int:
    """The sign that all the coefficients share, or else 0."""
    weights = polynomial.coeffs()
    return 0 if not weights else 1 if min(weights) > 0 else -1 if max(weights) < 0 else 0


@dataclass(frozen=True)
class Cut:
    """Divides the orthant where `scale` times the monomial with these `exponents` is 1.

    On each side one variable is replaced, so that the side becomes the whole orthant again.
    """

    above: int
    below: int
    scale: Fraction
    exponents: tuple[int, ...]

    def sides(self, ring: Any) -> Iterator[tuple[int, Polynomial, Polynomial]]:
        """The variable, and the numerator and denominator of what it becomes."""
        size = ring.nvars()
        require(self.scale > 0 and len(self.exponents) == size, "the cut is malformed")
        require(sum(self.exponents) == 0, "the cut is not homogeneous")
        require(max(map(abs, self.exponents)) <= MAX_EXPONENT, "the cut is too steep")
        for place, side in ((self.above, 1), (self.below, -1)):
            require(0 <= place < size and abs(self.exponents[place]) == 1, "the cut is not solved")
            own, x = self.exponents[place], ring.gen(place)
            powers = [-own * e * (i != place) for i, e in enumerate(self.exponents)]
            weight = self.scale**-own
            top = ring.term(weight.numerator, [max(e, 0) for e in powers])
            bottom = ring.term(weight.denominator, [max(-e, 0) for e in powers])
            # With m = top/bottom, x + m runs over all that is above m, and xm/(x + m) all below.
            if own == side:
                yield place, x * bottom + top, bottom
            else:
                yield place, x * top, x * bottom + top


@dataclass(frozen=True)
class Cell:
    """An orthant, in which a counterexample can lie only where `sign` is 1.

    The polynomials are homogeneous and not zero, with integer coefficients.
    """

    sign: Sign
    polynomials: Mapping[int, Polynomial]

    @classmethod
    def of(cls, sign: Sign, polynomials: Mapping[int, Polynomial]) -> Cell:
        sign = given(sign, {k: s for k, p in polynomials.items() if (s := evident_sign(p))})
        return cls(sign, {k: polynomials[k] for k in _mentioned(sign)})

    @property
    def ring(self) -> Any:
        require(self.polynomials, "the cell is not shown to be empty")
        return next(iter(self.polynomials.values())).context()

    def at(self, point: Sequence[int]) -> Sign:
        values = {k: p(*point) for k, p in self.polynomials.items()}
        return given(self.sign, {k: 1 if v > 0 else -1 for k, v in values.items() if v})

    def halves(self, cut: Cut) -> Iterator[Cell]:
        for side in cut.sides(self.ring):
            yield Cell.of(self.sign, {k: _moved(p, *side) for k, p in self.polynomials.items()})

    def text(self) -> str:
        """Equal texts mean cells that differ only in the order of the variables."""
        ring, size = self.ring, self.ring.nvars()

        def mark(place: int) -> list[int]:
            point = [1 + (i == place) for i in range(size)]
            return sorted(p(*point) for p in self.polynomials.values())

        order = sorted(range(size), key=mark)
        renamed = [ring.gen(order.index(i)) for i in range(size)]

        def written(sign: Sign) -> str:
            if isinstance(sign, int):
                return str(sign)
            if sign[0] == "of":
                return f"({self.polynomials[sign[1]].compose(*renamed)})"
            parts = [*map(written, sign[1:])]
            return f"{sign[0]}({','.join(parts if sign[0] == 'if' else sorted(parts))})"

        return written(self.sign)


def _moved(p: Polynomial, place: int, top: Polynomial, bottom: Polynomial) -> Polynomial:
    """A positive multiple of p, with top/bottom for one variable."""
    require(len(p) <= MAX_MONOMIALS, "the polynomial is too large")
    x = p.context().gen(place)
    total, power = p * 0, x**0
    for k in range(p.degrees()[place], -1, -1):
        weight, p = divmod(p, x**k)
        total, power = total * top + weight * power, power * bottom
    return total / total.term_content()
