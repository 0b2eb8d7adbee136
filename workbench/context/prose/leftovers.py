"""The words that may restrict a symbol, and that no clause spells out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.context.prose.cues import PREPOSITIONS, STATING
from workbench.context.prose.frames import Frame, Stretch
from workbench.context.prose.lexicon import FILLERS, word_set
from workbench.context.prose.moves import NAMED_CASE
from workbench.context.prose.outline import Outline
from workbench.context.prose.phrases import Phrase
from workbench.context.prose.slots import Slot
from workbench.context.prose.stances import owner_of, stance_of
from workbench.context.prose.ties import Placed
from workbench.document.step import Unread
from workbench.formulas.mentions import symbols_in

_WORD = re.compile(r"[a-z][-a-z]*|\d+|[LC]")
_NEIGHBOURS = re.compile(r"([a-z]*) ?$")
_NEXT = re.compile(r"(?:(?:,? and |, )[NT])* ([a-z]+)")
_HARMLESS = (
    FILLERS
    | PREPOSITIONS
    | STATING
    | word_set("when since because which but while only using from yields into")
) - {"is", "are", "be", "has", "have", "satisfies", "satisfy", "denotes", "denote", "obeys"}
# As in "if the rate has the form R" or "for each arm R": the relation says all that is assumed.
_ONLY_NAMES_IT = re.compile(
    r" *(?:(?:the|we|it|one)\b(?:(?! and | or )[^NTRD])*|[-a-z]+ +)[RD](?:,? (?:and )?[RD])*\W*"
)
_VAGUE = re.compile(  # or an adjective that picks some of them out
    r"large|small|enough|almost|most|\b(?:not|but|odd|even|other|remaining|good|bad|discrete)\b"
    r"|(?:ive|ed|[ai]ble|ous|timal) +[RD]"
)
_INHERITS = re.compile(
    r"\b(?:under|with|assume|suppose|keep|retain)\b[^,.;]{0,30}?\b(?:assumptions?|hypothes[ie]s"
    r"|conditions?|setting|notations?|setup)\b(?: \w+)? (?:L|of|in|from|as|above)\b"
)
_HAS_A_VERB = re.compile(
    r"(?:(?:,? and |, )[NT])* (?:\w+ly )?(?:is|are|be|has|have|will|must|[a-z]+s)\b(?<! as)"
)
_BRINGS_IN = re.compile(
    r"\b(?:outputs?|returns?|produces?|selects?|chooses?|picks?|draws?|samples?|receives?|called"
    r"|obtains?|finds?|generates?|plays?|observes?|an?) (?:[-\w]+ ){0,3}$"
)
_SURELY = "almost surely"  # as every hypothesis is read
_CONSTANTS = frozenset({"e", "pi", "i", "O", "o", "Re", "Im"})


class Leftovers:
    def __init__(self, outline: Outline, placed: list[Placed], phrases: list[Phrase]) -> None:
        self.outline, self.placed, self.phrases = outline, placed, phrases
        self.unclear: dict[Frame, str] = {}
        self.asides: list[Unread] = []  # words that only name a symbol in passing
        # What was understood is blanked out.
        self.read = [*outline.words.replace(_SURELY, " " * len(_SURELY))]
        for phrase in phrases:
            if phrase.is_read and phrase.subjects:
                self.read[phrase.start : phrase.end] = " " * (phrase.end - phrase.start)

    def of(self, stretches: list[Stretch]) -> Iterator[Unread]:
        for stretch in stretches:
            own = [p for p in self.placed if p.stretch is stretch and not p.clause.is_property]
            role = stance_of(stretch.frame).role
            if role != "assumed" and _is_an_aim(stretch.frame):
                self.asides += self._of_assumption(stretch, own)
            elif role == "assumed" or stretch.frame.cue in ("such", "solve"):
                yield from self._of_assumption(stretch, own)
            elif role not in ("denied", "mentioned"):
                yield from self._of_claim(stretch, own)

    def _of_assumption(self, stretch: Stretch, own: list[Placed]) -> Iterator[Unread]:
        left = "".join(self.read[stretch.start : stretch.end])
        is_lost = any(
            p.clause.role not in ("assumed", "defined", "asserted", "goal") and p.slot.kind in "RD"
            for p in own
        )
        is_related = re.search(r"[NT] (?:is|are|be|in|of|to|on|by|as|has|have|denotes?) ", left)
        is_lost |= stretch.frame.cue == "all" and bool(re.match(r" (?:such|other) ", left))
        if not is_lost and not is_related and FILLERS.issuperset(_WORD.findall(left)):
            return
        frame, owner = stretch.frame, owner_of(stretch.frame)
        start = frame.start if frame.spans[0][0] == stretch.start else stretch.start
        text = self.outline.quoted(start, stretch.end)
        if is_lost or not _ONLY_NAMES_IT.fullmatch(left) or _VAGUE.search(left):
            self.unclear.setdefault(owner, text)
        roles = {p.clause.role for p in own if p.slot.kind in "RD"}
        if roles == {"defined"} and (own[-1].slot.is_display or not is_related or len(own) == 1):
            return
        if own and all(p.clause.role == "defined" for p in own):
            return
        slots = [p.slot for p in own if p.clause.role != "defined"]
        if frame.cue in ("such", "with", "solve", "given by") or not slots:
            about = owner if owner is not frame else frame.parent if frame.cue != "if" else None
            slots += [
                p.slot
                for p in self.placed
                if p.owner is about and p.slot.kind in "NR" and p.clause.role != "defined"
            ]
        symbols = frozenset().union(*(slot.symbols if is_lost else _about(slot) for slot in slots))
        symbols = _without_constants(symbols)
        is_supposed = frame.cue == "suppose" and frame.word and not frame.parent
        if symbols or (is_supposed and start == frame.start and not slots):
            yield Unread(text, slots[0].formula.at if slots else self.outline.at, symbols)

    def _of_claim(self, stretch: Stretch, own: list[Placed]) -> Iterator[Unread]:
        spoken_of = [p for p in own if self._is_spoken_of(p)]
        unclear = [
            phrase
            for phrase in self.phrases
            if not phrase.is_read and stretch.start <= phrase.start < stretch.end
        ]
        slots = [p.slot for p in spoken_of] + [s for phrase in unclear for s in phrase.subjects]
        described = [p.slot for p in spoken_of if self._is_described(p)]
        described += [s for phrase in unclear for s in phrase.subjects if s.kind != "T"]
        is_argued = stretch.frame.cue == "reason" and not FILLERS.issuperset(
            _WORD.findall("".join(self.read[stretch.start : stretch.end]))
        )
        text = self.outline.quoted(stretch.start, stretch.end) if slots or is_argued else ""
        if is_argued:
            self.unclear.setdefault(stretch.frame, text)
        symbols, lasting = (
            _without_constants(frozenset().union(*map(_about, each))) for each in (slots, described)
        )
        if lasting:
            yield Unread(text, slots[0].formula.at, lasting)
        if symbols - lasting:
            self.asides.append(Unread(text, slots[0].formula.at, symbols - lasting))

    def _is_described(self, item: Placed) -> bool:
        """As in "A has full rank" and "the method outputs x", but not "this depends on n"."""
        if item.slot.kind in "RD":
            return bool(item.slot.subjects) or item.clause.role != "mentioned"
        is_subject = _HAS_A_VERB.match(self.outline.words, item.place + 1)
        is_brought_in = _BRINGS_IN.search(self.outline.words, max(0, item.place - 40), item.place)
        return item.slot.kind == "N" and bool(is_subject or is_brought_in)

    def _is_spoken_of(self, item: Placed) -> bool:
        if item.slot.kind in "RD":
            is_lost = item.clause.role in ("mentioned", "doubtful", "condition")
            return is_lost and bool(item.slot.sign) and item.slot.sign != r"\to"
        if self.read[item.place] == " ":
            return False
        before = _NEIGHBOURS.search("".join(self.read[max(0, item.place - 20) : item.place]))
        after = _NEXT.match("".join(self.read[item.place + 1 : item.place + 40]))
        if after and after[1] not in _HARMLESS:
            return item.slot.kind == "N" or after[1] in ("is", "are")
        return item.slot.kind == "N" and bool(before and before[1] and before[1] not in _HARMLESS)


def inherited(outline: Outline) -> list[Unread]:
    """ "Under the assumptions of Lemma 2" may restrict any symbol, so it names none."""
    match = _INHERITS.search(outline.words) or NAMED_CASE.match(outline.words)
    return [Unread(outline.quoted(*match.span()), outline.at, frozenset())] if match else []


def _about(slot: Slot) -> frozenset[str]:
    """Words on `x_i` or on `x > y` speak of x."""
    heads = (name[1:2] if name[0].text in ("(", r"\{") else name[:1] for name in slot.subjects)
    return frozenset().union(*map(symbols_in, heads)) or slot.symbols


def _without_constants(symbols: frozenset[str]) -> frozenset[str]:
    """Words on a long formula are not about the e and the i in it."""
    return symbols - _CONSTANTS if len(symbols) > 3 else symbols


def _is_an_aim(frame: Frame) -> bool:
    """After "of the form" or "we want", nothing is said of the symbols in what follows."""
    return frame.cue == "solve" and not frame.word.startswith(("find", "sol", "determ", "subj"))
