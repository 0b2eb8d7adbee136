"""Limits whose terms cancel beyond every order of one scale."""

from verdicts import each_claim, outcome

TRUE = {
    "a smooth function": "Limit(exp(x)*(cos(1/x + 3*exp(-x)) - cos(1/x))*x, x, oo) == -3",
    "a tower": "Limit(exp(exp(x + 1/x) - exp(x))/exp(exp(x)/(x - 1)), x, oo) == 0",
    "a large argument": "Limit(x*exp(x)*(digamma(x + a*exp(-x)) - digamma(x)), x, oo) == a",
    "a tiny function": "Limit((erfc(x + exp(-x^2)) - erfc(x))*exp(2*x^2), x, oo) == -2/sqrt(pi)",
    "gamma": "Limit((gamma(x + 2/gamma(x + 1)) - gamma(x))*x/log(x), x, oo) == 2",
    "at a point": 'Limit(exp(1/x)*(atan(x + exp(-1/x)) - atan(x)), x, 0, "+") == 1',
}
FALSE = {
    "a smooth function": "Limit(exp(x)*(cos(1/x + 3*exp(-x)) - cos(1/x))*x, x, oo) == 3",
    "gamma": "Limit((gamma(x + 2/gamma(x + 1)) - gamma(x))*x/log(x), x, oo) == 1",
}
UNDEFINED = {
    "a tower": "Limit(exp(exp(x + 1/x) - exp(x))/exp(exp(x)/(x + 1)), x, oo) == 0",
    "a smooth function": "Limit(exp(x)*(cos(1/x + 3*exp(-x)) - cos(1/x))*x^2, x, oo) == -3",
}


@each_claim(proved=TRUE, false=FALSE, undefined=UNDEFINED)
def test_the_outcome(line, expected):
    assert outcome(line) == expected
