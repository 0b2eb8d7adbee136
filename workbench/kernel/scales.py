"""Limits by expansions in one scale at a time, after Gruntz (On Computing Limits in a Symbolic
Manipulation System, ETH Zürich, 1996).

A term is expanded in powers of exp(h), where the scale h tends to +oo. The coefficients are exact
terms in the variable, so they cancel however deep their own expansions go. Each is defined in the
end and *slow*: O(exp(e*h)) for every e > 0. An O(...) too is meant up to a slow factor. Signs and
limits of coefficients are found in the same way, in slower scales.

Nothing rests on the scale being well chosen. Whatever enters a coefficient is first shown to be
slow, and so is the reciprocal of a coefficient that is taken to lead.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from math import factorial
from typing import TypeVar

from workbench.kernel import asymptotics
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.calculus import derivative, smoothness
from workbench.kernel.context import Context, context
from workbench.kernel.errors import Rejected, require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.memo import remembered
from workbench.kernel.series import UNIT, Arithmetic, Imprecise, Monomial, Series
from workbench.kernel.sorts import REAL
from workbench.kernel.term import ONE, ZERO, Term, call, rel

Answer = TypeVar("Answer")
_LENGTHS = (2, 3, 5, 8)
_MOST_EXPANSIONS = 400
_DEEPEST = 14
_LARGEST = 3_000  # nodes in a coefficient
# A scratch term, for any point between two others.
t.declare("on_the_way", t.taking(REAL, 1, 1, REAL), in_proofs=False)


class _Faster(Exception):
    """The term holds exp(`exponent`), which outgrows every power of the scale's exponential."""

    def __init__(self, exponent: Term) -> None:
        self.exponent = exponent


class Scales:
    """Limits and signs as the variable `name` tends to +oo along the reals."""

    def __init__(self, hypotheses: Context, name: str, parameters: frozenset[str]) -> None:
        self.context, self.name, self.x = hypotheses, name, t.var(name)
        self.far = context((*hypotheses.hypotheses, rel(self.x, ">", 10**9)))
        self.answers: dict[tuple[object, Term], object] = {}
        self.open: list[tuple[object, Term]] = []
        self.budget = _MOST_EXPANSIONS
        self.taken = parameters | {name} | asymptotics.spoken_of(hypotheses)
        self.letters: dict[Term, Term] = {}

    def limit(self, term: Term) -> Term:
        """It may be oo or -oo. Success shows the term defined, if its constant parts are."""
        if self.name not in term.free:
            return term
        return self.ask(term, asymptotics.value_of, InScale.limit_of)

    def sign(self, term: Term) -> int:
        """The eventual sign of a term that is known to be defined."""
        if self.name not in term.free:
            return Arithmetic(self.context, 1).sign(term)
        if len(signs := self.far.signs(term)) == 1:
            return next(iter(signs))
        if term.op == "mul":
            return reduce(lambda sign, factor: sign * self.sign(factor), term.args, 1)
        with suppress(Rejected):
            if term.op == "add" and term.size < 200 and simplify(self.far, term) is ZERO:
                return 0
        return self.ask(term, Expansion.eventual_sign, InScale.eventual_sign)

    def ask(
        self,
        term: Term,
        plainly: Callable[[Expansion, Series], Answer],
        in_scale: Callable[[InScale, Series], Answer],
    ) -> Answer:
        key = in_scale, term
        if key not in self.answers:
            require(key not in self.open and len(self.open) < _DEEPEST, "the scales do not end")
            self.open.append(key)
            try:
                self.answers[key] = self.answer(term, plainly, in_scale)
            finally:
                self.open.pop()
        return self.answers[key]  # type: ignore[return-value]

    def answer(
        self,
        term: Term,
        plainly: Callable[[Expansion, Series], Answer],
        in_scale: Callable[[InScale, Series], Answer],
    ) -> Answer:
        for length in _LENGTHS[:2]:
            with suppress(Rejected):
                expansion = Expansion(self.context, self.name, length)
                return plainly(expansion, expansion.of(term))
        scale, y = call("log", self.x), t.var(t.fresh("y", term.free))
        while self.name not in (lowered := t.replace(term, scale, y)).free:
            term = t.substitute(lowered, {y.value: self.x})  # as log(x) takes all large values
        lengths = list(_LENGTHS)
        while lengths:
            self.budget -= 1
            require(self.budget >= 0, "there are too many scales")
            try:
                series = InScale(self, scale, lengths[0])
                return in_scale(series, series.of(term))
            except _Faster as faster:
                scale, lengths = faster.exponent, list(_LENGTHS)
                require(self.limit(scale) is t.INFINITY, "the scale does not grow")
            except Imprecise:
                lengths.pop(0)
        raise Rejected("the expansion does not settle: it oscillates, or too many terms cancel")

    def tidy(self, term: Term) -> Term:
        """The normal form with each function of the variable as an unknown, so that it stays."""
        require(term.size < _LARGEST, "a coefficient is too large")
        used: dict[str, Term] = {}

        def masked(node: Term) -> Term:
            if self.name not in node.free or node is self.x:
                return node
            if node.op in ("add", "mul") or (node.op == "pow" and t.is_whole(node.args[1])):
                return t.rebuild(node, tuple(map(masked, node.args)))
            if node not in self.letters:
                self.letters[node] = t.var(t.fresh(f"c{len(self.letters)}_", self.taken))
            used[self.letters[node].value] = node
            return self.letters[node]

        return t.substitute(simplify(self.context, masked(term)), used)


