"""Write a term as a combination of others that vanish, by eliminating their atoms one by one.

It is Gaussian elimination where those are linear in the atoms. A pivot that cannot be zero goes
first, so that the multipliers rarely have a pole.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from workbench.kernel.algebra import normal_forms
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.prover import Prover

_LONGEST = 3_000  # monomials in a row


@dataclass(eq=False)
class _Row:
    """`form` is the numerator of the first form, less the multiples of rows in `taken`."""

    form: Ratio
    taken: list[tuple[_Row, Ratio]] = field(default_factory=list)
    pivots: list[tuple[Term, Ratio, int]] | None = None  # atoms, leading coefficients, degrees


def _reduce(row: _Row, by: _Row, atom: Term) -> None:
    """Lower the row's degree in the atom by long division."""
    ring = row.form.ring
    if row.form.top.degrees()[ring.places[atom]] <= 0:
        return
    below, quotient = algebra.coefficients(by.form, atom), ring.constant(0)
    while below and len(above := algebra.coefficients(row.form, atom) or []) >= len(below):
        step = above[-1] / below[-1] * ring.generator(atom) ** (len(above) - len(below))
        row.form, row.pivots, quotient = row.form - step * by.form, None, quotient + step
    row.taken.append((by, quotient))


def multipliers(
    prover: Prover, goal: Goal, f: Term, zeros: Sequence[Term], is_unknown: Callable[[Term], bool]
) -> tuple[list[Term], Term] | None:
    """Weights for the `zeros`, and the rest of f, if that has no unknowns."""
    first, *forms = normal_forms(goal.context, [f, *zeros])
    target, *rows = (_Row(algebra.numerator(form)) for form in (first, *forms))
    unknowns = set(filter(is_unknown, first.ring.places))
    wanted, left, used = set(algebra.atoms(first)), [*rows], []

    def pivots(row: _Row) -> list[tuple[Term, Ratio, int]]:
        if row.pivots is None:
            atoms = (a for a in algebra.atoms(row.form) if a in unknowns)
            lines = ((a, algebra.coefficients(row.form, a)) for a in atoms)
            row.pivots = [(a, line[-1], len(line) - 1) for a, line in lines if line]
        return row.pivots

    def rank(option: tuple[_Row, Term, Ratio, int]) -> tuple[int, ...]:
        row, atom, weight, degree = option
        is_plain = unknowns.isdisjoint(algebra.atoms(weight))
        return degree, not is_plain, weight.top.total_degree(), atom in wanted, len(row.form.top)

    @cache
    def is_nonzero(factor: Term) -> bool:
        claim = rel(factor, "!=", 0)
        return goal.context.holds(claim) if factor.size < 20 else goal.context.sees(claim)

    def is_safe(weight: Ratio) -> bool:
        return all(is_nonzero(p.term()) for p, _ in algebra.numerator(weight).factors()[1])

    while not target.form.top.is_zero():
        prover.tick()
        left = [row for row in left if 0 < len(row.form.top) < _LONGEST]
        if not (options := sorted(((r, *p) for r in left for p in pivots(r)), key=rank)):
            break
        lowest = (option for option in options if option[3] == options[0][3])
        row, atom, *_ = next((o for o in lowest if is_safe(o[2])), options[0])
        left.remove(row)
        used.append(row)
        for other in (target, *left):
            _reduce(other, row, atom)
    if not unknowns.isdisjoint(algebra.atoms(target.form)):
        return None
    weights = dict(target.taken)
    for row in (row for row in reversed(used) if row in weights):
        for earlier, share in row.taken:
            weights[earlier] = weights[row] * share * -1 + weights.get(earlier, 0)
    scales = (algebra.denominator(form) / algebra.denominator(first) for form in forms)
    found = [(scale * weights.get(row, 0)).term() for row, scale in zip(rows, scales, strict=True)]
    return found, (target.form / algebra.denominator(first)).term()
