"""Inequalities between algebraic terms in a few variables, by cutting up their domain."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import inf, prod

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess, linear
from workbench.kernel.errors import Rejected
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.families import KINKS
from workbench.search.method import COMPARISONS, Method, method
from workbench.search.methods.decision_procedures import is_boxed, is_linear
from workbench.search.methods.logic import either_way
from workbench.search.methods.multiples import as_multiple
from workbench.search.numerics import optimise, sampling
from workbench.search.numerics.numeric import simplest_between
from workbench.search.polynomials.charts import charts
from workbench.search.polynomials.scripts import Scripter, Unfinished, inner_point
from workbench.search.prover import Chain, Prover, Search
from workbench.search.reductions import reduce_to
from workbench.search.regrouping import conclude, sum_of

_BRIEF, _MIDDLING, _LONG = 100, 400, 2_500  # amounts of work
_MOST_HYPOTHESES = 16
_LEAST_ROOM = 1e-3  # a search for the least room that ends below this is on its way to 0
_EARLY_DEGREE = 8  # that of three square roots


def _fitting(cost: int, goals: tuple[str, ...] = ("<=", ">=")) -> Callable[[Search], Method]:
    return method(
        cost=cost,
        goals=goals,
        min_variables=2,
        max_variables=6,
        max_size=1_500,
        algebraic=True,
    )


@_fitting(cost=190)
def by_subdivision_first(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For a claim itself, unless it is so small that z3's one line is the better proof."""
    is_small = len(goal.formula.free) < 3 and goal.formula.size < 30
    if not is_claim(prover) or is_small or is_linear(goal.formula) or _degree(goal) > _EARLY_DEGREE:
        return None
    if (
        len(goal.formula.free) > 3
        and is_boxed(goal)
        and "==" not in (h.op for h in goal.hypotheses)
    ):
        return None  # A box has too many simplices, and bisection suits it.
    return subdivided(prover, goal, depth, _BRIEF)


