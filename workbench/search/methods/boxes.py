"""Inequalities in several bounded variables, with room to spare: cover the box by Taylor models."""

from __future__ import annotations

from fractions import Fraction
from math import comb, inf

from workbench.derived import rules
from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.bisection import FailsAt
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.rules.cover import margins
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.families import ROUNDINGS
from workbench.search.method import EQUATIONS, RELATIONS, method
from workbench.search.numerics import numeric, sampling
from workbench.search.numerics.interruption import limited
from workbench.search.prover import GIVE_UP, Prover
from workbench.search.refutation import candidates

_GOALS = RELATIONS - EQUATIONS | {"or"}
_NO_MODEL = {*BINDERS, *ROUNDINGS, "apply", "and", "not", "implies", "integer", "defined"}
_LARGE = 450  # nodes times variables, from which other methods take longer than loading numpy
_MOST_VARIABLES = 12
_MOST_COEFFICIENTS = 130
_NEXT_TO = Fraction(1, 2**100)
_COEFFICIENTS_A_STEP = 130_000  # of models that are computed, in a unit of the prover's work


def _is_boxed(goal: Goal, formula: Term) -> bool:
    return all(interval.is_bounded(goal.context.range(x)) for x in algebra.variables(formula))


def _constraints(goal: Goal) -> list[Term]:
    """The hypotheses that cut something off the box."""
    return [
        h
        for h in goal.hypotheses
        if h.op in RELATIONS - {"!="} and h.ops.isdisjoint(_NO_MODEL) and len(h.free) > 1
        if h.free & goal.formula.free and _is_boxed(goal, h)
    ]


def _is_tight_at_a_corner(goal: Goal) -> bool:
    """Whether there is no room to spare next to the lowest corner, which samples do not reach."""
    if goal.formula.op == "or" or not _is_boxed(goal, goal.formula):
        return False
    ends = {x.value: goal.context.range(x)[0] for x in algebra.variables(goal.formula)}
    point = {name: t.num(ball.to_fraction(end) + _NEXT_TO) for name, end in ends.items()}
    if any(numeric.truth(h, point) is False for h in _constraints(goal)):
        return False
    room = numeric.approximate(margins(goal.formula)[0], point)
    return room is not None and abs(room) < 1e-20


def _covered(prover: Prover, goal: Goal, work: int) -> Proof | None:
    formula = goal.formula
    if not _is_boxed(goal, formula):
        return None
    if formula.op != "or" and 0 in sampling.signs(goal, margins(formula)[0]):
        return None
    constraints = _constraints(goal)
    whole = t.both(formula, *constraints)
    count = len(whole.free)
    order = max((k for k in (3, 4) if comb(count + k, k) <= _MOST_COEFFICIENTS), default=2)
    steps = 20 + sum(bool(node.free) for node in t.subterms(whole))
    boxes = work * _COEFFICIENTS_A_STEP // (min(steps, 250) * (20 + comb(count + order, order)))
    use = rules.cover(order, boxes, *constraints)
    proof = limited(lambda: prover.by(goal, 0, use), inf, prover.tick)
    if isinstance(refusal := prover.refusals.get((goal, use)), FailsAt):
        return GIVE_UP if any(candidates.near(goal, refusal.point)) else None
    if not proof:
        prover.charge(work / 5, (goal, use))
    return proof


@method(cost=18, goals=_GOALS, without=_NO_MODEL, min_variables=3, max_variables=_MOST_VARIABLES)
def by_covering_first(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A large formula is beyond the other methods, unless it is algebraic in a few variables."""
    formula, count = goal.formula, len(goal.formula.free)
    if formula.size * count < _LARGE or (count < 5 and algebra.is_algebraic(formula)):
        return None
    is_brief = prover.allowances or (not prover.level and _is_tight_at_a_corner(goal))
    return _covered(prover, goal, 100 if is_brief else prover.budget(5_000, 5_000, 40_000))


@method(cost=304, goals=_GOALS, without=_NO_MODEL, min_variables=3, max_variables=_MOST_VARIABLES)
def by_covering(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Bisection one box at a time is too slow for this many variables."""
    return None if prover.allowances else _covered(prover, goal, prover.budget(100, 600, 2_000))


@method(cost=19, goals={"or"}, without=_NO_MODEL, min_variables=2, algebraic=False)
def by_covering_alternatives(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Where each alternative fails somewhere, the border between them is hard to find."""
    points = sampling.points(goal, 12)
    parts = goal.formula.args
    if any(all(numeric.truth(part, point) is not False for point in points) for part in parts):
        return None
    return by_covering(prover, goal, depth)
