"""A step with some chosen premises, as a claim."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from workbench.document.step import Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.unaided import Read
from workbench.kernel import term as t
from workbench.kernel.claim import Claim
from workbench.kernel.context import Context, context
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.models import holes
from workbench.kernel.term import Term, Variable
from workbench.notation.bound_variables import at_stray_indices
from workbench.refereeing import unsaid
from workbench.refereeing.premises import Premise, Stock

_LARGEST = 600  # nodes in a term with its definitions written out


@dataclass(frozen=True)
class Question:
    """The ranges of its numbers, and what goes unsaid of them, come along unasked."""

    stock: Stock
    read: Read
    chosen: tuple[Premise, ...] = ()
    neighbour: Written = ()  # what was read, if that is not the step itself
    hidden: tuple[tuple[Term, Term], ...] = ()  # terms that stand as unknowns, with their names
    is_for_all_indices: bool = False  # a premise on a(k) is taken for every k, if the step has none

    def adding(self, *premises: Premise) -> Question:
        return replace(self, chosen=tuple(dict.fromkeys((*self.chosen, *premises))))

    def adding_what_fits(self, *premises: Premise) -> Question:
        if (wider := self.adding(*premises)).is_well_formed:
            return wider
        question = self
        for premise in premises:
            question = wider if (wider := question.adding(premise)).is_well_formed else question
        return question

    def without(self, *premises: Premise) -> Question:
        return replace(self, chosen=tuple(p for p in self.chosen if p not in premises))

    @cached_property
    def values(self) -> dict[Variable, Term]:
        """Those of the chosen definitions, each with the others written out in it."""
        found: dict[Variable, Term] = {}
        for name, value in (premise.unfolds for premise in self.chosen if premise.unfolds):
            with suppress(Rejected):
                value = t.substitute(value, found)
                if name not in found and name not in t.variables_of(value):
                    found = {x: t.substitute(v, {name: value}) for x, v in found.items()}
                    found[name] = value
        return found

    def written_out(self, term: Term) -> Term:
        term = self._with_names(term)
        return self._with_names(t.substitute(term, self.values)) if self.values else term

    def _with_names(self, term: Term) -> Term:
        if not self.hidden or not term.symbols or term.op == "lambda":
            return term
        if name := dict(self.hidden).get(t.canonical(term)):
            return name
        return t.rebuild(term, tuple(map(self._with_names, term.args))) if term.args else term

    @cached_property
    def statement(self) -> Term:
        return self.written_out(self.read.term)

    @property
    def is_too_large(self) -> bool:
        return self.statement.size > max(_LARGEST, self.read.term.size)

    @property
    def is_well_formed(self) -> bool:
        """A premise may be read at another sort than the step, or hold O where it cannot stand."""
        with suppress(Rejected, NotationError):
            return bool(self.claim)
        return False

    @property
    def reads(self) -> list[Read]:
        return [self.read, *(premise.read for premise in self.chosen if premise.read)]

    @cached_property
    def variables(self) -> frozenset[Variable]:
        """Those that are in play, written out or not."""
        terms = [self.read.term, *(premise.term for premise in self.chosen)]
        return t.variables_of(*terms)

    @cached_property
    def symbols(self) -> frozenset[str]:
        """Those in play, as the tokens have them."""
        facts = (premise.fact for premise in self.chosen if premise.fact)
        own = symbols_in(self.neighbour or self.stock.step.tokens)
        return own.union(*(fact.symbols for fact in facts))

    @cached_property
    def hypotheses(self) -> list[Premise]:
        return self.stock.near(self.symbols, ["hypothesis"])

    @property
    def bounds(self) -> list[Premise]:
        return [premise for premise in self.hypotheses if premise.is_bound]

    @cached_property
    def others(self) -> list[Premise]:
        near = self.stock.near(self.symbols, ["hypothesis", "definition", "statement"])
        terms = [self.statement, *(self.written_out(p.term) for p in self.chosen if not p.unfolds)]
        laws = self.stock.reader.laws(terms, [p.fact for p in self.chosen if p.fact])
        presumed = [Premise("presumed", law.term, read=law) for law in laws]
        return [*(premise for premise in near if not premise.is_bound), *presumed]

    @cached_property
    def signless(self) -> frozenset[str]:
        """The names whose sign cannot go unsaid, as when that sign is all that the step claims."""
        names = frozenset[str]().union(*(read.signless for read in self.reads))
        names |= unsaid.perhaps_negative(
            self.stock.stated_ranges(self.symbols), self.stock.step.context.unread
        )
        names |= unsaid.of_either_sign(self.read.term, [bound.term for bound in self.bounds])
        names |= unsaid.divided_by_their_size(self.statement)
        names |= unsaid.bounded_in_size(premise.term for premise in self.chosen)
        names |= {t.name_of(name.value) for _, name in self.hidden}
        names |= unsaid.centred(self.statement, self.stock.step.context)
        names |= _giving_their_sign(names, self.chosen)
        parts = t.conjuncts(self.statement)
        sides = (part.args for part in parts if part.op in (*t.RELATIONS, "integer"))
        lone = (
            side
            for own in sides
            if len(unknowns := [*filter(t.variables_of, own)]) == 1
            for side in unknowns
        )
        return names.union(t.name_of(x.value) for x in lone if x.op in ("var", "application"))

    @cached_property
    def given(self) -> dict[Term, Premise]:
        """Each hypothesis of the claim, with where it comes from."""
        found: dict[Term, Premise] = {}

        def add(premise: Premise) -> None:
            for part in t.conjuncts(self.written_out(premise.term)):
                if t.variables_of(part) or not context(()).sees(part):
                    found.setdefault(part, premise)

        for premise in self._background():
            add(premise)
        for premise in self.chosen:
            if not premise.unfolds and premise.kind != "need":
                add(premise)
        whole = t.both(self.statement, *found)
        for need in unsaid.signs(whole.free - self.signless, [*found]):
            add(Premise("need", need))
        for premise in self.chosen:
            if premise.kind == "need" and premise.variables.isdisjoint(self.values):
                add(premise)
        found = _without_weaker_needs(found)
        found = _with_plain_conditions_met(found)
        for need in unsaid.definedness(_without_orders(self.statement), [*found]):
            add(Premise("need", need))
        return _for_all_indices(self.statement, found) if self.is_for_all_indices else found

    def _background(self) -> Iterator[Premise]:
        for read in self.reads:
            own = [("implied", read.implied), ("presumed", read.presumed)]
            for kind, terms in own:
                inside = (term for term in terms if t.variables_of(term) <= self.variables)
                yield from (Premise(kind, term) for term in inside)  # type: ignore[arg-type]
        yield from (bound for bound in self.bounds if bound.variables <= self.variables)

    @cached_property
    def claim(self) -> Claim:
        given = tuple(self.given)
        return Claim(self.statement, given, self.stock.reader.depends_on(self.statement, given))


def _giving_their_sign(names: frozenset[str], chosen: Iterable[Premise]) -> frozenset[str]:
    """The sequences and functions from which those of either sign are defined."""
    heads = ((p.read.defines, p.term) for p in chosen if p.read and p.read.defines)
    own = (term for head, term in heads if head.op != "sample" and t.name_of(head.value) in names)
    return frozenset(symbol.name for term in own for symbol in term.symbols)


def _for_all_indices(statement: Term, given: dict[Term, Premise]) -> dict[Term, Premise]:
    stray, found = dict(at_stray_indices(statement, tuple(given))), dict[Term, Premise]()
    for term, premise in given.items():
        if names := stray.get(term):
            ranges = (h for h in given if h.free and h.free <= names and not h.symbols)
            term = t.quantified("ForAll", sorted(names), t.call("implies", t.both(*ranges), term))
        found[term] = premise
    return found


def _without_orders(statement: Term) -> Term:
    """What an asymptotic claim needs to be defined is eventual, and is for its proof to show."""
    return statement if statement.ops.isdisjoint(t.ASYMPTOTIC) else t.TRUE


def _without_weaker_needs(given: dict[Term, Premise]) -> dict[Term, Premise]:
    needs = [term for term, premise in given.items() if premise.kind == "need"]
    implied = {weak for need in needs for weak in unsaid.weaker(need)}.intersection(needs)
    return {term: premise for term, premise in given.items() if term not in implied}


def _is_met(known: Context, guard: Term) -> bool:
    return not holes(guard) and known.sees(guard)


def _with_plain_conditions_met(given: dict[Term, Premise]) -> dict[Term, Premise]:
    """Most instances only ask for the range of an index, and the search prefers plain relations."""
    ranges = (h for h, p in given.items() if p.is_bound or (h.op, p.kind) == ("integer", "implied"))
    known, found = context(tuple(sorted(ranges, key=repr))), dict[Term, Premise]()
    for term, premise in given.items():
        if term.op == "implies":
            guards = [guard for guard in t.conjuncts(term.args[0]) if not _is_met(known, guard)]
            term = t.call("implies", t.both(*guards), term.args[1]) if guards else term.args[1]
        for part in t.conjuncts(term):
            found.setdefault(part, premise)
    return found
