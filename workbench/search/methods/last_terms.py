"""Induction on the number of terms, for a sum over partial sums and for an unrolled recursion.

Each case has its last terms taken off, and is then a goal about a few real numbers.
"""

from __future__ import annotations

from functools import partial

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED, is_finite_fold
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.functionals.consequences import have_signs
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.normal_form import normalise
from workbench.search.functionals.peeling import (
    folds_in,
    have_by_known_sums,
    have_peeled,
    have_peeled_powers,
    in_real_sums,
    peeled,
    without_first_term,
)
from workbench.search.functionals.ranges import align, index, solved
from workbench.search.functionals.summing import following, plainly
from workbench.search.method import COMPARISONS, method
from workbench.search.methods.sequences import recursions_in
from workbench.search.prover import Chain, Prover
from workbench.search.sources.hypotheses import normal_forms
from workbench.search.unknowns.abstraction import in_real_variables
from workbench.search.vectors.terms import is_vector_equation

_WORK = 400


def _has_partial_sums(fold: Term) -> bool:
    (k,), (body,) = t.opened(fold.args[0], fold.free)
    inner = (f for f in folds_in(body) if f.symbols)
    return any(k.value in end.free for f in inner for end in f.args[1:])


def _is_unrolled(goal: Goal, n: Term) -> bool:
    """Whether it sets the n-th term of a first-order recursion against one that does not move."""
    reaches = recursions_in(goal)
    nodes = [a for a in t.subterms(goal.formula, enter_binders=True) if a.op == "application"]
    moving = {a.value for a in nodes if n.value in a.free and reaches.get(a.value) == 1}
    return any(a.value in moving and a.free <= goal.formula.free - n.free for a in nodes)


def _differences(goal: Goal, total: Term) -> Term | None:
    """For a sum of w(k)*(a(k) - a(k + 1)), the part of its last term that nothing else cancels."""
    (k,), (body,) = t.opened(total.args[0], goal.variables)
    factors = algebra.multiplicands(body)
    for change in (f for f in factors if f.op == "add" and len(f.args) == 2 and f.symbols):
        weight = t.mul(*(f for f in factors if f is not change))
        for now, ahead in (change.args, change.args[::-1]):
            if k.value in weight.free and algebra.is_zero(goal, algebra.at(now, k, k + 1) + ahead):
                return algebra.at(weight * ahead, k, total.args[2])
    return None


def _counter(folds: list[Term]) -> tuple[Term, Term] | None:
    """The variable that counts the terms, and its value where there is one term."""
    low, high = folds[0].args[1:]
    if len(high.free) != 1 or high.symbols or not high.free.isdisjoint(low.free):
        return None
    (n,) = map(t.var, high.free)
    found = solved(high, n)
    return (n, index(low - found[1])) if found and found[0] > 0 else None


def _statement(goal: Goal, folds: list[Term], n: Term) -> Term | None:
    """What the induction is to show, if the goal is of a kind that calls for it."""
    formula = goal.formula
    if any(map(_has_partial_sums, folds)) or _is_unrolled(goal, n):
        return formula
    small, large = formula.args[:: -1 if ">" in formula.op else 1]
    if formula.op != "==" and small is folds[0] and small.op == "Sum":
        # A bound that is a sum too comes from summation by parts.
        if (last := _differences(goal, small)) and "Sum" not in large.ops:
            return t.replace(formula, small, small - last)
    return None


@method(cost=275, goals=COMPARISONS, having=COUNTED, unknowns=True, min_depth=2)
def by_the_last_terms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    folds = [f for f in t.subterms(goal.formula) if f.op in COUNTED and is_finite_fold(f)]
    if prover.inductions or prover.outside or not folds or not (found := _counter(folds)):
        return None
    n, one_term = found
    if not (statement := _statement(goal, folds, n)):
        return None
    starts = (one_term, index(one_term - 1))
    base = next((b for b in starts if goal.context.holds(rel(n, ">=", b))), None)
    key = by_the_last_terms, goal, prover.level
    if base is not None and key not in prover.outcomes:
        prover.inductions += 1
        try:
            search = partial(_through, Chain(prover, goal, 1), statement, n, base)
            prover.outcomes[key] = prover.briefly(search, _WORK * prover.budget(1, 2, 4))
        finally:
            prover.inductions -= 1
    return prover.outcomes.get(key)


