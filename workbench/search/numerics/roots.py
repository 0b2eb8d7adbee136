"""Exact zeros of a term in one variable: by formula, or by recognising a numerical one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, isfinite, pi

from flint import arb

from workbench.derived.traits import INVERSES
from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.ball import Ball
from workbench.kernel.calculus import derivative
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import HALF, PI, Term, call
from workbench.search import algebra
from workbench.search.families import BRANCHING_AT_ZERO, SINUSOIDS
from workbench.search.numerics import numeric
from workbench.search.numerics.numeric import simplest_between

MAX_ZEROS = 64


def solve(goal: Goal, term: Term, x: Term, low: float = -7.0, high: float = 7.0) -> list[Term]:
    """Candidates for the zeros and poles. Periodic ones are listed from `low` to `high`."""
    found: list[Term] = []
    with suppress(Rejected):
        if term.op in SINUSOIDS and x.value in term.free:
            return list(_invert(goal, term, t.ZERO, x, low, high))
        for factor, _ in algebra.factors(goal.context, term)[1]:
            found += _solve_factor(goal, factor, x, low, high) if x.value in factor.free else ()
    real = (root for root in found if root.free or numeric.value(algebra.plain(root)) is not None)
    return list(dict.fromkeys(algebra.tidy(goal, root) for root in real))


def solutions(goal: Goal, equation: Term, x: Term) -> list[Term]:
    """Candidates for x in an equation."""
    with suppress(Rejected):
        top = algebra.numerator(algebra.form_of(goal.context, difference(equation)))
        return solve(goal, top.term(), x)
    return []


def _solve_factor(goal: Goal, factor: Term, x: Term, low: float, high: float) -> Iterator[Term]:
    form = algebra.form_of(goal.context, factor)
    moving = [atom for atom in algebra.atoms(form) if x.value in atom.free]
    parts = algebra.coefficients(form, moving[0]) if len(moving) == 1 else None
    if parts is None:
        return
    c = [part.term() for part in parts]
    values: list[Term] = []
    if all(middle is t.ZERO for middle in c[1:-1]):
        degree, y = len(c) - 1, algebra.tidy(goal, -c[0] / c[-1])
        sign = -1 if numeric.sign(y) == -1 and degree % 2 else 1
        if degree % 2 or numeric.sign(y) != -1:
            values = [sign * (sign * y) ** Fraction(1, degree)]
            values += [-values[0]] * (degree % 2 == 0)
    elif len(c) == 3 and numeric.sign(discriminant := c[1] ** 2 - 4 * c[0] * c[2]) != -1:
        values = [(s * discriminant**HALF - c[1]) / (2 * c[2]) for s in (1, -1)]
    for value in values:
        yield from _invert(goal, moving[0], value, x, low, high)


def _invert(goal: Goal, atom: Term, y: Term, x: Term, low: float, high: float) -> Iterator[Term]:
    if atom is x:
        yield y
        return
    inner, targets = atom.args[0], []
    inverse = INVERSES.get(atom.op)
    if inverse and (atom.op != "exp" or numeric.sign(y) in (1, None)):
        targets = [call(inverse, y)]
    elif atom.op == "pow" and x.value not in atom.args[1].free:
        targets = [y ** (1 / atom.args[1])]
    elif atom.op == "pow" and x.value not in inner.free and y is not t.ZERO:
        inner, targets = atom.args[1], [call("log", y) / call("log", inner)]
    elif atom.op in BRANCHING_AT_ZERO:
        targets = [y, -y]
    elif atom.op in SINUSOIDS:
        ends = [numeric.approximate(inner, {x.value: t.num(Fraction(e))}) for e in (low, high)]
        turns = sorted(0 if end is None else end / (2 * pi) for end in ends)
        first = call("asin" if atom.op == "sin" else "acos", y)
        for k in range(floor(turns[0]) - 1, min(ceil(turns[1]) + 1, floor(turns[0]) + MAX_ZEROS)):
            targets += [first + 2 * k * PI, (PI if atom.op == "sin" else 0) - first + 2 * k * PI]
    for target in targets:
        for factor, count in algebra.factors(goal.context, inner - target)[1]:
            if count > 0 and x.value in factor.free and atom not in t.subterms(factor):
                yield from _solve_factor(goal, factor, x, low, high)


def recognise(value: Ball) -> Term | None:
    """A simple closed form that agrees with a number to 30 digits."""
    with ball.precision(numeric.BITS):
        side = 1 if value > 0 else -1
        shapes: list[tuple[Ball, Callable[[Term], Term]]] = [
            (value, lambda q: q),
            (value / arb.pi(), lambda q: q * PI),
            (value * value, lambda q: side * q**HALF),
            (value.exp(), lambda q: call("log", q)),
            (abs(value).log(), lambda q: side * call("exp", q)),
            (value * arb.pi(), lambda q: q / PI),
        ]
        for number, build in shapes:
            if abs(value) < 1e-32:
                return t.ZERO
            if 1e-13 < abs(number) < 1e13:
                exact = ball.to_fraction(number.mid())
                slack = abs(exact) / 10**32
                if (q := simplest_between(exact - slack, exact + slack)).denominator * abs(
                    q.numerator
                ) < 10**22:
                    return build(t.num(q))
    return None


def grid(low: float, high: float, count: int = 48) -> list[float]:
    """Interior points of a range that may be infinite, denser towards finite ends."""
    shares = [(j + 0.4137) / count for j in range(count)]
    shares = sorted([*shares, *(10.0**-k for k in (3, 5, 8)), *(1 - 10.0**-k for k in (3, 5, 8))])
    if isfinite(high - low):
        return [low + (high - low) * s for s in shares]
    if isfinite(low) or isfinite(high):
        end, side = (low, 1) if isfinite(low) else (high, -1)
        return sorted(end + side * max(3, abs(end)) * s / (1 - s) for s in shares)
    return [2 * (s - 0.5) / (s * (1 - s)) for s in shares]


def _refine(term: Term, name: str, a: Ball, b: Ball) -> Ball | None:
    """The Illinois method on a bracket with a change of sign."""
    fa, fb = numeric.at(term, {name: a}), numeric.at(term, {name: b})
    with ball.precision(numeric.BITS):
        for step in range(300):
            if fa is None or fb is None or not ball.sign(fb) or abs(b - a) < abs(b) * 1e-40 + 1e-60:
                break
            c = ((a * fb - b * fa) / (fb - fa) if step % 4 < 3 else (a + b) / 2).mid()
            fc = numeric.at(term, {name: c})
            if fc is not None and ball.sign(fc) != ball.sign(fb):
                a, fa = b, fb
            else:
                fa = fa / 2
            b, fb = c, fc
    return b if b.is_finite() else None


@lru_cache(maxsize=2_000)
def crossings(term: Term, name: str, low: float, high: float) -> tuple[Ball, ...]:
    """Numerical points where a term in one variable changes sign, left to right."""
    values = [(x, numeric.at(term, {name: x})) for x in map(arb, grid(low, high))]
    signed = [(x, ball.sign(y)) for x, y in values if y is not None and ball.sign(y)]
    brackets = [(a, b) for (a, s), (b, u) in pairwise(signed) if s != u][:16]
    return tuple(r for a, b in brackets if (r := _refine(term, name, a, b)) is not None)


def zeros(
    goal: Goal, term: Term, x: Term, low: float, high: float, *, search: bool = True
) -> list[Term]:
    """Exact zeros strictly inside a range, left to right; those with parameters come last."""
    found = solve(
        goal,
        term,
        x,
        max(low, min(high - 14, -7)) if not isfinite(low) else low,
        high if isfinite(high) else max(low + 14, 7),
    )
    if search and term.free == {x.value} and numeric.program(term):
        near = list(crossings(term, x.value, low, high))
        with suppress(Rejected):
            for turn in crossings(derivative(term, x.value), x.value, low, high):
                height = numeric.at(term, {x.value: turn})
                near += [turn] * bool(height is not None and abs(height) < 1e-30)
        found += [exact for root in near if (exact := recognise(root))]
    placed: dict[float, Term] = {}
    for root in found:
        size = None if root.free else numeric.approximate(root)
        if size is not None and low + 1e-13 * abs(size) < size < high - 1e-13 * abs(size):
            placed.setdefault(float(f"{size:.12e}"), root)
    return [*(placed[size] for size in sorted(placed)), *(root for root in found if root.free)]
