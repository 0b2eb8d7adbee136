"""Explicit bounds on an integral next to a singular end or an infinite one.

With s the distance to the end, or 1/|x|, each term is enclosed for 0 < s <= reach as
c + s^p*L^q*I. Here L is -log(s), I is an interval, and the exact constant c is 0 unless the rest
tends to 0. As with any enclosure, that the term is defined is for the caller to prove.
"""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import arb, ctx

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.asymptotics import approach
from workbench.kernel.ball import Program
from workbench.kernel.binders import between
from workbench.kernel.calculus import derivative, smoothness
from workbench.kernel.context import context
from workbench.kernel.errors import Rejected, require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.interval import INF, Enclosures, Interval
from workbench.kernel.term import ONE, ZERO, Term, call

Order = tuple[Fraction, Fraction]  # (p, -q), so that the larger term has the lesser order
_LEVEL: Order = (Fraction(0), Fraction(0))
_LOGARITHM: Order = (Fraction(0), Fraction(-1))
_HIGHEST = 12  # power of s
# Their forms at a singularity are exact, however far from it.
_WITH_RECURRENCE = ("gamma", "loggamma", "polygamma")
_S, _Y = t.var("s"), t.var("y")


class _Size(NamedTuple):
    constant: Term
    order: Order
    factor: Interval


def _range(constant: Term) -> Interval:
    return Enclosures({})(constant)


def _plain(constant: Term) -> Term:
    return simplify(context(()), constant)


def _exactly(value: Fraction) -> Interval:
    return interval.around(ball.from_fraction(value))


