"""Coordinates in which an algebraic inequality is a question about the signs of polynomials."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from workbench.kernel import term as t
from workbench.kernel.context import excess
from workbench.kernel.errors import require
from workbench.kernel.goal import Goal
from workbench.kernel.orthant import Cell, Sign, combined
from workbench.kernel.radicals import Radicals
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term

MAX_COORDINATES = 8


class Frame(NamedTuple):
    """Four conjunctions. A variable that has no value, or occurs in one, is a coordinate too."""

    signed: Term  # `y >= 0`, for each term y that is taken as a coordinate
    region: Term  # inequalities in the coordinates
    values: Term  # `x == v`, for a variable x and a term v in the coordinates
    kept: Term  # strict inequalities in the variables

    def side_goals(self, goal: Goal) -> list[Goal]:
        parts = (part for part in t.conjuncts(t.both(*self)) if part not in goal.hypotheses)
        return [*map(goal.with_formula, parts), *goal.defined(goal.formula)]

    def reader(self, formula: Term) -> Radicals:
        allowed = (">=",), ("<", "<=", ">", ">="), ("==",), ("<", ">")
        for whole, ops in zip(self, allowed, strict=True):
            require(all(part.op in ops for part in t.conjuncts(whole)), "the frame is malformed")
        signed = {part.args[0]: part.args[1] for part in t.conjuncts(self.signed)}
        require(all(y.free and signed[y] is t.ZERO for y in signed), "a coordinate is malformed")
        require(all(x.op == "var" for x in self._given), "only variables have values")

        def loose(term: Term) -> set[Term]:
            if term in signed:
                return set()
            return {term} if term.op == "var" else set[Term]().union(*map(loose, term.args))

        others = set(map(t.var, formula.free | self.kept.free)).difference(self._given, signed)
        others = others.union(*map(loose, (self.region, *self._given.values())))
        require(len(signed) + len(others) <= MAX_COORDINATES, "there are too many coordinates")
        return Radicals([*signed], sorted(others, key=lambda x: x.value))

    @property
    def _given(self) -> dict[Term, Term]:
        return {part.args[0]: part.args[1] for part in t.conjuncts(self.values)}

    def walls(self, reader: Radicals) -> list[list[Fraction]]:
        """The weights in each weak inequality, which must be linear. The last is the constant."""
        weak = (r for r in t.conjuncts(t.both(self.signed, self.region)) if "=" in r.op)
        return [reader.linear(excess(relation)[0]) for relation in weak]

    def cells(self, formula: Term, reader: Radicals) -> Iterator[Cell]:
        """Where the formula may fail: a cell for each choice of the signs that are not known."""
        require(formula.op in ("<=", ">="), "the goal is not a weak inequality")
        sure, guarded = list[Sign](), list[Sign]()

        def assume(whole: Term, known: dict[Term, Ratio]) -> None:
            for relation in t.conjuncts(whole):
                sign = reader.sign(reader.read(excess(relation)[0], known))
                (guarded if set(reader.guards) - {1} else sure).append(sign)

        assume(self.region, dict(reader.coordinates))
        assume(self.kept, through := reader.values(self._given))
        guarded.append(reader.sign(reader.read(excess(formula)[0], through) * -1))
        rest = combined("if", combined("all", *reader.guards), combined("all", *guarded), 1)
        sign, gens = combined("all", *sure, rest), reader.forms.gens()
        for signs in product((1, -1), repeat=len(reader.unsigned)):
            sides = (*[1] * (len(gens) - len(signs) - 1), *signs, 1)
            turned = [x * side for x, side in zip(gens, sides, strict=True)]
            yield Cell.of(sign, {k: p.compose(*turned) for k, p in reader.polynomials.items()})
