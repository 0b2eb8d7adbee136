"""Products of powers: take logarithms of the goal and the hypotheses."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.families import SINUSOIDS
from workbench.search.method import (
    ASSERTIONS,
    COMPARISONS,
    method,
)
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Prover
from workbench.search.reductions import reduce_to

_GROWING = {"exp", "gamma", "rgamma", "factorial", "binomial", "beta", "Product"}
_POWERS = {"pow", *_GROWING}


def is_transcendental_power(node: Term) -> bool:
    return node.op in _GROWING or (node.op == "pow" and node.args[1].op != "num")


def _has_powers(term: Term) -> bool:
    """Whether it has a power that z3 cannot read, or reads badly."""
    return any(
        is_transcendental_power(n)
        or (
            n.op == "pow"
            and max(abs(n.args[1].value.numerator), 3 * n.args[1].value.denominator) > 8
        )
        for n in t.subterms(term)
        if n.free
    )


def _two_sides(goal: Goal, relation: Term) -> Iterator[tuple[Term, Term, Term]]:
    """Ways to write the larger side minus the smaller as scale*(a - b), with products a and b."""
    if t.ZERO not in relation.args:
        a, b = relation.args[::-1] if "<" in relation.op else relation.args
        yield t.ONE, a, b
    form = normal_form(goal.context, excess(relation)[0])
    top, scale = algebra.numerator(form), 1 / algebra.denominator(form).term()
    atoms = algebra.atoms(form)
    for atom in [a for a in atoms if is_transcendental_power(a) or len(top.top) == 2]:
        parts = [
            (k, p)
            for k, p in enumerate(algebra.coefficients(top, atom) or ())
            if not p.top.is_zero()
        ]
        if len(parts) == 2:
            b, a = (
                algebra.factored(goal, s * p.term()) * atom**k
                for s, (k, p) in zip((-1, 1), parts, strict=True)
            )
            if sampling.steady_sign(goal, scale) < 0:
                scale, a, b = -scale, -a, -b
            yield (scale, a, b) if sampling.steady_sign(goal, a) >= 0 else (scale, -b, -a)
            return


def _logarithms(goal: Goal, relation: Term, *, pure: bool) -> Iterator[dict[str, Term]]:
    """`pure` allows no logarithm of a sum of powers."""
    for scale, a, b in _two_sides(goal, relation):
        if any(sampling.signs(goal, side) - {0, 1} or side is t.ZERO for side in (a, b)):
            continue
        logs = algebra.tidy(goal, call("log", a) - call("log", b))
        if not pure or not any(
            n.op == "log" and (_has_powers(n) or "erfc" in n.ops) for n in t.subterms(logs)
        ):
            yield {"k": scale, "a": a, "b": b, "g": logs}


@method(cost=540, goals=COMPARISONS, having=_POWERS, speculative=True)
def by_logarithms(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Compare the logarithms of the two sides."""
    return _by_logarithms(prover, goal, depth, pure=True) if _has_powers(goal.formula) else None


def _by_logarithms(prover: Prover, goal: Goal, depth: int, *, pure: bool) -> Proof | None:
    for values in _logarithms(goal, goal.formula, pure=pure):
        sides = values["a"] * values["b"]
        vanishes = not goal.context.sees(rel(sides, ">", 0)) and 0 in sampling.signs(goal, sides)
        if vanishes or not prover.prove(goal.with_formula(rel(sides, ">", 0)), 0):
            return by_open_ends(prover, goal, depth) or _by_vanishing_side(
                prover, goal, depth, sides
            )
        conditions = (
            "k > 0 and a > 0 and b > 0 and F == k*(a - b) and g == log(a) - log(b) and g OP 0"
        )
        return reduce_to(prover, goal, depth, conditions, **values)
    return None


