"""From a paragraph of the tree to its sentences."""

from __future__ import annotations

import re
from bisect import bisect_right

from workbench.context.prose.conventions import conventions_in, is_modular, words_on_norms
from workbench.context.prose.cues import Cue
from workbench.context.prose.cutter import stretches
from workbench.context.prose.derivatives import derivatives
from workbench.context.prose.equalities import may_equate
from workbench.context.prose.frames import Stretch
from workbench.context.prose.grounds import (
    gives_only_ranges,
    grounds_of,
    has_words_for_a_reason,
    may_have_reasons_in,
    names_triangle_inequality,
    with_its_reasons,
)
from workbench.context.prose.leftovers import Leftovers, inherited
from workbench.context.prose.mentions import Mention, mentions
from workbench.context.prose.model import Clause, Role, Sentence
from workbench.context.prose.moves import (
    ARGUED_CASE,
    CLOSED_CASE,
    moves_in,
    part_in,
    proved_labels,
    verified_labels,
)
from workbench.context.prose.namings import namings
from workbench.context.prose.outline import Outline, outlines
from workbench.context.prose.phrases import Phrase, phrases
from workbench.context.prose.presentations import may_declare, may_define
from workbench.context.prose.properties import Property, membership, properties
from workbench.context.prose.qualities import qualities
from workbench.context.prose.reasons import tie_qualities, tie_reasons, tie_to_earlier
from workbench.context.prose.reservations import INFERS, qualify
from workbench.context.prose.riders import riders
from workbench.context.prose.roles import Roles
from workbench.context.prose.slots import Slot
from workbench.context.prose.stances import (
    ASSUMED,
    ASSUMING_KINDS,
    CONDITIONS,
    HEDGED,
    MENTIONED,
    STATING_KINDS,
    Stance,
    owner_of,
    stance_of,
)
from workbench.context.prose.sure_descriptions import sure_descriptions
from workbench.context.prose.ties import CLAIMS, PREMISES, Placed, Ties, carry_on, explain, untangle
from workbench.document import tree
from workbench.document.step import Unread, Written
from workbench.formulas.mentions import symbols_in
from workbench.formulas.tidy import split
from workbench.formulas.untidy import as_latex

_OPENINGS: dict[Role | None, Cue] = {
    "assumed": "suppose", "defined": "define", "goal": "goal", "condition": "solve",
    "denied": "deny", "doubtful": "doubt",
}  # fmt: skip
_THROUGHOUT = re.compile(
    r"\b(?:throughout(?! (?:this|the) (?:proof|section|subsection|example|chapter))"
    r"|(?:in|for) (?:all of |the rest of |the remainder of )?(?:this|the) (?:whole |entire )?"
    r"(?:paper|thesis|book|article|notes|manuscript|text)\b(?!,? we consider)|standing assumption)"
)
_HEADS_WHAT_FOLLOWS = re.compile(
    r"^(?:for|if) (?:(?!there )[^D])*\b(?:the following (?:\w+ )?(?:holds?|(?:is|are) true)"
    r"|we have the following(?: \w+)?)[.:]?$"
)
_GOES_ON_WITH_A_CLAIM = re.compile(
    r"(?:in particular|consequently|hence|thus|therefore|as a (?:result|consequence))\b(?!.* if )"
)
_WITH_THAT_VALUE = re.compile(
    r"(?:(?:and|now|so|thus|hence|then),? )?(?:(?:with|for|at) (?:this|that) (?:choice|value)"
    r"(?! of [a-z])"
    r"|(?:plug|substitut|insert)\w* (?:in )?(?:this|that|it)\b(?! (?:in)?equa| bound| estimate))"
)
_OF_EACH = re.compile(r"(?<!for )\b(?:each|every|all) (?:of )?(?:the )?(?:[-a-z]+ ){0,2}$")
_SETS_UP = re.compile(r"(?:run|apply|use|execute|initiali[sz]e|consider running)\b")
_ON_A_SET = re.compile(r"[RD] (?:holds )?(?:on|in|over) (?:the (?:\w+ )?interval )?[NT]")
_ALTERNATIVES = re.compile(
    r"(?:(?<=\bif )|(?<=\bthat )|(?<=\bsuppose )|(?<=\bassume )|(?<=\beither )|(?<=\bwhen ))"
    r"R(?: or R)+(?=[.,;)]| then| we)(?!,? (?:or|and) [RNT])"
)
_LISTS_ALTERNATIVES = re.compile(
    r"\b(?:are (?:\w+ )?equivalent|tfae|either|(?<!each )(?<!every )(?:one|none) of the"
    r"(?: following|se))\b[^RD]*$"
)


