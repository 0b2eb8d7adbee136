"""Puts equal terms for the arguments of unknown functions, or for their values."""

from __future__ import annotations

from itertools import combinations, product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import expectation
from workbench.kernel.rule import EVERY_KIND
from workbench.search.functionals.terms import OPS, functionals_in
from workbench.search.method import COMPARISONS, method
from workbench.search.prover import Chain, Prover
from workbench.search.unknowns.events import variable_of
from workbench.search.vectors.steps import taking


@method(cost=270, goals=COMPARISONS, having=OPS, unknowns=True, min_depth=2, speculative=True)
def by_equal_arguments(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The normal form sees this by itself, unless the arguments hold sums or the like."""
    values = (node for node in t.subterms(goal.formula) if node.op == "application")
    for one, other in combinations([v for v in values if not OPS.isdisjoint(v.ops)], 2):
        pairs = [(a, b) for a, b in zip(one.args, other.args, strict=False) if a is not b]
        if one.value == other.value and len(pairs) == 1 and not pairs[0][0].kinds:
            if chain := Chain(prover, goal, depth).then(rules.rewrite(*pairs[0])):
                return chain.finish(depth)
    return None


@method(
    cost=271,
    goals=COMPARISONS,
    having={"Expect"},
    assuming={"Independent"},
    unknowns=True,
    min_depth=2,
)
def by_named_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Independence says nothing of a variable that names a sum, until the sum is put in."""
    stated = (variable_of(h) for h in goal.hypotheses if h.op == "AlmostSurely")
    chain: Chain | None = Chain(prover, goal, 1)
    for name, value in (f.args for f in stated if f.op == "=="):
        if (
            name.op != "sample"
            or "Sum" not in value.ops
            or name in t.subterms(value, enter_binders=True)
        ):
            continue
        for mean in (f for f in functionals_in(goal.formula) if f.op == "Expect"):
            new = expectation(t.replace(variable_of(mean), name, value))
            if chain and new is not mean and mean in t.subterms(chain.goal.formula):
                chain = taking(
                    chain, rules.linearity(new, t.ZERO, t.ONE, mean), rules.rewrite(mean, new)
                )
    return chain.finish(depth) if chain and chain.goal is not goal else None


@method(cost=272, goals=COMPARISONS, having={"Limit"}, assuming={"ForAll"}, unknowns=True)
def by_a_formula_under_a_limit(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A hypothesis may say what the body is at every point."""
    stated = (h.args[0] for h in goal.hypotheses if h.op == "ForAll" and not h.args[0].value[1:])
    limits = [node for node in t.subterms(goal.formula) if node.op == "Limit" and node.symbols]
    for scope, limit in product(stated, limits):
        x = goal.fresh("x", limit)
        if t.sort_of(scope.value[0]) is not x.sort:
            continue
        (claim,) = t.parts_at(scope, [x])
        equation, body = claim.args[1] if claim.op == "implies" else claim, t.body_at(limit, x)
        if equation.op == "==" and not (form := t.replace(body, *equation.args)).symbols:
            use = rules.squeeze(limit, x, form, form, t.ONE)
            if chain := Chain(prover, goal, max(depth, 1)).then(use):
                return chain.finish(depth)
    return None


@method(cost=110, goals=COMPARISONS, kinds=EVERY_KIND, unknowns=True, speculative=True)
def by_given_values(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put in what the hypotheses give for complex values. z3 does so for real ones."""
    chain: Chain | None = Chain(prover, goal, depth)
    for old, new in (h.args for h in goal.hypotheses if h.op == "=="):
        is_value = old.op == "application" and "complex" in old.kinds
        if chain and is_value and old not in t.subterms(new):
            if old in t.subterms(chain.goal.formula):
                chain = chain.then(rules.rewrite(old, new))
    return chain.finish(depth) if chain and chain.goal is not goal else None
