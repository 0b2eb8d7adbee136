"""Chooses a step's premises: find where it fails, add a fact that rules that out, and repeat."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from workbench.kernel import term as t
from workbench.kernel.errors import Rejected
from workbench.kernel.models import Model, Values
from workbench.kernel.term import Term
from workbench.refereeing import probing, unsaid
from workbench.refereeing.premises import Premise, opened
from workbench.refereeing.question import Question
from workbench.refereeing.recursions import in_full_if_spanned, is_unrolled, special_cases
from workbench.refereeing.relevance import (
    Relevance,
    at_every_point,
    bridges,
    candidates,
    loose,
    lopsided,
)
from workbench.search.prover import Prover

LOOK = 12  # the work of one look for a failure
_MOST_ROUNDS = 14
_MOST_AT_ONCE = 8
_MOST_WITH_DEFINITIONS = 2


class Selection:
    """`failure` is where `question` still seems to fail, if anywhere.

    Unless it `reaches_out`, it takes no premise that only might bear on a failure.
    """

    def __init__(self, prover: Prover, question: Question, *, reaches_out: bool = True) -> None:
        self.prover, self.question, self.reaches_out = prover, question, reaches_out
        self.failure = probing.failure(prover, question.claim, LOOK)
        self.set_aside: list[Premise] = []  # they leave the others no model
        self._added: list[list[Premise]] = []
        self._earlier: list[Values] = []  # the failure before each of those additions
        self._lean_failure: tuple[Question, Values] | None = None
        self._rounds = 0

    def advance(self) -> bool:
        """Adds premises until no failure is found. Says whether that came about."""
        while self.failure is not None and self._rounds < _MOST_ROUNDS:
            self._rounds += 1
            if not (more := self._against(self.failure)):
                return False
            self._add(more)
        return self.failure is None

    def tie_loose_ends(self) -> bool:
        """Adds premises until each unknown of one side alone has one, and the step still fails."""
        while self.failure is not None and loose(self.question) and self._rounds < _MOST_ROUNDS:
            self._rounds += 1
            if not (more := self._against(self.failure)):
                return False
            self._add(more)
        return self.failure is not None and not loose(self.question)

    def _add(self, premises: list[Premise]) -> None:
        wider = self.question.adding_what_fits(*premises)
        added = [] if wider.is_too_large else [p for p in premises if p in wider.chosen]
        self.set_aside += [premise for premise in premises if premise not in added]
        if added:
            earlier, failure = self.failure or {}, None
            if not any(_seems_to_hold(wider, p, Model(earlier)) is False for p in added):
                failure = probing.failure_near(self.prover, wider.claim, earlier, 3 * LOOK)
            if failure is None:
                failure = probing.failure(self.prover, wider.claim, LOOK)
            self.question, self.failure = wider, failure
            self._earlier.append(earlier)
            self._added.append(added)

    def look_harder(self, lean: Question) -> bool:
        """Says whether a longer look finds a failure after all. It is easier with few premises."""
        if (found := self._harder(lean)) is not None:
            self._lean_failure = self._lean_failure or (lean, found)
            is_same = lean.chosen == self.question.chosen
            self.failure = found if is_same else self._harder(self.question)
        return self.failure is not None

    def _harder(self, question: Question) -> Values | None:
        found = probing.failure_at_an_edge(self.prover, question.claim, LOOK)
        return probing.failure(self.prover, question.claim, 8 * LOOK) if found is None else found

    def retreat(self) -> bool:
        """Sets aside the last premises that were added, if there are any."""
        if not self._added:
            return False
        self.set_aside += (last := self._added.pop())
        self.question = self.question.without(*last)
        self.failure = self._earlier.pop()
        return True

    def fall_back(self) -> bool:
        """To a failure with fewer premises, since the others may only be hard to meet."""
        if self._lean_failure:
            lean, self.failure = self._lean_failure
            self.set_aside += [p for p in self.question.chosen if p not in lean.chosen]
            self.question = lean
            return True
        is_blind = self._added and probing.success(self.prover, self.question.claim, LOOK) is None
        return bool(is_blind) and self.retreat()

    def with_what_the_failure_meets(self) -> Question:
        """Those premises did not rule it out, but a repaired step may need them."""
        question, model = self.question, Model(self.failure or {})
        offered = (p for p in self.candidates() if not p.unfolds and not p.is_general)
        inside = (p for p in offered if p.variables <= question.variables)
        met = (p for p in inside if _seems_to_hold(question, p, model))
        return question.adding_what_fits(*islice(met, _MOST_AT_ONCE))

    def leanest(self) -> Question:
        """Without the premises whose absence brings no failure back."""
        question = self.question.without(*special_cases(self.question))
        doubtful = question.chosen[: -1 if self._added and len(self._added[-1]) == 1 else None]
        # A bound on just the step's terms may leave so narrow a gap that no look finds it.
        own = t.variables_of(question.statement)
        doubtful = tuple(p for p in doubtful if p.unfolds or p.kind == "need" or p.variables != own)
        if is_unrolled(question):  # No look shows that an induction needs a whole number.
            doubtful = tuple(p for p in doubtful if "integer" not in p.term.ops or p.kind != "need")
        for premise in sorted(doubtful, key=lambda premise: premise.kind == "statement")[::-1]:
            fewer = question.without(premise)
            if fewer.is_well_formed and probing.failure(self.prover, fewer.claim, LOOK) is None:
                question = fewer
        return question

    def _against(self, failure: Values) -> list[Premise]:
        """What may rule out this failure, the likeliest kind only."""
        question, model = self.question, Model(failure)
        offered, relevance = self.candidates(), Relevance(question)
        definitions = [p for p in offered if p.unfolds and (self.reaches_out or not p.is_opaque)]
        one_sided = [p for p in definitions if p.unfolds and p.unfolds[0] in lopsided(question)]
        about_all = filter(relevance.is_about_all, offered if self.reaches_out else ())
        if found := self._with_its_definitions(about_all, model):
            return found
        undetermined = []
        for premise in sorted((p for p in offered if not p.unfolds), key=relevance.rank):
            if one_sided and relevance.novelty(premise):
                break
            holds = _seems_to_hold(question, premise, model)
            if holds is False:
                if (whole := in_full_if_spanned(question, premise)) and whole not in self.set_aside:
                    return [whole, *self.indices()[:1]]
                return [premise]
            undetermined += [premise] * (holds is None and self.reaches_out)
        if found := one_sided or definitions or bridges(question, undetermined):
            return found[:_MOST_AT_ONCE]
        everywhere = (p for p in at_every_point(question) if p not in self.set_aside)
        if found := [p for p in everywhere if not _seems_to_hold(question, p, model)]:
            return found[:1]
        broken = (p for p in self.needs() if _seems_to_hold(question, p, model) is False)
        return [*islice(broken, 1)]

    def _with_its_definitions(self, premises: Iterable[Premise], model: Model) -> list[Premise]:
        """One that the failure breaks, once the names that it brings in are written out."""
        for premise in islice((p for p in premises if not p.unfolds), _MOST_WITH_DEFINITIONS):
            new = premise.variables - self.question.variables
            if new and (wider := self.question.adding(premise)).is_well_formed:
                definitions = [p for p in wider.others if p.unfolds and p.unfolds[0] in new]
                if (
                    definitions
                    and _seems_to_hold(wider.adding(*definitions), premise, model) is False
                ):
                    return [*definitions, premise]
        return []

    def candidates(self) -> list[Premise]:
        return [p for p in candidates(self.question) if p not in self.set_aside]

    def needs(self) -> list[Premise]:
        """What goes unsaid beyond the signs of numbers, and is not yet chosen."""
        stated, whole = self._stated()
        said = [*stated, *(premise.term for premise in self.question.hypotheses)]
        values = (*unsaid.signs_of_values(whole, said), *unsaid.whole_ends(self.question.statement))
        return [*self._new(values), *self.indices()]

    def under_logarithms(self) -> list[Premise]:
        stated, _ = self._stated()
        said = [*stated, *(premise.term for premise in self.question.hypotheses)]
        return self._new(unsaid.signs_under_logarithms(self.question.statement, said))

    def indices(self) -> list[Premise]:
        stated, whole = self._stated()
        return self._new(unsaid.indices(whole.free, stated))

    def _stated(self) -> tuple[list[Term], Term]:
        stated = [term for term, premise in self.question.given.items() if premise.kind != "need"]
        return stated, t.both(self.question.statement, *stated)

    def _new(self, needs: Iterable[Term]) -> list[Premise]:
        signless = self.question.signless
        found = (Premise("need", n) for n in dict.fromkeys(needs) if _subject(n) not in signless)
        return [p for p in found if p not in (*self.question.chosen, *self.set_aside)]


def _subject(need: Term) -> str:
    return t.name_of(t.conjuncts(opened(need)[2])[0].args[0].value)


def _seems_to_hold(question: Question, premise: Premise, model: Model) -> bool | None:
    with suppress(Rejected):
        return probing.seems_to_hold(question.written_out(premise.term), model)
    return None
