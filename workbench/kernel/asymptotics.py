"""Expansions of terms near a point, and the limits that they give.

An expansion that succeeds also shows that the term is defined near the point, provided that its
parts without the variable are defined: `constant_parts` lists them for the caller to prove.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from math import factorial
from typing import TypeVar

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.calculus import derivative, smoothness
from workbench.kernel.context import Context, context
from workbench.kernel.domains import domain
from workbench.kernel.errors import Rejected, require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.memo import remembered
from workbench.kernel.series import UNIT, VARIABLE, Arithmetic, Imprecise, Monomial, Series
from workbench.kernel.sorts import REAL
from workbench.kernel.term import ONE, ZERO, Term, call

Answer = TypeVar("Answer")
LENGTHS = (2, 4, 8, 14)
_ARITHMETIC = {"num", "var", "add", "mul", "pow"}
# Scratch terms: one of at most its argument's size, and one that tends to 0 as its argument grows.
for _op in ("remainder", "null"):
    t.declare(_op, t.taking(REAL, 1, 1, REAL), in_proofs=False)
# Finitely many terms that tend to 0 are O(1/g) for some g that grows more slowly than any key.
_SLOWEST: Monomial = ((10**9, -ONE),)


def of_size(bound: Term) -> Term:
    """A remainder of at most this size, for use inside an expansion."""
    return call("remainder", bound)


class Expansion(Arithmetic):
    """Expands terms as the variable `name` tends to +oo."""

    def __init__(self, hypotheses: Context, name: str, length: int) -> None:
        super().__init__(hypotheses, length)
        self.name = name
        self.done: dict[Term, Series] = {}

    def of(self, term: Term) -> Series:
        if term not in self.done:
            self.done[term] = self.compute(term)
        return self.done[term]

    def compute(self, term: Term) -> Series:
        op, args = term.op, term.args
        if self.name not in term.free:
            return self.constant(term)
        if op == "var":
            return Series(((VARIABLE, ONE),))
        if op in ("add", "mul"):
            parts = [self.of(arg) for arg in args]
            return self.add(*parts) if op == "add" else reduce(self.mul, parts)
        require(op not in BINDERS, f"{op} cannot be expanded before it is evaluated")
        inner = [self.of(arg) for arg in args]
        if op == "pow":
            return self.raised(*args)
        if op in ("remainder", "null"):
            return Series((), _SLOWEST if op == "null" else inner[0].size)
        record = FUNCTIONS.get(op)
        own: Series | None = record.expansion(self, *args) if record and record.expansion else None
        if own is not None:
            return own
        if record and record.definition:
            return self.of(self.with_constants_defined(record.definition(*args), term))
        require(not any(self.name in arg.free for arg in args[:-1]), f"the order of {op} varies")
        return self.composed(term, inner[-1])

    def with_constants_defined(self, definition: Term, term: Term) -> Term:
        """A definition can bring in constants that callers never see: gamma(b) in beta(x, b)."""
        for part in constant_parts(definition, self.name):
            for node in set(t.subterms(part)).difference(t.subterms(term)):
                require(self.context.holds(domain(node)), "a constant may be undefined")
        return definition

    def by_form(self, form: Term, term: Term) -> Series:
        """A function by its form at infinity or a singularity, which takes any parameters."""
        for condition in t.conjuncts(domain(term)):
            is_met = self.name in condition.free or self.context.holds(condition)
            require(is_met, f"a parameter of {term.op} may be out of range")
        return self.of(self.with_constants_defined(form, term))

    def raised(self, base: Term, exponent: Term) -> Series:
        if self.name not in exponent.free:
            s = self.of(base)
            if base.op == "Abs" and not s.terms and s.error is not None:
                if self.context.sign(exponent) == 1:
                    return Series((), self.times(UNIT, s.error, self.tidy(exponent)))
            return self.power(s, self.tidy(exponent))
        if self.of(base).size is None and self.eventual_sign(self.of(exponent)) > 0:
            return Series()
        if self.eventual_sign(self.of(base)) < 0 and self.context.is_integer(exponent):
            return Series((), self.of((-base) ** exponent).size)
        return self.exp(self.mul(self.of(exponent), self.log(self.of(base))))

    def composed(self, term: Term, s: Series) -> Series:
        """A function of the series s: by its record at infinity or a singularity, else Taylor's."""
        op, record = term.op, FUNCTIONS.get(term.op)
        large, c, small = self.parts(s)
        if large.terms:
            self.leading(large)
            side, far = self.eventual_sign(large), record.at_infinity if record else None
            if not far or (form := far(side, self.length, *term.args)) is None:
                raise Rejected(f"no expansion of {op} at {'-' * (side < 0)}oo is built in")
            return self.by_form(form, term)
        if record and record.at_singularity:
            if (form := record.at_singularity(c, self.length, *term.args)) is not None:
                if not self.vanishes(small):
                    raise Imprecise("the argument is not known closely enough")
                return self.by_form(form, term)
        y = t.fresh("y", term.free | spoken_of(self.context))
        f, coefficients = Term(op, (*term.args[:-1], t.var(y)), term.value), []
        for condition in smoothness(f, y):
            there = t.substitute(condition, {y: c})
            require(self.context.holds(there), f"{op} is not known to be smooth there")
        coefficients.append(t.substitute(f, {y: c}))
        for j in range(1, self.length + 1):
            # The formula for a slope may fail where the function is smooth, as sinc's does at 0.
            if j > 1 and not self.can_differentiate(f, y, c):
                break
            f = derivative(f, y)
            f = self.tidy(f) if f.ops <= _ARITHMETIC else f
            coefficients.append(t.substitute(f, {y: c}) / factorial(j))
        return self.taylor(coefficients, small)

    def can_differentiate(self, slope: Term, y: str, point: Term) -> bool:
        """Whether the slope of a function that is smooth at the point may be taken again."""
        doubtful = [
            n for n in t.subterms(slope) if n.op in FUNCTIONS and not FUNCTIONS[n.op].is_analytic
        ]
        conditions = (c for node in doubtful for c in smoothness(node, y))
        return all(self.context.holds(t.substitute(c, {y: point})) for c in conditions)

    def is_integrable(self, monomial: Monomial) -> bool:
        """Whether it is smaller than some 1/(x log(x) ... log_j(x)^(1 + e)): Bertrand's test."""
        for depth in range(1, 9):
            monomial = self.times(monomial, ((depth, ONE),))
            key, power = monomial[0] if monomial else (depth + 1, ZERO)
            if self.compare_keys(key, depth) >= 0:
                sign = self.sign(power)
                require(sign, "an exponent vanishes")
                return sign < 0
        raise Rejected("the logarithms are nested too deeply for Bertrand's test")


