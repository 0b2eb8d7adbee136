"""Undo a square root by squaring, or logarithms by exponentials."""

from __future__ import annotations

from math import lcm

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess, linear
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.families import KINKS
from workbench.search.method import (
    COMPARISONS,
    INEQUALITIES,
    method,
)
from workbench.search.methods.multiples import as_multiple
from workbench.search.methods.powers import is_transcendental_power
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to


@method(cost=590, goals=COMPARISONS, speculative=True)
def by_squaring(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """p*sqrt(u) + q has the sign of its larger part."""
    form = normal_form(goal.context, excess(goal.formula)[0])
    for atom in algebra.atoms(form) if len(form.top) < 200 else ():
        parts = (
            algebra.coefficients(form, atom)
            if atom.op == "pow" and atom.args[1] is t.HALF
            else None
        )
        if not parts or len(parts) != 2 or (not atom.free and goal.formula.op != "=="):
            continue
        a, b = parts[1].term() * atom, -parts[0].term()
        if sampling.steady_sign(goal, a) < 0:
            a, b = -b, -a
        squares = algebra.tidy(goal, a**2 - b**2)
        if sampling.steady_sign(goal, a) > 0 and -1 not in sampling.signs(goal, squares):
            conditions = "b >= 0 and " * (goal.formula.op == "==")
            conditions += "a >= 0 and F == a - b and g == a^2 - b^2 and g OP 0"
            return reduce_to(prover, goal, depth, conditions, a=a, b=b, g=squares)
    return None


@method(cost=205, goals=INEQUALITIES, having={"pow"}, min_variables=1, speculative=True)
def by_squaring_sides(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Where the smaller side is a square root, or both sides are, compare the squares."""
    small, large = goal.formula.args if "<" in goal.formula.op else goal.formula.args[::-1]
    roots = [p for p in algebra.multiplicands(small) if p.op == "pow" and p.args[1] is t.HALF]
    if not any(root.free for root in roots) or not goal.context.sees(rel(large, ">=", 0)):
        return None
    if len(goal.formula.free) == 1 and goal.formula.ops.isdisjoint(KINKS):
        return None  # The method for one variable squares where it helps.
    squares = algebra.tidy(goal, large**2 - small**2)
    conditions = "a >= 0 and F == a - b and g == a^2 - b^2 and g OP 0"
    return reduce_to(prover, goal, depth, conditions, a=large, b=small, g=squares)


@method(cost=460, goals=COMPARISONS, having={"log", "asinh", "acosh", "atanh"})
def by_exponentials(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Undo logarithms, where that leaves something algebraic."""
    form = normal_form(goal.context, excess(goal.formula)[0])
    if not all(piece.term().op in ("log", "num") for _, piece in form.pieces()):
        return None
    if goal.formula.op == "==" and all(piece.term().op == "log" for _, piece in form.pieces()):
        return _by_product(prover, goal, depth, form)
    ratio = algebra.tidy(goal, call("exp", form.term()))
    if ratio.size > 400 or any(n.free and is_transcendental_power(n) for n in t.subterms(ratio)):
        return None
    return reduce_to(
        prover,
        goal,
        depth,
        "a == b and b > 0 and F == log(a) and a OP 1",
        a=ratio,
        b=call("exp", form.term()),
    )


def _by_product(prover: Prover, goal: Goal, depth: int, form: Ratio) -> Proof | None:
    """Logarithms add up to 0 if the product of their arguments is 1.

    The step is taken in letters, since the normal form would multiply the product out.
    """
    pieces = form.pieces()
    scale = lcm(*(weight.denominator for weight, _ in pieces))
    letters = [goal.fresh(f"u{i}") for i in range(len(pieces))]
    powers = [(u, weight * scale) for u, (weight, _) in zip(letters, pieces, strict=True)]
    product, total = (
        t.mul(*(u**k for u, k in powers)),
        t.add(*(k * call("log", u) for u, k in powers)),
    )
    given = t.both(*(rel(u, ">", 0) for u in letters), rel(product, "==", 1))
    pairs = [
        x for u, (_, log) in zip(letters, pieces, strict=True) for x in (u, log.term().args[0])
    ]
    instance = rules.generalise(given, rel(total, "==", 0), *pairs)
    if not (goals := prover.subgoals(goal, instance)):
        return None
    lemma = prover.by(
        goals[0], 0, rules.rewrite(total, call("log", product)),
        last=lambda g: prover.by(g, 0, rules.rewrite(product, t.ONE)),
    )  # fmt: skip
    rest = prover.all(goals[1:], depth) if lemma else None
    return instance.proved_by(lemma, *rest) if lemma and rest else None


@method(cost=545, goals=COMPARISONS, assuming={"log"}, speculative=True)
def by_exponentials_of_hypotheses(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Add what each equation between logarithms says of their arguments."""
    chain = Chain(prover, goal, 1)
    for known in goal.hypotheses:
        if known.op == "==" and "log" in known.ops and known.free and not known.ops & BINDERS:
            chain = _exponentiated(chain, known) or chain
    return chain.finish(depth) if chain.steps else None


def _exponentiated(chain: Chain, known: Term) -> Chain | None:
    prover = chain.prover
    # The normal form splits a logarithm only if it sees the signs of the factors.
    for inner in (n.args[0] for n in t.subterms(known) if n.op == "log" and n.free):
        for factor, _ in algebra.factors(chain.goal.context, inner)[1]:
            if not chain.goal.context.sees(positive := rel(factor, ">", 0)):
                chain = chain.then(rules.have(positive)) or chain
    goal = chain.goal
    moving = [f for f, k in algebra.factors(goal.context, excess(known)[0])[1] if k > 0 and f.free]
    if len(moving) != 1:
        return None
    weights = linear(total := moving[0])
    if (
        not all(atom.op in ("log", "num") for atom in weights)
        or max(map(abs, weights.values())) > 64
    ):
        return None
    ratio = algebra.tidy(goal, call("exp", total))
    if (lemma := rel(ratio, "==", 1)) in goal.hypotheses:
        return None
    zero = rel(total, "==", 0)
    vanishing = chain.having(zero, as_multiple(prover, goal.with_formula(zero), 1))
    if not vanishing:
        return None
    proof = prover.by(
        vanishing.goal.with_formula(lemma),
        1,
        rules.rewrite(ratio, call("exp", total)),
        last=lambda g: prover.by(g, 1, rules.rewrite(total, t.ZERO)),
    )
    return vanishing.having(lemma, proof)
