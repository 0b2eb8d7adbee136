"""Whether a relation in a main clause is claimed, or is only a thing that the clause speaks of."""

from __future__ import annotations

import re

from workbench.context.prose.cues import CONDITION_NOUNS, DEFINED_NOUNS, PREPOSITIONS, STATING
from workbench.context.prose.lexicon import word_set
from workbench.context.prose.slots import ORDERS
from workbench.context.prose.stances import (
    ASSUMED,
    ASSUMING_KINDS,
    CONDITION,
    DOUBTFUL,
    MENTIONED,
    STATING_KINDS,
    Site,
    Stance,
)

_UNPROVED_KINDS = ("conjecture", "problem", "exercise", "question", "definition")
_ASIDE = Stance("assumed", "sentence", qualifies=True)
_OBTAINS = re.compile(r"\b(?:ha(?:ve|s)|gets?|obtains?|gives?|yields?|arrive|derive|leads?|find)\b")
_IMPLIES = re.compile(r" (?:\w+ly )?(?:impl(?:y|ies)|gives?|yields?|means|ensures|forces|leads)\b")
_WITH_AN_UPDATE = re.compile(r"\bwith the (?:\w+ )?(?:update(?: rule)?|iteration|recursion)s?:? $")
_RECALLS_A_CONDITION = re.compile(r"\b(?:the|our) (?:[-a-z]+ ){0,2}(?:condition|constraint) $")
_SYSTEM = re.compile(r"\b(?:equations|systems?|constraints|conditions):? ?$")
_FROM_NOW_ON = re.compile(r"throughout|from now on|henceforth|in what follows|in the sequel")
_NAMES_A_VALUE = re.compile(
    r"\b(?:constant|parameter|size|rate|horizon|number|integer|real|scalar|vector|matri(?:x|ce)"
    r"|point|function|variable|threshold|radius|exponent|dimension|time|index|sequence|weight)s? $"
)
# These end in a noun or a preposition, and yet state what follows.
_STATES_IT = re.compile(
    r"^ as well as $|\b(?:by|have|get|obtain) the (?:[-\w']+ ){1,3}$"
    r"|\bin (?:this|that|which|either|any|each) case $"
)
_MAY_ONLY_NAME = word_set("with is are was write reads says states means")
_AFTER_A_CLAIM = word_set(
    "and but or so for if when whenever where whereas while which with by as since because in on "
    "at to from hold holds follows then hence thus there therefore we it the this using provided "
    "almost also too that ie"
)


def as_claim(site: Site, stance: Stance) -> Stance:
    slot = site.slot
    if site.within == "definition" and _is_plain(site) and slot.sign == "=":
        is_stated = re.search(r"(?:^|[,:]|\b(?:is|as|by|and|be)) ?$", site.lead)
        is_named = slot.gives_value and (is_stated or DEFINED_NOUNS.search(site.lead))
        return Stance("defined") if slot.is_display or is_named else DOUBTFUL
    if site.within in STATING_KINDS and site.frame.word == "using" and slot.gives_value:
        return Stance("defined")  # a theorem gives no reasons, but it may name a method
    stance = _in_its_setting(site, stance)
    return _after_a_noun(site, stance) or (_display if slot.is_display else _inline)(site, stance)


def _is_plain(site: Site) -> bool:
    """Whether no word such as "thus" or "since" makes it an inference."""
    main = site.frame.lineage[-1]
    is_bare = main.word in ("", "we", "then", "it is", "it holds", "there holds", "moreover")
    return is_bare and site.frame.cue in ("claim", "given by", "restate")


def _in_its_setting(site: Site, stance: Stance) -> Stance:
    is_standing = site.slot.is_bound and _FROM_NOW_ON.match(site.outline.words)
    if (site.within in ASSUMING_KINDS or is_standing) and _is_plain(site):
        return ASSUMED
    is_open = site.outline.words.endswith("?") or (
        site.within in _UNPROVED_KINDS and _is_plain(site)
    )
    return DOUBTFUL if is_open and stance.role == "asserted" else stance


def _after_a_noun(site: Site, stance: Stance) -> Stance | None:
    """What follows "the equation" is to be solved, and what follows "the function" is defined."""
    slot, lead = site.slot, site.lead
    is_obtained = _OBTAINS.search(site.frame.word + lead)
    if site.within == "proof" and _RECALLS_A_CONDITION.search(lead) and slot.sign in ORDERS:
        if site.frame.cue == "reason" or _IMPLIES.match(site.after):
            return stance.hedged() if site.frame.cue == "reason" else _ASIDE
    if CONDITION_NOUNS.search(lead) and stance.role != "assumed":
        is_derived = is_obtained or re.search(r"satisf|obey|\b(?:by|from) the ", lead)
        if is_obtained and slot.is_display and _SYSTEM.search(lead):
            return DOUBTFUL
        return stance.hedged() if is_derived else CONDITION
    if slot.gives_value and not is_obtained and _WITH_AN_UPDATE.search(lead):
        return Stance("defined")
    if not slot.gives_value or stance.role == "goal" or not DEFINED_NOUNS.search(lead):
        return None
    if is_obtained or re.search(r"\b(?:of|for|on|by|to|from|in|is|are|has)\b", lead):
        return stance.hedged() if slot.is_display else DOUBTFUL
    return Stance("defined", "onwards" if slot.is_display else "sentence", qualifies=True)


def _display(site: Site, stance: Stance) -> Stance:
    if _IMPLIES.match(site.after):
        return DOUBTFUL  # it may be only the premise
    is_named = site.slot.gives_value and re.search(r"\b(?:is|are|as|be)[:,]? $", site.lead)
    return stance.hedged() if is_named or re.search(r"\bform:? $", site.lead) else stance


def _inline(site: Site, stance: Stance) -> Stance:
    slot, last = site.slot, site.last
    if site.opens_bracket:
        return stance if site.frame.start >= site.stretch.start else DOUBTFUL
    is_stated = not last or last[-1] in ",:;LC" or last in STATING or _STATES_IT.search(site.lead)
    if is_stated and _IMPLIES.match(site.after):
        return DOUBTFUL if site.frame.cue == "reason" or last in ("fact", "assumption") else _ASIDE
    if is_stated and not site.is_subject:
        return _stated_inline(site, stance)
    if slot.gives_value and last == "as" and re.search("(?:write|express|decompose) ", site.lead):
        return stance.hedged()
    is_after_noun = last.isalpha() and last not in PREPOSITIONS - {"a", "an", "the"}
    if slot.is_bound and is_after_noun:
        if slot.sign in (r"\in", ":") or _NAMES_A_VALUE.search(site.lead):
            return ASSUMED if stance.role == "assumed" else _ASIDE
    return MENTIONED if slot.is_bound or slot.gives_value else DOUBTFUL


def _stated_inline(site: Site, stance: Stance) -> Stance:
    slot, last = site.slot, site.last
    following = re.match(r" ([a-z]+)(?<!ly)\b", site.after)
    if slot.sign == "=" and following and following[1] not in _AFTER_A_CLAIM:
        return DOUBTFUL if slot.subjects else stance.hedged()  # as in "with n = 5 points"
    if last == "with" and slot.gives_value and len(slot.symbols) == 1:
        return DOUBTFUL  # as in "we start with t = 0"
    has_no_verb = last == "has" or not (site.frame.word or last in STATING)
    is_weak = last in _MAY_ONLY_NAME or _STATES_IT.search(site.lead)
    return stance.hedged() if is_weak or (slot.subjects and has_no_verb) else stance
