"""The axioms about sums and tails of random variables, evaluated with numpy on product spaces."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.integrate import quad

from workbench.derived.theorems.objects import OBJECTS
from workbench.kernel.axioms import probability

STATED = probability.AXIOMS | {n: s for n, s in OBJECTS.items() if "Random" in str(s.sorts)}


class Independent:
    """A few variables with three values each, one to an axis of the sample space."""

    def __init__(self, random, count):
        axes = np.ix_(*[range(3)] * count)
        laws = random.dirichlet(np.ones(3), count)
        self.weights = np.prod(np.broadcast_arrays(*map(np.take, laws, axes)), axis=0)
        self.terms = [random.uniform(-1, 2, 3)[axis] + 0 * self.weights for axis in axes]

    def mean(self, x):
        return float((self.weights * x).sum())

    def variance(self, x):
        return self.mean((x - self.mean(x)) ** 2)


def holds(name, space, random, **values):
    """Evaluate the axiom's own text, with the index j of a range as a function's argument."""
    count = len(space.terms)
    text = STATED[name].statement.replace("^", "**").replace("<=", "<= 1e-9 +")
    text = text.replace("Sum(", "Sum(lambda j: ").replace("Product(", "Product(lambda j: ")
    text = text.replace("Integral(", "Integral(lambda t: ").replace(", (t, 0, oo)", "")
    names = {
        "Sum": lambda f: sum(map(f, range(count))),
        "Product": lambda f: np.prod([*map(f, range(count))], axis=0),
        "Y": space.terms.__getitem__,
        "first": 0,
        "last": count - 1,
        "s": random.normal(0, 3),
        "low": -1,
        "high": 2,
        "exp": np.exp,
        "Norm": np.abs,
        "Variance": space.variance,
    } | dict.fromkeys(("Expect", "Prob"), space.mean)
    sides = [eval(s, names | values) for s in text.replace(", (j, first, last)", "").split("==")]
    return sides[0] if len(sides) == 1 else np.isclose(*sides)


def values_for(space, random):
    c, v, total = random.normal(), random.normal(), sum(space.terms)
    hits = [y > 1 for y in space.terms]
    size = np.maximum(space.terms[0], 0)  # It may be 0 with a positive probability.
    ends = np.unique([0, *size.flat, size.max() + 1])
    tails = {
        "X": size,
        "p": random.choice([0.5, 1, 2.5]),
        "Integral": lambda f: sum(quad(f, *piece)[0] for piece in pairwise(ends)),
    }
    return {
        "variance of a sum": {"c": c, "v": v, "mean": lambda j: space.mean(space.terms[j])},
        "variances add": {"c": c, "X": c * total + v},
        "mean of a product": {},
        "union bound": {"X": np.any(hits, axis=0), "Y": hits.__getitem__},
        "random combination": {
            "c": c,
            "Y": lambda j: space.terms[j] - space.mean(space.terms[j]),
            "x": random.normal(size=len(space.terms)).__getitem__,
            "square": lambda j: space.variance(space.terms[j]),
        },
        "root mean square": {"X": total, "sqrt": np.sqrt},
        "moment by tails": tails,
        "moment by closed tails": tails,
        "hoeffding lemma": {"X": space.terms[0]},
        "hoeffding inequality": {
            "mean": max(map(space.mean, space.terms)),
            "gap": random.uniform(0, 3),
        },
    }


@pytest.mark.parametrize("name", STATED)
def test_an_axiom_holds_of_random_variables(name):
    random = np.random.default_rng(5)
    for count in random.integers(1, 5, 100):
        space = Independent(random, count)
        assert holds(name, space, random, **values_for(space, random)[name])
