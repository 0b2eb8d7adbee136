"""The incomplete gamma and beta functions, which are not regularised unless their name says so.

The records rest on the incomplete Gamma and Beta functions' definitions, recurrences and
expansions (DLMF 8.2, 8.4, 8.7, 8.8, 8.11, 8.17).
"""

from __future__ import annotations

from functools import partial
from math import comb, factorial, floor

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import MAX_SHIFT, Algebra
from workbench.kernel.asymptotics import Expansion, of_size
from workbench.kernel.ball import Ball, need
from workbench.kernel.binders import natural
from workbench.kernel.context import ANY, Context, Signs
from workbench.kernel.errors import require
from workbench.kernel.functions.edges import are_fixed, falls_to_zero
from workbench.kernel.functions.polygamma import no_pole
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import POSITIVE, SIGNS, Interval
from workbench.kernel.rational import Ratio
from workbench.kernel.series import Series
from workbench.kernel.term import HALF, ONE, PI, ZERO, Term, call, rel

_MOST_TERMS = 60


def _upper_domain(a: Term, x: Term) -> Term:
    return t.either(rel(x, ">", 0), t.both(rel(x, ">=", 0), rel(a, ">", 0)), natural(a - 1))


def _upper_smooth_on(a: Term, x: Term) -> Term:
    return t.either(rel(x, ">", 0), natural(a - 1))


def _lower_domain(a: Term, x: Term) -> Term:
    return t.both(no_pole(a), _upper_domain(a, x))


def _upper_ball(a: Ball, x: Ball) -> Ball:
    need(ball.is_moderate(a))
    if x.is_zero() and a > 0:
        return a.gamma()
    need(x > 0 or (a.is_integer() and a > 0))
    return ball.of_monotone(lambda y: y.gamma_upper(a), x) if x > 0 else x.gamma_upper(a)


def _upper_series(a: Ball, x: Ball) -> Ball:
    return ball.by_slope("uppergamma", lambda y: y > 0 or a.is_integer(), a, x)


def _upper_range(a: Interval, x: Interval) -> Interval | None:
    if not x[0] >= 0:
        return None
    f = partial(interval.at, "uppergamma", interval.as_ball(a))
    return interval.meet(interval.by_ends(f, x, -1), POSITIVE)


def _upper_form(algebra: Algebra, a: Term, x: Term) -> Ratio:
    z, point = algebra.of(a), algebra.of(x).term()
    if point is ZERO:
        return algebra.of(call("gamma", a))
    value = z.rational()
    if value is not None and abs(value) <= MAX_SHIFT:
        steps = 1 + floor(-value) if value > 0 or value.denominator > 1 else -int(value)
    else:  # A step down may divide by zero, so only step up from an order that occurs.
        steps = algebra.shift(("uppergamma", point), z, highest=False)
    base = (z + steps).term()
    if base is ONE or base is ZERO:
        result = algebra.of(call("exp", -x) if base is ONE else -call("Ei", -x))
    elif base is HALF:
        result = algebra.of(PI**HALF * call("erfc", x**HALF))
    else:
        result = algebra.ring.generator(call("uppergamma", base, point))
    for j in range(steps, 0):
        result = result * (z + j) + algebra.of(x ** (a + j) * call("exp", -x))
    for j in reversed(range(steps)):
        result = (result - algebra.of(x ** (a + j) * call("exp", -x))) / (z + j)
    return result


def _upper_near_zero(expansion: Expansion, a: Term, x: Term) -> Series | None:
    known = expansion.context
    if not (are_fixed(expansion, a) and falls_to_zero(expansion, x) and known.holds(no_pole(a))):
        # Taylor's theorem would take the slopes of x^(a - 1), whose formulas have holes at 0.
        large, point, _ = expansion.parts(expansion.of(x))
        is_away = bool(large.terms) or known.holds(rel(point, "!=", 0))
        require(is_away or t.is_whole(a), "the argument may tend to 0")
        return None
    ks = range(1, expansion.length)
    terms = ((-x) ** k / (factorial(k) * (a + k)) for k in ks)
    lower = x**a * t.add(1 / a, *terms, of_size(x**expansion.length))
    return expansion.of(call("gamma", a) - lower)


def _upper_at_infinity(side: int, length: int, a: Term, x: Term) -> Term | None:
    terms = (t.mul(*((a - j) / x for j in range(1, k + 1))) for k in range(length))
    return x ** (a - 1) * call("exp", -x) * t.add(*terms, of_size(x**-length)) if side > 0 else None


