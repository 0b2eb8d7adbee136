r"""Decimals that hold only to the digits shown: `= 1.5124`, `= 0.693\dots` and `\approx 3.14`.

Such a decimal may be rounded or cut off. In an inequality or a hypothesis it is exact.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from workbench.formulas.parser import Parser
from workbench.kernel import term as t
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.tex.tokens import GLUED, LatexError, Token, Tokens, texts

_DECIMAL = re.compile(r"\d*\.\d+")
_ALONE = re.compile(r"[-+]?(?P<digits>\d*\.?\d+)(?P<dots>\\dots)?(\\cdot10\^)?(\\%)?")
_UNIT = re.compile(
    r"\\(text|mathrm)\{((k|c|m)?(m|g|s|J|N|W|V|Hz)|ft|lb|sec|hr|(metre|meter|second|minute|hour|day"
    r"|year|[Jj]oule|[Nn]ewton|litre|liter|degree|dollar|unit|bit|nat)s?)(/\w+)?\.?\}"
)
_LONG = 3  # a decimal within a formula is exact unless it has this many significant digits
_MAY_BE_ROUNDED = "a decimal may be rounded"
WITHIN_ROUNDING = "its sides differ by no more than rounding"


@dataclass(frozen=True)
class _Decimal:
    written: str

    @property
    def value(self) -> Fraction:
        return Fraction(self.written)

    @property
    def last_place(self) -> Fraction:
        return Fraction(1, 10 ** len(self.written.partition(".")[2]))

    @property
    def digits(self) -> int:
        return len(self.written.replace(".", "").lstrip("0"))

    def moved(self, term: Term, places: Fraction) -> Term:
        """The term with this decimal larger by so many units of its last place."""
        new = self.value + places * self.last_place

        def visit(node: Term) -> Term:
            if node.op == "num" and abs(node.value) == self.value:
                return t.num(new if node.value > 0 else -new)
            return Term(node.op, tuple(map(visit, node.args)), node.value) if node.args else node

        return visit(term)


def without_units(g: Parser, left: Tokens, right: Tokens) -> tuple[Tokens, Tokens]:
    r"""Drops the unit of `= 0.63\,\mathrm{J}`, unless the other side has another."""
    sides = [side[texts(side[:1]) in ([r"\$"], [r"\text{\$}"]) :] for side in (left, right)]
    cuts = [_unit_start(side) for side in sides]
    units = {(*texts(side[cut:]),) for side, cut in zip(sides, cuts, strict=True) if side[cut:]}
    if len(units) != 1 or not g.scope.unaided:
        return sides[0], sides[1]
    g.scope.unaided.guess("the two sides may be in different units")
    return sides[0][: cuts[0]], sides[1][: cuts[1]]


def _unit_start(side: Tokens) -> int:
    cut = len(side) - 1 - (texts(side[-1:]) == ["^"])
    is_unit = cut > 0 and _UNIT.fullmatch(side[cut].text)
    return cut if is_unit and _ALONE.fullmatch("".join(texts(side[:cut]))) else len(side)


def to_digits_shown(
    g: Parser, left: Tokens, sign: Token, right: Tokens, *, is_assumed: bool
) -> Term | None:
    """The link, if one side is a decimal that is not exact."""
    if sign.text not in ("=", r"\approx"):
        return None
    unaided = g.scope.unaided
    match, side, other = _alone(right), right, left
    if not match or not (match["dots"] or "." in match["digits"] or sign.text != "="):
        match, side, other = _alone(left), left, right
    if not match or (not match["dots"] and (not unaided or (is_assumed and sign.text == "="))):
        return None
    decimal = _Decimal(match["digits"])
    if not decimal.value or ("." not in decimal.written and sign.text == "="):
        return None
    if sign.text != "=" and not unaided:
        return None
    value = g.value(other, sign)
    first = value.args[0] if value.op == "mul" else t.ONE
    is_in_percent = t.is_whole(first) and first.value % 100 == 0  # as in 100 * 0.2 = 20%
    dropped = (r"\dots", r"\%") if is_in_percent and unaided else (r"\dots",)
    shown = g.value([token for token in side if token.text not in dropped], sign)
    if value.sort is not REAL:
        raise LatexError("only a real number can be given to some digits", sign)
    is_short = decimal.digits < 2 and sign.text == "=" and not match["dots"]
    if is_short and (value.free or value.ops <= {"num", "add", "mul", "pow"}):
        equation = t.rel(*((value, "==", shown) if side is right else (shown, "==", value)))
        _note_rounding(g, equation, left, right)
        return equation
    if unaided and sign.text != "=":
        unaided.guess(r"\approx need not hold to all the digits shown")
    elif unaided and unaided.is_claim and _may_be_rounding(other, value, shown, decimal):
        unaided.guess(_MAY_BE_ROUNDED)
    scale = _exact(shown)
    unit = scale / decimal.value * decimal.last_place
    near, far = scale - unit / 2, scale + unit
    if unit.value < 0:
        return t.both(t.rel(far, "<", value), t.rel(value, "<=", near))
    return t.both(t.rel(near, "<=", value), t.rel(value, "<", far))


def _alone(side: Tokens) -> re.Match[str] | None:
    is_scaled = texts(side[-1:]) != ["^"] or re.fullmatch(
        r"[-+]?\d{1,3}", "".join(texts(side[-1].args[0]))
    )
    return _ALONE.fullmatch("".join(texts(side))) if len(side) < 60 and is_scaled else None


def _exact(term: Term) -> Term:
    """With its arithmetic on numbers carried out."""
    args = tuple(map(_exact, term.args))
    builders = {"add": t.add, "mul": t.mul, "pow": t.power}
    return builders[term.op](*args) if term.op in builders else term  # type: ignore[operator]


def _decimals(tokens: Tokens) -> Iterator[_Decimal]:
    text = "".join(" " * (token.gap > GLUED) + token.text[0] for token in tokens)
    yield from map(_Decimal, _DECIMAL.findall(text))
    for argument in (argument for token in tokens for argument in token.args):
        yield from _decimals(argument)


def _long_decimals(tokens: Tokens) -> Iterator[_Decimal]:
    return (decimal for decimal in _decimals(tokens) if decimal.digits >= _LONG)


def _note_rounding(g: Parser, equation: Term, left: Tokens, right: Tokens) -> None:
    """A short decimal or a whole number is read as exact, though it may be the nearest one."""
    before, after = set(_decimals(left)), set(_decimals(right))
    rounded = after - before or before - after
    if (whole := "".join(texts(right))).isdigit() and len(whole) > 1:
        rounded.add(_Decimal(whole))
    gap = Term("add", (equation.args[0], -equation.args[1]))
    if not (g.scope.unaided and rounded) or not (middle := estimate(gap)):
        return
    moves = (estimate(decimal.moved(gap, Fraction(1, 2))) for decimal in rounded)
    if abs(middle) <= sum(abs(size - middle) for size in moves if size is not None):
        g.scope.unaided.guess(WITHIN_ROUNDING)


def estimate(term: Term) -> float | None:
    from workbench.search.numerics.numeric import approximate

    return None if term.free or term.symbols else approximate(term)


def _may_be_rounding(tokens: Tokens, value: Term, other: Term, *shown: _Decimal) -> bool:
    """Whether the sides could differ just because the long decimals in the tokens are rounded."""
    decimals = set(_long_decimals(tokens))
    if not decimals:
        return False
    gap = Term("add", (value, -other))
    sizes = [estimate(d.moved(gap, Fraction(1))) for d in (*decimals, *shown)]
    middle = estimate(gap)
    if middle is None or None in sizes:
        return True
    return abs(middle) <= 3 * sum(abs(size - middle) for size in sizes if size is not None)


def with_rounded_parts(g: Parser, equation: Term, left: Tokens, right: Tokens) -> Term:
    r"""`\log 2 + \log 3 = 0.693 + 1.099` holds if the right side's range covers the left."""
    unaided, (value, shown) = g.scope.unaided, equation.args
    if unaided and unaided.is_claim and value.sort is REAL:
        _note_rounding(g, equation, left, right)
    before, after = set(_long_decimals(left)), set(_long_decimals(right))
    if not unaided or not unaided.is_claim or before == after or value.sort is not REAL:
        return equation
    if _may_be_rounding([*left, *right], value, shown):
        unaided.guess(_MAY_BE_ROUNDED)
    new, middle = sorted(after - before, key=str), estimate(shown)
    exact = _exact(value)
    is_exact = exact.op == "num" and all((exact.value / d.last_place).denominator == 1 for d in new)
    if middle is None or is_exact or not new or estimate(value) is None:
        return equation
    low = high = shown
    for decimal in new:
        rises = (estimate(decimal.moved(shown, Fraction(1))) or 0) > middle
        down, up = (Fraction(-1, 2), Fraction(1))[:: 1 if rises else -1]
        low, high = decimal.moved(low, down), decimal.moved(high, up)
    return t.both(t.rel(low, "<=", value), t.rel(value, "<", high))
