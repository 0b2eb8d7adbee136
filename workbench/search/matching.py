"""Values for a pattern's unknowns that make it a given term. A match is only a suggestion.

An argument that is linear in its unknown is solved for it: `gamma(2*x + 1)` matches `gamma(y)`,
with x = (y - 1)/2. An unknown function of bound variables matches any term in them.

A matcher with a goal is freer, and slower. It compares by the normal form, the order of a sum or a
product does not matter, and the body of a sum or an integral is matched up to a constant factor.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.kernel import term as t
from workbench.kernel.binders import RANGES
from workbench.kernel.context import linear
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import REAL, Symbol
from workbench.kernel.term import ONE, ZERO, Term, Variable
from workbench.search import algebra
from workbench.search.analysis.linear_combinations import combination

Values = dict[Variable, Term]
_MARK = "?"  # starts the name of an unknown, so that no goal has that name


def marked(variable: Variable) -> Variable:
    name = _MARK + t.name_of(variable)
    return name if isinstance(variable, str) else Symbol(name, variable.sort)


def with_unknowns(term: Term, variables: Iterable[Variable]) -> Term:
    return t.substitute(term, {x: t.var(marked(x)) for x in variables})


def _flat(term: Term) -> Term:
    """Substitution regroups (-a)*b and 1/n*b, and so it does in a pattern but not in a goal."""
    if term.op in ("add", "mul") and any(arg.op == term.op or arg is ONE for arg in term.args):
        return (t.add if term.op == "add" else t.mul)(*map(_flat, term.args))
    return term


def first_match(pattern: Term, term: Term, unknowns: Collection[Variable]) -> Values | None:
    """No unknown may be free in the term."""
    return next(Matcher(unknowns).match(pattern, term), None)


@dataclass(frozen=True)
class Matcher:
    """No value may hold a variable in `bound`."""

    unknowns: Collection[Variable]
    goal: Goal | None = None
    bound: tuple[Term, ...] = ()

    def match(self, pattern: Term, term: Term) -> Iterator[Values]:
        pattern, term = _flat(pattern), _flat(term)
        op = pattern.op
        if pattern.sort is not term.sort:
            return
        if self.goal and op == term.op and op in FUNCTIONS:
            yield from self._in_turn(pattern.args, term.args)
        elif self.goal and op == term.op and op in RANGES:
            yield from self._over_a_range(pattern, term)
        elif not self._unknowns(pattern):
            yield from [{}] if self._is_equal(pattern, term) else []
        elif op in ("var", "symbol"):
            yield from self._if_allowed({pattern.value: term})
        elif op == "application" and pattern.value in self.unknowns:
            yield from self._as_a_function(pattern, term)
        elif op == term.op == "lambda":
            yield from self._in_a_scope(pattern, term)
        elif op in ("add", "mul") and (line := self._linear_parts(pattern)):
            yield from self._solved(term - line[0], line[1])
        elif self.goal and op in ("add", "mul"):
            parts = term.args if term.op == op else (term,)
            yield from self._in_any_order(op, pattern.args, parts)
            yield from self._guessed(pattern, term)
        elif self.goal and op == "pow":
            yield from self._power(pattern, term)
        elif (op, pattern.value, len(pattern.args)) == (term.op, term.value, len(term.args)):
            yield from self._in_turn(pattern.args, term.args)

    def _unknowns(self, pattern: Term) -> list[Variable]:
        return [x for x in self.unknowns if x in pattern.free or x in pattern.symbols]

    def _tidy(self, term: Term) -> Term:
        if self.goal:
            return algebra.tidy(self.goal, term)
        return t.add(*(weight * part for part, weight in linear(term).items()))

    def _is_equal(self, first: Term, second: Term) -> bool:
        if t.canonical(first) is t.canonical(second):
            return True
        if first.sort is second.sort is REAL and self._tidy(first - second) is ZERO:
            return True
        is_alike = (first.op, first.value, len(first.args)) == (
            second.op,
            second.value,
            len(second.args),
        )
        return is_alike and all(map(self._is_equal, first.args, second.args))

    def _if_allowed(self, values: Values) -> Iterator[Values]:
        if t.variables_of(*values.values()).isdisjoint(x.value for x in self.bound):
            yield values

    def _in_turn(self, patterns: Sequence[Term], terms: Sequence[Term]) -> Iterator[Values]:
        if not patterns:
            yield {}
            return
        for values in self.match(patterns[0], terms[0]):
            rest = [t.substitute(part, values) for part in patterns[1:]] if values else patterns[1:]
            yield from (values | more for more in self._in_turn(rest, terms[1:]))

    def _in_a_scope(self, pattern: Term, term: Term) -> Iterator[Values]:
        sorts = [[*map(t.sort_of, scope.value)] for scope in (pattern, term)]
        if sorts[0] == sorts[1] and len(pattern.args) == len(term.args):
            own, parts = t.opened(term, {*self.unknowns, *t.variables_of(pattern, *self.bound)})
            same = dict(zip(pattern.value, own, strict=True))
            inner = replace(self, bound=(*self.bound, *own))
            yield from inner._in_turn([t.substitute(part, same) for part in pattern.args], parts)

    def _as_a_function(self, pattern: Term, term: Term) -> Iterator[Values]:
        """Of bound variables it is the term itself. Elsewhere it is the function applied."""
        if len({*pattern.args} & {*self.bound}) == len(pattern.args):
            variables, body, rest = pattern.args, term, iter([Values()])
        elif term.op == "application" and len(term.args) == len(pattern.args):
            names = (
                f"x{i}" if a.sort is REAL else Symbol(f"x{i}", a.sort)
                for i, a in enumerate(term.args)
            )
            variables = tuple(map(t.var, names))
            body, rest = t.rebuild(term, variables), None
        else:
            return
        value = Term("lambda", (body,), tuple(x.value for x in variables))
        for values in (
            self._if_allowed({pattern.value: value}) if t.fits(pattern.value, value) else ()
        ):
            args = [t.substitute(arg, values) for arg in pattern.args]
            yield from (values | more for more in rest or self._in_turn(args, term.args))

    def _linear_parts(self, pattern: Term) -> tuple[Term, Values] | None:
        """The part with no unknown, and each unknown's coefficient, if that can be solved."""
        known, weights = ZERO, Values()
        for addend in algebra.addends(pattern):
            factors = algebra.multiplicands(addend)
            match [factor for factor in factors if self._unknowns(factor)]:
                case []:
                    known += addend
                case [x] if x.op == "var" or (x.op == "add" and not self.goal):
                    weight = t.mul(*(factor for factor in factors if factor is not x))
                    if not (inner := self._linear_parts(x) if x.args else (ZERO, {x.value: ONE})):
                        return None
                    known += weight * inner[0] if x.args else ZERO
                    for name, own in inner[1].items():
                        weights[name] = weights.get(name, ZERO) + weight * own
                case _:
                    return None
        return (known, weights) if len(weights) == 1 or (self.goal and self.bound) else None

    def _solved(self, total: Term, weights: Values) -> Iterator[Values]:
        """Several unknowns are told apart by how their coefficients vary with a bound variable."""
        if len(weights) == 1:
            ((name, weight),) = weights.items()
            tidy = self._tidy if self.goal or weight.op == "num" else algebra.plain
            yield from self._if_allowed({name: tidy(total / weight)}) if weight is not ZERO else ()
        elif self.goal and (
            found := combination(self.goal, total, [*weights.values()], self.bound[-1])
        ):
            yield from self._if_allowed(dict(zip(weights, found, strict=True)))

    def _in_any_order(
        self, op: str, patterns: Sequence[Term], terms: Sequence[Term]
    ) -> Iterator[Values]:
        """Give each pattern one of the terms, or none. The least specific gets what is left."""
        join = t.add if op == "add" else t.mul
        first, *rest = sorted(patterns, key=lambda p: (bool(self._unknowns(p)), -p.size))
        if not rest:
            yield from self.match(first, join(*terms))
        elif not self._unknowns(first) and first not in terms:
            whole = join(*terms)
            left = self._tidy(whole - first if op == "add" else whole / first)
            yield from self.match(join(*rest), left)
        else:
            places = range(len(terms) + 1) if self._unknowns(first) else [terms.index(first)]
            for i in places:
                others = (*terms[:i], *terms[i + 1 :])
                for values in self.match(first, join(*terms[i : i + 1])):
                    later = [t.substitute(pattern, values) for pattern in rest]
                    yield from (values | more for more in self._in_any_order(op, later, others))

    def _power(self, pattern: Term, term: Term) -> Iterator[Values]:
        base, exponent = pattern.args
        if term.op == "pow":
            yield from self._in_turn(pattern.args, term.args)
        elif exponent.op == "num":
            yield from self.match(base, self._tidy(term ** (1 / exponent)))
        elif term is ONE and not self._unknowns(base):
            yield from self.match(exponent, ZERO)
        else:
            yield from self._in_turn(pattern.args, (term, ONE))

    def _guessed(self, pattern: Term, term: Term) -> Iterator[Values]:
        """Try the term's own parts for a lone unknown: x*exp(x) matches 2*log(2), and E."""
        names = self._unknowns(pattern)
        if len(names) == 1 and not self.bound:
            guesses = (*algebra.multiplicands(term), *algebra.variables(term), ONE, -ONE)
            for values in ({names[0]: guess} for guess in dict.fromkeys(guesses)):
                if self._is_equal(t.substitute(pattern, values), term):
                    yield values

    def _over_a_range(self, pattern: Term, term: Term) -> Iterator[Values]:
        x = (self.goal or Goal((), t.TRUE)).fresh(term.args[0].value[0], term, *self.bound)
        inner = replace(self, bound=(*self.bound, x))

        def factors(ranged: Term) -> tuple[Term, Term]:
            """The part of the body that varies, and the constant factor."""
            parts = algebra.multiplicands(t.body_at(ranged, x))
            varying = [part for part in parts if x.value in part.free or ranged.op == "Product"]
            return t.mul(*varying), t.mul(*(part for part in parts if part not in varying))

        body, factor = factors(term)
        for ends in self._in_turn(pattern.args[1:], term.args[1:]):
            wanted_body, wanted_factor = factors(t.substitute(pattern, ends))
            for values in inner.match(wanted_body, body):
                # The constant factors need agree only as far as they settle an unknown.
                rest = t.substitute(wanted_factor, values)
                for more in self.match(rest, factor) if self._unknowns(rest) else [{}]:
                    yield ends | values | more
