"""The side goals of expectations: that they exist, and that their variables are independent."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import expectation, is_random
from workbench.kernel.objects.record import written
from workbench.kernel.rule import EVERY_KIND
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.largest import sum_above
from workbench.search.functionals.summing import plainly
from workbench.search.functionals.terms import monomials, over
from workbench.search.method import method
from workbench.search.prover import Chain, Prover
from workbench.search.sources.independence import have_mean_by_terms
from workbench.search.unknowns.events import OUTCOME, variable_of
from workbench.search.unknowns.suprema import BOUNDS
from workbench.search.unknowns.sure_bounds import BOUNDED, size_bound

_MOST_BOUNDS = 4
_WORK = 40


def _known_means(goal: Goal, mean: Term) -> list[Term]:
    """The real expectations that are stated or presumed, of variables that this one shares."""
    stated = (
        n for h in goal.hypotheses if h.op != "ForAll" for n in t.subterms(h, enter_binders=True)
    )
    means = (n for n in stated if n.op == "Expect" and n.sort is REAL and not is_random(n))
    names = goal.variables
    found = (
        m for m in means if t.variables_of(m) <= names and not m.symbols.isdisjoint(mean.symbols)
    )
    forms = {t.canonical(m): m for m in found if "Piecewise" not in m.ops}
    return [m for form, m in forms.items() if form is not t.canonical(mean)]


def _bounds(goal: Goal, mean: Term) -> Iterator[tuple[Term, list[Inference]]]:
    """Expectations of larger variables, each with the steps that show it to exist."""
    known = _known_means(goal, mean)[:_MOST_BOUNDS]
    if known:
        sizes = [expectation(written("Norm", variable_of(other))) for other in known]
        total = expectation(t.add(1, *map(variable_of, sizes)))
        steps = [rules.dominated(size, other) for size, other in zip(sizes, known, strict=True)]
        pieces = (part for size in sizes for part in (t.ONE, size))
        yield total, [*steps, rules.linearity(total, t.ONE, *pieces)]
    yield from ((other, []) for other in known)


@method(cost=27, goals={"defined"}, having={"Expect"}, kinds=EVERY_KIND, unknowns=True)
def by_domination(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    mean = goal.formula.args[0]
    if mean.op != "Expect" or is_random(mean) or prover.dominating:
        return None
    if not is_random(x := variable_of(mean)) and x.sort is REAL:
        return prover.by(goal, depth, rules.linearity(mean, x))
    prover.dominating = True
    try:
        work = _WORK * (1 + prover.level)
        tries = (partial(_dominated, prover, goal, *bound) for bound in _bounds(goal, mean))
        return prover.briefly(
            lambda: next(filter(None, (prover.briefly(one, work / 3) for one in tries)), None), work
        )
    finally:
        prover.dominating = False


@method(cost=26, goals={"defined"}, having={"Expect"}, kinds=EVERY_KIND, unknowns=True)
def by_bounded_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A bounded variable has a mean, and so has its product with one that has."""
    mean = goal.formula.args[0]
    if mean.op != "Expect" or is_random(mean) or not is_random(x := variable_of(mean)):
        return None
    if x.ops.isdisjoint({"Piecewise", *BOUNDED}) and all(
        "AlmostSurely" not in h.ops for h in goal.hypotheses
    ):
        return None
    point = Point(Derivation(Chain(prover, goal, 0)), mean)
    factors = algebra.multiplicands(point.bodies[mean])
    sizes = {factor: size_bound(point, factor) for factor in factors}
    if not any(size and is_random(factor) for factor, size in sizes.items()):
        return None
    constant = t.mul(*filter(None, map(sizes.get, factors)))
    rest = t.mul(*(f for f in factors if not sizes[f]))
    free = over(mean, point.x, rest)
    bound = over(mean, point.x, constant * rest)
    pieces = (constant,) if rest is t.ONE else (t.ZERO, constant, free)
    search = partial(_dominated, prover, goal, bound, [rules.linearity(bound, *pieces)], point)
    return prover.briefly(search, 3 * _WORK * (1 + prover.level))


