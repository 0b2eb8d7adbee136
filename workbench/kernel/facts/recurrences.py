"""Relations between the values of one function at arguments that differ by integers.

Each name starts with its function's.
"""

from workbench.kernel.schema import NATURAL, POSITIVE, Schema

_KUMMER = ("b > 0 or not b in Z",)
_GAUSS = ("c > 0 or not c in Z", "x < 1")
_BETA = ("a > 0", "b > 0", "0 <= x <= 1")

RECURRENCES = {
    "rf recurrence": Schema(
        "the definition of the rising factorial (DLMF 5.2.4)",
        "x*rf(x + 1, n) == (x + n)*rf(x, n)",
        NATURAL,
    ),
    "besselj orders": Schema(
        "the Bessel recurrence (DLMF 10.6.1)",
        "x*(besselj(v - 1, x) + besselj(v + 1, x)) == 2*v*besselj(v, x)",
        ("x > 0 or v in Z",),
    ),
    "bessely orders": Schema(
        "the Bessel recurrence (DLMF 10.6.1)",
        "x*(bessely(v - 1, x) + bessely(v + 1, x)) == 2*v*bessely(v, x)",
        ("x > 0",),
    ),
    "besseli orders": Schema(
        "the recurrence of the modified Bessel functions (DLMF 10.29.1)",
        "x*(besseli(v - 1, x) - besseli(v + 1, x)) == 2*v*besseli(v, x)",
        ("x > 0 or v in Z",),
    ),
    "besselk orders": Schema(
        "the recurrence of the modified Bessel functions (DLMF 10.29.1)",
        "x*(besselk(v + 1, x) - besselk(v - 1, x)) == 2*v*besselk(v, x)",
        ("x > 0",),
    ),
    "hermite recurrence": Schema(
        "the Hermite recurrence (DLMF 18.9.1)",
        "hermite(n + 1, x) == 2*x*hermite(n, x) - 2*n*hermite(n - 1, x)",
        POSITIVE,
    ),
    "assoc_laguerre raised": Schema(
        "the contiguous relations of Laguerre's polynomials (DLMF 18.9.13, 18.9.14)",
        "assoc_laguerre(n, a, x) == assoc_laguerre(n, a + 1, x) - assoc_laguerre(n - 1, a + 1, x)",
        POSITIVE,
    ),
    "assoc_laguerre lowered": Schema(
        "the contiguous relations of Laguerre's polynomials (DLMF 18.9.13, 18.9.14)",
        "x*assoc_laguerre(n, a + 1, x)"
        " == (n + a + 1)*assoc_laguerre(n, a, x) - (n + 1)*assoc_laguerre(n + 1, a, x)",
        NATURAL,
    ),
    "bernpoly difference": Schema(
        "the difference equation of Bernoulli's polynomials (DLMF 24.4.1)",
        "bernpoly(n, x + 1) - bernpoly(n, x) == n*x^(n - 1)",
        POSITIVE,
    ),
}


def _contiguous(name: str, title: str, *relations: tuple[str, tuple[str, ...]]) -> None:
    for number, (statement, given) in enumerate(relations, 1):
        RECURRENCES[f"{name} contiguous {number}"] = Schema(title, statement, given)


