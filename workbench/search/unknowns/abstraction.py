"""Put a real variable in the place of each atom, and prove the goal that is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from math import inf

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import smt
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.context import difference
from workbench.kernel.goal import Goal
from workbench.kernel.interval import SIGNS
from workbench.kernel.term import Term
from workbench.search import algebra
from workbench.search.prover import Chain, Prover
from workbench.search.unknowns.atoms import atoms, has_unknowns, is_about_numbers, is_atom


class Letters:
    """A variable for each atom. Atoms that differ only in their bound names share one."""

    def __init__(self, goal: Goal, opaque: Collection[Term] = ()) -> None:
        """The `opaque` terms count as atoms, though they may be explicit."""
        self.opaque = frozenset(opaque)
        self.taken = {*map(t.name_of, goal.variables)}
        self.values: dict[str, Term] = {}
        self._names: dict[Term, str] = {}

    def __call__(self, term: Term) -> Term:
        if not has_unknowns(term) and not (self.opaque and self.opaque & {*t.subterms(term)}):
            return term
        if not is_atom(term) and term not in self.opaque:
            return t.rebuild(term, tuple(map(self, term.args)))
        if (form := t.canonical(term)) not in self._names:
            self._names[form] = name = t.fresh("u", self.taken)
            self.taken.add(name)
            self.values[name] = term
        return t.var(self._names[form])


def plain_facts(goal: Goal, atom: Term) -> list[Term]:
    """What the kernel sees of an atom unaided, and would not see of a variable."""
    bare = Goal(tuple(h for h in goal.hypotheses if not has_unknowns(h)), t.TRUE).context
    found = [t.rel(atom, op, 0) for op in (">", ">=", "<", "<=") if bare.signs(atom) == SIGNS[op]]
    return found + [t.call("integer", atom)] * goal.context.is_integer(atom)


def relevant(formula: Term, pairs: list[tuple[Term, Term]]) -> list[tuple[Term, Term]]:
    """The hypotheses that are linked to the formula by shared variables."""
    reach = formula.free
    while (wider := reach.union(*(h.free for _, h in pairs if h.free & reach))) != reach:
        reach = wider
    return [(old, h) for old, h in pairs if h.free & reach or not reach]


def _without_loose_ends(
    statement: Term, pairs: list[tuple[Term, Term]], letters: Collection[str]
) -> list[tuple[Term, Term]]:
    """A relation seldom helps if one of its atoms occurs nowhere else."""
    while True:
        counts = Counter(name for h in (statement, *(h for _, h in pairs)) for name in h.free)
        kept = [(old, h) for old, h in pairs if all(counts[x] > 1 for x in h.free if x in letters)]
        if len(kept) == len(pairs):
            return pairs
        pairs = kept


def _has_a_counterexample(goal: Goal, depth: int) -> bool:
    """Sampling finds none among many equations, and the search would then go on in vain."""
    readable = (h for h in (goal.formula, *goal.hypotheses) if h.op != "integer")
    if not goal.hypotheses or not all(map(algebra.is_algebraic, readable)):
        return False
    # Integers make z3 give up on products, so a first look takes them for real numbers.
    is_discrete = bool(depth and goal.context.integers)
    script = goal.context.script(goal.formula, integers=is_discrete)
    return smt.ask(script, 15, smt.TACTICS[is_discrete]).strip() == "sat"


def in_real_variables(
    prover: Prover, goal: Goal, depth: int, work: float = inf, opaque: Collection[Term] = ()
) -> Proof | None:
    """`work` limits the search for a proof of the goal in real variables."""
    if not is_about_numbers(goal.formula):
        return None
    letters, known = Letters(goal, opaque), goal.context.defined
    statement = letters(goal.formula)
    known = known | set(letters.values.values())

    def is_defined(atom: Term) -> bool:
        return atom in known or prover.all(goal.defined(atom), 0) is not None

    usable = [h for h in goal.hypotheses if is_about_numbers(h) and all(map(is_defined, atoms(h)))]
    pairs = [(h, letters(h)) for h in usable]
    pairs = _without_loose_ends(statement, pairs, letters.values) if work < inf else pairs
    pairs = relevant(statement, pairs)
    names = statement.free.union(*(h.free for _, h in pairs))
    values = {name: atom for name, atom in letters.values.items() if name in names}
    plain = (letters(fact) for atom in values.values() for fact in plain_facts(goal, atom))
    given = t.both(*dict.fromkeys((*(h for _, h in pairs), *plain)))
    use = rules.lemma(given, statement, *paired(values))
    prover.charge(len(pairs) / 2, use)  # for the sampling, which does not count its own work
    goals = prover.subgoals(goal, use)
    if not goals or (goals[0] not in prover.proved and _has_a_counterexample(goals[0], depth)):
        return None
    if not (general := prover.briefly(lambda: prover.prove(goals[0], depth), work)):
        return None
    rest = [_restated(prover, each) for each in goals[1:]]
    return use.proved_by(general, *filter(None, rest)) if all(rest) else None


def _restated(prover: Prover, goal: Goal) -> Proof | None:
    """A goal that is a hypothesis, or several, but for folded numbers and bound names."""
    if goal.formula.op == "and" and goal.formula.args:
        use = rules.connective(chosen=0)
        proofs = [_restated(prover, part) for part in prover.subgoals(goal, use) or ()]
        return use.proved_by(*filter(None, proofs)) if proofs and all(proofs) else None
    return _refolded(prover, goal) or prover.prove(goal, 0) or _through_an_alike(prover, goal)


def _refolded(prover: Prover, goal: Goal) -> Proof | None:
    """A hypothesis that substitution has tidied, as from log(1*x^-1) to log(x^-1)."""
    formula = goal.formula
    if formula.op not in t.RELATIONS or formula in goal.hypotheses:
        return None
    letters = Letters(goal)
    alike = (h for h in goal.hypotheses if h.op == formula.op and letters(h) is letters(formula))
    if not (stated := next(alike, None)):
        return None
    link = t.rel(difference(formula), "==", difference(stated))
    chain = Chain(prover, goal, 0).having(
        link, prover.by(goal.with_formula(link), 0, rules.identity())
    )
    return (
        chain.close(prover.by(chain.goal, 0, rules.arithmetic(tactic=0, effort=15)))
        if chain
        else None
    )


def _through_an_alike(prover: Prover, goal: Goal) -> Proof | None:
    known = {t.canonical(atom): atom for h in goal.hypotheses for atom in atoms(h)}
    pairs = ((atom, known.get(t.canonical(atom), atom)) for atom in atoms(goal.formula))
    equations = [t.rel(atom, "==", other) for atom, other in pairs if atom is not other]
    return prover.by(goal, 0, rules.have(*equations)) if equations else None
