"""A step from x_0 to x_T wants a recursion at every index, and a single update at only one."""

from __future__ import annotations

from workbench.kernel import term as t
from workbench.kernel.term import Term, Variable
from workbench.refereeing.premises import Premise, opened
from workbench.refereeing.question import Question


def in_full_if_spanned(question: Question, instance: Premise) -> Premise | None:
    own = (p for p in question.others if instance.fact and p.fact is instance.fact)
    return next((p for p in own if p not in question.chosen and _is_spanned(question, p)), None)


def special_cases(question: Question) -> list[Premise]:
    """The instances of what is chosen in full."""
    in_full = [p.fact for p in question.chosen if _is_spanned(question, p)]
    return [p for p in question.chosen if p.fact and p.fact in in_full and not p.is_general]


def is_unrolled(question: Question) -> bool:
    return any(_is_spanned(question, premise) for premise in question.chosen)


def _is_spanned(question: Question, premise: Premise) -> bool:
    """Whether it links terms of a sequence, and the step has two that lie an unknown way apart."""
    if not premise.is_general or not t.is_over_integers(premise.term):
        return False
    linked = _indices(opened(premise.term)[2])
    spanned = _indices(question.statement)
    return any(
        len(indices) > 1 and len({index.free for index in spanned.get(name, ())}) > 1
        for name, indices in linked.items()
    )


def _indices(formula: Term) -> dict[Variable, set[Term]]:
    found: dict[Variable, set[Term]] = {}
    for node in t.subterms(formula, enter_binders=True):
        if node.op == "application" and len(node.args) == 1 and not node.args[0].symbols:
            found.setdefault(node.value, set()).add(node.args[0])
    return found
