"""Reduce an inequality to the signs of its factors, or to a simpler form of itself."""

from __future__ import annotations

from fractions import Fraction

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference, excess, linear
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.method import (
    EQUATIONS,
    INEQUALITIES,
    RELATIONS,
    method,
)
from workbench.search.methods.roots_and_logarithms import by_exponentials
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import restate
from workbench.search.regrouping import conclude, sum_of


def signed(term: Term, sign: int, *, strict: bool = True) -> Term:
    return rel(term, (">" if sign > 0 else "<") + "=" * (not strict), 0)


@method(cost=260, goals={"!="})
def nonzero_by_sign(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A term is not zero if it has one sign, or if none of its factors is zero."""
    f = difference(goal.formula)
    if f.op in ("mul", "pow") and (f.op == "mul" or f.args[1].op == "num"):
        parts = f.args if f.op == "mul" else f.args[:1]
        return prover.by(
            goal,
            depth,
            rules.have(*(rel(part, "!=", 0) for part in parts)),
            # `signs` forgets that a part is not zero, unless it also sees which sign it has.
            last=lambda g: (
                prover.by(g, depth, rules.signs()) or prover.by(g, depth, rules.arithmetic(0, 25))
            ),
        )
    seen = sampling.signs(goal, f) or {1, -1}
    for sign in seen if len(seen) == 1 or not f.free or f.ops & BINDERS else ():
        if sign and (
            step := prover.by(
                goal,
                depth,
                rules.have(signed(f, sign)),
                last=lambda g: prover.by(g, depth, rules.signs()),
            )
        ):
            return step
    for x in algebra.variables(f):
        for bound in sampling.bounds(goal.hypotheses, x.value):
            if bound.op == "!=" and sampling.signs(goal, x - bound.end) >= {1, -1}:
                return prover.by(goal, depth, rules.cases(rel(x, ">", bound.end)))
    return by_factors(prover, goal, depth)


@method(cost=600, goals=RELATIONS - EQUATIONS, max_size=5_000, speculative=True)
def by_clearing_denominators(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Factor even where that only removes the denominators."""
    return _by_factors(prover, goal, depth, eagerly=True)


@method(cost=290, goals=INEQUALITIES, having={"log"}, max_size=300, speculative=True)
def by_common_exponent(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Factor an exponent out of a sum of logarithms, as in p*log(x) - p*log(y)."""
    parts = algebra.factors(goal.context, excess(goal.formula)[0])[1]
    logged = [factor for factor, _ in parts if "log" in factor.ops]
    if len(logged) != 1 or any(atom.op not in ("log", "num") for atom in linear(logged[0])):
        return None
    return by_factors(prover, goal, depth) or by_exponentials(prover, goal, depth)


@method(cost=450, goals=RELATIONS - EQUATIONS, max_size=5_000)
def by_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Find each factor's sign on its own, and leave those that change sign together."""
    return _by_factors(prover, goal, depth, eagerly=False)


def _by_factors(prover: Prover, goal: Goal, depth: int, *, eagerly: bool) -> Proof | None:
    op = goal.formula.op
    f = difference(goal.formula) if op == "!=" else excess(goal.formula)[0]
    scale, parts = algebra.factors(goal.context, f)
    if not parts or (len(parts) == 1 and parts[0][1] == 1):
        return None
    above = [factor for factor, count in parts for _ in range(min(count, 2)) if factor.op == "add"]
    # Clearing denominators alone often spoils the derivative, so other methods come first.
    if len(above) == 1 and not (
        eagerly or op == "!=" or algebra.is_algebraic(above[0]) or not depth
    ):
        if all(
            count < 0 or not factor.free or factor in above or factor.op == "exp"
            for factor, count in parts
        ):
            return None
    lemmas, mixed, side = [], [], 1 if scale > 0 else -1
    for factor, count in parts:
        strict = count < 0 or op in ("<", ">", "!=")
        sign = sampling.steady_sign(goal, factor) or goal.context.sign(factor)
        if op == "!=" or count % 2 == 0:
            lemmas += [rel(factor, "!=", 0)] * strict
        elif sign:
            lemmas.append(signed(factor, sign, strict=strict))
            side *= sign
        else:
            mixed.append((factor, count))
    kept = [pair for pair in parts if pair not in mixed]
    if len(mixed) > 1 and depth and (step := _by_one_factor(prover, goal, depth, mixed[0][0])):
        return step
    if not kept or (not mixed and side < 0 and op != "!="):
        return None
    whole = algebra.product(scale, kept)
    if mixed:
        rest = side * algebra.product(1, mixed)
        lemmas.append(rel(rest, op.replace("<", ">"), 0))
        whole = Term("mul", (side * whole, rest))
    result = rel(whole, op.replace("<", ">"), 0)
    lemmas.sort(key=lambda lemma: lemma.size)
    proof = prover.by(
        goal.with_formula(result),
        depth,
        rules.have(*lemmas),
        last=lambda g: prover.by(g, depth, rules.signs()),
    )
    chain = Chain(prover, goal, depth).having(result, proof)
    return chain.close(restate(prover, chain.goal, depth, whole)) if chain else None


def _by_one_factor(prover: Prover, goal: Goal, depth: int, factor: Term) -> Proof | None:
    simple = len(factor.free) <= 2 and factor.size <= 7 and algebra.is_algebraic(factor)
    return prover.by(goal, depth - 1, rules.cases(rel(factor, ">", 0))) if simple else None


@method(cost=260, goals=INEQUALITIES, max_size=5_000)
def by_simplifying(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Go on with the normal form where it has lost a variable or a function."""
    f = excess(goal.formula)[0]
    simpler = algebra.tidy(goal, f)
    gained = simpler.free < f.free or (
        algebra.is_algebraic(simpler) and not algebra.is_algebraic(f)
    )
    return restate(prover, goal, depth, simpler) if gained or simpler.size * 3 < f.size else None


@method(cost=220, goals=INEQUALITIES, min_variables=1, max_size=500)
def by_rounding(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Drop a constant too small for Arb to see, and prove the sharp inequality that is left."""
    f = excess(goal.formula)[0]
    constant = linear(f).get(t.ONE, Fraction(0))
    slack = constant - constant.limit_denominator(10**6)
    if not 0 < slack < Fraction(1, 10**30):
        return None
    tight = t.add(*(w * atom for atom, w in linear(f).items()), -slack)
    return conclude(prover, goal, depth, sum_of([tight, slack]), [(rel(tight, ">=", 0), None)])
