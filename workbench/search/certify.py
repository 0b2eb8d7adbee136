"""Find a certificate for a claim: a proof, a counterexample, or a proof of listed cases."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from math import floor, inf
from time import process_time
from typing import Any

from workbench.derived import rules
from workbench.derived.encoding import encode
from workbench.kernel import ball, interval
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.certificate import Certificate, Proof
from workbench.kernel.check import deep_recursion, open_claim, repaired
from workbench.kernel.claim import Claim
from workbench.kernel.errors import NotationError
from workbench.kernel.existence import presumed_terms
from workbench.kernel.goal import Goal
from workbench.kernel.proving import instances
from workbench.kernel.term import Term
from workbench.search import algebra, implied_constants, spelled_out
from workbench.search.advice import advice
from workbench.search.analysis.strategies import evaluator
from workbench.search.asymptotic import attempts as asymptotic
from workbench.search.asymptotic import paths as asymptotic_paths
from workbench.search.examples import example
from workbench.search.hints import Hints, read_hints
from workbench.search.method import all_methods
from workbench.search.methods import numerical_bounds
from workbench.search.methods.decision_procedures import is_boxed
from workbench.search.numerics import numeric, sampling
from workbench.search.premises import with_premises
from workbench.search.problem import Problem, Stuck
from workbench.search.prover import Chain, OutOfTime, Prover
from workbench.search.pruning import Pruner
from workbench.search.refutation import candidates, paths
from workbench.search.refutation.witness import Refuter, certified
from workbench.search.unknowns.atoms import has_unknowns
from workbench.search.without_z3 import appeals_to_z3, without_z3

DIGITS = 32
_LEVELS = 3
_SHARE_FOR_SEARCH = 0.85  # the rest of the time is for the kernel's check
_SHARE_WITH_EXAMPLE = 0.9
_SHARE_FOR_PRUNING = 0.5  # of the work that the search took
_LEAST_FOR_PRUNING = 20
_WORK_FOR_EXAMPLE = 400
_WORK_FOR_IDENTITY = 25
_SHARE_BEFORE_CASES = 0.25
# The work by which each level ends. The last only gathers more facts, which seldom help.
_WORK_WITH_UNKNOWNS = (5_000, 5_000, 1_200)
_METHODS = all_methods()  # loaded with this module, which is not on a claim's time


def certify(problem: Problem) -> dict[str, Any]:
    """A certificate as plain data. It means nothing until the kernel has checked it."""
    claim, start = problem.claim.without_outer_quantifiers(), process_time()
    if problem.cases and claim.is_asymptotic:
        raise NotationError("an asymptotic claim cannot be checked on listed cases")
    hints = read_hints(claim, problem.hints, problem.let, problem.functions)
    prover = Prover(
        _METHODS,
        claim.premises,
        hints,
        problem.seconds * (_SHARE_BEFORE_CASES if problem.cases else _SHARE_FOR_SEARCH),
    )
    with deep_recursion():
        found, late = _first(prover, _attempts(prover, claim, 1 if problem.cases else _LEVELS))
        if not found and problem.cases:
            prover.deadline = start + problem.seconds * _SHARE_FOR_SEARCH
            found, late = _first(prover, iter([lambda: _by_cases(prover, problem)]))
        if not found:
            raise Stuck(advice(prover, claim, out_of_time=late))
        prover.deadline = start + problem.seconds * _SHARE_WITH_EXAMPLE
        work = prover.work * _SHARE_FOR_PRUNING
        found = _first(prover, iter([partial(_completed, prover, claim, found)]))[0] or found
        found = _first(prover, iter([partial(_pruned, prover, claim, found, work)]))[0] or found
        found = _first(prover, iter([partial(_exact, prover, claim, found)]))[0] or found
        return encode(problem.claim, found)


def new_prover(seconds: float) -> Prover:
    """For a caller that orders the attempts itself."""
    return Prover(_METHODS, (), Hints(), seconds)


def proof_of(prover: Prover, claim: Claim) -> Certificate | None:
    """One attempt, at the prover's level."""
    return _proof(prover, claim.without_outer_quantifiers(), prover.depth)


