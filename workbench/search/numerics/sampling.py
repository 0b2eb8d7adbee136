"""Seeded points that satisfy a goal's hypotheses: simple ones first, then edges and far ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice
from math import ceil, floor, inf, isfinite
from random import Random

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.context import FLIPPED, context, difference, linear
from workbench.kernel.goal import Goal
from workbench.kernel.interval import SIGNS
from workbench.kernel.term import Term
from workbench.search.numerics import numeric, roots
from workbench.search.numerics.numeric import Point, simplest_of_ratios

SIMPLE = [
    t.num(Fraction(text))
    for text in [
        "0",
        "1",
        "-1",
        "2",
        "1/2",
        "-2",
        "3",
        "-1/2",
        "4",
        "1/4",
        "-3",
        "3/2",
        "5",
        "1/3",
        "10",
        "3/4",
    ]
]


# Among more variables and hypotheses than this, a try is slow and seldom meets them all.
_LARGE = 16
_TRIES_IF_LARGE = 12
_TRIES_AT_A_GLANCE = 10


@dataclass(frozen=True)
class Bound:
    """`variable op end`, solved from a hypothesis."""

    op: str
    end: Term


@lru_cache(maxsize=5_000)
def bounds(hypotheses: tuple[Term, ...], name: str) -> tuple[Bound, ...]:
    x, found = t.var(name), []
    for hypothesis in hypotheses:
        if hypothesis.op not in t.RELATIONS or name not in hypothesis.free:
            continue
        weights = linear(difference(hypothesis))
        atoms = [atom for atom in weights if name in atom.free]
        if len(atoms) != 1:
            continue
        scale = weights[atoms[0]]
        end = t.add(*(-w / scale * atom for atom, w in weights.items() if atom is not atoms[0]))
        op = hypothesis.op if scale > 0 else FLIPPED[hypothesis.op]
        if atoms[0] is x:
            found.append(Bound(op, end))
        elif atoms[0] in (t.call("Abs", x), x**2) and "<" in op:
            end = end if atoms[0].op == "Abs" else end**t.HALF
            found += [Bound(op, end), Bound(FLIPPED[op], -end)]
    return tuple(found)


class Region:
    """Draws the variables one at a time, each within the bounds that the earlier ones set."""

    def __init__(self, hypotheses: tuple[Term, ...], names: frozenset[str]) -> None:
        self.hypotheses, self.context = hypotheses, context(hypotheses)
        self.solved = self._solutions()
        self.free = sorted(names - self.solved.keys(), key=lambda n: (not self.is_integer(n), n))
        self.names = [*self.free, *self.solved]
        self.testable = [h for h in hypotheses if _can_test(h)]
        self.found: list[Point] = []
        self.fixed_spans: dict[str, tuple[float, float, list[Term]]] = {}
        self.stream = self.draw(Random(0), {})

    def _solutions(self) -> dict[str, list[Term]]:
        """For each equation one variable, with its possible values in the ones before it."""
        solved: dict[str, list[Term]] = {}
        equations = [h for h in self.hypotheses if h.op == "==" and _can_test(h)][:8]
        while equations:
            options = (
                (h, name, values)
                for h in equations
                for name in sorted(h.free, key=partial(self._cost_of_solving, h))
                if (values := self._values(h, name))
                if len(values) == 1 or sum(name in other.free for other in equations) == 1
            )
            if not (found := next(options, None)):
                break
            equation, name, values = found
            equations = [t.substitute(h, {name: values[0]}) for h in equations if h is not equation]
            solved = {name: values, **solved}
        return solved

    def _cost_of_solving(self, equation: Term, name: str) -> tuple[bool, bool, int, str]:
        limits = sum(name in h.free for h in self.hypotheses if h.op != "==")
        return self.is_integer(name), self._is_nonlinear(equation, name), limits, name

    def _is_nonlinear(self, equation: Term, name: str) -> bool:
        return not bounds((equation,), name)

    def _values(self, equation: Term, name: str) -> list[Term]:
        if not self._is_nonlinear(equation, name):
            return [bounds((equation,), name)[0].end]
        return roots.solutions(Goal((), t.TRUE), equation, t.var(name))[:4]

    def completed(self, point: Point) -> list[Point]:
        """The points of the region that agree with this one in the free variables."""
        found = [point]
        for name, values in self.solved.items():
            found = [{**p, name: _tidy(t.substitute(v, p))} for p in found for v in values]
        return [p for p in found if self.contains(p)]

    def is_integer(self, name: str) -> bool:
        return t.var(name) in self.context.integers

    def contains(self, point: Point) -> bool:
        return all(numeric.truth(h, point) for h in self.testable)

    def points(self, count: int) -> list[Point]:
        self.found += islice(self.stream, max(0, count - len(self.found)))
        return self.found[:count]

    def span(self, name: str, point: Point) -> tuple[float, float, list[Term]]:
        """Approximate ends for a variable, and the exact ends that the hypotheses name."""
        limits = bounds(self.hypotheses, name)
        if any(bound.end.free for bound in limits):
            return self._span(name, limits, point)
        if name not in self.fixed_spans:
            self.fixed_spans[name] = self._span(name, limits, {})
        return self.fixed_spans[name]

    def _span(
        self, name: str, limits: tuple[Bound, ...], point: Point
    ) -> tuple[float, float, list[Term]]:
        low, high = (float(end) for end in self.context.range(t.var(name)))
        exact = []
        for bound in limits:
            if bound.op != "!=" and bound.end.free <= point.keys():
                end = t.substitute(bound.end, point)
                if (size := numeric.approximate(end)) is not None:
                    low = low if "<" in bound.op else max(low, size)
                    high = high if ">" in bound.op else min(high, size)
                    exact += [end] * (bound.op not in ("<", ">"))
        return low, high, exact

    def draw(
        self, random: Random, favourites: Mapping[str, Sequence[Term]], tries: int = 150
    ) -> Iterator[Point]:
        """Ends after so many tries in a row that give nothing new."""
        seen, misses, turn = set(), 0, 0
        is_large = len(self.free) + len(self.testable) > _LARGE
        while misses < (tries if self.free else 1):
            if is_large and turn > _TRIES_IF_LARGE + 3 * len(self.found):
                return
            point: dict[str, Term] = {}
            for name in self.free:
                point[name] = self._pick(name, point, random, turn, favourites.get(name, ()))
            key, turn, misses = tuple(point.values()), turn + 1, misses + 1
            if key not in seen:
                seen.add(key)
                for whole in self.completed(point)[:: random.choice((1, -1)) if self.solved else 1][
                    :2
                ]:
                    misses = 0 if self.free else 1
                    yield whole

    def _pick(
        self, name: str, point: Point, random: Random, turn: int, extra: Sequence[Term]
    ) -> Term:
        low, high, exact = self.span(name, point)
        whole, style = self.is_integer(name), random.random()
        if low == high and exact:
            return exact[-1]
        if turn < 6 or style < (0.5 if extra else 0.25):
            plain = _simple_between(low, high, whole)
            choices = [*plain[:2], *exact, *plain[2:]]
            if choices and turn < 6:
                return choices[
                    turn % len(choices)
                    if len(self.names) == 1
                    else random.randint(0, turn) % len(choices)
                ]
            if choices or extra:
                return random.choice([*choices[:8], *extra, *extra, *list(point.values())[-2:]])
        return t.num(_number(low, high, whole, random))


@lru_cache(maxsize=2_000)
def _simple_between(low: float, high: float, whole: bool) -> list[Term]:
    """Cached, since comparing a fraction with a float is slow."""
    return [s for s in SIMPLE if low <= s.value <= high and (not whole or t.is_whole(s))]


def _tidy(value: Term) -> Term:
    """A rational value as a number."""
    size = None if value.op == "num" else numeric.value(value)
    if size is not None and abs(size) < 1e9:
        guess = t.num(Fraction(float(size.mid())).limit_denominator(10**6))
        if numeric.sign(value - guess) == 0:
            return guess
    return value


def _number(low: float, high: float, whole: bool, random: Random) -> Fraction:
    scale = 10 ** (random.uniform(-0.7, 1.1) if random.random() < 0.6 else random.uniform(-4, 4))
    if isfinite(high - low):
        share = random.random() if random.random() < 0.6 else 10 ** random.uniform(-5, -0.5)
        start, step = (
            (low, share * (high - low)) if random.random() < 0.5 else (high, share * (low - high))
        )
    elif (low < 0 < high and random.random() < 0.5) or (low, high) == (-inf, inf):
        start, step = 0.0, scale * random.choice((-1, 1))
    else:
        start, step = (
            (low, scale * max(1, abs(low) / 4))
            if isfinite(low)
            else (high, -scale * max(1, abs(high) / 4))
        )
    if not isfinite(start + step):
        return Fraction(0)
    if whole:
        return Fraction((floor if step > 0 else ceil)(start + step))
    # The last 32nd of the step, in integers, since `Fraction` is slow.
    (a, b), (c, d) = start.as_integer_ratio(), step.as_integer_ratio()
    first, last = sorted((32 * a * d + 31 * c * b, 32 * (a * d + c * b)))
    return simplest_of_ratios(first, 32 * b * d, last, 32 * b * d)


def _can_test(formula: Term) -> bool:
    if formula.op in t.FORMULAS:
        return all(map(_can_test, formula.args))
    return numeric.program(formula) is not None


@lru_cache(maxsize=2_000)
def region(hypotheses: tuple[Term, ...], names: frozenset[str]) -> Region:
    return Region(hypotheses, names)


def points(goal: Goal, count: int = 24) -> list[Point]:
    return region(goal.hypotheses, goal.names).points(count)


def signs(goal: Goal, term: Term, count: int = 24) -> set[int]:
    """The signs that a term was seen to take under the goal's hypotheses."""
    if numeric.program(term) is None:
        return set()
    where = region(goal.hypotheses, goal.names | term.free).points(count) if term.free else [{}]
    return {sign for point in where if (sign := numeric.sign(term, point)) is not None}


