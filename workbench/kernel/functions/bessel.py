"""Bessel's functions J and Y, and the modified ones I and K.

The records rest on the derivatives and expansions of Bessel's functions (DLMF 10.6, 10.29, 10.40).
"""

from __future__ import annotations

from functools import partial
from math import comb, factorial

from flint import arb, ctx

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import Expansion, of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.functions.edges import are_fixed, falls_to_zero
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import POSITIVE, SIGNS, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, PI, Term, call, rel

# Twice the slope has the orders below and above with these weights.
_SLOPES = {"besselj": (1, -1), "bessely": (1, -1), "besseli": (1, 1), "besselk": (-1, -1)}


def _domain(order: Term, x: Term) -> Term:
    at_zero = t.both(rel(x, ">=", 0), rel(order, ">=", 0))
    return t.either(rel(x, ">", 0), call("integer", order), at_zero)


def _smooth_on(order: Term, x: Term) -> Term:
    return t.either(rel(x, ">", 0), call("integer", order))


def _is_positive(order: Term, x: Term) -> Term:
    return rel(x, ">", 0)


def _slope(name: str, order: Term, x: Term) -> Term:
    below, above = _SLOPES[name]
    return (below * call(name, order - 1, x) + above * call(name, order + 1, x)) / 2


def _series(name: str, order: Ball, x: Ball) -> Ball:
    """DLMF 10.6.7, 10.29.5. Where the neighbouring orders have balls, all are analytic."""
    need(isinstance(order, arb))
    (below, above), reach = _SLOPES[name], range(1 - ctx.cap, ctx.cap)
    values = {j: ball.function(name, order + j, x[0]) for j in reach}
    slopes = (
        sum(comb(n, j) * below ** (n - j) * above**j * values[2 * j - n] for j in range(n + 1))
        for n in range(ctx.cap)
    )
    return ball.composed([slope / (2**n * factorial(n)) for n, slope in enumerate(slopes)], x)


def _ball_of_j(order: Ball, x: Ball) -> Ball:
    need(x > 0 or order.is_integer())
    return x.bessel_j(order)


def _ball_of_y(order: Ball, x: Ball) -> Ball:
    need(x > 0 and ball.is_moderate(order))
    return x.bessel_y(order)


def _ball_of_i(order: Ball, x: Ball) -> Ball:
    need((x > 0 or order.is_integer()) and ball.is_moderate(order))
    if x > 0 and order >= 0:
        return ball.of_monotone(lambda y: y.bessel_i(order), x)
    return x.bessel_i(order)


def _ball_of_k(order: Ball, x: Ball) -> Ball:
    need(x > 0 and ball.is_moderate(order))
    return ball.of_monotone(lambda y: y.bessel_k(order), x)


def _range_of_j(order: Interval, x: Interval) -> Interval | None:
    """DLMF 10.14.1, with 10.4.1 for a negative integer order."""
    if not (order[0] >= 0 or (order[0] == order[1] and order[0].is_integer())):
        return None
    return interval.meet(interval.at("besselj", *map(interval.as_ball, (order, x))), interval.UNIT)


def _modified_range(name: str, direction: int, order: Interval, x: Interval) -> Interval | None:
    """DLMF 10.37: I rises for an order >= 0, and K falls."""
    if direction > 0 and order[0] == order[1] and (order[0] / 2).is_integer():
        x = interval.magnitude(x)
    if not (x[0] >= 0 and (direction < 0 or order[0] >= 0)):
        return None
    f = partial(interval.at, name, interval.as_ball(order))
    return interval.meet(interval.by_ends(f, x, direction), POSITIVE)


def _signs_of_i(known: Context, order: Term, x: Term) -> Signs:
    if not (known.signs(order + 1) <= SIGNS[">"] and known.signs(x) <= SIGNS[">="]):
        return ANY
    return known.signs(x) | SIGNS[">"]


