"""The names of a step's unknowns: the same for the same text, and different otherwise."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count

from workbench.document.step import Written
from workbench.formulas import arithmetic
from workbench.kernel import term as t
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.objects.probability import sampled
from workbench.kernel.objects.record import SPELLINGS
from workbench.kernel.sorts import INTEGER, REAL, Sort, Symbol
from workbench.kernel.term import Term, Variable
from workbench.notation.randomness import almost_sure
from workbench.notation.reader import is_reserved_function

_RESERVED = frozenset(
    """and or not implies in oo inf infinity infty Infinity zoo nan Pi PI True Hilbert Banach Random
    FiniteSet Measure ForAll Exists Piecewise Sup Inf Card""".split()  # noqa: SIM905
).union(t.CONSTANTS)


@dataclass(frozen=True)
class Opaque:
    """What a name stands for, and what is presumed of it."""

    tokens: Written
    least: int | None = None
    most: int | None = None
    is_whole: bool = False
    cause: str = ""  # why it was not read
    is_symbol: bool = False  # a mere name with its arguments, whose sign may go unsaid
    norm: str | None = None  # its subscript, if it is a norm of its last argument
    is_distance: bool = False  # between its last two arguments
    is_space: bool = False  # it says whether its last argument lies in a linear space


class Unknowns:
    """`is_variable` tells the names that a plain variable may need, and so no function gets."""

    def __init__(self, is_variable: Callable[[str], bool], has_integrals: bool) -> None:
        self._is_variable = is_variable
        # The notation names the variable of an integral against a measure so.
        self._points = ("x", "x_1", "x_2") if has_integrals else ()
        self._variables: dict[tuple[str, Sort], Variable] = {}
        self._taken: dict[str, Variable] = {}
        self._indices: dict[str, int] = {}
        self.opaque: dict[str, Opaque] = {}

    def copy(self) -> Unknowns:
        other = copy(self)
        other._variables, other._taken = {**self._variables}, {**self._taken}
        other._indices, other.opaque = {**self._indices}, {**self.opaque}
        return other

    def variable(self, key: str, sort: Sort, wanted: Callable[[], str]) -> Variable:
        """A plain variable's key is its name."""
        if (known := self._variables.get((key, sort))) is None:
            name = next(n for n in _variants(wanted(), sort) if self._is_free(n, key, sort))
            known = name if sort is REAL else Symbol(name, sort)
            self._variables[key, sort] = self._taken[name] = known
        return known

    def _is_free(self, name: str, key: str, sort: Sort) -> bool:
        is_own = name == key and sort.kind != "function"
        if name in self._taken or name in _RESERVED or (not is_own and self._is_variable(name)):
            return False
        if name in self._points and sort is not REAL:
            return False
        is_special = name in SPELLINGS or name in FUNCTIONS or is_reserved_function(name)
        is_letter = name in ("gamma", "beta", "zeta", "O", "o")
        return (is_own and is_letter) or not (is_special or (name == "e" and not is_own))

    def term(
        self,
        key: str,
        wanted: Callable[[], str],
        value: Sort,
        args: Sequence[Term] = (),
        *,
        indices: int = 0,
        opaque: Opaque | None = None,
    ) -> Term:
        """The unknown at these arguments, of which the first `indices` are whole numbers."""
        # A function of real numbers serves as a sequence too, and saves a second name.
        indices = min(indices, self._indices.setdefault(key, indices))
        places = [INTEGER if i < indices else arg.sort for i, arg in enumerate(args)]
        found = self.variable(key, Sort("function", *places, value) if args else value, wanted)
        if opaque:
            self.opaque.setdefault(t.name_of(found), opaque)
        return sampled(Term("application", tuple(args), found) if args else t.var(found))

    def presumed(self, name: str) -> Iterator[Term]:
        """The bounds of an opaque term, at all its arguments."""
        opaque, variable = self.opaque[name], self._taken[name]
        bound: list[Variable] = []
        value, sort = t.var(variable), t.sort_of(variable)
        whole: list[Term] = []
        if opaque.least is None and opaque.most is None and not opaque.is_whole:
            return
        if sort.kind == "function":
            for place in sort.parameters[:-1]:
                letter = t.fresh("u", (*self._taken, *map(t.name_of, bound)))
                bound.append(letter if place in (REAL, INTEGER) else Symbol(letter, place))
                whole += [t.call("integer", t.var(letter))] * (place is INTEGER)
            value = Term("application", tuple(map(t.var, bound)), variable)
        value = sampled(value)
        facts = [t.call("integer", value)] * opaque.is_whole
        facts += [] if opaque.least is None else [t.rel(value, ">=", opaque.least)]
        facts += [] if opaque.most is None else [t.rel(value, "<=", opaque.most)]
        for fact in facts:
            yield almost_sure(for_all(bound, whole, fact))


def expanded(apply: Callable[..., Term], *vectors: Term) -> Term:
    """A map that is linear in each of its vectors, written out over their sums and multiples."""
    for position, vector in enumerate(vectors):
        if vector.op in ("plus", "scale"):
            before, after = vectors[:position], vectors[position + 1 :]
            parts = vector.args[vector.op == "scale" :]
            values = [expanded(apply, *before, part, *after) for part in parts]
            is_sum = vector.op == "plus"
            return (
                arithmetic.added(values)
                if is_sum
                else arithmetic.multiplied([vector.args[0], *values])
            )
    return apply(*vectors)


def for_all(variables: Sequence[Variable], whole: Sequence[Term], formula: Term) -> Term:
    """In the form that the notation reads back: one quantifier for each run of one sort."""
    runs: list[tuple[tuple[Sort, bool], list[Variable]]] = []
    for variable in variables:
        is_whole = isinstance(variable, str) and t.call("integer", t.var(variable)) in whole
        if not runs or runs[-1][0] != (t.sort_of(variable), is_whole):
            runs.append(((t.sort_of(variable), is_whole), []))
        runs[-1][1].append(variable)
    for (_, is_whole), run in reversed(runs):
        if is_whole:
            guard = t.both(*(t.call("integer", t.var(name)) for name in run))
            formula = t.call("implies", guard, formula)
        formula = t.quantified("ForAll", run, formula)
    return formula


def _variants(name: str, sort: Sort) -> Iterator[str]:
    yield name
    stem = name.rstrip("_")
    yield stem + ("_of" if sort.kind == "function" else "_")
    yield from (f"{stem}_v{number}" for number in count(2))
