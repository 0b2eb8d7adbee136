"""The search's state: what has been tried, what is left of the budget, and how steps are taken."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from time import process_time
from typing import Protocol, TypeVar

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.derived.newton import tangent_points
from workbench.derived.theorems import spaces
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.check import reduce
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected, require
from workbench.kernel.goal import Goal
from workbench.kernel.rules.arithmetic import MAX_EFFORT
from workbench.kernel.series import UnknownSign
from workbench.kernel.term import Term, Variable
from workbench.search.hints import Hints

Search = Callable[["Prover", Goal, int], Proof | None]
Found = TypeVar("Found")
Finish = Callable[[Goal], Proof | None]


class Candidate(Protocol):
    """What the prover needs of a method. `search.method` has the rest."""

    @property
    def name(self) -> str: ...

    def run(self, prover: Prover, goal: Goal, depth: int) -> Proof | None: ...


class Lookup(Protocol):
    def fitting(self, goal: Goal, depth: int) -> Iterable[Candidate]: ...


class OutOfTime(BaseException):
    """Not an `Exception`, so that no library's handler swallows it."""


class _Spent(BaseException):
    """The innermost allowance of work that has run out is number `args[0]`."""


class _Paused(BaseException):
    """The first, short try at a proof is over."""


# A speculative method's share of what is left, by how many such methods enclose it.
_SHARES = (0.7, 0.8, 0.9)
# The rules whose last argument is a budget, all of which a refusal has spent.
_BUDGETED = (rules.arithmetic.name, rules.bisect.name)
_SECONDS_A_STEP = 0.002  # twice what a unit of work should take
_LEAST_SECONDS = 0.5
_HIGHEST_ROOT, _HIGHEST_POWER = 24, 2_000
_USUAL_SECONDS = 8.5  # what the default time-out leaves for the search
_PATIENCE = 70  # for each second that is allowed


