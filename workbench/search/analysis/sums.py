"""Strategies for sums and products."""

from __future__ import annotations

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.term import INFINITY, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis import antidifferences, known_series, special_series
from workbench.search.analysis.evaluation import Attempts, Evaluator, each
from workbench.search.analysis.linear_combinations import parts_with, terms_in
from workbench.search.analysis.ranges import Range, by_pattern
from workbench.search.families import KINKS, SINUSOIDS
from workbench.search.numerics import numeric, roots, sampling
from workbench.search.prover import Chain

_SHORT, _MODERATE = 24, 300


def sum_or_product(evaluator: Evaluator, chain: Chain, bound: Term) -> Attempts:
    goal, site = chain.goal, Range.of(chain, bound)
    low, high = site.low, site.high
    if not site.is_forward():
        yield site.reoriented()
        return
    span = algebra.tidy(goal, high - low) if high.op != "oo" else high
    if t.is_whole(span) and span.value < _SHORT:
        yield chain.then(rules.unfold(bound))
        return
    if high.op != "oo" and not goal.context.holds(rel(high, ">=", low - 1)):
        if not (empty := chain.then(rules.empty(bound))):
            chain.prover.wanted_cases.append(high - low + 1)
        yield empty
        return
    if t.is_whole(span) and span.value < _MODERATE:
        yield chain.then(rules.unfold(bound))
    if algebra.binders(site.body):
        yield site.with_equal_body(evaluator.closed_form(chain, site.within, site.body))
    elif not site.diverges():
        yield from each(_FOR_SUMS if site.is_sum else _FOR_PRODUCTS, site)
        if site.is_sum:
            yield from evaluator.guessing(each([_by_terms], site))
        # An inequality is better served by bounds on the terms than by such a value.
        if site.is_sum and goal.formula.op == "==":
            yield from each(_FOR_EQUATIONS, site)
    if t.is_whole(span):
        yield chain.then(rules.unfold(bound))


def _by_quotient(site: Range) -> Attempts:
    found = antidifferences.for_product(site)
    if found and t.is_whole(site.low) and site.high is INFINITY and not found.free - site.x.free:
        start, later = (numeric.value(algebra.at(found, site.x, site.low + j)) for j in (0, 2))
        if start is None and later is not None:  # The formula holds only after the first factors.
            yield site.peeled(site.low + 1, first=True)
    yield site.rewritten(found) if found else None


def _is_inner(site: Range, cut: Term) -> bool:
    """Whether the range seems to have terms on both sides of a cut."""
    gaps = [cut - site.low, *(() if site.high is INFINITY else [site.high - cut - 1])]
    seen = [sampling.signs(site.goal, gap) for gap in gaps]
    return all(signs and -1 not in signs for signs in seen)


def _by_cutting(site: Range) -> Attempts:
    """Cut where a binomial coefficient starts to vanish, at 0^0, and at kinks."""
    goal, k = site.within, site.x
    for node in parts_with(site.body, k, "binomial", "pow", *KINKS):
        first = node.args[0]
        if node.op == "binomial" and node.args[1] is k and k.value not in first.free:
            reaches = site.high is INFINITY or goal.context.holds(rel(site.high, ">=", first))
            longer = not algebra.is_zero(goal, site.high - first) if site.high.op != "oo" else True
            if reaches and longer and goal.context.is_integer(first):
                if goal.context.holds(rel(site.low, "<=", first)):
                    yield site.split(first)
        elif node.op == "pow" and k.value not in first.free and algebra.is_zero(goal, first):
            if algebra.is_zero(goal, algebra.at(node.args[1], k, site.low)):
                yield site.split(site.low)
            elif site.high is not INFINITY and algebra.is_zero(goal, node.args[1] - site.high + k):
                yield site.split(site.high - 1)
        elif node.op in KINKS and "Abs" in algebra.tidy(goal, node).ops:
            for root in roots.solve(goal, first - t.add(*node.args[1:]), k)[:1]:
                cut = algebra.tidy(site.goal, t.call("floor", root))
                if _is_inner(site, cut) and cut is not site.low - 1:
                    yield site.split(cut)


def _by_antidifference(site: Range) -> Attempts:
    body = site.body
    if parts_with(body, site.x, *KINKS, "floor") or algebra.is_zero(site.within, body):
        body = algebra.tidy(site.within, body)
    found = ZERO if body is ZERO else antidifferences.find(site, body)
    yield site.rewritten(found) if found else None


def _by_terms(site: Range) -> Attempts:
    parts = terms_in(site.within, site.body, site.x, rational=True)
    if 1 < len(parts) <= 6 and not parts_with(site.body, site.x, *SINUSOIDS, "apply", *KINKS):
        yield site.rewritten(0, [(1, part) for part in parts])


_FOR_SUMS = (
    _by_cutting,
    known_series.by_binomial_theorem,
    _by_antidifference,
    known_series.by_power_series,
    known_series.by_zeta_series,
    known_series.by_fourier_series,
    special_series.by_series_in_zeta,
    by_pattern,
)
_FOR_PRODUCTS = (_by_quotient, by_pattern, special_series.by_hyperbolic_product)
_FOR_EQUATIONS = (
    special_series.by_hypergeometric_series,
    special_series.by_hurwitz_series,
    special_series.by_other_polynomials,
    special_series.by_parts,
)
