"""A square root of a square that only looks like none, as in the addition formula for asinh."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import HALF, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis.known_series import square_root
from workbench.search.analysis.ranges import replaced
from workbench.search.method import EQUATIONS, method
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to


def _roots(term: Term) -> list[Term]:
    return [node for node in t.subterms(term) if node.op == "pow" and node.args[1] is HALF]


def _denested(goal: Goal, square: Term) -> Term | None:
    """(s + b/(2*s))^2 is a + b if 2*s^2 is a plus or minus the root of a^2 - b^2."""
    b = t.add(*(part for part in algebra.addends(square) if _roots(part)))
    a = algebra.tidy(goal, square - b)
    if a is ZERO or b is ZERO or _roots(norm := square_root(goal, a**2 - b**2)):
        return None
    for s in (square_root(goal, (a + side * norm) / 2) for side in (1, -1)):
        root = algebra.tidy(goal, s + b / (2 * s))
        if "Abs" not in root.ops and (sign := sampling.steady_sign(goal, root)):
            return algebra.tidy(goal, sign * root)
    return None


@method(
    cost=195,
    goals=EQUATIONS,
    having={"pow", "asinh", "acosh", "asin", "acos"},
    min_variables=1,
    max_size=300,
)
def by_denesting(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not _roots(goal.formula):
        return None
    form = algebra.tidy(goal, difference(goal.formula))
    for root in (root for root in _roots(form) if root.free):
        if value := _denested(goal, root.args[0]):
            chain = Chain(prover, goal, depth).then(rules.regroup(form))
            lemma = goal.with_formula(rel(root, "==", value))
            conditions = "R >= 0 and R^2 == s and s >= 0 and L == sqrt(s)"
            proof = reduce_to(prover, lemma, depth, conditions, s=root.args[0])
            chain = chain and replaced(chain, root, value, proof)
            return chain.finish() if chain else None
    return None