class Prover:
    """Tries the methods that fit a goal. `depth` limits speculative steps; `level` sets budgets."""

    def __init__(
        self, methods: Lookup, premises: tuple[Claim, ...], hints: Hints, seconds: float
    ) -> None:
        self.methods, self.premises, self.hints = methods, premises, hints
        self.deadline = process_time() + seconds
        self.effort = max(1, seconds / _USUAL_SECONDS)  # scales the limits on fruitless work
        self.patience = seconds * _PATIENCE  # the work after which a further level is not begun
        self.start = process_time()
        self.in_sympy = 0.0  # seconds
        self.level = 0
        self.inductions = 0  # how many inductions are open
        self.gatherings = 0  # how many goals are gathering facts about their terms
        self.dominating = False  # whether an expectation is being shown to exist by a bound
        self.derivatives = 0  # how many times the goals now open were differentiated
        self.outside: list[frozenset[Variable]] = []  # the variables around each open functional
        self.proved: dict[Goal, Proof] = {}
        self.failed: dict[Goal, tuple[int, int]] = {}
        self.active: set[Goal] = set()
        self.outcomes: dict[object, Proof | None] = {}
        self.wanted_cases: list[Term] = []  # formulas whose truth some step needed to know
        self.estimates: set[Term] = set()  # facts about norms, whose terms ask for no more
        self.derived: set[Term] = set()  # facts that were gathered, and so follow from others
        self.doubts: dict[Goal, bool] = {}  # whether a small model seems to refute the goal
        self.spent: dict[tuple[Goal, int, int], float] = {}  # work that did not prove a goal
        self.rounds: dict[object, tuple[Proof, Goal] | None] = {}  # of gathering facts
        self.chaining = False  # whether a chain of bounds is being looked for
        self.cut_in_vain: Counter[float] = Counter()  # subdivisions that ran long, by allowance
        self.refusals: dict[object, Rejected] = {}
        self.work = 0.0  # counts steps, weighted to be roughly milliseconds
        self.allowances: list[float] = []
        self.charged: set[object] = set()
        self.pause = inf
        self.turn: tuple[float, float] | None = None  # the CPU time and the work at its end
        self.faults: dict[str, str] = {}
        self.unproved_theorems: Collection[str] = ()  # set only while a theorem is being proved

    def tick(self) -> None:
        """Raise `OutOfTime` if the time is up. Long loops call this."""
        if process_time() > self.deadline:
            raise OutOfTime

    def charge(self, work: float, key: object) -> None:
        """Count work towards the allowances. A repeat is nearly free, as results are cached."""
        self.work += work / 30 if key in self.charged else work
        self.charged.add(key)
        if self.turn and process_time() > self.turn[0]:
            self.work = max(self.work, self.turn[1] + 1)
        if self.work > self.pause:
            raise _Paused
        for place, allowance in enumerate(self.allowances):
            if self.work > allowance:
                raise _Spent(place)

    def attempt(self, search: Search, goal: Goal, depth: int) -> Proof | None:
        """Run a method that may lead nowhere, with a limit on its work."""
        place = len(self.allowances)
        left = self.allowances[-1] - self.work if place else self.budget(250, 900, 4_000)
        self.allowances.append(
            self.work + left * (_SHARES[place - 1] if 0 < place <= len(_SHARES) else 1)
        )
        try:
            return search(self, goal, depth)
        except _Spent as spent:
            if spent.args[0] < place:
                raise
            return None
        finally:
            self.allowances.pop()

    def briefly(self, search: Callable[[], Found | None], work: float) -> Found | None:
        """Stop a search after this much work. Taken up again, it finds its steps cached."""
        outer, self.pause = self.pause, min(self.pause, self.work + work)
        try:
            return search()
        except _Paused:
            if self.work > outer:
                raise
            return None
        finally:
            self.pause = outer

    def within(self, goal: Goal, depth: int, work: float) -> Proof | None:
        """`prove`, briefly. A search that starts again does not spend the same work twice."""
        key = goal, depth, self.level
        if self.spent.get(key, 0) >= work:
            return self.proved.get(goal)
        proof = self.briefly(lambda: self.prove(goal, depth), work)
        self.spent[key] = work
        return proof

    def for_a_turn(self, search: Callable[[], Found | None], work: float) -> Found | None:
        """`briefly`, with CPU time as the backstop for steps that are slower than they count."""
        self.turn = process_time() + work * _SECONDS_A_STEP, self.work + work
        try:
            return self.briefly(search, work)
        finally:
            self.turn = None

    def for_so_long(self, search: Callable[[], Found | None], work: float) -> Found | None:
        """`briefly`, with a backstop that also ends a single step which takes too long."""
        seconds = _LEAST_SECONDS + work * _SECONDS_A_STEP
        return self.for_seconds(lambda: self.briefly(search, work), seconds)

    def for_seconds(self, search: Callable[[], Found | None], seconds: float) -> Found | None:
        """A backstop in CPU time, for a search that does not count its work."""
        outer = self.deadline
        self.deadline = min(outer, process_time() + seconds)
        try:
            return search()
        except OutOfTime:
            if process_time() > outer:
                raise
            return None
        finally:
            self.deadline = outer

    def once(self, procedure: Callable[[Prover, Goal], Proof | None], goal: Goal) -> Proof | None:
        """Run a procedure at most once for a goal and a level, as more depth would not help it."""
        key = procedure, goal, self.level
        if key not in self.outcomes:
            self.outcomes[key] = None
            try:
                self.outcomes[key] = procedure(self, goal)
            except (_Spent, _Paused):
                del self.outcomes[key]
                raise
        return self.outcomes[key]

    @property
    def is_out_of_patience(self) -> bool:
        """CPU time is the backstop for algebra and quadrature, which are slower than they count."""
        seconds = self.effort * _USUAL_SECONDS * _PATIENCE * _SECONDS_A_STEP
        return self.work > self.patience or process_time() > self.start + seconds

    @property
    def depth(self) -> int:
        return self.budget(2, 3, 5)

    def budget(self, *by_level: int) -> int:
        """The entry for the current level. The search starts again at each level, with more."""
        return by_level[min(self.level, len(by_level) - 1)]

    def prove(self, goal: Goal, depth: int) -> Proof | None:
        if goal in self.proved:
            return self.proved[goal]
        tried = self.failed.get(goal, (-1, 0))
        if (
            tried >= (self.level, depth)
            or goal in self.active
            or depth < 0
            or len(self.active) > 90
        ):
            return None
        self.charge(0.5 + min(goal.formula.size, 3_000) / 60, goal)
        self.active.add(goal)
        try:
            for method in self.methods.fitting(goal, depth):
                self.tick()
                try:
                    step = method.run(self, goal, depth)
                except Rejected as refusal:
                    self.note(refusal)
                    continue
                except MemoryError:
                    raise
                except Exception as fault:
                    self.record(method.name, fault)
                    continue
                if step is GIVE_UP:
                    break
                if step:
                    self.proved[goal] = step
                    return step
        finally:
            self.active.discard(goal)
        self.failed[goal] = self.level, depth
        return None

    def record(self, place: str, fault: Exception) -> None:
        """One method's failure leaves the others to try. It is reported if they all fail too."""
        if not isinstance(fault, Rejected | OverflowError | RecursionError):
            self.faults.setdefault(place, f"{type(fault).__name__}: {fault}")

    def note(self, refusal: Rejected) -> None:
        """Remember a sign that a refused step needed, so that a method can split on it."""
        if isinstance(refusal, UnknownSign):
            self.wanted_cases.append(refusal.term)

    def subgoals(self, goal: Goal, use: Inference) -> tuple[Goal, ...] | None:
        """The goals that a step leaves, or None if the kernel refuses it."""
        self.tick()
        key = goal, use
        if key not in self.refusals:
            try:
                goals = self._left_by(goal, use)
            except Rejected as refusal:
                self.refusals[key] = refusal.with_traceback(None)
                self.charge(float(use.args[-1].value) / 5 if use.rule in _BUDGETED else 1, key)
            else:
                self.charge(0.5, key)
                return goals
        self.note(self.refusals[key])
        return None

    def _left_by(self, goal: Goal, use: Inference) -> tuple[Goal, ...]:
        if use.rule == rules.arithmetic.name:
            formulas = goal.formula, *goal.hypotheses
            require(not any(map(may_stall_z3, formulas)), "the degree is too high for z3")
        if use.rule != rules.bisect.name:
            theorem = spaces.name_of(use)
            require(theorem not in self.unproved_theorems, "the theorem is not proved yet")
            goals = reduce(goal, use.rule, use.args, self.premises)
            if theorem:
                self.proved[goals[0]] = spaces.proof_of(use)
            return goals
        # Finding the points of tangency covers the box, so the rule need not do that again now.
        tangent_points(goal, *(int(arg.value) for arg in use.args))
        return tuple(goal.defined(goal.formula))

    def all(self, goals: Iterable[Goal], depth: int) -> tuple[Proof, ...] | None:
        """A proof of every goal, or None."""
        steps = []
        for goal in goals:
            if not (step := self.prove(goal, depth)):
                return None
            steps.append(step)
        return tuple(steps)

    def by(
        self, goal: Goal, depth: int, use: Inference, *, last: Finish | None = None
    ) -> Proof | None:
        """Apply a rule and prove what it leaves, the last goal by `last` if that is given."""
        if use.rule == rules.arithmetic.name and not last:
            if stalling := [*filter(may_stall_z3, goal.hypotheses)]:
                without = partial(self.by, depth=depth, use=use)
                return self.by(goal, depth, rules.forget(*stalling), last=without)
        goals = self.subgoals(goal, use)
        if goals is None or (proofs := self.all(goals[:-1] if last else goals, depth)) is None:
            return None
        if last:
            if not (step := last(goals[-1])):
                return None
            proofs += (step,)
        if use.rule == rules.arithmetic.name:
            # z3's steps vary a little between runs and versions, so a replay is given room.
            tactic, effort = (int(arg.value) for arg in use.args)
            use = rules.arithmetic(tactic, min(MAX_EFFORT, 10 * effort + 1_000))
        elif use.rule == rules.bisect.name:
            bits, order, boxes = (int(arg.value) for arg in use.args)
            use = rules.bisect(bits, order, boxes, *tangent_points(goal, bits, order, boxes))
        return use.proved_by(*proofs)


