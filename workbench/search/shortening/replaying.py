"""Whether a proof still serves when its goal has lost some hypotheses."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from time import process_time

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.check import reduce
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.search.prover import OutOfTime

Part = tuple[Goal, Proof]
_WORK = 2_500.0  # roughly milliseconds, as the search counts them
_EFFORT = 40  # A proof's own would let z3 go on for seconds with a goal that has become false.
_COSTS = {
    rules.arithmetic.name: 4,
    rules.subdivision.name: 40,
    rules.bisect.name: 40,
    rules.enclose.name: 200,
}
_PLAIN = tuple(map(Proof, (rules.signs.name, rules.assumption.name, rules.by_presumption.name)))


class Replayer:
    """Once its work is spent, it accepts only what it has accepted before."""

    def __init__(
        self, premises: tuple[Claim, ...], accepted: Iterable[Part], seconds: float = inf
    ) -> None:
        self.premises, self.work, self.deadline = premises, _WORK, process_time() + seconds
        self._outcomes: dict[Part, Proof | None] = {}
        self._by_formula: dict[Term, Proof] = {}
        for goal, proof in accepted:
            self._outcomes[goal, proof] = self._by_formula[goal.formula] = proof

    def parts(self, goal: Goal, proof: Proof) -> list[Part]:
        """The goals that the first step of a good proof leaves, each with its proof."""
        goals = reduce(goal, proof.rule, proof.args, self.premises)
        return list(zip(goals, proof.proofs, strict=True))

    def accepted(self, goal: Goal, proof: Proof) -> Proof:
        """Remember a proof that was put together from good parts."""
        self._outcomes[goal, proof] = proof
        return proof

    def replayed(self, goal: Goal, proof: Proof) -> Proof | None:
        """The proof, perhaps with other side goals. None if it no longer serves."""
        if (goal, proof) not in self._outcomes:
            self._outcomes[goal, proof] = None  # A proof that is looked up must not need itself.
            if self.work > 0 and (found := self._replay(goal, proof)):
                self._outcomes[goal, proof] = self.accepted(goal, found)
        return self._outcomes[goal, proof]

    def first(self, goal: Goal, proofs: Iterable[Proof]) -> Proof | None:
        return next(filter(None, (self.replayed(goal, proof) for proof in proofs)), None)

    def recalled(self, goal: Goal) -> Proof | None:
        """A plain proof of the goal, or one that its formula had elsewhere."""
        if goal.formula.op == "and":
            return self.replayed(goal, rules.connective(chosen=0).proved_by())
        earlier = self._by_formula.get(goal.formula)
        return self.first(goal, (*_PLAIN, *filter(None, [earlier])))

    def filled_in(self, goal: Goal, outline: Proof) -> Proof | None:
        """`outline` proves the first and last goals of its step. The others are looked up."""
        first, *between, last = reduce(goal, outline.rule, outline.args, self.premises)
        proofs = [
            self.replayed(first, outline.proofs[0]),
            *map(self.recalled, between),
            self.replayed(last, outline.proofs[-1]),
        ]
        whole = Proof(outline.rule, outline.args, tuple(filter(None, proofs)))
        return self.accepted(goal, whole) if all(proofs) else None

    def needed(self, goal: Goal, step: Proof, candidates: list[Term]) -> list[Term]:
        """The candidates among the hypotheses without which the step itself would be refused."""

        def applies(kept: list[Term]) -> bool:
            fewer = tuple(h for h in goal.hypotheses if h in kept or h not in candidates)
            return self.work > 0 and self.left_by(Goal(fewer, goal.formula), step) is not None

        if not candidates or applies([]):
            return []
        kept = candidates
        for candidate in candidates if len(candidates) > 1 else ():
            fewer = [each for each in kept if each is not candidate]
            kept = fewer if fewer and applies(fewer) else kept
        return kept

    def left_by(self, goal: Goal, step: Proof) -> tuple[Goal, ...] | None:
        if process_time() > self.deadline:
            raise OutOfTime
        self.work -= _COSTS.get(step.rule, 0.3)
        args = step.args
        if step.rule == rules.arithmetic.name:
            args = (args[0], t.num(min(_EFFORT, args[1].value)))
        try:
            return reduce(goal, step.rule, args, self.premises)
        except Rejected:
            return None

    def _replay(self, goal: Goal, proof: Proof) -> Proof | None:
        if proof.rule == rules.at_an_outcome.name:
            proof = self._with_what_is_known(goal, proof)
        if (goals := self.left_by(goal, proof)) is None:
            return None
        found: list[Proof] = []
        is_alike = len(goals) == len(proof.proofs)
        for place, part in reversed([*enumerate(goals)]):  # The last goal is the likeliest to fail.
            own = self.replayed(part, proof.proofs[place]) if is_alike else None
            if not is_alike and place == len(goals) - 1 and proof.proofs:
                own = self.replayed(part, proof.proofs[-1])
            if not (own := own or (None if is_alike else self.recalled(part))):
                return None
            found.insert(0, own)
        return Proof(proof.rule, proof.args, tuple(found))

    def _with_what_is_known(self, goal: Goal, proof: Proof) -> Proof:
        pairs = zip(proof.args, proof.proofs, strict=False)
        kept = {fact: own for fact, own in pairs if self.replayed(goal.with_formula(fact), own)}
        return Proof(proof.rule, tuple(kept), (*kept.values(), proof.proofs[-1]))
