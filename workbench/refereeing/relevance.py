"""How closely a premise bears on a step, judged by the unknowns that they share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from workbench.formulas.pieces import pieces
from workbench.formulas.unaided.membership import built_set
from workbench.kernel import term as t
from workbench.kernel.claim import nameless
from workbench.kernel.context import context, difference, linear
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, Variable
from workbench.refereeing.premises import Premise, at_members, for_binders, instances
from workbench.refereeing.question import Question
from workbench.search.unknowns.atoms import ground_terms

_ROUNDS, _MOST_RELEVANT = 3, 4


def unknowns(term: Term) -> frozenset[Term]:
    """Its variables, and the values of its functions. Under a binder, x(t) and x(k) are one."""
    nodes = t.subterms(term, enter_binders=True)
    values = (nameless(n) if n.free - term.free else n for n in nodes if n.op == "application")
    return frozenset((*map(t.var, t.variables_of(term)), *values))


class Relevance:
    def __init__(self, question: Question) -> None:
        self.question, statement = question, question.statement
        self.in_play = unknowns(t.both(statement, *question.given))
        is_numerical = statement.op in t.RELATIONS and not statement.kinds
        changed = t.add(*linear(difference(statement))) if is_numerical else statement
        self.changed = unknowns(changed)  # what does not simply stand on both sides

    def _own(self, premise: Premise) -> frozenset[Term]:
        with suppress(Rejected):
            return unknowns(self.question.written_out(premise.term))
        return unknowns(premise.term)

    def is_about_all(self, premise: Premise) -> bool:
        """Whether it has each of the several values of functions that the step changes."""
        values = {x for x in self.changed if x.op == "application"}
        return len(values) > 1 and values <= self._own(premise)

    def novelty(self, premise: Premise) -> int:
        return len(self._own(premise) - self.in_play)

    def rank(self, premise: Premise) -> tuple[bool, int, int, int]:
        """The lowest is tried first."""
        own, is_cited = self._own(premise), bool(premise.fact and premise.fact.is_cited)
        shared, novelty = len(own & self.changed), max(0, self.novelty(premise) - is_cited)
        return not shared, novelty, len(own - self.changed), premise.kind == "statement"


def candidates(question: Question) -> Iterator[Premise]:
    """The premises not yet chosen that speak of what is in play."""
    premises = [p.term for p in question.chosen if not p.unfolds]
    written = [question.statement, *map(question.written_out, premises)]
    terms = ground_terms(Goal((*written[1:], *premises, question.read.term), written[0]))
    present = t.variables_of(*written)
    scopes = [a for term in terms for a in term.args if a.op == "lambda"]
    under_binders = {symbol for scope in scopes for symbol in scope.symbols}
    bound = {variable for scope in scopes for variable in scope.value}
    seen = {*question.chosen}
    for premise in question.others:
        if premise.unfolds:
            found = [premise] * (premise.unfolds[0] in present)
        elif premise.is_general:
            found = [*instances(premise, terms), *at_members(premise, question.read.presumed)]
            if not under_binders.isdisjoint(premise.term.symbols):
                found.append(for_binders(premise, present, bound))
        else:
            found = [premise] * (not premise.variables.isdisjoint(question.variables))
        for each in found:
            if each not in seen:
                seen.add(each)
                yield each


def if_meant_for_all(question: Question) -> Iterator[Premise]:
    """What statements on a function at a point that the step lacks would say at the step's own."""
    statement = question.statement
    terms = ground_terms(Goal((), statement))
    for premise in (p for p in question.others if p.kind == "statement" and not p.is_general):
        calls = (x for x in t.subterms(premise.term) if x.op == "application")
        points = (point for x in calls if x.value in statement.symbols for point in x.args)
        if free := {point.value for point in points if point.op == "var"} - statement.free:
            general = t.quantified("ForAll", sorted(free), premise.term)
            yield from instances(replace(premise, term=general), terms)


