"""Certified numerical bounds on sums and integrals that have no closed form."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from workbench.derived import rules
from workbench.kernel import ball, edges, interval
from workbench.kernel import term as t
from workbench.kernel.binders import EXTREMA, RANGES, between
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.analysis import oscillation
from workbench.search.analysis.evaluation import opened
from workbench.search.analysis.linear_combinations import parts_with
from workbench.search.analysis.ranges import Range
from workbench.search.analysis.singularities import split_at_singularity
from workbench.search.analysis.strategies import evaluator
from workbench.search.analysis.tails import End, cut_off
from workbench.search.families import SINUSOIDS
from workbench.search.method import (
    ASSERTIONS,
    EQUATIONS,
    RELATIONS,
    method,
)
from workbench.search.methods import extrema
from workbench.search.numerics import numeric, quick_estimates
from workbench.search.numerics.interruption import limited
from workbench.search.prover import GIVE_UP, Chain, Prover

_ESTIMATED = {*RANGES, *EXTREMA}
_LARGE = 60
_DEPTHS = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)


def _is_bounded(chain: Chain, bound: Term) -> bool:
    return interval.is_bounded(chain.goal.context.range(bound))


def bounded(chain: Chain, bits: int) -> Chain | None:
    """The chain with bounds assumed on every constant binder in its goal."""
    return limited(lambda: _bounded(chain, bits), inf, chain.prover.tick)


def _bounded(chain: Chain, bits: int) -> Chain | None:
    current: Chain | None = chain
    for _ in range(60):
        if current is None:
            return None
        pending = [
            b
            for b in algebra.binders(current.goal.formula)
            if not b.free and not _is_bounded(current, b)
        ]
        if not pending:
            return current
        current = _bound(current, pending[0], bits)
    return None


def _bound(chain: Chain, bound: Term, bits: int) -> Chain | None:
    if bound.op in EXTREMA:
        return extrema.bounded(chain, bound, bits)
    if bound.op not in _ESTIMATED:
        return evaluator(chain.prover).remove(chain, bound) or opened(chain, bound)
    site = Range.of(chain, bound)
    body, low, high = site.body, site.low, site.high
    if (
        site.is_sum
        and "oo" not in bound.ops
        and (numeric.approximate(high - low) or 0) > numeric.LONG
    ):
        return cut_off(End(site, "-"), bits)
    if bound.op != "Integral" and "oo" not in bound.ops and numeric.program(bound):
        return chain.then(rules.enclose(bound, bits=bits + 64))
    if algebra.binders(body) and not numeric.program(body):
        return site.with_equal_body(evaluator(chain.prover).closed_form(chain, site.within, body))
    if site.is_product:
        return chain.then(rules.logarithm(bound))
    if site.diverges():
        return None
    if low.op == high.op == "oo":
        return site.split(0)
    if not site.is_forward():
        return site.reoriented()
    if ends := [end for end in (End(site, "-"), End(site, "+")) if _is_singular(end)]:
        # A substitution at one end makes the other worse, but serves better for many digits.
        ways = [partial(_regularised, ends[0]), partial(_by_powers, site, bits)]
        first, second = ways[:: -1 if ends[1:] and bits <= 30 else 1]
        return _damped(site, bits) or first() or second() or cut_off(ends[0], bits)
    holes = chain.prover.all(site.within.defined(body), chain.depth) is None
    return split_at_singularity(site, body) if holes else chain.then(rules.enclose(bound, bits))


def _is_singular(end: End) -> bool:
    site = end.site
    return end.point.op == "oo" or (
        site.bound.op == "Integral" and not _is_bounded_near(site.body, site.x, end.point, end.side)
    )


def _is_bounded_near(body: Term, x: Term, end: Term, side: str) -> bool:
    """Whether intervals bound the integrand next to a finite end."""
    if (near := numeric.value(end)) is None:
        return False
    with ball.precision(64):
        reach = near + (1 if side == "+" else -1) * (abs(near) + 1) * 2**-40
        span = interval.hull(interval.around(near), interval.around(reach))
        return interval.is_bounded(interval.Enclosures({x: span})(body))


def _regularised(end: End) -> Chain | None:
    """Substitute a power for the distance to an end, if the integrand is then bounded there."""
    site, x = end.site, end.site.x
    if end.point.op == "oo" and parts_with(site.body, x, *SINUSOIDS) and site.body.size > _LARGE:
        return None  # The waves will not cancel, and their normal form is costly.
    series = end.series(2)
    first = series.terms[0][0] if series and series.terms else ()
    if site.bound.op != "Integral" or any(key != 1 or p.op != "num" for key, p in first):
        return None
    degree, other = (
        first[0][1].value.denominator if first else 1,
        site.high if end.side == "+" else site.low,
    )
    if end.point.op == "oo":
        old = other + end.point.value * (x**-degree - 1)
    elif other.op != "oo":
        old = end.point + (other - end.point) * x**degree
    else:
        return site.split(end.point + end.inward)
    unit = site.goal.assume(between(t.ZERO, x, t.ONE))
    body = algebra.tidy(unit, algebra.at(site.body, x, old) * derivative(old, x.value))
    if (
        degree > 12
        or not _is_bounded_near(body, x, t.ZERO, "+")
        or (parts_with(body, x, *SINUSOIDS) and end.point.op == "oo")
    ):
        return None
    chain = site.substituted(old, 0, 1, end.inward)
    new = (
        set(algebra.binders(chain.goal.formula)) - set(algebra.binders(site.goal.formula))
        if chain
        else ()
    )
    for bound in new:
        chain = chain and replace(site, chain=chain, bound=bound).rewritten(0, [(1, body)])
    return chain


def _depth(end: End, bits: int) -> int | None:
    """How close to cut off an end, so that a bound by a power leaves little doubt. 0 for no cut."""
    site = end.site
    if not _is_singular(end):
        return 0
    if parts_with(site.body, site.x, *SINUSOIDS) and end.point.op == "oo":
        return None  # There would be too many waves before the cut.
    other = site.high if end.side == "+" else site.low
    with ball.precision(bits + 64):
        tolerance = 2.0**-bits * min(1.0, abs(quick_estimates.estimate(site.bound) or 1.0) + 1e-4)
        for depth in _DEPTHS:
            cut = edges.cut(end.point, end.side, depth)
            if other.op == "oo" or numeric.sign(other - cut) == end.inward:
                with suppress(Rejected):
                    low, high = edges.beyond_cut(site.bound, end.point, end.side, depth)
                    if high - low < tolerance:
                        return depth
    return None


def _by_powers(site: Range, bits: int) -> Chain | None:
    if site.bound.op != "Integral" or not numeric.program(site.body):
        return None
    low, high = (_depth(End(site, side), bits) for side in "+-")
    if low is None or high is None:
        return None
    return site.chain.then(rules.improper(site.bound, bits, low, high))


def _damped(site: Range, bits: int) -> Chain | None:
    """Integrate or sum by parts, if an oscillating body decays too slowly to cut off its tail."""
    if site.high is not t.INFINITY or not oscillation.oscillates(site):
        return None
    start = abs(int(numeric.approximate(site.low) or 0))
    place = 8 * start + (2_000 if site.is_sum else 200)
    sizes = (numeric.approximate(site.body, {site.x.value: t.num(place + j)}) for j in range(8))
    if max(abs(size or 0) for size in sizes) * place < 2.0**-bits or site.body.size > 400:
        return None
    return oscillation.by_parts(site) if start >= 16 else site.split(16)


@method(cost=150, goals=ASSERTIONS - EQUATIONS, having=_ESTIMATED)
def by_estimates(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Enclose each constant sum and integral, more and more tightly."""
    constants = [b for b in algebra.binders(goal.formula) if not b.free and b.op in _ESTIMATED]
    start = Chain(prover, goal, max(depth, 2))
    if all(_is_bounded(start, b) for b in constants):
        return None
    for bits in (14, 30, 60, 115)[: prover.budget(2, 4)]:
        if not (chain := bounded(start, bits)):
            return None
        closed = not goal.formula.free and goal.formula.op in t.RELATIONS
        if (
            step := chain.close(prover.by(chain.goal, 1, rules.signs()))
            if closed
            else chain.finish(depth)
        ):
            return step
        if chain.goal.context.sees(t.negate(chain.goal.formula)):
            return GIVE_UP
    return None


@method(cost=110, goals=RELATIONS - EQUATIONS, having={"Integral"}, max_variables=0)
def by_quadrature_first(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For a numerical inequality, quadrature is quicker than looking for an antiderivative."""
    found = algebra.binders(goal.formula)
    plain = all(
        b.op == "Integral" and "oo" not in b.ops and numeric.program(b.args[0].args[0])
        for b in found
    )
    if not plain:
        return None
    return by_estimates(prover, goal, depth)
