"""The sign of a term with roots and absolute values, from the signs of polynomials alone.

It is right at the generic points of an orthant at which the term is defined and each of `guards`
is 1. The guards say that the radicands are positive.
"""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce

from flint import fmpq, fmpz, fmpz_mpoly_ctx

from workbench.kernel import term as t
from workbench.kernel.errors import require
from workbench.kernel.orthant import Sign, combined, evident_sign
from workbench.kernel.rational import Polynomial, Ratio, Ring
from workbench.kernel.term import Term

MAX_ROOTS = 8
MAX_INDEX = 12
MAX_TERMS = 6_000


class Radicals:
    """The coordinates are terms, which are taken as variables. The `signed` ones are positive."""

    def __init__(self, signed: Sequence[Term], unsigned: Sequence[Term]) -> None:
        coordinates = [*signed, *unsigned]
        self.ring = Ring(len(coordinates) + MAX_ROOTS)
        self.coordinates = {term: self.ring.generator(term) for term in coordinates}
        self.places = [self.ring.places[term] for term in coordinates]
        self.unsigned = self.places[len(signed) :]
        self.forms = fmpz_mpoly_ctx.get(("y", len(coordinates) + 1), "lex")
        self.polynomials: dict[int, Polynomial] = {}
        self.guards: list[Sign] = []
        self._roots: list[tuple[Ratio, int, Polynomial]] = []  # index 0 is for an absolute value

    def read(self, term: Term, known: dict[Term, Ratio]) -> Ratio:
        """The term as a fraction in the coordinates and roots. `known` gives its variables."""
        if term not in known:
            known[term] = self._computed(term, known)
        return known[term]

    def _computed(self, term: Term, known: dict[Term, Ratio]) -> Ratio:
        if term.op == "num":
            return self.ring.constant(term.value)
        require(term.op in ("add", "mul", "pow", "Abs", "Min", "Max"), "the term is not algebraic")
        parts = [self.read(arg, known) for arg in term.args]
        if term.op in ("add", "mul"):
            return reduce(operator.add if term.op == "add" else operator.mul, parts)
        if term.op == "Abs":
            return self._absolute(parts[0].top) / self._absolute(parts[0].bottom)
        if term.op == "pow":
            require(term.args[1].op == "num", "the exponent is no number")
            base, (count, index) = parts[0], term.args[1].value.as_integer_ratio()
            require(index <= MAX_INDEX, "the root is too high")
            for prime, times in fmpz(index).factor():
                for _ in range(times):
                    base = self._root(base, int(prime))
            return base ** int(count)
        best, side = parts[0], 1 if term.op == "Max" else -1
        for part in parts[1:]:
            gap = best - part
            best = (best + part + self._absolute(gap.top) / self._absolute(gap.bottom) * side) / 2
        return best

    def _evident(self, p: Polynomial) -> int:
        is_even = all(e[i] % 2 == 0 for i in self.unsigned for e in p.monoms())
        return evident_sign(p) if is_even else 0

    def _absolute(self, p: Polynomial) -> Ratio:
        whole = Ratio(self.ring, p, self.ring.one)
        sign = self._evident(p)
        return whole * sign if sign or p.is_zero() else self._generator(0, p)

    def _root(self, base: Ratio, index: int) -> Ratio:
        """The root of the absolute value, with whole powers taken out."""
        if base.top.is_zero():
            return base
        scale, factors = base.factors()
        outside = self.ring.constant(Fraction(1, scale.denominator))
        inside = self.ring.constant(scale * scale.denominator**index)
        for prime, count in fmpz(int(scale * scale.denominator**index)).factor_smooth(12):
            whole = int(prime) ** (count // index)
            outside, inside = outside * whole, inside / whole**index
        for factor, count in factors:
            if count // index:
                outside *= self._absolute(factor.top) ** (count // index)
            inside *= factor ** (count % index)
        return outside if inside.top.is_one() else outside * self._generator(index, inside.top)

    def _generator(self, index: int, radicand: Polynomial) -> Ratio:
        for root, *same in self._roots:
            if same == [index, radicand]:
                return root
        require(len(self._roots) < MAX_ROOTS, "there are too many roots")
        sign = self._sign(radicand, len(self._roots))  # which shows too that it is not 0
        self.guards += [sign] * bool(index)
        power = Ratio(self.ring, radicand if index else radicand**2, self.ring.one)
        # A number cannot be a coordinate, so it is free to name the root.
        root = self.ring.root(t.num(len(self._roots)), index or 2, power)
        self._roots.append((root, index, radicand))
        return root

    def linear(self, term: Term) -> list[Fraction]:
        """The weights of the coordinates, and the constant. Ask before any root is read."""
        form = self.read(term, dict(self.coordinates))
        is_linear = form.bottom.is_one() and form.top.total_degree() <= 1
        require(is_linear and not self._roots, "the term is not linear")
        weights = {e.index(1) if any(e) else None: c for e, c in form.top.terms()}
        found = (weights.get(place, fmpq(0)) for place in (*self.places, None))
        return [Fraction(int(weight.p), int(weight.q)) for weight in found]

    def sign(self, form: Ratio) -> Sign:
        return combined(
            "product", *(self._sign(p, len(self._roots)) for p in (form.top, form.bottom))
        )

    def _sign(self, p: Polynomial, count: int) -> Sign:
        """The polynomial has only the first `count` roots. The last of them goes first."""
        p = self.ring.reduce(p)
        require(not p.is_zero(), "a part may vanish throughout")
        if sign := self._evident(p):
            return sign
        require(len(p) <= MAX_TERMS, "the polynomial is too large")
        if not count:
            scale, factors = p.factor()
            odd = (self._of_factor(factor) for factor, times in factors if times % 2)
            return combined("product", 1 if scale > 0 else -1, *odd)
        (root, index, radicand), count = self._roots[count - 1], count - 1
        place = self.ring.places[t.num(count)]
        if not p.degrees()[place]:
            return self._sign(p, count)
        parts = [p // root.top**k % root.top for k in range(index or 2)]
        common = reduce(lambda a, b: a.gcd(b), parts)
        a, b = parts[0] / common, parts[1] / common
        if sum(not part.is_zero() for part in parts) == 1:
            return self._sign(sum(parts), count)
        if not index:
            tests = radicand, a + b * radicand, a - b * radicand
            rest = combined("if", *(self._sign(test, count) for test in tests))
        elif index == 2:
            # Of a and b*root, the larger in size gives the sign.
            first, second = self._sign(a, count), self._sign(b, count)
            larger = 1 if first == second else self._sign(a * a - b * b * radicand, count)
            rest = combined("if", larger, first, second)
        else:
            # The other conjugates come in complex pairs, so the norm has the same sign.
            rest = self._sign((root.top**index - radicand).resultant(p / common, place), count)
        return combined("product", self._sign(common, count), rest)

    def _of_factor(self, p: Polynomial) -> Sign:
        """One more variable, which is positive too, makes the polynomial homogeneous."""
        if sign := self._evident(p):
            return sign
        degree, unit = p.total_degree(), reduce(lambda a, b: a.lcm(b), (c.q for c in p.coeffs()))
        form = self.forms.from_dict(
            {(*(e[i] for i in self.places), degree - sum(e)): (c * unit).p for e, c in p.terms()}
        )
        number = next((k for k, q in self.polynomials.items() if q == form), len(self.polynomials))
        self.polynomials[number] = form
        return "of", number

    def values(self, given: Mapping[Term, Term]) -> dict[Term, Ratio]:
        """What `read` is to know, if these variables equal these terms in the coordinates."""
        plain = dict(self.coordinates)
        kept = {term: form for term, form in plain.items() if term.op == "var"}
        return kept | {x: self.read(value, plain) for x, value in given.items()}
