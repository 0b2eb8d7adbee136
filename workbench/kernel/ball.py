"""The one wrapper around Arb's balls and power series.

Arb's pitfalls stop here. Only exact rationals enter. Every function's result is tested for
finiteness, since nan can vanish later. Comparisons are three-valued. Nothing is complex.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from flint import arb, arb_series, ctx, fmpq, fmpz

from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED, record_of
from workbench.kernel.errors import Rejected, require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.memo import remembered
from workbench.kernel.term import Term

Ball = Any  # an arb, or an arb_series of them
MAX_BITS = 100_000
MAX_TERMS = 100_000
MAX_PARAMETER = 3_000
_CONSTANTS = {"pi": arb.pi, "E": arb.const_e, "EulerGamma": arb.const_euler}
_CONSTANTS["Catalan"] = arb.const_catalan


class NoEnclosure(Rejected):
    """The ball is too wide, or meets a point where the term is undefined or not smooth."""


class precision:
    """Set Arb's process-wide precision and series length, and restore them.

    Not a generator: an interrupted one would restore them when collected, amid other work.
    """

    def __init__(self, bits: int, terms: int = 10) -> None:
        require(2 <= bits <= MAX_BITS and 1 <= terms <= 200, "the precision is out of range")
        self.wanted = bits, terms

    def __enter__(self) -> None:
        self.saved = ctx.prec, ctx.cap
        ctx.prec, ctx.cap = self.wanted

    def __exit__(self, *_: object) -> None:
        ctx.prec, ctx.cap = self.saved


def from_fraction(value: Fraction) -> Ball:
    if value.denominator == 1:
        return arb(fmpz(value.numerator))
    return arb(fmpq(value.numerator, value.denominator))


def to_fraction(point: Ball) -> Fraction:
    """The value of a ball of radius zero."""
    require(point.is_finite() and point.is_exact(), "not an exact number")
    mantissa, exponent = point.man_exp()
    require(abs(exponent) <= t.MAX_EXACT_BITS, "the number is too large to write out")
    return int(mantissa) * Fraction(2) ** int(exponent)


def sign(ball: Ball) -> int | None:
    """-1, 0 or 1, or None where the ball does not tell."""
    return 1 if ball > 0 else -1 if ball < 0 else 0 if ball.is_zero() else None


def need(condition: bool) -> None:
    if not condition:
        raise NoEnclosure("no finite enclosure was found")


def whole(ball: Ball) -> int:
    need(isinstance(ball, arb) and ball.is_integer() and abs(ball) < arb(2) ** 10_000)
    return int(ball.unique_fmpz())


def head(x: Ball) -> Ball:
    """A ball itself, or the constant term of a series."""
    return x if isinstance(x, arb) else x[0]


def _power(base: Ball, exponent: Ball) -> Ball:
    if isinstance(exponent, arb) and exponent.is_integer() and not head(base) > 0:
        return _multiplied_out(base, whole(exponent))
    if isinstance(base, arb) and base.is_zero() and isinstance(exponent, arb) and exponent > 0:
        return base
    need(head(base) > 0)
    if isinstance(base, arb) and isinstance(exponent, arb):
        return base**exponent
    return (base.log() * exponent).exp()


def _multiplied_out(base: Ball, count: int) -> Ball:
    if count < 0:
        # Arb would cancel a common zero of two series, and with it a hole.
        need(head(base) > 0 or head(base) < 0)
        base, count = 1 / base, -count
    if count in (1, 2):
        return base if count == 1 else base * base
    result = base if count else arb(1)
    for bit in bin(count)[3:]:
        result = result * result * base if bit == "1" else result * result
    return result


def finite(value: Ball) -> Ball:
    if isinstance(value, arb):
        if value.is_finite():
            return value
    elif value.prec >= ctx.cap and all(map(arb.is_finite, value.coeffs())):
        return value
    raise NoEnclosure("no finite enclosure was found")


def composed(coefficients: Sequence[Ball], x: Ball) -> Ball:
    """The series of f(x), from f's Taylor coefficients at the constant term of x."""
    step, result = arb_series([0, *x.coeffs()[1:]], prec=ctx.cap), arb(0)
    for coefficient in reversed(coefficients):
        result = step * result + finite(coefficient)
    return result


def from_arb(method: str, analytic: Callable[[Ball], bool] = lambda x: True) -> Callable[..., Ball]:
    """One of Arb's power series, at a constant term where it is analytic."""

    def enclose(x: Ball) -> Ball:
        # Arb's series do not always notice the end of a function's domain.
        finite(getattr(x[0], method)())
        need(analytic(x[0]))
        return getattr(x, method)()

    return enclose


def is_moderate(*parameters: Ball) -> bool:
    """Whether they are balls, small enough for Arb's hypergeometric series to end soon."""
    return all(isinstance(p, arb) and abs(p) < MAX_PARAMETER for p in parameters)


