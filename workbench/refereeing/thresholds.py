"""What is claimed "for n large enough" is proved by any one threshold that will do."""

from __future__ import annotations

import re
from dataclasses import replace

from workbench.document.step import LARGE, SMALL, Context, Fact, Written
from workbench.formulas.pieces import flat_text, natural_name, pieces
from workbench.kernel import term as t
from workbench.refereeing.premises import Premise
from workbench.refereeing.question import Question

_FAR = t.num(10**12)
_LEAVES_ROOM = {
    LARGE: re.compile(r"X(?:>0|\\ge[01]|\\in\\mathbb\{[NZR]\})"),
    SMALL: re.compile(r"0<X|(?:0<)?X(?:>0|<1|\\le1|\\in\(0,1[])]|\\in\\mathbb\{R\})"),
}
_FIXES_IT = re.compile(r"\b(?:smallest|largest|least|first|minimal|maximal)\b")


def with_thresholds(question: Question) -> Question | None:
    """None if the text calls none of its numbers large or small enough."""
    bounds, context = [], question.stock.step.context
    for fact in context.facts:
        name, *words = pieces(fact.tokens)
        is_plain = fact.kind == "hypothesis" and not (fact.conditions or fact.general)
        if not is_plain or len(words) != 1 or words[0].head.text not in _LEAVES_ROOM:
            continue
        is_its_own = name.stem and not name.upper and natural_name(name) in question.statement.free
        if is_its_own and _is_all_that_is_said(fact, context):
            x, is_large = t.var(natural_name(name)), words[0].head.text == LARGE
            bound = t.rel(x, ">=", _FAR) if is_large else t.rel(x, "<=", 1 / _FAR)
            bounds.append(Premise("hypothesis", bound, fact))
    return replace(question, chosen=tuple(bounds)) if bounds else None


def _spelled(tokens: Written) -> str:
    return flat_text(tokens).replace(" ", "")


def _is_all_that_is_said(far: Fact, context: Context) -> bool:
    """A range, a value or the author's own threshold must not give way to ours."""
    name, room = _spelled(far.tokens[:-1]), _LEAVES_ROOM[far.tokens[-1].text]
    for fact in (f for f in context.facts if f.tokens != far.tokens):
        text = _spelled(fact.tokens)
        if room.fullmatch(text.replace(name, "X", 1)):
            continue
        is_beside = fact.at.place == far.at.place and fact.kind == "statement"
        binds = fact.kind == "hypothesis" or is_beside or text.startswith(f"{name}=")
        if binds and far.symbols & (fact.symbols - fact.general):
            return False
    said = (words.text for words in context.unread if words.symbols & far.symbols)
    return not any(map(_FIXES_IT.search, said))
