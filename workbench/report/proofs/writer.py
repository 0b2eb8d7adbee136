"""Walks a proof from its facts to its goal. Rules that have a form of their own are looked up."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from workbench.derived.citations import theorem_title
from workbench.kernel import term as t
from workbench.kernel.certificate import Proof
from workbench.kernel.check import reduce
from workbench.kernel.claim import Claim
from workbench.kernel.context import FLIPPED
from workbench.kernel.goal import Goal
from workbench.kernel.term import Term
from workbench.report.proofs.closing import Fact, concluded
from workbench.report.proofs.draft import (
    CLOSING,
    GIVEN,
    ROUTINE,
    Line,
    is_about_existence,
    joined,
    phrase,
)
from workbench.report.proofs.reasons import reason
from workbench.report.proofs.tidying import Tidier, is_rearrangement
from workbench.search.shortening.replaying import Part, Replayer

# The lines for a goal, of which the last states it; or None to leave it to the usual wording.
Form = Callable[["Writer", Goal, Proof], list[Line] | None]
# Likewise for the fact that a step adds, with the goal and the proof that come after it.
FactForm = Callable[["Writer", Goal, Proof], tuple[list[Line], Part] | None]
Known = tuple[Term, ...]

_MOST_STEPS = 2_500
_MOST_HOISTED = 4  # A longer proof of a lemma goes under it.
_SMALL = 8
_INSTANCES = ("specialise", "detach")
_FINAL = (*CLOSING, "bisect", "cover", "algebraic")  # Their goals only ask for terms to exist.
_TECHNICAL = ("continuity", "regularity", "same_function", "complex_parts", "undefined_part")
_SELF_EVIDENT = ("linearity", "chain_rule", "vanishing_order", "bisect")  # The reason says it all.
_UNSEEN = ("forget", "at_an_outcome", "for_arbitrary")


@dataclass
class Support:
    """The side goals of a step."""

    lines: list[Line] = field(default_factory=list)
    uses: list[Line] = field(default_factory=list)
    checks: list[Line] = field(default_factory=list)

    def leading_to(self, line: Line) -> list[Line]:
        line.uses += self.uses
        line.checks += self.checks
        return [*self.lines, line]


class Writer:
    """With a `replayer`, a step cites only the earlier lines that it cannot do without."""

    def __init__(
        self,
        claim: Claim,
        forms: Mapping[str, Form],
        fact_forms: Mapping[str, FactForm],
        tidy: Tidier,
        replayer: Replayer | None = None,
    ) -> None:
        self.claim, self.tidy, self.replayer = claim, tidy, replayer
        self.stated: dict[Term, Line] = {}  # the facts in force, each with its line
        self.names: dict[Term, Term] = {}  # such as f'(x), for the terms that have one
        self.letters: dict[tuple[Term, Term], str] = {}  # of each function that has been named
        self.taken = {*map(t.name_of, t.variables_of(claim.statement, *claim.given))}
        given = filter(_is_worth_citing, t.conjuncts(t.both(*claim.given)))
        self._given = {h: Line(h, ("hypothesis",), GIVEN) for h in given}
        self._forms, self._fact_forms, self._steps_left = forms, fact_forms, _MOST_STEPS

    def parts(self, goal: Goal, step: Proof) -> list[Part]:
        """A theorem is cited as a fact is, and its proof is left out."""
        goals = reduce(goal, step.rule, step.args, self.claim.premises)
        return list(zip(goals, step.proofs, strict=True))[bool(theorem_title(step)) :]

    def lines(self, goal: Goal, step: Proof) -> list[Line]:
        """The last line states the goal."""
        self._steps_left -= 1
        if self._steps_left < 0:
            return [Line(goal.formula, ("further steps, which are in the certificate",))]
        outer = dict(self.stated)
        lines = self._concluded(*self._gathered(goal, step))
        self.stated = outer
        return lines

    def block(self, goal: Goal, step: Proof, known: Known) -> Line:
        """One line that states a goal, under the hypotheses that are not yet `known`."""
        line = self.as_one(goal, self.lines(goal, step))
        line.add_conditions(_conditions(goal, known))
        return line

    def as_one(self, goal: Goal, lines: list[Line]) -> Line:
        *earlier, last = lines
        if not earlier:
            return last
        if last.links or last.steps or last.where:
            return Line(self.named(goal.formula), steps=lines, rule=last.rule)
        only = earlier[0]
        if not earlier[1:] and only.rule in _SELF_EVIDENT and only.is_bare and last.rule in ROUTINE:
            last.why, last.rule = only.why, only.rule
            last.uses = [*(line for line in last.uses if line is not only), *only.uses]
            last.checks.insert(0, only)
            return last
        inner = {*earlier}
        last.steps, last.uses = earlier, [line for line in last.uses if line not in inner]
        return last

    def lemma(self, goal: Goal, step: Proof, known: Known) -> list[Line]:
        """A short proof runs on in the text, and a long one goes under its statement."""
        if _conditions(goal, known):
            return [self.block(goal, step, known)]
        return self._hoisted(goal, self.lines(goal, step))

    def _hoisted(self, goal: Goal, lines: list[Line]) -> list[Line]:
        is_apart = len(lines) > _MOST_HOISTED or any(line.supposes for line in lines)
        return [self.as_one(goal, lines)] if is_apart else lines

    def support(self, parts: Iterable[Part], known: Known) -> Support:
        found = Support()
        for goal, step in self.conjuncts(parts):
            lines = self.lemma(goal, step, known)
            if is_routine(goal.formula, lines) or self.tidy.is_trivial(goal.formula):
                found.checks += [self.as_one(goal, lines)] * self.says_something(goal, step)
                found.uses += grounds(goal.formula, lines[-1])
            else:
                found.lines += lines
                found.uses.append(lines[-1])
        return found

    def checks(self, parts: Iterable[Part], known: Known) -> list[Line]:
        """Side goals that are folded away, however they are proved."""
        worth_saying = (part for part in self.conjuncts(parts) if self.says_something(*part))
        return [self.block(*part, known) for part in worth_saying]

    def conjuncts(self, parts: Iterable[Part]) -> list[Part]:
        found: list[Part] = []
        for goal, step in parts:
            is_split = step.rule == "connective" and goal.formula.op == "and"
            found += self.conjuncts(self.parts(goal, step)) if is_split else [(goal, step)]
        return found

    def says_something(self, goal: Goal, step: Proof) -> bool:
        """As `0 == 0`, `2 != 0` and a hypothesis do not."""
        formula = self.tidy(goal.formula)
        if goal.formula in goal.hypotheses or formula is t.TRUE:
            return False
        if self.tidy.is_trivial(formula):
            return False
        return step.rule not in CLOSING or any(arg.op != "num" for arg in formula.args)

    def named(self, formula: Term) -> Term:
        if formula.op in t.RELATIONS and (name := self.names.get(formula.args[0])):
            if name.op == "mul" and formula.args[1] is t.ZERO:  # -f'(x) > 0
                return t.rel(-name, FLIPPED[formula.op], 0)
            return t.rel(name, formula.op, formula.args[1])
        return formula

    def plain(self, goal: Goal, step: Proof) -> Line:
        return Line(self.named(goal.formula), reason(step), step.rule)

    def needed(self, goal: Goal, step: Proof) -> list[Line]:
        """The earlier lines and the claim's hypotheses on which a closing step draws."""
        facts = [h for h in goal.hypotheses if h in self.stated or h in self._given]
        if is_restated(goal):
            facts = [h for h in facts if h in t.conjuncts(goal.formula)]
        elif is_about_existence(goal.formula):
            return []
        elif self.replayer and step.rule not in ("bisect", "cover"):
            facts = self.replayer.needed(goal, step, facts)
        return [*dict.fromkeys(self.stated.get(fact) or self._given[fact] for fact in facts)]

    def _gathered(self, goal: Goal, step: Proof) -> tuple[list[Fact], Part]:
        """The facts that the first steps add, and what is then left."""
        facts: list[Fact] = []
        while (taken := self._facts(goal, step)) is not None:
            new, (goal, step) = taken
            facts += new
            for fact in new:
                self.stated |= dict.fromkeys(t.conjuncts(fact.formula), fact.line)
        return facts, (goal, step)

    def _facts(self, goal: Goal, step: Proof) -> tuple[list[Fact], Part] | None:
        """None unless the step only adds facts."""
        if step.rule in CLOSING or not step.proofs:
            return None
        *sides, rest = self.parts(goal, step)
        if (form := self._fact_forms.get(step.rule)) and (found := form(self, goal, step)):
            lines, rest = found
            self.stated |= dict.fromkeys(added(goal, rest[0]), lines[-1])
            return [self.fact(lines[-1].formula or t.TRUE, lines)], rest
        if step.rule in _UNSEEN:
            for whole, own in zip(step.args, added(goal, rest[0]), strict=False):
                self.stated |= {own: self.stated[whole]} if whole in self.stated else {}
            return [], rest
        if step.rule == "have":
            return [fact for side in self.conjuncts(sides) for fact in self._lemma(*side)], rest
        is_taken_over = step.rule in self._forms and not theorem_title(step)
        if rest[0].formula is not goal.formula or is_taken_over:
            return None
        line = Line(stated := t.both(*added(goal, rest[0])), reason(step), step.rule)
        lines = self.support(sides, goal.hypotheses).leading_to(line)
        if step.rule == "obtain":
            names = sorted(rest[0].variables - goal.variables, key=t.name_of)
            line.remark = phrase("for some ", joined(map(t.var, names)))
        if step.rule in (*_INSTANCES, "obtain") and is_restated(sides[0][0]):
            _cite_the_source(line, self.stated.get(step.args[0]) or self._given.get(step.args[0]))
        if step.rule == "axiom: definite norm" and lines == [line] and not line.cites:
            line.why, line.rule = ("simplifying",), "identity"
        return [self.fact(stated, lines)], rest

    def fact(self, formula: Term, lines: list[Line]) -> Fact:
        is_empty = formula is t.TRUE or self.tidy.is_trivial(formula)
        return Fact(formula, lines, is_empty or is_routine(formula, lines, is_lemma=True))

    def _lemma(self, goal: Goal, step: Proof) -> list[Fact]:
        """Facts that were only bundled into one lemma are taken one by one."""
        outer = dict(self.stated)
        facts, rest = self._gathered(goal, step)
        if goal.formula.op == "and" and is_restated(rest[0]) and facts[1:]:
            return facts
        lines = self._hoisted(goal, self._concluded(facts, rest))
        self.stated = outer
        return [self.fact(goal.formula, lines)]

    def _concluded(self, facts: list[Fact], rest: Part) -> list[Line]:
        goal, step = rest
        if is_restated(goal):
            ending = [Line(goal.formula, ("hypothesis",), "assumption", self.needed(goal, step))]
        elif (form := self._forms.get(step.rule)) and (lines := form(self, goal, step)):
            ending = lines
        elif step.rule in _FINAL:
            ending = [line := self.plain(goal, step)]
            line.uses = self.needed(goal, step)
            line.checks = self.checks(self.parts(goal, step), goal.hypotheses)
        else:
            support = self.support(self.parts(goal, step), goal.hypotheses)
            ending = support.leading_to(self.plain(goal, step))
        return concluded(goal, facts, ending, self.tidy)


