"""Points inside a range where a term stops being smooth."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import isfinite

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.derived.traits import PERIODIC
from workbench.kernel import term as t
from workbench.kernel.binders import between
from workbench.kernel.calculus import smoothness
from workbench.kernel.context import difference, linear
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.analysis.linear_combinations import parts_with
from workbench.search.analysis.ranges import Range
from workbench.search.families import BRANCHING_AT_ZERO
from workbench.search.numerics import numeric, roots, sampling
from workbench.search.prover import Chain


def _edges(goal: Goal, f: Term, x: Term, kinks: bool) -> list[Term]:
    """Terms that vanish where f is not smooth."""
    found = []
    for condition in smoothness(f, x.value, goal.names, allow_kinks=not kinks):
        if x.value in condition.free and not goal.context.sees(condition):
            for node in t.subterms(condition):
                if node.op in t.RELATIONS and x.value in node.free:
                    weights = linear(difference(node))
                    found.append(next(iter(weights)) if len(weights) == 1 else difference(node))
                elif node.op == "integer" and x.value in node.free:
                    low, high = goal.context.range(node.args[0])
                    steps = range(int(float(low)), int(float(high)) + 1) if high - low < 64 else ()
                    found += [node.args[0] - step for step in steps]
    return list(dict.fromkeys(found))


def _is_spurious(goal: Goal, edge: Term, x: Term, root: Term) -> bool:
    """Tidying the root of a negative discriminant can make a real number of it."""
    return edge.op == "add" and sampling.signs(goal, algebra.at(edge, x, root)) in ({1}, {-1})


def singular_points(
    goal: Goal, f: Term, x: Term, low: Term, high: Term, *, kinks: bool = True
) -> tuple[list[Term], list[Term]]:
    """The singular points inside the range, and terms whose signs say whether others are."""
    within = goal.assume(between(low, x, high))
    a, b = (float(end) for end in within.context.range(x))
    inside, sometimes = [], []
    with suppress(Rejected):
        for edge in _edges(within, f, x, kinks):
            solved = roots.zeros(within, edge, x, a, b, search=False)
            if not solved and sampling.signs(within, edge, 48) >= {1, -1}:
                solved = roots.zeros(within, edge, x, a, b)
            for point in (root for root in solved if not _is_spurious(goal, edge, x, root)):
                gaps = [b - a for a, b in ((low, point), (point, high)) if "oo" not in (a.op, b.op)]
                seen = [sampling.signs(goal, gap) for gap in gaps]
                if all(signs == {1} for signs in seen):
                    inside.append(point)
                elif all(1 in signs for signs in seen):
                    sometimes += [
                        gap for gap, signs in zip(gaps, seen, strict=True) if signs != {1}
                    ]
    inside = sorted(dict.fromkeys(inside), key=lambda point: numeric.approximate(point) or 0)
    if not isfinite(b - a) and len(inside) > 3 and f.ops & PERIODIC:
        # There is no end to them, so cutting at one helps only to show divergence.
        return ([] if kinks else inside[:1]), sometimes
    return inside, [
        gap for gap in sometimes if not goal.context.holds(rel(gap, ">=", 0))
    ] or sometimes


def split_at_singularity(site: Range, f: Term, *, kinks: bool = True) -> Chain | None:
    """Cut an integral where f is not smooth, or ask for the cases that decide whether to."""
    points, sometimes = singular_points(site.goal, f, site.x, site.low, site.high, kinks=kinks)
    site.chain.prover.wanted_cases += sometimes
    return site.split(points[len(points) // 2]) if points else None


def unnamed_poles(site: Range) -> Iterator[Inference]:
    """Steps that show an integral to diverge where a divisor changes its sign."""
    x, (low, high) = site.x, map(float, site.within.context.range(site.x))
    for node in parts_with(site.body, x, "pow"):
        h, exponent = node.args
        if h.free != {x.value} or exponent is not t.num(-1):
            continue
        for root in roots.crossings(h, x.value, low, high)[:2] if numeric.program(h) else ():
            middle = Fraction(float(root.mid()))
            width = (abs(middle) + 1) / 2**20
            ends = (
                t.num(numeric.simplest_between(middle + j * width, middle + (j + 1) * width))
                for j in (-2, 1)
            )
            yield rules.pole(x, t.replace(site.body, node, t.ONE), h, *ends)


def guessed_signs(goal: Goal, term: Term) -> Goal:
    """The goal with the signs that the absolute values in a term seem to have."""
    for _ in range(3):
        nodes = (
            node for node in t.subterms(algebra.tidy(goal, term)) if node.op in BRANCHING_AT_ZERO
        )
        signs = [(node.args[0], sampling.steady_sign(goal, node.args[0])) for node in nodes]
        goal = goal.assume(*(rel(u, ">" if sign > 0 else "<", 0) for u, sign in signs if sign))
    return goal
