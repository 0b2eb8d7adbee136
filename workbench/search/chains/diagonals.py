"""A double sum whose terms vanish off the diagonal, as those of orthogonal terms do."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term, rel
from workbench.search.chains.links import Link
from workbench.search.chains.offered import offered
from workbench.search.functionals import exchanging
from workbench.search.functionals.derivation import Derivation, Point
from workbench.search.functionals.terms import (
    is_finite_sum,
    is_functional,
    multiplied_out,
    range_of,
)
from workbench.search.prover import Prover
from workbench.search.vectors.steps import from_steps


def _says_so(general: Term) -> bool:
    """Whether it is about pairs, and gives something the value 0 or that of an indicator."""
    nodes = t.subterms(general, enter_binders=True)
    values = (side for node in nodes if node.op == "==" for side in node.args)
    is_about_pairs = len(general.args[0].value) > 1 or "ForAll" in general.args[0].ops
    return is_about_pairs and any(v is t.ZERO or v.op == "Piecewise" for v in values)


def off_diagonal_zeros(work: Derivation, term: Term, sign: int) -> Iterator[Term | Link]:
    """Multiply a square out, take its sums outside a mean, and keep one term of each row."""
    if not any(map(_says_so, work.assumed("ForAll"))):
        return
    if rows := multiplied_out(work.goal, term):
        yield rows
    elif term.op == "Expect" and is_functional(term) and is_finite_sum(term.args[0].args[0]):
        yield from offered(work, term, sign, lambda own: exchanging.have_exchanged(own, term))
    elif is_functional(term) and isinstance(work, Point) and range_of(term) == range_of(work.like):
        if is_finite_sum(term) and work.x.value in term.free:
            prove = partial(one_term_of_a_row, work.prover, work.x)
            yield Link(rel(term, "==", t.body_at(term, work.x)), prove)


def one_term_of_a_row(prover: Prover, k: Term, goal: Goal) -> Proof | None:
    """An equation for a sum whose terms on either side of k vanish."""
    scope, low, high = (row := goal.formula.args[0]).args
    before, rest, own, after = (
        Term("Sum", (scope, *ends)) for ends in ((low, k - 1), (k, high), (k, k), (k + 1, high))
    )
    steps = [rules.split(row, k - 1), rules.split(rest, k), rules.unfold(own)]
    steps += (rules.linearity(part, t.ZERO) for part in (before, after))
    steps += (rules.rewrite(part, t.ZERO) for part in (before, after))
    return from_steps(prover, goal, steps, 1)
