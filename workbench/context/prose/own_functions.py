r"""The standard names of functions to which a sentence gives a meaning of its own.

Texts differ on sign(0), and on the constants in erf. Of an elementary function they mostly recall
the usual definition, but some truncate \log or change the base of \exp.
"""

from __future__ import annotations

import re

from workbench.context.prose.outline import Outline
from workbench.context.prose.slots import BY_DEFINITION, Slot
from workbench.document.step import DISTANCES
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.special_functions import is_called_otherwise
from workbench.formulas.tidy import split
from workbench.formulas.vocabulary import FUNCTIONS, WITHOUT_BRACKETS, function_word
from workbench.tex.tokens import Tokens

_DEFINES = re.compile(r"\b(?:defin|convention|interpret|understood|denot|mean|agree|throughout)")
_NAMES = re.compile(r",? (?:be|denotes?|stands?|for|to denote|we mean|is (?:an?|the))\b")
_IS_NAMED_BY = re.compile(r"\b(?:denoted?(?: by)?|write|divergence|entropy|distance) $")
_TWO_POINTS = re.compile(r"(?:\([^(),]+,[^(),]+\))?")
_VARIABLE = re.compile(r"\((?:[a-z]|\\[a-z]+ ?)\)|[a-z]")
_AT_ZERO = re.compile(r"\(0\)|0")
_UP_TO_ZERO = re.compile(r"\\?[a-z]+ ?\\[gl]e ?0")
_BRINGS_IN = re.compile(r"\b(?:let|where|here|set|put)\b")
_TRUNCATES = re.compile(r"\\(?:max|min|vee|wedge|begin\{cases\})")
_ANALYTIC = re.compile(r"\\(?:int|sum|lim|arg|prod|dots|infty)|\be\^")
_REBASES_EXP = re.compile(
    r"\b(?:exponentials|exp's|exps)\b[^.;]{0,40}\bbase(?:[- ]| is | of )(?:2|two|10|ten)\b"
)
_OTHER_BASE = re.compile(r"\\(?:log|ln)|^\d+\^")


def own_functions(outline: Outline) -> frozenset[str]:
    r"""By their names in the notation, but for \log and \ln, which are two."""
    found = {"exp"} if "base" in outline.words and _REBASES_EXP.search(outline.words) else set()
    for place, slot in outline.slots.items():
        if not slot.tokens:
            continue
        head = slot.tokens[0].text
        word = function_word(head) or head.removeprefix(r"\mathrm{").removesuffix("}")
        if word not in FUNCTIONS or head == word:
            continue
        after = _NAMES.match(outline.words, place + 1)
        is_described = after and not slot.sign and _is_described(word, outline, after.end())
        if is_described or (function_word(head) and _is_redefined(word, slot, outline)):
            found.add(word if FUNCTIONS[word] == "log" else FUNCTIONS[word])
    return frozenset(found)


def own_distances(outline: Outline) -> frozenset[str]:
    """The letters of distances that the sentence defines or describes."""
    found = set()
    for place, slot in outline.slots.items():
        if not slot.tokens or letter(slot.tokens[0]) not in DISTANCES:
            continue
        left = split(slot.tokens, "=", *BY_DEFINITION)[0]
        is_named = _NAMES.match(outline.words, place + 1) or _IS_NAMED_BY.search(
            outline.words, 0, place
        )
        is_defined = left[1:] and slot.sign in ("=", *BY_DEFINITION)
        if (is_named or is_defined) and _TWO_POINTS.fullmatch(flat_text(left[1:])):
            found.add(letter(slot.tokens[0]))
    return frozenset(found)


def _is_described(word: str, outline: Outline, start: int) -> bool:
    r"""As in "we write \log x for \max(1, \ln x)", where the meaning begins at `start`."""
    meanings = (flat_text(slot.tokens) for slot in outline.slots_in(start, start + 2))
    is_so_called = re.match(r" (?:the |an? )?(?:truncated|clipped)", outline.words[start:])
    is_truncated = FUNCTIONS[word] == "log" and any(
        [is_so_called, *map(_TRUNCATES.search, meanings)]
    )
    return is_truncated or is_called_otherwise(word, outline.words)


def _is_redefined(word: str, slot: Slot, outline: Outline) -> bool:
    if slot.sign not in ("=", *BY_DEFINITION):
        return False
    left = split(slot.tokens, slot.sign)[0]
    argument, op, words = flat_text(left[1:]), FUNCTIONS[word], outline.words
    is_meant = slot.sign != "=" or bool(_DEFINES.search(words))
    if op == "sign" and _AT_ZERO.fullmatch(argument):
        return flat_text(slot.tokens[len(left) + 1 :]) != "0"
    if not _VARIABLE.fullmatch(argument):
        return False
    sides = _meanings(slot)
    body = [token for side in sides for token in side]
    if op == "sign" and any(
        _UP_TO_ZERO.fullmatch(flat_text(s.tokens)) for s in outline.slots.values()
    ):
        return True
    is_brought_in = _BRINGS_IN.search(words) and not symbols_in(body).isdisjoint(symbols_in(left))
    if op == "sign" or op not in WITHOUT_BRACKETS or op.startswith("erf"):
        return is_meant or bool(is_brought_in)
    is_meant |= bool(is_brought_in and _TRUNCATES.search(flat_text(body)))
    is_unusual = any(_is_unusual(side, symbols_in(left)) for side in sides)
    return is_meant and op in ("log", "exp") and is_unusual


def _meanings(slot: Slot) -> list[Tokens]:
    """The sides after the first. The slot of a long display holds only its start."""
    tokens = slot.formula.tokens if slot.is_display else slot.tokens
    return [*split(tokens, "=", *BY_DEFINITION)[1:]]


def _is_unusual(body: Tokens, variables: frozenset[str]) -> bool:
    text = flat_text(body)
    if _TRUNCATES.search(text) or re.match(r"\\log _(?!\{?e)", text):
        return True
    is_plain = re.fullmatch(r"\\(?:ln|log(?: _\{?e\}?)?) ?\(?[a-z]\)?[.,]?", text)
    is_closed = symbols_in(body) <= variables | {"e"} and not _ANALYTIC.search(text)
    return is_closed and not is_plain and bool(_OTHER_BASE.search(text))
