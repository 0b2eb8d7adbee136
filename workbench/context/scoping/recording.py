"""Turns what the text assumes, defines and asserts into entries for its scopes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from workbench.context.cutting.atoms import LINK_SIGNS
from workbench.context.cutting.links import DEFINING
from workbench.context.cutting.pieces import Piece, made
from workbench.context.scoping.naming import (
    ANY_INDEX,
    INDICES,
    Head,
    Name,
    free_names,
    head_of,
    introduced_in,
    is_everyday,
    name_at,
    name_of,
)
from workbench.context.scoping.premises import worded
from workbench.context.scoping.relevance import Connected
from workbench.context.scoping.scopes import EVERYTHING, Entry, Life, Scope, Scopes
from workbench.document.step import Description, Fact, Unread, Written
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.tidy import outermost, split
from workbench.tex.tokens import Token, commands, texts

_LOCAL = ("item", "case", "contradiction", "aside")
_BOUNDS = commands("le ge ne mathbb{N} mathbb{Z}") | {"<", ">", "["}  # of a parameter's range
_CONSTANTS = ("c", "d", "e", "pi", "C")
_VARIABLES = frozenset("abijkstxyz")  # letters that running text takes up and drops again


@dataclass(frozen=True, slots=True)
class Saying:
    """What the words around a formula add to it."""

    sentence: object
    conditions: tuple[Written, ...] = ()
    general: frozenset[str] = frozenset()
    introduces: frozenset[str] = frozenset()
    is_existential: bool = False
    is_standing: bool = False
    label: str | None = None
    is_displayed: bool = False


class Recorder:
    """Makes entries. Whoever asks for one puts it in a scope."""

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        # The section of the first relation that has each name, with any script as ANY_INDEX.
        self._used: dict[Name, Scope | None] = {}
        self._defined: set[Name] = set()
        self.updated: set[tuple[str, str]] = set()  # the names that some algorithm assigns
        self.inductive: object = None  # the latest sentence that may state an induction hypothesis

    def note_use(self, entry: Entry) -> None:
        if entry.defines:
            self._defined.add(entry.defines)
        for name in map(_family, entry.names):
            if name not in self._used:
                self._used[name] = self.scopes.innermost("section")

    def is_new(self, tokens: Written) -> bool:
        """Whether they start with a parameter that no relation has had."""
        name = name_at(tokens, 0)[0]
        return _family(name) not in self._used and not is_everyday(name)

    def hypothesis(self, piece: Piece, at: Token, saying: Saying) -> Entry:
        if not piece.tokens or piece.problem:
            return self.doubt(piece.text, at, symbols_in(piece.tokens), saying.sentence)
        entry = _entry("hypothesis", piece, at, self._for_earlier_indices(saying))
        entry.introduces = tuple(introduced_in(piece.tokens, saying.introduces - saying.general))
        entry.is_arbitrary = not saying.is_existential
        entry.life = self._life_of(entry, piece, saying)
        return entry

    def _for_earlier_indices(self, saying: Saying) -> Saying:
        """An induction hypothesis "for k > 0" is of one k. Only "for k < n" is of all."""
        if saying.sentence is not self.inductive:
            return saying
        unbounded = {
            symbol
            for symbol in saying.general & INDICES
            if not any(_ends_above(symbol, each) for each in saying.conditions)
        }
        return replace(saying, general=saying.general - unbounded)

    def _life_of(self, entry: Entry, piece: Piece, saying: Saying) -> Life:
        """What running text assumes of a parameter as it brings it in is the paper's setting."""
        if saying.is_existential:
            return "passing"
        if saying.is_standing:
            return "text"
        section, mentioned = self.scopes.top, entry.introduces or entry.names
        indices = {Name(name.script) for name in mentioned if name.runs}
        names = [name for name in mentioned if name not in indices]
        is_new = all(self._used.get(_family(name), section) is section for name in names)
        is_instance = len(split(piece.tokens, "=")) > 1 and len(entry.names) == 1
        is_parameter = all(name.symbol not in _VARIABLES or name.marks for name in names)
        if section.kind == "section" and names and is_new and is_parameter and not is_instance:
            return "chapter" if any(map(is_everyday, names)) else "text"
        return "section" if entry.introduces else "passing"

    def definition(self, piece: Piece, at: Token, saying: Saying) -> Entry:
        """It is a hypothesis if neither side is a name."""
        sides = _sides(piece, saying)
        if not sides:
            return self.hypothesis(piece, at, saying)
        left, sign, right = sides
        piece = Piece((*left, *made("=", sign).tokens, *right), piece.text)
        head = head_of(left, right)
        if not head and left[:1] and left[0].text == r"\mathrm{d}" and (name := name_of(left[1:])):
            entry = _entry("hypothesis", piece, at, saying)  # the dv of an integration by parts
            entry.defines, entry.introduces = name, (name,)
            return entry
        if not head:
            general = saying.general | _placeholders(left, sign, right)
            saying = replace(saying, introduces=frozenset(), general=general)
            entry = self.hypothesis(piece, at, saying)
            if sign.text != "=" and isinstance(entry.said, Fact):
                entry.said = replace(entry.said, kind="definition")
                entry.life = "section" if entry.names else "text"
            return entry
        if head.is_a_value and self._is_defined(head.name):  # "writing f(0) = 1" claims it
            return self.statement(piece, at, saying)
        if head.is_recursive and head.signature and not head.name.script and sign.text == "=":
            return self.hypothesis(
                piece, at, replace(saying, introduces=frozenset())
            )  # f(x) = f(y)
        if head.is_recursive and not head.name.script:  # x := x + 1
            entry = self.doubt(piece.text, at, {head.name.symbol}, saying.sentence)
            entry.introduces = (head.name,)
            return entry
        return self._definition(piece, at, saying, head, right)

    def _is_defined(self, name: Name) -> bool:
        known = self.scopes.assumptions.get(name.symbol, ())
        return any(e.defines == name and isinstance(e.said, Fact) and e.said.general for e in known)

    def _definition(
        self, piece: Piece, at: Token, saying: Saying, head: Head, body: Written
    ) -> Entry:
        name, names = head.name, free_names(body)
        parameters = head.parameters - self._tied(head, names)
        # In "mu(A) = b - a", it is said elsewhere how a and b depend on the set.
        parameters -= {x for x in parameters - symbols_in(body) if x[:1].isupper() and names}
        if texts(body) == ["0"] and name.script == "":
            parameters = frozenset()  # "a(e, v) = 0" says where it vanishes, and defines nothing.
        general = (saying.general & head.symbols | parameters) - {name.symbol}
        within = general | {each.symbol for each in names}
        ranges = [
            entry.said.tokens
            for symbol in sorted(general - saying.general)
            for entry in self.scopes.assumptions.get(symbol, ())
            if isinstance(entry.said, Fact) and entry.is_hypothesis and not entry.said.conditions
            if Name(symbol) in entry.names and entry.symbols <= within
            if symbol in symbols_in([t for t in entry.said.tokens if t.text != "_"])
            if not _BOUNDS.isdisjoint(texts(entry.said.tokens))
        ]
        conditions = tuple(dict.fromkeys([*saying.conditions, *ranges]))
        saying = replace(saying, general=general, conditions=conditions, is_existential=False)
        entry = _entry("definition", piece, at, saying, head)
        entry.defines, entry.names = name, entry.names | {name}
        entry.symbols, entry.signature = entry.symbols | {name.symbol}, head.signature
        entry.is_a_recursion = head.is_recursive
        # A first recursion goes with the initial values before it, and a second replaces it.
        rivals = [e for e in self.scopes.recursions_of(name) if e.sentence is not saying.sentence]
        entry.introduces = () if head.is_a_value or (head.is_recursive and not rivals) else (name,)
        is_new = _family(name) not in self._used
        if saying.is_standing or (is_new and not is_everyday(name)):
            entry.life = "text"
        elif not names and not is_new:  # "let n = 2"
            entry.life = "passing"
        elif name not in self._defined and (name.script or name.marks or name.symbol[1:]):
            entry.life = "chapter"
        elif name not in self._defined and saying.is_displayed and _has_unknowns(head, names):
            entry.life = "chapter"  # the f or the y of the paper's problem
        return entry

    def _tied(self, head: Head, body: set[Name]) -> set[str]:
        """The parameters on which another name of the body depends."""
        tied: set[str] = set()
        for name in body if head.parameters else ():
            for entry in self.scopes.assumptions.get(name.symbol, ()):
                if entry.defines == name and name.symbol not in head.symbols:
                    tied.update(each.symbol for each in entry.names if not each.script)
        return tied

    def statement(
        self, piece: Piece, at: Token, saying: Saying, rests_on: tuple[Entry, ...] | None = None
    ) -> Entry:
        entry = _entry("statement", piece, at, self._for_earlier_indices(saying))
        entry.is_inductive = any(scope.is_inductive for scope in self.scopes.stack)
        entry.is_on_an_event = any(scope.is_on_an_event for scope in self.scopes.stack)
        assert isinstance(entry.said, Fact)
        entry.symbols = entry.said.symbols
        if rests_on is None:
            rests_on = self.grounds(Connected(self.scopes, entry.names), saying)
        entry.rests_on = rests_on
        return entry

    def grounds(self, connected: Connected, saying: Saying) -> tuple[Entry, ...]:
        """A statement rests on what is connected to it, and in a theorem on all its hypotheses."""
        scopes = self.scopes
        scope = scopes.innermost("statement", "proof")
        own = scopes.own(scope) if scope and scope.kind == "statement" else []
        own += [e for each in scopes.stack if each.kind in _LOCAL for e in scopes.own(each)
                if isinstance(e.said, Unread) and not e.origin]  # fmt: skip
        found = dict.fromkeys([*own, *connected.entries])
        return tuple(
            each
            for each in found
            if not (isinstance(each.said, Fact) and each.said.tokens in saying.conditions)
            and not (isinstance(each.said, Unread) and each.origin)
        )

    def doubt(self, text: str, at: Token, symbols: Iterable[str], sentence: object) -> Entry:
        about = frozenset(symbols)
        return Entry(Unread(text, at, about), about or EVERYTHING, sentence=sentence)

    def description(self, symbol: str, description: Description, sentence: object) -> Entry:
        is_new = self._used.keys().isdisjoint((Name(symbol), Name(symbol, "", ANY_INDEX)))
        entry = Entry(description, frozenset({symbol}), sentence=sentence)
        entry.life = (
            "text" if is_new and (symbol == "n" or not is_everyday(Name(symbol))) else "section"
        )
        return entry

    def introduction(self, tokens: Written, saying: Saying) -> Entry:
        """Of symbols that get a new meaning, with no formula that says which."""
        names = tuple(introduced_in(tokens, saying.introduces))
        entry = Entry(None, saying.introduces, introduces=names, sentence=saying.sentence)
        entry.is_arbitrary, entry.is_existential = not saying.is_existential, saying.is_existential
        return entry


