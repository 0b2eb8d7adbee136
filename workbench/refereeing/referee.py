"""From a step of a paper to what the kernel is to check."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from workbench.document.step import PaperStep
from workbench.formulas.decimals import WITHIN_ROUNDING
from workbench.formulas.dependence import MAY_BE_STALE
from workbench.formulas.unaided import StepReader
from workbench.formulas.unaided.vectors import MAY_BE_A_LIST
from workbench.kernel import term as t
from workbench.kernel.check import deep_recursion
from workbench.kernel.errors import NotationError, Rejected
from workbench.refereeing import accusing, advice
from workbench.refereeing.coarsening import coarsened
from workbench.refereeing.excuses import holds_at_the_value_reached, may_hold_otherwise
from workbench.refereeing.finding import Finding, Repair
from workbench.refereeing.gaps import ON_PURPOSE, gap_in_reading, remote_formula
from workbench.refereeing.mending import mended
from workbench.refereeing.outright import relations_in
from workbench.refereeing.premises import Premise, Stock
from workbench.refereeing.question import Question
from workbench.refereeing.selection import Selection
from workbench.refereeing.settling import settled
from workbench.refereeing.source_edits import pasted
from workbench.refereeing.termwise import termwise
from workbench.refereeing.thresholds import with_thresholds
from workbench.refereeing.writing import Statement
from workbench.search.certify import new_prover
from workbench.search.prover import OutOfTime, Prover

_USUAL_SECONDS = 10
_SHARE_FOR_SEARCH = 0.8
_EFFORT_TERMWISE = _EFFORT_EVENTUALLY = 0.5
_MOST_PREMISES = 5
_EXCUSES = frozenset({WITHIN_ROUNDING, MAY_BE_STALE, MAY_BE_A_LIST})
_TO_SETTLE, _MOST_WORK = 2_200, 4_200


def referee(step: PaperStep, seconds: float) -> Finding:
    """The work is counted, so `seconds` is a backstop. More than usual asks for more work."""
    with deep_recursion():
        try:
            reader = StepReader(step)
            question = Question(Stock(step, reader), reader.claim())
            plain = Statement(question, {}).finding()
        except (NotationError, Rejected) as error:
            return advice.unread(error)
        prover = new_prover(seconds * _SHARE_FOR_SEARCH)
        try:
            effort = max(1, seconds / _USUAL_SECONDS)
            decide = partial(_decided, prover, question, plain, effort)
            spent = replace(plain, reason="The work that one step may take ran out.")
            return prover.briefly(decide, _MOST_WORK * effort) or spent
        except OutOfTime:
            return replace(plain, reason="Time ran out.")
        except (NotationError, Rejected) as error:
            return replace(plain, reason=f"It cannot be put with its hypotheses: {error}.")


def _decided(prover: Prover, question: Question, plain: Finding, effort: float) -> Finding:
    selection = Selection(prover, question)
    compares_series = question.read.term.op != "==" and termwise(question.read.term)
    work = _TO_SETTLE * effort / (2 if compares_series else 1)
    if proof := prover.briefly(partial(settled, prover, selection, effort), work):
        if finding := Statement(proof.question, proof.given).proved(prover, proof):
            return finding
    if finding := _proved_termwise(prover, question):
        return finding
    if eventual := with_thresholds(question):
        far_out = Selection(prover, eventual)
        if proof := settled(prover, far_out, _EFFORT_EVENTUALLY):
            if finding := Statement(proof.question, proof.given).proved(prover, proof):
                return finding
        if far_out.failure is None:
            return advice.open_step(plain, selection.question)
    is_false, gap = selection.failure is not None, None
    if is_false or selection.fall_back():
        gap = gap_in_reading(selection.question)
        near = _uncrowded(prover, selection, question) if gap else selection
        if finding := _suspected(prover, near, gap):
            return finding
    if finding := _suspected_coarsely(prover, question):
        return finding
    if is_false:
        return advice.seems_false(plain, selection, gap)
    return advice.open_step(plain, selection.question)


def _suspected_coarsely(prover: Prover, question: Question) -> Finding | None:
    if question.stock.step.doubt or not (coarse := coarsened(question)):
        return None
    selection = Selection(prover, coarse, reaches_out=False)
    if not selection.tie_loose_ends():
        return None
    return _suspected(prover, selection, "some of its terms stand as unknowns")


def _uncrowded(prover: Prover, selection: Selection, question: Question) -> Selection:
    """With many premises each look is slow, and a repair needs only those on its own symbols."""
    chosen = selection.question.chosen
    is_obscured = any(premise.unfolds and premise.is_opaque for premise in chosen)
    if len(relations_in(selection.question)) <= _MOST_PREMISES and not is_obscured:
        return selection
    near = Selection(prover, question, reaches_out=False)
    return selection if near.advance() else near


def _proved_termwise(prover: Prover, question: Question) -> Finding | None:
    if not (statement := termwise(question.read.term)):
        return None
    sides = question.read.term.args
    question = replace(question, read=replace(question.read, term=statement))
    if not (proof := settled(prover, Selection(prover, question), _EFFORT_TERMWISE)):
        return None
    # The bodies agree. The step itself follows only if both of its sides have a value.
    exist = (t.call("defined", proof.question.written_out(side)) for side in sides)
    given = proof.given | {need: Premise("need", need) for need in exist}
    return Statement(proof.question, given).proved(prover, proof)


def _suspected(prover: Prover, selection: Selection, gap: str | None) -> Finding | None:
    question = selection.question
    is_in_doubt = question.stock.step.doubt or _EXCUSES.intersection(question.read.guesses)
    if is_in_doubt or gap == ON_PURPOSE or may_hold_otherwise(prover, question):
        return None
    candidate, proof = mended(prover, selection, slips_only=bool(gap)) or (None, None)
    if gap and (not proof or remote_formula(proof.given.values(), proof.question)):
        return None
    if not (candidate and candidate.mends) and holds_at_the_value_reached(prover, question):
        return None
    whole, counterexample = accusing.in_force(selection, proof), None
    if selection.reaches_out:
        counterexample = accusing.counterexample_to(prover, whole.claim, selection.failure)
    if not counterexample and gap and proof:
        whole = accusing.about_its_symbols(whole, proof.question)
        counterexample = accusing.counterexample_to(prover, whole.claim, selection.failure)
    if not counterexample:
        return None
    if candidate and proof:
        repaired = replace(whole, read=candidate.question.read)
        statement = Statement(whole, whole.given, repaired.statement)
        if finding := statement.suspect(prover, counterexample, proof):
            edit = candidate.edit
            repair = Repair(pasted(whole.stock.step, edit), edit.change, candidate.mends)
            return replace(finding, repair=repair)
    return None if gap else Statement(whole, whole.given).suspect(prover, counterexample, None)
