"""A sum or an integral that a claim equates to special functions: let those say what it is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.binders import FUNCTIONALS
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import INFINITY, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis.ranges import Range
from workbench.search.analysis.relations import RELATED, matches
from workbench.search.method import EQUATIONS, method
from workbench.search.methods.closed_forms import weight_of
from workbench.search.methods.logic import by_sign_of
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.theorems import library
from workbench.search.theorems.library import Instance

# The facts that give each use of a function.
_FACTS = {
    **{f"{name}(x)": (f"{name} series",) for name in ("Ei", "Si", "Ci")},
    "polylog(s, x)": ("polylogarithm series", "polylogarithm integral"),
    "hurwitz(s, a)": ("hurwitz series", "hurwitz integral"),
    "hyp1f1(a, b, x)": ("hyp1f1 series",),
    "hyp1f1(a, a + b, x)": ("hyp1f1 integral",),
    "hyp2f1(a, b, c, x)": ("hyp2f1 series",),
    **dict.fromkeys(("hyp2f1(a, b, b + c, x)", "hyp2f1(b, a, b + c, x)"), ("hyp2f1 integral",)),
    "elliptic_k(m)": ("elliptic_k integral", "elliptic_k algebraic integral"),
    "elliptic_e(m)": ("elliptic_e integral", "elliptic_e algebraic integral"),
    "besselj(v, x)": ("poisson integral", "poisson angular integral"),
    "besseli(a, x)": ("besseli series",),
    "besseli(n, x)": ("besseli integral",),
    "besselk(v, x)": ("besselk integral",),
}
_REPRESENTED = frozenset(use.partition("(")[0] for use in _FACTS)
_INTEGRALS = (RELATED - {"binomial", "rf", "ff"}) | {"Ci", "erfinv"}


def _instances(goal: Goal, bound: Term) -> Iterator[Instance]:
    uses = [node for node in t.subterms(goal.formula) if node.op in _REPRESENTED]
    for text, names in _FACTS.items():
        for name, values in product(names, matches(text, goal, uses)):
            if library.as_claim(name).statement.args[0].op == bound.op:
                yield name, values


@method(cost=126, goals=EQUATIONS, having=_REPRESENTED, min_depth=1)
def by_representation(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for bound in (b for b in algebra.binders(goal.formula) if b.op in FUNCTIONALS):
        for instance in _instances(goal, bound):
            site = Range.of(Chain(prover, goal, depth), bound)
            if site.is_sum and site.high is INFINITY and t.is_whole(site.low) and site.low.value:
                return prover.by(goal, depth, rules.reindex(bound, site.low, direction=1))
            if (chain := site.fitted([instance])) and (proof := chain.finish()):
                return proof
    return None


def _stated(site: Range, end: Term) -> Term | None:
    """What the goal says that the integral is, as a function of one end."""
    weight = weight_of(site.goal, site.bound)
    rest = t.replace(difference(site.goal.formula), site.bound, ZERO)
    if end.op != "var" or end.value in site.body.free or weight is ZERO or algebra.binders(rest):
        return None
    return algebra.at(-rest / weight, end, site.x)


@method(cost=127, goals=EQUATIONS, having=_INTEGRALS, min_depth=1)
def by_the_stated_antiderivative(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Its slope may be the integrand only by a recurrence, which no search for it would see."""
    for bound in (b for b in algebra.binders(goal.formula) if b.op == "Integral"):
        site = Range.of(Chain(prover, goal, depth), bound)
        for sign, end in ((1, site.high), (-1, site.low)):
            if not (found := _stated(site, end)):
                continue
            slope = rel(sign * derivative(found, site.x.value), "==", site.body)
            if sampling.seems_false(site.within.with_formula(slope)):
                continue
            if site.is_forward():
                chain = site.rewritten(sign * found)
            elif not (chain := site.reoriented()) and "oo" not in (site.low.op, site.high.op):
                return by_sign_of(prover, goal, depth, site.high - site.low)
            if chain and (proof := chain.finish()):
                return proof
    return None


@method(cost=244, goals=EQUATIONS, having={"digamma", "polygamma", "harmonic"}, min_depth=1)
def by_gauss_digamma(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Quarters are left to the reflection and duplication formulas."""
    form = algebra.tidy(goal, difference(goal.formula))
    points = [n.args[0] for n in t.subterms(form) if n.op == "digamma" and n.args[0].op == "num"]
    largest = max((x.value.denominator for x in points), default=0)
    if largest in (0, 4) or largest > 24 or not all(0 < x.value < 1 for x in points):
        return None
    chain = Chain(prover, goal, depth).then(rules.regroup(form))
    for x in points:
        p, q = map(t.num, x.value.as_integer_ratio())
        instance = "digamma of a fraction", {"p": p, "q": q}
        chain = chain and library.learn(chain, instance)
        chain = chain and chain.then(rules.rewrite(*library.stated(instance).args))
        chain = chain and chain.then(rules.forget(library.stated(instance)))
    return chain.finish() if chain else None