def _lower_signs(known: Context, a: Term, x: Term) -> Signs:
    is_integral = known.signs(a) <= SIGNS[">"] and known.signs(x) <= SIGNS[">="]
    return known.signs(x) if is_integral else ANY


def _beta_domain(a: Term, b: Term, low: Term, x: Term) -> Term:
    ends = (rel(end, *bound) for end in (low, x) for bound in ((">=", 0), ("<=", 1)))
    return t.both(rel(a, ">", 0), rel(b, ">", 0), *ends)


def _beta_smooth_on(a: Term, b: Term, low: Term, x: Term) -> Term:
    return t.both(_beta_domain(a, b, low, low), rel(x, ">", 0), rel(x, "<", 1))


def _beta_ball(a: Ball, b: Ball, low: Ball, high: Ball) -> Ball:
    need(a > 0 and b > 0 and ball.is_moderate(a, b))

    def from_zero(x: Ball) -> Ball:
        if x.is_zero() or x == 1:
            return x * ball.function("beta", a, b)
        need(0 < x < 1)
        if x * (a + b) > a:  # Beyond the mean, Arb takes seconds for large parameters.
            return ball.function("beta", a, b) - (1 - x).beta_lower(b, a)
        return x.beta_lower(a, b)

    return ball.of_monotone(from_zero, high) - ball.of_monotone(from_zero, low)


def _beta_form(algebra: Algebra, a: Term, b: Term, low: Term, x: Term) -> Ratio | None:
    if algebra.whole(low) != 0:
        return algebra.of(call("betainc", a, b, 0, x) - call("betainc", a, b, 0, low))
    if (point := algebra.whole(x)) in (0, 1):
        return algebra.of(call("beta", a, b) if point else ZERO)
    for end, y, whole, other in ((0, x, b, a), (1, 1 - x, a, b)):
        if (n := algebra.whole(whole)) is not None and 1 <= n <= _MOST_TERMS:
            terms = ((-1) ** k * comb(n - 1, k) * y ** (other + k) / (other + k) for k in range(n))
            total = t.add(*terms)
            return algebra.of(call("beta", a, b) - total if end else total)
    return None


def _beta_near_an_end(expansion: Expansion, a: Term, b: Term, low: Term, x: Term) -> Series | None:
    if not are_fixed(expansion, a, b, low):
        return None
    for end, y, p, q in ((0, x, a, b), (1, 1 - x, b, a)):
        if falls_to_zero(expansion, y) and expansion.context.holds(_beta_domain(a, b, low, low)):
            part = y**p * (1 / p + (1 - q) * y / (p + 1) + of_size(y**2))
            return expansion.of(call("betainc", a, b, low, end) + (-1) ** end * part)
    return None


define(
    Function(
        name="uppergamma",
        domain=_upper_domain,
        agreed=_upper_domain,
        slope=lambda a, x: -(x ** (a - 1)) * call("exp", -x),
        smooth_on=_upper_smooth_on,
        is_continuous=True,
        ball=_upper_ball,
        series=_upper_series,
        range=_upper_range,
        signs=lambda known, a, x: SIGNS[">"] if known.signs(x) <= SIGNS[">="] else ANY,
        normal_form=_upper_form,
        expansion=_upper_near_zero,
        at_infinity=_upper_at_infinity,
    ),
    Function(
        name="lowergamma",
        domain=_lower_domain,
        agreed=_lower_domain,
        definition=lambda a, x: call("gamma", a) - call("uppergamma", a, x),
        slope=lambda a, x: x ** (a - 1) * call("exp", -x),
        smooth_on=lambda a, x: t.both(no_pole(a), _upper_smooth_on(a, x)),
        is_continuous=True,
        signs=_lower_signs,
    ),
    Function(
        name="betainc",
        domain=_beta_domain,
        agreed=_beta_domain,
        slope=lambda a, b, low, x: x ** (a - 1) * (1 - x) ** (b - 1),
        smooth_on=_beta_smooth_on,
        is_continuous=True,
        ball=_beta_ball,
        series=partial(ball.by_slope, "betainc", lambda x: 0 < x < 1),
        signs=lambda known, a, b, low, x: known.signs(x - low),
        normal_form=_beta_form,
        expansion=_beta_near_an_end,
    ),
    Function(
        name="betainc_regularized",
        domain=_beta_domain,
        agreed=_beta_domain,
        definition=lambda a, b, low, x: call("betainc", a, b, low, x) / call("beta", a, b),
        smooth_on=_beta_smooth_on,
        is_continuous=True,
    ),
)