class InScale(Expansion):
    """Expands in powers of exp(`scale`), which has the key 1.

    A `rough` expansion takes a function at a large argument by its asymptotic series only.
    """

    def __init__(self, scales: Scales, scale: Term, length: int, *, rough: bool = False) -> None:
        super().__init__(scales.context, scales.name, length)
        self.scales, self.scale, self.rough = scales, scale, rough

    def tidy(self, coefficient: Term) -> Term:
        moves = self.name in coefficient.free
        return self.scales.tidy(coefficient) if moves else super().tidy(coefficient)

    def sign(self, coefficient: Term) -> int:
        return self.scales.sign(coefficient)

    def written(self, monomial: Monomial) -> Term:
        return t.mul(*(self.exponential(power * self.scale) for _, power in monomial))

    def exponential(self, exponent: Term) -> Term:
        exponent = self.tidy(exponent)
        return exponent.args[0] if exponent.op == "log" else self.tidy(call("exp", exponent))

    def rate(self, exponent: Term) -> Term:
        """The k with which exp(exponent - k*scale) and its reciprocal are slow."""
        if self.name not in exponent.free:
            return ZERO
        rate = self.scales.limit(self.tidy(exponent / self.scale))
        if rate.op == "oo":
            raise _Faster(self.tidy(rate.value * exponent))
        rate = self.tidy(rate)
        return rate if self.sign(rate) else ZERO

    def leading(self, s: Series) -> tuple[Monomial, Term, Series]:
        for position, (monomial, c) in enumerate(s.terms):
            if sign := self.sign(c):
                if self.name in c.free and not self.is_plainly_slow(c):
                    require(self.rate(call("log", sign * c)) is ZERO, "a coefficient is too small")
                scale = Series(((self.times(UNIT, monomial, -1), self.tidy(1 / c)),))
                return monomial, c, self.mul(Series(s.terms[position + 1 :], s.error), scale)
        raise (Rejected if s.error is None else Imprecise)("the leading term cancels")

    def is_plainly_slow(self, c: Term) -> bool:
        """Whether the reciprocal of a nonzero coefficient is slow for a plain reason."""
        if c.op == "mul" or (c.op == "pow" and self.name not in c.args[1].free):
            return all(self.name not in arg.free or self.is_plainly_slow(arg) for arg in c.args)
        return c.op == "exp" and self.rate(c.args[0]) is ZERO

    def eventual_sign(self, s: Series) -> int:
        if s.error is None and not any(self.sign(c) for _, c in s.terms):
            return 0
        return self.sign(self.leading(s)[1])

    def limit_of(self, s: Series) -> Term:
        large, c, small = self.parts(s)
        if sign := self.eventual_sign(large):
            return Term("oo", (), sign)
        if not self.vanishes(small):
            raise Imprecise("the remainder does not vanish")
        return self.scales.limit(c)

    def log(self, s: Series) -> Series:
        monomial, c, small = self.leading(s)
        require(self.sign(c) > 0, "the logarithm of a negative number")
        head = t.add(self.logarithm(c), *(power * self.scale for _, power in monomial))
        tail = [t.num((-1) ** j) / (j + 1) for j in range(self.length)]
        return self.taylor([head, *tail], small)

    def logarithm(self, c: Term) -> Term:
        return c.args[0] if c.op == "exp" else call("log", c)

    def exp(self, s: Series) -> Series:
        large, c, small = self.parts(s)
        if sign := self.eventual_sign(large):
            monomial, first, _ = self.leading(large)
            raise _Faster(self.tidy(sign * first * self.written(monomial)))
        rate = self.rate(c)
        monomial = () if rate is ZERO else ((1, rate),)
        head = Series(((monomial, self.exponential(c - rate * self.scale)),))
        weights = [ONE / factorial(j) for j in range(self.length)]
        return self.mul(head, self.taylor(weights, small))

    def compute(self, term: Term) -> Series:
        op, args = term.op, term.args
        if self.name not in term.free or op in ("add", "mul", "remainder"):
            return super().compute(term)
        if op == "var":
            return self.exp(self.constant(call("log", term)))
        if op == "pow" and self.name not in args[1].free:
            return self.power(self.of(args[0]), self.tidy(args[1]))
        if op == "pow":
            return self.exp(self.mul(self.of(args[1]), self.log(self.of(args[0]))))
        require(op in FUNCTIONS, f"{op} cannot be expanded in scales")
        record, inner = FUNCTIONS[op], [self.of(arg) for arg in args]
        if op in ("exp", "log"):
            return (self.exp if op == "exp" else self.log)(inner[0])
        if op == "Abs":
            return self.mul(inner[0], self.constant(t.num(self.eventual_sign(inner[0]))))
        if record.definition:
            return self.of(self.with_constants_defined(record.definition(*args), term))
        require(not any(self.name in arg.free for arg in args[:-1]), f"the order of {op} varies")
        return self.composed(term, inner[-1])

    def composed(self, term: Term, s: Series) -> Series:
        record, point = FUNCTIONS[term.op], self.limit_of(s)
        large, c, small = self.parts(s)
        if point.op == "oo":
            form = record.at_infinity and record.at_infinity(point.value, self.length, *term.args)
            require(form, f"no expansion of {term.op} at infinity is built in")
        else:
            at = record.at_singularity
            form = at and at(self.tidy(point), self.length, *term.args)
        if not form:
            return self.at_smooth_point(term, point, c, small)
        found = self.by_form(form, term)
        if self.rough or "remainder" not in form.ops or large.terms or c is ZERO:
            return found
        if point.op != "oo" or not record.is_analytic or len(found.terms) > 1:
            return found
        return self.at_slow_infinity(term, c, small)

    def slopes(self, term: Term) -> tuple[str, list[Term]]:
        """A new variable, and in it the function and its derivatives."""
        y = t.fresh("y", term.free)
        found = [Term(term.op, (*term.args[:-1], t.var(y)), term.value)]
        while len(found) <= self.length:
            found.append(derivative(found[-1], y))
        return y, found

    def at_smooth_point(self, term: Term, point: Term, c: Term, small: Series) -> Series:
        """Taylor's theorem about c, which tends to a point where all the slopes are bounded."""
        y, slopes = self.slopes(term)
        for condition in {part for slope in slopes for part in smoothness(slope, y)}:
            there = t.substitute(condition, {y: point})
            require(self.context.holds(there), f"{term.op} is not known to be smooth there")
        values = [t.substitute(slope, {y: c}) / factorial(j) for j, slope in enumerate(slopes)]
        return self.taylor(values, small)

    def at_slow_infinity(self, term: Term, c: Term, small: Series) -> Series:
        """Taylor's theorem about a coefficient c that tends to an infinity.

        Each slope has a size that holds from c to c + small, which bounds Lagrange's remainder.
        """
        y, slopes = self.slopes(term)
        rough = InScale(self.scales, self.scale, 2, rough=True)
        between = call("on_the_way", self.scales.x)
        rough.done[between] = self.add(self.constant(c), Series((), small.size))
        total, power = Series(), self.constant(ONE)
        for j, slope in enumerate(slopes):
            if power.size is None:
                break
            size = rough.of(t.substitute(slope, {y: between})).size
            if size is None:
                raise Rejected("a slope has no size")
            value = t.substitute(slope, {y: c}) / factorial(j)
            value *= self.written(self.times(UNIT, size, -1))
            part = self.series([(size, value)]) if j < self.length else Series((), size)
            total, power = self.add(total, self.mul(power, part)), self.mul(power, small)
        return total


@remembered(500)
def limit(hypotheses: Context, term: Term, name: str, point: Term, side: str) -> Term:
    """As `asymptotics.limit`. A limit along the integers is taken along the reals."""
    x = asymptotics.new_name(hypotheses, term, name, point)
    near = t.substitute(term, {name: asymptotics.approach(x, point, side)})
    value = Scales(hypotheses, x, near.free).limit(near)
    return value if value.op == "oo" else simplify(hypotheses, value)