@method(cost=285, goals=COMPARISONS, having=_POWERS, min_variables=2, speculative=True)
def by_logarithms_of_products(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Take logarithms early where each side is a product of powers."""
    sides = (
        algebra.addends(excess(goal.formula)[0])
        if t.ZERO in goal.formula.args
        else goal.formula.args
    )
    factors = [p for side in sides for p in algebra.multiplicands(side)]
    suits = all(p.op != "add" and p.ops.isdisjoint(("log", *SINUSOIDS)) for p in factors)
    return by_logarithms(prover, goal, depth) if suits and len(sides) == 2 else None


@method(cost=700, goals=COMPARISONS, having=_POWERS, speculative=True)
def by_logarithms_of_sums(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Take logarithms even if that leaves the logarithm of a sum."""
    lone = any(side.op in ("pow", "exp", "mul") and _has_powers(side) for side in goal.formula.args)
    return _by_logarithms(prover, goal, depth - 1, pure=False) if lone else None


def _by_vanishing_side(prover: Prover, goal: Goal, depth: int, sides: Term) -> Proof | None:
    for factor, count in algebra.factors(goal.context, sides)[1]:
        if count > 0 and sampling.signs(goal, factor) == {0, 1} and algebra.is_algebraic(factor):
            return prover.by(goal, depth, rules.cases(rel(factor, ">", 0)))
    return None


@method(cost=325, goals=ASSERTIONS, having={"pow"}, min_depth=1)
def by_open_ends(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Treat separately the end of a variable's range at which a power's base vanishes."""
    bases = [n.args[0] for n in t.subterms(goal.formula) if n.op == "pow" and n.args[1].op != "num"]
    for node in t.subterms(goal.formula):
        if node.op == "pow" and node.args[0] is t.ZERO and goal.context.sign(node.args[1]) is None:
            return prover.by(goal, depth, rules.cases(rel(node.args[1], ">", 0)))
    for base in sorted(bases, key=lambda base: base.size):
        if not goal.context.holds(rel(base, "!=", 0)) and goal.context.holds(rel(base, ">=", 0)):
            cut = rel(base, ">", 0)
            for x in algebra.variables(base):
                for bound in sampling.bounds(goal.hypotheses, x.value):
                    if bound.op in ("<=", ">=") and algebra.is_zero(
                        goal, algebra.at(base, x, bound.end)
                    ):
                        cut = rel(x, bound.op[0], bound.end)
            if cut not in goal.hypotheses and t.negate(cut) not in goal.hypotheses:
                return prover.by(goal, depth, rules.cases(cut))
    return None


def _has_unknown_exponent(known: Term) -> bool:
    exponents = (n.args[-1] for n in t.subterms(known) if n.op in ("pow", "exp"))
    return known.op == "==" and any(exponent.free for exponent in exponents)


@method(cost=550, goals=ASSERTIONS, assuming=COMPARISONS, speculative=True)
def by_logarithms_of_hypotheses(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Add the logarithm of each hypothesis that compares two products."""
    chain, logged = Chain(prover, goal, 0), "log" in goal.formula.ops
    for known in goal.hypotheses:
        if known.op not in COMPARISONS or known.ops & {"log", *BINDERS}:
            continue
        if len(known.free) < 2 and not _has_unknown_exponent(known):
            continue
        if not (_has_powers(known) or (logged and any(s.op in ("mul", "pow") for s in known.args))):
            continue
        for values in list(_logarithms(goal, known, pure=True))[:1]:
            op = known.op.replace("<", ">")
            lemma = rel(values["g"], op, 0)
            if lemma not in goal.hypotheses:
                conditions = "k > 0 and a > 0 and b > 0 and h == k*(a - b)"
                conditions += f" and h {op} 0 and F == log(a) - log(b)"
                proof = reduce_to(
                    prover,
                    chain.goal.with_formula(lemma),
                    0,
                    conditions,
                    h=excess(known)[0],
                    **values,
                )
                chain = chain.having(lemma, proof) or chain
    return chain.finish(depth) if chain.steps else None
