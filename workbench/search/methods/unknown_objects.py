"""The methods that every kind of unknown object shares: logic, existence, and gathering facts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from math import inf

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.existence import presumed
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import is_measurable
from workbench.kernel.objects.properties import PROPERTIES, at
from workbench.kernel.rule import EVERY_KIND
from workbench.kernel.rules.almost_surely import at_outcome
from workbench.kernel.sorts import OMEGA, REAL
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.matching import first_match
from workbench.search.method import ASSERTIONS, EVERY_GOAL, RELATIONS, method
from workbench.search.prover import GIVE_UP, Chain, Prover
from workbench.search.sources.hypotheses import instances_by_matching, instances_of
from workbench.search.unknowns import triggers
from workbench.search.unknowns.abstraction import Letters, in_real_variables
from workbench.search.unknowns.atoms import ground_terms, has_unknowns, is_about_numbers
from workbench.search.unknowns.events import event_of
from workbench.search.unknowns.scene import Scene, enriched
from workbench.search.unknowns.suprema import BOUNDS, Bound
from workbench.search.vectors import gram

_GLANCE = 15
_INDEX_ARITHMETIC = {"and", "integer", "num", "var", "add", "mul", *RELATIONS}


@method(cost=5, goals=EVERY_GOAL, kinds=EVERY_KIND, unknowns=True)
def by_assumption(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    formula = goal.formula
    if formula in goal.hypotheses or (
        "lambda" in formula.ops and t.canonical(formula) in map(t.canonical, goal.hypotheses)
    ):
        return rules.assumption().proved_by()
    return None


@method(cost=15, goals={"and", "integer", *RELATIONS}, unknowns=True)
def by_bounds_on_indices(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Most side goals only say that an index is in its range."""
    formula, known = goal.formula, goal.context
    if not formula.ops <= _INDEX_ARITHMETIC:
        return None
    uses = rules.signs(), rules.arithmetic(tactic=0, effort=15)
    if step := next(filter(None, (prover.by(goal, 0, use) for use in uses)), None):
        return step
    is_index = formula.free and all(map(known.is_integer, map(t.var, formula.free)))
    if prover.gatherings and is_index and formula.op in RELATIONS:
        tied = (h for h in goal.hypotheses if h.op in RELATIONS and not h.ops <= _INDEX_ARITHMETIC)
        if not any(t.var(name) in h.args for h in tied for name in formula.free):
            return by_forgetting_the_unknowns(prover, goal, 0) or GIVE_UP
    return None


