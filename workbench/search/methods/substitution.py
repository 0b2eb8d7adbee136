"""Changes of variable in a goal."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.families import SINUSOIDS
from workbench.search.method import (
    INEQUALITIES,
    RELATIONS,
    method,
)
from workbench.search.numerics import numeric, roots, sampling
from workbench.search.prover import Finish, Prover
from workbench.search.reductions import rescale

_TRANSCENDENTAL = {*SINUSOIDS, "atan", "tanh", "exp", "log", "erf"}


def change_variables(
    prover: Prover,
    goal: Goal,
    depth: int,
    old: Mapping[Term, Term],
    new: Mapping[Term, Term],
    known: Term,
    general: Finish | None = None,
) -> Proof | None:
    """`old` gives the old variables in the new, `new` the reverse. `known` is about the new."""
    linked = t.both(known, *(rel(x, "==", value) for x, value in old.items()))
    about_old = [h for h in goal.hypotheses if h.free & {x.value for x in old}]
    pairs = [part for pair in (*new.items(), *((x, x) for x in old)) for part in pair]
    instance = rules.generalise(t.both(*about_old, linked), goal.formula, *pairs)
    goals = prover.subgoals(goal, instance)
    if not goals or (rest := prover.all(goals[1:], depth)) is None:
        return None

    def eliminate(current: Goal, remaining: list[tuple[Term, Term]]) -> Proof | None:
        if not remaining:
            return general(current) if general else prover.prove(current, depth)
        return prover.by(
            current, depth, rules.rewrite(*remaining[0]), last=lambda g: eliminate(g, remaining[1:])
        )

    first = eliminate(goals[0], list(old.items()))
    return first and instance.proved_by(first, *rest)


@method(cost=390, goals=RELATIONS, min_variables=1)
def by_hinted_substitution(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for name, value in prover.hints.substitution.items():
        fresh = sorted(value.free - goal.names)
        if name in goal.formula.free and len(fresh) == 1:
            x, u = t.var(name), t.var(fresh[0])
            for inverse in roots.solve(goal, value - x, u, 0.0, 1.0)[:4]:
                sign = sampling.steady_sign(goal, inverse)
                known = rel(u, ">=" if sign > 0 else "<=", 0) if sign else t.TRUE
                if step := change_variables(prover, goal, depth, {x: value}, {u: inverse}, known):
                    return step
    return None


@method(cost=670, goals=INEQUALITIES, min_variables=2, speculative=True)
def by_naming_a_part(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """If some variables occur only inside one subterm, take that subterm as the variable."""
    u = goal.fresh("u")
    for node in reversed(list(t.subterms(goal.formula))):
        if len(node.free) < 2 or node.op in t.FORMULAS or node.size * 2 > goal.formula.size:
            continue
        general = t.replace(goal.formula, node, u)
        if len(general.free) < len(goal.formula.free):
            given = _range_of(goal, node, u)
            if not sampling.seems_false(goal.assume(given).with_formula(general)):
                return prover.by(goal, depth - 1, rules.generalise(given, general, u, node))
    return None


def _range_of(goal: Goal, term: Term, u: Term) -> Term:
    found = []
    for edge in (-1, 0, 1):
        for op in (">", "<", ">=", "<="):
            if goal.context.holds(rel(term, op, edge)):
                found.append(rel(u, op, edge))
                break
    return t.both(*found)


@method(
    cost=680, goals=INEQUALITIES, min_variables=2, max_variables=3, min_depth=2, speculative=True
)
def by_scaling(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put x = u*y or x = u + y where that leaves y in a separate factor, or nowhere."""
    f, u = excess(goal.formula)[0], goal.fresh("u")
    names = [x for x in algebra.variables(f) if x not in goal.context.integers]
    for x, y in ((x, y) for x in names for y in algebra.variables(f) if x is not y):
        options = [(u + y, x - y)] + [(u * y, x / y), (u / y, x * y)] * goal.context.holds(
            rel(y, ">", 0)
        )
        for value, inverse in options:
            known = _range_of(goal, inverse, u)
            moved = goal.at({x.value: value}).assume(known)
            _, parts = algebra.factors(moved.context, algebra.at(f, x, value))
            if not any({u.value, y.value} <= part.free for part, _ in parts):
                return change_variables(prover, goal, depth - 1, {x: value}, {u: inverse}, known)
    return None


