"""An integral is undefined if its integrand has a pole, which need not be named.

From `start` to `stop`, a part of the range, let h be smooth and change its sign, and let g be
continuous and nonzero. Next to a zero r of h, g/h keeps one sign and is at least c/|x - r| in size.
The integrand must be g/h wherever h is not zero there. Both are terms in the new variable x.
"""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.binders import between, ordered
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.rule import rule
from workbench.kernel.term import Term, rel


@rule("xvvvv", "the intermediate value theorem and the comparison test", for_undefined=True)
def pole(goal: Goal, x: Term, g: Term, h: Term, start: Term, stop: Term) -> list[Goal]:
    bound = goal.subject("undefined")
    require(bound.op == "Integral", "the term is not an integral")
    require(x.value not in goal.names | start.free | stop.free, "the variable is not new")
    near = goal.assume(between(start, x, stop, "<="))
    before, after = (t.substitute(h, {x.value: end}) for end in (start, stop))
    return [
        goal.with_formula(ordered(bound.args[1], "<=", start)),
        goal.with_formula(rel(start, "<", stop)),
        goal.with_formula(ordered(stop, "<=", bound.args[2])),
        *near.smooth(h, x),
        *near.smooth(g, x, kinks=True),
        near.with_formula(rel(g, "!=", 0)),
        near.assume(rel(h, "!=", 0)).with_formula(rel(t.body_at(bound, x), "==", g / h)),
        goal.with_formula(rel(before * after, "<", 0)),
    ]