@lru_cache(maxsize=5_000)
def may_stall_z3(formula: Term) -> bool:
    """No budget interrupts z3 while it factors a polynomial of high degree."""
    powers = (n for n in t.subterms(formula) if n.op == "pow") if "pow" in formula.ops else ()
    exponents = (n.args[1].value for n in powers if n.args[1].op == "num")
    return any(e.denominator > _HIGHEST_ROOT or abs(e) > _HIGHEST_POWER for e in exponents)


GIVE_UP = Proof("give up")  # returned by a method to stop the later ones from being tried


@dataclass(frozen=True)
class Chain:
    """Steps that each leave one main goal, with their side goals proved."""

    prover: Prover
    goal: Goal
    depth: int
    steps: tuple[Proof, ...] = ()

    def then(self, use: Inference, *known: Proof) -> Chain | None:
        """Take a step. `known` proves its first side goals, and the search the others."""
        goals = self.prover.subgoals(self.goal, use)
        if goals is None or (proofs := self.prover.all(goals[len(known) : -1], self.depth)) is None:
            return None
        return self.after(use.proved_by(*known, *proofs), goals[-1])

    def learning(self, instance: Inference, *known: Proof) -> Chain | None:
        """The chain with an instance of a general statement assumed, unless that adds nothing."""
        following = self.then(instance, *known)
        return following if following and following.goal != self.goal else None

    def after(self, step: Proof, goal: Goal) -> Chain:
        """The chain with a step whose side goals are already proved, and which leaves `goal`."""
        return Chain(self.prover, goal, self.depth, (*self.steps, step))

    def having(self, lemma: Term, proof: Proof | None) -> Chain | None:
        """The chain with a lemma assumed, given its proof."""
        return (
            self.after(rules.have(lemma).proved_by(proof), self.goal.assume(lemma))
            if proof
            else None
        )

    def close(self, step: Proof | None) -> Proof | None:
        """The proof of the first goal, given one of the current goal."""
        for earlier in reversed(self.steps):
            step = step and Proof(earlier.rule, earlier.args, (*earlier.proofs, step))
        return step

    def finish(self, depth: int | None = None) -> Proof | None:
        """Leave the current goal to the search."""
        return self.close(self.prover.prove(self.goal, self.depth if depth is None else depth))
