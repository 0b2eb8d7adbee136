"""Integrals that a substitution turns into Euler's, or into those for zeta and polygamma."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from workbench.kernel import term as t
from workbench.kernel.binders import between
from workbench.kernel.calculus import derivative
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.term import HALF, INFINITY, ONE, PI, ZERO, Term, call
from workbench.search import algebra
from workbench.search.analysis import sinusoids
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.linear_combinations import constant_in, line_in, parts_with, terms_in
from workbench.search.analysis.ranges import Range
from workbench.search.analysis.singularities import guessed_signs
from workbench.search.families import SINUSOIDS
from workbench.search.numerics import sampling
from workbench.search.theorems.library import Instance

_MOST_PARTS = 40
_PERIODS = (1, 2, 3, 4, 6, 8)


def elasticity(goal: Goal, f: Term, x: Term, origin: Term = ZERO) -> Term:
    """(x - origin)*f'/f, which is the exponent if f is a power."""
    return algebra.tidy(goal, (x - origin) * derivative(f, x.value) / f)


def _euler(goal: Goal, g: Term, u: Term, high: Term) -> Instance | None:
    """u^(a-1)*(1-u)^(b-1) on (0, 1) or u^(a-1)*exp(-u) on (0, oo), perhaps times log(u)."""
    kind, log = "integral", call("log", u)
    if log in t.subterms(g) and log not in t.subterms(bare := algebra.tidy(goal, g / log)):
        kind, g = "derivative", bare
    if not (line := line_in(goal, elasticity(goal, g, u) * (1 - u if high is ONE else 1), u)):
        return None
    a = algebra.tidy(goal, line[0] + 1)
    if high is ONE:
        return f"beta {kind}", {"a": a, "b": algebra.tidy(goal, 2 - a - line[1])}
    return (f"gamma {kind}", {"a": a}) if line[1] is t.num(-1) else None


def _instances(goal: Goal, g: Term, u: Term, high: Term) -> list[Instance]:
    g = algebra.tidy(goal, g)
    if g is not ZERO and (whole := _euler(goal, g, u, high)):
        return [whole]
    found = []
    for part in parts if 1 < len(parts := terms_in(goal, g, u)) <= _MOST_PARTS else ():
        if not (instance := _euler(goal, algebra.tidy(goal, part), u, high)):
            return []
        found.append(instance)
    return found


def _substitutions(site: Range, f: Term) -> Iterator[tuple[Term, Term, int]]:
    """(x as a term in x, the new upper end, direction). The new lower end is 0."""
    goal, x, low, high = site.within, site.x, site.low, site.high
    sums = [*parts_with(site.body, x, "add"), *parts_with(f, x, "add")]
    parts = (part for node in sums for part in node.args if x.value in part.free)
    degrees = dict.fromkeys((ONE, *(elasticity(goal, part, x) for part in parts)))
    powers = [p for p in degrees if x.value not in p.free and sampling.steady_sign(goal, p) > 0]
    if "oo" not in (low.op, high.op):
        yield from ((low + (high - low) * x ** (1 / p), ONE, 1) for p in powers)
        yield from ((high - (high - low) * x ** (1 / p), ONE, -1) for p in powers if "log" in f.ops)
        for sinusoid in parts_with(f, x, *SINUSOIDS)[:1] if low is ZERO else ():
            speed = algebra.tidy(goal, sinusoid.args[0] / x)
            turn = algebra.tidy(goal, speed * high / PI)
            if turn is HALF:
                yield call("asin", x**HALF) / speed, ONE, 1
                yield call("acos", x**HALF) / speed, ONE, -1
            elif turn is ONE:
                yield call("acos", 1 - 2 * x) / speed, ONE, 1
        if low is ZERO and "log" in f.ops:
            if rate := constant_in(goal, elasticity(goal, _bare(site.body, x), x) + 1, x):
                yield high * call("exp", -x / rate), INFINITY, -1
    elif high is INFINITY and low.op != "oo":
        for node in parts_with(f, x, "exp", "pow"):
            if node.op == "exp" or x.value not in node.args[0].free:
                size = algebra.tidy(goal, call("log", node))
                p = elasticity(goal, size, x) if low is ZERO else ONE
                rate = None if x.value in p.free else _rate(goal, _bare(f, x), x, p, low)
                if rate and rate is not ZERO:
                    yield low + (x / rate) ** (1 / p), INFINITY, sampling.steady_sign(goal, p)
        for node, p in ((node, p) for node in sums for p in powers):
            start = algebra.at(node, x, low)
            scale = constant_in(goal, start * (x - low) ** p / (node - start), x)
            if scale and scale is not ZERO:
                yield low + (scale * x / (1 - x)) ** (1 / p), ONE, 1
        if sampling.steady_sign(goal, low) > 0:
            yield from ((low / x ** (1 / p), ONE, -1) for p in powers)


