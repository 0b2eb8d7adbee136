"""Tables exclude poles by a sine or a cosine that is not zero. Get the other conditions from that."""

from __future__ import annotations

from itertools import combinations_with_replacement, product

from workbench.derived import rules
from workbench.derived.traits import PERIODIC
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import PI, ZERO, Term, call
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.prover import Chain, Prover
from workbench.search.theorems import library


def _nonzero(goal: Goal) -> list[Term]:
    stated = (h.args[0] for h in goal.hypotheses if h.op == "!=" and h.args[1] is ZERO)
    return [term for term in stated if term.op in PERIODIC][:4]


@method(cost=236, goals={"!="}, having=PERIODIC, assuming=PERIODIC, max_size=100)
def by_a_nonzero_quotient(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """As 1 - tan(u)*tan(v) is cos(u + v)/(cos(u)*cos(v))."""
    left, right = goal.formula.args
    stated = _nonzero(goal) if right is ZERO and left.op == "add" else []
    divisors = (t.mul(*c) for n in range(3) for c in combinations_with_replacement(stated, n))
    for below, above, sign in product(divisors, stated, (1, -1)):
        if algebra.is_zero(goal, left * below - sign * above):
            return prover.by(goal, depth, rules.rewrite(left, sign * above / below))
    return None


@method(cost=236, goals={"not", "or"}, having={"integer"}, assuming={"sin"})
def by_a_nonzero_sine(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for x in (n.args[0] for n in t.subterms(goal.formula) if n.op == "integer"):
        sine = call("sin", PI * x)
        for known, sign in product(_nonzero(goal), (1, -1)):
            if algebra.is_zero(goal, sine - sign * known):
                nonzero = t.rel(sine, "!=", 0)
                step = rules.rewrite(sine, sign * known)
                proof = sine is not known and prover.by(goal.with_formula(nonzero), 0, step)
                chain = Chain(prover, goal, depth)
                chain = chain.having(nonzero, proof or None) or chain
                following = library.learn(chain, ("off the integers", {"x": x}))
                return following and following.finish()
    return None
