"""Exchange an integral with a series or another integral, by Tonelli's and Fubini's theorems.

For x inside the range, the integrand must be continuous and equal to `inner`: a sum or an integral
of some g, between ends that are in order and free of x. The integral is then the sum or integral
of g's integrals in x, if that exists. Each rule has its own reason why g is absolutely integrable.
"""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.binders import FUNCTIONALS, between, inside, ordered
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.rule import rule
from workbench.kernel.rules.functionals import in_order, new_point
from workbench.kernel.term import Term, call, rel


class _Exchange:
    def __init__(self, goal: Goal, bound: Term, x: Term, inner: Term, *others: Term) -> None:
        require(bound.op == "Integral" and inner.op in FUNCTIONALS, "the terms do not fit")
        require(x.value not in goal.names | bound.free, "the variable is not new")
        require(all(x.value not in end.free for end in inner.args[1:]), "the inner range varies")
        self.bound, self.x, self.y = bound, x, new_point(goal, inner, bound, x, *others)
        within, integrand = goal.assume(inside(bound, x)), t.body_at(bound, x)
        self.g, self.region = t.body_at(inner, self.y), within.assume(inside(inner, self.y))
        self.needed = [
            within.with_formula(rel(integrand, "==", inner)),
            *within.smooth(integrand, x, kinks=True),
            goal.with_formula(ordered(bound.args[1], "<", bound.args[2])),
            goal.with_formula(in_order(inner, strictly=True)),
        ]
        self.rest = goal.converted(bound, self.swapped(inner))

    def swapped(self, inner: Term) -> Term:
        body, ends = t.body_at(inner, self.y), self.bound.args[1:]
        over_x = t.binder("Integral", body, self.x.value, *ends)
        return t.binder(inner.op, over_x, self.y.value, *inner.args[1:])


@rule("vxvn", "Tonelli's theorem (Rudin, Real and Complex Analysis, Theorems 1.27 and 8.8)")
def tonelli(goal: Goal, bound: Term, x: Term, inner: Term, sign: int) -> list[Goal]:
    """g has one sign."""
    step = _Exchange(goal, bound, x, inner)
    signed = step.region.with_formula(rel(step.g, ">=" if sign > 0 else "<=", 0))
    return [*step.needed, signed, step.rest]


@rule("vxvv", "Fubini's theorem (Rudin, Real and Complex Analysis, Theorems 1.38 and 8.8)")
def fubini(goal: Goal, bound: Term, x: Term, inner: Term, sizes: Term) -> list[Goal]:
    """The body of `sizes`, which has the same range as `inner`, is a majorant of g."""
    require((sizes.op, sizes.args[1:]) == (inner.op, inner.args[1:]), "the ranges differ")
    step = _Exchange(goal, bound, x, inner, sizes)
    bounded = step.region.with_formula(rel(call("Abs", step.g), "<=", t.body_at(sizes, step.y)))
    return [*step.needed, bounded, *goal.defined(step.swapped(sizes)), step.rest]


@rule("vxv", "Fubini's theorem for a continuous function on a rectangle (DLMF 1.5(v))")
def fubini_on_a_rectangle(goal: Goal, bound: Term, x: Term, inner: Term) -> list[Goal]:
    """g is continuous up to the ends of both ranges, which are finite."""
    step = _Exchange(goal, bound, x, inner)
    (a, b), (c, d) = bound.args[1:], inner.args[1:]
    require("oo" not in (a.op, b.op, c.op, d.op), "a range is infinite")
    closed = goal.assume(between(a, x, b, "<="), between(c, step.y, d, "<="))
    continuous = [part for v in (x, step.y) for part in closed.smooth(step.g, v, kinks=True)]
    return [*step.needed, *continuous, step.rest]