def _bare(f: Term, x: Term) -> Term:
    """The term with a constant in place of each logarithm of x."""
    for log in parts_with(f, x, "log"):
        f = t.replace(f, log, t.var(t.fresh("w", f.free)))
    return f


def _rate(goal: Goal, f: Term, x: Term, p: Term, low: Term) -> Term | None:
    """c, where f or its first term is a power of x - low times exp(-c*x^p)."""
    for g in (f, terms_in(goal, f, x)[0]):
        slope = derivative(elasticity(goal, g, x, low), x.value)
        if rate := constant_in(goal, -slope * x ** (1 - p) / p**2, x):
            return rate
    return None


def _without_mirrored_log(goal: Goal, g: Term, u: Term) -> Term:
    """The term with log(1 - u) is Euler's too, once it is taken alone and reflected."""
    return t.replace(algebra.tidy(goal, g), algebra.tidy(goal, call("log", 1 - u)), ONE)


def by_euler(site: Range) -> Attempts:
    x, f = site.x, algebra.tidy(site.within, site.body)
    functions = {node.op for node in parts_with(f, x) if node.op in FUNCTIONS}
    if functions - {"exp", "log", *sinusoids.OPS}:
        return
    if functions & set(sinusoids.OPS) and not sinusoids.is_periodic(f, x):
        return
    if site.low is ZERO and site.high in (ONE, INFINITY):
        if found := _instances(site.within, f, x, site.high):
            yield site.fitted(found)
    tried = {(x, site.high, 1)}
    for plan in _substitutions(site, f):
        site.chain.prover.tick()
        old, end, direction = plan
        with suppress(Rejected):
            g = algebra.at(site.body, x, old) * derivative(old, x.value)
            new = guessed_signs(site.goal.assume(between(ZERO, x, end)), g)
            if site.high is INFINITY and end is ONE and "log" in g.ops:
                g = _without_mirrored_log(new, g, x)
            if plan not in tried and _instances(new, g, x, end):
                yield site.substituted(old, 0, end, direction)
                return
        tried.add(plan)


def by_zeta(site: Range) -> Attempts:
    """A power of x times a rational function of exp(c*x), with simple poles at roots of unity."""
    goal, x = site.within, site.x
    f = algebra.tidy(goal, site.body)
    factors = [(p, count) for p, count in algebra.factors(goal.context, f)[1] if x.value in p.free]
    powers = ((p, count) for p, count in factors if p is x or (p.op == "pow" and p.args[0] is x))
    power = algebra.product(1, powers)
    poles = [p for p, count in factors if count < 0 and p.op == "add"]
    bases = [node for p in poles for node in parts_with(p, x, "exp")]
    if (
        (site.low, site.high) != (ZERO, INFINITY)
        or not bases
        or parts_with(f, x, *SINUSOIDS, "log")
    ):
        return
    order, rate = elasticity(goal, power, x), algebra.tidy(goal, bases[0].args[0] / x)
    if x.value in rate.free or sampling.steady_sign(goal, rate) <= 0:
        return
    if not goal.context.is_integer(order):
        yield site.fitted([("zeta integral", {"s": order + 1, "a": j * rate}) for j in (1, 2, 4)])
        return
    for period in (algebra.tidy(goal, n * rate) for n in _PERIODS):
        top = algebra.tidy(goal, f / power * (1 - call("exp", -period * x)))
        rates = [
            constant_in(goal, -derivative(part, x.value) / part, x)
            for part in terms_in(goal, top, x)
        ]
        if all(rates) and period is not ONE:
            yield site.substituted(x / period, 0, INFINITY, 1)
        elif all(rates):
            name, values = ("digamma", {}) if order is ZERO else ("polygamma", {"n": order})
            yield site.fitted([(f"{name} integral", {**values, "a": a}) for a in rates if a])
        if all(rates):
            return
