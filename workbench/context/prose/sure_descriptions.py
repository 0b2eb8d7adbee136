"""The descriptions that unmarked steps go by.

A marked display is refused on any sign that a symbol is no number, since its comment can overrule
that. An unmarked step has no comment, so a wrong noun would leave it unread.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.context.prose.descriptions import NUMBER, OWN_VARIABLE, Descriptions, main_noun
from workbench.context.prose.mentions import Mention
from workbench.context.prose.phrases import Phrase
from workbench.context.prose.slots import Slot, family_member
from workbench.document.step import Description
from workbench.formulas.cursor import letter
from workbench.tex.tokens import texts

# Vectors are orthogonal too, and channels symmetric.
_WEAK_SIGN = re.compile(
    r"\b(?:[-a-z]*symmetric|ortho(?:gonal|normal)|diagonal|invertible|linear)\b(?! map| trans)"
)
_FROM_A_FORMULA = re.compile(r"\b(?:in|of)\b|^ be$")  # "in R^d", or "be" before a size
_LINEAR = re.compile(
    r"(?<![-\w])(?<!not )(?<!non )(?<!piecewise )(?<!affine )(?<!locally )"
    r"(?:(bilinear (?:form|map)s?)|linear(?:,? bounded|,? continuous)?"
    r" (?:map|mapping|operator|functional|transformation)s?)\b"
)
_MEMBER = re.compile(
    r" (?:be|is|are) (?:an? |two |any )?(?:elements?|points?) (?:of|in) (?:an?|the) "
    r"(?!abelian|commutative)(?:[-\w]+ )?(?:(group|ring|algebra|monoid)"
    r"|complex plane|unit dis[ck])\b"
)
_DESCRIPTIONS = Descriptions()


def sure_descriptions(mention: Mention, phrases: list[Phrase]) -> Iterator[tuple[str, Description]]:
    """By symbol. `phrases` are those of the mention that its sentence states."""
    said = list(_DESCRIPTIONS.of(mention)) if phrases else []
    for slot in mention.slots:
        own = [phrase for phrase in phrases if slot in phrase.subjects]
        words = " ".join(mention.outline.words[phrase.start : phrase.end] for phrase in own)
        nouns = {} if _is_in_function_space(slot) else dict(_DESCRIPTIONS.named_in(slot))
        nouns |= {
            name: noun for at, name, noun in said if at is slot and _is_borne_out(noun, name, words)
        }
        for subject in slot.subjects:
            symbol = letter((family_member(subject) or subject)[0])
            noun = next((noun for name, noun in nouns.items() if name.startswith(symbol)), None)
            if linear := _LINEAR.search(words):
                noun = "a bilinear form" if linear[1] else "a linear operator"
            elif own and (member := _MEMBER.match(mention.after)):
                noun = "no real number" if member[1] else "a complex number"
            elif any(phrase.kind == "function" for phrase in own):
                noun = noun or "a function"
            # An entry or a value is a number, whatever it is taken from.
            if noun == "a matrix" and texts(subject[1:2]) == ["("] and own:
                yield symbol, Description("a matrix function", slot.formula.at)
            elif noun and not (noun == NUMBER and subject[1:]):
                yield symbol, Description(noun, slot.formula.at)


def _is_borne_out(noun: str, name: str, words: str) -> bool:
    if noun == OWN_VARIABLE or (_FROM_A_FORMULA.search(words) and not main_noun(words)):
        return bool(words)
    if found := main_noun(_WEAK_SIGN.sub("", words)):
        return found == noun or {found, noun} == {NUMBER, "a complex number"}
    is_last = re.search(rf"{_WEAK_SIGN.pattern}\W*$", words)
    return bool(is_last) and name[0].isupper() and name not in ("X", "Y", "Z")


def _is_in_function_space(slot: Slot) -> bool:
    r"""A plain C with an exponent may be the complex numbers, but not in `C^1(\Omega)`."""
    written = texts(slot.tokens)
    return r"\in" in written and "C" in written and "(" in written
