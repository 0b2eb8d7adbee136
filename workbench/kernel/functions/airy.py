"""Airy's functions Ai and Bi, and their derivatives.

The records rest on Airy's equation, initial values and expansions (DLMF 9.2, 9.7).
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from workbench.kernel import ball, interval
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import of_size
from workbench.kernel.ball import Ball
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.functions.record import Function, define, everywhere
from workbench.kernel.interval import SIGNS, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.term import HALF, PI, Term, call, power


def _airy(base: str, growth: int, order: int) -> Function:
    """Derivative number `order` of the solution that grows (1) or decays (-1)."""
    name, sign = base + "prime" * order, growth**order  # its sign on the positive axis
    size = Fraction(2 * order - 1, 4)

    def enclosure(x: Ball) -> Ball:
        def f(y: Ball) -> Ball:
            return y.airy_bi(order) if growth > 0 else y.airy_ai(order)

        return ball.of_monotone(f, x) if x >= 0 else f(x)

    def values(x: Interval) -> Interval | None:
        if not x[0] >= 0:
            return None
        return interval.by_ends(partial(interval.at, name), x, sign * growth)

    def signs(known: Context, x: Term) -> Signs:
        return frozenset((sign,)) if known.signs(x) <= SIGNS[">="] else ANY

    def at_zero(algebra: Algebra, x: Term) -> Ratio | None:
        third = Fraction(2 - order, 3)
        value = sign * power(3, Fraction(growth + 1, 4) - third) * call("rgamma", third)
        return algebra.of(value) if algebra.whole(x) == 0 else None

    def at_infinity(side: int, length: int, x: Term) -> Term:
        if side < 0:
            return of_size((-x) ** size)
        phase = 2 * x ** (3 * HALF) / 3
        first: Term = sign * call("exp", growth * phase) * x**size * (growth + 3) / (4 * PI**HALF)
        return first * (1 + growth * Fraction(5 - 12 * order, 72) / phase + of_size(x**-3))

    return Function(
        name=name,
        domain=everywhere,
        slope=lambda x: x * call(base, x) if order else call(f"{base}prime", x),
        is_analytic=True,
        ball=enclosure,
        series=partial(ball.by_slope, name, lambda x: True),
        range=values,
        signs=signs,
        normal_form=at_zero,
        at_infinity=at_infinity,
    )


define(*(_airy(*kind, order) for kind in (("airyai", -1), ("airybi", 1)) for order in (0, 1)))
