"""Weak inequalities between algebraic terms in a few variables, by cutting up their domain."""

from __future__ import annotations

from collections.abc import Callable

from workbench.derived import rules
from workbench.derived.inference import Use
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.rules import subdivision as rule
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.method import Method, method
from workbench.search.methods.decision_procedures import is_boxed, is_linear
from workbench.search.polynomials.charts import charts
from workbench.search.polynomials.scripts import Scripter, Unfinished, inner_point
from workbench.search.prover import Prover, Search
from workbench.search.regrouping import conclude, product_of

subdivision = Use(rule.subdivision)
_BRIEF, _LONG = 100, 2_500  # amounts of work
_MOST_HYPOTHESES = 16


def _fitting(cost: int) -> Callable[[Search], Method]:
    return method(
        cost=cost,
        goals=("<=", ">="),
        min_variables=2,
        max_variables=6,
        max_size=1_500,
        algebraic=True,
    )


@_fitting(cost=190)
def by_subdivision_first(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """For a claim itself, unless it is so small that z3's one line is the better proof."""
    is_small = len(goal.formula.free) < 3 and goal.formula.size < 30
    if len(prover.active) > 2 or is_small or is_linear(goal.formula):
        return None
    if len(goal.formula.free) > 3 and is_boxed(goal) and "==" not in (h.op for h in goal.hypotheses):
        return None  # A box has too many simplices, and bisection suits it.
    return subdivided(prover, goal, depth, _BRIEF)


@_fitting(cost=312)
def by_subdivision(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not depth or is_linear(goal.formula):
        return None
    is_claim = len(prover.active) <= 2 and not prover.allowances
    return subdivided(prover, goal, depth, _LONG if is_claim else _BRIEF / 4)


def subdivided(prover: Prover, goal: Goal, depth: int, allowed: float) -> Proof | None:
    if len(goal.hypotheses) > _MOST_HYPOTHESES or (key := (subdivided, goal, allowed)) in prover.outcomes:
        return None
    scripter = Scripter(allowed, prover.tick)
    for chart in charts(goal):
        for frame in chart.frames():
            if proof := _in_frame(prover, goal, depth, frame, chart.unit, scripter):
                return proof
    prover.outcomes[key] = None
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
        import os
        if os.environ.get("DBG")=="2": print("  ",refusal,scripter.spent)
        if not isinstance(refusal, Unfinished):
            prover.outcomes[key] = None
        return None
    proofs = []
    for side in frame.side_goals(goal):
        if not (proof := _of_side(prover, side, unit, max(depth - 1, 1))):
            import os
            from workbench.notation.printing import show
            if os.environ.get("DBG"): print("  side",show(side.formula))
            return None
        proofs.append(proof)
    return subdivision(*frame, *map(t.num, (*point, *script))).proved_by(*proofs)


def _of_side(prover: Prover, goal: Goal, unit: Term | None, depth: int) -> Proof | None:
    if unit is None or unit not in t.subterms(goal.formula):
        return prover.prove(goal, depth)
    scaled = rules.rewrite(unit, t.ONE)
    equation, rest = prover.subgoals(goal, scaled) or (goal, goal)
    # The unit is above/below, and a hypothesis says that above - below is 0.
    below = algebra.denominator(normal_form(goal.context, unit)).term()
    gap = product_of([algebra.plain((unit - 1) * below), below**-1])
    first = conclude(prover, equation, depth, gap, []) or prover.prove(equation, depth)
    last = first and prover.prove(rest, depth)
    return scaled.proved_by(first, last) if first and last else None
