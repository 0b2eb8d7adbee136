"""Equations in which logarithms of algebraic numbers are multiples of one another."""

from __future__ import annotations

from fractions import Fraction

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.method import EQUATIONS, method
from workbench.search.numerics import numeric
from workbench.search.prover import Chain, Prover

_MOST_LOGARITHMS = 8
_LARGEST_POWER = 60


def _relation(logs: list[Term]) -> list[int] | None:
    """Small integers that seem to combine the logarithms to 0."""
    import mpmath

    values = [numeric.value(log) for log in logs]
    with mpmath.workdps(30):
        sizes = [mpmath.mpf(value.str(35, radius=False)) for value in values if value is not None]
        if len(sizes) < len(logs) or not all(sizes):
            return None
        found: list[int] | None = mpmath.pslq(sizes, maxcoeff=_LARGEST_POWER, maxsteps=2_000)
    return found


def _solved(chain: Chain, powers: dict[Term, int]) -> Chain | None:
    """The chain with the first logarithm written by the others."""
    letters = {f"u{i}": log.args[0] for i, log in enumerate(powers)}
    first, *rest = zip(map(t.var, letters), powers.values(), strict=True)
    root = t.mul(*(u**-n for u, n in rest))
    given = t.both(
        *(rel(t.var(name), ">", 0) for name in letters), rel(first[0] ** first[1], "==", root)
    )
    value = t.add(*(Fraction(-n, first[1]) * call("log", u) for u, n in rest))
    old, new = next(iter(powers)), t.substitute(value, letters)
    lemma = rules.lemma(given, rel(call("log", first[0]), "==", value), *paired(letters))
    goals = chain.prover.subgoals(chain.goal.with_formula(rel(old, "==", new)), lemma)
    if not goals:
        return None
    general = _by_root(chain.prover, goals[0], first[0], first[1], root)
    proofs = chain.prover.all(goals[1:], 1)
    if not general or proofs is None:
        return None
    return chain.then(rules.rewrite(old, new), lemma.proved_by(general, *proofs))


def _by_root(prover: Prover, goal: Goal, u: Term, count: int, power: Term) -> Proof | None:
    """log(u) is log(u^count)/count, and u^count is known."""
    chain: Chain | None = Chain(prover, goal, 1)
    if chain and count != 1:
        chain = chain.then(rules.rewrite(call("log", u), call("log", u**count) / count))
    chain = chain and chain.then(rules.rewrite(u**count, power))
    return chain.finish() if chain else None


@method(cost=240, goals=EQUATIONS, having={"log", "asinh", "acosh", "atanh"}, without=BINDERS)
def by_related_logarithms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    form = normal_form(goal.context, difference(goal.formula))
    logs = [a for a in algebra.atoms(form) if a.op == "log" and not a.free]
    logs = [a for a in logs if algebra.is_algebraic(a.args[0]) or "cos" in a.ops]
    if not 1 < len(logs) <= _MOST_LOGARITHMS or all(a.args[0].op == "num" for a in logs):
        return None
    logs.sort(key=lambda log: -log.size)
    powers = {log: n for log, n in zip(logs, _relation(logs) or (), strict=False) if n}
    chain = Chain(prover, goal, depth).then(rules.regroup(form.term())) if powers else None
    chain = chain and _solved(chain, powers)
    return chain.finish() if chain else None
