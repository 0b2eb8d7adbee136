"""Quick looks at a claim in floating point. They steer the referee, and decide nothing."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from workbench.kernel import ball
from workbench.kernel import term as t
from workbench.kernel.certificate import Certificate
from workbench.kernel.claim import Claim
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.interval import SIGNS
from workbench.kernel.models import Interpreter, Model, Values, extreme
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.numerics import numeric
from workbench.search.prover import Prover
from workbench.search.refutation.explicit_goals import seems_true
from workbench.search.refutation.objects import Counterexamples
from workbench.search.unknowns.suprema import BOUNDS

_FIRST, _LAST = -1, 5  # the small models use no other indices, unless an integer of theirs is large
_LARGEST_INTEGER = 12
_MOST_EDGES = 2


class _Probe(Counterexamples):
    def wanted(self, read: Interpreter) -> Term:
        return t.negate(read(self.claim.statement))

    def certified(self, values: Values) -> Certificate | None:
        parts = t.conjuncts(Model(values).top(self.claim.statement))
        if all(map(_holds_but_for_rounding, parts)):
            return None
        return Certificate("counterexample", (), (), values)

    def simplest(self, found: Certificate, attempt: object) -> Certificate:
        return found


def _holds_but_for_rounding(formula: Term) -> bool:
    """Where large terms cancel, floating point sees a difference that Arb does not."""
    if not formula.ops.isdisjoint(BOUNDS):  # Their bodies are sampled far out.
        return seems_true(_with_plain_bodies(formula))
    if formula.op not in t.RELATIONS or numeric.program(gap := difference(formula)) is None:
        return False
    value, allowed = numeric.value(gap, {}), SIGNS[formula.op]
    return value is not None and (ball.sign(value) or 0) in allowed


def _with_plain_bodies(term: Term) -> Term:
    if term.ops.isdisjoint(BOUNDS) and term.op != "lambda":
        return algebra.plain(term) if term.sort is REAL else term
    return t.rebuild(term, tuple(map(_with_plain_bodies, term.args)))


def failure(prover: Prover, claim: Claim, work: float) -> Values | None:
    """Values that seem to meet the hypotheses, and to make the statement false."""
    if claim.is_asymptotic or "<~" in claim.statement.ops:
        return None
    claim = claim.without_outer_quantifiers()
    integers = [h.args[0] for h in claim.given if h.op == "integer" and h.args[0].op == "var"]
    given = tuple(_in_window(hypothesis, integers) for hypothesis in claim.given)
    probe = _Probe(prover, replace(claim, given=given))
    with suppress(Rejected):
        found = probe.within(work)
        prover.charge(probe.work, object())
        return found.values if found else None
    return None


def failure_near(prover: Prover, claim: Claim, earlier: Values, work: float) -> Values | None:
    """A failure with the numbers of an earlier one, which leaves much less to search for."""
    names = sorted(t.both(claim.statement, *claim.given).free & earlier.keys())
    same = [rel(t.var(name), "==", earlier[name][0]) for name in names]
    return failure(prover, replace(claim, given=(*claim.given, *same)), work) if same else None


def failure_at_an_edge(prover: Prover, claim: Claim, work: float) -> Values | None:
    """With equality in a bound on the step's terms: a narrow gap is seldom hit by chance."""
    own = t.variables_of(claim.statement)
    bounds = (h for h in claim.given if h.op in ("<=", ">=") and len(t.variables_of(h) & own) > 1)
    for bound in sorted(bounds, key=lambda h: len(t.variables_of(h) - own))[:_MOST_EDGES]:
        edge = replace(claim, given=(*claim.given, rel(bound.args[0], "==", bound.args[1])))
        if (found := failure(prover, edge, work)) is not None:
            return found
    return None


def success(prover: Prover, claim: Claim, work: float) -> Values | None:
    """Values that seem to meet the hypotheses and the statement."""
    if claim.is_asymptotic or "<~" in claim.statement.ops:
        return None
    return failure(prover, replace(claim, statement=t.negate(claim.statement)), work)


def seems_to_hold(formula: Term, model: Model) -> bool | None:
    """None if the model has no values for it."""
    with suppress(Rejected):
        numbers = (entries[0] for entries in model.values.values() if len(entries) == 1)
        integers = [n for n in numbers if t.is_whole(n) and n.value <= _LARGEST_INTEGER]
        return seems_true(model.top(_in_window(formula, integers)))
    return None


def _in_window(formula: Term, integers: Sequence[Term]) -> Term:
    """A statement about all indices is met by a table of terms only on a few."""
    if formula.op != "ForAll" or not t.is_over_integers(formula):
        return formula
    scope = formula.args[0]
    guard, conclusion = scope.args[0].args
    beyond = (n + 1 for n in integers if n.free.isdisjoint(scope.value))
    low, high = _FIRST, extreme("Max", [t.num(_LAST), *beyond])
    ends = (end for k in map(t.var, scope.value) for end in (rel(k, ">=", low), rel(k, "<=", high)))
    return t.quantified("ForAll", scope.value, t.call("implies", t.both(*ends, guard), conclusion))
