"""Differentiation under the integral sign: the integrand is the integral of its slope in a
parameter, and the two integrals change places."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import between
from workbench.kernel.calculus import derivative
from workbench.kernel.goal import Goal
from workbench.kernel.term import ONE, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis import antiderivatives
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.linear_combinations import parts_with
from workbench.search.analysis.ranges import Range, apart
from workbench.search.numerics import sampling
from workbench.search.prover import Chain

_SIMPLIFIED = ("log", "atan", "atanh", "asin")  # by a derivative


class Family(NamedTuple):
    """`member` is the integrand at s = `end`, and a simpler one at s = `start`."""

    member: Term
    s: Term
    start: Term
    end: Term


def _is_simpler(site: Range, f: Term) -> bool:
    return len(parts_with(f, site.x, *_SIMPLIFIED)) < len(
        parts_with(site.body, site.x, *_SIMPLIFIED)
    )


def _by_parameters(site: Range, s: Term) -> Iterator[Family]:
    parameters = [p for p in algebra.variables(site.body) if p is not site.x]
    for p in (p for p in parameters if p not in site.goal.context.integers):
        if any(p.value in node.free for node in parts_with(site.body, site.x, *_SIMPLIFIED)):
            member = algebra.at(site.body, p, s)
            others = (q for q in parameters if q is not p)
            starts = [q for q in others if algebra.is_zero(site.within, algebra.at(member, s, q))]
            plain = [ZERO, ONE][: 1 + bool(sampling.steady_sign(site.goal, p - 1))]
            yield from (Family(member, s, start, p) for start in starts or plain)


def _by_scales(site: Range, s: Term) -> Iterator[Family]:
    """Scale the argument of an odd function, or the part of a logarithm's that is not constant."""
    for node in parts_with(site.body, site.x, *_SIMPLIFIED)[:2]:
        (u,) = node.args
        fixed = ZERO
        if node.op == "log":
            fixed = t.add(*(part for part in algebra.addends(u) if site.x.value not in part.free))
        if node.op != "log" or fixed is not ZERO:
            moving = algebra.tidy(site.within, u - fixed)
            member = t.replace(site.body, node, t.call(node.op, fixed + s * moving))
            yield Family(member, s, ZERO, ONE)


def _exchanged(site: Range, family: Family) -> Chain | None:
    member, s, start, end = family
    goal, x, prover = site.goal, site.x, site.chain.prover
    signs = sampling.signs(goal, end - start)
    low, high = (start, end) if 1 in signs else (end, start)
    region = site.within.assume(between(low, s, high))
    slope = algebra.factored(region, derivative(member, s.value))
    if not _is_simpler(site, slope) or _leaves_domain(region, member):
        return None
    if not antiderivatives.find(region, slope, x, 2):
        return None
    if len(signs) > 1:
        prover.wanted_cases.append(end - start)
        return None
    base = _without_zeros(algebra.at(member, s, start))
    base = ZERO if algebra.is_zero(site.within, base) else base
    side = 1 if low is start else -1
    rest = side * (site.body - base)
    pieces = [(side, rest), (1, base)][: 1 + (base is not ZERO)]
    outer = site.with_body(rest)
    if not (chain := site.chain if outer is site.bound else site.rewritten(0, pieces)):
        return None
    inner = t.binder("Integral", slope, s.value, low, high)
    equation = apart(replace(chain, goal=site.within), rel(rest, "==", inner))
    over_s = Range.of(equation, inner)
    integrated = over_s.rewritten(algebra.at(member, s, over_s.x))
    if not integrated or not (proof := integrated.finish()):
        return None
    sign = sampling.steady_sign(region, slope)
    signed = chain.then(rules.tonelli(outer, x, inner, sign), proof) if sign else None
    return signed or chain.then(rules.fubini_on_a_rectangle(outer, x, inner), proof)


def _without_zeros(term: Term) -> Term:
    """The normal form would also take logarithms apart, and hide the simpler integrand."""
    parts = tuple(map(_without_zeros, term.args))
    return ZERO if term.op == "mul" and ZERO in parts else t.rebuild(term, parts)


def _leaves_domain(region: Goal, member: Term) -> bool:
    return any(map(sampling.seems_false, region.defined(member)))


def by_a_parameter(site: Range) -> Attempts:
    s = site.goal.fresh("s", site.x, site.bound)
    yield from (_exchanged(site, family) for family in _by_parameters(site, s))


def by_a_new_parameter(site: Range) -> Attempts:
    s = site.goal.fresh("s", site.x, site.bound)
    yield from (_exchanged(site, family) for family in _by_scales(site, s))
