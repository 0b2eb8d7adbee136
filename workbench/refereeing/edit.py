"""One change to the tidy tokens of a step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from workbench.document.step import PaperStep, Written
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.relations import SIGNS
from workbench.formulas.tidy import outermost
from workbench.formulas.untidy import as_latex, shape
from workbench.formulas.vocabulary import CONNECTIVES, DIRECTIONS, QUANTIFIERS, TRANSPOSES
from workbench.refereeing.outline import Path, Sum, sums_in
from workbench.tex.tokens import BLANK, GLUED, Token, Tokens, commands, texts

Side = Literal["left", "right", "sign", "whole"]  # the last if the step is more than one relation
INCLUSIONS = commands("subset subseteq supset supseteq")


class Splice(NamedTuple):
    """Puts `new` in the place of the tokens from `start` to `stop`, in the list at `path`."""

    path: Path
    start: int
    stop: int
    new: Written

    def lists(self, tokens: Written) -> list[Written]:
        """From the outermost to the one that is changed."""
        found = [tokens]
        for position, number in self.path:
            found.append(found[-1][position].args[number])
        return found

    def applied(self, tokens: Written) -> Written:
        if self.path:
            return self.widened(tokens).applied(tokens)
        new, rest = self.new, tokens[self.stop :]
        if self.start == self.stop:
            is_minus = len(new) == 1 and new[0].text == "-"
            is_prefix = is_minus or new[0].text not in ("^", "+", "-")  # a sign or a factor
            if rest and is_prefix and new[0].gap == GLUED:
                new = (new[0]._replace(gap=rest[0].gap), *new[1:])
                rest = (
                    rest[0]._replace(gap=GLUED if is_minus else min(rest[0].gap, BLANK)),
                    *rest[1:],
                )
            return (*tokens[: self.start], *new, *rest)
        gap = tokens[self.start].gap if self.start else GLUED
        if new:
            new = (new[0]._replace(gap=gap), *new[1:])
        elif rest:
            rest = (rest[0]._replace(gap=max(gap, rest[0].gap)), *rest[1:])
        return (*tokens[: self.start], *new, *rest)

    def widened(self, tokens: Written) -> Splice:
        """The same change, as that of the whole token that holds it."""
        *_, outer, inner = self.lists(tokens)
        position, number = self.path[-1]
        arguments = list(outer[position].args)
        arguments[number] = self._replace(path=()).applied(inner)
        holder = outer[position]._replace(args=tuple(arguments))
        return Splice(self.path[:-1], position, position + 1, (holder,))


class Link:
    """The tokens of a step, and where its sign stands if it is one relation."""

    def __init__(self, tokens: Written) -> None:
        self.tokens = tokens
        outer = {i: tokens[i].text for i in outermost(tokens)}
        signs = [i for i, text in outer.items() if text in SIGNS or text in INCLUSIONS]
        is_compound = any(text in CONNECTIVES or text in QUANTIFIERS for text in outer.values())
        self.sign = signs[0] if len(signs) == 1 and not is_compound else None
        self.is_inequality = any(text in DIRECTIONS for text in outer.values())

    @cached_property
    def sums(self) -> list[Sum]:
        return sums_in(self.tokens)

    def sides(self) -> tuple[Written, ...]:
        if self.sign is None:
            return (self.tokens,)
        return self.tokens[: self.sign], self.tokens[self.sign + len(self.relation()) :]

    def relation(self) -> Written:
        r"""Its sign, with the subscript of one such as `\lesssim_d`."""
        found = self.tokens[self.sign :][:2] if self.sign is not None else ()
        return found if found[1:] and found[1].text == "_" else found[:1]

    def side_at(self, path: Path, start: int) -> Side:
        if self.sign is None:
            return "whole"
        return "left" if (path[0][0] if path else start) <= self.sign else "right"

    def is_weakened(self, side: Side, growth: int) -> bool:
        """By a change that makes this side larger (1) or smaller (-1)."""
        if self.sign is None:
            return self.is_inequality and bool(growth)
        direction = DIRECTIONS.get(self.tokens[self.sign].text, 0)
        return growth * direction * (1 if side == "right" else -1) > 0


@dataclass(frozen=True)
class Edit:
    original: Link
    splice: Splice
    kind: str  # such as "sign" or "constant"
    side: Side
    weakens: bool = False  # it only asks for less: \le for =, a larger constant on the large side

    @cached_property
    def tokens(self) -> Written:
        """The whole step, edited."""
        return self.splice.applied(self.original.tokens)

    @property
    def within(self) -> Written:
        """The tokens that it replaces, or the one beside which it adds some."""
        tokens, (_, start, stop, _) = self.splice.lists(self.original.tokens)[-1], self.splice
        return tokens[start:stop] or tokens[max(start - 1, 0) :][:1]

    @property
    def change(self) -> str:
        _, start, stop, new = self.splice
        old = as_latex(self.splice.lists(self.original.tokens)[-1][start:stop])
        if old and new:
            return f"{as_latex(new)} for {old}"
        return f"without {old}" if old else f"with {as_latex(new)}"

    @property
    def is_trivial(self) -> bool:
        """Such an edit mends many a step that was right."""
        return (self.side == "sign" and self.weakens) or self.same_sides

    @property
    def is_mistyping(self) -> bool:
        """It changes what is typed, or restores one letter or numeral.

        A new minus sign, term or long factor makes nearly any inequality true.
        """
        _, start, stop, new = self.splice
        if self.kind == "sign":
            return start < stop and len(new) <= stop - start
        if self.kind == "factor":
            return len(new) <= 1 and not any(token.args for token in new)
        return self.kind != "term"

    @property
    def is_reversal(self) -> bool:
        return self.side == "sign" and not self.weakens

    @property
    def moves_a_limit(self) -> bool:
        path, start, *_ = self.splice
        sums = (s for s in self.original.sums if s.path == path and s.start <= start <= s.stop)
        return any(total.role == "limit" for total in sums)

    @property
    def adds_a_name(self) -> bool:
        """A factor such as p_i, P(x) or n^{-1}. A norm or another power may well be 1.

        A weight counts only right after the sign of its sum: elsewhere, the weights may sum to 1.
        """
        _, start, stop, new = self.splice
        is_added = self.kind == "factor" and start == stop
        if is_added and symbols_in(new[1:]):
            before = self.splice.lists(self.original.tokens)[-1][:start]
            is_added = [x for x in texts(before) if x not in ("_", "^")][-1:] == [r"\sum"]
        powers = (texts(token.args[0]) for token in new if token.text == "^")
        return is_added and bool(letter(new[0])) and all(power == ["-", "1"] for power in powers)

    @property
    def adds_what_may_be_one(self) -> bool:
        """A value such as h(1/2) as a factor, or the whole other side, which any 1 then equals."""
        _, start, stop, new = self.splice
        if self.kind != "factor" or start < stop:
            return False
        factor = tuple(token for token in new if token.text != r"\cdot")
        is_a_value = texts(factor[1:2]) == ["("] and not symbols_in(factor[1:])
        is_a_side = any(shape(side) == shape(factor) for side in self.original.sides())
        return is_a_side or (is_a_value and bool(letter(factor[0])))

    @property
    def swaps_terms(self) -> bool:
        return self.kind == "sign" and len(self.splice.new) > 2

    @property
    def transposes_more(self) -> bool:
        """As brackets do that make (A B)^T of A B^T."""
        after = self.splice.lists(self.original.tokens)[-1][self.splice.stop :][:1]
        marks = (texts(token.args[0]) for token in after if token.text == "^")
        return self.kind == "brackets" and any({*mark} <= {"T", *TRANSPOSES} for mark in marks)

    @property
    def same_sides(self) -> bool:
        sides = Link(self.tokens).sides()
        return len(sides) == 2 and shape(sides[0]) == shape(sides[1])

    def is_inside(self, term: Tokens) -> bool:
        """Whether it alters the term, wherever that stands. To drop or to scale it does not."""
        path, start, stop, _ = self.splice
        *outer, innermost = self.splice.lists(self.original.tokens)
        for tokens, (position, _) in zip(outer, path, strict=True):
            if any(first <= position < end for first, end in _occurrences(term, tokens)):
                return True
        return any(
            first < stop and start < end and not (start <= first and end <= stop)
            for first, end in _occurrences(term, innermost)
        )

    def in_neighbour(self, step: PaperStep) -> Written | None:
        """The link before or after with the same edit, if there is one that shares this side."""
        if self.side not in ("left", "right"):
            return None
        is_left = self.side == "left"
        old, new = self.original.sides()[not is_left], Link(self.tokens).sides()[-(not is_left)]
        if is_left and shape(step.before[-len(old) :]) == shape(old):
            return (*step.before[: -len(old)], *new)
        if not is_left and shape(step.after[: len(old)]) == shape(old):
            return (*new, *step.after[len(old) :])
        return None


def _occurrences(term: Tokens, tokens: Tokens) -> Iterator[tuple[int, int]]:
    wanted, whole = shape(term), shape(tokens)
    for first in range(len(whole)):
        if whole[first : first + len(wanted)] == wanted:
            yield first, first + len(wanted)


def made(at: Token, text: str, *arguments: Tokens, gap: int = GLUED) -> Token:
    """A token that an edit brings. It has a line, but no column, as nobody typed it."""
    return Token(text, at.file, at.line, 0, gap, tuple(map(tuple, arguments)))


def bracketed(tokens: Tokens) -> Written:
    first = tokens[0]
    return made(first, "(", gap=first.gap), first._replace(gap=GLUED), *tokens[1:], made(first, ")")
