"""A rational function times a sinusoid or a power, pole by pole: what residues would give."""

from __future__ import annotations

from workbench.kernel.calculus import derivative
from workbench.kernel.term import INFINITY, MINUS_INFINITY, ZERO, Term
from workbench.search import algebra
from workbench.search.analysis.antiderivatives import real_quadratics
from workbench.search.analysis.evaluation import Attempts
from workbench.search.analysis.linear_combinations import (
    combination,
    line_in,
    parts_with,
    polynomial_factors,
)
from workbench.search.analysis.ranges import Range
from workbench.search.families import SINUSOIDS
from workbench.search.numerics import sampling

Pole = tuple[Term, int, list[Term]]  # a real factor, its order, and its coefficients
_HIGHEST_ORDER = 4


def _separated(site: Range) -> tuple[Term, Term, list[Pole]]:
    """The rational factor, the other one, and the poles."""
    goal, x = site.within, site.x
    factors = polynomial_factors(goal, site.body, x)
    rational = algebra.product(1, ((p, count) for p, count, _ in factors))
    poles = [
        (q, -count, algebra.polynomial_in(goal, q, x) or [])
        for p, count, c in factors
        if -_HIGHEST_ORDER <= count < 0
        for q in real_quadratics(goal, c, x) or [p]
    ]
    return rational, algebra.factored(goal, site.body / rational), poles


def _pole_by_pole(site: Range, rational: Term, other: Term, poles: list[Pole]) -> Attempts:
    x = site.x
    basis = [
        x**i / p**j if i else p**-j
        for p, order, c in poles
        for j in range(1, order + 1)
        for i in range(len(c) - 1)
    ]
    weights = combination(site.within, rational, basis, x) or []
    pieces = [(w, other * part) for w, part in zip(weights, basis, strict=False) if w is not ZERO]
    if pieces[1:]:
        yield site.rewritten(0, pieces)


def has_poles_off_the_axes(site: Range) -> bool:
    return any(len(c) == 3 and c[1] is not ZERO for *_, c in _separated(site)[2])


def by_fourier(site: Range) -> Attempts:
    """On the whole line, move each pair of poles, or a Gaussian's peak, over to 0."""
    goal, x = site.within, site.x
    if site.low is not MINUS_INFINITY or site.high is not INFINITY:
        return
    if not parts_with(site.body, x, *SINUSOIDS):
        return
    rational, other, poles = _separated(site)
    if poles[1:] and has_poles_off_the_axes(site):
        yield from _pole_by_pole(site, rational, other, poles)
    peaks = [node.args[0] for node in parts_with(site.body, x, "exp")]
    for quadratic in [p for p, *_ in poles if not poles[1:]] or peaks[:1]:
        line = line_in(goal, derivative(quadratic, x.value), x)
        if line and ZERO not in line:
            shift = algebra.tidy(goal, line[0] / line[1])
            yield site.substituted(x - shift, MINUS_INFINITY, INFINITY, 1)


def by_mellin(site: Range) -> Attempts:
    """A power of x, of an exponent between -1 and 0, times each fraction has an integral."""
    goal, x = site.within, site.x
    if (site.low, site.high) != (ZERO, INFINITY):
        return
    if not site.body.ops <= {"num", "const", "var", "add", "mul", "pow"}:
        return
    rational, other, poles = _separated(site)
    exponent = algebra.tidy(goal, x * derivative(other, x.value) / other)
    poles = [pole for pole in poles if pole[0] is not x]
    if x.value in exponent.free or not poles[1:]:
        return
    for shift in range(-3, 4):
        gaps = (exponent + shift + 1, -exponent - shift)
        if all(sampling.steady_sign(site.goal, gap) > 0 for gap in gaps):
            yield from _pole_by_pole(site, rational / x**shift, other * x**shift, poles)
