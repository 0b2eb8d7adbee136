"""What a sentence goes on to say of its subject: "let f be convex, with L-Lipschitz gradient"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from workbench.context.prose.lexicon import LIPSCHITZ, SMOOTH, STRONGLY_CONVEX
from workbench.context.prose.mentions import Mention
from workbench.context.prose.phrases import Phrase, is_object, is_whole_space
from workbench.context.prose.slots import Slot

_CONSTANT = r"with (?:a |the )?(?:[a-z]+ )?(?:constant|parameter|modulus) [NTR]"
_GRADIENTS = r"(?:with|has|have|having) (?:an? )?"
_ITS_GRADIENT = r"(?:its|whose) gradient (?:is|be) "
_LIPSCHITZ = r"lipschitz(?:[- ]continuous)?"
_RIDERS = {
    rf"{_GRADIENTS}[NT]-{_LIPSCHITZ} gradients?|{_ITS_GRADIENT}[NT]-{_LIPSCHITZ}"
    rf"|(?:{_GRADIENTS}{_LIPSCHITZ} gradients?|{_ITS_GRADIENT}{_LIPSCHITZ}|smooth) {_CONSTANT}": (
        SMOOTH
    ),
    rf"strongly[- ]convex {_CONSTANT}": STRONGLY_CONVEX,
    rf"{_LIPSCHITZ} {_CONSTANT}": LIPSCHITZ,
    r"with (?:an? |the )?(?:unique |global )*minimi[sz]er N": r"\forall v: X(A) \le X(v)",
    r"with (?:the )?(?:minim(?:um|al) value|infimum) N": r"\forall v: A \le X(v)",
    r"minimi[sz]es? N": r"\forall v: A(X) \le A(v)",
    r"maximi[sz]es? N": r"\forall v: A(X) \ge A(v)",
    r"(?:is|be) independent of N": r"X, A \text{ are independent}",
    r"(?:has|have) (?:mean zero|zero mean)": r"\mathbb{E}[X] = 0",
    r"(?:has|have) mean [NT]": r"\mathbb{E}[X] = A",
    r"(?:has|have|(?<=mean zero )and|(?<=zero mean )and|(?<=mean [NT] )and) variance [NT]": (
        r"\operatorname{Var}(X) = A"
    ),
}
_RIDER = re.compile(
    "(?<![-\\w])(?:" + "|".join(f"({words})" for words in _RIDERS) + r")(?= ?(?:$|[.,;:)D]"
    r"|(?:and|then|we|where|so|it)\b))"
    r"(?!,? \(?(?:subject to|s\.?t|among|over|on|in|within|locally|near)\b)"
)
# Only these may stand between a subject and its rider. Any other noun could take the rider over.
_BETWEEN = re.compile(
    r"(?:[ ,]|\b(?:be|is|are|an?|and|also|function|functions|convex|strictly|twice|continuously"
    r"|differentiable|continuous|random|variable|assumed|to|which|that)\b|[NT]-smooth"
    r"|[NT]-strongly[- ]convex|on T)*+"
)
_HINT = re.compile(
    r"lipschitz|smooth with|convex with|imi[sz]e|l value|mum|independent of|mean|variance"
)


def riders(mention: Mention) -> Iterator[Phrase]:
    words, position = mention.outline.words, mention.places[-1] + 1
    subject = _function_in(mention.slots[-1])
    if mention.places[1:] or not _HINT.search(mention.after) or not subject.subjects:
        return
    if is_object(mention.before) or mention.before.endswith(
        ("constant ", "parameter ", "modulus ", "mean ")
    ):
        return
    is_gradient = subject is not mention.slots[-1]
    while rider := _RIDER.search(words, position):
        if not _BETWEEN.fullmatch(words, position, rider.start()):
            return
        between = mention.outline.slots_in(position, rider.start())
        if "on T" in words[position : rider.start()] and not any(map(is_whole_space, between)):
            return
        meaning = [*_RIDERS.values()][(rider.lastindex or 1) - 1]
        slots = [*map(_name_in, mention.outline.slots_in(*rider.span()))]
        if is_gradient and meaning != LIPSCHITZ:
            return
        if "independent" not in meaning or all(map(_is_a_capital, (subject, *slots))):
            meanings = [(SMOOTH if is_gradient else meaning, slots)]
            yield Phrase([subject], *rider.span(), True, meanings=meanings, is_read=False)
        position = rider.end()


def _function_in(slot: Slot) -> Slot:
    r"""The f of `\nabla f`."""
    is_gradient = len(slot.tokens) > 1 and slot.tokens[0].text == r"\nabla" and not slot.sign
    return _with_tokens(slot, 1, len(slot.tokens)) if is_gradient else slot


def _name_in(slot: Slot) -> Slot:
    """The L of "L > 0"."""
    if slot.kind != "R":
        return slot
    is_first = slot.is_bound and slot.tokens[:1] == slot.subjects[0][:1]
    return _with_tokens(slot, 0, len(slot.subjects[0]) if is_first else 0)


def _with_tokens(slot: Slot, start: int, end: int) -> Slot:
    part = Slot(slot.formula)
    part.tokens = slot.tokens[start:end]
    return part


def _is_a_capital(slot: Slot) -> bool:
    """A constant C is "independent of N" in another sense."""
    return slot.kind == "N" and slot.tokens[0].text in ("U", "V", "W", "X", "Y", "Z")
