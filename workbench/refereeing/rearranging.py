"""Whether a repaired step is an earlier inequality rearranged, and the step that with a slip."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from workbench.document.step import Fact, PaperStep
from workbench.kernel import term as t
from workbench.kernel.term import Term, rel
from workbench.refereeing import probing
from workbench.refereeing.copies import flattened
from workbench.refereeing.edit import Edit, Link
from workbench.refereeing.outright import relations_in
from workbench.refereeing.question import Question
from workbench.refereeing.selection import LOOK
from workbench.search import algebra
from workbench.search.prover import Prover

_ORDERS = t.RELATIONS - {"==", "!="}
_LATEST = 2  # the last link of a chain, and its two ends
_SMALL = frozenset({"delta", "epsilon", "varepsilon", "eta", "h"})
_ABSORBING = frozenset("CcK")


def last_statements(step: PaperStep) -> Iterator[Fact]:
    """If the step is said to rest on nothing else."""
    if step.context.wording.grounds in ("the last statement", "algebra", "a summary"):
        yield from islice((f for f in step.context.facts if f.kind == "statement"), _LATEST)


def summed_up_by(step: Question) -> Iterator[Fact]:
    """What it should be a copy of. But a power of a small number is dropped without a word."""
    paper_step = step.stock.step
    is_summary = paper_step.context.wording.grounds == "a summary"
    if is_summary and _SMALL.isdisjoint(map(_stem, step.statement.free)):
        yield from last_statements(paper_step)


def is_rearranged(prover: Prover, step: Question, edit: Edit, repaired: Question) -> bool:
    """Where the earlier one is an equation, so is the repaired step, and the step never holds.

    No range of the symbols could then make the step follow. A sharper result could, but that
    would be printed like the earlier one, and with its reason. After "rearranging", a step size
    and the like are taken to be at most 1.
    """
    if edit.kind != "sign" and _may_absorb_factors(step.statement):
        return False
    last = {*last_statements(step.stock.step)}
    sides = [*map(flattened, Link(edit.tokens).sides())]
    for premise in (p for p in relations_in(repaired) if p.fact in last and p.fact):
        assert premise.fact
        earlier = _order(repaired.written_out(premise.term))
        if not earlier or sides == [*map(flattened, Link(premise.fact.tokens).sides())]:
            continue
        lean = repaired.without(*relations_in(repaired)).adding(premise)
        tight = replace(lean.claim, given=(*lean.given, _as_equation(earlier), *_small(step)))
        mended, written = _order(lean.statement), _order(lean.written_out(step.read.term))
        if not (mended and written):
            return False
        wanted = [_as_equation(mended), _or_degenerate(t.negate(written), written, mended)]
        failures = (
            probing.failure(prover, replace(tight, statement=formula), 2 * LOOK) is not None
            for formula in (t.FALSE, *wanted)
        )
        if next(failures) and not any(failures):
            return not _may_be_rounded(prover, lean, written, mended)
    return False


def _may_absorb_factors(statement: Term) -> bool:
    """Many a text lets its C change from line to line, and does not say so."""
    factors = (x for node in t.subterms(statement) if node.op == "mul" for x in node.args)
    return any(x.op == "var" and _stem(x.value) in _ABSORBING for x in factors)


def has_a_constant_to_spare(order: Term) -> bool:
    """Its large side has a factor C, which may be larger than the C before it."""
    if order.op not in _ORDERS:
        return False
    factors = algebra.multiplicands(order.args[order.op[0] == "<"])
    return any(x.op == "var" and _stem(x.value) == "C" for x in factors)


def _small(step: Question) -> list[Term]:
    is_algebra = step.stock.step.context.wording.grounds == "algebra"
    names = sorted(step.statement.free) if is_algebra else []
    return [rel(t.var(name), "<=", 1) for name in names if _stem(name) in _SMALL]


def _stem(name: str) -> str:
    return name.partition("_")[0]


def _may_be_rounded(prover: Prover, lean: Question, written: Term, mended: Term) -> bool:
    """As from 2a < 2b + 4 to a <= b + 1, for symbols that count."""
    if t.variables_of(algebra.plain(_gap(written) - _gap(mended))):
        return False
    whole = (t.call("integer", t.var(name)) for name in sorted(written.free))
    claim = replace(lean.claim, given=(*lean.given, *whole), statement=written)
    return probing.failure(prover, claim, 2 * LOOK) is None


def _gap(order: Term) -> Term:
    return order.args[0] - order.args[1]


def _order(formula: Term) -> Term | None:
    return formula if formula.op in _ORDERS else None


def _as_equation(order: Term) -> Term:
    return rel(order.args[0], "==", order.args[1])


def _or_degenerate(formula: Term, written: Term, mended: Term) -> Term:
    """Or the edit changes nothing, as where the edited term is 0."""
    return t.either(formula, rel(_gap(written), "==", _gap(mended)))