@method(
    cost=26, goals={"defined"}, having=COUNTED, assuming={"Independent"}, unknowns=True, min_depth=1
)
def by_a_mean_of_independent_terms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    mean, work = goal.formula.args[0], Derivation(Chain(prover, goal, 1))
    if mean.op != "Expect" or is_random(mean):
        return None
    prover.briefly(partial(have_mean_by_terms, work, mean), 8 * _WORK)
    return work.concluding(goal.formula, lambda g: prover.prove(g, 0)) if work.facts else None


@method(cost=29, goals={"defined"}, having={"Expect"}, unknowns=True, min_depth=1)
def by_simpler_means(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    mean = goal.formula.args[0]
    if mean.op != "Expect" or is_random(mean):
        return None
    return prover.briefly(partial(_from_simpler_means, prover, goal, mean), 8 * _WORK)


def _from_simpler_means(prover: Prover, goal: Goal, mean: Term) -> Proof | None:
    """From the means of its monomials, of the squares of two factors, or of a maximum's terms."""
    x = variable_of(mean)
    (row,) = monomials(goal.context, OUTCOME, x)
    if list(row.values()) != [t.ONE]:
        pieces = (part for m, w in row.items() if m is not t.ONE for part in (w, expectation(m)))
        return prover.by(goal, 1, rules.linearity(mean, row.get(t.ONE, t.ZERO), *pieces))
    if x.op in ("mul", "Inner") and len(x.args) == 2 and x.ops.isdisjoint({"Sum"}):
        squares = [(written("Norm", f) if f.kinds else f) ** 2 for f in x.args]
        return _dominated(prover, goal, expectation(t.add(*squares)), [])
    for largest in (n for n in t.subterms(x) if n.op in BOUNDS and is_random(n)):
        point = Point(Derivation(Chain(prover, goal, 1)), mean)
        size = point.bodies[mean]
        size = size if point.holds(rel(size, ">=", 0)) else t.call("Abs", size)
        there = t.substitute(largest, {OUTCOME.value: point.x})
        if found := sum_above(prover, point.goal, size, there):
            point.have(rel(size, "<=", found[0]), found[1])
            return _dominated(prover, goal, over(mean, point.x, found[0]), [], point)
    if x.op in ("Abs", "Norm"):
        return _dominated(prover, goal, expectation(1 + x**2), [])
    return None


def _dominated(
    prover: Prover, goal: Goal, bound: Term, steps: list[Inference], point: Point | None = None
) -> Proof | None:
    exists = t.call("defined", bound)
    # Apart from the goal, which may be about a vector: the steps are for real numbers.
    chain: Chain | None = Chain(prover, goal.with_formula(exists), 1)
    for use in steps:
        chain = chain and chain.then(use)
    chain = Chain(prover, goal, 1).having(exists, chain.finish(int(not steps)) if chain else None)
    use = rules.dominated(goal.formula.args[0], bound)
    if chain and point:  # The point does not know that the bound exists, nor need it.
        goals = prover.subgoals(chain.goal, use)
        finish = partial(_arithmetically, prover)
        if not (goals and (proof := point.prove(goals[-2], finish))):
            return None
        chain = chain.then(use, proof)
    else:
        chain = chain and chain.then(use)
    return chain.finish(0) if chain else None


def _arithmetically(prover: Prover, goal: Goal) -> Proof | None:
    return plainly(prover, goal) or prover.prove(goal, 1)


@method(cost=27, goals={"defined"}, having={"Given"}, unknowns=True)
def by_conditional_existence(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    term = goal.formula.args[0]
    return prover.by(goal, depth, rules.conditional_exists(term)) if term.op == "Given" else None


@method(cost=23, goals={"Independent"}, assuming={"Independent"}, kinds=EVERY_KIND, unknowns=True)
def by_independent_terms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    known = (h for h in goal.hypotheses if h.op == "Independent")
    return next(
        filter(None, (prover.by(goal, depth, rules.independent_terms(h)) for h in known)), None
    )
