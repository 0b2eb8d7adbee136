"""Assume the known inequalities whose patterns match, and leave the rest to algebra."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.term import rel
from workbench.search import algebra
from workbench.search.method import (
    INEQUALITIES,
    method,
)
from workbench.search.methods.positive_combinations import combined
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.regrouping import conclude
from workbench.search.theorems import library
from workbench.search.theorems.library import Instance, stated

_MOST_INSTANCES = 26


def _instances(prover: Prover, goal: Goal) -> list[Instance]:
    parts = list(t.subterms(goal.formula))
    # A constant such as log(2) may stand for -log(1/2), the tangent at a different point.
    parts += [t.call("log", 1 / a.args[0]) for a in parts if a.op == "log" and not a.free]
    found = library.instances(library.is_inequality, goal, parts)
    usable = (each for each in found if each[0] not in prover.unproved_theorems)
    varying = (each for each in usable if any(value.free for value in each[1].values()))
    return sorted(varying, key=lambda each: len(each[1]))[:_MOST_INSTANCES]


def _suffice(prover: Prover, goal: Goal, instances: list[Instance]) -> bool:
    known = goal.assume(*map(stated, instances))
    return (
        prover.subgoals(known, rules.arithmetic(tactic=1, effort=prover.budget(15, 200)))
        is not None
    )


def _with(chain: Chain | None, instances: list[Instance]) -> Chain | None:
    for instance in instances:
        chain = chain and (library.learn(chain, instance) or chain)
    return chain


def _through(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    needed, start = (
        _instances(prover, goal),
        Chain(prover, goal, depth),
    )
    if not needed:
        return None
    if "Abs" not in goal.formula.ops and (
        form := combined(prover, goal.assume(*map(stated, needed)))
    ):
        parts = set(t.subterms(form))
        chain = _with(start, [i for i in needed if excess(stated(i))[0] in parts])
        return chain.close(conclude(prover, chain.goal, depth, form, [])) if chain else None
    if not _suffice(prover, goal, needed):
        return None
    for instance in needed[::-1]:
        fewer = [other for other in needed if other is not instance]
        needed = fewer if _suffice(prover, goal, fewer) else needed
    chain = _with(start, needed)
    return (
        chain.close(prover.by(chain.goal, depth, rules.arithmetic(tactic=1, effort=600)))
        if chain
        else None
    )


@method(
    cost=210,
    goals=INEQUALITIES,
    without=BINDERS,
    min_variables=2,
    max_size=120,
    speculative=True,
)
def by_classical_bounds(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Tangents, Lipschitz bounds and the like, at the points that occur in the goal."""
    f, op = excess(goal.formula)
    if (step := _through(prover, goal, depth)) or "log" not in f.ops:
        return step
    # The normal form takes logarithms of products apart.
    simpler = algebra.tidy(goal, f)
    proof = (
        _through(prover, goal.with_formula(rel(simpler, op, 0)), depth)
        if simpler is not f
        else None
    )
    return prover.by(goal, depth, rules.regroup(simpler), last=lambda _: proof) if proof else None


@method(cost=99, goals=INEQUALITIES, having={"binomial"}, speculative=True)
def by_a_known_bound_on_a_sum(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The bound takes the place of a sum that is the smaller side, or a factor of it."""
    small = goal.formula.args[int(">" in goal.formula.op)]
    sums = [factor for factor in algebra.multiplicands(small) if factor.op == "Sum"]
    for instance in library.instances(library.is_inequality, goal, sums):
        bound = stated(instance).args[1]
        wider = goal.with_formula(t.replace(goal.formula, sums[0], bound))
        if len(sums) > 1 or sampling.seems_false(wider):
            continue
        chain = library.learn(Chain(prover, goal, 1), instance)
        if chain and (chain := chain.having(wider.formula, prover.prove(wider, depth - 1))):
            return chain.close(prover.by(chain.goal, 1, rules.arithmetic(tactic=0, effort=100)))
    return None


@method(
    cost=730, goals=INEQUALITIES, without=BINDERS, max_variables=1, max_size=120, speculative=True
)
def by_classical_bounds_in_one_variable(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Calculus does better with one variable, so here the bounds are a last resort."""
    return _through(prover, goal, depth)
