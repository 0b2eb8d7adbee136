"""Less likely readings in which a step that seems false would hold."""

from __future__ import annotations

from workbench.formulas.mentions import symbols_in
from workbench.kernel import term as t
from workbench.kernel.term import Term
from workbench.refereeing.coarsening import coarsened
from workbench.refereeing.edit import Link
from workbench.refereeing.outright import is_claimed_for_all
from workbench.refereeing.premises import Premise, Stock
from workbench.refereeing.question import Question
from workbench.refereeing.relevance import if_meant_for_all
from workbench.refereeing.selection import Selection
from workbench.refereeing.unsaid import bounded_in_size, contractions
from workbench.search.prover import Prover


def may_hold_otherwise(prover: Prover, question: Question) -> bool:
    """With logarithms to the base 2, x(t) = t^2 said of every t, or a narrower range."""
    stock = question.stock
    if general := [*if_meant_for_all(question)]:
        wider = question.adding_what_fits(*general)
        if Selection(prover, wider, reaches_out=False).failure is None:
            return True
    if ranges := _unsaid_ranges(question):
        narrower = question.adding_what_fits(*(Premise("need", each) for each in ranges))
        if Selection(prover, narrower, reaches_out=False).failure is None:
            return True
    rivals = (Question(Stock(stock.step, r), r.claim()) for r in stock.reader.rivals())
    if question.hidden:
        coarse = (Selection(prover, coarsened(r) or r, reaches_out=False) for r in rivals)
        return not all(selection.tie_loose_ends() for selection in coarse)
    return any(Selection(prover, rival, reaches_out=False).advance() for rival in rivals)


def _unsaid_ranges(question: Question) -> list[Term]:
    """A rate 1 - u is positive, and an equation with |x| may be the case of a negative x."""
    if question.statement.op != "==":
        return [*contractions(t.both(*question.given))]
    stated = (p.term for p in (*question.bounds, *question.chosen) if p.kind != "need")
    barred = bounded_in_size([question.statement]) & question.statement.free - t.both(*stated).free
    return [] if is_claimed_for_all(question) else [t.rel(t.var(x), "<", 0) for x in sorted(barred)]


def holds_at_the_value_reached(prover: Prover, question: Question) -> bool:
    """In `|1/a| = |a| = 1`, the second link tells why the first holds."""
    after = question.stock.step.after
    if not after or symbols_in(Link(after).sides()[-1]) or not question.statement.free:
        return False
    if not (read := question.stock.reader.edited(after)) or read.term.op != "==":
        return False
    known = question.adding_what_fits(Premise("presumed", read.term, read=read))
    return Selection(prover, known, reaches_out=False).failure is None
