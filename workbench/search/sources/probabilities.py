"""Bounds on probabilities: by other events, by the union bound, and by Markov's inequality."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import is_random, variable
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.summing import at_point, have_summed, plainly
from workbench.search.functionals.terms import Weights
from workbench.search.functionals.termwise import searching_if_likely
from workbench.search.numerics import roots
from workbench.search.prover import Chain, Finish, Prover
from workbench.search.sources.functionals import deriving
from workbench.search.sources.hypotheses import specialised
from workbench.search.unknowns import events
from workbench.search.unknowns.events import ends_of, event_of, probability, variable_of
from workbench.search.unknowns.scene import Scene, axiom, source
from workbench.search.unknowns.suprema import BOUNDS, Bound
from workbench.search.vectors.steps import naming, taking

_MOST_EVENTS = 5
_BRIEF = 60
_Z3 = rules.arithmetic(tactic=1, effort=15)


def _probabilities(functionals: list[Term]) -> list[Term]:
    return [f for f in functionals if event_of(f) is not None and not is_random(f)]


def _relations(chances: list[Term]) -> Iterator[tuple[Weights, str]]:
    """What the indicators of a few events may satisfy."""
    one = t.ONE
    for a in chances:
        yield from (({a: one}, ">="), ({one: one, a: -one}, ">="))
    for a, b in permutations(chances, 2):
        yield {b: one, a: -one}, ">="
    for a, b in combinations(chances, 2):
        yield {a: one, b: one, one: -one}, ">="
        yield {a: -one, b: -one, one: one}, ">="
        for c in (c for c in chances if c not in (a, b)):
            yield {a: one, b: one, c: -one}, ">="
            yield {c: one, a: -one, b: -one, one: one}, ">="
            yield {c: one, a: -one, b: -one}, ">="


@source(having={"Piecewise"})
@deriving
def related_events(work: Derivation, functionals: list[Term]) -> None:
    """Inclusions, complements and unions, which z3 sees at an outcome."""
    chances = _probabilities(functionals)[:_MOST_EVENTS]
    point = Point(work, *chances) if chances else None
    shown: list[Weights] = []
    for weights, op in _relations(chances) if point else ():
        assert point
        is_implied = any(
            len(old) == 2 and old.items() <= weights.items() and len(weights) > 2 for old in shown
        )
        if (
            not is_implied
            and work.prover.subgoals(
                point.goal.with_formula(rel(at_point(weights, point.x), op, 0)), _Z3
            )
            is not None
        ):
            have_summed(work, point, weights, op, lambda goal: work.prover.by(goal, 1, _Z3))
            shown.append(weights)


@source(having={"Expect"})
@deriving
def union_bounds(work: Derivation, functionals: list[Term]) -> None:
    for chance in _probabilities(functionals):
        event = event_of(chance)
        assert event is not None
        if event.op == "or":
            parts = [work.named(probability(part)) for part in event.args]
            point = Point(work, chance, *parts)
            weights = dict.fromkeys(parts, t.ONE) | {chance: -t.ONE}
            have_summed(work, point, weights, ">=", lambda goal: work.prover.by(goal, 1, _Z3))
            for part, own in zip(parts, event.args, strict=True):
                if own.op == "Exists":
                    have_union_bound(work, part, own)
        elif event.op == "Exists":
            have_union_bound(work, chance, event)
        elif event.op == "ForAll":
            other = work.named(probability(t.negate(event)))
            weights = {chance: t.ONE, other: t.ONE, t.ONE: -t.ONE}
            have_summed(
                work, Point(work, chance, other), weights, "==", lambda g: work.prover.by(g, 1, _Z3)
            )
        else:
            have_bound_by_terms(work, chance, event)


def have_union_bound(work: Derivation, chance: Term, event: Term) -> None:
    """The union over the first variable. The rest of the event comes up again inside the sum."""
    if not t.is_over_integers(event):
        return
    (k, *others), (body,) = t.opened(event.args[0], work.goal.variables)
    own = [
        c
        for c in t.conjuncts(body)
        if not is_random(c) and c.free.isdisjoint(x.value for x in others)
    ]
    rest = t.both(*(c for c in t.conjuncts(body) if c not in own or k.value not in c.free))
    rest = t.quantified("Exists", (x.value for x in others), rest) if others else rest
    if ends := ends_of(k, own):
        hit = Term("lambda", (variable(written("Indicator", rest)),), (k.value,))
        _have_union(work, chance, hit, ends, partial(_covered, work.prover))


def _have_union(
    work: Derivation, chance: Term, hit: Term, ends: tuple[Term, Term], cover: Finish
) -> None:
    use = axiom("union bound", Y=hit, X=variable(variable_of(chance)), first=ends[0], last=ends[1])
    if use and (goals := work.prover.subgoals(work.goal, use)):
        work.have(t.conjuncts(goals[-2].formula)[-1], cover)
        work.commit()
        work.learn(use)


def extreme_in(goal: Goal, event: Term) -> Bound | None:
    """The one maximum or minimum in the event, if it is over a range of integers."""
    found = [Bound(goal, n) for n in t.subterms(event) if n.op in BOUNDS and is_random(n)]
    if len(found) != 1 or len(found[0].variables) != 1 or is_random(found[0].constraint):
        return None
    return found[0] if found[0].integer_range() else None


def have_bound_by_terms(work: Derivation, chance: Term, event: Term) -> None:
    """What happens to a maximum or a minimum happens to one of its terms."""
    if not (bound := extreme_in(work.goal, event)) or not (ends := bound.integer_range()):
        return
    each = written("Indicator", t.replace(event, bound.term, bound.body))
    hit = Term("lambda", (variable(each),), (bound.variables[0].value,))
    _have_union(work, chance, hit, ends, partial(_at_the_extreme, work.prover, ends))


def _at_the_extreme(prover: Prover, ends: tuple[Term, Term], goal: Goal) -> Proof | None:
    if not (there := taking(Chain(prover, goal, 1), rules.at_an_outcome())):
        return None
    indicator = there.goal.formula.args[0].args[0]
    extreme = next(n for n in t.subterms(indicator.args[0].args[1]) if n.op in BOUNDS)
    if not (named := naming(there, rules.attained(extreme, *ends, ends[0]))):
        return None
    (index,) = map(t.var, named.goal.names - there.goal.names)
    last = taking(named, rules.connective(1), rules.by_witness(index))
    return last.finish() if last else None


def _covered(prover: Prover, goal: Goal) -> Proof | None:
    """`1[E] <= 0 or Exists(j, ... and 1[E] <= 1[E_j])`, at the index that makes E happen."""
    there = Chain(prover, goal, 1).then(rules.at_an_outcome())
    if there is None:
        return None
    indicator = there.goal.formula.args[0].args[0]
    event = indicator.args[0].args[1]
    index, *others = t.opened(event.args[0], there.goal.variables)[0]
    split = rules.cases(event)
    *defined, happens, fails = prover.subgoals(there.goal, split) or (goal, goal)
    yes: Chain | None = Chain(prover, happens, 1)
    for use in (rules.obtain(event), rules.connective(1), rules.by_witness(index)):
        yes = yes and yes.then(use)
    yes = yes and yes.then(rules.branch(indicator, 1))
    if yes:
        hit = next(n for n in t.subterms(yes.goal.formula) if n.op == "Piecewise")
        rest = yes.goal.with_formula(hit.args[0].args[1])
        shown = prover.by(rest, 1, rules.by_witness(*others)) if others else prover.prove(rest, 1)
        yes = yes.then(rules.branch(hit, 1), shown) if shown else None
    no = Chain(prover, fails, 1).then(rules.connective(0))
    no = no and no.then(rules.branch(indicator, 0))
    proofs = [*(prover.prove(g, 1) for g in defined), yes and yes.finish(), no and no.finish()]
    found = [proof for proof in proofs if proof]
    return there.close(split.proved_by(*found)) if len(found) == len(proofs) else None


@source(having={"Piecewise"}, first_round=1)
@deriving
def markov_bounds(work: Derivation, functionals: list[Term]) -> None:
    """P(X >= a) g(a) <= E[g(X)], for each such expectation that occurs."""
    means = [
        f for f in functionals if f.op == "Expect" and event_of(f) is None and not is_random(f)
    ]
    for chance in _probabilities(functionals):
        tail = events.tail_of(event_of(chance) or t.TRUE)
        for mean in means[:_MOST_EVENTS] if tail else ():
            assert tail
            if (height := _at_level(variable_of(mean), tail)) is not None:
                _have_markov(work, chance, mean, height)


def _at_level(body: Term, tail: events.Tail) -> Term | None:
    """The value of a random variable where the tail's variable is at its level."""
    x = tail.variable
    for old, new in ((x, tail.level), *([(x.args[0], tail.level)] if x.op == "Abs" else [])):
        parts = algebra.addends(old)
        for part in (old, *(n for n in t.subterms(old) if n.op == "sample" and len(parts) == 1)):
            scale = t.ONE if part is old else algebra.plain(old / part)
            if not is_random(scale) and not is_random(value := t.replace(body, part, new / scale)):
                return value
    return None


