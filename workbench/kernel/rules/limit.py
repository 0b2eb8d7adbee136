"""Evaluate a limit by an expansion with a remainder: in all scales at once, or in one at a time.

The point and the constant parts must be defined, the value finite, and both sides must agree.
"""

from __future__ import annotations

from collections.abc import Callable

from workbench.kernel import asymptotics, scales
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.rule import rule
from workbench.kernel.term import Term, rel


@rule("v", "Taylor's theorem (DLMF 1.4.35)")
def limit(goal: Goal, bound: Term) -> list[Goal]:
    return _evaluated(goal, bound, asymptotics.limit)


@rule("v", "Taylor's theorem (DLMF 1.4.35)")
def limit_in_scales(goal: Goal, bound: Term) -> list[Goal]:
    return _evaluated(goal, bound, scales.limit)


def _evaluated(goal: Goal, bound: Term, one_sided: Callable[..., Term]) -> list[Goal]:
    require(bound.op == "Limit", "the term is not a limit")
    scope, point = bound.args
    body, name = scope.args[0], scope.value[0]
    sides = [bound.value] if point.op == "oo" else list(bound.value)
    values = [one_sided(goal.context, body, name, point, side) for side in sides]
    require(all(value.op != "oo" for value in values), "the limit is infinite")
    return [
        *goal.defined(point, *asymptotics.constant_parts(body, name)),
        *(
            goal.with_formula(rel(values[0], "==", other))
            for other in values[1:]
            if other is not values[0]
        ),
        goal.converted(bound, values[0]),
    ]
