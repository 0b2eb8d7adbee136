"""An integral that is said to equal a series: expand the integrand, and integrate each term."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import INFINITY, ONE, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis.linear_combinations import parts_with
from workbench.search.analysis.ranges import Range
from workbench.search.method import EQUATIONS, method
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover


def _series(site: Range, k: Term) -> Iterator[tuple[Term, Term, Term]]:
    """(part, weight, u), where a factor of the integrand is the sum of weight*u^k from k = 0."""
    for part in (g for g in algebra.multiplicands(site.body) if site.x.value in g.free):
        base, exponent = (part.args[0], part.args[-1]) if part.args else (part, ONE)
        if part.op == "exp":
            yield part, 1 / call("factorial", k), base
        elif part.op == "pow" and site.x.value in exponent.free:
            yield part, 1 / call("factorial", k), exponent * call("log", base)
        elif part.op == "log":
            yield part, (base - 1) / (k + 1), 1 - base
        elif part.op == "pow" and exponent is t.num(-1) and base.op == "add":
            yield from ((part, 1 / first, 1 - base / first) for first in base.args[:2])


def _exchanged(site: Range, k: Term, part: Term, weight: Term, u: Term) -> Chain | None:
    goal, x, u = site.within, site.x, algebra.factored(site.within, u)
    if "factorial" not in weight.ops and sampling.seems_false(goal.with_formula(rel(u**2, "<", 1))):
        return None
    rest = t.mul(*(g for g in algebra.multiplicands(site.body) if g is not part), weight)
    sign = sampling.steady_sign(goal, algebra.at(rest, k, 0))
    turn = sampling.steady_sign(goal, u)
    if not sign or not turn:
        return None
    size = rest * algebra.factored(goal, turn * u) ** k
    if turn > 0:
        return site.chain.then(rules.tonelli(site.bound, x, _total(size, k), sign))
    terms, sizes = _total(t.power(-1, k) * size, k), _total(sign * size, k)
    return site.chain.then(rules.fubini(site.bound, x, terms, sizes))


def _total(term: Term, k: Term) -> Term:
    return t.binder("Sum", term, k.value, 0, INFINITY)


@method(cost=135, goals=EQUATIONS, having={"Integral"}, min_depth=1)
def by_integrating_each_term(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    found = algebra.binders(goal.formula)
    if not any(bound.op == "Sum" and bound.args[2] is INFINITY for bound in found):
        return None
    for bound in (bound for bound in found if bound.op == "Integral"):
        site = Range.of(Chain(prover, goal, depth), bound)
        if parts_with(site.body, site.x, "Sum", "Integral"):
            continue
        k = goal.fresh("k", site.x, bound)
        for series in _series(site, k):
            if (chain := _exchanged(site, k, *series)) and (step := chain.finish()):
                return step
    return None
