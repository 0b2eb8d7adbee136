"""Terms as a person would write them. A tidy term has the same value wherever the first has one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.binders import BINDERS
from workbench.kernel.context import FLIPPED, context, difference, excess
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.notation.printing import decimal, without_minus
from workbench.search import algebra

_LARGEST = 1_500  # nodes of a term that is worth the work
_ORDERS = ("==", "<=", "<", ">=", ">")
Powers = dict[Term, Fraction]


class Tidier:
    """A part of the claim stays as it was typed, even if a step has reordered it."""

    def __init__(self, typed: Iterable[Term] = ()) -> None:
        self._done: dict[Term, Term] = {}
        parts = [p for x in typed if x.size < _LARGEST for p in t.subterms(x, enter_binders=True)]
        self.typed = set(parts)
        self._spellings = {
            plain: part
            for part in reversed(parts)
            if (plain := self._plain(part)).args and _leaves(plain) == _leaves(part)
        }

    def __call__(self, term: Term) -> Term:
        if term in self.typed or term.size > _LARGEST:
            return term
        return self._respelled(self._plain(term))

    def are_alike(self, first: Term, second: Term) -> bool:
        """Whether they differ only in the order of parts, and the names of bound variables."""
        if max(first.size, second.size) > _LARGEST:
            return first is second
        return _unordered(t.canonical(self._plain(first))) == _unordered(
            t.canonical(self._plain(second))
        )

    def is_trivial(self, formula: Term) -> bool:
        return formula.op in ("==", "<=", ">=") and self.are_alike(*formula.args)

    def simplest(self, goal: Goal, term: Term) -> Term:
        """The shortest of the term and its normal form, or its factors if they are as short."""
        found = [term]
        if term in self.typed:
            return term
        if term.sort is REAL and term.size < 300 and term.ops.isdisjoint(BINDERS):
            with suppress(Rejected):
                found += algebra.tidy(goal, term), algebra.factored(goal, term)
        *others, last = map(self, found)
        shortest = min(others, key=lambda form: form.size, default=last)
        shows_its_sign = last.op == "mul" and last.size <= 1.4 * shortest.size
        return last if shows_its_sign or last.size < shortest.size else shortest

    def _respelled(self, term: Term) -> Term:
        if term in self._spellings:
            return self._spellings[term]
        return Term(term.op, tuple(map(self._respelled, term.args)), term.value)

    def _plain(self, term: Term) -> Term:
        if term not in self._done:
            self._done[term] = term
            with suppress(Rejected):
                if term.args and term.size <= _LARGEST:
                    args = tuple(map(self._plain, term.args))
                    self._done[term] = _tidy(Term(term.op, args, term.value))
        return self._done[term]


@lru_cache(maxsize=5_000)
def _unordered(term: Term) -> Hashable:
    if term.op == "mul":
        scale, powers = _factors(term)
        return scale, frozenset(Counter((_unordered(b), n) for b, n in powers.items()).items())
    parts = tuple(map(_unordered, term.args))
    is_symmetric = term.op in ("add", "plus", "Inner")
    return term.op, term.value, frozenset(Counter(parts).items()) if is_symmetric else parts


def _leaves(term: Term) -> int:
    """How often it names a variable. Cancelling one may have widened the domain."""
    return sum(map(_leaves, term.args)) + (term.op in ("var", "symbol"))


@lru_cache(maxsize=10_000)
def _tidy(term: Term) -> Term:
    """The parts are tidy already."""
    if term.op == "add":
        return _sum(term.args)
    if term.op in ("mul", "pow"):
        return _product(*_factors(term))
    if term.op == "scale" and (term.args[0] is t.ONE or _is_zero(term.args[1])):
        return term.args[1]
    if term.op == "scale" and (inner := term.args[1]).op == "scale" and inner.args[0].sort is REAL:
        if term.args[0].sort is REAL:
            return _tidy(t.call("scale", _tidy(term.args[0] * inner.args[0]), inner.args[1]))
    if term.op == "plus":
        return _without_opposites(term)
    if term.op == "exp" and term.args[0] is t.ONE:
        return t.E
    if term.op in ("Abs", "Norm") and (positive := without_minus(term.args[0])) is not None:
        return _tidy(t.call(term.op, positive))
    if term.op == "Limit" and term.args[0].args[0].op == "num":
        return term.args[0].args[0]
    if term.op in FUNCTIONS and not t.variables_of(term) and term.size < 8:
        with suppress(Rejected):
            if (value := simplify(context(()), term)).op == "num" and abs(value.value) < 1_000:
                return value
    return term


def _is_zero(term: Term) -> bool:
    return term.op == "zero" or (term.op == "complex" and term.args == (t.ZERO, t.ZERO))


def _without_opposites(total: Term) -> Term:
    parts = [p for arg in total.args for p in (arg.args if arg.op == "plus" else (arg,))]
    parts = [part for part in parts if not _is_zero(part)] or parts[:1]
    for part in list(parts):
        if (other := without_minus(part)) in parts and len(parts) > 2 and other and part in parts:
            parts.remove(part)
            parts.remove(other)
    return Term("plus", tuple(parts)) if parts[1:] else parts[0]


def _factors(term: Term, power: int = 1) -> tuple[Fraction, Powers]:
    """A number, and each base with its exponent."""
    if term.op == "num" and (term.value or power > 0):
        return term.value**power, {}
    if term.op == "mul":
        scale, powers = Fraction(1), dict[Term, Fraction]()
        for factor in term.args:
            number, own = _factors(factor, power)
            scale *= number
            powers |= {base: powers.get(base, Fraction(0)) + n for base, n in own.items()}
        return scale, powers
    if term.op == "pow" and term.args[1].op == "num" and term.args[0] is not t.ZERO:
        base, exponent = term.args[0], term.args[1].value * power
        if base is t.ONE:
            return Fraction(1), {}
        if t.is_whole(term.args[1]) and abs(exponent) <= 6:
            return _factors(base, int(exponent))
        return Fraction(1), {base: exponent}
    return Fraction(1), {term: Fraction(power)}


def _product(scale: Fraction, powers: Powers) -> Term:
    """One fraction, with its sign in a bracket if that saves a minus."""
    if not scale:
        return t.ZERO
    powers = dict(powers)
    for base in sorted(powers, key=lambda base: -powers[base]):
        if base.op == "add" and (n := powers[base]) and n.denominator == 1:
            minuses = sum(without_minus(part) is not None for part in base.args)
            if minuses == len(base.args) or (minuses and scale < 0 and n % 2):
                opposite = _sum(_scaled(part, Fraction(-1)) for part in base.args)
                del powers[base]
                powers[opposite] = powers.get(opposite, Fraction(0)) + n
                scale *= (-1) ** int(n % 2)
    above = [_raised(base, n) for base, n in powers.items() if n > 0]
    below = [_raised(base, -n) for base, n in powers.items() if n < 0]
    above.sort(key=lambda factor: factor.op not in ("const", "var"))
    if not above and not below:
        return t.num(scale)
    if scale.denominator > 1 and (scale.denominator <= 100 or decimal(scale) is None):
        scale, below = Fraction(scale.numerator), [t.num(scale.denominator), *below]
    factors = [t.num(scale)] * (scale != 1) + above
    factors += [Term("pow", (_side_by_side(below), -t.ONE))] if below else []
    return _side_by_side(factors)


def _raised(base: Term, exponent: Fraction) -> Term:
    return base if exponent == 1 else Term("pow", (base, t.num(exponent)))


def _side_by_side(factors: list[Term]) -> Term:
    return Term("mul", tuple(factors)) if factors[1:] else factors[0]


def _scaled(term: Term, by: Fraction) -> Term:
    scale, powers = _factors(term)
    return _product(scale * by, powers)


def _sum(parts: Iterable[Term]) -> Term:
    """Like terms are collected, and one with no minus leads."""
    weights: dict[frozenset[tuple[Term, Fraction]], tuple[Fraction, Powers]] = {}

    def collect(part: Term, sign: Fraction) -> None:
        scale, powers = _factors(part)
        if [base.op for base in powers] == ["add"] and {abs(scale), *powers.values()} == {1}:
            for inner in next(iter(powers)).args:
                collect(inner, sign * scale)
        else:
            earlier, powers = weights.get(key := frozenset(powers.items()), (Fraction(0), powers))
            weights[key] = earlier + sign * scale, powers

    for part in parts:
        collect(part, Fraction(1))
    listed = sorted(weights.values(), key=lambda pair: not pair[1])
    terms = [
        _product(scale, powers) if scale > 0 else _negative(_product(-scale, powers))
        for scale, powers in listed
        if scale
    ]
    if first := next((term for term in terms if without_minus(term) is None), None):
        terms.remove(first)
        terms.insert(0, first)
    return Term("add", tuple(terms)) if terms[1:] else terms[0] if terms else t.ZERO


def _negative(term: Term) -> Term:
    return t.mul(-1, term)


def balanced(formula: Term) -> Term:
    """`a - b >= 0` as `b <= a`. The formula is tidy."""
    if formula.op not in _ORDERS or formula.args[1] is not t.ZERO or formula.args[0].op != "add":
        return formula
    parts = formula.args[0].args
    plus = [part for part in parts if without_minus(part) is None]
    minus = [*filter(None, map(without_minus, parts))]
    if not (plus and minus):
        return formula
    sides = t.add(*plus), t.add(*minus)
    return Term(FLIPPED[formula.op], sides[::-1]) if ">" in formula.op else Term(formula.op, sides)


def is_rearrangement(goal: Goal, fact: Term) -> bool:
    """Whether the goal is the fact, or a weaker form of it, with its terms moved about."""
    wanted = goal.formula
    if any(t.canonical(wanted) is t.canonical(part) for part in t.conjuncts(fact)):
        return True
    if fact.op == "and":
        return any(is_rearrangement(goal, part) for part in fact.args)
    if not all(f.op in _ORDERS and f.args[0].sort is REAL and f.size < 300 for f in (wanted, fact)):
        return False
    if fact.op != "==" and (wanted.op == "==" or ("=" in fact.op and "=" not in wanted.op)):
        return False
    gap = excess(wanted)[0]
    forms = [difference(fact), -difference(fact)] if fact.op == "==" else [excess(fact)[0]]
    return any(algebra.is_zero(goal, gap - form) for form in forms)