def steady_sign(goal: Goal, term: Term) -> int:
    """1 or -1 if the term seems never to have the other sign, and otherwise 0."""
    seen = signs(goal, term) - {0}
    return seen.pop() if len(seen) == 1 else 0


def first_sign(goal: Goal, term: Term) -> int:
    """The first sign that is seen in a short look, or 0. The hypotheses may well have no point."""
    where = region(goal.hypotheses, goal.names | term.free)
    found = where.found or where.draw(Random(0), {}, _TRIES_AT_A_GLANCE)
    return next(filter(None, (numeric.sign(term, point) for point in islice(found, 8))), 0)


def varies_with(goal: Goal, term: Term, x: Term) -> bool:
    """Whether a term was seen to differ at two points that differ only in x."""
    where = region(goal.hypotheses, goal.names | term.free | x.free)
    found = where.points(4) if numeric.program(term) else []
    if not found or (first := numeric.value(term, found[-1])) is None:
        return False
    moved = ({**found[-1], x.value: other[x.value]} for other in found[:-1])
    values = (numeric.value(term, point) for point in moved if where.contains(point))
    return any(value is not None and not value.overlaps(first) for value in values)


def seems_false(goal: Goal) -> bool:
    """Whether a relation clearly fails at a sample point."""
    is_numerical = goal.formula.op in t.RELATIONS and not goal.formula.kinds
    if not is_numerical or numeric.program(f := difference(goal.formula)) is None:
        return False
    for point in points(goal, 24 if f.size < 2_000 else 3):
        result = numeric.value(f, point)
        if result is not None and ball.sign(result) not in (None, *SIGNS[goal.formula.op]):
            return True
    return False


