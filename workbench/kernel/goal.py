"""Goals, which the rules of proof reduce to other goals.

A goal says: wherever all the hypotheses are defined and true, the formula is defined and true.
`undefined(t)` occurs only as a goal's whole formula. It says that t is not defined, which leaves
open that t is unspecified: see `conventions`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, inside, integer_ends, is_finite_fold
from workbench.kernel.calculus import smoothness
from workbench.kernel.context import Context, context
from workbench.kernel.conventions import is_specified
from workbench.kernel.domains import domain
from workbench.kernel.errors import require
from workbench.kernel.memo import remembered
from workbench.kernel.objects.record import OPERATORS
from workbench.kernel.sorts import FORMULA, INTEGER, SMOOTH
from workbench.kernel.term import Term, Variable, call


@dataclass(frozen=True)
class Goal:
    hypotheses: tuple[Term, ...]
    formula: Term

    @property
    def context(self) -> Context:
        return context(self.hypotheses)

    @property
    def names(self) -> frozenset[str]:
        """The real variables."""
        return self.formula.free.union(*(h.free for h in self.hypotheses))

    @property
    def variables(self) -> frozenset[Variable]:
        return t.variables_of(self.formula, *self.hypotheses)

    def subject(self, op: str) -> Term:
        """The term of which the goal says that it is "defined", or "undefined"."""
        require(self.formula.op == op, f"the goal is not that a term is {op}")
        return self.formula.args[0]

    def with_formula(self, formula: Term) -> Goal:
        """Another formula, under the same hypotheses."""
        return Goal(self.hypotheses, formula)

    def assume(self, *formulas: Term) -> Goal:
        added = (part for formula in formulas for part in t.conjuncts(formula))
        return Goal(tuple(dict.fromkeys((*self.hypotheses, *added))), self.formula)

    def forget(self, variables: Iterable[Variable]) -> Goal:
        """The goal without the hypotheses that mention these variables."""
        gone = set(variables)
        kept = (
            h for h in self.hypotheses if gone.isdisjoint(h.free) and gone.isdisjoint(h.symbols)
        )
        return Goal(tuple(kept), self.formula)

    def at(self, values: Mapping[str, Term]) -> Goal:
        kept = (t.substitute(h, values) for h in self.hypotheses)
        useful = (h for h in kept if not (h.ops <= _PLAIN and context(()).sees(h)))
        return Goal((), t.substitute(self.formula, values)).assume(*useful)

    def defined(self, *terms: Term) -> list[Goal]:
        """What is left to prove, beyond the plain, for these terms or formulas to be defined."""
        goals: list[Goal] = []
        for term in terms:
            if term.op in t.CONNECTIVES:
                goals += self._guarded(term)
                continue
            if term.op in t.QUANTIFIERS:
                goals += self.defined(*t.opened(term.args[0], self.variables)[1])
                continue
            for node, is_partial in _in_doubt(term):
                if is_partial:
                    goals += self._own_condition(node)
                elif not is_specified(node, self.hypotheses):
                    goals.append(self.with_formula(t.FALSE))
        return list(dict.fromkeys(goals))

    def _guarded(self, term: Term) -> list[Goal]:
        parts = t.guarded_parts(term)
        return [goal for guards, part in parts for goal in self.assume(*guards).defined(part)]

    def _own_condition(self, node: Term) -> list[Goal]:
        known = self.context
        if node in known.defined:
            return []
        is_about_objects = (
            node.kinds or "application" in node.ops or not node.ops.isdisjoint(OPERATORS)
        )
        if is_about_objects and "lambda" in node.ops and t.canonical(node) in known.defined_forms:
            return []
        if node.op == "Piecewise":
            return self._guarded(node)
        if is_about_objects and is_finite_fold(node):
            (k,), (body,) = t.opened(node.args[0], self.variables | t.variables_of(node))
            ends = (
                self.with_formula(c) for c in t.conjuncts(integer_ends(node)) if not known.sees(c)
            )
            return [*ends, *self.assume(inside(node, k)).defined(body)]
        if _may_not_exist(node):
            return [self.with_formula(call("defined", node))]
        return [
            self.with_formula(part) for part in t.conjuncts(domain(node)) if not known.sees(part)
        ]

    def admissible(self, values: Mapping[Any, Term]) -> list[Goal]:
        """Goals that let each value stand for its variable: it is defined, and a function total."""
        goals = self.defined(*(value for value in values.values() if value.op != "lambda"))
        for variable, value in values.items():
            require(t.fits(variable, value), "a value is of another sort than its variable")
            if value.op != "lambda":
                continue
            arguments, (body,) = t.opened(value, self.variables)
            if variable.sort is SMOOTH:
                goals += self.smooth(body, arguments[0])
                continue
            *wanted, gives = variable.sort.parameters
            whole = (x for x, sort in zip(arguments, wanted, strict=True) if sort is INTEGER)
            within = self.assume(*(call("integer", x) for x in whole))
            goals += (
                [within.with_formula(call("integer", body))]
                if gives is INTEGER
                else within.defined(body)
            )
        return goals

    def fresh(self, name: str, *terms: Term) -> Term:
        """A variable that occurs neither in this goal nor in the terms."""
        return t.var(t.fresh(name, self.names.union(*(term.free for term in terms))))

    def smooth(
        self, term: Term, x: Term, at: Term | None = None, *, kinks: bool = False
    ) -> list[Goal]:
        """Goals that make `term` smooth (with `kinks`, continuous) in x, around x or `at`."""
        taken = self.names | x.free | (at or x).free
        conditions = smoothness(term, x.value, taken, allow_kinks=kinks)
        return [self.with_formula(t.substitute(c, {x.value: at or x})) for c in conditions]

    def converted(self, old: Term, new: Term) -> Goal:
        """The goal with `new` for `old`. Sound if `old` is defined and equal wherever `new` is."""
        if "presumed" in self.formula.ops or not self.formula.ops.isdisjoint(OPERATORS):
            # A hole in `new` would make such a part false, and so could make the goal true.
            parts = filter(_is_false_at_holes, t.subterms(self.formula, enter_binders=True))
            inner = (part for part in parts if part is not self.formula or part.op not in OPERATORS)
            require(all(t.replace(p, old, new) is p for p in inner), "the term is out of reach")
        formula = t.replace(self.formula, old, new)
        require(formula is not self.formula, "the term does not occur in the goal")
        return self.with_formula(formula)


@remembered(5_000)
def _in_doubt(term: Term) -> tuple[tuple[Term, bool], ...]:
    """The parts that may have no value (True), and those that are false at holes (False)."""
    nodes = (node for node in t.subterms(term) if node.op not in _ALWAYS_DEFINED)
    marked = ((node, _may_not_exist(node) or domain(node) is not t.TRUE) for node in nodes)
    return tuple([pair for pair in marked if pair[1] or _is_false_at_holes(pair[0])])


def _is_false_at_holes(node: Term) -> bool:
    """As `AlmostSurely` and `Convex`: false, not undefined, where their body has no value."""
    return (
        node.sort is FORMULA
        and node.op not in t.QUANTIFIERS
        and any(arg.op == "lambda" for arg in node.args)
    )


def _may_not_exist(node: Term) -> bool:
    return node.op in BINDERS or (node.op in OPERATORS and OPERATORS[node.op].domain is None)


_ALWAYS_DEFINED = t.RELATIONS | {"num", "var", "add", "mul"}
_PLAIN = t.RELATIONS | {"num", "integer"}
