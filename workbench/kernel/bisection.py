"""Cover a box by smaller ones, on each of which a function has the wanted sign."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from flint import arb, ctx

from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.ball import Ball, Program
from workbench.kernel.calculus import derivative, smoothness
from workbench.kernel.context import Context
from workbench.kernel.errors import Rejected, require
from workbench.kernel.interval import ENTIRE, INF, SIGNS, Enclosures, Interval
from workbench.kernel.term import Term

Box = dict[Term, Interval]
Point = dict[Term, Ball]


class FailsAt(Rejected):
    """An inequality fails at `point`, though that may break a hypothesis."""

    def __init__(self, point: dict[str, float]) -> None:
        super().__init__("the inequality fails in the box")
        self.point = point


class Bisection:
    """Shows `f op 0` at the points of the context where f is defined."""

    def __init__(self, context: Context, f: Term, op: str) -> None:
        self.context = context
        self.f, self.wanted = (-f, SIGNS[op.replace("<", ">")]) if "<" in op else (f, SIGNS[op])
        self.variables = [t.var(name) for name in sorted(f.free)]
        # Bounds on anything but variables and constants hold on the context, not on a whole box.
        self.fixed = {k: v for k, v in context.known.items() if k.op == "var" or not k.free}
        self.constraints = [
            h
            for h in context.hypotheses
            if h.free & f.free and h.op != "integer" and h.size < 200
            if len(h.free) > 1 or not any(side.op == "var" for side in h.args)
        ]
        self.points: list[Point] = []

    def suggest(self, coordinates: Sequence[Term]) -> None:
        """Take points at which to try tangent planes. Any points are safe."""
        require(all(c.op == "num" for c in coordinates), "a coordinate is not a number")
        values, size = [ball.from_fraction(c.value).mid() for c in coordinates], len(self.variables)
        require(not values or (size and len(values) % size == 0), "a point lacks a coordinate")
        for start in range(0, len(values), size or 1):
            self.points.append(dict(zip(self.variables, values[start:], strict=False)))

    @cached_property
    def program(self) -> Program | None:
        with suppress(Rejected):
            return Program(self.f)
        return None

    @cached_property
    def gradient(self) -> list[Term]:
        return [derivative(self.f, x.value) for x in self.variables]

    @cached_property
    def conditions(self) -> dict[bool, Term]:
        """What makes f Lipschitz (True) or smooth (False) on a box."""
        found = dict.fromkeys((True, False), t.FALSE)
        with suppress(Rejected):
            for kinks in found:
                lists = (smoothness(self.f, x.value, allow_kinks=kinks) for x in self.variables)
                found[kinks] = t.both(
                    *{c: 0 for cs in lists for c in cs if c.free or c.op != "defined"}
                )
        return found

    @cached_property
    def smooth_twice(self) -> Term:
        """What makes the formula for the Hessian right on a box."""
        with suppress(Rejected):
            lists = (smoothness(g, x.value) for g in self.gradient for x in self.variables)
            return t.both(self.conditions[False], *{c: 0 for cs in lists for c in cs if c.free})
        return t.FALSE

    def on(self, box: Box) -> Enclosures:
        return Enclosures({**self.fixed, **box})

    def fine(self, values: Interval) -> bool:
        return interval.signs(values) <= self.wanted

    def cover(self, budget: int) -> None:
        stack = [({x: self.context.range(x) for x in self.variables}, 0)]
        while stack:
            box, depth = stack.pop()
            budget -= 1
            require(budget >= 0 and depth < ctx.prec * max(1, len(box)), "the boxes do not close")
            stack += [(part, depth + 1) for part in self.refine(box, depth)]

    def refine(self, box: Box, depth: int) -> list[Box]:
        """Boxes that are enough to cover instead of this one."""
        enclosures = self.on(box)
        truths = [enclosures.truth(constraint) for constraint in self.constraints]
        if False in truths or self.fine(enclosures(self.f)):
            return []
        free = [x for x in box if box[x][0] < box[x][1]]
        require(free, "the inequality is not confirmed at a point")
        weights = {x: _width(box[x]) for x in free}
        if not all(interval.is_bounded(ends) for ends in box.values()):
            return self.halves(
                box, max(free, key=lambda x: (weights[x] if depth % 2 else -weights[x], x.value))
            )
        centre = {x: clamp(((ends[0] + ends[1]) / 2).mid(), ends) for x, ends in box.items()}
        if len(box) == 1 and (values := self.taylor(box, centre)) is not None:
            return [] if self.fine(values) else self.halves(box, free[0])
        at_centre = self.on({x: (c, c) for x, c in centre.items()})
        value = at_centre(self.f)
        self.give_up_if_false(value, all(truths))
        if enclosures.truth(self.conditions[True]):
            slopes = dict(zip(box, map(enclosures, self.gradient), strict=True))
            if self.fine(_tangent(value, slopes, box, centre)):
                return []
            # A monotone function is least on a face, but the face may break a constraint.
            face = {x: _lowest_face(box[x], slopes[x]) for x in box}
            if -1 not in self.wanted and any(not face[x][0] < face[x][1] for x in free):
                if all(truths):
                    return [face]
                if self.fine(self.on(face)(self.f)):
                    return []
            if depth >= 2 * len(box):
                for point in self.tangent_points(box, enclosures, centre):
                    if self.is_above_tangent(box, point) and self.is_convex(box, enclosures):
                        return []
            if all(interval.is_bounded(slope) for slope in slopes.values()) and all(truths):
                weights = {
                    x: (w * interval.magnitude(slopes[x])[1]).upper() for x, w in weights.items()
                }
        return self.halves(box, max(free, key=lambda x: weights[x]))

    def give_up_if_false(self, value: Interval, unconstrained: bool) -> None:
        real = not any(x in self.context.integers for x in self.variables)
        hopeless = real and unconstrained and not interval.signs(value) & self.wanted
        require(not hopeless, "the inequality fails in the box")

    def taylor(self, box: Box, centre: Point) -> Interval | None:
        """The range in one variable, by Taylor's formula with Lagrange's remainder."""
        ((x, (low, high)),) = box.items()
        try:
            if self.program is None:
                return None
            remainder = self.program.taylor(x.value, low.union(high))[-1]
            head, *rest = [*self.program.taylor(x.value, centre[x])[:-1], remainder]
        except Rejected:
            return None
        self.give_up_if_false(interval.around(head), not self.constraints)
        radius, total = (high - centre[x]).max(centre[x] - low).upper(), interval.around(head)
        for j, coefficient in enumerate(rest, 1):
            reach = (radius**j).upper()
            step = (-reach if j % 2 else arb(0), reach)
            total = interval.add(total, interval.mul(interval.around(coefficient), step))
        return total

    def tangent_points(self, box: Box, whole: Enclosures, centre: Point) -> Iterator[Point]:
        """Points of the box. A convex function lies above its tangent plane at any of them."""
        return (p for p in self.points if all(box[x][0] <= p[x] <= box[x][1] for x in box))

    def is_above_tangent(self, box: Box, point: Point) -> bool:
        """Whether the tangent plane at the point has the wanted sign on the box."""
        here = self.on({x: (c, c) for x, c in point.items()})
        slopes = dict(zip(box, map(here, self.gradient), strict=True))
        return self.fine(_tangent(here(self.f), slopes, box, point))

    def is_convex(self, box: Box, whole: Enclosures) -> bool:
        if -1 in self.wanted or not whole.truth(self.smooth_twice):
            return False
        rows = self.hessian([x for x in box if box[x][0] < box[x][1]])
        return _is_positive_definite([[interval.as_ball(whole(h)) for h in row] for row in rows])

    def hessian(self, variables: list[Term]) -> list[list[Term]]:
        slopes = (derivative(self.f, x.value) for x in variables)
        return [[derivative(slope, y.value) for y in variables] for slope in slopes]

    def halves(self, box: Box, x: Term) -> list[Box]:
        low, high = box[x]
        if low < 0 < high and not interval.is_bounded(box[x]):
            cut = arb(0)
        elif not interval.is_bounded(box[x]):
            cut = (4 * low + 1 if high == INF else 4 * high - 1).mid()
            require(abs(cut) < 2**80, "the tail is not bounded away from zero")
        else:
            cut = ((low * high).sqrt() if low > 0 and high > 64 * low else (low + high) / 2).mid()
        ends = (cut, cut)
        if x in self.context.integers:
            ends = cut.floor().upper(), (cut.floor() + 1).lower()
        require(low <= ends[0] < high and low < ends[1] <= high, "the box is too small to split")
        return [box | {x: (ends[1], high)}, box | {x: (low, ends[0])}]


def clamp(x: Ball, ends: Interval) -> Ball:
    """Rounding can put even a midpoint outside, where nothing is known of the slopes."""
    return x if ends[0] <= x <= ends[1] else ends[1] if x > ends[1] else ends[0]


def _width(ends: Interval) -> Ball:
    """A length by which to choose the variable to split. Tails count by where they start."""
    if interval.is_bounded(ends):
        return (ends[1] - ends[0]).upper()
    return (4 + interval.magnitude(ends)[0]).upper() if ends != ENTIRE else INF


def _tangent(value: Interval, slopes: Box, box: Box, point: Point) -> Interval:
    for x, (low, high) in box.items():
        step = (low - point[x]).lower(), (high - point[x]).upper()
        value = interval.add(value, interval.mul(slopes[x], step))
    return value


def _lowest_face(ends: Interval, slope: Interval) -> Interval:
    return (ends[0], ends[0]) if slope[0] >= 0 else (ends[1], ends[1]) if slope[1] <= 0 else ends


def _is_positive_definite(rows: list[list[Ball]]) -> bool:
    """Whether every symmetric matrix in these balls is: elimination has positive pivots."""
    while rows:
        (pivot, *first), *rest = rows
        if not pivot > 0:
            return False
        rows = [
            [a - row[0] * b / pivot for a, b in zip(row[1:], first, strict=True)] for row in rest
        ]
    return True
