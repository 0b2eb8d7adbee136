"""Taylor models, their lower bounds, and bounds at singular ends hold what Arb and mpmath find."""

import mpmath
import numpy as np
import pytest
from flint import arb
from kernel_tools import read

from workbench.kernel import ball, edges
from workbench.kernel import term as t
from workbench.kernel.context import context
from workbench.kernel.covering import lower_bound, remaining
from workbench.kernel.model_program import ModelProgram
from workbench.kernel.taylor_models import Basis, coordinate

NAMES = "xyz"
BOXES = 24
TERMS = [
    "x*y*z - (x - y)^2*(y - x)*z + pi*x",
    "atan((x - y*z)/sqrt(x*y + z^2))",
    "sqrt(x)^2*sqrt(y) - 1/(x + y + z)^2",
    "exp(-x*y)*sin(5*z) + log(x + y)",
    "x^y + tan(z/3) + (x - y)^9",
    "Abs(x - y)*cos(z) + (x - z)^0",
    "gamma(x + z) - erf(y) + beta(x, y)",
    "10^20*x - 10^20*sqrt(x^2 + 10^-20*y) + z/10^200",
]


@pytest.mark.parametrize("order", [1, 2, 3, 4])
@pytest.mark.parametrize("text", TERMS)
def test_a_model_and_its_lower_bound_hold_the_function(text, order):
    random, basis, term = np.random.default_rng(order), Basis(3, order), read(text)
    centre = random.uniform(1, 2, (3, BOXES))
    reach = random.uniform(0.5, 1, (3, BOXES)) * np.geomspace(1e-12, 0.6, BOXES)
    known = context(tuple(t.rel(t.var(name), ">=", 0) for name in NAMES))
    with ball.precision(300), np.errstate(all="ignore"):
        program, exactly = ModelProgram(known, [*map(t.var, NAMES)]), ball.Program(term)
        sides = [coordinate(basis, i, centre[i], reach[i]) for i in range(3)]
        (model,) = program(sides, [program.place(term)])
        least, slopes, corner = lower_bound(model)
        usable = np.flatnonzero(model.radius >= 0)
        assert len(usable) > BOXES / 2
        for box in usable:
            for u in (corner[:, box], random.choice([-1.0, 1.0], 3), random.uniform(-1, 1, 3)):
                point = (arb(centre[i, box]) + arb(reach[i, box]) * u[i] for i in range(3))
                value = exactly(dict(zip(NAMES, point, strict=True)))
                parts = zip(model.rows[:, box], basis.monomials, strict=False)
                total = sum(np.prod([arb(c), *(arb(u[i]) for i in m)]) for c, m in parts)
                assert abs(value - total) <= model.radius[box]
                steps = zip(slopes[:, box], corner[:, box] * u, strict=True)
                assert value >= least[box] + sum(k * (1 - arb(v)) for k, v in steps)


def test_a_box_keeps_the_part_where_the_bound_is_not_positive():
    """The bound is -1 + 4*(1 - u) + 2*(1 + v) + 0*w."""
    ones, slopes = np.ones((3, 1)), np.array([[4.0], [-2.0], [0.0]])
    with np.errstate(all="ignore"):
        low, high = remaining((-ones, ones), 0 * ones, ones, np.array([-1.0]), slopes)
    assert 0.749 < low[0, 0] <= 0.75 and -0.5 <= high[1, 0] < -0.499
    assert (low[1:] == -1).all() and (high[::2] == 1).all()


@pytest.mark.parametrize("depth", [8, 14])
@pytest.mark.parametrize(
    ("text", "end", "side", "f"),
    [
        ("cos(x)^(-1/3)", "pi/2", "-", lambda s: mpmath.sin(s) ** (-1 / 3)),
        ("log(sin(x))*log(x)", "0", "+", lambda s: mpmath.log(mpmath.sin(s)) * mpmath.log(s)),
        ("log(-log(x))/sqrt(x)", "0", "+", lambda s: mpmath.log(-mpmath.log(s)) / s**0.5),
        ("x^2/(x - sin(x))^(5/6)", "0", "+", lambda s: s**2 / (s - mpmath.sin(s)) ** (5 / 6)),
        ("gamma(x)*x^(1 - x)", "0", "+", lambda s: mpmath.gamma(s) * s ** (1 - s)),
        ("1/(x^sqrt(2) + x)", "oo", "-", lambda s: 1 / (s ** (2 - 2**0.5) + s)),
        (
            "log(1 + 1/x^2)*atan(x)",
            "-oo",
            "+",
            lambda s: -mpmath.log1p(s * s) * mpmath.acot(s) / s**2,
        ),
        ("x/(exp(x) - 1)", "oo", "-", lambda s: 1 / (s**3 * mpmath.expm1(1 / s))),
    ],
)
def test_the_bound_beyond_a_cut_holds_the_integral(text, end, side, f, depth):
    """`f` is the density in the distance to the end, or in 1/|x|."""
    point = {"oo": t.INFINITY, "-oo": t.MINUS_INFINITY}.get(end) or read(end)
    with ball.precision(100):
        low, high = edges.beyond_cut(read(f"Integral({text}, (x, 0, 1))"), point, side, depth)
    with mpmath.workdps(90):
        value = mpmath.quad(f, [1e-25, 1e-12, 1e-6, 2.0**-depth], maxdegree=4)
    assert float(low) <= value <= float(high)
