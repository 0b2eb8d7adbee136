"""The polylogarithm Li_s(x), the sum of x^k/k^s from k = 1, continued to every x < 1.

The record rests on the polylogarithm's series, derivative and special values (DLMF 25.12).
"""

from __future__ import annotations

from functools import partial
from math import comb, factorial

from flint import arb, ctx

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import SIGNS, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.term import HALF, ONE, PI, ZERO, Term, call, rel

MAX_ORDER = 40


def _domain(s: Term, x: Term) -> Term:
    return t.either(rel(x, "<", 1), t.both(rel(x, "<=", 1), rel(s, ">", 1)))


def _agreed(s: Term, x: Term) -> Term:
    """For s <= 1, some give zeta(s) at 1, and a rational function beyond it."""
    return t.either(rel(x, "<", 1), rel(s, ">", 1))


def _enclosure(s: Ball, x: Ball) -> Ball:
    need(ball.is_moderate(s))
    if x == 1 and s > 1:
        return s.zeta()
    need(x < 1)
    return ball.of_monotone(lambda y: y.polylog(s), x) if s >= 0 or x >= 0 else x.polylog(s)


def _series(s: Ball, x: Ball) -> Ball:
    need(isinstance(s, arb) and x[0] < 1)
    if not (s.is_integer() and 0 <= s <= MAX_ORDER and 4 * abs(x[0]) < 3):
        return ball.by_slope("polylog", lambda y: y < 0 or y > 0, s, x)
    # The formula for the slope has a hole at 0, so differentiate the sum term by term.
    n, slopes = ball.whole(s), []
    for j in range(1, ctx.cap):
        slopes.append(x[0].hypgeom([j + 1] + [j] * n, [j + 1] * n) / j**n)
    return ball.composed([_enclosure(s, x[0]), *slopes], x)


def _range(s: Interval, x: Interval) -> Interval | None:
    if not (s[0] >= 0 or x[0] >= 0):
        return None
    below_one = interval.meet(x, (interval.NEG_INF, interval.ONE))
    return interval.by_ends(partial(interval.at, "polylog", interval.as_ball(s)), below_one)


def _signs(known: Context, s: Term, x: Term) -> Signs:
    is_rising = known.signs(s) <= SIGNS[">="] or known.signs(x) <= SIGNS[">="]
    return known.signs(x) if is_rising else ANY


def _rational(n: int, x: Term) -> Term:
    """The order -n, by the differences of k^n."""
    weights = (
        sum((-1) ** (j - i) * comb(j, i) * (i + 1) ** n for i in range(j + 1)) for j in range(n + 1)
    )
    return t.add(*(w * (x / (1 - x)) ** (j + 1) for j, w in enumerate(weights)))


def _normal_form(algebra: Algebra, s: Term, x: Term) -> Ratio | None:
    n, point = algebra.whole(s), algebra.of(x).rational()
    if n is not None and -MAX_ORDER <= n <= 1:
        return algebra.of(-call("log", 1 - x) if n == 1 else _rational(-n, x))
    if point in (0, 1):
        return algebra.of(call("zeta", s) if point else ZERO)
    if point == -1 and algebra.holds(s - 1, "!="):
        return algebra.of((t.power(2, 1 - s) - 1) * call("zeta", s))
    if point == HALF.value and n in (2, 3):
        u = call("log", 2)
        third = 7 * call("zeta", 3) / 8 - PI**2 * u / 12 + u**3 / 6
        return algebra.of(PI**2 / 12 - u**2 / 2 if n == 2 else third)
    return None


def _at_singularity(point: Term, length: int, s: Term, x: Term) -> Term | None:
    """DLMF 25.12.10, and 25.12.12 with its limit at the integers."""
    if point is ZERO:
        terms = (x**k * t.power(k, -s) for k in range(2, length))
        return t.add(x, *terms, of_size(x ** max(length, 2)))
    if point is not ONE or s.op != "num" or abs(s.value) > MAX_ORDER:
        return None
    u, count = call("log", x), max(length, int(s.value) + 1)
    if t.is_whole(s) and s.value >= 1:
        n = int(s.value) - 1
        singular = u**n / factorial(n) * (call("harmonic", n) - call("log", -u))
    else:  # The logarithm shows that x < 1.
        singular = call("gamma", 1 - s) * call("exp", (s - 1) * call("log", -u))
    terms = (call("zeta", s - k) * u**k / factorial(k) for k in range(count) if s.value != k + 1)
    return t.add(singular, *terms, of_size(u**count))


def _at_infinity(side: int, length: int, s: Term, x: Term) -> Term | None:
    """The inversion formula, DLMF 25.12.4 and 25.12.13."""
    if side > 0 or not (t.is_whole(s) and 1 <= s.value <= MAX_ORDER):
        return None
    n, u = int(s.value), call("log", -x)
    evens = range(0, n + 1, 2)
    terms = (
        (t.power(2, 2 - k) - 2) * call("zeta", k) * u ** (n - k) / factorial(n - k) for k in evens
    )
    return t.add(*terms, -((-1) ** n) * call("polylog", s, 1 / x))


define(
    Function(
        name="polylog",
        domain=_domain,
        agreed=_agreed,
        slope=lambda s, x: call("polylog", s - 1, x) / x,
        smooth_on=lambda s, x: t.both(rel(x, "<", 1), rel(x, "!=", 0)),  # or that formula fails
        is_continuous=True,
        ball=_enclosure,
        series=_series,
        range=_range,
        signs=_signs,
        normal_form=_normal_form,
        at_infinity=_at_infinity,
        at_singularity=_at_singularity,
    )
)