def _has_unknowns(head: Head, body: set[Name]) -> bool:
    """Whether its body is made of the paper's own objects, as that of an example is not."""
    others = {name for name in body if name.symbol not in head.parameters}
    return any(name.runs or not (is_everyday(name) or name.symbol in _CONSTANTS) for name in others)


def _ends_above(symbol: str, condition: Written) -> bool:
    """Whether it has the symbol below another, or in a set that another ends."""
    first, *rest = split(condition, "<", r"\le", r"\in", r"\notin", "=")
    is_lower = symbol in symbols_in([*first, *(token for side in rest[:-1] for token in side)])
    return bool(rest and is_lower and symbols_in(rest[-1]) - {symbol})


def _family(name: Name) -> Name:
    return name._replace(script=ANY_INDEX) if name.script else name


def _placeholders(left: Written, sign: Token, right: Written) -> frozenset[str]:
    r"""The x of a new notation such as `\|x\|_A := ...` or `[x]_+ = \max(0, x)`."""
    start = 1 + (texts(left[1:2]) in (["("], ["["]))  # after an operator, as in \mathbb{I}[X:Y]
    inside = left[start:-2] if texts(left[-1:]) == ["_"] else left[start:-1]
    is_new = sign.text != "=" or (
        texts(left[-1:]) == ["_"] and texts(left[-1].args[0]) in (["+"], ["-"])
    )
    names = [name_of(part) for part in split(inside, ",", ";", ":", "|", r"\mid")]
    if (
        not (is_new and inside)
        or letter(left[0])
        or not all(n and n == Name(n.symbol) for n in names)
    ):
        return frozenset()
    return symbols_in(inside) & symbols_in(right)


