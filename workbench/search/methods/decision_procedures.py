"""Hand the whole goal to one of the kernel's procedures: Arb, z3, the normal form."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from workbench.derived import rules
from workbench.derived.traits import PERIODIC
from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.families import KINKS, PIECEWISE, ROUNDINGS, TRANSCENDENTAL
from workbench.search.method import (
    ASSERTIONS,
    EQUATIONS,
    RELATIONS,
    method,
)
from workbench.search.numerics import numeric, sampling
from workbench.search.prover import GIVE_UP, Prover
from workbench.search.unknowns.atoms import has_unknowns

_BRANCHING = {*KINKS, "or", "implies"}
_DISCRETE = {"integer", *ROUNDINGS}

_FOR_Z3 = ASSERTIONS - {"defined"}
_MAX_SIZE_FOR_Z3 = 20_000
_BRIEF = 25  # the effort of a first call to z3
_NEXT_TO = Fraction(1, 2**120)
_BITS = (128, 512, 2_048, 16_000)


@method(cost=10, goals=ASSERTIONS, unknowns=None)
def by_inspection(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The goal is a hypothesis, or follows from the signs and ranges of its parts."""
    formula = goal.formula
    if formula.op == "and" and formula.args:
        return None
    if formula in goal.hypotheses or (
        formula.op == "defined" and formula.args[0] in goal.context.defined
    ):
        return rules.signs().proved_by()
    if not formula.free and (formula.op in t.RELATIONS or formula.op == "defined"):
        if all(map(numeric.program, formula.args)) and (
            step := prover.by(goal, 0, rules.evaluate(bits=_BITS[0]))
        ):
            return step
    if formula.op == "defined" and (formula.args[0].op in BINDERS or has_unknowns(formula)):
        return None
    if not goal.context.sees(formula):
        return None
    return prover.by(goal, depth, rules.signs())


