"""Tables exclude poles by one condition, such as sin(pi*x) != 0. The others follow from it."""

from __future__ import annotations

from functools import partial
from itertools import combinations_with_replacement, product

from workbench.derived import rules
from workbench.derived.traits import PERIODIC
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_forms
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import ONE, PI, ZERO, Term, call
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to
from workbench.search.theorems import library


def _nonzero(goal: Goal) -> list[Term]:
    stated = (h.args[0] for h in goal.hypotheses if h.op == "!=" and h.args[1] is ZERO)
    return [term for term in stated if term.ops & PERIODIC][:4]


def _cofactor(goal: Goal, f: Term, known: Term, other: Term) -> tuple[Term, Term] | None:
    """A product of nonzero terms, and what f is multiplied by to give it."""
    # Modulo sin^2 + cos^2 - 1, division misses some factors, so try both ways.
    for multiple, scale in ((known * other, ONE), (known, other)):
        whole, part = normal_forms(goal.context, [multiple, f * scale])
        if not part.top.is_zero() and whole.bottom.is_one() and whole.top % part.top == 0:
            quotient = whole.ring.term(whole.top / part.top * part.bottom)
            return multiple, scale * quotient
    return None


@method(cost=236, goals={"!="}, having=PERIODIC, assuming=PERIODIC, max_size=100)
def by_a_nonzero_multiple(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """As 1 - tan(u)*tan(v) divides cos(u + v), and 1 - cos(x) divides sin(x)^2."""
    f, stated = difference(goal.formula), _nonzero(goal)
    others = [ONE, *(t.mul(*c) for n in (1, 2) for c in combinations_with_replacement(stated, n))]
    for other, known in product(others, stated):
        if known is not f and (found := _cofactor(goal, f, known, other)):
            return reduce_to(prover, goal, depth, "h != 0 and h == F*g", h=found[0], g=found[1])
    return None


@method(cost=19, goals={"not", "or"}, having={"integer"}, assuming=PERIODIC)
def by_a_nonzero_sine(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for x in (n.args[0] for n in t.subterms(goal.formula) if n.op == "integer"):
        sine = call("sin", PI * x)
        for known, sign in product(_nonzero(goal), (1, -1)):
            if algebra.is_zero(goal, sine - sign * known):
                nonzero = t.rel(sine, "!=", 0)
                step = rules.rewrite(sine, sign * known)
                proof = None if sine is known else prover.by(goal.with_formula(nonzero), 0, step)
                chain = Chain(prover, goal, depth)
                chain = chain.having(nonzero, proof) or chain
                following = library.learn(chain, ("off the integers", {"x": x}))
                return following.finish() if following else None
    return None


@method(cost=236, goals={"!="}, having={"rgamma"}, max_size=100)
def by_no_pole_of_gamma(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The normal form writes gamma by its reciprocal, and so loses sight of its domain."""
    left, right = goal.formula.args
    if left.op != "rgamma" or right is not ZERO:
        return None
    last = partial(prover.by, depth=depth, use=rules.signs())
    return prover.by(goal, depth, rules.rewrite(left, 1 / call("gamma", *left.args)), last=last)
