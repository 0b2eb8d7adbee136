"""What the text may say of a step's symbols, beyond what was read."""

from __future__ import annotations

import re
from collections.abc import Iterable

from workbench.document.step import Fact, PaperStep
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text, has_sign, pieces
from workbench.formulas.untidy import shape
from workbench.kernel import term as t
from workbench.refereeing.edit import Link
from workbench.refereeing.outright import is_claimed_for_all
from workbench.refereeing.premises import Premise, opened
from workbench.refereeing.question import Question
from workbench.refereeing.relevance import lopsided

_SHORTEST = 3  # tokens, as in 0 = 1
ON_PURPOSE = "it may be false on purpose"
_BARE_NUMBERS = re.compile(r"0=-?\d+|-?\d+=0")
_SUPPOSES = re.compile(r"(?:now,? )?(?:suppose|assume|if)\b")


def gap_in_reading(question: Question) -> str | None:
    """None if a counterexample needs no repair to be believed."""
    step, statement = question.stock.step, question.statement
    if step.doubt:
        return step.doubt
    if _BARE_NUMBERS.fullmatch(flat_text(step.tokens)) or _returns_to_its_start(step):
        return ON_PURPOSE
    for read in question.reads:
        for doubt in read.guesses:
            return doubt
    if all(side.op == "num" for side in statement.args) and len(step.tokens) <= _SHORTEST:
        return "nobody writes it by a slip"
    if not t.variables_of(question.read.term):
        return "the proof seeks a contradiction" if may_be_absurd(question) else None
    if gap := unread_words(question):
        return gap
    if any(read.opaque for read in question.reads):
        return "it holds a term that was not understood"
    if may_be_absurd(question):
        return "the proof seeks a contradiction"
    if remote := remote_formula(question.given.values(), question):
        return f"the formula at {remote.at.place} may be about something else"
    if step.context.is_cut_short:
        return "not all earlier statements were taken into account"
    if is_claimed_for_all(question):
        return None
    if lopsided(question) or statement.symbols:
        return "the text may tie its symbols together"
    is_calculation = statement.op == "==" and (
        step.before or step.after or "lambda" in statement.ops
    )
    return None if is_calculation else "it may be meant for some values only"


def _returns_to_its_start(step: PaperStep) -> bool:
    r"""As `d = e \le d/2` does, to show that d is 0."""
    if not (step.before and Link(step.tokens).is_inequality):
        return False
    start, end = Link(step.before).sides()[0], Link(step.tokens).sides()[-1]
    is_a_multiple = len(end) > len(start) and not has_sign(pieces(end), "+-")
    return is_a_multiple and bool(symbols_in(start)) and shape(end[-len(start) :]) == shape(start)


def unread_words(question: Question) -> str | None:
    stock = question.stock
    definitions = (p.fact.symbols for p in question.chosen if p.unfolds and p.fact)
    symbols = symbols_in(stock.step.tokens).union(*definitions)
    for words in stock.step.context.unread:
        if not words.symbols or words.symbols & symbols:
            return f"what {words.at.place} says was not understood"
    for fact in stock.unreadable:
        if fact.symbols & symbols:
            return f"the formula at {fact.at.place} was not read"
    return None


def remote_formula(used: Iterable[Premise], question: Question) -> Fact | None:
    """Among these, and the definitions that are written out.

    One in the step's own row counts too, since the two may make up a system.
    """
    step = question.stock.step
    premises = (*used, *(premise for premise in question.chosen if premise.unfolds))
    for premise in premises:
        if not (fact := premise.fact):
            continue
        is_an_equation = premise.unfolds or opened(premise.term)[2].op == "=="
        if fact.is_remote and (is_an_equation or fact.kind == "statement"):
            return fact
        is_beside = is_an_equation and fact.kind == "statement" and fact.at.place == step.at.place
        if is_beside and not (step.is_inline or fact.is_cited or step.before):
            return fact
    return None


def may_be_absurd(question: Question) -> bool:
    context = question.stock.step.context
    return context.seeks_contradiction or context.is_before_contradiction


def supposes_in_words(question: Question) -> bool:
    unread = question.stock.step.context.unread
    return any(words.is_near and _SUPPOSES.match(words.text) for words in unread)
