"""Classical integrals and series."""

from workbench.kernel.schema import NATURAL, POSITIVE, Schema

CLOSED_FORMS = {
    "beta integral": Schema(
        "Euler's Beta integral (DLMF 5.12.1)",
        "Integral(t^(a - 1)*(1 - t)^(b - 1), (t, 0, 1)) == beta(a, b)",
        ("a > 0", "b > 0"),
    ),
    "gamma integral": Schema(
        "Euler's Gamma integral (DLMF 5.2.1)",
        "Integral(t^(a - 1)*exp(-t), (t, 0, oo)) == gamma(a)",
        ("a > 0",),
    ),
    "beta derivative": Schema(
        "the derivative of Euler's Beta integral (DLMF 5.12.1)",
        "Integral(t^(a - 1)*(1 - t)^(b - 1)*log(t), (t, 0, 1))"
        " == beta(a, b)*(digamma(a) - digamma(a + b))",
        ("a > 0", "b > 0"),
    ),
    "gamma derivative": Schema(
        "the derivative of Euler's Gamma integral (DLMF 5.9.19)",
        "Integral(t^(a - 1)*exp(-t)*log(t), (t, 0, oo)) == gamma(a)*digamma(a)",
        ("a > 0",),
    ),
    "digamma integral": Schema(
        "Gauss's integral for digamma (DLMF 5.9.16)",
        "Integral((exp(-t) - exp(-a*t))/(1 - exp(-t)), (t, 0, oo)) == digamma(a) + EulerGamma",
        ("a > 0",),
    ),
    "polygamma integral": Schema(
        "the integral for Hurwitz's zeta function (DLMF 25.11.12, 25.11.25)",
        "Integral(t^n*exp(-a*t)/(1 - exp(-t)), (t, 0, oo)) == (-1)^(n + 1)*polygamma(n, a)",
        (*POSITIVE, "a > 0"),
    ),
    "zeta integral": Schema(
        "the integral for zeta (DLMF 25.5.1)",
        "Integral(t^(s - 1)/(exp(a*t) - 1), (t, 0, oo)) == gamma(s)*zeta(s)/a^s",
        ("s > 1", "a > 0"),
    ),
    "damped sine": Schema(
        "the Laplace transform of sin(b*t)/t (DLMF 1.14(vii))",
        "Integral(exp(-a*t)*sin(b*t)/t, (t, 0, oo)) == atan(b/a)",
        ("a > 0",),
    ),
    "damped cosine": Schema(
        "Frullani's integral, for a complex exponent",
        "Integral((exp(-a*t)*cos(b*t) - exp(-t))/t, (t, 0, oo)) == -log(a^2 + b^2)/2",
        ("a >= 0", "a^2 + b^2 > 0"),
    ),
    "laplace cosine": Schema(
        "the cosine transform of 1/(t^2 + a^2) (DLMF 1.14(vii))",
        "Integral(cos(b*t)/(t^2 + a^2), (t, 0, oo)) == pi*exp(-a*Abs(b))/(2*a)",
        ("a > 0",),
    ),
    "laplace sine": Schema(
        "the sine transform of t/(t^2 + a^2) (DLMF 1.14(vii))",
        "Integral(t*sin(b*t)/(t^2 + a^2), (t, 0, oo)) == pi*sign(b)*exp(-a*Abs(b))/2",
        ("a > 0",),
    ),
    "sine transform": Schema(
        "the Mellin transform of the sine (DLMF 5.9.7)",
        "Integral(t^(a - 1)*sin(t), (t, 0, oo)) == pi*rgamma(1 - a)/(2*cos(pi*a/2))",
        ("-1 < a < 1",),
    ),
    "gaussian transform": Schema(
        "the Fourier transform of a Gaussian (DLMF 1.14(vii))",
        "Integral(exp(-a*t^2)*cos(b*t), (t, 0, oo)) == sqrt(pi/a)*exp(-b^2/(4*a))/2",
        ("a > 0",),
    ),
    "bessel integral": Schema(
        "Bessel's integral (DLMF 10.9.2)",
        "Integral(cos(x*sin(t) - n*t), (t, 0, pi)) == pi*besselj(n, x)",
        ("n in Z",),
    ),
    "newton series": Schema(
        "the binomial series (DLMF 4.6.7)",
        "Sum(binomial(a, k)*x^k, (k, 0, oo)) == (1 + x)^a",
        ("-1 < x < 1",),
    ),
    "exponential series": Schema(
        "the exponential series (DLMF 4.2.19)", "Sum(x^k/factorial(k), (k, 0, oo)) == exp(x)"
    ),
    "cosine series": Schema(
        "the cosine series (DLMF 4.19.2)",
        "Sum((-1)^k*x^(2*k)/factorial(2*k), (k, 0, oo)) == cos(x)",
    ),
    "sine series": Schema(
        "the sine series (DLMF 4.19.1)",
        "Sum((-1)^k*x^(2*k + 1)/factorial(2*k + 1), (k, 0, oo)) == sin(x)",
    ),
    "hyperbolic cosine series": Schema(
        "the series for cosh (DLMF 4.33.2)", "Sum(x^(2*k)/factorial(2*k), (k, 0, oo)) == cosh(x)"
    ),
    "hyperbolic sine series": Schema(
        "the series for sinh (DLMF 4.33.1)",
        "Sum(x^(2*k + 1)/factorial(2*k + 1), (k, 0, oo)) == sinh(x)",
    ),
    "bessel series": Schema(
        "the series for Bessel's J (DLMF 10.2.2)",
        "Sum((-1)^k*(x/2)^(2*k + a)/(factorial(k)*gamma(a + k + 1)), (k, 0, oo)) == besselj(a, x)",
        ("a > -1", "x > 0 or a in Z"),
    ),
    "arcsine series": Schema(
        "the arcsine's series (DLMF 4.24.1)",
        "Sum(binomial(2*k, k)*x^(2*k + 1)/(4^k*(2*k + 1)), (k, 0, oo)) == asin(x)",
        ("-1 <= x <= 1",),
    ),
    "error function series": Schema(
        "the error function's series (DLMF 7.6.1)",
        "Sum((-1)^k*x^(2*k + 1)/(factorial(k)*(2*k + 1)), (k, 0, oo)) == sqrt(pi)*erf(x)/2",
    ),
    "lerch series": Schema(
        "the integral for Lerch's transcendent (DLMF 25.14.5)",
        "Sum(x^k/(k + a), (k, 0, oo)) == Integral(t^(a - 1)/(1 - x*t), (t, 0, 1))",
        ("a > 0", "-1 <= x < 1"),
    ),
    "polylogarithm series": Schema(
        "the definition of the polylogarithm (DLMF 25.12.10)",
        "Sum(x^(k + 1)/(k + 1)^s, (k, 0, oo)) == polylog(s, x)",
        ("-1 <= x <= 1", "x > -1 or s > 0", "x < 1 or s > 1"),
    ),
    "polylogarithm integral": Schema(
        "the integral for the polylogarithm (DLMF 25.12.11)",
        "Integral(x*t^(s - 1)/(exp(t) - x), (t, 0, oo)) == gamma(s)*polylog(s, x)",
        ("s > 0", "x <= 1", "x < 1 or s > 1"),
    ),
    "cotangent series": Schema(
        "the partial fractions of coth (DLMF 4.36.3)",
        "Sum(1/(k^2 + a^2), (k, 0, oo)) == (1 + pi*a/tanh(pi*a))/(2*a^2)",
        ("a != 0",),
    ),
    "alternating zeta series": Schema(
        "the alternating series for zeta (DLMF 25.2.3)",
        "Sum((-1)^k/(k + 1)^s, (k, 0, oo)) == (1 - 2^(1 - s))*zeta(s)",
        ("s > 0", "s != 1"),
    ),
    "odd zeta series": Schema(
        "the series for zeta over the odd numbers (DLMF 25.2.2)",
        "Sum(1/(2*k + 1)^s, (k, 0, oo)) == (1 - 2^(-s))*zeta(s)",
        ("s > 1",),
    ),
    "zeta series": Schema(
        "the series for zeta (DLMF 25.2.1)", "Sum(1/(k + 1)^s, (k, 0, oo)) == zeta(s)", ("s > 1",)
    ),
    "catalan": Schema(
        "the definition of Catalan's constant (DLMF 5.15.1, 25.11.40)",
        "polygamma(1, 1/4) - polygamma(1, 3/4) == 16*Catalan",
    ),
    "bernoulli sines": Schema(
        "the Fourier series of the odd Bernoulli polynomials (DLMF 24.8.2)",
        "Sum(sin(k*x)/k^(2*n + 1), (k, 1, oo)) == (-1)^n*pi*x^(2*n)/(2*factorial(2*n))"
        " + Sum((-1)^j*zeta(2*n - 2*j)*x^(2*j + 1)/factorial(2*j + 1), (j, 0, n))",
        (*NATURAL, "0 <= x <= 2*pi", "n >= 1 or 0 < x < 2*pi"),
    ),
    "bernoulli cosines": Schema(
        "the Fourier series of the even Bernoulli polynomials (DLMF 24.8.1)",
        "Sum(cos(k*x)/k^(2*n), (k, 1, oo)) == (-1)^n*pi*x^(2*n - 1)/(2*factorial(2*n - 1))"
        " + Sum((-1)^j*zeta(2*n - 2*j)*x^(2*j)/factorial(2*j), (j, 0, n))",
        (*POSITIVE, "0 <= x <= 2*pi"),
    ),
    "logarithm cosines": Schema(
        "the logarithm's series on the unit circle (DLMF 4.6.1)",
        "Sum(cos(k*x)/k, (k, 1, oo)) == -log(2*sin(x/2))",
        ("0 < x < 2*pi",),
    ),
}
