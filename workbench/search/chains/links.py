"""The ways to make a term larger or smaller by changing one of its parts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.products import factor_by_factor
from workbench.search.functionals.summing import have_equal, have_summed, plainly
from workbench.search.functionals.terms import OPS, is_functional, over
from workbench.search.prover import Chain, Finish, Prover
from workbench.search.unknowns.atoms import has_unknowns

_WORK = 150
_DEEPEST = 2  # functionals inside one another
_RISING = ("add", "exp", "log", "Max", "Min")
SIGNS = {1: "<=", 0: "==", -1: ">="}


class Link(NamedTuple):
    """A relation between a term and what replaces it, and the way to prove that."""

    fact: Term
    prove: Finish
    is_derived: bool = False  # from a theorem, so that it may be the goal itself


# Of the facts at hand, a term, and 1 if that is to grow, -1 if to shrink, or 0 if to stay equal.
Rule = Callable[[Derivation, Term, int], Iterator[Term | Link]]


def searched(prover: Prover, goal: Goal) -> Proof | None:
    return prover.within(goal, 2, _WORK * prover.budget(1, 2, 4))


def closing(prover: Prover, goal: Goal) -> Proof | None:
    return plainly(prover, goal) or searched(prover, goal)


def by_monotony(
    prover: Prover, link: Link, goal: Goal, *known: tuple[Term, Proof | None]
) -> Proof | None:
    """A goal that follows from a link and these facts, as its term is at a monotone place."""
    if not (proof := link.prove(goal.with_formula(link.fact))) or link.fact is goal.formula:
        return proof
    facts = {link.fact: proof, **{fact: shown for fact, shown in known if shown}}
    rest = goal.assume(*facts)
    last = closing(prover, rest)
    return rules.have(*facts).proved_by(*facts.values(), last) if last else None


class Ways(NamedTuple):
    """The rules to try on a term before its parts are changed, and those that lose more."""

    first: tuple[Rule, ...]
    last: tuple[Rule, ...] = ()


def changes(
    work: Derivation, term: Term, sign: int, ways: Ways, depth: int = 0
) -> Iterator[tuple[Term, Link]]:
    """The term with one part changed, each time with the link that justifies it."""
    named = (h.args[0] for h in work.assumed("==") if h.args[0].op == "var" and has_unknowns(h))
    is_plain = not has_unknowns(term) and term.ops.isdisjoint({*OPS, "Product"})
    if is_plain and all(x.value not in term.free for x in named):
        return
    yield from _by_rules(work, term, sign, ways.first, depth)
    for place, direction in _monotone_places(work, term):
        for new, link in changes(work, term.args[place], sign * direction, ways, depth):
            yield t.rebuild(term, (*term.args[:place], new, *term.args[place + 1 :])), link
    if (is_functional(term) or term.op == "Product") and depth < _DEEPEST:
        like = Term("Sum", term.args) if term.op == "Product" else term
        point = Point(work, like)
        for body, inner in changes(point, point.bodies[like], sign, ways, depth + 1):
            new = work.named(over(term, point.x, body))
            fact = rel(term, SIGNS[sign], new)
            link = Link(fact, partial(_at_every_point, work, term, new, sign, point, inner))
            yield new, _from_the_start(work, link) if not depth else link
    yield from _by_rules(work, term, sign, ways.last, depth)


def _by_rules(
    work: Derivation, term: Term, sign: int, tried: tuple[Rule, ...], depth: int
) -> Iterator[tuple[Term, Link]]:
    for rule in tried:
        for found in rule(work, term, sign):
            link = found if isinstance(found, Link) else _plain_link(work, term, sign, found)
            yield link.fact.args[1], link if depth else _from_the_start(work, link)


def _plain_link(work: Derivation, term: Term, sign: int, new: Term) -> Link:
    return Link(rel(term, SIGNS[sign], new), partial(searched, work.prover))


def _from_the_start(work: Derivation, link: Link) -> Link:
    """The link under the hypotheses with which the work began."""
    return link._replace(prove=lambda goal: work.concluding(goal.formula, link.prove))


def _at_every_point(
    work: Derivation, old: Term, new: Term, sign: int, point: Point, inner: Link, goal: Goal
) -> Proof | None:
    prover = work.prover
    own = Derivation(Chain(prover, goal, 1))
    finish = partial(by_monotony, prover, inner)
    if old.op == "Product":
        return factor_by_factor(prover, goal) if sign else searched(prover, goal)
    with looking_inside(prover, goal):
        if sign:
            weights = {new: t.num(sign), old: t.num(-sign)}
            have_summed(own, point, weights, ">=", finish, goal.formula)
        else:
            have_equal(own, point, old, {new: t.ONE}, finish)
    return own.facts.get(goal.formula)


def _monotone_places(work: Derivation, term: Term) -> Iterator[tuple[int, int]]:
    """A factor or a base of unknown sign is taken for positive. The models tell if it is not."""

    def sign_of(*factors: Term) -> int:
        return -1 if sum(work.goal.context.sees(rel(f, "<=", 0)) for f in factors) % 2 else 1

    if term.op in _RISING:
        yield from ((place, 1) for place in range(len(term.args)))
    elif term.op == "mul":
        for place in range(len(term.args)):
            yield place, sign_of(*term.args[:place], *term.args[place + 1 :])
    elif term.op == "pow":
        yield from ((0, sign_of(term.args[1])), (1, 1))
    elif term.op == "Abs":
        yield 0, 0
