"""A proof of a step, with a model of its hypotheses, and with no more of them than it uses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from workbench.kernel.certificate import Certificate, Proof
from workbench.kernel.check import open_claim, open_example, reduce
from workbench.kernel.claim import Claim
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.refereeing import unsaid
from workbench.refereeing.premises import Premise
from workbench.refereeing.question import Question
from workbench.search.certify import proof_of, with_example
from workbench.search.prover import Prover

_FIRST_TO_GO = ("statement", "need", "presumed", "hypothesis", "definition")
_WORK_FOR_PRUNING = 150


@dataclass(frozen=True)
class Proven:
    question: Question
    given: dict[Term, Premise]
    certificate: Certificate
    level: int = 0  # of the search that found it

    @property
    def claim(self) -> Claim:
        return Claim(self.question.statement, tuple(self.given))

    def with_model(self, prover: Prover) -> Proven | None:
        """None if the hypotheses may contradict each other."""
        # A proof in hand is worth finishing, and this search has a limit of its own.
        start, pause, prover.pause = prover.work, prover.pause, inf
        try:
            found = with_example(prover, self.claim, self.certificate)
        finally:
            prover.pause = pause + prover.work - start
        return replace(self, certificate=found) if found else None


def proven(prover: Prover, question: Question, work: float, level: int = 0) -> Proven | None:
    prover.level = level
    claim, found = question.claim, None
    with suppress(Rejected):
        found = prover.for_so_long(partial(proof_of, prover, claim), work)
    return _pruned(prover, Proven(question, question.given, found, level)) if found else None


def _pruned(prover: Prover, proof: Proven) -> Proven:
    """The same certificate is offered to the kernel's rules with fewer hypotheses."""
    last = prover.work + _WORK_FOR_PRUNING
    for kind in _FIRST_TO_GO:
        own = [term for term, premise in proof.given.items() if premise.kind == kind]
        if own[1:] and (lean := _replayed(prover, proof, dict.fromkeys(own))):
            proof = lean
            continue
        for term in own[::-1]:
            others = [None, *unsaid.weaker(term)] if kind == "need" else [None]
            tries = (_replayed(prover, proof, {term: other}) for other in others)
            proof = next(filter(None, tries), proof) if prover.work < last else proof
    return proof


def _replayed(prover: Prover, proof: Proven, changes: dict[Term, Term | None]) -> Proven | None:
    given = {new: p for old, p in proof.given.items() if (new := changes.get(old, old))}
    lean = replace(proof, given=given)
    return lean if fits(prover, lean.claim, lean.certificate) else None


def fits(prover: Prover, claim: Claim, certificate: Certificate, *, example: bool = False) -> bool:
    """Whether the rules accept it, or its example. This is no verdict."""
    if not (part := certificate.example if example else certificate):
        return False
    with suppress(Rejected, NotationError):
        goals = open_example(claim, part) if example else open_claim(claim, part)[0]
        return all(_steps_fit(prover, tuple(goals), part.proofs, set()))
    return False


def _steps_fit(
    prover: Prover, goals: tuple[Goal, ...], proofs: tuple[Proof, ...], seen: set[object]
) -> Iterator[bool]:
    yield len(goals) == len(proofs)
    for goal, step in zip(goals, proofs, strict=True):
        if (goal, step) not in seen:
            seen.add((goal, step))
            prover.tick()
            prover.work += 0.5
            yield from _steps_fit(prover, reduce(goal, step.rule, step.args, ()), step.proofs, seen)
