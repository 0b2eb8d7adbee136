"""Turn a point at which a claim seems to fail into a counterexample that the kernel accepts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

from workbench.derived.traits import ORTHOGONAL
from workbench.kernel import term as t
from workbench.kernel.binders import record_of
from workbench.kernel.bisection import FailsAt
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import open_claim
from workbench.kernel.claim import Claim
from workbench.kernel.context import excess
from workbench.kernel.errors import Rejected
from workbench.kernel.goal import Goal
from workbench.kernel.models import Values
from workbench.kernel.refuting import instantiate, weaknesses
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.algebra import ORDER
from workbench.search.analysis.strategies import evaluator
from workbench.search.methods.definedness import suspects
from workbench.search.numerics import numeric, quick_estimates, sampling
from workbench.search.numerics.numeric import Point
from workbench.search.prover import Chain, OutOfTime, Prover
from workbench.search.refutation import candidates
from workbench.search.refutation.explicit import SIMPLE_FUNCTIONS, as_values, function_names
from workbench.search.refutation.screening import is_safe, sides_of

_WORK_FOR_EXACT_VALUES = 200
_WORK_UNSCREENED = 250
_SECONDS_FOR_DIVERGENCE = 1.0  # before any proof is tried; a wave that converges slowly takes all


def certified(
    prover: Prover,
    claim: Claim,
    kind: str,
    args: Iterable[t.Operand],
    values: Values,
    depth: int,
) -> Certificate | None:
    """The certificate of this kind, if all of its goals can be proved."""
    draft = Certificate(kind, (), tuple(map(t.num, args)), values)
    try:
        goals, _ = open_claim(claim, draft)
    except Rejected:
        return None
    # The last goal is the one most likely to fail.
    proofs = prover.all(goals[::-1], depth)
    return None if proofs is None else Certificate(kind, proofs[::-1], draft.args, values)


class Refuter:
    def __init__(self, prover: Prover, claim: Claim) -> None:
        self.prover, self.claim = prover, claim
        self.goal = Goal((), claim.statement).assume(*claim.given)
        self.weaknesses = list(weaknesses(claim.statement))
        self.functions = function_names(t.both(claim.statement, *claim.given))
        self.is_numerical = all(
            numeric.program(s) for w in self.weaknesses for s in sides_of(w.atom)
        )
        self.tried: set[tuple[object, ...]] = set()
        self.attempts = 0
        self.doubting = True  # until a counterexample is known
        self.long_ranges: list[Point] = []

    def among(self, points: Iterable[Point], attempts: int) -> Certificate | None:
        """The first of these points that refutes the claim, with a limit on calls to the kernel."""
        self.attempts = attempts
        for point in points:
            self.prover.tick()
            missing = [name for name in self.functions if name not in point]
            for chosen in list(product(SIMPLE_FUNCTIONS, repeat=len(missing)))[:12]:
                if self.attempts <= 0:
                    return None
                if found := self.at({**point, **dict(zip(missing, chosen, strict=True))}):
                    return found if self.is_numerical else self._simpler(point) or found
        return None

    def _simpler(self, point: Point) -> Certificate | None:
        """Rough values can hide a failure at a simpler point, so a few are put to the kernel."""
        size = candidates.complexity(point)
        points = [p for p in candidates.simple(self.goal, 24) if candidates.complexity(p) < size]
        if self.functions or self.prover.hints.witness or not self.doubting:
            return None
        self.doubting, self.tried = False, set()
        with suppress(OutOfTime):
            return self.prover.briefly(lambda: self.among(points[:2], 2), 60)
        return None

    def at(self, point: Point) -> Certificate | None:
        key = (
            self.prover.level * (not self.is_numerical or not point),
            *((name, point[name]) for name in sorted(point)),
        )
        if key in self.tried:
            return None
        self.tried.add(key)
        if self.goal.formula.ops & set(ORTHOGONAL) and numeric.is_too_costly(
            self.goal.formula, point
        ):
            return None
        values = as_values(point)
        for place, weakness in enumerate(self.weaknesses):
            if all(numeric.truth(guard, point) is not False for guard in weakness.guards):
                if self.is_numerical and is_safe(weakness, point) and not self._fails_far(point):
                    continue
                self.attempts -= 1
                try:
                    atom = instantiate(weakness.atom, values)
                except Rejected:
                    return None
                # A sum or an integral with no rough value is more likely divergent than wrong.
                early = any(
                    quick_estimates.estimate(bound) is None for bound in algebra.binders(atom)
                )
                found = self._undefined(place, atom, values) if early else None
                if not found and weakness.decisive:
                    found = self._false(place, atom, values)
                if found := found or self._undefined(place, atom, values):
                    return found
        return None

    def _undefined(self, place: int, atom: Term, values: Values) -> Certificate | None:
        for part in suspects(atom):
            search = partial(self.prover.prove, Goal((), call("undefined", part)), 1)
            if self.prover.briefly(search, self.prover.budget(300, 1_500, 6_000)):
                if found := certified(
                    self.prover, self.claim, "undefined", (place, part), values, 2
                ):
                    return found
        return None

    def _false(self, place: int, atom: Term, values: Values) -> Certificate | None:
        prover = self.prover
        if atom.op not in (*t.RELATIONS, "<~"):
            return certified(prover, self.claim, "counterexample", (place,), values, 2)
        left, right = atom.args
        if atom.op == "<~" and numeric.sign(right) not in (0, -1):
            return None
        if atom.op != "<~" and not (numeric.program(left) and numeric.program(right)):
            if self.doubting and (values or not prover.level) and self._estimate(atom):
                return None
            if not values and atom.op != "==" and prover.prove(Goal((), t.negate(atom)), 1):
                return certified(
                    prover, self.claim, "counterexample", (place, left, right), values, 1
                )
            chain = self._evaluated(atom)
            if not chain.goal.hypotheses or not algebra.binders(chain.goal.formula):
                left, right = (
                    algebra.plain(side) if not algebra.binders(side) else old
                    for side, old in zip(chain.goal.formula.args, atom.args, strict=True)
                )
        elif atom.op != "<~":
            left, right = map(_written_out, atom.args)
        return certified(
            prover, self.claim, "counterexample", (place, left, right), values, 1 + prover.level
        )

    def _evaluated(self, atom: Term) -> Chain:
        """Exact values read better, but are not worth a long search where quadrature will do."""
        prover, solver = self.prover, evaluator(self.prover)
        chain = Chain(prover, Goal((), rel(atom.args[0], "!=", atom.args[1])), 1)
        is_integral = {b.op for b in algebra.binders(atom)} == {"Integral"}
        if prover.level or not is_integral or self._estimate(atom) is not False:
            return solver.remove_some(chain)
        found = prover.for_so_long(partial(solver.remove_some, chain), _WORK_FOR_EXACT_VALUES)
        if not found:
            solver.give_up(chain)
        return found or chain

    def _estimate(self, atom: Term) -> bool | None:
        left, right = map(quick_estimates.value, atom.args)
        if left is None or right is None:
            return None
        slack = (abs(left) + abs(right)) / 10**8 + 1e-12
        if left - right > slack or right - left > slack:
            return atom.op == "!=" or ("<" if left < right else ">") in atom.op
        return (
            True if atom.op in ("==", "<=", ">=") and (left - right).rad() < 1e6 * slack else None
        )

    def seems_an_identity(self) -> bool:
        """Whether an equation holds at a point that is in no way special."""
        statement = self.claim.statement
        if statement.op != "==" or self.functions or self.prover.hints.witness:
            return False
        if not statement.free or not (points := sampling.points(self.goal, 8)):
            return False
        if self.is_numerical:  # A finite sum is quicker to sample than to evaluate.
            return not algebra.binders(statement) and numeric.truth(statement, points[-1]) is True
        plain = (side for side in statement.args if not algebra.binders(side))
        first = candidates.simple(self.goal, 24)[:8]
        if any(numeric.value(side, point) is None for side in plain for point in first):
            return False
        chosen = first[0], max(points[:6], key=_variety)
        return all(self._estimate(t.substitute(statement, point)) is True for point in chosen)

    def quickly(self) -> Certificate | None:
        hinted = dict(self.prover.hints.witness)
        if hinted and not set(hinted).isdisjoint((*self.claim.variables, *self.functions)):
            if hinted.keys() >= self.claim.variables and (found := self.among([hinted], 4)):
                return found
            fixed = self.goal.at({name: value for name, value in hinted.items() if "(" not in name})
            if found := self.among(
                ({**p, **hinted} for p in candidates.simple(fixed, 8) or [{}]), 12
            ):
                return found
        if self.is_numerical:
            return self.among(candidates.simple(self.goal, 24), 8)
        first = candidates.simple(self.goal, 24)[:8]
        return self.among(filter(self._looks_false, first[:3]), 3) or self.prover.for_seconds(
            partial(self._divergent, first), _SECONDS_FOR_DIVERGENCE * self.prover.effort
        )

    def _divergent(self, points: list[Point]) -> Certificate | None:
        """Where a sum or an integral has no rough value, it may have none at all."""
        for point, (place, weakness) in product(points, enumerate(self.weaknesses)):
            atom = t.substitute(weakness.atom, point)
            parts = (*algebra.binders(atom), *sides_of(atom))
            if not self.functions and any(quick_estimates.estimate(part) is None for part in parts):
                if found := self._undefined(place, atom, as_values(point)):
                    return found
        return None

    def _looks_false(self, point: Point) -> bool:
        """Whether rough values contradict the claim, which decides what to try first."""
        atoms = (t.substitute(w.atom, point) for w in self.weaknesses if w.decisive)
        return not self.functions and any(
            a.op in t.RELATIONS and self._estimate(a) is False for a in atoms
        )

    def _fails_far(self, point: Point) -> bool:
        """Whether the claim seems false where a sum is too long to add up."""
        return point in self.long_ranges and self._looks_false(point)

    def at_special_points(self) -> Certificate | None:
        # Special points read better, but there are some for each variable.
        if len(self.claim.variables) > 3 and (found := self._where_boxes_failed()):
            return found
        points = candidates.special(self.goal) if self.claim.variables else ()
        found = self.among(sorted(points, key=candidates.complexity), 12)
        return found or self._where_boxes_failed()

    def _where_boxes_failed(self) -> Certificate | None:
        failures = [each for each in self.prover.refusals.values() if isinstance(each, FailsAt)]
        return self.among((p for f in failures for p in candidates.near(self.goal, f.point)), 4)

    def briefly(self) -> Certificate | None:
        """What takes a few hundredths of a second, before any long search for a proof."""
        tick = self.prover.tick
        sources = [candidates.dips(goal, margin, 1, tick) for goal, margin in self._margins()]
        sources += [candidates.far(self.goal)] * (len(self.claim.variables) < 3)
        sources += [candidates.narrow_dips(g, margin, 40, tick) for g, margin in self._margins()]
        if "Sum" in self.goal.formula.ops and "==" not in self.goal.formula.ops:
            self.long_ranges = list(_long_ranges(self.goal))
            sources.insert(0, filter(self._fails_far, self.long_ranges))
        if algebra.is_algebraic(self.goal.formula) and "<~" not in self.goal.formula.ops:
            sources.insert(0, candidates.from_z3(self.goal, 15))
        return (
            self.among((point for source in sources for point in source), 4)
            if self.claim.variables
            else None
        )

    def _margins(self) -> Iterator[tuple[Goal, Term]]:
        """For each inequality, where it is claimed and a term that is negative if it fails."""
        for weakness in self.weaknesses:
            atom, goal = weakness.atom, self.goal.assume(*weakness.guards)
            if weakness.decisive and atom.op in ORDER:
                yield goal, excess(atom)[0]
            elif weakness.decisive and atom.op == "!=":
                yield goal, call("Abs", atom.args[0] - atom.args[1])

    def _exactly(self) -> Certificate | None:
        """Rough values miss a small gap, so the simplest points go to the kernel regardless."""
        points = candidates.simple(self.goal, 24)[: self.prover.budget(2, 4)]
        saved, self.tried, self.doubting = self.tried, set(), False
        try:
            return self.prover.briefly(lambda: self.among(points, 4), self.prover.budget(150, 600))
        finally:
            self.tried, self.doubting = saved, True

    def thoroughly(self) -> Certificate | None:
        """With no values to screen them, each point is a search of its own, and mostly in vain."""
        if self.is_numerical or self.prover.hints.witness:
            return self._everywhere()
        return self.prover.for_so_long(self._everywhere, _WORK_UNSCREENED * self.prover.effort)

    def _everywhere(self) -> Certificate | None:
        for points in self._sources():
            if found := self.among(points, self.prover.budget(12, 30) * (1 + len(self.functions))):
                return found
        return None if self.is_numerical or self.functions else self._exactly()

    def _sources(self) -> Iterator[Iterable[Point]]:
        goal, prover = self.goal, self.prover
        yield candidates.simple(goal, 24)
        if not self.claim.variables:
            return
        yield sorted(candidates.special(goal), key=candidates.complexity)
        if not self.is_numerical:
            return
        if "<~" not in goal.formula.ops:
            yield candidates.from_z3(goal, prover.budget(60, 600))
        yield candidates.far(goal)
        yield candidates.scaled(goal)
        for part, margin in self._margins():
            yield candidates.dips(part, margin, prover.budget(2, 6), prover.tick)
            yield candidates.narrow_dips(part, margin, prover.budget(150, 1_500), prover.tick)
        yield candidates.many(
            goal, prover.budget(200, 3_000) // (1 + 9 * ("<~" in goal.formula.ops))
        )


def _variety(point: Point) -> int:
    return len({*point.values()} - {t.ZERO, t.ONE})


def _long_ranges(goal: Goal) -> Iterator[Point]:
    region = sampling.region(goal.hypotheses, goal.names)
    for digits, base in product((3, 4, 5, 6, 9, 20, 50, 100, 1_000), region.points(1)):
        for name in filter(region.is_integer, sorted(goal.formula.free)):
            if region.contains(point := {**base, name: t.num(10**digits)}):
                yield point


def _written_out(side: Term) -> Term:
    """The side with its short sums and products worked out, for the report."""
    for bound in algebra.binders(side):
        low, high = (algebra.plain(end) for end in bound.args[1:])
        if t.is_whole(low) and t.is_whole(high) and high.value - low.value < 12 and bound.size < 80:
            terms = [t.body_at(bound, k) for k in range(int(low.value), int(high.value) + 1)]
            side = t.replace(side, bound, record_of(bound).fold(*terms))
    return side
