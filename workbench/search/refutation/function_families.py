"""Closed forms with unknown coefficients, among which a function or a sequence is looked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement

from workbench.kernel import term as t
from workbench.kernel.term import Term, call, rel

Unknown = Callable[[], Term]  # gives a new coefficient at each call
Family = Callable[[Unknown, Sequence[Term]], Term]


def _polynomial(c: Unknown, xs: Sequence[Term], degree: int) -> Term:
    products = (p for n in range(degree, -1, -1) for p in combinations_with_replacement(xs, n))
    return t.add(*(t.mul(c(), *(x ** p.count(x) for x in dict.fromkeys(p))) for p in products))


def _ridge(c: Unknown, xs: Sequence[Term]) -> Term:
    return t.add(xs[0], *(c() * x for x in xs[1:]), c())


def _wave(c: Unknown, xs: Sequence[Term]) -> Term:
    angle = t.PI * c() * t.add(xs[0], *(c() * x for x in xs[1:]))
    return c() * call("sin", angle) + c() * call("cos", angle) + c()


def _spike(c: Unknown, xs: Sequence[Term]) -> Term:
    return t.piecewise(c(), rel(_ridge(c, xs), "==", 0), _polynomial(c, xs, 1))


def _pole(c: Unknown, xs: Sequence[Term]) -> Term:
    """Too large near the origin to be integrable, as what defeats Fubini's theorem has to be."""
    total = t.add(*xs)
    value = t.add(*(c() * x for x in xs)) * total ** (-1 - len(xs))
    return t.piecewise(value, rel(total, ">", 0), t.ZERO)


FAMILIES: tuple[Family, ...] = (
    lambda c, xs: _polynomial(c, xs, 2),
    lambda c, xs: c() * call("Abs", _ridge(c, xs)) + _polynomial(c, xs, 1),
    lambda c, xs: _polynomial(c, xs, 3),
    lambda c, xs: c() * call("sign", _ridge(c, xs)) + c(),
    lambda c, xs: c() * call("exp", c() * t.add(xs[0], *(c() * x for x in xs[1:]))) + c(),
    lambda c, xs: c() * call("Min", call("Max", _ridge(c, xs), 0), c()) + c(),
    lambda c, xs: c() * call("Min", call("Abs", _ridge(c, xs)), c()) + c(),
    lambda c, xs: c() * call("sin", c() * _ridge(c, xs)) + _polynomial(c, xs, 1),
    _wave,
    _spike,
    lambda c, xs: c() / (1 + _ridge(c, xs) ** 2) + c(),
    lambda c, xs: c() * (1 + _ridge(c, xs) ** 2) ** t.HALF + _polynomial(c, xs, 1),
    lambda c, xs: c() * call("exp", -call("Abs", _ridge(c, xs))),
    _pole,
    lambda c, xs: c(),
)
CONSTANT = len(FAMILIES) - 1


@cache
def regular_families(*, allow_kinks: bool) -> list[int]:
    """The places in `FAMILIES` of those that are smooth or, with kinks, continuous."""
    rough = {"sign", "Piecewise", *(() if allow_kinks else ("Abs", "Min", "Max"))}
    x = t.var("x")
    return [i for i, family in enumerate(FAMILIES) if rough.isdisjoint(family(lambda: x, [x]).ops)]


def _settling(c: Unknown, xs: Sequence[Term], last: int = 3) -> Term:
    """A few terms, the first and last of which go on for ever."""
    k, value = t.add(*xs), c()
    for place in range(last - 1, -1, -1):
        value = t.piecewise(c(), rel(k, "==" if place else "<=", place), value)
    return value


def _geometric(c: Unknown, xs: Sequence[Term]) -> Term:
    return t.mul(c(), *(c() ** k for k in xs)) + c()


# For a sequence of which infinitely many terms are spoken of.
SEQUENCES: tuple[Family, ...] = (
    _settling,
    _geometric,
    lambda c, xs: _polynomial(c, xs, 2),
    lambda c, xs: c() / call("Max", t.add(*xs) + c(), 1) + c(),
    lambda c, xs: c() * t.num(-1) ** t.add(*xs) + _polynomial(c, xs, 1),
    lambda c, xs: _settling(c, xs, 5),
    lambda c, xs: _polynomial(c, xs, 3),
)
