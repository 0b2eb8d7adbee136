"""Averages and cancelling addends. Each true step stands beside a false one."""

import pytest
from verdicts import proves

POINTS = ["x: Z -> Hilbert", "f: Hilbert -> R", "n in Z", "n >= 1"]
WEIGHTS = ["p: Z -> R", "Sum(p(k), (k, 1, n)) == 1"]
MEAN = "f(1/n*Sum(x(k), (k, 1, n))) {} 1/n*Sum(f(x(k)), (k, 1, n))"
STEPS = [
    (MEAN, [*POINTS, "Convex(f)"], "<=", ">="),
    (MEAN, [*POINTS, "Concave(f)"], ">=", "<="),
    (
        "f(Sum(p(k)*x(k), (k, 1, n))) <= Sum(p(k)*f(x(k)), (k, 1, n))",
        [*POINTS, *WEIGHTS, "Convex(f)", "ForAll(k in Z, p(k) >= {})"],
        "0",
        "-1",
    ),
    (
        "f(Sum({0}*k/(n*(n + 1))*x(k), (k, 1, n))) <= Sum({0}*k/(n*(n + 1))*f(x(k)), (k, 1, n))",
        [*POINTS, "Convex(f)"],
        "2",
        "1",
    ),
    (
        "Abs(Sum(b(k), (k, 1, n)) - b({})) <= Sum(Abs(b(k)), (k, 2, n))",
        ["b: Z -> C", "n in Z", "n >= 1"],
        "1",
        "0",
    ),
]


@pytest.mark.parametrize(("statement", "given", "right", "wrong"), STEPS)
def test_a_step_is_proved_and_its_false_neighbour_is_not(statement, given, right, wrong):
    def is_proved(filling):
        return proves(statement.format(filling), [each.format(filling) for each in given])

    assert is_proved(right)
    assert not is_proved(wrong)