def _cite_the_source(line: Line, source: Line | None) -> None:
    """An instance takes the reason of the general statement, which then need not be written out."""
    source = source or Line(None, ("hypothesis",), GIVEN)
    if (
        source.why
        and source.rule != "obtain"
        and not (source.steps or source.links or source.where)
    ):
        line.why, line.uses = source.why, [*source.uses, *(u for u in line.uses if u is not source)]
        line.rule = line.rule if line.rule == "obtain" else source.rule
    elif line.rule in _INSTANCES:
        line.why = ()


def _only_repeats(formula: Term, lines: list[Line]) -> bool:
    """Whether it is one earlier line again, with its terms moved about."""
    line = lines[-1]
    if lines[1:] or line.rule not in (*CLOSING, "rewrite") or line.steps or line.links:
        return False
    earlier = filter(None, (used.formula for used in line.uses if not used.where))
    return any(is_rearrangement(Goal((), formula), each) for each in earlier)


def grounds(formula: Term, routine: Line) -> list[Line]:
    """What is cited in the place of a line that is folded away."""
    if is_about_existence(formula) or formula.op == "!=" or routine.rule in _TECHNICAL:
        return []
    return [routine] if routine.rule == GIVEN else routine.uses


def added(goal: Goal, following: Goal) -> list[Term]:
    return [h for h in following.hypotheses if h not in goal.hypotheses]


