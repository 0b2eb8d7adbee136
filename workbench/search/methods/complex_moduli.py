"""Goals about the moduli of complex numbers."""

from __future__ import annotations

from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.binders import RANGES
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, call, rel
from workbench.search.complex_numbers import bounds
from workbench.search.complex_numbers.abstraction import in_real_unknowns, with_equations_of_moduli
from workbench.search.complex_numbers.proposals import Proposals, is_enough
from workbench.search.complex_numbers.stages import in_stages
from workbench.search.complex_numbers.terms import (
    ATOMIC,
    MEASURES,
    addends,
    factored_modulus,
    is_explicit,
    measured,
    modulus,
)
from workbench.search.functionals.derivation import Derivation
from workbench.search.functionals.summing import plainly
from workbench.search.method import INEQUALITIES, RELATIONS, method
from workbench.search.numerics import sampling
from workbench.search.prover import GIVE_UP, Chain, Prover
from workbench.search.unknowns.atoms import has_unknowns


@method(cost=109, goals=INEQUALITIES, having={"modulus"}, unknowns=True)
def by_cancelling_in_a_modulus(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """All but one addend may cancel, as where a main term is taken from an estimate."""
    for z in (z for z in measured([goal.formula]) if z.op == "plus" and "lambda" in z.ops):
        for part in (part for part in addends(z) if "lambda" in part.ops):
            if same := prover.within(goal.with_formula(rel(z, "==", part)), 1, 30):
                chain = Chain(prover, goal, max(depth, 1)).then(rules.rewrite(z, part), same)
                return chain.finish(depth) if chain else None
    return None


@method(cost=110, goals=RELATIONS, having={"modulus"}, unknowns=True)
def by_moduli_of_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Moduli go inside products, unless a hypothesis speaks of the whole."""
    chain: Chain | None = Chain(prover, goal, max(depth, 1))
    for z in reversed(measured([goal.formula])):
        size, is_free = factored_modulus(z, goal.context), modulus(z) not in goal.context.defined
        if chain and is_free and size is not modulus(z):
            chain = chain.then(rules.rewrite(modulus(z), size)) or chain
    return (chain.finish(depth) or GIVE_UP) if chain and chain.steps else None


@method(cost=112, goals=ATOMIC, having={"modulus"}, unknowns=True, min_depth=1)
def by_moduli_as_real_unknowns(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Sums of moduli are sums of numbers that are not negative, whatever the parts are."""
    bodies = (n.args[0] for n in t.subterms(goal.formula) if n.op in RANGES and n.sort is REAL)
    general = [
        h
        for h in goal.hypotheses
        if h.op == "ForAll" and not prover.outside and not prover.gatherings
    ]
    if not (general or any("modulus" in body.ops for body in bodies)) or not in_real_unknowns(goal):
        return None
    chain = with_equations_of_moduli(Chain(prover, goal, depth))
    if not (use := in_real_unknowns(chain.goal)):
        return None
    search = partial(prover.by, chain.goal, depth, use)
    return chain.close(prover.briefly(search, prover.budget(400, 1_500, 5_000)))


@method(cost=260, goals=RELATIONS, having=MEASURES, unknowns=True)
def by_relations_between_moduli(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Offer ever more facts about the moduli, until z3 needs no others."""
    scene = Proposals(prover, goal)
    return next(filter(None, (scene.conclude() for _ in in_stages(scene))), None)


@method(cost=265, goals=INEQUALITIES, having={"modulus"}, unknowns=True, min_depth=1)
def by_a_bound_on_one_modulus(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put a bound in the place of a modulus, where that makes the goal stronger."""
    for z in measured([goal.formula]):
        for bound in bounds.bounds_on(prover, goal, z):
            stronger = t.replace(goal.formula, modulus(z), bound.value)
            if not is_enough(prover, goal, stronger, rel(modulus(z), bound.op, bound.value)):
                continue
            if _seems_false(goal, stronger):
                continue
            work = Derivation(Chain(prover, goal, 1))
            if not bounds.have_bound(work, z, bound):
                continue
            work.commit()
            if work.have(
                stronger,
                lambda g: prover.briefly(
                    partial(_without_last, prover, g, depth), prover.budget(250, 900, 4_000)
                ),
            ):
                return work.concluding(goal.formula, lambda g: plainly(prover, g))
    return None


def _seems_false(goal: Goal, relation: Term) -> bool:
    if not all(map(is_explicit, (relation, *goal.hypotheses))):
        return False
    plain = tuple(h for h in goal.hypotheses if not has_unknowns(h))
    real = rel(simplify(goal.context, difference(relation)), relation.op, 0)
    return not has_unknowns(real) and sampling.seems_false(Goal(plain, real))


def _without_last(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The bound only shows its own value to be defined."""
    fact = goal.hypotheses[-1]
    chain = Chain(prover, goal, depth).then(rules.have(call("defined", fact.args[1])))
    chain = chain and chain.then(rules.forget(fact))
    return chain.finish() if chain else None
