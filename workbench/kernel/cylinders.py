"""A point in each region into which some polynomials cut the positive orthant.

This is the cylindrical decomposition for open cells (McCallum, *Solving polynomial strict
inequalities using cylindrical algebraic decomposition*, 1993). Over a connected set where no
leading or constant coefficient, discriminant or resultant vanishes, the positive roots in one
variable are continuous, and keep their number and their order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from math import lcm, prod

from flint import fmpq, fmpq_poly, fmpz_poly

from workbench.kernel.orthant import Cell, evident_sign
from workbench.kernel.rational import Polynomial

Watch = Callable[[list[Polynomial]], None]  # is shown each set before it is projected


def is_empty(cell: Cell, watch: Watch = lambda _: None) -> bool:
    """Whether the cell's sign is -1 at every generic point."""
    size = cell.ring.nvars()
    degrees = [max(p.degrees()[i] for p in cell.polynomials.values()) for i in range(size)]
    # The polynomials are homogeneous, so one variable may be 1.
    *places, fixed = sorted((i for i in range(size) if degrees[i]), key=degrees.__getitem__)
    flat = [p.subs({fixed: 1}) for p in cell.polynomials.values()]
    for point in _points(flat, places, watch):
        scale = lcm(*(value.denominator for value in point.values()))
        if cell.at([int(point.get(i, 1) * scale) for i in range(size)]) != -1:
            return False
    return True


def _points(
    polynomials: Iterable[Polynomial], places: list[int], watch: Watch
) -> Iterator[dict[int, Fraction]]:
    if not places:
        yield {}
        return
    place, *others = places
    split = (
        p.factor() if others else p.factor_squarefree() for p in polynomials if not evident_sign(p)
    )
    factors = {str(f): f for _, found in split for f, _ in found}
    mixed = [f for f in factors.values() if not evident_sign(f)]
    moving = [f for f in mixed if f.degrees()[place]]
    shadows = []
    if others:
        watch(moving)
        shadows += [f.subs({place: 0}) for f in mixed]
        shadows += [f // f.context().gen(place) ** f.degrees()[place] for f in moving]
        shadows += [f.discriminant(place) for f in moving if f.degrees()[place] > 1]
        shadows += [f.resultant(g, place) for f, g in combinations(moving, 2)]
    for point in _points(shadows, others, watch):
        line = prod((_on_line(f, place, point) for f in moving), start=fmpz_poly([1]))
        yield from ({**point, place: value} for value in between_roots(line))


def _on_line(p: Polynomial, place: int, point: dict[int, Fraction]) -> fmpz_poly:
    values = [(i, fmpq(*value.as_integer_ratio())) for i, value in point.items()]
    weights = [fmpq(0)] * (p.degrees()[place] + 1)
    for exponents, weight in p.terms():
        weights[exponents[place]] += prod((v ** exponents[i] for i, v in values), start=weight)
    return fmpq_poly(weights).numer()


def between_roots(p: fmpz_poly) -> list[Fraction]:
    """A number in each interval into which the roots of p, which is not 0, cut the positive axis.

    By Descartes' rule, 0 or 1 changes of sign mean as many positive roots.
    """
    found: list[Fraction] = []
    # Each holds a multiple of p((a*x + b)/(c*x + d)), which is about the interval from b/d to a/c.
    pending = [(p // p.gcd(p.derivative()), 1, 0, 0, 1)]
    while pending:
        q, a, b, c, d = pending.pop()
        signs = [weight > 0 for weight in q.coeffs() if weight]
        changes = sum(signs[i] != signs[i - 1] for i in range(1, len(signs)))
        if changes == 1 and b and c:
            found += [Fraction(b, d)] * (not found) + [Fraction(a, c)]
        elif changes:
            k = 1  # Where the interval is cut must be no root.
            while not q(k):
                k += 1
            lower = fmpz_poly(q(fmpz_poly([0, k])).coeffs()[::-1])(fmpz_poly([1, 2 * k]))
            pending.append((q(fmpz_poly([k, 2])), 2 * a, a * k + b, 2 * c, c * k + d))
            lower = fmpz_poly(lower.coeffs()[::-1])
            pending.append((lower, a * k + b, 2 * k * b, c * k + d, 2 * k * d))
    return found or [Fraction(1)]
