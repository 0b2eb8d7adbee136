"""A counterexample with one of its numbers set free, and the claim's values as that moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import inf, nan

from workbench.kernel import term as t
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.interval import SIGNS
from workbench.kernel.models import Model, Values, needs_model
from workbench.kernel.refuting import instantiate
from workbench.kernel.sorts import COMPLEX, Symbol
from workbench.kernel.term import Term, Variable
from workbench.notation.finite_sets import set_counted_by
from workbench.report.counterexample import Counterexample
from workbench.report.estimates import estimate
from workbench.search.numerics import numeric

_LARGEST = 1e300
_ENTRIES_TRIED = 3


def value_of(term: Term) -> float:
    """Of a constant. nan stands where it is undefined, or has no value that could be computed."""
    found = numeric.approximate(term) if numeric.program(term) else estimate(term)
    return found if found is not None and abs(found) < _LARGEST else nan


def entries_at(term: Term, values: Values, *, is_abstract: bool) -> tuple[Term, ...]:
    """A number is its own one entry. There are none if the values do not fit the term."""
    with suppress(Rejected):
        return Model(values).top.entries(term) if is_abstract else (instantiate(term, values),)
    return ()


@dataclass(frozen=True)
class Slice:
    """Entry `place` of `variable` moves. A function has no such entry, and is scaled."""

    found: Counterexample
    variable: Variable
    place: int = 0

    @property
    def name(self) -> str:
        return t.name_of(self.variable)

    @property
    def is_scaled(self) -> bool:
        return self.found.values[self.name][0].op == "lambda"

    @property
    def label(self) -> str:
        sort, count = t.sort_of(self.variable), len(self.found.values[self.name])
        if self.is_scaled:
            return f"the factor on {self.name}"
        if sort is COMPLEX:
            return f"{('re', 'im')[self.place]}({self.name})"
        if sort.kind == "random":
            return f"value {self.place + 1} of {self.name}"
        return f"entry {self.place + 1} of {self.name}" if count > 1 else self.name

    @property
    def is_whole(self) -> bool:
        return any(f.op == "integer" and f.args[0].value == self.name for f in self._about_numbers)

    @property
    def _about_numbers(self) -> tuple[Term, ...]:
        return self.found.conditions if isinstance(self.variable, str) else ()

    @property
    def witness(self) -> float:
        return 1.0 if self.is_scaled else value_of(self.found.values[self.name][self.place])

    @property
    def ends(self) -> tuple[float, float]:
        """Of the range that the hypotheses state for it, with the other values put in."""
        low, high, x = -inf, inf, t.var(self.variable)
        for fact in self._about_numbers:
            if fact.op in ("<", "<=", ">", ">=") and x in fact.args:
                small, large = fact.args if fact.op[0] == "<" else fact.args[::-1]
                other = small if large is x else large
                if self.name not in other.free:
                    end = self.value(other, self.found.values)
                    low, high = (max(low, end), high) if large is x else (low, min(high, end))
        return low, high

    @property
    def following(self) -> dict[str, Term]:
        """The variables that a hypothesis gives in terms of this one, with their formulas."""
        found: dict[str, Term] = {}
        for fact in self.found.conditions:
            moving = {self.name, *found}
            for name, formula in (fact.args, fact.args[::-1]) if fact.op == "==" else ():
                names = {*map(t.name_of, t.variables_of(formula))}
                if (
                    name.op in ("var", "symbol")
                    and (own := t.name_of(name.value)) not in moving | names
                ):
                    found |= {own: formula} if names & moving else {}
        return found

    def values_at(self, x: float) -> Values:
        values = dict(self.found.values)
        if x == self.witness:  # The exact value, which a float may miss.
            return values
        number, entries = t.num(Fraction(x)), list(values[self.name])
        if self.is_scaled:
            entries = [Term("lambda", (number * f.args[0],), f.value) for f in entries]
        else:
            entries[self.place] = number
        values[self.name] = tuple(entries)
        for name, formula in self.following.items():
            values[name] = self.entries(formula, values) or values[name]
        return values

    def entries(self, term: Term, values: Values) -> tuple[Term, ...]:
        is_abstract = any(map(needs_model, (self.found.relation, *self.found.conditions)))
        return entries_at(term, values, is_abstract=is_abstract)

    def value(self, term: Term, values: Values) -> float:
        entries = self.entries(term, values)
        return value_of(entries[0]) if entries else nan

    def distance(self, values: Values) -> float:
        """Between two sides that are not real numbers, entry by entry."""
        left, right = (self.entries(side, values) for side in self.found.relation.args)
        squares = [value_of(a - b) ** 2 for a, b in zip(left, right, strict=False)]
        return float(sum(squares) ** 0.5) if squares else nan

    def meets(self, values: Values) -> bool | None:
        """Whether the hypotheses seem to hold. None if some could not be tested."""
        moving, is_sure = {self.name, *self.following}, True
        for condition in self.found.conditions:
            if moving.isdisjoint(map(t.name_of, t.variables_of(condition))):
                continue
            is_sure &= bool(read := self.entries(condition, values))
            for fact in t.conjuncts(t.both(*read)):
                truth = numeric.truth(fact, {})
                if truth is None and fact.op in t.RELATIONS and not fact.kinds:
                    gap = value_of(difference(fact))
                    truth = gap == gap and (gap > 0) - (gap < 0) in SIGNS[fact.op]
                if truth is False:
                    return False
                is_sure &= truth is not None
        return is_sure or None


def slices(found: Counterexample) -> Iterator[Slice]:
    """Real variables first, then entries of objects, then multiples of functions."""
    relation = found.relation
    sizes = relation.sizes.union(*(condition.sizes for condition in found.conditions))
    defining = (condition for condition in found.conditions if condition.op == "==")
    reach = t.variables_of(relation, *defining)
    variables = sorted((v for v in reach if t.name_of(v) in found.values), key=t.name_of)
    for name in variables:
        if isinstance(name, str) and name not in sizes and not set_counted_by(t.var(name)):
            yield Slice(found, name)
    symbols = [v for v in variables if isinstance(v, Symbol) and v.sort.kind != "outcome"]
    for symbol in sorted(symbols, key=lambda symbol: symbol.sort.kind in ("function", "smooth")):
        entries = found.values[symbol.name]
        count = 1 if entries[0].op == "lambda" else min(len(entries), _ENTRIES_TRIED)
        yield from (Slice(found, symbol, place) for place in range(count))