def _even_in_the_order(algebra: Algebra, order: Term, x: Term) -> Ratio | None:
    """DLMF 10.27.3."""
    v = algebra.of(order)
    is_negative = not v.top.is_zero() and v.top.leading_coefficient() < 0
    return algebra.of(call("besselk", (v * -1).term(), x)) if is_negative else None


def _power_series(sign: int, expansion: Expansion, order: Term, x: Term) -> Series | None:
    """DLMF 10.2.2, 10.25.2. An integer order is left to Taylor's theorem."""
    if expansion.context.is_integer(order) or not are_fixed(expansion, order):
        return None
    if not falls_to_zero(expansion, x):
        return None
    ks = range(expansion.length)
    terms = ((sign * x**2 / 4) ** k * call("rgamma", order + k + 1) / factorial(k) for k in ks[1:])
    rest = of_size(x ** (2 * len(ks)))
    return expansion.of((x / 2) ** order * t.add(call("rgamma", order + 1), *terms, rest))


def _singular_part(scale: Term, expansion: Expansion, order: Term, x: Term) -> Series | None:
    """DLMF 10.7.1, 10.7.4, 10.31.1. The next term is within a logarithm of x^2 or x^(2*order)."""
    if not (are_fixed(expansion, order) and falls_to_zero(expansion, x)):
        return None
    side = expansion.context.sign(order)
    if side == 0:
        return expansion.of(scale * (of_size(x) - call("log", x / 2) - t.EULER))
    if side != 1:
        return None
    rest = of_size(
        x if expansion.context.holds(rel(order, ">=", 1)) else x ** (order / (order + 1))
    )
    return expansion.of(scale * call("gamma", order) / 2 * (x / 2) ** -order * (1 + rest))


def _oscillating(side: int, length: int, order: Term, x: Term) -> Term | None:
    """DLMF 10.7.8."""
    return of_size(x**-HALF) if side > 0 else None


def _exponential(sign: int, side: int, length: int, order: Term, x: Term) -> Term | None:
    """DLMF 10.40.1 for I, with the sign 1, and 10.40.2 for K."""
    terms = [t.ONE]
    for k in range(1, length):
        terms.append(terms[-1] * -sign * (4 * order**2 - (2 * k - 1) ** 2) / (8 * k * x))
    size = call("exp", sign * x) * (2 * x) ** -HALF * PI ** (-sign * HALF)
    return size * t.add(*terms, of_size(x**-length)) if side > 0 else None


define(
    Function(
        name="besselj",
        domain=_domain,
        agreed=_domain,
        slope=partial(_slope, "besselj"),
        smooth_on=_smooth_on,
        ball=_ball_of_j,
        series=partial(_series, "besselj"),
        range=_range_of_j,
        expansion=partial(_power_series, -1),
        at_infinity=_oscillating,
    ),
    Function(
        name="bessely",
        domain=_is_positive,
        agreed=_is_positive,
        slope=partial(_slope, "bessely"),
        is_analytic=True,
        ball=_ball_of_y,
        series=partial(_series, "bessely"),
        expansion=partial(_singular_part, -2 / PI),
        at_infinity=_oscillating,
    ),
    Function(
        name="besseli",
        domain=_domain,
        agreed=_domain,
        slope=partial(_slope, "besseli"),
        smooth_on=_smooth_on,
        ball=_ball_of_i,
        series=partial(_series, "besseli"),
        range=partial(_modified_range, "besseli", 1),
        signs=_signs_of_i,
        expansion=partial(_power_series, 1),
        at_infinity=partial(_exponential, 1),
    ),
    Function(
        name="besselk",
        domain=_is_positive,
        agreed=lambda order, x: rel(x, ">=", 0),
        slope=partial(_slope, "besselk"),
        is_analytic=True,
        ball=_ball_of_k,
        series=partial(_series, "besselk"),
        range=partial(_modified_range, "besselk", -1),
        bounds=(0, None),
        signs=lambda known, order, x: SIGNS[">"],
        normal_form=_even_in_the_order,
        expansion=partial(_singular_part, t.ONE),
        at_infinity=partial(_exponential, -1),
    ),
)