def with_example(prover: Prover, claim: Claim, proof: Certificate) -> Certificate | None:
    """The proof with a point that meets its hypotheses, if it has any. None if none is found."""
    claim = claim.without_outer_quantifiers()
    if not (claim.assumptions or presumed_terms(claim)):
        return replace(proof, example=None)
    prover.level = 0
    search = asymptotic_paths.example if claim.is_asymptotic else example
    point = prover.briefly(partial(search, prover, claim), _WORK_FOR_EXAMPLE)
    return point and replace(proof, example=point)


def _completed(prover: Prover, claim: Claim, found: Certificate) -> Certificate:
    """A proof with a point that meets its hypotheses, or a counterexample with its repair."""
    if found.kind not in ("proof", "cases"):
        mended = repaired(claim)
        return replace(found, repair=_instance(prover, mended)) if mended else found
    if claim.is_asymptotic and (claim.assumptions or presumed_terms(claim)):
        prover.level = 0
        return asymptotic.with_example(prover, claim, found)
    if whole := with_example(prover, claim, found):
        return whole
    prover.level = 1
    search = partial(certified, prover, claim, "contradiction", (), {}, prover.depth)
    return (prover.briefly(search, _WORK_FOR_EXAMPLE) if claim.given else None) or found


def _pruned(prover: Prover, claim: Claim, found: Certificate, work: float) -> Certificate | None:
    """Only the search about unknown objects gathers facts that it may not need."""
    if found.kind != "proof" or not has_unknowns(claim.statement) or work < _LEAST_FOR_PRUNING:
        return None
    goals = open_claim(claim, found)[0]
    return replace(found, proofs=tuple(map(Pruner(prover, work).lean, goals, found.proofs)))


def _exact(prover: Prover, claim: Claim, found: Certificate) -> Certificate | None:
    """The search about unknown objects leaves z3 goals that are too large to do without it."""
    if has_unknowns(claim.statement, *claim.given) or not appeals_to_z3(found.proofs):
        return None
    return replace(found, proofs=without_z3(prover, open_claim(claim, found)[0], found.proofs))


def _first(
    prover: Prover, attempts: Iterator[Callable[[], Certificate | None]]
) -> tuple[Certificate | None, bool]:
    """The first certificate found, and whether time ran out."""
    for attempt in attempts:
        try:
            if found := attempt():
                return found, False
        except OutOfTime:
            return None, True
        except (NotationError, MemoryError):
            raise
        except Exception as fault:
            prover.record("the search", fault)
    return None, False


def _attempts(
    prover: Prover, claim: Claim, levels: int
) -> Iterator[Callable[[], Certificate | None]]:
    if claim.is_asymptotic:
        yield from asymptotic.attempts(prover, claim, levels)
        return
    if has_unknowns(claim.statement, *claim.given):
        yield from _attempts_with_unknowns(prover, claim, levels)
        return
    refuter = Refuter(prover, claim)
    for prover.level in range(levels):
        if prover.level and _is_hopeless(prover, refuter.goal):
            return
        if prover.hints.witness and not prover.level:
            yield refuter.quickly
        yield lambda: _contradiction(prover, claim)
        if not prover.level:
            yield partial(_as_an_identity, prover, refuter)
        if claim.constant is None:
            yield refuter.quickly
        if "<~" in claim.statement.ops:
            yield lambda: paths.by_path(prover, claim)
        if not prover.level and refuter.is_numerical:
            yield lambda: _proof(prover, claim, 0)
            yield refuter.at_special_points
            yield lambda: prover.briefly(lambda: _proof(prover, claim, prover.depth), 150)
            yield refuter.briefly
        yield lambda: _proof(prover, claim, prover.depth)
        yield refuter.thoroughly


def _as_an_identity(prover: Prover, refuter: Refuter) -> Certificate | None:
    """Most identities take less to prove than to sample, as sides that agree need many digits."""
    if not refuter.seems_an_identity():
        return None
    depth = 0 if refuter.is_numerical else prover.depth
    return prover.briefly(partial(_proof, prover, refuter.claim, depth), _WORK_FOR_IDENTITY)


