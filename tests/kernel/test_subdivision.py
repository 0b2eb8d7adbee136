"""The parts of the rule `subdivision`, against numerical values and known roots."""

from fractions import Fraction
from itertools import pairwise
from math import prod
from random import Random

import pytest
from flint import fmpz_mpoly_ctx, fmpz_poly
from kernel_tools import read

from workbench.kernel import cylinders
from workbench.kernel import term as t
from workbench.kernel.errors import Rejected
from workbench.kernel.frames import Frame
from workbench.kernel.orthant import Cell, Cut
from workbench.search.numerics import numeric

RING = fmpz_mpoly_ctx.get(("y", 3), "lex")
X, Y, Z = RING.gens()


def random_term(random, depth):
    if not depth:
        return random.choice([t.var("x"), t.var("y"), t.num(Fraction(random.randint(1, 9), 2))])
    a, b = random_term(random, depth - 1), random_term(random, random.randrange(depth))
    root = a ** Fraction(random.choice([1, -1, 2]), random.choice([2, 2, 3, 4]))
    kinks = t.call("Abs", a - b), t.call("Min", a, b), t.call("Max", a, b)
    return random.choice([a + b, a - b, a * b, a / b, root, root - b, random.choice(kinks)])


def test_a_point_where_the_goal_fails_is_never_ruled_out():
    random, seen = Random(0), {-1: 0, 1: 0}
    frame = Frame(read("x >= 0"), t.TRUE, t.TRUE, t.TRUE)
    for _ in range(250):
        f = random_term(random, 3) - random_term(random, 1)
        if f.free != {"x", "y"}:
            continue
        try:
            cells = [*frame.cells(t.rel(f, ">=", 0), frame.reader(f))]
        except Rejected:
            continue
        for cell, side in zip(cells, (1, -1), strict=True):
            for _ in range(4):
                x, y = random.randint(1, 4_000), random.randint(1, 4_000)
                point = {"x": t.num(Fraction(x, 997)), "y": t.num(Fraction(side * y, 997))}
                if sign := numeric.sign(f, point):
                    found = cell.at([x, y, 997])
                    assert sign > 0 or found == 1, f
                    seen[sign] += found == -sign
    assert min(seen.values()) > 100


@pytest.mark.parametrize(
    "roots",
    [
        [],
        [1],
        [1, 2, 3],
        [Fraction(1, 1000), Fraction(1, 999), 10**6],
        [0, -1, 2, 2, 2, Fraction(1, 2)],
    ],
)
def test_there_is_one_number_between_each_two_roots(roots):
    factors = (fmpz_poly([-Fraction(r).numerator, Fraction(r).denominator]) for r in roots)
    found = cylinders.between_roots(prod(factors, start=fmpz_poly([1, -1, 1])))
    ends = [0, *sorted({root for root in roots if root > 0}), float("inf")]
    assert all(a < x < b for x, (a, b) in zip(found, pairwise(ends), strict=True))


@pytest.mark.parametrize(("dent", "is_empty"), [(0, True), (1, False)])
def test_a_tiny_region_around_an_irrational_point_is_found(dent, is_empty):
    p = 10**12 * ((X * X - 2 * Z * Z) ** 2 + (Y * Z - X * X + X * Z) ** 2) - dent * Z**4
    assert cylinders.is_empty(Cell.of(("product", -1, ("of", 0)), {0: p})) is is_empty


@pytest.mark.parametrize("exponents", [(1, -1, 0), (1, -2, 1), (-1, 2, -1), (1, 2, -3)])
def test_the_halves_of_a_cut_lie_on_its_two_sides(exponents):
    top, bottom = (RING.term(1, [max(s * e, 0) for e in exponents]) for s in (1, -1))
    cell = Cell.of(("of", 0), {0: 2 * top - 3 * bottom})
    assert [half.sign for half in cell.halves(Cut(0, 0, Fraction(2, 3), exponents))] == [1, -1]


@pytest.mark.parametrize(
    "cut",
    [
        Cut(0, 1, Fraction(-1), (1, -1, 0)),
        Cut(0, 1, Fraction(1), (1, -1)),
        Cut(0, 0, Fraction(1), (1, 0, 0)),
        Cut(0, 1, Fraction(1), (2, -1, -1)),
        Cut(0, -2, Fraction(1), (1, -1, 0)),
        Cut(0, 1, Fraction(1), (1, -1, 0, 0)),
        Cut(0, 0, Fraction(1), (1, 999, -1000)),
    ],
)
def test_a_malformed_cut_is_refused(cut):
    with pytest.raises(Rejected):
        list(Cell.of(("of", 0), {0: X - Y}).halves(cut))