_contiguous(
    "gegenbauer",
    "the contiguous relations of Gegenbauer's polynomials (DLMF 18.9(ii), 18.12.4)",
    (
        "(n + 2*a)*gegenbauer(n, a, x)"
        " == 2*a*(gegenbauer(n, a + 1, x) - x*gegenbauer(n - 1, a + 1, x))",
        POSITIVE,
    ),
    (
        "gegenbauer(n + 1, a, x) == gegenbauer(n + 1, a + 1, x)"
        " - 2*x*gegenbauer(n, a + 1, x) + gegenbauer(n - 1, a + 1, x)",
        POSITIVE,
    ),
    (
        "2*a*(1 - x^2)*gegenbauer(n - 1, a + 1, x)"
        " == (n + 2*a)*x*gegenbauer(n, a, x) - (n + 1)*gegenbauer(n + 1, a, x)",
        POSITIVE,
    ),
)
_contiguous(
    "jacobi",
    "the contiguous relations of Jacobi's polynomials (DLMF 18.9(i), 18.9(ii))",
    ("jacobi(n, a, b - 1, x) - jacobi(n, a - 1, b, x) == jacobi(n - 1, a, b, x)", POSITIVE),
    (
        "(1 - x)*jacobi(n, a + 1, b, x) + (1 + x)*jacobi(n, a, b + 1, x) == 2*jacobi(n, a, b, x)",
        NATURAL,
    ),
    (
        "(2*n + a + b + 1)*jacobi(n, a, b, x)"
        " == (n + a + b + 1)*jacobi(n, a, b + 1, x) + (n + a)*jacobi(n - 1, a, b + 1, x)",
        POSITIVE,
    ),
    (
        "(2*n + a + b + 2)*(1 + x)*jacobi(n, a, b + 1, x)"
        " == 2*(n + 1)*jacobi(n + 1, a, b, x) + 2*(n + b + 1)*jacobi(n, a, b, x)",
        NATURAL,
    ),
    (
        "(n + a + b + 1)*(x - 1)*jacobi(n - 1, a + 1, b + 1, x)"
        " == 2*n*jacobi(n, a, b, x) - 2*(n + a)*jacobi(n - 1, a, b + 1, x)",
        POSITIVE,
    ),
)
_contiguous(
    "hyp1f1",
    "the contiguous relations of Kummer's function (DLMF 13.3(i))",
    ("b*(hyp1f1(a + 1, b, x) - hyp1f1(a, b, x)) == x*hyp1f1(a + 1, b + 1, x)", _KUMMER),
    ("b*hyp1f1(a, b, x) == a*hyp1f1(a + 1, b + 1, x) + (b - a)*hyp1f1(a, b + 1, x)", _KUMMER),
    ("b*(b + 1)*(hyp1f1(a, b, x) - hyp1f1(a, b + 1, x)) == a*x*hyp1f1(a + 1, b + 2, x)", _KUMMER),
)
_contiguous(
    "hyp2f1",
    "Gauss's contiguous relations (DLMF 15.5(ii))",
    (
        "c*(hyp2f1(a + 1, b, c, x) - hyp2f1(a, b, c, x)) == b*x*hyp2f1(a + 1, b + 1, c + 1, x)",
        _GAUSS,
    ),
    (
        "c*(hyp2f1(a, b + 1, c, x) - hyp2f1(a, b, c, x)) == a*x*hyp2f1(a + 1, b + 1, c + 1, x)",
        _GAUSS,
    ),
    (
        "c*hyp2f1(a, b, c, x) == a*hyp2f1(a + 1, b, c + 1, x) + (c - a)*hyp2f1(a, b, c + 1, x)",
        _GAUSS,
    ),
    (
        "c*hyp2f1(a, b, c, x) == b*hyp2f1(a, b + 1, c + 1, x) + (c - b)*hyp2f1(a, b, c + 1, x)",
        _GAUSS,
    ),
    (
        "c*(c + 1)*(hyp2f1(a, b, c, x) - hyp2f1(a, b, c + 1, x))"
        " == a*b*x*hyp2f1(a + 1, b + 1, c + 2, x)",
        _GAUSS,
    ),
)
_contiguous(
    "betainc",
    "the recurrences of the incomplete Beta function (DLMF 8.17(iv))",
    ("betainc(a, b, 0, x) == betainc(a + 1, b, 0, x) + betainc(a, b + 1, 0, x)", _BETA),
    ("a*betainc(a, b + 1, 0, x) - b*betainc(a + 1, b, 0, x) == x^a*(1 - x)^b", _BETA),
)
