"""Strategies for limits."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from workbench.derived import rules
from workbench.kernel import asymptotics, scales
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, between
from workbench.kernel.certificate import Proof
from workbench.kernel.context import Context
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import PI, ZERO, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis.evaluation import Attempts, Evaluator, each
from workbench.search.analysis.linear_combinations import line_in, parts_with
from workbench.search.analysis.ranges import apart
from workbench.search.analysis.symbolic_bounds import Estimate, Search
from workbench.search.families import FROM_GAMMA, SINUSOIDS
from workbench.search.numerics import sampling
from workbench.search.prover import Chain

# Two bounds on a body that have one limit, and the terms whose estimates give them.
Squeeze = tuple[Term, Term, list[Term], list[Estimate]]


@dataclass(frozen=True)
class _Approach:
    evaluator: Evaluator
    chain: Chain
    bound: Term
    x: Term
    body: Term

    @property
    def point(self) -> Term:
        return self.bound.args[1]

    def reach(self, closeness: int) -> Term:
        return t.num(closeness * self.point.value) if self.point.op == "oo" else t.ONE / closeness

    def near(self, reach: Term) -> Goal:
        goal, x, point, sides = self.chain.goal, self.x, self.point, self.bound.value
        if point.op == "oo":
            far = goal.assume(rel(x, ">" if point.value > 0 else "<", reach))
            return far.assume(call("integer", x)) if sides == "Z" else far
        low, high = (point + j * reach if s in sides else point for j, s in ((-1, "-"), (1, "+")))
        near = goal.assume(between(low, x, high))
        return near.assume(rel(x, "!=", point)) if sides == "+-" else near

    def value(self, term: Term) -> Term | None:
        with suppress(Rejected):
            side = self.bound.value if self.point.op == "oo" else self.bound.value[0]
            return asymptotics.limit(self.chain.goal.context, term, self.x.value, self.point, side)
        return None


def is_tower(term: Term, x: Term) -> bool:
    """Whether exponentials are nested, so that one long expansion would be slow, and often fail."""
    outer = parts_with(term, x, "exp", *FROM_GAMMA, "erf", "erfc", "Ei")
    return any(parts_with(node.args[-1], x, "exp", "gamma") for node in outer)


def in_scales(known: Context, term: Term, x: Term, point: Term, side: str) -> Term | None:
    """A limit from one side, which may be infinite."""
    with suppress(Rejected):
        return scales.limit(known, term, x.value, point, side)
    return None


def _directly(at: _Approach) -> Attempts:
    chain, inner = at.chain, parts_with(at.body, at.x, *BINDERS)
    plain = at.point.op != "oo" and not chain.goal.defined(t.body_at(at.bound, at.point))
    if plain or (inner and at.point.op != "oo"):
        yield chain.then(rules.continuous(at.bound))
    if not inner:
        yield from _in_scales(at) if is_tower(at.body, at.x) else ()
        yield chain.then(rules.limit(at.bound))
        yield chain.then(rules.continuous(at.bound)) if at.point.op != "oo" else None


def _in_scales(at: _Approach) -> Attempts:
    if not parts_with(at.body, at.x, *BINDERS):
        yield at.chain.then(rules.limit_in_scales(at.bound))


def _without_turns(at: _Approach) -> Term:
    """Along the integers, a sinusoid's whole half-turns only set its sign."""
    body = at.body
    for sinusoid in parts_with(body, at.x, *SINUSOIDS) if at.bound.value == "Z" else ():
        turns = at.value(sinusoid.args[0] / (PI * at.x))
        if turns and t.is_whole(turns) and turns is not ZERO:
            rest = call(sinusoid.op, sinusoid.args[0] - turns * PI * at.x)
            body = t.replace(body, sinusoid, t.power(-1, at.x) * rest if turns.value % 2 else rest)
    return body


def _forms(at: _Approach, near: Goal) -> Iterator[Term]:
    """Other ways to write the body, with no binder that moves."""
    if not parts_with(at.body, at.x, *BINDERS):
        found = (algebra.tidy(near, at.body), algebra.factored(near, at.body), _without_turns(at))
        yield from (form for form in found if form is not at.body and at.value(form))
    elif closed := at.evaluator.closed_form(at.chain, near, at.body):
        yield closed


