"""The outermost parts of a formula as it is written: terms, signs, words, stops and tabs.

Nothing inside a term is looked at, so what is wrong with one term cannot spoil the others.
"""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from workbench.document.formulas import REFERENCES
from workbench.document.rows import layout_of
from workbench.formulas.relations import SIGNS
from workbench.formulas.symbols import GREEK
from workbench.formulas.tidy import MAX_DEPTH, tidy, too_deep
from workbench.formulas.vocabulary import BRACKETS, SYNONYMS
from workbench.tex.tokens import (
    BLANK,
    GLUED,
    THICK,
    WIDE,
    LatexError,
    Token,
    Tokens,
    commands,
    texts,
)

Kind = Literal[
    "term", "operator", "sign", "connective", "quantifier", "stop", "colon", "words",
    "tab", "row", "fork", "label", "note", "open", "close",
]  # fmt: skip

LINK_SIGNS = SIGNS | commands(
    "in notin ni subset subseteq subsetneq supset supseteq supsetneq to xrightarrow nleq ngeq "
    "nless ngtr lneq gneq lessapprox gtrapprox approxeq doteq perp nsubseteq hookrightarrow "
    "leftarrow gets rightharpoonup leadsto"
)
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(LINK_SIGNS, "sign"),
    **dict.fromkeys(("+", "-", "/", "*"), "operator"),
    **dict.fromkeys(commands("cdot pm mp cup cap setminus otimes oplus circ odot"), "operator"),
    **dict.fromkeys(commands("implies iff impliedby Leftarrow Longleftarrow"), "connective"),
    **dict.fromkeys(commands("therefore land lor"), "connective"),
    **dict.fromkeys(commands("forall exists nexists"), "quantifier"),
    **dict.fromkeys((*BRACKETS, r"\llbracket"), "open"),
    **dict.fromkeys((*BRACKETS.values(), r"\rrbracket"), "close"),
    ",": "stop", ";": "stop", ".": "stop", ":": "colon", "&": "tab",
}  # fmt: skip
_FIRST_HALVES = commands("not vcentcolon") | {":", "=", "<", ">"}  # as in := and <=
_SIZE = re.compile(r"\\(m?(left|right)|[Bb]igg?[lrm]?|middle)")
_WORDS = commands("text textrm textup textnormal textit textbf emph mbox hbox")
_STACKED = commands("overset stackrel underset")
_SPACE_WITH_ARGUMENT = commands("hspace phantom hphantom")
_UNSEEN_WITH_ARGUMENT = commands("color textcolor vphantom vspace footnote index marginpar label")
_UNSEEN = commands("footnotemark checkmark hline hidewidth centering blacksquare displaybreak")
_SKIPS = commands("hskip kern mkern mskip")
_LENGTH = re.compile(r"[-+]?[\d.]+(pt|mm|cm|em|ex|in|mu)")
_PICTURES = commands("includegraphics tikz begin{tikzpicture} begin{picture}")
_BOXES = commands("raisebox makebox parbox vcenter scalebox resizebox")
_SYSTEM = re.compile(r"\\begin\{([dr]?cases\*?|array)\}")


@dataclass(slots=True)
class Atom:
    kind: Kind
    tokens: list[Token]  # as written
    gap: int = GLUED
    text: str = ""  # the usual spelling of a sign, or a label's name
    inner: Tokens = ()  # the words, or a note: a tag, an \intertext or the mark over a sign
    is_quoted: bool = False  # it stands between $ signs in words

    @property
    def at(self) -> Token:
        return self.tokens[0]


def atoms_of(opener: Token, tokens: Tokens, depth: int = 0) -> list[Atom]:
    """All that lies between two brackets is one term. Raises LatexError."""
    return _without_brackets(_rows(opener, tokens, depth))


def _rows(opener: Token, tokens: Tokens, depth: int) -> list[Atom]:
    if depth > MAX_DEPTH:
        raise too_deep(opener)
    atoms: list[Atom] = []
    for number, row in enumerate(layout_of(opener, tokens).rows):
        if number:
            atoms.append(Atom("row", [opener], inner=row.text_before or ()))
        if row.label:
            atoms.append(Atom("label", [opener], text=row.label))
        atoms += _Scanner(row.tokens, depth).run()
    return atoms


def _without_brackets(atoms: list[Atom]) -> list[Atom]:
    """A bracket that is never closed is a term, and hides nothing."""
    closers, waiting = dict[int, int](), list[int]()
    for position, atom in enumerate(atoms):
        if atom.kind == "open":
            waiting.append(position)
        elif atom.kind == "close" and waiting:
            closers[waiting.pop()] = position
    found, position = list[Atom](), 0
    while position < len(atoms):
        atom, last = atoms[position], closers.get(position, position)
        if last > position:
            whole = atoms[position : last + 1]
            printed = [part for part in whole if part.kind not in ("tab", "row", "label", "note")]
            tokens = [token for part in printed for token in part.tokens]
            is_round = (atom.text, whole[-1].text) == ("(", ")")
            inner = tokens[len(atom.tokens) : -len(whole[-1].tokens)] if is_round else ()
            found += [part for part in whole if part.kind == "label"]
            found.append(Atom("term", tokens, atom.gap, "(" * is_round, inner, atom.is_quoted))
        else:
            atom.kind = "term" if atom.kind in ("open", "close") else atom.kind
            found.append(atom)
        position = last + 1
    return found


