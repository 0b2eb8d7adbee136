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
_LEADS_TO_IT = word_set("by using use from applying apply application with via bound R")
_ALGEBRA = re.compile(
    r"\b(?:(?:divid|multiply)(?:e|ing)?(?: (?:both sides|through|this))?(?: by [NT])?"
    r"|solv(?:e|ing) for [NT]|(?:rearrang|simplify|reorder|regroup|rewrit)\w*"
    r"|(?:collect|combin)\w*(?= (?:like |the )?terms))\b"
)
_INFERS = re.compile(r"\b(?:thus|hence|so|therefore|consequently|whence|implies|follows|sum up)\b")
_BRINGS_MORE = re.compile(
    r"[LCRD]|\b(?:since|because|by|us(?:e|es|ed|ing)|from|due|as|if|when\w*|where|with|under|thanks"
    r"|appl\w+|large|small|enough|similar\w*|likewise|same|also|fact|even|improv\w+|sharp\w+"
    r"|better|refin\w+|careful\w*|other|choice|assum\w+|suppos\w+|case|symmetr\w+)\b"
)


def grounds_of(outline: Outline, place: int) -> Grounds | None:
    """For the formula at this place."""
    words = outline.words[:place] + outline.words[place + 1 :]
    rest, classical = _CLASSICAL.subn("", words)
    if classical:
        others = set(re.findall(r"\w+", rest)) - FILLERS - STATING - _LEADS_TO_IT
        return None if others else "a classical inequality"
    rest, algebraic = _ALGEBRA.subn("", words)
    if _BRINGS_MORE.search(rest):
        return None
    return "algebra" if algebraic else "the last statement" if _INFERS.search(words) else None


def names_triangle_inequality(outline: Outline) -> bool:
    return bool(re.search(r"\b(?:by|from|using|applying) (?:the )?triangle ineq", outline.words))
