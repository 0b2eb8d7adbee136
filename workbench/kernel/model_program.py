"""Terms compiled to steps on Taylor models. What several terms share is computed once."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial, reduce

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.ball import Program
from workbench.kernel.context import Context
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.taylor_models import ARGUMENT, Model, Table, Weight, as_floats, combination
from workbench.kernel.term import ONE, ZERO, Term, call, rel

_HIGHEST_DEGREE = 6  # of a polynomial that is multiplied out


class ModelProgram:
    """Where a term's model has a radius, the term is defined at the points of the context."""

    def __init__(self, context: Context, variables: Sequence[Term]) -> None:
        self.context = context
        self.places: dict[Hashable, int] = {x: place for place, x in enumerate(variables)}
        self.count = len(variables)
        self.steps: list[tuple[Callable[..., Model], Sequence[int]]] = []
        self.tables: dict[Term, Table] = {}
        self.degrees: dict[Term, Fraction | None] = {}

    def __call__(self, coordinates: Sequence[Model], wanted: Sequence[int]) -> list[Model]:
        models, first = dict(enumerate(coordinates)), len(coordinates)
        last_use = {i: place for place, (_, used) in enumerate(self.steps, first) for i in used}
        for place, (operation, used) in enumerate(self.steps, first):
            models[place] = operation(*(models[i] for i in used))
            for i in {i for i in used if last_use[i] == place}.difference(wanted):
                del models[i]  # which keeps the arrays in the processor's cache
        return [models[place] for place in wanted]

    def step(self, key: Hashable, operation: Callable[..., Model], *used: int) -> int:
        if key not in self.places:
            self.steps.append((operation, used))
            self.places[key], self.count = self.count, self.count + 1
        return self.places[key]

    def place(self, term: Term) -> int:
        """Where the model of a term that has variables will be."""
        if term not in self.places:
            self.places[term] = self.as_written(self.tidied(term))
        return self.places[term]

    def degree(self, term: Term) -> Fraction | None:
        """That of a polynomial in the variables and their roots, if it is plainly defined."""
        if term not in self.degrees:
            self.degrees[term] = self._degree(term)
        return self.degrees[term]

    def _degree(self, term: Term) -> Fraction | None:
        op, args = term.op, term.args
        if op in ("num", "var"):
            return Fraction(op == "var")
        if op == "pow" and args[1].op == "num" and args[1].value > 0:
            is_root = args[0].op == "var" and self.context.sees(rel(args[0], ">=", 0))
            base = self.degree(args[0]) if is_root or t.is_whole(args[1]) else None
            return None if base is None else base * Fraction(args[1].value)
        parts = [self.degree(arg) for arg in args] if op in ("add", "mul") else [None]
        known = [part for part in parts if part is not None]
        return None if known != parts else max(known) if op == "add" else sum(known, Fraction(0))

    def tidied(self, term: Term) -> Term:
        """A polynomial in factors that are multiplied out, so that all its spellings are one."""
        if term.op == "var" or not 0 < (self.degree(term) or 0) <= _HIGHEST_DEGREE:
            return term
        form = normal_form(self.context, term)
        if form.rational() is not None:
            return term
        scale, factors = form.factors()
        found = t.mul(scale, *(factor.term() ** count for factor, count in factors))
        if found.size > 2 * term.size:
            return term
        for part in t.subterms(found):
            if part.free and part not in self.places:
                self.places[part] = self.as_written(part)
        return found

    def as_written(self, term: Term) -> int:
        op, args = term.op, term.args
        if term in self.places:
            return self.places[term]
        if op in ("add", "mul"):
            return self.sum_of(args if op == "add" else (term,))
        if op == "pow":
            return self.power(*args)
        record = FUNCTIONS.get(op)
        if record and not any(arg.free for arg in args[:-1]):
            return self.applied(Term(op, (*args[:-1], ARGUMENT)), args[-1])
        if record and record.definition:
            return self.place(record.definition(*args))
        raise Rejected(f"{op} has no Taylor model")

    def power(self, base: Term, exponent: Term) -> int:
        if exponent.free:
            return self.place(call("exp", exponent * call("log", base)))
        if t.is_whole(exponent) and 0 < exponent.value <= _HIGHEST_DEGREE:
            return self.product([base] * int(exponent.value))
        if base.op == "pow" and base.args[1].op == exponent.op == "num":
            # A fractional power has a model only where its base is positive.
            if (base.args[1] * exponent).value.denominator > 1 and not t.is_whole(base.args[1]):
                return self.power(base.args[0], base.args[1] * exponent)
        return self.applied(ARGUMENT**exponent, base)

    def applied(self, function: Term, argument: Term) -> int:
        if function not in self.tables:
            self.tables[function] = Table(function)
        inner = self.place(argument)
        return self.step((function, inner), self.tables[function], inner)

    def product(self, factors: Sequence[Term]) -> int:
        places = sorted(map(self.place, factors), reverse=True)
        return reduce(lambda a, b: self.step((a, b), operator.mul, a, b), places)

    def sum_of(self, addends: Sequence[Term]) -> int:
        """A part whose weight is 0 stays, since it has to be defined."""
        weights: dict[int, Term] = {}
        for addend in (addend for addend in addends if addend.free):
            factors = addend.args if addend.op == "mul" else (addend,)
            place = self.product([factor for factor in factors if factor.free])
            weight = t.mul(*(factor for factor in factors if not factor.free))
            weights[place] = weights.get(place, ZERO) + weight
        constant = t.add(*(addend for addend in addends if not addend.free))
        if constant is ZERO and list(weights.values()) == [ONE]:
            return next(iter(weights))
        operation = partial(_combined, _enclosed(constant), [*map(_enclosed, weights.values())])
        return self.step((constant, frozenset(weights.items())), operation, *weights)


def _enclosed(constant: Term) -> Weight:
    return as_floats(Program(constant)({}))


def _combined(constant: Weight, weights: Sequence[Weight], *parts: Model) -> Model:
    return combination(constant, weights, parts)
