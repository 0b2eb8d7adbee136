"""A proof written step by step, of a theorem about unknown objects."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel.algebra import simplify
from workbench.kernel.goal import Goal
from workbench.kernel.objects.probability import variable
from workbench.kernel.parser import Parser, grammar
from workbench.kernel.schema import Binding
from workbench.kernel.sorts import Symbol
from workbench.kernel.term import Term, rel
from workbench.search.prover import Chain
from workbench.search.theorems.script import Script, formula
from workbench.search.unknowns.scene import axiom


class ObjectScript(Script):
    """Its text is read as the theorem's statement is, with the variables that the goal has."""

    def __init__(self, chain: Chain, binding: Binding) -> None:
        super().__init__(chain)
        self.binding = binding
        self.symbols = {v.name: v for v in chain.goal.variables if isinstance(v, Symbol)}

    def read(self, text: str) -> Term:
        """`u: H -> body` is a lambda, and `random: body` a random variable."""
        if text.startswith("random: "):
            return variable(self.read(text.removeprefix("random: ")))
        if " -> random: " in text:
            plain = self.read(text.replace("random: ", ""))
            return Term("lambda", (variable(plain.args[0]),), plain.value)
        if " -> " in text:
            head, body = text.split(" -> ")
            scope = self.read(f"ForAll({head.replace(':', ' in')}, ({body}) == ({body}))").args[0]
            return Term("lambda", scope.args[0].args[:1], scope.value)
        own = {v.name: v for v in self.chain.goal.variables if isinstance(v, Symbol)}
        return Parser(text, self.symbols | own, self.binding).operand(grammar().parse(text))

    def use(self, name: str, **values: str) -> None:
        """Assume an instance of an axiom, or of an earlier theorem."""
        step = axiom(name, **{x: self.read(text) for x, text in values.items()})
        self.go_on(step and self.chain.then(step), name)

    def have(self, text: str) -> None:
        with self.proving(self.read(text)):
            pass

    def expand(self, *texts: str) -> None:
        """Assume that each term equals its normal form."""
        for term in map(self.read, texts):
            if (form := simplify(self.chain.goal.context, term)) is not term:
                self.identity(rel(term, "==", form))

    def combine(self, functional: str, constant: str, *pieces: str) -> None:
        """Assume what linearity gives, for these weights and functionals."""
        self.apply(rules.linearity(*map(self.read, (functional, constant, *pieces))))

    def identity(self, equation: Term) -> None:
        proof = self.chain.prover.by(self.chain.goal.with_formula(equation), 1, rules.identity())
        self.go_on(self.chain.having(equation, proof), "the normal form")

    def lemma(self, given: str, statement: str, **values: str | Term) -> None:
        """Assume an instance of a statement in letters, which z3 proves."""
        pairs = paired({x: self.read(v) if isinstance(v, str) else v for x, v in values.items()})
        use = rules.lemma(formula(given), formula(statement), *pairs)
        proof = self._by_z3(Goal((), use.args[1]).assume(use.args[0]))
        self.go_on(self.chain.then(use, proof) if proof else None, statement)

    def searched(self, given: str, statement: str, **values: str) -> None:
        """The same for a statement that takes the search."""
        pairs = paired({x: self.read(text) for x, text in values.items()})
        self.apply(rules.lemma(formula(given), formula(statement), *pairs))

    @property
    def latest(self) -> Term:
        return self.chain.goal.hypotheses[-1]

    def instance(self, general: Term, *values: str) -> None:
        """Assume what a `ForAll` concludes at these values."""
        self.apply(rules.specialise(general, *map(self.read, values)))
        while self.latest.op == "implies":
            self.apply(rules.detach(self.latest))

    def introduce(self) -> None:
        """Take new variables for the goal's `ForAll`, and assume what stands before `implies`."""
        while (op := self.chain.goal.formula.op) in ("ForAll", "implies"):
            self.apply(rules.for_arbitrary() if op == "ForAll" else rules.connective(0))

    @contextmanager
    def showing(self, text: str) -> Iterator[Self]:
        with self.proving(self.read(text)) as inner:
            inner.introduce()
            yield inner

    @contextmanager
    def case(self, text: str) -> Iterator[Self]:
        """Prove the goal where a formula holds, and go on where it does not."""
        with self.applying(rules.cases(self.read(text))) as inner:
            yield inner
