"""Sums, integrals and expectations of complex numbers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.binders import RANGES, inside
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.complex_numbers import part_of, promoted
from workbench.kernel.parser import minus
from workbench.kernel.rules.functionals import new_point
from workbench.kernel.sorts import COMPLEX, REAL
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.complex_numbers.moduli import have_theorem
from workbench.search.complex_numbers.terms import MEASURES, coordinates, factored_modulus, modulus
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.summing import have_summed, plainly
from workbench.search.functionals.terms import (
    OPS,
    functionals_in,
    is_finite_sum,
    linear_in,
    over,
    range_of,
)
from workbench.search.functionals.termwise import searching
from workbench.search.prover import Chain, Prover
from workbench.search.unknowns.scene import Scene

_WORK_AT_A_POINT = 100


def majorants(goal: Goal, functional: Term) -> list[Term]:
    """The total of the moduli or, as that may not be known to exist, the goal's own totals."""
    x = new_point(goal, functional)
    within = goal if functional.op == "Expect" else goal.assume(inside(functional, x))
    own = over(functional, x, factored_modulus(t.body_at(functional, x), within.context))
    alike = [f for f in functionals_in(goal.formula) if range_of(f) == range_of(functional)]
    is_printed = t.canonical(own) in map(t.canonical, alike)
    if is_finite_sum(own) or is_printed:
        return [own]
    sides = (side for side in goal.formula.args if side.sort is REAL)
    weights = (pair for side in sides for pair in linear_in(side, alike).items())
    scaled = [over(f, x, w * t.body_at(f, x)) for f, w in weights if f in alike and w is not t.ONE]
    return [*scaled[:1], *alike[:2], own]


def have_triangle_inequality(work: Derivation, functional: Term, larger: Term) -> bool:
    """Offer |L(f)| <= L(g), where |f| <= g: re(conjugate(L(f))*f) is at most |L(f)|*g."""
    size, prover = modulus(functional), work.prover
    x, y = (part_of(op, functional) for op in ("re", "im"))
    if not (
        work.exists(larger) and work.have_by(rel(size**2, "==", x**2 + y**2), rules.identity())
    ):
        return False
    work.commit()
    point = Point(work, larger, x, y)
    z = point.bodies[x].args[0]
    own = factored_modulus(z, point.goal.context)
    if own is not point.bodies[larger]:
        if not point.have(rel(own, "<=", point.bodies[larger]), searching(point, _WORK_AT_A_POINT)):
            return False
    values = dict(zip("abcdpq", (x, y, *coordinates(z), size, own), strict=True))
    have_theorem(point, "plane product", **values)
    finish = partial(plainly, prover)
    rows = ({larger: size, x: -x, y: -y}, {larger: t.ONE})
    return any([have_summed(work, point, row, ">=", finish) for row in rows])  # noqa: C419


def as_one_total(goal: Goal, z: Term) -> Term | None:
    """A combination of several totals over one range, as the total of that of their bodies."""
    totals = [node for node in t.subterms(z) if node.op in OPS and node.sort is COMPLEX]
    if z.op != "plus" or not totals or len(set(map(range_of, totals))) > 1:
        return None
    x = new_point(goal, *totals)

    def body_of(term: Term) -> Term | None:
        if term in totals:
            return t.body_at(term, x)
        moving = [arg for arg in term.args if not set(totals).isdisjoint(t.subterms(arg))]
        is_linear = term.op in ("scale", "complex_mul", "conjugate") and len(moving) == 1
        if not (is_linear or (term.op == "plus" and len(moving) == len(term.args))):
            return None
        bodies = tuple(body_of(arg) if arg in moving else arg for arg in term.args)
        return Term(term.op, tuple(filter(None, bodies))) if all(bodies) else None

    return (body := body_of(z)) and over(totals[0], x, body)


