"""Prove a relation that is linear in functionals by proving it of their bodies.

Multiples of hypotheses such as Sum(p) == 1 may be taken off first. Constants are spread evenly.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.functionals import samples, terms
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.summing import at_point, have_summed, plainly
from workbench.search.functionals.terms import Weights, combined, depends, functionals_in
from workbench.search.prover import Finish
from workbench.search.unknowns.events import event_of
from workbench.search.unknowns.likelihood import if_likely

_MOST_HYPOTHESES = 3
_MOST_MULTIPLIERS = 5
_MOST_TRIES = 3
_LIKELY_WORK = 400
_BLIND_WORK = 200  # for a goal that samples could not vouch for


def searching(point: Point, work: float | None = None) -> Finish:
    """Leaves a goal at the point to the whole search."""
    prover = point.prover

    def finish(goal: Goal) -> Proof | None:
        if work is None:
            return prover.prove(goal, prover.depth)
        return prover.within(goal, prover.depth, work * prover.budget(1, 3, 8))

    return finish


def searching_if_likely(point: Point, work: float) -> Finish:
    prover = point.prover
    return lambda goal: if_likely(prover, goal, prover.depth, work * prover.budget(1, 3, 8))


def linear_form(relation: Term, like: Term) -> tuple[Weights, str]:
    """The relation as `combination op 0`, in the functionals that have this one's range."""
    difference, op = excess(relation)
    alike = [f for f in functionals_in(relation) if terms.range_of(f) == terms.range_of(like)]
    return terms.linear_in(difference, alike), op


def _spread(like: Term, weights: Weights) -> Weights:
    """The constant as the total of a constant body. An infinite range has no room for it."""
    size = terms.mass(like)
    share = (
        {t.ONE: weights[t.ONE] / size} if t.ONE in weights and size not in (None, t.ZERO) else {}
    )
    return combined((t.ONE, {f: w for f, w in weights.items() if f is not t.ONE} | share))


def _constraints(work: Derivation, relation: Term, like: Term) -> list[tuple[Weights, str]]:
    found = []
    for hypothesis in work.assumed("==", "<", "<=", ">", ">="):
        weights, op = linear_form(hypothesis, like)
        if weights.keys() - {t.ONE} and not hypothesis.symbols.isdisjoint(relation.symbols):
            found.append((_spread(like, weights), op))
    return found[:_MOST_HYPOTHESES]


def _multipliers(point: Point, target: Weights, constraints: list[Weights]) -> list[Term]:
    """The constants that the goal holds, as weights or inside its bodies."""
    sums = (n for n in t.subterms(at_point(target, point.x)) if depends(n, point.x))
    inner = (
        t.rebuild(n, fixed) if len(fixed) > 1 else fixed[0]
        for n in sums
        if n.op in ("add", "mul") and (fixed := tuple(a for a in n.args if not depends(a, point.x)))
    )
    size = terms.mass(point.like) or t.ONE
    whole = [algebra.plain(target[t.ONE] * size)] if t.ONE in target else []
    cancelling = (target[t.ONE] / c[t.ONE] for c in constraints if t.ONE in target and t.ONE in c)
    stated = (c for h in point.assumed(*t.RELATIONS) if depends(h, point.x) for c in h.args)
    bounds = (c for c in stated if not depends(c, point.x) and c.sort is REAL)
    found = (
        t.ONE,
        *(c for c in map(algebra.plain, cancelling) if "pow" not in c.ops),
        *whole,
        *(w for f, w in target.items() if f is not t.ONE),
        *inner,
        *bounds,
        t.HALF,
    )
    distinct: list[Term] = []
    for constant in map(algebra.plain, found):
        if constant is not t.ZERO and not {constant, algebra.plain(-constant)} & {*distinct}:
            distinct.append(constant)
    return distinct[:_MOST_MULTIPLIERS]


def _candidates(
    point: Point, target: Weights, op: str, constraints: list[tuple[Weights, str]]
) -> Iterator[tuple[Weights, str, bool]]:
    """What to prove at the point, and whether samples bear it out."""
    scales = _multipliers(point, target, [form for form, _ in constraints]) if constraints else []
    forms = [target, *(weights for weights, _ in constraints)]
    rows = samples.values(point, [*(at_point(form, point.x) for form in forms), *scales])
    if rows is None:
        yield target, op, False
        return
    bodies, sizes = rows[: len(forms)], rows[len(forms) :]
    options = [
        [(t.ZERO, 0 * body)]
        + [
            (sign * scale, sign * size * body)
            for scale, size in zip(scales, sizes, strict=True)
            for sign in (1, -1)
            if kind == "==" or (sign * size >= 0).all()
        ]
        for body, (_, kind) in zip(bodies[1:], constraints, strict=True)
    ]
    for choice in sorted(product(*options), key=lambda c: sum(s is not t.ZERO for s, _ in c)):
        for wanted in (">", ">=") if op == ">" else (op,):
            if samples.add_up_to([bodies[0], *(-part for _, part in choice)], wanted):
                taken = ((-s, form) for (s, _), form in zip(choice, forms[1:], strict=True))
                yield combined((t.ONE, target), *taken), wanted, True


def have_termwise(
    work: Derivation, relation: Term, functionals: list[Term], *, blindly: bool = True
) -> bool:
    """Offer a relation in functionals with one range: `blindly`, even if samples cannot tell."""
    like = functionals[0]
    weights, op = linear_form(relation, like)
    if not (parts := [f for f in weights if f is not t.ONE]):
        return False
    constraints = _constraints(work, relation, like)
    others = (f for form, _ in constraints for f in form if f is not t.ONE)
    beside = weights.get(t.ONE, t.ZERO) if like.op == "Integral" else t.ZERO
    point = Point(work, *dict.fromkeys((*parts, *others)), beside=beside)
    target = _spread(like, weights)
    if op != ">" and algebra.is_zero(point.goal, at_point(target, point.x)):
        if have_summed(work, point, target, op, partial(plainly, work.prover), relation):
            return True
    if like.op == "Expect" and all(map(event_of, parts)):  # Mostly logic, which z3 sees at once.
        if have_summed(work, point, target, op, partial(plainly, work.prover), relation):
            return True
    if not functionals_in(*point.bodies.values()):
        point.enrich()
    tries = islice(_candidates(point, target, op, constraints), _MOST_TRIES)
    return any(
        have_summed(
            work,
            point,
            form,
            wanted,
            searching(point, _LIKELY_WORK) if likely else searching_if_likely(point, _BLIND_WORK),
            relation,
        )
        for form, wanted, likely in tries
        if likely or blindly
    )


def in_simplest_terms(work: Derivation, relation: Term) -> Term:
    """The relation with each functional replaced by what the equations so far give for it."""
    equations = [h.args for h in work.assumed("==")]
    values = [
        (a, b) for a, b in (*equations, *(e[::-1] for e in equations)) if terms.is_functional(a)
    ]
    values = [(a, b) for a, b in values if (a, b) in equations or not functionals_in(b)]
    gone: set[Term] = set()
    while True:
        present = functionals_in(relation)
        options = [
            (a, b) for a, b in values if a in present and {a, *gone}.isdisjoint(functionals_in(b))
        ]
        if not options:
            return relation
        old, new = min(options, key=lambda pair: bool(functionals_in(pair[1])))
        gone.add(old)
        relation = t.replace(relation, old, new)
