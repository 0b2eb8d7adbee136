"""Identities between special functions, from their recurrences and connection formulas.

The normal form treats each value of a function as an unknown. The known relations between the
values nearby are equations in those, and the goal follows if elimination leaves nothing of it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.derived.traits import ORTHOGONAL
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, RANGES
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.term import ONE, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis import relations
from workbench.search.analysis.elimination import multipliers
from workbench.search.analysis.ranges import by_identity
from workbench.search.analysis.relations import GAMMAS, RELATED, UNKNOWNS
from workbench.search.method import EQUATIONS, method
from workbench.search.methods.closed_forms import aligned
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.theorems import library
from workbench.search.theorems.library import Instance

_MARGINS = ((0, 0), (0, 1), (1, 1))
_OF_GAMMA = {*GAMMAS, "loggamma", "polygamma"}
_HAVING_DEGREES = frozenset({*ORTHOGONAL, "polygamma"})


class _Use(NamedTuple):
    equation: Term
    instance: Instance | None = None  # without one it is a hypothesis, or is left to the search
    weight: Term = ONE


def _is_unknown(atom: Term) -> bool:
    return atom.op in UNKNOWNS or not atom.ops.isdisjoint(RELATED) or atom.op in RANGES


def _weighted(prover: Prover, goal: Goal, known: Sequence[_Use]) -> list[_Use] | None:
    """Those that add up to the goal, and the elementary rest if there is one."""
    zeros = [difference(use.equation) for use in known]
    if not (found := multipliers(prover, goal, difference(goal.formula), zeros, _is_unknown)):
        return None
    pairs = (pair for pair in zip(found[0], known, strict=True) if pair[0] is not ZERO)
    uses = [use._replace(weight=algebra.factored(goal, weight)) for weight, use in pairs]
    if found[1] is ZERO or not uses:
        return uses
    rest = rel(found[1], "==", 0)
    return None if sampling.seems_false(goal.with_formula(rest)) else [*uses, _Use(rest)]


def _combination(prover: Prover, goal: Goal) -> list[_Use] | None:
    """Known equations, from ever further around the goal's functions."""
    stated = [h for h in goal.hypotheses if h.op == "==" and not h.kinds and h.ops & RELATED]
    atoms = relations.atoms_of(goal, map(difference, (goal.formula, *stated)))
    links, atoms = relations.connections(goal, atoms)
    count = 0
    for margin in _MARGINS:
        instances = [*links, *relations.recurrences(goal, atoms, margin)]
        known = [_Use(h) for h in stated]
        known += [_Use(part, each) for each in instances for part in relations.equations(each)]
        if len(known) > count:
            count = len(known)
            prover.charge(count / 2, (goal, margin))
            if uses := _weighted(prover, goal, known):
                return uses
    return None


def _added_up(chain: Chain, uses: Sequence[_Use]) -> Proof | None:
    """A lemma in letters does the sum, as one equation's side may be a part of another's."""
    letters = dict(zip("LR", chain.goal.formula.args, strict=True))
    total, given = t.var("R"), list[Term]()
    for i, use in enumerate(uses):
        letters |= {f"k{i}": use.weight, f"u{i}": use.equation.args[0]}
        letters |= {f"v{i}": use.equation.args[1]}
        k, u, v = (t.var(f"{name}{i}") for name in "kuv")
        total, given = total + k * (u - v), [*given, rel(u, "==", v)]
    given.insert(0, rel(t.var("L"), "==", total))
    lemma = rules.lemma(t.both(*given), rel(t.var("L"), "==", t.var("R")), *paired(letters))
    if not (goals := chain.prover.subgoals(chain.goal, lemma)):
        return None
    general: Chain | None = Chain(chain.prover, goals[0], 0)
    for equation in given:
        general = general and general.then(rules.rewrite(*equation.args))
    first, rest = by_identity(general), chain.prover.all(goals[1:], chain.depth)
    return chain.close(lemma.proved_by(first, *rest)) if first and rest else None


def _concluded(prover: Prover, goal: Goal, depth: int, uses: Sequence[_Use]) -> Proof | None:
    factors = (pair for use in uses for pair in algebra.factors(goal.context, use.weight)[1])
    for divisor in dict.fromkeys(p for p, count in factors if count < 0):
        nonzero = rel(divisor, "!=", 0)
        if not goal.context.holds(nonzero) and not prover.prove(goal.with_formula(nonzero), 0):
            if divisor.ops & RELATED or t.negate(nonzero) in goal.hypotheses:
                return None
            return prover.by(goal, depth, rules.cases(nonzero))
    chain = Chain(prover, goal, depth)
    for use in uses:
        if use.instance and use.equation not in chain.goal.hypotheses:
            if not (following := library.learn(chain, use.instance)):
                return None
            chain = following
    return _added_up(chain, uses)


def _degrees(goal: Goal) -> list[tuple[Term, Term]]:
    """The integers that are bounded below and move a special function, with their least values."""
    atoms = relations.atoms_of(goal, [difference(goal.formula)])
    moving = {name for atom in atoms if atom.op in (*RELATED, "polygamma") for name in atom.free}
    integers = (n for n in map(t.var, sorted(moving)) if n in goal.context.integers)
    ends = ((n, sampling.extent(goal, n)[0]) for n in integers)
    return [(n, low.end if "=" in low.op else low.end + 1) for n, low in ends if low.end.op != "oo"]


def _by_induction(prover: Prover, goal: Goal, depth: int, n: Term, first: Term) -> Proof | None:
    has_three_terms = not goal.formula.ops.isdisjoint((*ORTHOGONAL, "besselj", "besseli"))
    for count in (2, 1) if has_three_terms and "Sum" not in goal.formula.ops else (1,):
        induction = rules.induction(n, first, count)
        if not (goals := prover.subgoals(goal, induction)):
            return None
        chain = aligned(Chain(prover, goals[-1], depth))
        if (uses := _combination(prover, chain.goal)) and (starts := prover.all(goals[:-1], depth)):
            prover.inductions += 1
            try:
                step = chain.close(_concluded(prover, chain.goal, depth, uses))
            finally:
                prover.inductions -= 1
            return step and induction.proved_by(*starts, step)
    return None


def _by_relations(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if uses := _combination(prover, goal):
        return _concluded(prover, goal, depth, uses)
    if goal.formula.ops & (BINDERS - {"Sum"}) or not (degrees := _degrees(goal)):
        return None
    sums = algebra.binders(goal.formula)
    degrees = [
        (n, first) for n, first in degrees if all(n.value not in s.args[0].free for s in sums)
    ]
    for n, first in degrees if goal.formula.ops & _HAVING_DEGREES else ():
        # A recurrence that reaches down fails for the first degrees.
        if _combination(prover, goal.assume(rel(n, ">=", first + 2))):
            return prover.by(goal, depth, rules.cases(rel(n, ">=", first + 1)))
    attempts = (_by_induction(prover, goal, depth, *pair) for pair in degrees)
    return None if prover.inductions else next(filter(None, attempts), None)


@method(cost=190, goals=EQUATIONS, having=RELATED, max_size=2_000)
def by_known_relations(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    atoms = relations.atoms_of(goal, [difference(goal.formula)])
    return _by_relations(prover, goal, depth) if any(a.op in RELATED for a in atoms) else None


@method(cost=243, goals=EQUATIONS, having=_OF_GAMMA, without=BINDERS, max_size=500)
def by_connections_of_gamma(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    atoms = relations.atoms_of(goal, [difference(goal.formula)])
    return (
        _by_relations(prover, goal, depth) if any(relations.own_connections(goal, atoms)) else None
    )
