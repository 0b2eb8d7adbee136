"""The series and integrals that define the higher special functions, and their transforms."""

from workbench.kernel.schema import NATURAL, Schema

_ZETA = "the Taylor series of digamma and log Gamma (DLMF 5.7(i), with 25.11.12)"
_ELLIPTIC = "the definitions of the complete elliptic integrals (DLMF 19.2.4, 19.2.5, 19.2.8)"

REPRESENTATIONS = {
    "hurwitz series": Schema(
        "the definition of Hurwitz's zeta function (DLMF 25.11.1)",
        "Sum(1/(k + a)^s, (k, 0, oo)) == hurwitz(s, a)",
        ("s > 1", "a > 0"),
    ),
    "hurwitz integral": Schema(
        "the integral for Hurwitz's zeta function (DLMF 25.11.25)",
        "Integral(t^(s - 1)*exp(-a*t)/(1 - exp(-t)), (t, 0, oo)) == gamma(s)*hurwitz(s, a)",
        ("s > 1", "a > 0"),
    ),
    "digamma series": Schema(
        _ZETA,
        "Sum(hurwitz(k + 2, a)*x^(k + 1), (k, 0, oo)) == digamma(a) - digamma(a - x)",
        ("-a < x < a",),
    ),
    "loggamma series": Schema(
        _ZETA,
        "Sum(hurwitz(k + 2, a)*x^(k + 2)/(k + 2), (k, 0, oo))"
        " == loggamma(a - x) - loggamma(a) + x*digamma(a)",
        ("-a <= x < a",),
    ),
    "odd digamma series": Schema(
        _ZETA,
        "Sum(hurwitz(2*k + 2, a)*x^(2*k + 1), (k, 0, oo)) == (digamma(a + x) - digamma(a - x))/2",
        ("-a < x < a",),
    ),
    "even digamma series": Schema(
        _ZETA,
        "Sum(hurwitz(2*k + 3, a)*x^(2*k + 2), (k, 0, oo))"
        " == digamma(a) - (digamma(a + x) + digamma(a - x))/2",
        ("-a < x < a",),
    ),
    "even loggamma series": Schema(
        _ZETA,
        "Sum(hurwitz(2*k + 2, a)*x^(2*k + 2)/(k + 1), (k, 0, oo))"
        " == loggamma(a + x) + loggamma(a - x) - 2*loggamma(a)",
        ("-a < x < a",),
    ),
    "Ei series": Schema(
        "the series for the exponential integral (DLMF 6.6.1, 6.6.2)",
        "Sum(x^(k + 1)/((k + 1)*factorial(k + 1)), (k, 0, oo)) == Ei(x) - EulerGamma - log(Abs(x))",
        ("x != 0",),
    ),
    "Si series": Schema(
        "the series for the sine integral (DLMF 6.6.5)",
        "Sum((-1)^k*x^(2*k + 1)/((2*k + 1)*factorial(2*k + 1)), (k, 0, oo)) == Si(x)",
    ),
    "Ci series": Schema(
        "the series for the cosine integral (DLMF 6.6.6)",
        "Sum((-1)^k*x^(2*k + 2)/((2*k + 2)*factorial(2*k + 2)), (k, 0, oo))"
        " == EulerGamma + log(x) - Ci(x)",
        ("x > 0",),
    ),
    "sinh product": Schema(
        "Euler's product for sinh (DLMF 4.36.1)",
        "Product(1 + c/k^2, (k, 1, oo)) == sinh(pi*sqrt(c))/(pi*sqrt(c))",
        ("c > 0",),
    ),
    "cosh product": Schema(
        "Euler's product for cosh (DLMF 4.36.2)",
        "Product(1 + c/(2*k - 1)^2, (k, 1, oo)) == cosh(pi*sqrt(c)/2)",
        ("c > 0",),
    ),
    "vandermonde": Schema(
        "the Chu-Vandermonde identity (DLMF 15.4.24)",
        "Sum(binomial(a, k)*binomial(b, n - k), (k, 0, n)) == binomial(a + b, n)",
        NATURAL,
    ),
    "hyp1f1 series": Schema(
        "the definition of Kummer's function (DLMF 13.2.2)",
        "Sum(rf(a, k)*x^k/(rf(b, k)*factorial(k)), (k, 0, oo)) == hyp1f1(a, b, x)",
        ("b > 0 or not b in Z",),
    ),
    "hyp1f1 integral": Schema(
        "the integral for Kummer's function (DLMF 13.4.1)",
        "Integral(exp(x*t)*t^(a - 1)*(1 - t)^(b - 1), (t, 0, 1)) == beta(a, b)*hyp1f1(a, a + b, x)",
        ("a > 0", "b > 0"),
    ),
    "hyp2f1 series": Schema(
        "the definition of the hypergeometric function (DLMF 15.2.1)",
        "Sum(rf(a, k)*rf(b, k)*x^k/(rf(c, k)*factorial(k)), (k, 0, oo)) == hyp2f1(a, b, c, x)",
        ("c > 0 or not c in Z", "-1 <= x <= 1", "x < 1 or c > a + b", "x > -1 or c > a + b - 1"),
    ),
    "hyp2f1 integral": Schema(
        "Euler's integral for the hypergeometric function (DLMF 15.6.1)",
        "Integral(t^(b - 1)*(1 - t)^(c - 1)*(1 - x*t)^(-a), (t, 0, 1))"
        " == beta(b, c)*hyp2f1(a, b, b + c, x)",
        ("b > 0", "c > 0", "x < 1"),
    ),
    "elliptic_k integral": Schema(
        _ELLIPTIC, "Integral(1/sqrt(1 - m*sin(t)^2), (t, 0, pi/2)) == elliptic_k(m)", ("m < 1",)
    ),
    "elliptic_e integral": Schema(
        _ELLIPTIC, "Integral(sqrt(1 - m*sin(t)^2), (t, 0, pi/2)) == elliptic_e(m)", ("m <= 1",)
    ),
    "elliptic_k algebraic integral": Schema(
        _ELLIPTIC,
        "Integral(1/(sqrt(1 - t^2)*sqrt(1 - m*t^2)), (t, 0, 1)) == elliptic_k(m)",
        ("m < 1",),
    ),
    "elliptic_e algebraic integral": Schema(
        _ELLIPTIC,
        "Integral(sqrt(1 - m*t^2)/sqrt(1 - t^2), (t, 0, 1)) == elliptic_e(m)",
        ("m <= 1",),
    ),
    "besseli series": Schema(
        "the series for Bessel's I (DLMF 10.25.2)",
        "Sum((x/2)^(2*k + a)/(factorial(k)*gamma(a + k + 1)), (k, 0, oo)) == besseli(a, x)",
        ("a > -1", "x > 0 or a in Z"),
    ),
    "besseli integral": Schema(
        "the integral for Bessel's I (DLMF 10.32.3)",
        "Integral(exp(x*cos(t))*cos(n*t), (t, 0, pi)) == pi*besseli(n, x)",
        ("n in Z",),
    ),
    "poisson integral": Schema(
        "Poisson's integral for Bessel's J (DLMF 10.9.4)",
        "Integral((1 - t^2)^(v - 1/2)*cos(x*t), (t, 0, 1))"
        " == sqrt(pi)*gamma(v + 1/2)*besselj(v, x)/(2*(x/2)^v)",
        ("v > -1/2", "x > 0"),
    ),
    "poisson angular integral": Schema(
        "Poisson's integral for Bessel's J (DLMF 10.9.1, 10.9.4)",
        "Integral(sin(t)^(2*v)*cos(x*cos(t)), (t, 0, pi))"
        " == sqrt(pi)*gamma(v + 1/2)*besselj(v, x)/(x/2)^v",
        ("v > -1/2", "x > 0 or v == 0"),
    ),
    "besselk integral": Schema(
        "the integral for Bessel's K (DLMF 10.32.9)",
        "Integral(exp(-x*cosh(t))*cosh(v*t), (t, 0, oo)) == besselk(v, x)",
        ("x > 0",),
    ),
    "inverse gaussian integral": Schema(
        "the integral for Bessel's K (DLMF 10.32.10)",
        "Integral(t^(v - 1)*exp(-a*t - b/t), (t, 0, oo)) == 2*(b/a)^(v/2)*besselk(v, 2*sqrt(a*b))",
        ("a > 0", "b > 0"),
    ),
    "besselk moments": Schema(
        "the Mellin transform of Bessel's K (DLMF 10.43.19)",
        "Integral(t^(s - 1)*besselk(v, t), (t, 0, oo))"
        " == 2^(s - 2)*gamma((s - v)/2)*gamma((s + v)/2)",
        ("-s < v < s",),
    ),
    "damped bessel": Schema(
        "the Laplace transform of Bessel's J (DLMF 10.22.49)",
        "Integral(exp(-a*t)*besselj(v, b*t), (t, 0, oo))"
        " == ((sqrt(a^2 + b^2) - a)/b)^v/sqrt(a^2 + b^2)",
        ("a > 0", "b > 0", "v > -1"),
    ),
    "gaussian bessel": Schema(
        "Weber's integral (DLMF 10.22.51)",
        "Integral(t^(v + 1)*exp(-a*t^2)*besselj(v, b*t), (t, 0, oo))"
        " == b^v*exp(-b^2/(4*a))/(2*a)^(v + 1)",
        ("a > 0", "b > 0", "v > -1"),
    ),
    "gegenbauer generating function": Schema(
        "the generating function of Gegenbauer's polynomials (DLMF 18.12.4)",
        "Sum(gegenbauer(k, a, x)*z^k, (k, 0, oo)) == (1 - 2*x*z + z^2)^(-a)",
        ("-1 <= x <= 1", "-1 < z < 1"),
    ),
    "hermite generating function": Schema(
        "the generating function of Hermite's polynomials (DLMF 18.12.15)",
        "Sum(hermite(k, x)*z^k/factorial(k), (k, 0, oo)) == exp(2*x*z - z^2)",
    ),
    "laguerre generating function": Schema(
        "the generating function of Laguerre's polynomials (DLMF 18.12.13)",
        "Sum(assoc_laguerre(k, a, x)*z^k, (k, 0, oo)) == (1 - z)^(-a - 1)*exp(x*z/(z - 1))",
        ("-1 < z < 1",),
    ),
    "bernpoly generating function": Schema(
        "the definition of Bernoulli's polynomials (DLMF 24.2.3)",
        "Sum(bernpoly(k, x)*z^k/factorial(k), (k, 0, oo)) == z*exp(x*z)/(exp(z) - 1)",
        ("-2*pi < z < 2*pi", "z != 0"),
    ),
}


