"""Close an inequality, or several joined by `or`, by Taylor models on a covering of a box.

Every variable must have a bounded range. On each part of the box one inequality holds strictly, and
it and those before it are defined; or else one of the `constraints`, which are hypotheses, fails.
"""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.context import difference, excess
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.rule import rule
from workbench.kernel.term import Term


def margins(formula: Term) -> list[Term]:
    """Terms such that the formula holds where one is positive and those before it are defined."""
    if formula.op == "or":
        return [margin for part in formula.args for margin in margins(part)]
    if formula.op == "!=":
        return [side * difference(formula) for side in (1, -1)]
    margin, op = excess(formula)
    require(op != "==", "the goal is not an inequality")
    return [margin]


@rule("nn[f]", "Taylor's theorem (DLMF 1.4.35)")
def cover(goal: Goal, order: int, boxes: int, *constraints: Term) -> list[Goal]:
    from workbench.kernel.covering import Covering  # Other proofs should not wait for numpy.

    require(set(constraints) <= set(goal.hypotheses), "a constraint is not a hypothesis")
    excuses = [margin for each in constraints for margin in margins(t.negate(each))]
    Covering(goal.context, margins(goal.formula), excuses, order).cover(boxes)
    return []
