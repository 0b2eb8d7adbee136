"""What a claim presumes to exist.

An expectation, integral, series, derivative or supremum that is printed in a claim, and holds an
arbitrary function or a random variable, is presumed to exist wherever its parts are defined, on
the range of the bound variables around it. The formula `presumed(t)` says so of t. Division,
roots and logarithms keep their strict meaning.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.kernel import binders
from workbench.kernel import term as t
from workbench.kernel.claim import Claim, nameless
from workbench.kernel.domains import domain
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.memo import remembered
from workbench.kernel.objects.record import OPERATORS
from workbench.kernel.sorts import FORMULA, OBJECT, OUTCOME
from workbench.kernel.term import Term, Variable

t.declare("presumed", t.shaped((((), (OBJECT,)), FORMULA)))
_NOWHERE = Goal((), t.TRUE)


def presumed(term: Term) -> Term:
    return t.call("presumed", Term("lambda", (term,), ()))


def may_be_presumed(node: Term) -> bool:
    if not any(symbol.sort.kind in ("function", "random") for symbol in node.symbols):
        return False
    if record := binders.RECORDS.get(node.op):
        return record.is_presumed and not binders.is_finite_fold(node)
    return (
        node.op in OPERATORS
        and OPERATORS[node.op].domain is None
        and node.op not in ("Piecewise", "Given")
    )


@dataclass(frozen=True)
class Printed:
    """A term, and the values of the bound variables around it at which it is presumed."""

    term: Term
    around: tuple[Variable, ...] = ()
    freed: tuple[Variable, ...] = ()  # those that the claim's outer quantifiers bound
    guards: tuple[Term, ...] = ()

    def binding(self, variables: Sequence[Variable]) -> Printed:
        freed = tuple(v for v in self.freed if v not in variables)
        guards = tuple(g for g in self.guards if t.variables_of(g).isdisjoint(variables))
        return Printed(self.term, tuple(dict.fromkeys((*self.around, *variables))), freed, guards)

    def where(self, *conditions: Term) -> Printed:
        return replace(self, guards=(*self.guards, *t.conjuncts(t.both(*conditions))))

    def holding(self, term: Term) -> Printed:
        """With the guards on its bound variables, and on those that they are tied to.

        A derivative is presumed everywhere, as the integral of one needs it at the ends.
        """
        own = t.variables_of(term)
        bound = {v for v in (*self.around, *self.freed) if v in own or t.sort_of(v) is not OUTCOME}
        guards = () if term.op in ("Derivative", "Grad") else self.guards
        guards = tuple(g for g in guards if t.variables_of(g).isdisjoint({*self.around} - bound))
        held, kept = bound & own, _NOWHERE
        for _ in guards:
            held |= bound & t.variables_of(*(g for g in guards if held & t.variables_of(g)))
        for guard in (g for g in guards if held & t.variables_of(g)):
            kept = _assuming(kept, guard) or kept
        own |= kept.variables
        around, freed = (tuple(v for v in vs if v in own) for vs in (self.around, self.freed))
        return Printed(term, around, freed, kept.hypotheses)


def _assuming(known: Goal, condition: Term) -> Goal | None:
    """After what makes it defined, since a hypothesis is taken to be. None if that is not plain."""
    if not condition.ops.isdisjoint(t.ASYMPTOTIC):
        return None
    for goal in known.defined(condition):
        own = t.both(*(h for h in goal.hypotheses if h not in known.hypotheses))
        need = goal.formula if own is t.TRUE else t.call("implies", own, goal.formula)
        if known.defined(need) or t.variables_of(need) - t.variables_of(condition):
            return None
        known = known.assume(need)
    return known.assume(condition)


@remembered(100)
def presumed_terms(claim: Claim) -> tuple[Printed, ...]:
    if not claim.symbols:
        return ()
    asserted = [
        node.args[0]
        for node in t.subterms(claim.statement, enter_binders=True)
        if node.op == "defined"
    ]
    exempt = {nameless(part) for term in asserted for part in t.subterms(term, enter_binders=True)}
    top = Printed(t.TRUE, freed=claim.freed)
    found = (each for formula in (claim.statement, *claim.given) for each in _within(formula, top))
    return tuple(each for each in dict.fromkeys(found) if nameless(each.term) not in exempt)


def _within(term: Term, place: Printed) -> Iterator[Printed]:
    if not term.symbols:
        return
    if term.op in t.CONNECTIVES:
        for guards, part in t.guarded_parts(term):
            yield from _within(part, place.where(*guards))
        return
    for node in t.subterms(term):
        if node.op == "Given":
            yield from _within(t.call("Expect", node.args[0]), place)
        if may_be_presumed(node):
            yield place.holding(node)
        if node.op == "Piecewise":
            for guards, part in t.guarded_parts(node):
                yield from _within(part, place.where(*guards))
            continue
        for scope in (arg for arg in node.args if arg.op == "lambda" and arg.symbols):
            inner = place.binding(scope.value)
            yield from _within(scope.args[0], inner.where(*_range(node)))
            for part in scope.args[1:]:
                yield from _within(part, inner)


def _range(node: Term) -> Iterator[Term]:
    """What a binder says of its variable."""
    scope, *ends = node.args
    record = binders.RECORDS.get(node.op)
    if record and record.form == "bounded":
        yield scope.args[1]
    elif record and record.form == "range" and t.variables_of(*ends).isdisjoint(scope.value):
        regions = record.regions(node, t.var(scope.value[0]))
        yield t.either(*regions)


def presumptions(claim: Claim) -> list[Term]:
    """Hypotheses that go without saying."""
    return t.conjuncts(t.both(*(_everywhere(p, presumed(p.term)) for p in presumed_terms(claim))))


def presumed_by_premise(claim: Claim) -> list[Term]:
    """What its proof could presume, at every value of the variables that were freed for it."""
    found = presumed_terms(claim.without_outer_quantifiers())
    closed = (replace(each, around=(*each.freed, *each.around), freed=()) for each in found)
    return [_everywhere(each, presumed(each.term)) for each in closed]


def meeting_presumption(printed: Printed) -> Term:
    """A formula that implies what is presumed of the term.

    Nothing is presumed where a part is outside its domain whatever the term's own variables are.
    """
    term = printed.term
    scope, *rest = term.args
    own, (body, *constraint) = t.opened(scope, t.variables_of(term, *printed.guards))
    nodes = (node for part in (*rest, body) for node in t.subterms(part))
    domains = [domain(node) for node in nodes if node.op in ("application", "pow", *FUNCTIONS)]
    domains += [binders.integer_ends(term)] if term.op == "Sum" else []
    fixed = (c for c in t.conjuncts(t.both(*domains)) if t.variables_of(c) <= t.variables_of(term))
    guard, exists = t.both(*dict.fromkeys(fixed)), t.call("defined", term)
    if guard is not t.TRUE:
        exists = t.call("implies", guard, exists)
        if constraint and not _may_be_empty(printed):  # Then it is presumed not to be.
            exists = t.both(t.quantified("Exists", (x.value for x in own), *constraint), exists)
    return _everywhere(printed, exists)


def _may_be_empty(printed: Printed) -> bool:
    """Whether a supremum's set turns on the variables around it."""
    scope, around = printed.term.args[0], {*printed.around, *printed.freed}
    return not t.variables_of(*scope.args[1:]).isdisjoint(around - {*scope.value})


def _everywhere(printed: Printed, formula: Term) -> Term:
    """A supremum is not presumed at a value of the bound variables that leaves its set empty."""
    term, around, guards = printed.term, printed.around, printed.guards
    if _may_be_empty(printed):
        member, (_, constraint) = t.opened(term.args[0], t.variables_of(term, *guards))
        if not (within := _assuming(Goal(guards, t.TRUE), constraint)):
            return t.TRUE
        around, guards = (*around, *(x.value for x in member)), within.hypotheses
    formula = t.call("implies", t.both(*guards), formula) if guards else formula
    return t.quantified("ForAll", around, formula) if around else formula
