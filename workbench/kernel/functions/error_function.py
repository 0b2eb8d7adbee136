"""The error function, its complement and its inverse, and the normal distribution function.

The records rest on the error function's derivative and asymptotic series (DLMF 7.2, 7.12).
"""

from __future__ import annotations

from functools import partial
from math import prod

from flint import arb

from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import Expansion, of_size
from workbench.kernel.ball import Ball, by_slope, from_arb, need
from workbench.kernel.functions.edges import falls_to_zero
from workbench.kernel.functions.record import Function, Monotone, define, everywhere
from workbench.kernel.interval import SIGNS
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, PI, Term, call, rel


def _reflected(algebra: Algebra, x: Term) -> Ratio | None:
    u = algebra.of(x)
    if u.top.is_zero():
        return u + 1
    if "erfinv" in x.ops and u.term().op == "erfinv":
        return algebra.of(1 - u.term().args[0])
    return (
        algebra.of(2 - call("erfc", (u * -1).term())) if u.top.leading_coefficient() < 0 else None
    )


def _partial_sum(count: int, x: Term) -> tuple[Term, Term]:
    """DLMF 7.12.1, 7.12(i)."""
    first, ks = call("exp", -(x**2)) / (x * PI**HALF), range(1, count + 2)
    terms = [first * prod(range(1, 2 * k - 2, 2)) * (-2 * x**2) ** (1 - k) for k in ks]
    return t.add(*terms[:-1]), terms[-1]


def _at_infinity(side: int, length: int, x: Term) -> Term:
    total, following = _partial_sum(length, x)
    return total + of_size(following) if side > 0 else 2 - call("erfc", -x)


def _inverse_ball(x: Ball) -> Ball:
    need(-1 < x < 1)
    return x.erfinv()


def _inverse_form(algebra: Algebra, x: Term) -> Ratio | None:
    u = algebra.of(x)
    if u.top.is_zero():
        return u
    for side in (1, -1):
        if (complement := (u * -side + 1).term()).op == "erfc":
            return algebra.of(side * complement.args[0])
    return algebra.of(-call("erfinv", (u * -1).term())) if u.top.leading_coefficient() < 0 else None


def _inverse_near_an_end(expansion: Expansion, x: Term) -> Series | None:
    """DLMF 7.17.3."""
    for side in (1, -1):
        if falls_to_zero(expansion, 1 - side * x):
            square = -call("log", 1 - side * x)
            return expansion.of(side * square**HALF * (1 + of_size(call("log", square) / square)))
    return None


define(
    Function(
        name="erf",
        domain=everywhere,
        definition=lambda x: 1 - call("erfc", x),
        is_analytic=True,
        ball=arb.erf,
        series=from_arb("erf"),
        monotone=Monotone(1, through=(0, 0)),
        bounds=(-1, 1),
    ),
    Function(
        name="erfc",
        domain=everywhere,
        slope=lambda x: -2 * call("exp", -(x**2)) / PI**HALF,
        is_analytic=True,
        ball=arb.erfc,
        series=from_arb("erfc"),
        monotone=Monotone(-1),
        bounds=(0, 2),
        signs=lambda known, x: SIGNS[">"],
        normal_form=_reflected,
        at_infinity=_at_infinity,
        enveloping=_partial_sum,
    ),
    Function(
        name="normcdf",
        domain=everywhere,
        definition=lambda x: call("erfc", -x / t.num(2) ** HALF) / 2,
        is_analytic=True,
        monotone=Monotone(1),
        bounds=(0, 1),
    ),
    Function(
        name="erfinv",
        domain=lambda x: t.both(rel(x, ">", -1), rel(x, "<", 1)),
        slope=lambda x: PI**HALF / 2 * call("exp", call("erfinv", x) ** 2),
        is_analytic=True,
        ball=_inverse_ball,
        series=partial(by_slope, "erfinv", lambda x: True),
        monotone=Monotone(1, on=(-1, 1), through=(0, 0)),
        normal_form=_inverse_form,
        expansion=_inverse_near_an_end,
    ),
)
