"""The modulus of a sum whose addends cancel, as where a main term is taken off."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call
from workbench.search.complex_numbers import sums
from workbench.search.complex_numbers.terms import coordinates, measured
from workbench.search.method import INEQUALITIES, method
from workbench.search.prover import Prover


@method(cost=109, goals=INEQUALITIES, having={"modulus"}, unknowns=True, min_depth=1)
def by_cancelling_addends(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """All but one of them cancel, or they take the first or the last term off it."""
    for z in (z for z in measured([goal.formula]) if z.op == "plus"):
        for kept in (part for part in z.args if "Sum" in part.ops):
            others = [part for part in z.args if part is not kept]
            ends = sums.ends_of(kept) if kept.op == "Sum" else ()
            for gone, rest in (([], kept), *(([term], rest) for _, term, rest in ends)):
                if _cancel(goal, [*others, *gone]):
                    return prover.by(goal, depth, rules.rewrite(z, rest))
    return None


def _cancel(goal: Goal, addends: list[Term]) -> bool:
    total = call("plus", *addends) if addends[1:] else addends[0]
    for old, new in (h.args for h in goal.hypotheses if h.op == "=="):
        total = t.replace(total, old, new) if old.op == "application" else total
    return all(simplify(goal.context, part) is t.ZERO for part in coordinates(total))
