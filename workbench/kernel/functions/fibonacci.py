"""Fibonacci's numbers at every integer, with F_0 = 0 and F_1 = 1.

The record rests on Binet's formula (DLMF 26.11.7).
"""

from __future__ import annotations

from flint import arb, fmpz

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.ball import Ball
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.errors import require
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import SIGNS
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, Term, call

MAX_INDEX = 20_000
_ROOT = t.num(5) ** HALF
_GOLDEN = (1 + _ROOT) / 2


def _binet(n: Term) -> Term:
    return (_GOLDEN**n - t.power(-1, n) * _GOLDEN**-n) / _ROOT


def _enclosure(n: Ball) -> Ball:
    return arb.fib(ball.whole(n))


def _signs(known: Context, n: Term) -> Signs:
    return known.signs(n) if known.signs(n) <= SIGNS[">="] else ANY


def _normal_form(algebra: Algebra, n: Term) -> Ratio:
    if (whole := algebra.whole(n)) is not None and 0 <= whole <= MAX_INDEX:
        return algebra.ring.constant(int(fmpz.fib_ui(whole)))  # type: ignore[arg-type]
    return algebra.of(_binet(n))


def _expansion(expansion: Expansion, n: Term) -> Series:
    require(expansion.context.is_integer(n), "outside the domain")
    return expansion.of(_binet(n))


define(
    Function(
        name="fibonacci",
        domain=lambda n: call("integer", n),
        agreed=lambda n: call("integer", n),
        ball=_enclosure,
        signs=_signs,
        keeps_integers=True,
        normal_form=_normal_form,
        expansion=_expansion,
    )
)
