"""A counterexample that the kernel accepts, and that meets all that the text has in force."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.kernel import term as t
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import open_claim
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected
from workbench.kernel.models import Model, Values
from workbench.kernel.sorts import INTEGER, REAL
from workbench.kernel.term import Term, Variable
from workbench.refereeing import probing
from workbench.refereeing.premises import Premise
from workbench.refereeing.proving import Proven
from workbench.refereeing.question import Question
from workbench.refereeing.relevance import at_every_point, bridges, candidates, unknowns
from workbench.refereeing.selection import Selection
from workbench.search.prover import Prover
from workbench.search.refutation.explicit_goals import proofs
from workbench.search.refutation.objects import Counterexamples
from workbench.search.refutation.witness import Refuter
from workbench.search.unknowns.atoms import has_unknowns

_WORK = 500
_REACH = 2  # how many premises may lie between the step and one that is met


def in_force(selection: Selection, repair: Proven | None) -> Question:
    """With every premise that could rule a counterexample out, and all that the repair needs."""
    wanted = [*repair.question.chosen, *_needs(repair)] if repair else []
    wanted += [premise for premise in selection.set_aside if premise.kind != "need"]
    question = selection.question.adding(*wanted, *selection.needs())
    for _ in range(_REACH):
        offered = [*candidates(question)]
        relations = bridges(question, [premise for premise in offered if not premise.unfolds])
        question = question.adding(*relations, *(premise for premise in offered if premise.unfolds))
    return replace(question.adding(*at_every_point(question)), is_for_all_indices=True)


def _needs(proof: Proven) -> list[Premise]:
    return [Premise("need", term) for term, p in proof.given.items() if p.kind == "need"]


def about_its_symbols(whole: Question, repaired: Question) -> Question:
    """Without the statements that speak of more than the step and the proof of its repair do."""
    own = repaired.variables.union(*map(t.variables_of, repaired.values.values()))
    said = [p for p in whole.chosen if p.kind in ("statement", "definition") and not p.unfolds]
    values = unknowns(t.both(repaired.statement, repaired.read.term, *repaired.given))
    further = [
        premise
        for premise in said
        if not premise.variables <= own or (not premise.is_general and _terms(premise) - values)
    ]
    names = (p for p in whole.chosen if p.unfolds and p.is_opaque and p not in repaired.chosen)
    left = {p: t.variables_of(whole.written_out(p.term)) for p in said}
    named = t.variables_of(repaired.statement, *repaired.given)
    further += [p for p in said if not left[p] or (whole.hidden and not left[p] <= named)]
    if whole.hidden:  # Its unknowns have no values beyond what the repair uses.
        further += [p for p in said if p.kind == "definition" and p not in repaired.chosen]
    question = whole.without(*further, *(p for p in names if _may_be_anything(p, own)))
    reached = t.variables_of(*question.given, question.statement)
    return question.without(
        *(p for p in question.chosen if p.kind == "need" and not p.variables <= reached)
    )


def _terms(premise: Premise) -> set[Term]:
    """Those of its sequences. What it says of a function at other points may bear on all."""
    values = (x for x in unknowns(premise.term) if x.op == "application")
    return {x for x in values if {*x.value.sort.parameters[:-1]} == {INTEGER}}


def _may_be_anything(definition: Premise, own: frozenset[Variable]) -> bool:
    """Its value is an opaque term, or a bound on such terms, of which nothing else speaks."""
    assert definition.unfolds and definition.read
    value = definition.unfolds[1]
    names = {*map(t.name_of, t.variables_of(value))}
    is_plain = value.op in ("var", "application", "Sup", "Inf")
    return (
        is_plain
        and names <= definition.read.opaque.keys()
        and own.isdisjoint(t.variables_of(value))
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
    if failure and claim.statement.op == "==" and claim.statement.args[0].sort is REAL:
        attempts.append(partial(_out_of_sight, prover, claim, failure))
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


def _out_of_sight(prover: Prover, claim: Claim, failure: Values) -> Certificate | None:
    """An equation fails nearly anywhere, also where its sides are beyond floating point."""
    met = probing.success(prover, replace(claim, statement=t.TRUE), _WORK / 8)
    if met is None:
        return None
    names = {*map(t.name_of, t.variables_of(claim.statement, *claim.given))}
    values = {name: failure[name] for name in sorted(names & failure.keys())} | dict(met)
    sides = map(Model(values).top, claim.statement.args)
    found = Certificate("counterexample", (), (t.ZERO, *sides), values)
    shown = proofs(prover, open_claim(claim, found)[0])
    return None if shown is None else replace(found, proofs=shown)


def _in_a_model(prover: Prover, claim: Claim, numbers: Mapping[str, Term]) -> Certificate | None:
    """The step's own numbers may be fixed, which leaves only the premises to be met."""
    hints, prover.hints = prover.hints, replace(prover.hints, witness=numbers)
    try:
        return Counterexamples(prover, claim.without_outer_quantifiers()).within(_WORK / 2)
    finally:
        prover.hints = hints
