"""Riemann's zeta function.

The records rest on zeta's values at integers and its pole (DLMF 25.2, 25.6).
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from math import factorial

from flint import arb, fmpq

from workbench.kernel import interval
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import of_size
from workbench.kernel.ball import from_arb
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import INF, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.term import ONE, PI, Term, rel


def bernoulli(n: int) -> Fraction:
    exact = fmpq.bernoulli(n)
    return Fraction(int(exact.p), int(exact.q))


def _exact_value(algebra: Algebra, x: Term) -> Ratio | None:
    n = algebra.whole(x)
    if n is None or abs(n) > 200 or (n > 0 and n % 2):
        return None
    if n <= 0:
        return algebra.ring.constant(-bernoulli(1 - n) / (1 - n) if n else Fraction(-1, 2))
    return algebra.of(abs(bernoulli(n)) * (2 * PI) ** n / (2 * factorial(n)))


def _range(x: Interval) -> Interval | None:
    if not x[0] >= 1:
        return None
    return interval.meet(interval.by_ends(partial(interval.at, "zeta"), x, -1), (arb(1), INF))


def _at_infinity(side: int, length: int, x: Term) -> Term | None:
    """DLMF 25.2.1."""
    terms = (t.num(k) ** -x for k in range(2, length + 1))
    return t.add(1, *terms, of_size(t.num(length + 1) ** -x)) if side > 0 else None


define(
    Function(
        name="zeta",
        domain=lambda x: rel(x, "!=", 1),
        is_analytic=True,
        ball=arb.zeta,
        series=from_arb("zeta"),
        range=_range,
        normal_form=_exact_value,
        at_infinity=_at_infinity,
        at_singularity=lambda c, length, x: (  # DLMF 25.2.4
            1 / (x - 1) + t.EULER + of_size(x - 1) if c is ONE else None
        ),
    )
)
