"""Bounds on a constant that were computed with certified errors."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor

from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import rel
from workbench.report.proofs.draft import Line
from workbench.report.proofs.reasons import reason
from workbench.report.proofs.writer import FactForm, Writer
from workbench.search.shortening.replaying import Part

_MOST_PLACES = 60


def _enclosed(writer: Writer, goal: Goal, step: Proof) -> tuple[list[Line], Part] | None:
    """Certified bounds are long fractions, so they are rounded outwards."""
    *sides, rest = writer.parts(goal, step)
    bounds = {h.op: h.args[1] for h in rest[0].hypotheses if h not in goal.hypotheses}
    if bounds.keys() != {">=", "<="}:
        return None
    low, high = bounds[">="].value, bounds["<="].value
    places = 2 + len(str(int(1 / (high - low)))) if low < high else _MOST_PLACES
    unit = Fraction(1, 10 ** min(places, _MOST_PLACES))
    below, above = floor(low / unit) * unit, ceil(high / unit) * unit
    stated = t.both(rel(below, "<=", step.args[0]), rel(step.args[0], "<=", above))
    line = Line(stated, reason(step), step.rule, checks=writer.checks(sides, goal.hypotheses))
    return [line], rest


FACT_FORMS: dict[str, FactForm] = {"enclose": _enclosed, "improper": _enclosed}
