"""Goals that are linear in sums, integrals or expectations of unknown terms."""

from __future__ import annotations

from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import is_finite_fold
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess, linear
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.search.functionals import terms
from workbench.search.functionals.consequences import have_signs
from workbench.search.functionals.derivation import Derivation, Point, in_focus, looking_inside
from workbench.search.functionals.exchanging import have_exchanged, inner_factor
from workbench.search.functionals.existence import show_existence
from workbench.search.functionals.products import factor_by_factor
from workbench.search.functionals.summing import have_equal, plainly
from workbench.search.functionals.terms import OPS, by_range, functionals_in
from workbench.search.functionals.termwise import have_termwise
from workbench.search.method import COMPARISONS, EQUATIONS, INEQUALITIES, method
from workbench.search.prover import Chain, Prover

_DEEPEST = 3  # side goals within side goals
_EXCHANGE_WORK = 350


def _without_moduli(relation: Term) -> list[Term]:
    """Relations that together give one in which the modulus of a functional is to be small."""
    difference, op = excess(relation)
    moduli = [n for n in t.subterms(relation) if n.op == "Abs" and functionals_in(n)]
    if len(moduli) != 1 or op == "==" or moduli[0] not in terms.linear_in(difference, moduli):
        return [relation]
    return [t.replace(relation, moduli[0], sign * moduli[0].args[0]) for sign in (1, -1)]


