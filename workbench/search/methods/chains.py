"""Prove a relation by a chain of bounds. See `search/chains`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.search.chains import chances, diagonals, means, sizes, stated
from workbench.search.chains.links import Link, Rule, Ways, by_monotony, changes
from workbench.search.functionals.derivation import Derivation
from workbench.search.functionals.terms import functionals_in
from workbench.search.method import COMPARISONS, method
from workbench.search.methods.sequences import calls_for_induction
from workbench.search.prover import Chain, Prover
from workbench.search.sources.probabilities import extreme_in
from workbench.search.unknowns.atoms import has_unknowns
from workbench.search.unknowns.events import event_of, variable_of
from workbench.search.unknowns.likelihood import seems_false

_LONGEST = 8
_GLANCE = 20
_SHORT_CHAIN = 350
# Those that lose least come first.
_FIRST: tuple[Rule, ...] = (
    means.constant_totals,
    means.constant_vectors,
    stated.stated_bounds,
    stated.definitions,
    chances.complements,
    chances.tails,
    chances.unions,
    chances.independent_terms,
    means.roots_by_terms,
    diagonals.off_diagonal_zeros,
    means.jensen,
    means.other_order,
    sizes.lipschitz,
    sizes.common_factors,
    sizes.products,
    sizes.one_total,
    sizes.triangles,
    means.exponentials,
)
_LAST: tuple[Rule, ...] = (means.single_values, means.roots_of_means, means.constants_outside)


@method(cost=272, goals=COMPARISONS, having={"Expect"}, unknowns=True, min_depth=2)
def by_a_short_chain(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A union bound, or the mean of independent terms, is the likely first link where it fits."""
    means = [f for f in functionals_in(goal.formula) if f.op == "Expect"]
    is_independent = any(h.op == "Independent" for h in goal.hypotheses)
    if prover.inductions or prover.outside:
        return None
    if not any(_is_a_union(goal, f) or (is_independent and _is_a_size_of_a_sum(f)) for f in means):
        return None
    return prover.briefly(partial(_chained, prover, goal), _SHORT_CHAIN)


def _is_a_union(goal: Goal, mean: Term) -> bool:
    event = event_of(mean)
    return bool(event and goal.formula.op != "==" and extreme_in(goal, event))


def _is_a_size_of_a_sum(mean: Term) -> bool:
    x = variable_of(mean)
    return "Sum" in x.ops and (x.op == "Norm" or (x.op == "pow" and x.args[1] is t.num(2)))


@method(cost=302, goals=COMPARISONS, unknowns=True, min_depth=2)
def by_a_chain_of_bounds(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    is_for_induction = not prover.inductions and calls_for_induction(goal)
    return None if is_for_induction else _chained(prover, goal)


@method(cost=306, goals=COMPARISONS, unknowns=True, min_depth=2)
def by_a_chain_after_induction(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return _chained(prover, goal)


def _chained(prover: Prover, goal: Goal) -> Proof | None:
    if (
        prover.chaining
        or prover.gatherings > 1
        or (prover.gatherings and not has_unknowns(goal.formula))
    ):
        return None
    key = _chained, goal, prover.level
    if key not in prover.outcomes:
        prover.chaining = True
        try:
            search = partial(_onward, prover, goal, {t.canonical(goal.formula)}, _LONGEST)
            # Inside another speculative method it leaves room for the gathering of facts.
            work = prover.budget(800, 2_000, 5_000) / (8 if prover.allowances else 1)
            prover.outcomes[key] = prover.briefly(search, work)
        finally:
            prover.chaining = False
    return prover.outcomes[key]


def _stronger(prover: Prover, goal: Goal) -> Iterator[tuple[Term, Link]]:
    """Formulas that imply the goal's, each by one link."""
    work = Derivation(Chain(prover, goal, 1))
    work.instantiate()
    op, sides = goal.formula.op, goal.formula.args
    is_curved = any(all(f in side.ops for side in sides) for f in ("exp", "log"))
    ways = Ways(_FIRST, _LAST if is_curved else (*_LAST, means.tangents))
    smaller = int(">" in op)
    for place, sign in ((smaller, 1), (1 - smaller, -1)):
        for new, link in changes(work, sides[place], 0 if op == "==" else sign, ways):
            yield Term(op, (*sides[:place], new, *sides[place + 1 :])), link


def _onward(prover: Prover, goal: Goal, seen: set[Term], length: int) -> Proof | None:
    """The links are proved last, when the chain is known to reach its end. `seen` holds the
    formulas that were tried, and the links that could not be proved."""
    for formula, link in _stronger(prover, goal) if length else ():
        if link.is_derived and t.canonical(link.fact) is t.canonical(goal.formula):
            if proof := link.prove(goal):
                return proof
        if (form := t.canonical(formula)) in seen or t.canonical(link.fact) in seen:
            continue
        seen.add(form)
        if seems_false(prover, goal.with_formula(formula)):
            continue
        if not (chain := _with_terms_defined(Chain(prover, goal.with_formula(formula), 1))):
            continue
        proof = (
            prover.within(chain.goal, 2, _GLANCE)
            or _onward(prover, chain.goal, seen, length - 1)
            or prover.within(chain.goal, 2, prover.budget(300, 500, 1_000))
        )
        if proof:
            if step := by_monotony(prover, link, goal, (formula, chain.close(proof))):
                return step
            seen.add(t.canonical(link.fact))
    return None


def _with_terms_defined(chain: Chain) -> Chain | None:
    """Each later link would ask again that the new totals exist."""
    goal = chain.goal
    needed = [
        g.formula
        for g in goal.defined(goal.formula)
        if g.formula.op == "defined" and g.hypotheses == goal.hypotheses
    ]
    return chain.prover.briefly(partial(chain.then, rules.have(*needed)), 300) if needed else chain