@source(having={"Piecewise"})
def best_exponents(scene: Scene) -> None:
    """Chernoff's step: take a bound on every E[exp(s*X)] at the s that makes the tail's least."""
    tails = [
        tail
        for p in _probabilities(scene.of("Expect"))
        if (tail := events.tail_of(event_of(p) or t.TRUE))
    ]
    for tail in tails:
        for general, best in best_rates(scene, tail):
            specialised(scene, general, [best])


def best_rates(scene: Scene, tail: events.Tail) -> Iterator[tuple[Term, Term]]:
    for general in scene.assumed("ForAll"):
        (s, *others), (body,) = t.opened(general.args[0], scene.goal.variables)
        claim = body.args[1] if body.op == "implies" else body
        if others or s.sort is not REAL or claim.op != "<=" or claim.args[0].op != "Expect":
            continue
        height = _at_level(variable_of(claim.args[0]), tail)
        with suppress(Rejected):
            if height is not None and s.value in height.free:
                slope = derivative(t.call("log", claim.args[1]) - t.call("log", height), s.value)
                yield from (
                    (general, best) for best in roots.solve(scene.goal, algebra.plain(slope), s)[:2]
                )


def by_markov(prover: Prover, chance: Term, mean: Term, height: Term, goal: Goal) -> Proof | None:
    """A goal that follows from `mean >= height*chance`, which holds at every outcome."""
    work = Derivation(Chain(prover, goal, 1))
    with looking_inside(prover, goal):
        _have_markov(work, chance, mean, height)
    return work.concluding(goal.formula, lambda g: plainly(prover, g) or prover.prove(g, 1))


def _have_markov(work: Derivation, chance: Term, mean: Term, height: Term) -> None:
    point, prover = Point(work, chance, mean), work.prover
    search = searching_if_likely(point, _BRIEF)
    weights = {mean: t.ONE, chance: -height}
    have_summed(work, point, weights, ">=", lambda g: prover.by(g, 1, _Z3) or search(g))