@_fitting(cost=29)
def by_subdivision_with_an_equation(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Before the equation is solved for one variable, which would spoil the symmetry."""
    is_tied = any(h.op == "==" and len(h.free) > 2 for h in goal.hypotheses)
    return by_subdivision_first(prover, goal, depth) if is_tied else None


@_fitting(cost=385)
def by_subdivision(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not depth or is_linear(goal.formula):
        return None
    if not is_claim(prover):
        return subdivided(prover, goal, depth, _BRIEF / 4, 4) if _degree(goal) <= 2 else None
    if _degree(goal) <= _EARLY_DEGREE and not prover.cut_in_vain[_BRIEF]:
        proof = subdivided(prover, goal, depth, _BRIEF)
        if proof or not prover.cut_in_vain[_BRIEF]:
            return proof
    # Charged first, so that a short search pauses here, and a counterexample is sought.
    prover.charge(2 * _BRIEF, (by_subdivision, goal))
    return subdivided(prover, goal, depth, _MIDDLING)


@_fitting(cost=386)
def by_subdivision_off_an_edge(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An equation may be solved for a variable only where that is positive. At 0 it is gone."""
    if not depth or not is_claim(prover) or any(charts(goal)):
        return None
    for x in reversed(algebra.variables(goal.formula)):
        if goal.context.signs(x) == {0, 1} and any(charts(goal.assume(rel(x, ">", 0)))):
            return either_way(
                prover,
                goal,
                rel(x, ">", 0),
                lambda part: subdivided(prover, part, depth, _LONG),
                lambda part: prover.prove(part, depth),
            )
    return None


@_fitting(cost=900)
def by_subdivision_at_length(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return subdivided(prover, goal, depth, _LONG) if depth and is_claim(prover) else None


@_fitting(cost=387, goals=("<", ">"))
def by_subdivision_with_room(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A strict inequality is a weak one, with a part of its room given up."""
    if not depth or not is_claim(prover) or is_linear(goal.formula):
        return None
    f = excess(goal.formula)[0]
    region = sampling.region(goal.hypotheses, goal.names)
    for unit in sorted(dict.fromkeys((*goal.formula.args, t.ONE)), key=lambda side: side.size):
        if not goal.context.holds(rel(unit, ">", 0)):
            continue
        dips = optimise.minima(f / unit, region, region.points(24), 2, prover.tick)
        if _LEAST_ROOM < (least := min((float(height) for height, _ in dips), default=0)) < inf:
            room = simplest_between(Fraction(least / 8), Fraction(least / 2)) * unit
            weak = rel(f - room, ">=", 0)
            proof = subdivided(prover, goal.with_formula(weak), depth, _MIDDLING)
            if not (chain := Chain(prover, goal, depth).having(weak, proof)):
                return None
            form, positive = sum_of([f - room, room]), (rel(room, ">", 0), None)
            return chain.close(conclude(prover, chain.goal, depth, form, [positive]))
    return None


def is_claim(prover: Prover) -> bool:
    """Whether the goal is the claim, or comes from it by a step or two that lose nothing."""
    return len(prover.active) <= 3 and not prover.allowances


def _degree(goal: Goal) -> int:
    """By how much doing away with the roots of sums multiplies degrees."""
    powers = (n for n in t.subterms(goal.formula) if n.op == "pow" and "add" in n.ops and n.free)
    return prod(node.args[1].value.denominator for node in powers)


def subdivided(
    prover: Prover, goal: Goal, depth: int, allowed: float, tries: int = 1
) -> Proof | None:
    """Goals that come from a hard one are as hard, so only so many `tries` may run long."""
    if prover.cut_in_vain[allowed] >= tries:
        return None
    if len(goal.formula.free) > 4 and not goal.formula.ops.isdisjoint(KINKS):
        return None  # z3 splits into so many cases faster.
    if (
        len(goal.hypotheses) > _MOST_HYPOTHESES
        or (key := (subdivided, goal, allowed)) in prover.outcomes
    ):
        return None
    scripter = Scripter(allowed, prover.tick)
    for chart in charts(goal):
        for frame, unit in chart.frames():
            if proof := _in_frame(prover, goal, depth, frame, unit, scripter):
                return proof
    prover.outcomes[key] = None
    prover.cut_in_vain[allowed] += scripter.is_unfinished
    prover.charge(min(scripter.spent, _BRIEF), key)
    return None


def _in_frame(
    prover: Prover, goal: Goal, depth: int, frame: Frame, unit: Term | None, scripter: Scripter
) -> Proof | None:
    if (key := (subdivided, goal, frame)) in prover.outcomes:
        return None
    try:
        reader = frame.reader(goal.formula)
        point = inner_point(frame.walls(reader), reader.forms)
        script = scripter.script(frame.cells(goal.formula, reader))
    except Rejected as refusal:
        if isinstance(refusal, Unfinished):
            scripter.is_unfinished = True
        else:
            prover.outcomes[key] = None
        return None
    proofs = []
    for side in frame.side_goals(goal):
        if not (proof := _of_side(prover, side, unit, max(depth - 1, 1))):
            return None
        proofs.append(proof)
    return rules.subdivision(*frame, *map(t.num, (*point, *script))).proved_by(*proofs)


def _of_side(prover: Prover, goal: Goal, unit: Term | None, depth: int) -> Proof | None:
    """That the goal's points are in the frame, or that a part of the goal is defined."""
    if goal.context.sees(goal.formula) or goal.formula.op not in COMPARISONS:
        return prover.prove(goal, depth)
    if unit is None or unit not in t.subterms(goal.formula):
        return (
            as_multiple(prover, goal, depth)
            or _roots_in_order(prover, goal, depth)
            or prover.prove(goal, depth)
        )
    scaled = rules.rewrite(unit, t.ONE)
    equation, rest = prover.subgoals(goal, scaled) or (goal, goal)
    first = _of_side(prover, equation, None, depth)
    last = first and prover.prove(rest, depth)
    return scaled.proved_by(first, last) if first and last else None


def _roots_in_order(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """One root is at least another, as their difference divides that of the radicands."""
    roots = [*linear(excess(goal.formula)[0]).items()]
    if len(roots) != 2 or any(root.op != "pow" or root.args[1].op != "num" for root, _ in roots):
        return None
    (a, _), (b, _) = sorted(roots, key=lambda pair: -pair[1])
    index = a.args[1].value.denominator
    conditions = f"a >= 0 and b >= 0 and F == a - b and g == a^{index} - b^{index} and g OP 0"
    return reduce_to(prover, goal, depth, conditions, a=a, b=b, g=a.args[0] - b.args[0])
