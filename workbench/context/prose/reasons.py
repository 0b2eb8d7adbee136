"""Formulas that come after a claim, and that the text gives as the reasons for it."""

from __future__ import annotations

import re
from itertools import pairwise

from workbench.context.prose.outline import Outline
from workbench.context.prose.ties import CLAIMS, PREMISES, Placed

_STEP = r"(?:(?:in)?equalit(?:y|ies)|steps?|lines?|estimates?|bounds?|identit(?:y|ies))"
_WHICH = r"(?:first|second|third|fourth|fifth|last|final|penultimate|latter|above|middle)"
_OF_EARLIER_STEPS = re.compile(
    rf"(?:(?:here|where|above|note that|and),? )*(?:(?:(?:in|for|at) )?the (?:[-\w]+ )?{_WHICH}"
    rf" (?:[-\w]+ ){{0,2}}{_STEP}|we (?:have )?(?:\w+ )?used"
    rf"|(?:{_STEP} )?\(?\w{{1,3}}\)? (?:follows|holds"
    r"|uses|is due|is because|is by|comes from))\b|(?:here|where),? we (?:\w+ )?use\b"
    rf"|(?:here,? )?(?:this|the {_STEP}|this {_STEP}) (?:follows|holds|is due|is because|uses)\b"
)
# Where the sentence turns from the step's reasons to what comes of it.
_GOES_ON = re.compile(
    r"\b(?:thus|hence|so|therefore|consequently|which|then|giv\w+|impl\w+|yield\w*|get|obtain"
    r"|show\w*|bec[oa]mes?|reads?|means|leads?|says|ensures|guarantees|ie|in particular|that is"
    r"|and (?:we|it|this)(?! (?:\w+ )?used?\b))\b|;(?! (?:and )?the)"
)
_LISTS_REASONS = re.compile(r"\b(?:by|from|uses?|used|using|due to|because|since)\b")
_LEADS_TO_A_REASON = re.compile(r":? | from | as follows[:,]? |,? as |, for ")


def tie_reasons(outline: Outline, placed: list[Placed]) -> None:
    """In "we get A from B" and "we get A: B", A rests on B."""
    formulas = [item for item in placed if not item.clause.is_property]
    for claim, reason in pairwise(formulas):
        between = outline.words[claim.place + 1 : reason.place]
        is_bare = between == " " or claim.slot.is_display or not reason.slot.is_display
        if not is_bare and _LEADS_TO_A_REASON.fullmatch(between):
            _rest_on(claim, [reason])


def tie_to_earlier(outline: Outline, placed: list[Placed], earlier: list[Placed]) -> bool:
    """As "the first inequality holds because A" does. True if the sentence is of that kind."""
    claims = [p for p in earlier if p.clause.role in CLAIMS and not p.clause.is_property]
    if not claims or not _OF_EARLIER_STEPS.match(outline.words):
        return False
    if not any(p.clause.role in PREMISES and p.clause.reach != "sentence" for p in placed):
        displays = [p for p in claims if p.slot.is_display]
        claim, goes_on = (displays or claims)[-1], _GOES_ON.search(outline.words)
        end = goes_on.start() if goes_on else len(outline.words)
        lists = _LISTS_REASONS.search(outline.words)
        start = lists.start() if lists else end
        listed = (p for p in placed if p.place > start and not p.slot.is_display)
        reasons = dict.fromkeys([*(p for p in placed if p.owner.cue == "reason"), *listed])
        # "The only zero is x = 1" says nothing of the step's x.
        stated = (p for p in reasons if not outline.words.endswith(" is ", 0, p.place))
        _rest_on(claim, [p for p in stated if p.place < end])
        cited = (name for place, names in outline.labels.items() if place < end for name in names)
        claim.clause.reasons += tuple(cited)
        chosen = [
            p.clause for p in placed if p.owner.cue == "setting" and p.clause.role in PREMISES
        ]
        claim.clause.conditions += tuple(chosen)
    return True


def tie_qualities(named: list[Placed], placed: list[Placed], earlier: list[Placed]) -> None:
    """ "By the convexity of f" is a reason for the claims of its sentence, or else of the last."""
    for sentence in (placed, earlier) if named else ():
        claims = [p for p in sentence if p.clause.role in CLAIMS and not p.clause.is_property]
        for claim in claims:
            claim.clause.because += tuple(each.clause for each in named)
        if claims:
            return


def _rest_on(claim: Placed, reasons: list[Placed]) -> None:
    own = [p.clause for p in reasons if p.clause.role == "asserted"]
    if claim.clause.role in CLAIMS:
        for reason in own:
            reason.conditions = tuple(dict.fromkeys((*reason.conditions, *claim.clause.conditions)))
        claim.clause.because = tuple(dict.fromkeys((*claim.clause.because, *own)))
