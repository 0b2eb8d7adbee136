"""A counterexample that the kernel accepts, and that meets all that the text has in force."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.kernel import term as t
from workbench.kernel.certificate import Certificate
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected
from workbench.kernel.models import Values
from workbench.kernel.term import Term
from workbench.refereeing import probing
from workbench.refereeing.question import Question
from workbench.refereeing.relevance import bridges, candidates
from workbench.refereeing.selection import Selection
from workbench.search.prover import Prover
from workbench.search.refutation.objects import Counterexamples
from workbench.search.refutation.witness import Refuter
from workbench.search.unknowns.atoms import has_unknowns

_WORK = 500
_REACH = 2  # how many premises may lie between the step and one that is met


def in_force(selection: Selection, *also: Question) -> Question:
    """With every premise that could rule a counterexample out."""
    wanted = [premise for each in also for premise in each.chosen]
    wanted += [premise for premise in selection.set_aside if premise.kind != "need"]
    question = selection.question.adding(*wanted, *selection.needs())
    for _ in range(_REACH):
        offered = [*candidates(question)]
        relations = bridges(question, [premise for premise in offered if not premise.unfolds])
        question = question.adding(*relations, *(premise for premise in offered if premise.unfolds))
    return question


def about_its_symbols(whole: Question, repaired: Question) -> Question:
    """Without the statements that speak of more than the step and the proof of its repair do."""
    own = repaired.variables.union(*map(t.variables_of, repaired.values.values()))
    said = (p for p in whole.chosen if p.kind in ("statement", "definition") and not p.unfolds)
    further = [premise for premise in said if not premise.variables <= own]
    question = whole.without(*further)
    reached = t.variables_of(*question.given, question.statement)
    return question.without(
        *(p for p in question.chosen if p.kind == "need" and not p.variables <= reached)
    )


def counterexample_to(
    prover: Prover, claim: Claim, failure: Values | None = None
) -> Certificate | None:
    """Only a false relation counts: that its terms are defined goes unsaid."""
    prover.level = 0
    attempts: list[Callable[[], Certificate | None]] = [partial(_in_a_model, prover, claim, {})]
    if numbers := {x: failure[x][0] for x in claim.statement.free if failure and x in failure}:
        attempts.append(partial(_in_a_model, prover, claim, numbers))
    attempts.append(partial(_at_an_edge, prover, claim))
    if not has_unknowns(claim.statement, *claim.given) and not claim.is_asymptotic:
        refuter = Refuter(prover, claim)
        attempts += [refuter.quickly, refuter.briefly]
    for attempt in attempts:
        with suppress(Rejected):
            found = prover.for_so_long(attempt, _WORK)
            if found and found.kind == "counterexample":
                return found
    return None


def _at_an_edge(prover: Prover, claim: Claim) -> Certificate | None:
    values = probing.failure_at_an_edge(prover, claim, _WORK / 8)
    search = Counterexamples(prover, claim.without_outer_quantifiers())
    return None if values is None else search.certified(values)


def _in_a_model(prover: Prover, claim: Claim, numbers: Mapping[str, Term]) -> Certificate | None:
    """The step's own numbers may be fixed, which leaves only the premises to be met."""
    hints, prover.hints = prover.hints, replace(prover.hints, witness=numbers)
    try:
        return Counterexamples(prover, claim.without_outer_quantifiers()).within(_WORK / 2)
    finally:
        prover.hints = hints
