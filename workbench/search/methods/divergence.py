"""Limits and integrals that have no value for a reason which one expansion does not show."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.asymptotics import approach, constant_parts
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.search.analysis.limits import in_scales, is_tower
from workbench.search.analysis.ranges import Range
from workbench.search.analysis.singularities import unnamed_poles
from workbench.search.method import method
from workbench.search.methods.definedness import by_undefinedness
from workbench.search.prover import GIVE_UP, Chain, Prover


@method(cost=39, goals={"undefined"}, having={"Limit"})
def by_growth_in_scales(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    bound = goal.formula.args[0]
    if bound.op != "Limit":
        return None
    n, point = goal.fresh("n", bound), bound.args[1]
    paths = [approach(n.value, point, side) for side in ("+" if point.op == "oo" else bound.value)]
    if not is_tower(t.body_at(bound, paths[0]), n):
        if (step := by_undefinedness(prover, goal, depth)) is not GIVE_UP:
            return step
    values = [in_scales(goal.context, t.body_at(bound, p), n, t.INFINITY, "+") for p in paths]
    for path, value in zip(paths, values, strict=True):
        if value and value.op == "oo":
            return prover.by(goal, depth, rules.no_limit(n, path))
    body, name = bound.args[0].args[0], bound.args[0].value[0]
    is_plain = not goal.defined(point, *constant_parts(body, name))
    return GIVE_UP if is_plain and values[0] and values[0] is values[-1] else None


@method(cost=39, goals={"undefined"}, having={"Integral"}, max_variables=0)
def by_an_unnamed_pole(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A pole that has a name reads better, so that is looked for first."""
    step, bound = by_undefinedness(prover, goal, depth), goal.formula.args[0]
    if step is GIVE_UP and bound.op == "Integral":
        for use in unnamed_poles(Range.of(Chain(prover, goal, depth), bound)):
            if found := prover.by(goal, depth, use):
                return found
    return step