def _by_simplifying(at: _Approach) -> Attempts:
    wanted = at.chain.prover.wanted_cases
    asked = len(wanted)
    for reach in map(at.reach, (2, 100)):
        for form in islice(_forms(at, at.near(reach)), 1):
            yield at.chain.then(rules.squeeze(at.bound, at.x, form, form, reach))
    wanted[asked:] = [term for term in wanted[asked:] if at.x.value not in term.free]


def _by_lhopital(at: _Approach) -> Attempts:
    """Differentiate an integral with a moving end, over everything that multiplies it."""
    found = parts_with(at.body, at.x, *BINDERS)
    if len(found) != 1 or found[0].op != "Integral" or at.x.value in found[0].args[0].free:
        return
    reach, name = at.reach(8), at.chain.goal.fresh("s", at.x)
    if line := line_in(at.near(reach), t.replace(at.body, found[0], name), name):
        below = algebra.factored(at.near(reach), 1 / line[1])
        above, size = found[0] + algebra.tidy(at.near(reach), line[0] * below), at.value(below)
        if size and (size is ZERO or size.op == "oo"):
            yield at.chain.then(
                rules.lhopital(at.bound, at.x, above, below, reach, unbounded=size is not ZERO)
            )


def _squeezes(at: _Approach, near: Goal, inner: Term) -> Iterator[Squeeze]:
    search, name = Search(at.chain.prover, near, at.evaluator), near.fresh("s")
    seen: dict[tuple[int, Term], Estimate] = {}
    inverse = not line_in(near, t.replace(at.body, inner, name), name)
    for side in (1, -1):
        for estimate in islice(search.below(side * inner), 4):
            edge = t.replace(at.body, inner, side * estimate.value)
            if inverse and sampling.signs(near, side * estimate.value) - {1}:
                continue
            if not (value := at.value(edge)) or value.op == "oo":
                continue
            if inverse and value is ZERO and side > 0:
                yield ZERO, edge, [inner], [estimate]
            elif other := seen.get((-side, value)):
                yield (
                    t.replace(at.body, inner, other.value),
                    edge,
                    [inner, -inner],
                    [other, estimate],
                )
            seen.setdefault((side, value), estimate)
        if not seen:
            return


def _by_bounds(at: _Approach) -> Attempts:
    prover, found = at.chain.prover, parts_with(at.body, at.x, *BINDERS)
    if len(found) != 1 or (at.point.op != "oo" and at.bound.value == "+-"):
        return
    near = at.near(reach := at.reach(16))
    for first, second, terms, estimates in _squeezes(at, near, found[0]):
        ends = (
            (first, second) if sampling.steady_sign(near, second - first) >= 0 else (second, first)
        )
        squeeze = rules.squeeze(at.bound, at.x, *ends, reach)
        goals = prover.subgoals(at.chain.goal, squeeze)
        held: Chain | None = Chain(prover, goals[-2], 2) if goals else None
        lemmas = [rel(term, ">=", e.value) for term, e in zip(terms, estimates, strict=True)]
        proofs = tuple(filter(None, (estimate.prove(">=") for estimate in estimates)))
        if not goals or not held or len(proofs) < len(lemmas):
            continue
        held = held.after(rules.have(*lemmas).proved_by(*proofs), held.goal.assume(*lemmas))
        for positive in (estimates[0].value, found[0]) if len(lemmas) == 1 else ():
            claim = rel(positive, ">", 0)
            held = held and held.having(claim, _by_arithmetic(apart(held, claim)))
        step = held and held.close(_by_arithmetic(held))
        others = prover.all(goals[:-2], 2) if step else None
        if step and others is not None:
            yield at.chain.after(squeeze.proved_by(*others, step), goals[-1])


def _by_arithmetic(chain: Chain) -> Proof | None:
    return chain.prover.by(chain.goal, 2, rules.arithmetic(tactic=0, effort=100)) or chain.finish()


def limit(evaluator: Evaluator, chain: Chain, bound: Term) -> Attempts:
    x = chain.goal.fresh(bound.args[0].value[0], bound)
    approach = _Approach(evaluator, chain, bound, x, t.body_at(bound, x))
    yield from each([_directly], approach)
    if not approach.value(approach.body):
        yield from each((_in_scales, _by_simplifying, _by_lhopital, _by_bounds), approach)
