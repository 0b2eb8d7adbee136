"""Steps that prove something in letters, and then put terms in their place."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from workbench.derived.citations import theorem_title
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.report.proofs.closing import Fact, concluded
from workbench.report.proofs.draft import (
    CLOSING,
    LONG,
    Line,
    Phrase,
    change_terms,
    joined,
    phrase,
    rules_in,
)
from workbench.report.proofs.writer import FactForm, Form, Writer, grounds, is_routine
from workbench.search.shortening.replaying import Part

# These treat a letter as a variable that moves, so a term cannot be read in its place.
_MOVING = {
    "monotone",
    "concave",
    "descent",
    "vanishing_order",
    "bisect",
    "cover",
    "induction",
    "enumeration",
}


def _values(step: Proof) -> dict[Term, Term]:
    pairs = zip(step.args[2::2], step.args[3::2], strict=True)
    return {letter: value for letter, value in pairs if letter is not value}


def _manoeuvre(step: Proof) -> Phrase:
    """What a lemma in letters does, where its conditions show it."""
    given, statement = step.args[:2]
    if "log" in given.ops and "log" not in statement.ops:
        return ("taking logarithms",)
    for part in t.conjuncts(given):
        if part.op == "==" and (product := part.args[1]).op == "mul" and statement.size == 3:
            scale = _values(step).get(product.args[0], t.ONE)
            if t.rel(product.args[0], ">", 0) in t.conjuncts(given) and scale.op != "num":
                return ("multiplying by ", scale if scale.size < LONG / 2 else "a positive factor")
    return ()


def _put_in(values: dict[Term, Term], term: Term) -> Term:
    with suppress(Rejected):
        return t.substitute(term, {letter.value: value for letter, value in values.items()})
    return term


def _instance(writer: Writer, goal: Goal, step: Proof, stated: Term) -> list[Line]:
    (general, proof), *sides, _ = writer.parts(goal, step)
    facts, used, outer = list[Fact](), list[Line](), writer.stated
    for side, own in writer.conjuncts(sides):
        lines = writer.lemma(side, own, goal.hypotheses)
        is_plain = is_routine(side.formula, lines)
        used += grounds(side.formula, lines[-1]) if is_plain else lines[-1:]
        facts += [Fact(side.formula, lines, is_plain)] * writer.says_something(side, own)
    writer.stated = {} if step.rule == "lemma" else outer
    *lines, last = writer.lines(general, proof)
    writer.stated = outer
    line = Line(writer.named(stated), _manoeuvre(step), "arithmetic", used)
    is_one_line = not lines and last.is_bare and last.rule in CLOSING
    # A reduction between two letters is plain to a reader, however long its exact proof is.
    is_reduction = step.args[1].size == 3 and not theorem_title(step)
    if step.rule == "lemma" and (is_one_line or is_reduction):
        if line.why:
            line.rule = step.rule
        elif is_one_line and (step.args[1].size > 3 or len(used) > 2):
            line.why, line.rule = last.why, last.rule
        return concluded(goal.with_formula(stated), facts, [line], writer.tidy)
    is_readable = step.rule == "lemma" and rules_in([*lines, last]).isdisjoint(_MOVING)
    if is_readable and all(letter.op == "var" for letter in _values(step)):
        change_terms([*lines, last], partial(_put_in, _values(step)))
        last.uses += used
        return concluded(goal.with_formula(stated), facts, [*lines, last], writer.tidy)
    whole = writer.as_one(general, [*lines, last])
    known = goal.forget(letter.value for letter in _values(step)).hypotheses
    whole.add_conditions(tuple(h for h in general.hypotheses if h not in known))
    put = joined(phrase(value, " for ", letter) for letter, value in _values(step).items())
    line.why, line.rule, line.uses = (
        phrase("putting ", put) if put else (),
        step.rule,
        [whole, *used],
    )
    return [whole, *concluded(goal.with_formula(stated), facts, [line], writer.tidy)]


def _ends_the_proof(writer: Writer, goal: Goal, step: Proof) -> bool:
    following, then = writer.parts(goal, step)[-1]
    return then.rule in CLOSING and all(
        f in following.hypotheses for f in t.conjuncts(goal.formula)
    )


def _as_ending(writer: Writer, goal: Goal, step: Proof) -> list[Line]:
    return _instance(writer, goal, step, goal.formula)


def _as_fact(writer: Writer, goal: Goal, step: Proof) -> tuple[list[Line], Part] | None:
    if theorem_title(step) or _ends_the_proof(writer, goal, step):
        return None
    rest = writer.parts(goal, step)[-1]
    stated = t.both(*(h for h in rest[0].hypotheses if h not in goal.hypotheses))
    return _instance(writer, goal, step, stated), rest


FORMS: dict[str, Form] = {"lemma": _as_ending, "generalise": _as_ending}
FACT_FORMS: dict[str, FactForm] = {"lemma": _as_fact, "generalise": _as_fact}
