r"""The standard names of functions to which a sentence gives a meaning of its own.

Texts differ on sign(0), and on the constants in erf. Of an elementary function they mostly recall
the usual definition, but some truncate \log or change the base of \exp.
"""

from __future__ import annotations

import re

from workbench.context.prose.outline import Outline
from workbench.context.prose.slots import BY_DEFINITION, Slot
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.special_functions import is_called_otherwise
from workbench.formulas.tidy import outermost, split
from workbench.formulas.vocabulary import FUNCTIONS, WITHOUT_BRACKETS, function_word
from workbench.tex.tokens import Tokens

_DEFINES = re.compile(r"\b(?:defin|convention|interpret|understood|denot|mean|agree|throughout)")
_NAMES = re.compile(r",? (?:be|denotes?|stands?|for|to denote|is (?:an?|the))\b")
_VARIABLE = re.compile(r"\((?:[a-z]|\\[a-z]+ ?)\)|[a-z]")
_AT_ZERO = re.compile(r"\(0\)|0")
_TRUNCATES = re.compile(r"\\(?:max|min|vee|wedge|begin\{cases\})")
_ANALYTIC = re.compile(r"\\(?:int|sum|lim|arg|prod|dots|infty)|\be\^")
_OTHER_BASE = re.compile(r"\\(?:log|ln)|^\d+\^")


def own_functions(outline: Outline) -> frozenset[str]:
    r"""By their names in the notation, but for \log and \ln, which are two."""
    found = set()
    for place, slot in outline.slots.items():
        if not slot.tokens:
            continue
        head = slot.tokens[0].text
        word = function_word(head) or head.removeprefix(r"\mathrm{").removesuffix("}")
        if word not in FUNCTIONS or head == word:
            continue
        after = _NAMES.match(outline.words, place + 1)
        is_described = after and not slot.sign and is_called_otherwise(word, outline.words)
        if is_described or (function_word(head) and _is_redefined(word, slot, outline.words)):
            found.add(word if FUNCTIONS[word] == "log" else FUNCTIONS[word])
    return frozenset(found)


def _is_redefined(word: str, slot: Slot, words: str) -> bool:
    if slot.sign not in ("=", *BY_DEFINITION):
        return False
    left = split(slot.tokens, slot.sign)[0]
    argument, op = flat_text(left[1:]), FUNCTIONS[word]
    is_meant = slot.sign != "=" or bool(_DEFINES.search(words))
    if op == "sign" and _AT_ZERO.fullmatch(argument):
        return flat_text(slot.tokens[len(left) + 1 :]) != "0"
    if not _VARIABLE.fullmatch(argument):
        return False
    body = _body(slot)
    if op == "sign" or op not in WITHOUT_BRACKETS or op.startswith("erf"):
        is_brought_in = words.startswith("let ") or " where " in f" {words}"
        return is_meant or (is_brought_in and not symbols_in(body).isdisjoint(symbols_in(left)))
    return is_meant and op in ("log", "exp") and _is_unusual(body, symbols_in(left))


def _body(slot: Slot) -> Tokens:
    """The slot of a long display holds only its start."""
    tokens = slot.formula.tokens if slot.is_display else slot.tokens
    signs = (i for i in outermost(tokens) if tokens[i].text in ("=", *BY_DEFINITION))
    return tokens[next(signs, -1) + 1 :]


def _is_unusual(body: Tokens, variables: frozenset[str]) -> bool:
    text = flat_text(body)
    if _TRUNCATES.search(text):
        return True
    is_plain = re.fullmatch(r"\\(?:ln|log(?:_\{?\w+\}?)?) ?\(?[a-z]\)?[.,]?", text)
    is_closed = symbols_in(body) <= variables | {"e"} and not _ANALYTIC.search(text)
    return is_closed and not is_plain and bool(_OTHER_BASE.search(text))
