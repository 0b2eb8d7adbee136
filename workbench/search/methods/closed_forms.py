"""Goals with sums, integrals, limits or derivatives: evaluate them, or cancel them."""

from __future__ import annotations

from itertools import product

from workbench.kernel import interval
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, COUNTED, FUNCTIONALS, RANGES
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import ZERO, Term
from workbench.search import algebra
from workbench.search.analysis import (
    antiderivatives,
    antidifferences,
    integrals,
)
from workbench.search.analysis.evaluation import Evaluator, opened
from workbench.search.analysis.linear_combinations import combination, line_in, weighted
from workbench.search.analysis.ranges import Range, by_identity
from workbench.search.analysis.strategies import evaluator
from workbench.search.method import (
    ASSERTIONS,
    RELATIONS,
    method,
)
from workbench.search.methods.hypotheses import by_hypothesis
from workbench.search.methods.logic import by_sign_of
from workbench.search.numerics import sampling
from workbench.search.prover import GIVE_UP, Chain, Prover


@method(cost=130, goals=ASSERTIONS, having=BINDERS)
def by_evaluation(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Replace each sum, integral, limit and derivative by a closed form."""
    if goal.formula.op != "==" and all(
        interval.is_bounded(goal.context.range(b)) and not b.free
        for b in algebra.binders(goal.formula)
    ):
        return None
    asked, solver = len(prover.wanted_cases), evaluator(prover)
    with solver.afresh():
        chain = solver.remove_some(Chain(prover, goal, max(depth, 1)))
        wanted = list(dict.fromkeys(prover.wanted_cases[asked:]))
        for bound in algebra.binders(chain.goal.formula):
            chain = _with_plain_body(solver, chain, bound) or opened(chain, bound) or chain
    del prover.wanted_cases[asked:]
    if chain.steps and sampling.seems_false(chain.goal):
        return GIVE_UP
    if chain.steps and (step := chain.finish(depth)):
        return step
    ranges = (Range.of(chain, b) for b in algebra.binders(chain.goal.formula) if b.op in RANGES)
    if goal.formula.op in t.RELATIONS and any(r.diverges() and r.is_forward() for r in ranges):
        return GIVE_UP
    for term in wanted[:2] if algebra.binders(chain.goal.formula) and not chain.steps else ():
        if term.free and (step := by_sign_of(prover, goal, depth, term)):
            return step
    return None


def _with_plain_body(solver: Evaluator, chain: Chain, bound: Term) -> Chain | None:
    """A sum or an integral with no closed form may still have one for its body."""
    if bound.op not in RANGES or not algebra.binders((site := Range.of(chain, bound)).body):
        return None
    return site.with_equal_body(solver.closed_form(chain, site.within, site.body))


def _few_more(goal: Goal, end: Term, other: Term) -> bool:
    gap = ZERO if "oo" in (end.op, other.op) else algebra.tidy(goal, end - other)
    return t.is_whole(gap) and 0 < gap.value <= 4


def aligned(chain: Chain) -> Chain:
    """Peel outer terms off sums and products, down to the range of a shorter one nearby."""
    goal = chain.goal
    nearby = [b for formula in (goal.formula, *goal.hypotheses) for b in algebra.binders(formula)]
    for bound, other in product(algebra.binders(goal.formula), nearby):
        if bound.op == other.op and bound.op in COUNTED:
            site, (_, low, high), peeled = Range.of(chain, bound), other.args, None
            if _few_more(goal, site.high, high):
                peeled = site.peeled(high, first=False)
            elif _few_more(goal, low, site.low):
                peeled = site.peeled(low - 1, first=True)
            if peeled:
                return aligned(peeled)
    return chain


def _known(goal: Goal) -> list[Term]:
    """The binders that a hypothesis says more about than numerical bounds."""
    relations = (h for h in goal.hypotheses if h.op in t.RELATIONS and (h.free or h.op == "=="))
    return [bound for h in relations for bound in algebra.binders(h)]


@method(cost=100, goals=RELATIONS, having=BINDERS, assuming=BINDERS)
def by_known_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Use a hypothesis about a sum or an integral, as in the step of an induction."""
    if not {b.op for b in _known(goal)} & goal.formula.ops:
        return None
    chain = aligned(Chain(prover, goal, depth))
    return chain.close(by_hypothesis(prover, chain.goal, depth))


def _merged(site: Range, others: list[Term]) -> Chain | None:
    """Express a sum or an integral by others over its range, and a part that telescopes."""
    goal, x = site.within, site.x
    bodies = [t.body_at(other, x) for other in others]
    if weights := combination(goal, site.body, [*bodies, t.ONE], x):
        pieces = [pair for pair in zip(weights, bodies, strict=False) if pair[0] is not ZERO]
        return site.rewritten(weighted(weights[-1:], [x]), pieces)
    mine, *theirs = (weight_of(site.goal, bound) for bound in (site.bound, *others))
    weights = [algebra.tidy(site.goal, -weight / mine) for weight in theirs]
    if mine is ZERO or not any(weight is not ZERO for weight in weights):
        return None
    rest = algebra.tidy(goal, site.body - weighted(weights, bodies))
    if site.is_sum:
        options = [antidifferences.find(site, rest)]
    else:
        options = [*integrals.hints(site), antiderivatives.find(goal, rest, x)]
    pieces = [pair for pair in zip(weights, bodies, strict=True) if pair[0] is not ZERO]
    return next(filter(None, (site.rewritten(found, pieces) for found in options if found)), None)


def weight_of(goal: Goal, bound: Term) -> Term:
    """A binder's coefficient in the goal, if that is free of binders, and otherwise 0."""
    name = goal.fresh("s")
    line = line_in(goal, t.replace(difference(goal.formula), bound, name), name)
    return line[1] if line and not algebra.binders(line[1]) else ZERO


@method(cost=140, goals=RELATIONS, having=FUNCTIONALS)
def by_merging(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Several sums, or integrals, over one range may telescope together where none does alone."""
    chain = aligned(Chain(prover, goal, max(depth, 1)))
    found = [b for b in algebra.binders(chain.goal.formula) if b.op in FUNCTIONALS]
    for bound in sorted((b for b in found if b not in _known(goal)), key=lambda b: -b.size):
        alike = (
            b for b in (*found, *_known(goal)) if (b.op, b.args[1:]) == (bound.op, bound.args[1:])
        )
        others = [other for other in dict.fromkeys(alike) if other is not bound]
        if not others or not (done := _merged(Range.of(chain, bound), others)):
            continue
        for limit in (b for b in algebra.binders(done.goal.formula) if b.op == "Limit"):
            done = evaluator(prover).remove(done, limit) or done
        if step := by_identity(done) or done.finish(depth - 1):
            return step
    return None
