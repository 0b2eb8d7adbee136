"""Of all that is in force, what bears on one step."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from workbench.context.scoping.chances import is_averaged_in
from workbench.context.scoping.circles import Circles
from workbench.context.scoping.indices import Indices
from workbench.context.scoping.naming import Name, is_instance, may_be_one
from workbench.context.scoping.premises import Premise, premise_of
from workbench.context.scoping.scopes import EVERYTHING, Entry, Scopes
from workbench.context.scoping.terms_of_lists import at_plain_indices
from workbench.document.step import Context, Fact, Unread, Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.tidy import split
from workbench.formulas.untidy import shape

MOST_STATEMENTS = 25
MOST_ASSUMPTIONS = 120  # past these, no further name is followed up


class Connected:
    """The hypotheses and definitions that bear on some names, directly or not."""

    def __init__(self, scopes: Scopes, names: Iterable[Name]) -> None:
        self.scopes = scopes
        self.names: set[Name] = set()
        self.entries: dict[Entry, None] = {}
        self.is_cut_short = False
        self._untaken: dict[str, list[Entry]] = {}  # of each symbol that has been met
        self._restricted: dict[str, set[Name]] = {}
        for scope in reversed(scopes.stack):  # a case may be about other names than its steps
            if scope.kind in ("section", "statement", "proof"):
                break
            for entry in scopes.own(scope):
                if entry.is_hypothesis or (scope.kind == "step" and entry.is_assumption):
                    self.entries.update({} if entry.is_shared else {entry: None})
        self.extend([*names, *(name for entry in self.entries for name in entry.names)])

    @property
    def symbols(self) -> set[str]:
        return {name.symbol for name in self.names}

    def add(self, entry: Entry) -> None:
        self.entries[entry] = None
        self.extend(entry.names)

    def extend(self, names: Iterable[Name]) -> None:
        waiting = deque(sorted(set(names) - self.names))  # in one order, whatever the hashing
        while waiting:
            name = waiting.popleft()
            if name in self.names:
                continue
            self.names.add(name)
            if name.marks.endswith("'") and self._is_a_function(name.symbol):
                waiting.append(name._replace(marks=name.marks[:-1]))
            elif name.script and not name.script.strip("xyzt") and self._has_a_formula(name.symbol):
                waiting.append(name._replace(script=""))  # It may be a partial derivative.
            shelf = self._untaken.get(name.symbol, self.scopes.assumptions.get(name.symbol, ()))
            if shelf and len(self.entries) >= MOST_ASSUMPTIONS:
                self.is_cut_short = True
                continue
            untaken = self._untaken[name.symbol] = []
            for entry in shelf:
                if entry in self.entries:
                    continue
                if self._bears_on(entry, name):
                    self.entries[entry] = None
                    waiting += sorted(entry.names)
                else:
                    untaken.append(entry)

    def _is_a_function(self, symbol: str) -> bool:
        """Then a prime on it may be a derivative."""
        said = self.scopes.description_of(symbol)
        is_curve = symbol == "y" and any(Name("x") in e.names for e in self._definitions(symbol))
        return is_curve or self._has_a_formula(symbol) or bool(said and said.noun == "a function")

    def _has_a_formula(self, symbol: str) -> bool:
        return any(entry.signature for entry in self.scopes.assumptions.get(symbol, ()))

    def _definitions(self, symbol: str) -> list[Entry]:
        return [e for e in self.scopes.assumptions.get(symbol, ()) if e.defines == Name(symbol)]

    def _bears_on(self, entry: Entry, name: Name) -> bool:
        if entry.defines and is_instance(name, entry.defines):
            return True
        if entry.defines and not self._is_restricted(entry.defines):
            return False
        return not entry.names or any(may_be_one(name, each) for each in entry.names)

    def _is_restricted(self, defined: Name) -> bool:
        """A hypothesis on what is defined is one on the symbols of the definition."""
        if defined.symbol not in self._restricted:
            about = self.scopes.assumptions.get(defined.symbol, ())
            self._restricted[defined.symbol] = {
                n for e in about if e.is_hypothesis for n in e.names
            }
        return defined in self._restricted[defined.symbol]

    def doubts(self) -> list[Entry]:
        """The nearest one on each symbol."""
        live, found = self.scopes.live, dict[Entry, None]()
        for symbol in sorted(self.symbols | EVERYTHING):
            for entry in reversed(self.scopes.doubts.get(symbol, {})):
                if entry.origin not in live:
                    found[entry] = None
                    break
        return sorted(found, key=lambda entry: -entry.serial)


@dataclass(slots=True)
class Question:
    """A step, as far as the choice of its context goes."""

    tokens: Written
    symbols: frozenset[str]
    chain: object
    cited: list[Entry] = field(default_factory=list)  # by its row, its sentence or a hint
    recalled: list[Entry] = field(default_factory=list)  # cited earlier in its proof
    lacks_a_citation: bool = False  # something that it cites comes later, or was not read
    beside: frozenset[Name] = frozenset()  # in its neighbours, which a repair may have to mend too


def context_of(question: Question, connected: Connected) -> Context:
    """Without `uses` and `conventions`. Extends `connected` to the statements that it takes."""
    scopes = connected.scopes
    choice = _Choice(question, connected)
    premises, is_cut_short = choice.run()
    connected.extend(question.beside)
    facts: dict[Entry, Fact] = {}
    for entry, premise in premises.items():
        connected.extend(premise.names)
        facts[entry] = premise.fact
        facts.update(
            (each, each.said) for each in premise.definitions if isinstance(each.said, Fact)
        )
    for entry in connected.entries:
        if isinstance(entry.said, Fact):
            facts[entry] = choice.without_what_holds(choice.indices.standing(entry))
    for entry in question.cited:
        if entry in connected.entries:
            facts[entry] = replace(facts[entry], is_cited=True)
    for entry, fact in facts.items():
        if not fact.is_cited and _is_remote(entry, fact, scopes, question.tokens):
            facts[entry] = replace(fact, is_remote=True)
    order = sorted(facts, key=lambda entry: (not facts[entry].is_cited, -entry.serial, entry.place))
    symbols = question.symbols.union(*(fact.symbols for fact in facts.values()))
    described = ((symbol, scopes.description_of(symbol)) for symbol in sorted(symbols))
    is_crowded = any(scopes.crowded.get(symbol) in scopes.live for symbol in connected.symbols)
    instances = [
        instance
        for entry in order
        if entry.is_hypothesis and entry in connected.entries
        for instance in at_plain_indices(facts[entry], question.tokens, scopes)
    ]
    return Context(
        (*(facts[entry] for entry in order), *instances),
        {symbol: description for symbol, description in described if description},
        tuple(_words(connected.doubts(), scopes)),
        is_cut_short=is_cut_short
        or connected.is_cut_short
        or is_crowded
        or question.lacks_a_citation,
        seeks_contradiction=bool(scopes.innermost("contradiction")),
    )


def _is_remote(entry: Entry, fact: Fact, scopes: Scopes, step: Written) -> bool:
    """Running text and lists of examples use their letters again without a word."""
    is_a_result = entry.theorem and entry.theorem.is_stated
    if is_a_result or entry.is_shared or scopes.innermost("proof"):
        return False
    if entry.scope and entry.scope.kind == "item" and entry.scope.is_closed:
        return True
    if shape(split(fact.tokens, "=")[0]) == shape(split(step, "=")[0]):
        return True  # The step may give it another value.
    name, *values = split(fact.tokens, "=")
    if fact.kind == "statement" and values and len(name) == 1 and not symbols_in(values[0]):
        return True  # It solves one equation, and the step may be the next.
    home = scopes.innermost("statement")
    return entry.serial <= (home.start if home else scopes.paragraph_starts[0])


def _words(doubts: list[Entry], scopes: Scopes) -> Iterator[Unread]:
    home = scopes.innermost("proof", "statement", "section")
    assert home  # the paper itself is a section
    theorem = home.theorem if home.kind == "proof" else None
    for entry in doubts:
        if isinstance(said := entry.said, Unread):
            is_of_theorem = theorem and entry.serial > theorem.serial and entry in theorem.setting
            is_near = entry.serial >= home.start or is_of_theorem
            yield said if is_near else replace(said, is_near=False)


class _Choice:
    """Of the earlier statements."""

    def __init__(self, question: Question, connected: Connected) -> None:
        self.question, self.scopes, self.connected = question, connected.scopes, connected
        self.circles = Circles(self.scopes)
        self.indices = Indices(self.scopes, question.tokens, question.symbols)
        self.chosen: dict[Entry, Premise] = {}

    def run(self) -> tuple[dict[Entry, Premise], bool]:
        """Also says whether any that may matter was left out."""
        question, is_cut_short = self.question, False
        for entry in question.cited[-MOST_STATEMENTS:]:
            if entry.is_assumption and entry in self.scopes.live:
                self.connected.add(entry)
            else:
                is_cut_short |= not self.take(entry, is_cited=True)
        for entry in self.ranked():
            is_full = len(self.chosen) >= MOST_STATEMENTS
            if is_full or not self.take(entry, is_cited=False):
                is_near = entry.chain is not question.chain and not entry.theorem
                is_cut_short |= is_near and not entry.symbols.isdisjoint(question.symbols)
            if is_full and is_cut_short:
                break
        return self.chosen, is_cut_short

    def ranked(self) -> list[Entry]:
        """A rare symbol counts for more than a common one, and a near statement than a far one."""
        shelves, own = self.scopes.statements, self.question.symbols
        symbols = self.connected.symbols
        shared: dict[Entry, float] = {}
        for symbol in sorted(symbols | own):
            if shelf := shelves.get(symbol):
                weight = (1 if symbol in own else 0.3) / len(shelf) ** 0.5
                for entry in shelf:
                    shared[entry] = shared.get(entry, 0) + weight
        for entry in self.question.recalled:
            if entry.is_statement and not entry.symbols.isdisjoint(symbols):
                shared[entry] = shared.get(entry, 0) + 0.5
        nearest_first = sorted(shared, key=lambda entry: -entry.serial)
        for entry in self._next_to(nearest_first[:2]):
            shared.setdefault(entry, 0)
        scores = {
            entry: shared[entry] / (1 + len(entry.symbols - own)) ** 0.5 + 2 / (1 + rank)
            for rank, entry in enumerate(sorted(shared, key=lambda entry: -entry.serial))
        }
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _next_to(self, statements: list[Entry]) -> Iterable[Entry]:
        """The latest on their other symbols: a < b and b < c and c < d give a < d."""
        for symbol in sorted({symbol for entry in statements for symbol in entry.symbols}):
            shelf = self.scopes.statements.get(symbol, {})
            yield from (entry for entry, _ in zip(reversed(shelf), range(3), strict=False))

    def take(self, entry: Entry, *, is_cited: bool) -> bool:
        if entry in self.chosen or entry.chain is self.question.chain:
            return True
        is_named = is_cited or entry in self.question.recalled
        if not isinstance(entry.said, Fact) or self.circles.bars(entry, is_named=is_named):
            return False
        if entry.is_on_an_event and is_averaged_in(entry.said.tokens, self.question.tokens):
            return False
        if premise := premise_of(entry, self.scopes, is_cited=is_cited):
            premise = self.indices.widened(entry, premise)
            fact = self.without_what_holds(premise.fact)
            self.chosen[entry] = premise if fact is premise.fact else replace(premise, fact=fact)
        return bool(premise)

    def without_what_holds(self, fact: Fact) -> Fact:
        """A condition that the text assumes here need be neither read nor proved."""
        if not fact.conditions:
            return fact
        left = tuple(each for each in fact.conditions if not self._is_assumed(each, fact.general))
        return fact if len(left) == len(fact.conditions) else replace(fact, conditions=left)

    def _is_assumed(self, condition: Written, general: frozenset[str]) -> bool:
        symbols = symbols_in(condition)
        if not symbols or not symbols.isdisjoint(general):
            return False
        return any(
            isinstance(said := entry.said, Fact)
            and len(said.tokens) == len(condition)
            and not (said.conditions or said.general)
            and shape(said.tokens) == shape(condition)
            for entry in self.scopes.assumptions.get(min(symbols), ())
        )
