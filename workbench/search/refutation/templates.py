"""A model whose entries are unknown real numbers, made as the interpretation asks for them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import count, product

from workbench.kernel import term as t
from workbench.kernel.models import (
    BANACH_NORM,
    DIMENSIONS,
    RANDOM_TERMS,
    WEIGHTS,
    Entries,
    Model,
    Values,
    by_cases,
    folded,
    holes,
)
from workbench.kernel.sorts import INTEGER, OMEGA, OUTCOME, REAL, SMOOTH, Sort, Symbol
from workbench.kernel.term import Term, Variable, call, rel
from workbench.search.refutation.function_families import FAMILIES, SEQUENCES
from workbench.search.refutation.outcomes import Key, Outcomes
from workbench.search.refutation.shapes import Shape


class NeedsFormula(Exception):
    """A sequence, `args[0]`, is used at an index that is no number."""


def _signature(symbol: Symbol) -> tuple[Sequence[Sort], Sort]:
    *wanted, gives = (REAL, REAL) if symbol.sort is SMOOTH else symbol.sort.parameters
    return wanted, gives


def _formulas_in(assumptions: Sequence[Term]) -> dict[Symbol, list[tuple[Variable, Term, Term]]]:
    """For a real function: its variable, a condition, and its value there."""
    found: dict[Symbol, list[tuple[Variable, Term, Term]]] = {}
    for scope in (h.args[0] for h in assumptions if h.op == "ForAll" and not h.args[0].value[1:]):
        for part in t.conjuncts(scope.args[0]):
            where, claim = part.args if part.op == "implies" else (t.TRUE, part)
            if claim.op != "==" or claim.args[0].op != "application":
                continue
            name, value = claim.args
            is_real = name.value.sort.parameters == (REAL, REAL)
            if (
                is_real
                and name.args[0] is t.var(scope.value[0])
                and not t.both(where, rel(value, "==", 0)).symbols
            ):
                found.setdefault(name.value, []).append((scope.value[0], where, value))
    return found


class Template(Model):
    """`formulas` are the sequences that get a closed form. The others get a table of terms."""

    def __init__(
        self, whole: Term, assumptions: Sequence[Term], shape: Shape, formulas: frozenset[Symbol]
    ) -> None:
        self.shape, self.formulas = shape, formulas
        self.conditions: list[Term] = []  # on the unknowns, for them to make a model
        self._objects: dict[str, Entries] = {}
        self._tables: dict[Symbol, dict[Key, Entries]] = {}
        self._formulas = _formulas_in(assumptions)
        self._numbers = count()
        self._variables = t.variables_of(whole)
        self._outcomes = outcomes = Outcomes(assumptions, shape)
        self.built_in = outcomes.built_in
        self.fixed: dict[str, Entries] = {name: (t.num(n),) for name, n in shape.integers.items()}
        super().__init__(self.fixed, map(t.name_of, self._variables))
        if DIMENSIONS["banach"] in self.fixed:
            self.fixed[BANACH_NORM] = (shape.norm,)
        if "Independent" in whole.ops:
            self.fixed[RANDOM_TERMS] = (t.ONE, t.num(outcomes.last))
        if not whole.ops.isdisjoint({"sample", "Expect", "AlmostSurely", "Independent", "Given"}):
            laws = [self._law(outcomes.sides) for _ in range(outcomes.coins)]
            self.fixed[WEIGHTS] = tuple(t.mul(*weights) for weights in product(*laws))

    @property
    def work(self) -> float:
        """Roughly the milliseconds that the interpretation has taken."""
        return 0.3 + len(self.read) / 60

    def _law(self, sides: int) -> list[Term]:
        weights = [self._unknown() for _ in range(sides - 1)]
        self.conditions += [rel(w, op, end) for w in weights for op, end in ((">", 0), ("<", 1))]
        self.conditions += [rel(t.add(*weights), "<", 1)] * (sides > 2)
        return [*weights, 1 - t.add(*weights)]

    def _unknown(self, sort: Sort = REAL) -> Term:
        unknown = t.var(f"#{next(self._numbers):03}")
        if sort is INTEGER:
            self.conditions.append(call("integer", unknown))
            self.top.known += (call("integer", unknown),)
        return unknown

    def _made(self, symbol: Symbol, key: Key, sort: Sort, make: Callable[[Sort], Term]) -> Entries:
        """The entries of an object, with `make` for each that is free."""
        if sort.kind != "random":
            return tuple(map(make, self.flat(sort)))
        seen = self._outcomes.seen_by(symbol, key)
        values = {
            side: self._made(symbol, key, sort.parameters[0], make) for side in dict.fromkeys(seen)
        }
        return tuple(entry for side in seen for entry in values[side])

    def entries(self, variable: Variable) -> Entries:
        if isinstance(variable, str):
            return self.fixed.get(variable) or (t.var(variable),)
        if variable.sort is OUTCOME:  # Nothing tells the outcomes apart yet.
            return (t.ZERO,)
        if variable.name not in self._objects:
            self._objects[variable.name] = self._made(variable, (), variable.sort, self._unknown)
        return self._objects[variable.name]

    def require_agreed(self, node: Term, condition: Term, known: Entries) -> None:
        if node.op == "arg" and all(x in self._variables or x[0] == "#" for x in condition.free):
            self.conditions.append(condition)
        else:
            super().require_agreed(node, condition, known)

    def _arguments(self, symbol: Symbol) -> tuple[list[str], list[str]]:
        """Names for the entries of a function's arguments, and those that its table is over."""
        wanted, names, indices = _signature(symbol)[0], [], []
        letters = {True: iter("kjilm"), False: iter("xyzuv")}
        for place, sort in enumerate(wanted):
            letter, width = next(letters[sort is INTEGER], f"t{place}_"), self.width(sort)
            names += [f"{letter}{i + 1}" for i in range(width)] if width > 1 else [letter]
            indices += [letter] * (sort is INTEGER and symbol not in self.formulas)
        return names, indices

    def functions(self, symbol: Symbol, args: Entries) -> Entries:
        names, indices = self._arguments(symbol)
        places = [arg for name, arg in zip(names, args, strict=True) if name in indices]
        if not all(map(t.is_whole, places)):
            raise NeedsFormula(symbol)
        key, table = tuple(int(k.value) for k in places), self._tables.setdefault(symbol, {})
        if key not in table:
            xs = [t.var(name) for name in names if name not in indices]
            wanted, gives = _signature(symbol)
            is_sequence = set(wanted) == {INTEGER}
            family = SEQUENCES[self.shape.form] if is_sequence else FAMILIES[self.shape.family]

            def make(sort: Sort) -> Term:
                if not xs:
                    return self._unknown(sort)
                if sort is INTEGER and not is_sequence:
                    return call("floor", family(self._unknown, xs))
                body = family(lambda: self._unknown(sort), xs)
                powers = (h for h in holes(body) if h.op == "pow" and h.args[1] in xs)
                self.conditions += [rel(power.args[0], "!=", 0) for power in powers]
                return self._as_given(symbol, xs[0], body) if len(names) == 1 else body

            table[key] = self._made(symbol, key, gives, make)
            for k in (
                range(self._outcomes.last) if xs and symbol in self._outcomes.sequences else ()
            ):
                pairs = zip(
                    self._made(symbol, (k + 1,), gives, self._unknown), table[key], strict=True
                )
                table[key] = tuple(t.piecewise(a, rel(xs[0], "==", k + 1), b) for a, b in pairs)
        return tuple(Term("lambda", (body,), tuple(names)) for body in table[key])

    def _as_given(self, symbol: Symbol, x: Term, otherwise: Term) -> Term:
        """No family need hold the formula that a hypothesis gives the function."""
        for name, where, value in reversed(self._formulas.get(symbol, ())):
            read = self.top.with_values({name: (x,)})
            otherwise = by_cases(read(value), read(where), otherwise)
        return otherwise

    def filled(self, numbers: Mapping[str, Term]) -> Values:
        """The model with these values for the unknowns, and 0 for any others."""

        def value(term: Term, names: Sequence[str] = ()) -> Term:
            known = {name: numbers.get(name, t.ZERO) for name in term.free.difference(names)}
            return _tidy(t.substitute(term, known))

        found = {name: tuple(map(value, listed)) for name, listed in self.fixed.items()}
        for variable in (*self._variables, *[OMEGA] * (WEIGHTS in found)):
            name = t.name_of(variable)
            if isinstance(variable, str) or variable.sort.kind not in ("function", "smooth"):
                found[name] = tuple(map(value, self.entries(variable)))
                continue
            names, indices = self._arguments(variable)
            bodies = [t.ZERO] * self.width(_signature(variable)[1])
            for key, row in sorted(self._tables.get(variable, {}).items(), reverse=True):
                there = t.both(*(rel(t.var(k), "==", i) for k, i in zip(indices, key, strict=True)))
                own = [value(body, names) for body in row]
                pairs = zip(own, bodies, strict=True)
                bodies = [t.piecewise(body, there, rest) for body, rest in pairs] if key else own
            found[name] = tuple(Term("lambda", (body,), tuple(names)) for body in bodies)
        return dict(sorted(found.items()))


def _tidy(term: Term) -> Term:
    """Without the parts that a coefficient 0 or 1 has made idle."""
    if not term.args:
        return term
    term = t.rebuild(term, tuple(map(_tidy, term.args)))
    if term.op == "mul" and term.args[0] is t.ZERO:
        return t.ZERO
    if term.op == "pow" and term.args[0] is t.ONE:
        return t.ONE
    if term.op == "Piecewise":
        return _merged(*term.args[0].args, *term.args[1].args)
    return folded(term) if term.sort is REAL else term


def _merged(value: Term, condition: Term, rest: Term) -> Term:
    """A definition by cases, in which a sequence's first equal terms are one case."""
    if value is rest:
        return value
    if condition.op == "<=" and rest.op == "Piecewise":
        k, following = condition.args[0], condition.args[1] + 1
        if rest.args[0].args == (value, rel(k, "==", following)):
            return _merged(value, rel(k, "<=", following), rest.args[1].args[0])
    return t.piecewise(value, condition, rest)
