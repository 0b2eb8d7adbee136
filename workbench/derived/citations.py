"""The classical results that an accepted proof used, each with its reference."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.derived.traits import LAWS
from workbench.kernel.axioms import AXIOMS
from workbench.kernel.certificate import Proof
from workbench.kernel.facts import FACTS
from workbench.kernel.goal import Goal
from workbench.kernel.judgement import Judgement
from workbench.kernel.rule import RULES

Z3 = "z3, whose answer is not rechecked"
# These rules use the laws of the functions in their goal.
_ALGEBRAIC = ("identity", "limit", "unfold", "integrate", "monotone", "converges", "diverges")
_OF_EVENTUAL_STEPS = {
    "sign": ["Taylor's theorem (DLMF 1.4.35)"],
    "composed": ["Taylor's theorem (DLMF 1.4.35)"],
    "summed": ["the comparison test", "the Stolz-Cesàro theorem"],
}


def theorem_title(step: Proof) -> str | None:
    if step.rule != "lemma":
        return None
    from workbench.derived import theorems  # Most proofs need none.

    return theorems.title_of(*step.args)


def _titles(goal: Goal, step: Proof) -> Iterator[str | None]:
    kind, _, name = step.rule.partition(": ")
    if kind in ("fact", "axiom"):
        yield (FACTS if kind == "fact" else AXIOMS)[name].title
    if step.rule in RULES:
        yield RULES[step.rule].theorem or theorem_title(step)
    if step.rule in _ALGEBRAIC:
        yield from map(LAWS.get, goal.formula.ops)


def cited(judgement: Judgement) -> tuple[str, ...]:
    titles = {title for goal, step in judgement.steps for title in _titles(goal, step) if title}
    eventual = (_OF_EVENTUAL_STEPS.get(name, ()) for name in judgement.eventual_steps)
    return (*sorted(titles.union(*eventual)), *[Z3] * judgement.trusts_z3)
