"""Words that may make two terms equal, or one of them 0 or 1, with no formula that says so."""

from __future__ import annotations

import re

_EQUATES = re.compile(
    r"\b(?:constant(?!s? [NRT])|stationar\w+|steady|fixed point|equilibri\w+|uniform|equals?(?! to)"
    r"|(?:is|are|has|have) the same|coincid\w+|agree\w*|unchanged|not (?:updated|change)"
    r"|martingale|periodic\w*|symmetr\w+"
    r"|identical\w*|homogene\w+|invarian\w+|conserv\w+|vanish\w*|zero|cancel\w*|orthogonal\w*"
    r"|normali[sz]\w+|unit|binary|indicator|signs?|(?:to|mean|is|are)[- ](?:one|1)|density"
    r"|stochastic matri\w+|(?:non-?)?degenerate|without loss|equality holds|parallel"
    r"|disjoint\w*|partition\w*)\b"
)


def may_equate(words: str) -> bool:
    return bool(_EQUATES.search(words))
