"""Rising, falling and double factorials. Each is a product at the integers, or a form in gamma."""

from __future__ import annotations

from math import prod

from flint import arb

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.algebra import MAX_SHIFT, Algebra
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.ball import Ball, need
from workbench.kernel.binders import natural
from workbench.kernel.errors import require
from workbench.kernel.functions.gamma import positive_if
from workbench.kernel.functions.polygamma import no_pole
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import SIGNS
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, PI, Term, call, rel


def _off_the_poles(x: Term, k: Term) -> Term:
    return t.both(no_pole(x), no_pole(x + k))


def _domain(x: Term, k: Term) -> Term:
    return t.either(natural(k), _off_the_poles(x, k))


def _falling_domain(x: Term, k: Term) -> Term:
    return _domain(x - k + 1, k)


def _is_short(k: Term) -> bool:
    return t.is_whole(k) and 0 <= k.value <= MAX_SHIFT


def _smooth_form(x: Term, k: Term) -> Term:
    if _is_short(k):
        return t.mul(*(x + j for j in range(int(k.value))))
    return call("gamma", x + k) / call("gamma", x)


def _smooth_on(x: Term, k: Term) -> Term:
    return t.TRUE if _is_short(k) else _off_the_poles(x, k)


def _enclosure(x: Ball, k: Ball) -> Ball:
    if isinstance(k, arb) and k.is_integer() and 0 <= k <= ball.MAX_TERMS:
        return arb(1) if k.is_zero() else x.rising(ball.whole(k))
    return ball.function("gamma", x + k) * ball.function("pow", ball.function("gamma", x), arb(-1))


def _normal_form(algebra: Algebra, x: Term, k: Term) -> Ratio | None:
    count = algebra.of(k)
    if _is_short(count.term()) or algebra.context.holds(no_pole(x)):
        return algebra.of(_smooth_form(x, count.term()))
    if not algebra.context.holds(natural(k)):
        return None
    # A factor may be zero, so only step up from a length that occurs.
    start = algebra.of(x).term()
    down = algebra.shift(("rf", start), count, highest=False)
    shortest = algebra.ring.generator(call("rf", start, (count + down).term()))
    return shortest * algebra.of(t.mul(*(x + k + j for j in range(down, 0))))


def _expansion(expansion: Expansion, x: Term, k: Term) -> Series:
    return expansion.of(expansion.with_constants_defined(_smooth_form(x, k), call("rf", x, k)))


def _double_by_gamma(n: Term) -> Term:
    """DLMF 5.4.2. The last factor is 1 for an even n."""
    parity = t.power(-1, n)
    scale = (1 + parity + (1 - parity) * (2 / PI) ** HALF) / 2
    return t.power(2, n / 2) * call("gamma", n / 2 + 1) * scale


def _double_ball(n: Ball) -> Ball:
    whole = ball.whole(n)
    need(whole >= -1)
    half = (whole + 1) // 2
    even = arb(2) ** half * arb(half).fac()
    return arb(2 * half).fac() / even if whole % 2 else even


def _double_form(algebra: Algebra, n: Term) -> Ratio:
    if (whole := algebra.whole(n)) is not None and -1 <= whole <= 10_000:
        return algebra.ring.constant(prod(range(whole, 0, -2)))
    return algebra.of(_double_by_gamma(n))


def _double_expansion(expansion: Expansion, n: Term) -> Series:
    is_large = expansion.eventual_sign(expansion.of(n)) > 0
    require(is_large and expansion.context.is_integer(n), "outside the domain")
    return expansion.of(expansion.tidy(_double_by_gamma(n)))


def _double_domain(n: Term) -> Term:
    return t.both(call("integer", n), rel(n, ">=", -1))


define(
    Function(
        name="rf",
        domain=_domain,
        agreed=_domain,
        smooth_form=_smooth_form,
        smooth_on=_smooth_on,
        ball=_enclosure,
        series=_enclosure,
        signs=lambda known, x, k: positive_if(known, x, x + k),
        normal_form=_normal_form,
        expansion=_expansion,
    ),
    Function(
        name="ff",
        domain=_falling_domain,
        agreed=_falling_domain,
        definition=lambda x, k: call("rf", x - k + 1, k),
        smooth_on=lambda x, k: _smooth_on(x - k + 1, k),
    ),
    Function(
        name="factorial2",
        domain=_double_domain,
        agreed=_double_domain,
        ball=_double_ball,
        bounds=(1, None),
        signs=lambda known, n: SIGNS[">"],
        keeps_integers=True,
        normal_form=_double_form,
        expansion=_double_expansion,
    ),
)
