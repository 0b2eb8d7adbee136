"""Write the sums and products of an induction step by those of the step before."""

from __future__ import annotations

from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import is_finite_fold
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.linear_maps import images_in, push_inside
from workbench.search.functionals.ranges import counted, gap, have_identity, index, is_short
from workbench.search.functionals.summing import have_equal, plainly
from workbench.search.functionals.terms import combined, monomials, multiplied_out, over
from workbench.search.prover import Chain, Prover
from workbench.search.vectors.steps import taking

_MOST_STEPS = 12


def folds_in(term: Term) -> list[Term]:
    """The finite sums and products outside every binder."""
    return [*filter(is_finite_fold, counted(t.subterms(term)))]


def in_real_sums(chain: Chain) -> Chain:
    """Only a sum of numbers can be cut, so inner products go inside the sums of vectors."""
    for node in list(t.subterms(chain.goal.formula)):
        if (
            node.op == "pow"
            and node.args[0].op == "Norm"
            and (rows := multiplied_out(chain.goal, node))
        ):
            same = chain.prover.prove(chain.goal.with_formula(rel(node, "==", rows)), 1)
            chain = (same and chain.then(rules.rewrite(node, rows), same)) or chain
    work = Derivation(chain)
    for image in images_in(t.subterms(chain.goal.formula)):
        push_inside(work, image)
    equations = [fact.args for fact in work.facts]
    work.commit()
    chain = work.chain
    for old, new in equations:
        chain = chain.then(rules.rewrite(old, new)) or chain
    return chain.then(rules.forget(*(rel(a, "==", b) for a, b in equations))) or chain


def _shortened(chain: Chain, fold: Term, known: list[Term]) -> Chain | None:
    """Write out a short range, or take off the term by which it passes a known one."""
    scope, low, high = fold.args
    if is_short(fold):
        return chain.then(rules.unfold(fold))
    alike = [f for f in known if f.op == fold.op and gap(f.args[1], low) == 0]
    alike.sort(key=lambda f: (t.canonical(f.args[0]) is not t.canonical(scope), f.ops != fold.ops))
    for other in (f for f in alike if gap(f.args[2], high) in (0, 1)):
        cut = other.args[2]
        if gap(cut, high) == 0:
            respelled = Term(fold.op, (scope, *other.args[1:]))
            return None if respelled is fold else taking(chain, rules.rewrite(fold, respelled))
        last = Term(fold.op, (scope, cut + 1, high))
        return taking(chain, rules.split(fold, cut), rules.unfold(last))
    return None


def peeled(chain: Chain, known: list[Term]) -> Chain:
    """The chain with no range in its formula short, or one term longer than a known one."""
    for _ in range(_MOST_STEPS):
        steps = (_shortened(chain, fold, known) for fold in folds_in(chain.goal.formula))
        if not (following := next(filter(None, steps), None)):
            break
        chain = following
    return chain


def have_peeled(work: Derivation, fold: Term, known: list[Term]) -> None:
    """Offer what `peeled` makes of a sum or a product."""
    alone = Chain(work.prover, work.goal.with_formula(rel(fold, "==", 0)), 1)
    if (value := peeled(alone, known).goal.formula.args[0]) is not fold:
        work.have(rel(fold, "==", value), partial(_by_peeling, work.prover, known))


def have_peeled_powers(work: Derivation) -> None:
    """A power is a product too: offer each of the goal's by one with a factor less."""
    powers = [p for p in work.of("pow") if p.args[1].op != "num" or p.args[1] is t.ZERO]
    for power in (p for p in powers if p in t.subterms(work.goal.formula)):
        base, exponent = power.args
        shorter = (p for p in powers if p.args[0] is base and gap(p.args[1], exponent) == 1)
        if index(exponent) is t.ZERO:
            have_identity(work, rel(power, "==", 1))
        elif other := next(shorter, None):
            have_identity(work, rel(power, "==", base * other))


def _by_peeling(prover: Prover, known: list[Term], goal: Goal) -> Proof | None:
    chain = peeled(Chain(prover, goal, 1), known)
    return chain.close(plainly(prover, chain.goal))


def without_first_term(chain: Chain, total: Term, old: Term) -> Chain | None:
    """For a sum that is one term longer than the old one, if its later terms are the old ones
    times a constant other than 1, as in a convolution with powers."""
    if total.op != "Sum" or gap(old.args[2], total.args[2]) != 1:
        return None
    scope, low, high = total.args
    k = chain.goal.fresh("k", total)
    if (before := t.body_at(old, k)) is t.ZERO:
        return None
    ratio = algebra.tidy(chain.goal, t.body_at(total, k + 1) / before)
    if ratio is t.ONE or k.value in ratio.free:
        return None
    first, rest = Term("Sum", (scope, low, low)), Term("Sum", (scope, low + 1, high))
    steps = rules.split(total, low), rules.unfold(first), rules.reindex(rest, t.ONE, 1)
    return taking(chain, *steps)


def have_by_known_sums(work: Derivation, total: Term, known: list[Term]) -> None:
    """Offer a sum whose terms have changed as a multiple of a known one, and what is left over."""
    for old in (f for f in known if f.op == "Sum" and f.args[1:] == total.args[1:]):
        point = Point(work, total, old)
        before = point.bodies[old]
        inner = folds_in(before)
        there = Chain(work.prover, point.goal.with_formula(rel(point.bodies[total], "==", 0)), 1)
        now = peeled(there, inner).goal.formula.args[0]
        new, stated = monomials(point.goal.context, point.x, now, before)
        if not stated.keys() <= new.keys():
            continue
        first = next(iter(stated))
        ratio = algebra.tidy(point.goal, new[first] / stated[first])
        rest = combined((t.ONE, new), (-ratio, stated))
        weights = {old: ratio}
        for monomial, weight in rest.items():
            if not algebra.is_zero(point.goal, weight):
                like = monomial if monomial is t.ONE else work.named(over(old, point.x, monomial))
                weights[like] = weight
        if have_equal(work, point, total, weights, partial(_by_peeling, work.prover, inner)):
            return
