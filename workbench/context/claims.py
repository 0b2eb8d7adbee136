"""Makes the steps of one formula, and records what it defines and states."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf

from workbench.context.cutting.atoms import LINK_SIGNS
from workbench.context.cutting.links import DEFINING, Link, Run
from workbench.context.cutting.namings import braced_names, termwise_names, with_names
from workbench.context.cutting.pieces import Piece, joined, made
from workbench.context.cutting.words import plain
from workbench.context.hints import Hints
from workbench.context.left_sides import LeftSides, Thread
from workbench.context.link_roles import ASSUMING, LinkRoles, missing_part
from workbench.context.prose.equalities import may_equate
from workbench.context.prose.model import Clause
from workbench.context.scoping import row_remarks
from workbench.context.scoping.citations import Citations
from workbench.context.scoping.domains import on_its_domain
from workbench.context.scoping.habits import Habits
from workbench.context.scoping.naming import free_names, introduced_in
from workbench.context.scoping.recording import Recorder, Saying
from workbench.context.scoping.relevance import Connected, Question, context_of
from workbench.context.scoping.scopes import Entry, Scopes
from workbench.context.scoping.structure import Structure
from workbench.document import tree
from workbench.document.step import Context, Fact, PaperStep, Unread, Wording, Written
from workbench.formulas.tidy import split
from workbench.formulas.untidy import shape
from workbench.formulas.vocabulary import DIRECTIONS
from workbench.tex.tokens import Token, Tokens, texts

# The relation between the ends of a chain, with the signs that the chain may have.
_CHAINS = {
    "=": {"="}, r"\le": {"=", r"\le"}, "<": {"=", r"\le", "<"}, r"\ge": {"=", r"\ge"},
    ">": {"=", r"\ge", ">"}, r"\lesssim": {"=", r"\le", "<", r"\lesssim"},
    r"\gtrsim": {"=", r"\ge", ">", r"\gtrsim"},
}  # fmt: skip


@dataclass(slots=True)
class Occasion:
    """A formula, with all that its sentence and the comments say of it."""

    clause: Clause
    saying: Saying
    conditions: list[Entry]  # which hold for this clause alone
    references: tuple[str, ...]
    hints: Sequence[Hints]
    is_wanted: bool  # whether its steps are, with their contexts
    is_contradicted: bool = False
    is_before_contradiction: bool = False


class Claims:
    def __init__(self, structure: Structure, recorder: Recorder, sides: LeftSides) -> None:
        self.scopes: Scopes = structure.scopes
        self.structure, self.recorder, self.sides = structure, recorder, sides
        self.citations, self.habits = (
            Citations(self.scopes, structure.theorems),
            Habits(sides.source),
        )
        self.roles = LinkRoles(self.scopes, sides)
        self.leftovers: list[tuple[Entry, bool]] = []  # conditions on rows, and if they linger
        self._recorded: dict[object, Entry] = {}  # in this passage
        self._named_parts: list[Piece] = []  # of the present formula
        self._stated: dict[Link, Entry] = {}

    def start_passage(self) -> None:
        self._recorded.clear()
        self.habits.start_passage()

    def assumptions_in(self, clause: Clause, saying: Saying) -> list[Entry]:
        """New entries for what an assuming or defining clause says."""
        recorder, formula, is_defined = self.recorder, clause.formula, clause.role == "defined"
        is_display = isinstance(formula, tree.Display) and not clause.is_property
        sides = split(clause.tokens, *LINK_SIGNS)
        has_naming = is_defined or not DEFINING.isdisjoint(texts(clause.tokens))
        if is_display or (has_naming and len(sides) > 2 and not clause.is_property):
            return [
                self._assumption(link, saying, is_definition=is_defined)
                for run in self.sides.of(formula).runs
                for link in run.links
                if self.roles.is_assumed(link, run, clause)
            ]
        text = clause.text if clause.is_property else self.sides.source.text(formula.tokens)
        if not clause.tokens:
            return [recorder.doubt(text, formula.at, clause.symbols, saying.sentence)]
        record = recorder.definition if is_defined else recorder.hypothesis
        return [record(Piece(self._tokens_of(clause), text), formula.at, saying)]

    def _tokens_of(self, clause: Clause) -> Written:
        return on_its_domain(clause.tokens, self.scopes) if clause.is_property else clause.tokens

    def _assumption(self, link: Link, saying: Saying, *, is_definition: bool) -> Entry:
        recorder, whole = self.recorder, link.whole
        symbols = whole.symbols
        saying = replace(
            row_remarks.with_remarks(saying, link), introduces=saying.introduces & symbols
        )
        if row_remarks.is_qualified(link) or whole.problem or not (link.left and link.right):
            entry = recorder.doubt(whole.text, link.at, symbols, saying.sentence)
            entry.symbols, entry.introduces = (
                symbols,
                tuple(introduced_in(whole.tokens, saying.introduces)),
            )
            return entry
        record = recorder.definition if is_definition or link.is_definition else recorder.hypothesis
        return record(whole, link.at, saying)

    def record(self, entry: Entry) -> None:
        """Puts it in force, unless this passage has just done so."""
        if isinstance(said := entry.said, Fact):
            key = shape(said.tokens), said.at.line, len(said.conditions)
            if self._recorded.setdefault(key, entry) is not entry:
                return
        self.scopes.add(entry)
        self.recorder.note_use(entry)
        if entry.life == "passing":
            self.structure.note_passing(entry)
        self.citations.register(entry)

    def state_property(self, clause: Clause, saying: Saying) -> None:
        """One that words assert, as "so x is positive" does."""
        piece = Piece(self._tokens_of(clause), clause.text)
        entry = self.recorder.statement(piece, clause.formula.at, saying)
        entry.is_withheld = clause.role != "asserted"
        self.citations.register(self.scopes.add(entry))

    def steps_of(self, occasion: Occasion, read_text: Callable[[Tokens], None]) -> list[PaperStep]:
        """`read_text` takes each text between two rows, as its turn comes."""
        clause, steps = occasion.clause, list[PaperStep]()
        runs = self.sides.of(clause.formula).runs
        texts_left = [*self.sides.of(clause.formula).texts_between.items()][::-1]
        next_rows = iter([link.row for run in runs for link in run.links][1:])
        for run in runs if isinstance(clause.formula, tree.Display) else ():
            self.habits.note(run.whole.tokens)
        is_display = isinstance(clause.formula, tree.Display)
        braced = braced_names(clause.formula.tokens * is_display, self.sides.source)
        self._named_parts = self._name_parts([*braced], occasion)
        if self.structure.within == "" and self.roles.states_an_update(runs[0], clause):
            runs[0].links[0].is_definition = True
        for run in runs:
            thread = self.sides.threads[run]
            for link in run.links:
                next_row = next(next_rows, inf)
                while texts_left and _is_due(*texts_left[-1], link.row, next_row):
                    read_text(texts_left.pop()[1])
                for entry in row_remarks.explanations_of(link, run, occasion.saying, self.recorder):
                    self.record(entry)
                terms = [*termwise_names(link)]
                is_named = terms and len(self._name_parts(terms, occasion)) == len(terms)
                if link.is_definition and clause.role not in ASSUMING and not is_named:
                    self.record(self._assumption(link, occasion.saying, is_definition=True))
                step = self._step(link, run, occasion, len(steps) + 1)
                is_claim = step.role == "claim" and not step.problem
                steps.append(self._claim(step, link, run, occasion) if is_claim else step)
            if len(thread.links) > 1:
                self._state_ends(thread, run.links[-1], occasion)
        for _, text in reversed(texts_left):
            read_text(text)
        return steps

    def _name_parts(self, equations: list[tuple[Piece, Token]], occasion: Occasion) -> list[Piece]:
        """Returns those that define. Of a name that has a meaning already, one is a claim."""
        saying, new = Saying(occasion.saying.sentence), list[Piece]()
        entries = [self.recorder.definition(piece, at, saying) for piece, at in equations]
        names = [entry.defines for entry in entries]
        for (piece, _), entry in zip(equations, entries, strict=True):
            name = entry.defines
            if name and names.count(name) == 1 and not self.scopes.is_in_use(name):
                entry.life = "section"
                self.record(entry)
                new.append(piece)
        return new

    def _state_with_names(self, entry: Entry, saying: Saying) -> None:
        """The text goes on to bound the parts by their names."""
        fact = entry.said
        assert isinstance(fact, Fact)
        whole = Piece(fact.tokens, fact.text)
        if (named := with_names(whole, self._named_parts)) is not whole:
            twin = self.recorder.statement(named, fact.at, saying, entry.rests_on)
            twin.rests_on += self.recorder.grounds(Connected(self.scopes, twin.names), saying)
            twin.chain, twin.is_withheld = entry.chain, entry.is_withheld
            self.citations.register(self.scopes.add(twin))

    def _step(self, link: Link, run: Run, occasion: Occasion, number: int) -> PaperStep:
        """Without its context."""
        clause, whole, theorem = occasion.clause, link.whole, self.structure.theorem
        is_assumed = self.roles.is_assumed(link, run, clause) and bool(link.sign or run.is_whole)
        problem = "" if is_assumed else whole.problem or missing_part(link, run)
        before, after = self.sides.threads[run].around(link)
        home = self.scopes.innermost("statement", "proof")
        return PaperStep(
            clause.formula.at,
            number,
            link.at,
            whole.tokens,
            whole.text,
            role="definition" if is_assumed else "claim",
            is_inline=not isinstance(clause.formula, tree.Display),
            problem=problem,
            before=_as_neighbour(before),
            after=_as_neighbour(after),
            label=link.label,
            theorem=theorem.name if theorem else None,
            is_stated=bool(home and home.kind == "statement"),
            is_skipped=any(hints.is_skipped for hints in occasion.hints),
        )

    def _claim(self, step: PaperStep, link: Link, run: Run, occasion: Occasion) -> PaperStep:
        """Gives it its context, and then makes it a statement for the steps after it."""
        scopes, clause, thread = self.scopes, occasion.clause, self.sides.threads[run]
        is_implied = run.is_only_implied or clause.role == "condition"
        antecedents = [each.whole for each in run.antecedents if is_implied]
        is_qualified = row_remarks.is_qualified(link) or any(a.problem for a in antecedents)
        is_qualified |= any(isinstance(each.said, Unread) for each in occasion.conditions)
        saying = row_remarks.with_remarks(occasion.saying, link)
        conditions = (*saying.conditions, *(each.tokens for each in antecedents if each.tokens))
        rivals = self.roles.rival_recursions(link, thread)
        for rival in rivals:
            scopes.doubt(rival)
        scopes.open("step")
        self._assume_for(link, antecedents, occasion)
        saying = replace(saying, conditions=conditions) if antecedents else saying
        entry = self.recorder.statement(link.whole, link.at, saying, rests_on=())
        connected = Connected(
            scopes, free_names(step.tokens) if conditions or saying.general else entry.names
        )
        entry.rests_on = self.recorder.grounds(connected, saying)
        if occasion.is_wanted:
            doubt = self.roles.doubt(link, run, clause)
            if is_qualified:
                doubt = "something beside it is not understood"
            elif self.habits.is_modular:
                doubt = "the text may not be calculating with real numbers"
            elif rivals:
                doubt = "it may define the sequence anew"
            context = self._context(step, link, thread, occasion, connected)
            step = replace(step, context=context, doubt=doubt)
        scopes.close()
        is_claimed = clause.role == "asserted" or clause.role in ASSUMING
        entry.chain, entry.is_withheld = thread, not is_claimed or bool(link.doubt) or is_qualified
        entry.is_announced = clause.is_announced and not (link.doubt or is_qualified)
        self._stated[link] = scopes.add(entry)
        self.recorder.note_use(entry)
        self.citations.register(entry)
        self._state_with_names(entry, saying)
        if antecedents:  # the text may go on as if they held
            unsure = self.recorder.doubt(step.text, link.at, entry.symbols, link)
            self.leftovers.append((unsure, False))
        return step

    def _assume_for(self, link: Link, antecedents: list[Piece], occasion: Occasion) -> None:
        scopes, recorder = self.scopes, self.recorder
        own = [*occasion.conditions]
        own += [recorder.hypothesis(piece, link.at, Saying(link)) for piece in antecedents]
        for entry, is_range in row_remarks.conditions_of(link, recorder):
            self.leftovers += [(replace(entry), is_range)] * entry.is_hypothesis
            own.append(entry)
        scope = scopes.innermost("statement", "proof")
        if scope and scope.kind == "statement" and scope.theorem:
            scope.theorem.conditions.append(own)
        for entry in own:
            scopes.add(replace(entry, serial=0))
        for hints in occasion.hints:
            for entry in hints.entries(recorder, occasion):
                scopes.add(entry)

    def _context(
        self, step: PaperStep, link: Link, thread: Thread, occasion: Occasion, connected: Connected
    ) -> Context:
        clause = occasion.clause
        named = [label for hints in occasion.hints for label in hints.labels]
        cited, is_missing = self.citations.cited_by(
            [*occasion.references, *link.references, *named]
        )
        for because in clause.because:
            links = (each for run in self.sides.of(because.formula).runs for each in run.links)
            cited += filter(None, map(self._stated.get, links))
        cited += row_remarks.reasons_of(link, self.recorder)
        symbols = link.whole.symbols
        tokens, recalled = link.whole.tokens, self.citations.recalled
        beside = frozenset((*free_names(step.before), *free_names(step.after)))
        context = context_of(
            Question(tokens, symbols, thread, cited, recalled, is_missing, beside), connected
        )
        caveats = [Unread(clause.caveat, clause.formula.at, symbols)] if clause.caveat else []
        return replace(
            context,
            unread=(*caveats, *context.unread, *self.habits.words_on_norms(tokens)),
            uses=self.habits.uses_of(symbols.union(*(fact.symbols for fact in context.facts))),
            conventions=self.habits.conventions_with(hints.conventions for hints in occasion.hints),
            wording=_wording(link, thread, occasion),
            seeks_contradiction=context.seeks_contradiction or occasion.is_contradicted,
            is_before_contradiction=occasion.is_before_contradiction,
        )

    def _state_ends(self, thread: Thread, last: Link, occasion: Occasion) -> None:
        """The first side of a chain and its last are related too."""
        links = [link for link in thread.up_to(last) if link.sign]
        is_defining = bool(links) and (links[0].relation == "=" or links[0].is_definition)
        claims = [link for link in links if not link.is_definition]
        claims = (
            claims[1:]
            if is_defining and claims[:1] == links[:1] and links[0] not in self._stated
            else claims
        )
        entries = [self._stated[link] for link in claims if link in self._stated]
        signs = {"=" if link.is_definition else link.relation for link in links}
        sign = next((sign for sign, allowed in _CHAINS.items() if signs <= allowed), None)
        is_plain = all(len(link.sign.tokens) == 1 and link.left.tokens for link in links)
        if len(links) < 2 or not (sign and is_plain and entries) or len(entries) < len(claims):
            return
        facts = [entry.said for entry in entries if isinstance(entry.said, Fact)]
        saying = Saying(
            occasion.saying.sentence,
            tuple(dict.fromkeys(each for fact in facts for each in fact.conditions)),
            frozenset.intersection(*(fact.general for fact in facts)),
            is_existential=any(entry.is_existential for entry in entries),
            label=last.label,
        )
        whole = joined(links[0].left, made(sign, last.at), last.right)
        grounds = tuple(dict.fromkeys(each for entry in entries for each in entry.rests_on))
        ends = self.recorder.statement(whole, last.at, saying, grounds)
        ends.chain, ends.is_withheld = thread, any(entry.is_withheld for entry in entries)
        self.citations.register(self.scopes.add(ends))
        self._state_with_names(ends, saying)


def _wording(link: Link, thread: Thread, occasion: Occasion) -> Wording:
    """The grounds that a sentence gives for a chain are those of one link only."""
    clause, saying = occasion.clause, row_remarks.with_remarks(occasion.saying, link)
    estimates = [each for each in thread.links if each.relation != "="]
    is_meant = estimates == [link] and not (link.remarks or link.references)
    grounds = clause.grounds if is_meant else None
    return Wording(
        saying.general,
        saying.conditions,
        grounds,
        clause.names_triangle_inequality,
        clause.gives_only_ranges and not link.references,
        clause.has_words_for_a_reason or bool(link.remarks),
        clause.may_equate or any(may_equate(each.piece.text) for each in link.remarks),
        _opposes(link, estimates),
    )


def _opposes(link: Link, estimates: list[Link]) -> bool:
    others = {DIRECTIONS.get(each.relation) for each in estimates if each is not link}
    return link.relation in DIRECTIONS and others == {-DIRECTIONS[link.relation]}


def _is_due(before_row: int, text: Tokens, row: int, next_row: float) -> bool:
    """A "where" also speaks of the row above it."""
    return before_row <= row or (before_row <= next_row and plain(text[:5]) == "where")


def _as_neighbour(link: Link | None) -> Written:
    if not link or not (link.left and link.sign) or link.is_definition or link.whole.problem:
        return ()
    return link.whole.tokens