@method(cost=510, goals=INEQUALITIES, having={"log"}, speculative=True)
def by_taking_logarithm_of_variable(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put x = exp(u) where logarithms are nested or raised to powers."""
    for x in algebra.variables(goal.formula):
        nodes, log = set(t.subterms(goal.formula)), call("log", x)
        slow = (
            any(n.op == "pow" and n.args[0] is log for n in nodes) and len(goal.formula.free) == 1
        )
        if (slow or call("log", log) in nodes) and goal.context.holds(rel(x, ">", 0)):
            u, low = goal.fresh("u"), sampling.extent(goal, x)[0]
            positive = low.end.op != "oo" and goal.context.holds(rel(low.end, ">", 0))
            known = rel(u, low.op, call("log", low.end)) if positive else t.TRUE
            return change_variables(
                prover, goal, depth - 1, {x: call("exp", u)}, {u: call("log", x)}, known
            )
    return None


@method(cost=350, goals=INEQUALITIES, min_variables=3, algebraic=True, speculative=True)
def by_even_powers(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A polynomial in squares has half the degree in them, which matters much to z3."""
    f, op = excess(goal.formula)
    even = [
        x
        for x in algebra.variables(f)
        if not sampling.bounds(goal.hypotheses, x.value)
        and not any(x.value in h.free for h in goal.hypotheses)
        and algebra.is_zero(goal, f - algebra.at(f, x, -x))
    ]
    if not even:
        return None
    given = t.both(*(rel(x, ">=", 0) for x in even))
    halved = algebra.tidy(goal.assume(given), t.substitute(f, {x.value: x**t.HALF for x in even}))
    return _through(prover, goal, depth, given, rel(halved, op, 0), {x: x**2 for x in even}, t.ONE)


@method(cost=360, goals=INEQUALITIES, without=BINDERS, min_variables=2, speculative=True)
def by_homogeneity(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """If scaling every variable only scales the inequality, one of them may be taken to be 1."""
    f = excess(goal.formula)[0]
    fixed = frozenset().union(*(n.args[1].free for n in t.subterms(f) if n.op == "pow"))
    names = [x for x in algebra.variables(f) if x.value not in fixed]
    if len(names) < 2:
        return None
    if (
        fixed
        and len(algebra.addends(f)) < 3
        and not any(n.op == "add" and n.free - fixed and n is not f for n in t.subterms(f))
    ):
        return None  # Logarithms do better with two products of powers.
    for y in (y for y in reversed(names) if goal.context.sees(rel(y, ">=", 0))):
        others, positive = [x for x in names if x is not y], goal.assume(rel(y, ">", 0))
        flat = algebra.at(f, y, 1)
        ratio = f / t.substitute(flat, {x.value: x / y for x in others})
        tests = [
            (p, {**p, others[0].value: p[others[0].value] * Fraction(98, 97)})
            for p in sampling.points(positive, 16)[8:]
        ]
        gaps = [
            (numeric.approximate(ratio, p) or 0, numeric.approximate(ratio, q) or 0)
            for p, q in tests
        ]
        if (
            any(a and b and abs(a - b) > 1e-9 * abs(a) for a, b in gaps)
            or (scale := algebra.tidy(positive, ratio)).free - y.free - fixed
        ):
            return None
        if not goal.context.sees(rel(y, ">", 0)):
            return prover.by(goal, depth, rules.cases(rel(y, ">", 0)))
        inverse = {x.value: x / y for x in others}
        kept = [
            h
            for h in goal.at({y.value: t.ONE}).hypotheses
            if h.free & (f.free - fixed) and h.op in t.RELATIONS
        ]
        given = t.both(
            *(h for h in kept if prover.prove(goal.with_formula(t.substitute(h, inverse)), 0))
        )
        general = rel(flat, excess(goal.formula)[1], 0)
        return _through(prover, goal, depth, given, general, {x: x / y for x in others}, scale)
    return None


def _through(
    prover: Prover,
    goal: Goal,
    depth: int,
    given: Term,
    general: Term,
    values: Mapping[Term, Term],
    scale: Term,
) -> Proof | None:
    """Prove `general`, and then the goal as a positive multiple of an instance of it."""
    instance = t.substitute(general.args[0], {x.value: value for x, value in values.items()})
    pairs = (part for pair in values.items() for part in pair)
    return prover.by(
        goal,
        depth,
        rules.generalise(given, general, *pairs),
        last=lambda g: rescale(prover, g, 0, scale, instance),
    )


@method(cost=320, goals=INEQUALITIES, having=_TRANSCENDENTAL, min_variables=3, speculative=True)
def by_naming_arguments(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Take a function's argument as the variable, in place of one that it is linear in."""
    arguments = {
        n.args[0]: 0 for n in t.subterms(goal.formula) if n.op in _TRANSCENDENTAL and n.free
    }
    for inner in (argument for argument in arguments if argument.op != "var"):
        for x in algebra.variables(inner):
            if x in goal.context.integers or sum(x.value in a.free for a in arguments) > 1:
                continue
            parts = algebra.polynomial_in(goal, inner, x)
            if parts and len(parts) == 2 and goal.context.holds(rel(parts[1], "!=", 0)):
                return _name_argument(prover, goal, depth, inner, x, parts)
    return None


def _name_argument(
    prover: Prover, goal: Goal, depth: int, inner: Term, x: Term, parts: list[Term]
) -> Proof | None:
    u = goal.fresh("u")
    value = (u - parts[0]) / parts[1]

    def tidied(moved: Goal) -> Proof | None:
        return prover.by(moved, depth, rules.rewrite(algebra.at(inner, x, value), u))

    return change_variables(prover, goal, depth, {x: value}, {u: inner}, t.TRUE, tidied)


@method(cost=300, goals=INEQUALITIES, having=SINUSOIDS, max_variables=1, speculative=True)
def by_period(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A variable that occurs only in sinusoids of period 2*pi need only run over one period."""
    f, period = excess(goal.formula)[0], 2 * t.PI
    for x in algebra.variables(f):
        low, high = goal.context.range(x)
        gap = f - algebra.at(f, x, x + period)
        if high - low < 7 or sampling.signs(goal, gap, 3) - {0} or not algebra.is_zero(goal, gap):
            continue
        turns = call("floor", x / period)
        rest, given = x - period * turns, t.both(rel(x, ">=", 0), rel(x, "<=", period))
        general = rel(f, excess(goal.formula)[1], 0)
        return _through(prover, goal, depth, given, general, {x: rest}, t.ONE)
    return None
