"""Induction for goals about unknown sequences, and the principle that some term is below the mean.

The induction runs over a new variable up to the goal's own, so that every hypothesis stays.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.rule import EVERY_KIND
from workbench.kernel.sorts import REAL, Symbol
from workbench.kernel.term import Term, call, rel
from workbench.notation.finite_sets import set_counted_by
from workbench.search import algebra
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.ranges import gap, index
from workbench.search.functionals.summing import have_summed
from workbench.search.functionals.terms import functionals_in
from workbench.search.functionals.termwise import searching
from workbench.search.method import ASSERTIONS, RELATIONS, method
from workbench.search.methods.unknown_objects import by_all_known_facts, by_known_facts
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.unknowns.atoms import ground_terms

_MOST_PLANS = 4


class _Plan(NamedTuple):
    """Prove the statement for each integer m from `base` to `last`, and use it at `last`."""

    m: Term
    statement: Term
    base: Term
    last: Term
    earlier: int  # how many earlier values a step uses, or 0 for all of them


def _places(formula: Term) -> Iterator[Term]:
    """The indices of sequences, and the ends of sums and products of them."""
    for node in t.subterms(formula, enter_binders=True):
        if node.op == "application" or (node.op in COUNTED and node.symbols):
            yield from (arg for arg in node.args if arg.sort is REAL)


def recursions_in(goal: Goal) -> dict[Symbol, int]:
    """For each sequence that a hypothesis ties to its other terms, how far it reaches (0: any)."""
    found: dict[Symbol, int] = {}
    for general in (h for h in goal.hypotheses if h.op == "ForAll" and "presumed" not in h.ops):
        uses = [n for n in t.subterms(general, enter_binders=True) if n.op == "application"]
        for a in uses:
            for b in (b for b in uses if b.value == a.value and b is not a):
                for i, j in zip(a.args, b.args, strict=True):
                    if i.sort is REAL and i is not j:
                        reach = abs(int(gap(i, j) or 0))
                        old = found.get(a.value, 1)
                        found[a.value] = old and reach and max(old, reach)
    return found


def calls_for_induction(goal: Goal) -> bool:
    return "Product" in goal.formula.ops or not goal.formula.symbols.isdisjoint(recursions_in(goal))


def _end(goal: Goal, n: Term, sign: str) -> Term | None:
    found = [b for b in sampling.bounds(goal.hypotheses, n.value) if sign in b.op]
    ends = [b.end if "=" in b.op else b.end + (1 if sign == ">" else -1) for b in found]
    ends = [index(end) for end in ends if goal.context.is_integer(end) and not end.symbols]
    return max(
        ends, key=lambda end: (len(end.free), end.value if end.op == "num" else 0), default=None
    )


def _through_a_bound(prover: Prover, goal: Goal) -> Iterator[Term]:
    """For x(n) <= B, where a hypothesis bounds x(n) by a sum of earlier terms: that sum <= B."""
    work = Derivation(Chain(prover, goal, 0))
    work.instantiate()
    for fact in work.goal.hypotheses[len(goal.hypotheses) :]:
        for old, new in (fact.args, fact.args[::-1]) if fact.op in t.RELATIONS else ():
            if old in goal.formula.args and old.op == "application" and "Sum" in new.ops:
                yield t.replace(goal.formula, old, new)


def _with_a_potential(goal: Goal, n: Term, recursions: Collection[Symbol]) -> Iterator[Term]:
    """A sum that telescopes to at most its first potential leaves room for the last one."""
    formula = goal.formula
    if formula.op not in algebra.ORDER:
        return
    small, large = formula.args[:: 1 if "<" in formula.op else -1]
    for _, low, high in (f.args for f in functionals_in(small)[:1] if f.op == "Sum"):
        for part in algebra.addends(large) if n.value in high.free else ():
            applied = [
                a for a in t.subterms(part) if a.op == "application" and a.value in recursions
            ]
            if applied and all(a.args == (low,) for a in applied):
                last = part
                for a in applied:
                    last = t.replace(last, a, t.rebuild(a, (index(high + 1),)))
                yield rel(small + last, "<=", large)


def _plans(prover: Prover, goal: Goal) -> Iterator[_Plan]:
    formula, recursions = goal.formula, recursions_in(goal)
    reaches = [reach for symbol, reach in recursions.items() if symbol in formula.symbols]
    is_cumulative = any(h.op == "ForAll" and h.ops & COUNTED for h in goal.hypotheses)
    is_stepwise = "Product" in formula.ops or {"Sum", "Integral"} <= formula.ops
    sums = [n for n in t.subterms(formula, enter_binders=True) if n.op in COUNTED]
    outside = {n.value for n in t.subterms(formula) if n.op == "application"}
    is_uneven = len({n.args[1:] for n in sums}) > 1 or any(outside & n.symbols for n in sums)
    if not (recursions or is_stepwise or is_uneven or (sums and is_cumulative)):
        return
    earlier = min(max(reaches, default=1), 3) if all(reaches) else 0
    names = sorted(set().union(*(place.free for place in _places(formula))) & formula.free)
    names = [name for name in names if not set_counted_by(t.var(name))]
    m = goal.fresh("m")
    for n in sorted(
        filter(goal.context.is_integer, map(t.var, names)), key=lambda n: -_uses(formula, n)
    ):
        at_m = partial(t.substitute, values={n.value: m})
        if (base := _end(goal, n, ">")) is not None:
            if not earlier:
                yield from (_Plan(m, at_m(f), base, n, 1) for f in _through_a_bound(prover, goal))
            yield from (
                _Plan(m, at_m(f), base, n, 1) for f in _with_a_potential(goal, n, recursions)
            )
            yield _Plan(m, at_m(formula), base, n, earlier)
            if (fixed := _at_places(formula, n, m)) is not at_m(formula):
                yield _Plan(m, fixed, base, n, earlier)
        if recursions and (top := _end(goal, n, "<")) is not None:
            yield _Plan(m, t.substitute(formula, {n.value: top - m}), t.ZERO, top - n, earlier)


def _unknown_at_the_start(goal: Goal, plan: _Plan) -> bool:
    """Whether the first case holds a term of which nothing is said, so that it is likely false."""
    first = t.substitute(plan.statement, {plan.m.value: plan.base})
    stated = [
        algebra.plain(n) for n in ground_terms(goal) if n.op == "application" and n.sort is REAL
    ]
    return any(
        algebra.plain(n) not in stated
        for n in t.subterms(first)
        if n.op == "application" and n.sort is REAL
    )


def _uses(formula: Term, n: Term) -> int:
    return sum(n.value in place.free for place in _places(formula))


def _at_places(term: Term, n: Term, m: Term) -> Term:
    """The term with m for n in indices and ends only, so that a step size 1/n stays as it is."""
    if n.value not in term.free or not term.args:
        return term
    is_indexed = term.op == "application" or term.op in COUNTED
    args = (
        t.substitute(arg, {n.value: m})
        if is_indexed and arg.sort is REAL
        else _at_places(arg, n, m)
        for arg in term.args
    )
    return t.rebuild(term, tuple(args))


def _inductively(prover: Prover, goal: Goal, depth: int, plan: _Plan) -> Proof | None:
    m, statement, base, last, earlier = plan
    given = t.both(call("integer", m), rel(m, ">=", base), rel(m, "<=", last))
    j = goal.fresh("j", m, statement)
    if not earlier:
        guard = t.both(call("integer", j), rel(j, ">=", base), rel(j, "<", m))
        before = call("implies", guard, t.substitute(statement, {m.value: j}))
        statement = t.both(t.quantified("ForAll", [j.value], before), statement)
    use = rules.generalise(given, statement, *paired({m.value: last}))
    if not (goals := prover.subgoals(goal, use)):
        return None
    induction = rules.induction(m, base, earlier or 1)
    finish = (
        partial(prover.prove, depth=depth) if earlier else partial(_strong_step, prover, depth, m)
    )
    if not (general := prover.by(goals[0], depth, induction, last=finish)):
        return None
    rest = prover.all(goals[1:], depth)
    return None if rest is None else use.proved_by(general, *rest)


def _strong_step(prover: Prover, depth: int, m: Term, goal: Goal) -> Proof | None:
    """The claim up to m, and then from that the claim at m + 1."""
    chain = Chain(prover, goal.with_formula(goal.formula.args[0]), depth).then(
        rules.for_arbitrary()
    )
    chain = chain and chain.then(rules.connective(chosen=0))
    if not chain:
        return None
    (j,) = map(t.var, chain.goal.names - goal.names)
    up_to_m = chain.close(
        prover.by(
            chain.goal,
            depth,
            rules.cases(rel(j, "!=", m)),
            last=partial(prover.by, depth=depth, use=rules.rewrite(j, m)),
        )
    )
    known = Chain(prover, goal, depth).having(goal.formula.args[0], up_to_m)
    return known.finish() if known else None


@method(
    cost=305,
    goals=ASSERTIONS - {"defined", "integer", "and", *t.QUANTIFIERS} | {"AlmostSurely"},
    having={"application"},
    kinds=EVERY_KIND,
    unknowns=True,
    min_depth=2,
)
def by_induction_on_an_index(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if prover.inductions or len(prover.outside) > min(prover.level, 1):
        return None
    prover.inductions += 1
    try:
        plans = sorted(
            islice(_plans(prover, goal), _MOST_PLANS), key=partial(_unknown_at_the_start, goal)
        )
        for plan in plans:
            key = plan, goal, prover.level
            if key not in prover.outcomes:
                prover.outcomes[key] = prover.attempt(partial(_inductively, plan=plan), goal, depth)
            if proof := prover.outcomes[key]:
                return proof
    finally:
        prover.inductions -= 1
    return None


@method(
    cost=295,
    goals=RELATIONS,
    having={"application"},
    assuming={"ForAll"},
    kinds=EVERY_KIND,
    unknowns=True,
    min_depth=2,
)
def by_unrolling_a_recursion(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Induction goes first where a term of a recursion is to be set against a far one."""
    recursions = recursions_in(goal)
    wanted = [
        n for n in t.subterms(goal.formula) if n.op == "application" and n.value in recursions
    ]
    ground = [n for n in ground_terms(goal) if n.op == "application"]
    pairs = (
        p
        for a in wanted
        for b in ground
        if a.value == b.value
        for p in zip(a.args, b.args, strict=True)
    )
    if (
        prover.inductions
        or prover.outside
        or not any(i.sort is REAL and gap(i, j) is None for i, j in pairs)
    ):
        return None
    step = by_known_facts(prover, goal, 0)
    return step or by_induction_on_an_index(prover, goal, depth)


