"""Identities of the higher special functions, each beside a false one a slip away."""

import pytest
from verdicts import claim_of, outcome

from workbench.kernel.check import check
from workbench.kernel.errors import Rejected
from workbench.search.certify import certify
from workbench.search.problem import Problem, Stuck

N = "n in Z; n >= 0"
N1 = "n in Z; n >= 1"
# A claim, with [true:false] where the two differ, and its hypotheses.
PAIRS = {
    "dilogarithm at one half": ("Sum(1/(2^k*k^2), (k, 1, oo)) == polylog([2:3], 1/2)", ""),
    "dilogarithm reflected": (
        "polylog(2, x) + polylog(2, 1 - x) == pi^2/[6:12] - log(x)*log(1 - x)",
        "0 < x < 1",
    ),
    "hermite's equation": (
        "Derivative(hermite(n, x), (x, 2)) == [2:1]*x*Derivative(hermite(n, x), x)"
        " - 2*n*hermite(n, x)",
        N,
    ),
    "rodrigues": ("hermite(n, x) == ([-1:1])^n*exp(x^2)*Derivative(exp(-x^2), (x, n))", N),
    "legendre's slope from degree 0": (
        "Derivative(legendre(n + 1, x) - x*legendre(n, x), x) == [n:(n + 1)]*legendre(n, x)",
        N,
    ),
    "pell": ("chebyshevt(n, x)^2 - (x^2 - 1)*chebyshevu(n [-:+] 1, x)^2 == 1", N1),
    "laguerre summed": ("Sum(laguerre(k, x), (k, 0, n)) == assoc_laguerre(n, [1:2], x)", N),
    "jacobi at one": ("jacobi(n, a, b, 1) == rf([a:b] + 1, n)/factorial(n)", f"{N}; a > 0; b > 0"),
    "wronskian": (
        "besseli(v, x)*Derivative(besselk(v, x), x) - besselk(v, x)*Derivative(besseli(v, x), x)"
        " == [-1:1]/x",
        "x > 0",
    ),
    "half an order": ("besselk(3/2, x) == sqrt(pi/(2*x))*exp(-x)*(1 [+:-] 1/x)", "x > 0"),
    "bessel antiderivative": (
        "Integral(t*bessely(0, t), (t, 1, x)) == x*bessely(1, x) - bessely([1:0], 1)",
        "x > 1",
    ),
    "airy's equation": ("Derivative(airybi(x), (x, 2)) == [x:-x]*airybi(x)", ""),
    "kummer contiguous": (
        "(a - b + 1)*hyp1f1(a, b, x) + (b - 1)*hyp1f1(a, b - 1, x) == [a:b]*hyp1f1(a + 1, b, x)",
        "b > 1",
    ),
    "gauss contiguous": (
        "(b - a)*hyp2f1(a, b, c, x) + a*hyp2f1(a + 1, b, c, x) == [b:a]*hyp2f1(a, b + 1, c, x)",
        "c > 0; x < 1",
    ),
    "the parameter, not the modulus": (
        "Integral(1/sqrt(1 - sin(t)^2/4), (t, 0, pi/2)) == elliptic_k(1/[4:2])",
        "",
    ),
    "elliptic slope": (
        "2*m*Derivative(elliptic_e(m), m) == elliptic_e(m) [-:+] elliptic_k(m)",
        "m < 1",
    ),
    "central binomials": ("Sum(1/binomial(2*k, k), (k, 0, oo)) == [4:1]/3 + 2*pi/(9*sqrt(3))", ""),
    "incomplete gamma": (
        "lowergamma(a + 1, x) == a*lowergamma(a, x) [-:+] x^a*exp(-x)",
        "a > 0; x > 0",
    ),
    "incomplete beta": (
        "betainc_regularized(a, b, 0, x) + betainc_regularized([b, a:a, b], 0, 1 - x) == 1",
        "a > 0; b > 0; 0 < x < 1",
    ),
    "normal quantile": ("normcdf(sqrt([2:3])*erfinv(2*p - 1)) == p", "0 < p < 1"),
    "logarithmic integral": ("Integral(1/log(t), (t, 2, 3)) == li(3) - li([2:5/2])", ""),
    "cosine integral": ("Integral(cos(t)/t, (t, x, oo)) == [-1:1]*Ci(x)", "x > 0"),
    "hurwitz": ("Sum(1/(k + 1/3)^(3/2), (k, [0:1], oo)) == zeta(3/2, 1/3)", ""),
    "bernoulli": ("bernoulli(2*n + [1:2]) == 0", N1),
    "cassini": ("fibonacci(n + 1)*fibonacci(n - 1) - fibonacci(n)^2 == [1:-1]*(-1)^n", "n in Z"),
    "double factorial": ("factorial2(n)*factorial2(n [-:+] 1) == factorial(n)", N),
    "rising factorial reflected": ("rf(-a, n) == (-1)^n*[ff:rf](a, n)", N),
    "binomial reflected": ("binomial(-a, n) == (-1)^n*binomial(a + n [-:+] 1, n)", N),
    "digamma at a sixth": (
        "digamma(5/6) == -EulerGamma [+:-] sqrt(3)*pi/2 - 2*log(2) - 3*log(3)/2",
        "",
    ),
    "cubes that alternate": ("Sum((-1)^k/(2*k + 1)^3, (k, 0, oo)) == pi^3/[32:31]", ""),
    "a series in zeta": ("Sum(zeta(2*k)/16^k, (k, 1, oo)) == 1/2 - pi/[8:9]", ""),
    "harmonic numbers by parts": ("Sum(harmonic(k)/3^k, (k, 1, oo)) == 3*log([3:5]/2)/2", ""),
    "roots that telescope": ("Sum(1/(sqrt(k) + sqrt(k + 1)), (k, [0:1], n - 1)) == sqrt(n)", N1),
    "a nested root": ("asinh(u*sqrt(1 + v^2) + v*sqrt(1 + u^2)) == asinh(u) [+:-] asinh(v)", ""),
    "no pole of the tangent": (
        "tan(2*x) == 2*tan(x)/(1 [-:+] tan(x)^2)",
        "cos(x) != 0; cos(2*x) != 0",
    ),
    "no pole of gamma": ("gamma(x)*gamma(-x) == [-1:1]*pi/(x*sin(pi*x))", "sin(pi*x) != 0"),
}


