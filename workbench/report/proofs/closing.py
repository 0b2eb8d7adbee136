"""Puts some facts and the step that draws on them into as few lines as will say the same."""

from __future__ import annotations

from dataclasses import dataclass, replace

from workbench.kernel import term as t
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.report.proofs.chains import between, chain_line, links_of
from workbench.report.proofs.draft import CLOSING, GIVEN, Line, Link, relied_on
from workbench.report.proofs.tidying import Tidier, is_rearrangement

_COMPUTED = ("bisect", "cover", "evaluate")
_COMPARISONS = ("==", "<=", "<", ">=", ">")


@dataclass
class Fact:
    formula: Term
    lines: list[Line]  # the last one states it
    is_routine: bool

    @property
    def line(self) -> Line:
        return self.lines[-1]


def concluded(goal: Goal, facts: list[Fact], ending: list[Line], tidy: Tidier) -> list[Line]:
    last = ending[-1]
    is_plain = len(ending) == 1 and last.rule in CLOSING and not (last.steps or last.links)
    if is_plain and (chain := _chain(goal.formula, facts, tidy)):
        others = [fact for fact in facts if fact not in chain]
        return _after(others, _as_a_chain(last, chain, tidy))
    _fold_the_needless(facts, ending)
    shown = [fact for fact in facts if not fact.is_routine]
    if not (is_plain and shown) or (final := shown[-1].line).where:
        return _after(facts, ending)
    links = final.links and between(goal.formula, final.links, tidy)
    besides = [used for used in last.uses if used is not final]
    # A line that cites a theorem has no room to say that a hypothesis was needed as well.
    is_whole = final.rule in CLOSING or all(used.rule != GIVEN for used in relied_on(besides))
    is_said = final in last.uses and is_whole and is_rearrangement(goal, shown[-1].formula)
    if links is not None and is_said:
        final.uses += besides
        final.restate(last.formula)
        final.links = links
        final.checks += last.checks
        return _after([fact for fact in facts if fact is not shown[-1]], shown[-1].lines)
    rules = {fact.line.rule if len(fact.lines) == 1 else "" for fact in shown}
    if len(rules) == 1 and rules <= {*_COMPUTED} and all(fact.line.is_bare for fact in shown):
        last.why, last.rule, last.uses = final.why, final.rule, []
        last.checks[:0] = [line for fact in facts for line in fact.lines]
        return [last]
    return _after(facts, ending)


def _fold_the_needless(facts: list[Fact], ending: list[Line]) -> None:
    """Some facts only show that a term exists. Others only expand a term, which is algebra."""
    needed = relied_on(ending)
    for fact in facts:
        fact.is_routine |= fact.line not in needed
    shown = [fact for fact in facts if not fact.is_routine]
    expansions = [
        f for f in shown if f.line.rule == "identity" and f.line.is_bare and not f.lines[1:]
    ]
    if len(shown) > len(expansions) or len(expansions) > 2:
        for fact in expansions:
            fact.is_routine = True


def _after(facts: list[Fact], ending: list[Line]) -> list[Line]:
    _fold_the_needless(facts, ending)
    lines = [line for fact in facts if not fact.is_routine for line in fact.lines]
    folded = [fact for fact in facts if fact.is_routine and fact.formula is not t.TRUE]
    ending[-1].checks[:0] = [line for fact in folded for line in fact.lines]
    return [*lines, *ending]


def _chain(goal: Term, facts: list[Fact], tidy: Tidier) -> list[Fact]:
    """Facts that lead from the goal's left side to its right side, if there are two or more."""
    if goal.op not in _COMPARISONS:
        return []
    (side, end), found = goal.args, list[Fact]()
    for fact in facts:
        formula = fact.formula
        if formula.op in ("==", goal.op[0], goal.op[0] + "=") and not fact.line.where:
            if tidy.are_alike(formula.args[0], side):
                found.append(fact)
                side = formula.args[1]
    is_strict_enough = "=" in goal.op or any("=" not in fact.formula.op for fact in found)
    return found if found[1:] and is_strict_enough and tidy.are_alike(side, end) else []


def _as_a_chain(last: Line, chain: list[Fact], tidy: Tidier) -> list[Line]:
    before: list[Line] = []
    links: list[Link] = []
    checks: list[Line] = []
    for fact in chain:
        *support, line = fact.lines
        if not (own := links_of(line, fact.formula, tidy)):
            before += fact.lines
            links.append(Link(fact.formula, uses=(line,)))
            continue
        if len(support) == 1 and line.rule in CLOSING and not line.links:
            if only := links_of(support[0], fact.formula, tidy) if not support[0].links else None:
                # The link shows what its one fact says.
                others = (used for used in line.uses if used is not support[0])
                own = [replace(only[0], uses=(*only[0].uses, *others))]
                checks += support
                support = []
        before, checks, links = before + support, checks + line.checks, links + own
    return [*before, chain_line(last.formula, links, checks + last.checks, tidy)]
