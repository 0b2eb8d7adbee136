"""Compare maxima entry by entry, which needs no cases on which entry is the largest."""

from __future__ import annotations

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.numerics import sampling
from workbench.search.prover import Prover


def weighted_entries(goal: Goal, side: Term) -> tuple[Term, list[Term]]:
    """The side as a weight times the largest of some entries."""
    factors = algebra.multiplicands(side)
    for factor in (f for f in factors if f.op == "Max"):
        weight = t.mul(*(f for f in factors if f is not factor))
        if goal.context.sees(rel(weight, ">=", 0)):
            return weight, _entries(factor)
    return t.ONE, [side]


def _entries(term: Term) -> list[Term]:
    return [e for part in term.args for e in _entries(part)] if term.op == "Max" else [term]


def largest(entries: list[Term]) -> Term:
    return entries[0] if len(entries) == 1 else call("Max", entries[0], largest(entries[1:]))


@method(cost=190, goals={"<=", ">="}, having={"Max"}, algebraic=False, speculative=True)
def by_comparing_entries(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Each entry on the small side is below one of those on the large side."""
    small, large = goal.formula.args[:: 1 if goal.formula.op == "<=" else -1]
    is_modulus = small.op == "Abs" and goal.context.sees(rel(small.args[0], ">=", 0))
    (u, lows), (v, highs) = (
        weighted_entries(goal, side) for side in (small.args[0] if is_modulus else small, large)
    )
    if len(lows) + len(highs) < 3:
        return None
    values = {t.fresh(f"m{i}", goal.names): part for i, part in enumerate((u, v, *lows, *highs))}
    u_name, v_name, *names = map(t.var, values)
    low_names, high_names = names[: len(lows)], names[len(lows) :]
    given = [rel(u_name, ">=", 0), rel(v_name, ">=", 0)]
    for low, low_name in zip(lows, low_names, strict=True):
        # Samples may miss a failure, so an entry with the same variables goes first.
        alike = sorted(zip(highs, high_names, strict=True), key=lambda p: len(p[0].free ^ low.free))
        covering = (
            name
            for high, name in alike
            if not sampling.seems_false(goal.with_formula(rel(u * low, "<=", v * high)))
        )
        if (high_name := next(covering, None)) is None:
            return None
        given.append(rel(u_name * low_name, "<=", v_name * high_name))
    general = rel(u_name * largest(low_names), "<=", v_name * largest(high_names))
    return prover.by(goal, depth, rules.lemma(t.both(*given), general, *paired(values)))
