"""Strategies for derivatives, among them closed forms for a symbolic order."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, RECORDS, between
from workbench.kernel.calculus import derivative as slope_of
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import INFINITY, MINUS_INFINITY, ONE, PI, ZERO, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis import sinusoids
from workbench.search.analysis.evaluation import Attempts, Evaluator
from workbench.search.analysis.linear_combinations import (
    combination,
    constant_in,
    is_rational_in,
    line_in,
    parts_with,
    polynomial_factors,
    weighted,
)
from workbench.search.numerics import sampling
from workbench.search.prover import Chain

_AT_A_POINT = [op for op, r in RECORDS.items() if r.form in ("derivative", "point", "limit")]


def _of_function(goal: Goal, f: Term, x: Term, k: Term) -> Term | None:
    """Derivative number k of one function of a + b*x."""
    inner = f.args[0] if f.op == "pow" else f.args[-1] if f.args else x
    if not (line := line_in(goal, inner, x)) or x.value not in inner.free:
        return None
    scale = ONE if line[1] is ONE else line[1] ** k
    if f.op == "pow" and x.value not in (p := f.args[1]).free:
        if goal.context.holds(rel(p, ">", -1)):
            return scale * call("gamma", p + 1) * call("rgamma", p + 1 - k) * inner ** (p - k)
        if goal.context.holds(rel(p, "<", 0)):
            return (-line[1]) ** k * call("gamma", k - p) / call("gamma", -p) * inner ** (p - k)
        return scale * call("factorial", k) * call("binomial", p, k) * inner ** (p - k)
    if f.op == "log":
        return -((-line[1]) ** k) * call("factorial", k - 1) * inner**-k
    if f.op in ("apply", "polygamma"):
        return scale * Term(f.op, (f.args[0] + k, inner), f.value)
    if f.op in ("digamma", "loggamma"):
        return scale * call("polygamma", k - int(f.op == "loggamma"), inner)
    return None


def _of_sinusoid(goal: Goal, sinusoid: sinusoids.Sinusoid, x: Term, k: Term) -> Term | None:
    """A polynomial times an exponential or a sinusoid, by Leibniz's formula."""
    zeros = (factor for factor in polynomial_factors(goal, sinusoid.size, x) if factor[1] > 0)
    polynomial = algebra.product(1, ((p, count) for p, count, _ in zeros))
    core = algebra.tidy(goal, sinusoid.size / polynomial)
    growth = constant_in(goal, slope_of(core, x.value) / core, x)
    speed = constant_in(goal, slope_of(sinusoid.angle, x.value), x)
    if growth is None or speed is None or ZERO not in (growth, speed):
        return None
    total, j = ZERO, 0
    while polynomial is not ZERO:
        shape = ONE if speed is ZERO else call(sinusoid.op, sinusoid.angle + (k - j) * PI / 2)
        total += call("binomial", k, j) * polynomial * (growth + speed) ** (k - j) * core * shape
        polynomial, j = algebra.tidy(goal, slope_of(polynomial, x.value)), j + 1
    return total


def _of_every_order(goal: Goal, f: Term, x: Term, k: Term) -> Term | None:
    fixed = [g for g in algebra.multiplicands(f) if x.value not in g.free]
    rest = t.mul(*(g for g in algebra.multiplicands(f) if g not in fixed))
    if found := rest.args and _of_function(goal, rest, x, k):
        return t.mul(*fixed, found)
    poles = [(p, -count) for p, count, _ in polynomial_factors(goal, f, x) if count < 0]
    if poles and is_rational_in(f, x):
        basis = [p**-j for p, count in poles for j in range(1, count + 1)]
        weights = combination(goal, f, basis, x)
        parts = [_of_function(goal, g, x, k) for g in basis] if weights else [None]
        return weighted(weights or (), filter(None, parts)) if all(parts) else None
    if rest.op == "add":
        parts = [_of_every_order(goal, part, x, k) for part in rest.args]
        return t.mul(*fixed, t.add(*filter(None, parts))) if all(parts) else None
    parts = [_of_sinusoid(goal, sinusoid, x, k) for sinusoid in sinusoids.linearised(goal, f, x)]
    return t.add(*filter(None, parts)) if parts and all(parts) else None


