"""Seeks a proof of a step: cheaply first, and with more work only where it looks true."""

from __future__ import annotations

from functools import partial

from workbench.kernel import term as t
from workbench.kernel.binders import FUNCTIONALS, RANGES
from workbench.kernel.claim import Claim
from workbench.kernel.context import context
from workbench.kernel.existence import presumed_terms
from workbench.kernel.goal import Goal
from workbench.kernel.objects.properties import PROPERTIES
from workbench.kernel.term import Term
from workbench.refereeing import probing, unsaid
from workbench.refereeing.premises import Premise, opened
from workbench.refereeing.proving import Proven, proven
from workbench.refereeing.question import Question
from workbench.refereeing.recursions import is_unrolled, special_cases
from workbench.refereeing.relevance import Relevance, by_relevance, loose, lopsided
from workbench.refereeing.selection import LOOK, Selection
from workbench.search.numerics.sampling import seems_false
from workbench.search.prover import Prover
from workbench.search.unknowns.suprema import BOUNDS

_CHEAP, _THOROUGH = 120, 450
_TOTALS = FUNCTIONALS | BOUNDS
_MOST_PASSES = 4
_MOST_NEARBY = 8


def settled(prover: Prover, selection: Selection, effort: float = 1) -> Proven | None:
    """If there is none, `selection.failure` says whether the step seems false."""
    if is_hard_to_probe(selection.question.statement):
        if proof := _by_relevance(prover, selection, effort):
            return proof
    is_blind = False
    for _ in range(_MOST_PASSES):
        if not selection.advance():
            return _in_spite_of_failure(prover, selection.question, effort)
        question = selection.leanest()
        work = _CHEAP / 3 if _is_hopeless(question) else _CHEAP
        proof = proven(prover, question, work * effort)
        if proof and (found := _about_something(prover, proof)):
            return found
        if selection.look_harder(question):
            continue
        # No finite space carries an endless sequence of independent variables that vary.
        is_endless = any(h.op == "Independent" and len(h.args) == 1 for h in question.given)
        if not is_endless and probing.success(prover, question.claim, LOOK) is None:
            # An equation among the premises is seldom met by chance, and may well be needed.
            if not is_blind and (proof := _with_all_nearby(prover, selection, question, effort)):
                return proof
            is_blind = True
            if not selection.retreat():
                return _blindly(prover, selection, question, effort)
        else:
            is_worth = not proof and (not _is_hopeless(question) or _is_of_events(question))
            return _thoroughly(prover, selection, question, effort) if is_worth else None
    selection.advance()
    return None


def is_hard_to_probe(statement: Term) -> bool:
    return (
        not statement.ops.isdisjoint((*BOUNDS, *t.ASYMPTOTIC, "<~")) or "complex" in statement.kinds
    )


def _by_relevance(prover: Prover, selection: Selection, effort: float) -> Proven | None:
    question = by_relevance(selection.question)
    is_as_loose = loose(question) and loose(question) >= loose(selection.question)
    if is_as_loose or _is_hopeless(question):
        return None
    question = question.adding_what_fits(*selection.indices())
    is_a_calculation = not lopsided(question) and "complex" not in question.statement.kinds
    proof = proven(prover, question, (3 * _THOROUGH if is_a_calculation else _THOROUGH) * effort)
    return proof and _about_something(prover, proof)


def _is_hopeless(question: Question) -> bool:
    """Or nearly: one side has a term of which nothing is known, not even its sign."""
    known = t.variables_of(*(h for h, premise in question.given.items() if premise.kind != "need"))
    opaque = {name for read in question.reads for name in read.opaque}
    unknown = {x for x in loose(question) - known if t.name_of(x) in opaque}
    return bool(unknown) and not unknown.isdisjoint(t.variables_of(*Relevance(question).changed))


def _is_of_events(question: Question) -> bool:
    """A law of probability may well name an event on one side only."""
    return all(t.sort_of(x).kind == "random" for x in loose(question))


def _with_all_nearby(
    prover: Prover, selection: Selection, question: Question, effort: float
) -> Proven | None:
    has_an_equation = any(p.term.op == "==" and not p.unfolds for p in selection.question.chosen)
    wider = _with_nearby(selection) if has_an_equation else question
    if wider.chosen == question.chosen or _is_hopeless(wider):
        return None
    proof = proven(prover, wider, _CHEAP * effort)
    return proof and _about_something(prover, proof)


def _blindly(
    prover: Prover, selection: Selection, question: Question, effort: float
) -> Proven | None:
    """Floating point can tell nothing here, so it cannot have chosen the premises either."""
    wider = _with_nearby(selection)
    proof = None
    if wider is not question and not _is_hopeless(wider):
        proof = proven(prover, wider, _CHEAP * effort)
    if not proof and not _is_hopeless(question):
        proof = proven(prover, question, _THOROUGH * effort)
    return proof and _about_something(prover, proof)


def _in_spite_of_failure(prover: Prover, question: Question, effort: float) -> Proven | None:
    """Floating point is often wrong about bounds, limits and endless ranges, and where digits
    cancel."""
    statement = question.statement
    if not BOUNDS.isdisjoint(statement.ops) and not _is_hopeless(question):
        proof = proven(prover, question, _CHEAP * effort)
        return proof and _about_something(prover, proof)
    is_delicate = {"Integral", "Derivative"} <= statement.ops or "Inverse" in statement.ops
    if is_delicate and not _is_hopeless(question):
        proof = proven(prover, question, _CHEAP * effort)
        return proof and _about_something(prover, proof)
    if statement.symbols or question.read.opaque or statement.op not in t.RELATIONS:
        return None
    is_rough = not statement.ops.isdisjoint(("Limit", "oo"))
    if not is_rough and (
        "lambda" in statement.ops or seems_false(Goal(_own_ranges(question), statement))
    ):
        return None
    proof = proven(prover, question, 2 * _CHEAP * effort)
    return proof and _about_something(prover, proof)


