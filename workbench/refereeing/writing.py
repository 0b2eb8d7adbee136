"""A step and its hypotheses in the notation, which is what the kernel reads and what is saved."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from workbench.authoring.formula import Formula, PaperSetting
from workbench.derived import rules
from workbench.derived.encoding import encode
from workbench.formulas.typeset import typeset
from workbench.formulas.untidy import as_latex
from workbench.kernel import term as t
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import open_claim, repaired
from workbench.kernel.claim import Claim
from workbench.kernel.term import Term
from workbench.refereeing.accusing import counterexample_to
from workbench.refereeing.finding import Finding
from workbench.refereeing.premises import Premise
from workbench.refereeing.proving import Proven, fits
from workbench.refereeing.question import Question
from workbench.search.certify import proof_of, with_example
from workbench.search.prover import Prover

_WORK = 600


@dataclass(frozen=True)
class Statement:
    """Reading the text back may rename or regroup terms, and then a certificate is sought anew."""

    question: Question
    given: Mapping[Term, Premise]
    repair: Term | None = None

    @cached_property
    def formula(self) -> Formula:
        terms = [*self.given, *filter(None, [self.repair])]
        reading = self.question.stock.reader.written(self.question.statement, terms)
        count = len(reading.given) - len(terms)
        declarations, texts = reading.given[:count], reading.given[count:]
        kinds = [
            (text, premise.kind) for text, premise in zip(texts, self.given.values(), strict=False)
        ]

        def of_kind(*wanted: str) -> tuple[str, ...]:
            return tuple(text for text, kind in kinds if kind in wanted)

        lists = of_kind("statement"), of_kind("need"), of_kind("presumed")
        return Formula(
            reading.statement,
            (*declarations, *of_kind("implied", "hypothesis", "definition")),
            depends_on=reading.depends_on,
            setting=PaperSetting(*lists, texts[-1] if self.repair else None),
        )

    @cached_property
    def claim(self) -> Claim:
        return self.formula.read()

    def proved(self, prover: Prover, draft: Proven) -> Finding | None:
        claim = self.claim
        if not (proof := _proof(prover, claim, draft)):
            return None
        if not fits(prover, claim, proof, example=True):
            is_excused = self.question.stock.step.context.seeks_contradiction
            bare = replace(proof, example=None) if is_excused else None
            proof = with_example(prover, claim, proof) or bare
        return self.finding(proof) if proof else None

    def suspect(self, prover: Prover, draft: Certificate, mended: Proven | None) -> Finding | None:
        claim = self.claim
        found = draft if fits(prover, claim, draft) else counterexample_to(prover, claim)
        if found and mended and (other := repaired(claim)):
            proof = _proof_of_repair(prover, other, mended)
            found = proof and replace(found, repair=replace(proof, example=None))
        return self.finding(found) if found else None

    def finding(self, certificate: Certificate | None = None) -> Finding:
        question = self.question
        premises = [
            *(premise for premise in question.chosen if premise.unfolds),
            *self.given.values(),
        ]
        facts = {
            (premise.fact.at, premise.fact.text): premise.fact
            for premise in premises
            if premise.fact
        }
        names = {*map(t.name_of, t.variables_of(question.statement, *self.given))}
        opaque = {
            name: as_latex(tokens)
            for read in question.reads
            for name, tokens in read.opaque.items()
            if name in names
        }
        opaque |= {t.name_of(name.value): typeset(term) for term, name in question.hidden}
        data = None
        if certificate:
            data = json.dumps(encode(self.claim, certificate), separators=(",", ":"))
        return Finding(self.formula, data, used=tuple(facts.values()), opaque=opaque)


def _proof_of_repair(prover: Prover, claim: Claim, draft: Proven) -> Certificate | None:
    """The claim has all that is in force, most of which would only distract a search."""
    if fits(prover, claim, draft.certificate):
        return draft.certificate
    lean = Statement(draft.question, draft.given).claim
    if (found := _proof(prover, lean, draft)) and not claim.is_asymptotic:
        (goal,), (own,) = (open_claim(each, found)[0] for each in (claim, lean))
        forget = rules.forget(*(h for h in goal.hypotheses if h not in own.hypotheses))
        found = replace(found, proofs=(forget.proved_by(*found.proofs),))
    return found if found and fits(prover, claim, found) else _proof(prover, claim, draft)


def _proof(prover: Prover, claim: Claim, draft: Proven) -> Certificate | None:
    if fits(prover, claim, draft.certificate):
        return draft.certificate
    prover.level = draft.level
    return prover.briefly(partial(proof_of, prover, claim), _WORK)
