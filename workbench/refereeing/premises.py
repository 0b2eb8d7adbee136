"""What the text has in force at a step, as terms."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from workbench.document.step import Fact, PaperStep
from workbench.formulas.mentions import symbols_in
from workbench.formulas.unaided import Read, StepReader
from workbench.kernel import term as t
from workbench.kernel.context import context
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.objects import probability
from workbench.kernel.term import Term, Variable
from workbench.refereeing.edit import Link
from workbench.search.unknowns import triggers

Kind = Literal["implied", "presumed", "need", "hypothesis", "definition", "statement"]
_MOST_INSTANCES = 4
_MOST_NEW_SYMBOLS = 2


@dataclass(frozen=True)
class Premise:
    kind: Kind
    term: Term
    fact: Fact | None = field(default=None, compare=False)
    read: Read | None = field(default=None, compare=False)
    unfolds: tuple[Variable, Term] | None = None  # it is used by putting in this value

    @property
    def variables(self) -> frozenset[Variable]:
        return t.variables_of(self.term)

    @property
    def is_general(self) -> bool:
        return self.term.op == "ForAll" and not self.unfolds

    @property
    def is_opaque(self) -> bool:
        """Whether it holds a term that was not understood."""
        return bool(self.read and self.read.opaque)

    @property
    def is_bound(self) -> bool:
        """Whether it only gives the range of one number."""
        term = self.term
        is_plain = len(term.free) == 1 and not term.symbols and "lambda" not in term.ops
        return self.kind == "hypothesis" and is_plain


class Stock:
    """The facts of a step's context. Each is read only once it may matter."""

    def __init__(self, step: PaperStep, reader: StepReader) -> None:
        self.step, self.reader = step, reader
        self.unreadable: list[Fact] = []
        self._read: dict[Fact, list[Premise]] = {}

    def near(self, symbols: frozenset[str], kinds: Collection[Kind]) -> list[Premise]:
        """Of the facts that share a symbol with these, and bring in few others."""
        facts = [fact for fact in self._facts if fact.kind in kinds and _is_near(fact, symbols)]
        found = (premise for fact in facts for premise in self._with_instances(fact))
        return [*dict.fromkeys(found)]

    def stated_ranges(self, symbols: frozenset[str]) -> list[Term]:
        """What earlier statements say of one number alone."""
        facts = (f for f in self._facts if f.kind == "statement" and len(f.symbols) == 1)
        found = (p.term for f in facts if f.symbols <= symbols for p in self._with_instances(f))
        return [term for term in found if len(term.free) == 1 and term.op in t.RELATIONS]

    @cached_property
    def _facts(self) -> list[Fact]:
        """The cited first, then hypotheses and definitions, which make for a stronger verdict."""
        facts = self.step.context.facts
        return sorted(facts, key=lambda fact: (not fact.is_cited, fact.kind == "statement"))

    def _with_instances(self, fact: Fact) -> list[Premise]:
        if fact not in self._read:
            facts = fact, *self.reader.instances(fact)
            self._read[fact] = [premise for each in facts for premise in self._premises(each)]
        return self._read[fact]

    def _premises(self, fact: Fact) -> list[Premise]:
        try:
            parts = _parts(fact, self.reader.fact(fact))
            return [part for part in parts if self._can_assume(part.term)]
        except (NotationError, Rejected):
            self.unreadable.append(fact)
            return []

    def _can_assume(self, term: Term) -> bool:
        """What holds only in a limit says nothing of a step that holds everywhere."""
        is_eventual = not self.reader.claim().term.ops.isdisjoint(t.ASYMPTOTIC)
        return "<~" not in term.ops and (is_eventual or term.ops.isdisjoint(t.ASYMPTOTIC))


def _is_near(fact: Fact, symbols: frozenset[str]) -> bool:
    """Reading is costly, so this is judged on the tokens."""
    if fact.is_cited:
        return True
    if fact.kind == "definition":
        return not symbols.isdisjoint(symbols_in(Link(fact.tokens).sides()[0]) - fact.general)
    others = fact.symbols - fact.general - symbols
    is_few = fact.kind == "hypothesis" or len(others) <= _MOST_NEW_SYMBOLS
    return is_few and not fact.symbols.isdisjoint(symbols)


def _parts(fact: Fact, read: Read) -> Iterator[Premise]:
    unfolds = _unfolding(read) if fact.kind == "definition" else None
    if unfolds:
        yield Premise(fact.kind, read.term, fact, read, unfolds)
        return
    for part in t.conjuncts(read.term):
        for case in t.conjuncts(_where_defined(_with_one_quantifier(part))):
            yield Premise(fact.kind, case, fact, read)


def _where_defined(formula: Term) -> Term:
    """A function's formula is claimed only where it has a value, or else nothing meets it."""
    bound, guards, equation = opened(formula)
    if len(bound) != 1 or guards or equation.op != "==" or equation.args[1].symbols:
        return formula
    name, value = equation.args
    cases = [*_cases(value)]
    if value.op != "Piecewise":
        needs = (goal.formula for goal in Goal((), t.TRUE).defined(value) if not goal.hypotheses)
        cases = [(value, t.both(*(h for h in needs if h.op == "!=" and bound[0] in h.free)))]
    if not cases or cases[-1][1] is t.TRUE:
        return formula
    claims = (t.call("implies", where, t.rel(name, "==", own)) for own, where in cases)
    return t.both(*(t.quantified("ForAll", bound, claim) for claim in claims))


