"""The sign of a function of one variable next to an end of its range, and how far that reaches.

Intervals, Taylor's theorem and a dominant term are tried first. Where all fail, the function is
divided by one of its coefficients and differentiated, which removes a logarithm or an exponential.
The mean value theorem then carries the sign of the simpler function back.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from math import floor, isfinite, prod

from workbench.derived import rules
from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.ball import Ball
from workbench.kernel.binders import between
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.rules.vanishing_order import cofactor_sign
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.families import SINUSOIDS
from workbench.search.methods import bounded_parts
from workbench.search.methods.powers import is_transcendental_power
from workbench.search.numerics import numeric
from workbench.search.numerics.numeric import simplest_between
from workbench.search.prover import Finish, Prover
from workbench.search.reductions import reduce_to
from workbench.search.regrouping import Lemma, conclude, given_lemmas, product_of, restated, sum_of

_HALVINGS = (0, 1, 2, 3, 4, 6, 9, 14, 22, 40)
_DOUBLINGS = (0, 1, 2, 3, 4, 6, 9, 14, 22, 40, 100, 400, 2_000, 20_000)
_MODERATE = 6  # bisection has little to do between the middle and the cuts before this one
_MAX_NESTING = 40
_MAX_MONOMIALS = 400


@dataclass(frozen=True)
class Plan:
    """`sign*f > 0` from the end to cut number `reach`. `prove` takes any form of that goal."""

    f: Term
    sign: int
    reach: int
    prove: Finish

    @property
    def lemma(self) -> Lemma:
        return rel(self.sign * self.f, ">", 0), self.prove


class End:
    """`inward` is 1 at the lower end and -1 at the upper one."""

    def __init__(self, prover: Prover, x: Term, end: Term, other: Term, inward: int) -> None:
        self.prover, self.x, self.end, self.inward = prover, x, end, inward
        self.other = other
        self.cut = other  # the one that the proof uses, once it is chosen
        self.plans: dict[Term, Plan | None] = {}
        self.nesting = 0

    @cached_property
    def inside(self) -> Goal:
        return Goal((), t.TRUE).assume(self._span(self.other))

    @property
    def cuts(self) -> tuple[Term, ...]:
        return _cuts(self.end, self.other, self.inward)

    def _span(self, cut: Term) -> Term:
        low, high = (self.end, cut)[:: self.inward]
        return between(low, self.x, high)

    def near(self, reach: int) -> Goal:
        return Goal((), t.TRUE).assume(self._span(self.cuts[reach]))

    def value(self, f: Term, reach: int) -> Ball | None:
        cut = self.cuts[reach].value
        bits = 512 + 4 * max(cut.numerator.bit_length(), cut.denominator.bit_length())
        return numeric.value(f, {self.x.value: self.cuts[reach]}, bits)

    def seeming_sign(self, f: Term, reach: int = 8) -> int:
        values = (self.value(f, i) for i in range(reach, 3, -1))
        return next((sign for v in values if v is not None and (sign := ball.sign(v))), 0)

    def plan(self, f: Term, *, irreducible: bool = False) -> Plan | None:
        if f not in self.plans and self.nesting < _MAX_NESTING:
            self.prover.tick()
            self.plans[f] = None
            self.nesting += 1
            try:
                self.plans[f] = self._first_plan(
                    f, self.irreducible if irreducible else self.by_factors
                )
            finally:
                self.nesting -= 1
        return self.plans.get(f)

    def _first_plan(self, f: Term, otherwise: Callable[[Term], Plan | None]) -> Plan | None:
        plain = self.by_intervals(f, f)
        if plain and plain.reach < _MODERATE:
            return plain
        for method in (self.by_taylor, otherwise):
            with suppress(Rejected):
                if found := method(f):
                    return found
        return plain

    def _directly(self, f: Term, sign: int, reach: int, then: Finish) -> Plan:
        return Plan(f, sign, reach, lambda goal: restated(self.prover, goal, 1, sign * f, then))

    def _from(self, f: Term, sign: int, form: Term, plans: list[Plan], reach: int = 0) -> Plan:
        """`form` is f, written so that the plans make its sign plain."""
        whole, lemmas = product_of([sign, form]), [plan.lemma for plan in plans]
        reach = max([reach, *(plan.reach for plan in plans)])
        return Plan(f, sign, reach, lambda goal: conclude(self.prover, goal, 1, whole, lemmas))

    def _plain_sign(self, form: Term) -> tuple[int, int] | None:
        if (signs := self.near(9).context.signs(form)) not in ({1}, {-1}):
            return None
        return min(signs), next(i for i in range(10) if self.near(i).context.signs(form) == signs)

    def by_intervals(self, f: Term, form: Term) -> Plan | None:
        found = self._plain_sign(form)
        return found and self._from(f, found[0], form, [], found[1])

    @cached_property
    def centre(self) -> Ball | None:
        return None if self.end.op == "oo" else numeric.value(self.end, bits=320)

    def series(self, f: Term, length: int) -> list[Ball] | None:
        program = numeric.program(f)
        with suppress(Rejected), ball.precision(320, length):
            if program and self.centre is not None:
                return program.taylor(self.x.value, self.centre)
        return None

    def by_taylor(self, f: Term) -> Plan | None:
        for length in (6, 40):
            if not (coefficients := self.series(f, length)):
                return None
            if order := next((j for j, c in enumerate(coefficients) if ball.sign(c)), None):
                break
        else:
            return None
        for reach in range(len(self.cuts)):
            with suppress(Rejected):
                span = self.near(reach).context.range(self.x)
                sign = cofactor_sign(f, self.x.value, self.end, order, span) * self.inward**order
                return self._directly(f, sign, reach, partial(self._touch, order))
        return None

    def _touch(self, order: int, goal: Goal) -> Proof | None:
        return self.prover.by(goal, 1, rules.vanishing_order(self.x, self.end, order))

    def by_factors(self, f: Term) -> Plan | None:
        scale, parts = algebra.factors(self.inside.context, f)
        if scale and len(parts) == 1 and parts[0][1] == 1:
            return self.irreducible(f)
        plans = []
        for factor, _ in parts:
            if not (plan := self.plan(factor, irreducible=True)):
                return None
            plans.append(plan)
        sign = prod(p.sign ** (count % 2) for p, (_, count) in zip(plans, parts, strict=True))
        form = product_of([scale, *(factor**count for factor, count in parts)])
        return self._from(f, sign if scale > 0 else -sign, form, plans) if scale else None

    def irreducible(self, f: Term) -> Plan | None:
        form = normal_form(self.inside.context, f)
        self.prover.charge(1 + len(form.top) / 10, (f, self.end))
        if len(form.top) > _MAX_MONOMIALS:
            return None
        if found := self.by_dominant_term(f, form):
            return found
        singular = [
            a for a in algebra.atoms(form) if a.free and a is not self.x and not self.series(a, 2)
        ]
        if any(map(self._is_sinusoid, singular)):
            return self._bounded(
                f, bounded_parts.without_sinusoids(self.inside, f, self._is_sinusoid)
            )
        methods = (self.by_logarithms, self.by_remainder, self.by_squaring, self.by_slope)
        for method in methods:
            with suppress(Rejected):
                if found := method(f, form, singular):
                    return found
        return None

    def _grows(self, term: Term) -> bool:
        near, far = (self.value(term, reach) for reach in (7, 9))
        return near is not None and far is not None and bool(abs(far) > abs(near) + 1)

    def _is_sinusoid(self, atom: Term) -> bool:
        return atom.op in SINUSOIDS and self._grows(atom.args[0])

    def by_dominant_term(self, f: Term, form: Ratio) -> Plan | None:
        pieces = form.pieces()
        values = [self.value(piece.term(), 7) for _, piece in pieces]
        if len(pieces) < 2 or any(value is None for value in values):
            return None
        lead = pieces[max(range(len(pieces)), key=lambda i: abs(values[i] or 0).mid())][1]  # type: ignore[union-attr]
        ratios = t.add(*(weight * (piece / lead).term() for weight, piece in pieces))
        return self.by_intervals(f, product_of([lead.term(), ratios]))

    def _bounded(self, f: Term, split: bounded_parts.Split | None, sign: int = 0) -> Plan | None:
        """Plan for the bound on f that is nearer to zero."""
        if not split or not (sign := sign or self.seeming_sign(f)):
            return None
        if sign < 0:
            split = split.negated()
        weights = [self.plan(part.weight) for part in split.parts]
        plans = [plan for plan in weights if plan]
        if len(plans) < len(weights):
            return None
        signs = [plan.sign for plan in plans]
        least = algebra.tidy(self.inside, split.least(signs))
        main = self.plan(least) if self.seeming_sign(least) > 0 else None
        positive = self.plan(split.series[0].args[-1]) if split.series else main
        if not (main and positive and main.sign == positive.sign == 1):
            return None
        lemmas = [plan.lemma for plan in (*plans, main)]
        reach = max(plan.reach for plan in (*plans, main, positive))
        return Plan(
            f, sign, reach, lambda goal: split.prove(self.prover, goal, 1, signs, least, lemmas)
        )

    def by_remainder(self, f: Term, form: Ratio, singular: list[Term]) -> Plan | None:
        nodes = [
            n
            for n in bounded_parts.with_series(self.inside, f)
            if n.op != "erfc" and self._grows(n.args[-1])
        ]
        for node in nodes[:1]:
            for count in (0, 1, 2, 3, 5, 8):
                if plan := self._bounded(
                    f, bounded_parts.without_function(self.inside, f, node, count)
                ):
                    return plan
        return None

    def by_logarithms(self, f: Term, form: Ratio, singular: list[Term]) -> Plan | None:
        """Compare two products by their logarithms, where one is a power or a Gamma function."""
        powers = [atom for atom in singular if is_transcendental_power(atom)]
        high = form.top.total_degree() > 12 and len(form.top) == 2
        plain = len(form.top) > 2 or not powers or any(a.op in algebra.PRIMITIVES for a in singular)
        if (
            not high
            and plain
            and all(a.op == "exp" or (a.op == "pow" and not a.args[0].free) for a in powers)
        ):
            return None
        sides = _two_sides(form, powers or singular)
        first, second = (self.plan(side) for side in sides) if sides else (None, None)
        if not (first and second) or first.sign != second.sign:
            return None
        a, b = (algebra.factored(self.inside, plan.sign * plan.f) for plan in (first, second))
        logs = self.plan(algebra.tidy(self.inside, call("log", a) - call("log", b)))
        if not logs:
            return None
        a, b = (a, b)[:: logs.sign]
        lemmas: list[Lemma] = [first.lemma, second.lemma, logs.lemma]
        conditions = "a > 0 and b > 0 and g > 0 and F == a - b and g == log(a) - log(b)"

        def finish(goal: Goal) -> Proof | None:
            return reduce_to(self.prover, goal, 1, conditions, a=a, b=b, g=logs.sign * logs.f)

        reach = max(first.reach, second.reach, logs.reach)
        return Plan(
            f,
            first.sign * logs.sign,
            reach,
            lambda goal: given_lemmas(self.prover, goal, 1, lemmas, finish),
        )

    def by_squaring(self, f: Term, form: Ratio, singular: list[Term]) -> Plan | None:
        """p + q*sqrt(u) is (p^2 - q^2*u)/(p - q*sqrt(u)), and one of the two sums is plain."""
        roots = [atom for atom in singular if atom.op == "pow" and atom.args[1] is t.HALF]
        if not roots or (
            algebra.is_algebraic(roots[0]) and not all(map(algebra.is_algebraic, singular))
        ):
            return None
        weights = algebra.coefficients(form, roots[0]) or []
        if len(weights) != 2:
            return None
        p, q = self.plan(weights[0].term()), self.plan(weights[1].term() * roots[0])
        if not (p and q):
            return None
        if p.sign == q.sign:
            return self._from(f, p.sign, sum_of([p.f, q.f]), [p, q])
        if not (norm := self.plan(algebra.tidy(self.inside, p.f**2 - q.f**2))):
            return None
        conjugate = sum_of([p.f, product_of([-1, q.f])])
        return self._from(f, norm.sign * p.sign, product_of([norm.f, conjugate**-1]), [p, q, norm])

    def _first_with_sign(self, g: Term, sign: int, start: int) -> int | None:
        for reach in range(start, len(self.cuts)):
            if (value := self.value(g, reach)) is None:
                continue
            if ball.sign(value) == sign:
                return reach
            # The last cut takes 80,000 bits, and is for what moves as slowly as a logarithm.
            if reach == len(_DOUBLINGS) - 2 and abs(value) < 1e-200:
                break
        return None

    def by_slope(self, f: Term, form: Ratio, singular: list[Term]) -> Plan | None:
        divisor = self.plan(algebra.pivot(form, singular).term())
        if not divisor:
            return None
        g = f / divisor.f
        if not (slope := self.plan(derivative(g, self.x.value))):
            return None
        # Either g has crossed zero on its way to the end, or its limit there is on this side.
        rising, reach = slope.sign * self.inward, max(slope.reach, divisor.reach)
        crossed = self._first_with_sign(g, -rising, reach)
        sign, anchor = (rising, self.inward) if crossed is None else (-rising, -self.inward)

        def monotone(goal: Goal) -> Proof | None:
            low, high = (self.end, self.cut)[:: self.inward]
            strict = ">=" not in goal.formula.op
            rise = rules.monotone(self.x, low, high, anchor, strict_slope=strict, closed=False)
            return self.prover.by(goal, 1, rise, last=slope.prove)

        quotient = self._directly(g, sign, reach if crossed is None else crossed, monotone)
        return self._from(f, sign * divisor.sign, product_of([divisor.f, g]), [divisor, quotient])


def _two_sides(form: Ratio, atoms: list[Term]) -> tuple[Term, Term] | None:
    """a and b with form = a - b, where each is one power of the first atom times the rest."""
    weights = algebra.coefficients(form, atoms[0]) if atoms else None
    if not weights or len(weights) < 2 or not all(w.top.is_zero() for w in weights[1:-1]):
        return None
    sides = weights[-1], weights[0] * -1
    for side in sides:
        for factor, _ in side.factors()[1]:
            if len(factor.top) > 1 and any(
                a.free and is_transcendental_power(a) for a in algebra.atoms(factor)
            ):
                return None
    return sides[0].term() * atoms[0] ** (len(weights) - 1), sides[1].term()


@lru_cache(maxsize=500)
def _cuts(end: Term, other: Term, inward: int) -> tuple[Term, ...]:
    return tuple(map(t.num, _approaching(end, other, inward)))


def _approaching(end: Term, other: Term, inward: int) -> Iterator[Fraction]:
    """Simple numbers that approach the end."""
    here, there = (numeric.approximate(term) or 0.0 for term in (end, other))
    if end.op == "oo":
        start = floor(-inward * there) + 1 if isfinite(there) else 0
        unit = max(1, abs(start) // 4)
        yield from (Fraction(-inward * (max(start, 0) + unit * 2**k)) for k in _DOUBLINGS)
        return
    width = Fraction(min(abs(there - here) / 2, max(1.0, abs(here) / 4)))
    value = numeric.value(end)
    start = ball.to_fraction(value.mid()) if value is not None else Fraction(here)  # type: ignore[assignment]
    for k in _HALVINGS:
        step = inward * width / 2**k
        yield simplest_between(start + step * Fraction(3, 4), start + step)
