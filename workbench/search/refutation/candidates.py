"""Points at which a claim may fail, roughly from simplest to most contrived."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import isfinite
from random import Random

from workbench.derived.traits import PERIODIC
from workbench.kernel import ball, smt
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, RANGES
from workbench.kernel.context import difference
from workbench.kernel.domains import domain
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import PI, Term, call
from workbench.search import algebra
from workbench.search.families import BRANCHING_AT_ZERO
from workbench.search.numerics import numeric, optimise, roots, sampling, z3_models
from workbench.search.numerics.numeric import Point
from workbench.search.numerics.sampling import Region
from workbench.search.prover import may_stall_z3

_MOST_DIGITS = 300  # A float holds no larger number.


def complexity(point: Point) -> tuple[float, float]:
    """Short values first, and of those the small and positive."""
    sizes = [_size(value) for value in point.values()]
    return sum([length for length, _ in sizes]), sum([size for _, size in sizes])


@lru_cache(maxsize=5_000)
def _size(value: Term) -> tuple[float, float]:
    length = 0.0
    for node in t.subterms(value):
        top, bottom = node.value.as_integer_ratio() if node.op == "num" else (0, 0)
        length += (abs(top) + bottom).bit_length() + (top < 0) / 2 + (bottom > 1) if bottom else 2
    return length, abs(numeric.approximate(value) or 0)


def simple(goal: Goal, count: int) -> list[Point]:
    region = sampling.region(goal.hypotheses, goal.names)
    found = list(region.points(count))
    # With several variables, the sides most often meet where all are 1.
    for value in sampling.SIMPLE if len(region.names) == 1 else (t.ONE,):
        if (point := dict.fromkeys(region.names, value)) not in found and region.contains(point):
            found.append(point)
    return sorted(found, key=complexity)


def _critical_terms(formula: Term) -> Iterator[Term]:
    """Terms whose zeros are holes, kinks, or places where the sides meet."""
    for node in t.subterms(formula, enter_binders=True):
        if node.op in BRANCHING_AT_ZERO:
            yield node.args[0]
        elif node.op in t.RELATIONS:
            yield difference(node)
        elif node.op in RANGES and "oo" not in (node.args[1].op, node.args[2].op):
            yield node.args[2] - node.args[1]
        elif node.op not in (*BINDERS, "lambda", "Piecewise"):
            yield from (
                difference(part) for part in t.subterms(domain(node)) if part.op in t.RELATIONS
            )


def special(goal: Goal) -> Iterator[Point]:
    """Points with one variable at a zero of a critical term, or at a far or tiny value."""
    region = sampling.region(goal.hypotheses, goal.names)
    terms = [
        u
        for u in dict.fromkeys(_critical_terms(t.both(goal.formula, *goal.hypotheses)))
        if u.free and u.free <= goal.names and u.size < 400
    ]
    bases = sorted(region.points(6), key=complexity)[:3] or [
        dict.fromkeys(region.names, value) for value in sampling.SIMPLE[:3]
    ]
    for base in bases if len(region.names) > 1 else bases[:1]:
        for name in region.names:
            others, (low, high, _) = (
                {n: v for n, v in base.items() if n != name},
                region.span(name, {}),
            )
            bare = Goal((), t.TRUE)
            for term in (t.substitute(u, others) for u in terms[:20] if name in u.free):
                for zero in roots.zeros(
                    bare, term, t.var(name), low - 1e-9, high + 1e-9, search=len(region.names) == 1
                )[:8]:
                    if region.contains(point := {**base, name: zero}):
                        yield point


def far(goal: Goal) -> Iterator[Point]:
    """Powers of ten from the ends and from 0, and integers where a constant is nearly rational."""
    region = sampling.region(goal.hypotheses, goal.names)
    for base in sorted(region.points(6), key=complexity)[: 2 if len(region.names) > 1 else 1]:
        for name in region.free:
            ends = [
                b.end
                for b in sampling.extent(goal, t.var(name))
                if not b.end.free and b.end.op != "oo"
            ]
            powers = [10**k for k in (*range(1, 21), 25, 30, 40, 50, 100, 200, 400, 1000)]
            values = [t.num(side * size) for size in powers for side in (1, -1)]
            if region.is_integer(name):
                values += map(t.num, _near_rational(goal.formula))
            else:
                values += [
                    end + Fraction(side, size)
                    for size in powers
                    for end in (*ends, t.ZERO)
                    for side in (1, -1)
                ]
                values += [PI / 2, PI, 2 * PI, t.E, PI / 4, t.ONE / 101]
            yield from (p for value in values for p in region.completed({**base, name: value}))


def scaled(goal: Goal) -> Iterator[Point]:
    """Simple points with every variable made larger, or smaller, by one factor."""
    region = sampling.region(goal.hypotheses, goal.names)
    bases = sorted(region.points(24), key=complexity)[:12] if len(region.free) > 1 else []
    for size in (10, 100, 1_000, 10**6, 10**20):
        for base, factor in product(bases, (t.num(size), t.ONE / size)):
            yield from region.completed({name: value * factor for name, value in base.items()})


def _near_rational(formula: Term) -> list[int]:
    constants = [n for n in t.subterms(formula) if not n.free and n.op not in ("num", *t.FORMULAS)]
    constants += [PI / 2] * bool(formula.ops & PERIODIC)
    found: set[int] = set()
    for constant in constants[:4]:
        value = numeric.value(constant)
        if value is None or not 1e-9 < abs(value) < 1e9:
            continue
        for scale in (1, 2, Fraction(1, 2)):
            exact = ball.to_fraction(value.mid()) * scale
            rest, top, bottom = exact, (0, 1), (1, 0)
            while bottom[1] < 10**20 and rest:
                whole = rest.__floor__()
                top, bottom = (
                    (top[1], whole * top[1] + top[0]),
                    (bottom[1], whole * bottom[1] + bottom[0]),
                )
                found |= {abs(top[1]), bottom[1]}
                rest = 1 / (rest - whole) if rest != whole else Fraction(0)
    return sorted(found)


def many(goal: Goal, count: int) -> Iterator[Point]:
    region = sampling.region(goal.hypotheses, goal.names)
    if len(region.names) == 1 and region.is_integer(name := region.names[0]):
        low, high, _ = region.span(name, {})
        start = int(low) if isfinite(low) else int(min(high - count, -count // 2))
        yield from (
            p for n in range(start, start + count) if region.contains(p := {name: t.num(n)})
        )
    yield from islice(region.draw(Random(1), {}), count)


def z3_values(goal: Goal, effort: int) -> dict[str, Fraction] | None:
    """z3's model of the negated goal, with its algebraic numbers to 70 places."""
    if any(map(may_stall_z3, (goal.formula, *goal.hypotheses))):
        return None
    integers = bool(goal.context.integers)
    script = smt.Script(goal.context.is_integer, integers=integers)
    for formula in (*goal.hypotheses, t.negate(goal.formula)):
        script.assume(formula)
    names = sorted(goal.names)
    asked = [script.value(t.var(name)) for name in names]
    options = "(set-option :pp.decimal true)(set-option :pp.decimal_precision 70)"
    answer = z3_models.values(script.finish(), effort, smt.TACTICS[integers], asked, options)
    numbers = re.findall(r"(\(-\s+)?(\d+\.?\d*)\??", answer or "")
    if answer is None or len(numbers) != len(names):
        return None
    if any(len(digits) > _MOST_DIGITS for _, digits in numbers):
        return None
    pairs = zip(names, numbers, strict=True)
    return {name: Fraction(digits) * (-1 if minus else 1) for name, (minus, digits) in pairs}