@method(cost=50, goals=ASSERTIONS)
def give_up_if_false(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Give up on a goal that fails at a sample point."""
    return GIVE_UP if sampling.seems_false(goal) else None


@method(cost=235, goals=RELATIONS)
def by_normal_form(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return prover.by(goal, depth, rules.identity())


@method(cost=40, goals=EQUATIONS, max_size=3_000, unknowns=None)
def equation_by_normal_form(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return prover.by(goal, depth, rules.identity())


@method(cost=60, goals=RELATIONS - EQUATIONS, max_variables=0)
def by_precision(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Separate two constants by computing more digits."""
    for bits in _BITS[1 : prover.budget(3, 4)]:
        result = numeric.value(difference(goal.formula), bits=bits)
        if result is not None and ball.sign(result) is not None:
            return prover.by(goal, 0, rules.evaluate(bits)) or GIVE_UP
    return None


def is_linear(formula: Term) -> bool:
    """Whether it is piecewise linear, which z3 always decides."""
    return algebra.is_algebraic(formula) and not any(
        node.free
        and (node.op == "pow" or (node.op == "mul" and sum(bool(a.free) for a in node.args) > 1))
        for node in t.subterms(formula)
    )


@method(cost=280, goals=_FOR_Z3, max_size=_MAX_SIZE_FOR_Z3)
def by_z3(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    effort = _BRIEF if algebra.is_algebraic(goal.formula) else prover.budget(8, _BRIEF)
    return _with_effort(prover, goal, depth, effort)


def _with_effort(prover: Prover, goal: Goal, depth: int, effort: int) -> Proof | None:
    is_flat = all(map(is_linear, (goal.formula, *goal.hypotheses)))
    effort = max(effort, 200) if is_flat else effort
    ops = goal.formula.ops.union(*(h.ops for h in goal.hypotheses))
    # z3's general solver is the better one at cases and integers, and nlsat at polynomials.
    tactics: tuple[int, ...] = (1, 0) if ops & _BRANCHING else (0, 1) if ops & _DISCRETE else (0,)
    if effort > _BRIEF and not is_flat:
        # Given long on polynomials, the general solver can run far past its budget.
        tactics = tuple(sorted(tactics))
    for tactic in tactics:
        if step := prover.by(goal, depth, rules.arithmetic(tactic, effort)):
            return step
    return None


@method(cost=230, goals=_FOR_Z3)
def by_z3_early(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Try z3 before calculus, except on functions of one variable, which z3 handles badly."""
    return None if _is_a_curve(goal) else by_z3(prover, goal, depth)


def _is_a_curve(goal: Goal) -> bool:
    """Whether it is about transcendental functions of one variable, on a plain range."""
    if len(goal.names) != 1:
        return False
    is_plain = (
        algebra.is_algebraic(h) or (h.op in RELATIONS and all(map(_is_an_end, h.args)))
        for h in goal.hypotheses
    )
    curved = (n.op in TRANSCENDENTAL and n.free for n in t.subterms(goal.formula))
    return all(is_plain) and any(curved)


def _is_an_end(side: Term) -> bool:
    return side.op == "var" or not (side.free or side.ops & BINDERS)


@method(cost=200, goals=_FOR_Z3, having=_BRANCHING, min_variables=2, algebraic=True)
def by_z3_before_cases(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """z3 splits on absolute values and alternatives faster than the search does."""
    return by_z3(prover, goal, depth)


@method(
    cost=60,
    goals=EQUATIONS,
    having={"pow", *PERIODIC},
    without=BINDERS,
    max_variables=0,
)
def by_root_separation(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return prover.by(goal, depth, rules.algebraic())


@method(cost=380, goals=_FOR_Z3, max_size=_MAX_SIZE_FOR_Z3, min_depth=1)
def by_z3_at_length(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """z3 with a large budget, on a goal that it can read in full."""
    rounded = goal.formula.ops <= algebra.ALGEBRAIC | _DISCRETE and "pow" not in goal.formula.ops
    if not (rounded or algebra.is_algebraic(goal.formula)):
        return None
    effort = prover.budget(150, 500, 1_500)
    return _with_effort(prover, goal, depth, effort) or (
        prover.by(goal, depth, rules.arithmetic(tactic=2, effort=effort)) if prover.level else None
    )


def is_boxed(goal: Goal) -> bool:
    return all(interval.is_bounded(goal.context.range(x)) for x in algebra.variables(goal.formula))


def _is_tight_at_an_edge(goal: Goal) -> bool:
    """Whether the sides meet at an end that the hypotheses leave out."""
    f, inner = difference(goal.formula), sampling.points(goal, 24)[-1:]
    for point, name in product(inner, f.free):
        for bound in sampling.bounds(goal.hypotheses, name):
            end = t.substitute(bound.end, point)
            sign = numeric.sign(f, {**point, name: end})
            if sign is None:  # as sin(x)/x has none at 0
                near = end + (point[name] - end) * _NEXT_TO
                size = numeric.value(f, {**point, name: near}, 1_024)
                sign = 0 if size is not None and abs(size) < 1e-30 else None
            if sign == 0:
                return True
    return False


def _bisect(prover: Prover, goal: Goal, depth: int, boxes: int) -> Proof | None:
    formula = goal.formula
    if any(bound.free for bound in algebra.binders(formula)):
        return None
    # Monotonicity can lead to a corner where the sides meet, if it is exact in binary.
    cornered = "=" in formula.op and len(formula.free) > 3 and algebra.is_algebraic(formula)
    if not cornered and (
        0 in sampling.signs(goal, difference(formula)) or _is_tight_at_an_edge(goal)
    ):
        return None
    alone = len(formula.free) == 1
    bits = 160 if alone or formula.size > 60 else 64
    return prover.by(
        goal, depth, rules.bisect(bits=bits if boxes > 200 else 96, order=10, boxes=boxes)
    )


@method(cost=225, goals=RELATIONS - EQUATIONS, without={"apply"}, min_variables=1)
def by_short_bisection(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A short bisection, which settles an inequality that has room to spare."""
    if len(goal.formula.free) > 1 and algebra.is_algebraic(goal.formula) and goal.formula.size < 25:
        return None
    if not is_boxed(goal):
        return None
    # For a curve, the next method would only start the same bisection again.
    is_last = not prover.allowances and _is_a_curve(goal) and goal.formula.ops.isdisjoint(PIECEWISE)
    return _bisect(prover, goal, depth, 120 if is_last else 40)


def _has_plain_tails(goal: Goal) -> bool:
    """Whether intervals settle the goal far out along each unbounded variable."""
    known, far = dict(goal.context.known), ball.from_fraction(Fraction(2**60))
    for x in algebra.variables(goal.formula):
        for end, tail in zip(
            goal.context.range(x), ((interval.NEG_INF, -far), (far, interval.INF)), strict=True
        ):
            if not end.is_finite() and not interval.Enclosures({**known, x: tail}).truth(
                goal.formula
            ):
                return False
    return True


@method(cost=305, goals=RELATIONS - EQUATIONS, without={"apply"}, min_variables=1)
def by_bisection(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A long bisection."""
    if not _has_plain_tails(goal):
        return None
    first = not prover.allowances or len(goal.formula.free) == 1
    return _bisect(
        prover, goal, depth, prover.budget(600, 3_000, 12_000) if depth and first else 120
    )
