"""The phrases of a row: formulas and words, as far as stops, tabs and wide spaces part them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from workbench.context.cutting.atoms import Atom, atoms_of
from workbench.context.cutting.words import Use, plain, use_of
from workbench.formulas.tidy import MAX_DEPTH
from workbench.tex.tokens import BLANK, GLUED, THICK, WIDE, Token, Tokens, commands, texts

DOTS = commands("dots ldots cdots vdots ddots dotsc dotsb") | {".", "…"}
_JOINS = ("sign", "operator")
_MAY_BE_A_NAME = re.compile(r"\w?\d+\w?|[a-z*]|[ivx]+|(?!by$)\w+")
_FUNCTION_WORD = re.compile(
    r"(for|if|in|on|at|to|is|are|as|when\w*|where|with|and|or|but|which|has|exists?|otherwise"
    r"|almost|a\.[se]|w\.(h\.)?p|uniformly|converges?|diverges?|unless|under|provided)\b"
)


@dataclass(slots=True)
class Phrase:
    """Words if it has a `use`, a lone connective, quantifier or colon, or else a formula."""

    atoms: list[Atom]
    column: int  # the tabs before it
    is_set_off: bool  # by a tab or a wide space
    use: Use | None = None
    stop: str = ""  # the mark after it
    sign_column: int | None = None  # the tabs before its first sign

    @property
    def kind(self) -> str:
        first = self.atoms[0].kind
        is_lone = first in ("connective", "quantifier", "colon")
        return "words" if self.use else first if is_lone else "formula"

    @property
    def has_sign(self) -> bool:
        return self.sign_column is not None

    @property
    def tokens(self) -> list[Token]:
        return [token for atom in self.atoms for token in atom.tokens]


@dataclass(slots=True)
class Row:
    phrases: list[Phrase] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    notes: list[Tokens] = field(default_factory=list)  # its tags
    text_before: Tokens = ()
    is_fork: bool = False


def rows_of(atoms: list[Atom]) -> Iterator[Row]:
    row, printed = Row(), list[Atom]()
    for atom in [*atoms, Atom("row", [])]:
        if atom.kind in ("row", "fork"):
            row.phrases = _phrases(_with_words_opened(printed))
            yield row
            row, printed = Row(text_before=atom.inner, is_fork=atom.kind == "fork"), []
        elif atom.kind == "label":
            row.labels.append(atom.text)
        elif atom.kind == "note":
            row.notes.append(atom.inner)
        else:
            printed.append(atom)


def between_dollars(tokens: Tokens) -> Iterator[tuple[Tokens, bool]]:
    """The stretches of a text, and whether each is a formula."""
    edges, depth = list[int](), 0  # of braces in a formula, inside which words may start again
    for i, token in enumerate(tokens):
        depth += ((token.text == "{") - (token.text == "}")) * (len(edges) % 2)
        edges += [i] * (token.text in ("$", r"\(", r"\)") and depth <= 0)
    for number, (start, end) in enumerate(pairwise([-1, *edges, len(tokens)])):
        if start + 1 < end:
            yield tokens[start + 1 : end], bool(number % 2)


def words_and_formulas(tokens: Tokens, gap: int = WIDE) -> list[Atom]:
    """Text with formulas between `$` signs."""
    atoms: list[Atom] = []
    for part, is_formula in between_dollars(tokens):
        if is_formula:
            atoms += atoms_of(part[0], part)
        elif texts(part) in ([","], [";"]):
            atoms.append(Atom("stop", list(part), text=part[0].text))
        elif plain(part) or any("ref" in token.text for token in part):
            atoms.append(Atom("words", list(part), inner=part))
    for atom in atoms:
        atom.is_quoted = True
    if atoms:
        atoms[0].gap = gap
    return atoms


def _with_words_opened(atoms: list[Atom]) -> list[Atom]:
    """Words that name a quantity become terms. The others show the formulas in them."""
    result: list[Atom] = []
    for position, atom in enumerate(atoms):
        if atom.kind != "words" and atom.text != "(":
            result.append(atom)
            continue
        before = next((a for a in reversed(result) if a.kind != "tab"), None)
        after = next((a for a in atoms[position + 1 : position + 5] if a.kind != "tab"), None)
        is_apart = atom.gap == WIDE or (bool(result) and result[-1].kind in ("tab", "stop"))
        if atom.text == "(":
            is_free = (before and before.kind not in _JOINS) or (not before and len(result) > 1)
            is_last = not after or after.kind == "stop"
            is_aside = is_free and is_last and not _is_after_first_tab(result)
            result += _bracketed_remark(atom, is_apart) if is_aside else [atom]
        elif not atom.inner:
            continue
        elif _is_a_name(atom, before, after, is_apart):
            atom.kind = "term"
            result.append(atom)
        else:
            opened = words_and_formulas(atom.inner, max(atom.gap, BLANK))
            if opened and atom.inner[0].text == "(":
                opened[0].gap = WIDE
                opened.insert(0, Atom("words", [atom.at], WIDE, "("))
            result += opened
            if atom.inner[-1].text in (".", ",", ";"):
                result.append(Atom("stop", [atom.inner[-1]], text=atom.inner[-1].text))
    return result


def _is_after_first_tab(row: list[Atom]) -> bool:
    """A row may be aligned in the middle of a term, before it has had any sign."""
    return row[-1].kind == "tab" and not any(
        a.kind in ("tab", "sign", "words") for a in row[-2::-1]
    )


def _bracketed_remark(atom: Atom, is_apart: bool) -> list[Atom]:
    """The `(x > 0)` or `(\\text{by Lemma 2})` at the end of a row, or else the term itself."""
    if not atom.inner or not (is_apart or atom.gap == THICK or atom.inner[0].text == r"\text"):
        return [atom]
    if sum(token.text == "(" for token in atom.inner) > MAX_DEPTH:
        return [atom]
    inner = _with_words_opened(atoms_of(atom.at, atom.inner))
    has_words = bool(inner) and inner[0].kind == "words"
    is_tag = is_apart and len(atom.inner) <= 4 and not any(t.text in "+-" for t in atom.inner)
    if is_tag and not any(part.kind == "sign" for part in inner):
        return []
    if has_words or any(
        part.kind in ("sign", "quantifier") or "ref" in part.text for part in inner
    ):
        return [Atom("words", [atom.at], WIDE, "("), *inner]
    return [atom]


def _is_a_name(atom: Atom, before: Atom | None, after: Atom | None, is_apart: bool) -> bool:
    words = plain(atom.inner)
    if texts(atom.inner) == [r"\%"]:
        return True
    if before and before.kind in _JOINS and not (is_apart and atom.inner[0].text == "("):
        return True
    use = use_of(words.partition("$")[0].strip())
    if use not in ("other", "reason") or "ref" in "".join(texts(atom.inner)):
        return False
    if after and after.kind in _JOINS and after.text != "-":
        return use == "other" or bool(_MAY_BE_A_NAME.fullmatch(words))
    if atom.inner[0].text in ("(", "$") or _FUNCTION_WORD.match(words) or len(words.split()) > 2:
        return False
    if before and before.kind == "term" and not is_apart:  # a unit, or the d of an integral
        return use == "other" or len(words) == 1
    is_applied = after and after.kind in ("term", "operator") and after.gap <= BLANK
    return bool(
        is_applied and _MAY_BE_A_NAME.fullmatch(words) and (use == "other" or not words[1:])
    )


def _phrases(atoms: list[Atom]) -> list[Phrase]:
    phrases: list[Phrase] = []
    column = tabs = 0
    for position, atom in enumerate(atoms):
        latest = phrases[-1] if phrases else None
        if atom.kind == "tab":
            column, tabs = column + 1, tabs + 1
            continue
        if atom.kind == "stop":
            if latest and latest.kind == "formula" and _is_inside_a_list(latest, atoms, position):
                latest.atoms.append(atom)
            elif latest:
                latest.stop = atom.text
            continue
        if not latest or _starts_anew(latest, atoms, position, tabs):
            use = None
            if atom.kind == "words":
                use = "since" if atom.text == "(" else use_of(plain(atom.inner))
            latest = Phrase([], column, bool(tabs) or atom.gap == WIDE, use)
            phrases.append(latest)
        latest.atoms.append(atom)
        if atom.kind == "sign" and latest.sign_column is None:
            latest.sign_column = column
        tabs = 0
    return phrases


def _ahead(atoms: list[Atom], start: int) -> Iterator[Atom]:
    """The atoms up to the next stop, words or wide space."""
    for position in range(start, min(len(atoms), start + 300)):
        atom = atoms[position]
        if atom.kind in ("stop", "words", "connective", "quantifier", "colon"):
            return
        is_after_term = position > start and atoms[position - 1].kind == "term"
        if is_after_term and atom.gap == WIDE and atom.kind == "term":
            return
        yield atom


def _is_inside_a_list(phrase: Phrase, atoms: list[Atom], comma: int) -> bool:
    r"""As in `x, y > 0`, `i = 1, \dots, n` and `16,000`."""
    rest = list(_ahead(atoms, comma + 1))
    if atoms[comma].text != "," or phrase.stop or not rest or rest[0].kind in ("tab", "sign"):
        return False
    if rest[0].gap == WIDE:
        return False
    digits = [atom for atom in [phrase.atoms[-1], *rest[:3]] if atom.tokens[-1].text.isdigit()]
    if len(digits) == 4 and all(atom.gap == GLUED for atom in digits[1:]):
        return True
    return not phrase.has_sign or not any(atom.kind == "sign" for atom in rest)


def _starts_anew(latest: Phrase, atoms: list[Atom], position: int, tabs: int) -> bool:
    atom, last = atoms[position], latest.atoms[-1]
    if latest.kind != "formula" or latest.stop or atom.kind not in ("term", *_JOINS):
        return True
    if atom.is_quoted != last.is_quoted and atom.kind == last.kind == "term":
        return True
    if last.kind != "term" or not (tabs or atom.gap == WIDE):
        return False
    if atom.kind == "sign":
        return tabs > 1 and latest.has_sign
    if atom.kind == "operator":
        is_claim = any(later.kind == "sign" for later in _ahead(atoms, position))
        return latest.has_sign and atom.text == "-" and is_claim and bool(tabs)
    is_differential = "".join(texts(atom.tokens)) in ("d", r"\mathrm{d}")
    if is_differential and r"\int" in texts(latest.tokens):
        return False
    is_first_tab = tabs == 1 and latest.column == 0 and atom.gap < WIDE
    return latest.has_sign or not is_first_tab or latest.atoms[0].text == "("
