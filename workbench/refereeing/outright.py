"""Where the step's own sentence leaves no room for a missed hypothesis."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from workbench.formulas.untidy import shape
from workbench.kernel import term as t
from workbench.kernel.term import Term, rel
from workbench.refereeing import probing
from workbench.refereeing.premises import Premise
from workbench.refereeing.question import Question
from workbench.refereeing.selection import LOOK
from workbench.search.prover import Prover

_MOST_CORNERS = 8


def is_claimed_for_all(question: Question) -> bool:
    """Of each of its symbols, as in "for all x > 0"."""
    general, statement = question.stock.step.context.wording.general, question.statement
    names = {*map(t.name_of, t.variables_of(statement))}
    return names <= general and not statement.symbols


def fails_at_a_stated_corner(prover: Prover, question: Question) -> bool:
    """Nobody writes "for t <= 1/2" of a bound that is meant only for smaller t."""
    own = {*map(shape, question.stock.step.context.wording.conditions)}
    stated = [h for h, p in question.given.items() if p.fact and shape(p.fact.tokens) in own]
    statement = question.statement
    if statement.symbols or question.read.opaque:
        return False
    ends = [[*_closed_ends(stated, t.var(name))] for name in sorted(statement.free)]
    return any(
        probing.failure(prover, replace(question.claim, given=(*question.given, *corner)), LOOK)
        is not None
        for corner in islice(product(*ends), _MOST_CORNERS)
        if corner
    )


def _closed_ends(hypotheses: list[Term], x: Term) -> Iterator[Term]:
    for bound in hypotheses:
        if bound.op in ("<=", ">=") and x in bound.args and t.variables_of(bound) == x.free:
            yield rel(bound.args[0], "==", bound.args[1])


def is_said_to_be_classical(question: Question) -> bool:
    """As by "by Young's inequality", which asks for nothing but signs."""
    return question.stock.step.context.wording.grounds == "a classical inequality"


def relations_in(question: Question) -> list[Premise]:
    """The chosen premises that say more than a sign, a range or a name's meaning."""
    return [p for p in question.chosen if not (p.unfolds or p.is_bound or p.kind == "need")]
