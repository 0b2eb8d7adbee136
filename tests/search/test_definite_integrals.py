"""Integrals with no elementary antiderivative: one for each method, and wrong values of them."""

import pytest
from verdicts import each_claim, outcome

# Each value is then tried with its sign changed.
VALUES = {
    "inversion": "Integral(log(x)/(x^2 + 3*x + 9), (x, 0, oo)) == 2*pi*log(3)/(9*sqrt(3))",
    "a reflected angle": "Integral(log(1 + 2*x)/(1 + x^2), (x, 0, 2)) == atan(2)*log(5)/2",
    "Beta's two logarithms": "Integral(sqrt(x)*log(x)/(1 + x)^2, (x, 0, oo)) == pi",
    "an even part": "Integral(exp(-x^2)*sin(x + 1), (x, -oo, oo)) == sqrt(pi)*exp(-1/4)*sin(1)",
    "a fold at a hole": "Integral(x^2/(exp(1/x) + 1), (x, -1, 1)) == 1/3",
    "a parameter": (
        "Integral(log(1 + a*cos(x)^2), (x, 0, pi/2)) == pi*log((1 + sqrt(1 + a))/2) | a > 0"
    ),
    "a new parameter": "Integral(log(x^2 + 1)/(x^2 + 9), (x, 0, oo)) == 2*pi/3*log(2)",
    "a series": "Integral(x^(2*x), (x, 0, 1)) == Sum((-2)^k/(k + 1)^(k + 1), (k, 0, oo))",
    "poles off the axes": "Integral(cos(x)/(x^2 + 4*x + 5), (x, -oo, oo)) == pi*cos(2)/E",
    "a power and two poles": (
        "Integral(x^a/((x + 1)*(x + 3)), (x, 0, oo)) == pi*(3^a - 1)/(2*sin(pi*a)) | 0 < a < 1"
    ),
    "a dilogarithm": "Integral(log(2 - x)/x - log(2)/x, (x, 0, 1)) == log(2)^2/2 - pi^2/12",
    "two Gaussians": "Integral(exp(-x^2 - 4/x^2), (x, 0, oo)) == sqrt(pi)/2*exp(-4)",
    "a high power": "Integral(x*(2 - x)^300, (x, 0, 2)) == 2^302/(301*302)",
    "fast waves": (
        "Integral((sin(9*x) + sin(8*x))/(cos(9*x) + cos(8*x)), (x, 0, 1/17)) == -2/17*log(cos(1/2))"
    ),
    "related logarithms": "Integral(1/(sin(x) + cos(x)), (x, 0, pi/2)) == sqrt(2)*asinh(1)",
}
TRUE = {
    "the sine in a Beta integral": "b*sin(a*pi/b) != 0 | 0 < a < b",
}
FALSE = {
    "a root at an end that is no fraction": "Integral(cos(x)^(-1/3)*exp(x), (x, 0, pi/2)) == 3",
    "two singular ends": "Integral(log(sin(x))*exp(x), (x, 0, pi)) == -10",
    "a slow tail": "Integral(1/(x^sqrt(2) + x + 1), (x, 0, oo)) == 1",
}
UNDEFINED = {
    "a pole that has no name": "Integral(1/(cos(x) - x), (x, 0, 1)) == 1",
}


@each_claim(proved=VALUES | TRUE, false=FALSE, undefined=UNDEFINED)
def test_the_outcome(line, expected):
    assert outcome(line) == expected


@pytest.mark.parametrize("name", VALUES)
def test_the_opposite_value_is_refuted(name):
    assert outcome(f"-{VALUES[name]}") == "false"
