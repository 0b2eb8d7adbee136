"""A step of a long calculation changes one place, and carries the rest along as it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.method import INEQUALITIES, method
from workbench.search.numerics import sampling
from workbench.search.prover import Prover

_SMALLEST_GOAL = 20
_WORK = 150


@method(cost=195, goals=INEQUALITIES, algebraic=False, min_depth=2)
def by_naming_shared_parts(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Of a transcendental term that both sides hold, the sign is often all that matters."""
    left, right = goal.formula.args
    if goal.formula.size < _SMALLEST_GOAL or "lambda" in goal.formula.ops:
        return None
    return _with_names(prover, goal, depth, _shared(left, {*t.subterms(right)}), _WORK)


@method(cost=196, goals=INEQUALITIES, without=BINDERS, algebraic=False, min_depth=2, max_size=80)
def by_naming_whole_arguments(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A bound on log(x/y) and (x/y)^a is one in a single number, where nothing else has x or y."""
    formula, parts = goal.formula, list[Term]()
    uses = Counter(arg for node in t.subterms(formula) for arg in node.args)
    repeated = (x for x, count in uses.items() if count > 1 and x.free and algebra.is_algebraic(x))
    for part in sorted(repeated, key=lambda x: -x.size):
        rest = t.replace(formula, part, goal.fresh("u", formula))
        is_plainer = part.op == "Abs" or len(part.free) > 1
        if is_plainer and rest is not formula and rest.free.isdisjoint(part.free):
            formula, parts = rest, [*parts, part]
    return _with_names(prover, goal, depth, parts, 2 * _WORK)


def _with_names(
    prover: Prover, goal: Goal, depth: int, parts: Iterable[Term], work: float
) -> Proof | None:
    values: dict[str, Term] = {}
    for part in dict.fromkeys(parts):
        values[t.fresh("u", goal.names.union(values))] = part
    if not values:
        return None

    def named(term: Term) -> Term:
        for name, part in sorted(values.items(), key=lambda pair: -pair[1].size):
            term = t.replace(term, part, t.var(name))
        return term

    statement = named(goal.formula)
    signs = (_sign_of(goal, part, t.var(name)) for name, part in values.items())
    kept = (h for h in map(named, goal.hypotheses) if h.free & statement.free)
    given = t.both(*kept, *signs)
    general = Goal((), statement).assume(given)
    if sampling.seems_false(general):
        return None
    use = rules.lemma(given, statement, *paired(values))
    return prover.briefly(lambda: prover.by(goal, depth - 1, use), work)


def _shared(term: Term, others: set[Term]) -> Iterator[Term]:
    """The outermost such terms."""
    is_root = term.op == "pow" and term.args[1].op == "num"
    if term in others and term.free and term.op not in ("add", "mul") and not is_root:
        yield from [term] * (not algebra.is_algebraic(term))
    else:
        yield from (part for arg in term.args for part in _shared(arg, others))


def _sign_of(goal: Goal, part: Term, name: Term) -> Term:
    seen = sampling.signs(goal, part)
    for op in (">", "<"):
        if goal.context.sees(t.rel(part, op, 0)):
            return t.rel(name, op, 0)
    if seen and not {1, -1} <= seen:
        return t.rel(name, "<=" if -1 in seen else ">=", 0)
    return t.TRUE
