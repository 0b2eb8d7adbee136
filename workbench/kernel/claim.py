"""A claim: for all values that satisfy `given`, `statement` is defined and true."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED, integer_ends
from workbench.kernel.domains import domain
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.sorts import REAL, Symbol
from workbench.kernel.term import Term, Variable


@dataclass(frozen=True)
class Setting:
    """Marks a claim as a step of a paper, whose hypotheses may not all have been found.

    The formulas listed are among the claim's `given`, and say where those came from.
    """

    assumes: tuple[Term, ...] = ()  # statements of the paper
    needs: tuple[Term, ...] = ()  # conditions that authors leave unsaid
    presumes: tuple[Term, ...] = ()  # of terms that were not understood
    repair: Term | None = None  # a statement to be proved beside a counterexample


@dataclass(frozen=True)
class Claim:
    """`premises` are assumed, for all values of their variables. `constant` asks for digits."""

    statement: Term
    given: tuple[Term, ...] = ()
    depends_on: tuple[str, ...] = ()
    premises: tuple[Claim, ...] = ()
    constant: Term | None = None
    is_cited: bool = False  # as a premise, it is taken on trust and was not proved
    setting: Setting | None = None
    freed: tuple[Variable, ...] = ()  # by `without_outer_quantifiers`

    def __post_init__(self) -> None:
        if any("<~" in entry.ops for entry in self.given):
            raise NotationError("<~ cannot be a hypothesis: name its constant and use <=")
        if any("<~" in premise.statement.ops for premise in self.premises):
            raise NotationError("a claim with <~ cannot be a premise: link it with after=")
        _check_bounds_are_asserted(self.statement)
        if any(premise.is_asymptotic for premise in self.premises):
            raise NotationError("an asymptotic claim cannot be a premise: put it in given")
        if self.is_asymptotic:
            _check_asymptotic(self)
        if unknown := sorted(set(self.depends_on) - self.variables):
            raise NotationError(f"depends_on names {unknown[0]}, which is not in the claim")
        if self.constant is not None and (self.variables or self.constant.free or self.given):
            raise NotationError("a constant has no free variables and no hypotheses")
        if self.setting:
            _check_setting(self.setting, self.statement, self.given)

    @property
    def variables(self) -> frozenset[str]:
        """The real ones."""
        return self.statement.free.union(*(entry.free for entry in self.given))

    @property
    def symbols(self) -> frozenset[Symbol]:
        return self.statement.symbols.union(*(entry.symbols for entry in self.given))

    @property
    def is_asymptotic(self) -> bool:
        return not all(f.ops.isdisjoint(t.ASYMPTOTIC) for f in (self.statement, *self.given))

    @property
    def approach(self) -> Term | None:
        """The entry `x -> a`, which names the moving variable."""
        return next((h for h in t.conjuncts(t.both(*self.given)) if h.op == "->"), None)

    @property
    def assumptions(self) -> tuple[Term, ...]:
        """The hypotheses, and what stands before `implies` in the statement."""
        found, formula = list(self.given), self.statement
        while formula.op == "implies":
            found.append(formula.args[0])
            formula = formula.args[1]
        return tuple(found)

    def without_outer_quantifiers(self) -> Claim:
        """The same claim, with a free variable for each one that an asserted `ForAll` binds."""
        if "ForAll" not in self.statement.ops or self.is_asymptotic:
            return self
        own = t.variables_of(self.statement, *self.given)
        statement = with_free_variables(self.statement, {*own})
        freed = sorted(t.variables_of(statement) - own, key=t.name_of)
        return replace(self, statement=statement, freed=(*self.freed, *freed))


def with_free_variables(formula: Term, taken: set[Variable]) -> Term:
    op, parts = formula.op, formula.args
    if op == "ForAll":
        variables, (body,) = t.opened(parts[0], taken)
        taken.update(variable.value for variable in variables)
        return with_free_variables(body, taken)
    if op == "and":
        return Term(op, tuple([with_free_variables(part, taken) for part in parts]))
    if op in ("implies", "or") and parts:
        return Term(op, (*parts[:-1], with_free_variables(parts[-1], taken)))
    return formula


def _check_bounds_are_asserted(formula: Term) -> None:
    if formula.op == "and":
        for part in formula.args:
            _check_bounds_are_asserted(part)
    elif formula.op == "implies" and "<~" not in formula.args[0].ops:
        _check_bounds_are_asserted(formula.args[1])
    elif any("<~" in arg.ops for arg in formula.args):
        raise NotationError(
            "<~ cannot stand under 'not', 'or' or a quantifier, nor before 'implies'"
        )


def _check_asymptotic(claim: Claim) -> None:
    approach, parts, formula = claim.approach, t.conjuncts(t.both(*claim.given)), claim.statement
    if approach:
        x, point = parts.pop(parts.index(approach)).args
        if x.op != "var" or x.value in point.free or not point.ops.isdisjoint(t.ASYMPTOTIC):
            raise NotationError("write one variable and where it goes, as in n -> oo or x -> 0")
    while formula.op == "implies":
        guard, formula = formula.args
        parts.append(guard)
    whole = t.both(formula, *parts)
    if "->" in whole.ops or claim.constant:
        raise NotationError("one variable moves, and an entry of given names it, as in n -> oo")
    if not approach and not whole.ops.isdisjoint(("o", "~")):
        raise NotationError("o and ~ need a moving variable: add an entry such as n -> oo")
    _check_place(whole)


def _check_place(node: Term) -> None:
    """O, o and ~ stand in asserted relations between real numbers."""
    op, parts = node.op, node.args
    if node.ops.isdisjoint(t.ASYMPTOTIC):
        return
    if op in ("implies", "~"):
        is_allowed = all(p.ops.isdisjoint(t.ASYMPTOTIC) for p in parts[: 1 + (op == "~")])
    elif any(part.op == "lambda" for part in parts):
        is_allowed = op in ("ForAll", "Sum", "Product") and parts[0].ops.isdisjoint(("o", "~"))
    else:
        is_allowed = op in ("and", "lambda", "==", "<", "<=", ">", ">=") or node.sort is REAL
    if not is_allowed or node.kinds:
        raise NotationError(
            "O, o and ~ stand in a relation between real numbers, not under 'not', 'or', != or ~; "
            "only O may stand under a bound variable, and only in ForAll, Sum or Product"
        )
    for part in parts:
        _check_place(part)


def _check_setting(setting: Setting, statement: Term, given: tuple[Term, ...]) -> None:
    if not {*setting.assumes, *setting.needs, *setting.presumes} <= set(given):
        raise NotationError("what a step assumes, needs and presumes is among its hypotheses")
    if not needs_go_unsaid(setting, *filter(None, (statement, setting.repair))):
        raise NotationError(
            "a step may need only that a term is defined, that a symbol is positive or not "
            "negative, or that an index is a whole number from 0, 1 or 2 on"
        )


def needs_go_unsaid(setting: Setting, *formulas: Term) -> bool:
    """Whether each is a plain range, or what gives a part of these formulas a value."""
    conditions = (need for each in formulas for need in _conditions_for_values(each))
    domains = {*map(nameless, conditions)} if setting.needs else set()

    def goes_unsaid(atom: Term) -> bool:
        return _is_plain_range(atom) or nameless(atom) in domains

    return all(_asserts(entry, goes_unsaid) for entry in setting.needs)


def _conditions_for_values(term: Term) -> Iterator[Term]:
    """Of each part. For a power, whose domain is a union, it is that its base is positive."""
    for node in t.subterms(term, enter_binders=True):
        with suppress(Rejected):
            condition = integer_ends(node) if node.op in COUNTED else domain(node)
            yield from t.conjuncts(condition.args[0] if condition.op == "or" else condition)


def nameless(term: Term) -> Term:
    """The same for a term wherever it stands, however its variables are bound or named there."""
    return t.canonical(t.substitute(term, dict.fromkeys(term.free - term.sizes, t.var("_"))))


def _asserts(formula: Term, is_allowed: Callable[[Term], bool]) -> bool:
    """Whether all that the formula concludes is allowed."""
    if formula.op == "and":
        return all(_asserts(part, is_allowed) for part in formula.args)
    if formula.op in ("ForAll", "AlmostSurely"):
        return _asserts(formula.args[0].args[0], is_allowed)
    return _asserts(formula.args[1], is_allowed) if formula.op == "implies" else is_allowed(formula)


def _is_plain_range(atom: Term) -> bool:
    if atom.op == "defined":
        return True
    bounds = {">": [t.ZERO], ">=": [t.ZERO, t.ONE, t.num(2)]}.get(atom.op, [])
    is_plain = atom.op == "integer" or (bool(bounds) and atom.args[1] in bounds)
    return is_plain and atom.args[0].op in ("var", "application")
