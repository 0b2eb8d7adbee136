"""Whether a repair shows that a step fails by a slip, and not for want of a hypothesis.

An edit that a missed `a = b`, `a = 0` or `a <= 1` would explain as well shows nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from workbench.document.step import Written
from workbench.formulas.pieces import pieces
from workbench.formulas.unaided import Read
from workbench.formulas.untidy import Shape, shape
from workbench.kernel import term as t
from workbench.kernel.context import difference, linear
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.sorts import REAL, Sort
from workbench.kernel.term import Term, Variable, call, rel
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
from workbench.refereeing.rearranging import (
    has_a_constant_to_spare,
    is_rearranged,
    last_statements,
    summed_up_by,
)
from workbench.refereeing.relevance import loose, outcome_by_outcome, unknowns
from workbench.refereeing.selection import LOOK, Selection
from workbench.search import algebra
from workbench.search.prover import Prover
from workbench.tex.tokens import texts

_SMALLEST = 8  # nodes; one edit makes nearly any shorter relation true
_SHARPNESS = 12  # sides are close if they differ by less than this part of their sizes
_EXACTNESS = 1_000
_MOST_LOOSE = 2
_ORDERS = t.RELATIONS - {"==", "!="}


class Evidence:
    """The tests come in the order of their cost: of the step, an edit, its terms, its values."""

    def __init__(self, prover: Prover, question: Question) -> None:
        self.prover, self.question = prover, question
        self.step = outcome_by_outcome(question.read.term)
        self.wording = question.stock.step.context.wording

    @cached_property
    def is_possible(self) -> bool:
        return (
            self._admits_any_slip or self.wording.opposes_its_chain or self._resembles_an_original
        )

    @cached_property
    def _is_a_calculation(self) -> bool:
        """A lone relation with a reason in words is about that reason."""
        step = self.question.stock.step
        is_lone = not (step.before or step.after) and self.wording.has_words_for_a_reason
        return not (is_lone or self.wording.may_equate)

    @cached_property
    def _admits_any_slip(self) -> bool:
        if self.step.size < _SMALLEST and not self._may_rearrange:
            return False
        if len(lasting := loose(self.question) & _uncancelled(self.question)) > _MOST_LOOSE:
            return False
        if self.step.op == "==":
            return len({t.name_of(x).partition("_")[0] for x in lasting}) <= 1
        is_ordered = all(part.op in _ORDERS for part in t.conjuncts(self.step))
        has_gap = unread_words(self.question) or self.question.read.opaque
        if not is_ordered or not has_gap:
            return is_ordered
        is_confined = self._is_self_contained or self._may_rearrange or self.is_outright
        return is_confined or self._never_holds

    @cached_property
    def _resembles_an_original(self) -> bool:
        step = self.question.stock.step
        if step.is_inline or self.step.size < _SMALLEST:
            return False
        return any(self._copies.is_near(side) for side in Link(step.tokens).sides())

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
        if edit.kind == "symbol" or edit.is_trivial or is_inside:
            return False
        if self.step.op != "==" and not edit.is_mistyping:
            return False
        if self.wording.may_equate and self._an_equality_explains(edit):
            return False
        if edit.is_reversal and self.wording.opposes_its_chain:
            return True
        if self._resembles_an_original and self.restores_a_copy(edit):
            return True
        if not self._admits_any_slip:
            return False
        if not edit.weakens or self._may_rearrange or self.is_outright or self._never_holds:
            return True
        # A narrower range would do as well, so more has to speak for a weakening.
        return self._is_self_contained and (
            self.restores_a_copy(edit) or bool(self._neighbour_with(edit))
        )

    def _an_equality_explains(self, edit: Edit) -> bool:
        return edit.kind not in ("constant", "sign") if self.step.op == "==" else edit.is_reversal

    def is_likely(self, edit: Edit) -> bool:
        """Enough so to be worth premises of its own."""
        if edit.is_reversal:
            return self.wording.opposes_its_chain
        return self._resembles_an_original and self.restores_a_copy(edit)

    def restores_a_copy(self, edit: Edit) -> bool:
        return self._copies.is_restored_by(edit)

    def _neighbour_with(self, edit: Edit) -> Written | None:
        """The estimate that shares the edited side, if the edit only changes a numeral there."""
        other = edit.in_neighbour(self.question.stock.step) if edit.kind == "constant" else None
        return other if other and Link(other).is_inequality else None

    def _was_given_away(self, edit: Edit) -> bool:
        """The next estimate is still true with the edit, and only then sharp."""
        stock, tokens = self.question.stock, self._neighbour_with(edit)
        if not tokens or self.wording.has_words_for_a_reason:
            return False
        other = Selection(
            self.prover, Question(stock, stock.reader.claim(tokens), neighbour=tokens)
        )
        if not other.advance() or other.question.statement.op not in _ORDERS:
            return False
        return self._is_attained(other.question)

    def _is_attained(self, question: Question) -> bool:
        left, right = question.statement.args
        size = call("Abs", left) + call("Abs", right)
        return self._fails_somewhere(
            question, rel(_EXACTNESS * call("Abs", left - right), ">=", size)
        )

    @cached_property
    def _copies(self) -> Copies:
        """An earlier result is no original unless it is cited, since the step may improve on it."""
        step = self.question.stock.step
        originals = [f for f in step.context.facts if f.kind != "statement" or f.is_cited]
        if self.step.op == "==":  # Nothing improves on an equation.
            originals += [premise.fact for premise in self.question.chosen if premise.fact]
        summed_up = summed_up_by(self.question)
        asked = (each for f in step.context.facts if f.is_cited for each in f.conditions)
        return Copies([*(f.tokens for f in (*originals, *summed_up)), *asked])

    def keeps_unknowns(self, edit: Edit, read: Read) -> bool:
        """But for a plain factor that the other side has too: nobody forgets to say that n = 1."""
        edited = outcome_by_outcome(read.term)
        if edited.op not in (*t.RELATIONS, "and") or len(edited.args) != len(self.step.args):
            return False
        if self._may_shift_an_index(edit):
            return True
        forms = (self.step, edited), map(self.question.written_out, (self.step, edited))
        return any(self._keeps_unknowns(edit, *pair) for pair in forms)

    def _keeps_unknowns(self, edit: Edit, step: Term, edited: Term) -> bool:
        before, after = ([*map(unknowns, term.args)] for term in (step, edited))
        is_added = edit.kind == "factor" and edit.splice.start == edit.splice.stop
        is_named = self._adds_a_name(edit)
        plain = {x for x in before[0] | before[1] if is_named or (x.op == "var" and is_added)}
        plain -= {*map(t.var, self.question.read.opaque)}
        return all(old <= new <= old | plain for old, new in zip(before, after, strict=True))

    def _adds_a_name(self, edit: Edit) -> bool:
        return edit.adds_a_name and self.step.op == "==" and self._is_a_calculation

    def _may_shift_an_index(self, edit: Edit) -> bool:
        """A sequence may well be monotone, and its terms may have one law. Few are constant."""
        is_random = any("random" in str(x.sort).lower() for x in self.step.symbols)
        return (
            self.step.op == "=="
            and edit.kind == "index"
            and self._is_a_calculation
            and not is_random
        )

    def is_no_slip(self, edit: Edit, read: Read) -> bool:
        """Whatever it mends."""
        if shape(edit.tokens) in self._earlier:  # It is oftener the like of that, for other values.
            return True
        if edit.adds_what_may_be_one or (edit.kind == "factor" and _is_own_multiple(read.term)):
            return True
        was_own_multiple = _is_own_multiple(self.step)
        if self.step.op == "==" and was_own_multiple:  # It shows that something is 0.
            return True
        if self.step.op != "==" and _is_own_multiple(read.term) and not was_own_multiple:
            return True
        if edit.is_reversal and texts(self.question.stock.step.after[-2:]) == ["=", "0"]:
            return True  # It shows that what cannot be negative is 0.
        if edit.kind == "index":  # Nobody means x_1/2 + x_1/2.
            return _like_terms(read.term) > _like_terms(self.step)
        if edit.kind == "sign":  # It may only change how a name is read, as in x^{-0}.
            return t.variables_of(read.term) != t.variables_of(self.step)
        return edit.transposes_more

    @cached_property
    def _earlier(self) -> set[Shape]:
        facts = self.question.stock.step.context.facts
        stated = (f for f in facts if f.kind == "statement" and not f.is_cited)
        return set() if self.wording.grounds == "a summary" else {shape(f.tokens) for f in stated}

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
        if has_a_constant_to_spare(self.step) and not self.restores_a_copy(edit):
            return False
        if self._may_rearrange and not may_be_absurd(self.question):
            if is_rearranged(self.prover, self.question, edit, repaired):
                return True
        if edit.is_reversal and self.wording.opposes_its_chain:
            return True
        if self._counts_only_as_a_copy(edit) and not self.restores_a_copy(edit):
            return False
        if not self._admits_any_slip and loose(repaired) & _uncancelled(repaired):
            return False
        if self.step.op == "==":
            if t.ZERO in self.step.args and not self._matters(edit, repaired):
                return False  # It only makes a term vanish.
            return not _has_like_sides(edit, repaired.read)
        if _events(self.step) != _events(repaired.read.term):
            return False  # Such as the other tail, of which the same may well be true.
        is_confined = not self.question.stock.step.is_inline and not loose(repaired)
        if self.restores_a_copy(edit) and (not edit.weakens or is_confined):
            return True
        if edit.weakens and is_confined and self._was_given_away(edit):
            return self._is_attained(repaired)
        if edit.weakens and self.is_outright:
            if self._fails_at_a_stated_corner or self._holds_alone(repaired):
                return self._is_sharp(repaired)
        if edit.weakens and not self._never_holds:
            return False
        if self._may_be_a_variant(repaired):
            return False
        if edit.side == "sign":
            step = self.question.stock.step
            is_a_link = bool(step.before or step.after) and self._never_holds
            return self._is_sharp(repaired) or (is_a_link and self._holds_alone(repaired))
        if self._only_weakens(repaired):
            return False
        return self._matters(edit, repaired) and self._is_sharp(repaired)

    def _counts_only_as_a_copy(self, edit: Edit) -> bool:
        """A step may be absurd on purpose, and a mean turns on laws that are only put in words."""
        is_an_equation = self.step.op == "=="
        is_named = self._adds_a_name(edit)
        if edit.kind in ("factor", "term") and not (edit.is_mistyping or is_named):
            return True
        if may_be_absurd(self.question) or (edit.swaps_terms and not is_an_equation):
            return True
        if "Expect" in self.step.ops and not edit.is_reversal:
            is_plain = is_named or edit.kind == "constant" or edit.moves_a_limit
            if is_an_equation and is_plain and self._is_a_calculation:
                return False
            return not _expands_a_mean(self.step) or bool(unread_words(self.question))
        return not is_an_equation and supposes_in_words(self.question) and self._never_holds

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
            read = repaired.stock.reader.edited(number.edit(number.value * scale).tokens)
            with suppress(NotationError, Rejected):
                if read and self._fails_somewhere(repaired, repaired.written_out(read.term)):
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


def _uncancelled(question: Question) -> frozenset[Variable]:
    statement = question.statement
    sides = map(algebra.plain, statement.args) if _is_numerical(statement) else [statement]
    return t.variables_of(*sides)


def _has_like_sides(edit: Edit, read: Read) -> bool:
    """They differ only in how like terms are collected. To write out I(X; Y) is more than that."""
    if not _is_numerical(read.term) or linear(difference(read.term)):
        return False
    sides = [sorted(flattened(side)) for side in Link(edit.tokens).sides()]
    return not read.opaque or sides[0] == sides[-1]


def only_reorders(edit: Edit) -> bool:
    """Then the step is there to drop that factor, which is 1 or equals its own square."""
    sides = [sorted(_squares_spelled_out(side)) for side in Link(edit.tokens).sides()]
    is_dropped = (edit.side == "right") == (len(edit.tokens) > len(edit.original.tokens))
    return edit.kind in ("factor", "exponent") and is_dropped and sides[0] == sides[-1]


def _squares_spelled_out(side: Written) -> Iterator[str]:
    for piece in pieces(side):
        is_squared = piece.stem and texts(piece.above) == ["2"]
        base = [token for token in piece.tokens if token is not piece.upper]
        yield from flattened(base) * 2 if is_squared else flattened(piece.tokens)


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


def _is_own_multiple(formula: Term) -> bool:
    """As x = c x and x <= c x are, which x = 0 or a large c makes true."""
    sides = formula.args if formula.op in t.RELATIONS else ()
    products = (x for x in sides if x.op in ("mul", "complex_mul"))
    return any(y in x.args for x in products for y in sides if y.op != "num")


def _like_terms(term: Term) -> int:
    nodes = t.subterms(term, enter_binders=True)
    sums = ([x for x in node.args if x.op != "num"] for node in nodes if node.op in ("add", "plus"))
    return sum(len(terms) - len({*terms}) for terms in sums)


def _cancellations(term: Term) -> int:
    """Such as the root of a square, or x/x: an edit that brings one only undoes what is written."""
    count = 0
    for node in t.subterms(term, enter_binders=True):
        if node.op == "pow" and node.args[0].op == "pow":
            exponents = node.args[1], node.args[0].args[1]
            count += t.HALF in exponents and t.num(-1) not in exponents
        elif node.op == "mul":
            bases = [f.args[0] if f.op == "pow" else f for f in algebra.multiplicands(node)]
            count += len(bases) - len({*bases})
        elif node.op == "Integral":
            count += node.args[1] is node.args[2]
    return count
