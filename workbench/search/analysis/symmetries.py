"""An integrand plus its image in a mirror, such as a + b - x or c/x, may be simpler than either."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from workbench.derived import rules
from workbench.kernel import term as t
from workbench.kernel.calculus import derivative
from workbench.kernel.term import HALF, INFINITY, MINUS_INFINITY, ONE, ZERO, Term, rel
from workbench.search import algebra
from workbench.search.analysis import antiderivatives
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.linear_combinations import (
    is_rational_in,
    parts_with,
    polynomial_factors,
    terms_in,
)
from workbench.search.analysis.ranges import Range, apart, by_identity, replaced
from workbench.search.families import SINUSOIDS
from workbench.search.numerics import sampling
from workbench.search.prover import Chain


class Mirror(NamedTuple):
    """A falling map of the range to itself, and the point that it fixes."""

    image: Term
    centre: Term

    def of(self, site: Range) -> Term:
        """The integrand after the substitution."""
        slope = derivative(self.image, site.x.value)
        return algebra.at(site.body, site.x, self.image) * -slope


def _reflection(site: Range) -> Mirror | None:
    if (site.low.op == "oo") != (site.high.op == "oo"):
        return None
    total = ZERO if site.low.op == "oo" else algebra.tidy(site.goal, site.low + site.high)
    return Mirror(total - site.x, algebra.tidy(site.goal, total / 2))


def _inversions(site: Range) -> Iterator[Mirror]:
    """On the positive axis, c/x must take the integrand's poles to one another."""
    goal, x, low, high = site.goal, site.x, site.low, site.high
    poles = [(c, -n) for _, n, c in polynomial_factors(site.within, site.body, x) if n < 0]
    poles = [(c, n) for c, n in poles if c[0] is not ZERO]
    if not poles or (is_rational_in(site.body, x) and site.body.free == x.free):
        return
    if (low, high) == (ZERO, INFINITY):
        degree = sum(n * (len(c) - 1) for c, n in poles)
        size = t.mul(*((c[0] / c[-1]) ** n for c, n in poles))
        square = algebra.tidy(goal, size ** Fraction(2, degree))
    elif "oo" not in (low.op, high.op) and sampling.steady_sign(goal, low) > 0:
        square = size = algebra.tidy(goal, low * high)
    else:
        return
    if sampling.signs(goal, size) == {1}:
        yield Mirror(square / x, algebra.tidy(goal, square**HALF))


def _averaged(site: Range, mirror: Mirror, both: Term) -> Chain | None:
    """The integral is half that of `both`, the integrand plus its image."""
    chain, mirrored, total = site.chain, site.with_body(mirror.of(site)), site.with_body(both)
    mine, value = site.with_body(site.body), total / 2
    first, second = rel(mirrored, "==", mine), rel(mirrored, "==", total - mine)
    start = replace(site, chain=apart(chain, first), bound=mirrored)
    moved = start.substituted(mirror.image, site.low, site.high, -1)
    for new in (b for b in algebra.binders(moved.goal.formula) if b is not mine) if moved else ():
        moved = moved and replace(site, chain=moved, bound=new).rewritten(0, [(-1, site.body)])
    halves = replace(site, chain=apart(chain, second), bound=mirrored)
    added = moved and halves.rewritten(0, [(1, both), (-1, site.body)])
    lemma: Chain | None = apart(chain, rel(site.bound, "==", value))
    if lemma and mine is not site.bound:
        lemma = replace(site, chain=lemma).rewritten(0, [(1, site.body)])
    proofs = tuple(filter(None, map(by_identity, (moved, added))))
    if not lemma or len(proofs) < 2:
        return None
    last = chain.prover.by(
        lemma.goal.assume(first, second), 1, rules.arithmetic(tactic=0, effort=200)
    )
    step = last and lemma.close(rules.have(first, second).proved_by(*proofs, last))
    return replaced(chain, site.bound, value, step)


def _by_averaging(site: Range, mirror: Mirror) -> Attempts:
    image = mirror.of(site)
    both = algebra.tidy(site.within, site.body + image)
    if not algebra.is_zero(site.within, image - site.body):
        if antiderivatives.find(site.within, both, site.x, 2):
            yield _averaged(site, mirror, both)


def by_reflection(site: Range) -> Attempts:
    if mirror := _reflection(site):
        yield from _by_averaging(site, mirror)


def by_inversion(site: Range) -> Attempts:
    for mirror in _inversions(site):
        yield from _by_averaging(site, mirror)


