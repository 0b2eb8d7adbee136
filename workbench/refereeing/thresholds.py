"""What is claimed "for n large enough" is proved by any one threshold that will do."""

from __future__ import annotations

from dataclasses import replace

from workbench.document.step import LARGE, SMALL
from workbench.formulas.pieces import natural_name, pieces
from workbench.kernel import term as t
from workbench.refereeing.premises import Premise
from workbench.refereeing.question import Question

_FAR = t.num(10**12)


def with_thresholds(question: Question) -> Question | None:
    """None if the text calls none of its numbers large or small enough."""
    bounds = []
    for fact in question.stock.step.context.facts:
        name, *words = pieces(fact.tokens)
        is_plain = fact.kind == "hypothesis" and not (fact.conditions or fact.general)
        if not is_plain or len(words) != 1 or words[0].head.text not in (LARGE, SMALL):
            continue
        if name.stem and not name.upper and natural_name(name) in question.statement.free:
            x, is_large = t.var(natural_name(name)), words[0].head.text == LARGE
            bound = t.rel(x, ">=", _FAR) if is_large else t.rel(x, "<=", 1 / _FAR)
            bounds.append(Premise("hypothesis", bound, fact))
    return replace(question, chosen=tuple(bounds)) if bounds else None
