"""Links that come from a source of facts, and so are proved already."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from workbench.kernel import term as t
from workbench.kernel.term import Term, rel
from workbench.search.chains.links import SIGNS, Link
from workbench.search.functionals.derivation import Derivation, looking_inside
from workbench.search.functionals.summing import plainly
from workbench.search.prover import Chain


def offered(
    work: Derivation, term: Term, sign: int, derive: Callable[[Derivation], object]
) -> Iterator[Link]:
    prover = work.prover
    own = Derivation(Chain(prover, work.goal.with_formula(t.call("defined", term)), 1))
    with looking_inside(prover, own.goal):
        derive(own)
    own.commit()
    for fact in own.goal.hypotheses[len(work.goal.hypotheses) :]:
        if fact.op in ("==", SIGNS[sign]) and t.canonical(fact.args[0]) is t.canonical(term):
            yield Link(
                rel(term, SIGNS[sign], fact.args[1]),
                lambda goal: own.concluding(goal.formula, lambda g: plainly(prover, g)),
                is_derived=True,
            )
