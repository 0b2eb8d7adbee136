"""Hölder's inequality for a cyclic sum of roots, with weights that are found at sample points.

To compare a sum of k-th roots x with S, share S out as t = S*w/Sum(w). By AM-GM,
(k + 1)*t - t^(k + 1)/x^k <= k*x <= (k - 1)*t + x^k/t^(k - 1), and x^k has no root left in it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import gcd, lcm, prod

from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess, linear
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.method import method
from workbench.search.methods.subdivision import is_claim, subdivided
from workbench.search.numerics import numeric, sampling
from workbench.search.prover import Finish, Prover
from workbench.search.reductions import reduce_to
from workbench.search.regrouping import conclude, product_of, sum_of

_SAMPLES = 120
_TRIES = 5
_WORK_FOR_ONE = 200
_MULTIPLES = (0, 1, 2, 3, 5)


@dataclass(frozen=True)
class _Comparison:
    """`side` times the sum of the `roots` minus the `bound` is to be >= 0."""

    names: list[Term]
    roots: list[Term]  # each is the one before, with the variables moved on by one
    bound: Term
    side: int
    index: int

    def turned(self, term: Term) -> list[Term]:
        return _turned(term, self.names)


def _turned(term: Term, names: list[Term]) -> list[Term]:
    shifts = (zip(names, names[j:] + names[:j], strict=True) for j in range(len(names)))
    return [t.substitute(term, {x.value: y for x, y in shift}) for shift in shifts]


def _index(term: Term) -> int:
    powers = (p.args[1] for p in t.subterms(term) if p.op == "pow")
    return lcm(*(exponent.value.denominator for exponent in powers))


def _comparison(goal: Goal) -> _Comparison | None:
    names, f = algebra.variables(goal.formula), excess(goal.formula)[0]
    parts = [weight * atom for atom, weight in linear(f).items()]
    points = sampling.points(goal, 24)[-2:]

    def values(term: Term) -> tuple[float, ...]:
        return tuple(float(f"{numeric.approximate(term, p) or 0:.10g}") for p in points)

    rooted = {values(part): part for part in parts if part.free and _index(part) > 1}
    for first in rooted.values() if points else ():
        orbit = dict.fromkeys(rooted.get(values(other)) for other in _turned(first, names))
        if len(found := [part for part in orbit if part]) == len(names):
            side = 1 if values(first)[0] > 0 else -1
            bound = t.add(*(-side * part for part in parts if part not in found))
            return _Comparison(names, [side * part for part in found], bound, side, _index(first))
    return None


def _shapes(goal: Goal, sums: _Comparison) -> list[tuple[Term, ...]]:
    """Weights for the first root, as their factors. The simplest come first."""
    own = algebra.factors(goal.context, sums.roots[0] ** sums.index)[1]
    factors = [f ** (1 if k > 0 else -1) for f, k in own if f.free]
    factors = [f for f in factors if goal.context.sees(rel(f, ">", 0))]
    lines = [
        t.add(*(m * x for m, x in zip(multiples, sums.names, strict=True) if m))
        for multiples in product(_MULTIPLES[: 11 - 2 * len(sums.names)], repeat=len(sums.names))
        if gcd(*multiples) == 1 and len(set(multiples)) > 1
    ]
    lines = [line for line in lines if goal.context.sees(rel(line, ">", 0))]
    extras = [(), *((line,) for line in lines), *((line**-1,) for line in lines)]
    chosen = (some for count in range(3) for some in combinations(factors, count))
    found = [(*some, *extra) for some in chosen for extra in extras]
    return sorted(found, key=lambda shape: sum(factor.size for factor in shape))


def _weights(prover: Prover, goal: Goal, sums: _Comparison) -> Iterator[list[Term]]:
    """Those with which the bound is not seen to fail."""
    points, k = sampling.points(goal, _SAMPLES), sums.index
    order, known = list(range(len(points))), dict[tuple[Term, int], list[float]]()

    def at(term: Term, place: int) -> list[float]:
        if (term, place) not in known:
            turned = sums.turned(term)
            known[term, place] = [numeric.approximate(x, points[place]) or 0 for x in turned]
        return known[term, place]

    def fails(shape: tuple[Term, ...], place: int) -> bool:
        ws = [prod(at(f, place)[j] for f in shape) for j in range(len(sums.names))]
        xs, bound = at(sums.roots[0], place), at(sums.bound, place)[0]
        if min(*ws, *xs, bound) <= 0:
            return False
        shares = [w / sum(ws) for w in ws]
        total = sum(
            s * (x / bound / s) ** (-sums.side * k) for s, x in zip(shares, xs, strict=True)
        )
        return bool(total > 1 + 1e-9)

    for shape in _shapes(goal, sums):
        prover.tick()
        if (place := next((p for p in order if fails(shape, p)), None)) is None:
            yield sums.turned(t.mul(*shape))
        else:
            order.remove(place)
            order.insert(0, place)


@method(
    cost=322,
    goals=("<=", ">="),
    having={"pow"},
    min_variables=3,
    max_variables=4,
    max_size=400,
    min_depth=1,
    algebraic=True,
)
def by_weighted_roots(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return (
        prover.once(_with_weights, goal) if is_claim(prover) and _index(goal.formula) > 1 else None
    )


def _with_weights(prover: Prover, goal: Goal) -> Proof | None:
    if not (sums := _comparison(goal)):
        return None
    prover.charge(_WORK_FOR_ONE, (_with_weights, goal))
    k, powers = sums.index, [algebra.factored(goal, x**sums.index) for x in sums.roots]
    if any(_index(power) > 1 for power in powers):
        return None
    above, below = f"{k - 1}*t + X/t^{k - 1}", f"({k + 1}*t - t^{k + 1}/X)"
    line = f"{k}*x - {below}" if sums.side > 0 else f"{above} - {k}*x"
    conditions = f"x > 0 and t > 0 and X == x^{k} and F == {line}"
    for weights in islice(_weights(prover, goal, sums), _TRIES):
        shares = [sums.bound * w / t.add(*weights) for w in weights]
        triples = [*zip(sums.roots, shares, powers, strict=True)]
        if sums.side > 0:
            rests = [s ** (k + 1) / power for _, s, power in triples]
            gaps = [k * x + r - (k + 1) * s for (x, s, _), r in zip(triples, rests, strict=True)]
        else:
            rests = [power / s ** (k - 1) for _, s, power in triples]
            gaps = [(k - 1) * s + r - k * x for (x, s, _), r in zip(triples, rests, strict=True)]
        main = rel(sums.bound - t.add(*rests), ">=", 0)
        if proof := subdivided(prover, goal.with_formula(main), 2, _WORK_FOR_ONE, _TRIES):
            prover.proved[goal.with_formula(main)] = proof
            lemmas = [
                (rel(gap, ">=", 0), _by_means(prover, conditions, *triple))
                for gap, triple in zip(gaps, triples, strict=True)
            ]
            form = product_of([t.num(k) ** -1, sum_of([main.args[0], *gaps])])
            return conclude(prover, goal, 1, form, [(main, None), *lemmas])
    return None


def _by_means(prover: Prover, conditions: str, root: Term, share: Term, power: Term) -> Finish:
    return lambda goal: reduce_to(prover, goal, 1, conditions, x=root, t=share, X=power)
