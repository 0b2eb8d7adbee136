"""Whether a repaired step is an earlier inequality rearranged, and the step that with a slip."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from workbench.document.step import Fact, PaperStep
from workbench.kernel import term as t
from workbench.kernel.term import Term, rel
from workbench.refereeing import probing
from workbench.refereeing.copies import flattened
from workbench.refereeing.edit import Edit, Link
from workbench.refereeing.gaps import unread_words
from workbench.refereeing.outright import relations_in
from workbench.refereeing.question import Question
from workbench.refereeing.selection import LOOK
from workbench.search.prover import Prover

_ORDERS = t.RELATIONS - {"==", "!="}
_LATEST = 2  # the last link of a chain, and its two ends


def last_statements(step: PaperStep) -> Iterator[Fact]:
    """If the step is said to rest on nothing else."""
    if step.context.wording.grounds in ("the last statement", "algebra"):
        yield from islice((f for f in step.context.facts if f.kind == "statement"), _LATEST)


def is_rearranged(prover: Prover, step: Question, edit: Edit, repaired: Question) -> bool:
    """Where the earlier one is an equation, so is the repaired step, and the step never holds.

    No range of the symbols could then make the step follow. A sharper result could, but that
    would be printed like the earlier one, and with its reason. After "rearranging", the step
    need only fail somewhere.
    """
    last = {*last_statements(step.stock.step)}
    sides = [*map(flattened, Link(edit.tokens).sides())]
    for premise in (p for p in relations_in(repaired) if p.fact in last and p.fact):
        assert premise.fact
        earlier = _order(repaired.written_out(premise.term))
        if not earlier or sides == [*map(flattened, Link(premise.fact.tokens).sides())]:
            continue
        lean = repaired.without(*relations_in(repaired)).adding(premise)
        tight = replace(lean.claim, given=(*lean.given, _as_equation(earlier)))
        mended, written = _order(lean.statement), _order(lean.written_out(step.read.term))
        if not (mended and written):
            return False
        wanted = [_as_equation(mended)]
        if step.stock.step.context.wording.grounds != "algebra" or unread_words(step):
            wanted.append(_or_degenerate(t.negate(written), written, mended))
        failures = (
            probing.failure(prover, replace(tight, statement=formula), 2 * LOOK) is not None
            for formula in (t.FALSE, *wanted)
        )
        if next(failures) and not any(failures):
            return True
    return False


def _order(formula: Term) -> Term | None:
    return formula if formula.op in _ORDERS else None


def _as_equation(order: Term) -> Term:
    return rel(order.args[0], "==", order.args[1])


def _or_degenerate(formula: Term, written: Term, mended: Term) -> Term:
    """Or the edit changes nothing, as where the edited term is 0."""
    same = rel(written.args[0] - written.args[1], "==", mended.args[0] - mended.args[1])
    return t.either(formula, same)
