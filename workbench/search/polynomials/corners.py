"""Curves that touch an edge of a cell at a corner, and which straight cuts never part.

Each shows as a slanted side of a Newton polygon, at whose ends the signs differ.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from math import gcd, log2

from workbench.kernel.orthant import Cell, Cut
from workbench.kernel.rational import Polynomial

Direction = tuple[int, ...]
_Point = tuple[int, int]
_OFFSETS = (2, -2, 1, -1)  # from a curve, in powers of 2


def along(d: Direction, value: Fraction) -> Cut:
    """The cut where the monomial has this value. One of its exponents is 1."""
    above = d.index(1)
    return Cut(above, d.index(-1) if -1 in d else above, 1 / value, d)


def _turns_left(a: _Point, b: _Point, c: _Point) -> bool:
    return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])


def sides(p: Polynomial) -> Iterator[tuple[Direction, list[int]]]:
    """The step along each side of the polygon, if p has three variables, and the terms there."""
    used = [i for i, degree in enumerate(p.degrees()) if degree]
    if len(used) != 3:
        return
    terms = {(int(e[used[0]]), int(e[used[1]])): int(c) for e, c in p.terms()}
    for points in (sorted(terms), sorted(terms, reverse=True)):
        chain: list[_Point] = []
        for point in points:
            while len(chain) > 1 and not _turns_left(chain[-2], chain[-1], point):
                chain.pop()
            chain.append(point)
        for (x, y), (u, v) in pairwise(chain):
            count = gcd(u - x, v - y)
            dx, dy = (u - x) // count, (v - y) // count
            step = dict(zip(used, (dx, dy, -dx - dy), strict=True))
            line = [terms.get((x + k * dx, y + k * dy), 0) for k in range(count + 1)]
            yield tuple(step.get(i, 0) for i in range(p.context().nvars())), line


def cuts_beside_curves(cell: Cell) -> Iterator[Cut]:
    """Those of the simplest polynomials first."""
    for p in sorted(cell.polynomials.values(), key=len):
        for d, line in sides(p):
            if min(line) < 0 < max(line) and sum(map(abs, d)) > 2 and {1, -1} & set(d):
                if 1 not in d:
                    d, line = tuple(-e for e in d), line[::-1]
                root = (log2(abs(line[0])) - log2(abs(line[-1]))) / (len(line) - 1)
                yield from (along(d, Fraction(2) ** (round(root) + k)) for k in _OFFSETS)
