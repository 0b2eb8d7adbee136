r"""The strict grammar of relations and hypotheses: chains, connectives, `\in` and lists."""

from __future__ import annotations

import re

from workbench.formulas import arithmetic, limits, loose_links, ranges
from workbench.formulas.cursor import lone_name
from workbench.formulas.ends import end_point
from workbench.formulas.grammar import Grammar
from workbench.formulas.properties import property_in
from workbench.formulas.scope import Scope
from workbench.formulas.sets import Sets
from workbench.formulas.subscripts import is_plainly_whole
from workbench.formulas.tidy import MAX_DEPTH, outermost, split, too_deep
from workbench.formulas.vocabulary import (
    ALMOST_SURELY,
    CONNECTIVES,
    QUANTIFIERS,
    RELATIONS,
    SEMIDEFINITE,
    VAGUE_RELATIONS,
    refusal,
)
from workbench.kernel import term as t
from workbench.kernel.objects.probability import is_random
from workbench.kernel.parser import minus
from workbench.kernel.sorts import FORMULA, IllSorted
from workbench.kernel.term import Term
from workbench.notation.randomness import almost_sure
from workbench.tex.tokens import GLUED, LatexError, Token, Tokens, texts

SIGNS = frozenset({*RELATIONS, *SEMIDEFINITE, *VAGUE_RELATIONS})
_FOR_ALL = re.compile(r"\\forall|\\text\{,? ?for( (all|every|each|any))?\}")
_UP_TO_A_CONSTANT = {r"\ll": r"\lesssim", r"\gg": r"\gtrsim"}  # in a sentence, "much less than"
_PARITY = re.compile(r"\\(text|mathrm)\{(is )?(?P<word>even|odd)\}")
_SUCH_THAT = (":", r"\text{such that}", r"\text{s.t.}")


def links(tokens: Tokens) -> list[tuple[Tokens, Token, Tokens]]:
    """Each relation sign of a chain, with its two sides."""
    sides = split(tokens, *SIGNS)
    signs = [tokens[i] for i in outermost(tokens) if tokens[i].text in SIGNS]
    for number, sign in enumerate(signs):
        right = sides[number + 1]
        if sign.text in (r"\lesssim", r"\gtrsim", r"\asymp", r"\ll", r"\gg") and texts(
            right[:1]
        ) == ["_"]:
            signs[number], sides[number + 1] = sign._replace(args=right[0].args), right[1:]
    return list(zip(sides, signs, sides[1:], strict=False))


