"""Reads the words that describe a formula: adjectives, a noun, and what completes it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from workbench.context.prose.cues import PREPOSITIONS
from workbench.context.prose.lexicon import (
    ADJECTIVES,
    COMPLEMENTS,
    FILLERS,
    INDEPENDENT,
    NOUNS,
    OF_A_SEQUENCE,
    PARITY,
    Entry,
    Kind,
)
from workbench.context.prose.mentions import Mention
from workbench.context.prose.outline import Outline
from workbench.context.prose.slots import Slot
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.tex.tokens import texts


def _any_of(entries: list[Entry]) -> re.Pattern[str]:
    return re.compile("(?:" + "|".join(f"({entry.words})" for entry in entries) + r")(?![-\w])")


_ADJECTIVE, _NOUN, _COMPLEMENT = map(_any_of, (ADJECTIVES, NOUNS, COMPLEMENTS))
_VALUES = re.compile(r",? (?:with|taking|that takes?) (?:the )?values")
_WORD = re.compile(r"[-\w']+")
_GAP = re.compile(
    r"(?:[ ,]|\b(?:and|also|both|an?|the|any|some|arbitrary|fixed|given|two)\b(?!-))*"
)
_ENDS_PHRASE = re.compile(
    r" ?(?:$|[.,;:)(]|--|[RD]|(?:and|then|we|such|so|where|with|if|for|satisfying|that|which|but"
    r"|since|because|as|it|there|let|whose|when|obeying)\b)"
)
_UNDOES = re.compile(
    r"(?:[NT]-)?(?:almost|quasi|pseudo|para|semi|star)"
    r"|not|no|non|or|nor|either|neither|never|nearly|less|more|most|least|respectively"
    r"|expected|average|mean|effective|log|piecewise|pairwise|(?!sufficiently|suitably|[NT]-strongly)[-\w]+ly"
)
_AT_SOME_POINTS = re.compile(
    r",? (?:for|when|if|in|at)(?: all| every| each)?"
    r" (?:R|(?:\w+ly )?(?:large|small|positive|negative|non-?negative)(?: enough)? [NR])"
)
_STARTS_ATTRIBUTE = re.compile(
    r".*(?:[;:(]|(?<![-\w])(?:[RD]|[NT](?!-)|an?|the|any|all|each|every|some|for|of(?<!number of)"
    r"|let|fix|given|exists?|is|are|be|by|with|in|on|to|that|choose|pick|take|consider|if"
    r"|between|from|at|over|two|three|and|or)\b)"
)
_SEQUENCE_OF = re.compile(
    r"sequences? of(?= [-a-zNT]+(?: [-a-z]+){0,3} "
    r"(?:numbers|reals|step ?-?sizes|functions|variables|scalars|integers))"
)
_ARE_COUNTED = re.compile(r"\b(?:an?|any) (?:\w+ )?number of(?: [-a-z]+)+ $")  # and do not count
_ON_ITS_DOMAIN = re.compile(
    r" (?:on|over) (?:the|its) (?:(?:closed|convex|compact) )*domain(?: N)?"
)
_WHOLE_SPACE = re.compile(r"\\mathbb\{R\}(\^\{\w\})?")
_SIZED = re.compile(r"[NT](?:-by-[NT]|-dimensional)?(?= (?:\w+ ){0,3}(?:matri|vector))")


@dataclass(slots=True)
class Phrase:
    """The words from `start` to `end`, which describe the `subjects`."""

    subjects: list[Slot]
    start: int
    end: int
    is_predicate: bool
    kind: Kind | None = None
    noun: str = ""
    meanings: list[tuple[str, list[Slot]]] = field(default_factory=list)
    domain: Slot | None = None  # of "convex on [0, 1]"
    is_read: bool = True  # all of it is in `meanings`


def phrases(mention: Mention, opening: range, closing: range) -> Iterator[Phrase]:
    """`opening` and `closing` are the parts of the sentence in which the list starts and ends."""
    outline, words, places = mention.outline, mention.outline.words, mention.places
    if words[places[0]] == "D" or words[places[-1] + 1 : places[-1] + 2] == "-":
        return
    if " or " in words[places[0] : places[-1]]:
        return
    before = mention.before
    opener = _STARTS_ATTRIBUTE.match(before)
    start = max(opening.start, places[0] - len(before) + (opener.end() if opener else 0))
    attribute = None
    if words[start : places[0]].strip(" ,") and words[places[0] - 2 : places[0]] != ", ":
        attribute = _Parser(outline, Phrase([], start, places[0], is_predicate=False)).run()
        is_plural = attribute.noun.endswith(("s", "ces")) and mention.link not in (" is", " be")
        named = [place for place in places if place in opening] if is_plural else places[:1]
        attribute.subjects = _alike([outline.slots[place] for place in named])
        is_counted = _ARE_COUNTED.search(before) and "_" in texts(mention.slots[0].tokens)
        if (attribute.noun or attribute.meanings) and words[places[0]] != "T" and not is_counted:
            yield attribute
    if mention.link is None:
        if (bare := _COMPLEMENT.match(words, mention.predicate + 1)) and attribute is None:
            if re.search(r"\b(?:all|any|each|every|some|let|fix|for|choose|pick|take) $", before):
                phrase = Phrase(_alike(mention.slots), bare.start(), len(words), is_predicate=True)
                yield _Parser(outline, phrase).run()
        return
    predicate = _Parser(outline, Phrase([], mention.predicate, len(words), is_predicate=True)).run()
    is_singular = re.search(r"\b(?:is|denotes|stands|represents)\b", mention.link) or re.match(
        r" ?(?:an?|the [-\w ]*?[^s](?: of|[,.]|$))\b", words[predicate.start : predicate.end]
    )
    named = places[-1:] if is_singular else [place for place in places if place in closing]
    predicate.subjects = _alike([outline.slots[place] for place in reversed(named)])[::-1]
    if named[0] == places[0] and is_object(words[:start] if attribute else words[: places[0]]):
        predicate.subjects = []
    predicate.start = places[-1] + 1
    yield predicate


def is_object(before: str) -> bool:
    """In "the trace of A is positive", nothing is said to be positive but the trace."""
    words = [word for word in before[-40:].split() if word not in ("the", "a", "an", "any", "each")]
    if not words or words[-2:] in (["denote", "by"], ["denote", "with"], ["and", "by"]):
        return False
    if re.search(r"(?:^|[,;] |\b(?:and|but|now|then|so) )as $", before):  # it means "since"
        return False
    return words[-1] in PREPOSITIONS or words[-1] in ("with", "for", "under", "given")


def is_whole_space(slot: Slot) -> bool:
    return bool(_WHOLE_SPACE.fullmatch(flat_text(slot.tokens)))


def is_whole_space_member(slot: Slot) -> bool:
    return bool(_WHOLE_SPACE.fullmatch(flat_text(slot.tokens).rpartition(r"\in")[2].strip()))


def _alike(slots: list[Slot]) -> list[Slot]:
    """In "let x > 0 and n be integers" we cannot tell whether x is meant."""
    count = next((i for i, slot in enumerate(slots) if slot.kind != slots[0].kind), len(slots))
    return [slot for slot in slots[:count] if not slot.is_range]


def _of_successive_terms(found: tuple[Entry, list[Slot]]) -> tuple[Entry, list[Slot]]:
    """An adjective before "sequence" is of the order of its terms, or else of each."""
    entry, slots = found
    means = tuple(OF_A_SEQUENCE.get(meaning, meaning) for meaning in entry.means)
    is_of_numbers = means != entry.means or "number" in entry.kinds
    return (entry._replace(kinds=get_args(Kind), means=means) if is_of_numbers else entry), slots


class _Parser:
    """Fills in a phrase. The `end` of a predicate moves back to where its words stop."""

    def __init__(self, outline: Outline, phrase: Phrase) -> None:
        self.outline, self.words, self.phrase = outline, outline.words, phrase
        self.reached = phrase.start
        self.found: list[tuple[Entry, list[Slot]]] = []
        self.is_undone = False  # by a word such as "not" or "locally"
        self.is_qualified = False  # by any unknown word, as in "the constrained minimiser of f"
        self.ends_unknown = False  # then that word is the noun, as in "a positive operator"

    def run(self) -> Phrase:
        phrase = self.phrase
        while self.take_word():
            pass
        if phrase.is_predicate:
            self.complete()
        if self.ends_unknown:
            phrase.kind, phrase.noun = "other", ""
        for entry, slots in self.found:
            fits = phrase.kind is None or phrase.kind in entry.kinds
            fits &= not (self.is_qualified and slots and entry in NOUNS)
            fits &= not (entry.is_exact and self.is_modified(entry))
            if fits and not self.is_undone and not self.ends_unknown:
                phrase.meanings += [(meaning, slots) for meaning in entry.means]
            elif entry.means:
                phrase.is_read = False
        return phrase

    def is_modified(self, name: Entry) -> bool:
        """A biased Rademacher variable is none, and nor is a negative antiderivative."""
        others = (e for e, _ in self.found if e is not name and e not in NOUNS)
        is_plain = all(other.means[:1] == (INDEPENDENT,) for other in others)
        return self.is_qualified or not is_plain or bool(_VALUES.match(self.words, self.reached))

    def take(self, pattern: re.Pattern[str], entries: list[Entry], position: int) -> Entry | None:
        match = pattern.match(self.words, position)
        if not match or match.end() > self.phrase.end:
            return None
        entry, self.reached = entries[(match.lastindex or 1) - 1], match.end()
        self.phrase.is_read &= not entry.says_more
        self.found.append((entry, self.outline.slots_in(*match.span())))
        self.ends_unknown = False
        return entry

    def take_word(self) -> bool:
        words, phrase = self.words, self.phrase
        gap = _GAP.match(words, self.reached, phrase.end)
        assert gap  # it may be empty
        position, is_listed = gap.end(), bool(re.search(",|and", gap[0]))
        if position >= phrase.end or (is_listed and phrase.noun and phrase.is_predicate):
            return False
        if of_members := _SEQUENCE_OF.match(words, position):  # what follows is said of each term
            self.reached = of_members.end()
            self.found = [*map(_of_successive_terms, self.found)]
            return True
        if self.take(_ADJECTIVE, ADJECTIVES, position):
            return True
        if noun := self.take(_NOUN, NOUNS, position):
            if self.found[1:] and self.found[-2][0] in NOUNS:  # it only qualifies this one
                del self.found[-2]
                phrase.is_read = False
            phrase.kind, phrase.noun = noun.kinds[0], words[position : self.reached]
            if phrase.noun.startswith("sequence"):
                self.found = [*map(_of_successive_terms, self.found)]
            return not phrase.noun.endswith((" of", " N", " T"))
        if sized := _SIZED.match(words, position):
            self.reached = sized.end()
            return True
        word = _WORD.match(words, position, phrase.end)
        if not word or (phrase.is_predicate and (is_listed or self.stops_at(word))):
            return False
        self.reached = word.end()
        if word[0] in PARITY and phrase.is_predicate and _ENDS_PHRASE.match(words, word.end()):
            self.found.append((Entry(word[0], ("number",), (PARITY[word[0]],)), []))
        elif word[0] not in FILLERS:
            self.is_undone |= bool(_UNDOES.fullmatch(word[0]))
            phrase.is_read, self.ends_unknown, self.is_qualified = False, True, True
        return True

    def stops_at(self, word: re.Match[str]) -> bool:
        return bool(
            word[0] in PREPOSITIONS
            or word[0] in ("is", "are", "has", "N", "T")
            or _ENDS_PHRASE.match(self.words, word.start())
            or _COMPLEMENT.match(self.words, word.start())
        )

    def complete(self) -> None:
        """Takes what follows the noun. Words past that may change what an adjective means."""
        phrase = self.phrase
        while self.may_go_on() and self.take(_COMPLEMENT, COMPLEMENTS, self.reached + 1):
            pass
        if own := _ON_ITS_DOMAIN.match(self.words, self.reached):
            self.reached, phrase.is_read = own.end(), False
        elif place := re.match(r" (?:on|over) (?:all of )?[NT]", self.words[self.reached :]):
            self.reached += place.end()
            domain = self.outline.slots[self.reached - 1]
            phrase.domain = None if is_whole_space(domain) else domain
        rest, phrase.end = self.words[self.reached :], self.reached
        self.is_undone |= bool(re.match(r",? (?:or|respectively)\b", rest)) or self.is_local(rest)
        is_cut = not _ENDS_PHRASE.match(rest) or rest.startswith(" with respect")
        if is_cut or phrase.end == phrase.start:
            phrase.is_read, self.is_qualified = False, True
            if phrase.kind != "number":
                self.found = [pair for pair in self.found if pair[0] in NOUNS]

    def is_local(self, rest: str) -> bool:
        """ "Convex for x > 0" is not convex everywhere."""
        where = _AT_SOME_POINTS.match(rest)
        is_of_functions = any(r"\text{ is" in m for entry, _ in self.found for m in entry.means)
        if not where or not is_of_functions:
            return False
        condition = self.outline.slots[self.reached + where.end() - 1]
        before = self.outline.slots_in(0, self.phrase.start)[-1:]
        scripts = [token for slot in before for token in slot.tokens if token.text == "_"]
        points = condition.symbols & {*"stuxyz"} - symbols_in(scripts)
        if before and before[0].kind == "N" and condition.symbols.isdisjoint(symbols_in(scripts)):
            constants = self.outline.slots_in(self.phrase.start, self.reached)
            points = condition.symbols.difference(*(slot.symbols for slot in constants))
        return bool(points) and not is_whole_space_member(condition)

    def may_go_on(self) -> bool:
        """Neither "constant in x" nor "positive in D" says where the subject lies."""
        place = re.match(" (?:in|from) [NT]", self.words[self.reached :])
        if self.ends_unknown or not place:
            return not self.ends_unknown
        slot = self.outline.slots[self.reached + place.end() - 1]
        is_set = slot.kind == "T" or not letter(slot.tokens[0])[:1].islower()
        return is_set and bool(self.phrase.noun or not self.found)
