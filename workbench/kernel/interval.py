"""Intervals with exact, possibly infinite ends, where balls would spill over a domain's edge.

An enclosure holds the values that a term takes where it is defined. It does not show that the
term is defined.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from flint import arb

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.ball import Ball
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.term import Term

Interval = tuple[Ball, Ball]
INF, ZERO, ONE = arb.pos_inf(), arb(0), arb(1)
NEG_INF = -INF
ENTIRE: Interval = (NEG_INF, INF)
POSITIVE: Interval = (ZERO, INF)
UNIT: Interval = (-ONE, ONE)


def _low(x: Ball) -> Ball:
    return x.lower() if x.is_finite() else NEG_INF


def _high(x: Ball) -> Ball:
    return x.upper() if x.is_finite() else INF


def around(x: Ball) -> Interval:
    return (x.lower(), x.upper()) if x.is_finite() else ENTIRE


def as_ball(x: Interval) -> Ball:
    return x[0].union(x[1])


def is_bounded(x: Interval) -> bool:
    return bool(x[0].is_finite() and x[1].is_finite())


def meet(x: Interval, y: Interval) -> Interval:
    return (x[0] if x[0] > y[0] else y[0]), (x[1] if x[1] < y[1] else y[1])


def hull(x: Interval, y: Interval) -> Interval:
    return (x[0] if x[0] < y[0] else y[0]), (x[1] if x[1] > y[1] else y[1])


def negative(x: Interval) -> Interval:
    return _low(-x[1]), _high(-x[0])


def add(x: Interval, y: Interval) -> Interval:
    return _low(x[0] + y[0]), _high(x[1] + y[1])


def _times(a: Ball, b: Ball) -> Ball:
    # An infinite end is never attained, so zero wins.
    return ZERO if a.is_zero() or b.is_zero() else a * b


def mul(x: Interval, y: Interval) -> Interval:
    (a, b), (c, d) = x, y
    if a >= ZERO:
        return _low(_times(a if c >= ZERO else b, c)), _high(_times(b if d >= ZERO else a, d))
    if b <= ZERO:
        return _low(_times(a if d >= ZERO else b, d)), _high(_times(b if c >= ZERO else a, c))
    if c >= ZERO or d <= ZERO:
        return mul(y, x)
    return hull((_low(a * d), _high(a * c)), (_low(b * c), _high(b * d)))


def inverse(x: Interval) -> Interval:
    return (_low(1 / x[1]), _high(1 / x[0])) if x[0] >= ZERO or x[1] <= ZERO else ENTIRE


def magnitude(x: Interval) -> Interval:
    if x[0] >= ZERO:
        return x
    return negative(x) if x[1] <= ZERO else (ZERO, hull(x, negative(x))[1])


def at(op: str, *args: Ball) -> Interval:
    """A function at balls, or the whole line where Arb gives nothing."""
    try:
        return around(ball.function(op, *args)) if all(map(arb.is_finite, args)) else ENTIRE
    except Rejected:
        return ENTIRE


def by_ends(f: Callable[[Ball], Interval], x: Interval, direction: int = 1) -> Interval:
    """The values of a function that rises, or falls, on x."""
    return (f(x[0])[0], f(x[1])[1]) if direction > 0 else (f(x[1])[0], f(x[0])[1])


def _power(x: Interval, exponent: Fraction) -> Interval:
    if exponent <= 0:
        return inverse(_power(x, -exponent)) if exponent else (ONE, ONE)
    if exponent == 1:
        return x
    exact = ball.from_fraction(exponent)
    if exponent.denominator == 1 and exponent.numerator % 2:
        return by_ends(lambda end: at("pow", end, exact), x) if exact.is_exact() else ENTIRE
    base = magnitude(x) if exponent.denominator == 1 else meet(x, POSITIVE)
    return meet(by_ends(lambda end: at("pow", end, exact), base), POSITIVE)


def _general_power(x: Interval, y: Interval) -> Interval:
    if y[0] == y[1] and y[0].is_integer() and abs(y[0]) < 2**64:
        return _power(x, ball.to_fraction(y[0]))
    size = function("exp", mul(y, function("log", magnitude(x))))
    if x[0] <= ZERO <= x[1]:
        size = hull(size, (ZERO, ONE if y[0] <= ZERO else ZERO))
    return size if x[0] >= ZERO else (_low(-size[1]), size[1])


def _closed(ends: tuple[int | None, int | None]) -> Interval:
    return NEG_INF if ends[0] is None else arb(ends[0]), INF if ends[1] is None else arb(ends[1])


def function(op: str, *args: Interval) -> Interval:
    if op == "pow":
        return _general_power(*args)
    record = FUNCTIONS[op]
    found: Interval | None = record.range(*args) if record.range else None
    if found is None and record.monotone:
        x = meet(args[0], _closed(record.monotone.on))
        found = by_ends(lambda end: at(op, end), x, record.monotone.direction)
    return meet(found or at(op, *map(as_ball, args)), _closed(record.bounds))


class Enclosures:
    """Encloses terms, given intervals for some variables or other subterms."""

    def __init__(self, known: dict[Term, Interval]) -> None:
        self.known = known
        self.done: dict[Term, Interval] = {}

    def __call__(self, term: Term) -> Interval:
        result = self.done.get(term)
        if result is None:
            result = self.compute(term)
            if term in self.known:
                result = meet(result, self.known[term])
            # Crossed ends mean that there is no value, so any interval will do.
            self.done[term] = result = ENTIRE if result[0] > result[1] else result
        return result

    def learn(self, target: Term, ends: Interval) -> bool:
        """Says whether the target's interval shrank. If so, all that may hold it is forgotten."""
        before = self.known.get(target, ENTIRE)
        self.known[target] = after = meet(before, ends)
        if gained := bool(after[0] > before[0] or after[1] < before[1]):
            self.done = {term: x for term, x in self.done.items() if not target.free <= term.free}
        return gained

    def compute(self, term: Term) -> Interval:
        op, args = term.op, term.args
        if op == "mul":
            return reduce(mul, map(self, args))
        if op == "add":
            return reduce(add, map(self, args))
        if op == "num":
            return around(ball.from_fraction(term.value))
        if op == "const":
            return around(ball.Program(term)({}))
        if op == "pow" and args[1].op == "num":
            return _power(self(args[0]), args[1].value)
        if op == "Piecewise":
            return hull(*(self(scope.args[0]) for scope in args))
        record = FUNCTIONS.get(op)
        if record and record.definition and not (record.monotone or record.range):
            return meet(self(record.definition(*args)), _closed(record.bounds))
        if record or op == "pow":
            return function(op, *map(self, args))
        return ENTIRE

    def truth(self, formula: Term) -> bool | None:
        """Whether the formula holds, or fails, at every point where it is defined."""
        op = formula.op
        if op in ("and", "or"):
            parts, decisive = [self.truth(arg) for arg in formula.args], op == "or"
            return decisive if decisive in parts else None if None in parts else not decisive
        if op == "not":
            inner = self.truth(formula.args[0])
            return None if inner is None else not inner
        if op == "integer":
            low, high = self(formula.args[0])
            if is_bounded((low, high)) and high.floor() < low:
                return False
            return True if low == high and low.is_integer() else None
        if op not in t.RELATIONS or formula.kinds:
            return None
        possible = signs(self(formula.args[0]), self(formula.args[1]))
        return True if possible <= SIGNS[op] else None if possible & SIGNS[op] else False


SIGNS = {
    op: frozenset(values)
    for op, values in {
        "<": (-1,), "<=": (-1, 0), "==": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,),
    }.items()
}  # fmt: skip


def signs(x: Interval, y: Interval = (ZERO, ZERO)) -> frozenset[int]:
    """The signs that x - y can have. Each is ruled out only by a comparison that holds."""
    excluded = (x[0] >= y[1], x[0] > y[1] or x[1] < y[0], x[1] <= y[0])
    return frozenset(sign for sign, out in zip((-1, 0, 1), excluded, strict=True) if not out)
