"""Walks through a paper's sentences, and yields its steps with what is in force at each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from workbench.context.algorithms import record_updates
from workbench.context.claims import Claims, Occasion
from workbench.context.cutting.intertext import paragraph_of
from workbench.context.cutting.pieces import Source
from workbench.context.flow import Algorithm, Close, Event, Item, Open, reaches_contradiction
from workbench.context.hints import Hints
from workbench.context.lead_ins import words_before, words_just_before
from workbench.context.left_sides import LeftSides
from workbench.context.prose.model import Clause, Role, Sentence
from workbench.context.prose.reader import read_prose
from workbench.context.prose.slots import ORDERS
from workbench.context.scoping.arguments import Arguments
from workbench.context.scoping.naming import Name
from workbench.context.scoping.premises import as_formula
from workbench.context.scoping.recording import Recorder, Saying
from workbench.context.scoping.scopes import EVERYTHING, Entry, Scopes, is_a_number
from workbench.context.scoping.structure import Structure
from workbench.context.scoping.theorems import Theorems, title_of
from workbench.document import tree
from workbench.document.step import Fact, PaperStep
from workbench.formulas.mentions import symbols_in
from workbench.formulas.tidy import split
from workbench.formulas.vocabulary import FREE_WORDS
from workbench.tex.tokens import Tokens, texts

_ASSUMING = ("assumed", "defined")
_CLAIMING = ("asserted", "goal", "doubtful")
_ARGUING = ("proof", "example", "")  # the kinds of text in which "suppose" may open a case
_LONGEST_CONDITIONS = 400  # tokens; conditions that have conditions could double at each level
_LOOK_AHEAD = 60  # events, in search of the next case


@dataclass(frozen=True, slots=True)
class Found:
    formula: tree.Formula
    steps: list[PaperStep]
    theorem: str | None


class Steps:
    def __init__(
        self,
        events: list[Event],
        source: Source,
        hints: Mapping[tree.Formula, Sequence[Hints]],
        is_wanted: Callable[[tree.Formula], bool],
    ) -> None:
        self.events, self.hints, self.is_wanted = events, hints, is_wanted
        self.scopes = scopes = Scopes()
        self.structure = Structure(scopes, Theorems(events))
        self.recorder, self.sides = Recorder(scopes), LeftSides(source)
        self.claims = Claims(self.structure, self.recorder, self.sides)
        self.arguments = Arguments(self.structure, self.recorder)
        self._read_ahead: dict[tuple[tree.Block, str], list[Sentence]] = {}
        self._done: dict[Clause, Found | None] = {}  # in this passage
        self._recorded: set[Clause] = set()
        self._homes: dict[Clause, Sentence] = {}
        self._started: set[Sentence] = set()
        self._asides: list[Entry] = []
        self._sayings: dict[Clause, tuple[Saying, list[Entry]]] = {}
        self._left_open: Role | None = None  # by the latest sentence, for a list after it
        self._lead_in: Role | None = None  # for the next passage
        self._is_before_contradiction = False

    def __iter__(self) -> Iterator[Found]:
        """Each display, and each inline formula that has steps."""
        structure = self.structure
        for position, event in enumerate(self.events):
            if isinstance(event, tree.Paragraph):
                self._is_before_contradiction = reaches_contradiction(self.events, position)
                yield from self._passage(event)
                self.arguments.end_passage(partial(self._has_next_case, position + 1))
            elif isinstance(event, tree.Label):
                structure.label(event.name)
            elif isinstance(event, Algorithm):
                record_updates(event.block, self.sides.source, self.recorder)
            elif isinstance(event, Item):
                self._lead_in = structure.item()
                self.arguments.start_item()
            elif isinstance(event, Open):
                structure.open(event, self._left_open)
                self._left_open = None
                if (top := self.scopes.top).kind == "proof" and top.block is event.block:
                    self.arguments.justifications.start_proof(
                        title_of(event)[1], has_subject=bool(top.theorem)
                    )
                if isinstance(event.block, tree.Section) and event.block.level <= 3:
                    self.claims.habits.start_section()
            else:
                structure.close(event.block)
                if isinstance(event.block, tree.Section | tree.Statement | tree.Proof):
                    self.sides.end_scope()

    def _sentences(self, passage: tree.Block) -> list[Sentence]:
        within = self.structure.within
        lead_in, self._lead_in = self._lead_in, None
        known = self._read_ahead.pop((passage, within), None)
        return known or read_prose(passage, within, lead_in)

    def _has_next_case(self, start: int) -> bool:
        depth, within = 0, self.structure.within
        for event in self.events[start : start + _LOOK_AHEAD]:
            depth += isinstance(event, Open) - isinstance(event, Close)
            if depth < 0 or (not depth and isinstance(event, Item)):
                break
            if isinstance(event, tree.Paragraph) and not depth:
                sentences = self._read_ahead[event, within] = self._sentences(event)
                if any(
                    not each.moves.isdisjoint(("case", "next case", "end of cases"))
                    for each in sentences
                ):
                    return True
        return False

    def _passage(self, passage: tree.Paragraph) -> Iterator[Found]:
        first = passage.children[0]
        title = first if isinstance(first, tree.Title) else None
        sentences, is_title = self._sentences(title or passage), bool(title)
        self._is_before_contradiction |= any(map(_supposes_of_constants, sentences))
        words, last = words_before(passage)
        self.sides.start_passage(words)
        self.claims.start_passage()
        self.scopes.paragraph_starts.append(self.scopes.serial)
        self._done, self._recorded, self._sayings = {}, set(), {}
        self._homes = {clause: each for each in sentences for clause in each.clauses}
        self._started = set()
        self._describe_ahead(sentences)
        self.arguments.start_passage(passage, sentences)
        words_of_formulas = cache(partial(words_just_before, passage))
        for sentence in sentences:
            if not is_title:
                self.arguments.before(sentence, words_of_formulas)
            for clause in sentence.clauses if is_title else ():  # a title announces what is to come
                clause.role = "goal" if clause.role == "asserted" else clause.role
            yield from self._sentence(sentence)
            self.arguments.after(sentence)
        reached = {clause.formula for clause in self._done}
        for display in (each for each in words if each not in reached):
            clause = Clause("doubtful", display, (), "", frozenset())
            yield from self._sentence(Sentence(display.at, [clause]))
        for aside in self._asides if self.structure.within in _ARGUING else ():
            self.scopes.remove(aside)
        self._asides = []
        if not is_title and (last.text or words):
            self._left_open = sentences[-1].leaves_open if sentences else None
            self.structure.theorems.adjacent = None

    def _text_between_rows(self, tokens: Tokens) -> None:
        """What it assumes, defines and asserts counts. It has no steps of its own."""
        paragraph = paragraph_of(tokens)
        for sentence in read_prose(paragraph, self.structure.within):
            self.arguments.before(sentence, partial(words_just_before, paragraph))
            list(self._sentence(sentence))
            self.arguments.after(sentence)

    def _describe_ahead(self, sentences: list[Sentence]) -> None:
        """A sentence such as "Here A is a matrix" may follow the display."""
        for sentence in sentences[1:]:
            for symbol, description in sentence.descriptions:
                if not self.scopes.description_of(symbol) and not is_a_number(description):
                    self.scopes.add(self.recorder.description(symbol, description, sentence))

    def _start(self, sentence: Sentence) -> None:
        """Ahead of its turn, if it has a reason for the claim before it."""
        if sentence in self._started:
            return
        self._started.add(sentence)
        scopes, claims = self.scopes, self.claims
        claims.habits.adopt(sentence, is_running_text=not self.structure.within)
        for symbol, description in sentence.descriptions:
            scopes.add(self.recorder.description(symbol, description, sentence))
        for unread in sentence.unread:
            scopes.add(Entry(unread, unread.symbols or EVERYTHING, sentence=sentence))
        for aside in sentence.asides:
            self._asides.append(scopes.add(Entry(aside, aside.symbols, sentence=sentence)))
        claims.citations.bring_in(sentence)

    def _sentence(self, sentence: Sentence) -> Iterator[Found]:
        claims = self.claims
        self._start(sentence)
        for clause in sentence.clauses if self.structure.within == "" else ():
            if clause.may_define and claims.roles.gives_meanings(clause):
                clause.role, clause.reach = "defined", "onwards"
            elif clause.may_declare and self.recorder.is_new(clause.tokens):
                clause.role, clause.reach, clause.existential = "assumed", "onwards", frozenset()
        for clause in sentence.clauses:
            if clause.is_property and clause.role in _ASSUMING and not clause.conditions:
                self._record(clause, sentence)
        for clause in sentence.clauses:
            if found := self._clause(clause, sentence):
                yield found
        for clause in sentence.clauses:
            if clause.role in _ASSUMING and clause.reach == "sentence":
                entries = self._entries(clause, sentence)
                claims.leftovers += [(entry, clause.lingers) for entry in entries]
                for entry in entries if self.structure.within == "definition" else ():
                    claims.citations.register(replace(entry, serial=self.scopes.serial))
        self.arguments.keep_conditions(claims.leftovers)
        claims.leftovers.clear()
        claims.citations.recall(sentence.references)

    def _saying(self, clause: Clause, sentence: Sentence) -> tuple[Saying, list[Entry]]:
        """With the entries that hold for this clause alone."""
        if clause not in self._sayings:
            ties = (*clause.conditions, *clause.given)
            own = [each for each in ties if each.role in _ASSUMING and each.reach == "sentence"]
            entries = [entry for each in own for entry in self._entries(each, sentence)]
            facts = (entry.said for entry in entries if isinstance(entry.said, Fact))
            self._sayings[clause] = (
                Saying(
                    sentence,
                    tuple(map(as_formula, facts)),
                    clause.general,
                    clause.introduces,
                    is_existential=bool(clause.existential),
                    is_standing=clause.reach == "text",
                    is_displayed=isinstance(clause.formula, tree.Display),
                ),
                entries,
            )
        return self._sayings[clause]

    def _entries(self, clause: Clause, sentence: Sentence) -> list[Entry]:
        """Of an assumption. It is in doubt if one of its own conditions was not understood."""
        saying, conditions = self._saying(clause, sentence)
        is_short = sum(map(len, saying.conditions)) <= _LONGEST_CONDITIONS
        if is_short and all(entry.is_assumption for entry in conditions):
            return self.claims.assumptions_in(clause, saying)
        symbols = clause.symbols | symbols_in(clause.formula.tokens)
        if clause.role == "defined" and clause.subjects:  # it restricts nothing else
            symbols = clause.subjects
        return [self.recorder.doubt(clause.text, clause.formula.at, symbols, sentence)]

    def _record(self, clause: Clause, sentence: Sentence) -> None:
        if clause.role not in _ASSUMING or clause.reach == "sentence" or clause in self._recorded:
            return
        self._recorded.add(clause)
        brings_in = clause.reach == "text" or any(each.introduces for each in sentence.clauses)
        for entry in self._entries(clause, sentence):
            entry.is_a_supposition = not brings_in and self.structure.within in _ARGUING
            if clause.may_define:  # what has been said of its name is said of this thing
                entry.introduces = ()
            self.claims.record(entry)

    def _clause(self, clause: Clause, sentence: Sentence) -> Found | None:
        if clause not in self._done:
            self._done[clause] = None
            for other in (*clause.conditions, *clause.given):
                self._record(other, sentence)
            for reason in clause.because:  # "B, since A" rests on A, and A not on B
                self._start(home := self._homes.get(reason, sentence))
                self._clause(reason, home)
            self._record(clause, sentence)
            self._note_mention(clause, sentence)
            if _has_links(clause):
                self._done[clause] = self._found_in(clause, sentence)
            elif clause.is_property and clause.role in _CLAIMING:
                self.claims.state_property(clause, self._saying(clause, sentence)[0])
        return self._done[clause]

    def _note_mention(self, clause: Clause, sentence: Sentence) -> None:
        """What neither assumes nor claims may still bring in a name, or restrict one."""
        claims = self.claims
        claims.habits.note(clause.tokens)
        if clause.role not in _ASSUMING and clause.introduces:
            is_existential = bool(clause.existential)
            said = Saying(sentence, introduces=clause.introduces, is_existential=is_existential)
            self.scopes.add(self.recorder.introduction(clause.tokens, said))
        if clause.role == "condition":
            for entry in claims.assumptions_in(clause, Saying(sentence)):
                claims.citations.register(entry)
                self.structure.doubt_for_now(entry)

    def _found_in(self, clause: Clause, sentence: Sentence) -> Found | None:
        """None for an inline formula outside a proof, which is only recorded."""
        formula, structure = clause.formula, self.structure
        is_display = isinstance(formula, tree.Display)
        has_steps = is_display or (clause.role != "goal" and structure.within == "proof")
        saying, conditions = self._saying(clause, sentence)
        occasion = Occasion(
            clause,
            saying,
            [*self._quantified(clause, sentence), *conditions],
            clause.reasons or sentence.references,
            self.hints.get(formula, ()),
            is_wanted=has_steps and self.is_wanted(formula),
            is_contradicted="contradicted" in sentence.moves,
            is_before_contradiction=self._is_before_contradiction,
        )
        steps = self.claims.steps_of(occasion, self._text_between_rows)
        if not is_display:
            links = (link for run in self.sides.of(formula).runs for link in run.links)
            pairs = zip(steps, links, strict=True)
            steps = [s for s, link in pairs if s.role == "claim" and link.left and link.right]
        name = structure.theorem.name if structure.theorem else None
        return Found(formula, steps * occasion.is_wanted, name) if has_steps else None

    def _quantified(self, clause: Clause, sentence: Sentence) -> list[Entry]:
        """With "for all x" the x is new. With "for x > 0" it is the old, if that has no value."""
        restricted = {s for each in clause.conditions if not each.is_property for s in each.symbols}
        new = frozenset(
            symbol
            for symbol in clause.general
            if symbol not in restricted or self.scopes.is_defined(Name(symbol))
        )
        return [self.recorder.introduction((), Saying(sentence, introduces=new))] if new else []


def _has_links(clause: Clause) -> bool:
    """A display always has. An inline formula has if it claims, or goes on from a definition."""
    if clause.is_property or isinstance(clause.formula, tree.Display):
        return not clause.is_property
    if clause.role == "defined":
        # The "> 0" of "let D_i = a - b_i > 0" may be meant of some i only.
        is_indexed = texts(clause.tokens[1:2]) == ["_"] and symbols_in(clause.tokens[1:2])
        signs = ("=", r"\coloneqq", *(() if is_indexed else ORDERS))
        return len(split(clause.tokens, *signs)) > 2 and bool(split(clause.tokens, *signs[:2])[1:])
    return clause.role in _CLAIMING and bool(clause.tokens)


def _supposes_of_constants(sentence: Sentence) -> bool:
    """Nobody supposes that pi > 4 but to refute it."""
    assumed = (c for c in sentence.clauses if c.role == "assumed" and not c.is_property)
    return any(
        (c.symbols <= {"pi", "e", *FREE_WORDS} and not ORDERS.isdisjoint(texts(c.tokens)))
        or (c.symbols <= {"pi"} and "=" in texts(c.tokens))
        for c in assumed
    )
