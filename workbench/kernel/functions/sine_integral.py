"""The sine integral Si, of sinc from 0, and the cosine integral Ci, of cos(t)/t from oo.

The records rest on the sine integral's derivative and series (DLMF 6.2, 6.6, 6.12).
"""

from __future__ import annotations

from functools import partial
from math import factorial

from flint import arb, arb_series

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.functions.record import Function, define, everywhere
from workbench.kernel.interval import Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.term import PI, ZERO, Term, call, rel


def _series(x: Ball) -> Ball:
    slopes = ball.function("sinc", arb_series([x[0], 1], prec=x.prec)).coeffs()
    return ball.composed([x[0].si(), *(c / j for j, c in enumerate(slopes, 1))], x)


def _range(x: Interval) -> Interval:
    """It rises from -pi to pi, where it is greatest. For x > 0 it is within 2/x of pi/2."""
    if interval.magnitude(x)[1] <= 3:
        return interval.by_ends(partial(interval.at, "Si"), x)
    if x[1] < 0:
        return interval.negative(_range(interval.negative(x)))
    peak = interval.around(arb.pi().si())[1]
    outer = interval.negative((peak, peak))[0], peak
    if x[0] > 0:
        outer = interval.meet(outer, interval.around(arb.pi() / 2 + arb(0, 2) / x[0]))
    return interval.meet(outer, interval.at("Si", interval.as_ball(x)))


def _normal_form(algebra: Algebra, x: Term) -> Ratio | None:
    u = algebra.of(x)
    if u.top.is_zero():
        return u
    return algebra.of(-call("Si", (u * -1).term())) if u.top.leading_coefficient() < 0 else None


def _at_infinity(side: int, length: int, x: Term) -> Term:
    """DLMF 6.2.19, 6.12.3, 6.12.4."""
    return side * PI / 2 - call("cos", x) / x + of_size(x**-2)


def _at_zero(point: Term, length: int, x: Term) -> Term | None:
    """DLMF 6.6.5."""
    odd = range(1, 2 * length, 2)
    terms = ((-1) ** (n // 2) * x**n / (n * factorial(n)) for n in odd)
    return t.add(*terms, of_size(x ** (2 * length + 1))) if point is ZERO else None


def _cosine_ball(x: Ball) -> Ball:
    need(x > 0)
    return x.ci()


def _cosine_range(x: Interval) -> Interval | None:
    """It rises to pi/2, where it is greatest. For x > 0 it is within 2/x of 0."""
    if x[0] >= 0 and 2 * x[1] <= 3:
        return interval.by_ends(partial(interval.at, "Ci"), x)
    outer = interval.NEG_INF, interval.around((arb.pi() / 2).ci())[1]
    if x[0] > 0:
        outer = interval.meet(outer, interval.around(arb(0, 2) / x[0]))
    return interval.meet(outer, interval.at("Ci", interval.as_ball(x)))


def _cosine_at_zero(point: Term, length: int, x: Term) -> Term | None:
    """DLMF 6.6.6."""
    terms = ((-1) ** (n // 2) * x**n / (n * factorial(n)) for n in range(2, 2 * length, 2))
    rest = of_size(x ** (2 * length))
    return t.add(t.EULER, call("log", x), *terms, rest) if point is ZERO else None


define(
    Function(
        name="Si",
        domain=everywhere,
        slope=lambda x: call("sinc", x),
        is_analytic=True,
        ball=arb.si,
        series=_series,
        range=_range,
        bounds=(-2, 2),
        signs=lambda known, x: known.signs(x),
        normal_form=_normal_form,
        at_infinity=_at_infinity,
        at_singularity=_at_zero,
    ),
    Function(
        name="Ci",
        domain=lambda x: rel(x, ">", 0),
        agreed=lambda x: rel(x, ">=", 0),
        slope=lambda x: call("cos", x) / x,
        is_analytic=True,
        ball=_cosine_ball,
        series=partial(ball.by_slope, "Ci", lambda x: x > 0),
        range=_cosine_range,
        bounds=(None, 1),
        at_infinity=lambda side, length, x: (
            call("sin", x) / x + of_size(x**-2) if side > 0 else None
        ),
        at_singularity=_cosine_at_zero,
    ),
)