def _cases(value: Term) -> Iterator[tuple[Term, Term]]:
    """Each value with its condition. The reading of cases that do not cover all ends in 1/0."""
    while value.op == "Piecewise":
        yield value.args[0].args[0], value.args[0].args[1]
        value = value.args[1].args[0]
    if t.variables_of(value) or not Goal((), t.TRUE).defined(value):
        yield value, t.TRUE


def _unfolding(read: Read) -> tuple[Variable, Term] | None:
    """None for a recursion, and for a definition that covers only some arguments."""
    bound, guards, equation = opened(read.term)
    equation = equation.args[0].args[0] if equation.op == "AlmostSurely" else equation
    if equation.op != "==" or (head := equation.args[0]) is not read.defines:
        return None
    body, is_total = equation.args[1], all(guard.op in ("integer", "defined") for guard in guards)
    if head.op == "sample":
        head, body = head.args[0], probability.variable(body)
    if not is_total or head.value in t.variables_of(body) or head.value in body.sizes:
        return None
    if head.op in ("var", "symbol"):
        return None if bound else (head.value, body)
    parameters = tuple(arg.value for arg in head.args if arg.op in ("var", "symbol"))
    if head.op != "application" or not len(head.args) == len({*parameters} & {*bound}) == len(
        bound
    ):
        return None
    return head.value, Term("lambda", (body,), parameters)


def opened(formula: Term) -> tuple[tuple[Variable, ...], list[Term], Term]:
    """The variables of a general formula, its conditions and what it concludes."""
    bound: tuple[Variable, ...] = ()
    guards: list[Term] = []
    while formula.op in ("ForAll", "implies"):
        if formula.op == "ForAll":
            bound, formula = bound + formula.args[0].value, formula.args[0].args[0]
        else:
            guards, formula = guards + t.conjuncts(formula.args[0]), formula.args[1]
    return bound, guards, formula


def _with_one_quantifier(formula: Term) -> Term:
    """Inner quantifiers move outwards, if no name would be captured on the way."""
    bound, guards, conclusion = opened(formula)
    if not bound or len({*bound}) < len(bound) or not t.variables_of(formula).isdisjoint(bound):
        return formula
    for x in (x for x in bound if isinstance(x, str) and x not in conclusion.free):
        # A "for all t" at the end of a sentence may also reach a formula that has no t.
        own = t.both(*(guard for guard in guards if x in guard.free))
        if own.free <= {x} and any(
            context(()).sees(t.substitute(own, {x: t.num(n)})) for n in (1, 2, 0)
        ):
            bound, guards = (
                tuple(y for y in bound if y != x),
                [g for g in guards if x not in g.free],
            )
    guards.sort(key=lambda guard: guard.op != "integer")
    body = t.call("implies", t.both(*guards), conclusion) if guards else conclusion
    return t.quantified("ForAll", bound, body) if bound else body


def instances(general: Premise, terms: Sequence[Term]) -> Iterator[Premise]:
    """At the terms in play, and at the variables of the same names."""
    scope, present = general.term.args[0], t.variables_of(*terms)
    variables, (body,) = t.opened(scope, present)
    unknowns = [x.value for x in variables]
    found = [*islice(triggers.instances(unknowns, body, terms), _MOST_INSTANCES)]
    if present.issuperset(scope.value):
        found.append(dict(zip(unknowns, map(t.var, scope.value), strict=True)))
    for term in dict.fromkeys(t.substitute(body, values) for values in found):
        guards = t.conjuncts(term.args[0]) if term.op == "implies" else []
        if not any(context(()).sees(t.negate(guard)) for guard in guards):
            yield replace(general, term=term)


def at_members(general: Premise, presumed: Sequence[Term]) -> Iterator[Premise]:
    """What holds of all in a set, said of the list of its members that a sum runs over."""
    bound, guards, claim = opened(general.term)
    for places, listed, belongs in map(opened, presumed if len(bound) == 1 else ()):
        if len(places) != 1 or places[0] in general.variables:
            continue
        entries = (x for x in t.subterms(belongs) if x.args == (t.var(places[0]),))
        for member in (x for x in entries if x.sort is t.var(bound[0]).sort):
            asked = [t.substitute(g, {bound[0]: member}) for g in guards]
            if [g for g in asked if not context(()).sees(g)] == [belongs]:
                said = t.call("implies", t.both(*listed), t.substitute(claim, {bound[0]: member}))
                yield replace(general, term=t.quantified("ForAll", places, said))


def for_binders(
    general: Premise, present: Collection[Variable], bound: Collection[Variable]
) -> Premise:
    """General only in what the step does not fix: a lemma about x_t and u serves a sum over t."""
    scope = general.term.args[0]
    kept = [x for x in scope.value if x not in present or x in bound]
    return replace(general, term=t.quantified("ForAll", kept, scope.args[0])) if kept else general
