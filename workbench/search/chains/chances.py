"""Bounds on the probability of an event, and the means that independence gives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.kernel import term as t
from workbench.kernel.objects.probability import expectation, is_random
from workbench.kernel.objects.record import written
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.chains.links import Link
from workbench.search.chains.means import rates
from workbench.search.chains.offered import offered
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.terms import is_finite_sum
from workbench.search.sources import independence, probabilities
from workbench.search.unknowns.events import Tail, ends_of, event_of, probability, tail_of
from workbench.search.unknowns.suprema import Bound


def _event(term: Term) -> Term | None:
    return event_of(term) if term.op == "Expect" and not is_random(term) else None


def complements(work: Derivation, term: Term, sign: int) -> Iterator[Term]:
    """That an event is likely is shown by a bound on its opposite."""
    if isinstance(work, Point) or not (event := _event(term)):
        return
    if sign < 0 or (not sign and event.op == "or" and work.assumed("Independent")):
        yield 1 - probability(t.negate(event))


def unions(work: Derivation, term: Term, sign: int) -> Iterator[Term | Link]:
    if sign < 1 or not (event := _event(term)):
        return
    if event.op == "or":
        yield t.add(*map(probability, event.args))
    elif event.op == "Exists":
        derive = partial(probabilities.have_union_bound, chance=term, event=event)
        yield from offered(work, term, sign, derive)
    elif event.op == "ForAll" and work.assumed("Independent"):
        yield from _all_at_once(work, event)
    elif probabilities.extreme_in(work.goal, event):
        derive = partial(probabilities.have_bound_by_terms, chance=term, event=event)
        yield from offered(work, term, sign, derive)
    elif tail := tail_of(event):
        yield from _causes(work, tail, ">=" if "=" in event.op else ">")


def _all_at_once(work: Derivation, event: Term) -> Iterator[Term]:
    """The mean of the product of the indicators."""
    (k, *others), (body,) = t.opened(event.args[0], work.goal.variables)
    guards: list[Term] = []
    while body.op == "implies":
        guards, body = [*guards, *t.conjuncts(body.args[0])], body.args[1]
    if not others and (ends := ends_of(k, guards)):
        yield expectation(t.binder("Product", written("Indicator", body), k.value, *ends))


def _causes(work: Derivation, tail: Tail, op: str) -> Iterator[Term]:
    """The probability of the ways in which a modulus, a maximum or a sum can be large."""
    x, level = tail
    if x.op in ("Abs", "Max"):
        sides = x.args if x.op == "Max" else (x.args[0], -x.args[0])
        yield t.add(*(probability(rel(side, op, level)) for side in sides))
    elif x.op == "Sup" and (bound := Bound(work.goal, x)).integer_range():
        hit = t.both(bound.constraint, rel(bound.body, op, level))
        yield probability(t.quantified("Exists", (k.value for k in bound.variables), hit))
    elif is_finite_sum(x):
        (k,), (body,) = t.opened(x.args[0], work.goal.variables)
        low, high = x.args[1:]
        large = rel(body, op, algebra.plain(level / (high - low + 1)))
        hit = t.both(call("integer", k), rel(low, "<=", k), rel(k, "<=", high), large)
        yield probability(t.quantified("Exists", [k.value], hit))


def tails(work: Derivation, term: Term, sign: int) -> Iterator[Term | Link]:
    """By the inequalities of Hoeffding, Chernoff, Chebyshev and Markov."""
    if sign < 1 or not (event := _event(term)) or not (tail := tail_of(event)):
        return
    if work.assumed("Independent") and tail.variable.op != "Abs":
        yield from offered(work, term, sign, partial(independence.have_hoeffding, chance=term))
    for variable, height in _larger_on(work, tail):
        mean = work.named(expectation(variable))
        prove = partial(probabilities.by_markov, work.prover, term, mean, height)
        yield Link(rel(term, "<=", mean / height), prove)


def _larger_on(work: Derivation, tail: Tail) -> Iterator[tuple[Term, Term]]:
    """Variables that seem never to be negative, with a positive value that each has on the tail."""
    x, level = tail
    if x.op != "Abs":
        # A bound on the means of all exp(s*X) is one for -X as well.
        turned = (s * best for _, best in probabilities.best_rates(work, tail) for s in (1, -1))
        for rate in (*turned, *rates(work)):
            if not work.holds(rel(rate, "<=", 0)):
                yield call("exp", rate * x), call("exp", rate * level)
    if x.op in ("Abs", "Norm") and work.holds(rel(level, "!=", 0)):
        yield (x.args[0] if x.op == "Abs" else x) ** 2, level**2
    if work.holds(rel(level, ">", 0)):
        yield x, level
    if (mean := independence.known_mean(work, x)) and work.holds(rel(level, ">", mean)):
        yield (x - mean) ** 2, (level - mean) ** 2


def independent_terms(work: Derivation, term: Term, sign: int) -> Iterator[Link]:
    if term.op == "Expect" and not is_random(term) and work.assumed("Independent"):
        yield from offered(work, term, sign, partial(independence.have_mean_by_terms, mean=term))
