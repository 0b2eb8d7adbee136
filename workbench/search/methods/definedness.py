"""Prove that a sum or an integral is defined, or that a term is not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.derived.traits import ORTHOGONAL, PERIODIC
from workbench.kernel import term as t
from workbench.kernel.asymptotics import limit
from workbench.kernel.ball import Ball
from workbench.kernel.binders import BINDERS, RANGES
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.domains import domain
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import HALF, INFINITY, PI, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis import oscillation
from workbench.search.analysis.linear_combinations import parts_with
from workbench.search.analysis.ranges import Range
from workbench.search.analysis.singularities import singular_points, split_at_singularity
from workbench.search.families import ROUNDINGS, SINUSOIDS
from workbench.search.method import (
    method,
)
from workbench.search.methods.logic import by_sign_of
from workbench.search.numerics import numeric, quick_estimates, roots, sampling
from workbench.search.prover import GIVE_UP, Chain, Prover


@method(cost=100, goals={"defined"}, having=RANGES)
def by_convergence(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A sum or an integral is defined by the comparison test, perhaps after a step by parts."""
    bound = goal.formula.args[0] if goal.formula.op == "defined" else t.ZERO
    if bound.op not in RANGES:
        return None
    site = Range.of(Chain(prover, goal, depth), bound)
    if bound.op == "Product" and "oo" in (site.low.op, site.high.op):
        return prover.by(goal, depth, rules.logarithm(bound))
    if site.diverges() and site.is_forward():
        return GIVE_UP
    if bound.op != "Integral":
        return _by_comparison(site, False, False) or _by_parts(site)
    if not site.is_forward():
        if turned := site.reoriented():
            return turned.finish()
        is_infinite = "oo" in site.high.ops | site.low.ops
        return None if is_infinite else by_sign_of(prover, goal, depth, site.high - site.low)
    if site.body.op == "mul" and site.body.args[0] is t.ZERO and (gone := site.rewritten(0)):
        return gone.finish()  # as in a model whose function is 0
    if cut := split_at_singularity(site, site.body, kinks=False):
        return cut.finish()
    singular = [
        end.op == "oo" or prover.all(goal.smooth(site.body, site.x, end, kinks=True), 0) is None
        for end in bound.args[1:]
    ]
    return _by_comparison(site, *singular) or _by_parts(site)


def _by_comparison(site: Range, *singular: bool) -> Proof | None:
    prover, depth = site.chain.prover, site.chain.depth
    asked = len(prover.wanted_cases)
    if step := prover.by(site.goal, depth, rules.converges(*singular)):
        return step
    wanted = prover.wanted_cases[asked:]
    del prover.wanted_cases[asked:]
    return by_sign_of(prover, site.goal, depth, wanted[0]) if wanted else None


def _by_parts(site: Range) -> Proof | None:
    """An oscillating tail converges absolutely after a step by parts."""
    if site.high is not INFINITY or not site.chain.depth:
        return None
    if site.is_sum or (site.low.op != "oo" and site.goal.context.holds(rel(site.low, ">", 0))):
        chain = oscillation.by_parts(site)
    else:
        chain = site.split(1) if parts_with(site.body, site.x, *SINUSOIDS) else None
    spent = site.is_sum or site.low is not t.ZERO
    return chain.finish(chain.depth - spent) if chain else None


def suspects(term: Term) -> list[Term]:
    """The parts of a term or formula that could be undefined, innermost first."""
    found = []
    for node in t.subterms(term):
        if node.op in BINDERS or domain(node) is not t.TRUE:
            if node.free or numeric.value(node) is None:
                found.append(node)
    return found