def version(text, which):
    before, _, rest = text.partition("[")
    choices, _, after = rest.partition("]")
    return before + choices.split(":")[which] + after


@pytest.mark.parametrize("name", PAIRS)
def test_an_identity_is_proved_and_a_slip_is_refuted(name):
    text, given = PAIRS[name]
    assert outcome(f"{version(text, 0)} | {given}") == "proved"
    assert outcome(f"{version(text, 1)} | {given}") in ("false", "undefined")


@pytest.mark.parametrize(
    "line",
    ["polylog(2, 2) in R", "elliptic_k(1) in R", "erfinv(1) in R", "zeta(1, 2) in R", "li(1) in R"],
)
def test_a_pole_or_a_cut_is_undefined(line):
    assert outcome(line) == "undefined"


@pytest.mark.parametrize(
    "line",
    [
        *("bernoulli(1) == -1/2", "bernoulli(1) == 1/2", "Ci(-1) in R", "li(0) == 0"),
        *("hyp2f1(-1, 1, -2, 1/2) == 5/4", "polylog(0, 2) == -2", "fibonacci(1/2) in R"),
        *(
            "factorial2(-3) == -1",
            "hermite(-1, 1) == 0",
            "rf(-2, -1) == -1/3",
            "zeta(0, -1) == 3/2",
        ),
    ],
)
def test_nothing_is_decided_where_conventions_differ(line):
    claim = claim_of(line)
    with pytest.raises((Stuck, Rejected)):
        check(claim, certify(Problem(claim, seconds=1)))
