"""A script of eventual steps as it is built, with the proofs of the goals that they leave."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from workbench.derived import rules
from workbench.derived.inference import Inference, paired
from workbench.kernel import eventual
from workbench.kernel import term as t
from workbench.kernel.asymptotics import Answer, Expansion
from workbench.kernel.certificate import Certificate, Proof
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.eventual import Near
from workbench.kernel.goal import Goal
from workbench.kernel.proving import Values
from workbench.kernel.series import Series
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.numerics import sampling
from workbench.search.prover import Chain, Finish, Prover
from workbench.search.unknowns.abstraction import Letters
from workbench.search.unknowns.atoms import atoms, is_about_numbers

_PASSES = 3
_FAR = 16


def seems_hopeless(goal: Goal) -> bool:
    """Whether it fails for some numbers in the place of terms of which nothing else is known."""
    formulas = [
        h for h in (*goal.hypotheses, goal.formula) if h.op != "defined" or h is goal.formula
    ]
    if not all(map(is_about_numbers, formulas)):
        return False
    if any(atom.op != "application" for formula in formulas for atom in atoms(formula)):
        return False
    *hypotheses, formula = map(Letters(goal), formulas)
    return sampling.seems_false(Goal(tuple(hypotheses), formula))


def _each(prover: Prover, goal: Goal, use: Inference, prove: Finish) -> Proof | None:
    goals = prover.subgoals(goal, use)
    proofs = [*takewhile(bool, map(prove, goals or ()))]
    is_whole = goals is not None and len(proofs) == len(goals)
    return use.proved_by(*filter(None, proofs)) if is_whole else None


@dataclass(frozen=True)
class Script:
    """`forms` are known equations, each of which says more explicitly what a term is."""

    prover: Prover
    near: Near
    args: tuple[Term, ...] = ()
    proofs: tuple[Proof, ...] = ()
    forms: tuple[tuple[Term, Term], ...] = ()
    is_thorough: bool = True  # it may search for constants and bounds
    is_refuting: bool = False  # the remainders to be found are those that break a claim

    def _rewritings(self, term: Term) -> Iterator[tuple[Term, Term, Term]]:
        for _ in range(_PASSES):
            start = term
            for old, new in self.forms:
                if (following := t.replace(term, old, new)) is not term:
                    yield old, new, (term := following)
            if term is start:
                return

    def explicit(self, term: Term) -> Term:
        return [term, *(result for _, _, result in self._rewritings(term))][-1]

    def examine(self, term: Term, question: Callable[[Expansion, Series], Answer]) -> Answer | None:
        self.prover.tick()
        self.prover.charge(1, (term, question))
        try:
            return self.near.examine(term, question)
        except Rejected as refusal:
            self.prover.note(refusal)
            return None

    def has_order(self, term: Term, order: str) -> bool:
        return self.examine(term, eventual.order_of) in (order, "o")

    def plainly(self, goal: Goal) -> Proof | None:
        """A proof by a hypothesis, signs, the normal form or a brief call to z3."""
        if goal.formula in goal.hypotheses:
            return rules.assumption().proved_by()
        if goal.formula.op == "and":
            return _each(self.prover, goal, rules.connective(chosen=0), self.prove)
        for use in (rules.signs(), rules.identity(), rules.arithmetic(tactic=0, effort=15)):
            if step := self.prover.by(goal, 1, use):
                return step
        latest = [h for h in goal.hypotheses if h.op == "==" and not h.kinds][:-3:-1]
        for equation in latest if goal.formula.op == "==" else ():
            if step := self.combining(goal, [(t.ONE, equation)]):
                return step
        return None

    def combining(self, goal: Goal, weighted: Sequence[tuple[Term, Term]]) -> Proof | None:
        """A proof of an equation that is a sum of multiples of known ones."""
        values = dict(zip("lr", goal.formula.args, strict=True))
        for i, (weight, equation) in enumerate(weighted):
            values |= {f"c{i}": weight, f"a{i}": equation.args[0], f"b{i}": equation.args[1]}
        rows = [[t.var(f"{name}{i}") for name in "cab"] for i in range(len(weighted))]
        left, right = map(t.var, "lr")
        total = rel(left - right, "==", t.add(*(c * (a - b) for c, a, b in rows)))
        given = t.both(total, *(rel(a, "==", b) for _, a, b in rows))
        plain = rules.identity(), rules.assumption(), rules.arithmetic(tactic=0, effort=15)

        def prove(part: Goal) -> Proof | None:
            if part.formula.op != "and":
                return next(filter(None, (self.prover.by(part, 1, use) for use in plain)), None)
            return _each(self.prover, part, rules.connective(chosen=0), prove)

        difference_of_sides = t.substitute(total, values)
        if not self.prover.by(goal.with_formula(difference_of_sides), 1, rules.identity()):
            return None
        lemma = rules.lemma(given, rel(left, "==", right), *paired(values))
        return _each(self.prover, goal, lemma, prove)

    def having_by(self, formula: Term, use: Inference) -> Script | None:
        return self.having(formula, partial(_each, self.prover, use=use, prove=self.prove))

    def prove(self, goal: Goal) -> Proof | None:
        """A proof at one point, of the goal as it stands or with the forms put in."""
        if goal.formula in goal.hypotheses or goal.formula.op == "and":
            return self.plainly(goal)
        chain = Chain(self.prover, goal, self.prover.depth if self.is_thorough else 1)
        rewritten = chain
        for old, new, _ in self._rewritings(goal.formula):
            use = rules.rewrite(old, new)
            goals = self.prover.subgoals(rewritten.goal, use)
            if goals and (equation := self.plainly(goals[0])):
                rewritten = rewritten.after(use.proved_by(equation), goals[1])
        chains = [rewritten, chain][: 1 + bool(rewritten.steps)]
        work = self.prover.budget(60, 400, 4_000) if self.is_thorough else 40
        plain = (each.close(self.plainly(each.goal)) for each in chains)
        searched = (self.prover.briefly(each.finish, work) for each in chains[::-1])
        if step := next(filter(None, plain), None):
            return step
        return None if seems_hopeless(rewritten.goal) else next(filter(None, searched), None)

    def closed(self, goals: list[Goal], *args: Term, last: Finish | None = None) -> Script | None:
        """With these arguments added and these goals proved, the last one first."""
        proofs: list[Proof] = []
        for goal in reversed(goals):
            if not (step := (last if last and not proofs else self.prove)(goal)):
                return None
            proofs.insert(0, step)
        return replace(self, args=(*self.args, *args), proofs=(*self.proofs, *proofs))

    def step(
        self, step: Callable[..., eventual.Outcome], *args: Term, last: Finish | None = None
    ) -> Script | None:
        try:
            goals, near = step(self.near, *args)
        except Rejected as refusal:
            self.prover.note(refusal)
            return None
        done = self.closed(goals, t.var(step.__name__), *args, last=last)
        return done and replace(done, near=near)

    @property
    def newest(self) -> Term:
        """The remainder that the last step brought in."""
        return t.var([*self.near.remainders][-1])

    @property
    def far_enough(self) -> Term:
        """That the moving variable is past the small values at which bounds tend to fail."""
        x, point = self.near.x, self.near.point
        if point.op == "oo":
            return rel(point.value * x, ">", _FAR)
        return rel(_FAR * (x - point if self.near.side == "+" else point - x), "<", 1)

    def having(self, formula: Term, prove: Finish | None = None) -> Script | None:
        if all(part in self.near.known.hypotheses for part in t.conjuncts(formula)):
            return self
        return self.step(eventual.have, formula, last=prove)

    def with_form(self, old: Term, new: Term) -> Script | None:
        if old in t.subterms(self.explicit(new)):
            return None
        known = self.defining(new).having(rel(old, "==", new))
        return known and replace(known, forms=(*self.forms, (old, new)))

    def with_sign_of(self, term: Term) -> Script | None:
        is_known = self.examine(term, Expansion.eventual_sign) is not None
        return self.step(eventual.sign, term) if is_known else None

    def with_signs_of_factors(self, term: Term) -> Script:
        script, known = self, self.near.known
        if term.free.isdisjoint((*self.near.remainders, self.near.x.value)):
            return self
        with suppress(Rejected):
            for factor, _ in algebra.factors(known.context, term)[1]:
                if not self.near.is_fixed(factor) and len(known.context.signs(factor)) > 1:
                    script = script.with_sign_of(factor) or script
        return script

    def towards(self, formula: Term) -> Script:
        """With the eventual signs that bear on a condition, where the hypotheses do not give it."""
        script = self
        for part in (node for node in t.subterms(formula) if node.op in t.RELATIONS):
            if script.near.known.context.sees(formula):
                break
            if not part.kinds and not script.near.is_fixed(part):
                if not script.near.known.context.sees(part):
                    gap = script.explicit(difference(part))
                    script = script.with_sign_of(gap) or script.with_signs_of_factors(gap)
        return script

    def defining(self, term: Term) -> Script:
        """With the eventual signs that the term needs in order to be defined."""
        script = self
        for goal in self.near.known.defined(term):
            if goal.hypotheses == self.near.known.hypotheses:
                script = script.towards(goal.formula)
        return script


def joined(kind: str, scripts: list[Script], head: tuple[Term, ...], values: Values) -> Certificate:
    proofs = tuple(proof for script in scripts for proof in script.proofs)
    return Certificate(
        kind, proofs, (*head, *(a for script in scripts for a in script.args)), values
    )
