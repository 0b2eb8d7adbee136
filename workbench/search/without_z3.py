"""Replace a proof's appeals to z3 by steps that exact arithmetic checks.

The search is guided by z3, which is quick to say what follows. Only the few goals that end up in
the proof are worth a second look. Either all are replaced or none, as only then is less trusted.
"""

from __future__ import annotations

from functools import cache, lru_cache, partial
from itertools import permutations, product

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.check import reduce
from workbench.kernel.context import difference, excess
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.hints import Hints
from workbench.search.method import (
    ASSERTIONS,
    COMPARISONS,
    INEQUALITIES,
    RELATIONS,
    Methods,
    method,
)
from workbench.search.methods.decision_procedures import by_inspection, by_normal_form, is_linear
from workbench.search.methods.logic import either_way
from workbench.search.methods.multiples import as_multiple
from workbench.search.methods.positive_combinations import combined
from workbench.search.methods.subdivision import subdivided
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.regrouping import conclude, product_of, sum_of

_WORK_FOR_ONE = 60
_MOST_APPEALS = 40
_MAX_SIZE = 400
_DEPTH = 2


def appeals_to_z3(proofs: tuple[Proof, ...], counts: dict[Proof, int] | None = None) -> int:
    counts = {} if counts is None else counts
    for step in proofs:
        if step not in counts:
            counts[step] = (step.rule == rules.arithmetic.name) + appeals_to_z3(step.proofs, counts)
    return sum(counts[step] for step in proofs)


def without_z3(prover: Prover, goals: list[Goal], proofs: tuple[Proof, ...]) -> tuple[Proof, ...]:
    """The proofs of these goals with no step `arithmetic`, or else as they were."""
    counts: dict[Proof, int] = {}
    done: dict[tuple[Goal, Proof], Proof | None] = {}

    def each(wanted: list[Goal], steps: tuple[Proof, ...]) -> tuple[Proof, ...] | None:
        found = []
        for pair in zip(wanted, steps, strict=True):
            if pair not in done:
                done[pair] = replaced(*pair) if appeals_to_z3(pair[1:], counts) else pair[1]
            if not (step := done[pair]):
                return None
            found.append(step)
        return tuple(found)

    def replaced(goal: Goal, step: Proof) -> Proof | None:
        prover.tick()
        if step.rule == rules.arithmetic.name:
            return _exactly(goal)
        parts = each(_left_by(prover, goal, step), step.proofs)
        return None if parts is None else Proof(step.rule, step.args, parts)

    if appeals_to_z3(proofs, counts) > _MOST_APPEALS:
        return proofs
    return each(goals, proofs) or proofs


def _left_by(prover: Prover, goal: Goal, step: Proof) -> list[Goal]:
    """The costly rules are not run again."""
    if step.rule == rules.subdivision.name:
        return Frame(*step.args[:4]).side_goals(goal)
    if step.rule == rules.bisect.name:
        return goal.defined(goal.formula)
    return list(reduce(goal, step.rule, step.args, prover.premises))


@lru_cache(maxsize=500)
def _exactly(goal: Goal) -> Proof | None:
    """Cached, since many proofs share the same steps in letters."""
    if goal.formula.size > _MAX_SIZE:
        return None
    prover = Prover(_methods(), (), Hints(), 1)
    return prover.for_so_long(lambda: prover.prove(goal, _DEPTH), _WORK_FOR_ONE)


@cache
def _methods() -> Methods:
    own = (
        _by_linear_alternative,
        _by_parts,
        _by_equation,
        _by_slack,
        _by_factors,
        _by_combination,
        _by_products,
        _by_clash,
        _by_cells,
        _by_cases,
        _by_contraposition,
        _by_logarithms,
    )
    return Methods([by_inspection, by_normal_form._replace(cost=30), *own])


