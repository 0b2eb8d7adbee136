"""A sum, product or integral opened up, and the exact steps that all three share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.kernel import term as t
from workbench.kernel.binders import inside, ordered, record_of
from workbench.kernel.certificate import Proof
from workbench.kernel.check import reduce
from workbench.kernel.context import difference
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.term import ONE, ZERO, Operand, Term, rel
from workbench.search import algebra
from workbench.search.analysis.linear_combinations import combination, weighted
from workbench.search.numerics import sampling
from workbench.search.prover import Chain
from workbench.search.theorems.library import (
    Instance,
    as_claim,
    instances,
    is_closed_form,
    learn,
    stated,
)

_MOST_CALLS = 5  # no pattern has so many, and each order of them would be tried


def equation(instance: Instance) -> tuple[Term, ...]:
    """A fact's sum or integral, and its value."""
    return stated(instance).args


def _linear_step(bound: Term, x: Term, found: Term, *pieces: Term) -> Inference:
    rule = rules.integrate if bound.op == "Integral" else rules.telescope
    return rule(bound, x, found, *pieces)


def replaced(chain: Chain, old: Term, new: Term, proof: Proof | None) -> Chain | None:
    """The chain with `new` for `old`, given a proof that they are equal."""
    goals = proof and chain.prover.subgoals(chain.goal, rules.rewrite(old, new))
    return (
        chain.after(rules.rewrite(old, new).proved_by(proof), goals[-1])
        if proof and goals
        else None
    )


def apart(chain: Chain, formula: Term) -> Chain:
    """A new chain that proves another formula under the same hypotheses."""
    return Chain(chain.prover, chain.goal.with_formula(formula), max(chain.depth, 1))


def by_identity(chain: Chain | None) -> Proof | None:
    if chain is None:
        return None
    return chain.close(chain.prover.by(chain.goal, max(chain.depth, 1), rules.identity()))


