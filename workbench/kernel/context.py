"""What follows at a glance from hypotheses that are taken to be defined and true.

Every answer is about the points that satisfy the hypotheses and at which the term asked about is
defined. That it is defined is for the caller to prove. Hypotheses about other sorts are set aside.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import ceil, floor, gcd, lcm, prod
from types import MappingProxyType

from workbench.kernel import ball, interval, smt
from workbench.kernel import term as t
from workbench.kernel.ball import Ball
from workbench.kernel.binders import BINDERS
from workbench.kernel.domains import agreed, domain
from workbench.kernel.errors import require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.interval import INF, NEG_INF, SIGNS, Enclosures, Interval
from workbench.kernel.memo import remembered
from workbench.kernel.objects.record import OPERATORS
from workbench.kernel.sorts import INTEGER
from workbench.kernel.term import Term

Signs = frozenset[int]
ANY: Signs = frozenset((-1, 0, 1))
Form = frozenset[tuple[Term, Fraction]]
BITS = 160
QUICK_EFFORT = 20
FLIPPED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}


@remembered(20_000)
def difference(relation: Term) -> Term:
    left, right = relation.args
    return left if right is t.ZERO else left - right


def excess(relation: Term) -> tuple[Term, str]:
    """The relation as `f op 0`, with op one of >, >= and ==."""
    require(relation.op in t.RELATIONS and relation.op != "!=", "the goal is not an order relation")
    if "<" in relation.op:
        relation = Term(FLIPPED[relation.op], relation.args[::-1])
    return difference(relation), relation.op


@remembered(20_000)
def linear(term: Term) -> Mapping[Term, Fraction]:
    """The term as a rational combination of other terms; 1 stands for the constant part."""
    return MappingProxyType(_weights(term))


def _weights(term: Term) -> Mapping[Term, Fraction]:
    if term.op == "num":
        return {t.ONE: term.value}
    if term.op == "add":
        total: dict[Term, Fraction] = {}
        for part in term.args:
            for atom, weight in linear(part).items():
                total[atom] = total[atom] + weight if atom in total else weight
        return {atom: weight for atom, weight in total.items() if weight}
    if term.op == "mul":
        tidy = t.mul(*(t.power(*arg.args) if arg.op == "pow" else arg for arg in term.args))
        if tidy.op != "mul":
            return linear(tidy)
        if tidy.args[0].op == "num":
            scale, rest = tidy.args[0].value, linear(t.mul(*tidy.args[1:]))
            return {atom: scale * weight for atom, weight in rest.items() if scale}
    return {term: t.ONE.value}


@remembered(20_000)
def _affine(term: Term) -> tuple[Form, Fraction, Fraction]:
    """(form, scale, root) with term = scale*(form - root). Multiples share their form."""
    weights = dict(linear(term))
    constant = weights.pop(t.ONE, t.ZERO.value)
    if not weights:
        return frozenset(), Fraction(1), -constant
    if len(weights) == 1:
        ((atom, scale),) = weights.items()
        return frozenset(((atom, t.ONE.value),)), scale, constant and -constant / scale
    sizes = weights.values()
    scale = Fraction(gcd(*(w.numerator for w in sizes)), lcm(*(w.denominator for w in sizes)))
    scale *= _sign(weights[min(weights, key=id)])
    return frozenset((a, w / scale) for a, w in weights.items()), scale, -constant / scale


@remembered(20_000)
def _solved(relation: Term) -> tuple[tuple[Term, str, Term], ...]:
    """A short relation as `atom op rest`, for each of its parts."""
    weights, found = linear(difference(relation)), []
    for atom, own in weights.items() if relation.op != "!=" and len(weights) <= 8 else ():
        if atom is not t.ONE:
            rest = t.add(*(-w / own * a for a, w in weights.items() if a is not atom))
            found.append((atom, relation.op if own > 0 else FLIPPED[relation.op], rest))
    return tuple(found)


def unguarded(formula: Term) -> Iterator[Term]:
    """The terms that must be defined wherever the formula is."""
    if formula.op in t.CONNECTIVES:
        yield from unguarded(formula.args[0]) if formula.args else ()
    else:
        yield from formula.args


@remembered(5_000)
def _defined_in(formula: Term) -> frozenset[Term]:
    return frozenset().union(*map(t.subterms, unguarded(formula)))


def _domains(formula: Term) -> Iterator[Term]:
    """What follows from the formula's being defined."""
    nodes = (node for side in unguarded(formula) for node in t.subterms(side) if node.free)
    partial = (node for node in nodes if node.op == "pow" or node.op in FUNCTIONS)
    return (domain(node) for node in partial if agreed(node) is t.TRUE)


def _sign(value: Fraction) -> int:
    return (value.numerator > 0) - (value.numerator < 0)