@method(cost=15, goals={"and", "or", "implies"}, unknowns=None)
def _by_parts(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    last = len(goal.formula.args) - 1 if goal.formula.op == "or" else 0
    return prover.by(goal, depth, rules.connective(chosen=max(last, 0)))


@method(cost=14, goals={"or"}, unknowns=None)
def _by_linear_alternative(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A linear alternative is better denied than derived from the denial of a curved one."""
    parts = goal.formula.args
    if len(parts) != 2 or is_linear(parts[0]) or not is_linear(parts[1]):
        return None
    then, otherwise = (partial(prover.by, depth=depth, use=rules.connective(i)) for i in (1, 0))
    return either_way(prover, goal, parts[1], then, otherwise)


@method(cost=20, goals=ASSERTIONS, assuming={"=="}, unknowns=None)
def _by_equation(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Put in the value that a hypothesis gives a variable."""
    for name in sorted(goal.names):
        for bound in sampling.bounds(goal.hypotheses, name):
            if bound.op == "==" and name not in bound.end.free:
                return prover.by(goal, depth, rules.rewrite(t.var(name), bound.end))
    return None


@method(cost=38, goals=INEQUALITIES, assuming=INEQUALITIES, unknowns=None)
def _by_slack(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The goal is a curved hypothesis with something added, which needs no linear program."""
    f, op = excess(goal.formula)
    curved = [h for h in goal.hypotheses if h.op in INEQUALITIES and not is_linear(h)]
    for known in (excess(h)[0] for h in curved[-2:]):
        form = sum_of([known, algebra.tidy(goal, f - known)])
        if goal.context.sees(rel(form, op, 0)):
            return conclude(prover, goal, depth, form, [])
    return None


@method(cost=40, goals=RELATIONS, unknowns=None)
def _by_factors(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Find the sign of each factor."""
    op, f = goal.formula.op, difference(goal.formula)
    scale, factors = algebra.factors(goal.context, f)
    if op == "==" or not factors or (op != "!=" and [k for _, k in factors] == [1]):
        return None
    chain: Chain | None = Chain(prover, goal, depth)
    for factor, count in factors:
        is_weak = count > 0 and op in ("<=", ">=")
        if chain and not (is_weak and count % 2 == 0):
            sign = goal.context.sign(factor) or sampling.first_sign(goal, factor)
            side = "<" if sign < 0 else ">"
            if not goal.context.sees(lemma := rel(factor, side + "=" * is_weak, 0)):
                chain = chain.having(lemma, prover.prove(goal.with_formula(lemma), depth))
    form = rel(product_of([scale, *(factor**count for factor, count in factors)]), op, 0)
    if not chain or not chain.goal.context.sees(form):
        return None
    if op != "!=":
        larger = form.args[0] if ">" in op else product_of([-1, form.args[0]])
        return chain.close(conclude(prover, chain.goal, depth, larger, []))
    side = ">" if chain.goal.context.sees(rel(form.args[0], ">", 0)) else "<"
    strict, larger = rel(f, side, 0), product_of([1 if side == ">" else -1, form.args[0]])
    chain = chain.having(
        strict, conclude(prover, chain.goal.with_formula(strict), depth, larger, [])
    )
    return chain.finish() if chain else None


@method(cost=50, goals=COMPARISONS, unknowns=None)
def _by_combination(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    if proof := as_multiple(prover, goal, depth):
        return proof
    form = combined(prover, goal)
    return conclude(prover, goal, depth, form, []) if form else None


@method(cost=80, goals=INEQUALITIES, max_variables=5, min_depth=_DEPTH, unknowns=None)
def _by_products(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    form = combined(prover, goal, wide=True)
    return conclude(prover, goal, depth, form, []) if form else None


@method(cost=60, goals={"<=", ">="}, max_variables=6, algebraic=True, unknowns=None)
def _by_cells(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return subdivided(prover, goal, depth, _WORK_FOR_ONE / 2)


@method(cost=35, goals=ASSERTIONS, assuming=RELATIONS, unknowns=None)
def _by_clash(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """One hypothesis is plainly false, given the others."""
    for hypothesis in goal.hypotheses:
        if hypothesis.op in RELATIONS and goal.context.sees(t.negate(hypothesis)):
            return prover.by(goal, depth, rules.absurd(hypothesis))
    return None


@method(cost=45, goals=RELATIONS, min_depth=1, unknowns=None)
def _by_cases(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Split on what z3 knows of absolute values and of `!=`."""

    def rest(part: Goal) -> Proof | None:
        return prover.prove(part, depth)

    def is_open(term: Term, op: str) -> bool:
        return not any(map(goal.context.sees, (rel(term, op, 0), t.negate(rel(term, op, 0)))))

    for node in t.subterms(goal.formula):
        if node.op == "Abs" and node.args[0].op == "var" and is_open(node.args[0], ">="):
            return either_way(prover, goal, rel(node.args[0], ">=", 0), rest, rest)
    for hypothesis in goal.hypotheses:
        if hypothesis.op == "!=" and hypothesis.free <= goal.formula.free:
            for op in (op for op in (">", "<") if is_open(difference(hypothesis), op)):
                return either_way(prover, goal, rel(difference(hypothesis), op, 0), rest, rest)
    return None


@method(cost=44, goals=COMPARISONS, without={"log"}, assuming={"log"}, unknowns=None)
def _by_logarithms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Two variables are in the order that is known of their logarithms."""
    nodes = t.subterms(t.both(*goal.hypotheses))
    inner = [n.args[0] for n in nodes if n.op == "log" and n.args[0].op == "var"]
    for (x, y), op in product(permutations(inner[:2], 2), (">", ">=")):
        known, wanted = rel(call("log", x) - call("log", y), op, 0), rel(x - y, op, 0)
        if goal.context.sees(known) and not goal.context.sees(wanted):
            then, otherwise = (
                partial(prover.prove, depth=depth),
                partial(_against, prover, x, y, known),
            )
            return either_way(prover, goal, wanted, then, otherwise)
    return None


@method(cost=70, goals=COMPARISONS, assuming=COMPARISONS, min_depth=_DEPTH, unknowns=None)
def _by_contraposition(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """If the goal failed, so would the last hypothesis that is not linear."""
    curved = [h for h in goal.hypotheses if h.op in COMPARISONS and not is_linear(h)]
    if not curved or not is_linear(goal.formula):
        return None

    def otherwise(part: Goal) -> Proof | None:
        opposite = part.with_formula(t.negate(curved[-1]))
        fails = prover.by(opposite, depth - 1, rules.forget(curved[-1]))
        return fails and rules.absurd(curved[-1]).proved_by(rules.signs().proved_by(), fails)

    return either_way(prover, goal, goal.formula, lambda g: prover.prove(g, 0), otherwise)


def _against(prover: Prover, x: Term, y: Term, known: Term, goal: Goal) -> Proof | None:
    """The order of x and y contradicts the `known` one of their logarithms."""
    opposite, ratio = t.negate(known), product_of([y, x**-1])
    above = rel(ratio - 1, opposite.op.replace("<", ">"), 0)
    gap = product_of([y - x, x**-1])
    lemma = above, lambda g: conclude(prover, g, 0, gap, [])
    holds = prover.prove(goal.with_formula(known), 0)
    fails = conclude(prover, goal.with_formula(opposite), 0, call("log", ratio), [lemma])
    return rules.absurd(known).proved_by(holds, fails) if holds and fails else None