def _own_ranges(question: Question) -> tuple[Term, ...]:
    return tuple(h for h in question.given if h.free <= question.statement.free and not h.symbols)


def _thoroughly(
    prover: Prover, selection: Selection, question: Question, effort: float
) -> Proven | None:
    proof = proven(prover, question, _THOROUGH * effort)
    if not proof and (wider := _with_nearby(selection)) is not selection.question:
        is_promising = is_unrolled(wider) or selection.under_logarithms()
        proof = proven(prover, wider, (_THOROUGH if is_promising else _CHEAP) * effort)
    if not proof and _is_nested(question.statement):
        return _going_in_twice(prover, question, effort)
    if not proof and not question.read.opaque:
        proof = proven(prover, question, _THOROUGH * effort, level=1)
    return proof and _about_something(prover, proof)


def _going_in_twice(prover: Prover, question: Question, effort: float) -> Proven | None:
    proof = proven(prover, question.adding_what_fits(*_of_totals(question)), 2 * _THOROUGH * effort)
    return proof and _about_something(prover, proof)


def _is_nested(statement: Term) -> bool:
    scopes = (node.args[0] for node in t.subterms(statement) if node.op in _TOTALS)
    return any(not scope.ops.isdisjoint(_TOTALS) for scope in scopes)


def _of_totals(question: Question) -> list[Premise]:
    """That its series converge, and that its inner sums end at whole numbers."""
    needs = (*unsaid.convergence(question.statement), *unsaid.whole_ends(question.statement))
    return [Premise("need", need) for need in needs]


def _with_nearby(selection: Selection) -> Question:
    """With the premises that bring in nothing new, and the definitions of what is in play."""
    question = selection.question
    near = [p for p in selection.candidates() if p.unfolds or p.variables <= question.variables]
    near = [*near[:_MOST_NEARBY], *selection.indices(), *_of_totals(question)]
    wider = question.adding_what_fits(*near, *selection.under_logarithms())
    wider = wider.without(*special_cases(wider))
    return question if wider.chosen == question.chosen or wider.is_too_large else wider


def _about_something(prover: Prover, proof: Proven) -> Proven | None:
    """In a proof by contradiction, the hypotheses are meant to have no model."""
    seeks_contradiction = proof.question.stock.step.context.seeks_contradiction
    if seeks_contradiction:
        return proof.with_model(prover) or proof
    if _needs_clash(prover, proof) or _presumes_what_diverges(prover, proof):
        return None
    return proof.with_model(prover)


def _presumes_what_diverges(prover: Prover, proof: Proven) -> bool:
    """By definitions that the proof did not use, as the series of a_n does after "let a_n = 1"."""
    totals = [each.term for each in presumed_terms(proof.claim) if each.term.op in RANGES]
    if not (totals := [total for total in totals if total.op == "Integral" or "oo" in total.ops]):
        return False
    question = proof.question
    definitions = question.stock.near(question.symbols, ["definition"])
    wider = question.adding_what_fits(*(premise for premise in definitions if premise.unfolds))
    explicit = (x for x in map(wider.written_out, totals) if not t.variables_of(x))
    goals = (Goal((), t.call("undefined", total)) for total in explicit)
    return any(prover.briefly(partial(prover.prove, goal, 2), _CHEAP) for goal in goals)


def _holds_only_of_no_terms(need: Term, said: list[Term]) -> bool:
    """As "a_i > 0 for i from 1 to n" after "let all a_i < 0". With n = 0 they have a model."""
    bound, guards, wanted = opened(need)
    if len(bound) != 1 or wanted.op not in t.RELATIONS or bound[0] in t.variables_of(*said):
        return False
    index = t.var(bound[0])
    known = [*guards, *(term for term in said if term.op in t.RELATIONS)]
    ranges = context(tuple(known))
    for own, conditions, fact in (opened(term) for term in said if term is not need):
        if len(own) == 1 and t.sort_of(own[0]) is index.sort and fact.op in t.RELATIONS:
            *conditions, fact = (t.substitute(x, {own[0]: index}) for x in (*conditions, fact))
            known += [fact] * all(map(ranges.sees, conditions))
    return context(tuple(known)).sees(t.negate(wanted))


def _needs_clash(prover: Prover, proof: Proven) -> bool:
    """With hypotheses that the proof did not use, as a - b != 0 does after "let a = b"."""
    needs = [term for term, premise in proof.given.items() if premise.kind == "need"]
    if not needs:
        return False
    question = proof.question
    near = question.stock.near(question.symbols, ["hypothesis", "definition"])
    said = [*proof.given, *(p.term for p in near if p.kind == "hypothesis")]
    if any(_holds_only_of_no_terms(need, said) for need in needs):
        return True
    about = [p for p in near if p.variables <= question.variables and not p.is_general]
    # Properties are read on the whole space, where strongly convex and Lipschitz have no model.
    relations = (p for p in about if not p.is_bound and p.term.op not in PROPERTIES)
    wider = question.adding_what_fits(*relations)
    if wider.chosen == question.chosen or wider.is_too_large:
        return False
    stated = tuple(term for term, premise in wider.given.items() if premise.kind != "need")
    has_model = (
        probing.success(prover, Claim(formula, stated), 2 * LOOK) is not None
        for formula in (wider.written_out(t.both(*needs)), t.TRUE)
    )
    return not next(has_model) and next(has_model)
