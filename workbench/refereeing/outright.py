"""Where the step's own sentence leaves no room for a missed hypothesis."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from workbench.context.prose.grounds import adds_to_formulas
from workbench.document.step import Unread
from workbench.formulas.mentions import symbols_in
from workbench.formulas.untidy import shape
from workbench.kernel import term as t
from workbench.kernel.term import Term, rel
from workbench.refereeing import probing
from workbench.refereeing.premises import Premise
from workbench.refereeing.question import Question
from workbench.refereeing.selection import LOOK
from workbench.search.prover import Prover

_MOST_CORNERS = 8
_MOST_IN_A_RANGE = 2  # symbols, as in a <= b
_FORMULA = re.compile(r"\$[^$]*\$|^[^$]*[\\<>=][^$]*$")


def is_claimed_for_all(question: Question) -> bool:
    """Of each of its symbols, with its range. A bare "for all x" means those of the context."""
    wording, statement = question.stock.step.context.wording, question.statement
    names = {*map(t.name_of, t.variables_of(statement))}
    ranged = frozenset[str]().union(*map(symbols_in, wording.conditions))
    is_general = names <= wording.general & ranged and not statement.symbols
    return is_general and wording.gives_only_ranges and not _may_be_narrowed(question)


def fails_at_a_stated_corner(prover: Prover, question: Question) -> bool:
    """Nobody writes "for t <= 1/2" of a bound that is meant only for smaller t."""
    wording, statement = question.stock.step.context.wording, question.statement
    if statement.symbols or question.read.opaque or not wording.gives_only_ranges:
        return False
    own = {*map(shape, wording.conditions)}
    stated = [h for h, p in question.given.items() if p.fact and shape(p.fact.tokens) in own]
    if not stated or _may_be_narrowed(question):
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
    grounds = question.stock.step.context.wording.grounds
    return grounds == "a classical inequality" and not _may_be_narrowed(question)


def _may_be_narrowed(question: Question) -> bool:
    """By what was not read, or by a bound such as n >= n_0, which can be met at will."""
    step, own = question.stock.step, question.statement.free
    symbols = symbols_in(step.tokens)
    hypotheses = question.stock.near(symbols, ["hypothesis"])
    bounds = (p.term for p in hypotheses if p.term.op in ("<", "<=", ">", ">="))
    if any(bound.free & own and bound.free - own for bound in bounds):
        return True
    known = {"".join(p.fact.text.split()) for p in hypotheses if p.fact}
    unread = (u for u in step.context.unread if "".join(u.text.split()) not in known)
    return any(words.is_near and _may_narrow(words, symbols) for words in unread)


def _may_narrow(unread: Unread, symbols: frozenset[str]) -> bool:
    if adds_to_formulas(_FORMULA.sub(" R ", unread.text)):
        return not unread.symbols or not unread.symbols.isdisjoint(symbols)
    return len(unread.symbols) <= _MOST_IN_A_RANGE and not unread.symbols.isdisjoint(symbols)


def relations_in(question: Question) -> list[Premise]:
    """The chosen premises that say more than a sign, a range or a name's meaning."""
    return [p for p in question.chosen if not (p.unfolds or p.is_bound or p.kind == "need")]
