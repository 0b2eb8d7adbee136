"""The largest and the least value of a linear function on a ball around the origin."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import INNER_PRODUCT
from workbench.kernel.term import Term, call, rel
from workbench.search.functionals.terms import depends, is_finite_sum, over
from workbench.search.method import COMPARISONS, method
from workbench.search.methods.suprema import bounds_in, by_equal_bodies
from workbench.search.prover import Chain, Prover
from workbench.search.unknowns.scene import axiom
from workbench.search.unknowns.suprema import BOUNDS, Bound
from workbench.search.vectors.terms import scaled

_THEOREMS = {
    ("Sup", False): "largest on a ball",
    ("Inf", False): "least on a ball",
    ("Sup", True): "largest modulus on a ball",
}


def _direction(goal: Goal, body: Term, w: Term) -> Term | None:
    """The vector v for which the body is Inner(w, v)."""
    moving = [part for part in body.args if depends(part, w)]
    fixed = [part for part in body.args if not depends(part, w)]
    if body.op == "Inner" and moving == [w]:
        return fixed[0]
    if body.op == "mul" and len(moving) == 1 and (v := _direction(goal, moving[0], w)):
        return scaled(t.mul(*fixed), v)
    if body.op == "add" and all(parts := [_direction(goal, part, w) for part in body.args]):
        return call("plus", *filter(None, parts))
    if is_finite_sum(body) and moving == [body.args[0]]:
        (k,), (each,) = t.opened(body.args[0], goal.variables)
        return (v := _direction(goal, each, w)) and over(body, k, v)
    return None


def _value(prover: Prover, goal: Goal, term: Term) -> tuple[Term, Proof] | None:
    """A multiple of a norm, and the proof that the supremum equals it."""
    bound = Bound(goal, term)
    (w, *others), ball = bound.variables, bound.constraint
    if others or w.sort.kind not in INNER_PRODUCT or ball.op != "<=":
        return None
    if ball.args[0] is not call("Norm", w) or depends(radius := ball.args[1], w):
        return None
    is_modulus = bound.body.op == "Abs"
    name = _THEOREMS.get((term.op, is_modulus))
    v = _direction(goal, bound.body.args[0] if is_modulus else bound.body, w)
    if not (name and v and (use := axiom(name, v=v, radius=radius))):
        return None
    if not (goals := prover.subgoals(goal.with_formula(t.TRUE), use)):
        return None
    stated, value = goals[-1].hypotheses[-1].args
    chain = Chain(prover, goal.with_formula(rel(term, "==", value)), 1).then(use)
    if chain and t.canonical(stated) is not t.canonical(term):
        same = rel(term, "==", stated)
        chain = chain.having(same, by_equal_bodies(prover, chain.goal.with_formula(same), 2))
    return (value, proof) if chain and (proof := chain.finish(0)) else None


@method(cost=107, goals=COMPARISONS, having=BOUNDS, unknowns=True)
def by_the_dual_norm(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if all(side.op in BOUNDS for side in goal.formula.args) and goal.formula.op == "==":
        return None
    for term in bounds_in(goal):
        if found := _value(prover, goal, term):
            chain = Chain(prover, goal, depth).then(rules.rewrite(term, found[0]), found[1])
            return chain.finish() if chain else None
    return None