def extent(goal: Goal, x: Term) -> tuple[Bound, Bound]:
    """The tightest ends that the hypotheses give x, free of x. They may be infinite."""
    ends = []
    for direction, default in ((">", t.MINUS_INFINITY), ("<", t.INFINITY)):
        best = Bound(direction, default)
        for bound in bounds(goal.hypotheses, x.value):
            if direction in bound.op:
                gain = {1} if best.end.op == "oo" else signs(goal, bound.end - best.end)
                gain = gain if direction == ">" or best.end.op == "oo" else {-s for s in gain}
                if gain - {0} == {1} or (gain == {0} and "=" not in bound.op):
                    best = bound
        if best.end.op == "oo":
            end = goal.context.range(x)[direction == "<"]
            if abs(end) < 10**9:
                rounded = floor(float(end) * 8) if direction == ">" else ceil(float(end) * 8)
                best = Bound(direction + "=", t.num(Fraction(rounded, 8)))
        if best.end.op == "num" and x in goal.context.integers:
            best = Bound(
                direction + "=", t.num(ball.to_fraction(goal.context.range(x)[direction == "<"]))
            )
        excluded = any(b.op == "!=" and b.end is best.end for b in bounds(goal.hypotheses, x.value))
        ends.append(Bound(direction, best.end) if excluded else best)
    return ends[0], ends[1]
