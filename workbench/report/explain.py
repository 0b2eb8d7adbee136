"""A certificate as the proof that a mathematician would write. `proofs/` has the parts."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from workbench.authoring.formula import Formula
from workbench.derived import citations
from workbench.derived.encoding import encode
from workbench.kernel.certificate import Proof, read
from workbench.kernel.check import check, deep_recursion, open_claim
from workbench.kernel.claim import Claim
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.judgement import Judgement
from workbench.kernel.term import Term
from workbench.notation.conclusions import sides_of
from workbench.notation.explanation import Explanation
from workbench.notation.reader import Reader
from workbench.report.conclusion import reason_of
from workbench.report.counterexample import failing_link
from workbench.report.proofs import calculus, cases, computing, enclosures, functionals, letters
from workbench.report.proofs.draft import Line, length
from workbench.report.proofs.openings import outline
from workbench.report.proofs.printing import Printer
from workbench.report.proofs.sentences import Sentences
from workbench.report.proofs.tidying import Tidier
from workbench.report.proofs.writer import Writer
from workbench.search.shortening import shortened
from workbench.search.shortening.replaying import Replayer

_FORMS = calculus.FORMS | cases.FORMS | computing.FORMS | letters.FORMS
_FACT_FORMS = enclosures.FACT_FORMS | functionals.FACT_FORMS | letters.FACT_FORMS


def definitions_in(formula: Formula) -> list[Term]:
    """The equation of each abbreviation."""
    found = []
    reader = Reader(formula.let) if formula.constant else formula.reading().reader
    for head in formula.let:
        with suppress(NotationError):
            found.append(reader.definition(head.partition("(")[0].strip()))
    return found


def explain(
    claim: Claim, certificate: Any, definitions: Sequence[Term] = (), *, seconds: float = 0
) -> Explanation:
    """Raises `Rejected` unless the kernel accepts the certificate.

    Within `seconds`, a shorter proof is looked for. It is used if the kernel accepts that too.
    """
    with deep_recursion():
        lines, checks, judgement = draft(claim, certificate, seconds)
        sentences = Sentences(Printer(_tidier(claim), definitions), claim.statement, lines)
        steps, routine = sentences.numbered(lines), sentences.numbered(checks, None)
    conclusion = reason_of(judgement, sides_of(judgement))
    link = failing_link(claim, certificate) if judgement.sides else None
    notes = (f"The link that fails is {link.statement}.",) if link else ()
    return Explanation(conclusion, steps, routine, citations.cited(judgement), notes)


def draft(
    claim: Claim, certificate: Any, seconds: float
) -> tuple[list[Line], list[Line], Judgement]:
    """The lines to show, the routine checks, and the kernel's judgement on their proof."""
    # The writer asks for the goals of each step again, and finds them remembered.
    judgement = check(claim, certificate, hands_over=True)
    found, tidy = read(certificate), _tidier(claim)
    if seconds:
        with suppress(Rejected):
            measure = partial(_length, claim, tidy)
            shorter = encode(claim, shortened(claim, found, judgement, measure, seconds))
            judgement, found = check(claim, shorter, hands_over=True), read(shorter)
    writer = Writer(claim, _FORMS, _FACT_FORMS, tidy, Replayer(claim.premises, judgement.steps))
    parts = list(zip(open_claim(claim, found)[0], found.proofs, strict=True))
    return *outline(writer, judgement, parts), judgement


def _tidier(claim: Claim) -> Tidier:
    return Tidier([claim.statement, *claim.given])


def _length(claim: Claim, tidy: Tidier, goal: Goal, proof: Proof) -> float:
    return length(Writer(claim, _FORMS, _FACT_FORMS, tidy).lines(goal, proof))
