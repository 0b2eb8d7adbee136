"""The sign of a sine whose angle stays in a half-turn for a reason that is not plain."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import PI, ZERO, rel
from workbench.search import algebra
from workbench.search.families import SINUSOIDS
from workbench.search.method import method
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover


@method(cost=226, goals={"!=", ">"}, having={"sin", "cos"}, min_variables=2, max_size=40)
def by_half_turn(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For a product that has such a factor, as the divisor in Euler's reflection formula does."""
    product, other = goal.formula.args
    for wave in algebra.multiplicands(product) if other is ZERO else ():
        if wave.op in SINUSOIDS and len(wave.free) > 1 and goal.context.signs(wave) != {1}:
            angle = wave.args[0] if wave.op == "sin" else wave.args[0] + PI / 2
            inside = t.both(rel(angle, ">", 0), rel(PI - angle, ">", 0))
            if not sampling.seems_false(goal.with_formula(inside)):
                chain = Chain(prover, goal, 1).then(rules.have(inside))
                return chain.finish() if chain else None
    return None