def by_reflecting_the_angle(site: Range) -> Attempts:
    """With a pole at x^2 = -c, the mirror of atan(x/sqrt(c)) is a rational map."""
    x, high = site.x, site.high
    if site.low is ZERO and high.op != "oo" and parts_with(site.body, x, "log", "atan"):
        for _, count, c in polynomial_factors(site.within, site.body, x):
            if count == -1 and len(c) == 3 and c[1] is ZERO:
                slope = algebra.tidy(site.goal, high * c[2] / c[0])
                centre = ((1 + slope * high) ** HALF - 1) / slope
                if sampling.steady_sign(site.goal, slope) > 0:
                    yield from _by_averaging(site, Mirror((high - x) / (1 + slope * x), centre))


def _folding(site: Range, mirror: Mirror, kept: Term, value: Term) -> Chain | None:
    """Towards a proof that the integral is `value`: the other half is brought over to `kept`."""
    lemma = replace(site, chain=apart(site.chain, rel(site.bound, "==", value)))
    halves = [site.part(site.low, mirror.centre), site.part(mirror.centre, site.high)]
    if not (chain := lemma.split(mirror.centre)):
        return None
    before = set(algebra.binders(chain.goal.formula))
    other = replace(site, chain=chain, bound=halves[halves[0] is kept])
    if not (chain := other.substituted(mirror.image, kept.args[1], kept.args[2], -1)):
        return None
    both = t.body_at(algebra.binders(value)[0], site.x)
    scale = t.replace(value, algebra.binders(value)[0], ONE)
    for new in set(algebra.binders(chain.goal.formula)) - before:
        return replace(site, chain=chain, bound=new).rewritten(0, [(-scale, both), (1, site.body)])
    return None


def _folded(site: Range, mirror: Mirror, both: Term) -> Range | None:
    """The integral of `both` over one half of the range, in place of the whole."""
    is_upper = site.low is MINUS_INFINITY or mirror.centre is ZERO
    kept = site.part(mirror.centre, site.high) if is_upper else site.part(site.low, mirror.centre)
    value = t.binder("Integral", both, site.x.value, *kept.args[1:])
    proof = by_identity(_folding(site, mirror, kept, value))
    chain = replaced(site.chain, site.bound, value, proof)
    return Range.of(chain, value) if chain else None


def by_even_part(site: Range) -> Attempts:
    """The odd part adds nothing, though it may have no value on either half."""
    mirror = _reflection(site)
    if not mirror or mirror.centre is not ZERO:
        return
    image = mirror.of(site)
    both = algebra.tidy(site.within, site.body + image)
    if algebra.is_zero(site.within, image - site.body):
        return
    has_waves = site.high is INFINITY and parts_with(both, site.x, *SINUSOIDS)
    if has_waves or both.size < site.body.size:
        half = _folded(site, mirror, both)
        yield half.chain if half else None


def by_folding_at_a_hole(site: Range) -> Attempts:
    """An integrand that has no value at the centre may be simple only with its image."""
    for mirror in filter(None, (_reflection(site), *_inversions(site))):
        if site.goal.defined(algebra.at(site.body, site.x, mirror.centre)):
            image = mirror.of(site)
            both = algebra.tidy(site.within, site.body + image)
            if not algebra.is_zero(site.within, image - site.body):
                half = _folded(site, mirror, both)
                yield half.chain if half else None


def by_folding_the_axis(site: Range) -> Attempts:
    """Bring the far part of the positive axis near, where logarithms come apart."""
    is_logarithmic = parts_with(site.body, site.x, "log", "atan")
    for mirror in _inversions(site) if site.high is INFINITY and is_logarithmic else ():
        both = algebra.tidy(site.within, site.body + mirror.of(site))
        if half := _folded(site, mirror, both):
            parts = terms_in(half.within, half.body, half.x, rational=True)
            yield half.rewritten(0, [(1, part) for part in parts]) if parts[1:] else half.chain


def by_unfolding(site: Range) -> Attempts:
    """An integrand that is its own image has half its integral over the doubled range."""
    x, ends = site.x, (site.low, site.high)
    if ends == (ZERO, ONE) and parts_with(site.body, x, "log"):
        mirror, whole = Mirror(1 / x, ONE), site.part(ZERO, INFINITY)
    elif ends == (ZERO, INFINITY) and parts_with(site.body, x, *SINUSOIDS):
        mirror, whole = Mirror(-x, ZERO), site.part(MINUS_INFINITY, INFINITY)
    else:
        return
    if algebra.is_zero(site.within, mirror.of(site) - site.body):
        doubled = _folding(replace(site, bound=whole), mirror, site.bound, 2 * site.bound)
        equation = rel(whole, "==", 2 * site.bound)
        lemma = apart(site.chain, rel(site.bound, "==", whole / 2))
        known = lemma.having(equation, by_identity(doubled))
        proof = by_identity(known and known.then(rules.rewrite(*equation.args)))
        yield replaced(site.chain, site.bound, whole / 2, proof)
