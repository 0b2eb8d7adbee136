"""Weak inequalities between algebraic terms in a few variables, by cutting up their domain."""

from __future__ import annotations

from workbench.derived import rules
from workbench.derived.inference import Use
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected, require
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.rules.subdivision import subdivision
from workbench.kernel.term import Term, rel
from workbench.search.method import method
from workbench.search.polynomials.charts import Chart, charts
from workbench.search.polynomials.scripts import Script, Scripter, inner_point
from workbench.search.prover import Chain, Prover

_USE = Use(subdivision)
_WEAK = ("<=", ">=")


class _TooLong(Exception):
    """No `Rejected`, which would only pass from one way with a cell to the next."""


def _script(prover: Prover, goal: Goal, frame: Frame, allowed: float) -> Script | None:
    spent = 0.0

    def spend(work: float) -> None:
        nonlocal spent
        prover.tick()
        if (spent := spent + work) > allowed:
            raise _TooLong

    try:
        reader = frame.reader(goal.formula)
        point = inner_point(frame.walls(reader), reader.forms)
        require(point, "the domain is flat")
        return [*(point or ()), *Scripter(spend, allowed / 3).script(frame.cells(goal.formula, reader))]
    except (Rejected, _TooLong) as why:
        import os
        if os.environ.get("DBG"): print("   ", repr(why), round(spent), allowed)
        return None


def _side(prover: Prover, goal: Goal, unit: Term | None, depth: int) -> Proof | None:
    if unit is None or unit not in t.subterms(goal.formula):
        return prover.prove(goal, depth)
    return prover.by(goal, depth, rules.rewrite(unit, t.ONE))


def _with_effort(prover: Prover, goal: Goal, depth: int, allowed: float) -> Proof | None:
    for chart in charts(goal):
        for frame in chart.frames():
            if (script := _script(prover, goal, frame, allowed)) is not None:
                proofs = [_side(prover, g, chart.unit, max(depth - 1, 1)) for g in frame.side_goals(goal)]
                if all(proofs):
                    return _USE(*frame, *map(t.num, script)).proved_by(*filter(None, proofs))
                import os
                from workbench.notation.printing import show
                if os.environ.get("DBG"): print("    side", [show(g.formula) for g,p in zip(frame.side_goals(goal),proofs) if not p])
    return None


@method(cost=190, goals=_WEAK, min_variables=2, max_variables=6, max_size=1_500, algebraic=True)
def by_subdivision(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return _with_effort(prover, goal, depth, 1500)
