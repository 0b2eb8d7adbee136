"""What a sentence lays down for the whole text: the base of log, the naturals, constants."""

from __future__ import annotations

import re

from workbench.context.prose.outline import Outline
from workbench.context.prose.own_functions import own_distances, own_functions
from workbench.context.prose.slots import Slot
from workbench.document.step import Unread, Written
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.tex.tokens import spelled, texts

_BASES = {"two": "2", "binary": "2", "ten": "10", "natural": "e"}
_BASE = re.compile(r"\bbase(?:[- ]| is | of )(2|two|10|ten|e)\b|\b(binary|natural)\b")
_OF_LOGARITHMS = re.compile(r"\blog")
# It speaks of a bare \log, or of all logarithms, and not of one that is taken here.
_OF_ALL_LOGARITHMS = re.compile(
    r"\\log\b(?! ?_)|\b(?:all|our|the) log(?:arithm)?s\b"
    r"|\blog(?:arithm)?s (?:\w+ ){0,3}?(?:are|be)\b"
)
_OF_OTHER_TEXTS = re.compile(
    r"\b(?:some|others?|many|sometimes|often|usually|common|may|might|not)\b"
)
_NAMES_A_NOTATION = re.compile(r"\b(?:write|use|let|set|means?|denotes?|stands|throughout|here)\b")
_LOG_AS_OTHER = re.compile(r"\\log(\(?[a-z]\)?|)(?::?=|\\coloneqq|\\equiv)?\\log_(2|10)\1")
_NATURALS_FROM = {
    0: r"\\mathbb\{N\}(?:=|\\coloneqq)\\\{0,|0\\in\\mathbb\{N\}$",
    1: r"\\mathbb\{N\}(?:=|\\coloneqq)\\\{1,|0\\notin\\mathbb\{N\}$",
}
_NATURALS_IN_WORDS = {
    0: r"(?:non-?negative integers|natural numbers,? (?:\w+ )?(?:includ\w+|with|start\w* \w+)"
    r" (?:0|zero))",
    1: r"(?:positive integers|natural numbers,? (?:\w+ )?(?:(?:exclud\w+|without) (?:0|zero)"
    r"|start\w* \w+ (?:1|one)))",
}
_NAMES_NATURALS = (
    r"\\mathbb ?\{?N\}? (?:\w+ ){0,2}?(?:denotes?|for|is|be) (?:the )?(?:set of )?(?:all )?"
)
_VARIABLES = frozenset("ijnstuvxyz")  # "a constant depending on x" does not name one
_UNIT = re.compile(r"[ij]=\\sqrt$|[ij]\^=-1$")
_GENERIC = re.compile(
    r"line to line|(?:one|each) (?:line|occurrence|appearance|place) to|generic (?:\w+ )?constant"
    r"|(?:may|can|might|allowed to) (?:\w+ )?(?:change|vary|differ)|not necessarily the same"
    r"|(?:universal|absolute|numerical) (?:\w+ )?constant|constants?\b[^.;]{0,30}\b"
    r"(?:independent of|depend\w* only|only depend\w*|not depend)"
)
_NAMES = r"((?:(?:,? and |, )?N)+)"
_OF_ORDERS = {
    "orders_depend_on": re.compile(
        rf"\b(?:implied|implicit|hidden) constants?\b[^.;]{{0,50}}?"
        rf"\bdepend\w* (?:only )?on {_NAMES}"
        rf"|\b(?:consider|treat|regard|view|think of) {_NAMES} (?:as |to be )?(?:an? )?"
        r"(?:fixed )?constants?\b"
    ),
    "orders_depend_on_all_but": re.compile(
        r"\b(?:omit|suppress|hid|ignor)\w* (?:the |all )?dependenc\w+ on (?:\w+ ){1,3}"
        rf"(?:other than|except(?: for)?) {_NAMES}"
    ),
}
_DENIES = re.compile(r"\b(?:not|never|cannot)\b")
NORM = r"\|"  # the symbol of words on a norm, which has no letter
_ANY_NORM = re.compile(r"\\(\||[lr]?Vert)(\\cdot|\\bullet|[a-z])\\(\||[lr]?Vert)")
_NAMES_A_NORM = re.compile(
    r"\b(?:(?:equip|endow)\w* [^.;]{0,40}with (?:the|an?|some) [^.;]{0,20}norm"
    r"|(?:be|is|fix|consider|given) an? (?:\w+ ){0,2}(?:banach|normed(?: \w+)?|hilbert|euclidean)"
    r" space|(?:any|arbitrary|general|some) norm)\b"
)
_EUCLIDEAN = re.compile(r"[Ee]uclid|[Hh]ilbert|inner[- ]product|(?:ell|[lL]) ?[_^]\{?2|\b2\$?-norm")
_MODULAR = re.compile(
    r"\b(?:arithmetic|(?:comput|calcul|oper|equ)ations|work(?:ing)?)\b[^.;]{0,40}"
    r"\b(?:mod(?:ulo)?|(?:in|over) (?:a|the) finite field|in characteristic)\b"
)
_OF_RESIDUES = re.compile(
    r"(?:(?:\\\w+\{)?[GS]?[LM]\}?[_(].*?)?\\mathbb ?\{?(?:F\}?_|Z\}? ?/)|(?:\\\w+\{)?P[GS]L"
)