class Relations:
    """`depends_on` collects the names under a `\\lesssim`."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.grammar = scope, Grammar(scope, self.hypothesis, self.constraint)
        self.sets = Sets(self.grammar)
        self.depends_on = scope.depends_on
        self._in_hypothesis, self._depth = False, 0

    def formula(self, tokens: Tokens, owner: Token, depth: int = 0) -> Term:
        at = tokens[0] if tokens else owner
        if depth > MAX_DEPTH:
            raise too_deep(at)
        if quantified := self._quantified(tokens, depth):
            return quantified
        if tokens[1:] and ALMOST_SURELY.fullmatch(tokens[-1].text):
            inner = self.formula(_without_comma(tokens[:-1]), at, depth + 1)
            return almost_sure(inner)
        for sign in (r"\wedge", r"\vee") if self.scope.unaided else ():
            if sum(bool(links(part)) for part in split(tokens, sign)) > 1:
                raise LatexError(f"this {sign} may join two numbers or two relations", at)
        for sign in (r"\iff", r"\implies", r"\lor", r"\land"):
            if len(parts := split(tokens, sign)) > 1:
                if sign in (r"\iff", r"\implies") and len(split(tokens, r"\iff", r"\implies")) > 2:
                    raise LatexError("check a run of implications one at a time", at)
                formula = _connected(sign, [self.formula(part, at, depth + 1) for part in parts])
                _refuse_random_premise(formula, at)
                return formula
        if at.text == r"\lnot" and tokens:
            return t.call("not", self.formula(tokens[1:], at, depth + 1))
        if at.text == "(" and len(outermost(tokens)) == 1 and texts(tokens[-1:]) == [")"]:
            return self.formula(tokens[1:-1], at, depth + 1)
        has_objects = self.scope.objects or self.scope.unaided
        if has_objects and (said := property_in(self.grammar, tokens)):
            return said
        if len(parts := split(tokens, r"\to")) == 2 and self._in_hypothesis and lone_name(parts[0]):
            approach = self._approach(parts[0], parts[1], at)
            # With no comment, `orders` decides whether the others may be taken to stay fixed.
            return t.both(*t.conjuncts(approach)[1:]) if self.scope.unaided else approach
        if len(parts) == 2 and self.scope.unaided and not links(tokens):
            arrow = tokens[len(parts[0])]
            return self.formula(
                limits.arrow_as_equation(self.grammar, parts[0], arrow, parts[1]), at
            )
        if len(parts := split(tokens, r"\in")) == 2:
            return t.both(
                *(self.sets.member(element, parts[1], at) for element in split(parts[0], ","))
            )
        if self.scope.unaided and (divides := self._divisibility(tokens)):
            return divides
        if chain := links(tokens):
            return t.both(*(self.link(*link) for link in chain))
        if (term := self.grammar.value(tokens, owner)).sort is FORMULA:
            return term
        raise LatexError(r"expected a relation such as = or \le", at)

    def _divisibility(self, tokens: Tokens) -> Term | None:
        parity = _PARITY.fullmatch(tokens[-1].text) if tokens[1:] else None
        if parity and is_plainly_whole(tokens[:-1]):
            number = self.grammar.value(tokens[:-1], tokens[0])
            return t.call("integer", (number + int(parity["word"] == "odd")) / 2)
        sides = split(tokens, "|", r"\mid")
        if len(sides) != 2 or not all(sides) or not all(map(is_plainly_whole, sides)):
            return None
        divisor, multiple = (self.grammar.value(side, tokens[0]) for side in sides)
        return t.both(
            *[t.rel(divisor, "!=", 0)] * (divisor.op != "num"),
            t.call("integer", multiple / divisor),
        )

    def _quantified(self, tokens: Tokens, depth: int) -> Term | None:
        """A quantifier reaches to the end of the formula, or from its end back to the start."""
        places = [
            i
            for i in outermost(tokens)
            if tokens[i].text in QUANTIFIERS or _FOR_ALL.fullmatch(tokens[i].text)
        ]
        if not places:
            return None
        first, sign = places[0], tokens[places[0]]
        if first and tokens[first - 1].text in (*CONNECTIVES, r"\lnot"):
            opener, closer = (sign._replace(text=text) for text in "()")
            return self.formula([*tokens[:first], opener, *tokens[first:], closer], sign, depth + 1)
        if first == 0:
            head, body = _head_and_body(tokens[1:], sign)
        elif sign.text == r"\exists":
            raise LatexError(refusal(sign.text), sign)
        else:
            sign = tokens[places[-1]]
            head, body = tokens[places[-1] + 1 :], _without_comma(tokens[: places[-1]])
        read = self.hypothesis if self._in_hypothesis else self.formula
        self._depth += 1
        try:
            if self._depth > MAX_DEPTH:
                raise too_deep(sign)
            op = QUANTIFIERS.get(sign.text, "ForAll")
            return ranges.quantified(self.grammar, op, head, sign, lambda: read(body, sign))
        finally:
            self._depth -= 1

    def _approach(self, variable: Tokens, target: Tokens, at: Token) -> Term:
        r"""`n \to \infty`, or `x \to 0^+`, which also says that x > 0."""
        x, side = self.grammar.value(variable, at), ""
        if target[1:] and target[-1].text == "^" and texts(target[-1].args[0]) in (["+"], ["-"]):
            side, target = target[-1].args[0][0].text, target[:-1]
        point = end_point(self.grammar, target, at)
        sides = [t.rel(x, ">" if side == "+" else "<", point)] if side else []
        return t.both(t.call("->", x, point), *sides)

    def link(self, left: Tokens, sign: Token, right: Tokens) -> Term:
        try:
            is_assumed = self._is_assumed(sign)
            return loose_links.read(
                self.grammar, left, sign, right, self._link, is_assumed=is_assumed
            )
        except IllSorted as error:
            raise LatexError(str(error), sign) from None

    def _is_assumed(self, sign: Token) -> bool:
        """Whether the link is a hypothesis or a condition, and nothing that the text has shown."""
        unaided = self.scope.unaided
        if not unaided or unaided.is_claim:
            return self._in_hypothesis
        facts = unaided.step.context.facts
        return not any(fact.kind == "statement" and sign in fact.tokens for fact in facts)

    def _semidefinite(self, left: Tokens, sign: Token, right: Tokens) -> Term:
        sides = [self.grammar.value(side, sign) for side in (left, right)]
        large, small = sides if sign.text.startswith(r"\succ") else sides[::-1]
        if any(side.sort.kind != "matrix" and side is not t.ZERO for side in sides):
            raise LatexError(
                rf"{sign.text} compares matrices: declare, say, "
                r"'A \in \mathbb{R}^{n \times n}'",
                sign,
            )
        gap = (
            large
            if small is t.ZERO
            else minus(small)
            if large is t.ZERO
            else arithmetic.added([large, minus(small)])
        )
        strictly = [] if sign.text.endswith("eq") else [t.call("Invertible", gap)]
        return t.both(t.call("PSD", gap), *strictly)

    def _link(self, left: Tokens, sign: Token, right: Tokens) -> Term:
        if sign.text in SEMIDEFINITE:
            return self._semidefinite(left, sign, right)
        if sign.text == r"\sim" and self.scope.has_motion:
            return t.call("~", self.grammar.value(left, sign), self.grammar.value(right, sign))
        if sign.text == r"\equiv" and self.scope.unaided and self.scope.unaided.is_claim:
            self.scope.unaided.guess(r"\equiv is taken for =")  # which implies any congruence
            sign = sign._replace(text="=")
        if self.scope.unaided and not self.scope.unaided.step.is_inline:
            sign = sign._replace(text=_UP_TO_A_CONSTANT.get(sign.text, sign.text))
        if sign.text in VAGUE_RELATIONS:
            raise LatexError(refusal(sign.text), sign)
        if not left:
            raise LatexError(f"a value is missing on the left of {sign.text}", sign)
        bang = left[-1] if left[-1].text == "!" else None
        if (
            bang
            and sign.text == "="
            and sign.gap == GLUED
            and (bang.gap > GLUED or self._in_hypothesis)
        ):
            raise LatexError(
                r"!= would be a factorial: write \ne, or put a space after the !", sign
            )
        op = RELATIONS[sign.text]
        if op in ("<", ">"):
            small, large = (left, right) if op == "<" else (right, left)
            if texts(small) == ["-", r"\infty"] or texts(large) in ([r"\infty"], ["+", r"\infty"]):
                finite = large if texts(small)[-1:] == [r"\infty"] else small
                return limits.finiteness(self.grammar, finite, sign)
        for part in split(sign.args[0], ",") if sign.args else ():
            if not (name := lone_name(part)):
                raise LatexError("list only variables under this sign", sign)
            self.depends_on.append(name)
        first, second = self.grammar.value(left, sign), self.grammar.value(right, sign)
        if op == "~":
            return t.both(t.rel(first, "<~", second), t.rel(second, "<~", first))
        return t.rel(second, "<~", first) if op == ">~" else arithmetic.related(first, op, second)

    def constraint(self, tokens: Tokens, owner: Token) -> Term:
        """A condition on bound variables, which the comment's hypotheses do not reach."""
        with self.sets.apart():
            formula = self.hypothesis(tokens, owner)
            self.sets.check_settled(t.conjuncts(formula))
        return formula

    def hypothesis(self, tokens: Tokens, owner: Token) -> Term:
        r"""Also reads the lists `x, y \ge 0`, `x > 0, y > 1` and `k = 1, \dots, n`."""
        outer, self._in_hypothesis = self._in_hypothesis, True
        try:
            if quantified := self._quantified(tokens, 0):
                return quantified
            if tokens[1:] and ALMOST_SURELY.fullmatch(tokens[-1].text):
                inner = self.hypothesis(_without_comma(tokens[:-1]), owner)
                return almost_sure(inner)
            return t.both(*(self._listed(part, owner) for part in _conjoined(tokens)))
        finally:
            self._in_hypothesis = outer

    def _listed(self, tokens: Tokens, owner: Token) -> Term:
        pieces = split(tokens, ",")
        may_be_objects = self.scope.objects or self.scope.unaided
        if len(pieces) == 1 or (tokens[-1].text.startswith(r"\text{") and may_be_objects):
            return self.formula(tokens, owner)
        name, *values = split(tokens, "=")
        if len(values) == 1 and lone_name(name) and not links(values[0]):
            return self.sets.one_of(self.grammar.value(name, owner), values[0], owner)
        formulas: list[Term] = []
        waiting: list[Tokens] = []
        for before, piece in zip([(), *pieces], pieces, strict=False):
            if lone_name(piece):
                waiting.append(piece)
                continue
            head = split(piece, r"\in", *SIGNS)[0]
            dangling = formulas and links(before) and lone_name(split(before, *SIGNS)[-1])
            if (dangling and lone_name(head)) or (waiting and not lone_name(head)):
                break
            for subject in (*waiting, head):
                formulas.append(self.formula([*subject, *piece[len(head) :]], owner))
            waiting = []
        else:
            if not waiting:
                return t.both(*formulas)
        raise LatexError(
            "this list reads in two ways: give each bound on its own, with ; between them",
            tokens[0],
        )


