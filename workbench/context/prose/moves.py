"""How a sentence moves an argument on: a case opens, a contradiction is reached, a proof starts."""

from __future__ import annotations

import re

from workbench.context.prose.model import Move
from workbench.context.prose.outline import Outline

_SUPPOSE = (
    r"(?:suppose|assume|consider the case|consider(?= R[.,:])|treat the case|turn to the case)"
)
_WE = r"(?:,? (?:we|let us|let's))?(?: (?:will|shall|may|can))?"
NAMED_CASE = re.compile(r"^in the (?!general|latter|former)[-a-z]+ (?:[-a-z]+ )?case(?=,)")
# The argument starts here, unlike that of "we argue as before" and "we prove it in the appendix".
ARGUED_CASE = re.compile(
    r"^(?:for|if|when) R, we (?:now )?(?:prove|argue|proceed)\b"
    r"(?=.*(?:D|\bas follows|\bby (?:induction|contradiction)))"
)
CLOSED_CASE = re.compile(
    r"^(?:for|if|when) R, we (?:prove|argue|proceed)\b[^RD]*"
    r"\b(?:as (?:before|above|in)|similarly|analogously|same way|appendix)\b[^RD]*$"
)
MOVES: dict[Move, str] = {
    "case": rf"^(?:sub)?case\b|^(?:the )?base case|^first(?:ly)?{_WE},? {_SUPPOSE}"
    rf"|\b{_SUPPOSE} first\b|\bfirst {_SUPPOSE}"
    r"|^(?:we |let us )?(?:consider|treat|handle) the (?:\w+ )?case"
    r"|^(?:in|for) the (?:first|second|third|last|remaining|other|former|latter) case"
    rf"|\b{_SUPPOSE} for (?:now|the moment)|{NAMED_CASE.pattern}",
    "next case": r"^(?:otherwise|else|conversely|if not(?=,)|if instead"
    r"|for the (?:converse|other direction|reverse)|in the (?:general|remaining|other) case)\b"
    rf"|\b(?:now|next|finally|secondly|second|instead){_WE},? {_SUPPOSE}"
    rf"|\b{_SUPPOSE},? (?:now|next|instead|finally|conversely|on the other hand)\b"
    r"|^(?:on the other hand|however|now|next|finally|similarly|but),? (?:if|when|suppose|assume)\b"
    r"|^if,? (?:on the other hand|however)|\b(?:remains|left) to (?:\w+ ){1,2}the case"
    rf"|{ARGUED_CASE.pattern}"
    r"|\bturn to the case|^(?:(?:for|in) )?(?:the )?induct\w+ step|^(?:sufficiency|necessity)[.:]"
    r"|\b(?:for|prove|show|to) the (?:converse|(?:other|reverse|opposite) "
    r"(?:implication|direction))|\b(?:remove|drop|lift|relax) (?:this|that|the) (?:\w+ )?"
    r"(?:assumption|restriction)",
    "otherwise": r"^(?:otherwise|else|if not(?=,))\b",
    "further": r"^(?:moreover|further\w*|also|in addition|additionally)\b"
    rf"|\b{_SUPPOSE},? (?:also|further\w*|in addition|moreover)|\b(?:also|further) {_SUPPOSE}",
    "end of cases": r"^in general\b"
    r"|^for (?:the )?(?:negative|positive|larger|smaller|higher|greater|other|remaining|general) "
    r"(?:N|values|arguments)"
    r"|\bin (?:either|both|all|each|any|every)(?: (?:two|three|of (?:the|these)))? "
    r"cases?\b|\b(?:combining|putting together) (?:the |these |both |all )+(?:\w+ )?cases",
    "contradiction": r"\b(?:for|towards?|by|seeking|to (?:get|obtain|derive|reach|arrive at))"
    r" (?:the sake of |way of )?(?:an? )?contradiction|\b(?:suppose|assume),? (?:not\b|otherwise"
    r"|(?:to |on )?the (?:contrary|opposite))|\bif\b.*\b(?:were|was) (?:not|false)|\bcontraposit",
    "contradicted": r"(?<!for )(?<!get )(?<!of )(?<!towards )(?<!toward )\ba contradiction"
    r"|\bwe (?:\w+ )?get a contradiction|\bcontradict(?:s|ing)\b|\bin contradiction|^contradiction"
    r"|, contradiction|\b(?:which|this) is (?:absurd|impossible)"
    r"|, contrary to|\b(?:which|this) cannot (?:happen|be[.,]|hold)",
    "justification": r"^(?:indeed|to (?:see|prove|show|verify|check) (?:this|that[,:]|why|it)"
    r"|this (?:is|holds|follows) (?:true )?(?:because|since|from|by)|the reason is|in fact"
    r"|this can be (?:\w+ )?(?:seen|shown|proved|checked|verified)"
    r"|the proof(?: of this)? (?:is|goes)"
    r"|(?:let us|we(?: now)?) (?:prove|show|verify|check) (?:this|it)\b)",
    "reached": r"(?:^this|, which|[RD],) (?:proves|establishes|proving|(?:completes|concludes"
    r"|finishes) the proof of) (?:the|our) claim\.|\bclaim (?:is proved|follows)\.|, as claimed\.",
    "induction step": r"\binduct\w+ (?:step|hypothes[ie]s|assumption|case)|\bfrom N to T"
    r"|\bfor (?:larger|higher|greater|other) N",
    "supposition": r"\b(?:suppose|assume)\b",
    "chance": r"\bwith (?:\w+ ){0,2}probability(?! (?:one|1)\b)|\bwhp\b"
    r"|\b(?:on|under) (?:the|this|that) (?:[-\w]+ )?event",
    "explanation": r"^(?:here|where|in which|in the above|recall)\b",
    "induction": r"\b(?:by|use|using|via) (?:\w+ )?induction\b|\binduct on\b",
    "induction hypothesis": r"\b(?:suppose|assume)\b.*\b(?:induct\w+|(?:holds?|true|proved|proven"
    r"|shown) for)\b|\binduct\w+ (?:hypothesis|step|assumption)\b.*\b(?:suppose|assume)"
    r"|\binductively,? (?:suppose|assume)",
    "without loss": r"\bwlog\b|\bwithout (?:any )?loss\b"
    r"|\bwe (?:may|can) (?:\w+ )?(?:assume|suppose)",
    "example": r"^(?:for (?:example|instance)|eg|as an? (?:\w+ )?example|to illustrate"
    r"|as a warm-?up|in (?:our|the|all) (?:\w+ )?(?:experiment|simulation)s?)\b"
    r"|\b(?:take|consider|let|suppose),? for (?:example|instance)",
    "proof": r"^(?:proof|sketch of (?:the )?proof|proof sketch)(?: of [^.:]*)?(?:[.:]|$)",
    "end of proof": r"\bqed\b|[∎□]|\b(?:completes|concludes|finishes|ends|completing|concluding)"
    r" the proof(?! of (?:the )?(?:claim|case|part|step|first|L))",
}
# Most sentences have none of these, and are spared the table.
_HINT = re.compile(
    r"case|suppos|assum|otherwise|else|convers|contradict|absurd|impossible|induct|wlog|without"
    r"|example|instance|illustrate|proof|qed|[∎□]|^(?:eg|if|in general|for the)|\bw(?:ere|as) "
    r"|contrary|cannot|implication|direction|restriction|warm|experiment|simulation"
    r"|claim|probability|whp|event|from N to T|for (?:larger|higher|greater|other)"
    r"|^for (?:negative|positive|smaller|remaining|general)"
    r"|^(?:here|where|in (?:which|fact|the above)|recall|let us"
    r"|we (?:now )?(?:prove|show|ver|check))"
    r"|, we (?:now )?(?:prove|argue|proceed)"
    r"|^(?:indeed|to |this |the reason|sufficiency|necessity)"
    r"|^(?:on the|however|now|next|finally|similarly|but)"
)
_PATTERNS = {move: re.compile(pattern) for move, pattern in MOVES.items()}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_NUMBER = "|".join([*_ROMAN[::-1], "[a-h1-9]"])
_PART = re.compile(
    r"\W*(?:(?:as )?for |to (?:prove|see|show) |proof of "
    r"|(?:now |next |first |finally |we )+(?:prove|show|turn to) )?"
    rf"(?:(?:part|item) \(?({_NUMBER})\b|\(({_NUMBER})\)(?! (?:is|are|and)\b))"
)
_ORDINALS = ("first", "second", "third", "fourth")
_ORDINAL_PART = re.compile(
    r"(?:(?:as )?for|to (?:prove|see|show)|(?:now |next |first |we )+(?:prove|show|turn to)) the "
    rf"({'|'.join(_ORDINALS)}) (?:item|part of the (?:lemma|theorem|proposition))\b"
)
_PROVES = re.compile(
    r"(?:^(?:(?:the|a|second|another|sketch of(?: the)?) )?proofs? of(?= [^.]{0,30}L\)?[.:]?$)"
    r"|\b(?:now|ready to|turn to|proceed to) (?:prove|the proof of|proving))"
    r" (?:the )?(?:\w+ )?\(?(L)"
)
_VERIFIES = re.compile(
    r"(?:^to|^in order to|\b(?:remains|have|need|left) to|\b(?:we|let us)(?: now| next| still)+"
    r"|^let us) (?:prove|show|see|verify|check|establish|justify) (?:the \w+ )?\(?(L)"
)


def moves_in(outline: Outline) -> frozenset[Move]:
    if not _HINT.search(outline.words):
        return frozenset()
    return frozenset(move for move, pattern in _PATTERNS.items() if pattern.search(outline.words))


def part_in(outline: Outline) -> int | None:
    """The 2 of "(ii) ...", "Part 2." and "For (b), ...", which name a theorem's part."""
    if ordinal := _ORDINAL_PART.match(outline.words):
        return _ORDINALS.index(ordinal[1]) + 1
    match = _PART.match(outline.bullet + outline.words[:40])
    if not match:
        return None
    name = match[1] or match[2]
    if name in _ROMAN:
        return _ROMAN.index(name) + 1
    return int(name) if name.isdigit() else ord(name) - ord("a") + 1


def proved_labels(outline: Outline) -> tuple[str, ...]:
    match = _PROVES.search(outline.words) if outline.labels else None
    return outline.labels[match.start(1)] if match else ()


def verified_labels(outline: Outline) -> tuple[str, ...]:
    match = _VERIFIES.search(outline.words) if outline.labels else None
    return outline.labels[match.start(1)] if match else ()