def _through(chain: Chain, statement: Term, n: Term, base: Term) -> Proof | None:
    prover, goal = chain.prover, chain.goal
    real = in_real_sums(Chain(prover, goal.with_formula(statement), 1))
    proof = real.close(_from(prover, real.goal, n, base))
    if statement is goal.formula:
        return proof
    return (
        _closed(Derivation(known), statement) if (known := chain.having(statement, proof)) else None
    )


def _from(prover: Prover, goal: Goal, n: Term, base: Term) -> Proof | None:
    m = goal.fresh("m")
    statement = t.substitute(goal.formula, {n.value: m})
    given = t.both(call("integer", m), rel(m, ">=", base), rel(m, "<=", n))
    use = rules.generalise(given, statement, *paired({m.value: n}))
    induction, goals = rules.induction(m, base, 1), prover.subgoals(goal, use)
    if not goals or not (cases := prover.subgoals(goals[0], induction)):
        return None
    start, first, carried, step = cases
    if not (base_case := _case(Chain(prover, first, 1), [])):
        return None
    if not (step_case := _step(Chain(prover, step, 1), folds_in(statement))):
        return None
    if not (plain := prover.all((start, carried, *goals[1:-1]), 1)):
        return None
    general = induction.proved_by(plain[0], base_case, plain[1], step_case)
    # Putting n for m may have tidied the statement.
    last = following(prover, goals[-1], excess(goals[-1].hypotheses[-1])[0])
    return use.proved_by(general, *plain[2:], last) if last else None


def _step(chain: Chain, known: list[Term]) -> Proof | None:
    shifted = chain
    for total, old in zip(folds_in(chain.goal.formula), known, strict=False):
        shifted = without_first_term(shifted, total, old) or shifted
    return (shifted is not chain and _case(shifted, known)) or _case(chain, known)


def _case(chain: Chain, known: list[Term]) -> Proof | None:
    prover, stated = chain.prover, Derivation(chain)
    if any(h.op == "ForAll" and "Sum" in h.ops for h in chain.goal.hypotheses):
        stated.instantiate()
        for fold in folds_in(t.both(*stated.goal.hypotheses[len(chain.goal.hypotheses) :])):
            have_peeled(stated, fold, known)
        stated.commit()
    work = Derivation(peeled(stated.chain, known))
    with looking_inside(prover, work.goal):
        forms = set(map(t.canonical, known))
        for total in folds_in(work.goal.formula):
            if total.op == "Sum" and t.canonical(total) not in forms:
                have_by_known_sums(work, total, known)
        if new := folds_in(t.both(*work.facts)):
            align(work, list(dict.fromkeys((*known, *new))))
        if work.goal.formula.op == "==":
            related = {*forms, *(t.canonical(fact.args[0]) for fact in work.facts)}
            work.commit()
            normalise(
                work, [f for f in folds_in(work.goal.formula) if t.canonical(f) not in related]
            )
        work.commit()
        for total in folds_in(work.goal.formula):
            if total.op == "Sum" and not _has_partial_sums(total):
                have_signs(work, Point(work, total))
    return _closed(work)


def _closed(work: Derivation, *beside: Term) -> Proof | None:
    prover = work.prover
    work.instantiate(*beside)
    work = Derivation(_with_vectors_put_in(work.chain))
    normal_forms.offer(work)
    have_peeled_powers(work)
    folds = folds_in(t.both(work.goal.formula, *work.goal.hypotheses))
    return work.concluding(
        work.goal.formula,
        lambda g: plainly(prover, g) or in_real_variables(prover, g, 2, opaque=folds),
    )


def _with_vectors_put_in(chain: Chain) -> Chain:
    """A recursion between vectors is no relation between numbers, so it is used as a rewriting."""
    nodes = set(t.subterms(chain.goal.formula))
    equations = [h.args for h in chain.goal.hypotheses if is_vector_equation(h) and h.op == "=="]
    for old, new in equations:
        if old.op == "application" and old in nodes:
            chain = chain.then(rules.rewrite(old, new)) or chain
    return chain
