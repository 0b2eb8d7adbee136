"""Guess the constant C that `a <~ b` implies, for which Abs(a) <= C*b."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, product
from math import ceil, inf, log, log10

from workbench.kernel import asymptotics
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.calculus import derivative
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.refuting import weaknesses
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.analysis.strategies import evaluator
from workbench.search.methods import comparison
from workbench.search.numerics import numeric, quick_estimates, roots, sampling
from workbench.search.numerics.numeric import Point
from workbench.search.prover import Chain, Prover
from workbench.search.refutation import candidates


def ratio_of(prover: Prover, goal: Goal, atom: Term) -> Term:
    """|a|/b, with closed forms where there are any."""
    left, right = atom.args
    if atom.ops & BINDERS:
        chain = evaluator(prover).remove_some(
            Chain(prover, goal.with_formula(rel(left, "<=", right)), 1)
        )
        left, right = chain.goal.formula.args
    return call("Abs", left) / right


@lru_cache(maxsize=50)
def _probes(goal: Goal) -> list[Point]:
    """Ordinary points, far ones, and some beyond any float, where slow growth shows."""
    region, points = sampling.region(goal.hypotheses, goal.names), sampling.points(goal, 60)
    far = list(candidates.far(goal))[:: 1 if len(region.free) == 1 else 3]
    huge = (
        whole
        for name in region.free
        for k in range(10, 18, 1 if len(region.free) == 1 else 4)
        for base in (*points[:1], *far[3::16])
        for whole in region.completed({**base, name: t.power(2, 2**k)})
    )
    return [*points, *far, *huge]


def _largest(prover: Prover, goal: Goal, ratio: Term) -> float:
    """The common logarithm of the largest value seen, as the value may not fit a float."""
    if ratio.symbols:
        return 0
    if not numeric.program(ratio):
        near = sorted(sampling.points(goal, 24), key=candidates.complexity)[:6]
        sizes = [quick_estimates.estimate(t.substitute(ratio, p)) or 0 for p in near]
        return log10(min(max([1, *sizes]), 1e300))
    values = (numeric.value(ratio, point) for point in _probes(goal))
    sharp = (v for v in values if v is not None and v.rad() < abs(v) / 100)
    return max([0.0, *(float(abs(v).log()) / log(10) for v in sharp)])


def _highest(goal: Goal, ratio: Term, parameters: list[Term]) -> list[Term]:
    """The ratio's peaks, as terms in the parameters."""
    names = {p.value for p in parameters}
    with suppress(Rejected):
        found = dict.fromkeys(_peaks(goal, ratio, sorted(ratio.free - names)))
        return [algebra.tidy(goal, call("Abs", p)) for p in found if p.free and p.free <= names]
    return []


def _shapes(goal: Goal, peaks: list[Term], parameters: list[Term]) -> list[Term]:
    """How the constant may depend on its parameters."""
    sizes = [p if goal.context.sees(rel(p, ">=", 0)) else call("Abs", p) for p in parameters]
    poles = [1 / size for size in sizes if goal.context.sees(rel(size, ">", 0))]
    total = t.add(*sizes)
    usual = [*poles, t.power(2, total), (1 + total) * t.power(2, total), call("exp", total)]
    return [t.ONE, *peaks[:3], *([t.add(1, *peaks)] if peaks else ()), *usual]


def _peaks(goal: Goal, ratio: Term, names: list[str]) -> list[Term]:
    """The ratio at the corners, limits and turning points of the variables `names`."""
    if not names:
        return [ratio]
    x, found = t.var(names[0]), []
    if x.value not in (ratio := algebra.tidy(goal, ratio)).free:
        return _peaks(goal, ratio, names[1:])
    outer = goal.forget([x.value])
    for bound, side in zip(sampling.extent(goal, x), "+-", strict=True):
        with suppress(Rejected):
            found.append(asymptotics.limit(outer.context, ratio, x.value, bound.end, side))
    with suppress(Rejected):
        turns = roots.solve(goal, derivative(ratio, x.value), x)[:2]
        found += [
            algebra.at(ratio, x, turn)
            for turn in turns
            if sampling.signs(goal, x - turn) >= {1, -1}
        ]
    return [
        p
        for value in found
        if value.op != "oo" and value is not t.ZERO
        for p in _peaks(outer, value, names[1:])
    ]


