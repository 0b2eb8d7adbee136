"""What is in force at a place of the text, kept by symbol in a stack of scopes."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from workbench.context.prose.descriptions import NUMBER
from workbench.context.scoping.naming import Name, overlap
from workbench.document import tree
from workbench.document.step import Description, Fact, Unread
from workbench.formulas.untidy import Shape

MOST_PER_SYMBOL = 120  # on one shelf; older entries give way, which keeps the work linear
EVERYTHING = frozenset({""})  # the symbols of words that bear on every step
ScopeKind = Literal[
    "section", "statement", "proof", "item", "case", "contradiction", "aside", "step"
]  # fmt: skip
# How long it holds if its scope is a section. What is passing ends at the next statement.
Life = Literal["text", "chapter", "section", "passing"]
Shelves = defaultdict[str, dict["Entry", None]]


@dataclass(slots=True, eq=False)
class Theorem:
    """Any statement, with what its proof may take for granted."""

    name: str
    kind: str
    serial: int
    title: str = ""
    setting: list[Entry] = field(default_factory=list)
    conclusions: list[Entry] = field(default_factory=list)
    conditions: list[list[Entry]] = field(default_factory=list)  # of each claim: "for all x"
    parts: list[list[Entry]] = field(default_factory=list)  # what each of its items assumes
    shapes: set[Shape] = field(default_factory=set)  # of its conclusions
    cites: set[Theorem] = field(default_factory=set)
    is_stated: bool = False  # to its end
    is_proved: bool = False
    is_named: bool = False  # by a number or a label
    has_distant_proof: bool = False  # whose title refers to it

    def repeats(self, other: Theorem) -> bool:
        return self is other or not self.shapes.isdisjoint(other.shapes)


@dataclass(slots=True, eq=False)
class Entry:
    """One thing that the text has said. Without `said`, it only introduces names."""

    said: Fact | Unread | Description | None
    symbols: frozenset[str]  # under which it is found
    names: frozenset[Name] = frozenset()  # those that are free in it
    introduces: tuple[Name, ...] = ()
    defines: Name | None = None
    signature: str = ""  # of a function: H(X) and H(X|Y) do not replace each other
    is_arbitrary: bool = False  # it introduces its names as any values that fit, not as some
    is_existential: bool = False
    is_a_recursion: bool = False
    is_a_supposition: bool = False  # its sentence brings in no name, so it may open a case
    is_shared: bool = False  # a comment states it for a whole section or paper
    life: Life = "section"
    sentence: object = None  # what one sentence says does not replace itself
    serial: int = 0
    scope: Scope | None = None
    origin: Entry | None = None  # what it was before it came into doubt
    # Of a statement:
    rests_on: tuple[Entry, ...] = ()  # what was assumed where it was made
    chain: object = None
    theorem: Theorem | None = None  # of which it is a conclusion
    is_withheld: bool = False  # a goal, or maybe no claim: it is no premise
    is_on_an_event: bool = False  # it may hold only with some probability
    is_announced: bool = False  # by "we claim that", and withheld for no other reason
    is_inductive: bool = False  # it may rest on an induction hypothesis that was not read
    spoken_of: frozenset[str] = frozenset()  # symbols of a lemma that words outside it restrict
    shape: Shape = ()  # once it is asked for
    premises: dict[object, Any] = field(default_factory=dict)  # made of it so far

    @property
    def is_statement(self) -> bool:
        return type(self.said) is Fact and self.said.kind == "statement"

    @property
    def is_hypothesis(self) -> bool:
        return type(self.said) is Fact and self.said.kind == "hypothesis"

    @property
    def is_assumption(self) -> bool:
        return type(self.said) is Fact and self.said.kind != "statement"

    @property
    def place(self) -> tuple[int, int]:
        return (self.said.at.line, self.said.at.column) if self.said else (0, 0)


@dataclass(slots=True, eq=False)
class Scope:
    kind: ScopeKind
    block: tree.Node | None = None  # whose end closes it
    theorem: Theorem | None = None  # which it states or proves
    start: int = 0  # the serial number as it opened
    changes: list[tuple[Entry, bool]] = field(default_factory=list)  # added, or else removed
    added: dict[Entry, None] = field(default_factory=dict)  # of those, all but the statements
    awaited: list[Theorem] = field(default_factory=list)  # it may prove one, if it has no theorem
    first_claim: int = 0  # of an item, among the claims of its theorem
    is_closed: bool = False
    is_inductive: bool = False  # since a sentence spoke of an induction
    is_on_an_event: bool = False  # since a sentence said "with probability"
    is_to_the_end: bool = False  # of its proof, as an induction step or after "Proof." in words


def is_a_number(said: object) -> bool:
    return isinstance(said, Description) and said.noun == NUMBER


class Scopes:
    def __init__(self) -> None:
        self.stack = [Scope("section")]
        self.live: set[Entry] = set()
        self.assumptions: Shelves = defaultdict(dict)  # hypotheses and definitions
        self.statements: Shelves = defaultdict(dict)
        self.doubts: Shelves = defaultdict(dict)
        self.namings: Shelves = defaultdict(dict)  # descriptions, and bare introductions
        self.crowded: dict[str, Entry] = {}  # the latest fact that gave way under each symbol
        self.serial = 0
        self.paragraph_starts = deque([0], maxlen=2)  # the serial numbers at the latest two

    @property
    def top(self) -> Scope:
        return self.stack[-1]

    def innermost(self, *kinds: ScopeKind) -> Scope | None:
        for scope in reversed(self.stack):
            if scope.kind in kinds:
                return scope
        return None

    def open(
        self, kind: ScopeKind, block: tree.Node | None = None, theorem: Theorem | None = None
    ) -> Scope:
        self.serial += 1
        self.stack.append(Scope(kind, block, theorem, self.serial))
        return self.top

    def own(self, scope: Scope) -> list[Entry]:
        """The latest that it has added and that is still in force, in order, but no statements."""
        latest = zip(reversed(scope.added), range(MOST_PER_SYMBOL), strict=False)
        return [entry for entry, _ in latest if entry in self.live][::-1]

    def _all_of(self, scope: Scope) -> list[Entry]:
        added = dict.fromkeys(entry for entry, is_added in scope.changes if is_added)
        return [entry for entry in added if entry in self.live]

    def close(self) -> list[Entry]:
        """All is again as it was when the scope opened. Returns what thereby ends."""
        ended, scope = self._all_of(self.top), self.stack.pop()
        scope.is_closed = True
        for entry, is_added in reversed(scope.changes):
            (self._unshelve if is_added else self._shelve)(entry)
        scope.changes, scope.added = [], {}
        return ended

    def merge(self) -> list[Entry]:
        """The scope ends, but its changes stay. Returns what it has added."""
        kept, scope = self._all_of(self.top), self.stack.pop()
        scope.is_closed = True
        self.top.changes += scope.changes
        self.top.added.update(scope.added)
        scope.changes, scope.added = [], {}
        return kept

    def add(self, entry: Entry) -> Entry:
        if not entry.serial:
            self.serial += 1
            entry.serial, entry.scope = self.serial, self.top
        if isinstance(entry.said, Description):
            for old in [
                e for symbol in entry.symbols for e in self.namings.get(symbol, ()) if e.said
            ]:
                self.remove(old)
        for name in entry.introduces:
            self._forget(name, entry)
        self.keep(entry)
        return entry

    def keep(self, entry: Entry) -> None:
        """Puts an earlier entry in force again, where it replaces nothing."""
        if entry not in self.live:
            self._shelve(entry)
            self.top.changes.append((entry, True))
            if not entry.is_statement:
                self.top.added[entry] = None

    def remove(self, entry: Entry) -> None:
        if entry in self.live:
            self._unshelve(entry)
            self.top.changes.append((entry, False))

    def doubt(
        self, entry: Entry, symbols: Iterable[str] | None = None, life: Life = "section"
    ) -> Entry | None:
        """It may or may not hold of these symbols, so it supports neither a proof nor an alarm."""
        self.remove(entry)
        said = entry.said
        about = frozenset([entry.defines.symbol] if entry.defines else entry.symbols)
        about = about if symbols is None else about & frozenset(symbols)
        if not about or not isinstance(said, Fact | Unread) or entry.is_statement:
            return None
        names = frozenset(name for name in entry.names if name.symbol in about)
        doubted = replace(entry, symbols=about, names=names, introduces=(), defines=None, life=life)
        doubted.said, doubted.origin = (
            Unread(said.text, said.at, about - EVERYTHING),
            entry.origin or entry,
        )
        self.keep(doubted)
        return doubted

    def description_of(self, symbol: str) -> Description | None:
        for entry in self.namings.get(symbol, ()):
            if isinstance(entry.said, Description):
                return entry.said
        return None

    def recursions_of(self, name: Name) -> list[Entry]:
        about = self.assumptions.get(name.symbol, ())
        return [entry for entry in about if entry.is_a_recursion and entry.defines == name]

    def is_defined(self, name: Name) -> bool:
        return any(entry.defines == name for entry in self.assumptions.get(name.symbol, ()))

    def is_in_use(self, name: Name) -> bool:
        said = (*self.about(name.symbol), *self.statements.get(name.symbol, ()))
        return any(_overlap(name, entry) != "other" for entry in said)

    def about(self, symbol: str) -> list[Entry]:
        """All but statements."""
        shelves = self.assumptions, self.doubts, self.namings
        return [entry for each in shelves for entry in each.get(symbol, ())]

    def _shelves_for(self, said: object) -> Shelves:
        if type(said) is Fact:
            return self.statements if said.kind == "statement" else self.assumptions
        return self.doubts if type(said) is Unread else self.namings

    def _shelve(self, entry: Entry) -> None:
        self.live.add(entry)
        shelves = self._shelves_for(entry.said)
        for symbol in entry.symbols:
            shelf = shelves[symbol]
            shelf[entry] = None
            if len(shelf) > MOST_PER_SYMBOL:
                oldest = next(iter(shelf))
                del shelf[oldest]
                if type(oldest.said) is Fact:
                    self.crowded[symbol] = oldest

    def _unshelve(self, entry: Entry) -> None:
        self.live.discard(entry)
        shelves = self._shelves_for(entry.said)
        for symbol in entry.symbols:
            shelves[symbol].pop(entry, None)

    def _forget(self, name: Name, new: Entry) -> None:
        """The name has a new meaning."""
        earlier = self.about(name.symbol)
        if new.signature:
            others = [
                e for e in earlier if e.defines == name and e.signature not in ("", new.signature)
            ]
            earlier = [entry for entry in earlier if entry not in others]
            if others and not any(entry.defines == name for entry in earlier):
                return
        had_a_value = any(
            (old.defines or old.is_existential) and overlap(name, each) == "same"
            for old in (entry.origin or entry for entry in earlier)
            if old.sentence is not new.sentence
            for each in (*old.introduces, *[old.defines] * old.is_a_recursion)
            if each
        )
        introductions = [old for old in earlier if name in old.introduces]
        ended = [old.origin for old in earlier if old.origin and name in old.origin.introduces]
        was_arbitrary = any(old.is_arbitrary for old in introductions or ended)
        sentences = [old.sentence for old in introductions]
        was_described = any(
            isinstance(old.said, Unread) and old.sentence in sentences for old in earlier
        )
        # What was shown of an arbitrary x holds of the next, under the old hypotheses.
        may_stay = not (had_a_value or was_described) and (was_arbitrary or bool(new.defines))
        for old in list(self.statements.get(name.symbol, ())):
            if old.sentence is new.sentence and new.is_existential:
                continue  # as in "A holds for some C"
            if old.sentence is new.sentence and _is_condition_of(new, old):
                continue  # It was said of the new meaning.
            is_first = all(each.sentence is new.sentence for each in earlier)
            if (
                old.sentence is new.sentence
                and is_first
                and not (introductions or old.is_existential)
            ):
                continue  # as in "A, which implies B for any x > 0"
            if _overlap(name, old) == "other" or (may_stay and not old.is_existential):
                continue
            if not old.theorem or had_a_value or old.is_existential or not old.theorem.is_stated:
                self.remove(old)
        for old in earlier:
            if old.sentence is new.sentence:
                continue
            if isinstance(old.said, Description):
                if name == Name(name.symbol) and (is_a_number(old.said) or had_a_value):
                    self.remove(old)
            elif (how := _overlap(name, old)) != "other":
                is_dependent = old.defines and old.defines[:2] != name[:2]
                if not is_dependent or had_a_value:  # else y = x + 1 is said of the next x
                    self._replace(old, name, new, is_sure=how == "same")

    def _replace(self, old: Entry, name: Name, new: Entry, *, is_sure: bool) -> None:
        proof = self.innermost("proof")
        theorem = proof.theorem if proof and new.serial > proof.start else None
        is_of_theorem = theorem and old.serial > theorem.serial and old in theorem.setting
        is_standing = old.life in ("text", "chapter") and not old.defines
        if not is_sure or (not new.defines and (is_of_theorem or is_standing)):
            self.doubt(old, life=old.life)  # "fix x" may well mean the x of the theorem
        elif old.defines and old.defines != name:
            self.doubt(old, life=old.life)
        else:
            self.doubt(old, old.symbols - {name.symbol}, old.life)


def _is_condition_of(new: Entry, old: Entry) -> bool:
    if not (isinstance(new.said, Fact) and isinstance(old.said, Fact)):
        return False
    return new.said.tokens in old.said.conditions


def _overlap(name: Name, entry: Entry) -> str:
    """Words that name no formula speak of the bare symbol."""
    names = [each for each in (*entry.names, *entry.introduces) if each.symbol == name.symbol]
    if not names and not isinstance(entry.said, Fact):
        names = [Name(name.symbol)]
    overlaps = {overlap(name, each) for each in names}
    return next((how for how in ("same", "maybe") if how in overlaps), "other")
