"""The exponential integral Ei, the principal value of that of exp(t)/t from -oo, and li.

The records rest on the exponential integral's derivative and series (DLMF 6.2, 6.6, 6.12).
"""

from __future__ import annotations

from functools import partial
from math import factorial

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.asymptotics import of_size
from workbench.kernel.ball import Ball, from_arb, need
from workbench.kernel.context import ANY
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import NEG_INF, SIGNS, Interval
from workbench.kernel.term import ZERO, Term, call, rel


def _is_nonzero(x: Ball) -> bool:
    return ball.sign(x) in (1, -1)


def _enclosure(x: Ball) -> Ball:
    need(_is_nonzero(x))
    return x.ei()


def _range(x: Interval) -> Interval | None:
    """It falls from 0 on the negative axis, and rises on the positive."""
    f = partial(interval.at, "Ei")
    if x[1] <= 0:
        return interval.meet(interval.by_ends(f, x, -1), (NEG_INF, interval.ZERO))
    return interval.by_ends(f, x) if x[0] >= 0 else None


def _at_infinity(side: int, length: int, x: Term) -> Term:
    """DLMF 6.12.2, and 6.12.1 with 6.2.6 for the negative side."""
    terms = (factorial(k) * x ** -(k + 1) for k in range(length))
    return call("exp", x) * t.add(*terms, of_size(x ** -(length + 1)))


def _at_zero(point: Term, length: int, x: Term) -> Term | None:
    """DLMF 6.6.1, 6.6.2."""
    terms = (x**k / (k * factorial(k)) for k in range(1, length))
    start = t.EULER + call("log", call("Abs", x))
    return t.add(start, *terms, of_size(x**length)) if point is ZERO else None


define(
    Function(
        name="Ei",
        domain=lambda x: rel(x, "!=", 0),
        slope=lambda x: call("exp", x) / x,
        is_analytic=True,
        ball=_enclosure,
        series=from_arb("ei", analytic=_is_nonzero),
        range=_range,
        signs=lambda known, x: SIGNS["<"] if known.signs(x) <= SIGNS["<="] else ANY,
        at_infinity=_at_infinity,
        at_singularity=_at_zero,
    ),
    Function(
        name="li",
        domain=lambda x: t.both(rel(x, ">", 0), rel(x, "!=", 1)),
        agreed=lambda x: rel(x, "!=", 0),
        definition=lambda x: call("Ei", call("log", x)),
        is_analytic=True,
    ),
)
