"""Finds the smallest edit that makes a false step provable."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice

from workbench.document.step import Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.unaided import Read
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.models import Model, Values
from workbench.kernel.term import RELATIONS
from workbench.refereeing import probing
from workbench.refereeing.edit import Edit, Link
from workbench.refereeing.evidence import Evidence, only_reorders
from workbench.refereeing.outright import relations_in
from workbench.refereeing.proving import Proven
from workbench.refereeing.question import Question
from workbench.refereeing.relevance import by_relevance, loose
from workbench.refereeing.selection import LOOK, Selection
from workbench.refereeing.settling import is_hard_to_probe, settled
from workbench.refereeing.slips import edits
from workbench.refereeing.solved_numerals import solved_numerals
from workbench.search.prover import Prover

_SIDES = {"left": -1, "right": 1}
_MOST_EDITS = 800
_LIKELIEST = 30
_MOST_MOVES = 4
_MOST_PROOFS = 3
_MOST_LOOSE = 2
_MOST_SELECTIONS = 3
_WORK_FOR_EDITS = 500
_WORK_WITHOUT_PREMISES = 700


@dataclass(frozen=True)
class Candidate:
    """An edit after which no failure is found."""

    edit: Edit
    question: Question
    mends: int  # -1 or 1 if the link before or after fails too, and the edit mends that as well


def mended(
    prover: Prover, selection: Selection, *, slips_only: bool
) -> tuple[Candidate, Proven] | None:
    """Most slips are in plain calculations, where premises only slow the looks and blind them."""
    question, failure = selection.with_what_the_failure_meets(), selection.failure or {}
    relations = relations_in(question)
    mending = partial(Mending, prover, failure=failure, slips_only=slips_only)
    if relations and slips_only and not loose(bare := question.without(*relations)):
        if found := prover.briefly(mending(bare, lacks=False).best, _WORK_WITHOUT_PREMISES):
            return found
    return mending(question, lacks=bool(relations or selection.set_aside)).best()


class Mending:
    """With `slips_only`, a repair has to be evidence that the step is wrong.

    If the question `lacks` premises, any edit may choose its own.
    """

    def __init__(
        self, prover: Prover, question: Question, failure: Values, *, slips_only: bool, lacks: bool
    ) -> None:
        self.prover, self.question, self.slips_only = prover, question, slips_only
        self.evidence = Evidence(prover, question)
        self.step = question.stock.step
        self.failures = [Model(failure)]  # each screens the edits after it
        self._work_left: float = _WORK_FOR_EDITS * (1 if loose(question) else 2)
        self._lacks_premises, self._selections_left = lacks, _MOST_SELECTIONS

    def best(self) -> tuple[Candidate, Proven] | None:
        for number, candidate in enumerate(islice(self._ranked(), _MOST_PROOFS)):
            question, effort = candidate.question, 0.5 if number else 1
            if self.evidence.is_likely(candidate.edit):  # It is treated as a step in its own right.
                question, effort = replace(question, chosen=()), 1
            if proof := settled(self.prover, Selection(self.prover, question), effort):
                return candidate, proof
        return None

    def _ranked(self) -> Iterator[Candidate]:
        """One edit that mends two links is likelier than any that mends one."""
        others = []
        for candidate in self.candidates():
            if candidate.mends or not self._broken_neighbours:
                yield candidate
            else:
                others.append(candidate)
                self._work_left = min(self._work_left, _WORK_FOR_EDITS / 2)
        yield from others

    def candidates(self) -> Iterator[Candidate]:
        seen = {self.question.read.term}
        for edit in self._edits():
            if self.slips_only and self.question.statement.op == "==" and only_reorders(edit):
                return
            start, candidate = self.prover.work, None
            if (read := self._read(edit.tokens)) and read.term not in seen:
                seen.add(read.term)
                with suppress(Rejected):
                    candidate = self._candidate(edit, read)
            self._work_left -= self.prover.work - start
            yield from filter(None, [candidate])
            if self._work_left < 0:
                return

    def _candidate(self, edit: Edit, read: Read) -> Candidate | None:
        question, evidence = self.question, self.evidence
        is_telling = evidence.allows(edit) and evidence.keeps_unknowns(edit, read)
        known = {name for each in question.reads for name in each.opaque}
        may_mend_two = self._may_mend_two(edit) and evidence.keeps_opaque_terms(read)
        if self.slips_only and evidence.is_no_slip(edit, read):
            return None
        if edit.original.is_inequality:  # Two of those may each want a hypothesis.
            may_mend_two = may_mend_two and evidence.keeps_unknowns(edit, read)
        is_wanted = is_telling or not self.slips_only or may_mend_two
        if not (is_wanted and read.opaque.keys() <= known):
            return None
        edited = replace(question, read=read)
        is_likely = is_telling and evidence.is_likely(edit)
        if is_likely and is_hard_to_probe(edited.statement):
            is_borne_out = evidence.is_borne_out(edit, by_relevance(edited))
            return Candidate(edit, edited, 0) if is_borne_out else None
        if not all(probing.seems_to_hold(edited.statement, model) for model in self.failures):
            if not (is_likely and (wider := self._with_own_premises(edited))):
                return None
            edited = wider
        elif (other := probing.failure(self.prover, edited.claim, LOOK)) is not None:
            may_select = is_likely or (is_telling and self._lacks_premises)
            if not (may_select and (wider := self._with_own_premises(edited))):
                self.failures.insert(0, Model(other))
                return None
            edited = wider
        if may_mend_two and self._holds(edit.in_neighbour(self.step) or ()):
            mends = _SIDES[edit.side]
        elif not self.slips_only or (is_telling and self._is_borne_out(edit, edited)):
            mends = 0
        else:
            return None
        # A proof costs far more than a longer look.
        if (other := probing.failure(self.prover, edited.claim, 5 * LOOK)) is not None:
            self.failures.insert(0, Model(other))
            return None
        return Candidate(edit, edited, mends)

    def _with_own_premises(self, edited: Question) -> Question | None:
        """The premises that were hard to meet are missing, and the repaired step may need one."""
        if self._selections_left <= 0:
            return None
        self._selections_left -= 1
        selection = Selection(self.prover, edited)
        for _ in range(2):
            if not selection.advance():
                break
            if probing.success(self.prover, selection.question.claim, LOOK):
                return selection.question
            if not selection.retreat():
                break
        return None

    def _is_borne_out(self, edit: Edit, edited: Question) -> bool:
        """A side that the link before has reached rightly holds no slip."""
        if not self.evidence.is_borne_out(edit, edited):
            return False
        tokens = edit.in_neighbour(self.step) if edit.side == "left" else None
        return not (tokens and self._holds(self.step.before) and self._holds(tokens) is False)

    def _may_mend_two(self, edit: Edit) -> bool:
        is_slip = not edit.is_trivial and (edit.is_mistyping or not edit.original.is_inequality)
        return is_slip and _SIDES.get(edit.side) in self._broken_neighbours

    def _edits(self) -> Iterator[Edit]:
        if self.slips_only and not (self.evidence.is_possible or self._broken_neighbours):
            return
        listed = [*filter(self._could_help, islice(edits(self.step, self._sources), _MOST_EDITS))]
        changes = [edit for edit in listed if not edit.is_trivial]
        changes.sort(key=lambda edit: not self.evidence.restores_a_copy(edit))
        likeliest, solved = changes[:_LIKELIEST], filter(self._could_help, self._solved())
        is_a_bound = self.question.statement.op != "==" and self.evidence.is_outright
        yield from chain(solved, likeliest) if is_a_bound else chain(likeliest, solved)
        yield from sorted(changes[_LIKELIEST:], key=lambda edit: not self._may_mend_two(edit))
        yield from (edit for edit in listed if edit.is_trivial)

    @cached_property
    def _sources(self) -> list[Written]:
        """The formulas from which parts of the step may be copied."""
        return [*dict.fromkeys(p.fact.tokens for p in self.question.chosen if p.fact)]

    def _could_help(self, edit: Edit) -> bool:
        touched = symbols_in((*edit.within, *edit.splice.new))
        may_cancel = edit.kind in ("sign", "constant", "exponent", "index")
        if self._one_sided is not None and touched.isdisjoint(self._one_sided) and not may_cancel:
            return False
        return not self.slips_only or self.evidence.allows(edit) or self._may_mend_two(edit)

    @cached_property
    def _one_sided(self) -> frozenset[str] | None:
        """An equation with a symbol that nothing ties to its other side needs an edit there,
        or one that makes it cancel."""
        sides = [*map(symbols_in, Link(self.step.tokens).sides())]
        is_loose = self.slips_only and self.question.statement.op == "==" and loose(self.question)
        return sides[0] ^ sides[-1] if is_loose else None

    def _solved(self) -> Iterator[Edit]:
        """An inequality's numeral may have to move again, for each failure that is left."""
        op = self.question.statement.op
        if op == "==":
            yield from solved_numerals(self.question, self.failures[0], self._read)
        elif op in RELATIONS and (not self.slips_only or self.evidence.is_outright):
            for _ in range(_MOST_MOVES):
                failure = self.failures[0]
                yield from solved_numerals(self.question, failure, self._read)
                if failure is self.failures[0]:
                    return

    def _read(self, tokens: Written) -> Read | None:
        self.prover.tick()
        self.prover.work += 1 + self.question.read.term.size / 25
        return self.question.stock.reader.edited(tokens)

    def _neighbour(self, tokens: Written) -> Read | None:
        self.prover.work += 1 + self.question.read.term.size / 25
        with suppress(NotationError, Rejected):
            return self.question.stock.reader.claim(tokens)
        return None

    @cached_property
    def _broken_neighbours(self) -> set[int]:
        if self.slips_only and len(loose(self.question)) > _MOST_LOOSE:
            return set()
        links = {-1: self.step.before, 1: self.step.after}
        steps = {side: tokens for side, tokens in links.items() if not self._is_a_range(tokens)}
        return {side for side, tokens in steps.items() if self._holds(tokens) is False}

    def _is_a_range(self, tokens: Written) -> bool:
        """As d >= 1, which is known from elsewhere and fails here for that reason alone."""
        read = self._neighbour(tokens) if tokens else None
        return not read or (read.term.op != "==" and not any(x.args for x in read.term.args))

    def _holds(self, tokens: Written) -> bool | None:
        if read := self._neighbour(tokens):
            with suppress(Rejected, NotationError):
                question = Question(self.question.stock, read, neighbour=tokens)
                return Selection(self.prover, question).advance()
        return None
