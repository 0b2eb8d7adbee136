"""Whether a repair shows that a step fails by a slip, and not for want of a hypothesis.

An edit that a missed `a = b`, `a = 0` or `a <= 1` would explain as well shows nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from workbench.formulas.unaided import Read
from workbench.kernel import term as t
from workbench.kernel.context import difference, linear
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.sorts import REAL, Sort
from workbench.kernel.term import Term, call, rel
from workbench.refereeing import probing
from workbench.refereeing.copies import Copies, flattened
from workbench.refereeing.edit import Edit, Link
from workbench.refereeing.gaps import may_be_absurd, supposes_in_words, unread_words
from workbench.refereeing.numerals import coefficient_around
from workbench.refereeing.outright import (
    fails_at_a_stated_corner,
    is_said_to_be_classical,
    relations_in,
)
from workbench.refereeing.question import Question
from workbench.refereeing.rearranging import is_rearranged, last_statements, summed_up_by
from workbench.refereeing.relevance import loose, outcome_by_outcome, unknowns
from workbench.refereeing.selection import LOOK
from workbench.search import algebra
from workbench.search.prover import Prover

_SMALLEST = 8  # nodes; one edit makes nearly any shorter relation true
_SHARPNESS = 12  # sides are close if they differ by less than this part of their sizes
_ORDERS = t.RELATIONS - {"==", "!="}


class Evidence:
    """The tests come in the order of their cost: of the step, an edit, its terms, its values."""

    def __init__(self, prover: Prover, question: Question) -> None:
        self.prover, self.question = prover, question
        self.step = outcome_by_outcome(question.read.term)

    @cached_property
    def is_possible(self) -> bool:
        if self.step.size < _SMALLEST and not self._may_rearrange:
            return False
        if self.step.op == "==":
            return len(loose(self.question)) <= 1
        is_ordered = all(part.op in _ORDERS for part in t.conjuncts(self.step))
        has_gap = unread_words(self.question) or self.question.read.opaque
        if not is_ordered or not has_gap:
            return is_ordered
        is_confined = self._is_self_contained or self._may_rearrange or self.is_outright
        return is_confined or self._never_holds

    @cached_property
    def is_outright(self) -> bool:
        """Its own sentence says all that it rests on."""
        if may_be_absurd(self.question):
            return False
        return is_said_to_be_classical(self.question) or self._fails_at_a_stated_corner

    @cached_property
    def _fails_at_a_stated_corner(self) -> bool:
        return fails_at_a_stated_corner(self.prover, self.question)

    @cached_property
    def _may_rearrange(self) -> bool:
        last = {*last_statements(self.question.stock.step)}
        return any(premise.fact in last for premise in self.question.chosen)

    @cached_property
    def _is_self_contained(self) -> bool:
        """A display with no symbol on one side alone whose range is left to guess."""
        return not self.question.stock.step.is_inline and not loose(self.question)

    @cached_property
    def _never_holds(self) -> bool:
        """Then no range of its symbols could save it."""
        parts = t.conjuncts(self.question.statement)
        if any(part.op not in t.RELATIONS for part in parts):
            return False
        strictly = t.both(*(rel(part.args[0], part.op[0], part.args[1]) for part in parts))
        return not self._fails_somewhere(self.question, t.negate(strictly))

    def allows(self, edit: Edit) -> bool:
        is_inside = any(map(edit.is_inside, self.question.read.opaque.values()))
        if not self.is_possible or edit.kind == "symbol" or edit.is_trivial or is_inside:
            return False
        if self.step.op != "==" and not edit.is_mistyping:
            return False
        if not edit.weakens or self._may_rearrange or self.is_outright or self._never_holds:
            return True
        # A narrower range would do as well, so more has to speak for a weakening.
        return self._is_self_contained and self.restores_a_copy(edit)

    @cached_property
    def restores_a_copy(self) -> Callable[[Edit], bool]:
        """An earlier result is no original unless it is cited, since the step may improve on it."""
        step = self.question.stock.step
        originals = (f for f in step.context.facts if f.kind != "statement" or f.is_cited)
        summed_up = summed_up_by(self.question)
        return Copies(f.tokens for f in (*originals, *summed_up)).is_restored_by

    def keeps_unknowns(self, edit: Edit, read: Read) -> bool:
        """But for a plain factor that the other side has too: nobody forgets to say that n = 1."""
        edited = outcome_by_outcome(read.term)
        if edited.op not in (*t.RELATIONS, "and") or len(edited.args) != len(self.step.args):
            return False
        before, after = ([*map(unknowns, term.args)] for term in (self.step, edited))
        is_added = edit.kind == "factor" and edit.splice.start == edit.splice.stop
        plain = {x for x in before[0] | before[1] if x.op == "var" and is_added}
        plain -= {*map(t.var, self.question.read.opaque)}
        return all(old <= new <= old | plain for old, new in zip(before, after, strict=True))

    def keeps_opaque_terms(self, read: Read) -> bool:
        names = {*self.question.read.opaque, *read.opaque}
        before, after = (
            [names.intersection(map(t.name_of, t.variables_of(side))) for side in term.args]
            for term in (self.step, outcome_by_outcome(read.term))
        )
        return before == after

    def is_borne_out(self, edit: Edit, repaired: Question) -> bool:
        """Many an edit makes an inequality true with room to spare, or makes it an identity."""
        if _cancellations(repaired.read.term) > _cancellations(self.step):
            return False
        if edit.kind == "factor" and _cancels(self.step, repaired.read.term):
            return False
        if self._may_rearrange and not may_be_absurd(self.question):
            if is_rearranged(self.prover, self.question, edit, repaired):
                return True
        is_borrowed = edit.kind in ("factor", "term") and not edit.is_mistyping
        if (is_borrowed or self._counts_only_copies) and not self.restores_a_copy(edit):
            return False
        if self.step.op == "==":
            if t.ZERO in self.step.args and not self._matters(edit, repaired):
                return False  # It only makes a term vanish.
            return not _has_like_sides(edit, repaired.read)
        if _events(self.step) != _events(repaired.read.term):
            return False  # Such as the other tail, of which the same may well be true.
        if self.restores_a_copy(edit) and (not edit.weakens or self._is_self_contained):
            return True
        if edit.weakens and self.is_outright:
            if self._fails_at_a_stated_corner or self._holds_alone(repaired):
                return self._is_sharp(repaired)
        if edit.weakens and not self._never_holds:
            return False
        if self._may_be_a_variant(repaired):
            return False
        if edit.side == "sign":
            return self._is_sharp(repaired)
        if self._only_weakens(repaired):
            return False
        return self._matters(edit, repaired) and self._is_sharp(repaired)

    @cached_property
    def _counts_only_copies(self) -> bool:
        """A step may be absurd on purpose, and a mean turns on laws that are only put in words."""
        if may_be_absurd(self.question):
            return True
        if "Expect" in self.step.ops:
            return not _expands_a_mean(self.step) or bool(unread_words(self.question))
        return self.step.op != "==" and supposes_in_words(self.question) and self._never_holds

    def _holds_alone(self, repaired: Question) -> bool:
        alone = repaired.without(*relations_in(repaired))
        return not self._fails_somewhere(alone, alone.statement)

    def _only_weakens(self, repaired: Question) -> bool:
        """Even without the premises it holds wherever the step does, and the step may hold."""
        bare = repaired.without(*(p for p in repaired.chosen if p.kind != "need" and not p.unfolds))
        follows = call("implies", bare.written_out(self.question.read.term), bare.statement)
        return not self._never_holds and not self._fails_somewhere(bare, follows)

    def _may_be_a_variant(self, repaired: Question) -> bool:
        """The repair leads back to an earlier result, which the step may sharpen or reverse."""
        own = [premise for premise in repaired.chosen if premise.kind == "statement"]
        alone = repaired.without(*own)
        return bool(own) and self._fails_somewhere(alone, alone.statement)

    def _matters(self, edit: Edit, repaired: Question) -> bool:
        """With twice or half the edited term it fails again, so no mere sign made it true."""
        if not (number := coefficient_around(edit)):
            return False
        for scale in (Fraction(1, 2), 2):
            with suppress(NotationError, Rejected):
                read = repaired.stock.reader.claim(number.edit(number.value * scale).tokens)
                if self._fails_somewhere(repaired, repaired.written_out(read.term)):
                    return True
        return False

    def _is_sharp(self, repaired: Question) -> bool:
        parts = t.conjuncts(repaired.statement)
        return any(not _is_numerical(part) or self._comes_close(repaired, part) for part in parts)

    def _comes_close(self, repaired: Question, inequality: Term) -> bool:
        weights = linear(difference(inequality))
        left, right = (
            t.add(*(s * w * x for x, w in weights.items() if s * w > 0)) for s in (1, -1)
        )
        if not self._fails_somewhere(repaired, rel(left, "==", right)):
            return self._never_holds
        size = call("Abs", left) + call("Abs", right)
        return self._fails_somewhere(
            repaired, rel(_SHARPNESS * call("Abs", left - right), ">=", size)
        )

    def _fails_somewhere(self, question: Question, formula: Term) -> bool:
        claim = replace(question.claim, statement=formula)
        return probing.failure(self.prover, claim, 2 * LOOK) is not None


def _has_like_sides(edit: Edit, read: Read) -> bool:
    """They differ only in how like terms are collected. To write out I(X; Y) is more than that."""
    if not _is_numerical(read.term) or linear(difference(read.term)):
        return False
    sides = [sorted(flattened(side)) for side in Link(edit.tokens).sides()]
    return not read.opaque or sides[0] == sides[-1]


def _expands_a_mean(step: Term) -> bool:
    """Two plain means may agree by symmetry, and a small letter may be a constant after all."""
    if step.op != "==" or all(side.op == "Expect" for side in step.args):
        return False
    random = (x for x in step.symbols if x.sort == Sort("random", REAL))
    return not any(x.name.islower() for x in random)


def _events(formula: Term) -> set[Term]:
    nodes = t.subterms(formula, enter_binders=True)
    return {node.args[0] for node in nodes if node.op == "Indicator"}


def _cancels(step: Term, repaired: Term) -> bool:
    """Whether a side loses an unknown, once like terms and like factors are collected."""
    if not (_is_numerical(step) and _is_numerical(repaired)):
        return False
    before, after = (
        [t.variables_of(algebra.plain(s)) for s in term.args] for term in (step, repaired)
    )
    return not all(old <= new for old, new in zip(before, after, strict=True))


def _is_numerical(formula: Term) -> bool:
    return formula.op in t.RELATIONS and not formula.kinds


def _cancellations(term: Term) -> int:
    """Such as the root of a square, or x/x: an edit that brings one only undoes what is written."""
    count = 0
    for node in t.subterms(term, enter_binders=True):
        if node.op == "pow" and node.args[0].op == "pow":
            count += t.HALF in (node.args[1], node.args[0].args[1])
        elif node.op == "mul":
            bases = [f.args[0] if f.op == "pow" else f for f in algebra.multiplicands(node)]
            count += len(bases) - len({*bases})
    return count
