"""Which phrases of a display make a chain, and which are its conditions and reasons."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from workbench.context.cutting.atoms import LINK_SIGNS, Atom, atoms_of
from workbench.context.cutting.marked_signs import is_marked_as_definition
from workbench.context.cutting.phrases import DOTS, Phrase, Row, rows_of, words_and_formulas
from workbench.context.cutting.pieces import NOTHING, Piece, Source, joined, made, written_out
from workbench.context.cutting.ranges import bounded_by, is_a_name
from workbench.context.cutting.words import Use, may_qualify, plain
from workbench.document.formulas import REFERENCES, names_after
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.tidy import split
from workbench.tex.tokens import WIDE, Token, Tokens, texts

MOST_REMARKS = 60  # on one chain
_MOST_OF_A_ROW = 12  # statements that a remark at the end of their row may speak of
_ROW_LABEL = re.compile(r"\(\d\d?\)")
_EQUIVALENT = re.compile(r"iff|if and only if|.*equivalently")
_CONDITIONS: tuple[Use, ...] = ("for all", "if", "as", "where", "for some")


@dataclass(slots=True)
class Remark:
    """What stands beside a row. It is not understood if its `use` is "other"."""

    use: Use
    piece: Piece
    row: int
    at: Token
    is_integer: bool = False  # "for all integers"


@dataclass(slots=True, eq=False)
class Chain:
    """It has one side more than it has signs. The first is empty if it starts with a sign."""

    at: Token
    sides: list[list[Token]] = field(default_factory=lambda: [[]])  # as written
    signs: list[Atom] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # of each sign
    column: int = 0
    remarks: list[Remark] = field(default_factory=list)
    connective: str = ""  # that joins it to the chain before it
    is_definition: bool = False  # it follows "where"
    is_whole: bool = False  # a formula with quantifiers, which is not cut
    is_closed: bool = False
    doubt: str = ""

    def add(self, remarks: list[Remark]) -> None:
        self.remarks += remarks
        if len(self.remarks) > MOST_REMARKS:
            del self.remarks[MOST_REMARKS:]
            self.doubt = f"its chain is past the limit of {MOST_REMARKS} remarks"


@dataclass(slots=True)
class Cut:
    chains: list[Chain] = field(default_factory=list)
    labels: list[list[str]] = field(default_factory=list)  # of each row
    references: list[tuple[str, ...]] = field(default_factory=list)  # of each row
    texts_between: dict[int, Tokens] = field(default_factory=dict)  # before these rows


def chains_of(opener: Token, tokens: Tokens, source: Source) -> Cut:
    """Raises LatexError if not even the rows can be told apart."""
    reader = _Reader(source, is_one_formula="multline" in opener.text)
    for row in rows_of(atoms_of(opener, tokens)):
        reader.read(row)
    reader.finish()
    return reader.cut


class _Reader:
    def __init__(self, source: Source, *, is_one_formula: bool) -> None:
        self.source, self.is_one_formula = source, is_one_formula
        self.cut, self.row = Cut(), -1
        self.chains = self.cut.chains
        self.of_row: list[Chain] = []  # those that this row has a part of
        self.waiting: list[Remark] = []  # they came before their chain
        self.use: Use | None = None  # of the latest words
        self.taken: list[Remark] = []  # under those words
        self.connective, self.says_integer, self.is_in_brackets = "", False, False
        self.forked: list[Token] | None = None  # the side that several rows go on from

    def read(self, row: Row) -> None:
        self.row += 1
        self.of_row, self.is_in_brackets = [], False
        if self.taken or self.use not in _CONDITIONS:
            self.use, self.taken = None, []
        self.cut.labels.append(row.labels)
        notes = [*row.notes, row.text_before]
        notes += [a.inner for p in row.phrases for a in p.atoms if a.kind in ("sign", "words")]
        notes += [a.tokens for p in row.phrases for a in p.atoms if a.text in REFERENCES]
        self.cut.references.append(
            tuple(n for note in notes for n in names_after(REFERENCES, note))
        )
        if row.text_before:
            self.cut.texts_between[self.row] = row.text_before
        if row.is_fork and self.chains:
            if self.forked is not None:
                self.chains.append(Chain(self.forked[0], [self.forked]))
            self.forked = self.chains[-1].sides[-1] or None
        if any(phrase.atoms[0].text in (r"\exists", r"\nexists") for phrase in row.phrases):
            self.whole(row)
        else:
            self.phrases(row.phrases)
        for note in row.notes:
            if "$" in texts(note):
                self.use, self.taken, self.is_in_brackets = "since", [], True
                self.phrases(next(rows_of(words_and_formulas(note))).phrases)
        for atom in (a for phrase in row.phrases for a in phrase.atoms if a.kind == "sign"):
            self.mark_over(atom)
        if not self.of_row and self.chains and not self.connective:
            self.attach(self.chains[-1:])

    def mark_over(self, sign: Atom) -> None:
        """A relation over a sign is a reason for its row."""
        piece = self.source.piece(sign.inner) if sign.inner[2:] and self.of_row else NOTHING
        sides = split(piece.tokens, *LINK_SIGNS)
        if sides[1:] and all(sides) and not piece.problem and sign.text != r"\to":
            self.of_row[-1].add([Remark("since", piece, self.row, sign.at)])

    def finish(self) -> None:
        self.attach(self.chains[-1:])

    def attach(self, chains: list[Chain]) -> None:
        for chain in chains:
            chain.add(self.waiting)
        self.waiting = []

    def whole(self, row: Row) -> None:
        tokens = [t for p in row.phrases for t in [*p.tokens, *made(p.stop, p.atoms[0].at).tokens]]
        tokens = [token for token in tokens if token.text]
        tokens = tokens[:-1] if row.phrases[-1].stop else tokens
        self.start(Chain(tokens[0], [tokens], rows=[self.row], is_whole=True, is_closed=True))

    def phrases(self, phrases: list[Phrase]) -> None:
        for position, phrase in enumerate(phrases):
            following = phrases[position + 1 : position + 2]
            if phrase.use:
                self.words(phrase, phrase.use)
            elif phrase.kind == "quantifier":
                self.use, self.taken, self.says_integer = "for all", [], False
            elif phrase.kind == "connective":
                self.join(phrase.atoms[0].text)
            elif phrase.kind == "colon":
                self.use = self.use if self.of_row or not self.taken else None
            elif following and following[0].kind == "colon" and not (self.use or phrase.has_sign):
                self.name_before_colon(phrase, phrases[position + 2 : position + 3])
            else:
                self.formula(phrase, following[0].use if following else None)
            if phrase.stop and self.of_row:
                self.of_row[-1].is_closed = True

    def name_before_colon(self, phrase: Phrase, rest: list[Phrase]) -> None:
        r"""The `f` of `f: A \to B` is part of the formula. Any other such name labels the row."""
        if rest and any(atom.text == r"\to" for atom in rest[0].atoms):
            colon = Atom("term", list(made(":", phrase.atoms[-1].tokens[-1]).tokens))
            rest[0].atoms[:0] = [*phrase.atoms, colon]

    def join(self, connective: str) -> None:
        if connective == r"\land":
            return
        self.connective = r"\implies" if connective == r"\therefore" else connective
        self.use, self.taken = None, []

    def words(self, phrase: Phrase, use: Use) -> None:
        words = plain(phrase.atoms[0].inner)
        is_in_reason = self.use in ("since", "reason") and (self.taken or self.use == "reason")
        if phrase.atoms[0].text == "(":
            self.use, self.taken, self.is_in_brackets = use, [], True
        elif is_in_reason and not (phrase.is_set_off and not phrase.atoms[0].is_quoted):
            is_listed = self.use == "since" and use == "and"
            if not is_listed and use in ("for all", "if", "for some", "or", "other"):
                self.doubt_taken(phrase, needs_note=False)  # the reason is not all that it seemed
            self.use = self.use if is_listed else "reason"
        elif use in ("and", "such that") and self.use in _CONDITIONS:
            self.use = None if use == "such that" and not self.of_row else self.use
        elif use == "or" and self.use not in (*_CONDITIONS, "other"):
            self.join(r"\lor")
        elif use == "other" and not (may_qualify(words) or self.taken) and phrase.is_set_off:
            self.use = "reason" if self.of_row or phrase.column > 1 else None
        elif use in ("or", "other", "such that"):
            self.doubt_taken(phrase, needs_note=bool(self.of_row or self.taken or phrase.column))
            self.use = "other" if self.of_row or self.taken or phrase.column > 1 else None
        elif use == "then" and _EQUIVALENT.fullmatch(words) and self.of_row:
            self.join(r"\iff")
        elif use in ("and", "then"):
            is_remark = use == "then" and phrase.column > 1 and not self.of_row
            self.use, self.taken = "reason" if is_remark else None, []
            if self.of_row:
                self.of_row[-1].is_closed = True
        elif use == "reason" and not self.of_row and phrase.column == 0:
            self.use = None  # it leads up to the row's formula
        else:
            self.use, self.taken, self.says_integer = use, [], "integer" in words
            if use == "for some":
                self.remark("for some", Piece((), words), phrase)

    def doubt_taken(self, phrase: Phrase, *, needs_note: bool) -> None:
        """Words that are not understood may change the sense of the formulas next to them."""
        for remark in self.taken:
            remark.use = "reason" if remark.use == "since" else "other"
        if needs_note:
            self.remark("other", Piece((), written_out(phrase.atoms[0].inner)), phrase)

    def remark(self, use: Use, piece: Piece, phrase: Phrase) -> None:
        remark = Remark(use, piece, self.row, phrase.atoms[0].at, self.says_integer)
        self.taken += [remark] * bool(piece.tokens)
        if not self.of_row:
            self.waiting.append(remark)
        claims = [chain for chain in self.of_row if not chain.is_definition]
        for chain in claims[-1:] if use in ("if", "since") and claims else self.of_row:
            if not (chain.is_definition and use == "where"):
                chain.add([remark])

    def formula(self, phrase: Phrase, next_use: Use | None) -> None:
        first, use = phrase.atoms[0], self.use
        if all(token.text in DOTS or token.text == "," for token in phrase.tokens):
            if not self.of_row and self.chains and self.chains[-1].signs:
                self.chains[-1].is_closed = True
            return
        if first.kind == "sign" and not first.is_quoted and not (self.of_row and use):
            self.use = None
            self.go_on(phrase)
        elif use == "problem":
            self.start_with(phrase).doubt = "it states a problem"
        elif use and self.is_under_words(phrase, use, next_use):
            self.under_words(phrase, use)
        elif not self.of_row:
            self.use = None
            self.first_of_row(phrase)
        else:
            self.use = None
            self.later_in_row(phrase, next_use)

    def is_under_words(self, phrase: Phrase, use: Use, next_use: Use | None) -> bool:
        if not self.taken or phrase.atoms[0].is_quoted or self.is_in_brackets:
            return True
        if use not in _CONDITIONS or (use == "where" and self.of_row):
            return bool(self.of_row) or phrase.column > 1
        if self.of_row and next_use in ("if", "for all") and phrase.is_set_off:
            return False
        is_range = bool(bounded_by(self.source.piece(phrase.tokens).tokens))
        if not self.of_row:
            return next_use == "then" or (is_range and not phrase.is_set_off and bool(phrase.stop))
        return is_range or not phrase.is_set_off

    def under_words(self, phrase: Phrase, use: Use) -> None:
        piece = self.source.piece(phrase.tokens)
        if use == "reason" or (use == "since" and not phrase.has_sign):
            self.use = "reason"
            return
        is_one_row = not self.of_row or self.of_row[-1].rows[:1] == [self.row]
        if use == "since" and self.is_in_brackets and is_one_row and self.bounds_the_row(piece):
            use = "for all"
        marked = (atom for atom in phrase.atoms if atom.kind == "sign")
        signs = [r"\triangleq" if is_marked_as_definition(atom) else atom.text for atom in marked]
        is_naming = signs[:1] in (["="], [r"\coloneqq"], [r"\triangleq"]) and not (
            DOTS & set(texts(phrase.tokens)) and bounded_by(piece.tokens)
        )
        if use == "since" and signs in ([r"\coloneqq"], [r"\triangleq"]):
            use = "where"
        if use == "as" and signs != [r"\to"]:
            use = "since"
        if use == "where" and is_naming and not (phrase.atoms[0].is_quoted or self.is_in_brackets):
            earlier = self.of_row or self.chains[-1:]
            self.of_row = earlier
            self.remark(use, piece, phrase)
            self.start_with(phrase).is_definition = True
        else:
            self.remark("other" if piece.problem else use, piece, phrase)

    def bounds_the_row(self, piece: Piece) -> bool:
        """Whether it gives a range to symbols of the formula before it."""
        names = bounded_by(piece.tokens)
        chains = reversed(self.of_row or self.chains[-1:]) if names else ()
        sides = (side for chain in chains for side in chain.sides[: -_MOST_OF_A_ROW - 1 : -1])
        return any(names & symbols_in(self.source.piece(side).tokens) for side in sides)

    def first_of_row(self, phrase: Phrase) -> None:
        latest = self.chains[-1] if self.chains else None
        first = phrase.atoms[0]
        if latest and not _is_unfinished(latest) and _ROW_LABEL.fullmatch(flat_text(phrase.tokens)):
            latest.is_closed = True
        elif not latest or latest.is_whole or self.connective:
            self.start_with(phrase)
        elif _is_unfinished(latest):
            self.extend(latest, phrase)
        elif first.kind == "operator" and not (first.text == "-" and _is_new(latest, phrase)):
            self.go_on(phrase)
        elif phrase.column > 1 and (first.is_quoted or not phrase.has_sign):
            self.of_row = [latest]
            self.later_in_row(phrase, None)
        elif latest.is_closed or first.kind == "operator":
            self.start_with(phrase)
        elif not (phrase.has_sign and latest.signs) and (self.is_one_formula or phrase.column):
            self.extend(latest, phrase)
        else:
            chain = self.start_with(phrase)
            is_indented = phrase.column == 1 and phrase.atoms[0].gap == WIDE and latest.column == 0
            if latest.signs and (self.is_one_formula or is_indented or not phrase.has_sign):
                chain.doubt = latest.doubt = "a row may go on with the one above, or start anew"

    def later_in_row(self, phrase: Phrase, next_use: Use | None) -> None:
        latest, piece = self.of_row[-1], self.source.piece(phrase.tokens)
        if self.connective or not latest.signs:
            self.start_with(phrase)
        elif not phrase.has_sign:
            if all(atom.text in REFERENCES for atom in phrase.atoms):
                return
            if phrase.atoms[0].kind == "operator":
                self.go_on(phrase)
            else:
                self.remark("other", piece, phrase)
        elif next_use not in ("if", "for all") and self.is_a_range(piece, latest):
            self.remark("for all", piece, phrase)
        elif phrase.atoms[0].is_quoted:
            self.remark("since", piece, phrase)
        else:
            chain = self.start_with(phrase)
            head = self.source.piece(chain.sides[0]).tokens
            if len(head) <= 2 and is_a_name(head) and not self.starts_with_name(latest):
                chain.doubt = "it may be a condition on the formula beside it"
                latest.add([Remark("since", piece, self.row, chain.at)])

    def starts_with_name(self, chain: Chain) -> bool:
        return is_a_name(self.source.piece(chain.sides[0]).tokens)

    def is_a_range(self, piece: Piece, latest: Chain) -> bool:
        """As in `, \\quad x > 0`. After a formula that is as plain, it is a second claim."""
        if not self.bounds_the_row(piece):
            return False
        if latest.signs[2:]:
            return True
        signs = [self.source.piece(sign.tokens) for sign in latest.signs] + [NOTHING]
        sides = [*map(self.source.piece, latest.sides)]
        before = joined(*(part for pair in zip(sides, signs, strict=True) for part in pair))
        return not bounded_by(before.tokens)

    def go_on(self, phrase: Phrase) -> None:
        """With the chain above it in its column, or else with the latest."""
        column = (phrase.column if phrase.sign_column is None else phrase.sign_column) // 2
        recent = [c for c in reversed(self.chains[-8:]) if not (c.is_definition or c.is_whole)]
        above = [chain for chain in recent if chain.column == column]
        if recent and not self.connective:
            self.extend((above or recent)[0], phrase)
        else:
            self.start_with(phrase)

    def start_with(self, phrase: Phrase) -> Chain:
        chain = self.start(Chain(phrase.atoms[0].at))
        self.extend(chain, phrase)
        return chain

    def start(self, chain: Chain) -> Chain:
        chain.connective, self.connective = self.connective, ""
        self.chains.append(chain)
        self.of_row = [*self.of_row[-_MOST_OF_A_ROW:], chain]
        self.attach([chain])
        return chain

    def extend(self, chain: Chain, phrase: Phrase) -> None:
        if chain not in self.of_row:
            self.of_row.append(chain)
            self.attach([chain])
        if not chain.signs and phrase.sign_column is not None:
            chain.column = phrase.sign_column // 2
        chain.is_closed = False
        for position, atom in enumerate(phrase.atoms):
            side = chain.sides[-1]
            if atom.kind != "sign":
                # Some authors repeat a sign across a line break. Two minus signs may be meant.
                is_repeated = not position and atom.kind == "operator" and atom.text != "-"
                if not (is_repeated and texts(side[-1:]) == texts(atom.tokens[-1:])):
                    side += atom.tokens
            elif not side and chain.signs and not position:
                chain.signs[-1], chain.rows[-1] = atom, self.row
            else:
                chain.signs.append(atom)
                chain.rows.append(self.row)
                chain.sides.append([])


def _is_unfinished(chain: Chain) -> bool:
    side = chain.sides[-1]
    return not side or side[-1].text in ("+", "-", r"\cdot", r"\times", "/")


def _is_new(latest: Chain, phrase: Phrase) -> bool:
    """Whether a row that starts with a minus sign has a left side of its own."""
    if not (latest.signs and phrase.has_sign):
        return latest.is_closed
    return latest.is_closed or (phrase.column == 0 and phrase.atoms[0].gap < WIDE)