def ends_of(total: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Each finite end of a sum, its term, and the sum of the others."""
    scope, low, high = total.args
    for end, rest in ((low, (low + 1, high)), (high, (low, high - 1))):
        if end.op != "oo":
            yield end, t.body_at(total, end), Term("Sum", (scope, *rest))


def ends_apart(goal: Goal, total: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Those whose term is in the goal."""
    return (found for found in ends_of(total) if found[1] in t.subterms(goal.formula))


def have_end_apart(scene: Scene, total: Term, end: Term, whole: Term) -> bool:
    """Offer that a sum has the modulus of `whole`, in which the term at one end stands apart."""
    steps = []
    for part in (part_of(op, total) for op in ("re", "im")):
        cut = end if end is total.args[1] else end - 1
        single = Term("Sum", (part.args[0], end, end))
        steps += [rules.split(part, cut), rules.unfold(single)]
    equation = rel(modulus(total), "==", modulus(whole))
    return scene.have(equation, partial(_split, scene.prover, steps))


def _split(prover: Prover, steps: list[Inference], goal: Goal) -> Proof | None:
    size = goal.formula.args[0]
    x, y = (part_of(op, *size.args) for op in ("re", "im"))
    chain: Chain | None = Chain(prover, goal, 1)
    for use in (rules.rewrite(size, (x**2 + y**2) ** t.HALF), *steps):
        chain = chain and chain.then(use)
    return chain.close(prover.by(chain.goal, 1, rules.identity())) if chain else None


def ratio_of(body: Term, k: Term) -> Term | None:
    """q, if the body is a multiple of q^k."""
    if k.value not in body.free:
        return promoted(t.ONE)
    if body.op in ("complex_mul", "scale"):
        ratios = [ratio_of(promoted(arg), k) for arg in body.args if k.value in arg.free]
        if not all(ratios):
            return None
        return call("complex_mul", *filter(None, ratios)) if ratios[1:] else ratios[0]
    if body.op == "complex" and body.args[1] is t.ZERO and body.args[0].op == "pow":
        return ratio_of(call("complex_pow", *map(promoted, body.args[0].args)), k)
    if body.op == "complex_exp":
        step = _step(body.args[0], k)
        return step and call("complex_exp", step)
    if body.op == "conjugate":
        return (ratio := ratio_of(body.args[0], k)) and call("conjugate", ratio)
    if body.op != "complex_pow":
        return None
    base, exponent = body.args
    if k.value not in exponent.free:
        return (ratio := ratio_of(base, k)) and call("complex_pow", ratio, exponent)
    step = None if k.value in base.free else _step(exponent, k)
    return step and (base if step is promoted(t.ONE) else call("complex_pow", base, step))


def _step(z: Term, k: Term) -> Term | None:
    steps = [algebra.plain(algebra.at(part, k, k + 1) - part) for part in coordinates(z)]
    return None if any(k.value in step.free for step in steps) else call("complex", *steps)


def summed_geometrically(chain: Chain, total: Term, k: Term, ratio: Term) -> Chain | None:
    """Put in the value of a geometric sum, whose ratio is known not to be 1."""
    body, (_, low, high) = t.body_at(total, k), total.args
    number = body if total.sort is COMPLEX else body.args[0]
    divisor = call("complex_pow", call("plus", ratio, minus(promoted(t.ONE))), promoted(-t.ONE))
    if total.sort is not COMPLEX:
        partial_sum = call(body.op, call("complex_mul", number, divisor))
        summed = chain.then(rules.telescope(total, k, partial_sum))
        if not summed or high.op != "oo":
            return summed
        return _vanishing(summed, t.binder("Limit", partial_sum, k.value, high, side="Z"), ratio)
    last = promoted(t.ZERO) if high.op == "oo" else t.body_at(total, high + 1)
    first = t.body_at(total, low)
    value = call("complex_mul", call("plus", last, minus(first)), divisor)
    return chain.then(rules.rewrite(total, value))


def _vanishing(chain: Chain, limit: Term, ratio: Term) -> Chain | None:
    """Put 0 for the limit of a part of c*q^k, where q is less than 1 in modulus."""
    k = chain.goal.fresh("k", limit)
    size = modulus(t.body_at(limit, 0).args[0]) * modulus(ratio) ** k
    use, prover = rules.squeeze(limit, k, -size, size, t.ZERO), chain.prover
    if not (goals := prover.subgoals(chain.goal, use)):
        return None
    work = Derivation(Chain(prover, goals[-2], 1))
    x, y = coordinates(t.body_at(limit, k).args[0])
    have_theorem(work, "plane sides", p=size, a=x, b=y)
    between = work.concluding(goals[-2].formula, partial(plainly, prover))
    others = prover.all(goals[:-2], 2) if between else None
    if not (between and others):
        return None
    squeezed = chain.after(use.proved_by(*others, between), goals[-1])
    return squeezed.then(rules.rewrite(goals[-3].formula.args[0], t.ZERO))


def with_real_body(chain: Chain, bound: Term) -> Chain | None:
    """A binder with its body in real terms."""
    goal, x = chain.goal, chain.goal.fresh(bound.args[0].value[0], bound)
    within = goal.assume(inside(bound, x)) if bound.op in RANGES else goal
    body = simplify(within.context, t.body_at(bound, x))
    if any(
        x.value in node.free for node in t.subterms(body, enter_binders=True) if node.op in MEASURES
    ):
        return None
    if bound.op == "Derivative":
        return chain.then(rules.locally(bound, x, body, t.MINUS_INFINITY, t.INFINITY))
    if bound.op == "Limit":
        return chain.then(rules.squeeze(bound, x, body, body, t.ONE))
    rule = rules.integrate if bound.op == "Integral" else rules.telescope
    return chain.then(rule(bound, x, t.num(int(bound.op == "Product")), t.ONE, body))