def is_modular(outline: Outline) -> bool:
    names = (slot.text for slot in outline.slots.values() if not slot.is_display)
    return bool(_MODULAR.search(outline.words)) or any(map(_OF_RESIDUES.match, names))


def _sets_another_norm(slot: Slot) -> bool:
    r"""As `\|\cdot\| = \|\cdot\|_1` does."""
    if slot.kind != "R" or r"\cdot" not in slot.text:
        return False
    left, *others = re.split(r":?=|\\coloneqq", re.sub("[ {}]", "", spelled(slot.formula.tokens)))
    return bool(others and _ANY_NORM.fullmatch(left)) and not others[0].rstrip(".,").endswith("_2")


def words_on_norms(outline: Outline) -> Unread | None:
    r"""A sentence that says what a bare \| stands for."""
    words = outline.words
    is_named = ("norm" in words or "space" in words) and bool(_NAMES_A_NORM.search(words))
    is_named = is_named or any(map(_sets_another_norm, outline.slots.values()))
    if not is_named and not any(
        _ANY_NORM.fullmatch(
            re.sub(r"[ {}]|\\(?:left|right|[,;!])", "", spelled(slot.formula.tokens))
        )
        and re.match(r" (?:be|denotes?|stands|for|to denote|is (?:an?|the))\b", words[place + 1 :])
        for place, slot in outline.slots.items()
        if slot.kind == "T" and "|" in slot.text.replace("Vert", "|")
    ):
        return None
    text = outline.quoted(0, len(words))
    return Unread("" if _EUCLIDEAN.search(text) else text, outline.at, frozenset({NORM}))


def conventions_in(outline: Outline) -> dict[str, object]:
    """Keyed by the fields of `Conventions`."""
    found: dict[str, object] = {}
    if (base := _declared_base(outline)) is not None:
        found["log_base"] = base
    if (start := _start_of_naturals(outline)) is not None:
        found["naturals_start"] = start
    if units := _imaginary_units(outline):
        found["imaginary_units"] = units
    if functions := own_functions(outline):
        found["own_functions"] = functions
    if distances := own_distances(outline):
        found["own_distances"] = distances
    if constants := _generic_constants(outline):
        found["generic_constants"] = constants
    if "constant" in outline.words or "dependenc" in outline.words:
        for name, pattern in _OF_ORDERS.items():
            if (match := pattern.search(outline.words)) and not _DENIES.search(match[0]):
                slots = outline.slots_in(*match.span(match.lastindex or 1))
                found[name] = symbols_in([each[0] for slot in slots for each in slot.subjects])
    return found


