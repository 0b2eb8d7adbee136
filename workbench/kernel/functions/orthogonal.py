"""Orthogonal polynomials, by their recurrences (DLMF 18.9.1) and derivatives (18.9(iii)).

Hermite's are the physicists', with the leading term (2*x)^n.

The records rest on the recurrences of orthogonal polynomials (DLMF 18.9).
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import Algebra
from workbench.kernel.ball import Ball
from workbench.kernel.binders import natural
from workbench.kernel.errors import require
from workbench.kernel.functions.record import Function, define
from workbench.kernel.interval import Interval
from workbench.kernel.term import HALF, ZERO, Term, call, rel

MAX_DEGREE = 3_000
# From n, the polynomials of degrees n and n - 1, and the arguments: the next polynomial.
Recurrence = Callable[..., Any]


def by_recurrence(step: Recurrence, degree: int, *arguments: Any) -> Any:
    """The polynomial's value, in any ring that its last argument belongs to."""
    require(0 <= degree <= MAX_DEGREE, "the degree is negative or too large")
    before, current = arguments[-1] * 0, arguments[-1] * 0 + 1
    for n in range(degree):
        before, current = current, step(n, current, before, *arguments)
    return current


def chebyshev_step(n: int, current: Any, before: Any, x: Any) -> Any:
    return x * current * (2 if n else 1) - before


def _legendre_step(n: int, current: Any, before: Any, x: Any) -> Any:
    return (x * current * (2 * n + 1) - before * n) / (n + 1)


def _gegenbauer_step(n: int, current: Any, before: Any, order: Any, x: Any) -> Any:
    return (x * current * (order * 2 + 2 * n) - before * (order * 2 + n - 1)) / (n + 1)


def _hermite_step(n: int, current: Any, before: Any, x: Any) -> Any:
    return (x * current - before * n) * 2


def _laguerre_step(n: int, current: Any, before: Any, a: Any, x: Any) -> Any:
    return (current * (a - x + 2 * n + 1) - before * (a + n)) / (n + 1)


def _jacobi(degree: int, a: Any, b: Any, x: Any) -> Any:
    """DLMF 18.5.7 by Horner's rule. The recurrence divides by zero for some parameters."""
    require(0 <= degree <= MAX_DEGREE, "the degree is negative or too large")
    total = weight = x * 0 + 1
    for k in reversed(range(degree)):
        weight = weight * (a + k + 1) / (degree - k)
        total = weight + total * (a + b + degree + k + 1) * (x - 1) / (2 * k + 2)
    return total


def _lowering(n: Term, *rest: Term) -> Term:
    """Where a formula for the slope with the degree n - 1 holds."""
    return natural(n) if n is ZERO else t.both(call("integer", n), rel(n, ">=", 1))


def _of_any_degree(n: Term, *rest: Term) -> Term:
    return natural(n)


def _family(
    name: str,
    domain: Callable[..., Term],
    value: Callable[..., Any],
    slope: Callable[..., Term],
    smooth_on: Callable[..., Term] = _lowering,
) -> Function:
    def enclosure(degree: Ball, *rest: Ball) -> Ball:
        return value(ball.whole(degree), *rest)

    def values(degree: Interval, x: Interval) -> Interval | None:
        """DLMF 18.14.1."""
        if not interval.magnitude(x)[1] <= 1:
            return None
        return interval.meet(interval.at(name, *map(interval.as_ball, (degree, x))), interval.UNIT)

    def written_out(algebra: Algebra, degree: Term, *rest: Term) -> Any:
        n = algebra.whole(degree)
        return None if n is None else value(n, *map(algebra.of, rest))

    return Function(
        name=name,
        domain=domain,
        agreed=domain,
        slope=lambda n, *rest: ZERO if n is ZERO else slope(n, *rest),
        smooth_on=smooth_on,
        is_continuous=True,
        ball=enclosure,
        series=enclosure,
        range=values if name in ("legendre", "chebyshevt") else None,
        normal_form=written_out,
    )


def _special_case(
    name: str, definition: Callable[..., Term], smooth_on: Callable[..., Term]
) -> Function:
    return Function(
        name=name,
        domain=lambda n, x: natural(n),
        agreed=_of_any_degree,
        definition=definition,
        smooth_on=smooth_on,
        is_continuous=True,
    )


define(
    _family(
        "legendre",
        lambda n, x: natural(n),
        partial(by_recurrence, _legendre_step),
        lambda n, x: call("gegenbauer", n - 1, 3 * HALF, x),
    ),
    _family(
        "chebyshevt",
        lambda n, x: natural(n),
        partial(by_recurrence, chebyshev_step),
        lambda n, x: n * call("gegenbauer", n - 1, 1, x),
    ),
    _family(
        "gegenbauer",
        lambda n, order, x: natural(n),
        partial(by_recurrence, _gegenbauer_step),
        lambda n, order, x: 2 * order * call("gegenbauer", n - 1, order + 1, x),
    ),
    _family(
        "hermite",
        lambda n, x: natural(n),
        partial(by_recurrence, _hermite_step),
        lambda n, x: 2 * x * call("hermite", n, x) - call("hermite", n + 1, x),
        _of_any_degree,
    ),
    _family(
        "assoc_laguerre",
        lambda n, a, x: natural(n),
        partial(by_recurrence, _laguerre_step),
        lambda n, a, x: call("assoc_laguerre", n, a, x) - call("assoc_laguerre", n, a + 1, x),
        _of_any_degree,
    ),
    _family(
        "jacobi",
        lambda n, a, b, x: natural(n),
        _jacobi,
        lambda n, a, b, x: (n + a + b + 1) / 2 * call("jacobi", n - 1, a + 1, b + 1, x),
    ),
    _special_case("chebyshevu", lambda n, x: call("gegenbauer", n, 1, x), _lowering),
    _special_case("laguerre", lambda n, x: call("assoc_laguerre", n, 0, x), _of_any_degree),
)