class _Edge:
    def __init__(self, depth: int) -> None:
        self.reach, self.least_log = arb(2) ** -depth, depth * arb(2).log()
        self.done: dict[Term, _Size] = {}

    def span(self, order: Order) -> Interval:
        """The values of s^p*L^q."""
        p, q = ball.from_fraction(order[0]), ball.from_fraction(-order[1])
        at_reach = interval.around(self.reach**p * self.least_log**q)
        if order == _LEVEL:
            return at_reach
        if order[0] and not self.least_log > q / p:  # It is not monotone yet.
            peak = (q / p) ** q * (-q).exp()
            return (interval.ZERO, interval.around(peak)[1] if p > 0 else INF)
        return (interval.ZERO, at_reach[1]) if order > _LEVEL else (at_reach[0], INF)

    def values(self, size: _Size) -> Interval:
        rest = interval.mul(self.span(size.order), size.factor)
        return interval.add(_range(size.constant), rest)

    def total(self, constant: Term, parts: list[tuple[Order, Interval]]) -> _Size:
        constant = _plain(constant)
        if constant is not ZERO and any(order <= _LEVEL for order, _ in parts):
            constant, parts = ZERO, [*parts, (_LEVEL, _range(constant))]
        p, q = min((order for order, _ in parts), default=(Fraction(_HIGHEST), Fraction(0)))
        shares = (interval.mul(self.span((a - p, b - q)), factor) for (a, b), factor in parts)
        return _Size(constant, (p, q), reduce(interval.add, shares, _range(ZERO)))

    def single(self, size: _Size) -> tuple[Order, Interval]:
        return size[1:] if size.constant is ZERO else (_LEVEL, self.values(size))

    def times(self, a: _Size, b: _Size) -> _Size:
        order = a.order[0] + b.order[0], a.order[1] + b.order[1]
        parts = [(order, interval.mul(a.factor, b.factor))]
        for c, other in ((a.constant, b), (b.constant, a)):
            parts += [(other.order, interval.mul(_range(c), other.factor))] * (c is not ZERO)
        return self.total(a.constant * b.constant, _nonzero(parts))

    def of(self, term: Term) -> _Size:
        if term not in self.done:
            self.done[term] = self.compute(term)
        return self.done[term]

    def compute(self, term: Term) -> _Size:
        op, args = term.op, term.args
        if not term.free:
            return self.total(term, [])
        if op == "var":
            return _Size(ZERO, (Fraction(1), Fraction(0)), _range(ONE))
        if op == "mul":
            return reduce(self.times, map(self.of, args))
        if op == "add":
            sizes = [self.of(arg) for arg in args]
            found = self.total(
                t.add(*(s.constant for s in sizes)), _nonzero([s[1:] for s in sizes])
            )
            with suppress(Rejected):
                return self.by_taylor(term) if 0 in interval.signs(found.factor) else found
            return found
        if op == "pow" and args[1].op != "num":
            require(self.single(self.of(args[0]))[1][0] > 0, "the base may not be positive")
            return self.of(call("exp", args[1] * call("log", args[0])))
        if op == "pow":
            return self.applied(_Y ** args[1], self.of(args[0]))
        require(op in FUNCTIONS, f"{op} has no enclosure")
        if definition := FUNCTIONS[op].definition:
            return self.of(definition(*args))
        require(not any(arg.free for arg in args[:-1]), f"the order of {op} varies")
        y, near = self.of(args[-1]), FUNCTIONS[op].at_singularity
        if op in _WITH_RECURRENCE and near and (form := near(y.constant, 2, *args)):
            if y.order > _LEVEL:
                return self.of(form)
        return self.applied(Term(op, (*args[:-1], _Y)), y)

    def by_taylor(self, term: Term) -> _Size:
        """A smooth term whose first derivatives vanish at 0, by Lagrange's remainder."""
        with ball.precision(ctx.prec, _HIGHEST):
            coefficients = Program(term).taylor(_S.value, arb(0).union(self.reach))
        slope, power = term, 1
        while power < _HIGHEST // 2 and _is_flat(slope):
            slope, power = derivative(slope, _S.value), power + 1
        rest = (Fraction(power), Fraction(0)), interval.around(coefficients[power])
        return self.total(t.substitute(term, {_S.value: ZERO}), [rest])

    def applied(self, function: Term, y: _Size) -> _Size:
        order, factor = self.single(y)
        if y.order > _LEVEL and (y.constant is not ZERO or function.op != "pow"):
            with suppress(Rejected), ball.precision(ctx.prec, 2):  # the mean value theorem
                slope = Program(function).taylor(_Y.value, interval.as_ball(self.values(y)))[1]
                rest = y.order, interval.mul(y.factor, interval.around(slope))
                return self.total(t.substitute(function, {_Y.value: y.constant}), [rest])
        if function.op in ("pow", "Abs"):
            power = function.args[1].value if function.op == "pow" else 1
            scaled = order[0] * power, order[1] * power
            return _Size(ZERO, scaled, Enclosures({_Y: factor})(function))
        if function.op == "log" and order != _LEVEL:
            loglog = interval.around(self.least_log.log() / self.least_log)[1]
            rate = interval.mul(_exactly(-order[1]), (interval.ZERO, loglog))
            parts = [(_LOGARITHM, interval.add(_exactly(-order[0]), rate))]
            return self.total(ZERO, [*parts, (_LEVEL, interval.function("log", factor))])
        if function.op == "exp" and order <= _LOGARITHM:
            return self.exponential(order, factor)
        return _Size(ZERO, _LEVEL, Enclosures({_Y: self.values(y)})(function))

    def exponential(self, order: Order, factor: Interval) -> _Size:
        """exp(L*r) is s^-r, which is bounded on one side by a power."""
        low, high = interval.mul(self.span((order[0], order[1] + 1)), factor)
        if high.is_finite():
            rate = ball.to_fraction((high.max(arb(-_HIGHEST)) * 256).upper().ceil()) / 256
            return _Size(ZERO, (-rate, Fraction(0)), (interval.ZERO, interval.ONE))
        rate = ball.to_fraction((low.min(arb(_HIGHEST)) * 256).lower().floor()) / 256
        return _Size(ZERO, (-rate, Fraction(0)), (interval.ONE, INF))

    def integral(self, density: Term) -> Interval:
        """From 0 to the reach. A part of the power of s makes up for the logarithm."""
        (p, q), factor = self.single(self.of(density))
        require(p > -1, "the integrand is not shown to be integrable")
        spare = (p + 1) / 4 if q < 0 else Fraction(0)
        rise = ball.from_fraction(p + 1 - spare)
        factor = interval.mul(factor, self.span((spare, q)))
        found = interval.mul(factor, interval.around(self.reach**rise / rise))
        require(interval.is_bounded(found), "the integrand could not be bounded")
        return found


def _is_flat(term: Term) -> bool:
    """Whether the term is plainly smooth at 0, with the slope 0."""
    conditions = (t.substitute(c, {_S.value: ZERO}) for c in smoothness(term, _S.value))
    if not all(map(context(()).sees, conditions)):
        return False
    return _plain(t.substitute(derivative(term, _S.value), {_S.value: ZERO})) is ZERO


def _nonzero(parts: list[tuple[Order, Interval]]) -> list[tuple[Order, Interval]]:
    return [part for part in parts if interval.signs(part[1]) != {0}]


def cut(end: Term, side: str, depth: int) -> Term:
    """The point at which s is 2^-depth."""
    require(4 <= depth <= 2_000, "the depth is out of range")  # from 4 on, log(L)/L falls
    return t.substitute(approach(_S.value, end, side), {_S.value: t.num(2**depth)})


def beyond_cut(integral: Term, end: Term, side: str, depth: int) -> Interval:
    """Enclose the part of a constant integral between an end and its cut."""
    x = end.value / _S if end.op == "oo" else end + (_S if side == "+" else -_S)
    density = t.body_at(integral, x) * (_S**-2 if end.op == "oo" else ONE)
    with suppress(Rejected):
        return _Edge(depth).integral(density)
    near = context(tuple(t.conjuncts(between(ZERO, _S, t.HALF**depth))))
    return _Edge(depth).integral(simplify(near, density))