def at_every_point(question: Question) -> list[Premise]:
    """Hypotheses on all points, as a minimiser has. They say more than at the terms in play."""
    return [
        premise
        for premise in question.others
        if premise.kind == "hypothesis" and premise.is_general and premise not in question.chosen
        if not t.is_over_integers(premise.term) and premise.variables <= question.variables
    ]


def by_relevance(question: Question) -> Question:
    """With what is cited, and what is said of the unknowns that only one side has.

    This needs no values, so it serves where floating point can find none.
    """
    for _ in range(_ROUNDS if lopsided(question) else 0):
        relevance, wanted = Relevance(question), lopsided(question)
        offered = [*candidates(question)]
        closed = [premise for premise in offered if not relevance.novelty(premise)]
        close = (p for p in closed if p.variables & wanted or (p.fact and p.fact.is_cited))
        found = sorted(close, key=relevance.rank)[:_MOST_RELEVANT]
        found = found or [p for p in offered if p.unfolds and p.unfolds[0] in wanted]
        nearly = (p for p in offered if wanted <= p.variables and relevance.novelty(p) <= 2)
        wider = question.adding_what_fits(*(found := found or [*islice(nearly, 1)]))
        question = question if wider.is_too_large else wider
        if not found or not loose(question):
            break
    return question


def outcome_by_outcome(formula: Term) -> Term:
    return formula.args[0].args[0] if formula.op == "AlmostSurely" else formula


def lopsided(question: Question) -> frozenset[Variable]:
    """The variables that only one side of the step has."""
    statement = outcome_by_outcome(question.statement)
    if statement.op not in t.RELATIONS:
        return t.variables_of(statement)
    left, right = map(t.variables_of, statement.args)
    return (left ^ right) & t.variables_of(question.statement)


def loose(question: Question) -> frozenset[Variable]:
    """Those of them of which no chosen premise speaks, and whose range has an open end."""
    relations = [premise.term for premise in question.chosen if not premise.unfolds]
    tied = t.variables_of(*relations, *map(question.written_out, relations * bool(question.hidden)))
    ranges = (h for h, p in question.given.items() if p.kind != "need" and len(h.free) == 1)
    stated = context(tuple(h for h in ranges if not h.symbols))
    return frozenset(
        x
        for x in lopsided(question) - tied
        if not (isinstance(x, str) and stated.range(t.call("Abs", t.var(x)))[1].is_finite())
    )


def _tells_members(premise: Premise) -> bool:
    """As the definition of a set by a condition does."""
    return bool(premise.is_general and premise.fact and built_set(pieces(premise.fact.tokens)))


def bridges(question: Question, premises: list[Premise]) -> list[Premise]:
    """Those whose new variables something else speaks of too. Any other can be met at will."""
    symbols = question.symbols.union(*(p.fact.symbols for p in premises if p.fact))
    beyond = question.stock.near(symbols, ["hypothesis", "definition"]) if premises else []
    anchors = [p for p in beyond if p.unfolds or (p not in premises and not p.is_general)]
    anchors += [p for p in beyond if _tells_members(p) and p.variables & question.variables]
    anchored = question.variables.union(
        *({p.unfolds[0]} if p.unfolds else p.variables for p in anchors)
    )
    anchored = anchored.union(*map(t.variables_of, question.read.presumed))
    # What is conditioned on is met by nothing: such a premise still bounds a plain mean.
    nodes = (n for p in premises for n in t.subterms(p.term, enter_binders=True))
    anchored = anchored.union(*(t.variables_of(*n.args[1:]) for n in nodes if n.op == "Given"))
    cited = [p for p in premises if p.fact and p.fact.is_cited and p.term.op in t.RELATIONS]
    while True:
        counts = Counter(x for premise in premises for x in premise.variables)
        kept = [
            p for p in premises if p in cited or all(counts[x] > 1 for x in p.variables - anchored)
        ]
        if len(kept) == len(premises):
            return kept
        premises = kept