def is_restated(goal: Goal) -> bool:
    return all(part in goal.hypotheses for part in t.conjuncts(goal.formula))


def _conditions(goal: Goal, known: Known) -> Known:
    new = (h for h in goal.hypotheses if h not in known)
    return tuple(h for h in new if h.op == "integer" or not is_about_existence(h))


def _is_worth_citing(hypothesis: Term) -> bool:
    """The range of a variable is not."""
    is_range = hypothesis.op in t.RELATIONS - {"=="} and all(
        not arg.args for arg in hypothesis.args
    )
    return not (is_range or is_about_existence(hypothesis))


def is_routine(formula: Term, lines: list[Line], *, is_lemma: bool = False) -> bool:
    """Whether a reader would take it for granted. A lemma is there for a reason, so less is."""
    last = lines[-1]
    if is_about_existence(formula) or last.rule in _TECHNICAL or _only_repeats(formula, lines):
        return True
    is_sign = formula.op in (">", ">=") and formula.args[1] is t.ZERO and formula.size <= _SMALL
    if not is_lemma and (is_sign or formula.op in ("!=", "or")):
        return last.rule in CLOSING or not is_sign or formula.size < _SMALL
    if len(lines) > 1 or last.steps or last.links:
        return False
    if is_lemma and last.rule in ("arithmetic", "identity", "evaluate"):
        return is_sign or formula.op == "!="
    return last.rule in (*ROUTINE, GIVEN) or (last.rule == "arithmetic" and formula.size < _SMALL)
