"""Write a relation as a positive combination of hypotheses, their products, and squares.

Each monomial of the normal form counts as an unknown, so a linear program finds the weights.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_forms
from workbench.kernel.certificate import Proof
from workbench.kernel.context import excess
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.interval import SIGNS
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.method import (
    COMPARISONS,
    INEQUALITIES,
    method,
)
from workbench.search.numerics import z3_models
from workbench.search.prover import Prover
from workbench.search.regrouping import conclude, product_of, sum_of

Exponents = tuple[int, ...]
Column = tuple[Term, Ratio]
_MAX_COLUMNS = 700
_MAX_SIZE = 1_500


def _weights(
    columns: list[Ratio], free: list[bool], strict: list[bool], f: Ratio, effort: int
) -> list[Fraction] | None:
    """Weights that add the columns up to f. Some `strict` column must be used, if there is any."""
    common = f.bottom
    for column in columns:
        common = common * column.bottom / common.gcd(column.bottom)
    rows: dict[Exponents, list[str]] = {}
    for j, form in enumerate([*columns, f * -1]):
        for exponents, weight in (form.top * (common / form.bottom)).terms():
            number = f"(/ {abs(weight.p)} {weight.q})"
            number = number if weight > 0 else f"(- {number})"
            rows.setdefault(exponents, []).append(
                f"(* {number} w{j})" if j < len(columns) else number
            )
    lines = [f"(declare-const w{j} Real)" for j in range(len(columns))]
    lines += [f"(assert (>= w{j} 0))" for j, is_free in enumerate(free) if not is_free]
    lines += [f"(assert (= 0 (+ 0 {' '.join(row)})))" for row in rows.values()]
    if any(strict):
        lines.append(f"(assert (< 0 (+ 0 {' '.join(f'w{j}' for j, s in enumerate(strict) if s)})))")
    names = (f"w{j}" for j in range(len(columns)))
    found = z3_models.values("".join(lines), effort, "smt", names, "(set-option :pp.decimal false)")
    values = (found or "").splitlines()
    numbers = re.findall(r"(\(-\s+)?(?:\(/\s+)?(\d+)\.0(?:\s+(\d+)\.0\))?", "\n;".join(values))
    if found is None or len(numbers) != len(columns):
        return None
    return [
        Fraction(int(top), int(bottom or 1)) * (-1 if minus else 1)
        for minus, top, bottom in numbers
    ]


def _monomial(f: Ratio, exponents: Exponents) -> Ratio:
    return Ratio(f.ring, f.ring.context.term(1, exponents), f.ring.one)


def _quotients(f: Ratio, h: Ratio) -> Iterator[Ratio]:
    """Monomials whose product with h shares a monomial with f."""
    shifts = {
        tuple(int(a - b) for a, b in zip(mine, theirs, strict=True)): 0
        for mine in f.top.monoms()
        for theirs in h.top.monoms()
    }
    scale = algebra.denominator(h) / algebra.denominator(f)
    return (_monomial(f, shift) * scale for shift in shifts if min(shift) >= 0)


def _squares(f: Ratio) -> Iterator[Column]:
    """Squares of sums and differences of two monomials, of a size that f has room for."""
    if not f.bottom.is_one():
        return
    degrees = [sum(exponents) for exponents in f.top.monoms()]
    places = [i for i, degree in enumerate(f.top.degrees()) if degree > 1]
    halves = (
        tuple(chosen.count(i) for i in range(len(f.top.degrees())))
        for degree in range((min(degrees) + 1) // 2, min(max(degrees) // 2, 4) + 1)
        for chosen in combinations_with_replacement(places, degree)
    )
    fitting = (
        e
        for e in islice(halves, 500)
        if all(2 * a <= b for a, b in zip(e, f.top.degrees(), strict=True))
    )
    roots = [_monomial(f, exponents) for exponents in islice(fitting, 22)]
    for root in (*roots, *(a + b * sign for a, b in combinations(roots, 2) for sign in (1, -1))):
        yield root.term() ** 2, root * root


def _columns(goal: Goal, f: Ratio, known: list[Column], *, wide: bool) -> Iterator[Column]:
    """Terms whose sign is plain, each with its normal form."""
    yield t.ONE, f.ring.constant(1)
    yield from known
    for term, form in known:
        for factor in _quotients(f, form) if len(f.top) * len(form.top) < 400 else ():
            if goal.context.signs(product := product_of([factor.term(), term])) <= SIGNS[">="]:
                yield product, factor * form
    for form in (f, *(form for _, form in known)):
        for exponents in form.top.monoms():
            part = _monomial(f, exponents) / algebra.denominator(form)
            if goal.context.signs(part.term()) <= SIGNS[">="]:
                yield part.term(), part
    if wide:
        yield from _squares(f)
        for (a, p), (b, q) in combinations_with_replacement(known, 2):
            yield product_of([a, b]), p * q
        for term, form in known:
            for square, expanded in islice(_squares(f), 40) if len(form.top) == 1 else ():
                yield product_of([term, square]), form * expanded


def combined(prover: Prover, goal: Goal, *, wide: bool = False) -> Term | None:
    """The larger side minus the smaller, in a form whose sign is plain."""
    equation = goal.formula.op == "=="
    kinds = ("==",) if equation else (*algebra.ORDER, "==")
    relations = [h for h in goal.hypotheses if h.op in kinds and h.size < 600][-30:]
    if equation and len(relations) < 2:
        return None
    if not wide and not any(len(h.free) > 1 or h.size > 9 for h in relations):
        return None
    terms = [excess(h)[0] for h in relations]
    f, *others = normal_forms(goal.context, [excess(goal.formula)[0], *terms])
    if f.top.is_zero() or len(f.top) > 200:
        return None
    known = [
        (term, form) for term, form in zip(terms, others, strict=True) if 0 < len(form.top) < 60
    ]
    columns = dict(islice(_columns(goal, f, known, wide=wide), _MAX_COLUMNS))
    if equation:
        columns = {c: form for c, form in columns.items() if goal.context.signs(c) == {0}}
    signs = [goal.context.signs(term) for term in columns]
    strict = [possible == {1} and "=" not in goal.formula.op for possible in signs]
    prover.charge(len(columns) / 10, (goal, wide))
    weights = _weights(
        list(columns.values()), [s == {0} for s in signs], strict, f, 300 if wide else 50
    )
    if weights is None:
        return None
    parts = [product_of([w, term]) for w, term in zip(weights, columns, strict=True) if w]
    return sum_of(parts)


@method(cost=240, goals=COMPARISONS, assuming=COMPARISONS, max_size=_MAX_SIZE)
def by_combination(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The goal is a sum of hypotheses with weights of the right sign."""
    form = combined(prover, goal)
    return conclude(prover, goal, depth, form, []) if form else None


@method(cost=310, goals=INEQUALITIES, min_variables=2, max_size=_MAX_SIZE, speculative=True)
def by_wide_combination(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Products of hypotheses and simple squares too, which suits polynomials in few functions."""
    if goal.formula.ops.intersection(FUNCTIONS) and all(map(algebra.is_algebraic, goal.hypotheses)):
        return None
    form = combined(prover, goal, wide=True)
    return conclude(prover, goal, depth, form, []) if form else None
