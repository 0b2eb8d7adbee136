"""A relation that is a hypothesis, once both are written as a difference and one is rescaled."""

from __future__ import annotations

from workbench.kernel.algebra import normal_forms
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.search.method import COMPARISONS
from workbench.search.prover import Prover
from workbench.search.regrouping import conclude, product_of

_MAX_SIZE = 300


def as_multiple(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The scale must be plainly defined, and of a sign that suits."""
    if goal.formula.op not in COMPARISONS:
        return None
    f = excess(goal.formula)[0]
    for known in reversed(goal.hypotheses):
        if known.op in COMPARISONS and 3 < known.size < _MAX_SIZE and known.free & f.free:
            h = excess(known)[0]
            mine, theirs = normal_forms(goal.context, [f, h])
            if theirs.top.is_constant() or not (mine.top % theirs.top).is_zero():
                continue
            if proof := conclude(prover, goal, depth, product_of([(mine / theirs).term(), h]), []):
                return proof
    return None
