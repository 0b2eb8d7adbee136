"""Words anywhere in a sentence that make a formula say less than it seems to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.context.prose.cues import PREPOSITIONS, STATING
from workbench.context.prose.lexicon import FILLERS, word_set
from workbench.context.prose.outline import Outline
from workbench.context.prose.ties import CLAIMS, PREMISES, Placed
from workbench.document.step import Unread
from workbench.formulas.mentions import symbols_in
from workbench.formulas.tidy import split

# The relation is not one between real numbers, is not exact, or is only reported.
_NOT_LITERAL = re.compile(
    r"\b(?:approximately|roughly|heuristically|(?:to|at) (?:the )?(?:first|second|leading|lowest)"
    r"[- ]order(?! (?:optimal|condition))|(?:neglect|ignor)ing|for small angles|round(?:ing|ed)"
    r" (?:off|to)|decimal places|significant (?:digits|figures)|floating[- ]point"
    r"|in (?:distribution|law|the limit|binary|degrees)(?=[,.:;]| we| D)|on average"
    r"|mod(?:ulo)? [NT\d]|characteristic (?:[NTR\d]|two)|true or false"
    r"|(?:students|people|authors?|they|C) (?:\w+ )?(?:writes?|claims?|believes?))"
)
# After "let Y = X", these words make it no equation between values.
_ONLY_IN_A_SENSE = re.compile(
    r" (?:in (?:distribution|law|expectation)|on average|on the event|whp|with high probability"
    r"|with probability (?!one\b|1\b))"
)
_IS_SHOWN_LATER = re.compile(
    r",? (?:as|which) (?:we (?:\w+ ){0,2}?(?:show|prove|verify|check)\b|(?:is|will be) "
    r"(?:shown|proved|verified) (?:below|later|next|in)|the following \w+ shows)"
)
# It limits what follows to some objects, which no formula names.
_PLACE = re.compile(
    r"(?:(?:thus|hence|so|then|but|now),? )?((?:on|at|in|inside|outside|along|near) "
    r"(?:the|an?|every|any|each|this|that|such) (?:[-\w]+ ){0,2}?(?:boundary|interior"
    r"|complement|optimum|minimum|maximum|other point|equilibrium|origin|triangle|tree|graph"
    r"|regime|(?<!each )(?<!every )(?<!any )(?<!the )(?:round|iteration|phase|epoch))\b)(?: N)?,? "
)
_DEPENDS = re.compile(r"(?<!not )\bdepend(?:s|ing)? (?:only )?(?:up)?on ((?:,? ?(?:and )?N)+)")
_SETTLES_A_CASE = re.compile(
    r"\b(?:trivial(?:ly)?|clear|obvious|immediate|vacuous|done|nothing to (?:prove|show|do))\b"
)
_IS_SET_FREE = re.compile(
    r"(?:\b(?:for|treat|consider|to) (?:an? |the case of )?general|\bvary|\bredefine|\brename"
    r"|\b(?:now|now on|henceforth),?(?= N (?:will )?(?:denote|stand))"
    r"|\bwe (?:\w+ )?(?:enlarge|shrink|modify|(?:add|append|remove|delete) (?:the \w+ )?[NT]"
    r" (?:to|from))) (N)"
)
_STARTS_AFRESH = re.compile(
    r"(?:but )?(?:this time|instead|now,? the \w+ is|(?:in|for) (?:the|our|an?) (?:second|third"
    r"|next|new|last|different) (?:example|problem|model|experiment)|(?:in|for) another\b)"
)
INFERS = re.compile(
    r"\b(?:thus|hence|so|therefore|then|gets?|obtains?|find|gives|yields|have|follows that|implies"
    r"|shows?|see|since|because|becomes|satisf\w+|rewrit\w+)\b"
)
_OF_A_CALCULATION = re.compile(
    r"expan|simplif|comput|calculat|rewrit|rearrang|factor|algebra|identit|direct|straightforward"
    r"|elementary|easy|easil|simple|complet|squar|multipl|differentiat|integra|deriv|observ|not[ei]"
    r"|recall|rule|binomial|formula|consequent|clear|conclu|deduc|real|number|positive|negative"
)
_PLAIN_WORDS = (
    FILLERS | PREPOSITIONS | STATING | word_set("which you when since because using use out show")
)
_ENGLISH = word_set(
    "the of and to that is are we with by from this it be have has then thus hence since if which "
    "where when gives yields implies using not all any each both into at"
)
_ENOUGH_WORDS = 6


def qualify(outline: Outline, placed: list[Placed]) -> list[Unread]:
    """Weakens the clauses. Returns the words that restrict their symbols in an unknown way."""
    claims = [item for item in placed if item.clause.role in CLAIMS]
    for item in claims:
        _weaken(outline, item)
    for match in _DEPENDS.finditer(outline.words):  # then one constant does not serve for all
        varying = frozenset[str]().union(*(s.symbols for s in outline.slots_in(*match.span(1))))
        for item in claims:
            item.clause.general -= varying
    for item in placed:
        if item.clause.role in PREMISES and _is_passing(outline, item, claims):
            item.clause.lingers = False
    for match in _IS_SET_FREE.finditer(outline.words):
        for item in (each for each in placed if each.place == match.start(1)):
            item.clause.introduces = item.slot.letters
    for item in placed[:1] if _STARTS_AFRESH.match(outline.words) else ():
        if item.slot.gives_value and not INFERS.search(outline.words, 0, item.place):
            item.clause.introduces = item.slot.letters
    unread = [*_without_loose_equations(outline, placed)]
    place = _PLACE.match(outline.words)
    if not (place and claims):
        return unread
    for item in claims:  # without its condition it must not become a premise
        item.clause.role = "goal" if item.clause.role == "asserted" else item.clause.role
    symbols = frozenset[str]().union(*(item.slot.symbols for item in claims))
    return [*unread, Unread(place[1], outline.at, symbols)] if symbols else unread


def _without_loose_equations(outline: Outline, placed: list[Placed]) -> Iterator[Unread]:
    for item in placed:
        sense = _ONLY_IN_A_SENSE.match(outline.words, item.place + 1)
        if sense and item.clause.role in PREMISES and item.slot.sign == "=":
            chance = [s.text.strip() for s in outline.slots_in(sense.end(), sense.end() + 1)]
            if chance != ["1"]:
                item.clause.role = "mentioned"
                yield Unread(outline.quoted(item.place, sense.end()), outline.at, item.slot.symbols)


def _weaken(outline: Outline, item: Placed) -> None:
    clause, words = item.clause, outline.words
    if _NOT_LITERAL.search(words) or (not item.slot.is_display and _is_foreign(words)):
        clause.role = "doubtful"
    elif clause.role == "asserted" and _IS_SHOWN_LATER.match(words, item.place + 1):
        clause.role = "goal"
    elif item.slot.is_display and not clause.caveat and _may_be_a_condition(outline, item):
        clause.caveat = outline.quoted(0, item.place)[-80:] or "the words after it"


def _is_foreign(words: str) -> bool:
    """In a language that is not read, an inline formula may be anything."""
    found = re.findall(r"[^\W\dA-Z]{2,}", words)
    return len(found) >= _ENOUGH_WORDS and _ENGLISH.isdisjoint(found)


def _may_be_a_condition(outline: Outline, item: Placed) -> bool:
    """After "comparing coefficients" or "by symmetry", a lone equation need be no identity."""
    if item.slot.sign != "=" or len(split(item.slot.formula.tokens, "=")) != 2:
        return False
    words = re.findall(r"[a-z]+", re.split("[RD]", outline.words[: item.place])[-1])
    return not all(word in _PLAIN_WORDS or _OF_A_CALCULATION.match(word) for word in words)


def _is_passing(outline: Outline, item: Placed, claims: list[Placed]) -> bool:
    """Whether the next sentence leaves this condition behind: "if x = 0, we are done"."""
    clause = item.clause
    if not clause.lingers:
        return False
    if item.slot.gives_value and not symbols_in(split(clause.tokens, "=")[-1]):
        return True
    is_idle = not any(clause in claim.clause.conditions for claim in claims)
    return is_idle and (item.owner.cue == "if" or bool(_SETTLES_A_CASE.search(outline.words)))
