"""Where a qualifying part of a sentence ends, if no cue says so: at a comma, or at a formula."""

from __future__ import annotations

import re
from itertools import zip_longest

from workbench.context.prose.cues import Cue
from workbench.context.prose.frames import QUALIFYING, Frame, Progress
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.tex.tokens import Token, Tokens, texts

THEN_AHEAD = re.compile(r"(?:(?!\b(?:if|we|when|thus|hence|so)\b)[^;])*\bthen\b")
_MAIN_AHEAD = re.compile(r"\b(?:then|we|it|there|one|this|gives|yields|is|are)\b|[RD]")
_JOINS = re.compile(r" *[,;]? *(?:(?:and|or|but) +(?:also +)?)?")
_LIST_GOES_ON = re.compile(
    r" ?(?:(?:and|or) )?(?!if|when|for|we|then)(?:[-\w]+ ){0,3}?[NRT](?:,| and | or | we | then )"
)
_FINITE_VERB = re.compile(
    r"\b(?:is|are|has|have|holds?|satisf(?:y|ies)|obeys?|equals?|can|will|gives|yields)\b"
)
_SAYS_WHAT_IT_IS = re.compile(r" N is (?:an?|the) [-a-z ]+(?: (?:on|of) [NT])?, ")
_NAMES_AND = re.compile(r"N,? and $")
_END_AT_A_COMMA: tuple[Cue, ...] = ("set of", "reason", "unless", "given by", "define")


def ends_before(progress: Progress, frame: Frame, place: int) -> bool:
    """Whether this formula starts the main clause, as in "for all x > 0 [display]"."""
    slot, after = progress.slots[place], progress.words[place + 1 :]
    *earlier, lead = re.split("[RD]", progress.said(progress.frame, place))
    is_own = progress.frame is frame  # and not in a "such that" under it
    takes_words = frame.takes_a_clause or frame.cue == "setting"
    if frame.is_fronted and frame.takes_a_clause and THEN_AHEAD.match(after):
        return False
    if frame.cue == "reason":
        return slot.is_display and bool(earlier) and not (frame.is_fronted and "and" in lead)
    if frame.cue not in QUALIFYING:
        return False
    if frame.is_fronted and slot.is_display and not _MAIN_AHEAD.search(after):
        is_first = is_own and not re.search("[NRTD]", progress.said(frame, place))
        return not (is_first and takes_words and "," not in lead)
    if progress.frame.cue == "restate" and slot.is_display and frame.cue != "where":
        return not frame.is_fronted
    if earlier:
        return _ends_list(progress, frame, place, lead)
    if is_own and frame.cue == "all" and not frame.is_fronted and _NAMES_AND.search(lead):
        if re.match(r" for (?:all|every|each|any) ", after):
            return True  # It has a quantifier of its own.
        before = (other.tokens for at, other in progress.slots.items() if at < place)
        variables = {name for tokens in before for name in _variables(tokens, in_scripts=True)}
        if variables & _variables(slot.tokens, in_scripts=False):
            return False  # "f(x, y) < 1 for all x and |y| < D"
        return not slot.is_bound or not slot.subjects  # "A for all t and |x| < D"
    if frame.word.endswith("case") and lead.strip():
        return True  # "in the convex case" is complete without a formula
    if frame.cue == "where":  # It may only interrupt: "by L, where N is a metric, D".
        is_early = not re.search("[RD]", progress.words[: frame.start])
        return slot.is_display and is_early and bool(_SAYS_WHAT_IT_IS.fullmatch(lead))
    if not slot.is_display or not lead.strip(" ,:"):
        return False
    return (is_own and not takes_words) or lead.rstrip().endswith((",", ":"))


def _variables(tokens: Tokens, *, in_scripts: bool) -> set[str]:
    """The letters that name neither a sequence nor a function."""
    kept = [
        token
        for token, after in zip_longest(tokens, tokens[1:])
        if not (letter(token) and after and (after.text in ("_", "(") or _is_a_star(after)))
    ]
    return {*symbols_in([token for token in kept if in_scripts or token.text != "_"])}


def _is_a_star(token: Token) -> bool:
    return token.text == "^" and texts(token.args[0]) in (["*"], [r"\star"])


def _ends_list(progress: Progress, frame: Frame, place: int, lead: str) -> bool:
    """The part has a relation already, and `lead` stands between that and this one."""
    slot, after = progress.slots[place], progress.words[place + 1 :]
    is_range = progress.frame is frame and frame.cue in ("all", "for", "some")
    is_listed = bool(_JOINS.fullmatch(lead))
    if frame.cue == "where":
        return slot.is_display and is_listed and not slot.subjects
    if not is_listed:
        if frame.takes_a_clause and re.match(r",? (?:and|or|but) ", lead):
            return slot.is_display and not frame.is_fronted
        has_verb = _FINITE_VERB.search(lead) or (is_range and lead.endswith(" that "))
        return slot.is_display or bool(has_verb)
    if frame.is_fronted:
        return slot.is_display and "and" not in lead and not re.search(r"\b(?:we|then)\b", after)
    if re.match(r",? (?:if|when|for|otherwise)\b", after):  # "A if x > 0 and B if x < 0"
        return not slot.is_bound or frame.cue == "if"
    if slot.is_display:
        defines = frame.cue == "with" and slot.gives_value
        return not defines and not (frame.takes_a_clause and "and" in lead)
    latest = next(other for at, other in reversed(progress.slots.items()) if at < place)
    return is_range and not (slot.is_bound or (slot.gives_value and latest.gives_value))


def ends_main_clause(progress: Progress, mark: str, at: int) -> bool:
    if mark == ";":  # it may also part the items of a list
        item = re.match(" (?:and )?[RD]", progress.words[at + 1 : at + 7])
        return not (item and progress.slots[at + item.end()].subjects)
    frame = progress.frame
    return mark == ":" and frame.cue == "suppose" and "R" in progress.said(frame, at)


def ends_at(progress: Progress, frame: Frame, mark: str, at: int) -> bool:
    after = progress.words[at + 1 :]
    if not progress.said(progress.frame, at).strip():
        return False
    if mark == ":" and not progress.is_complete(progress.frame, at):
        return False
    if frame.is_fronted:
        return not _goes_on(progress, frame, at)
    if mark == ":" and frame.cue != "exists":
        return True
    return frame.cue in _END_AT_A_COMMA and not re.match(r" ?(?:and )?R", after)


def _goes_on(progress: Progress, frame: Frame, at: int) -> bool:
    """Whether a fronted part has more conditions after its comma: "if A, B, then C"."""
    after, slot = progress.words[at + 1 :], progress.slot_after(at)
    is_range = frame.cue in ("all", "for")
    if frame.cue == "if" and THEN_AHEAD.match(after):
        return True
    if re.match(r" ?(?:such that|with|where|and (?:all|any|every|each|for)\b)", after):
        return True
    if slot and frame.cue in ("setting", "with") and re.match(r" (?:and )?R(?!\.|$)", after):
        return slot.gives_value
    if slot and is_range and re.match(r" R(?! for| if| when| where| and|[.;]|$)", after):
        return slot.is_bound or (slot.gives_value and after.startswith(" R, R"))
    if slot and (listed := _LIST_GOES_ON.match(after)):
        is_alike = slot.is_bound or not slot.sign or not is_range
        is_followed = re.search(
            r"\b(?:we|then|it|one|there|the)\b|, [RD]|D", after[listed.end() - 1 :]
        )
        return bool(is_alike and is_followed and not _FINITE_VERB.search(listed[0]))
    return bool(re.match(r" ?(?:and|or)\b", after))