def _is_hopeless(prover: Prover, goal: Goal) -> bool:
    """Whether much work has led nowhere, so that more of the same is unlikely to.

    Bisection does gain on a box with each further step, and an author's hints deserve every try.
    """
    is_bisectable = goal.formula.op != "==" and not goal.formula.ops & BINDERS and is_boxed(goal)
    return prover.is_out_of_patience and not is_bisectable and prover.hints == Hints()


def _attempts_with_unknowns(
    prover: Prover, claim: Claim, levels: int
) -> Iterator[Callable[[], Certificate | None]]:
    # It needs numpy, for which claims about real numbers alone should not wait.
    from workbench.search.refutation import cases
    from workbench.search.refutation.objects import Counterexamples

    models, prover.level = Counterexamples(prover, claim), 0
    yield partial(models.within, 3)
    first = 2_000 if prover.hints.spell_out(claim.given) else 80
    yield partial(prover.for_a_turn, lambda: _proof(prover, claim, prover.depth), first)
    exactly = partial(cases.by_exact_points, prover, claim, models)
    yield partial(prover.briefly, exactly, 150)
    yield partial(models.within, 40)
    for prover.level in range(levels):
        # A false claim can keep the search for a proof busy for ever, so the two take turns.
        for work in (400, 1_200, inf):
            before = prover.work
            left = prover.budget(*_WORK_WITH_UNKNOWNS) * prover.effort - before
            if prover.hints == Hints() and (work := min(work, left)) <= 0:
                return
            yield partial(prover.for_a_turn, lambda: _proof(prover, claim, prover.depth), work)
            if prover.work - before < work:
                break
            yield partial(models.within, 1.5 * work)
        yield exactly
        yield partial(models.within, prover.budget(800, 2_000, 5_000))


def _contradiction(prover: Prover, claim: Claim) -> Certificate | None:
    goal = Goal((), claim.statement).assume(*claim.given)
    testable = not any(h.symbols or "lambda" in h.ops for h in claim.given)
    if not claim.given or (testable and sampling.points(goal, 1)):
        return None
    search = partial(certified, prover, claim, "contradiction", (), {}, 2 if testable else 1)
    return prover.briefly(search, prover.budget(300, 1_000))


def _guided(prover: Prover, goal: Goal, depth: int) -> Proof | None:
    """Prove a goal with the premises and the author's steps and case splits."""
    if prover.hints.spell_out(goal.hypotheses):
        spelled = spelled_out.proof(with_premises(Chain(prover, goal, depth)))
        return spelled or prover.briefly(partial(prover.prove, goal, depth), 100)
    chain: Chain | None = with_premises(Chain(prover, goal, depth))
    for lemma in prover.hints.steps:
        if chain and lemma.free <= goal.names:
            chain = chain.then(rules.have(lemma)) or chain

    def split(current: Goal, formulas: tuple[Term, ...]) -> Proof | None:
        if not formulas:
            return prover.prove(current, depth)
        cases = rules.cases(formulas[0])
        goals = prover.subgoals(current, cases) or ()
        proofs = [prover.prove(g, depth) for g in goals[:-2]] + [
            split(g, formulas[1:]) for g in goals[-2:]
        ]
        return cases.proved_by(*filter(None, proofs)) if goals and all(proofs) else None

    splits = tuple(formula for formula in prover.hints.split if formula.free <= goal.names)
    step = chain and chain.close(split(chain.goal, splits))
    return step or (prover.prove(goal, depth) if chain and (chain.steps or splits) else None)


def _arguments(prover: Prover, claim: Claim, depth: int) -> Iterator[tuple[Term, ...]]:
    if "<~" in claim.statement.ops:
        yield from implied_constants.guesses(prover, claim) if depth else ()
    elif claim.constant is not None:
        yield from _digits(prover, claim)
    else:
        yield ()