@dataclass(frozen=True)
class Range:
    """`body` is in the new variable `x`, and `within` is the goal with x inside the range."""

    chain: Chain
    bound: Term
    x: Term
    body: Term
    within: Goal

    @property
    def is_sum(self) -> bool:
        return record_of(self.bound).folds == "add"

    @property
    def is_product(self) -> bool:
        return record_of(self.bound).folds == "mul"

    @classmethod
    def of(cls, chain: Chain, bound: Term) -> Range:
        x = chain.goal.fresh(bound.args[0].value[0], bound)
        backward = bound.args[1] is t.INFINITY or bound.args[2] is t.MINUS_INFINITY
        within = chain.goal if backward else chain.goal.assume(inside(bound, x))
        return cls(chain, bound, x, t.body_at(bound, x), within)

    @property
    def goal(self) -> Goal:
        return self.chain.goal

    @property
    def low(self) -> Term:
        return self.bound.args[1]

    @property
    def high(self) -> Term:
        return self.bound.args[2]

    @property
    def interior(self) -> Goal:
        """The goal well before the end of a sum, where nearby terms have the same form."""
        if "oo" in (self.low.op, self.high.op) or not (self.high - self.low).free:
            return self.within
        return self.within.assume(rel(self.x, "<=", self.high - 3))

    def diverges_at(self, end: Term, side: int) -> bool:
        if end.op != "oo" and not self.goal.defined(algebra.at(self.body, self.x, end)):
            return False  # The body has a value there, which is quicker to see than its expansion.
        undefined = self.goal.with_formula(t.call("undefined", self.bound))
        try:
            return bool(reduce(undefined, *rules.diverges(end, side), ()))
        except Rejected:
            return False

    def diverges(self) -> bool:
        """Whether the comparison test shows that it has no value, so that none need be sought."""
        return self.diverges_at(self.low, 1) or self.diverges_at(self.high, -1)

    def with_body(self, body: Term) -> Term:
        return t.binder(self.bound.op, body, self.x.value, self.low, self.high)

    def part(self, low: Term, high: Term) -> Term:
        return Term(self.bound.op, (self.bound.args[0], low, high))

    def split(self, cut: Operand) -> Chain | None:
        return self.chain.then(rules.split(self.bound, t.num(cut)))

    def peeled(self, cut: Term, *, first: bool) -> Chain | None:
        """Write out the terms up to `cut`, or those after it."""
        chain = self.split(cut)
        few = self.part(self.low, cut) if first else self.part(cut + 1, self.high)
        return chain and chain.then(rules.unfold(few))

    def rewritten(
        self, found: Operand, pieces: Iterable[tuple[Operand, Term]] = ()
    ) -> Chain | None:
        """Integrate or telescope with `found`, leaving the weighted pieces over the same range."""
        flat = [t.num(part) for piece in pieces for part in piece]
        if not self.divides_safely(t.num(found), *flat):
            return None
        return self.chain.then(_linear_step(self.bound, self.x, t.num(found), *flat))

    def with_equal_body(self, body: Term | None) -> Chain | None:
        return self.rewritten(int(self.is_product), [(1, body)]) if body else None

    def divides_safely(self, *terms: Term) -> bool:
        """Whether the constant divisors are nonzero. If one may not be, cases are asked for."""
        prover = self.chain.prover
        for node in (n for term in terms for n in t.subterms(term) if n.op == "pow"):
            base, exponent = node.args
            if exponent.op != "num" or exponent.value > 0 or self.x.value in base.free:
                continue
            if base.free and not prover.prove(self.goal.with_formula(rel(base, "!=", 0)), 1):
                factors = (p for p, _ in algebra.factors(self.goal.context, base)[1] if p.free)
                prover.wanted_cases += [p for p in factors if not self.goal.context.sign(p)]
                return False
        return True

    def substituted(self, old: Term, low: Operand, high: Operand, direction: int) -> Chain | None:
        """Put `old`, a term in x, for x."""
        return self.chain.then(
            rules.substitution(self.bound, self.x, old, t.num(low), t.num(high), direction)
        )

    def is_forward(self) -> bool:
        """Whether an integral's ends are in order, or a sum or product has a first term."""
        if self.bound.op != "Integral":
            return self.low.op != "oo"
        order = self.goal.with_formula(ordered(self.low, "<", self.high))
        return self.chain.prover.prove(order, min(self.chain.depth, 1)) is not None

    def reoriented(self) -> Chain | None:
        """A step towards ranges that are forward."""
        chain = self.chain
        if self.bound.op != "Integral":
            return (
                self.split(0)
                if self.high.op == "oo"
                else chain.then(rules.reindex(self.bound, t.ZERO, direction=-1))
            )
        if "oo" in (self.low.op, self.high.op):
            return chain.then(rules.reverse(self.bound)) if self.low is not self.high else None
        gap = self.high - self.low
        if sampling.signs(self.goal, gap) == {-1}:
            return chain.then(rules.reverse(self.bound))
        if not (empty := chain.then(rules.empty(self.bound))):
            chain.prover.wanted_cases.append(gap)
        return empty

    def standard_body(self, instance: Instance) -> Term:
        return t.body_at(equation(instance)[0], self.x)

    def fitted(
        self,
        instances: Sequence[Instance],
        pairs: Sequence[tuple[Term, Term]] = (),
        others: Sequence[Term] = (),
    ) -> Chain | None:
        """Write the body by the bodies of facts, derivatives or differences, and other parts.

        `pairs` holds each derivative with its antiderivative.
        """
        instances = [each for each in instances if self.may_use(each)]
        basis = [*(slope for slope, _ in pairs), *map(self.standard_body, instances), *others]
        if not basis or not (weights := combination(self.within, self.body, basis, self.x)):
            return None
        found, weights = weighted(weights, (p for _, p in pairs)), weights[len(pairs) :]
        rest = list(zip(weights[len(instances) :], others, strict=True))
        return self.by_facts(found, list(zip(weights, instances, strict=False)), rest)

    def may_use(self, instance: Instance) -> bool:
        """Whether a fact has this range, and hypotheses that seem to hold."""
        values = instance[1]
        if any(self.x.value in value.free for value in values.values()):
            return False
        given = t.conjuncts(t.substitute(t.both(*as_claim(instance[0]).given), values))
        failing = [part for part in given if sampling.seems_false(self.goal.with_formula(part))]
        for gap in map(difference, failing):
            if len(sampling.signs(self.goal, gap)) > 1:
                self.chain.prover.wanted_cases.append(gap)
        return not failing and equation(instance)[0].args[1:] == self.bound.args[1:]

    def by_facts(
        self,
        found: Term,
        uses: Sequence[tuple[Term, Instance]],
        others: Sequence[tuple[Term, Term]] = (),
    ) -> Chain | None:
        """Write the body by `found`, known bodies and others, and put in the known values."""
        uses = [use for use in uses if use[0] is not ZERO]
        pieces = [(weight, self.standard_body(instance)) for weight, instance in uses]
        pieces += [other for other in others if other[0] is not ZERO]
        same = found is ZERO and pieces == [(ONE, self.body)]
        chain = self.chain if same else self.rewritten(found, pieces)
        for _, instance in uses:
            piece = self.bound if same else self.with_body(self.standard_body(instance))
            chain = chain and _by_fact(chain, piece, instance)
        return chain if uses or not same else None


def by_pattern(site: Range) -> Iterator[Chain | None]:
    """Put in the value that a fact or a theorem gives, where its left side matches as written."""
    calls = {n for n in t.subterms(site.body) if n.op in FUNCTIONS and site.x.value in n.free}
    if len(calls) > _MOST_CALLS:
        return
    for instance in instances(is_closed_form, site.goal, [site.bound]):
        if site.is_product:
            yield _by_fact(site.chain, site.bound, instance)
        else:
            yield site.fitted([instance])


def _by_fact(chain: Chain, bound: Term, instance: Instance) -> Chain | None:
    """Put in the value of a fact's sum or integral, whatever its variable is called here."""
    standard, value = equation(instance)
    lemma = learn(apart(chain, rel(bound, "==", value)), instance)
    if lemma and bound is not standard:
        x = t.var(standard.args[0].value[0])
        clashing = [h for h in lemma.goal.hypotheses if x.value in h.free]
        lemma = lemma.then(rules.forget(*clashing)) if clashing else lemma
        neutral = record_of(bound).fold()
        lemma = lemma and lemma.then(_linear_step(bound, x, neutral, ONE, t.body_at(standard, x)))
    return lemma and replaced(chain, bound, value, lemma.finish())
