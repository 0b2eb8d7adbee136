"""The places in a step where a number stands, or a factor 1 that is not written."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from workbench.document.step import PaperStep, Written
from workbench.refereeing.edit import Edit, Link, Splice, bracketed, made
from workbench.refereeing.outline import Factor, Sum, Summand
from workbench.tex.tokens import BLANK, Token, Tokens, texts

_LONGEST = 30  # digits; nobody mends a longer numeral by a guess


@dataclass(frozen=True)
class Number:
    """A numeral, a fraction of two, or (with no `factor`) the 1 before a summand."""

    link: Link
    sum: Sum
    summand: Summand
    factor: Factor | None
    value: Fraction

    @property
    def is_written(self) -> bool:
        return self.factor is not None

    @property
    def is_value(self) -> bool:
        """False in a subscript and at the limits of a sum, where only whole numbers make sense."""
        return self.sum.is_value and self.sum.role != "limit"

    @property
    def places(self) -> int:
        """After its decimal point."""
        own = self.sum.tokens[self.factor.start : self.factor.scripts] if self.factor else ()
        return len("".join(texts(own)).partition(".")[2])

    def holding(self, tokens: Tokens) -> Written:
        """The step with these tokens in the number's place, such as a letter to solve for."""
        new = (*tokens, made(tokens[0], r"\cdot")) if self._leads_product() else bracketed(tokens)
        return self._splice(new).applied(self.link.tokens)

    def edit(self, value: Fraction) -> Edit:
        side = self.link.side_at(self.sum.path, self.summand.start)
        growth = self.sum.slope_of(self.summand, self.factor) * (1 if value > self.value else -1)
        kind = {"exponent": "exponent", "index": "index", "limit": "index"}.get(self.sum.role)
        weakens = self.link.is_weakened(side, growth) and self.is_value
        return Edit(self.link, self._put(value), kind or "constant", side, weakens)

    def _splice(self, new: Written) -> Splice:
        start = self.factor.start if self.factor else self.summand.body
        return Splice(self.sum.path, start, self.factor.scripts if self.factor else start, new)

    @property
    def leads(self) -> bool:
        """Whether it is the coefficient of its summand, or all of it."""
        factor = self.factor
        return not factor or (factor == self.summand.factors[0] and factor.scripts == factor.stop)

    def _follows_dot(self) -> bool:
        """And has no power."""
        factor = self.factor
        before = texts(self.sum.tokens[: factor.start][-1:]) if factor else []
        return factor is not None and before == [r"\cdot"] and factor.scripts == factor.stop

    def _rest(self) -> tuple[Factor, ...]:
        return self.summand.factors[self.is_written :]

    def _leads_product(self) -> bool:
        rest = self._rest()
        is_joined = bool(rest) and self.sum.tokens[rest[0].start].text in (r"\cdot", "/")
        return self.leads and bool(rest) and not is_joined

    def _put(self, value: Fraction) -> Splice:
        """As one would write it: no factor 1, no summand 0, and no two signs in a row."""
        total, summand, at = self.sum, self.summand, self.sum.tokens[self.summand.body]
        if value == 0 and self.leads and total.summands[1:]:
            return without_summand(total, summand)
        if value == 1 and (dropped := self._without_one()):
            return dropped
        new = numeral(abs(value), at, is_decimal=bool(self.places))
        if not self.leads:
            signed = (made(at, "-"), *new) if value < 0 else new
            is_plain = value >= 0 and (not new[0].args or self._follows_dot())
            return self._splice(signed if is_plain else bracketed(signed))
        if value == -1 and self._leads_product():
            new = ()
        elif self._leads_product() and starts_with_number(total.tokens[self._rest()[0].start :]):
            new = (*new, made(at, r"\cdot", gap=BLANK))
        splice = self._splice(new)
        if value >= 0:
            return splice
        sign = opposite_sign(total, summand)
        return splice._replace(start=summand.start, new=(*sign, *new))

    def _without_one(self) -> Splice | None:
        total, factor = self.sum, self.factor
        if not factor or not self.leads:
            return None
        if rest := self._rest():
            following = total.tokens[rest[0].start].text
            stop = rest[0].stop if following == r"\cdot" else factor.stop
            return None if following == "/" else Splice(total.path, factor.start, stop, ())
        if not total.path or (factor.start, factor.stop) != (0, len(total.tokens)):
            return None
        position = total.path[-1][0]
        outer = Splice(total.path[:-1], position, position + 1, ())
        holder = outer.lists(self.link.tokens)[-1][position]
        if total.role == "exponent" and holder.text == "^":
            return outer
        if total.role == "denominator":
            is_sum = not {"+", "-"}.isdisjoint(texts(top := holder.args[0]))
            return outer._replace(new=bracketed(top) if is_sum else top) if top else None
        return None


def numbers(step: PaperStep) -> list[Number]:
    """Those that are written come first."""
    return sorted(numbers_in(Link(step.tokens)), key=lambda number: not number.is_written)


def numbers_in(link: Link) -> Iterator[Number]:
    for total in link.sums:
        for summand in total.summands:
            values = [value_of(total.tokens[f.start : f.scripts]) for f in summand.factors]
            for factor, value in zip(summand.factors, values, strict=True):
                if value is not None:
                    yield Number(link, total, summand, factor, value)
            first = summand.factors[0]
            if total.is_value and (values[0] is None or first.scripts < first.stop):
                yield Number(link, total, summand, None, Fraction(1))


def coefficient_around(edit: Edit) -> Number | None:
    """In the edited step, that of the innermost summand in which the edit lies."""
    path, start = edit.splice.path, edit.splice.start
    found = None
    for number in numbers_in(Link(edit.tokens)):
        total, summand, depth = number.sum, number.summand, len(number.sum.path)
        if number.is_value and number.value and number.leads and total.path == path[:depth]:
            position = path[depth][0] if path[depth:] else start
            is_sign = summand.start == position
            if is_sign or summand.start < position <= summand.stop:
                found = number  # The outer sums come first.
    return found


def value_of(tokens: Tokens) -> Fraction | None:
    if len(tokens) == 1 and tokens[0].text == r"\frac":
        top, bottom = map(value_of, tokens[0].args)
        return top / bottom if top and bottom else None
    text = "".join(texts(tokens))
    return (
        Fraction(text) if len(text) <= _LONGEST and text.replace(".", "", 1).isdecimal() else None
    )


def numeral(value: Fraction, at: Token, *, is_decimal: bool = False) -> Written:
    """The value is not negative."""
    top, bottom = value.as_integer_ratio()
    if bottom == 1 or (is_decimal and 10**12 % bottom == 0):
        text = str(top) if bottom == 1 else f"{Decimal(top) / bottom:f}"
        return tuple(made(at, character) for character in text)
    return (made(at, r"\frac", numeral(Fraction(top), at), numeral(Fraction(bottom), at)),)


def starts_with_number(tokens: Tokens) -> bool:
    """Then a number before it needs a dot, or the two would be read as one."""
    return bool(tokens) and value_of(tokens[:1]) is not None


def opposite_sign(total: Sum, summand: Summand) -> Written:
    at = total.tokens[summand.start]
    if not summand.is_negative:
        return (made(at, "-"),)
    return () if summand == total.summands[0] else (made(at, "+"),)


def without_summand(total: Sum, summand: Summand) -> Splice:
    """The sum has others."""
    drops_plus = summand == total.summands[0] and not total.summands[1].is_negative
    return Splice(
        total.path, summand.start, total.summands[1].body if drops_plus else summand.stop, ()
    )