def _proof(prover: Prover, claim: Claim, depth: int) -> Certificate | None:
    if claim.is_asymptotic:
        return asymptotic.proof(prover, claim)
    for args in _arguments(prover, claim, depth):
        goals, _ = open_claim(claim, Certificate("proof", (), args))
        first = (
            _guided(prover, goals[0], depth)
            if claim.constant is None or claim.statement.op != "defined"
            else _numerically(prover, goals[0])
        )
        rest = [_numerically(prover, goal, claim.statement) for goal in goals[1:]] if first else []
        if first and all(rest):
            return Certificate("proof", (first, *filter(None, rest)), args)
    return None


def _enclosed(prover: Prover, goal: Goal, equation: Term = t.TRUE) -> Chain | None:
    """The goal with closed forms, or failing that tight bounds, for its sums and integrals."""
    chain = Chain(prover, goal, max(prover.depth, 2))
    if equation.op == "==" and equation.args[0].ops & BINDERS:
        proof = _guided(prover, goal.with_formula(equation), prover.depth)
        known = chain.having(equation, proof)
        chain = (known and known.then(rules.rewrite(*equation.args))) or chain
    return numerical_bounds.bounded(evaluator(prover).remove_some(chain), 4 * DIGITS - 12)


def _numerically(prover: Prover, goal: Goal, equation: Term = t.TRUE) -> Proof | None:
    chain = _enclosed(prover, goal, equation)
    return chain.finish() if chain else None


def _digits(prover: Prover, claim: Claim) -> Iterator[tuple[Term, ...]]:
    chain = _enclosed(
        prover, Goal((), t.call("defined", claim.constant or t.ZERO)), claim.statement
    )
    if not chain:
        return
    term = chain.goal.formula.args[0]
    if algebra.is_zero(chain.goal, term):
        yield t.ZERO, t.ZERO
    with ball.precision(numeric.BITS):
        balls = (
            [interval.as_ball(chain.goal.context.range(term))]
            if algebra.binders(term)
            else (numeric.value(term, bits=bits) for bits in (256, 2_048, 16_000))
        )
        value = next(
            (b for b in balls if b is not None and b.rel_accuracy_bits() > 3.33 * DIGITS), None
        )
        if value is not None and not value.is_zero():
            exponent = (
                floor(
                    float((abs(value).log() / ball.from_fraction(Fraction(10)).log()).mid()) + 1e-9
                )
                + 1
                - DIGITS
            )
            yield (
                t.num(round(ball.to_fraction(value.mid()) / Fraction(10) ** exponent)),
                t.num(exponent),
            )


def _by_cases(prover: Prover, problem: Problem) -> Certificate | None:
    claim = problem.claim.without_outer_quantifiers()
    values = {name: tuple(map(t.num, listed)) for name, listed in problem.cases.items()}
    for name in values:
        if name not in claim.variables or not values[name]:
            raise NotationError(
                f"cases lists no values for {name}, or the claim has no such variable"
            )
    args, proofs = [], []  # type: tuple[list[Term], list[Proof]]
    for each, row in zip(instances(claim, values), product(*values.values()), strict=True):
        point = dict(zip(values, row, strict=True))
        if any(numeric.truth(h, point) is False for h in claim.given if h.free <= point.keys()):
            case = ", ".join(f"{name} = {value.value}" for name, value in point.items())
            raise NotationError(f"the case {case} breaks the hypotheses")
        hints, prover.hints = prover.hints, prover.hints.at(point)
        try:
            found = _instance(prover, each)
            if not found:
                refuter = Refuter(prover, claim)
                return refuter.among(
                    (
                        {**p, **point}
                        for p in candidates.simple(Goal(each.given, each.statement), 12)
                    ),
                    12,
                )
        finally:
            prover.hints = hints
        args += found.args
        proofs += found.proofs
    return Certificate("cases", tuple(proofs), tuple(args), values)


def _instance(prover: Prover, claim: Claim) -> Certificate | None:
    for prover.level in range(_LEVELS):
        if found := _proof(prover, claim, prover.depth):
            return found
    return None