def of_monotone(f: Callable[[Ball], Ball], x: Ball) -> Ball:
    """On a wide ball Arb's own enclosure is often infinite, where the values at the ends do."""
    return finite(f(x.lower())).union(finite(f(x.upper()))) if x.rad() > 2**-40 else f(x)


def by_slope(op: str, analytic: Callable[[Ball], bool], *args: Ball) -> Ball:
    """A series in the last argument, from the function's value and the series of its slope."""
    *parameters, x = args
    need(arb_series not in map(type, parameters) and analytic(x[0]) and ctx.cap <= 64)
    level, slopes = function(op, *parameters, x[0]), []
    if ctx.cap > 1:
        with precision(ctx.prec, ctx.cap - 1):
            point = enumerate((*parameters, arb_series([x[0], 1], prec=ctx.cap)))
            slopes = finite(_slope(op)({str(i): arg for i, arg in point})).coeffs()
    return composed([level, *(c / j for j, c in enumerate(slopes, 1))], x)


@remembered(200)
def _slope(op: str) -> Program:
    record = FUNCTIONS[op]
    if record.slope is None:
        raise NoEnclosure(f"{op} has no such enclosure")
    return Program(record.slope(*(t.var(str(i)) for i in range(record.arity))))


def function(op: str, *args: Ball) -> Ball:
    """Enclose one function. Success shows that it is defined, and for series analytic, there."""
    if op == "pow":
        return finite(_power(*args))
    record = FUNCTIONS[op]
    enclose = record.ball if arb_series not in map(type, args) else record.series
    if enclose:
        return finite(enclose(*args))
    return finite(_by_definition(op)({str(i): arg for i, arg in enumerate(args)}))


@remembered(200)
def _by_definition(op: str) -> Program:
    record = FUNCTIONS[op]
    if record.definition is None:
        raise NoEnclosure(f"{op} has no such enclosure")
    return Program(record.definition(*(t.var(str(i)) for i in range(record.arity))))


class Program:
    """A term, ready to be enclosed at many balls or series."""

    def __init__(self, term: Term) -> None:
        # An operation and the places of its two operands, or of its one, or of any number.
        self.steps: list[tuple[Callable[..., Ball], Any, int | None]] = []
        place: dict[Term, int] = {}
        for node in t.subterms(term):
            op, places = node.op, [place[arg] for arg in node.args if arg.op != "lambda"]
            if op in ("add", "mul"):
                combine, left = operator.add if op == "add" else operator.mul, places[0]
                for right in places[1:]:
                    self.steps.append((combine, left, right))
                    left = len(self.steps) - 1
            elif op == "pow" and t.is_whole(node.args[1]) and abs(node.args[1].value) < 2**64:
                count = int(node.args[1].value)
                self.steps.append((partial(_multiplied_out, count=count), places[0], None))
            elif op in FUNCTIONS and len(places) == 1:
                self.steps.append((partial(function, op), places[0], None))
            else:
                self.steps.append((self.operation(node), places, None))
            place[node] = len(self.steps) - 1

    def __call__(self, point: Mapping[str, Ball]) -> Ball:
        values: list[Ball] = []
        for operation, first, second in self.steps:
            if second is not None:
                values.append(operation(values[first], values[second]))
            elif type(first) is int:
                values.append(operation(values[first]))
            else:
                values.append(operation(point, first and [values[i] for i in first]))
        return values[-1]

    @staticmethod
    def operation(node: Term) -> Callable[[Mapping[str, Ball], list[Ball]], Ball]:
        op = node.op
        if op == "num":
            exact = fmpq(node.value.numerator, node.value.denominator)
            return lambda point, args: arb(exact)
        if op == "var":
            return lambda point, args: point[node.value]
        if op == "const":
            return lambda point, args: _CONSTANTS[node.value]()
        if op in COUNTED:
            body = Program(node.args[0].args[0])
            return lambda point, args: _fold(node, body, point, *map(whole, args))
        if op == "pow" or op in FUNCTIONS:
            return lambda point, args: function(op, *args)
        raise NoEnclosure(f"{op} has no direct enclosure")

    def taylor(self, name: str, centre: Ball) -> list[Ball]:
        """Enclosures of f^(j)/j! on the ball `centre`, as many as `precision` was told."""
        value = finite(self({name: arb_series([centre, 1], prec=ctx.cap)}))
        coefficients = [value] if isinstance(value, arb) else value.coeffs()
        return [*coefficients, *[arb(0)] * ctx.cap][: ctx.cap]


def _fold(node: Term, body: Program, point: Mapping[str, Ball], low: int, high: int) -> Ball:
    need(high - low <= MAX_TERMS)
    name, is_sum = node.args[0].value[0], record_of(node).folds == "add"
    terms = (body({**point, name: arb(k)}) for k in range(low, high + 1))
    return reduce(operator.add if is_sum else operator.mul, terms, arb(0 if is_sum else 1))