@method(cost=20, goals=t.CONNECTIVES, kinds=EVERY_KIND, unknowns=True)
def by_taking_apart(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    op, parts = goal.formula.op, goal.formula.args
    if op == "and":
        step = prover.by(goal, depth, rules.connective(chosen=0))
        is_guarded = not step and any(goal.defined(part) for part in parts[1:])
        return (
            step or (is_guarded and prover.by(goal, depth, rules.connective(chosen=1))) or GIVE_UP
        )
    if op == "implies" or (op == "not" and t.negate(parts[0]) is not goal.formula):
        return prover.by(goal, depth, rules.connective(chosen=0)) or GIVE_UP
    if op == "or" and parts:
        first = (prover.by(goal, 0, rules.connective(chosen)) for chosen in range(len(parts) - 1))
        return next(filter(None, first), None) or prover.by(
            goal, depth, rules.connective(len(parts) - 1)
        )
    return None


@method(cost=20, goals={"ForAll"}, kinds=EVERY_KIND, unknowns=True)
def by_arbitrary_values(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return prover.by(goal, depth, rules.for_arbitrary())


@method(cost=22, goals=EVERY_GOAL, assuming={"Exists"}, kinds=EVERY_KIND, unknowns=True)
def by_naming_what_exists(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for existence in (h for h in goal.hypotheses if h.op == "Exists"):
        chain = Chain(prover, goal, depth).then(rules.obtain(existence))
        chain = chain and chain.then(rules.forget(existence))
        return chain.finish() if chain else None
    return None


@method(cost=24, goals={"AlmostSurely"}, kinds=EVERY_KIND, unknowns=True)
def by_one_outcome(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    sure = [h for h in goal.hypotheses if at_outcome(h, t.var(OMEGA)) is not h]
    return prover.by(goal, depth, rules.at_an_outcome(*sure))


@method(cost=25, goals={"presumed"}, kinds=EVERY_KIND, unknowns=True)
def by_what_is_presumed(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    for guarded in (h for h in goal.hypotheses if h.op == "implies" and "presumed" in h.ops):
        if t.canonical(guarded.args[1]) is t.canonical(goal.formula):
            chain = Chain(prover, goal, 0).then(rules.detach(guarded))
            if chain and (step := chain.finish(0)):
                return step
    for general in (h for h in goal.hypotheses if h.op == "ForAll" and "presumed" in h.ops):
        variables, (body,) = t.opened(general.args[0], goal.variables)
        unknowns, is_guarded = [x.value for x in variables], body.op == "implies"
        values = first_match(body.args[1] if is_guarded else body, goal.formula, unknowns)
        if values is None:
            continue
        left = [x for x in variables if x.value not in values]
        for others in _unmatched(goal, left, [*values.values()]):
            rest = iter(others)
            chosen = [values[x] if x in values else next(rest) for x in unknowns]
            chain = Chain(prover, goal, 0).then(rules.specialise(general, *chosen))
            if chain and is_guarded:
                chain = chain.then(rules.detach(at(general.args[0], *chosen)))
            if chain and (step := chain.finish(0)):
                return step
    return prover.by(goal, depth, rules.defined_parts()) if depth else None


def _unmatched(goal: Goal, left: list[Term], matched: list[Term]) -> Iterator[tuple[Term, ...]]:
    """Values for the variables that only bound the term's own, and then a member of its set."""
    term = goal.formula.args[0].args[0]
    has_member = term.op in BOUNDS and len(left) >= len(term.args[0].value)
    nearby = [*matched, *map(t.var, sorted(goal.variables, key=t.name_of))]
    for member in [*Bound(goal, term).plain_members(), ()] if has_member else [()]:
        others = left[: len(left) - len(member)]
        options = ([v for v in dict.fromkeys(nearby) if v.sort is x.sort] for x in others)
        yield from ((*row, *member) for row in islice(product(*options), 12))


@method(cost=25, goals={"defined"}, kinds=EVERY_KIND, unknowns=True)
def by_existence(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    term = goal.formula.args[0]
    if goal not in goal.defined(term):
        return prover.by(goal, depth, rules.defined_parts())
    if term.args[0].op != "lambda":
        return None
    # A probability is soon shown to exist anyway.
    is_bounded = (event := event_of(term)) is not None and is_measurable(event)
    search = partial(prover.prove, goal.with_formula(presumed(term)), 0)
    if prover.briefly(search, _GLANCE if is_bounded else inf):
        return prover.by(goal, depth, rules.by_presumption())
    return None


@method(cost=28, goals=t.FORMULAS, unknowns=True)
def by_forgetting_the_unknowns(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A goal about real numbers alone may follow from the hypotheses about them alone."""
    if has_unknowns(goal.formula):
        return None
    return prover.by(goal, depth, rules.forget(*filter(has_unknowns, goal.hypotheses)))


@method(cost=44, goals={"integer", *RELATIONS}, assuming={"ForAll"}, unknowns=True, max_size=30)
def by_own_instances(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A side goal such as p(k) > 0 mostly follows from the hypotheses at its own terms."""
    if not (prover.gatherings and "application" in goal.formula.ops):
        return None
    scene = Scene(prover, goal, 0, 0)
    scene.terms = ground_terms(Goal((), goal.formula))
    instances_by_matching.offer(scene)
    known = goal.assume(*scene.facts)
    if not known.context.sees(goal.formula) or not (last := prover.by(known, depth, rules.signs())):
        return None
    return rules.have(*scene.facts).proved_by(*scene.facts.values(), last) if scene.facts else last


@method(cost=45, goals=ASSERTIONS - t.QUANTIFIERS - {"defined"}, unknowns=True)
def by_arithmetic(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A brief call to z3, to which each atom is an unknown number."""
    is_discrete = bool(goal.context.integers) and not goal.formula.ops.isdisjoint(
        {"integer", "floor"}
    )
    return prover.by(goal, depth, rules.arithmetic(tactic=int(is_discrete), effort=15))


@method(cost=46, goals=RELATIONS - {"=="}, unknowns=True)
def by_plain_normal_form(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    return prover.by(goal, depth, rules.identity())


@method(cost=300, goals=EVERY_GOAL, kinds=EVERY_KIND, unknowns=True)
def by_known_facts(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """The facts multiply from round to round, so the methods that look at the goal get a turn."""
    search = partial(_from_facts, prover, goal, depth)
    if depth < 2:
        return search()
    key = by_known_facts, goal, prover.level
    if key not in prover.outcomes:
        prover.outcomes[key] = prover.briefly(search, prover.budget(150, 400, 1_000))
    return prover.outcomes[key]


@method(cost=307, goals=EVERY_GOAL, kinds=EVERY_KIND, unknowns=True, min_depth=2)
def by_all_known_facts(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    key = by_all_known_facts, goal, depth, prover.level
    if key not in prover.outcomes:
        prover.outcomes[key] = _from_facts(prover, goal, depth)
    return prover.outcomes[key]


def _from_facts(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Gather facts in rounds, until the goal follows as one about real numbers."""
    if (
        goal.formula.op in ("presumed", "ForAll", "and") and goal.formula.args
    ) or prover.gatherings >= 2 + bool(depth):
        return None
    # That a mean exists is left to the methods for it, unless a hypothesis's instance says so.
    is_of_a_mean = goal.formula.op == "defined" and goal.formula.args[0].op == "Expect"
    chain = Chain(prover, goal, depth)
    prover.gatherings += 1
    try:
        for number in range(prover.budget(3, 4, 5) if depth and not is_of_a_mean else 1):
            following = enriched(chain, number)
            if following.goal != chain.goal or not number:
                if step := _concluded(prover, following.goal, depth):
                    return following.close(step)
            if not number and depth > 1 and _is_transcendental(goal):
                # Later facts would only hide a goal about exp or log from the methods for those.
                if step := in_real_variables(prover, following.goal, depth, prover.budget(80, 300)):
                    return following.close(step)
            chain = following
    finally:
        prover.gatherings -= 1
    if not depth:
        return None
    return chain.close(prover.attempt(in_real_variables, chain.goal, depth))


def _is_transcendental(goal: Goal) -> bool:
    return is_about_numbers(goal.formula) and not algebra.is_algebraic(Letters(goal)(goal.formula))


def _concluded(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    step = by_assumption(prover, goal, 0)
    if step or not is_about_numbers(goal.formula):
        return step
    if goal.formula.op == "defined":
        return by_existence(prover, goal, 0)
    step = prover.by(goal, depth, rules.signs()) or by_arithmetic(prover, goal, depth)
    has_bounds = any(h in prover.estimates or h.op in PROPERTIES for h in goal.hypotheses)
    if not step and has_bounds:
        # Products of bounds suit the tactic that works with linear relaxations.
        step = prover.by(goal, depth, rules.arithmetic(tactic=1, effort=20))
    step = step or gram.by_gram_matrix(prover, goal)
    if step or not prover.estimates.isdisjoint(goal.hypotheses):
        return step  # With so many relations, sampling is slow: it waits for the last round.
    return in_real_variables(prover, goal, 0, work=20)


@method(
    cost=113, goals=RELATIONS, assuming={"Exists"}, kinds=EVERY_KIND, unknowns=True, min_depth=2
)
def by_what_is_promised(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Name what a hypothesis "for all x there is a y" gives for the terms of the goal."""
    for general in (h for h in goal.hypotheses if h.op == "ForAll" and "Exists" in h.ops):
        scene = Scene(prover, goal, 0, 0)
        instances_of(scene, general, [*t.subterms(goal.formula)])
        if facts := {fact: proof for fact, proof in scene.facts.items() if fact.op == "Exists"}:
            step = rules.have(*facts).proved_by(*facts.values())
            chain = Chain(prover, goal, depth).after(step, goal.assume(*facts))
            if (rest := chain.then(rules.forget(general))) and (proof := rest.finish()):
                return proof
    return None


@method(cost=285, goals={"Exists"}, kinds=EVERY_KIND, unknowns=True)
def by_a_term_that_occurs(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    variables, (body,) = t.opened(goal.formula.args[0], goal.variables)
    unknowns = [x.value for x in variables]
    matched = islice(triggers.instances(unknowns, body, ground_terms(goal)), 8)
    uses = (rules.by_witness(*(values[x] for x in unknowns)) for values in matched)
    return next(filter(None, (prover.by(goal, min(depth, 1), use) for use in uses)), None)


@method(cost=310, goals={"Exists"}, kinds=EVERY_KIND, unknowns=True)
def by_a_plain_witness(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """A value that an equation or a bound gives, or a simple one."""
    variables, (body,) = t.opened(goal.formula.args[0], goal.variables)
    unknowns, terms = [x.value for x in variables], ground_terms(goal)
    options = [list(dict.fromkeys(_witnesses(x, body, unknowns, terms))) for x in variables]
    for values in islice(product(*options), 12):
        if step := prover.by(goal, min(depth, 1), rules.by_witness(*values)):
            return step
    return None


def _witnesses(x: Term, body: Term, unknowns: list[t.Variable], terms: list[Term]) -> list[Term]:
    found = []
    for part in (p for p in t.conjuncts(body) if p.op in t.RELATIONS):
        for side, other in (part.args, part.args[::-1]):
            values = t.variables_of(other).isdisjoint(unknowns) and first_match(
                side, other, [x.value]
            )
            if values:
                value = values[x.value]
                found += (
                    [value]
                    if part.op in ("==", "<=", ">=") or x.sort is not REAL
                    else [value + 1, value - 1]
                )
                found += (
                    [t.call("floor", value) + 1, t.call("floor", value)] if x.sort is REAL else []
                )
    plain = [term for term in terms if term.op in ("var", "symbol") and term.sort is x.sort]
    return [*found, *plain, *([t.ZERO, t.ONE] if x.sort is REAL else [])]
