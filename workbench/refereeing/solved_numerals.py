"""For each numeral of a step, the value that makes its sides agree where they failed to."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import ceil, floor, isfinite

from workbench.document.step import Written
from workbench.formulas.unaided import Read
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.models import Model
from workbench.kernel.sorts import REAL
from workbench.refereeing.edit import Edit
from workbench.refereeing.numerals import Number, numbers
from workbench.refereeing.question import Question
from workbench.search.refutation.explicit_goals import estimate

_MOST_NUMERALS = 12


def solved_numerals(
    question: Question, failure: Model, read: Callable[[Written], Read | None]
) -> list[Edit]:
    """The simplest first, and then the later, since a result is oftener wrong than its task."""
    written = (n for n in numbers(question.stock.step) if n.is_written and n.is_value)
    found: list[tuple[Fraction, Edit]] = []
    op = question.statement.op
    for number in islice(written, _MOST_NUMERALS):
        moved = read(number.edit(number.value + 1).tokens)
        if not moved or moved.term.op != op or moved.term.args[0].sort is not REAL:
            continue
        with suppress(Rejected):
            here, there = (
                estimate(failure.top(difference(question.written_out(each.term))))
                for each in (question.read, moved)
            )
            if isfinite(here - there) and abs(here - there) > 1e-9:
                value = number.value + Fraction(here / (here - there))
                if near := _as_written(number, value, is_exact=op == "=="):
                    found.insert(0, (near if op == "==" else Fraction(1), number.edit(near)))
    return [edit for _, edit in sorted(found, key=lambda pair: pair[0].denominator)]


def _as_written(number: Number, value: Fraction, *, is_exact: bool) -> Fraction | None:
    """A bound in decimals is rounded outwards, to as many places as it had."""
    if number.places and not is_exact:
        scale = 10**number.places
        rounded = (ceil if value > number.value else floor)(round(value * scale, 6))
        return Fraction(rounded, scale)
    near = value.limit_denominator(64)
    return near if abs(near - value) < 1e-6 else None