def _neighbourhoods(goal: Goal, f: Term, x: Term, point: Term) -> Iterator[tuple[Term, Term]]:
    """Open intervals around the point on which f may be smooth."""
    low, high = MINUS_INFINITY, INFINITY
    for condition in goal.smooth(f, x):
        for node in (n for n in t.subterms(condition.formula) if n.op in t.RELATIONS):
            for edge, _, c in polynomial_factors(goal, difference(node), x):
                root = algebra.tidy(goal, x - edge / c[-1]) if len(c) == 2 else x
                side = sampling.signs(goal, point - root) if root is not x else set()
                if side == {1} and (low.op == "oo" or sampling.signs(goal, root - low) == {1}):
                    low = root
                elif side == {-1} and (high.op == "oo" or sampling.signs(goal, high - root) == {1}):
                    high = root
    yield low, high
    if point.op == "var":
        yield sampling.extent(goal, point)[0].end, sampling.extent(goal, point)[1].end
    yield MINUS_INFINITY, INFINITY


def _stated(goal: Goal, bound: Term, x: Term, k: Term) -> Term | None:
    """What an equation says that derivative number k is, as Rodrigues's formulas do."""
    (scope, order, point), unknown = bound.args, goal.fresh("d", x, k)
    if (
        goal.formula.op != "=="
        or len(order.free) != 1
        or point.op != "var"
        or order.free & scope.free
    ):
        return None
    (n,), rest = algebra.variables(order), t.replace(difference(goal.formula), bound, unknown)
    shift, line = constant_in(goal, order - n, n), line_in(goal, rest, unknown)
    if not shift or not line or line[1] is ZERO or algebra.binders(rest):
        return None
    return t.substitute(
        algebra.factored(goal, -line[0] / line[1]), {n.value: k - shift, point.value: x}
    )


def _by_formula(chain: Chain, bound: Term, x: Term) -> Attempts:
    goal, (_, order, point), f = chain.goal, bound.args, t.body_at(bound, x)
    k = goal.fresh("k", bound, x)
    guesses = [_of_every_order(goal, f, x, k)]
    if order.op == point.op == "var" and order.value not in f.free and bound in goal.formula.args:
        other = goal.formula.args[goal.formula.args[0] is bound]
        if goal.formula.op == "==" and other.free <= bound.free:
            guesses.append(t.substitute(other, {order.value: k, point.value: x}))
    if stated := None if any(guesses) else _stated(goal, bound, x, k):
        guesses.append(stated)
    is_primitive = bool(f.ops & {"log", "loggamma"}) or bool(stated and order.op == "add")
    later = int(goal.context.holds(rel(order, ">=", 1)) and is_primitive)
    for g, (low, high) in product(
        filter(None, guesses), dict.fromkeys(_neighbourhoods(goal, f, x, point))
    ):
        yield chain.then(rules.derivatives(bound, k, x, g, low, high, later))


def derivative(evaluator: Evaluator, chain: Chain, bound: Term) -> Attempts:
    goal, (scope, order, point) = chain.goal, bound.args
    x = goal.fresh(scope.value[0], bound)
    f = t.body_at(bound, x)
    if x.value not in f.free or not parts_with(f, x, *_AT_A_POINT):
        yield chain.then(rules.unfold(bound))
    if parts_with(f, x, *BINDERS):
        ranges = [(MINUS_INFINITY, INFINITY), (ZERO, INFINITY)]
        if point.op == "var":
            ranges.insert(
                0, (sampling.extent(goal, point)[0].end, sampling.extent(goal, point)[1].end)
            )
        for low, high in dict.fromkeys(ranges):
            if simpler := evaluator.closed_form(chain, goal.assume(between(low, x, high)), f):
                yield chain.then(rules.locally(bound, x, simpler, low, high))
    elif t.is_whole(order):
        # Where the body is not smooth, its sign at the point decides which formula applies.
        for condition in goal.smooth(f, x, point):
            if condition.formula.op == "!=" and not goal.context.holds(condition.formula):
                chain.prover.wanted_cases.append(difference(condition.formula))
        # The slope of a polynomial of degree 0 has a formula of its own.
        for left in (chain.prover.subgoals(goal, rules.unfold(bound)) or ())[:-1]:
            if left.formula.op == ">=" and not goal.context.holds(left.formula):
                if goal.context.is_integer(gap := difference(left.formula)):
                    chain.prover.wanted_cases.append(gap + 1)
        yield chain.then(rules.quotient(bound))
    else:
        at_zero = algebra.is_zero(goal, t.body_at(bound, point)) or order.free & f.free
        yield chain.then(rules.taylor(bound)) if at_zero else None
        yield from _by_formula(chain, bound, x)


def substitution(evaluator: Evaluator, chain: Chain, bound: Term) -> Attempts:
    yield chain.then(rules.unfold(bound))
