"""On what a sentence rests its one claim, where its words leave no room for more."""

from __future__ import annotations

import re

from workbench.context.prose.cues import STATING
from workbench.context.prose.lexicon import FILLERS, word_set
from workbench.context.prose.outline import Outline
from workbench.document.step import Grounds

_CLASSICAL = re.compile(
    r"(?:young|cauchy[-– ]+schwart?z|am[-–/ ]+gm|triangle|peter[-– ]+paul|h[oö]e?lder|minkowski"
    r"|arithmetic[-– ]+geometric mean)(?:['’]s)?(?: inequalit(?:y|ies))?"
    r"|(?:the square root|T) is sub-?(?:additive|linear)|sub-?additivity of (?:the square root|T)"
)
_LEADS_TO_IT = word_set("by using use from applying apply application with via bound bounding R")
_ALGEBRA = re.compile(
    r"\b(?:(?:divid|multiply)(?:e|ing)?(?: (?:both sides|through|this))?(?: by (?:[NT]|\d+))?"
    r"|solv(?:e|ing) for [NT]|(?:rearrang|simplify|reorder|regroup|rewrit)\w*"
    r"|(?:collect|combin)\w*(?= (?:like |the )?terms))\b"
)
_INFERS = re.compile(r"\b(?:thus|hence|so|therefore|consequently|whence|implies|follows)\b")
_SUMS_UP = re.compile(r"^(?:to sum up|in summary|to summari[sz]e|summari[sz]ing),")
_BRINGS_MORE = re.compile(
    r"[LCRD]|\b(?:since|because|by|us(?:e|es|ed|ing)|from|due|as|if|when\w*|where|with|under|thanks"
    r"|appl\w+|large|small|enough|similar\w*|likewise|same|also|fact|even|improv\w+|sharp\w+"
    r"|better|refin\w+|careful\w*|other|choice|assum\w+|suppos\w+|case|symmetr\w+)\b"
)
_IDLE = (FILLERS | STATING) - word_set("some assumption hypothesis similarly likewise") | word_set(
    "consequently whence which conclude deduce arrive at yield give after terms like desired "
    "claimed note observe"
)
_CALCULATES = word_set(
    "D L N T since expanding expand summing sum substituting splitting split computing calculation "
    "direct definition definitions combining plugging inserting into this these it can"
)
_OF_A_RANGE = word_set("R D N when whenever real number numbers integer integers vector vectors")
_HAS_A_CLAIM = re.compile("[RD]")
_STATES_IN_WORDS = re.compile(r"\b(?:is|are|was|were|has|have)\b")
_TELLS_OF_A_TERM = re.compile(
    r"\b(?:(?:non-?)?(?:negative|positive)|vanish\w*|cancel\w*|orthogonal|arbitrary|negligible)\b"
)
_GIVES_A_REASON = re.compile(
    r"(?:here|where|indeed|in the above|recall|note that|we (?:have |also )?used?"
    r"|this (?:is|holds|follows|uses)|(?:in |for )?the (?:\w+ )?(?:inequality|step|bound))\b"
)


def grounds_of(outline: Outline, place: int, before: str) -> Grounds | None:
    """For the formula at this place. `before` is the sentence before it in its paragraph."""
    words = _around(outline, place)
    rest, classical = _CLASSICAL.subn("", words)
    if classical:
        return None if adds_to_formulas(rest) else "a classical inequality"
    rest, algebraic = _ALGEBRA.subn("", words)
    if _BRINGS_MORE.search(rest) or not _HAS_A_CLAIM.search(before):
        return None
    if _SUMS_UP.match(rest):
        return "a summary"
    if _words(rest) - _IDLE:
        return None
    return "algebra" if algebraic else "the last statement" if _INFERS.search(words) else None


def gives_only_ranges(outline: Outline, place: int) -> bool:
    """As "for all R we have" does, and "for R small enough" does not."""
    return _words(_around(outline, place)) <= _IDLE | _OF_A_RANGE


def has_words_for_a_reason(outline: Outline, before: str, after: str) -> bool:
    """Other than those of algebra and of the classical inequalities."""
    rest = _ALGEBRA.sub("", _CLASSICAL.sub("", outline.words))
    return bool(_words(rest) - _IDLE - _LEADS_TO_IT - _CALCULATES) or may_have_reasons_in(
        before, after
    )


def with_its_reasons(outline: Outline, before: str, after: str) -> list[str]:
    """Its own words, and those beside it that may say why it holds."""
    return [outline.words, before, *[after] * bool(_GIVES_A_REASON.match(after))]


def adds_to_formulas(words: str) -> bool:
    """Whether they do more than to bring in formulas, each of which is an R here."""
    return bool(_words(words) - _IDLE - _LEADS_TO_IT)


def may_have_reasons_in(before: str, after: str) -> bool:
    """Such as "The last term is negative." before a claim, and "Here we used ..." after it."""
    is_in_words = _STATES_IN_WORDS.search(before) and not _HAS_A_CLAIM.search(before)
    beside = (words for words in (before, after) if not words.startswith("let "))
    return any([is_in_words, _GIVES_A_REASON.match(after), *map(_TELLS_OF_A_TERM.search, beside)])


def names_triangle_inequality(outline: Outline) -> bool:
    named = re.search(r"\b(?:by|from|using|applying) (?:the )?triangle ineq", outline.words)
    return bool(named) and not re.search(r"\b(?:not|cannot|no|fails?|without)\b", outline.words)


def _around(outline: Outline, place: int) -> str:
    return outline.words[:place] + outline.words[place + 1 :]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
