"""Bounds by Jensen's inequality, by the largest term, and by changing the order of two totals."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import expectation, variable
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, call
from workbench.search import algebra
from workbench.search.chains.links import SIGNS, Link, closing
from workbench.search.chains.offered import offered
from workbench.search.functionals import exchanging, terms
from workbench.search.functionals.classical import have_classical
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.largest import sum_above
from workbench.search.prover import Chain, Prover
from workbench.search.sources.independence import have_mean_by_terms
from workbench.search.unknowns.atoms import is_atom
from workbench.search.unknowns.events import variable_of
from workbench.search.unknowns.functions import valued_at
from workbench.search.unknowns.scene import axiom
from workbench.search.unknowns.suprema import BOUNDS, Bound
from workbench.search.vectors.steps import from_steps
from workbench.search.vectors.terms import scaled, unscaled


def weighted(x: Term) -> tuple[Term, Term]:
    """The term as a weight and, if it has one, its only total."""
    if x.sort is not REAL:
        return unscaled(x)
    factors = algebra.multiplicands(x)
    totals = [f for f in factors if f.op in terms.OPS]
    return (
        (t.mul(*(f for f in factors if f not in totals)), totals[0])
        if len(totals) == 1
        else (t.ONE, x)
    )


def jensen(work: Derivation, term: Term, sign: int) -> Iterator[Term]:
    """A convex function at a mean is at most the mean of its values."""
    functions = [h.args[0] for h in work.assumed("Convex" if sign > 0 else "Concave")]
    for f in functions if sign and term.op == "application" else ():
        for at, *others in valued_at(f, [term]):
            weight, total = weighted(at)
            if total.op in terms.OPS and not others:
                (x,), (body,) = t.opened(total.args[0], work.goal.variables)
                for share, value in shares(body):
                    moved = share * t.substitute(f.args[0], {f.value[0]: value})
                    yield weight * work.named(terms.over(total, x, moved))


def shares(body: Term) -> Iterator[tuple[Term, Term]]:
    if body.op == "scale":
        yield body.args[0], body.args[1]
    elif body.op == "mul":
        yield t.mul(*body.args[:-1]), body.args[-1]
    yield t.ONE, body


def roots_of_means(work: Derivation, term: Term, sign: int) -> Iterator[Link]:
    x = variable_of(term) if sign > 0 and term.op == "Expect" else t.ZERO
    if x.op in ("Abs", "Norm") or (x.op == "pow" and x.args[1] is t.HALF):
        square = expectation(
            x.args[0] if x.op == "pow" else (x.args[0] if x.op == "Abs" else x) ** 2
        )
        prove = partial(_by_cauchy_schwarz, work.prover, term, square)
        yield Link(t.rel(term, "<=", square**t.HALF), prove)


def roots_by_terms(work: Derivation, mean: Term, sign: int) -> Iterator[Link]:
    """The norm of a sum of independent terms, by its second moment, whose value shows it exists."""
    x = variable_of(mean) if sign > 0 and mean.op == "Expect" else t.ZERO
    if x.op != "Norm" or "Sum" not in x.ops or not work.assumed("Independent"):
        return
    square = expectation(x**2)
    own = Derivation(Chain(work.prover, work.goal, 1))
    with looking_inside(work.prover, work.goal):
        have_mean_by_terms(own, square)
    steps = [axiom("root mean square", X=variable(x))]
    finish = partial(from_steps, work.prover, steps=steps, depth=1)
    for stated, value in (fact.args for fact in own.facts if fact.op == "=="):
        if stated is square:
            link = t.rel(mean, "<=", value**t.HALF)
            yield Link(link, lambda goal: own.concluding(goal.formula, finish), is_derived=True)


def _by_cauchy_schwarz(prover: Prover, mean: Term, square: Term, goal: Goal) -> Proof | None:
    work = Derivation(Chain(prover, goal, 1))
    with looking_inside(prover, goal):
        have_classical(work, Point(work, mean, square), [mean])
    return work.concluding(goal.formula, partial(closing, prover))


def exponentials(work: Derivation, term: Term, sign: int) -> Iterator[Term | Link]:
    """Of a mean, or of the largest of finitely many terms. A mean of those is first put in one."""
    if sign < 1:
        return
    if term.op == "Expect" and variable_of(term).op == "Sup":
        for rate in rates(work):
            yield call("log", expectation(call("exp", rate * variable_of(term)))) / rate
    for factor in algebra.multiplicands(term.args[0]) if term.op == "exp" else ():
        if factor.op == "Expect":
            yield expectation(t.replace(term, factor, variable_of(factor)))
        elif factor.op == "Sup":
            yield from _summed(work, term, factor)
    if term.op == "Sup":
        yield from _summed(work, term, term)
    elif term.op == "pow" and term.args[0].op == "Sup":
        yield from _summed(work, term, term.args[0])


def _summed(work: Derivation, term: Term, largest: Term) -> Iterator[Link]:
    if found := sum_above(work.prover, work.goal, term, largest):
        yield Link(t.rel(term, "<=", found[0]), found[1])


def rates(work: Derivation) -> list[Term]:
    """The factors c of the means of exp(c*X) that are spoken of."""
    whole = t.both(work.goal.formula, *work.goal.hypotheses)
    means = (n for n in t.subterms(whole, enter_binders=True) if n.op == "Expect")
    powers = (x.args[0] for x in map(variable_of, means) if x.op == "exp")
    found = (t.mul(*(f for f in algebra.multiplicands(x) if not f.symbols)) for x in powers)
    return [c for c in dict.fromkeys(found) if c.free <= work.goal.names]


def other_order(work: Derivation, term: Term, sign: int) -> Iterator[Link]:
    """A hypothesis may speak of the sums over the outer index, or of the means inside a sum."""
    if terms.is_functional(term) and (parts := exchanging.inner_factor(term)):
        stated = (n for h in work.assumed("ForAll") for n in t.subterms(h, enter_binders=True))
        if terms.is_finite_sum(parts[1]) and any(
            terms.range_of(n) == terms.range_of(term) for n in stated if n.op in terms.OPS
        ):
            yield from offered(work, term, sign, lambda own: exchanging.have_exchanged(own, term))


def constants_outside(work: Derivation, term: Term, sign: int) -> Iterator[Term]:
    """Take the factors that do not vary out of a total."""
    if terms.is_functional(term):
        x, factors = t.var(term.args[0].value[0]), algebra.multiplicands(term.args[0].args[0])
        moving = [f for f in factors if terms.depends(f, x)]
        if 0 < len(moving) < len(factors):
            inside = work.named(terms.over(term, x, t.mul(*moving)))
            yield t.mul(*(f for f in factors if f not in moving), inside)


def tangents(work: Derivation, term: Term, sign: int) -> Iterator[Term]:
    """The polynomials that bound a logarithm or an exponential, whose totals come apart."""
    if term.op == "log" and sign:
        yield term.args[0] - 1 if sign > 0 else 1 - 1 / term.args[0]
    elif term.op == "exp" and sign and isinstance(work, Point):
        (x,) = term.args
        yield from (1 + x + x**2 / 2, 1 + x + x**2) if sign > 0 else (1 + x,)


def constant_totals(work: Derivation, term: Term, sign: int) -> Iterator[Term | Link]:
    if terms.is_functional(term) or term.op == "Product":
        (x,), (body,) = t.opened(term.args[0], ())
        size = terms.mass(Term("Sum", term.args) if term.op == "Product" else term)
        if size and not terms.depends(body, x):
            prove = partial(from_steps, work.prover, steps=[rules.linearity(term, body)], depth=1)
            yield (
                body**size if term.op == "Product" else Link(t.rel(term, "==", size * body), prove)
            )


def constant_vectors(work: Derivation, term: Term, sign: int) -> Iterator[Link]:
    """The sum of a vector that does not vary is a multiple of it."""
    for total in filter(terms.is_finite_sum, t.subterms(term)) if is_atom(term) else ():
        (x,), (body,) = t.opened(total.args[0], ())
        if total.kinds and not terms.depends(body, x) and (size := terms.mass(total)):
            multiple = scaled(size, body)
            prove = partial(work.prover.by, depth=2, use=rules.rewrite(total, multiple))
            yield Link(t.rel(term, "==", t.replace(term, total, multiple)), prove)


def single_values(work: Derivation, term: Term, sign: int) -> Iterator[Link]:
    """A supremum is at least its value at any member."""
    if term.op in BOUNDS and sign == -(bound := Bound(work.goal, term)).sign:
        members = dict.fromkeys(chain(bound.matched(work.terms), bound.plain_members()))
        for member in islice(members, 4):
            chosen = dict(zip(term.args[0].value, member, strict=True))
            value, constraint = (t.substitute(part, chosen) for part in term.args[0].args)
            if not work.holds(constraint):
                continue
            prove = partial(
                from_steps, work.prover, steps=[rules.upper_bound(term, *member)], depth=1
            )
            yield Link(t.rel(term, SIGNS[sign], value), prove)
