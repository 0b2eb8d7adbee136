"""A proof written step by step, in which the search closes whatever the steps leave."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self

from workbench.derived import rules
from workbench.derived.inference import Inference, paired
from workbench.kernel import term as t
from workbench.kernel.binders import RANGES
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.notation.printing import show
from workbench.notation.reader import Reader
from workbench.search import algebra
from workbench.search.analysis.ranges import Range, apart
from workbench.search.problem import Stuck
from workbench.search.prover import Chain
from workbench.search.theorems import library


def term(text: str) -> Term:
    return Reader().term(text)


def formula(text: str) -> Term:
    return Reader().formula(text)


def _instance(name: str, values: dict[str, str]) -> library.Instance:
    return name, {x: term(text) for x, text in values.items()}


class Script:
    """Each step replaces the goal, or raises `Stuck`."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    def on(self, chain: Chain) -> Self:
        """A script like this one, for another goal."""
        other = copy(self)
        other.chain = chain
        return other

    @property
    def range(self) -> Range:
        """The goal's first sum or integral."""
        found = algebra.binders(self.chain.goal.formula)
        return Range.of(self.chain, next(bound for bound in found if bound.op in RANGES))

    def go_on(self, chain: Chain | None, step: str) -> None:
        if chain is None:
            raise Stuck(f"{step} fails in proving {show(self.chain.goal.formula)}")
        self.chain = chain

    def apply(self, use: Inference) -> None:
        self.go_on(self.chain.then(use), f"the rule {use.rule}")

    def know(self, name: str, **values: str) -> None:
        """Assume an instance of a fact, or of an earlier theorem."""
        self.go_on(library.learn(self.chain, _instance(name, values)), name)

    def evaluate(self, name: str, **values: str) -> None:
        """Put in the value of the first sum or integral, as a multiple of a known one."""
        self.go_on(self.range.fitted([_instance(name, values)]), name)

    @contextmanager
    def proving(self, lemma: Term) -> Iterator[Self]:
        """Prove a formula by a script of its own, and then assume it."""
        inner = self.on(apart(self.chain, lemma))
        yield inner
        self.go_on(self.chain.having(lemma, inner.finish()), show(lemma))

    def have(self, text: str) -> None:
        with self.proving(formula(text)):
            pass

    @contextmanager
    def applying(self, use: Inference) -> Iterator[Self]:
        """Apply a rule, with a script of its own for the last side goal."""
        prover, depth = self.chain.prover, self.chain.depth
        if not (goals := prover.subgoals(self.chain.goal, use)):
            raise Stuck(f"the rule {use.rule} does not apply to {show(self.chain.goal.formula)}")
        *others, inner = (self.on(Chain(prover, goal, depth)) for goal in goals[:-1])
        yield inner
        self.chain = self.chain.after(
            use.proved_by(*(s.finish() for s in (*others, inner))), goals[-1]
        )

    def lemma(self, given: str, statement: str, **values: str) -> None:
        """Assume an instance of a statement in letters, which the search proves."""
        pairs = paired({x: term(text) for x, text in values.items()})
        self.apply(rules.lemma(formula(given), formula(statement), *pairs))

    def _by_z3(self, goal: Goal) -> Proof | None:
        return self.chain.prover.by(goal, 1, rules.arithmetic(tactic=0, effort=2_000))

    def by_arithmetic(self) -> None:
        """Prove the goal by z3 alone, where the search would first gather facts."""
        goal = self.chain.goal
        self.go_on(self.chain.having(goal.formula, self._by_z3(goal)), "z3")

    def suppose(self, text: str) -> None:
        """Go on in the case that a formula holds. The search proves the other case."""
        self.apply(rules.cases(t.negate(formula(text))))

    def finish(self) -> Proof:
        if proof := self.chain.finish():
            return proof
        raise Stuck(f"no proof of {show(self.chain.goal.formula)} was found")