def read_prose(
    paragraph: tree.Block, within: str = "", lead_in: Role | None = None
) -> list[Sentence]:
    """Reads a paragraph or a title. `within` is "proof", a statement's kind, or empty.

    For an item of a list, `lead_in` is what the sentence before the list `leaves_open`.
    """
    sentences: list[Sentence] = []
    earlier: list[Placed] = []
    found = outlines(paragraph)
    words = ["", *(outline.words for outline in found), ""]
    for before, outline, after in zip(words, found, words[2:], strict=False):
        opening = _OPENINGS.get(None if sentences else lead_in, "claim")
        reading = _Reading(outline, within, opening, (before, after))
        sentences.append(reading.run(earlier))
        if not tie_to_earlier(outline, reading.placed, earlier):
            earlier = reading.placed
    return sentences


class _Reading:
    """Of one sentence. `beside` are the words of the sentences before and after it."""

    def __init__(
        self, outline: Outline, within: str, opening: Cue, beside: tuple[str, str]
    ) -> None:
        self.outline, self.within, self.opening, self.beside = outline, within, opening, beside
        self.sentence = Sentence(
            outline.at,
            unread=inherited(outline),
            moves=moves_in(outline),
            references=tuple(name for names in outline.labels.values() for name in names),
            proves=proved_labels(outline),
            verifies=verified_labels(outline),
            part=part_in(outline),
            conventions=conventions_in(outline),
            on_norms=words_on_norms(outline),
            is_modular=is_modular(outline),
        )
        self.placed: list[Placed] = []
        self.stretches: list[Stretch] = []

    def run(self, earlier: list[Placed]) -> Sentence:
        outline, sentence = self.outline, self.sentence
        is_unfinished = not outline.words.endswith((".", "?", "!")) or "following" in outline.words
        if not outline.slots and not is_unfinished and not sentence.moves:
            return sentence
        self.stretches = stretches(outline, self.opening)
        if is_unfinished:
            sentence.leaves_open = self._left_open()
        roles = Roles(outline, self.within)
        for place, slot in outline.slots.items():
            stretch = self._stretch_at(place)
            self._add(slot, place, stretch, roles.of(stretch, place))
        self._join_alternatives()
        for clause, place in namings(outline):
            if stance_of((stretch := self._stretch_at(place)).frame).role == "assumed":
                self.placed.append(Placed(clause, outline.slots[place], place, stretch))
        self._state_derivatives()
        described = [phrase for mention in mentions(outline) for phrase in self._describe(mention)]
        named = self._name_qualities()
        self.placed.sort(key=lambda item: item.place)
        leftovers = Leftovers(outline, self.placed, described)
        sentence.unread += leftovers.of(self.stretches)
        sentence.asides = leftovers.asides
        Ties(outline, self.placed, leftovers.unclear).tie(self.stretches)
        if re.match(r"(?:here|where)\b", outline.words):
            members = [
                p for p in self.placed if p.owner.cue == "where" and p.clause.role in PREMISES
            ]
            explain(members, [p for p in earlier if p.clause.role in CLAIMS], "")
        is_consequence = self.within in STATING_KINDS and _GOES_ON_WITH_A_CLAIM.match(outline.words)
        if is_consequence or re.search(r"\bin (?:this|that) case\b", outline.words):
            cues = ("if", "with") if is_consequence else ("if",)
            carry_on([p for p in earlier if p.owner.cue in cues], self.placed)
        if _WITH_THAT_VALUE.match(outline.words):
            carry_on(_chosen_values(earlier, self.placed), self.placed)
        tie_reasons(outline, self.placed)
        tie_qualities(named, self.placed, earlier)
        self._limit_to_intervals()
        untangle(self.placed)
        self._settle_reach()
        sentence.unread += qualify(outline, self.placed)
        for item in self.placed:
            item.clause.may_define = may_define(outline, item)
            item.clause.may_declare = may_declare(outline, item)
        sentence.clauses = [item.clause for item in self.placed]
        return sentence

    def _left_open(self) -> Role | None:
        if _LISTS_ALTERNATIVES.search(self.outline.words):
            return "doubtful"
        frame = self.stretches[-1].frame
        stance = stance_of(frame)
        if stance.reach == "sentence":  # "is called good if": the items are no claims
            return None if frame.cue in ("all", "for") else "condition"
        if owner_of(frame).cue == "define":
            return "defined"
        return stance.role if stance.role in _OPENINGS else None

    def _stretch_at(self, place: int) -> Stretch:
        return self.stretches[bisect_right(self.stretches, place, key=lambda s: s.start) - 1]

    def _add(self, slot: Slot, place: int, stretch: Stretch, stance: Stance) -> None:
        is_claim = stance.role in CLAIMS
        clause = Clause(
            stance.role,
            slot.formula,
            () if slot.is_display else slot.tokens,
            slot.text,
            frozenset() if slot.is_display and is_claim else slot.symbols,
            subjects=symbols_in([name[0] for name in slot.subjects]),
            reach=stance.reach,
        )
        clause.is_inferred = is_claim and bool(INFERS.search(self.outline.words, 0, place))
        if is_claim and slot.is_display:
            if not may_have_reasons_in(*self.beside):
                clause.grounds = grounds_of(self.outline, place, self.beside[0])
                clause.gives_only_ranges = gives_only_ranges(self.outline, place)
            clause.has_words_for_a_reason = has_words_for_a_reason(self.outline, *self.beside)
            clause.may_equate = any(map(may_equate, with_its_reasons(self.outline, *self.beside)))
            clause.names_triangle_inequality = names_triangle_inequality(self.outline)
        item = Placed(clause, slot, place, stretch, stance.qualifies)
        if stance.has_caveat and is_claim:
            lead = self.outline.quoted(stretch.frame.start, place)
            clause.caveat = lead[-80:] or "it is given as known"
        is_new = item.owner.cue in ("let", "choose", "define") and stretch.frame is item.owner
        if (
            stance.role == "defined"
            or (is_new and stance.role == "assumed")
            or (is_new and slot.kind == "N" and self._is_introduced(place))
        ):
            clause.introduces = (
                slot.letters if not item.owner.word.startswith("writ") else frozenset()
            )
        if is_new and slot.kind == "N" and not clause.introduces and self._is_any(place):
            clause.introduces = clause.subjects
        self.placed.append(item)

    def _state_derivatives(self) -> None:
        for clause, place in derivatives(self.outline):
            stance = stance_of((stretch := self._stretch_at(place)).frame)
            if stance.role in ("assumed", "asserted"):
                clause.role, clause.reach = stance.role, stance.reach
                clause.caveat = "it is said in words" * (stance.role == "asserted")
                self.placed.append(Placed(clause, self.outline.slots[place], place, stretch))

    def _name_qualities(self) -> list[Placed]:
        count = len(self.placed)
        for phrase, place in qualities(self.outline):
            for said in properties(phrase):
                self._add_property(said, phrase, self._stretch_at(place), HEDGED)
        return self.placed[count:]

    def _is_any(self, place: int) -> bool:
        """In "let a_1, ..., a_n be numbers" they are new, but not in "be the iterates"."""
        is_indefinite = re.match(
            r" be (?!the |as |given |defined |[LD])", self.outline.words[place + 1 :]
        )
        return bool(is_indefinite and self.within in STATING_KINDS) and self._is_introduced(place)

    def _join_alternatives(self) -> None:
        """ "Suppose x = 0 or x = 1" assumes neither, but their disjunction."""
        for match in _ALTERNATIVES.finditer(self.outline.words):
            stretch, slots = self._stretch_at(match.start()), self.outline.slots_in(*match.span())
            stance, first = stance_of(stretch.frame), slots[0]
            if (
                stance.role != "assumed"
                or stretch.end < match.end()
                or stretch.frame.cue == "exists"
            ):
                continue
            if all(slot.tokens and len(split(slot.tokens, ",")) == 1 for slot in slots):
                sign = first.formula.at.as_built_in(r"\lor")
                tokens = tuple(token for slot in slots for token in (sign, *slot.tokens))[1:]
                text = self.outline.quoted(*match.span())
                clause = Clause("assumed", first.formula, tokens, text, symbols_in(tokens), True)
                clause.reach = stance.reach
                self.placed.append(Placed(clause, first, match.start(), stretch))

    def _limit_to_intervals(self) -> None:
        """ "f(x) > 0 on [0, 1]" holds for each x there, if x is the only likely variable."""
        for match in _ON_A_SET.finditer(self.outline.words):
            item = next(
                p for p in self.placed if p.place == match.start() and not p.clause.is_property
            )
            clause, domain = item.clause, self.outline.slots[match.end() - 1]
            text = self.outline.quoted(match.start() + 1, match.end())
            if not (span := membership(item.slot, domain)):
                clause.caveat = clause.caveat or text
                continue
            said = _range(domain, span)
            clause.conditions, clause.general = (
                (*clause.conditions, said),
                clause.general | symbols_in(span[:1]),
            )
            clause.introduces = frozenset()

    def _is_introduced(self, place: int) -> bool:
        """The x of "let x be", but not the y of "let x be a root of y"."""
        stretch = self._stretch_at(place)
        before = self.outline.words[stretch.start : place]
        is_listed = re.search(r"(?:^| and| by) (?:[NR],? (?:and )?)*$", before)
        is_linked = re.match(r"(?:,? (?:and )?[NR])* (?:be|denote|to be)\b",
                             self.outline.words[place + 1 :])  # fmt: skip
        return bool(is_listed and (is_linked or stretch.frame.word in ("fix", "choose", "pick")))

    def _describe(self, mention: Mention) -> list[Phrase]:
        for rider in riders(mention):
            stretch = self._stretch_at(mention.places[0])
            stance = self._stance_of_rider(stretch)
            for said in properties(rider) if stance.role in (*PREMISES, "asserted") else ():
                self._add_property(said, rider, stretch, stance)
        if mention.link is None and mention.slots[0].kind == "T" and not mention.places[1:]:
            return []
        first, last = self._stretch_at(mention.places[0]), self._stretch_at(mention.places[-1])
        found = list(phrases(mention, range(first.start, first.end), range(last.start, last.end)))
        stated = []
        for phrase in found:
            stretch = last if phrase.is_predicate else first
            stance = self._stance_of_words(phrase, mention, stretch)
            if stance.role not in (*PREMISES, "asserted"):
                phrase.is_read = False
                continue
            stated.append(phrase)
            if phrase.noun.startswith("constant") and owner_of(stretch.frame).cue != "let":
                phrase.is_read = False  # most often, some suitable one is meant
            for said in properties(phrase):
                self._add_property(said, phrase, stretch, stance)
        self.sentence.descriptions += sure_descriptions(mention, stated)
        return found

    def _stance_of_rider(self, stretch: Stretch) -> Stance:
        stance = stance_of(stretch.frame)
        if stance.role != "asserted":
            return stance
        if self.within == "definition":
            return MENTIONED
        return ASSUMED if self.within in ASSUMING_KINDS else HEDGED

    def _stance_of_words(self, phrase: Phrase, mention: Mention, stretch: Stretch) -> Stance:
        stance = stance_of(stretch.frame)
        if stance.role != "asserted":
            return stance
        if self.within == "definition" and phrase.is_predicate and " if " in self.outline.words:
            return Stance("mentioned")  # as in "f is convex if"
        if self.within in ASSUMING_KINDS:
            return Stance("assumed")
        if not phrase.is_predicate:
            is_definite = re.search(r"\bthe $", self.outline.words[: phrase.start + 1])
            return (
                Stance("assumed") if is_definite else Stance("assumed", "sentence", qualifies=True)
            )
        is_naming = not re.search(r"\b(?:is|are|be|being)\b", mention.link or "") or (
            self.outline.words.startswith(" the ", mention.predicate) and not stretch.frame.word
        )
        if phrase.noun and not stretch.frame.word:  # "below, n is an integer"
            is_naming = is_naming or not self.within or "will" in (mention.link or "")
        return Stance("assumed") if is_naming else Stance("asserted", has_caveat=True)

    def _add_property(
        self, said: Property, phrase: Phrase, stretch: Stretch, stance: Stance
    ) -> None:
        slot, outline = said.slot, self.outline
        place = next(
            place for place, other in outline.slots.items() if other.formula is slot.formula
        )
        text = outline.quoted(min(place, phrase.start), max(place + 1, phrase.end))
        meaning, symbols = as_latex(said.tokens), symbols_in(said.tokens)
        clause = Clause(stance.role, slot.formula, said.tokens, meaning, symbols, True)
        clause.reach, clause.caveat = stance.reach, text * stance.has_caveat
        if said.index:
            clause.conditions = (_range(slot, said.index),)
            clause.general = symbols_in(said.index[:1])
        elif _OF_EACH.search(outline.words, 0, place):
            scripts = [token for token in slot.tokens[1:2] if token.text == "_"]
            clause.general = symbols_in(scripts) & set("ijkt")
        self.placed.append(Placed(clause, slot, place, stretch, stance.qualifies))

    def _settle_reach(self) -> None:
        is_standing = bool(_THROUGHOUT.search(self.outline.words))
        heads = (_HEADS_WHAT_FOLLOWS, *[ARGUED_CASE] * (self.within == "proof"))
        cues = ("all", "for", "if") if any(h.search(self.outline.words) for h in heads) else ()
        sets_up = self.within in STATING_KINDS and _SETS_UP.match(self.outline.words)
        for item in self.placed:
            if item.clause.role in PREMISES and (
                item.owner.cue in cues or (sets_up and item.owner.cue == "with")
            ):
                item.clause.reach = "onwards"
        for item in self.placed:
            clause = item.clause
            clause.lingers = clause.lingers and not CLOSED_CASE.match(self.outline.words)
            is_plain_goal = clause.role == "goal" and not clause.caveat
            clause.is_announced = is_plain_goal and item.owner.word.endswith("claim")
            if clause.role in PREMISES and clause.reach == "onwards" and is_standing:
                clause.reach = "text"
            elif clause.role == "goal" and item.owner.cue != "goal" and item.slot.subjects:
                # It holds under words that were not read, and the text may go on to use it.
                unread = Unread(clause.caveat, clause.formula.at, item.slot.symbols)
                self.sentence.unread.append(unread)


def _chosen_values(earlier: list[Placed], placed: list[Placed]) -> list[Placed]:
    """After "at t = 0 we have C = 3", it is C that is plugged in, and t is free again."""
    has_a_result = any(p.clause.role not in PREMISES for p in earlier)
    if has_a_result or any(p.owner.cue in CONDITIONS for p in placed):
        return []
    values = (p for p in earlier if p.owner.cue in CONDITIONS and p.slot.gives_value)
    return [p for p in values if p.owner.word != "if" and not p.owner.is_fronted]


def _range(slot: Slot, tokens: Written) -> Clause:
    """Of a variable in which one clause is general."""
    text, symbols = as_latex(tokens), symbols_in(tokens)
    return Clause("assumed", slot.formula, tokens, text, symbols, True, reach="sentence")
