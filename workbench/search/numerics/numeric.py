"""Values of terms and formulas at exact points, to guide the search."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from workbench.derived.traits import ORTHOGONAL
from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.ball import Ball, Program
from workbench.kernel.binders import COUNTED, record_of
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.interval import SIGNS
from workbench.kernel.term import Term

Point = Mapping[str, Term]
BITS = 256
_LONGEST_SUM = 70  # at a sample point
_HIGHEST_ORDER = 2_000
LONG = 40_000  # a sum with more terms is bounded by an integral; no cut tail leaves so many


@lru_cache(maxsize=5_000)
def program(term: Term) -> Program | None:
    if term.kinds:
        return None
    for node in t.subterms(term) if term.ops & COUNTED else ():
        if node.op in COUNTED and record_of(node).is_linear:
            low, high = node.args[1:]
            length = t.ZERO if "oo" in (low.op, high.op) else high - low
            if not length.free and (approximate(length) or 0) > LONG:
                return None
    try:
        return Program(term)
    except Rejected:
        return None


@lru_cache(maxsize=50_000)
def _constant(term: Term, bits: int) -> Ball | None:
    if term.op != "num":
        return at(term, {}, bits)
    with ball.precision(bits):
        return ball.from_fraction(term.value)


def at(term: Term, balls: Mapping[str, Ball], bits: int = BITS) -> Ball | None:
    """None where the term has no ball: it may be undefined there."""
    compiled = program(term)
    if compiled is None:
        return None
    for name, most in _limits(term):
        if abs(balls.get(name, 0)) > most:
            return None
    try:
        with ball.precision(bits):
            return compiled(balls)
    except (Rejected, KeyError, OverflowError):
        return None


@lru_cache(maxsize=5_000)
def _limits(term: Term) -> tuple[tuple[str, int], ...]:
    """The variables that set the length of a sum, a product, a recurrence or Bessel's series."""
    if term.ops.isdisjoint((*COUNTED, *ORTHOGONAL, "besselj")):
        return ()
    nodes = list(t.subterms(term, enter_binders=True))
    ends = [end for node in nodes if node.op in COUNTED for end in node.args[1:]]
    ends += [node.args[0] for node in nodes if node.op in ORTHOGONAL]
    orders = [node.args[0] for node in nodes if node.op == "besselj"]
    return tuple(
        (name, most)
        for parts, most in ((ends, _LONGEST_SUM), (orders, _HIGHEST_ORDER))
        for name in term.free & frozenset().union(*(part.free for part in parts))
    )


def value(term: Term, point: Point | None = None, bits: int = BITS) -> Ball | None:
    if not term.free:
        return _constant(term, bits)
    return _value(term, tuple([point.get(name) for name in term.free]), bits) if point else None


@lru_cache(maxsize=20_000)
def _value(term: Term, values: tuple[Term | None, ...], bits: int) -> Ball | None:
    balls = {}
    for name, given in zip(term.free, values, strict=True):
        if given is None or (found := _constant(given, bits)) is None:
            return None
        balls[name] = found
    return balls[term.value] if term.op == "var" else at(term, balls, bits)


def approximate(term: Term, point: Point | None = None) -> float | None:
    if term.op == "oo":
        return float(term.value) * float("inf")
    result = value(term, point)
    return None if result is None else float(result.mid())


def sign(term: Term, point: Point | None = None) -> int | None:
    """The sign, where 0 means that the value cannot be told from zero."""
    result = value(term, point)
    if result is None:
        return None
    return ball.sign(result) or (0 if result.rad() < 1e-30 else None)


def truth(formula: Term, point: Point) -> bool | None:
    """A guess at the formula's truth; None if a side has no value."""
    op, args = formula.op, formula.args
    if formula.kinds:
        return None
    if op in t.RELATIONS:
        found = sign(difference(formula), point)
        return None if found is None else found in SIGNS[op]
    if op in ("integer", "defined"):
        result = value(args[0], point)
        return None if result is None else op == "defined" or bool(result.contains_integer())
    if op == "implies":
        return truth(t.either(t.negate(args[0]), args[1]), point)
    if op == "not":
        inner = truth(args[0], point)
        return None if inner is None else not inner
    if op not in ("and", "or"):
        return None
    for part in args:
        if (found := truth(part, point)) is not (op == "and"):
            return found
    return op == "and"


def simplest_between(a: Fraction, b: Fraction) -> Fraction:
    """The fraction with the least denominator in a closed interval."""
    low, high = sorted((a, b))
    return simplest_of_ratios(low.numerator, low.denominator, high.numerator, high.denominator)


def simplest_of_ratios(p: int, q: int, r: int, s: int) -> Fraction:
    """The same from p/q up to r/s, which need not be in lowest terms."""
    if r < 0:
        return -simplest_of_ratios(-r, s, -p, q)
    if p <= 0:
        return Fraction(0)
    top, bottom, top_before, bottom_before = 1, 0, 0, 1
    while True:
        whole = -(-p // q)
        if whole * s <= r:
            return Fraction(top * whole + top_before, bottom * whole + bottom_before)
        whole -= 1
        top, top_before = top * whole + top_before, top
        bottom, bottom_before = bottom * whole + bottom_before, bottom
        p, q, r, s = s, r - whole * s, q, p - whole * q


def is_too_costly(term: Term, point: Point) -> bool:
    """Whether `value` declines to add up a sum or a recurrence this long."""
    return any(
        abs(approximate(point[name]) or 0) > most for name, most in _limits(term) if name in point
    )
