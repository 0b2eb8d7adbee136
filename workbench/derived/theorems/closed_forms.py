"""Series and integrals that follow from the kernel's facts."""

from workbench.derived.theorems.theorem import Theorem
from workbench.kernel.schema import NATURAL

CLOSED_FORMS = {
    "binomial theorem": Theorem(
        "the binomial theorem (DLMF 1.2.2)",
        "Sum(binomial(n, k)*x^k*y^(n - k), (k, 0, n)) == (x + y)^n",
        NATURAL,
    ),
    "binomial series": Theorem(
        "the binomial series (DLMF 4.6.7)",
        "Sum(gamma(a + k)*rgamma(a)/factorial(k)*x^k, (k, 0, oo)) == (1 - x)^(-a)",
        ("a > 0", "-1 < x < 1"),
    ),
    "logarithm series": Theorem(
        "the logarithm's series (DLMF 4.6.1)",
        "Sum(x^k/(k + 1), (k, 0, oo)) == -log(1 - x)/x",
        ("-1 <= x < 1", "x != 0"),
    ),
    "arctangent series": Theorem(
        "the arctangent's series (DLMF 4.24.3)",
        "Sum((-1)^k*x^(2*k + 1)/(2*k + 1), (k, 0, oo)) == atan(x)",
        ("-1 <= x <= 1",),
    ),
    "hyperbolic arctangent series": Theorem(
        "the series for atanh (DLMF 4.38.5)",
        "Sum(x^(2*k + 1)/(2*k + 1), (k, 0, oo)) == atanh(x)",
        ("-1 < x < 1",),
    ),
    "cosine transform": Theorem(
        "the Mellin transform of the cosine (DLMF 5.9.6)",
        "Integral(t^(a - 1)*cos(t), (t, 0, oo)) == gamma(a)*cos(pi*a/2)",
        ("0 < a < 1",),
    ),
    "first binomials": Theorem(
        "the bound on a sum of the first binomial coefficients",
        "Sum(binomial(n, k), (k, 0, d)) <= (E*n/d)^d",
        ("n in Z", "d in Z", "1 <= d <= n"),
        patterns=("Sum(binomial(n, k), (k, 0, d))",),
    ),
}