def constant_parts(term: Term, name: str) -> list[Term]:
    """The largest subterms in which the variable does not occur."""
    if name not in term.free:
        return [term]
    return list(dict.fromkeys(c for arg in term.args for c in constant_parts(arg, name)))


def approach(name: str, point: Term, side: str) -> Term:
    """A term in `name` that tends to `point` from `side` as that variable tends to +oo."""
    x = t.var(name)
    return x * point.value if point.op == "oo" else point + (-1 if side == "-" else 1) / x


def examine(
    hypotheses: Context, term: Term, name: str, question: Callable[[Expansion, Series], Answer]
) -> Answer:
    """Ask about an expansion at +oo, with more terms for as long as it is too short to tell."""
    for length in LENGTHS:
        expansion = Expansion(hypotheses, name, length)
        try:
            return question(expansion, expansion.of(term))
        except Imprecise:
            continue
    raise Rejected("the expansion does not settle: it oscillates, or too many terms cancel")


def value_of(expansion: Expansion, s: Series) -> Term:
    large, constant, small = expansion.parts(s)
    if sign := expansion.eventual_sign(large):
        return Term("oo", (), sign)
    if not expansion.vanishes(small):
        raise Imprecise("the remainder does not vanish")
    return constant


def spoken_of(hypotheses: Context) -> frozenset[str]:
    """The names that no scratch variable may have, since the normal form reads the hypotheses."""
    stated = (*hypotheses.hypotheses, *hypotheses.about_objects)
    return frozenset[str]().union(*(h.free for h in stated))


def new_name(hypotheses: Context, term: Term, name: str, point: Term) -> str:
    """A name for the variable of a limit, of which the hypotheses say nothing."""
    return t.fresh(name, point.free | (term.free - {name}) | spoken_of(hypotheses))


@remembered(2_000)
def limit(hypotheses: Context, term: Term, name: str, point: Term, side: str) -> Term:
    """The limit from one side ("+", "-", or "Z" at infinity), which may be oo or -oo."""
    x = new_name(hypotheses, term, name, point)
    if side == "Z":
        hypotheses = context((*hypotheses.hypotheses, call("integer", t.var(x))))
    return examine(hypotheses, t.substitute(term, {name: approach(x, point, side)}), x, value_of)
