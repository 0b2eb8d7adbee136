"""Assume certified bounds on a constant integral that has a singular end or an infinite one.

An end with a depth other than 0 is cut off, within 2^-depth of it or beyond 2^depth. There the
integrand is bounded by an integrable power, and between the cuts by quadrature. It must be defined
inside the range.
"""

from __future__ import annotations

from workbench.kernel import ball, edges, interval
from workbench.kernel import term as t
from workbench.kernel.binders import inside
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.quadrature import quadrature
from workbench.kernel.rule import rule
from workbench.kernel.term import Term, rel


@rule("vnnn", "the comparison test")
def improper(goal: Goal, bound: Term, bits: int, low_depth: int, high_depth: int) -> list[Goal]:
    require(bound.op == "Integral" and not t.variables_of(bound), "it is no constant integral")
    scope, *ends = bound.args
    x, cuts, total = goal.fresh(scope.value[0]), [], (interval.ZERO, interval.ZERO)
    within = goal.assume(inside(bound, x))
    with ball.precision(bits + 32 + 2 * max(low_depth, high_depth, 0)):
        for end, side, depth in zip(ends, "+-", (low_depth, high_depth), strict=True):
            cuts.append(edges.cut(end, side, depth) if depth else end)
            if depth:
                total = interval.add(total, edges.beyond_cut(bound, end, side, depth))
        total = interval.add(total, quadrature(Term(bound.op, (scope, *cuts)), bits))
    with ball.precision(bits + 32):
        low, high = ball.to_fraction(total[0].lower()), ball.to_fraction(total[1].upper())
    bounded = goal.assume(rel(bound, ">=", low), rel(bound, "<=", high))
    return [*within.defined(t.body_at(bound, x)), bounded]