def _sides(piece: Piece, saying: Saying) -> tuple[Written, Token, Written] | None:
    """What is defined, the sign and the body."""
    tokens = piece.tokens
    signs = [i for i in outermost(tokens) if tokens[i].text in LINK_SIGNS]
    if len(signs) != 1 or piece.problem or tokens[signs[0]].text not in (*DEFINING, "=", r"\equiv"):
        return None
    left, sign, right = tokens[: signs[0]], tokens[signs[0]], tokens[signs[0] + 1 :]
    is_named_last = sign.text == r"\eqqcolon"
    if sign.text != r"\coloneqq" and not head_of(left, right) and (head := head_of(right, left)):
        is_named_last = sign.text != "=" or head.name.symbol in saying.introduces
    return (right, sign, left) if is_named_last else (left, sign, right)


def _entry(
    kind: Literal["hypothesis", "definition", "statement"],
    piece: Piece,
    at: Token,
    saying: Saying,
    head: Head | None = None,
) -> Entry:
    ranged = set[Name]().union(*map(free_names, saying.conditions))
    names = free_names(piece.tokens) | ranged
    symbols = piece.symbols.union(*map(symbols_in, saying.conditions))
    ranged |= head.arguments if head else set()
    # With x general and x_0 not, no set of symbols can say which is meant.
    mixed = {n.symbol for n in names - ranged for m in names if m.symbol == n.symbol and m != n
             if n != Name(n.symbol) and not n.runs}  # fmt: skip
    general = saying.general & symbols - mixed
    text = piece.text + worded(saying.conditions, is_general=bool(general))
    fact = Fact(kind, piece.tokens, text, at, symbols, saying.conditions, general, saying.label)
    free = frozenset(name for name in names if name.symbol not in general)
    found_under = frozenset(name.symbol for name in free) or symbols
    return Entry(
        fact, found_under, free, sentence=saying.sentence, is_existential=saying.is_existential
    )
