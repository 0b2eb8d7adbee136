"""Strategies for integrals."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from workbench.derived.traits import ORTHOGONAL
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.asymptotics import limit
from workbench.kernel.calculus import derivative
from workbench.kernel.errors import Rejected
from workbench.kernel.term import INFINITY, MINUS_INFINITY, ONE, PI, ZERO, Term, call, rel
from workbench.search import algebra
from workbench.search.analysis import (
    antiderivatives,
    euler_integrals,
    parameters,
    partial_fractions,
    symmetries,
    sympy_antiderivatives,
    transforms,
)
from workbench.search.analysis.antiderivatives import DEPTH
from workbench.search.analysis.evaluation import Attempts, Evaluator, each
from workbench.search.analysis.linear_combinations import constant_in, parts_with
from workbench.search.analysis.ranges import Range, by_pattern
from workbench.search.analysis.singularities import guessed_signs, split_at_singularity
from workbench.search.families import PATCHED, PIECEWISE, SINUSOIDS
from workbench.search.numerics import sampling
from workbench.search.prover import Chain

_EXPANDED = (*PIECEWISE, *ORTHOGONAL, "binomial")


def integral(evaluator: Evaluator, chain: Chain, bound: Term) -> Attempts:
    site, asked = Range.of(chain, bound), len(chain.prover.wanted_cases)
    if not site.is_forward():
        yield site.reoriented()
    elif algebra.binders(site.body):
        if simpler := evaluator.closed_form(chain, site.within, site.body):
            yield site.rewritten(0, [(1, simpler)])
        else:
            yield _between_cases(site, asked)
    elif (found := antiderivatives.as_written(site.within, site.body, site.x)) and (
        done := site.rewritten(found)
    ):
        yield done
    elif cut := split_at_singularity(site, site.body):
        yield cut
        if chain.goal.formula.op == "==" and len(evaluator.open) == 1:
            yield from each([symmetries.by_folding_at_a_hole], site)
    elif (unpatched := _unpatched(site)) is not site.body:
        yield site.rewritten(0, [(1, unpatched)])
    elif not chain.prover.wanted_cases[asked:] or not parts_with(site.body, site.x, *PIECEWISE):
        site = replace(site, within=guessed_signs(site.within, site.body))
        tidy = algebra.factored(site.within, site.body) if site.body.size < 200 else site.body
        if parts_with(site.body, site.x, *_EXPANDED) or (
            evaluator.guesses and tidy.size < site.body.size
        ):
            site = replace(site, body=tidy)
        symbolic_power = any(n.args[1].free for n in parts_with(site.body, site.x, "pow"))
        yield from each(
            [_by_hint, partial(_by_antiderivative, 0 if symbolic_power else DEPTH)], site
        )
        if chain.prover.wanted_cases[asked:] and not chain.prover.level:
            return
        if not parts_with(site.body, site.x, "apply") and not site.diverges():
            yield from each([*_TABLES, partial(_by_antiderivative, DEPTH)], site)
            yield from _by_guessing(evaluator, site)
            if chain.prover.level and not evaluator.guesses:
                yield from each([_by_sympy], site)


def _by_guessing(evaluator: Evaluator, site: Range) -> Attempts:
    prover, is_equation = site.chain.prover, site.goal.formula.op == "=="
    is_first, asked = not evaluator.guesses, len(prover.wanted_cases)
    if is_equation:
        yield from evaluator.guessing(each(_FIRST_GUESSES[: None if is_first else 1], site))
    if prover.level or not prover.wanted_cases[asked:]:
        yield from evaluator.guessing(each(_GUESSES, site))
        yield from evaluator.guessing(each(_LAST_GUESSES * (is_equation and is_first), site))


def _between_cases(site: Range, asked: int) -> Chain | None:
    """Cut the range where an inner integral asked for cases."""
    wanted = site.chain.prover.wanted_cases
    own = [term for term in wanted[asked:] if site.x.value in term.free]
    wanted[asked:] = [term for term in wanted[asked:] if term not in own]
    return split_at_singularity(site, 1 / own[0]) if own else None


def _over_the_line(site: Range) -> Attempts:
    if site.high is INFINITY and partial_fractions.has_poles_off_the_axes(site):
        yield from symmetries.by_unfolding(site)


def _over_the_axis(site: Range) -> Attempts:
    yield from symmetries.by_unfolding(site) if site.high is ONE else ()


def _unpatched(site: Range) -> Term:
    """The integrand with sin(x)/x for sinc(x), and the like, where the range avoids the hole."""
    body = site.body
    for node in parts_with(body, site.x, *PATCHED) if body.ops & PATCHED else ():
        if node.op not in (form := algebra.tidy(site.within, node)).ops:
            body = t.replace(body, node, form)
    return body


def hints(site: Range) -> list[Term]:
    name = site.bound.args[0].value[0]
    return [t.substitute(h, {name: site.x}) for h in site.chain.prover.hints.antiderivative]


def _with_antiderivative(site: Range, found: Term | None) -> Chain | None:
    if not found or not site.divides_safely(found):
        return None
    if sampling.seems_false(
        site.within.with_formula(rel(derivative(found, site.x.value), "==", site.body))
    ):
        return None
    # An antiderivative can jump where the integrand does not.
    return split_at_singularity(site, found) or site.rewritten(found)


def _by_hint(site: Range) -> Attempts:
    yield from (_with_antiderivative(site, hint) for hint in hints(site))


def _by_antiderivative(depth: int, site: Range) -> Attempts:
    yield _with_antiderivative(site, antiderivatives.find(site.within, site.body, site.x, depth))


def _by_dilogarithms(site: Range) -> Attempts:
    """These come last, as few of their values have another form."""
    yield _with_antiderivative(
        site, antiderivatives.by_dilogarithms(site.within, site.body, site.x)
    )


def _by_sympy(site: Range) -> Attempts:
    for thorough in (False, True):
        found = sympy_antiderivatives.antiderivative(
            site.chain.prover, site.within.context, site.body, site.x, thorough=thorough
        )
        yield _with_antiderivative(site, found)


def _by_halves(site: Range) -> Attempts:
    """Cut a symmetric range in the middle, and turn a range of negative numbers round."""
    low, high = site.low, site.high
    if low.op == high.op == "oo":
        yield site.split(0)
    elif low is MINUS_INFINITY:
        yield site.substituted(-site.x, -high, INFINITY, -1)
    elif high is ZERO:
        yield site.substituted(-site.x, 0, -low, -1)
    elif "oo" not in (low.op, high.op) and algebra.is_zero(site.goal, low + high):
        yield site.split(0)


def _by_substitution(site: Range) -> Attempts:
    x, body, ends = site.x, site.body, (site.low, algebra.tidy(site.goal, site.high))
    exponents = (node.args[1] for node in parts_with(body, x, "pow"))
    logarithmic = parts_with(body, x, "log") or any(k.op != "num" for k in exponents)
    if logarithmic and not parts_with(body, x, "exp", *SINUSOIDS, "atan", "asin"):
        if ends == (ZERO, ONE):
            yield site.substituted(call("exp", -x), 0, INFINITY, -1)
        elif ends == (ONE, INFINITY):
            yield site.substituted(call("exp", x), 0, INFINITY, 1)
        elif ends == (ZERO, INFINITY) and call("log", x) in t.subterms(body):
            yield site.split(1)
    tidy = algebra.tidy(site.within, body)
    if 1 + x**2 in t.subterms(tidy) or 1 + x**2 in t.subterms(body):
        if ends in ((ZERO, ONE), (ZERO, INFINITY)) and parts_with(body, x, "log", "atan"):
            yield site.substituted(call("tan", x), 0, PI / (4 if ends[1] is ONE else 2), 1)
    if ends == (MINUS_INFINITY, INFINITY) and "exp" in tidy.ops and "cos" not in tidy.ops:
        yield site.substituted(call("log", x), 0, INFINITY, 1)
    if ends == (ZERO, PI / 2) and parts_with(body, x, "sin") and not parts_with(body, x, "log"):
        yield site.substituted(2 * call("atan", x), 0, 1, 1)
    if site.low is ZERO and site.high.op != "oo" and parts_with(body, x, "tan"):
        turn = algebra.tidy(site.goal, 4 * site.high / PI)
        if turn in (ONE, t.num(2)):
            yield site.substituted(call("atan", x), 0, ONE if turn is ONE else INFINITY, 1)
    is_scale = site.high.op == "num" or (site.high.op == "var" and site.high.value in body.free)
    if site.low is ZERO and is_scale and ends[1] is not ONE and logarithmic:
        yield site.substituted(site.high * x, 0, 1, 1)


def _differentiated(site: Range) -> list[Term]:
    """Factors that a derivative makes simpler."""
    factors = [g for g in algebra.multiplicands(site.body) if site.x.value in g.free]
    bases = {g: g.args[0] if g.op == "pow" and t.is_whole(g.args[1]) else g for g in factors}
    upper = [g for g in factors if bases[g] is g or g.args[1].value > 0]
    found = [g for g in upper if bases[g].op in (*algebra.PRIMITIVES, "acos", "erf", "atanh")]
    return sorted(found, key=lambda g: -g.size) or [g for g in upper if bases[g] is site.x]


def _by_parts(site: Range) -> Attempts:
    goal, x = site.within, site.x
    for u in _differentiated(site):
        if not (v := antiderivatives.find(goal, algebra.tidy(goal, site.body / u), x, 2)):
            continue
        # The constant of integration is chosen to keep the boundary terms finite.
        shift = ZERO
        for end, side in ((site.high, "-"), (site.low, "+")):
            with suppress(Rejected):
                if limit(site.goal.context, u, x.value, end, side).op == "oo":
                    shift = limit(site.goal.context, v, x.value, end, side)
        rest = (v - shift) * derivative(u, x.value)
        if shift.op != "oo" and not constant_in(goal, rest / site.body, x):
            yield site.rewritten(u * (v - shift), [(-1, rest)])


def _by_terms(site: Range) -> Attempts:
    """The terms as they are written, or those of a polynomial in x or log(x)."""
    if site.body.op == "add" and len(site.body.args) <= 8:
        yield site.rewritten(0, [(1, part) for part in site.body.args])
    form = normal_form(site.within.context, site.body)
    for atom in (
        (call("log", site.x), site.x) if "exp" in site.body.ops or "log" in site.body.ops else ()
    ):
        weights = enumerate(c.term() for c in algebra.coefficients(form, atom) or ())
        parts = [c * atom**j if j else c for j, c in weights if c is not ZERO]
        if 1 < len(parts) <= 4 and (atom is not site.x or "exp" in site.body.ops):
            yield site.rewritten(0, [(1, part) for part in parts])


_TABLES = (
    euler_integrals.by_euler,
    transforms.by_transform,
    by_pattern,
    euler_integrals.by_zeta,
    symmetries.by_reflection,
    symmetries.by_inversion,
    symmetries.by_reflecting_the_angle,
    partial_fractions.by_mellin,
    partial_fractions.by_fourier,
)
_GUESSES = (_by_halves, _by_substitution, _by_parts, _by_terms)
# Only an equation needs a closed form badly enough for these.
_FIRST_GUESSES = (symmetries.by_even_part, _over_the_line, parameters.by_a_parameter)
_LAST_GUESSES = (
    symmetries.by_folding_the_axis,
    _over_the_axis,
    _by_dilogarithms,
    parameters.by_a_new_parameter,
)