@method(cost=304, goals=RELATIONS, unknowns=True, min_depth=2)
def by_all_facts_before_induction(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return None if calls_for_induction(goal) else by_all_known_facts(prover, goal, depth)


def _weights(goal: Goal, j: Term, ends: tuple[Term, Term]) -> Iterator[Term]:
    yield t.ONE
    for stated in (h for h in goal.hypotheses if h.op == "=="):
        for total in functionals_in(stated):
            if (
                total.op == "Sum"
                and total.args[1:] == ends
                and total.args[0].args[0].op == "application"
            ):
                yield t.body_at(total, j)


@method(cost=290, goals={"Exists"}, having={"application"}, unknowns=True, min_depth=1)
def by_averaging(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Some index meets an inequality if the sum, or a weighted sum, over all of them does."""
    (j, *others), (body,) = t.opened(goal.formula.args[0], goal.variables)
    *guards, wanted = t.conjuncts(body)
    if others or j.sort is not REAL or wanted.op not in ("<", "<=", ">", ">="):
        return None
    within = Goal((), t.TRUE).assume(*guards, *filter(lambda h: h.op == "integer", goal.hypotheses))
    low, high = _end(within, j, ">"), _end(within, j, "<")
    if low is None or high is None:
        return None
    margin, op = excess(wanted)
    for weight in _weights(goal, j, (low, high)):
        total = t.binder("Sum", weight * margin, j.value, low, high)
        average = rel(total, op, 0)
        if chain := Chain(prover, goal, depth).having(
            average, prover.prove(goal.with_formula(average), depth)
        ):
            nowhere = t.quantified(
                "ForAll", [j.value], call("implies", t.both(*guards), t.negate(wanted))
            )
            refute = partial(_absurdly, prover, nowhere, average)
            if proof := prover.by(chain.goal, depth, rules.cases(goal.formula), last=refute):
                return chain.close(proof)
    return None


def _absurdly(prover: Prover, nowhere: Term, average: Term, goal: Goal) -> Proof | None:
    """If no index met the inequality, the sum would not either."""
    work = Derivation(Chain(prover, goal, 1))
    work.have(nowhere)
    work.commit()
    total, op = average.args[0], ">" if average.op == ">=" else ">="
    with looking_inside(prover, work.goal):
        point = Point(work, total)
        is_shown = have_summed(
            work, point, {total: -t.ONE}, op, searching(point), t.negate(average)
        )
    return (
        work.concluding(goal.formula, partial(prover.by, depth=0, use=rules.absurd(average)))
        if is_shown
        else None
    )
