"""Where to cut an orthant, so that its polynomials come to have coefficients of one sign.

A term of the wrong sign can be outweighed only by terms on both sides of it in the Newton polytope.
A cut along the line through them does that. Cutting at 1 is Euclid's algorithm, which in the end
makes a corner of each rational case of equality.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import dist, log2
from typing import NamedTuple

from flint import fmpz_poly

from workbench.kernel.orthant import Cell, Cut, Sign
from workbench.kernel.rational import Polynomial
from workbench.search.polynomials.corners import Direction, along, sides

Terms = dict[int, int]  # coefficients, by the exponents as the digits of a number
_BASE = 1 << 10
_DEPTH_OF_SHRINKING = 4
_MOST_VOTERS = 40
_FAR = 2.5  # the logarithm of a ratio from which it is not worth creeping up by cuts at 1


class Need(NamedTuple):
    """A polynomial that had best be positive, with a measure of how far it is from plainly so."""

    cost: float
    polynomial: Polynomial


def _code(exponents: Direction) -> int:
    total = 0
    for e in exponents:
        total = total * _BASE + int(e)
    return total


@cache
def _directions(size: int, *, wide: bool) -> list[Direction]:
    """Edges of the simplex, or else other short steps. Each has an entry 1."""
    if not wide:
        edges = combinations(range(size), 2)
        return [tuple((k == i) - (k == j) for k in range(size)) for i, j in edges]
    reach = 3 if size <= 4 else 2
    steps = (d for d in product(range(-reach, reach + 1), repeat=size) if not sum(d) and 1 in d)
    kept = (d for d in steps if 2 < sum(map(abs, d)) <= 2 * reach)
    return [d for d in kept if -1 not in d or d > tuple(-e for e in d)]


def needs(cell: Cell, sign: Sign, wanted: int, point: list[int]) -> list[Need] | None:
    """The cheapest polynomials whose signs at the point give the wanted one. None if none do."""
    if isinstance(sign, int):
        return [] if sign == wanted else None
    op, *parts = sign
    if op == "of":
        p = cell.polynomials[parts[0]] * wanted
        return [Need(_cost(p), p)] if p(*point) > 0 else None
    if op == "product":
        values = [1 if Cell(part, cell.polynomials).at(point) == 1 else -1 for part in parts]
        fits = values.count(-1) % 2 == (wanted < 0)
        options = [[*zip(parts, values, strict=True)]] if fits else []
    elif op == "all":
        options = [[(p, 1) for p in parts]] if wanted > 0 else [[(p, -1)] for p in parts]
    else:
        test, a, b = parts
        options = [[(a, wanted), (b, wanted)], [(test, 1), (a, wanted)], [(test, -1), (b, wanted)]]
    known = {pair: needs(cell, *pair, point) for pair in {p for pairs in options for p in pairs}}
    possible = (pairs for pairs in options if all(known[pair] is not None for pair in pairs))
    found = ([need for pair in pairs for need in known[pair] or ()] for pairs in possible)
    return min(found, key=lambda option: sum(need.cost for need in option), default=None)


def _cost(p: Polynomial) -> float:
    weights = p.coeffs()
    below, total = -sum(w for w in weights if w < 0), sum(map(abs, weights))
    # Where a corner of the Newton polytope is negative, so is the polynomial somewhere.
    corners = (line[0] for _, line in sides(p))
    return int(below * 1_000_000 // total) / 1e6 + (min(weights[0], weights[-1], *corners) < 0)


def _span(terms: Terms, code: int, step: int, reach: int) -> tuple[int, int] | None:
    """How far the positive terms go on each side of one that is not, if there are some on both."""
    sides = []
    for move in (-step, step):
        count = next((k for k in range(1, reach) if terms.get(code + k * move, 0) > 0), 0)
        if not count:
            return None
        sides.append(count)
    return sides[0], sides[1]


def _for_polynomial(p: Polynomial, recent: Counter[Direction]) -> Cut | None:
    """A cut that works on the negative terms which have the fewest ways to be outweighed."""
    size, reach = p.context().nvars(), int(p.total_degree()) + 1
    terms = {_code(e): int(c) for e, c in zip(p.monoms(), p.coeffs(), strict=True)}
    negative = [code for code, weight in terms.items() if weight < 0]
    negative = negative[:: 1 + len(negative) // _MOST_VOTERS]
    degrees = p.degrees()
    lines: dict[int, dict[Direction, tuple[int, int]]] = {code: {} for code in negative}
    for wide in (False, True):
        lonely = [code for code in negative if not lines[code]][: 6 if wide else None]
        for d in _directions(size, wide=wide) if lonely else ():
            if all(degree or not e for e, degree in zip(d, degrees, strict=True)):
                step = _code(d)
                for code in lonely:
                    if span := _span(terms, code, step, reach):
                        lines[code][d] = span
    votes: dict[Direction, float] = {}
    worst: dict[Direction, tuple[float, int, tuple[int, int]]] = {}
    for code, options in lines.items():
        for d, (low, high) in options.items():
            step = _code(d)
            ends = log2(terms[code - low * step]) * high + log2(terms[code + high * step]) * low
            depth = 2 ** min(log2(-terms[code]) - ends / (low + high), 2)
            vote = (0.1 + depth) / 8 ** len(options)
            votes[d] = votes.get(d, 0) + vote
            worst[d] = max(worst.get(d, (0, 0, (0, 0))), (vote, code, (low, high)))
    if not votes:
        return None
    d = max(votes, key=lambda d: votes[d] / (1 + recent[d]))
    return along(d, _scale(terms, worst[d][1], _code(d), reach))


def _scale(terms: Terms, code: int, step: int, reach: int) -> Fraction:
    """The value of the monomial at which the terms on one line are at their lowest."""
    line = [terms.get(code + k * step, 0) for k in range(-reach, reach + 1)]
    low = next(k for k in range(reach, -1, -1) if line[k] > 0)
    high = next(k for k in range(reach, len(line)) if line[k] > 0)
    p = fmpz_poly(line[next(k for k, weight in enumerate(line) if weight) :])
    for factor, _ in p.gcd(p.derivative()).factor()[1]:
        if factor.degree() == 1 and factor[0] * factor[1] < 0:
            return Fraction(-int(factor[0]), int(factor[1]))
    middle = (log2(line[low]) - log2(line[high])) / (high - low)
    # The coefficients of a form that is level grow like binomial ones, which is no imbalance.
    ends = [k for k, weight in enumerate(line) if weight]
    whole = (log2(abs(line[ends[0]])) - log2(abs(line[ends[-1]]))) / (ends[-1] - ends[0])
    least = min(middle, whole, key=abs) if middle * whole > 0 else 0
    return Fraction(2) ** int(least) if abs(least) > _FAR else Fraction(1)


def for_wall(p: Polynomial) -> Cut:
    """A cut through a point at which a linear form with both signs vanishes."""
    weights = {e.index(1): int(c) for e, c in p.terms()}
    high, low = max(weights, key=weights.__getitem__), min(weights, key=weights.__getitem__)
    d = tuple((k == high) - (k == low) for k in range(p.context().nvars()))
    return Cut(high, low, Fraction(weights[high], -weights[low]), d)


def chosen(cell: Cell, needs: list[Need], taken: list[Cut]) -> Cut:
    """Walls come first, as cuts remove them for good. `taken` are the cuts that made the cell."""
    for p in cell.polynomials.values():
        if p.total_degree() == 1:
            return for_wall(p)
    recent = Counter(cut.exponents for cut in taken[-3:])
    # A curve that really crosses the cell is no guide. The cell must just become smaller.
    is_crossed = len(taken) >= _DEPTH_OF_SHRINKING and any(need.cost >= 1 for need in needs)
    for need in () if is_crossed else sorted(needs, key=lambda need: -need.cost):
        if cut := _for_polynomial(need.polynomial, recent):
            return cut
    return _across_longest_edge(cell, taken)


def _across_longest_edge(cell: Cell, taken: list[Cut]) -> Cut:
    """In `taken`, the variable that was replaced is always `above`. Curved cuts are ignored."""
    used = [any(d) for d in zip(*(p.degrees() for p in cell.polynomials.values()), strict=True)]
    corners = [[float(i == j) for j in range(len(used))] for i in range(len(used))]
    for cut in taken:
        if sum(map(abs, cut.exponents)) == 2:
            weight = float(cut.scale) ** -cut.exponents[cut.above]
            pairs = zip(corners[cut.below], corners[cut.above], strict=True)
            corners[cut.below] = [a + weight * b for a, b in pairs]
    sizes = [sum(corner) for corner in corners]
    places = [[x / size for x in corner] for corner, size in zip(corners, sizes, strict=True)]
    edges = combinations((i for i, is_used in enumerate(used) if is_used), 2)
    i, j = max(edges, key=lambda edge: dist(places[edge[0]], places[edge[1]]))
    d = tuple((k == i) - (k == j) for k in range(len(used)))
    return along(d, Fraction(2) ** int(log2(sizes[j] / sizes[i])))
