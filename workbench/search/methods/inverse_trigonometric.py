"""Identities between inverse trigonometric functions."""

from __future__ import annotations

from fractions import Fraction
from math import gcd, lcm

from workbench.kernel.algebra import normal_form
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.search import algebra
from workbench.search.method import (
    EQUATIONS,
    method,
)
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to
from workbench.search.theorems import library


@method(cost=440, goals=EQUATIONS, having={"atan", "asin", "acos"}, speculative=True)
def by_angle(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An angle strictly between -2*pi and 2*pi is zero if its cosine is 1."""
    f = algebra.tidy(goal, difference(goal.formula))
    factors = algebra.factors(goal.context, f)[1]
    angles = [part for part, count in factors if count == 1 and part.ops & {"atan", "asin"}]
    multiple = algebra.factored(goal, f / angles[0]) if len(angles) == 1 < len(factors) else None
    if multiple:
        return reduce_to(prover, goal, depth, "F == k*a and a == 0", k=multiple, a=angles[0])
    pieces = normal_form(goal.context, f).pieces()
    weights = [w for w, piece in pieces if piece.term().op in ("atan", "asin")]
    if not weights:
        return None
    scale = Fraction(lcm(*(w.denominator for w in weights)), gcd(*(w.numerator for w in weights)))
    angle = scale * f / 2
    chain = library.learn(Chain(prover, goal, depth - 1), ("zero angle", {"u": angle}))
    if not chain:
        return None
    conditions = "a == 0 and a == k*F and k > 0"
    return chain.close(reduce_to(prover, chain.goal, 0, conditions, a=angle, k=scale / 2))
