"""Functional equations that follow from the kernel's facts."""

from workbench.derived.theorems.theorem import Theorem
from workbench.kernel.schema import NATURAL

IDENTITIES = {
    "zero angle": Theorem(
        "the zeros of the sine",
        "u == 0",
        ("-pi < u < pi", "cos(2*u) == 1"),
    ),
    "sine off the integers": Theorem("the zeros of sin(pi*x)", "sin(pi*x) != 0", ("not x in Z",)),
    "off the integers": Theorem(
        "the zeros of sin(pi*x)",
        "not x in Z",
        ("sin(pi*x) != 0",),
        steps=("x in Z implies sin(pi*x) == 0",),
    ),
    "negative binomial": Theorem(
        "binomial coefficients of a negative number (DLMF 1.2.6)",
        "binomial(-a, k) == (-1)^k*gamma(a + k)*rgamma(a)/factorial(k)",
        ("a > 0", "k in Z", "k >= 0"),
    ),
    "x exp x increasing": Theorem(
        "the monotonicity of x*exp(x)", "a > b implies a*exp(a) > b*exp(b)", ("b >= -1",)
    ),
    "gamma duplication": Theorem(
        "Gamma's duplication formula (DLMF 5.5.5)",
        "rgamma(2*x) == 2^(1 - 2*x)*sqrt(pi)*rgamma(x)*rgamma(x + 1/2)",
        patterns=("gamma(x); gamma(2*x + m) if m in Z", "gamma(x); gamma(x + 1/2 + m) if m in Z"),
    ),
    "digamma reflection": Theorem(
        "digamma's reflection formula (DLMF 5.5.4)",
        "digamma(1 - x) == digamma(x) + pi*cos(pi*x)/sin(pi*x)",
        ("not x in Z",),
        patterns=(
            "digamma(x); digamma(m - x) if m in Z",
            "digamma(x) if x == 1/4",
            "digamma(1 - x) if x == 1/4",
        ),
    ),
    "trigamma reflection": Theorem(
        "trigamma's reflection formula (DLMF 5.15.6)",
        "polygamma(1, 1 - x) == pi^2/sin(pi*x)^2 - polygamma(1, x)",
        ("not x in Z",),
        patterns=(
            "polygamma(1, x); polygamma(1, m - x) if m in Z",
            "polygamma(1, x) if x == 1/4",
            "polygamma(1, 1 - x) if x == 1/4",
        ),
    ),
    "digamma duplication": Theorem(
        "digamma's duplication formula (DLMF 5.5.8)",
        "digamma(2*x) == (digamma(x) + digamma(x + 1/2))/2 + log(2)",
        ("x > 0 or not 2*x in Z",),
        patterns=(
            "digamma(x); digamma(2*x + m) if m in Z",
            "digamma(x); digamma(x + 1/2 + m) if m in Z",
            "digamma(x) if x == 1/4",
            "digamma(1 - x) if x == 1/4",
        ),
    ),
    "binomial absorption": Theorem(
        "the definition of the binomial coefficient (DLMF 1.2.6)",
        "binomial(x + 1, k + 1) == binomial(x, k)*(x + 1)/(k + 1)",
        ("k in Z", "k >= 0"),
        patterns=("binomial(x, k); binomial(x + 1, k + 1)",),
    ),
    "lambert inverse": Theorem(
        "Lambert's W as an inverse (DLMF 4.13.3_1)",
        "LambertW(x*exp(x)) == x",
        ("x >= -1",),
        patterns=("LambertW(x*exp(x))",),
    ),
    "chebyshev cosine": Theorem(
        "Chebyshev polynomials as cosines (DLMF 18.5.1)",
        "chebyshevt(n, x) == cos(n*acos(x))",
        (*NATURAL, "-1 <= x <= 1"),
        patterns=("chebyshevt(n, x)",),
    ),
    "chebyshev product": Theorem(
        "products of Chebyshev polynomials (DLMF 18.18.21)",
        "2*chebyshevt(m, x)*chebyshevt(n, x) == chebyshevt(m + n, x) + chebyshevt(m - n, x)",
        (*NATURAL, "m in Z", "m >= n"),
    ),
    "loggamma reflection": Theorem(
        "Gamma's reflection formula (DLMF 5.5.3)",
        "loggamma(x) + loggamma(1 - x) == log(pi/sin(pi*x))",
        ("0 < x < 1",),
        steps=(
            "gamma(x)*gamma(1 - x)*sin(pi*x)/pi == 1",
            "ForAll(u in R, u == 1 implies log(u) == 0)",
            "log(gamma(x)*gamma(1 - x)*sin(pi*x)/pi) == 0",
        ),
    ),
    "besselj reflection": Theorem(
        "Bessel functions of negative integer order (DLMF 10.4.1)",
        "besselj(-n, x) == (-1)^n*besselj(n, x)",
        ("n in Z",),
        patterns=("besselj(n, x); besselj(-n, x)",),
    ),
    "besselj half": Theorem(
        "Bessel functions of order 1/2 and -1/2 (DLMF 10.16.1)",
        "besselj(1/2, x) == sqrt(2/(pi*x))*sin(x) and besselj(-1/2, x) == sqrt(2/(pi*x))*cos(x)",
        ("x > 0",),
        patterns=("besselj(1/2 - m, x) if m in Z and m >= 0",),
    ),
}