@method(cost=40, goals={"undefined"})
def by_undefinedness(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Find a part that is outside its domain, or that diverges."""
    whole = goal.formula.args[0]
    for part in suspects(whole):
        attempts = (
            _attempts(Chain(prover, goal, depth), part)
            if part is whole
            else [rules.undefined_part(part)]
        )
        for attempt in attempts:
            if step := prover.by(goal, depth, attempt):
                return step
    return GIVE_UP


def _attempts(chain: Chain, term: Term) -> Iterable[Inference]:
    if term.op in RANGES:
        return (_of_integral if term.op == "Integral" else _of_sum)(Range.of(chain, term))
    if term.op == "Limit":
        return _of_limit(chain.goal, term)
    if term.op == "Derivative":
        return [rules.undefined_body(term.args[2], term.args[2]), rules.quotient(term)]
    return [rules.undefined_part(term)]


def _of_sum(site: Range) -> Iterator[Inference]:
    k, body, ends = site.x, site.body, ((site.low, 1), (site.high, -1))
    places = [end + side * j for end, side in ends if end.op != "oo" for j in range(3)]
    for condition in site.within.defined(body):
        if condition.formula.op in t.RELATIONS:
            places += roots.solve(site.within, difference(condition.formula), k)
    for place in dict.fromkeys(places):
        if not place.free and numeric.value(t.body_at(site.bound, place)) is None:
            yield rules.undefined_body(place, place)
    if site.is_product:
        yield from [rules.logarithm(site.bound)] * (site.high is INFINITY)
        return
    yield from (rules.diverges(end, side=1) for end, _ in ends if end.op == "oo")
    if site.high is not INFINITY or _falls_fast(body, k):
        return
    if not _fades(body, k):
        n = site.goal.fresh("n")
        for start in (n, 12 * n, 12 * n + 1):
            terms = (t.body_at(site.bound, algebra.at(start, n, 1_000 + j)) for j in range(4))
            if all(map(numeric.sign, terms)):
                yield from (rules.oscillates(n, start, start, inverted) for inverted in (0, 1))
    yield from _by_long_pieces(site)


def _by_long_pieces(site: Range) -> Iterator[Inference]:
    """Cauchy's criterion, for a positive body that oscillates and decays no faster than 1/x."""
    if oscillation.oscillates(site) and not _fades(site.x * site.body, site.x):
        if sampling.steady_sign(site.within, site.body) > 0:
            n = site.goal.fresh("n", site.x)
            yield rules.oscillates(n, 2 * n, 2 * n**2, inverted=True)


def _of_integral(site: Range) -> Iterator[Inference]:
    goal, x, body = site.goal, site.x, site.body
    if (numeric.approximate(site.low) or 0) > (numeric.approximate(site.high) or 0):
        yield rules.reverse(site.bound)
        return
    points, _ = singular_points(goal, body, x, site.low, site.high, kinks=False)
    yield from (rules.diverges(point, side) for point, side in ((site.low, 1), (site.high, -1)))
    yield from (rules.diverges(point, side) for point in points[:8] for side in (1, -1))
    region = sampling.region(site.within.hypotheses, site.within.names | x.free)
    samples = (point[x.value] for point in region.points(24)) if numeric.program(body) else ()
    for place, width in product(samples, (HALF**3, HALF**20)):
        if all(numeric.value(body, {x.value: place + j * width}) is None for j in (0, HALF, 1)):
            yield rules.undefined_body(place, place + width)
    if site.high is not INFINITY or _falls_fast(body, x):
        return
    places = _steady_places(goal, body, x, n := goal.fresh("n", x))
    if places[1:] and not _shrinks(site.part(places[0], places[1]), n):
        yield from (rules.oscillates(n, places[0], places[1], inverted) for inverted in (0, 1))
    yield from _by_long_pieces(site)


def _steady_places(goal: Goal, body: Term, x: Term, n: Term) -> list[Term]:
    """Sequences x -> oo on which a sinusoid or a floor in the body keeps its phase."""
    large = goal.assume(rel(x, ">", 1), call("integer", n), rel(n, ">=", 1))
    for node in parts_with(body, x, *PERIODIC, *ROUNDINGS):
        rounds = node.op in ROUNDINGS
        phases = [n, n + HALF] if rounds else [2 * PI * n + j * PI / 2 for j in range(3)]
        side = sampling.steady_sign(large, derivative(node.args[0], x.value))
        found = [r for p in phases for r in roots.solve(large, node.args[0] - side * p, x)[:1]]
        if found and (numeric.approximate(found[0], {n.value: t.num(10**6)}) or 0) > 100:
            return found
    return [n]


def _paths(goal: Goal, bound: Term, n: Term) -> Iterator[Term]:
    point, x = bound.args[1], goal.fresh(bound.args[0].value[0], n)
    signs = [point.value] if point.op == "oo" else [1 if s == "+" else -1 for s in bound.value]
    for near in (sign * x if point.op == "oo" else point + sign / x for sign in signs):
        places = [n, 2 * n, 2 * n + 1]
        if bound.value != "Z":
            places = _steady_places(goal, t.body_at(bound, near), x, n)
        yield from (algebra.at(near, x, place) for place in places)


def _shrinks(sequence: Term, n: Term) -> bool:
    return _grows(1 / sequence, n)


def _grows(sequence: Term, n: Term) -> bool:
    near, far = (quick_estimates.estimate(algebra.at(sequence, n, k)) for k in (256, 4_096))
    return near is not None and far is not None and abs(far) > 1.2 * abs(near)


def _of_limit(goal: Goal, bound: Term) -> Iterator[Inference]:
    n, limits = goal.fresh("n", bound), {}
    whole = goal.assume(call("integer", n), rel(n, ">=", 2))
    for path in _paths(goal, bound, n):
        along = t.body_at(bound, path)
        sequence = t.binder("Limit", along, n.value, INFINITY, side="Z")
        try:
            exact = limit(goal.context, algebra.tidy(whole, along), n.value, INFINITY, "Z")
        except Rejected:
            exact = None
        if (exact.op == "oo") if exact else _grows(along, n):
            yield rules.no_limit(n, path)
        limits[path] = exact or sequence
    for first, second in combinations(limits, 2):
        gap = quick_estimates.value(limits[first] - limits[second])
        if limits[first] is not limits[second] and (
            gap > 0 or gap < 0 if gap is not None else bound.args[0].ops.isdisjoint(RANGES)
        ):
            yield rules.no_limit(n, first, second)


def _height(body: Term, x: Term, start: int) -> Ball | None:
    """The sum of a few sizes, so that one zero of a wave does not mislead."""
    # `numeric` declines a polynomial of high degree at a point, but not as a constant.
    values = [numeric.value(algebra.at(body, x, start + j)) for j in range(4)]
    sizes = [abs(value) for value in values if value is not None]
    return sum(sizes) if len(sizes) == len(values) else None


def _falls_fast(body: Term, x: Term) -> bool:
    """Whether the body seems to fall faster than x^-1.5, so that its waves do no harm."""
    last = 10**3 if body.ops & set(ORTHOGONAL) else 10**6
    near, far = _height(body, x, 10), _height(body, x, last)
    return near is not None and far is not None and far < near / 10**8 and far < 1e-8


def _fades(body: Term, x: Term) -> bool:
    sizes = (numeric.approximate(body, {x.value: t.num(10**6 + j)}) for j in range(4))
    if not all(size is not None and abs(size) < 1e-2 for size in sizes):
        return False
    near, far = _height(body, x, 10**3), _height(body, x, 10**6)
    return near is None or far is None or not far > 0.9 * near
