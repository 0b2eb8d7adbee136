"""Kummer's 1F1 and Gauss's 2F1, and the complete elliptic integrals of the parameter m = k^2.

The records rest on the hypergeometric series, their derivatives and Gauss's sum (DLMF 13.2, 13.3,
15.2, 15.4, 15.5, 19.5).
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from flint import acb, arb

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.asymptotics import Expansion, of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.binders import natural
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.functions.edges import are_fixed, falls_to_zero
from workbench.kernel.functions.gamma import positive_if
from workbench.kernel.functions.polygamma import no_pole
from workbench.kernel.functions.record import Function, Monotone, define
from workbench.kernel.interval import SIGNS
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, ONE, PI, Term, call, rel

MAX_DEGREE = 60


def _kummer_domain(a: Term, b: Term, x: Term) -> Term:
    return no_pole(b)


def _gauss_domain(a: Term, b: Term, c: Term, x: Term) -> Term:
    at_one = t.both(rel(x, "<=", 1), rel(c, ">", a + b))
    return t.both(no_pole(c), t.either(rel(x, "<", 1), at_one, natural(-a), natural(-b)))


def _is_regular(bottom: Ball, *others: Ball) -> bool:
    """Arb gives a series that ends before the pole a value."""
    return ball.is_moderate(bottom, *others) and (bottom > 0 or not bottom.contains_integer())


def _kummer_ball(a: Ball, b: Ball, x: Ball) -> Ball:
    need(_is_regular(b, a))
    return x.hypgeom_1f1(a, b)


def _gauss_ball(a: Ball, b: Ball, c: Ball, x: Ball) -> Ball:
    need(_is_regular(c, a, b))
    if x == 1 and c > a + b:
        return c.gamma() * (c - a - b).gamma() * (c - a).rgamma() * (c - b).rgamma()
    if any(p.is_integer() and p <= 0 for p in (a, b)):
        return x.hypgeom([a, b], [c])
    need(x < 1)
    if c > a > 0 or c > b > 0:  # Euler's integral is monotone in x.
        return ball.of_monotone(lambda y: y.hypgeom_2f1(a, b, c), x)
    return x.hypgeom_2f1(a, b, c)


def _kummer_signs(known: Context, a: Term, b: Term, x: Term) -> Signs:
    by_series = positive_if(known, a, b) if known.signs(x) <= SIGNS[">="] else ANY
    return positive_if(known, a, b - a, otherwise=by_series)


def _gauss_signs(known: Context, a: Term, b: Term, c: Term, x: Term) -> Signs:
    if not known.signs(x - 1) <= SIGNS["<"]:
        return ANY
    by_series = positive_if(known, a, b, c) if known.signs(x) <= SIGNS[">="] else ANY
    return positive_if(known, a, c - a) & positive_if(known, b, c - b) & by_series


def _polynomial(algebra: Algebra, tops: Sequence[Term], bottom: Term, x: Term) -> Ratio | None:
    """The sum of a series that ends."""
    ends = [-n for n in map(algebra.whole, tops) if n is not None and -MAX_DEGREE <= n <= 0]
    if not ends and algebra.whole(x) != 0:
        return None
    total = term = algebra.of(ONE)
    for k in range(min(ends, default=0)):
        term *= algebra.of(t.mul(*(a + k for a in tops), x) / ((bottom + k) * (k + 1)))
        total += term
    return total


def _kummer_form(algebra: Algebra, a: Term, b: Term, x: Term) -> Ratio | None:
    if algebra.whole(a - b) == 0:
        return algebra.of(call("exp", x))
    return _polynomial(algebra, [a], b, x)


def _place(parameter: Ratio) -> tuple[str, Fraction]:
    """An order of parameters that shifts by numbers rarely change."""
    constant = next((w for w, piece in parameter.pieces() if piece.rational()), Fraction(0))
    return repr(((parameter - constant).term(), constant % 1)), constant


def _gauss_form(algebra: Algebra, a: Term, b: Term, c: Term, x: Term) -> Ratio:
    if polynomial := _polynomial(algebra, [a, b], c, x):
        return polynomial
    for same, other in ((a, b), (b, a)):
        if algebra.whole(same - c) == 0:
            return algebra.of((1 - x) ** -other)
    if algebra.whole(x) == 1 and algebra.holds(c - a - b, ">"):
        top = call("gamma", c) * call("gamma", c - a - b)
        return algebra.of(top * call("rgamma", c - a) * call("rgamma", c - b))
    a, b = sorted((a, b), key=lambda p: _place(algebra.of(p)))
    return algebra.unknown(call("hyp2f1", a, b, c, x))


def _gauss_near_one(expansion: Expansion, a: Term, b: Term, c: Term, x: Term) -> Series | None:
    """DLMF 15.8.4, and 15.8.10 for the logarithm."""
    known, gap, y = expansion.context, c - a - b, 1 - x
    if not (are_fixed(expansion, a, b, c) and falls_to_zero(expansion, y)):
        return None
    if known.holds(t.both(rel(a, ">", 0), rel(b, ">", 0), rel(gap, "==", 0))):
        rest = call("digamma", a) + call("digamma", b) + 2 * t.EULER + of_size(y * call("log", y))
        return expansion.of(-(call("log", y) + rest) / call("beta", a, b))
    if not known.holds(t.both(no_pole(c), rel(gap, ">", 0))):
        return None
    rest = y * call("log", y) if known.holds(rel(gap, ">=", 1)) else y ** (gap / (gap + 1))
    return expansion.of(call("hyp2f1", a, b, c, 1) + of_size(rest))


def _elliptic_ball(method: str, m: Ball) -> Ball:
    if method == "elliptic_e" and m == 1:
        return arb(1)
    need(m < 1)
    return ball.of_monotone(lambda y: ball.real_part(getattr(acb(y), method)()), m)


define(
    Function(
        name="hyp1f1",
        domain=_kummer_domain,
        agreed=_kummer_domain,
        slope=lambda a, b, x: a / b * call("hyp1f1", a + 1, b + 1, x),
        is_analytic=True,
        ball=_kummer_ball,
        series=partial(ball.by_slope, "hyp1f1", lambda x: True),
        signs=_kummer_signs,
        normal_form=_kummer_form,
    ),
    Function(
        name="hyp2f1",
        domain=_gauss_domain,
        agreed=_gauss_domain,
        slope=lambda a, b, c, x: a * b / c * call("hyp2f1", a + 1, b + 1, c + 1, x),
        smooth_on=lambda a, b, c, x: t.both(no_pole(c), rel(x, "<", 1)),
        ball=_gauss_ball,
        series=partial(ball.by_slope, "hyp2f1", lambda x: x < 1),
        signs=_gauss_signs,
        normal_form=_gauss_form,
        expansion=_gauss_near_one,
    ),
    Function(
        name="elliptic_k",
        domain=lambda m: rel(m, "<", 1),
        definition=lambda m: PI / 2 * call("hyp2f1", HALF, HALF, 1, m),
        is_analytic=True,
        ball=partial(_elliptic_ball, "elliptic_k"),
        monotone=Monotone(1, on=(None, 1)),
        bounds=(0, None),
        signs=lambda known, m: SIGNS[">"],
    ),
    Function(
        name="elliptic_e",
        domain=lambda m: rel(m, "<=", 1),
        definition=lambda m: PI / 2 * call("hyp2f1", -HALF, HALF, 1, m),
        smooth_on=lambda m: rel(m, "<", 1),
        is_continuous=True,
        ball=partial(_elliptic_ball, "elliptic_e"),
        monotone=Monotone(-1, on=(None, 1)),
        bounds=(1, None),
    ),
)
