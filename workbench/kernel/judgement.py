"""What the kernel concludes from a certificate that it accepts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import Sort
from workbench.kernel.term import Term, Variable

# "contradictory": no value satisfies the hypotheses. The last three are for steps of a paper.
Outcome = Literal[
    "proved", "refuted", "partial", "contradictory", "follows", "conditional", "suspect"
]


@dataclass(frozen=True)
class Judgement:
    verdict: Outcome
    steps: tuple[tuple[Goal, Proof], ...] = ()  # those that were checked, each with its goal
    eventual_steps: frozenset[str] = frozenset()  # the names of those in its scripts
    trusts_z3: bool = False  # some `unsat` was believed, in a step of its own or inside another
    premises: tuple[int, ...] = ()  # the positions in `Claim.premises` of those used
    presumes: tuple[Term, ...] = ()  # the terms that the claim presumes to exist
    has_example: bool = False  # for a proof: some point is known to meet the hypotheses
    cases: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # those that are proved
    constants: tuple[Term, ...] = ()  # the explicit constant of each <~
    digits: tuple[int, int] | None = None  # (m, e): a constant is within 10^e of m*10^e
    values: Mapping[str, tuple[Term, ...]] = field(default_factory=dict)  # a point, model or path
    variables: frozenset[Variable] = frozenset()  # those of `values` that the claim has
    is_asymptotic: bool = False  # the path refutes a claim with O, o, ~ or `x -> a`
    approach: Term | None = None  # `x -> a`, if the verdict is about what holds in the end
    growing: str | None = None  # the integer in which a path is given
    sides: tuple[Term, Term] | None = None  # the failing relation's two values at the witness
    unequal: tuple[Sort, tuple[Term, ...], tuple[Term, ...]] | None = None  # sides, if no numbers
    undefined: Term | None = None  # the term that has no value at the witness
