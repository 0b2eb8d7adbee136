"""An equation with its integrals, series, limits and complex values as opaque terms.

A model of such a term is hard to find, and a calculation that only moves it about needs none.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.sorts import COMPLEX, REAL, Symbol
from workbench.kernel.term import Term
from workbench.refereeing.question import Question


def coarsened(question: Question) -> Question | None:
    step = question.read.term
    if step.op != "==" or not step.ops.isdisjoint(t.ASYMPTOTIC):
        return None
    hard = [*dict.fromkeys(map(t.canonical, _hard_parts(step)))]
    if not hard or all(t.canonical(side) in hard for side in step.args):
        return None
    names = (f"term_{number}" for number in range(1, len(hard) + 1))
    variables = (
        t.var(name if part.sort is REAL else Symbol(name, COMPLEX))
        for name, part in zip(names, hard, strict=True)
    )
    return replace(question, hidden=tuple(zip(hard, variables, strict=True)))


def _hard_parts(term: Term) -> Iterator[Term]:
    """A term with no unknown function has a value, which the step may well use."""
    is_complex_value = term.op == "application" and term.sort is COMPLEX
    if is_complex_value or (term.op in BINDERS and term.symbols and term.sort in (REAL, COMPLEX)):
        yield term
    elif term.op != "lambda":
        for part in term.args:
            yield from _hard_parts(part)
