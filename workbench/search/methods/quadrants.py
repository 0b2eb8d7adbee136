"""The sign of a sine or a cosine whose angle is made from several variables, or with pi."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.notation.plain import formula
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.numerics import sampling
from workbench.search.prover import Prover

_POSITIVE_ON = {"cos": "-pi/2 < z and z < pi/2", "sin": "0 < z and z < pi"}


@method(cost=95, goals={">", "!="}, having=_POSITIVE_ON, min_variables=1)
def by_the_quadrant(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    wave, zero = goal.formula.args
    if wave.op not in _POSITIVE_ON or zero is not t.ZERO:
        return None
    z, given = t.var("z"), formula(_POSITIVE_ON[wave.op])
    ends = algebra.at(given, z, wave.args[0]).args
    if len(wave.free) > 1:
        is_inside = all(map(goal.context.holds, ends))
    else:  # Balls cannot show that pi*x stays below pi, and serve for any other angle.
        has_pi = t.PI in t.subterms(wave)
        is_inside = has_pi and not any(sampling.seems_false(goal.with_formula(e)) for e in ends)
    if not is_inside:
        return None
    use = rules.lemma(given, t.rel(t.call(wave.op, z), goal.formula.op, 0), z, wave.args[0])
    return prover.by(goal, max(depth, 1), use)
