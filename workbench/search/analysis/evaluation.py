"""Replace sums, integrals, limits and derivatives by closed forms, step by step."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from math import inf
from typing import TypeVar

from workbench.derived import rules
from workbench.kernel.binders import record_of
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.numerics.interruption import limited
from workbench.search.prover import Chain

# Chains in which a binder is gone, though others may have taken its place.
Attempts = Generator[Chain | None, None, None]
Strategy = Callable[["Evaluator", Chain, Term], Attempts]
Subject = TypeVar("Subject")
_DEEPEST = 24


def each(methods: Iterable[Callable[[Subject], Iterator[Chain | None]]], on: Subject) -> Attempts:
    """The attempts of each method in turn. One that the kernel's algebra refuses is passed over."""
    for method in methods:
        try:
            yield from method(on)
        except Rejected:
            continue


def opened(chain: Chain, bound: Term) -> Chain | None:
    """Take a limit or a derivative as it stands, though an integral in it has no closed form."""
    if record_of(bound).form in ("derivative", "point"):
        return chain.then(rules.unfold(bound))
    return chain.then(rules.continuous(bound)) if bound.op == "Limit" else None


class Evaluator:
    """Follows each strategy until the binders that it brings in are gone too."""

    def __init__(self, strategies: Mapping[str, Strategy]) -> None:
        self.strategies = strategies
        self.open: list[Term] = []
        self.guesses = 0  # how many of the open steps may lead nowhere
        self.failures = 0
        self.hopeless: dict[object, list[Term]] = {}  # with the signs that were wanted

    def remove(self, chain: Chain, bound: Term) -> Chain | None:
        if bound.op not in self.strategies:
            return None
        work = partial(self._remove, chain, bound)
        return work() if self.open else limited(work, inf, chain.prover.tick)

    def _remove(self, chain: Chain, bound: Term) -> Chain | None:
        prover = chain.prover
        key = chain.goal.hypotheses, bound, prover.level, self.guesses
        if key in self.hopeless:
            prover.wanted_cases += self.hopeless[key]
            return None
        self.failures *= bool(self.open)
        if bound in self.open or len(self.open) > _DEEPEST or self.failures > prover.budget(30, 90):
            return None
        others, asked = set(algebra.binders(chain.goal.formula)) - {bound}, len(prover.wanted_cases)
        self.open.append(bound)
        try:
            with closing(self.strategies[bound.op](self, chain, bound)) as attempts:
                for attempt in attempts:
                    prover.tick()
                    if attempt and (done := self.remove_all(attempt, others)):
                        return done
        except Rejected as refusal:
            prover.note(refusal)
        finally:
            self.open.pop()
        self.failures += 1
        if not self.open:
            self.hopeless[key] = prover.wanted_cases[asked:]
        return None

    def give_up(self, chain: Chain) -> None:
        """Seek no closed form for the goal's binders again, at this level."""
        for bound in algebra.binders(chain.goal.formula):
            self.hopeless[chain.goal.hypotheses, bound, chain.prover.level, 0] = []

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For a side goal, which owes nothing to the evaluation that it is part of."""
        saved = self.open, self.guesses, self.failures
        self.open, self.guesses = [], 0
        try:
            yield
        finally:
            self.open, self.guesses, self.failures = saved

    def guessing(self, attempts: Attempts) -> Attempts:
        """Steps that may lead nowhere, of which only a few may follow one another."""
        if self.guesses < 3:
            self.guesses += 1
            try:
                yield from attempts
            finally:
                self.guesses -= 1

    def remove_all(self, chain: Chain, keep: set[Term]) -> Chain | None:
        """Remove every binder but those in `keep`, or fail."""
        current: Chain | None = chain
        while current and (
            left := [b for b in algebra.binders(current.goal.formula) if b not in keep]
        ):
            current = self.remove(current, left[0])
        return current

    def remove_some(self, chain: Chain) -> Chain:
        """Remove the binders that can be removed."""
        kept: set[Term] = set()
        while left := [b for b in algebra.binders(chain.goal.formula) if b not in kept]:
            kept.add(left[0])
            chain = self.remove(chain, left[0]) or chain
        return chain

    def closed_form(self, chain: Chain, goal: Goal, term: Term) -> Term | None:
        """What a term becomes under other hypotheses, with no binder left in it."""
        unknown = goal.with_formula(rel(term, "==", goal.fresh("value", term)))
        done = self.remove_all(Chain(chain.prover, unknown, chain.depth), set())
        return done.goal.formula.args[0] if done else None
