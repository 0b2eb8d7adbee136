"""The one place where verdicts are made."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from workbench.kernel import asymptotic_claims, axioms, ball, facts, proving, refuting, smt
from workbench.kernel import term as t
from workbench.kernel.certificate import Certificate, Proof, read
from workbench.kernel.claim import Claim, needs_go_unsaid
from workbench.kernel.errors import NotationError, Rejected, require
from workbench.kernel.existence import presumed_by_premise, presumed_terms
from workbench.kernel.goal import Goal
from workbench.kernel.judgement import Judgement, Outcome
from workbench.kernel.memo import in_isolation, remembered
from workbench.kernel.rule import RULES
from workbench.kernel.rules.instance import instantiate
from workbench.kernel.term import Term

OPENINGS = {
    "proof": proving.proof,
    "cases": proving.cases,
    "contradiction": proving.contradiction,
    "counterexample": refuting.counterexample,
    "undefined": refuting.undefined,
    "path": refuting.path,
}
_STATED = {"fact": facts.FACTS, "axiom": axioms.AXIOMS}


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Terms and proofs are walked recursively, and may be deeper than Python allows by default."""
    saved = sys.getrecursionlimit()
    sys.setrecursionlimit(max(saved, 6_000))
    try:
        yield
    finally:
        sys.setrecursionlimit(saved)


@remembered(50_000)
def reduce(
    goal: Goal, rule: str, args: tuple[Term, ...], premises: tuple[Claim, ...]
) -> tuple[Goal, ...]:
    """The goals that a step leaves. Besides `RULES` there are "fact: NAME", "axiom: NAME" and
    "premise: N".
    """
    kind, _, name = rule.partition(": ")
    if rule in RULES:
        return tuple(RULES[rule].apply(goal, *args))
    require(len(args) % 2 == 0, "a variable has no value")
    if schema := _STATED.get(kind, {}).get(name):
        return tuple(instantiate(goal, schema.in_sorts_of(args[::2]), *args))
    require(kind == "premise" and name in map(str, range(len(premises))), "there is no such rule")
    general = premises[int(name)]
    # What a premise presumed has to be shown of its instance.
    general = replace(general, given=(*general.given, *presumed_by_premise(general)))
    return tuple(instantiate(goal, general, *args))


def open_claim(claim: Claim, certificate: Certificate) -> tuple[list[Goal], Judgement]:
    """The goals to prove, and the judgement that would then follow."""
    if claim.is_asymptotic:
        opening = asymptotic_claims.OPENINGS.get(certificate.kind)
        if opening is None:
            raise Rejected("there is no such kind of certificate for an asymptotic claim")
        return opening(claim, certificate.args, certificate.values)
    require(certificate.kind in OPENINGS, "there is no such kind of certificate")
    require(all(map(t.is_object, certificate.args)), "the certificate is malformed")
    opening = OPENINGS[certificate.kind]
    return opening(claim.without_outer_quantifiers(), certificate.args, certificate.values)


def open_example(claim: Claim, example: Certificate) -> list[Goal]:
    """The goals which show that the example's values meet the claim's hypotheses."""
    opening = asymptotic_claims.example if claim.is_asymptotic else refuting.example
    return opening(claim.without_outer_quantifiers(), example.args, example.values)


def repaired(claim: Claim) -> Claim | None:
    """The claim that a step's repair makes, under the same hypotheses."""
    repair = claim.setting.repair if claim.setting else None
    return replace(claim, statement=repair, setting=None) if repair else None


def _walk(
    claim: Claim, goals: list[Goal], proofs: tuple[Proof, ...]
) -> Iterator[tuple[Goal, Proof]]:
    """Check every step against the goal that the kernel derives for it."""
    pending, seen = [(tuple(goals), proofs)], set()
    while pending:
        wanted, offered = pending.pop()
        require(len(wanted) == len(offered), "the proofs do not match the goals")
        for goal, step in zip(wanted, offered, strict=True):
            if (goal, step) not in seen:
                seen.add((goal, step))
                pending.append((reduce(goal, step.rule, step.args, claim.premises), step.proofs))
                yield goal, step


def _judge(claim: Claim, certificate: Certificate) -> Judgement:
    goals, judgement = open_claim(claim, certificate)
    steps = tuple(_walk(claim, goals, certificate.proofs))
    if example := certificate.example:
        list(_walk(claim, open_example(claim, example), example.proofs))
    used = {step.rule for _, step in steps}
    opened = claim.without_outer_quantifiers()
    presumed = tuple(dict.fromkeys(each.term for each in presumed_terms(opened)))
    return replace(
        judgement,
        verdict=_of_step(claim, certificate, judgement.verdict),
        presumes=presumed,
        has_example=bool(example or not (presumed or opened.assumptions)),
        steps=steps,
        premises=tuple(i for i in range(len(claim.premises)) if f"premise: {i}" in used),
    )


def _of_step(claim: Claim, certificate: Certificate, verdict: Outcome) -> Outcome:
    """A step of a paper has verdicts of its own, since some of its hypotheses may be missing."""
    if claim.setting is None or verdict == "contradictory":
        return verdict
    if verdict == "refuted":
        if mended := repaired(claim):
            proof = certificate.repair
            require(proof and _judge(mended, proof).verdict == "proved", "the repair is not proved")
        return "suspect"
    require(verdict == "proved", "a step is not proved case by case")
    is_own = needs_go_unsaid(claim.setting, claim.statement)
    require(is_own, "a step that holds may not need what only its repair does")
    return "conditional" if claim.setting.needs else "follows" if claim.setting.assumes else verdict


def check(claim: Claim, data: Any, *, hands_over: bool = False) -> Judgement:
    """The judgement that a certificate, as plain data, gives. Raises `Rejected` if none.

    Nothing that the search computed or set is used, not even through a cache.
    """
    try:
        with in_isolation(hands_over=hands_over), deep_recursion(), ball.precision(53):
            return replace(_judge(claim, read(data)), trusts_z3=bool(smt.believed()))
    except (RecursionError, OverflowError, NotationError) as error:
        raise Rejected("the certificate is too large or is malformed") from error