class Context:
    """Each part is worked out on first use, since most steps need few of them."""

    def __init__(self, hypotheses: tuple[Term, ...]) -> None:
        self.about_objects = tuple([h for h in hypotheses if h.kinds])
        self.hypotheses = tuple([h for h in hypotheses if not h.kinds])
        self.integers = {h.args[0] for h in self.hypotheses if h.op == "integer"}
        self._relations = [h for h in self.hypotheses if h.op in t.RELATIONS]
        self._signs: dict[Term, Signs] = {}
        self._holds: dict[Term, bool] = {}

    @cached_property
    def defined(self) -> frozenset[Term]:
        return frozenset().union(*map(_defined_in, (*self.hypotheses, *self.about_objects)))

    @cached_property
    def stated(self) -> dict[Form, list[tuple[Fraction, Signs]]]:
        found: dict[Form, list[tuple[Fraction, Signs]]] = {}
        for relation in self._relations:
            form, scale, root = _affine(difference(relation))
            signs = SIGNS[relation.op if _sign(scale) > 0 else FLIPPED[relation.op]]
            if all(atom in self.integers for atom, _ in form):
                if signs <= SIGNS[">="] and 1 in signs:
                    root = Fraction(ceil(root) if 0 in signs else floor(root) + 1)
                    signs = SIGNS[">="]
                elif signs <= SIGNS["<="] and -1 in signs:
                    root = Fraction(floor(root) if 0 in signs else ceil(root) - 1)
                    signs = SIGNS["<="]
            found.setdefault(form, []).append((root, signs))
        return found

    @property
    def known(self) -> Mapping[Term, Interval]:
        return self.enclosures.known

    @cached_property
    def enclosures(self) -> Enclosures:
        """With each part of a relation bounded by the others, in up to three rounds."""
        found = Enclosures({})
        solved = [each for relation in self._relations for each in _solved(relation)]
        used: list[Interval | None] = [None] * len(solved)
        with ball.precision(BITS):
            for _ in range(3):
                gained = False
                for place, (atom, op, rest) in enumerate(solved):
                    if (ends := found(rest)) is not used[place]:
                        used[place] = ends
                        gained |= self._narrow(found, atom, op, *ends)
                if not gained:
                    break
        return found

    def _narrow(self, found: Enclosures, atom: Term, op: str, low: Ball, high: Ball) -> bool:
        """Use that `atom op rest`, for a rest between the ends. Says whether anything is gained."""
        if atom in self.integers:
            low = (low.floor() + 1 if op == ">" else low.ceil()) if low.is_finite() else low
            high = (high.ceil() - 1 if op == "<" else high.floor()) if high.is_finite() else high
            low, high = interval.around(low)[0], interval.around(high)[1]
        bound = (NEG_INF if "<" in op else low, INF if ">" in op else high)
        gained = found.learn(atom, bound)
        if atom.op == "Abs" or (atom.op == "pow" and atom.args[1] is t.num(2)):
            reach = interval.around(bound[1] if atom.op == "Abs" else bound[1].sqrt())[1]
            if reach.is_finite():
                ends = interval.hull(interval.negative((reach, reach)), (reach, reach))
                gained |= found.learn(atom.args[0], ends)
        return gained

    @cached_property
    def defined_forms(self) -> frozenset[Term]:
        """The terms with bound variables that are known to be defined, whatever their names."""
        return frozenset(t.canonical(node) for node in self.defined if "lambda" in node.ops)

    def range(self, term: Term) -> Interval:
        with ball.precision(BITS):
            return self.enclosures(term)

    def is_integer(self, term: Term) -> bool:
        op, args = term.op, term.args
        if term in self.integers or t.is_whole(term):
            return True
        if op == "pow":
            upward = self.signs(args[1]) <= SIGNS[">="] or args[0] is t.num(-1)
            return upward and all(map(self.is_integer, args))
        if op == "application":
            # A formula that is put in for a sequence may have any value between the integers.
            return term.value.sort.parameters[-1] is INTEGER and self.sees(agreed(term))
        if op == "sample":
            return args[0].sort.parameters[0] is INTEGER
        if op == "Piecewise":
            return all(self.is_integer(scope.args[0]) for scope in args)
        record = FUNCTIONS.get(op)
        if op in ("add", "mul") or (record and record.keeps_integers):
            return all(map(self.is_integer, args))
        return bool(record and record.is_integer)

    def signs(self, term: Term) -> Signs:
        """The signs that a term can have, by its range, the hypotheses and its parts."""
        if term.op == "num":
            return frozenset((_sign(term.value),))
        if term not in self._signs:
            possible = self._as_stated(term)
            if _affine(term)[0]:
                possible &= interval.signs(self.range(term))
            if len(possible) > 1:
                possible &= self._from_parts(term)
            self._signs[term] = possible
        return self._signs[term]

    def _as_stated(self, term: Term) -> Signs:
        """By the hypotheses that differ from the term only in a factor and a constant."""
        form, scale, root = _affine(term)
        possible = ANY if form else frozenset((-_sign(root),))
        for other, signs in self.stated.get(form, ()) if form else ():
            # form - root = (form - other) + (other - root)
            shifted = _sum([signs, frozenset((_sign(other - root),))])
            possible &= {sign * _sign(scale) for sign in shifted}
        return possible

    def _from_parts(self, term: Term) -> Signs:
        op, args = term.op, term.args
        if op == "add":
            form, scale, root = _affine(term)
            possible = _sum([self.signs(arg) for arg in args])
            for atom, _ in form if len(form) == 1 else ():
                point, height = smt.point_of_rising(atom.op) or (0, None)
                if atom.op == "pow" and root == 1 and self.signs(atom.args[0]) == SIGNS[">"]:
                    logarithm = self.signs(Term("mul", (atom.args[1], atom.args[0] - 1)))
                    possible &= {s * _sign(scale) for s in logarithm}
                elif height == root:
                    possible &= {s * _sign(scale) for s in self.signs(atom.args[0] - point)}
            return possible
        if op == "mul":
            possible = SIGNS[">"]
            for arg in args:
                possible = frozenset(map(prod, product(possible, self.signs(arg))))
            return possible
        if op == "pow":
            return self._of_power(*args)
        record = FUNCTIONS.get(op) or OPERATORS.get(op)
        if record and record.signs:
            return record.signs(self, *args)
        point, height = smt.point_of_rising(op) or (0, None)
        return self.signs(args[0] - point) if height == 0 else ANY

    def _of_power(self, base: Term, exponent: Term) -> Signs:
        below, above = self.signs(base), self.signs(exponent)
        possible = {1} if 1 in below or 0 in above else set()
        if 0 in below and 1 in above:
            possible.add(0)
        if -1 in below and exponent.op != "num":
            possible |= {-1, 1}
        elif -1 in below and t.is_whole(exponent):
            possible.add(-1 if exponent.value % 2 else 1)
        return frozenset(possible)

    def sees(self, formula: Term) -> bool:
        """Whether the formula holds for a plain reason."""
        op, args = formula.op, formula.args
        if formula.kinds:
            return False
        if op == "defined" or formula in self.hypotheses:
            return True
        if op in t.RELATIONS:
            gap = difference(formula)  # Ranges are the costly part, and often not needed.
            is_new = gap.op != "num" and gap not in self._signs
            return (is_new and self._as_stated(gap) <= SIGNS[op]) or self.signs(gap) <= SIGNS[op]
        if op in ("and", "or"):
            return (all if op == "and" else any)(map(self.sees, args))
        if op == "integer" and self.is_integer(args[0]):
            return True
        if op == "not" and args[0].op == "integer" and self._is_between_integers(args[0].args[0]):
            return True
        with ball.precision(BITS):
            return self.enclosures.truth(formula) is True

    def _is_between_integers(self, term: Term) -> bool:
        low = self.range(term)[0]
        if not abs(low) < 2**100:
            return False
        below = ball.to_fraction(low.floor().mid())
        return self.signs(term - below) | self.signs(below + 1 - term) == SIGNS[">"]

    def holds(self, formula: Term) -> bool:
        """`sees`, or else a brief call to z3."""
        if formula.kinds:
            return False
        if formula not in self._holds:
            hopeless = formula.op in t.RELATIONS and self.sees(t.negate(formula))
            self._holds[formula] = self.sees(formula) or (
                not hopeless
                and formula.size < 300
                and smt.is_unsatisfiable(self.script(formula, nearby=True), QUICK_EFFORT, 0)
            )
        return self._holds[formula]

    def sign(self, term: Term) -> int | None:
        """The term's one sign, if it has only one."""
        if term.op == "num":
            return _sign(term.value)
        tests = ((1, ">"), (-1, "<"), (0, "=="))
        return next((s for s, op in tests if self.holds(t.rel(term, op, 0))), None)

    def script(self, formula: Term, *, integers: bool = False, nearby: bool = False) -> str:
        """A problem for z3 that has a solution if the formula can be false."""
        script = smt.Script(self.is_integer, integers=integers)
        for hypothesis in self.hypotheses:
            if not nearby or (hypothesis.size < 60 and not hypothesis.ops & BINDERS):
                script.assume(hypothesis)
                for condition in () if nearby else _domains(hypothesis):
                    script.assume(condition)
        script.assume(t.negate(formula))
        # A guarded part may have no value at all, so its range must not be asserted.
        defined = self.defined | _defined_in(formula)
        for atom in list(script.unknowns):
            if atom.op != "var" and (atom in defined or atom.op == "const"):
                for bound in self._bounds(atom):
                    script.assume(bound)
        return script.finish()

    def _bounds(self, atom: Term) -> Iterator[Term]:
        yield from (t.rel(atom, op, 0) for op in SIGNS if SIGNS[op] == self.signs(atom))
        low, high = self.range(atom)
        with ball.precision(32):
            ends = (">=", low.lower()), ("<=", high.upper())
        for op, end in ends:
            if 2**-200 < abs(end) < 2**200:
                yield t.rel(atom, op, ball.to_fraction(end))


def _sum(parts: list[Signs]) -> Signs:
    possible = frozenset().union(*parts)
    if {1, -1} <= possible:
        return ANY
    return possible if all(0 in part for part in parts) else possible - {0}


@remembered(2_000)
def context(hypotheses: tuple[Term, ...]) -> Context:
    return Context(hypotheses)