def constants(prover: Prover, claim: Claim, goal: Goal, atom: Term) -> Iterator[Term]:
    """Guesses at the constant, small ones first."""
    ratio, right = ratio_of(prover, goal, atom), atom.args[1]
    if any(bound.free for bound in algebra.binders(atom.args[0])) and not algebra.binders(right):
        # A bound in closed form shows how the constant depends on its parameters.
        for size in comparison.sizes(prover, goal, atom.args[0]) if ratio.ops & BINDERS else ():
            if _largest(prover, goal, size / right) < 3 or claim.depends_on:
                yield from _constants(prover, claim, goal, size / right, (0.3,))
                break
    constant = claim.depends_on and _from_coefficients(goal, atom, claim.depends_on)
    if constant and _largest(prover, goal, ratio) > 6:
        yield constant
    # A comparison of sums loses something, so the least constant is not worth trying.
    slacks = (0.5, 1.3) if atom.ops & BINDERS else (-1e-12, 0.3, 1.3)
    yield from _constants(prover, claim, goal, ratio, slacks)


def _from_coefficients(goal: Goal, atom: Term, fixed: tuple[str, ...]) -> Term | None:
    """Between sums and maxima of powers: the left side's coefficients over each of the right's."""
    is_plain = atom.ops <= {"<~", "num", "var", "add", "mul", "pow", "Max"}
    if not is_plain or len(atom.free.intersection(fixed)) < 2:
        return None
    if not all(goal.context.sees(rel(x, ">", 0)) for x in algebra.variables(atom)):
        return None
    ones = dict.fromkeys(atom.free.difference(fixed), t.ONE)
    left, right = (_monomials(t.substitute(side, ones)) for side in atom.args)
    if len(left) * len(right) > 24:
        return None
    shares = dict.fromkeys(algebra.tidy(goal, a / b) for a in left for b in right)
    constant = len(left) * t.add(*shares)
    is_seen = goal.context.sees(rel(constant, ">", 0))
    return constant if is_seen and constant.free else None


def _monomials(term: Term) -> list[Term]:
    if term.op in ("add", "Max"):
        return [monomial for part in term.args for monomial in _monomials(part)]
    if term.op == "mul":
        return [t.mul(*row) for row in islice(product(*map(_monomials, term.args)), 25)]
    return [term]


def _constants(
    prover: Prover, claim: Claim, goal: Goal, ratio: Term, slacks: tuple[float, ...]
) -> Iterator[Term]:
    parameters = [x for x in algebra.variables(ratio) if x.value in claim.depends_on]
    for factor, _ in algebra.factors(goal.context, ratio)[1] if parameters else ():
        if factor.free <= set(claim.depends_on) and (sign := sampling.steady_sign(goal, factor)):
            goal = goal.assume(rel(sign * factor, ">", 0))
    peaks = _highest(goal, ratio, parameters) if parameters else []
    sized = [
        (shape, max(_largest(prover, goal, top / shape) for top in (ratio, *peaks[:2])))
        for shape in dict.fromkeys(_shapes(goal, peaks, parameters) if parameters else [t.ONE])
    ]
    best = min(size for _, size in sized)
    sized = [pair for pair in sized if pair[1] <= max(best, min(best + 1.5, 3))]
    for slack in slacks:
        for shape, size in sorted(sized, key=lambda pair: ("exp" in pair[0].ops, pair[0].size))[:2]:
            if (digits := size + slack) < 3_000:
                yield (ceil(10**digits) if digits < 3 else 10 ** ceil(digits)) * shape


def guesses(prover: Prover, claim: Claim) -> Iterator[tuple[Term, ...]]:
    """A constant for each <~ in the claim."""
    start = Goal((), t.TRUE).assume(*claim.given)
    found = [w for w in weaknesses(claim.statement) if w.atom.op == "<~"]
    if prover.hints.constant:
        yield (prover.hints.constant * len(found))[: len(found)]
    chosen = []
    for weakness in found:
        goal = start.assume(*weakness.guards).with_formula(weakness.atom)
        left, right = weakness.atom.args
        options = dict.fromkeys(constants(prover, claim, goal, weakness.atom))
        bounds = {c: goal.with_formula(rel(call("Abs", left), "<=", c * right)) for c in options}
        # A roomier constant may have an easy proof, so none is tried at length before all are.
        holds = (
            c
            for work in (40, 600, inf)
            for c, bound in bounds.items()
            if prover.briefly(partial(prover.prove, bound, prover.depth), work)
        )
        if (constant := next(holds, None)) is None:
            return
        chosen.append(constant)
    yield tuple(chosen)