@lru_cache(maxsize=4096)
def _space_of(command: str) -> int | None:
    """The room that a command takes if it prints nothing, and otherwise None."""
    with suppress(LatexError):
        if not tidy([Token(command)]):
            rest = tidy([Token(command), Token("x")])
            return rest[0].gap if texts(rest) == ["x"] else None
    return None


class _Scanner:
    """Reads one row."""

    def __init__(self, tokens: Tokens, depth: int) -> None:
        self.tokens, self.depth, self.position = tokens, depth, 0
        self.atoms: list[Atom] = []
        self.gap, self.carried = GLUED, list[Token]()  # since the last atom
        self.ends: dict[int, int] = {}  # of each group and environment, by its start
        opened: list[int] = []
        for position, token in enumerate(tokens):
            if token.text == "{" or token.text.startswith(r"\begin{"):
                opened.append(position)
            elif opened and (token.text == "}" or token.text.startswith(r"\end{")):
                self.ends[opened.pop()] = position + 1

    def run(self) -> list[Atom]:
        while self.position < len(self.tokens):
            token = self.tokens[self.position]
            if token.gap > self.gap:
                self.gap = token.gap
            if token.text.isalnum() and token.text.isascii():
                self.emit("term", self.position + 1)
            else:
                self.read(token, SYNONYMS.get(token.text, token.text))
        return self.atoms

    def text_at(self, position: int) -> str:
        return self.tokens[position].text if 0 <= position < len(self.tokens) else ""

    def emit(self, kind: Kind, end: int, text: str = "", inner: Tokens = ()) -> None:
        tokens = [*self.carried, *self.tokens[self.position : end]]
        self.atoms.append(Atom(kind, tokens, self.gap, text, inner))
        self.position, self.gap, self.carried = end, GLUED, []

    def read(self, token: Token, text: str) -> None:
        after = self.position + 1
        if text in ("^", "_"):
            self.script()
        elif text in _FIRST_HALVES and (sign := self.sign_of_two()):
            self.emit("sign", after + 1, sign)
        elif text == "." and self.is_part_of_term():
            self.emit("term", after)
        elif text == r"\xrightarrow":
            self.emit("sign", self.arguments_end(after, with_options=True), r"\to")
        elif kind := _KINDS.get(text):
            self.emit(kind, after, text)
        elif text == "{":
            self.group(self.position)
        elif text == "~" or text[0] == "\\":
            self.command(token, text)
        else:
            self.emit("term", after)

    def command(self, token: Token, text: str) -> None:
        after = self.position + 1
        starred = after + (self.text_at(after) == "*")
        if text[1:] in GREEK:
            self.emit("term", after)
        elif _SIZE.fullmatch(text):
            self.delimiter(text)
        elif text.startswith(r"\begin{"):
            self.environment(token)
        elif text in _WORDS:
            self.emit("words", self.argument_end(after), inner=self.argument(after))
        elif text == r"\tag":
            self.emit("note", self.argument_end(starred), inner=self.argument(starred))
        elif text in _STACKED:
            self.stacked()
        elif text in (r"\mathrel", r"\mathbin"):
            self.group(after)
        elif text in _SPACE_WITH_ARGUMENT or text in _UNSEEN_WITH_ARGUMENT:
            self.gap = WIDE if text in _SPACE_WITH_ARGUMENT else self.gap
            self.position = self.argument_end(self.option_end(starred))
        elif text in _SKIPS:
            length = _LENGTH.match("".join(t.text for t in self.tokens[after : after + 12]))
            self.position = after + (length.end() if length else 0)
            self.gap = WIDE if text == r"\hskip" else self.gap
        elif text in _UNSEEN:
            self.position = self.option_end(after) if text == r"\displaybreak" else after
        elif (space := _space_of(text)) is not None:
            self.space(token, space)
        else:
            end = self.arguments_end(after, with_options=text in _PICTURES or text in _BOXES)
            if any(part.text in _PICTURES for part in self.tokens[self.position : end]):
                self.position = end
            else:
                self.emit("term", end, text * (text in REFERENCES))

    def space(self, token: Token, width: int) -> None:
        is_doubled = BLANK < width == self.gap < WIDE
        self.gap = width + 1 if is_doubled else max(self.gap, width)
        self.carried += [token] * (BLANK < width < WIDE)
        self.position += 1

    def argument_end(self, start: int) -> int:
        return min(self.ends.get(start, start + 1), len(self.tokens))

    def argument(self, start: int) -> Tokens:
        end = self.argument_end(start)
        return self.tokens[start + 1 : end - 1] if start in self.ends else self.tokens[start:end]

    def option_end(self, start: int) -> int:
        if self.text_at(start) == "[":
            for position in range(start, start + 100):
                if self.text_at(position) == "]":
                    return position + 1
        return start

    def arguments_end(self, start: int, *, with_options: bool = False) -> int:
        while True:
            end = self.option_end(start) if with_options else start
            end = self.argument_end(end) if self.text_at(end) == "{" else end
            if end == start:
                return end
            start = end

    def script(self) -> None:
        start = self.position + 1
        end = self.argument_end(start)
        end = self.arguments_end(end) if self.text_at(start).startswith("\\") else end
        if not self.atoms or self.atoms[-1].kind not in ("term", "close", "sign", "words"):
            self.emit("term", end)
            return
        base = self.atoms[-1]
        base.tokens += self.tokens[self.position : end]
        if base.kind != "sign":
            base.kind, base.text = "close" if base.kind == "close" else "term", ""
        self.position, self.gap = end, GLUED

    def sign_of_two(self) -> str:
        first, second = self.text_at(self.position), self.text_at(self.position + 1)
        if first == r"\not" and SYNONYMS.get(second, second) in LINK_SIGNS:
            return r"\ne" if second == "=" else first
        if second in ("=", ":"):
            pair = tidy([Token(first), Token(second)])
            return pair[0].text if len(pair) == 1 else ""
        return ""

    def is_part_of_term(self) -> bool:
        """Whether the point is a decimal one, or one of three dots."""
        before, after = self.text_at(self.position - 1), self.text_at(self.position + 1)
        return "." in (before, after) or after.isdigit()

    def delimiter(self, size: str) -> None:
        end = min(self.position + 2, len(self.tokens))
        text = self.text_at(self.position + 1)
        text = SYNONYMS.get(text, text)
        if text == ".":
            self.carried += self.tokens[self.position : end]
            self.position = end
        elif text in ("|", r"\|", "<", ">", "[", "]") and size.endswith(("left", "right")):
            self.emit("open" if size.endswith("left") else "close", end)
        else:
            kind = _KINDS.get(text)
            self.emit(kind if kind in ("open", "close") else "term", end, text)

    def group(self, start: int) -> None:
        r"""Braces around a relation, as in `\boxed{a = b}` and `{}={}`, hide nothing."""
        content, end = self.argument(start), self.argument_end(start)
        if start in self.ends and not content and self.text_at(end) != "_":  # as in {}_2F_1
            self.position = end
            return
        if len(content) == 1 and content[0].text in ("+", "-"):
            self.emit("operator", end, content[0].text)
            return
        if start in self.ends and any(_may_divide(token.text) for token in content):
            atoms = atoms_of(content[0], content, self.depth + 1)
            if any(atom.kind in ("sign", "words") for atom in atoms) and (
                self.text_at(end) not in ("^", "_")
            ):
                self.splice(atoms, end)
                return
        self.emit("term", end)

    def splice(self, atoms: list[Atom], end: int) -> None:
        atoms[0].gap = max(atoms[0].gap, self.gap)
        self.atoms += atoms
        self.position, self.gap, self.carried = end, GLUED, []

    def stacked(self) -> None:
        base = self.argument_end(self.position + 1)
        end = self.argument_end(base)
        atoms = atoms_of(self.tokens[self.position], self.argument(base), self.depth + 1)
        signs = [atom for atom in atoms if atom.kind != "tab"]
        if len(signs) == 1 and signs[0].kind in ("sign", "connective"):
            self.emit(signs[0].kind, end, signs[0].text, self.argument(self.position + 1))
        else:
            self.emit("term", end)

    def environment(self, token: Token) -> None:
        """An array or `cases` that is no operand holds rows of its own."""
        start, end = self.position + 1, self.argument_end(self.position)
        if token.text in _PICTURES:
            self.position = end
            return
        if not _SYSTEM.fullmatch(token.text) or self.position not in self.ends:
            self.emit("term", end)
            return
        if token.text == r"\begin{array}":
            start = self.argument_end(self.option_end(start))
        atoms = atoms_of(token, self.tokens[start : end - 1], self.depth + 1)
        has_brace = bool(self.atoms) and self.atoms[-1].text == r"\{"
        before = self.atoms[: -1 if has_brace else None][-1:]
        is_operand = bool(before) and before[0].kind in (
            "term",
            "operator",
            "sign",
            "open",
            "close",
        )
        forks = [atom.kind for atom in atoms if atom.kind != "tab"][:1] == ["sign"]
        if not any(atom.kind == "sign" for atom in atoms) or (is_operand and not forks):
            self.emit("term", end)
            return
        del self.atoms[len(self.atoms) - has_brace :]
        if forks and is_operand:  # one left side, with several bounds
            atoms = [Atom("fork", a.tokens) if a.kind == "row" else a for a in atoms]
            atoms.insert(0, Atom("fork", [token]))
        is_braced = self.text_at(end) == r"\right" and self.text_at(end + 1) in (".", r"\}")
        self.gap = THICK
        self.splice(atoms, end + 2 * is_braced)


def _may_divide(text: str) -> bool:
    return text in _WORDS or SYNONYMS.get(text, text) in LINK_SIGNS