def _orthogonal(
    name: str, family: str, weight: str, ends: str, norm: str, *given: str, lowest: int = 0
) -> None:
    title = "the orthogonality of the classical polynomials (DLMF Table 18.3.1)"
    one, other = (f"{name}({degree}, {family})" for degree in "nm")
    degree = ("n in Z", f"n >= {lowest}", *given)
    REPRESENTATIONS[f"{name} norm"] = Schema(
        title, f"Integral({one}^2{weight}, (t, {ends})) == {norm}", degree
    )
    REPRESENTATIONS[f"{name} orthogonality"] = Schema(
        title,
        f"Integral({one}*{other}{weight}, (t, {ends})) == 0",
        (*NATURAL, *given, "m in Z", "m >= 0", "m != n"),
    )


_orthogonal("legendre", "t", "", "-1, 1", "2/(2*n + 1)")
_orthogonal("chebyshevt", "t", "/sqrt(1 - t^2)", "-1, 1", "pi/2", lowest=1)
_orthogonal("hermite", "t", "*exp(-t^2)", "-oo, oo", "sqrt(pi)*2^n*factorial(n)")
_orthogonal(
    "assoc_laguerre", "a, t", "*t^a*exp(-t)", "0, oo", "gamma(n + a + 1)/factorial(n)", "a > -1"
)
