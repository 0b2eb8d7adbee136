"""Spend work on a goal only if small models do not show it to be false."""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import is_random
from workbench.search.prover import Prover
from workbench.search.unknowns.suprema import BOUNDS

_WORK_FOR_MODELS = 6
_GLANCE = 10


def seems_false(prover: Prover, goal: Goal) -> bool:
    from workbench.search.refutation.posing import fails_in_a_model  # which needs numpy

    # A model only comes near a supremum over a continuum, which is no good for an equation.
    bounds = (n for n in t.subterms(goal.formula, enter_binders=True) if n.op in BOUNDS)
    if goal.formula.op == "==" and not all(map(t.is_over_integers, bounds)):
        return False
    # What was derived is true in every model, and would only make one harder to find.
    given = [h for h in goal.hypotheses if h not in prover.derived and h.op != "defined"]
    if is_random(goal.formula) and "Expect" not in goal.formula.ops:
        given = [h for h in given if h.ops.isdisjoint({"Expect", "Independent"})]
    stated = Goal(tuple(given), goal.formula)
    if stated not in prover.doubts:
        prover.doubts[stated] = fails_in_a_model(prover, stated, _WORK_FOR_MODELS)
        prover.charge(_WORK_FOR_MODELS, stated)
    return prover.doubts[stated]


def if_likely(prover: Prover, goal: Goal, depth: int, work: float) -> Proof | None:
    """A glance at the goal, and then this much work. Floating point errs, so the last level of
    the search does not heed it."""
    if proof := prover.within(goal, depth, _GLANCE):
        return proof
    if prover.level < 2 and seems_false(prover, goal):
        return None
    return prover.within(goal, depth, work)
