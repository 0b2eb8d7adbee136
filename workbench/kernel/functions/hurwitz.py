"""Hurwitz's zeta function, and Bernoulli's numbers and polynomials.

The records rest on Hurwitz's zeta function and Bernoulli's polynomials (DLMF 24.2, 24.4, 25.6,
25.11).
"""

from __future__ import annotations

from functools import partial
from math import comb, factorial, floor

from flint import arb

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import MAX_SHIFT, Algebra
from workbench.kernel.asymptotics import Expansion, of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.binders import natural
from workbench.kernel.context import ANY
from workbench.kernel.errors import require
from workbench.kernel.functions.edges import are_fixed, falls_to_zero
from workbench.kernel.functions.record import Function, define
from workbench.kernel.functions.zeta import bernoulli
from workbench.kernel.interval import POSITIVE, SIGNS, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, ONE, PI, ZERO, Term, call, rel

MAX_DEGREE = 100


def _enclosure(s: Ball, a: Ball) -> Ball:
    need(a > 0 and (s < 1 or s > 1) and ball.is_moderate(s))
    return ball.of_monotone(s.zeta, a) if s > 1 else s.zeta(a)


def _range(s: Interval, a: Interval) -> Interval | None:
    if not (s[0] > 1 and a[0] >= 0):
        return None
    f = partial(interval.at, "hurwitz", interval.as_ball(s))
    return interval.meet(interval.by_ends(f, a, -1), POSITIVE)


def _normal_form(algebra: Algebra, s: Term, a: Term) -> Ratio:
    n, z = algebra.whole(s), algebra.of(a)
    if n is not None and 2 <= n <= MAX_DEGREE:
        return algebra.of((-1) ** n * call("polygamma", n - 1, a) / factorial(n - 1))
    if n is not None and -MAX_DEGREE < n <= 0:
        return algebra.of(call("bernpoly", 1 - n, a) / (n - 1))
    value, order = z.rational(), algebra.of(s).term()
    small = value is not None and 0 < value <= MAX_SHIFT
    steps = 1 + floor(-(value or 0)) if small else algebra.shift(("hurwitz", order), z)
    base = (z + steps).term()
    if base is ONE or base is HALF:
        result = algebra.of(call("zeta", s) * (ONE if base is ONE else t.power(2, s) - 1))
    else:
        result = algebra.ring.generator(call("hurwitz", order, base))
    for j in range(min(steps, 0), max(steps, 0)):
        result += algebra.of((a + j) ** -s) * (1 if steps > 0 else -1)
    return result


def _expansion(expansion: Expansion, s: Term, a: Term) -> Series | None:
    require(expansion.context.holds(rel(s, "!=", 1)), "the order may be at the pole")
    if are_fixed(expansion, s) and falls_to_zero(expansion, a):
        return expansion.of(a**-s + call("hurwitz", s, a + 1))
    return None


def _at_infinity(side: int, length: int, s: Term, a: Term) -> Term | None:
    """DLMF 25.11.43. Dividing by a term that holds the variable shows that s != 1."""
    ks = range(2, length + 1, 2)
    terms = (bernoulli(k) / factorial(k) * call("rf", s, k - 1) * a ** (1 - k) for k in ks)
    rest = of_size(a ** -(2 * len(ks) + 1))
    return a**-s * t.add(1 / ((s - 1) / a), HALF, *terms, rest) if side > 0 else None


def _number_domain(n: Term) -> Term:
    """B_1 is -1/2 in the DLMF and 1/2 in SymPy."""
    return t.both(natural(n), rel(n, "!=", 1))


def _number_ball(n: Ball) -> Ball:
    need(n >= 0 and n != 1)
    return arb.bernoulli(ball.whole(n))


def _number_form(algebra: Algebra, n: Term) -> Ratio:
    if (whole := algebra.whole(n)) is not None and 0 <= whole <= 30 * MAX_DEGREE:
        return algebra.ring.constant(bernoulli(whole))
    size = call("factorial", n) * call("zeta", n) / (2 * PI) ** n
    return algebra.of(-2 * size * call("cos", PI * n / 2))


def _polynomial_ball(n: Ball, x: Ball) -> Ball:
    need(n >= 0 and ball.is_moderate(n))
    return x.bernoulli_poly(ball.whole(n))


def _polynomial_series(n: Ball, x: Ball) -> Ball:
    degree = ball.whole(n)
    need(0 <= degree <= MAX_DEGREE)
    slopes = (comb(degree, j) * x[0].bernoulli_poly(degree - j) for j in range(degree + 1))
    return ball.composed([*slopes], x)


def _polynomial_form(algebra: Algebra, n: Term, x: Term) -> Ratio | None:
    degree = algebra.whole(n)
    if degree is not None and 0 <= degree <= MAX_DEGREE:
        terms = (comb(degree, k) * bernoulli(degree - k) * x**k for k in range(degree + 1))
        return algebra.of(t.add(*terms))
    point = algebra.of(x).term()
    if point in (ZERO, HALF, ONE) and algebra.holds(n - 1, "!="):
        return algebra.of(call("bernoulli", n) * (t.power(2, 1 - n) - 1 if point is HALF else 1))
    return None


define(
    Function(
        name="hurwitz",
        domain=lambda s, a: t.both(rel(s, "!=", 1), rel(a, ">", 0)),
        agreed=lambda s, a: rel(a, ">", 0),
        slope=lambda s, a: -s * call("hurwitz", s + 1, a),
        # The formula for the slope fails for s = 0.
        smooth_on=lambda s, a: t.both(rel(s, "!=", 1), rel(s, "!=", 0), rel(a, ">", 0)),
        is_continuous=True,
        ball=_enclosure,
        series=partial(ball.by_slope, "hurwitz", lambda a: a > 0),
        range=_range,
        signs=lambda known, s, a: SIGNS[">"] if known.signs(s - 1) <= SIGNS[">"] else ANY,
        normal_form=_normal_form,
        expansion=_expansion,
        at_infinity=_at_infinity,
    ),
    Function(
        name="bernoulli",
        domain=_number_domain,
        agreed=_number_domain,
        ball=_number_ball,
        normal_form=_number_form,
    ),
    Function(
        name="bernpoly",
        domain=lambda n, x: natural(n),
        agreed=lambda n, x: natural(n),
        slope=lambda n, x: ZERO if n is ZERO else n * call("bernpoly", n - 1, x),
        smooth_on=lambda n, x: natural(n if n is ZERO else n - 1),
        is_continuous=True,
        ball=_polynomial_ball,
        series=_polynomial_series,
        normal_form=_polynomial_form,
    ),
)