def _without_comma(tokens: Tokens) -> Tokens:
    return tokens[:-1] if texts(tokens[-1:]) == [","] else tokens


def _head_and_body(tokens: Tokens, sign: Token) -> tuple[Tokens, Tokens]:
    """What a leading quantifier introduces, and its formula."""
    for i in outermost(tokens):
        if tokens[i].text in _SUCH_THAT:
            return tokens[:i], tokens[i + 1 :]
        if tokens[i].text in QUANTIFIERS:
            return _without_comma(tokens[:i]), tokens[i:]
    *head, body = split(tokens, ",")
    if not head or not all(map(lone_name, head[:-1])):
        raise LatexError(f"put a colon between what {sign.text} introduces and the formula", sign)
    return tokens[: -len(body) - 1], body


def _conjoined(tokens: Tokens) -> list[Tokens]:
    looser = split(tokens, r"\lor", r"\implies", r"\iff")
    if len(looser) > 1 and len(split(tokens, ",")) > 1:
        raise LatexError(
            "put ; between hypotheses where they hold 'or' or an implication", tokens[0]
        )
    return [tokens] if len(looser) > 1 else split(tokens, r"\land")


def _refuse_random_premise(formula: Term, at: Token) -> None:
    r"""Outcome by outcome, X \ge 0 \implies \mathbb{E}[X] \ge 0 would be false."""
    for premise, conclusion in (f.args for f in t.conjuncts(formula) if f.op == "implies"):
        if is_random(premise) and not is_random(conclusion) and "Expect" in conclusion.ops:
            raise LatexError(
                "this condition may hold at one outcome or almost surely: move it to the comment",
                at,
            )


def _connected(sign: str, parts: list[Term]) -> Term:
    if sign == r"\iff":
        return t.both(t.call("implies", *parts), t.call("implies", *parts[::-1]))
    if sign == r"\implies":
        return t.call("implies", *parts)
    return t.either(*parts) if sign == r"\lor" else t.both(*parts)
