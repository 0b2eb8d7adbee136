"""Bound a supremum from above by bounding each of its values, and an infimum likewise."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.method import ASSERTIONS, EQUATIONS, INEQUALITIES, method
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to
from workbench.search.unknowns.atoms import atoms, has_unknowns
from workbench.search.unknowns.suprema import BOUNDS, Bound, Member
from workbench.search.vectors.steps import from_steps


def bounds_in(goal: Goal) -> list[Term]:
    return [atom for atom in atoms(goal.formula) if atom.op in BOUNDS]


def _is_finite(goal: Goal) -> bool:
    """Whether the suprema are over finitely many integers, and there is only one."""
    found = bounds_in(goal)
    return len(found) == 1 and bool(Bound(goal, found[0]).integer_range())


def _members(prover: Prover, bound: Bound) -> Iterator[Member]:
    """None is needed where the supremum is known to exist. Else one shows the set not empty."""
    if prover.all(bound.goal.defined(bound.term), 0) is not None:
        yield ()
    else:
        yield from sorted(bound.plain_members(), key=lambda m: any(x.op != "zero" for x in m))


def _at_most(prover: Prover, bound: Bound, limit: Term, depth: int) -> Chain | None:
    for member in _members(prover, bound):
        use = rules.least_bound(bound.term, limit, *member)
        if (goals := prover.subgoals(bound.goal, use)) and prover.all(goals[:-2], 1) is not None:
            return Chain(prover, bound.goal, depth).then(use)
    return None


@method(cost=110, goals=EQUATIONS, having=BOUNDS, unknowns=True)
def by_bounds_both_ways(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if not (found := bounds_in(goal)):
        return None
    # The upper bound of a supremum comes first, since it may be what shows that it exists.
    left, right = goal.formula.args[:: 1 if found[0] in t.subterms(goal.formula.args[0]) else -1]
    chain: Chain | None = Chain(prover, goal, depth)
    for op in ("<=", ">=")[:: Bound(goal, found[0]).sign]:
        chain = chain and chain.then(rules.have(rel(left, op, right)))
    return chain.finish(0) if chain else None


def _shape(term: Term) -> tuple[str, Term]:
    """What two suprema over one set have in common."""
    scope = term.args[0]
    return term.op, t.canonical(Term("lambda", (t.ZERO, scope.args[1]), scope.value))


@method(cost=108, goals=EQUATIONS, having=BOUNDS, unknowns=True, min_depth=1)
def by_equal_bodies(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The suprema of the two sides match one another, and so may their bodies."""
    left, right = ([a for a in atoms(side) if a.op in BOUNDS] for side in goal.formula.args)
    if not left or [*map(_shape, left)] != [*map(_shape, right)]:
        return None

    def search() -> Proof | None:
        chain: Chain | None = Chain(prover, goal, 1)
        for a, b in zip(left, right, strict=True):
            for small, large in ((a, b), (b, a)) if t.canonical(a) is not t.canonical(b) else ():
                chain = chain and _no_further(prover, depth, (a, b), small, large, chain)
        return chain.finish(0) if chain else None

    return prover.briefly(search, prover.budget(300, 600, 1_500))


def _no_further(
    prover: Prover, depth: int, pair: tuple[Term, Term], term: Term, other: Term, chain: Chain
) -> Chain | None:
    """The chain with one supremum known to be at most the other, as the pair's bodies are equal."""
    for member in _members(prover, Bound(chain.goal, term)):
        use = rules.least_bound(term, other, *member)
        if not (goals := prover.subgoals(chain.goal, use)):
            continue
        if (exists := prover.all(goals[:-2], 1)) is None:
            continue
        taken = chain.goal.variables | t.variables_of(term, other, *member)
        point = t.opened(term.args[0], taken)[0]
        equal = rel(t.body_at(pair[0], *point), "==", t.body_at(pair[1], *point))
        # What is known of the suprema themselves would only draw the search away from the bodies.
        apart = rules.forget(*(h for h in goals[-2].hypotheses if {*pair} & {*t.subterms(h)}))
        shown = prover.by(goals[-2].with_formula(equal), depth, apart)
        there = Chain(prover, goals[-2], 1).having(equal, shown)
        there = there and there.then(rules.upper_bound(other, *point))
        each = there and there.finish(0)
        return chain.after(use.proved_by(*exists, each), goals[-1]) if each else None
    return None