def bases_of_log(outline: Outline) -> set[str]:
    """Each base that a sentence about logarithms names."""
    if not re.search("base|binary|natural(?! number)", outline.words):
        return set()
    words = _with_short_formulas(outline)
    if not _OF_LOGARITHMS.search(words):
        return set()
    named = (match[1] or match[2] for match in _BASE.finditer(words) if _is_of_log(match))
    return {_BASES.get(base, base) for base in named}


def _is_of_log(match: re.Match[str]) -> bool:
    return bool(match[1] or re.match(r"(?: \(.{1,9}\))? log|[.,]", match.string[match.end() :]))


def _declared_base(outline: Outline) -> Written | None:
    """Empty if the sentence leaves it open, and None if it lays down nothing."""
    if base := _base_by_notation(outline):
        return base
    bases = bases_of_log(outline)
    if not bases or not _OF_ALL_LOGARITHMS.search(_with_short_formulas(outline)):
        return None
    if _OF_OTHER_TEXTS.search(re.sub(r"unless \w+ \w+|if not \w+ \w+", "", outline.words)):
        return None
    return () if len(bases) > 1 else tuple(map(outline.at.as_built_in, bases.pop()))


def _base_by_notation(outline: Outline) -> Written:
    r"""The 2 of "we write \log for \log_2" and of "\log = \log_2"."""
    slots = [slot for slot in outline.slots.values() if not slot.is_display]
    tokens = [token for slot in slots for token in slot.formula.tokens]
    if not tokens or tokens[0].text != r"\log" or not _NAMES_A_NOTATION.search(outline.words):
        return ()
    match = _LOG_AS_OTHER.fullmatch(re.sub(r"[ {}.,]", "", spelled(tokens)))
    return tuple(map(outline.at.as_built_in, match[2])) if match else ()


def _with_short_formulas(outline: Outline) -> str:
    return "".join(
        spelled(slot.formula.tokens[:4]) if (slot := outline.slots.get(place)) else character
        for place, character in enumerate(outline.words)
    )


def _start_of_naturals(outline: Outline) -> int | None:
    for slot in outline.slots.values():
        if r"\mathbb{N}" in texts(slot.tokens[:3]):
            for start, pattern in _NATURALS_FROM.items():
                if re.match(pattern, "".join(texts(slot.tokens))):
                    return start
    if "integers" in outline.words or "natural numbers" in outline.words:
        words = _with_short_formulas(outline)
        for start, pattern in _NATURALS_IN_WORDS.items():
            if re.search(_NAMES_NATURALS + pattern, words):
                return start
    return None


def _imaginary_units(outline: Outline) -> frozenset[str]:
    is_named = "imaginary unit" in outline.words
    found = set()
    for slot in outline.slots.values():
        tokens = slot.tokens
        if tokens and tokens[0].text in ("i", "j") and len(tokens) < 6:
            inside = "".join(text for t in tokens for part in t.args for text in texts(part))
            shape = "".join(texts(tokens)).replace(r"\coloneqq", "=")
            if (is_named and not tokens[1:]) or (_UNIT.match(shape) and inside in ("-1", "2")):
                is_root_of_two = tokens[-1].text == r"\sqrt" and inside == "2"
                found.update([tokens[0].text] * (not is_root_of_two))
    return frozenset(found)


def _generic_constants(outline: Outline) -> frozenset[str]:
    """Those named beside the word "constant", or else a c or a C."""
    words = outline.words
    if "constant" not in words or not _GENERIC.search(words):
        return frozenset()
    beside = re.finditer(
        r"constants?,? ((?:[NR](?:,? and |, )?)+)"
        r"|((?:[NR](?:,? and |, )?)+) (?:\w+ ){0,2}?(?:is|are|be|denotes?|for) "
        r"(?:[-\w]+,? ){0,4}?constant",
        words,
    )
    return frozenset(
        letter(name[0])
        for match in beside
        for slot in outline.slots_in(*match.span(match.lastindex or 1))
        for name in slot.subjects
        if not slot.gives_value and letter(name[0]) and letter(name[0]) not in _VARIABLES
    )
