"""The slips that people make, as edits that would undo them. None is known to mend anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice, pairwise
from math import isqrt

from workbench.document.step import PaperStep, Written
from workbench.formulas.cursor import letter
from workbench.formulas.tidy import outermost
from workbench.formulas.untidy import shape
from workbench.formulas.vocabulary import ACCENTS, COUNTERS
from workbench.refereeing.edit import Edit, Link, Side, Splice, bracketed, made
from workbench.refereeing.numerals import (
    Number,
    numbers_in,
    opposite_sign,
    starts_with_number,
    value_of,
    without_summand,
)
from workbench.refereeing.outline import BINDERS, Factor, Sum, Summand, is_applied, is_power
from workbench.refereeing.stock import MOST_BORROWED, Stock
from workbench.tex.tokens import BLANK, GLUED, Token, Tokens, texts

Costed = Iterator[tuple[float, Edit]]  # the lower the cost, the likelier the slip
_MOST_PREMISES = 3  # from which numerals and factors are borrowed
_MOST_WEIGHTS = 3  # factors that follow the sign of one sum, and may be lost after another
_REACH = 3  # summands that missing brackets may span
_DEPTH_COST = 0.2  # for each script or fraction around the place


def _both_ways(pairs: str) -> dict[str, str]:
    words = iter(pairs.split())
    return {a: b for pair in zip(words, words, strict=True) for a, b in (pair, pair[::-1])}


_REVERSED = _both_ways(
    r"< > \le \ge \lesssim \gtrsim \ll \gg \prec \succ \preceq \succeq \subset \supset "
    r"\subseteq \supseteq"
)
_STRICTNESS = _both_ways(r"< \le > \ge \prec \preceq \succ \succeq")
_CONFUSED = _both_ways(
    r"\min \max \inf \sup \liminf \limsup \sin \cos \sinh \cosh \tan \cot \sum \prod \cup \cap "
    r"\bigcup \bigcap"
)
_ROUNDINGS = {r"\lfloor": (r"\lceil", r"\rceil"), r"\lceil": (r"\lfloor", r"\rfloor")}


def edits(step: PaperStep, premises: Sequence[Written] = ()) -> Iterator[Edit]:
    """The smallest and likeliest first, and no two with the same outcome."""
    seen = {shape(step.tokens)}
    for _, edit in sorted(_Slips(step, premises).all(), key=lambda costed: costed[0]):
        if (outcome := shape(edit.tokens)) not in seen:
            seen.add(outcome)
            yield edit


class _Slips:
    def __init__(self, step: PaperStep, premises: Sequence[Written]) -> None:
        self.link = Link(step.tokens)
        self.letters, self.names, self.powers = Stock(), Stock(), Stock()
        self.factors, self.summands, self.weights = Stock(), Stock(), Stock()
        self.neighbours = [Link(side) for side in Link(step.before).sides()[:-1]]
        self.neighbours += [Link(side) for side in Link(step.after).sides()[1:]]
        self.neighbours += map(Link, premises[:_MOST_PREMISES])
        for total in self.link.sums:
            self.take_stock(total, self.side_of(total))
        for neighbour in self.neighbours:
            for total in neighbour.sums:
                self.take_stock(total, None)

    def take_stock(self, total: Sum, side: Side | None) -> None:
        tokens = total.tokens
        for summand in total.summands:
            if total.role in ("side", "brackets", "numerator"):
                self.summands.add(tokens[summand.body : summand.stop], side)
            for start, stop in _whole_factors(total, summand) if total.is_value else ():
                if value_of(tokens[start:stop]) is None:
                    self.factors.add(tokens[start:stop], side)
                    if start in _after_binders(total, summand) and letter(tokens[start]):
                        self.weights.add(tokens[start:stop], None)
            for factor in summand.factors:
                if factor.kind == "symbol":
                    self.letters.add(tokens[factor.start : factor.scripts], side)
                    self.names.add(tokens[factor.start : _end_of_name(tokens, factor)], side)
                if (power := _power_of(total, factor)) is not None:
                    self.powers.add(tokens[power : power + 1], side)

    @cached_property
    def values(self) -> list[Fraction]:
        links = (self.link, *self.neighbours)
        found = (number.value for link in links for number in numbers_in(link) if number.is_value)
        return [*dict.fromkeys(value for value in found if value not in (0, 1))][:MOST_BORROWED]

    def side_of(self, total: Sum) -> Side:
        return self.link.side_at(total.path, total.start)

    def edit(
        self, kind: str, total: Sum, start: int, stop: int, new: Tokens, growth: int = 0
    ) -> Edit:
        side = self.side_of(total)
        splice = Splice(total.path, start, stop, tuple(new))
        return Edit(self.link, splice, kind, side, self.link.is_weakened(side, growth))

    def all(self) -> Costed:
        yield from self.relation()
        found = [costed for number in numbers_in(self.link) for costed in self.constants(number)]
        for total in self.link.sums:
            found += self.symbols(total)
            if total.role != "name":
                found += (*self.signs(total), *self.off_by_one(total), *self.operators(total))
            if total.is_value:
                found += (*self.exponents(total), *self.roots(total), *self.brackets(total))
                found += (*self.lost_factors(total), *self.lost_summands(total))
                found += self.scalings(total)
        yield from ((cost + _DEPTH_COST * len(edit.splice.path), edit) for cost, edit in found)

    def relation(self) -> Costed:
        """A stronger sign could mend nothing, so only reversed and weaker ones are tried."""
        tokens = self.link.tokens
        for i in outermost(tokens):
            sign = tokens[i].text
            options = [(1.5, _REVERSED.get(sign), False)]
            if sign in ("<", ">", r"\prec", r"\succ"):
                options += [(3, _STRICTNESS[sign], True), (4, _REVERSED[_STRICTNESS[sign]], False)]
            elif sign == "=":
                options += [(6, r"\le", True), (6, r"\ge", True)]
            for cost, text, weakens in options:
                if text:
                    splice = Splice((), i, i + 1, (made(tokens[i], text),))
                    yield cost, Edit(self.link, splice, "direction", "sign", weakens)

    def signs(self, total: Sum) -> Costed:
        tokens, first = total.tokens, total.summands[0]
        for summand in total.summands:
            is_added = summand.start == summand.body
            if is_added and total.role in ("index", "limit", "denominator", "root"):
                continue
            cost = (2 if total.role in ("side", "exponent") else 4) if is_added else 1
            new = opposite_sign(total, summand)
            yield cost, self.edit("sign", total, summand.start, summand.body, new)
        if len(total.summands) == 2 and first.start == first.body and total.is_value:
            second = total.summands[1]
            if second.is_negative:
                minus, gap = tokens[second.start], tokens[second.body].gap
                moved = (tokens[first.body]._replace(gap=gap), *tokens[first.body + 1 : first.stop])
                swapped = (*tokens[second.body : second.stop], minus, *moved)
                yield 2, self.edit("sign", total, total.start, total.stop, swapped)
        for summand in total.summands if total.role in ("side", "brackets") else ():
            for (_, end), (start, _) in pairwise(_whole_factors(total, summand)):
                for sign in "+-" if end == start else ():  # it was lost between two summands
                    new = (made(tokens[start], sign, gap=BLANK),)
                    yield 6, self.edit("sign", total, start, start, new)

    def constants(self, number: Number) -> Costed:
        value, role = number.value, number.sum.role
        if not number.is_written:
            if role != "limit":
                extra = 0 if role in ("side", "denominator", "exponent") else 1
                yield 2.5 + extra, number.edit(Fraction(2))
                if role in ("side", "brackets", "exponent", "argument"):
                    yield 3 + extra, number.edit(Fraction(1, 2))
                yield from ((5 + extra, number.edit(other)) for other in self.values)
            return
        options = [(2.0, value + 1), (2, value - 1)] * (value.denominator == 1)
        if number.is_value:
            options += [(2, value * 2), (2 if value % 2 == 0 else 3.5, value / 2), (3, Fraction(1))]
            options += [
                (4, value * value),
                (4, 1 / value if value else value),
                (5, value * 4),
                (5, value / 4),
            ]
            options += [(4, other) for other in self.values]
            if (root := Fraction(isqrt(int(value)))) ** 2 == value:
                options.append((3, root))
        for cost, new in options:
            is_nested_fraction = role in ("numerator", "denominator") and new.denominator > 1
            empties = new == 0 and number.is_value and len(number.sum.summands) == 1
            if new >= 0 and new != value and not empties and not is_nested_fraction:
                yield cost, number.edit(new)

    def off_by_one(self, total: Sum) -> Costed:
        tokens, last = total.tokens, total.summands[-1]
        has_letter = any(factor.kind == "symbol" for _, factor in total.factors())
        if not has_letter or value_of(tokens[last.body : last.stop]) is not None:
            return  # a numeral that is there already is changed as a constant
        cost = {"index": 2.5, "limit": 2, "exponent": 3, "argument": 4.5}.get(total.role, 5.5)
        for sign in "+-":
            one = (made(tokens[total.start], sign), made(tokens[total.start], "1"))
            is_value = total.is_value and total.role != "limit"
            growth = total.slope * (1 if sign == "+" else -1) * is_value
            yield cost, self.edit("index", total, total.stop, total.stop, one, growth)
            for summand, factor in total.factors() if total.is_value else ():
                is_alone = len(summand.factors) == 1 and factor.scripts == factor.stop
                counter = tokens[factor.start]
                if (
                    letter(counter) in COUNTERS
                    and not is_alone
                    and total.script(factor, "_") is None
                ):
                    new = bracketed((counter, *one))
                    yield 5, self.edit("index", total, factor.start, factor.scripts, new)

    def operators(self, total: Sum) -> Costed:
        tokens = total.tokens
        for _, factor in total.factors():
            i, token = factor.start, tokens[factor.start]
            if other := _CONFUSED.get(token.text):
                yield 3, self.edit("operator", total, i, i + 1, [made(token, other)])
            elif token.text == r"\frac":
                swapped = made(token, token.text, *token.args[::-1])
                yield 3, self.edit("fraction", total, i, i + 1, [swapped])
            elif factor.kind == "group" and token.text in _ROUNDINGS:
                opener, closer = (made(token, text) for text in _ROUNDINGS[token.text])
                new = (opener, *tokens[i + 1 : factor.scripts - 1], closer)
                yield 4, self.edit("operator", total, i, factor.scripts, new)
        if total.role != "side" and total.stop < len(tokens):  # as in an event or a range
            sign = tokens[total.stop]
            for other in filter(None, (_REVERSED.get(sign.text), _STRICTNESS.get(sign.text))):
                new = (made(sign, other),)
                yield 3.5, self.edit("direction", total, total.stop, total.stop + 1, new)

    def exponents(self, total: Sum) -> Costed:
        tokens, offers = total.tokens, self.powers.offered_to(self.side_of(total))
        for summand in total.summands:
            for factor, after in zip(summand.factors, (*summand.factors[1:], None), strict=True):
                at, end = tokens[factor.start], factor.stop
                if (power := _power_of(total, factor)) is not None:
                    yield 2.5, self.edit("exponent", total, power, power + 1, ())
                    for cost, other in offers:
                        yield 4 + cost, self.edit("exponent", total, power, power + 1, other)
                    continue
                is_called = after and is_applied(tokens, factor, after)
                is_base = factor.kind in ("symbol", "group") and total.script(factor, "^") is None
                if is_base and total.role != "limit" and (at.text != "d" or factor.scripts < end):
                    is_norm = at.text in ("|", r"\|", r"\lvert", r"\lVert")
                    cost = 2 if is_norm else 5 if is_called else 3
                    square = made(at, "^", [made(at, "2")])
                    inverse = made(at, "^", [made(at, "-"), made(at, "1")])
                    yield cost, self.edit("exponent", total, end, end, [square])
                    yield cost + 3, self.edit("exponent", total, end, end, [inverse])
                    for extra, other in offers[:4]:
                        yield cost + 2 + extra, self.edit("exponent", total, end, end, other)

    def roots(self, total: Sum) -> Costed:
        tokens = total.tokens
        places = [(3.5 if total.role == "denominator" else 5, total.start, total.stop)]
        for summand in total.summands:
            places += [(4.5, start, stop) for start, stop in _whole_factors(total, summand)]
            for factor in summand.factors:
                root = tokens[factor.start]
                if root.text == r"\sqrt" and (inside := root.args[0]):
                    is_bare = len(inside) == 1 or factor.scripts == factor.stop
                    is_bare &= {"+", "-"}.isdisjoint(texts(inside))
                    is_bare &= not starts_with_number(inside) or factor == summand.factors[0]
                    new = inside if is_bare else bracketed(inside)
                    yield 3, self.edit("root", total, factor.start, factor.scripts, new)
        for cost, start, stop in places if total.role not in ("limit", "exponent", "root") else ():
            if value_of(tokens[start:stop]) not in (0, 1):
                inside = (tokens[start]._replace(gap=GLUED), *tokens[start + 1 : stop])
                yield (
                    cost,
                    self.edit("root", total, start, stop, [made(inside[0], r"\sqrt", inside)]),
                )

    def lost_factors(self, total: Sum) -> Costed:
        tokens, offers = total.tokens, self.factors.offered_to(self.side_of(total))
        for summand in total.summands if total.role != "limit" else ():
            whole = _whole_factors(total, summand)
            for start, stop in whole if whole[1:] else ():
                if start > summand.body and tokens[start - 1].text in (r"\cdot", "/"):
                    yield 4, self.edit("factor", total, start - 1, stop, ())
                elif texts(tokens[stop : stop + 1]) != ["/"]:
                    has_dot = texts(tokens[stop : stop + 1]) == [r"\cdot"]
                    weight = total.slope_of(summand) * _shrinks(tokens[start:stop])
                    yield 4, self.edit("factor", total, start, stop + has_dot, (), weight)
            extra = 0 if total.role in ("side", "denominator") else 1
            for i in _after_binders(total, summand):
                for piece in islice(self.weights.pieces.values(), _MOST_WEIGHTS):
                    if shape(tokens[i : i + len(piece)]) != shape(piece):
                        yield 2, self.edit("factor", total, i, i, _before(piece, tokens, i))
            for i in _openings(total, summand):
                for cost, piece in offers:
                    is_one = texts(tokens[summand.body : summand.stop]) == ["1"]
                    start, new = (summand.body, piece) if is_one else (i, _before(piece, tokens, i))
                    yield 3.5 + cost + extra, self.edit("factor", total, start, i, new)
                    if total.role == "side" and not is_one:
                        inverse = made(piece[0], r"\frac", [made(piece[0], "1")], piece)
                        new = _before((inverse,), tokens, i)
                        yield 5 + cost, self.edit("factor", total, i, i, new)

    def scalings(self, total: Sum) -> Costed:
        """Of a whole sum, whose summands all lost the same factor."""
        if len(total.summands) < 2 or total.role not in ("side", "argument", "exponent", "root"):
            return
        at = total.tokens[total.start]._replace(gap=GLUED)
        whole, two = (at, *total.tokens[total.start + 1 : total.stop]), made(at, "2")
        for kind, new, growth in (
            ("constant", (two, *bracketed(whole)), total.slope),
            ("constant", (made(at, r"\frac", whole, [two]),), -total.slope),
            ("sign", (made(at, "-"), *bracketed(whole)), 0),
        ):
            yield 4, self.edit(kind, total, total.start, total.stop, new, growth)

    def lost_summands(self, total: Sum) -> Costed:
        for summand in total.summands if total.summands[1:] else ():
            _, start, stop, _ = without_summand(total, summand)
            yield 4.5, self.edit("term", total, start, stop, (), -total.slope_of(summand))
        if total.role not in ("side", "brackets", "numerator"):
            return
        for cost, piece in self.summands.offered_to(self.side_of(total)):
            for sign, growth in (("+", total.slope), ("-", -total.slope)) if cost < 3 else ():
                new = (made(piece[0], sign, gap=BLANK), piece[0]._replace(gap=BLANK), *piece[1:])
                edit = self.edit("term", total, total.stop, total.stop, new, growth)
                yield 5 + cost + (total.role != "side"), edit

    def symbols(self, total: Sum) -> Costed:
        tokens, side = total.tokens, self.side_of(total)
        for _, factor in total.factors():
            if factor.kind != "symbol":
                continue
            start, end = factor.start, _end_of_name(tokens, factor)
            own = _bare(tokens[start])
            for cost, name in self.names.offered_to(side):
                is_alike = _bare(name[0]) == own  # but for a prime, a hat or a subscript
                yield (
                    (2.5 + cost / 2 if is_alike else 4 + cost),
                    self.edit("symbol", total, start, end, name),
                )
            for cost, other in self.letters.offered_to(side) if end > factor.scripts else ():
                yield 4 + cost, self.edit("symbol", total, start, factor.scripts, other)

    def brackets(self, total: Sum) -> Costed:
        tokens, spans = total.tokens, list[tuple[int, int]]()
        for m, n in combinations(range(len(total.summands)), 2):
            first, last = total.summands[m], total.summands[n]
            if n - m <= _REACH or (m, n) == (0, len(total.summands) - 1):
                starts = [first.body] * first.is_negative + [f.start for f in first.factors[1:3]]
                spans += [(start, last.stop) for start in starts]
                spans += [(first.body, factor.stop) for factor in last.factors[:-1][:2]]
        for summand in total.summands:
            for before, factor in zip((None, *summand.factors), summand.factors, strict=False):
                if before and factor.scripts < factor.stop and before.kind != "operator":
                    spans.append((before.start, factor.scripts))  # the power is of both
                if before and tokens[before.start].text == "/" and factor.stop < summand.stop:
                    spans.append((factor.start, summand.stop))
                is_plain = factor.scripts == factor.stop and not is_applied(tokens, before, factor)
                inside = tokens[factor.start + 1 : factor.stop - 1]
                if tokens[factor.start].text == "(" and is_plain and inside:
                    if not (before and (starts_with_number(inside) or inside[0].text == "-")):
                        yield 5.5, self.edit("brackets", total, factor.start, factor.stop, inside)
        for start, stop in spans:
            if {tokens[start].text, tokens[stop - 1].text}.isdisjoint((r"\cdot", "/")):
                yield 4.5, self.edit("brackets", total, start, stop, bracketed(tokens[start:stop]))
        for summand, following in pairwise(total.summands):  # as in 2^n+1 for 2^{n+1}
            script = tokens[summand.stop - 1]
            if script.text in ("^", "_") and following.stop - following.body == 1:
                longer = made(
                    script, script.text, script.args[0] + tokens[following.start : following.stop]
                )
                yield 5, self.edit("brackets", total, summand.stop - 1, following.stop, [longer])


def _whole_factors(total: Sum, summand: Summand) -> list[tuple[int, int]]:
    """Where each starts and stops, a function with its argument, and without the operators."""
    found: list[tuple[int, int]] = []
    for before, factor in zip((None, *summand.factors), summand.factors, strict=False):
        if before and is_applied(total.tokens, before, factor):
            found = [
                *(each for each in found if each[0] != before.start),
                (before.start, factor.stop),
            ]
        elif factor.kind != "operator":
            found.append((factor.start, factor.stop))
    return found


def _openings(total: Sum, summand: Summand) -> Iterator[int]:
    """Where a factor may have been lost: after the coefficient, and after each sign of a sum."""
    first = summand.factors[0]
    yield first.stop if first.kind == "numeral" else first.start
    yield from _after_binders(total, summand)


def _after_binders(total: Sum, summand: Summand) -> Iterator[int]:
    for factor in summand.factors[:-1]:
        if total.tokens[factor.start].text in BINDERS:
            yield factor.stop


def _before(piece: Written, tokens: Written, position: int) -> Written:
    """The factor as it can be put there, with a dot where it would run into its neighbour."""
    dot, after = (made(piece[0], r"\cdot", gap=BLANK),), tokens[position : position + 1]
    follows_digit = position > 0 and tokens[position - 1].text.isdecimal()
    is_joined = starts_with_number(after) or texts(after) == ["("]
    return dot * (follows_digit and starts_with_number(piece)) + piece + dot * is_joined


def _shrinks(factor: Written) -> int:
    """Whether a product falls (-1) or grows (1) without this factor, if it is a number."""
    value = value_of(factor)
    return 0 if value is None else -1 if value > 1 else 1


def _power_of(total: Sum, factor: Factor) -> int | None:
    position = total.script(factor, "^")
    if position is None or total.has_limits(factor):
        return None
    return position if is_power(total.tokens[position]) else None


def _end_of_name(tokens: Written, factor: Factor) -> int:
    """A name runs on through its subscript, primes and star, up to a power."""
    end = factor.scripts
    while end < factor.stop and tokens[end].text in ("_", "'", "^") and not (
        tokens[end].args and is_power(tokens[end])
    ):  # fmt: skip
        end += 1
    return end


def _bare(symbol: Token) -> str:
    return _bare(symbol.args[0][0]) if symbol.text in ACCENTS else symbol.text.replace("var", "")