@method(cost=109, goals={"<=", ">="}, having=BOUNDS, unknowns=True)
def by_a_point_with_that_value(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """An explicit supremum is at least a value that its body takes, as where the slope vanishes."""
    large, small = goal.formula.args[:: 1 if ">" in goal.formula.op else -1]
    for term, value, sign in ((large, small, 1), (small, large, -1)):
        if term.op not in BOUNDS or has_unknowns(value) or not value.free:
            continue
        bound = Bound(goal, term)
        if bound.sign != sign or len(bound.variables) != 1 or has_unknowns(bound.body):
            continue
        for member in bound.plain_members():
            taken = t.body_at(term, *member)
            if algebra.is_zero(goal, taken - value):
                if not (chain := Chain(prover, goal, depth).then(rules.upper_bound(term, *member))):
                    continue
                own, other = "LR" if term is goal.formula.args[0] else "RL"
                link = f"{own} {'>=' if sign > 0 else '<='} a and a == {other}"
                return chain.close(reduce_to(prover, chain.goal, 1, link, a=taken))
    return None


@method(cost=111, goals=INEQUALITIES, having=BOUNDS, unknowns=True)
def by_both_signs_of_a_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A modulus or a maximum that holds a supremum is small if each of its two values is."""
    small, large = goal.formula.args[:: 1 if "<" in goal.formula.op else -1]
    if small.op in ("Abs", "Max") and not small.ops.isdisjoint(BOUNDS) and not _is_finite(goal):
        whole, values = small, small.args if small.op == "Max" else (small.args[0], -small.args[0])
    elif large.op == "Min" and not large.ops.isdisjoint(BOUNDS):
        whole, values = large, large.args
    else:
        return None
    return prover.by(goal, depth, rules.have(*(t.replace(goal.formula, whole, v) for v in values)))


@method(cost=112, goals=INEQUALITIES, having=BOUNDS, unknowns=True)
def by_least_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Solve the goal for a supremum on its smaller side."""
    f, op = excess(goal.formula)
    for term in bounds_in(goal) if op == ">=" else ():
        bound, x = Bound(goal, term), goal.fresh("s")
        if (solved := _solved(goal, t.replace(f, term, x), x, bound.sign)) is None:
            continue
        weight, limit = solved
        if not goal.context.holds(rel(weight, ">", 0)):
            if (
                goal.context.holds(rel(weight, ">=", 0))
                and weight.free
                and rel(weight, "<=", 0) not in goal.hypotheses
            ):
                return prover.by(goal, depth, rules.cases(rel(weight, ">", 0)))
        elif (chain := _at_most(prover, bound, limit, depth)) and (step := chain.finish(depth)):
            return step
    return None


def _solved(goal: Goal, f: Term, x: Term, sign: int) -> tuple[Term, Term] | None:
    """(w, c) with f = w*sign*(c - x), if f is linear in x."""
    if any(x.value in atom.free for atom in atoms(f)):
        return None
    slope = algebra.tidy(goal, derivative(f, x.value))
    if x.value in slope.free or normal_form(goal.context, slope).top.is_zero():
        return None
    return -sign * slope, algebra.tidy(goal, -t.substitute(f, {x.value: t.ZERO}) / slope)


@method(cost=114, goals=ASSERTIONS - t.QUANTIFIERS, having=BOUNDS, unknowns=True)
def by_attained_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Over finitely many integers, name one at which each supremum is reached."""
    found = [term for term in bounds_in(goal) if not _only_helps(goal, term)]
    return _naming_the_best(prover, goal, depth, found)


@method(cost=304, goals=INEQUALITIES, having=BOUNDS, unknowns=True)
def by_any_attained_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return _naming_the_best(prover, goal, depth, bounds_in(goal))


def _only_helps(goal: Goal, term: Term) -> bool:
    """Whether the supremum is to be large, so that any of its values may do."""
    if goal.formula.op not in INEQUALITIES:
        return False
    x, f = goal.fresh("s"), excess(goal.formula)[0]
    solved = _solved(goal, t.replace(f, term, x), x, Bound(goal, term).sign)
    return solved is not None and goal.context.sees(rel(solved[0], "<=", 0))


@method(cost=115, goals={"Exists"}, assuming=BOUNDS, unknowns=True)
def by_an_assumed_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The index at which a hypothesis's supremum is reached may be the one that is asked for."""
    stated = [atom for h in goal.hypotheses if h.op in t.RELATIONS for atom in atoms(h)]
    return _naming_the_best(prover, goal, depth, [atom for atom in stated if atom.op in BOUNDS])


@method(cost=116, goals={"Exists"}, having=BOUNDS, unknowns=True, min_depth=1)
def by_nearly_the_best(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """If no value went beyond the limit, the supremum would not either."""
    variables, (body,) = t.opened(goal.formula.args[0], goal.variables)
    wanted = t.conjuncts(body)[-1]
    for limit in wanted.args if wanted.op in INEQUALITIES else ():
        if t.variables_of(limit).isdisjoint(x.value for x in variables):
            for term in bounds_in(goal.with_formula(rel(limit, "==", 0))):
                use = rules.least_bound(term, limit)
                absurd = partial(from_steps, prover, steps=[use], depth=depth)
                return prover.by(goal, depth, rules.cases(goal.formula), last=absurd)
    return None


@method(cost=113, goals=INEQUALITIES, having=BOUNDS, unknowns=True, min_depth=1)
def by_the_best_direction(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A supremum over a ball is reached along a vector whose norm occurs, unless that is 0."""
    sorts = {t.sort_of(x) for term in bounds_in(goal) for x in term.args[0].value}
    for size in (a for a in atoms(goal.formula) if a.op == "Norm" and a.args[0].sort in sorts):
        cut = rel(size, ">", 0)
        if not goal.context.sees(cut) and t.negate(cut) not in goal.hypotheses:
            return prover.by(goal, depth, rules.cases(cut))
    return None


def _naming_the_best(prover: Prover, goal: Goal, depth: int, terms: list[Term]) -> Proof | None:
    for term in terms:
        bound = Bound(goal, term)
        is_named = any(h.op == "==" and h.args[0] is term for h in goal.hypotheses)
        if not is_named and (ends := bound.integer_range()):
            members = (
                bound.plain_members() if goal.formula.op == "defined" else _members(prover, bound)
            )
            steps = (Chain(prover, goal, 1).then(rules.attained(term, *ends, *m)) for m in members)
            chain = next(filter(None, steps), None)
            return chain.finish(depth) if chain else None
    return None


@method(cost=320, goals=ASSERTIONS - t.QUANTIFIERS, having=BOUNDS, unknowns=True, speculative=True)
def by_guessed_bound(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Try the numbers that the hypotheses name as bounds, and an explicit body's best values."""
    for term in bounds_in(goal):
        bound = Bound(goal, term)
        for limit in list(dict.fromkeys(_guesses(bound)))[:6]:
            if rel(limit, ">=" if bound.sign > 0 else "<=", term) in goal.hypotheses:
                break
            if chain := _at_most(prover, bound, limit, depth - 1):
                return chain.finish(depth)
    return None


def _guesses(bound: Bound) -> Iterator[Term]:
    names, sides = [x.value for x in bound.variables], bound.goal.formula.args
    if bound.term in sides and bound.goal.defined(bound.term):  # It may show that it exists.
        yield from (side for side in sides if side.ops.isdisjoint(BOUNDS))
    if not has_unknowns(bound.body):
        ends = ((b.end,) for b in bound.ends(bound.variables[0]) if len(names) == 1)
        for member in (*bound.plain_members(), *ends):
            yield t.substitute(bound.body, dict(zip(names, member, strict=True)))
        yield from (t.ZERO, t.num(bound.sign))
    for general in (h for h in bound.goal.hypotheses if h.op == "ForAll"):
        for node in t.subterms(general.args[0].args[0]):
            if node.op in INEQUALITIES and not node.symbols.isdisjoint(bound.body.symbols):
                own = general.args[0].value
                limits = (s for s in node.args if t.variables_of(s).isdisjoint(own))
                yield from (sign * limit for limit in limits for sign in (1, -1))
