"""Write a term as a linear combination of others, with weights that are free of one variable."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form, normal_forms
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.numerics import sampling

MAX_UNKNOWNS = 80
_SMALL = 25  # nodes, up to which the normal form is quicker than two values
Row = dict[int, Ratio]


def parts_with(term: Term, x: Term, *ops: str) -> list[Term]:
    """The subterms that depend on x, innermost first; with `ops`, only those of these kinds."""
    return [n for n in t.subterms(term) if x.value in n.free and (not ops or n.op in ops)]


def is_rational_in(f: Term, x: Term) -> bool:
    return all(
        n.op in ("var", "add", "mul") or (n.op == "pow" and t.is_whole(n.args[1]))
        for n in parts_with(f, x)
    )


def line_in(goal: Goal, term: Term, x: Term) -> tuple[Term, Term] | None:
    """(a, b), if the term is a + b*x."""
    found = algebra.polynomial_in(goal, term, x)
    return (found[0], found[1] if found[1:] else t.ZERO) if found and len(found) <= 2 else None


def constant_in(goal: Goal, term: Term, x: Term) -> Term | None:
    """The normal form, if it does not depend on x."""
    if term.size > _SMALL and sampling.varies_with(goal, term, x):
        return None
    tidy = algebra.tidy(goal, term)
    return None if x.value in tidy.free else tidy


def polynomial_factors(goal: Goal, f: Term, x: Term) -> list[tuple[Term, int, list[Term]]]:
    """The factors that are polynomials in x, with their multiplicities and coefficients."""
    factors = (pair for pair in algebra.factors(goal.context, f)[1] if x.value in pair[0].free)
    return [(p, count, c) for p, count in factors if (c := algebra.polynomial_in(goal, p, x))]


def terms_in(goal: Goal, f: Term, x: Term, *, rational: bool = False) -> list[Term]:
    """The normal form as a sum. Terms that differ by a constant or `rational` factor are one."""
    form = normal_form(goal.context, f)
    groups: dict[Term, list[Term]] = {}
    for part in algebra.addends(algebra.numerator(form).term()):
        factors = algebra.multiplicands(part)
        shape = [
            g for g in factors if x.value in g.free and not (rational and is_rational_in(g, x))
        ]
        groups.setdefault(t.mul(*shape), []).append(t.mul(*(g for g in factors if g not in shape)))
    below = algebra.denominator(form).term()
    return [t.add(*weights) * shape / below for shape, weights in groups.items()]


def weighted(weights: Iterable[Term], parts: Iterable[Term]) -> Term:
    return t.add(*(w * part for w, part in zip(weights, parts, strict=False) if w is not t.ZERO))


def combination(goal: Goal, target: Term, basis: Sequence[Term], x: Term) -> list[Term] | None:
    """Weights free of x that make the basis add up to the target. Earlier terms are preferred."""
    if len(basis) > MAX_UNKNOWNS:
        return None
    last, pivots = len(basis), dict[int, Row]()
    for row in _equations(normal_forms(goal.context, [*basis, target]), x):
        while row and (first := min(row)) in pivots:
            row = _less(row, row[first], pivots[first])
        if row and min(row) == last:
            return None
        if row:
            pivots[min(row)] = {j: entry / row[min(row)] for j, entry in row.items()}
    values: dict[int, Ratio] = {}
    for column, row in sorted(pivots.items(), reverse=True):
        values[column] = row.get(last, row[column] * 0)
        for j in row.keys() & values.keys() - {column}:
            values[column] -= row[j] * values[j]
    return [values[j].term() if j in values else t.ZERO for j in range(last)]


def _less(row: Row, weight: Ratio, other: Row) -> Row:
    result = dict(row)
    for j, entry in other.items():
        result[j] = entry * weight * -1 + result.get(j, 0)
    return {j: entry for j, entry in result.items() if not entry.top.is_zero()}


def _equations(columns: list[Ratio], x: Term) -> list[Row]:
    """One for each monomial in the atoms that depend on x, over the common denominator."""
    ring = columns[0].ring
    common = ring.one
    for column in columns:
        common *= column.bottom / common.gcd(column.bottom)
    varies = [i in ring.atoms and x.value in ring.atoms[i].free for i in range(ring.capacity)]
    rows: dict[tuple[int, ...], dict[int, Any]] = {}
    for j, column in enumerate(columns):
        for exponents, weight in ring.reduce(column.top * (common / column.bottom)).terms():
            key = tuple(int(e) * flag for e, flag in zip(exponents, varies, strict=True))
            rest = tuple(int(e) - own for e, own in zip(exponents, key, strict=True))
            row = rows.setdefault(key, {})
            row[j] = row.get(j, 0) + ring.context.term(weight, rest)
    return [
        {j: Ratio(ring, entry, ring.one) for j, entry in rows[key].items()}
        for key in sorted(rows, reverse=True)
    ]
