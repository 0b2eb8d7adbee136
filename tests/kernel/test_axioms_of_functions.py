"""The axioms about convex, smooth and continuous functions, evaluated on random ones."""

import numpy as np
import pytest
from scipy.integrate import fixed_quad
from scipy.optimize import brentq, minimize

from workbench.derived.theorems.objects import OBJECTS
from workbench.kernel.axioms import convexity, integrals


class Curved:
    """A quadratic plus a softplus, whose second derivative is between `mu` and `L`."""

    def __init__(self, random, low, sign=1):
        size = random.integers(1, 4)
        self.turn = np.linalg.qr(random.normal(size=(size, size)))[0]
        self.curvatures, self.w = random.uniform(low, 3, size), random.normal(size=size)
        self.sign, self.size = sign, size
        self.mu = self.curvatures.min()
        self.L = max(self.curvatures.max() + self.w @ self.w / 4, -self.mu)

    def __call__(self, x):
        return self.sign * (
            self.curvatures @ (self.turn @ x) ** 2 / 2 + np.logaddexp(0, self.w @ x)
        )

    def gradient(self, x):
        bend = self.turn.T @ (self.curvatures * (self.turn @ x))
        return self.sign * (bend + self.w / (1 + np.exp(-self.w @ x)))


def holds(text, f, **values):
    names = {"f": f, "Grad": type(f).gradient, "Inner": np.dot, "Norm": np.linalg.norm, "Abs": abs}
    *sides, last = text.replace("^", "**").replace("<=", "<= 1e-7 +").split(">=")
    return eval(" + 1e-7 >=".join((*sides, last)), names | values)


# The least curvature and the sign of a function that meets each axiom's hypotheses.
BETWEEN_TWO_POINTS = {
    "convex tangent": (0, 1),
    "descent lemma": (-3, 1),
}
TESTED_APART = {
    "stationary point",
    "bounded gradient",
    "monotone slope",
    "subgradient",
    "supporting line",
    "finite jensen",
}
SEEDS = range(20)


def test_each_axiom_is_tested():
    assert convexity.AXIOMS.keys() == BETWEEN_TWO_POINTS.keys() | TESTED_APART
    assert integrals.AXIOMS.keys() == {"fubini", "fubini on a triangle", "intermediate value"}


@pytest.mark.parametrize("name", BETWEEN_TWO_POINTS)
def test_a_bound_between_two_points(name):
    for random in map(np.random.default_rng, range(200)):
        f = Curved(random, *BETWEEN_TWO_POINTS[name])
        x, y = random.normal(size=(2, f.size)) * 2
        assert holds(convexity.AXIOMS[name].statement, f, x=x, y=y, mu=f.mu, L=f.L)


def test_the_axioms_about_a_minimiser():
    for random in map(np.random.default_rng, SEEDS):
        f = Curved(random, 0.5)
        x = minimize(f, np.zeros(f.size), tol=1e-12).x
        y = x + random.normal(size=f.size)
        assert holds(OBJECTS["quadratic growth"].statement, f, x=x, y=y, mu=f.mu - 1e-4)
        assert np.allclose(f.gradient(x), 0, atol=1e-5)


def test_a_lipschitz_function_has_a_bounded_gradient():
    for random in map(np.random.default_rng, SEEDS):
        f = Curved(random, 0)
        f.curvatures *= 0
        x, constant = random.normal(size=f.size) * 4, np.linalg.norm(f.w)
        assert holds(convexity.AXIOMS["bounded gradient"].statement, f, x=x, L=constant)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_slope_of_a_monotone_function_has_its_sign(sign):
    for random in map(np.random.default_rng, SEEDS):
        f = Curved(random, 0, sign)
        f.turn, f.curvatures, f.w = np.eye(1), np.zeros(1), random.uniform(size=1)
        assert holds(
            convexity.AXIOMS["monotone slope"].statement, f, x=random.normal(size=1), c=sign
        )


@pytest.mark.parametrize(("name", "size"), [("supporting line", 1), ("subgradient", 3)])
def test_a_convex_function_with_kinks_is_supported(name, size):
    bound = convexity.AXIOMS[name].statement.split(", ", 2)[2].removesuffix("))")
    for random in map(np.random.default_rng, SEEDS):
        slopes, (x, y) = random.normal(size=(4, size)), random.normal(size=(2, size))
        x *= random.integers(2)  # The kink is at 0.
        names = {"f": lambda v, slopes=slopes: max(slopes @ v), "Inner": np.dot, "x": x, "y": y}
        assert eval(bound.replace(">=", "+ 1e-9 >="), names | {"g": slopes[np.argmax(slopes @ x)]})


def test_a_convex_function_of_an_average_is_at_most_the_average_of_its_values():
    statement = convexity.AXIOMS["finite jensen"].statement
    assert statement == "f(z) <= Sum(p(j)*f(x(j)), (j, first, last))"
    for random in map(np.random.default_rng, SEEDS):
        f, count = Curved(random, 0), random.integers(1, 6)
        p, x = random.dirichlet(np.ones(count)), random.normal(size=(count, f.size)) * 2
        assert f(p @ x) <= p @ [*map(f, x)] + 1e-9


def integral(body, low, high):
    return fixed_quad(np.vectorize(body), low, high, n=24)[0]


def test_the_order_of_integration_does_not_matter_even_on_reversed_ranges():
    for random in map(np.random.default_rng, range(5)):
        a, b, c, e, p, q = random.normal(size=6)

        def f(x, y, p=p, q=q):
            return np.sin(p * x + y) * np.exp(q * x * y)

        def iterated(g, low, high, ends):
            return integral(lambda u: integral(lambda v: g(u, v), *ends(u)), low, high)

        def swapped(y, x, f=f):
            return f(x, y)

        rectangle = iterated(swapped, c, e, lambda _, a=a, b=b: (a, b))
        assert iterated(f, a, b, lambda _, c=c, e=e: (c, e)) == pytest.approx(rectangle)
        triangle = iterated(swapped, a, b, lambda y, b=b: (y, b))
        assert iterated(f, a, b, lambda x, a=a: (a, x)) == pytest.approx(triangle)


def test_a_continuous_function_that_changes_sign_has_a_zero():
    for random in map(np.random.default_rng, SEEDS):
        f = np.polynomial.Polynomial(random.normal(size=4))
        if f(-3) * f(3) <= 0:
            assert f(brentq(f, -3, 3)) == pytest.approx(0, abs=1e-9)
