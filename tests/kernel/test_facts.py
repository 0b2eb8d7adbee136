"""Every fact that the kernel takes on trust, against mpmath, out to the edges of its hypotheses."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate, product
from random import Random

import mpmath
import oracle
import pytest
from kernel_tools import read

from workbench.kernel import term as t
from workbench.kernel.facts import FACTS

mp = mpmath.mp.clone()
mp.dps = 25
# 25/4 lies just inside 2*pi, and 7 just outside.
GRID = [Fraction(n) for n in ("-2", "-1", "-1/2", "0", "1/2", "1", "3/2", "2", "3", "25/4", "7")]
TOLERANCE = 1e-6
MOST_POINTS = 100
OSCILLATING = ("damped bessel", "hermite generating function")  # too wildly at large parameters
_NAMES = {"Abs": "fabs", "polygamma": "psi", "pow": "power", "E": "e", "EulerGamma": "euler"}
_NAMES |= {"hurwitz": "zeta"}
_NAMES |= {"chebyshevt": "chebyt", "Ei": "ei"}
_POLYNOMIALS = ("gegenbauer", "assoc_laguerre", "hermite")


def points(claim):
    names = sorted(claim.variables)
    grid = list(product(GRID, repeat=len(names)))
    for values in Random(0).sample(grid, 1_500) if len(grid) > 1_500 else grid:
        point = dict(zip(names, values, strict=True))
        if all(oracle.truth(entry, point) for entry in claim.given):
            yield point


def edges(found):
    """Points at which each variable is least and greatest, and one from the middle."""
    chosen = [found[len(found) // 2]]
    for name in found[0]:
        chosen += [min(found, key=lambda p: p[name]), max(found, key=lambda p: p[name])]
    return [point for i, point in enumerate(chosen) if point not in chosen[:i]]


def polynomial(name, n, *rest):
    """mpmath's own fail to converge at a zero."""
    own = getattr(mp, name.removeprefix("assoc_"))
    return own(n, *(x + mp.mpf(2) ** -60 / 3 for x in rest))


def decaying(name, *args):
    """mpmath takes very long where the value is far too small to count."""
    return mp.zero if args[-1] * (-1 if name == "exp" else 1) > 1e4 else getattr(mp, name)(*args)


def function(term):
    """A term as a function of a point. It is quicker than the oracle, and checks no domain."""
    if term.op == "var":
        return lambda point: point[term.value]
    if term.op in ("num", "const", "oo"):
        named = term.value * mp.inf if term.op == "oo" else term.value
        constant = (
            getattr(mp, _NAMES.get(named, named)) if term.op == "const" else mp.convert(named)
        )
        return lambda point: constant
    parts = list(map(function, term.args))
    whole = {"add": lambda *a: sum(a), "mul": lambda *a: math.prod(a)}.get(term.op)
    if term.op in ("exp", "besselk"):
        whole = partial(decaying, term.op)
    if term.op in _POLYNOMIALS:
        whole = partial(polynomial, term.op)
    whole = whole or getattr(mp, _NAMES.get(term.op, term.op))
    return lambda point: whole(*[part(point) for part in parts])


def integrals(bound, f, low, high, point):
    waves = [n.args[0] for n in t.subterms(bound.args[0].args[0]) if n.op in ("sin", "cos")]
    unit = point | {bound.args[0].value[0]: mp.one}
    frequency = max((abs(function(wave)(unit)) for wave in waves), default=0)
    if high == mp.inf and frequency:
        half = mp.pi / frequency
        pieces = [mp.quad(f, [k * half, (k + 1) * half], maxdegree=3) for k in range(1, 16)]
        if abs(pieces[-1]) < abs(pieces[-3]) or abs(pieces[-1]) < TOLERANCE:
            yield mp.quad(f, [low, half], maxdegree=5) + accelerated(list(accumulate(pieces)))
    else:
        cuts = [cut for cut in (-10, -1, 1, 10) if low < cut and high == mp.inf]
        yield mp.quad(f, [low, *cuts, high], maxdegree=5)