@method(cost=280, goals=COMPARISONS, having=OPS, unknowns=True, min_depth=1)
def by_comparing_bodies(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return None if _is_nested(goal.formula) else _by_bodies(prover, goal)


@method(cost=277, goals=COMPARISONS, having={"Sum"}, unknowns=True, min_depth=2)
def by_taking_a_sum_outside(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An inner sum may have the terms that another sum of the goal is to be compared with."""
    found = [] if prover.outside else functionals_in(goal.formula)
    for outer in found:
        if (parts := inner_factor(outer)) and _belongs_outside(outer, parts[1], found):
            return prover.briefly(partial(_with_sum_outside, prover, goal, outer), _EXCHANGE_WORK)
    return None


def _belongs_outside(outer: Term, inner: Term, found: list[Term]) -> bool:
    others = [f for f in found if f is not outer and terms.is_finite_sum(f)]
    if outer.op == "Expect":
        return any("Expect" in f.ops and terms.range_of(f) == terms.range_of(inner) for f in others)
    # A convolution with explicit weights, which can be summed once it is inside.
    k, nodes = t.var(outer.args[0].value[0]), t.subterms(outer, enter_binders=True)
    is_explicit = not any(n.op == "application" and terms.depends(n, k) for n in nodes)
    is_compared = any(f.symbols == outer.symbols and not inner_factor(f) for f in others)
    return terms.is_finite_sum(outer) and bool(outer.symbols) and is_explicit and is_compared


def _with_sum_outside(prover: Prover, goal: Goal, outer: Term) -> Proof | None:
    work = Derivation(Chain(prover, goal, 1))
    with looking_inside(prover, goal):
        if not have_exchanged(work, outer):
            return None
    (equation,) = work.facts
    work.commit()
    chain = work.chain.then(rules.rewrite(*equation.args))
    return (
        chain.close(plainly(prover, chain.goal) or _by_bodies(prover, chain.goal))
        if chain
        else None
    )


@method(cost=301, goals=COMPARISONS, having=OPS, unknowns=True, min_depth=1)
def by_comparing_nested_bodies(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return _by_bodies(prover, goal) if _is_nested(goal.formula) else None


def _is_nested(formula: Term) -> bool:
    """The normal form does better with these, so it goes first."""
    found = functionals_in(formula)
    is_mixed = formula.op == "==" or len(by_range(found)) > 1
    return is_mixed and any(f.args[0].ops & OPS for f in found)


def _by_bodies(prover: Prover, goal: Goal) -> Proof | None:
    groups = by_range(in_focus(prover, functionals_in(goal.formula)))
    relations = _without_moduli(goal.formula)
    for group in groups if len(groups) == 1 or goal.formula.op != "==" else ():
        work = Derivation(Chain(prover, goal, 1))
        with looking_inside(prover, goal):
            is_shown = all(have_termwise(work, relation, group) for relation in relations)
        if is_shown and relations == [goal.formula]:
            return work.facts[goal.formula]
        if is_shown:
            return work.concluding(goal.formula, lambda g: plainly(prover, g))
    return None


@method(cost=26, goals={"defined"}, having=OPS, unknowns=True, min_depth=1)
def by_pieces_that_exist(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    functional = goal.formula.args[0]
    if (
        not terms.is_functional(functional)
        or terms.is_finite_sum(functional)
        or not functional.symbols
    ):
        return None
    if len(prover.outside) > _DEEPEST:
        return None
    work = Derivation(Chain(prover, goal.with_formula(t.TRUE), 1))
    with looking_inside(prover, goal):
        show_existence(work, functional)
    work.commit()
    if work.goal.defined(functional):
        return None
    return work.concluding(goal.formula, lambda g: prover.by(g, 0, rules.defined_parts()))


@method(cost=47, goals=EQUATIONS, having={"Expect"}, assuming={"AlmostSurely"}, unknowns=True)
def by_a_sure_value(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The mean of what is almost surely a number, as the square of a sign is."""
    mean, value = goal.formula.args
    if mean.op != "Expect" or value.op != "num" or value is t.ZERO or mean.sort is not REAL:
        return None
    work = Derivation(Chain(prover, goal, 1))
    point = Point(work, mean)
    if t.rel(point.bodies[mean], "==", value) in point.goal.hypotheses:
        have_equal(work, point, mean, {t.ONE: value}, partial(plainly, prover))
    return work.facts.get(goal.formula)


@method(cost=100, goals=INEQUALITIES | {"!="}, having=OPS, unknowns=True)
def by_signs_of_bodies(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """What a logarithm, a root or a quotient asks of the functionals in it."""
    functionals = functionals_in(goal.formula)
    if goal.formula.args[1] is not t.ZERO or not functionals or len(prover.outside) > _DEEPEST:
        return None
    if not goal.assume(*(t.rel(f, ">", 0) for f in functionals)).context.sees(goal.formula):
        return None
    work = Derivation(Chain(prover, goal, 1))
    with looking_inside(prover, goal):
        for group in by_range(functionals):
            have_signs(work, Point(work, *group))
    return work.concluding(goal.formula, lambda g: prover.by(g, depth, rules.signs()))


@method(cost=281, goals={"<=", ">="}, having={"Product"}, unknowns=True, speculative=True)
def by_comparing_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    left, right = goal.formula.args
    is_alike = (
        left.op == "Product"
        and is_finite_fold(left)
        and terms.range_of(left) == terms.range_of(right)
    )
    return factor_by_factor(prover, goal) if is_alike else None


@method(cost=95, goals=COMPARISONS, having=OPS, unknowns=True, speculative=True)
def by_splitting_as_written(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The mean of a sum, where each summand has a mean of its own in the goal or a hypothesis.

    The summands stay closed, as what is inside them may have no mean.
    """
    known = {t.canonical(f): f for f in functionals_in(goal.formula, *goal.hypotheses)}
    for whole in (f for f in functionals_in(goal.formula) if not terms.is_finite_sum(f)):
        (x,), (body,) = t.opened(whole.args[0], goal.variables)
        pieces = linear(body)
        parts = [known.get(t.canonical(terms.over(whole, x, piece))) for piece in pieces]
        if len(parts) > 1 and all(parts) and not OPS.isdisjoint(body.ops):
            weighted = zip(map(t.num, pieces.values()), filter(None, parts), strict=True)
            use = rules.linearity(whole, t.ZERO, *(each for pair in weighted for each in pair))
            chain = Chain(prover, goal, 1).then(use)
            return chain.finish(0) if chain else None
    return None
