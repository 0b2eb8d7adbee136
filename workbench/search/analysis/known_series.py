"""Sums that are, up to a part that telescopes, multiples of the classical series."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import HALF, INFINITY, ONE, PI, ZERO, Term, call
from workbench.search import algebra
from workbench.search.analysis import sinusoids
from workbench.search.analysis.euler_integrals import elasticity
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.hypergeometric import ratio_of, rational_form, telescoper
from workbench.search.analysis.linear_combinations import (
    constant_in,
    line_in,
    parts_with,
    polynomial_factors,
)
from workbench.search.analysis.ranges import Range
from workbench.search.numerics import numeric, sampling
from workbench.search.prover import Chain
from workbench.search.theorems.library import Instance

_FARTHEST_START = 20


def square_root(goal: Goal, square: Term) -> Term:
    """A root that is a polynomial if there is one, whatever its sign."""
    scale, parts = algebra.factors(goal.context, square)
    if scale < 0 or any(count % 2 for _, count in parts):
        return square**HALF
    return algebra.plain(t.num(scale) ** HALF) * algebra.product(1, ((p, n // 2) for p, n in parts))


def split_ratio(site: Range, ratio: Term) -> tuple[Term, list[tuple[Term, int]], int]:
    """Its leading coefficient, each a of a factor k + a with its exponent, and its degree."""
    goal = site.within
    factors = polynomial_factors(goal, ratio, site.x)
    x = algebra.tidy(goal, ratio / algebra.product(1, ((p / c[-1], n) for p, n, c in factors)))
    offsets = [(algebra.tidy(goal, c[0] / c[1]), count) for _, count, c in factors if len(c) == 2]
    return x, offsets, sum(count * (len(c) - 1) for _, count, c in factors)


def started_at(site: Range, start: Term) -> Chain | None:
    """A step towards a sum from 0, whose first term is the one at `start`."""
    if abs(start.value - site.low.value) > _FARTHEST_START:
        return None
    if start.value > site.low.value:
        return site.peeled(start - 1, first=True)
    if start.value < site.low.value:
        return site.chain.then(rules.extend(site.bound, start))
    return site.chain.then(rules.reindex(site.bound, site.low, direction=1))


def _power_series(site: Range) -> Iterator[Instance]:
    goal, k = site.within, site.x
    for node in parts_with(site.body, k, "binomial"):
        rest = t.replace(site.body, node, ONE)
        if k.value not in node.args[0].free and (
            x := constant_in(goal, algebra.at(rest, k, k + 1) / rest, k)
        ):
            yield "newton series", {"a": node.args[0], "x": x}
    if not (ratio := ratio_of(goal, site.body, k)):
        return
    x, offsets, degree = split_ratio(site, ratio)
    sign = sampling.steady_sign(site.goal, x)
    hyperbolic = "hyperbolic " * (sign > 0)
    if x.free and site.goal.context.sign(x) is None:
        site.chain.prover.wanted_cases.append(x)
    if degree == -1:
        yield "exponential series", {"x": x}
        yield from [("error function series", {"x": square_root(site.goal, -x)})] * (sign < 0)
    elif degree == -2 and sign:
        values = {"x": square_root(site.goal, 4 * sign * x)}
        yield from ((f"{hyperbolic}{name} series", values) for name in ("cosine", "sine"))
        order = algebra.tidy(goal, t.add(*(-count * a for a, count in offsets)) - 2)
        yield from [("bessel series", {**values, "a": order})] * (sign < 0)
    elif degree == 0 and x is ONE:
        poles = [pole for pole in polynomial_factors(goal, site.body, k) if pole[1] < 0]
        for *_, c in poles if all(count == -1 for _, count, _ in poles) else ():
            if len(c) == 3:
                square = algebra.tidy(goal, c[0] / c[2] - (c[1] / c[2]) ** 2 / 4)
                yield "cotangent series", {"a": square_root(site.goal, square)}
    elif degree == 0:
        yield "logarithm series", {"x": x}
        if sign:
            yield f"{hyperbolic}arctangent series", {"x": square_root(site.goal, sign * x)}
        if parts_with(site.body, k, "gamma", "rgamma", "factorial", "binomial"):
            yield from [("arcsine series", {"x": square_root(site.goal, x)})] * (sign > 0)
            yield from (("binomial series", {"a": a, "x": x}) for a, count in offsets if count > 0)


def reduced(site: Range, instances: list[Instance]) -> Chain | None:
    goal, k, bodies = site.within, site.x, [site.standard_body(each) for each in instances]
    for instance, body in zip(instances, bodies, strict=True):
        if weight := constant_in(goal, site.body / body, k):
            return site.by_facts(ZERO, [(weight, instance)]) if site.may_use(instance) else None
    alike = [
        (instance, body)
        for instance, body in zip(instances, bodies, strict=True)
        if rational_form(goal, site.body / body, k) and site.may_use(instance)
    ]
    found = telescoper(site, site.body, [body for _, body in alike]) if alike else None
    if not found:
        return None
    return site.by_facts(
        found[0], [(w, each) for w, (each, _) in zip(found[1], alike, strict=True)]
    )


def _by_lerch(site: Range, instances: list[Instance]) -> Chain | None:
    """A rational function with simple poles times x^k becomes integrals of rational functions."""
    goal, k = site.within, site.x
    x = next((values["x"] for name, values in instances if name == "logarithm series"), None)
    if not x or not rational_form(goal, site.body / x**k, k):
        return None
    poles = [c for _, count, c in polynomial_factors(goal, site.body, k) if count < 0]
    places = (algebra.tidy(goal, c[0] / c[1]) for c in poles if len(c) == 2)
    return site.fitted([("lerch series", {"a": a, "x": x}) for a in places])


def by_power_series(site: Range) -> Attempts:
    if site.high is INFINITY and (instances := list(_power_series(site))):
        if site.low is ZERO:
            yield reduced(site, instances)
            yield _by_lerch(site, instances)
        else:
            yield site.chain.then(rules.reindex(site.bound, site.low, direction=1))


def by_zeta_series(site: Range) -> Attempts:
    goal, k, low = site.within, site.x, site.low
    powers = [n for n in parts_with(site.body, k, "pow") if not t.is_whole(n.args[1])]
    powers = [n for n in powers if k.value not in n.args[1].free]
    line = line_in(goal, powers[0].args[0], k) if len(powers) == 1 else None
    if site.high is not INFINITY or not line or not t.is_whole(low):
        return
    for name, first in (("", 1), ("alternating ", 1), ("odd ", HALF)):
        start = algebra.plain(first - line[0] / line[1])
        if not t.is_whole(start) or abs(start.value - low.value) > _FARTHEST_START:
            continue
        with suppress(Rejected):
            sign = t.power(-1, k) if name == "alternating " else ONE
            s = -elasticity(goal, algebra.tidy(goal, site.body * sign), k, start - first)
            if k.value in s.free:
                continue
            if start is not ZERO or low is not ZERO:
                yield started_at(site, start)
            else:
                yield site.fitted([(f"{name}zeta series", {"s": s})])


def _within_a_turn(goal: Goal, speed: Term) -> Term:
    size = numeric.approximate(speed / (2 * PI))
    if size is not None:
        return speed - 2 * PI * int(size // 1)
    options = (side * speed + 2 * PI * turns for turns, side in product((0, 1), (1, -1)))
    fits = (x for x in options if -1 not in sampling.signs(goal, x * (2 * PI - x)))
    return next(fits, speed)


def by_fourier_series(site: Range) -> Attempts:
    goal, k, body = site.within, site.x, site.body
    if site.high is not INFINITY or site.low is not ONE or not parts_with(body, k, *sinusoids.OPS):
        return
    for node in parts_with(body, k, "pow"):
        if node.args[0] is t.num(-1):
            body = t.replace(body, node, call("cos", PI * node.args[1]))
    instances: list[Instance] = []
    parts = sinusoids.linearised(goal, body, k)
    for sinusoid in (sinusoid for sinusoid in parts if sinusoid.angle is not ZERO):
        order, speed = -elasticity(goal, sinusoid.size, k), constant_in(goal, sinusoid.angle / k, k)
        if not speed or not t.is_whole(order) or order.value < 1:
            return
        values = {"x": _within_a_turn(site.goal, speed), "n": t.num(order.value // 2)}
        if sinusoid.op == "cos" and order is ONE:
            instances.append(("logarithm cosines", {"x": values["x"]}))
        else:
            instances.append(
                ("bernoulli sines" if sinusoid.op == "sin" else "bernoulli cosines", values)
            )
    yield site.fitted(
        instances, (), [sinusoid.size for sinusoid in parts if sinusoid.angle is ZERO]
    )


def by_binomial_theorem(site: Range) -> Attempts:
    goal, k, n = site.within, site.x, site.high
    if (
        site.low is not ZERO
        or n is INFINITY
        or not parts_with(site.body, k, "binomial", "factorial")
    ):
        return
    powers = [
        node.args for node in parts_with(site.body, k, "pow") if k.value not in node.args[0].free
    ]
    y = t.mul(*(base for base, exponent in powers if algebra.is_zero(goal, exponent - n + k)))
    if ratio := ratio_of(goal, site.body / call("binomial", n, k), k):
        factors = polynomial_factors(goal, ratio, k)
        if not sum(count * (len(c) - 1) for _, count, c in factors):
            x = y * ratio / algebra.product(1, ((p / c[-1], count) for p, count, c in factors))
            yield reduced(
                site, [("binomial theorem", {"n": n, "x": algebra.tidy(goal, x), "y": y})]
            )