def accelerated(partial_sums):
    if abs(partial_sums[-1] - partial_sums[-3]) < TOLERANCE**2:
        return partial_sums[-1]
    return mp.shanks(partial_sums, randomized=True)[-1][-1]


def sums(f, low, expected):
    """mpmath also sums divergent series, so first see that the partial sums draw near."""
    totals = list(accumulate(f(low + k) for k in range(200)))
    early, late = (max(abs(s - expected) for s in part) for part in (totals[:50], totals[150:]))
    if late >= max(early, TOLERANCE):
        return
    yield totals[-1]
    yield accelerated(totals[:30])
    with suppress(ValueError):  # Levin's transform divides by the terms.
        yield mp.levin(method="levin", variant="u").update_psum(totals[:16])[0]
    yield totals[-1] + mp.sumem(f, [low + 200, mp.inf], tol=TOLERANCE**2)
    # Slow waves speed up when their terms are taken in blocks.
    yield accelerated(list(accumulate(f(low + k) for k in range(1_500)))[::70])


def estimates(bound, exact, expected):
    """The value of an integral or an infinite sum, by one method after another."""
    scope, point = bound.args[0], {name: mp.convert(value) for name, value in exact.items()}
    body, (low, high) = function(scope.args[0]), (function(end)(point) for end in bound.args[1:])

    def f(x):
        return body(point | {scope.value[0]: x})

    if bound.op == "Product":
        return map(mp.exp, sums(lambda k: mp.log(f(k)), low, mp.log(expected)))
    return sums(f, low, expected) if bound.op == "Sum" else integrals(bound, f, low, high, point)


def holds(statement, point):
    if statement.op != "==":
        parts = t.conjuncts(statement)
        return all(holds(p, point) for p in parts) if parts[1:] else oracle.truth(statement, point)
    left, right = statement.args
    if "Derivative" in right.ops:
        bound = next(node for node in t.subterms(right) if node.op == "Derivative")
        (scope, order, x), at = bound.args, {name: mp.convert(v) for name, v in point.items()}
        body = function(scope.args[0])
        slope = mp.diff(lambda y: body({scope.value[0]: y}), at[x.value], int(at[order.value]))
        expected = function(t.replace(right, bound, t.var("slope")))(at | {"slope": slope})
        return oracle.close(oracle.value(left, point), expected, 12)
    is_integral = right.op == "Integral"
    expected = next(estimates(right, point, None)) if is_integral else oracle.value(right, point)
    if not is_infinite(left):
        return oracle.close(oracle.value(left, point), expected)
    expected = mp.convert(oracle.real(expected))
    found = estimates(left, point, expected)
    return any(mp.almosteq(value, expected, TOLERANCE, TOLERANCE) for value in found)


def is_infinite(term):
    return "Integral" in term.ops or "oo" in term.ops


@pytest.mark.parametrize("name", FACTS)
def test_a_fact_agrees_with_mpmath(name):
    claim = FACTS[name].in_sorts_of(())
    found, compared = list(points(claim)), 0
    if name in OSCILLATING:
        found = [point for point in found if max(map(abs, point.values())) <= 2]
    chosen = edges(found) if is_infinite(claim.statement) else found
    chosen = Random(0).sample(chosen, min(len(chosen), MOST_POINTS))
    for point in chosen:
        with suppress(oracle.Unsure):
            assert holds(claim.statement, point), point
            compared += 1
    assert compared > 0.8 * len(chosen)


@pytest.mark.parametrize(
    ("statement", "point"),
    [
        ("gamma(x + 1) == gamma(x)", {"x": 2}),
        ("Integral(exp(-t)*sin(t), (t, 0, oo)) == 0.50001", {}),
        ("Integral(t*sin(t), (t, 0, oo)) == 0", {}),
        ("Sum(1/k^2, (k, 1, oo)) == 1.6449", {}),
        ("Sum(2^k, (k, 0, oo)) == -1", {}),
        ("Sum(1/sqrt(k), (k, 1, oo)) == zeta(1/2)", {}),
    ],
)
def test_the_comparison_catches_a_false_fact(statement, point):
    assert not holds(read(statement), {name: Fraction(value) for name, value in point.items()})