def from_z3(goal: Goal, effort: int) -> Iterator[Point]:
    """z3's model, with its algebraic numbers recognised where they can be."""
    if (values := z3_values(goal, effort)) is not None:
        region = sampling.region(goal.hypotheses, goal.names)
        found = (*optimise.simplifications(values), *optimise.recognised(values))
        yield from (whole for point in found for whole in region.completed(point))


def dips(goal: Goal, margin: Term, starts: int, tick: Callable[[], None]) -> Iterator[Point]:
    """Local minima of the margin by which an inequality holds."""
    region: Region = sampling.region(goal.hypotheses, goal.names)
    sides = [call("Abs", side) for side in algebra.addends(margin)]
    with suppress(Rejected):
        for f in (margin, margin / t.add(*sides)):
            for height, numbers in optimise.minima(
                f, region, region.points(30 * starts), starts, tick
            ):
                if height > 1e-6:
                    continue
                numbers = numbers if height < 0 else optimise.polish(margin, region, numbers)
                found = (*optimise.simplifications(numbers), *optimise.recognised(numbers))
                yield from (whole for point in found for whole in region.completed(point))


def narrow_dips(goal: Goal, margin: Term, boxes: int, tick: Callable[[], None]) -> Iterator[Point]:
    """Dips too narrow for a sample to meet, which intervals still show."""
    region = sampling.region(goal.hypotheses, goal.names)
    with suppress(Rejected):
        for numbers in islice(optimise.by_branching(margin, region, boxes, tick), 2):
            yield from filter(region.contains, optimise.simplifications(numbers))


def near(goal: Goal, rough: Mapping[str, float]) -> Iterator[Point]:
    """Roundings of a point, the coarsest first, that meet the hypotheses and break the formula."""
    for base in sampling.points(goal, 1):
        for places in (0, 1, 2, 3, 4, 6, 9, 12):
            rounded = {name: t.num(round(Fraction(x), places)) for name, x in rough.items()}
            point = {name: rounded.get(name, value) for name, value in base.items()}
            if numeric.truth(goal.formula, point) is False:
                if all(numeric.truth(h, point) for h in goal.hypotheses):
                    yield point
