"""Formulas that connect two special functions, two arguments, or one with elementary functions."""

from workbench.kernel.schema import NATURAL, POSITIVE, Schema

_GAUSS = ("c > 0 or not c in Z", "x < 1")
_ELEMENTARY = "the elementary cases of the hypergeometric function (DLMF 15.4(i))"

CONNECTIONS = {
    "gamma triplication": Schema(
        "Gauss's multiplication formula (DLMF 5.5.6)",
        "3^(3*x - 1/2)*rgamma(3*x) == 2*pi*rgamma(x)*rgamma(x + 1/3)*rgamma(x + 2/3)",
    ),
    "digamma of a fraction": Schema(
        "Gauss's digamma theorem (DLMF 5.4.19)",
        "digamma(p/q) == -EulerGamma - log(q) - pi*cos(pi*p/q)/(2*sin(pi*p/q))"
        " + Sum(cos(2*pi*k*p/q)*log(2 - 2*cos(2*pi*k/q)), (k, 1, q - 1))/2",
        ("p in Z", "q in Z", "0 < p < q"),
    ),
    "hurwitz duplication": Schema(
        "the multiplication formula of Hurwitz's zeta function (DLMF 25.11.15)",
        "hurwitz(s, a) + hurwitz(s, a + 1/2) == 2^s*hurwitz(s, 2*a)",
        ("s != 1", "a > 0"),
    ),
    "hurwitz triplication": Schema(
        "the multiplication formula of Hurwitz's zeta function (DLMF 25.11.15)",
        "hurwitz(s, a) + hurwitz(s, a + 1/3) + hurwitz(s, a + 2/3) == 3^s*hurwitz(s, 3*a)",
        ("s != 1", "a > 0"),
    ),
    "polygamma reflection": Schema(
        "the reflection formula of the polygamma functions (DLMF 5.15.6)",
        "(-1)^n*polygamma(n, 1 - x) - polygamma(n, x)"
        " == pi*Derivative(cos(pi*x)/sin(pi*x), (x, n))",
        (*NATURAL, "not x in Z"),
    ),
    "polygamma by hurwitz": Schema(
        "the polygamma functions by Hurwitz's zeta function (DLMF 25.11.12)",
        "polygamma(n, a) == (-1)^(n + 1)*factorial(n)*hurwitz(n + 1, a)",
        (*POSITIVE, "a > 0"),
    ),
    "polylog duplication": Schema(
        "the duplication formula of the polylogarithm (from DLMF 25.12.10)",
        "polylog(s, x) + polylog(s, -x) == 2^(1 - s)*polylog(s, x^2)",
        ("-1 < x < 1",),
    ),
    "bernpoly reflection": Schema(
        "the symmetry of Bernoulli's polynomials (DLMF 24.4.3)",
        "bernpoly(n, 1 - x) == (-1)^n*bernpoly(n, x)",
        NATURAL,
    ),
    "betainc reflection": Schema(
        "the symmetry of the incomplete Beta function (DLMF 8.17.4)",
        "betainc(a, b, 0, x) + betainc(b, a, 0, 1 - x) == beta(a, b)",
        ("a > 0", "b > 0", "0 <= x <= 1"),
    ),
    "legendre by gegenbauer": Schema(
        "Legendre's polynomials as Gegenbauer's (DLMF 18.7.9)",
        "legendre(n, x) == gegenbauer(n, 1/2, x)",
        NATURAL,
    ),
    "chebyshevt by gegenbauer": Schema(
        "Chebyshev's polynomials of the two kinds (DLMF 18.9(ii))",
        "chebyshevt(n, x) == gegenbauer(n, 1, x) - x*gegenbauer(n - 1, 1, x)",
        POSITIVE,
    ),
    "bessel at zero": Schema(
        "the series for Bessel's J and I (DLMF 10.2.2, 10.25.2)",
        "besselj(v, 0) == 0^v and besseli(v, 0) == 0^v",
        ("v >= 0",),
    ),
    "bessel parity": Schema(
        "Bessel's J and I at a negative argument (DLMF 10.11.1, 10.34.1)",
        "besselj(n, -x) == (-1)^n*besselj(n, x) and besseli(n, -x) == (-1)^n*besseli(n, x)",
        ("n in Z",),
    ),
    "bessely definition": Schema(
        "the definition of Bessel's Y (DLMF 10.2.3, 10.4)",
        "bessely(v, x)*sin(pi*v) == besselj(v, x)*cos(pi*v) - besselj(-v, x)"
        " and bessely(-v, x) == besselj(v, x)*sin(pi*v) + bessely(v, x)*cos(pi*v)",
        ("x > 0",),
    ),
    "besselk definition": Schema(
        "the definition of Bessel's K (DLMF 10.27.4)",
        "2*besselk(v, x)*sin(pi*v) == pi*(besseli(-v, x) - besseli(v, x))",
        ("x > 0",),
    ),
    "besseli reflection": Schema(
        "Bessel's I of negative integer order (DLMF 10.27.1)",
        "besseli(-n, x) == besseli(n, x)",
        ("n in Z",),
    ),
    "besseli half": Schema(
        "modified Bessel functions of order 1/2 and -1/2 (DLMF 10.39.1)",
        "besseli(1/2, x) == sqrt(2/(pi*x))*sinh(x) and besseli(-1/2, x) == sqrt(2/(pi*x))*cosh(x)",
        ("x > 0",),
    ),
    "bessel wronskian": Schema(
        "the Wronskian of Bessel's J and Y (DLMF 10.5.2)",
        "besselj(v + 1, x)*bessely(v, x) - besselj(v, x)*bessely(v + 1, x) == 2/(pi*x)",
        ("x > 0",),
    ),
    "opposite orders wronskian": Schema(
        "the Wronskians of Bessel functions of opposite orders (DLMF 10.5.1, 10.28.1)",
        "besselj(v + 1, x)*besselj(-v, x) + besselj(v, x)*besselj(-v - 1, x)"
        " == -2*sin(pi*v)/(pi*x)"
        " and besseli(v, x)*besseli(-v - 1, x) - besseli(v + 1, x)*besseli(-v, x)"
        " == -2*sin(pi*v)/(pi*x)",
        ("x > 0",),
    ),
    "modified bessel wronskian": Schema(
        "the Wronskian of Bessel's I and K (DLMF 10.28.2)",
        "besseli(v, x)*besselk(v + 1, x) + besseli(v + 1, x)*besselk(v, x) == 1/x",
        ("x > 0",),
    ),
    "airy wronskian": Schema(
        "the Wronskian of Airy's functions (DLMF 9.2.7)",
        "airyai(x)*airybiprime(x) - airyaiprime(x)*airybi(x) == 1/pi",
    ),
    "airy by besselk": Schema(
        "Airy's Ai by Bessel's K (DLMF 9.6.2, 9.6.3)",
        "airyai(x) == sqrt(x/3)*besselk(1/3, 2*x^(3/2)/3)/pi"
        " and airyaiprime(x) == -x*besselk(2/3, 2*x^(3/2)/3)/(pi*sqrt(3))",
        ("x > 0",),
    ),
    "kummer transformation": Schema(
        "Kummer's transformation (DLMF 13.2.39)",
        "hyp1f1(a, b, x) == exp(x)*hyp1f1(b - a, b, -x)",
        ("b > 0 or not b in Z",),
    ),
    "hyp1f1 by gamma": Schema(
        "the incomplete Gamma function by Kummer's (DLMF 8.5.1)",
        "x^a*hyp1f1(a, a + 1, -x) == a*lowergamma(a, x)",
        ("a > 0", "x >= 0"),
    ),
    "hyp1f1 by besseli": Schema(
        "Bessel's I by Kummer's function (DLMF 13.6.9)",
        "(x/2)^v*hyp1f1(v + 1/2, 2*v + 1, 2*x) == gamma(v + 1)*exp(x)*besseli(v, x)",
        ("v > -1/2", "x > 0"),
    ),
    "pfaff transformation": Schema(
        "Pfaff's transformation (DLMF 15.8.1)",
        "hyp2f1(a, b, c, x) == (1 - x)^(-a)*hyp2f1(a, c - b, c, x/(x - 1))",
        _GAUSS,
    ),
    "euler transformation": Schema(
        "Euler's transformation (DLMF 15.8.1)",
        "hyp2f1(a, b, c, x) == (1 - x)^(c - a - b)*hyp2f1(c - a, c - b, c, x)",
        _GAUSS,
    ),
    "hyp2f1 by betainc": Schema(
        "the incomplete Beta function by Gauss's (DLMF 8.17.7)",
        "x^a*hyp2f1(a, 1 - b, a + 1, x) == a*betainc(a, b, 0, x)",
        ("a > 0", "b > 0", "0 <= x <= 1"),
    ),
    "hyp2f1 polynomial at one": Schema(
        "the Chu-Vandermonde identity (DLMF 15.4.24)",
        "hyp2f1(-n, b, c, 1) == rf(c - b, n)/rf(c, n)",
        (*NATURAL, "c > 0 or not c in Z"),
    ),
    "hyp2f1 logarithm": Schema(_ELEMENTARY, "x*hyp2f1(1, 1, 2, x) == -log(1 - x)", ("x < 1",)),
    "hyp2f1 atanh": Schema(_ELEMENTARY, "x*hyp2f1(1/2, 1, 3/2, x^2) == atanh(x)", ("-1 < x < 1",)),
    "hyp2f1 atan": Schema(_ELEMENTARY, "x*hyp2f1(1/2, 1, 3/2, -x^2) == atan(x)"),
    "hyp2f1 asin": Schema(
        _ELEMENTARY, "x*hyp2f1(1/2, 1/2, 3/2, x^2) == asin(x)", ("-1 <= x <= 1",)
    ),
    "hyp2f1 asinh": Schema(_ELEMENTARY, "x*hyp2f1(1/2, 1/2, 3/2, -x^2) == asinh(x)"),
    "hyp2f1 quadratic": Schema(
        "an algebraic case of the hypergeometric function (DLMF 15.4.17)",
        "hyp2f1(a, a + 1/2, 2*a + 1, x) == ((1 + sqrt(1 - x))/2)^(-2*a)",
        ("a > -1/2", "x < 1"),
    ),
    "legendre relation": Schema(
        "Legendre's relation (DLMF 19.7.1)",
        "elliptic_e(m)*elliptic_k(1 - m) + elliptic_e(1 - m)*elliptic_k(m)"
        " - elliptic_k(m)*elliptic_k(1 - m) == pi/2",
        ("0 < m < 1",),
    ),
}
